"""How a panel knows that something which it kept came from her earlier code."""

from collections.abc import Callable
from weakref import WeakMethod

from IPython.core.getipython import get_ipython

from labkit.tracing.authorship import code_of, global_names, is_library_file, namespace_of

_listeners: list[WeakMethod[Callable[[], None]]] = []


def version_of(definition: object) -> list[object]:
    """A function or class, and the helpers that it names. It changes when she redefines any."""
    found = [definition]
    for each in found:  # The list grows, so the helpers' helpers are reached too.
        for part in vars(each).values() if isinstance(each, type) else [each]:
            if (code := code_of(part)) and not is_library_file(code.co_filename):
                named = map(namespace_of(part).get, global_names(code))
                found += [helper for helper in named if callable(helper) and helper not in found]
    return found


def after_each_cell(method: Callable[[], None]) -> None:
    """Call a panel's method whenever she has run a cell, for as long as the panel exists."""
    _listeners.append(WeakMethod(method, _listeners.remove))
    if shell := get_ipython():  # Registering the same function again adds no second hook.
        shell.events.register("post_run_cell", _tell_listeners)


def _tell_listeners(_result: object) -> None:
    for method in [listener() for listener in _listeners]:
        if method is not None:
            method()
