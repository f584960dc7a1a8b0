// The files in this browser's storage, which hide the site's own files of the same names.

import { SETTINGS, SITE } from "./bar.js";
import { app, inTurn, openDocuments } from "./jupyter.js";

export const contents = app.serviceManager.contents;
export const storage = await contents.defaultDrive.storage;
const lessons = new Map();

export class StoredFile {
  constructor(path, bytes) {
    this.path = path;
    this.bytes = bytes;
    this.notebook = path.endsWith(".ipynb") ? notebookIn(bytes) : null;
  }

  // What the student would miss. Running a notebook changes the file, but not this.
  get gist() {
    if (!this.notebook) return toBase64(this.bytes);
    const sources = this.notebook.cells.map((cell) => [cell.source].flat().join("").trim());
    return sources.filter(Boolean).join("\0");
  }

  // Whether it holds anything that the site would not give again.
  async isWork() {
    if (this.notebook && !this.gist) return false;
    const lesson = await siteNotebook(this.path).catch(() => null);
    return this.gist !== lesson?.gist;
  }
}

function notebookIn(bytes) {
  try {
    const notebook = JSON.parse(new TextDecoder().decode(bytes));
    return Array.isArray(notebook.cells) ? notebook : null;
  } catch {
    return null;
  }
}

function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

// The notebook as the site now hands it out, if it does.
export async function siteNotebook(path) {
  if (SETTINGS.notebooks.includes(path) && !lessons.has(path)) {
    const url = new URL(`files/${path.split("/").map(encodeURIComponent).join("/")}`, SITE);
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`The site did not send ${path}. Reload this page.`);
    lessons.set(path, new StoredFile(path, new Uint8Array(await response.arrayBuffer())));
  }
  return lessons.get(path);
}

export async function storedFile(path) {
  const model = await storage.getItem(path);
  if (!model || model.type === "directory") return null;
  const { format, content } = model;
  if (format === "base64") {
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    return new StoredFile(path, bytes);
  }
  const text = format === "json" ? JSON.stringify(content, null, 1) : content;
  return new StoredFile(path, new TextEncoder().encode(text));
}

export async function allWork() {
  const work = [];
  for (const path of await storage.keys()) {
    const file = await storedFile(path);
    if (file && (await file.isWork())) work.push(file);
  }
  return work;
}

// Store the file, and show it wherever the old one is open.
export async function store({ path, bytes, notebook }) {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = parts.slice(0, depth).join("/");
    await contents.get(folder).catch(() => contents.save(folder, { type: "directory" }));
  }
  await inTurn(async () => {
    if (notebook) await contents.save(path, { format: "json", content: notebook });
    else await contents.save(path, { format: "base64", content: toBase64(bytes) });
    for (const context of openDocuments()) {
      if (context.path === path) await context.revert();
    }
  });
}

// Copy the file to a free name, such as lab-kept-1.ipynb, and give a sentence that says so.
export async function keep(file) {
  const taken = await storage.keys();
  for (let number = 1; ; number++) {
    const path = file.path.replace(/(\.\w+)?$/, `-kept-${number}$1`);
    if (taken.includes(path)) continue;
    await store(new StoredFile(path, file.bytes));
    return `The version that was replaced is kept as ${path}.`;
  }
}

// JupyterLite would put the renamed file in place of another, without a word.
export function watchRenames() {
  const rename = contents.rename.bind(contents);
  contents.rename = async (path, newPath) => {
    const isFromPython = path.startsWith("/"); // os.replace means what it says.
    if (!isFromPython && path !== newPath && (await storage.getItem(newPath))) {
      const file = await storedFile(newPath);
      if (!file || (await file.isWork())) {
        const error = new Error(`${newPath} is there already. Choose another name, or delete it.`);
        throw Object.assign(error, { response: { status: 403 } }); // Jupyter expects a response.
      }
    }
    return rename(path, newPath);
  };
}
