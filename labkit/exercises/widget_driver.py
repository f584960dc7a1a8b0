"""Clicks the student's buttons, and keeps what a check makes the code show out of the notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from labkit.exercises.comparing import guarded_call
from labkit.exercises.exercise import Call


@contextmanager
def displays_dropped() -> Iterator[list[object]]:
    """Keep what is passed to `display` in a list, or it would appear once for each case."""
    if "IPython" not in sys.modules:
        yield []
        return
    from IPython.utils.capture import capture_output

    with capture_output(stdout=False, stderr=False) as captured:
        yield captured._outputs


@contextmanager
def collecting_widgets(made: list[Any]) -> Iterator[None]:
    """Add each widget that is made in this block to `made`."""
    from ipywidgets import Widget

    on_made = Widget._widget_construction_callback
    Widget.on_widget_constructed(made.append)
    try:
        yield
    finally:
        Widget.on_widget_constructed(on_made)


class _Nowhere:
    """Stands in for a widget's channel to the browser."""

    comm_id = "nowhere"
    kernel = None  # So that a widget does not pack each change into a message.

    def close(self) -> None:
        """There is nothing to close."""


@contextmanager
def hidden_widgets() -> Iterator[None]:
    """Widgets made in this block never reach the browser, and are closed at its end.

    Most of the cost of a widget is in making it ready for the browser, so that is left out.
    """
    from ipywidgets import Widget

    nowhere = _Nowhere()
    real_open = Widget.open
    real_add_traits = Widget.add_traits

    def open_to_nowhere(widget: Any) -> None:
        widget._trait_values["comm"] = nowhere  # An assignment would also register the widget.

    def add_traits(widget: Any, **traits: Any) -> None:
        if "_esm" not in traits:  # anywidget makes a new class for each widget's script.
            real_add_traits(widget, **traits)

    def make_untraced(kind: type, *args: Any, **traits: Any) -> Any:
        tracer = sys.gettrace()
        if kind.__module__.startswith(("ipywidgets.", "labkit.")):  # Not the student's subclass.
            sys.settrace(None)
        try:
            return type.__call__(kind, *args, **traits)
        finally:
            sys.settrace(tracer)

    made: list[Any] = []
    class_of_classes: Any = type(Widget)
    real_call = class_of_classes.__call__
    class_of_classes.__call__ = make_untraced
    Widget.open = open_to_nowhere
    Widget.add_traits = add_traits
    try:
        with collecting_widgets(made):
            yield
    finally:
        class_of_classes.__call__ = real_call
        Widget.open = real_open
        Widget.add_traits = real_add_traits
        for widget in made:
            widget._trait_values["comm"] = None


def widgets_in(widget: Any) -> Iterator[Any]:
    """The widget, and every widget inside it."""
    yield widget
    for child in getattr(widget, "children", ()):
        yield from widgets_in(child)


def shown_widgets(widget: Any) -> Iterator[Any]:
    """The same, without those that the student has hidden."""
    is_stack = widget._model_name == "StackModel"  # Colab's ipywidgets has no such class.
    layout = widget.layout if widget.trait_has_value("layout") else None  # Asking would make one.
    if layout and (layout.display == "none" or layout.visibility == "hidden"):
        return
    yield widget
    for place, child in enumerate(getattr(widget, "children", ())):
        if not is_stack or place == widget.selected_index:
            yield from shown_widgets(child)


@contextmanager
def output_blocks_as(block: Callable[[Any], AbstractContextManager[None]]) -> Iterator[None]:
    """Make `with output:` mean `with block(output):`. An Output swallows the student's errors."""
    from ipywidgets import Output

    open_blocks: list[ExitStack] = []

    def enter(output: Any) -> None:
        open_blocks.append(ExitStack())
        open_blocks[-1].enter_context(block(output))

    def leave(output: Any, *exception: object) -> None:
        open_blocks.pop().close()

    real_enter = Output.__enter__
    real_exit = Output.__exit__
    Output.__enter__ = enter
    Output.__exit__ = leave
    try:
        yield
    finally:
        Output.__enter__ = real_enter
        Output.__exit__ = real_exit
        while open_blocks:  # The guard can stop the student's code before it leaves them.
            open_blocks.pop().close()


def is_wired(button: Any) -> bool:
    """Whether a click on the button runs anything."""
    return any(map(callable, button._click_handlers.callbacks))


def click(button: Any) -> Call:
    """Click as a person would. `Button.click` ignores `disabled`, and swallows errors."""
    call = Call((), (), None)
    if button.disabled:
        return call
    for handler in list(button._click_handlers.callbacks):
        call = guarded_call(handler, button)._replace(is_click=True)
        if call.problem is not None:
            break
    return call
