"""One notebook, open in the browser."""

import json
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest

from tests.browser.server import PATIENCE

PANEL = "window.jupyterapp.shell.currentWidget"
CELLS = f"{PANEL}.content.widgets"
# As one string, since Playwright is slow to hand over many small values.
IDS_AND_CODE = f"""JSON.stringify({CELLS}.map(
    ({{model}}) => [model.id, model.type === "code" ? model.sharedModel.source : ""]))"""

# Clicks reach the kernel on a thread of their own, so a reply to a later request proves nothing.
TRACK_UNANSWERED = """kernel => {
    window.unanswered = new Set();
    kernel.anyMessage.connect((_, {direction, msg}) => {
        if (direction === "send" && msg.header.msg_type === "comm_msg") {
            window.unanswered.add(msg.header.msg_id);
        }
    });
    kernel.iopubMessage.connect((_, {content, parent_header}) => {
        if (content.execution_state === "idle") window.unanswered.delete(parent_header.msg_id);
    });
    kernel.statusChanged.connect((_, status) => {
        if (status.endsWith("restarting")) window.unanswered.clear();
    });
}"""

# So that no test passes on the styles or the pictures that an earlier one has left in the page.
FORGET_LABKIT = """() => {
    window.labkitPictures?.sets.clear();
    for (const style of document.querySelectorAll("style")) {
        if (style.textContent.includes("labkit-")) style.remove();
    }
}"""


@dataclass
class Traffic:
    """Messages between the page and the kernel, and their sizes."""

    sent: int = 0
    sent_bytes: int = 0
    received: int = 0
    received_bytes: int = 0

    def reset(self):
        self.sent = self.sent_bytes = self.received = self.received_bytes = 0

    def count_sent(self, message):
        self.sent += 1
        self.sent_bytes += len(message)

    def count_received(self, message):
        self.received += 1
        self.received_bytes += len(message)


class NotebookPage:
    """A cell is named by its id, or by its place, or by some of its code."""

    def __init__(self, page, path):
        self.page = page
        self.path = path
        self.traffic = Traffic()
        self.faults = []
        page.set_default_timeout(PATIENCE * 1000 / 3)
        page.on("request", lambda request: self._note_address(request.url))
        page.on("websocket", self._note_socket)
        page.on("pageerror", self._note_error)
        page.on("console", self._note_console)

    def visit(self, url):
        self.page.goto(url, timeout=PATIENCE * 1000)
        self.wait_until_ready()

    def close(self):
        """Close the notebook without saving it, and leave JupyterLab loaded."""
        self.page.evaluate(f"{PANEL}.dispose()")
        self._wait(f"{PANEL}?.id.startsWith('launcher')")
        self.page.evaluate(FORGET_LABKIT)

    def open(self, path, root):
        """Open another notebook in this page. `root` is the server's folder."""
        self.path, self.faults = path, []
        self.command("docmanager:open", path=path.relative_to(root).as_posix())
        self.wait_until_ready()

    def wait_until_ready(self):
        self._wait("window.jupyterapp")
        self.page.evaluate("window.jupyterapp.restored.then(() => null)")
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        self._wait(f"{kernel}?.connectionStatus === 'connected'")
        self.page.evaluate(f"{kernel}.info.then(() => null)")
        self.page.evaluate(f"({TRACK_UNANSWERED})({kernel})")
        self._wait("!document.querySelector('#jupyterlab-splash')")
        self.page.evaluate("window.jupyterapp.shell.collapseLeft()")

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands, such as "docmanager:save"."""
        script = "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        """Run every cell, and fail if one raises."""
        self._run("notebook:run-all-cells")
        errors = self.page.evaluate(
            f"""{CELLS}.flatMap(cell => cell.model.outputs?.toJSON() ?? [])
                .filter(output => output.output_type === "error")
                .map(output => `${{output.ename}}: ${{output.evalue}}`)"""
        )
        assert not errors, errors
        return self

    def run(self, cell):
        """Run one cell, and give its output."""
        self._select(cell)
        self._run("notebook:run-cell")
        return self.output(cell)

    def type(self, cell, code):
        """Replace a cell's code through its editor, run it, and give its output."""
        place = self._select(cell)
        editor = self.cell(place).locator(".jp-InputArea .cm-content")
        editor.focus()
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.insert_text(code)
        self._wait(f"code => {CELLS}[{place}].model.sharedModel.source === code", code)
        return self.run(place)

    def evaluate(self, code):
        """What `code` prints when the kernel runs it outside any cell."""
        printed, error = self.page.evaluate(
            f"""async code => {{
                const kernel = {PANEL}.sessionContext.session.kernel;
                const future = kernel.requestExecute({{code, store_history: false}});
                let printed = "";
                future.onIOPub = message => {{ printed += message.content.text ?? ""; }};
                const {{content}} = await future.done;
                return [printed, content.ename && `${{content.ename}}: ${{content.evalue}}`];
            }}""",
            code,
        )
        assert not error, error
        return printed.strip()

    def settle(self):
        """Wait until the kernel has dealt with every click so far, and the page has painted."""
        self.evaluate("pass")
        self._wait("window.unanswered.size === 0")
        self.page.evaluate(
            "new Promise(f => requestAnimationFrame(() => requestAnimationFrame(f)))"
        )

    def cell(self, cell):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(self._place(cell))

    def output(self, cell):
        return self.cell(cell).locator(".jp-Cell-outputArea")

    def set_width(self, width):
        self.page.set_viewport_size({"width": width, "height": self.page.viewport_size["height"]})
        self.settle()

    def show_side_bar(self):
        """Open the file browser, as it is when JupyterLab starts."""
        self.page.evaluate("window.jupyterapp.shell.expandLeft()")
        return self

    def set_dark(self, dark=True):
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        if self.page.evaluate("document.body.dataset.jpThemeName") == theme:
            return
        self.command("apputils:change-theme", theme=theme)
        self._wait("theme => document.body.dataset.jpThemeName === theme", theme)
        self._wait("!document.querySelector('#jupyterlab-splash')")

    def screenshot(self, path, cell=None):
        """Save a picture of the window, or of all of one cell's output, however tall."""
        if cell is None:
            self.page.screenshot(path=path)
            return
        size = self.page.viewport_size
        needed = int(self.output(cell).bounding_box()["height"]) + 250
        self.page.set_viewport_size(size | {"height": max(size["height"], needed)})
        self.settle()
        self.output(cell).screenshot(path=path)
        self.page.set_viewport_size(size)

    def accessibility_violations(self, cell=None):
        """What axe-core finds serious or critical in one cell's output, or in all of them."""
        axe = pytest.importorskip("axe_playwright_python.sync_playwright")  # Not on conda-forge.
        place = "" if cell is None else f"[data-windowed-list-index='{self._place(cell)}']"
        outputs = f".jp-Cell{place} .jp-OutputArea-output"
        found = axe.Axe().run(self.page, context=outputs).response["violations"]
        return [
            f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
            for violation in found
            for node in violation["nodes"]
            if node["impact"] in ("serious", "critical")
        ]

    def _place(self, cell):
        cells = json.loads(self.page.evaluate(IDS_AND_CODE))
        if isinstance(cell, int):
            return range(len(cells))[cell]
        by_id = [place for place, (name, _) in enumerate(cells) if name == cell]
        by_code = [place for place, (_, code) in enumerate(cells) if cell in code]
        assert by_id or by_code, f"No cell has the id or the code {cell!r}."
        return (by_id or by_code)[0]

    def _select(self, cell):
        place = self._place(cell)
        self.page.evaluate(f"{PANEL}.content.deselectAll()")
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {place}")
        return place

    def _run(self, command):
        self.page.evaluate(
            """name => {
                window.running = true;
                window.jupyterapp.commands.execute(name).finally(() => { window.running = false; });
            }""",
            command,
        )
        self._wait("!window.running")
        self.settle()

    def _wait(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, timeout=PATIENCE * 1000, polling=50)

    def _note_address(self, url):
        address = urlsplit(url)
        if address.scheme not in ("blob", "data") and address.hostname != "127.0.0.1":
            self.faults.append(f"The page asked for {url}")

    def _note_socket(self, socket):
        self._note_address(socket.url)
        if "/api/kernels/" in socket.url:
            socket.on("framesent", lambda message: self.traffic.count_sent(message))
            socket.on("framereceived", lambda message: self.traffic.count_received(message))

    def _note_error(self, error):
        # anywidget loads our scripts from blobs, which tells their errors from JupyterLab's own.
        if "blob:" in (error.stack or ""):
            self.faults.append(f"Our script failed: {error.stack}")

    def _note_console(self, message):
        # anywidget catches what `render` throws, and only logs it.
        if message.type == "error" and "blob:" in message.text:
            self.faults.append(f"Our script failed: {message.text}")
