// What the panel says of the whole class: its list of students, the progress, and any trouble.
import { element } from "../../views/page.js";
import { wantsMark } from "./answers.js";

function stateOf(answer, holder) {
  if (answer.trouble) return "not saved";
  if (answer.isConflict) return "two marks";
  if (answer.points !== null) return answer.points;
  if (holder) return `with ${holder}`;
  return { "to be marked": "unmarked", "not started": "no answer" }[answer.status] ?? answer.status;
}

export function showProgress(parts, { listed, holders }, item) {
  if (parts.students.length !== listed.length) parts.students.replaceChildren(...listed.map(() => new Option()));
  listed.forEach((answer, n) => {
    const text = `${answer.student}: ${stateOf(answer, holders.get(answer.student))}`;
    if (parts.students[n].textContent !== text) parts.students[n].textContent = text;
  });
  const count = (test) => listed.filter(test).length;
  const isMarked = (answer) => answer.points !== null && !answer.unsaved;
  parts.progress.textContent = item.isByHand
    ? `${count((each) => isMarked(each) || !wantsMark(each))} of ${listed.length} marked`
    : `${count(wantsMark)} failed, ${count(isMarked)} overridden`;
}

/** List the marks that are not saved, and each conflict with a button that calls `open`. */
export function showTrouble(parts, { all }, open) {
  const stuck = all.filter((each) => each.trouble);
  const names = stuck.map((each) => `${each.student} (${each.points ?? "no points"})`).join(", ");
  const lines = stuck.length ? [element("div", "", `Not saved: ${names}. ${stuck.at(-1).trouble}`)] : [];
  for (const answer of all.filter((each) => each.isConflict)) {
    const button = element("button", "labkit-button", "Settle it");
    button.onclick = () => open(answer);
    lines.push(element("div", "", [`${answer.student}, ${answer.item}: ${answer.note} `, button]));
  }
  const text = lines.map((line) => line.textContent).join("");
  if (text !== parts.failures.textContent) parts.failures.replaceChildren(...lines);
  parts.retry.hidden = !stuck.length;
}
