"""The Yoda panel: a sentence, reversed by a loop and by recursion."""

from collections.abc import Callable
from html import escape

import ipywidgets as widgets

from labkit.errors import UserError
from labkit.exercises.student_function import StudentFunction
from labkit.views.bundling import bundle
from labkit.views.html_view import HtmlView
from labkit.widgets.core.panel import Panel, control_row
from labkit.widgets.core.result_types import TEXT

LETTERS_SHOWN = 1000


class _AnswersView(HtmlView):
    _css = bundle("widgets/recursion/yoda_panel.css")


class YodaPanel(Panel):
    """Turns a sentence into Yoda speak. Each function that you hand it replaces labkit's."""

    def __init__(
        self,
        *,
        iterative: Callable[[str], str] | None = None,
        recursive: Callable[[str], str] | None = None,
    ) -> None:
        self._ways = {
            "With a loop": StudentFunction(iterative, "yoda_iterative", TEXT),
            "With recursion": StudentFunction(recursive, "yoda_recursive", TEXT),
        }
        super().__init__("Yoda speak", self._ways.values())
        self.answers: dict[str, str] = {}
        self.sentence = widgets.Text(
            "The force is strong with you", description="Sentence", continuous_update=False
        )
        self.sentence.layout.flex = "1 1 300px"
        self.sentence.observe(lambda _: self.attempt(self._speak), "value")
        self.speak = self.button("Speak Like Yoda", self._speak, primary=True)
        self.view = _AnswersView()
        self.lay_out(control_row(self.sentence, self.speak), self.view)
        self.attempt()

    def refresh(self) -> None:
        rows = "".join(map(self._row, self._ways))
        spoken = " ".join(f"{way}: {text[:LETTERS_SHOWN]}" for way, text in self.answers.items())
        self.view.show(f'<div class="labkit-yoda">{rows}</div>', spoken)

    def _speak(self) -> None:
        self.answers = {}
        if not self.sentence.value.strip():
            raise UserError("Type a sentence first.")
        # One broken function should not keep the student from trying the other.
        problems = []
        for way, function in self._ways.items():
            try:
                self.answers[way] = function(self.sentence.value)
            except UserError as problem:
                problems.append(str(problem))
        if problems:
            raise UserError("\n\n".join(problems))
        loop, recursion = self.answers.values()
        if loop == recursion:
            self.say("The two answers agree.")
        else:
            self.say("The two answers differ.")

    def _row(self, way: str) -> str:
        answer = self.answers.get(way)
        if answer is None:
            words = ""
            remark = "No answer yet."
        else:
            # The quotation marks and the fixed-width letters show up a stray space.
            words = f'<span class="labkit-yoda-words">"{escape(answer[:LETTERS_SHOWN])}"</span>'
            more = len(answer) - LETTERS_SHOWN
            remark = f"… and {more:,} more letters" if more > 0 else ""
        note = f'<span class="labkit-quiet">{remark}</span>'
        return f'<div>{way}</div><div class="labkit-yoda-answer">{words}{note}</div>'
