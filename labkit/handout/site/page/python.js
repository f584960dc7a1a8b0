// Calls a function of page_tools.py. It has a Python of its own, since a notebook's may be busy.

import { SETTINGS, SITE } from "./bar.js";

let worker;

export function callPython(name, ...values) {
  worker ??= new Worker(new URL("python_worker.js", import.meta.url), { type: "module" });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ name, values, site: SITE.href, ...SETTINGS.python }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      if (data.problem) reject(new Error(data.problem));
      else resolve(data.result);
    };
  });
}
