// Bringing the notebooks in this browser up to date with the site's.

import { SETTINGS, attempt, say } from "./bar.js";
import { StoredFile, keep, siteNotebook, store, storedFile } from "./files.js";
import { saveAll } from "./jupyter.js";
import { callPython } from "./python.js";

const editionOf = (file) => file.notebook.metadata?.labkit_edition;

// The student's file and what it would become, or null if the site has nothing newer.
async function plan(path) {
  const own = await storedFile(path);
  if (!own?.notebook) return null;
  const lesson = await siteNotebook(path);
  if (editionOf(own) === editionOf(lesson)) return null;
  const update = await callPython("update_of", path, own.bytes, lesson.bytes);
  await saveAll();
  if ((await storedFile(path))?.gist !== own.gist) return plan(path); // Typing went on meanwhile.
  return update && { ...update, own, newer: new StoredFile(path, update.content) };
}

// Replace each notebook that is untouched, and offer to update the others.
export function lookForUpdates() {
  return attempt("update", async () => {
    const begun = [];
    for (const path of SETTINGS.notebooks) {
      const update = await plan(path);
      if (update?.is_begun) begun.push(path);
      else if (update) await store(update.newer);
    }
    if (!begun.length) return;
    const news = `There is a newer version of ${begun.join(", ")}. Updating keeps your answers.`;
    say("update", news, "Update", () => attempt("update", () => updateAll(begun)));
  });
}

async function updateAll(paths) {
  say("update", "Updating…");
  const said = [];
  for (const path of paths) {
    const update = await plan(path);
    if (!update) continue;
    const kept = await keep(update.own);
    await store(update.newer);
    said.push(`Updated ${path}.${update.remark} ${kept}`);
  }
  say("update", [...said, "Now choose Run > Run All Cells."].join(" "));
}
