"""What all of labkit's panels share: their look, their buttons and how they report."""

from collections.abc import Callable, Iterable
from traceback import format_exception

import ipywidgets as widgets
import traitlets

from labkit.errors import BadType, UserError
from labkit.exercises.student_function import StudentFunction
from labkit.exercises.values import show
from labkit.exercises.widget_driver import widgets_in
from labkit.text import shortened
from labkit.tracing.problems import paragraph
from labkit.tracing.redirect_io import PRINTED_KEPT
from labkit.views.bundling import bundle
from labkit.views.view import View

LABKIT_BUG = (
    "Something went wrong inside labkit. It is not your fault, and your code is safe. "
    "Please show your teacher the details below."
)


class Footer(View):
    """The lines under a panel's buttons. Its script also looks after the buttons themselves."""

    _esm = bundle("widgets/core/panel.js")
    _css = bundle("views/panel.css")

    status = traitlets.Unicode().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
    traceback = traitlets.Unicode().tag(sync=True)  # Only for a bug in labkit.
    printed = traitlets.Unicode().tag(sync=True)
    whose_code = traitlets.Unicode().tag(sync=True)
    # How the page knows that a click has been dealt with.
    answers = traitlets.Int().tag(sync=True)


class Panel(widgets.VBox):  # type: ignore[misc]
    """A titled frame with a body, a row of controls, and a footer that says what happened.

    A subclass makes its widgets once, calls `lay_out`, and shows its state in `refresh`.
    """

    shows_end_of_printing = False  # A panel usually keeps the start of what the student prints.

    def __init__(self, title: str, functions: Iterable[StudentFunction] = ()) -> None:
        super().__init__()
        self.functions = list(functions)
        for function in self.functions:
            if function.handed is not None and not callable(function.handed):
                raise BadType(
                    f"A panel needs your function itself, not {show(function.handed)}. "
                    f"Write {function.name} with no brackets after it."
                )
        self.add_class("labkit-panel")
        self.footer = Footer()
        self._has_said = False  # Whether the latest action got as far as a result.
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

        def clicked(_button: widgets.Button) -> None:
            if button.disabled:  # A click can still arrive after its button was disabled.
                self.attempt()
            else:
                self.attempt(action)

        button.on_click(clicked)
        return button

    def lay_out(
        self,
        *body: widgets.Widget,
        controls: Iterable[widgets.Widget] = (),
        below: Iterable[widgets.Widget] = (),
    ) -> None:
        """Stack the title, the body, a row of controls, the footer and whatever goes below."""
        row = list(controls)
        children = [self._title, *body]
        if row:
            children.append(control_row(*row))
        self.children = [*children, self.footer, *below]
        self.footer.whose_code = self.whose_code()

    def say(self, status: str) -> None:
        """Write the status line, which a screen reader announces."""
        self.footer.status = status
        self._has_said = True

    def withdraw(self) -> None:
        """Take away an earlier click's result. It is called if an action fails before `say`."""

    def refresh(self) -> None:
        """Show the panel's state. It is called after every attempt, even one that failed."""

    def attempt(self, action: Callable[[], object] | None = None) -> bool:
        """Do `action` and refresh, and say whether all went well. A problem is shown in place."""
        with self.footer.hold_sync():  # Sent at once, since the action may take a long time.
            self.footer.whose_code = self.whose_code()
            self.footer.problem = self.footer.traceback = ""
        with self.footer.hold_sync():
            for function in self.functions:
                function.printed = ""
            self._has_said = False
            errors = _errors_in(action)
            if errors and not self._has_said:
                self.say("")
                errors += _errors_in(self.withdraw)
            errors += _errors_in(self.refresh)
            printed = "".join(function.printed for function in self.functions)
            self._show_problems(errors)
            self.footer.printed = shortened(printed, PRINTED_KEPT, self.shows_end_of_printing)
            self.footer.answers += 1
        return not errors

    def whose_code(self) -> str:
        """The last line of the footer, with the student's functions first."""
        if not self.functions:
            return ""
        functions = sorted(self.functions, key=lambda function: not function.is_student_code)
        labels = ", ".join(function.label for function in functions)
        return f"Running {labels}."

    def close(self) -> None:
        """Remove the panel, and every widget in it."""
        if self.comm is not None:
            for part in parts_of(self):
                part.close()
        super().close()

    def _show_problems(self, errors: list[Exception]) -> None:
        problems: list[object] = []
        for function in self.functions:
            for warning in function.warnings:
                if warning not in problems:
                    problems.append(warning)
        bugs = [error for error in errors if not isinstance(error, UserError)]
        if bugs:
            problems.append(LABKIT_BUG)
        elif errors:
            problems.append(errors[0])
        self.footer.problem = paragraph(*problems)
        self.footer.traceback = "".join(format_exception(bugs[0])) if bugs else ""


def styled(widget: widgets.DOMWidget, css_class: str) -> widgets.DOMWidget:
    """The widget, given one of the classes in panel.css."""
    widget.add_class(css_class)
    return widget


def set_visible(widget: widgets.DOMWidget, visible: bool) -> None:
    """Show or hide a widget."""
    widget.layout.display = "" if visible else "none"  # In JupyterLite, None would not show it.


def control_row(*controls: widgets.Widget) -> widgets.HBox:
    """A row of buttons and inputs, which wraps in a narrow pane."""
    return styled(widgets.HBox(controls), "labkit-controls")


def _errors_in(action: Callable[[], object] | None) -> list[Exception]:
    try:
        if action is not None:
            action()
    except Exception as error:  # From a callback, it would reach only the log console.
        return [error]
    return []


def parts_of(widget: widgets.Widget) -> list[widgets.Widget]:
    """Every widget inside this one, and all their layouts and styles."""
    all_widgets = list(widgets_in(widget))
    parts = all_widgets[1:]  # The first is the widget itself.
    for each in all_widgets:
        for name in ("layout", "style"):
            if each.has_trait(name):
                parts.append(getattr(each, name))
    return parts
