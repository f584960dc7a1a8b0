// Draws the student's values. tracing/drawing.py says what a value is made of.
import { makeCard, paintCard } from "./cards.js";
import { element, isNone } from "./page.js";

const LONG_LIST = 13;

/** A label with a value. `was` is what the value was before it changed, or null if it is new. */
export function labelled(label, value, was, className) {
  const parts = [element("span", "labkit-value-label", label), drawValue(value, was)];
  const row = element("div", className, parts);
  // Where only a part has changed, that part is marked instead.
  row.classList.toggle("labkit-changed", value !== was && !row.querySelector(".labkit-changed"));
  return row;
}

function drawValue(value, was) {
  const { kind, text, note } = value;
  if (kind === "card") {
    const card = makeCard();
    paintCard(card, text, null, text.slice(0, -1).replace("T", "10"));
    return card;
  }
  if (kind === "picture") {
    const picture = element("img", "", "", { src: note, alt: "" });
    return element("span", "labkit-value-picture", [picture, text]);
  }
  if (kind !== "items" && kind !== "pairs") return element("span", `labkit-value-${kind}`, text);

  const isComparable = !isNone(was) && was.kind === kind;
  const parts = value.parts.map(([label, part], place) => {
    const old = kind === "items" ? was?.parts[place] : was?.parts.find(([name]) => name === label);
    const className = kind === "items" ? "labkit-item" : "labkit-variable";
    return labelled(label, part, isComparable ? old?.[1] : part, className);
  });
  if (note) parts.push(element("span", "labkit-quiet", note));
  if (kind === "pairs") parts.unshift(element("span", "labkit-quiet", text));
  else if (!parts.length) parts.push(element("span", "labkit-value-text", text));
  const box = element("div", `labkit-value-${kind}`, parts);
  box.classList.toggle("labkit-long-list", value.parts.length > LONG_LIST);
  return box;
}

/** Values come as a table in which a part is a row's number. Equal values become one object. */
export function linkValues(table) {
  const values = [];
  for (const [kind, text, parts, note] of table) {
    values.push({ kind, text, note, parts: parts.map(([label, row]) => [label, values[row]]) });
  }
  return values;
}
