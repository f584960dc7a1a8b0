// Plays recordings: one beside its source, or several in a race. The kernel hears of no step.
import { Lane } from "./lane.js";
import { element, quiet } from "../../views/page.js";
import { picturesOf, watchPictures } from "../../views/pictures.js";
import { Playback } from "../../views/playback.js";
import { makeView } from "../../views/view.js";

async function unpack(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** A race's clock ticks once for each comparison and each swap. */
function workOf(step) {
  return step.comparisons + step.swaps;
}

/** The time at which a lane is over. One that was stopped or cut short ends where its steps do. */
function finishOf(lane) {
  return workOf(lane.steps.at(-2)) + 1;
}

function stepAt(lane, time) {
  if (time >= finishOf(lane)) return lane.steps.length - 1;
  if (time === 0) return 0;
  // A step that is worth several swaps is shown once the clock has paid for all of them.
  const next = lane.steps.findIndex((step) => workOf(step) >= time);
  return workOf(lane.steps[next]) === time ? next : next - 1;
}

function resultOf(lanes) {
  const finishers = lanes.filter((lane) => lane.isSorted);
  if (finishers.length === 0) return "No winner: neither puts the cards in order.";
  const work = (lane) => workOf(lane.steps.at(-1));
  const [first, second] = finishers.sort((a, b) => work(a) - work(b));
  if (!second) return `The winner is ${first.label}: the other does not put the cards in order.`;
  // Work that was not counted cannot save a loser, but it could undo a win or a tie.
  const unsure = finishers.find((lane) => lane.uncounted && work(lane) === work(first));
  if (unsure) return `No winner: ${unsure.label} ${unsure.uncounted}.`;
  if (work(first) === work(second)) return `A tie, at ${work(first)} comparisons and swaps each.`;
  const score = `${work(first)} comparisons and swaps against ${work(second)}`;
  return `The winner is ${first.label}, with ${score}.`;
}

function render({ model, el }) {
  let lanes = [];
  let loadedTake = 0;
  const putOff = []; // What the student has pressed while the recording was out of date.
  const laneBox = element("div", "labkit-lanes");
  const result = element("div", "labkit-race-result");
  const stale = quiet("Your code has changed. Press Play to see it run.");

  const playback = new Playback((position, milliseconds) => {
    const pictures = picturesOf(model);
    if (lanes.length === 1) return lanes[0].show(position, milliseconds, pictures);
    const sentences = lanes.map(
      (lane) => `${lane.label}: ${lane.show(stepAt(lane, position), milliseconds, pictures)}`,
    );
    result.textContent = position === playback.last ? resultOf(lanes) : "";
    return [...sentences, result.textContent].join(" ");
  }, whenUpToDate);

  function whenUpToDate(action) {
    if (!model.get("stale") && loadedTake === model.get("take")) return action();
    putOff.push(action);
    model.send({ wants: "recording" });
  }

  const goToWrongStep = () => whenUpToDate(() => playback.seek(lanes[0].wrongStep ?? 0));

  async function load() {
    const take = model.get("take");
    if (take === 0) return;
    const recordings = await unpack(model.get("lanes"));
    if (take !== model.get("take")) return; // A newer one has arrived meanwhile.
    loadedTake = take;
    const actions = putOff.splice(0);
    el.hidden = recordings.length === 0;
    if (el.hidden) return playback.stop();
    const isRace = recordings.length > 1;
    lanes = recordings.map((each) => new Lane(each, isRace, goToWrongStep));
    laneBox.replaceChildren(...lanes.map((lane) => lane.element));
    result.hidden = !isRace;
    if (isRace) playback.load(Math.max(...lanes.map(finishOf)));
    else playback.load(lanes[0].steps.length - 1, 0, recordings[0].wrongStep);
    el.dataset.take = take;
    for (const action of actions) action();
  }

  const showStale = () => (stale.hidden = !model.get("stale"));
  el.classList.add("labkit-step-view");
  el.append(playback.element, stale, laneBox, result);
  model.on("change:take", load);
  model.on("change:stale", showStale);
  const stopWatching = watchPictures(model, () => {
    for (const lane of lanes) lane.show(lane.position, 0, picturesOf(model));
  });
  showStale();
  load();

  return () => {
    playback.stop();
    stopWatching();
  };
}

export default makeView(render);
