"""The cells that a notebook has run, and which of them are still in it.

A kernel sees only the code that is run. But with each cell, JupyterLab sends its id, and the ids of
the cells that have been deleted. It never tells where in the notebook a cell stands.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from labkit.tracing.authorship import running_shell

LOG = "_labkit_cells"  # The log's name among the notebook's variables.


class CellRun(NamedTuple):
    """One run of a cell. Its `cell_id` is "" if that is not known."""

    source: str
    cell_id: str = ""
    is_replaced: bool = False  # Its cell has been run again since, or deleted.

    @property
    def is_in_notebook(self) -> bool:
        """Whether it is known to be the latest run of a cell that is still there."""
        return bool(self.cell_id) and not self.is_replaced


class CellLog:
    """The cell that each place in IPython's history came from."""

    def __init__(self) -> None:
        self.ids: dict[int, str] = {}
        self.latest_places: dict[str, int] = {}

    def note(self, place: int, cell_id: str, deleted: Iterable[str] = ()) -> None:
        """Note a cell that is about to run, and those that were deleted before it."""
        for each in deleted:
            self.latest_places.pop(each, None)
        self.ids[place] = cell_id
        self.latest_places[cell_id] = place


def cells_run(notebook: Mapping[str, Any]) -> list[CellRun]:
    """Every run of a cell, oldest first."""
    log = notebook.get(LOG) or CellLog()
    runs = []
    for place, source in enumerate(notebook.get("_ih", [])):  # IPython's history.
        cell_id = log.ids.get(place, "")
        is_replaced = bool(cell_id) and log.latest_places.get(cell_id) != place
        runs.append(CellRun(source, cell_id, is_replaced))
    return runs


def log_cells() -> None:
    """From now on, note the id of each cell that this kernel runs."""
    if shell := running_shell():
        shell.events.register("pre_run_cell", _note_cell)


def _note_cell(info: Any) -> None:
    shell = running_shell()
    # Unless deletions are told too, a cell that is gone would seem to be there.
    with suppress(AttributeError, KeyError, TypeError):
        request = shell.get_parent()["metadata"]
        if info.store_history:
            log = shell.user_ns.setdefault(LOG, CellLog())
            log.note(len(shell.user_ns["_ih"]), request["cellId"], request["deletedCells"])
