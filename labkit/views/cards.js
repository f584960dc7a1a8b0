// Draws one card. A card's name is "2C" to "AS", "back" or "empty".
import { element } from "./page.js";
import { SPOKEN_NAMES } from "./spoken_names.js";

const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const SUIT_LETTERS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const SPOKEN = { ...SPOKEN_NAMES, back: "face-down card", empty: "empty place" };

/** A sentence for a screen reader, with each card in it in words. */
export function spoken(sentence) {
  return sentence.replace(
    /(10|[2-9JQKA])([♣♦♥♠])/g,
    (_, value, suit) => SPOKEN_NAMES[value.replace("10", "T") + SUIT_LETTERS[suit]],
  );
}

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
