"""Opens JupyterLab on a notebook whose one cell shows the marking panel."""

from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from labkit.files import write_whole
from labkit.grading.marking.answers import answers_to_mark, renew_results
from labkit.handout.launch import open_lab
from labkit.handout.notebook_file import read_notebook

CELL = """\
from labkit.grading.marking.panel import MarkingPanel

MarkingPanel("..")  # Press Shift+Enter to begin."""
# A results folder of format 2 has a notebook that imports the panel from its earlier place.
RELEASED_MODULE, MODULE = b"labkit.teaching.by_hand.panel", b"labkit.grading.marking.panel"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def open_marking(out: Path, port: int | None = None, browser: bool = True) -> int:
    """Run JupyterLab until it is shut down, and give its exit status."""
    answers_to_mark(out)  # So that a wrong folder is refused here, and not in the browser.
    print(renew_results(out))
    return open_lab(marking_notebook(out), port, browser)


def marking_notebook(out: Path) -> Path:
    """The notebook, made afresh unless the teacher has written in it."""
    # A kernel imports from its own folder, so that must be one with no student's file in it.
    path = out / ".marking" / "marking.ipynb"
    path.parent.mkdir(exist_ok=True)
    if path.exists() and RELEASED_MODULE in path.read_bytes():
        write_whole({path: path.read_bytes().replace(RELEASED_MODULE, MODULE)})
    if not path.exists() or _is_untouched(path):
        fresh = new_notebook(cells=[new_code_cell(CELL)], metadata={"kernelspec": KERNEL})
        nbformat.write(fresh, path)
    return path


def _is_untouched(path: Path) -> bool:
    with suppress(ValueError):  # Whatever cannot be read may hold the teacher's notes.
        cells = read_notebook(path)["cells"]
        return [cell["source"] for cell in cells if cell["source"]] == [CELL]
    return False
