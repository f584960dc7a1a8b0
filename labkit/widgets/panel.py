"""What all of labkit's panels share: their look, their buttons and how they report."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget

from labkit.exercises.exercise import Call
from labkit.tracing.stand_ins import PRINTED_KEPT
from labkit.widgets.bundling import bundle
from labkit.widgets.live_code import CodeProblem, LiveCode


class Footer(AnyWidget):
    """The lines under a panel's buttons. Its script also looks after the buttons themselves."""

    _esm = bundle("panel.js")
    _css = bundle("panel.css")

    status = traitlets.Unicode().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
    printed = traitlets.Unicode().tag(sync=True)
    whose_code = traitlets.Unicode().tag(sync=True)
    # How the page knows that a click has been dealt with.
    answers = traitlets.Int().tag(sync=True)


class Panel(widgets.VBox):  # type: ignore[misc]
    """A titled frame with a body, a row of controls, and a footer that says what happened.

    A subclass makes its widgets once, calls `lay_out`, and shows its state in `refresh`.
    """

    def __init__(self, title: str, code: Iterable[LiveCode] = ()) -> None:
        super().__init__()
        self.add_class("labkit-panel")
        self.code = list(code)
        self.footer = Footer()
        self._printed = ""
        self._title = styled(widgets.Label(title), "labkit-title")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def button(
        self, label: str, action: Callable[[], object], *, primary: bool = False, once: bool = False
    ) -> widgets.Button:
        """A button that attempts `action`. With `once`, a double click counts as one click."""
        button = widgets.Button(description=label)
        if primary:
            button.add_class("labkit-primary")
        if once:
            button.add_class("labkit-once")
        # A click can still arrive after its button was disabled.
        button.on_click(lambda _: self.attempt(_nothing if button.disabled else action))
        return button

    def lay_out(
        self,
        *body: widgets.Widget,
        controls: Iterable[widgets.Widget] = (),
        below: Iterable[widgets.Widget] = (),
    ) -> None:
        """Stack the title, the body, a row of controls, the footer and whatever goes below."""
        row = list(controls)
        rows = [control_row(*row)] if row else []
        self.children = [self._title, *body, *rows, self.footer, *below]
        self.footer.whose_code = self._whose_code()

    def say(self, status: str) -> None:
        """Write the status line, which a screen reader announces."""
        self.footer.status = status

    def refresh(self) -> None:
        """Show the panel's state. It is called after every attempt, even one that failed."""

    def attempt(self, action: Callable[[], object] | None = None) -> bool:
        """Do `action` and refresh, and say whether all went well. A problem is shown in place."""
        with self.footer.hold_sync():
            self._printed = ""
            for code in self.code:
                code.printed = ""
            problems = [_problem_in(action or _nothing), _problem_in(self.refresh)]
            self.footer.problem = problems[0] or problems[1]
            self.footer.printed = "".join(code.printed for code in self.code) + self._printed
            self.footer.whose_code = self._whose_code()
            self.footer.answers += 1
        return not any(problems)

    def result_of(self, what_ran: str, call: Call) -> Any:
        """The value of a guarded call to a method or callback of hers, or else a CodeProblem."""
        self._printed = (self._printed + call.printed)[:PRINTED_KEPT]
        if call.problem is not None:
            raise CodeProblem(f"{what_ran} did not finish.\n{call.problem.message}")
        return call.value

    def close(self) -> None:
        """Remove the panel, and every widget in it."""
        if self.comm is not None:
            for part in list(parts_of(self)):
                part.close()
        super().close()

    def _whose_code(self) -> str:
        hers = [code.label for code in self.code if code.is_hers]
        ours = [code.label for code in self.code if not code.is_hers]
        return f"Running {', '.join(hers + ours)}." if self.code else ""


def styled(widget: widgets.DOMWidget, css_class: str) -> widgets.DOMWidget:
    """The widget, given one of the classes in panel.css."""
    widget.add_class(css_class)
    return widget


def control_row(*controls: widgets.Widget) -> widgets.HBox:
    """A row of buttons and inputs, which wraps in a narrow pane."""
    return styled(widgets.HBox(controls), "labkit-controls")


def _nothing() -> None:
    pass


def _problem_in(action: Callable[[], object]) -> str:
    """Do the action. The result is what went wrong, or "" if nothing did."""
    try:
        action()
    except (CodeProblem, ValueError) as problem:
        return str(problem)
    except Exception as error:  # From a callback, it would reach only the log console.
        return f"That did not work. {type(error).__name__}: {error}"
    return ""


def parts_of(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """Every widget inside this one, with their layouts and styles."""
    for name in ("layout", "style"):
        if widget.has_trait(name):
            yield getattr(widget, name)
    for child in getattr(widget, "children", ()):
        yield from parts_of(child)
        yield child
