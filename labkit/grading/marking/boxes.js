// The boxes in which one answer is marked: its rubric, its points and its comment.
import { element } from "../../views/page.js";

const CRITERION_KEYS = "abcdefghijklmnopqrst";
const NONE_MET = "x";

const rounded = (points) => Number(points.toFixed(2));

export class Boxes {
  constructor(parts) {
    this.parts = parts;
    parts.rubric.onchange = () => this.addUp();
    parts.points.oninput = () => this.setTicks({}); // A number that is typed replaces the ticks.
  }

  /** Show an item's rubric, and what it is out of. */
  setItem({ rubric, possible }) {
    Object.assign(this, { rubric, possible });
    this.checkboxes = rubric.map(() => element("input", "", "", { type: "checkbox", tabindex: -1 }));
    const rows = rubric.map(({ text, points }, n) => {
      const worth = element("span", "labkit-quiet", possible ? rounded(points) : "");
      const key = element("kbd", "", CRITERION_KEYS[n]);
      return element("label", "", [this.checkboxes[n], key, element("span", "", text), worth]);
    });
    if (rows.length) rows.push(element("div", "labkit-quiet", `Press a letter to tick it, or ${NONE_MET} for none.`));
    this.parts.rubric.replaceChildren(...rows);
    this.parts.possible.textContent = possible ? `of ${possible}` : "(It carries none.)";
  }

  fill({ points, ticks, comment }) {
    this.parts.points.value = points ?? "";
    this.parts.comment.value = comment;
    this.parts.points.setSelectionRange(0, this.parts.points.value.length);
    this.setTicks(ticks);
    this.shown = this.typed();
  }

  /** Show what somebody else has entered meanwhile, unless the marker has begun to type. */
  refresh(answer) {
    const cells = ({ points, ticks, comment }) => [points, comment, this.rubric.map(({ name }) => ticks[name])];
    const isNew = JSON.stringify(cells(answer)) !== JSON.stringify(cells(this.shown));
    if (isNew && !Object.keys(this.changes()).length) this.fill(answer);
  }

  setTicks(ticks) {
    this.ticks = ticks;
    this.rubric.forEach(({ name }, n) => (this.checkboxes[n].checked = ticks[name] === true));
  }

  /** Act on a criterion's key, and say whether it was one. */
  press(key) {
    if (this.typed().isBad) return false; // It may be a comment in the wrong box.
    const checkbox = key.length === 1 && this.checkboxes[CRITERION_KEYS.indexOf(key.toLowerCase())];
    if (checkbox) checkbox.checked = !checkbox.checked;
    else if (key.toLowerCase() === NONE_MET && this.rubric.length) this.setTicks({});
    else return false;
    this.addUp();
    return true;
  }

  addUp() {
    this.ticks = Object.fromEntries(this.rubric.map(({ name }, n) => [name, this.checkboxes[n].checked]));
    const met = this.rubric.filter(({ name }) => this.ticks[name]);
    this.parts.points.value = rounded(met.reduce((total, { points }) => total + points, 0));
    this.parts.points.focus();
    this.parts.points.select();
  }

  typed() {
    const number = this.parts.points.value.normalize("NFKC").trim().replace(",", ".");
    const points = number ? Number(number) : null;
    const isBad = !/^(\d+\.?\d*|\.\d+|)$/.test(number) || rounded(points ?? 0) > rounded(this.possible);
    return { points, ticks: this.ticks, comment: this.parts.comment.value.trim(), isBad };
  }

  /** What differs from what the boxes were filled with. */
  changes() {
    const { points, ticks, comment } = this.typed();
    const changes = comment === this.shown.comment ? {} : { comment };
    const hasNewTicks = JSON.stringify(ticks) !== JSON.stringify(this.shown.ticks);
    if (hasNewTicks || points !== this.shown.points) Object.assign(changes, { points, ticks });
    return changes;
  }

  /** The changes, which are then no longer new. If the points will not do, say so and give null. */
  take() {
    const { isBad } = this.typed();
    this.parts.points.setAttribute("aria-invalid", isBad);
    this.parts.refusal.textContent = isBad ? `Not saved. Enter a number from 0 to ${this.possible}.` : "";
    if (isBad) return null;
    const changes = this.changes();
    this.shown = this.typed();
    return changes;
  }
}
