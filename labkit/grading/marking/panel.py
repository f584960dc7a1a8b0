"""The marking panel's half in the kernel. It reads the ledger, so it runs no student's code."""

from pathlib import Path
from typing import Any

from labkit.grading.marking.desk import Desk
from labkit.grading.marks import GradingError
from labkit.views.bundling import bundle
from labkit.views.view import View


class MarkingPanel(View):
    """Goes through the answers in a results folder or a share, a student at a time."""

    _esm = bundle("grading/marking/panel.js")
    _css = bundle("grading/marking/panel.css")

    def __init__(self, results: str | Path, marker: str = "", hide_names: bool = False) -> None:
        self._desk = Desk(Path(results).resolve(), marker, hide_names)
        super().__init__()
        self.on_msg(self._answer_page)

    def __repr__(self) -> str:
        return "<MarkingPanel: run this cell to see it>"

    def _answer_page(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        try:
            reply = {"result": getattr(self._desk, request["name"])(*request["args"])}
        except (GradingError, OSError) as error:
            reply = {"problem": str(error)}
        except Exception as error:  # The page must hear of it, or the mark would seem saved.
            reply = {"problem": f"Something went wrong inside labkit: {error!r}"}
        self.send({"id": request["id"], **reply})
