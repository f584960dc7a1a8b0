// Play, pause, a step either way, a slider and a speed, for any list of steps.
// It all happens in the browser: the kernel hears nothing of it.
import { element, MOTION_UNWANTED } from "./page.js";

const SPEEDS = [
  ["Slow", 0.6],
  ["Normal", 1.5],
  ["Fast", 5],
  ["Very fast", 20],
  ["Flat out", 240],
]; // In steps a second.
const LONGEST_MOVE_MS = 450;

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  forward: "M5 3v10l7-5z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function playbackButton(icon, label) {
  return `<button class="labkit-button" data-action="${icon}" aria-label="${label}" title="${label}">
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg></button>`;
}

// `show(position, milliseconds)` draws a step, taking that long over any movement,
// and returns a sentence about it for screen readers.
// `whenReady(action)` is given all that the student asks for,
// and may put it off until new steps are loaded.
export class Playback {
  constructor(show, whenReady = (action) => action()) {
    this.show = show;
    this.whenReady = whenReady;
    this.position = 0;
    this.last = 0;
    this.timer = null;
    this.element = element("div", "labkit-playback", "", { role: "group", "aria-label": "Playback" });
    this.element.innerHTML = `
      <button class="labkit-button labkit-primary" data-action="play">Play</button>
      ${playbackButton("first", "First step")}${playbackButton("back", "Step back")}
      ${playbackButton("forward", "Step forward")}${playbackButton("last", "Last step")}
      <span class="labkit-playback-track">
        <input type="range" min="0" max="0" value="0" aria-label="Step">
        <span class="labkit-playback-mark" aria-hidden="true" hidden>▼</span>
      </span>
      <span class="labkit-playback-count">No steps yet</span>
      <select aria-label="Speed"></select>
      <span class="labkit-spoken" role="status"></span>`;
    this.slider = this.element.querySelector("input");
    this.speed = this.element.querySelector("select");
    for (const [name, rate] of SPEEDS) {
      this.speed.add(new Option(name, rate, false, name === "Normal"));
    }
    this.listen();
  }

  listen() {
    const actions = {
      play: () => this.play(),
      first: () => this.seek(0),
      back: () => this.seek(this.position - 1),
      forward: () => this.seek(this.position + 1),
      last: () => this.seek(this.last),
    };
    const press = (name) => {
      if (name === "play" && this.playing) this.pause();
      else this.whenReady(actions[name]);
    };
    for (const name of Object.keys(actions)) {
      this.button(name).addEventListener("click", () => press(name));
    }
    this.slider.addEventListener("input", () => {
      const along = this.slider.valueAsNumber / this.last;
      this.whenReady(() => this.seek(Math.round(along * this.last)));
    });
    const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
    this.element.addEventListener("keydown", (event) => {
      if (event.target === this.speed || event.altKey || event.ctrlKey || event.metaKey) return;
      const name = event.key === " " && event.target === this.slider ? "play" : keys[event.key];
      if (!name) return;
      event.preventDefault();
      event.stopPropagation();
      press(name);
    });
  }

  button(name) {
    return this.element.querySelector(`[data-action="${name}"]`);
  }

  get playing() {
    return this.timer !== null;
  }

  // Start again, paused, with the steps 0 to `last`. Playing will pause at the `marked` step.
  load(last, position = 0, marked = null) {
    this.stop();
    this.last = last;
    this.marked = marked ?? last;
    this.slider.max = last;
    const mark = this.element.querySelector(".labkit-playback-mark");
    mark.hidden = marked === null;
    mark.style.setProperty("--along", this.marked / (last || 1));
    this.goTo(position, 0);
  }

  seek(position) {
    this.stop();
    this.goTo(position, Math.abs(position - this.position) === 1 ? LONGEST_MOVE_MS : 0);
  }

  play() {
    if (this.playing || this.last === 0) return;
    if (this.position === this.last) this.goTo(0, 0);
    const end = this.position < this.marked ? this.marked : this.last;
    let before = null;
    let due = this.position === 0 ? 0.7 : 1; // Steps owed; the first comes almost at once.
    const tick = (now) => {
      const rate = Number(this.speed.value);
      // A hidden tab gets no frames. Coming back to it should not skip ahead.
      due += (Math.min(now - (before ?? now), 100) / 1000) * rate;
      before = now;
      this.timer = requestAnimationFrame(tick);
      if (due < 1) return;
      const target = Math.min(this.position + Math.floor(due), end);
      due %= 1;
      if (target === end) this.stop();
      this.goTo(target, rate > 30 ? 0 : Math.min(LONGEST_MOVE_MS, 800 / rate));
    };
    this.timer = requestAnimationFrame(tick);
    this.button("play").textContent = "Pause";
  }

  pause() {
    this.stop();
    this.announce();
  }

  // Call this when the view goes away, too.
  stop() {
    cancelAnimationFrame(this.timer);
    this.timer = null;
    this.button("play").textContent = "Play";
  }

  goTo(position, milliseconds) {
    this.position = Math.max(0, Math.min(position, this.last));
    this.sentence = this.show(this.position, MOTION_UNWANTED.matches ? 0 : milliseconds) ?? "";
    this.slider.value = this.position;
    const count = this.element.querySelector(".labkit-playback-count");
    count.firstChild.data = `Step ${this.position} of ${this.last}`;
    count.style.minWidth = `${7 + 2 * String(this.last).length}ch`; // So the slider keeps its size.
    // A button that is really disabled would drop the keyboard's focus.
    for (const name of ["first", "back"]) this.button(name).ariaDisabled = this.position === 0;
    for (const name of ["forward", "last"]) {
      this.button(name).ariaDisabled = this.position === this.last;
    }
    this.button("play").ariaDisabled = this.last === 0;
    if (!this.playing) this.announce(); // While playing, a screen reader could not keep up.
  }

  announce() {
    const spoken = this.element.querySelector(".labkit-spoken");
    spoken.textContent = `Step ${this.position}. ${this.sentence}`;
  }
}
