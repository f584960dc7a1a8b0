"""The kinds of edit that are tried, and what the student is asked when one mends the code."""

from typing import NamedTuple

from labkit.exercises.copying.listing import Listing, Row

# A question names the kind of edit, and never the mended code.
# These edits apply only to code that looks wrong in itself.
_TELLING = {
    "spelling": "is everything spelt as it should be?",
    "owner": "does a variable there belong to an object?",
    "parameters": "does the def have the parameters that its callers pass?",
    "print": "should it print the answer, or hand it back?",
    "unused": "it works something out, but where does the result go?",
    "in place": "that call works in place. What does it return?",
    "out of the loop": "should it be outside the loop?",
    "rebinding": "does it change the caller's list, or only a name?",
    "shared default": "a default is made only once. Should every call share it?",
    "half a test": "is there a whole comparison on each side of the or, or of the and?",
    "swap": "does it write over something that the next line needs?",
    "no branch": "what should be returned when this test fails?",
}
# These change one word or sign, or where one step stands.
_SMALL = {
    "needless": "is it needed at all?",
    "comparison": "is that the right comparison?",
    "call": "should a function be called here, or only named?",
    "brackets": "are the brackets of the right kind, and in the right place?",
    "variable": "should another variable be used here?",
    "place or item": "does it need a place, or what is at that place?",
    "which item": "does it take the right item?",
    "off by one": "is a number or a bound off by one?",
    "attribute": "is that the right attribute or function?",
    "operator": "is that the right operator?",
    "into the loop": "should it be inside the loop?",
    "accumulate": "should it build on the old value, or replace it?",
    "branch": "should it come up every time, or only when the test before it fails?",
    "indentation": "is it indented as it should be?",
    "repeat": "should it happen once, or again and again?",
    "missing step": "is a step missing from this method?",
}
_LARGER = {
    "value": "is that the right value?",
    "copy": "should it work on a copy, or on the thing itself?",
    "type": "is each value of the type that it should be?",
    "return": "what should be returned after this?",
    "extra": "is all of it needed?",
    "order": "is it in the right place among the other steps?",
    "condition": "does it test the right thing?",
    "sides": "are its parts in the right order?",
    "part": "should it use all of that list or string, or which part of it?",
    "restart": "does a variable need a starting value here?",
    "advance": "what should change at each turn of this loop?",
    "leftover": "what is left over when this loop ends?",
    "best so far": "what else should change when this test passes?",
    "missing test": "is there a time when this method should do nothing?",
}
_LOOSE = {
    "base case": "what should happen if the input is the smallest that it can be?",
}
QUESTIONS = _TELLING | _SMALL | _LARGER | _LOOSE
# How unlikely each kind is to be the student's slip, when it happens to make the check pass.
DOUBTS = (
    dict.fromkeys(_TELLING, 0)
    | dict.fromkeys(_SMALL, 1)
    | dict.fromkeys(_LARGER, 2)
    | dict.fromkeys(_LOOSE, 4)
)


class CodeEdit(NamedTuple):
    """Puts `rows` in place of `start` to `stop` in a listing. `row` is the one to point at."""

    kind: str
    row: int
    start: int
    stop: int
    rows: tuple[Row, ...]
    extra_doubt: int = 0  # Beyond that of its kind.
    is_repeated: bool = False

    def line_in(self, listing: Listing) -> int:
        """The number of the line in the student's cell to point at."""
        is_in_place = self.row == self.start and self.stop - self.start == len(self.rows)
        row = listing[self.row]
        if is_in_place and row.parts:
            return row.line_changed_by(self.rows[0])
        return row.origin

    def other_lines(self, listing: Listing) -> list[int]:
        """The further lines of the cell in which the same change is made."""
        old = listing[self.start : self.stop]
        if not self.is_repeated:
            return []
        return [was.origin for was, now in zip(old, self.rows, strict=True) if was != now][1:]

    def made_to(self, listing: Listing) -> Listing:
        """The listing after this edit."""
        return listing[: self.start] + self.rows + listing[self.stop :]
