"""A plain web host on loopback, and a notebook that is open in a site there."""

import json
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.notebook_page import CELLS, PANEL, NotebookPage
from tests.browser.server import PATIENCE

FILL_IN = f"""texts => {CELLS}.flatMap(({{model}}, place) => {{
    if (model.sharedModel.source === texts[place]) return [];
    model.sharedModel.setSource(texts[place]);
    return [place];
}})"""
# With no graphics card, painting Jupyter's spinners takes a third of a kernel's start.
STOP_SPINNERS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":not([class*=labkit]) { animation-iteration-count: 1 !important; }");
    document.adoptedStyleSheets.push(sheet);
}"""


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # As Pyodide's own host does.
        super().end_headers()

    def send_head(self):
        if self.server.filter and self.path.endswith(self.server.filter):
            return self.send_error(403)
        return super().send_head()

    def log_request(self, *args):
        self.server.asked.append(self.path)

    def log_message(self, *args):
        pass


@contextmanager
def hosting(folder):
    """A server of the folder's files. It has a `url`, and lists the paths that were `asked`.

    Like a school's network, it refuses the paths that end as its `filter` does.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as host:
        host.url, host.asked = f"http://127.0.0.1:{host.server_port}", []
        host.filter = ""
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class SitePage(NotebookPage):
    def __init__(self, context, url):
        super().__init__(context.new_page(), None)
        self.page.on("console", self._give_up_if_python_died)
        self.page.add_init_script(STOP_SPINNERS)
        self.bar = self.page.locator("#labkit-bar")
        self.visit(url)

    def _give_up_if_python_died(self, message):
        if "Pyodide has suffered a fatal error" in message.text:  # It will never answer.
            self.page.close(reason=message.text)

    def wait_until_ready(self):
        self._wait(f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel")
        super().wait_until_ready()

    def fill_in(self, notebook):
        """Give each cell the source that it has in this notebook. Give the places that changed."""
        sources = ["".join(cell["source"]) for cell in notebook.cells]
        return self.page.evaluate(FILL_IN, sources)

    def source(self, cell):
        return self.page.evaluate(f"{CELLS}[{self._place(cell)}].model.sharedModel.source")

    def sources(self):
        return self.page.evaluate(f"{CELLS}.map(cell => cell.model.sharedModel.source)")

    def start(self, cell, code):
        """Give a cell this code and press Shift+Enter, without waiting for it to end."""
        self.page.evaluate(
            f"code => {CELLS}[{self._select(cell)}].model.sharedModel.setSource(code)", code
        )
        self.cell(cell).locator(".jp-InputArea .cm-content").focus()
        self.page.keyboard.press("Shift+Enter")

    def wait_until_stored(self, path, text):
        """Wait for the site to save by itself."""
        deadline = time.monotonic() + PATIENCE
        while json.dumps(text)[1:-1] not in json.dumps(self.contents_of(path)):
            assert time.monotonic() < deadline, f"{path} never held {text!r}."
            self.page.wait_for_timeout(200)

    def press(self, label):
        self.bar.get_by_role("button", name=label, exact=True).click()

    def download(self, label, folder):
        """Press one of the bar's buttons, and save what it gives under the name that it has."""
        with self.page.expect_download() as download:
            self.press(label)
        download.value.save_as(folder / download.value.suggested_filename)
        return folder / download.value.suggested_filename

    def restore(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.press("Restore from a download")
        chooser.value.set_files(file)

    def contents_of(self, path):
        """A file as the file browser has it."""
        get = """path => jupyterapp.serviceManager.contents.get(path, {content: true})
            .then(model => JSON.stringify(model.content))"""
        return json.loads(self.page.evaluate(get, path))

    def listed(self, name):
        return self.page.locator(".jp-DirListing-itemText").get_by_text(name, exact=True)

    def rename(self, name, stem):
        """In the file browser, which keeps the name's ending."""
        self.listed(name).click(button="right")
        self.page.get_by_role("menuitem", name="Rename").click()
        self.page.keyboard.type(f"{stem}\n")

    def delete(self, path):
        self.page.evaluate("path => jupyterapp.serviceManager.contents.delete(path)", path)
