"""Draws the student's running objects."""

from typing import Any

from labkit.errors import BadType
from labkit.exercises.comparing import guarded_call
from labkit.exercises.student_function import StudentFunction
from labkit.exercises.widget_driver import hidden_widgets
from labkit.text import listed
from labkit.tracing.authorship import callers_namespace, is_student_function
from labkit.views.html_view import HtmlView
from labkit.widgets.core.panel import Panel
from labkit.widgets.objects.boxes import MOST_BOXES, Box, boxes_for
from labkit.widgets.objects.picture import picture_of


class ObjectMap(Panel):
    """Draws these objects, and all that they hold. A function is called for what it returns."""

    def __init__(self, *objects: Any) -> None:
        if not objects or any(isinstance(each, type) for each in objects):
            raise BadType("ObjectMap needs objects, such as ObjectMap(Wallet()), not a class.")
        self._objects = list(objects)
        self._notebook = callers_namespace()
        makers = [StudentFunction(each) for each in objects if is_student_function(each)]
        super().__init__("Who holds whom", makers)
        self.view = HtmlView()
        self.lay_out(self.view, controls=[self.button("Draw Again", self._draw)])
        self.attempt(self._draw)

    def whose_code(self) -> str:
        return ""

    def withdraw(self) -> None:
        self.view.show("")

    def _draw(self) -> None:
        objects = [each for each in self._objects if not is_student_function(each)]
        for maker in self.functions:
            if unwritten := maker.unwritten_helpers:
                self.withdraw()
                self.say(f"Write {listed(unwritten)}, then click Draw Again.")
                return
            with hidden_widgets():
                made = maker.value_of(f"{maker.name}()", guarded_call(maker.function))
            objects += made if isinstance(made, tuple) else [made]
        boxes = boxes_for(objects)
        self.view.show(picture_of(list(boxes.values()), self._names(boxes)))
        self.say(f"Only the first {MOST_BOXES} are drawn." if len(boxes) >= MOST_BOXES else "")

    def _names(self, boxes: dict[int, Box]) -> dict[Box, str]:
        """The notebook's variables for each object."""
        names: dict[Box, list[str]] = {}
        for name, value in self._notebook.items():
            if id(value) in boxes and not name.startswith("_"):
                names.setdefault(boxes[id(value)], []).append(name)
        return {box: ", ".join(found) for box, found in names.items()}
