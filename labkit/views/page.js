// Small tools that every widget's script needs.

export const MOTION_UNWANTED = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether a value is Python's None, which is null from a server but undefined from Pyodide. */
export const isNone = (value) => value === null || value === undefined;

/** A new element. `content` is its children, or text, which is never read as HTML. */
export function element(tag, className = "", content = "", attributes = {}) {
  const made = document.createElement(tag);
  made.className = className;
  if (Array.isArray(content)) made.append(...content);
  else made.textContent = content;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** A line of small print. */
export const quiet = (text) => element("div", "labkit-quiet", text);

/** Play an animation, unless the student has asked for reduced motion. */
export function animate(target, keyframes, options) {
  if (MOTION_UNWANTED.matches) return null;
  return target.animate(keyframes, { easing: "cubic-bezier(.2, .7, .3, 1)", ...options });
}

/** Call `callback` when the widget's kernel restarts or stops. Returns a way to stop watching. */
export function whenKernelGoes(model, callback) {
  // Only JupyterLab and Notebook 7 have this signal.
  const statusChanged = model.widget_manager?.kernel?.statusChanged;
  const listener = (_kernel, status) => {
    if (["restarting", "autorestarting", "terminating", "dead"].includes(status)) callback();
  };
  statusChanged?.connect(listener);
  return () => statusChanged?.disconnect(listener);
}

/** Call `callback` with the panel around `el`. A view is drawn before it is put in its place. */
export function whenInPanel(el, signal, callback) {
  const panel = el.closest(".labkit-panel");
  if (panel) callback(panel);
  else if (!signal.aborted) requestAnimationFrame(() => whenInPanel(el, signal, callback));
}
