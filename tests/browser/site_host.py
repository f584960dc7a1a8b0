"""A plain web host on loopback, and a notebook that is open in a site there."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.notebook_page import CELLS, PANEL, NotebookPage

FILL_IN = f"""texts => {CELLS}.flatMap(({{model}}, place) => {{
    if (model.sharedModel.source === texts[place]) return [];
    model.sharedModel.setSource(texts[place]);
    return [place];
}})"""


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # As Pyodide's own host does.
        super().end_headers()

    def log_request(self, *args):
        self.server.asked.append(self.path)

    def log_message(self, *args):
        pass


@contextmanager
def hosting(folder):
    """A server of the folder's files. It has a `url`, and lists the paths that were `asked`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as host:
        host.url, host.asked = f"http://127.0.0.1:{host.server_port}", []
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class SitePage(NotebookPage):
    def __init__(self, context, url):
        super().__init__(context.new_page(), None)
        self.page.on("console", self._give_up_if_python_died)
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

    def wait_until_saved(self):
        """Wait for the site to save the notebook by itself."""
        self._wait(f"!{PANEL}.context.model.dirty")

    def download(self, target):
        """Press the notice's button, and save what it gives."""
        with self.page.expect_download() as download:
            self.page.locator("#labkit-notice").get_by_role("button", name="Download").click()
        download.value.save_as(target / download.value.suggested_filename)
        return target / download.value.suggested_filename

    def contents_of(self, path):
        """A file as the file browser has it."""
        get = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
        return self.page.evaluate(get, path)["content"]
