// Shares the keyboard between a panel and the notebook around it.

/** The notebook would take D D to mean "delete this cell", and an arrow to mean "leave it". */
function isForPanel({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return false;
  if (key === "Enter") return !shiftKey;
  if (/^(Arrow|Home|End)/.test(key)) return !target.matches("button");
  return key?.length === 1; // A browser that fills in a box sends no key.
}

/** Keep typing and arrows in the panel, and let shortcuts such as Ctrl+S reach the notebook. */
export function mindKeys(panel, signal) {
  function keep(event) {
    if (isForPanel(event)) event.stopPropagation();
  }

  // The text boxes of ipywidgets keep every key to themselves, so the panel presses this one again.
  function passOnSave(event) {
    const isSave = (event.ctrlKey || event.metaKey) && !event.altKey && /^s$/i.test(event.key);
    if (!isSave || !event.target.matches("input, textarea")) return;
    event.stopPropagation();
    if (!panel.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  }

  panel.addEventListener("keydown", keep, { signal });
  panel.addEventListener("keydown", passOnSave, { capture: true, signal });
}
