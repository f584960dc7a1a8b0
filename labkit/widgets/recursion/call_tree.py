"""The call tree: watch a recursive function's calls open and return."""

import ast
import copy
import inspect
from typing import Any

import ipywidgets as widgets
import traitlets

from labkit.errors import BadType, UserError
from labkit.exercises.student_function import Function, StudentFunction
from labkit.text import counted
from labkit.tracing.calls import record_calls
from labkit.views.bundling import bundle
from labkit.views.view import View
from labkit.widgets.core.panel import Panel, control_row
from labkit.widgets.core.versions import after_each_cell, version_of
from labkit.widgets.recursion.call_sentences import for_page, overview


class TreeView(View):
    """The tree, the stack and the playback controls. The page plays a recording by itself."""

    _esm = bundle("widgets/recursion/call_tree.js")
    _css = bundle("widgets/recursion/call_tree.css")

    recording = traitlets.Dict().tag(sync=True)
    stale = traitlets.Bool().tag(sync=True)  # Whether the student's code has changed since.


class CallTree(Panel):
    """Shows the calls that `function(*arguments)` makes, as in `CallTree(power, 2, 5)`.

    With nothing handed, it shows labkit's `factorial(4)`.
    """

    def __init__(self, function: Function | None = None, *arguments: Any) -> None:
        if function is None:
            if not arguments:
                arguments = (4,)
        elif not callable(function):
            raise BadType(
                "CallTree needs the function itself and then its arguments: "
                "CallTree(factorial, 4), not CallTree(factorial(4))."
            )
        name = "factorial" if function is None else ""
        self._function = StudentFunction(function, name)
        super().__init__("Call tree", [self._function])
        self._given = copy.deepcopy(arguments)
        self._given_text = ", ".join(map(repr, arguments))
        self._version: list[object] = []
        self.view = TreeView()
        self.view.on_msg(self._answer_page)
        after_each_cell(self._notice_new_code)
        self.arguments = widgets.Text(
            self._given_text,
            description=f"Arguments for {self._function.name}",
            continuous_update=False,
        )
        self.arguments.layout.flex = "1 1 300px"
        self.arguments.observe(lambda _: self.attempt(self._record), "value")
        self.record = self.button("Record", self._record)
        self.lay_out(control_row(self.arguments, self.record), self.view)
        self.attempt(self._record)

    def withdraw(self) -> None:
        self.view.recording = {}

    def _answer_page(self, _widget: object, _message: object, _buffers: object) -> None:
        if self.view.stale:
            self.attempt(self._record)

    def _notice_new_code(self) -> None:
        self.view.stale = version_of(self._function.latest) != self._version

    def _record(self) -> None:
        self._version, self.view.stale = version_of(self._function.latest), False
        function = self._function.function
        arguments = self._read_arguments()
        _check_count(function, arguments)
        recording = record_calls(function, *arguments)
        # Quoting labkit's version would give the exercise away.
        page = for_page(recording, quote_code=self._function.is_student_code)
        # The number makes the page start again, even if the recording is the same.
        self.view.recording = page | {"number": self.footer.answers}
        self.say(overview(recording))
        self._function.printed = recording.outcome.printed
        if recording.problem:
            raise UserError(recording.problem)

    def _read_arguments(self) -> list[Any]:
        text = self.arguments.value
        if text == self._given_text:  # These may be cards, or other things that cannot be typed.
            return list(copy.deepcopy(self._given))
        try:
            return list(ast.literal_eval(f"[{text}]"))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise UserError(
                "The arguments could not be read. Write them as in a call, with commas between: "
                'numbers like 2, lists like [3, 1, 2], and text in quotes like "Do or do not".'
            ) from None


def _check_count(function: Function, arguments: list[Any]) -> None:
    try:
        signature = inspect.signature(function)
        signature.bind(*arguments)
    except ValueError:
        return  # Some of Python's own functions, such as max, do not say what they take.
    except TypeError:
        given = counted(len(arguments), "argument")
        raise UserError(
            f"The function takes ({', '.join(signature.parameters)}), but the box holds {given}. "
            "A list needs its square brackets."
        ) from None
