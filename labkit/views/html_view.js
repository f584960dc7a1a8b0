// Shows the HTML that Python made, and tells a screen reader what it says.
import { element } from "./page.js";
import { makeView } from "./view.js";

function render({ model, el }) {
  const content = element("div");
  const spoken = element("div", "labkit-spoken", "", { role: "status" });
  el.classList.add("labkit-report");
  el.append(content, spoken);

  function draw() {
    content.innerHTML = model.get("html");
    spoken.textContent = model.get("spoken");
  }

  model.on("change", draw);
  draw();
}

export default makeView(render);
