"""The call tree: watch a recursive function's calls open and return."""

import ast
import copy
import inspect
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget

from labkit.errors import BadType
from labkit.exercises.catalog import EXERCISES
from labkit.tracing.calls import record_calls
from labkit.widgets.bundling import bundle
from labkit.widgets.call_story import for_page, overview
from labkit.widgets.live_code import LiveCode, look_up
from labkit.widgets.panel import Panel, control_row


class TreeView(AnyWidget):
    """The tree, the stack and the playback controls. The page plays a recording by itself."""

    _esm = bundle("call_tree.js")
    _css = bundle("call_tree.css")

    recording = traitlets.Dict().tag(sync=True)


class CallTree(Panel):
    """Shows the calls that `function(*arguments)` makes, as in `CallTree(power, 2, 5)`.

    With nothing handed, it shows labkit's `factorial(4)`.
    """

    def __init__(self, function: Callable[..., Any] | None = None, *arguments: Any) -> None:
        if function is None:
            name, arguments = "factorial", arguments or (4,)
        elif callable(function):
            name = getattr(function, "__name__", "the function")
        else:
            raise BadType(
                "CallTree needs the function itself and then its arguments: "
                "CallTree(factorial, 4), not CallTree(factorial(4))."
            )
        super().__init__("Call tree", code=[LiveCode(name, function)] if name in EXERCISES else [])
        self._handed = function
        self._given = copy.deepcopy(arguments)
        self._given_text = ", ".join(map(repr, arguments))
        self.view = TreeView()
        self.arguments = widgets.Text(
            self._given_text, description=f"Arguments for {name}", continuous_update=False
        )
        self.arguments.layout.flex = "1 1 300px"
        self.arguments.observe(lambda _: self.attempt(self._record), "value")
        self.record = self.button("Record", self._record)
        self.lay_out(control_row(self.arguments, self.record), self.view)
        self.attempt(self._record)

    def _record(self) -> None:
        function = self.code[0].function if self.code else look_up(self._handed)
        arguments = self._read_arguments()
        _check_count(function, arguments)
        recording = record_calls(function, *arguments)
        # Quoting labkit's version would give the exercise away.
        page = for_page(recording, quote_code=all(code.is_hers for code in self.code))
        # The number makes the page start again, even if the recording is the same.
        self.view.recording = page | {"number": self.footer.answers}
        self.say(overview(recording))
        self._printed = recording.outcome.printed
        if recording.problem:
            raise ValueError(recording.problem)

    def _read_arguments(self) -> list[Any]:
        text = self.arguments.value
        if text == self._given_text:  # These may be cards, or other things that cannot be typed.
            return list(copy.deepcopy(self._given))
        try:
            return list(ast.literal_eval(f"[{text}]"))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise ValueError(
                "The arguments could not be read. Write them as in a call, with commas between: "
                'numbers like 2, lists like [3, 1, 2], and text in quotes like "Do or do not".'
            ) from None


def _check_count(function: Callable[..., Any], arguments: list[Any]) -> None:
    signature = inspect.signature(function)
    try:
        signature.bind(*arguments)
    except TypeError:
        given = "1 argument" if len(arguments) == 1 else f"{len(arguments)} arguments"
        raise ValueError(
            f"The function takes ({', '.join(signature.parameters)}), but the box holds {given}. "
            "A list needs its square brackets."
        ) from None
