// The lines of one puzzle, which move by mouse, touch and keyboard.
import { element } from "./page.js";

const DEEPEST = 6;
const STEP_PX = 32; // One indent, as in puzzle.css.
export const KEYS_HELP =
  "Up and Down choose a line, and move it if you hold Shift. Left and Right indent it.";

function codeRow(className, depth, content) {
  const row = element("div", className, [element("code", "", content)]);
  row.style.setProperty("--depth", depth);
  return row;
}

function blank(value) {
  const attributes = { "aria-label": "Blank", autocapitalize: "off", autocomplete: "off" };
  const input = element("input", "", "", { ...attributes, spellcheck: false, value });
  const fit = () => (input.size = Math.max(3, input.value.length));
  input.addEventListener("input", fit);
  fit();
  return input;
}

const middle = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2;

export class Board {
  /** It starts from any `earlier` arrangement, and calls `changed` after each edit. */
  constructor({ name, head, dealt }, earlier, announce, changed) {
    Object.assign(this, { announce, changed, firstNumber: head.length + 1 });
    this.bodyDepth = head.at(-1).depth + 1;
    this.lines = new Map(); // What each row holds.
    const asDealt = dealt.map((_, number) => ({ dealt: number, indent: 0, typed: [] }));
    for (const line of earlier ?? asDealt) this.addRow(line, dealt[line.dealt]);
    // As an application, it gets the arrow keys that a screen reader would keep for itself.
    const attributes = { role: "application", "aria-label": `Lines of ${name}. ${KEYS_HELP}` };
    this.list = element("div", "", [...this.lines.keys()], attributes);
    const fixed = head.map((line) => codeRow("labkit-puzzle-fixed", line.depth, line.text));
    this.el = element("div", "labkit-puzzle-board", [...fixed, this.list]);
    this.choose(this.rows[0]);
  }

  get rows() {
    return [...this.list.children];
  }

  addRow({ dealt, indent, typed }, pieces) {
    const inputs = pieces.slice(1).map((_, place) => blank(typed[place] ?? ""));
    const content = pieces.flatMap((piece, place) => [piece, inputs[place] ?? ""]);
    const row = codeRow("labkit-puzzle-line", this.bodyDepth + indent, content);
    row.setAttribute("role", "group");
    row.addEventListener("focusin", () => this.choose(row));
    row.addEventListener("keydown", (event) => this.onKey(event));
    row.addEventListener("input", this.changed);
    row.firstChild.addEventListener("pointerdown", (event) => this.drag(row, event));
    this.lines.set(row, { dealt, indent, pieces, inputs });
  }

  /** The lines from top to bottom, for Python to judge. */
  arrangement() {
    return this.rows.map((row) => {
      const { dealt, indent, inputs } = this.lines.get(row);
      return { dealt, indent, typed: inputs.map((input) => input.value) };
    });
  }

  /** Mark the line with this number, and no other. */
  mark(number) {
    for (const [place, row] of this.rows.entries()) {
      row.classList.toggle("labkit-puzzle-marked", place + this.firstNumber === number);
    }
  }

  choose(chosen) {
    this.chosen = chosen;
    for (const [place, row] of this.rows.entries()) {
      const { indent, pieces, inputs } = this.lines.get(row);
      const filling = (at) => (at < inputs.length ? inputs[at].value || " blank " : "");
      const text = pieces.map((piece, at) => piece + filling(at)).join("");
      row.setAttribute("aria-label", `Line ${place + this.firstNumber}, indent ${indent}: ${text}`);
      row.classList.toggle("labkit-puzzle-chosen", row === chosen);
      row.tabIndex = row === chosen ? 0 : -1;
    }
  }

  /** Move the chosen line a row down or up (1 or -1), and some steps to the right. */
  move(down, right) {
    const row = this.chosen;
    const line = this.lines.get(row);
    const indent = Math.min(Math.max(line.indent + right, 0), DEEPEST);
    const before = this.rows.indexOf(row);
    // Its neighbour moves instead, since a row that left the page would lose the focus.
    if (down > 0 && row.nextSibling) row.before(row.nextSibling);
    if (down < 0 && row.previousSibling) row.after(row.previousSibling);
    if (this.rows.indexOf(row) === before && indent === line.indent) return;
    line.indent = indent;
    row.style.setProperty("--depth", this.bodyDepth + indent);
    this.choose(row);
    this.changed();
    this.announce(row.getAttribute("aria-label"));
  }

  onKey(event) {
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (down && event.shiftKey) this.move(down, 0);
    else if (down) this.rows[this.rows.indexOf(this.chosen) + down]?.focus();
    else if (right && !event.target.matches("input")) this.move(0, right);
    else return;
    event.preventDefault();
    this.chosen.scrollIntoView({ block: "nearest" });
  }

  drag(row, start) {
    if (start.button !== 0 || !start.isPrimary || start.target.matches("input")) return;
    const code = row.firstChild;
    const line = this.lines.get(row);
    const firstIndent = line.indent;
    const follow = ({ clientX, clientY }) => {
      this.choose(row);
      while (row.nextSibling && clientY > middle(row.nextSibling)) this.move(1, 0);
      while (row.previousSibling && clientY < middle(row.previousSibling)) this.move(-1, 0);
      const steps = Math.round((clientX - start.clientX) / STEP_PX);
      this.move(0, firstIndent + steps - line.indent);
    };
    const dropped = new AbortController();
    const { signal } = dropped;
    code.addEventListener("pointermove", follow, { signal });
    code.addEventListener("lostpointercapture", () => dropped.abort(), { signal });
    code.setPointerCapture(start.pointerId);
    row.focus({ preventScroll: true });
  }
}
