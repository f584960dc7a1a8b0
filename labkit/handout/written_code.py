"""The names that a student's own cells set and need, which an update must not disturb."""

import re
from functools import lru_cache

from labkit.handout.notebook_file import Json
from labkit.tracing.uses.cell_text import tries_to_define
from labkit.tracing.uses.names import follow
from labkit.tracing.uses.statements import TypedStatement, statements_run

_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
# Such code takes in all that a file defines, which could be any answer.
SETS_UNSEEN_NAMES = re.compile(r"\bimport +\*|%run\b|\bexec\(")


class WrittenCode:
    """What is `written` by the student, among `all_cells` of a notebook with these `answers`."""

    def __init__(self, written: list[Json], all_cells: list[Json], answers: list[str]) -> None:
        self._sources = {cell["source"] for cell in written if cell["cell_type"] == "code"}
        self._statements = _statements_in(all_cells)
        self._own_names = names_set_by(written)
        self._used_by_answers = set(follow(answers, self._names_behind))
        read = []
        for statement in _statements_in(written):
            read += statement.reads
        self._borrowed = set(follow(read, self._names_behind)) - self._own_names

    def defines(self, name: str) -> bool:
        """Whether it sets this name, or tries to in a cell that has a syntax error."""
        if name in self._own_names:
            return True
        return any(tries_to_define(name, source) for source in self._sources)

    def sets_unseen_names(self) -> bool:
        """Whether it may set names that are not written in it."""
        return any(SETS_UNSEEN_NAMES.search(source) for source in self._sources)

    def is_overruled_by(self, new: Json, old: Json | None, above: list[Json]) -> bool:
        """Whether `new`, unlike `old`, would replace something of its own that an answer uses."""
        latest: dict[str, str | None] = {}  # The student's statement, if that set the name last.
        for cell in above:
            for statement in _statements_in([cell]):
                text = statement.text if cell["source"] in self._sources else None
                latest |= dict.fromkeys(statement.sets, text)
        at_stake = self._used_by_answers - names_set_by([old] if old else [])
        for statement in _statements_in([new]):
            for name in statement.sets & at_stake:
                if latest.get(name) not in (None, statement.text):
                    return True
        return False

    def needs(self, old: Json, others: list[Json]) -> bool:
        """Whether it uses a name that the lesson's `old` cell sets, and the others do not."""
        names = self._borrowed & names_set_by([old])
        return bool(names and names - names_set_by(others))

    def _names_behind(self, name: str) -> list[str]:
        names = []
        for statement in self._statements:
            if name in statement.sets or name in statement.changes:
                names += statement.reads
        return names


def _statements_in(cells: list[Json]) -> list[TypedStatement]:
    statements = []
    for cell in cells:
        if cell["cell_type"] == "code":
            statements += _read(cell["source"])
    return statements


@lru_cache(maxsize=1024)  # Each new cell is compared with all those above it.
def _read(source: str) -> list[TypedStatement]:
    return statements_run([_MAGIC.sub(r"\1pass", source)])


def names_set_by(cells: list[Json]) -> set[str]:
    """The names that running these cells would give a value."""
    names = set()
    for statement in _statements_in(cells):
        names |= statement.sets
    return names
