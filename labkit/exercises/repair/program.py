"""A copy of her answer and its helpers, which can be changed and run without touching hers."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from types import CodeType
from typing import Any

from labkit.exercises.repair.isolation import SAFEGUARDS, copy_of, reaches_out, safeguarded
from labkit.exercises.repair.listing import (
    Listing,
    Row,
    definition_of,
    is_as_written,
    listing_of,
    source_of,
)
from labkit.tracing.authorship import global_names, is_student_class, is_student_function
from labkit.tracing.guard import run

_CHANGEABLE = (list, dict, set)  # A trial gets its own copy of these.
_PLAIN_DEF = re.compile(r"def \w+\([\w, ]*\):")


@dataclass(frozen=True)
class Program:
    """Her definitions, each after those that it needs, and the other variables that they read."""

    listings: dict[str, Listing]
    files: dict[str, str]  # The cell that each came from.
    variables: dict[str, Any]

    @classmethod
    def of(cls, name: str, answer: Any, notebook: dict[str, Any]) -> "Program":
        """The answer called `name`, with all that it needs of the notebook's variables."""
        program = cls({}, {}, {"__name__": "__main__"})
        program._add(name, {**notebook, name: answer})
        return program

    def _add(self, name: str, notebook: dict[str, Any]) -> None:
        if name in self.files or name in self.variables:
            return
        if name not in notebook:  # A misspelling is mended with one of these.
            for meant in get_close_matches(name, [n for n in notebook if n[0] != "_"], cutoff=0.7):
                self._add(meant, notebook)
            return
        value = notebook[name]
        is_hers = is_student_class(value) if isinstance(value, type) else is_student_function(value)
        definition = definition_of(value) if is_hers and is_as_written(value) else None
        if definition is None:
            self.variables[name] = copy_of(value)
            return
        self.files[name], statement = definition
        listing = listing_of(statement)
        for needed in global_names(compile(source_of(listing), "<trial>", "exec")):
            self._add(needed, notebook)
        self.listings[name] = listing

    @property
    def is_isolated(self) -> bool:
        """Whether a trial could reach nothing but its own copies."""
        return not any(reaches_out(row.text) for rows in self.listings.values() for row in rows)

    def edited(self, name: str, listing: Listing) -> "Program":
        """The program with one definition changed."""
        return replace(self, listings={**self.listings, name: listing})

    def using(self, **values: Any) -> "Program":
        """The program with these values in place of her definitions."""
        rest = self.without(values)
        return replace(rest, variables={**rest.variables, **values})

    def without(self, names: Collection[str]) -> "Program":
        """The program as if she had never defined these."""
        listings = {name: each for name, each in self.listings.items() if name not in names}
        variables = {name: each for name, each in self.variables.items() if name not in names}
        return replace(self, listings=listings, variables=variables)

    def build(self, name: str) -> Any:
        """Run the definitions afresh, and give the one of this name. It is None if they fail."""
        variables = {
            name: copy_of(v) if type(v) in _CHANGEABLE else v for name, v in self.variables.items()
        }
        variables = SAFEGUARDS | variables
        try:
            codes = {n: _compiled(n, each) for n, each in self.listings.items()}
        except SyntaxError:
            return None
        if all(_PLAIN_DEF.fullmatch(listing[0].text) for listing in self.listings.values()):
            _define(codes, variables)  # None of her code runs yet, so the guard can be spared.
            return variables.get(name)
        return None if run(_define, codes, variables).problem else variables.get(name)


def _define(codes: dict[str, CodeType], variables: dict[str, Any]) -> None:
    for name, code in codes.items():
        made: dict[str, Any] = {}
        exec(code, variables, made)
        [variables[name]] = made.values()  # She may know it by another name than its def has.


def trial_file(name: str) -> str:
    """The file name that the copy of a definition runs under."""
    return f"<trial of {name}>"


@lru_cache(maxsize=64)
def _compiled(name: str, listing: Listing) -> CodeType:
    safe = tuple(Row(row.depth, safeguarded(row.text), row.origin) for row in listing)
    return compile(source_of(safe), trial_file(name), "exec")
