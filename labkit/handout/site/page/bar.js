// The yellow bar above Jupyter, and the messages in it.

export const SETTINGS = JSON.parse(document.getElementById("labkit-settings").text);
export const SITE = new URL("..", import.meta.url);

const bar = document.getElementById("labkit-bar");
const rows = new Map();

document.getElementById("labkit-no-files").hidden = "serviceWorker" in navigator;
new ResizeObserver(() => {
  document.body.style.setProperty("--labkit-bar-height", `${bar.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(bar);

// Show a message and its button, in place of the last one on this topic.
export function say(topic, text, label = "OK", action = () => unsay(topic)) {
  const words = document.createElement("p");
  words.textContent = text;
  const button = document.createElement("button");
  button.textContent = label;
  button.onclick = action;
  const row = document.createElement("div");
  row.className = "labkit-bar-row";
  row.append(words, button);
  unsay(topic);
  rows.set(topic, row);
  document.getElementById("labkit-messages").append(row);
}

export function unsay(topic) {
  rows.get(topic)?.remove();
}

// Do the task. If it fails, say so under its topic, which is a word such as "download".
export async function attempt(topic, task) {
  try {
    await task();
  } catch (error) {
    say(topic, `The ${topic} did not finish. ${error.message}`);
  }
}
