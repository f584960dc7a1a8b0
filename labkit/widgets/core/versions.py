"""How a panel knows that something which it kept came from the student's earlier code."""

from collections.abc import Callable
from weakref import WeakMethod

from IPython.core.getipython import get_ipython

from labkit.tracing.authorship import namespace_of
from labkit.tracing.uses.names import names_used

_listeners: list[WeakMethod[Callable[[], None]]] = []


def version_of(definition: object) -> list[object]:
    """A function or class, and the helpers that it uses. It changes when any is defined again."""
    notebook = namespace_of(definition)
    used = [notebook.get(name) for name in names_used(definition, notebook)]
    return [definition, *filter(callable, used)]


def after_each_cell(method: Callable[[], None]) -> None:
    """Call a panel's method whenever a cell has been run, for as long as the panel exists."""
    _listeners.append(WeakMethod(method, _listeners.remove))
    if shell := get_ipython():  # Registering the same function again adds no second hook.
        shell.events.register("post_run_cell", _tell_listeners)


def _tell_listeners(_result: object) -> None:
    for method in [listener() for listener in _listeners]:
        if method is not None:
            method()
