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
    // Python's own words are on the last line of its traceback.
    const lastLine = error.message.trim().split("\n").pop();
    port.postMessage({ problem: lastLine.replace(/^ValueError: /, "") });
  }
};
