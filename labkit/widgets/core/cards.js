// Draws one card, and moves cards about. A card's name is "2C" to "AS", "back" or "empty".
import { animate, element } from "./page.js";
import { SPOKEN_NAMES } from "./spoken_names.js";

const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const SPOKEN = { ...SPOKEN_NAMES, back: "face-down card", empty: "empty place" };

/** A new card element, with nothing on it yet. */
export const makeCard = () => element("div", "labkit-card", "", { role: "img" });

/** Make a card element show this card. If picturesOf(model) gave null, it shows `text`. */
export function paintCard(card, name, pictures, text = name) {
  const picture = pictures?.[name];
  if (card.dataset.card === name && card.painted === (picture ?? text)) return;
  card.painted = picture ?? text;
  card.dataset.card = name;
  card.dataset.look = picture ? "picture" : "string";
  card.setAttribute("aria-label", SPOKEN[name] ?? text);
  if (picture) {
    card.replaceChildren(element("img", "", "", { src: picture, alt: "", draggable: false }));
  } else if (name === "back" || name === "empty") {
    card.replaceChildren();
  } else {
    const written = element("span", "labkit-card-text", text);
    written.style.setProperty("--letters", text.length);
    card.replaceChildren(written, element("span", "labkit-card-suit", "", {
      "data-sign": SUIT_SIGNS[name[1]] ?? "",
    }));
  }
}

/** Call `rearrange`, and let each of the cards slide from where it was to where it is now. */
export function glide(cards, rearrange, duration = 380) {
  const before = cards.map((card) => card.getBoundingClientRect());
  for (const card of cards) card.gliding?.cancel();
  rearrange();
  // All the measuring comes before any animating, so that the page is laid out only once.
  const after = cards.map((card) => card.getBoundingClientRect());
  cards.forEach((card, i) => {
    const x = before[i].left - after[i].left;
    const y = before[i].top - after[i].top;
    if (before[i].width && after[i].width && (x || y)) {
      const transform = [`translate(${x}px, ${y}px)`, "none"];
      card.gliding = animate(card, { transform }, { duration });
    }
  });
}
