// Slides cards about the table. It does not use animate(), because a browser would first make a
// layer for each card, and a shuffle would start late.
import { MOTION_UNWANTED } from "./page.js";

const GLIDE_MS = 380;
const FRAME_MS = 16;

/** Where the page has put a card. */
export const homeOf = (card) => ({ x: card.offsetLeft, y: card.offsetTop });

/** Show a card this far from home. Changing a transform is much quicker than adding one. */
export function shift(card, x, y) {
  if (card.shift?.x !== x || card.shift?.y !== y) card.style.transform = `translate(${x}px, ${y}px)`;
  card.shift = { x, y };
  return card;
}

/** Where a card whose home is `home` is seen, which is somewhere else while it glides. */
export const seenAt = (card, home) => ({ x: home.x + card.shift.x, y: home.y + card.shift.y });

/** Slide each { card, home, from, to }, then call `arrive`. Returns a way to stop short. */
export function glide(moves, arrive) {
  const start = performance.now() - FRAME_MS; // So that even the first frame shows them moved.
  let frame;

  function stop() {
    cancelAnimationFrame(frame);
    for (const { card } of moves) shift(card, 0, 0);
  }

  function step() {
    const left = (1 - (performance.now() - start) / GLIDE_MS) ** 3;
    if (left <= 0) {
      stop();
      arrive();
      return;
    }
    for (const { card, home, from, to } of moves) {
      const along = (axis) => Math.round(to[axis] + (from[axis] - to[axis]) * left - home[axis]);
      shift(card, along("x"), along("y"));
    }
    frame = requestAnimationFrame(step);
  }

  const anyMove = moves.some(({ from, to }) => from.x !== to.x || from.y !== to.y);
  if (anyMove && !MOTION_UNWANTED.matches) frame = requestAnimationFrame(step);
  else arrive();
  return stop;
}
