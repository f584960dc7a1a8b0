"""The marking panel's half in the kernel. It reads the ledger, so it runs no student's code."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from labkit.exercises.games.drawing import screens_html
from labkit.grading.marking.answers import answers_to_mark, renew_results, save_mark
from labkit.grading.marks import GradingError
from labkit.views.bundling import bundle
from labkit.views.view import View


class MarkingPanel(View):
    """Goes through the answers in a results folder, a student at a time.

    Only the page knows whose turn it is. Each request names its student, so a slow kernel cannot
    give a mark to the wrong one.
    """

    _esm = bundle("grading/marking/panel.js")
    _css = bundle("grading/marking/panel.css")

    def __init__(self, results: str | Path) -> None:
        self._out = Path(results).resolve()
        self._answers = answers_to_mark(self._out)
        super().__init__()
        self.on_msg(self._answer_page)

    def __repr__(self) -> str:
        return "<MarkingPanel: run this cell to see it>"

    def _answer_page(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        try:
            reply = {"result": getattr(self, f"_on_{request['name']}")(*request["args"])}
        except (GradingError, OSError) as error:
            reply = {"problem": str(error)}
        except Exception as error:  # The page must hear of it, or the mark would seem saved.
            reply = {"problem": f"Something went wrong inside labkit: {error!r}"}
        self.send({"id": request["id"], **reply})

    def _on_list(self) -> list[dict[str, Any]]:
        """Every answer and its mark, without the work, which is sent when it is wanted."""
        listed = []
        for (item, student), answer in self._answers.items():
            about = {"item": item, "student": student, "possible": answer.shown.possible}
            is_blank = answer.mark.status == "not started"
            listed.append(about | answer.for_page() | {"isBlank": is_blank})
        return listed

    def _on_work(self, item: str, student: str) -> dict[str, Any]:
        mark = self._answers[item, student].mark
        screens = screens_html(mark.screens)
        return {"text": mark.written or "", "pictures": mark.pictures, "screens": screens}

    def _on_save(
        self, item: str, student: str, points: float | None, comment: str, note: str
    ) -> dict[str, Any]:
        answer = self._answers[item, student]
        if answer.shown.note not in ("", note):  # The page has not shown the conflict yet.
            answer.shown = replace(answer.shown, seen=0)
        save_mark(self._out, answer, points, comment)
        return answer.for_page()

    def _on_renew(self) -> str:
        return renew_results(self._out)
