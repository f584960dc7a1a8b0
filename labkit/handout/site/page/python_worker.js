// The other end of python.js.

let starting;

async function start({ site, pyodideUrl, lockFileURL, packages }) {
  const { loadPyodide } = await import(new URL(pyodideUrl, site));
  const pyodide = await loadPyodide({ lockFileURL: new URL(lockFileURL, site).href, packages });
  return { pyodide, tools: pyodide.pyimport("labkit.handout.site.page_tools") };
}

onmessage = async ({ data, ports: [port] }) => {
  try {
    starting ??= start(data);
    const { pyodide, tools } = await starting;
    const values = data.values.map((value) => pyodide.toPy(value));
    const result = tools[data.name](...values);
    port.postMessage({ result: result?.toJs({ dict_converter: Object.fromEntries }) });
  } catch (error) {
    port.postMessage({ problem: inPlainWords(error) });
  }
};

function inPlainWords(error) {
  const lastLine = error.message.trim().split("\n").pop(); // A traceback ends with its cause.
  if (error.type === "ValueError") return lastLine.replace("ValueError: ", "");
  return `Check your connection, reload this page, and try again. (${lastLine})`;
}
