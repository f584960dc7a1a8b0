// Asks the kernel for something, and waits for its reply.
import { whenKernelGoes } from "../../views/page.js";

const NO_KERNEL = "Python has restarted or stopped. Note what is not saved, and run the cell again.";

/** A function such that `await ask("save", ...)` calls `save` in desk.py. */
export function requestsTo(model) {
  const waiting = new Map();
  const sender = Math.random(); // Every open view of the panel hears every reply.
  let count = 0;
  let isGone = false;

  model.on("msg:custom", ({ id, result, problem }) => {
    if (problem === undefined) waiting.get(id)?.resolve(result);
    else waiting.get(id)?.reject(new Error(problem));
    waiting.delete(id);
  });
  whenKernelGoes(model, () => {
    isGone = true;
    for (const { reject } of waiting.values()) reject(new Error(NO_KERNEL));
  });

  return (name, ...args) =>
    new Promise((resolve, reject) => {
      if (isGone) throw new Error(NO_KERNEL);
      const id = `${sender} ${count++}`;
      waiting.set(id, { resolve, reject });
      model.send({ id, name, args });
    });
}
