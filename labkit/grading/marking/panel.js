// The marking panel. It turns to the next student without waiting for the kernel, so no key is lost.
import { element } from "../../views/page.js";
import { makeView } from "../../views/view.js";
import { offerComments } from "./comments.js";
import { requestsTo } from "./requests.js";

const SLOW_SAVE_MS = 5000;
const SCROLLS = { ArrowUp: -120, ArrowDown: 120 };
const NOT_YET = "Python has not answered yet. Keep this page open.";
const SKETCHES = "These are sketches: the layout is approximate, colours are left out, and HTML is plain text.";

const PAGE = `
  <div class="labkit-controls">
    <label>Item <select data-part="items"></select></label>
    <label>Student <select data-part="students"></select></label>
    <span data-part="progress" class="labkit-right"></span>
    <button data-part="renew" class="labkit-button">Update totals and pages</button>
  </div>
  <div data-part="failures" class="labkit-warning" role="alert"></div>
  <button data-part="retry" class="labkit-button" hidden>Save again</button>
  <div class="labkit-marking-columns">
    <div data-part="work" role="region" aria-label="The student's work" tabindex="0"></div>
    <div data-part="form">
      <div data-part="name" class="labkit-title" aria-live="polite"></div>
      <div data-part="note" class="labkit-warning"></div>
      <label>Points <input data-part="points" inputmode="decimal" autocomplete="off">
        <span data-part="possible"></span></label>
      <div data-part="refusal" class="labkit-warning" role="alert"></div>
      <label>Comment <textarea data-part="comment" rows="2"></textarea></label>
      <div data-part="earlier" role="group" aria-label="Earlier comments"></div>
      <div class="labkit-controls">
        <button data-part="onward" class="labkit-button labkit-primary">Next unmarked</button>
        <button data-part="back" class="labkit-button">Back</button>
      </div>
      <div data-part="status" class="labkit-status" role="status"></div>
    </div>
  </div>
  <div class="labkit-quiet"><b>Enter</b> saves, and goes to the next unmarked. <b>Page Up</b> and
    <b>Page Down</b> go through everyone. <b>↑ ↓</b> scroll the work, or pick an earlier comment.</div>`;

const isUnmarked = (answer) => answer.points === null && !answer.isBlank;

function workOnPage({ text, pictures, screens }) {
  const images = pictures.map((src, n) => element("img", "", "", { src, alt: `Sketch ${n + 1} of the game` }));
  const game = element("div", "", images);
  game.insertAdjacentHTML("beforeend", screens); // Python has escaped the student's text.
  const sketches = game.hasChildNodes() ? [game, element("p", "labkit-quiet", SKETCHES)] : [];
  const isCode = /^(class|def) \w+.*:/m.test(text);
  return [...sketches, element(isCode ? "pre" : "p", "", text.trim() ? text : "(No answer.)")];
}

function render({ model, el }) {
  // With a tabindex, a click on its text does not hand the keyboard to the notebook.
  const panel = element("div", "jupyter-widgets labkit-panel labkit-marking", "", {
    role: "group",
    "aria-label": "Marking",
    tabindex: -1,
    "data-lm-suppress-shortcuts": true,
  });
  panel.innerHTML = PAGE;
  el.append(panel);
  const parts = Object.fromEntries([...panel.querySelectorAll("[data-part]")].map((p) => [p.dataset.part, p]));
  const ask = requestsTo(model);
  let all = []; // Every answer. One has `saving` while it is on its way, and `trouble` if it is stuck.
  let answers = []; // Those to the chosen item.
  let current = null;
  let isKeyInMenu = false; // An arrow or a letter there changes the choice, but more may follow.
  const visited = [];
  const offerAgain = offerComments(parts.comment, parts.earlier, () => answers.map((each) => each.comment));
  const say = (text) => (parts.status.textContent = text);

  function showProgress() {
    const marked = answers.filter((each) => !isUnmarked(each) && !each.saving && !each.trouble);
    parts.progress.textContent = `${marked.length} of ${answers.length} marked`;
    answers.forEach((each, n) => {
      const state = each.trouble ? "not saved" : (each.points ?? (each.isBlank ? "no answer" : "unmarked"));
      const text = `${each.student}: ${state}`;
      if (parts.students[n].textContent !== text) parts.students[n].textContent = text;
    });
    const stuck = all.filter((each) => each.trouble);
    const names = stuck.map((each) => `${each.student} (${each.points ?? "no points"})`).join(", ");
    const conflicts = all.filter((each) => each.isConflict);
    const warnings = conflicts.map((each) => `${each.student}: ${each.note} Enter the one that stands.`);
    if (stuck.length) warnings.unshift(`Not saved: ${names}. ${stuck.at(-1).trouble}`);
    parts.failures.textContent = warnings.join(" ");
    parts.retry.hidden = !stuck.length;
  }

  async function save(answer) {
    const saving = (answer.saving = ask("save", answer.item, answer.student, answer.points, answer.comment, answer.note));
    function report(trouble, stillSaving) {
      if (answer.saving !== saving) return; // The mark has been changed again.
      Object.assign(answer, { trouble, saving: stillSaving });
      const mark = `${answer.points ?? "no points"} for ${answer.item}`;
      say(trouble || answer.isConflict ? "" : `Saved ${answer.student}: ${mark}. Totals need an update.`);
      showProgress();
    }
    setTimeout(report, SLOW_SAVE_MS, NOT_YET, saving);
    try {
      const stands = await saving;
      if (answer.saving === saving) showWhatStands(answer, stands);
      report("", null);
    } catch (error) {
      report(error.message, null);
    }
  }

  /** Somebody else may have marked the same answer, in a sheet or in another panel. */
  function showWhatStands(answer, stands) {
    const isConflict = answer.points !== null && stands.points === null;
    if (answer === current) {
      if (stands.points !== answer.points) parts.points.value = stands.points ?? "";
      if (stands.comment !== answer.comment) parts.comment.value = stands.comment;
      parts.note.textContent = stands.note;
    }
    Object.assign(answer, stands, { isConflict });
  }

  /** Save what is in the boxes, and say whether this student may be left. */
  function commit() {
    if (!current) return false;
    const typed = parts.points.value.normalize("NFKC").trim().replace(",", ".");
    const [points, comment] = [typed ? Number(typed) : null, parts.comment.value.trim()];
    const isBad = !/^(\d+\.?\d*|\.\d+|)$/.test(typed) || points > current.possible;
    parts.points.setAttribute("aria-invalid", isBad);
    parts.refusal.textContent = isBad ? `Not saved. Enter a number from 0 to ${current.possible}.` : "";
    const isNew = points !== current.points || comment !== current.comment;
    if (isNew && !isBad) save(Object.assign(current, { points, comment }));
    return !isBad;
  }

  /** The caret goes to the end: if the points were selected, the next student's would replace them. */
  function stay() {
    [parts.items.value, parts.students.selectedIndex] = [current.item, answers.indexOf(current)];
    parts.points.focus();
    parts.points.selectionStart = parts.points.value.length;
  }

  const workOf = (answer) => (answer.work ??= ask("work", answer.item, answer.student));

  function turnTo(answer) {
    if (answer.item !== current?.item) {
      answers = all.filter((each) => each.item === answer.item);
      parts.students.replaceChildren(...answers.map(() => new Option()));
    }
    current = answer;
    [parts.items.value, parts.students.selectedIndex] = [answer.item, answers.indexOf(answer)];
    parts.name.textContent = answer.student;
    parts.note.textContent = answer.note;
    parts.possible.textContent = `of ${answer.possible}`;
    [parts.points.value, parts.comment.value] = [answer.points ?? "", answer.comment];
    if (!isKeyInMenu) parts.points.focus();
    parts.points.setSelectionRange(0, parts.points.value.length);
    answer.comment = parts.comment.value.trim(); // The box has its own line ends, which are no change.
    parts.work.replaceChildren("Loading…");
    workOf(answer)
      .then(workOnPage, (error) => [error.message])
      .then((work) => answer === current && parts.work.replaceChildren(...work));
    if (nextUnmarked()) workOf(nextUnmarked()).catch(() => {}); // So that it is there when the marker is.
    offerAgain();
    showProgress();
  }

  function nextUnmarked() {
    const place = answers.indexOf(current);
    return [...answers.slice(place + 1), ...answers.slice(0, place)].find(isUnmarked);
  }

  function leaveFor(answer) {
    if (!commit() || !answer) return current && stay();
    visited.push(current);
    turnTo(answer);
  }

  function onward() {
    const next = nextUnmarked();
    leaveFor(next);
    if (current && !next && !parts.refusal.textContent && !isUnmarked(current)) renew();
  }

  async function renew() {
    if (!commit()) return;
    await Promise.allSettled(all.map((each) => each.saving));
    say("Updating totals and pages…");
    await ask("renew").then(
      (news) => say(`Totals and pages now have every saved mark.\n${news}`),
      (error) => say(`Totals and pages are not updated. ${error.message}`),
    );
  }

  const firstOf = (some) => some.find(isUnmarked) ?? some[0];
  const step = (by) => leaveFor(answers[answers.indexOf(current) + by]);

  function onKey(event) {
    event.stopPropagation(); // The notebook would take "1" to mean "make this cell a heading".
    const { key, target } = event;
    const isNewLine = event.shiftKey && target === parts.comment;
    isKeyInMenu = target.matches("select");
    if (event.isComposing || target.matches("button")) return;
    if (key === "Enter" && !isNewLine) event.repeat || (isKeyInMenu ? stay() : onward());
    else if (isKeyInMenu) return;
    else if (key === "PageUp" || key === "PageDown") step(key === "PageUp" ? -1 : 1);
    else if (key === "s" && (event.ctrlKey || event.metaKey)) commit();
    else if (target === parts.points && key in SCROLLS) parts.work.scrollTop += SCROLLS[key];
    else return;
    event.preventDefault();
  }

  function warnOfLoss(event) {
    commit();
    if (all.some((each) => each.saving || each.trouble)) event.preventDefault();
  }

  panel.addEventListener("keydown", onKey);
  panel.addEventListener("pointerdown", () => (isKeyInMenu = false));
  parts.form.addEventListener("focusout", (event) => parts.form.contains(event.relatedTarget) || commit());
  parts.items.onchange = () => leaveFor(firstOf(all.filter((each) => each.item === parts.items.value)));
  parts.students.onchange = () => leaveFor(answers[parts.students.selectedIndex]);
  parts.back.onclick = () => (commit() && visited.length ? turnTo(visited.pop()) : leaveFor(null));
  parts.onward.onclick = onward;
  parts.renew.onclick = renew;
  parts.retry.onclick = () => {
    all.filter((each) => each.trouble).forEach(save);
    stay();
  };
  addEventListener("beforeunload", warnOfLoss);

  ask("list").then(
    (listed) => {
      all = listed;
      parts.items.append(...[...new Set(all.map((each) => each.item))].map((item) => new Option(item)));
      turnTo(firstOf(all));
      panel.scrollIntoView({ block: "nearest" });
    },
    (error) => (parts.failures.textContent = error.message),
  );
  return () => removeEventListener("beforeunload", warnOfLoss);
}

export default makeView(render);
