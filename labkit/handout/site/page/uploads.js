// Bringing work back from a download, by the bar's button or by Jupyter's own upload.

import { SETTINGS, attempt, say } from "./bar.js";
import { noteAsDownloaded } from "./downloads.js";
import { StoredFile, contents, keep, store, storedFile } from "./files.js";
import { saveAll } from "./jupyter.js";
import { callPython } from "./python.js";
import { lookForUpdates } from "./updates.js";

const LAST_CHUNK = -1;

export async function restore(name, bytes) {
  say("restore", `Reading ${name}…`);
  const files = [];
  for (const [path, content] of await callPython("files_in_download", name, bytes)) {
    files.push(new StoredFile(path, content));
  }
  await saveAll();
  const tops = new Set(files.map((file) => file.path.split("/")[0]));
  const said = [`Restored ${[...tops].join(", ")}.`];
  for (const file of files) {
    said.push(await putInPlace(file, await storedFile(file.path)));
  }
  say("restore", said.join(" "));
  await noteAsDownloaded(files);
  await lookForUpdates();
}

// Store the file. If the old one held other work, keep that, and give a sentence that says so.
async function putInPlace(file, old) {
  const wouldLoseWork = old && old.gist !== file.gist && (await old.isWork());
  const said = wouldLoseWork ? await keep(old) : "";
  await store(file);
  return said;
}

async function finishUpload(path, old) {
  const file = await storedFile(path);
  if (path.startsWith(SETTINGS.zipName) && path.endsWith(".zip")) {
    await contents.delete(path);
    return restore(path, file.bytes);
  }
  const said = await putInPlace(file, old);
  if (said) say("restore", said);
  await lookForUpdates();
}

// Jupyter only stores an upload. It would leave the old notebook on screen, to be saved over it.
export function watchUploads() {
  const save = contents.save.bind(contents);
  const replaced = new Map();
  contents.save = async (path, model) => {
    if (!("chunk" in model)) return save(path, model); // Only an upload has that key.
    if (!model.chunk || model.chunk === 1) {
      await saveAll();
      replaced.set(path, await storedFile(path));
    }
    const saved = await save(path, model);
    if (!model.chunk || model.chunk === LAST_CHUNK) {
      await attempt("restore", () => finishUpload(path, replaced.get(path)));
    }
    return saved;
  };
}
