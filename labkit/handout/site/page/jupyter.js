// Jupyter once it has started, and the saving of its open documents.

while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 100));
export const app = window.jupyterapp;
await app.restored;

let lastTask = Promise.resolve();

// Do the task after those before it. When two saves overlap, Jupyter says that the file has changed.
export function inTurn(task) {
  const result = lastTask.then(task);
  lastTask = result.catch(() => {});
  return result;
}

// The context of each open document, which is what loads and saves it.
export function openDocuments() {
  const contexts = [...app.shell.widgets("main")].map((widget) => widget.context);
  return [...new Set(contexts)].filter((context) => context?.isReady);
}

export async function saveAll() {
  for (const context of openDocuments()) {
    if (context.model.dirty) await context.save();
  }
}
