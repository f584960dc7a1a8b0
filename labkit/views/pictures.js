// Fetches card pictures from the kernel, once a page. Its other half is card_widget.py.
import { whenKernelGoes } from "./page.js";

// Each widget runs its own copy of this script, so what they share has to be a global.
const pictureCache = (globalThis.labkitPictures ??= {
  sets: new Map(), // key -> { "2C": url, ..., back: url }
  askers: new Map(), // key -> the view that is waiting for the kernel to send that set
  views: new Set(),
});

/** The urls of the widget's pictures by name, or null while it should draw strings. */
export function picturesOf(model) {
  return (model.get("pictures") && pictureCache.sets.get(model.get("_picture_key"))) || null;
}

/** Call `redraw` whenever picturesOf(model) changes. Returns a way to stop watching. */
export function watchPictures(model, redraw) {
  let drawn = picturesOf(model);

  function view() {
    const key = model.get("_picture_key");
    if (model.get("pictures") && !pictureCache.sets.has(key) && !pictureCache.askers.has(key)) {
      pictureCache.askers.set(key, view);
      model.send({ wants: "pictures" });
    }
    if (drawn !== picturesOf(model)) {
      drawn = picturesOf(model);
      redraw();
    }
  }

  function receive(message, files) {
    if (!message.pictures) return;
    if (!pictureCache.sets.has(message.pictures)) {
      const url = (file) => URL.createObjectURL(new Blob([file], { type: "image/png" }));
      const urls = message.names.map((name, i) => [name, url(files[i])]);
      pictureCache.sets.set(message.pictures, Object.fromEntries(urls));
    }
    stopAsking();
  }

  // If this view's question will get no answer, another view asks in its place.
  function stopAsking() {
    for (const [key, asker] of pictureCache.askers) if (asker === view) pictureCache.askers.delete(key);
    for (const other of pictureCache.views) other();
  }

  function stop() {
    model.off("change:pictures change:_picture_key", view);
    model.off("msg:custom", receive);
    stopWatchingKernel();
    pictureCache.views.delete(view);
    stopAsking();
  }

  const stopWatchingKernel = whenKernelGoes(model, stop);
  model.on("change:pictures change:_picture_key", view);
  model.on("msg:custom", receive);
  pictureCache.views.add(view);
  view();
  return stop;
}
