"""The marking panel's half in the kernel. It reads saved results, so it runs no student's code."""

from pathlib import Path
from typing import Any

from labkit.grading.ledger.store import saved_reports
from labkit.grading.marking.entering import enter_mark, entered_marks, renew_results
from labkit.grading.marks import GradingError, Mark
from labkit.views.bundling import bundle
from labkit.views.view import View


def answers_to_mark(out: Path) -> dict[str, dict[str, Mark]]:
    """The answers to each item that is marked by hand, under each student's label."""
    items: dict[str, dict[str, Mark]] = {}
    if not (reports := saved_reports(out)):
        raise GradingError(f"There are no results in {out}. Run labkit grade first.")
    for report in reports:
        for mark in report.marks:
            if mark.written is not None:
                items.setdefault(mark.exercise, {})[report.student.label] = mark
    if not items:
        raise GradingError(f"There is nothing to mark by hand in {out}.")
    return items


class MarkingPanel(View):
    """Goes through the answers in a results folder, a student at a time.

    Only the page knows whose turn it is. Each request names its student, so a slow kernel cannot
    give a mark to the wrong one.
    """

    _esm = bundle("grading/marking/panel.js")
    _css = bundle("grading/marking/panel.css")

    def __init__(self, results: str | Path) -> None:
        self._out = Path(results).resolve()
        self._items = answers_to_mark(self._out)
        super().__init__()
        self.on_msg(self._answer_page)

    def __repr__(self) -> str:
        return "<MarkingPanel: run this cell to see it>"

    def _answer_page(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        try:
            reply = {"result": getattr(self, f"_on_{request['name']}")(*request["args"])}
        except (GradingError, OSError) as error:
            reply = {"problem": str(error)}
        except Exception as error:  # The page must hear of it, or she would think it was saved.
            reply = {"problem": f"Something went wrong inside labkit: {error!r}"}
        self.send({"id": request["id"], **reply})

    def _on_list(self) -> list[dict[str, Any]]:
        """Every answer and its mark, without her work, which is sent when it is wanted."""
        self._items = answers_to_mark(self._out)
        answers = []
        for item, marks in self._items.items():
            entered = entered_marks(self._out, item)
            for student, mark in marks.items():
                points, comment = entered.get(student, (None, ""))
                answers.append(
                    {"item": item, "student": student, "points": points, "comment": comment}
                    | {"possible": mark.possible, "isBlank": mark.status == "not started"}
                )
        return answers

    def _on_work(self, item: str, student: str) -> dict[str, Any]:
        mark = self._items[item][student]
        return {"text": mark.written, "pictures": mark.pictures}

    def _on_save(self, item: str, student: str, points: float | None, comment: str) -> None:
        enter_mark(self._out, student, item, points, comment)

    def _on_renew(self) -> str:
        return renew_results(self._out)
