// A panel's footer: the status, a problem, what the student's code printed, and whose code runs.
import { mindButtons } from "./buttons.js";
import { mindKeys } from "../../views/keys.js";
import { element, quiet, whenInPanel, whenKernelGoes } from "../../views/page.js";
import { makeView } from "../../views/view.js";

const REPEAT_AFTER_MS = 50;
const KERNEL_GONE =
  "Python has restarted or stopped, so these buttons no longer work. " +
  "Choose Run > Run All Cells to bring them back. Your code is still in its cells.";

function render({ model, el }) {
  const status = element("div", "labkit-status", "", { role: "status" });
  const problem = element("div", "labkit-problem labkit-warning", "", { role: "alert" });
  const traceback = element("pre", "", "", { tabindex: 0 });
  const details = element("details", "", [element("summary", "", "Details"), traceback]);
  const printout = element("pre", "", "", { tabindex: 0 });
  const printed = element("div", "labkit-printed", [quiet("Your code printed:"), printout]);
  const whoseCode = element("div", "labkit-quiet labkit-whose-code");
  el.classList.add("labkit-footer");
  el.append(status, problem, details, printed, whoseCode);

  const writeStatus = () => (status.textContent = model.get("status"));

  function draw() {
    // A second "Shuffled." is written again only to be announced, so the cards can move first.
    if (status.textContent === model.get("status")) setTimeout(writeStatus, REPEAT_AFTER_MS);
    else writeStatus();
    problem.textContent = model.get("problem");
    traceback.textContent = model.get("traceback");
    details.hidden = !model.get("traceback");
    printout.textContent = model.get("printed");
    printed.hidden = !model.get("printed");
    const whose = model.get("whose_code");
    if (whoseCode.textContent !== whose) whoseCode.textContent = whose; // Saves a layout.
  }

  const removed = new AbortController();
  whenInPanel(el, removed.signal, (panel) => {
    panel.setAttribute("role", "group");
    panel.setAttribute("aria-label", panel.querySelector(".labkit-title")?.textContent ?? "");
    model.on("change:answers", mindButtons(panel, removed.signal));
    mindKeys(panel, removed.signal);
  });
  const stopWatchingKernel = whenKernelGoes(model, () => {
    problem.textContent = KERNEL_GONE;
    const panel = el.closest(".labkit-panel") ?? el;
    panel.classList.add("labkit-stopped");
    for (const row of panel.querySelectorAll(".labkit-controls, .labkit-student-view")) row.inert = true;
  });
  model.on("change", draw);
  draw();

  return () => {
    removed.abort();
    stopWatchingKernel();
  };
}

export default makeView(render);
