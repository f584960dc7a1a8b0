// A slider with its name and its value. It tells the kernel only when the student lets go.
import { element } from "../../views/page.js";
import { makeView } from "../../views/view.js";

function render({ model, el }) {
  const input = element("input", "", "", { type: "range", max: model.get("max") });
  const readout = element("b", "", "", { "aria-hidden": true });
  const label = element("label", "labkit-slider", model.get("description"));
  label.append(input, readout);
  el.append(label);

  function draw() {
    input.value = readout.textContent = model.get("value");
  }

  // A held arrow key makes many changes, and the kernel need only measure the last.
  let pending;
  input.addEventListener("input", () => (readout.textContent = input.value));
  input.addEventListener("change", () => {
    clearTimeout(pending);
    pending = setTimeout(() => {
      model.set("value", input.valueAsNumber);
      model.save_changes();
    }, 100);
  });
  model.on("change:value", draw);
  draw();
}

export default makeView(render);
