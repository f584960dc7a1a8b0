// Looks after a panel's buttons: a double click counts once, and keyboard focus is never lost.

const DOUBLE_CLICK_MS = 600;
const DOUBLE_PRESS_MS = 250;
const GIVE_UP_MS = 10000;

/** Start watching the buttons in `panel`. Call the result each time the kernel has answered. */
export function mindButtons(panel, signal) {
  let last = { button: null, time: -Infinity, answered: true };

  function isRepeat(click, button) {
    const elapsed = click.timeStamp - last.time;
    if (!last.answered) return elapsed < GIVE_UP_MS;
    if (click.detail > 1) return elapsed < DOUBLE_CLICK_MS;
    // A key pressed twice, whose second press lands on the button that took over the focus.
    return click.detail === 0 && button !== last.button && elapsed < DOUBLE_PRESS_MS;
  }

  function onClick(click) {
    const button = click.target.closest("button.labkit-once");
    if (!button) return;
    if (isRepeat(click, button)) click.stopPropagation();
    else last = { button, time: click.timeStamp, answered: false };
  }

  function onKey(key) {
    if (key.key === "Enter" && key.repeat && key.target.matches(".labkit-once")) key.preventDefault();
  }

  let focused = null;
  function passFocusOn() {
    const active = document.activeElement;
    const stillHere = [focused, document.body].includes(active) || active?.contains(panel);
    if (focused?.disabled && stillHere) {
      const row = focused.closest(".labkit-controls") ?? panel;
      row.querySelector("button:enabled")?.focus({ preventScroll: true });
    }
  }

  panel.addEventListener("click", onClick, { capture: true, signal });
  panel.addEventListener("keydown", onKey, { signal });
  panel.addEventListener("focusin", (event) => (focused = event.target), { signal });

  return function answered() {
    last.answered = true;
    requestAnimationFrame(passFocusOn);
  };
}
