"""Opens JupyterLab on a notebook whose one cell shows the marking panel."""

from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from labkit.grading.marking.desk import Desk
from labkit.grading.marks import file_stem
from labkit.handout.launch import open_lab
from labkit.handout.notebook_file import read_notebook

CELL = """\
from labkit.grading.marking.panel import MarkingPanel

MarkingPanel({!r}, marker={!r}, hide_names={})  # Press Shift+Enter to begin."""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def open_marking(
    out: Path,
    marker: str = "",
    hide_names: bool = False,
    port: int | None = None,
    browser: bool = True,
) -> int:
    """Run JupyterLab until it is shut down, and give its exit status."""
    desk = Desk(out, marker, hide_names)  # So a wrong folder is refused here, not in the browser.
    print(desk.renew())
    return open_lab(marking_notebook(out, desk.start()["marker"], hide_names), port, browser)


def marking_notebook(out: Path, marker: str, hide_names: bool) -> Path:
    """This marker's own notebook, made afresh unless the marker has written in it."""
    place = f"../{out.name}" if out.is_file() else ".."
    cell = CELL.format(place, marker, hide_names)
    # A kernel imports from its own folder, so that must be one with no student's file in it.
    folder = (out.parent if out.is_file() else out) / f".marking-{file_stem(marker)}"
    folder.mkdir(exist_ok=True)
    name = out.stem if out.is_file() else "marking"
    path = folder / (f"{name}-no-names.ipynb" if hide_names else f"{name}.ipynb")
    if not path.exists() or _is_untouched(path, cell):
        fresh = new_notebook(cells=[new_code_cell(cell)], metadata={"kernelspec": KERNEL})
        nbformat.write(fresh, path)
    return path


def _is_untouched(path: Path, cell: str) -> bool:
    with suppress(ValueError):  # Whatever cannot be read may hold the marker's notes.
        cells = read_notebook(path)["cells"]
        return [each["source"] for each in cells if each["source"]] == [cell]
    return False
