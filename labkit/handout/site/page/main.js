// Connects the bar to Jupyter.

import { attempt } from "./bar.js";
import { downloadAll, downloadOne, watchWork } from "./downloads.js";
import { watchRenames } from "./files.js";
import { watchCells } from "./running.js";
import { watchTabs } from "./tabs.js";
import { lookForUpdates } from "./updates.js";
import { restore, watchUploads } from "./uploads.js";

function onClick(id, action) {
  const button = document.getElementById(id);
  button.onclick = action;
  button.disabled = false;
}

const chooser = document.getElementById("labkit-chosen");
chooser.onchange = async () => {
  const [file] = chooser.files;
  const bytes = new Uint8Array(await file.arrayBuffer());
  chooser.value = ""; // So that the same file can be chosen again.
  await attempt("restore", () => restore(file.name, bytes));
};

onClick("labkit-download-one", () => attempt("download", downloadOne));
onClick("labkit-download-all", () => attempt("download", downloadAll));
onClick("labkit-restore", () => chooser.click());
watchTabs();
watchCells();
watchRenames();
watchUploads();
watchWork();
lookForUpdates();
