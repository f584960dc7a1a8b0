// One recording: its sentence, its counters, its cards and its source.
import { spoken } from "../../views/cards.js";
import { element, quiet } from "../../views/page.js";
import { markLines, sourceBox } from "../../views/source.js";
import { setText, Stage } from "./stage.js";

const MOST_CARDS_BESIDE_SOURCE = 10;
const MOST_IN_A_LINE = { alone: 18, race: 13 };

export class Lane {
  constructor(recording, isRace, goToWrongStep) {
    Object.assign(this, recording);
    this.stage = new Stage(this.things, this.size, MOST_IN_A_LINE[isRace ? "race" : "alone"]);
    this.sentence = element("div", "labkit-sentence");
    this.counters = element("div", "labkit-counters");
    this.counters.innerHTML = "<span>Comparisons <b></b></span> <span>Swaps <b></b></span>";
    const heading = element("div", "labkit-lane-heading", [this.sentence, this.counters]);
    const body = element("div", "labkit-lane-body", [this.stage.element]);
    body.classList.toggle("labkit-stacked", this.size > MOST_CARDS_BESIDE_SOURCE);
    this.element = element("div", "labkit-lane", [heading, body]);

    if (isRace) {
      const name = element("b", "", this.label);
      this.element.prepend(element("div", "labkit-lane-name", [name, this.counters]));
    } else if (this.source?.length) {
      this.sourceBox = sourceBox(this.source);
      body.append(this.sourceBox);
    } else {
      const note = this.source
        ? "Python cannot find the source of this function, so only line numbers are shown."
        : "This is labkit's version. Once you write yours, your code appears beside the cards.";
      this.element.append(quiet(note));
    }
    if (this.problem) this.element.append(this.problemBox(isRace ? null : goToWrongStep));
    this.rewind();
  }

  problemBox(goToWrongStep) {
    const text = element("div", "", this.problem, { role: "alert" });
    const box = element("div", "labkit-mishap labkit-warning", [text]);
    if (goToWrongStep) {
      const button = element("button", "labkit-button", `Go to step ${this.wrongStep}`);
      button.addEventListener("click", goToWrongStep);
      box.append(button);
    }
    return box;
  }

  rewind() {
    this.position = 0;
    this.rows = { 0: Array.from({ length: this.size }, (_, card) => card) };
    this.variables = new Map();
  }

  // Steps hold only changes, so going back means starting again. Even 10,000 take no time.
  advanceTo(position) {
    if (position < this.position) this.rewind();
    while (this.position < position) {
      const { edits, variables } = this.steps[++this.position];
      for (const [row, start, stop, cards] of edits) {
        (this.rows[row] ??= []).splice(start, stop - start, ...cards);
      }
      for (const [name, variable] of Object.entries(variables)) {
        if (variable) this.variables.set(name, variable);
        else this.variables.delete(name);
      }
    }
  }

  /** Draw a step, and give its sentence as it would be spoken. */
  show(position, milliseconds, pictures) {
    this.advanceTo(position);
    const step = this.steps[position];
    const isWrong = position === this.wrongStep;
    const hasLine = step.line && this.source?.length === 0;
    const text = hasLine ? `Line ${step.line}: ${step.text}` : step.text;
    setText(this.sentence, isWrong ? `⚠\ufe0e ${text}` : text);
    this.element.classList.toggle("labkit-wrong", isWrong);
    const [comparisons, swaps] = this.counters.querySelectorAll("b");
    setText(comparisons, String(step.comparisons));
    setText(swaps, String(step.swaps));
    this.stage.draw(this.rows, this.variables, step, milliseconds, pictures);
    if (this.sourceBox) markLines(this.sourceBox, [step.place]);
    return spoken(isWrong ? `${text} ${this.problem}` : text);
  }
}
