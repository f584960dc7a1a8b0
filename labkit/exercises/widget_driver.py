"""Clicks her buttons, and keeps what a check makes her code show out of the notebook."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from labkit.exercises.comparing import guarded_call
from labkit.exercises.exercise import Call


@contextmanager
def displays_dropped() -> Iterator[None]:
    """Drop whatever is passed to `display`, which would otherwise appear once for each case."""
    if "IPython" not in sys.modules:
        yield
        return
    from IPython.utils.capture import capture_output

    with capture_output(stdout=False, stderr=False):
        yield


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


@contextmanager
def hidden_widgets() -> Iterator[None]:
    """Widgets made in this block never reach the browser, and are closed at its end."""
    import comm

    made: list[Any] = []
    create_comm, comm.create_comm = comm.create_comm, comm.DummyComm
    try:
        with collecting_widgets(made):
            yield
    finally:
        comm.create_comm = create_comm
        for widget in made:
            widget.close()


def widgets_in(widget: Any) -> Iterator[Any]:
    """The widget, and every widget inside it."""
    yield widget
    for child in getattr(widget, "children", ()):
        yield from widgets_in(child)


def is_wired(button: Any) -> bool:
    """Whether a click on the button runs anything."""
    return any(map(callable, button._click_handlers.callbacks))


def click(button: Any) -> Call:
    """Click as a person would. `Button.click` ignores `disabled`, and swallows her errors."""
    call = Call((), (), None)
    for handler in [] if button.disabled else list(button._click_handlers.callbacks):
        call = guarded_call(handler, button)._replace(is_click=True)
        if call.problem is not None:
            break
    return call
