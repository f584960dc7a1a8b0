// A puzzle's frame: its buttons, the choice of a method, and what the check said.
import { element, quiet, whenKernelGoes } from "./page.js";
import { Board, KEYS_HELP } from "./puzzle_board.js";
import { makeView } from "./view.js";

const TASK = "Put these lines in order, indent them, and fill in the blanks.";
const BY_METHODS = "Take one method at a time. When you run it, the other methods are given.";
const POINTER_HELP = "Drag a line up, down or sideways, or click it and use the buttons.";
const NO_KERNEL = "Python has restarted or stopped. Run your cells again to get a new puzzle.";
const MOVES = [
  ["↑", "Move up", -1, 0],
  ["↓", "Move down", 1, 0],
  ["←", "Indent less", 0, -1],
  ["→", "Indent more", 0, 1],
];

const closed = new Map(); // How each view was left, so that it opens again the same way.

function button(text, action, attributes = {}) {
  const made = element("button", "labkit-button", text, attributes);
  made.addEventListener("click", action);
  return made;
}

function render({ model, el }) {
  const puzzles = model.get("puzzles");
  const spoken = element("div", "labkit-spoken", "", { role: "status" });
  const result = element("div", "labkit-puzzle-result", "", { role: "status" });
  const announce = (words) => (spoken.textContent = words);
  const earlier = closed.get(model.get("_id")) ?? { current: 0, lines: [] };
  const boards = puzzles.map((each, at) => new Board(each, earlier.lines[at], announce, changed));
  const tabs = puzzles.map((puzzle, number) => button(puzzle.name, () => show(number)));
  let current = 0;
  let awaited = null; // The id of the run whose ruling is still wanted.
  let isKernelGone = false;

  function say(text, look = "") {
    result.textContent = text;
    result.dataset.look = look;
  }

  // The words stay to be read while the student mends the lines, but are shown to be old.
  function changed() {
    if (awaited || result.dataset.look === "passed") say("");
    else if (result.dataset.look === "failed") result.dataset.look = "old";
    awaited = null;
    boards[current].mark(0);
    tabs[current].textContent = puzzles[current].name;
  }

  function show(number) {
    current = number;
    awaited = null;
    say("");
    for (const [place, board] of boards.entries()) {
      board.el.hidden = place !== number;
      board.mark(0);
      tabs[place].setAttribute("aria-pressed", place === number);
    }
  }

  function run() {
    if (isKernelGone) return say(NO_KERNEL, "failed");
    if (awaited) return;
    awaited = String(Math.random()); // Every open view of the puzzle hears every ruling.
    say("Running…");
    model.send({ id: awaited, puzzle: current, lines: boards[current].arrangement() });
  }

  model.on("msg:custom", ({ id, text, line, passed }) => {
    if (id !== awaited) return;
    awaited = null;
    say(text, passed ? "passed" : "failed");
    boards[current].mark(line);
    if (passed) tabs[current].textContent = `${puzzles[current].name} ✓`;
  });

  const runButton = button("Run the check", run);
  runButton.classList.add("labkit-primary");
  const moves = MOVES.map(([arrow, label, down, right]) =>
    button(arrow, () => boards[current].move(down, right), { "aria-label": label, title: label }),
  );
  const isMethod = puzzles[0].head.at(-1).depth > 0;
  el.classList.add("labkit-puzzle");
  el.append(element("div", "", isMethod ? `${TASK} ${BY_METHODS}` : TASK));
  if (tabs.length > 1) el.append(element("div", "labkit-puzzle-buttons", tabs));
  el.append(
    ...boards.map((board) => board.el),
    element("div", "labkit-puzzle-buttons", [...moves, runButton]),
    result,
    quiet(`${POINTER_HELP} On a keyboard, ${KEYS_HELP}`),
    spoken,
  );
  show(earlier.current);

  const stopWatchingKernel = whenKernelGoes(model, () => {
    isKernelGone = true;
    say(NO_KERNEL, "failed");
  });
  return () => {
    closed.set(model.get("_id"), { current, lines: boards.map((board) => board.arrangement()) });
    stopWatchingKernel();
  };
}

export default makeView(render);
