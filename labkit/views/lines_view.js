// Plays a run line by line: the source on the left, and the open calls on the right.
import { spoken } from "./cards.js";
import { element, isNone, quiet } from "./page.js";
import { Playback } from "./playback.js";
import { markLines, sourceBox } from "./source.js";
import { labelled, linkValues } from "./values.js";
import { makeView } from "./view.js";

const KEYS_NOTE = "The marked line has just run. The keys ← and → step back and forward.";
const NO_SOURCE = "Python cannot find the source of this code.";

function callBox([title, variables], values) {
  const rows = variables.map(([name, now, was]) => (
    labelled(name, values[now], isNone(was) ? null : values[was], "labkit-variable")
  ));
  return element("div", "labkit-open-call", [element("div", "labkit-call-title", title), ...rows]);
}

function render({ model, el }) {
  const sentence = element("div", "labkit-lines-sentence");
  const calls = element("div", "labkit-open-calls", "", {
    role: "group", "aria-label": "Open calls and their variables", tabindex: 0,
  });
  const printout = element("pre", "", "", { tabindex: 0 });
  const printed = element("div", "labkit-printed", [quiet("Printed so far:"), printout]);
  const columns = element("div", "labkit-lines-columns");
  let recording, values, source;

  const playback = new Playback((position) => {
    const step = recording.steps[position];
    const boxes = step.calls.map((call) => callBox(call, values));
    if (step.older_calls) boxes.push(quiet(`and ${step.older_calls} more calls that are waiting`));
    calls.replaceChildren(...boxes);
    const changed = calls.querySelector(".labkit-changed")?.getBoundingClientRect();
    const below = changed ? changed.bottom - calls.getBoundingClientRect().bottom + 8 : 0;
    if (below > 0) calls.scrollTop += below;
    sentence.textContent = step.sentence;
    printout.textContent = recording.printed.slice(0, step.printed).join("");
    printout.scrollTop = printout.scrollHeight;
    el.classList.toggle("labkit-wrong", step.is_error);
    markLines(source, step.places);
    const line = recording.source[step.places[0]];
    return spoken(line ? `Line ${line[0]}. ${step.sentence}` : step.sentence);
  });

  function load() {
    const sent = model.get("recording");
    el.hidden = !sent.steps;
    if (el.hidden) return playback.stop();
    recording = { ...sent, printed: [...sent.printed] }; // By characters, as Python counts them.
    values = linkValues(recording.values);
    source = sourceBox(recording.source);
    if (!recording.source.length) source.append(quiet(NO_SOURCE));
    columns.replaceChildren(source, calls);
    printed.hidden = !sent.printed;
    playback.load(recording.steps.length - 1, recording.start);
  }

  el.classList.add("labkit-lines-view");
  el.append(playback.element, quiet(KEYS_NOTE), columns, sentence, printed);
  model.on("change:recording", load);
  load();
  return () => playback.stop();
}

export default makeView(render);
