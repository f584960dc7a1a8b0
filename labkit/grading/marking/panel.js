// The marking panel. It turns to the next student without waiting for the kernel, so no key is lost.
import { element } from "../../views/page.js";
import { makeView } from "../../views/view.js";
import { Answers, isUnmarked } from "./answers.js";
import { Boxes } from "./boxes.js";
import { offerComments } from "./comments.js";
import { showProgress, showTrouble } from "./overview.js";
import { requestsTo } from "./requests.js";

const NEWS_EVERY_MS = 4000;
const SCROLLS = { ArrowUp: -120, ArrowDown: 120 };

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
      <div data-part="rubric" role="group" aria-label="Rubric"></div>
      <label>Points <input data-part="points" autocomplete="off">
        <span data-part="possible"></span> <span data-part="by" class="labkit-quiet"></span></label>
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
  <div class="labkit-quiet">You are marking as <b data-part="marker"></b>. <b>Enter</b> saves, and goes to
    the next unmarked. <b>Page Up</b> and <b>Page Down</b> go through everyone. <b>↑ ↓</b> scroll the work,
    or pick an earlier comment.</div>`;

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
  const answers = new Answers(ask, showNews);
  const boxes = new Boxes(parts);
  let items = [];
  let item = null; // The one that is open.
  let current = null; // It is null while an item is being opened.
  let seen = 0; // The latest event that the marker is known to have seen, for this student.
  let isKeyInMenu = false; // An arrow or a letter there changes the choice, but more may follow.
  let asking = 0; // How many requests for news are on their way.
  const visited = [];
  const offerAgain = offerComments(parts.comment, parts.earlier, () => answers.listed.map((each) => each.comment));
  const say = (text) => (parts.status.textContent = text);

  function showNews() {
    showTrouble(parts, answers, leaveFor);
    if (!current) return;
    showProgress(parts, answers, item);
    const holder = answers.holders.get(current.student);
    parts.note.textContent = current.note || (holder ? `${holder} is marking this one.` : "");
    parts.by.textContent = current.marker ? `Marked by ${current.marker}.` : "";
    // A mark that arrives while the marker is reading may go unnoticed, so only a conflict is seen.
    if (current.isConflict && !current.unsaved) seen = current.seen;
    boxes.refresh(current);
  }

  async function hearNews() {
    asking += 1;
    await answers.sync(current.item, current.student).catch(() => {}); // A save reports any trouble.
    asking -= 1;
  }

  async function save(answer, changes, asOf) {
    const isSaved = await answers.save(answer, changes, asOf);
    const mark = `${answer.points ?? "no points"} for ${answer.item}`;
    say(isSaved && !answer.isConflict ? `Saved ${answer.student}: ${mark}. Totals need an update.` : "");
  }

  /** Save what is in the boxes, and say whether this student may be left. */
  function commit() {
    const changes = current && boxes.take();
    if (changes && Object.keys(changes).length) save(current, changes, seen);
    return Boolean(changes);
  }

  /** The caret goes to the end: if the points were selected, the next student's would replace them. */
  function stay() {
    [parts.items.value, parts.students.selectedIndex] = [current.item, answers.listed.indexOf(current)];
    parts.points.focus();
    parts.points.selectionStart = parts.points.value.length;
  }

  const workOf = (answer) => (answer.work ??= ask("work", answer.item, answer.student));

  /** Open an item at this answer, or else at the first that is this marker's. */
  async function openItem(name, answer) {
    const opening = (item = { ...items.find((each) => each.name === name) });
    [current, parts.items.value, parts.form.inert] = [null, name, true];
    parts.work.replaceChildren("Loading…");
    const trouble = await answers.sync(name).catch((error) => error.message);
    if (item !== opening) return;
    if (trouble) return parts.work.replaceChildren(trouble);
    boxes.setItem(item);
    parts.form.inert = false;
    turnTo(answer ?? answers.nextAfter(null) ?? answers.listed[0]);
  }

  function turnTo(answer) {
    if (answer.item !== item.name) return openItem(answer.item, answer);
    [current, seen] = [answer, answer.seen];
    parts.name.textContent = answer.student;
    boxes.fill(answer);
    if (!isKeyInMenu) parts.points.focus();
    parts.work.replaceChildren("Loading…");
    parts.work.scrollTop = 0;
    workOf(answer).then(
      (html) => answer === current && (parts.work.innerHTML = html), // Python has escaped the text.
      (error) => answer === current && parts.work.replaceChildren(error.message),
    );
    const next = answers.nextAfter(answer);
    if (next) workOf(next).catch(() => {}); // So that it is there when the marker is.
    offerAgain();
    showNews();
    parts.students.selectedIndex = answers.listed.indexOf(answer);
    hearNews();
  }

  function leaveFor(answer) {
    if (!commit() || !answer) return current && stay();
    visited.push(current);
    turnTo(answer);
  }

  function onward() {
    const next = answers.nextAfter(current);
    leaveFor(next);
    if (current && !next && !parts.refusal.textContent && !isUnmarked(current)) renew();
  }

  async function renew() {
    if (!commit()) return;
    const others = [...new Set(answers.holders.values())].join(" and ");
    const rest = others ? `\nSome unmarked answers are with ${others}.` : "";
    await answers.sync(current.item, current.student).catch(() => {}); // It comes after every save.
    say("Updating totals and pages…");
    await ask("renew").then(
      (news) => say(news + rest),
      (error) => say(`Totals and pages are not updated. ${error.message}`),
    );
  }

  const step = (by) => leaveFor(answers.listed[answers.listed.indexOf(current) + by]);

  function onKey(event) {
    event.stopPropagation(); // The notebook would take "1" to mean "make this cell a heading".
    const { key, target } = event;
    const isNewLine = event.shiftKey && target === parts.comment;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    isKeyInMenu = target.matches("select") && key !== "Enter";
    if (event.isComposing || isKeyInMenu || !current || target.matches("button")) return;
    if (key === "Enter" && !isNewLine) event.repeat || (target.matches("select") ? stay() : onward());
    else if (key === "PageUp" || key === "PageDown") step(key === "PageUp" ? -1 : 1);
    else if (key === "s" && isShortcut) commit();
    else if (target === parts.points && key in SCROLLS) parts.work.scrollTop += SCROLLS[key];
    else if (target === parts.comment || isShortcut || !boxes.press(key)) return;
    event.preventDefault();
  }

  function warnOfLoss(event) {
    commit();
    ask("leave").catch(() => {});
    if (answers.all.some((each) => each.unsaved)) event.preventDefault();
  }

  panel.addEventListener("keydown", onKey);
  panel.addEventListener("pointerdown", () => (isKeyInMenu = false));
  parts.rubric.onmousedown = (event) => event.preventDefault(); // A click there leaves no box.
  parts.form.addEventListener("focusout", (event) => parts.form.contains(event.relatedTarget) || commit());
  parts.items.onchange = () => (commit() || !current ? openItem(parts.items.value) : stay());
  parts.students.onchange = () => leaveFor(answers.listed[parts.students.selectedIndex]);
  parts.back.onclick = () => (commit() && visited.length ? turnTo(visited.pop()) : leaveFor(null));
  parts.onward.onclick = onward;
  parts.renew.onclick = renew;
  parts.retry.onclick = () => {
    answers.all.filter((each) => each.trouble).forEach((each) => save(each, {}, each.unsaved.seen));
    stay();
  };
  addEventListener("beforeunload", warnOfLoss);
  const timer = setInterval(() => current && !asking && hearNews(), NEWS_EVERY_MS);

  answers.start().then(
    async (started) => {
      items = started.items;
      parts.marker.textContent = started.marker;
      parts.items.append(...items.map(({ name, isByHand }) => new Option(isByHand ? name : `${name} (checked)`, name)));
      await openItem(started.first);
      panel.scrollIntoView({ block: "nearest" });
    },
    (error) => (parts.failures.textContent = error.message),
  );
  return () => {
    clearInterval(timer);
    ask("leave").catch(() => {});
    removeEventListener("beforeunload", warnOfLoss);
  };
}

export default makeView(render);
