// The answers of the Yoda panel.
import { element } from "./page.js";

function render({ model, el }) {
  const list = element("div", "labkit-yoda", "", { "aria-live": "polite" });
  el.append(list);

  function draw() {
    list.replaceChildren();
    for (const [way, answer, note] of model.get("rows")) {
      const bubble = element("div", "labkit-yoda-answer");
      // The quotation marks and the fixed-width letters show up a stray space.
      if (answer !== null) bubble.append(element("span", "labkit-yoda-words", `"${answer}"`));
      bubble.append(element("span", "labkit-quiet", note));
      list.append(element("div", "", way), bubble);
    }
  }

  model.on("change:rows", draw);
  draw();
}

export default { render };
