// Plays a recording of calls: the tree on the left, and the stack on the right.
import { animate, element, isNone, quiet } from "../../views/page.js";
import { Playback } from "../../views/playback.js";
import { makeView } from "../../views/view.js";

const STACK_SHOWN = 10;
const NOTES = {
  running: "running",
  waiting: "waiting",
  raised: "raised an error",
  stopped: "stopped here",
};

/** Each call's state, and the open calls from first to newest, after the steps up to `position`. */
function replay({ calls, steps }, position) {
  const states = calls.map(() => "notCalled");
  const stack = [];
  for (const { event, call } of steps.slice(0, position + 1)) {
    if (event === "open") {
      stack.push(call);
      states[call] = "waiting";
    } else if (event === "return" || event === "raise") {
      states[stack.pop()] = event === "return" ? "returned" : "raised";
    }
  }
  if (stack.length) states[stack.at(-1)] = steps[position].event === "stop" ? "stopped" : "running";
  return { states, stack };
}

/** A list item for each call, with its own calls in a list inside it. Returns each one's row. */
function buildTree(tree, calls) {
  const trunk = element("ul");
  const branches = [];
  tree.replaceChildren(trunk);
  return calls.map((call, place) => {
    const row = element("div", "labkit-call");
    row.append(element("span", "labkit-call-text", call.text));
    if (!isNone(call.result)) row.append(element("span", "labkit-call-result", `→ ${call.result}`));
    if (call.base_case) row.append(element("span", "labkit-base-case", "base case"));
    row.append(element("span", "labkit-quiet"));
    branches[place] = element("ul");
    const parent = isNone(call.parent) ? trunk : branches[call.parent];
    parent.append(element("li", "", [row, branches[place]]));
    return row;
  });
}

/** A call on the stack. When space is short its name gives way, since the arguments tell more. */
function stackItem({ text }) {
  const bracket = text.indexOf("(");
  const parts = [text.slice(0, bracket), text.slice(bracket)];
  return element("li", "", parts.map((part) => element("span", "", part)), { title: text });
}

function drawStack(list, stack, calls) {
  const items = stack.slice(-STACK_SHOWN).map((place) => stackItem(calls[place]));
  const more = stack.length - items.length;
  if (more) items[0] = element("li", "labkit-stack-rest", `and ${more + 1} more`);
  if (!stack.length) items.push(element("li", "labkit-stack-rest", "empty"));
  list.replaceChildren(...items.reverse());
}

/** Scroll only the tree. `scrollIntoView` would move the whole notebook too. */
function keepInView(box, row) {
  const outer = box.getBoundingClientRect();
  const inner = row.getBoundingClientRect();
  if (inner.bottom > outer.bottom - 24) box.scrollTop += inner.bottom - outer.bottom + 24;
  else if (inner.top < outer.top + 24) box.scrollTop -= outer.top + 24 - inner.top;
}

function render({ model, el }) {
  const tree = element("div", "labkit-tree", "", { role: "group", "aria-label": "Calls" });
  tree.tabIndex = 0; // So that the keyboard can scroll it.
  const stackList = element("ol", "labkit-stack", "", { "aria-label": "Stack" });
  const sentence = element("div", "labkit-tree-sentence");
  const line = element("span", "labkit-tree-line");
  const columns = element("div", "labkit-tree-columns", [
    element("div", "", [quiet("Calls"), tree]),
    element("div", "", [quiet("Stack (newest on top)"), stackList]),
  ]);
  const putOff = []; // What the student has pressed while the recording was out of date.
  let recording, rows;

  const playback = new Playback((position, milliseconds) => {
    const step = recording.steps[position];
    const { states, stack } = replay(recording, position);
    rows.forEach((row, place) => {
      row.classList.toggle("labkit-now", place === step.call);
      if (row.dataset.state === states[place]) return;
      row.dataset.state = states[place];
      row.parentElement.hidden = states[place] === "notCalled";
      row.lastChild.textContent = NOTES[states[place]] ?? "";
    });
    drawStack(stackList, stack, recording.calls);
    sentence.textContent = step.sentence;
    line.textContent = step.line;
    const row = rows[step.call ?? stack.at(-1) ?? 0];
    keepInView(tree, row);
    if (milliseconds && step.event === "open") {
      animate(row, { opacity: [0, 1], translate: ["-14px", "0"] }, { duration: milliseconds });
    }
    return step.sentence;
  }, whenUpToDate);

  function whenUpToDate(action) {
    if (!model.get("stale") && putOff.length === 0) return action();
    putOff.push(action);
    model.send({ wants: "recording" });
  }

  function load() {
    const actions = putOff.splice(0);
    recording = model.get("recording");
    el.hidden = !recording.calls?.length;
    if (el.hidden) return playback.stop();
    rows = buildTree(tree, recording.calls);
    el.style.setProperty("--calls", rows.length);
    el.style.setProperty("--levels", Math.max(...recording.calls.map((call) => call.depth)) + 1);
    playback.load(recording.steps.length - 1, recording.start);
    for (const action of actions) action();
  }

  el.classList.add("labkit-call-tree");
  el.append(columns, playback.element, sentence, line);
  model.on("change:recording", load);
  load();
  return () => playback.stop();
}

export default makeView(render);
