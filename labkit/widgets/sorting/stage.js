// The cloth: the student's lists as rows of cards, the cards that variables hold, and the indexes.
import { makeCard, paintCard } from "../../views/cards.js";
import { animate, element } from "../../views/page.js";

const MAIN_ROW = 0;

/** Sort the student's variables into groups of cards, names under cards, and plain values. */
function arrange(rows, variables) {
  const groups = new Map([[MAIN_ROW, { names: [], cards: rows[MAIN_ROW], pointers: {} }]]);
  const values = [];
  for (const [name, [kind, value]] of variables) {
    if (kind === "card") groups.set(name, { names: [name], cards: [value], pointers: {} });
    if (kind !== "row") continue;
    if (!groups.has(value)) groups.set(value, { names: [], cards: rows[value] ?? [], pointers: {} });
    groups.get(value).names.push(name);
  }
  for (const [name, [kind, value, row]] of variables) {
    const group = groups.get(row);
    if (kind === "place" && group && value in group.cards) (group.pointers[value] ??= []).push(name);
    else if (kind === "place" || kind === "value") values.push(`${name} = ${value}`);
  }
  return { groups, values };
}

function makeGroup(key) {
  const kind = key === MAIN_ROW ? "main" : typeof key === "string" ? "held" : "list";
  const parts = [element("div", "labkit-group-name"), element("div", "labkit-slots")];
  return element("div", "labkit-group", parts, { role: "group", "data-kind": kind });
}

function makeSlot(place) {
  const number = element("div", "labkit-place", place, { "aria-hidden": true });
  return element("div", "labkit-slot", [number, makeCard(), element("div", "labkit-pointers")]);
}

/** Editing a text node is much less work for the page than replacing it. */
export function setText(target, text) {
  if (!target.firstChild || !text) target.textContent = text;
  else if (target.firstChild.data !== text) target.firstChild.data = text;
}

export class Stage {
  constructor(things, size, mostInALine) {
    this.things = things;
    this.groups = new Map();
    this.others = element("div", "labkit-other-groups");
    this.values = element("div", "labkit-values");
    this.element = element("div", "labkit-stage labkit-cloth", [this.others, this.values]);
    const lines = Math.ceil(size / mostInALine) || 1;
    this.element.style.setProperty("--in-a-line", Math.max(Math.ceil(size / lines), 1));
  }

  draw(rows, variables, step, milliseconds, pictures) {
    const before = milliseconds ? this.whereabouts() : [];
    const { groups, values } = arrange(rows, variables);
    for (const [key, group] of this.groups) {
      if (groups.has(key)) continue;
      group.remove();
      this.groups.delete(key);
    }
    for (const [key, group] of groups) this.drawGroup(key, group, step.compared, pictures);
    setText(this.values, values.join("\u2003"));
    this.element.style.setProperty("--move", `${milliseconds}ms`);
    if (milliseconds) this.glideFrom(before, milliseconds);
    // It never shrinks, so that what is below it does not jump up and down.
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
  }

  drawGroup(key, { names, cards, pointers }, compared, pictures) {
    if (!this.groups.has(key)) {
      this.groups.set(key, makeGroup(key));
      if (key === MAIN_ROW) this.element.prepend(this.groups.get(key));
      else this.others.append(this.groups.get(key));
    }
    const group = this.groups.get(key);
    const [label, slots] = group.children;
    setText(label, names.join(", ") || "the whole list");
    group.setAttribute("aria-label", label.textContent);
    while (slots.children.length > cards.length) slots.lastChild.remove();
    while (slots.children.length < cards.length) slots.append(makeSlot(slots.children.length));
    cards.forEach((number, place) => {
      const slot = slots.children[place];
      const [kind, text] = this.things[number];
      slot.number = number;
      paintCard(slot.children[1], kind === "card" ? text : "other", pictures, text);
      slot.classList.toggle("labkit-compared", compared.includes(number));
      const isDoubled = kind === "card" && cards.indexOf(number) !== cards.lastIndexOf(number);
      slot.classList.toggle("labkit-doubled", isDoubled);
      setText(slot.lastChild, pointers[place]?.join("\n") ?? "");
    });
  }

  whereabouts() {
    return [...this.element.querySelectorAll(".labkit-slot")].map((slot) => ({
      slot,
      number: slot.number,
      box: slot.getBoundingClientRect(),
    }));
  }

  /** A card that has arrived comes from a place that it has left, or else from its latest copy. */
  glideFrom(before, duration) {
    const was = new Map(before.map(({ slot, number }) => [slot, number]));
    for (const { slot, number, box } of this.whereabouts()) {
      if (was.get(slot) === number) continue;
      const sources = before.filter((each) => each.number === number);
      const hasLeft = (each) => !each.slot.isConnected || each.slot.number !== number;
      const source = sources.find(hasLeft) ?? sources.at(-1);
      if (!source) continue;
      const [x, y] = [source.box.left - box.left, source.box.top - box.top];
      const arc = Math.sign(x) * 12; // So that two cards pass each other, and do not collide.
      const translate = [`${x}px ${y}px`, `${x / 2}px ${y / 2 - arc}px`, "0 0"];
      slot.gliding?.cancel();
      const options = { duration, easing: "ease-in-out" };
      slot.gliding = animate(slot.children[1], { translate, zIndex: [2, 2] }, options);
    }
  }
}
