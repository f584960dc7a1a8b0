// Says so if Python's files cannot be fetched. Jupyter would only wait for ever.

import { SETTINGS, SITE, say, unsay } from "./bar.js";

const PATIENCE_MS = 30_000; // Some filters never answer.
const METHOD_NOT_ALLOWED = 405;

async function canFetch(url) {
  try {
    const response = await fetch(url, { method: "HEAD" });
    if (response.status === METHOD_NOT_ALLOWED) return true;
    // A filter may send a page of its own in the file's place.
    return response.ok && !response.headers.get("Content-Type")?.includes("html");
  } catch {
    return false;
  }
}

async function tryFile(url) {
  const topic = `blocked ${url.host}`;
  const advice =
    `If you are online, a filter may be blocking it. Ask your teacher or the network's staff to ` +
    `allow ${url.host}, with its .mjs, .wasm, .zip and .whl files. Then reload this page.`;
  const warning = `Python is still waiting for its files from ${url.host}. ${advice}`;
  const timer = setTimeout(() => say(topic, warning), PATIENCE_MS);
  const arrived = await canFetch(url);
  clearTimeout(timer);
  unsay(topic);
  if (!arrived) say(topic, `Python cannot get its files from ${url.host}. ${advice}`);
  return arrived;
}

for (const address of SETTINGS.samples) {
  if (!(await tryFile(new URL(address, SITE)))) break;
}
