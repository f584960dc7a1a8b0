"""The statements that would make some answers again, with their helpers and constants."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from labkit.tracing.uses.names import follow
from labkit.tracing.uses.statements import TypedStatement


class Need(NamedTuple):
    """A name that `reader` reads, and the statements that made it. An answer has no reader."""

    name: str
    reader: TypedStatement | None
    makers: tuple[TypedStatement, ...]

    @property
    def is_for_later(self) -> bool:
        """Whether it is wanted only when a function is called, and so has its latest value."""
        return _sees_latest(self.name, self.reader)


def needs_of(
    answers: Iterable[str], history: list[TypedStatement], leave: Collection[str] = ()
) -> list[Need]:
    """The need for each answer and for all that it uses, except the names in `leave`."""

    def further(need: Need) -> Iterator[Need]:
        for statement in need.makers:
            for name in statement.reads:
                if name not in leave:
                    yield Need(name, statement, _makers(name, statement, history))

    return follow([Need(name, None, _makers(name, None, history)) for name in answers], further)


def _sees_latest(name: str, reader: TypedStatement | None) -> bool:
    if reader is None:
        return True
    builds_on_itself = name in reader.sets and name in reader.reads_at_once  # class Game(Game):
    return reader.is_definition and not builds_on_itself


def _makers(
    name: str, reader: TypedStatement | None, history: list[TypedStatement]
) -> tuple[TypedStatement, ...]:
    """The statement that gave `name` the value that `reader` sees, and those that change it."""
    setters = [each for each in history if name in each.sets]
    if setters and reader and not _sees_latest(name, reader):
        is_helper = setters[-1].is_definition and name not in reader.sets
        if not is_helper:  # A helper is taken as last mended, and anything else as it was then.
            history = history[: history.index(reader)]
            setters = [each for each in history if name in each.sets]
    if not setters:
        return ()
    last = setters[-1]
    if last.is_import:  # After `import os.path`, an `import os` is not enough.
        return last, *[each for each in setters if each.text.startswith(f"import {name}.")]
    later = history[history.index(last) :]
    return last, *[each for each in later if name in each.changes]
