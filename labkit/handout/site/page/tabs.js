// Saving an open document that something else has changed, such as the site in a second tab.

import { say } from "./bar.js";
import { StoredFile, keep, storage, storedFile } from "./files.js";
import { app, inTurn, openDocuments, saveAll } from "./jupyter.js";

const lastStored = new WeakMap(); // Each document's gist, when this tab last loaded or saved it.

function gistOnScreen(context) {
  return new StoredFile(context.path, new TextEncoder().encode(context.model.toString())).gist;
}

// Show a newer stored version, unless there is new typing here. Then give it, for it to be kept.
async function catchUp(context) {
  const item = await storage.getItem(context.path);
  const known = context.contentsModel.last_modified;
  if (!item || new Date(item.last_modified) <= new Date(known)) return null;
  const newer = await storedFile(context.path);
  const onScreen = gistOnScreen(context);
  const before = lastStored.get(context);
  const hasNews = newer.gist !== onScreen && newer.gist !== before;
  if (hasNews && onScreen === before) {
    await context.revert();
    return null;
  }
  // Or Jupyter would offer to overwrite it, and keep nothing.
  await storage.setItem(context.path, { ...item, last_modified: known });
  return hasNews ? newer : null;
}

async function keepOtherVersion(context) {
  const other = await inTurn(() => catchUp(context));
  if (!other) return;
  const news = `${context.path} was also changed elsewhere, perhaps in another tab.`;
  say("tabs", `${news} ${await keep(other)}`);
}

function watch(context) {
  const save = context.save.bind(context);
  const revert = context.revert.bind(context);
  const noteLoaded = () => lastStored.set(context, gistOnScreen(context));
  lastStored.set(context, null);
  context.ready.then(noteLoaded);
  context.revert = () => revert().then(noteLoaded);
  context.save = async () => {
    await context.ready;
    await keepOtherVersion(context);
    await inTurn(async () => {
      const gist = gistOnScreen(context);
      await save();
      lastStored.set(context, gist);
    });
  };
}

function watchNewDocuments() {
  for (const { context } of app.shell.widgets("main")) {
    if (context && !lastStored.has(context)) watch(context);
  }
}

export function watchTabs() {
  watchNewDocuments();
  app.shell.currentChanged.connect(watchNewDocuments);
  addEventListener("focus", async () => {
    for (const context of openDocuments()) await keepOtherVersion(context);
    await saveAll();
  });
}
