"""A real JupyterLab in a real browser, for tests, benchmarks and screenshots.

with start_lab() as lab:
    notebook = lab.open("01_string_deck").run_all()
    notebook.output("DeckPanel()").get_by_role("button", name="Shuffle").click()
"""

import os
import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.notebook_page import NotebookPage
from tests.browser.server import Server

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    # No name resolves, so even a faulty page reaches nothing but this machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium():
    """The browser that $CHROMIUM names, or else the one on PATH, or else None."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "chromium-headless-shell"]
    return next(filter(None, map(shutil.which, names)), None)


def require(found, reason):
    """Skip a test that needs something which was not found. In CI, fail it."""
    if not found:
        is_ci = os.environ.get("CI", "").lower() in ("1", "true")
        (pytest.fail if is_ci else pytest.skip)(reason)


def read_lesson(name, only=None):
    """A lesson, or only its "code", or only its imports and the cells with the ids in a list.

    Each cell is slow to open, so it is left to test_layout.py to open all of every lesson.
    """
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if only == "code":
        notebook.cells = code
    elif only:
        by_id = {cell.id: cell for cell in code}
        notebook.cells = [code[0]] + [by_id[cell_id] for cell_id in only]
    return notebook


class Lab:
    """Opens notebooks, each as a fresh copy with its own kernel."""

    def __init__(self, server, browser):
        self.server = server
        self.browser = browser
        self.opened = []

    def open(self, name, only=None, **options):
        """A student notebook, such as "01_string_deck". See `read_lesson` for `only`."""
        return self.open_notebook(read_lesson(name, only), name, **options)

    def open_solution(self, name, only=None, **options):
        return self.open_notebook(read_lesson(f"solutions/{name}", only), name, **options)

    def open_cells(self, *sources, **options):
        """A notebook of these code cells."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        return self.open_notebook(notebook, "cells", **options)

    def open_notebook(self, notebook, name, route="lab/workspaces/{folder}/tree", **options):
        folder = Path(tempfile.mkdtemp(dir=self.server.root, prefix="work"))
        path = folder / f"{name}.ipynb"
        nbformat.write(notebook, path)
        route = route.format(folder=folder.name)
        return self.visit(f"{route}/{folder.name}/{path.name}", path, **options)

    def visit(self, route, path=None, dark=False, width=1366, height=768, **context_options):
        self.server.use_theme("JupyterLab Dark" if dark else "JupyterLab Light")
        viewport = {"width": width, "height": height}
        context = self.browser.new_context(viewport=viewport, **context_options)
        notebook = NotebookPage(context.new_page(), path)
        self.opened.append(notebook)
        notebook.visit(f"{self.server.url}/{route}?token={self.server.token}")
        return notebook

    def close_all(self):
        """Close the pages and their kernels. Fail if one left loopback, or our script failed."""
        opened, self.opened = self.opened, []
        for notebook in opened:
            self._close(notebook)
        self.server.end_kernels()
        faults = [fault for notebook in opened for fault in notebook.faults]
        assert not faults, "\n".join(faults)

    def _close(self, notebook):
        notebook.page.context.close()


class OnePageLab(Lab):
    """Opens each notebook in the same page, since loading JupyterLab is most of a short test."""

    notebook = None

    def visit(self, route, path, dark=False, width=1366, height=768):
        if self.notebook is None:
            self.notebook = super().visit(route, path, dark, width, height)
        else:
            self.notebook.set_dark(dark)
            self.notebook.page.emulate_media(reduced_motion="no-preference")
            self.notebook.page.set_viewport_size({"width": width, "height": height})
            self.notebook.open(path, self.server.root)
        self.opened = [self.notebook]
        return self.notebook

    def _close(self, notebook):
        notebook.close()


@contextmanager
def start_browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=BROWSER_FLAGS)
        yield browser
        browser.close()


@contextmanager
def start_lab(browser=None, command=None, home=None):
    """A `Lab`, with a browser of its own unless it is given one."""
    with ExitStack() as stack:
        home = home or stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        server = Server(Path(home), command)
        stack.callback(server.stop)
        lab = Lab(server, browser or stack.enter_context(start_browser()))
        yield lab
        lab.close_all()
