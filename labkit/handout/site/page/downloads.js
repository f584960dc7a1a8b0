// Downloading the student's work, and the reminder while some of it has not been.

import { SETTINGS, SITE, say, unsay } from "./bar.js";
import { StoredFile, allWork, contents, storedFile } from "./files.js";
import { app, saveAll } from "./jupyter.js";
import { packed, zipOf } from "./zip.js";

const ABOUT_THE_ZIP = `This zip is one student's work, from ${SITE}
To go on with it, press "Restore from a download" there, and choose the zip.
`;
const reminder = document.getElementById("labkit-reminder");
let hasAskedToPersist = false;

export async function downloadOne() {
  const context = app.shell.currentWidget?.context;
  if (!context) return say("download", "First open the notebook that you want to download.");
  await context.save();
  const file = await storedFile(context.path);
  offer(new Blob([file.bytes], { type: "application/octet-stream" }), file.path.split("/").pop());
  await noteAsDownloaded([file]);
}

export async function downloadAll() {
  await saveAll();
  const work = await allWork();
  if (!work.length) return say("download", "You have not written anything in this browser yet.");
  const about = new StoredFile(`${SETTINGS.zipName}.txt`, new TextEncoder().encode(ABOUT_THE_ZIP));
  const today = new Date().toLocaleDateString("sv"); // Sweden writes 2031-12-25.
  offer(await zipOf([about, ...work]), `${SETTINGS.zipName}-${today}.zip`);
  await noteAsDownloaded(work);
}

function offer(blob, name) {
  unsay("download");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
}

const recordOf = (file) => `labkit downloaded ${SITE.pathname}${file.path}`;
const checksumOf = async (file) => String((await packed(file.gist)).checksum);

export async function noteAsDownloaded(files) {
  for (const file of files) localStorage.setItem(recordOf(file), await checksumOf(file));
  await remind();
}

async function remind() {
  const work = await allWork();
  let isAllDownloaded = true;
  for (const file of work) {
    if (localStorage.getItem(recordOf(file)) !== (await checksumOf(file))) isAllDownloaded = false;
  }
  reminder.hidden = isAllDownloaded;
  document.getElementById("labkit-advice").hidden = !isAllDownloaded;
  // Firefox puts this question to the student, so it waits until there is something to lose.
  if (work.length && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist();
  }
}

export function watchWork() {
  let timer;
  contents.fileChanged.connect(() => {
    clearTimeout(timer);
    timer = setTimeout(remind, 500);
  });
  addEventListener("beforeunload", (event) => {
    if (!reminder.hidden) event.preventDefault(); // The browser asks before it leaves.
  });
  remind();
}
