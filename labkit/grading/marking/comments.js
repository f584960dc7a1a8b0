// The comments that she has given before, offered under the comment box.
import { element } from "../../views/page.js";

const MOST_OFFERED = 6;

/** Keep `list` filled from `given()`, commonest first. Call the result for each new student. */
export function offerComments(box, list, given) {
  let choices = []; // What she has typed, and then each comment that contains it.
  let chosen = 0;

  function choose(place) {
    chosen = place;
    box.value = choices[place];
    box.focus();
    [...list.children].forEach((button, n) => button.classList.toggle("labkit-chosen", n + 1 === place));
  }

  function offer() {
    const counts = new Map();
    for (const comment of given()) counts.set(comment, (counts.get(comment) ?? 0) + 1);
    const offered = [...counts.keys()]
      .filter((comment) => comment && comment.toLowerCase().includes(box.value.toLowerCase()))
      .sort((a, b) => counts.get(b) - counts.get(a))
      .slice(0, MOST_OFFERED);
    [choices, chosen] = [[box.value, ...offered], 0];
    list.replaceChildren(...offered.map((text) => element("button", "", text, { tabindex: -1, title: text })));
  }

  list.addEventListener("click", ({ target }) => choose([...list.children].indexOf(target) + 1));
  box.addEventListener("input", offer);
  box.addEventListener("keydown", (event) => {
    const place = chosen + { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (box.selectionStart < box.value.length || !(place in choices)) return;
    event.preventDefault();
    choose(place);
  });
  return offer;
}
