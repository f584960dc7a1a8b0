"""The Yoda panel: a sentence, reversed by a loop and by recursion."""

from collections.abc import Callable

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget

from labkit.widgets.bundling import bundle
from labkit.widgets.live_code import CodeProblem, LiveCode
from labkit.widgets.panel import Panel, control_row

LETTERS_SHOWN = 1000


class Answers(AnyWidget):
    """Rows of a heading, an answer (or None) and a note."""

    _esm = bundle("yoda.js")
    _css = bundle("yoda.css")

    rows = traitlets.List(traitlets.Any()).tag(sync=True)


class YodaPanel(Panel):
    """Turns a sentence into Yoda speak. Each function that you hand it replaces labkit's."""

    def __init__(
        self,
        *,
        iterative: Callable[[str], str] | None = None,
        recursive: Callable[[str], str] | None = None,
    ) -> None:
        self._ways = {
            "With a loop": LiveCode("yoda_iterative", iterative),
            "With recursion": LiveCode("yoda_recursive", recursive),
        }
        super().__init__("Yoda speak", code=self._ways.values())
        self.answers: dict[str, str] = {}
        self._failed: dict[str, str] = {}
        self.sentence = widgets.Text(
            "The force is strong with you", description="Sentence", continuous_update=False
        )
        self.sentence.layout.flex = "1 1 300px"
        self.sentence.observe(lambda _: self.attempt(self._speak), "value")
        self.speak = self.button("Speak Like Yoda", self._speak, primary=True)
        self.view = Answers()
        self.lay_out(control_row(self.sentence, self.speak), self.view)
        self.attempt()

    def refresh(self) -> None:
        self.view.rows = [self._row(way) for way in self._ways]

    def _speak(self) -> None:
        if not self.sentence.value.strip():
            raise ValueError("Type a sentence first.")
        # One broken function should not keep her from trying the other.
        self._failed = {}
        for way, function in self._ways.items():
            try:
                self.answers[way] = function(self.sentence.value)
            except CodeProblem as problem:
                self._failed[way] = str(problem)
        if self._failed:
            self.say("")
            raise ValueError("\n\n".join(self._failed.values()))
        loop, recursion = self.answers.values()
        self.say(f"The two answers {'agree' if loop == recursion else 'differ'}.")

    def _row(self, way: str) -> tuple[str, str | None, str]:
        answer = self.answers.get(way)
        if answer is None:
            return way, None, "No answer yet."
        notes = ["(its last answer, from before the problem)"] if way in self._failed else []
        if len(answer) > LETTERS_SHOWN:
            notes.append(f"… and {len(answer) - LETTERS_SHOWN:,} more letters")
        return way, answer[:LETTERS_SHOWN], " ".join(notes)
