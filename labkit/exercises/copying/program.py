"""A copy of an answer and its helpers, to be changed and run without touching the original."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any

from labkit.exercises.copying.harmless import BUILTINS
from labkit.exercises.copying.isolation import (
    REFUSED_BUILTINS,
    SAFEGUARDS,
    NotHarmless,
    copy_of,
    require_harmless,
    safeguarded,
)
from labkit.exercises.copying.listing import INDENT, Listing, listing_of
from labkit.tracing.authorship import is_student_code
from labkit.tracing.guard import run
from labkit.tracing.uses.definitions import definition_of, is_as_written
from labkit.tracing.uses.names import follow, names_read

_CHANGEABLE = (list, dict, set)  # A trial gets its own copy of these.
_PLAIN_DEF = re.compile(r"def \w+\([\w, ]*\):")
_PLAIN_CLASS = re.compile(r"class (\w+):")


@dataclass(frozen=True)
class Program:
    """The student's definitions, each after those it needs, and the variables that they read."""

    listings: dict[str, Listing]
    files: dict[str, str]  # The cell that each came from.
    variables: dict[str, Any]
    borrowed: frozenset[str] = frozenset()  # The names that the answer itself does not need.

    @classmethod
    def of(
        cls, name: str, answer: Any, notebook: dict[str, Any], also: Collection[str] = ()
    ) -> "Program":
        """The answer called `name`, with all that it needs of the notebook's variables.

        Any of the student's definitions that `also` names comes too.

        It raises NotHarmless unless all of that is known to be harmless.
        """
        notebook = {**notebook, name: answer}

        def uses(name: str) -> list[str]:
            if name in notebook:
                return names_read(notebook[name]) if _own_definition(notebook[name]) else []
            if name in REFUSED_BUILTINS:
                raise NotHarmless
            if name in BUILTINS:
                return []
            public = [each for each in notebook if not each.startswith("_")]
            meant = get_close_matches(name, public, cutoff=0.7)  # To mend a misspelling with.
            return [each for each in meant if _can_be_copied(notebook[each])]

        needed = follow([name], uses)
        others = follow([each for each in also if _own_definition(notebook.get(each))], uses)
        program = cls({}, {}, {"__name__": "__main__"}, frozenset(others) - set(needed))
        for used in dict.fromkeys([*needed, *others]):
            if used not in notebook or used in program.variables:
                continue
            if definition := _own_definition(notebook[used]):
                program.files[used], statement = definition
                require_harmless(statement)
                program.listings[used] = listing_of(statement)
            else:
                program.variables[used] = copy_of(notebook[used])
        return program

    def places(self) -> set[tuple[str, int]]:
        """The lines that do something, each with its definition's name."""
        places: set[tuple[str, int]] = set()
        for name, listing in self.listings.items():
            places.update((name, row.origin) for row in listing if row.text != "pass")
        return places

    def edited(self, name: str, listing: Listing) -> "Program":
        """The program with one definition changed."""
        return replace(self, listings={**self.listings, name: listing})

    def using(self, **values: Any) -> "Program":
        """The program with these values in place of those definitions."""
        rest = self.without(values)
        return replace(rest, variables={**rest.variables, **values})

    def without(self, names: Collection[str]) -> "Program":
        """The program as if these had never been defined."""
        listings = {name: each for name, each in self.listings.items() if name not in names}
        variables = {name: each for name, each in self.variables.items() if name not in names}
        return replace(self, listings=listings, variables=variables)

    def build(self, name: str) -> Any:
        """Run the definitions afresh, and give the one of this name. It is None if they fail."""
        variables = dict(SAFEGUARDS)
        for known, value in self.variables.items():
            variables[known] = copy_of(value) if type(value) in _CHANGEABLE else value
        try:
            for each, listing in self.listings.items():
                variables[each] = _defined(each, listing, variables)
        except SyntaxError:
            return None
        return variables.get(name)


def _own_definition(value: object) -> tuple[str, ast.stmt] | None:
    if is_student_code(value) and is_as_written(value):
        return definition_of(value)
    return None


def _can_be_copied(value: object) -> bool:
    try:
        copy_of(value)
    except NotHarmless:
        return _own_definition(value) is not None
    return True


def _defined(name: str, listing: Listing, variables: dict[str, Any]) -> Any:
    """The function or class that a listing makes, or None."""
    made: dict[str, Any] = {}
    plain_class = _PLAIN_CLASS.fullmatch(listing[0].text)
    if plain_class and (methods := _plain_methods(listing)):
        for start, stop in methods:  # So that only the edited one is compiled anew.
            exec(_compiled(name, listing[start:stop], start), variables, made)
        return type(plain_class[1], (), {**made, "__module__": "__main__"})
    code = _compiled(name, listing, 0)
    if _PLAIN_DEF.fullmatch(listing[0].text):
        exec(code, variables, made)  # No line of its body runs yet, so no guard is needed.
    else:
        run(exec, code, variables, made)
    return next(iter(made.values()), None)  # Its name in the notebook may not be that in its def.


def _plain_methods(listing: Listing) -> list[tuple[int, int]]:
    """Where each method starts and stops, if the class holds nothing but plain methods."""
    starts = []
    for place, row in enumerate(listing):
        if row.depth == 1 and row.text != "pass":
            if not _PLAIN_DEF.fullmatch(row.text):
                return []
            starts.append(place)
        elif "super(" in row.text:
            return []
    return list(pairwise([*starts, len(listing)]))


def trial_file(name: str) -> str:
    """The file name that the copy of a definition runs under."""
    return f"<trial of {name}>"


@lru_cache(maxsize=128)
def _compiled(name: str, rows: Listing, rows_above: int) -> CodeType:
    lines = [""] * rows_above
    for row in rows:
        lines.append(INDENT * (row.depth - rows[0].depth) + safeguarded(row.text))
    return compile("\n".join(lines), trial_file(name), "exec")
