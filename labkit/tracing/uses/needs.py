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
    if reader and reader.cell is not None and last.is_definition and _sees_latest(name, reader):
        last = _helper_meant(name, reader, history) or last
    if last.is_import:  # After `import os.path`, an `import os` is not enough.
        return last, *[each for each in setters if each.text.startswith(f"import {name}.")]
    later = history[history.index(last) :]
    return last, *[each for each in later if name in each.changes]


def _helper_meant(
    name: str, reader: TypedStatement, history: list[TypedStatement]
) -> TypedStatement | None:
    """The reader's own helper, if another function has a different helper of the same name."""
    own = _helper_written_for(name, reader, history)
    latest: dict[str, TypedStatement] = {}
    for statement in history:
        if statement.is_definition:
            latest |= dict.fromkeys(statement.sets, statement)
    for other in latest.values():
        if name in other.reads and name not in other.sets:
            its_own = _helper_written_for(name, other, history)
            if own and its_own and its_own.text != own.text:
                return own
    return None


def _helper_written_for(
    name: str, reader: TypedStatement, history: list[TypedStatement]
) -> TypedStatement | None:
    """The def in the reader's cell, or else in the one that it came from when the reader ran."""
    helpers = [each for each in history if each.is_definition and name in each.sets]
    cells = [each.cell for each in helpers if history.index(each) < history.index(reader)]
    if any(each.cell == reader.cell for each in helpers):
        cell = reader.cell
    elif cells and isinstance(cells[-1], str):  # With no id, a later def may be an edit of it.
        cell = cells[-1]
    else:
        return None
    return [each for each in helpers if each.cell == cell][-1]
