// The buttons under a check's result. Each opens its help beneath them, or closes it again.
import { mindKeys } from "./keys.js";
import { element, whenInPanel, whenKernelGoes } from "./page.js";
import { makeView } from "./view.js";

const KERNEL_GONE = "Python has restarted or stopped. Run your cells and this check again.";
const FIRST_CONTROL = '[data-action="forward"], .labkit-puzzle-chosen';
const FOCUS_WAITS_MS = 5000;

/** Give the keyboard to the help once it is drawn, unless the student has gone elsewhere. */
function passFocus(button, until) {
  if (document.activeElement !== button || performance.now() > until) return;
  const first = button.closest(".labkit-panel").querySelector(FIRST_CONTROL);
  if (first && button.ariaExpanded === "true") first.focus({ preventScroll: true });
  else requestAnimationFrame(() => passFocus(button, until));
}

function render({ model, el }) {
  const problem = element("div", "labkit-problem labkit-warning", "", { role: "alert" });
  const buttons = model.get("labels").map((label) => {
    const button = element("button", "labkit-button", label);
    button.classList.toggle("labkit-after-hints", label === model.get("after_hints"));
    button.addEventListener("click", () => {
      model.send({ opens: label });
      if (label !== model.get("opened")) passFocus(button, performance.now() + FOCUS_WAITS_MS);
    });
    return button;
  });
  el.append(element("div", "labkit-controls labkit-help-buttons", buttons), problem);

  function draw() {
    for (const button of buttons) button.ariaExpanded = button.textContent === model.get("opened");
    problem.textContent = model.get("problem");
  }

  const removed = new AbortController();
  whenInPanel(el, removed.signal, (panel) => mindKeys(panel, removed.signal));
  const stopWatchingKernel = whenKernelGoes(model, () => {
    for (const button of buttons) button.disabled = true;
    if (buttons.some((button) => button.offsetParent)) problem.textContent = KERNEL_GONE;
  });
  model.on("change", draw);
  draw();
  return () => {
    removed.abort();
    stopWatchingKernel();
  };
}

export default makeView(render);
