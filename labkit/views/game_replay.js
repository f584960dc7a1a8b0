// Two games side by side, a move at a time. Its other half is game_replay.py.
import { element } from "./page.js";
import { Playback } from "./playback.js";
import { makeView } from "./view.js";

function render({ model, el }) {
  const steps = model.get("steps");
  const marked = model.get("marked");
  const title = element("div", "labkit-replay-title");
  const tables = element("div");
  const words = element("div", "labkit-replay-words");
  const stepInto = element("button", "labkit-button");

  function show(position) {
    const step = steps[position];
    title.textContent = step.title;
    tables.innerHTML = step.tables;
    words.textContent = step.words;
    words.hidden = !step.words;
    stepInto.textContent = position === 0 ? "Step into __init__" : "Step into this click's code";
    stepInto.ariaDisabled = !step.has_code; // A disabled button would drop the keyboard's focus.
    return `${step.title}. ${step.words}`;
  }

  const playback = new Playback(show);
  stepInto.addEventListener("click", () => {
    playback.pause();
    if (steps[playback.position].has_code) model.send({ step: playback.position });
  });
  el.classList.add("labkit-replay");
  el.append(playback.element, title, tables, words, stepInto);
  playback.load(steps.length - 1, marked, marked);
  return () => playback.stop();
}

export default makeView(render);
