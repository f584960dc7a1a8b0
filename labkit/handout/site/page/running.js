// Saves when a cell is run, and makes the ■ button stop it.

import { say, unsay } from "./bar.js";
import { app, saveAll } from "./jupyter.js";

// A plain web host gives a page no way to interrupt Python, but it can start a new one.
function stop() {
  const session = app.shell.currentWidget?.sessionContext;
  if (session?.session?.kernel?.status !== "busy") return;
  session.restartKernel();
  const advice = "Mend the cell that did not end, and then choose Run > Run All Cells.";
  say("stop", `Stopped. Your code is safe, but Python has forgotten its variables. ${advice}`);
}

export function watchCells() {
  app.commands.commandExecuted.connect((_, { id }) => {
    if (/^(notebook|console):interrupt/.test(id)) stop();
    if (/^(notebook|console):(restart-)?run/.test(id)) {
      unsay("stop");
      saveAll();
    }
  });
  document.addEventListener("visibilitychange", saveAll);
}
