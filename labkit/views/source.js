// The student's source, with the lines of the current step marked.
import { element } from "./page.js";

function sourceLine([number, text], place) {
  const code = element("code", "", text.trimStart());
  code.style.setProperty("--indent", text.replaceAll("\t", "    ").search(/\S|$/));
  const line = element("div", "labkit-source-line", [element("span", "", number), code]);
  line.classList.toggle("labkit-new-function", place > 0 && /^\s*def /.test(text));
  return line;
}

/** A box of these lines, each a number and a text. */
export function sourceBox(lines) {
  const attributes = { role: "group", "aria-label": "Your code", tabindex: 0 };
  return element("div", "labkit-source", lines.map(sourceLine), attributes);
}

/** Mark the lines at these places in the box, and bring the first into sight. */
export function markLines(box, places) {
  for (const line of box.querySelectorAll("[aria-current]")) line.removeAttribute("aria-current");
  const lines = places.map((place) => box.children[place]).filter(Boolean);
  for (const line of lines) line.setAttribute("aria-current", "step");
  if (!lines.length) return;
  // Not scrollIntoView, which would scroll the whole notebook.
  const top = lines[0].offsetTop - box.scrollTop;
  if (top < 0 || top + lines[0].offsetHeight > box.clientHeight) {
    box.scrollTop = lines[0].offsetTop - box.clientHeight / 2;
  }
}
