// The card surface: rows of cards, and a message. Its other half is surface.py.
import { makeCard, paintCard } from "./cards.js";
import { glide, homeOf, seenAt, shift } from "./glide.js";
import { animate, element } from "./page.js";
import { picturesOf, watchPictures } from "./pictures.js";
import { makeView } from "./view.js";

const DEAL_IN = { opacity: [0, 1], transform: ["translate(24px, -10px)", "none"] };
const TURN_OVER = { transform: ["scaleX(0.1)", "none"] };

function makeRow() {
  const heading = [element("span", "labkit-row-label"), element("span", "labkit-row-note")];
  const parts = [element("div", "labkit-row-heading", heading), element("div", "labkit-row-cards")];
  return element("div", "labkit-row", parts, { role: "group" });
}

function labelRow(row, number, label, note) {
  const heading = row.firstChild;
  row.setAttribute("aria-label", label || `Row ${number}`);
  heading.hidden = !label && !note;
  heading.firstChild.textContent = label;
  heading.lastChild.textContent = note;
}

/** Make these the cards of a row. Those that stay are left alone, which saves redrawing them. */
function fill(row, cards) {
  const wanted = new Set(cards);
  for (const card of [...row.children]) if (!wanted.has(card)) card.remove();
  cards.forEach((card, i) => {
    if (row.children[i] !== card) row.insertBefore(card, row.children[i] ?? null);
  });
}

/** Give each place the card element already on the table that belongs there, if there is one. */
function matchCards(places, onTable, mixBacks) {
  const free = new Set(onTable);
  const match = (find) => {
    for (const place of places) {
      if (place.card) continue;
      const card = find(place);
      if (free.delete(card)) place.card = card;
    }
  };
  const byName = {};
  for (const card of onTable) (byName[card.dataset.card] ??= []).push(card);
  const namesakes = (place) => byName[place.name]?.filter((card) => free.has(card)) ?? [];
  const anyOf = (cards) => cards[Math.floor(Math.random() * cards.length)];

  // We are not told where face-down cards went, so we only act out their shuffle.
  if (mixBacks) match((place) => place.name === "back" && anyOf(namesakes(place)));
  match((place) => place.was?.dataset.card === place.name && place.was); // It stays,
  match((place) => namesakes(place)[0]); // or it moves,
  match((place) => [place.name, place.was?.dataset.card].includes("back") && place.was); // or turns.
}

function render({ model, el }) {
  const table = element("div", "labkit-rows");
  const message = element("div", "labkit-message", "", { role: "status" });
  const ruler = element("div");
  el.classList.add("labkit-surface-view");
  el.append(element("div", "labkit-surface labkit-cloth", [ruler, table, message]));
  let hiddenShuffles = model.get("_hidden_shuffles");
  let shape = null;
  let stopGliding = () => {};

  // Measuring makes the browser lay out the page, so a shuffle starts from the last measurement.
  let knownHomes = null;
  const cardsOnTable = () => [...table.querySelectorAll(".labkit-card")];
  const measureHomes = () => new Map(cardsOnTable().map((card) => [card, homeOf(card)]));
  const forgetHomes = () => (knownHomes = null);

  function draw() {
    const rows = model.get("_page_rows").map(([label, note, names]) => (
      { label, note, names: (names || "empty").split(" ") }
    ));
    const places = rows.flatMap(({ names }, row) => names.map((name, column) => (
      { name, row, was: table.children[row]?.lastChild.children[column] }
    )));
    const onTable = cardsOnTable();
    matchCards(places, onTable, hiddenShuffles !== model.get("_hidden_shuffles"));
    hiddenShuffles = model.get("_hidden_shuffles");

    const dealt = places.filter((place) => !place.card && place.name !== "empty");
    const turned = places.filter((place) => place.card && place.card.dataset.card !== place.name);
    const shapeBefore = shape;
    shape = JSON.stringify(rows.map(({ label, note, names }) => [label, note, names.length]));
    const staying = places.filter((place) => place.card);
    const homes = knownHomes ?? measureHomes();
    const seen = staying.map(({ card }) => seenAt(card, homes.get(card)));
    stopGliding();
    paint(places);

    // Cards that only swap places glide first, which lets a shuffle start without a new layout.
    const onlySwaps = shape === shapeBefore && staying.length === places.length;
    if (!onlySwaps) layOut(rows, places);
    const moves = staying.map(({ card, was }, i) => {
      const home = (onlySwaps ? homes : knownHomes).get(card);
      return { card, home, from: seen[i], to: onlySwaps ? homes.get(was) : home };
    });
    table.setAttribute("aria-busy", true);
    stopGliding = glide(moves, () => {
      if (onlySwaps) layOut(rows, places);
      table.removeAttribute("aria-busy");
    });
    for (const { card } of turned) animate(card, TURN_OVER, { duration: 220 });
    if (!onTable.length) return;
    dealt.forEach(({ card }, i) => {
      const delay = i * Math.min(90, 400 / dealt.length);
      animate(card, DEAL_IN, { duration: 240, delay, fill: "backwards" });
    });
  }

  function paint(places) {
    const pictures = picturesOf(model);
    const texts = model.get("card_texts");
    for (const place of places) {
      place.card ??= shift(makeCard(), 0, 0);
      paintCard(place.card, place.name, pictures, texts[place.name]);
    }
  }

  function layOut(rows, places) {
    while (table.children.length > rows.length) table.lastChild.remove();
    while (table.children.length < rows.length) table.append(makeRow());
    rows.forEach(({ label, note }, i) => {
      labelRow(table.children[i], i + 1, label, note);
      const cards = places.filter((place) => place.row === i).map((place) => place.card);
      fill(table.children[i].lastChild, cards);
    });
    table.style.setProperty("--longest-row", Math.max(1, ...rows.map((row) => row.names.length)));
    table.style.setProperty("--row-count", rows.length || 1);
    table.classList.toggle("labkit-labelled", rows.some((row) => row.label));
    knownHomes = measureHomes();
  }

  const writeMessage = () => (message.textContent = model.get("message"));

  // One update can change several traits. Draw it once.
  let drawIsDue = false;
  function drawSoon() {
    if (drawIsDue) return;
    drawIsDue = true;
    queueMicrotask(() => {
      drawIsDue = false;
      draw();
    });
  }

  model.on("change:_page_rows change:_hidden_shuffles change:card_texts", drawSoon);
  model.on("change:message", writeMessage);
  draw();
  writeMessage();

  // A CSS container query could do this, but it makes laying out a shuffle three times slower.
  const resizes = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width) table.style.setProperty("--room", `${contentRect.width}px`);
    forgetHomes();
  });
  resizes.observe(ruler);
  addEventListener("resize", forgetHomes); // The window's height also sizes the cards.
  const stopWatchingPictures = watchPictures(model, drawSoon);
  return () => {
    resizes.disconnect();
    removeEventListener("resize", forgetHomes);
    stopWatchingPictures();
  };
}

export default makeView(render);
