"""A copy of an answer and its helpers, to be changed and run without touching the original."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from types import CodeType
from typing import Any

from labkit.exercises.repair.isolation import SAFEGUARDS, copy_of, reaches_out, safeguarded
from labkit.exercises.repair.listing import Listing, Row, listing_of, source_of
from labkit.tracing.authorship import is_student_code
from labkit.tracing.guard import run
from labkit.tracing.uses.definitions import definition_of, is_as_written
from labkit.tracing.uses.names import follow, names_read

_CHANGEABLE = (list, dict, set)  # A trial gets its own copy of these.
_PLAIN_DEF = re.compile(r"def \w+\([\w, ]*\):")


@dataclass(frozen=True)
class Program:
    """The student's definitions, each after those it needs, and the variables that they read."""

    listings: dict[str, Listing]
    files: dict[str, str]  # The cell that each came from.
    variables: dict[str, Any]

    @classmethod
    def of(cls, name: str, answer: Any, notebook: dict[str, Any]) -> "Program":
        """The answer called `name`, with all that it needs of the notebook's variables."""
        notebook = {**notebook, name: answer}

        def uses(name: str) -> list[str]:
            if name not in notebook:  # A misspelling is mended with one of these.
                public = [each for each in notebook if not each.startswith("_")]
                return get_close_matches(name, public, cutoff=0.7)
            return names_read(notebook[name]) if _own_definition(notebook[name]) else []

        program = cls({}, {}, {"__name__": "__main__"})
        for used in follow([name], uses):
            if used not in notebook or used in program.variables:
                continue
            if definition := _own_definition(notebook[used]):
                program.files[used], statement = definition
                program.listings[used] = listing_of(statement)
            else:
                program.variables[used] = copy_of(notebook[used])
        return program

    @property
    def is_isolated(self) -> bool:
        """Whether a trial could reach nothing but its own copies."""
        for listing in self.listings.values():
            if any(reaches_out(row.text) for row in listing):
                return False
        return True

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
            codes = {each: _compiled(each, rows) for each, rows in self.listings.items()}
        except SyntaxError:
            return None
        if all(_PLAIN_DEF.fullmatch(listing[0].text) for listing in self.listings.values()):
            _define(codes, variables)  # No line of the bodies runs yet, so no guard is needed.
            return variables.get(name)
        if run(_define, codes, variables).problem:
            return None
        return variables.get(name)


def _own_definition(value: object) -> tuple[str, ast.stmt] | None:
    if is_student_code(value) and is_as_written(value):
        return definition_of(value)
    return None


def _define(codes: dict[str, CodeType], variables: dict[str, Any]) -> None:
    for name, code in codes.items():
        made: dict[str, Any] = {}
        exec(code, variables, made)
        [variables[name]] = made.values()  # Its name in the notebook may not be that in its def.


def trial_file(name: str) -> str:
    """The file name that the copy of a definition runs under."""
    return f"<trial of {name}>"


@lru_cache(maxsize=64)
def _compiled(name: str, listing: Listing) -> CodeType:
    safe = tuple(Row(row.depth, safeguarded(row.text), row.origin) for row in listing)
    return compile(source_of(safe), trial_file(name), "exec")
