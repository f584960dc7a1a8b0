"""Small edits that may spoil a right answer, to see whether its check notices."""

from collections.abc import Collection
from typing import Any

from labkit.exercises.copying.listing import Listing
from labkit.exercises.repair.candidates import functions_in, small_edits
from labkit.exercises.repair.edits import CodeEdit
from labkit.exercises.repair.vocabulary import Reference

# The kinds of edit that mend a slip also make one.
_KINDS = ("comparison", "off by one", "operator", "attribute", "condition", "needless")


def slips_in(listing: Listing, solution: Any, outer_names: Collection[str]) -> list[CodeEdit]:
    """Each such edit of one function or class."""
    edits: list[CodeEdit] = []
    for function, scope in functions_in(listing, Reference(solution), outer_names, True):
        edits += small_edits(function, listing, scope)
    return list(dict.fromkeys(edit for edit in edits if edit.kind in _KINDS))
