"""Puts edits in order, from the likeliest to undo the student's slip."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from labkit.exercises.copying.listing import Listing, source_of
from labkit.exercises.copying.program import Program
from labkit.exercises.repair.candidates import functions_in, small_edits
from labkit.exercises.repair.edits import DOUBTS, CodeEdit
from labkit.exercises.repair.scope import Scope
from labkit.exercises.repair.trials import Place, Visits
from labkit.exercises.repair.vocabulary import Reference, shape_of
from labkit.tracing.budget import TrialBudget
from labkit.tracing.uses.definitions import last_line

_COST_OF_LISTING_AN_EDIT = 20  # In steps.
_AGREEMENT = 3  # How much less doubt there is of an edit that agrees with a named mistake.
_MOST_DOUBT = 8
_RANKS = {kind: rank for rank, kind in enumerate(DOUBTS)}  # Among edits of equal doubt.
# These can bring to life a line that did not run.
_REVIVING = ("branch", "parameters", "spelling", "indentation", "out of the loop")
_OF_A_WHOLE_METHOD = ("missing step", "missing test")


class Candidate(NamedTuple):
    """An edit, the line that it points at, and how unlikely it is to be the right one."""

    doubt: int
    place: Place
    edit: CodeEdit


class Ranking:
    """The order of the edits of one program. `visits` are the lines that its failing test ran."""

    def __init__(
        self,
        program: Program,
        reference: Reference,
        visits: Visits,
        agreeing: Sequence[str],
        budget: TrialBudget,
    ) -> None:
        self._budget = budget
        self._program = program
        self._reference = reference
        self._visits = visits
        self._agreeing = agreeing
        self._last_call = max((calls[-1] for calls in visits.values()), default=0)
        self._setters = self._setters_for_the_last_call()

    def candidates(self, editable: Collection[str], has_error: bool) -> Iterator[Candidate]:
        """The edits of these definitions. A method's are listed only when their turn is near."""
        program = self._program
        known = [*program.listings, *program.variables]
        unlisted = defaultdict(list)
        for name, listing in program.listings.items():
            if name in editable:
                for function, scope in functions_in(listing, self._reference, known, has_error):
                    rows = listing[function.lineno - 1 : last_line(function)]
                    ran = self._visits.keys() & {(name, row.origin) for row in rows}
                    least = min(map(self._doubt_of_line, ran), default=2)
                    small = small_edits(function, listing, scope)
                    unlisted[least].append(self._ranked(name, small, scope, least))
        waiting: dict[int, list[Candidate]] = defaultdict(list)
        for doubt in range(_MOST_DOUBT + 1):
            for candidate in chain(*unlisted[doubt]):
                waiting[candidate.doubt].append(candidate)
            for level in sorted(waiting):
                if level <= doubt:
                    yield from sorted(waiting.pop(level), key=lambda each: _RANKS[each.edit.kind])

    def _setters_for_the_last_call(self) -> set[Place]:
        """The lines that set an attribute which the last call used."""
        used = set()
        attribute_set_by = {}
        for name, listing in self._program.listings.items():
            for row in listing:
                place = name, row.origin
                if self._last_call in self._visits.get(place, ()):
                    used.update(re.findall(r"self\.\w+", row.text))
                attribute_set_by[place] = row.text.partition(" = ")[0]
        return {place for place, attribute in attribute_set_by.items() if attribute in used}

    def _doubt_of_line(self, place: Place) -> int:
        """Least for a line that only the last call ran: the calls before it showed no fault."""
        calls = self._visits[place]
        if calls[-1] < self._last_call and place not in self._setters:
            return 2
        return int(calls[0] < self._last_call)

    def _ranked(
        self, name: str, edits: Iterator[CodeEdit], scope: Scope, least: int
    ) -> Iterator[Candidate]:
        listing = self._program.listings[name]
        for edit in edits:
            self._budget.steps += _COST_OF_LISTING_AN_EDIT
            if edit.kind == "return":
                edit = self._at_the_last_test(name, edit)
            place = name, listing[edit.row].origin
            if place in self._visits and edit.kind not in _OF_A_WHOLE_METHOD:
                doubt = self._doubt_of_line(place)
            elif edit.stop != edit.start + 1 or edit.kind in _REVIVING:
                doubt = least
            else:
                continue  # Its one line did not run, and still would not.
            if DOUBTS[edit.kind] == 0:
                doubt = 0  # The line looks wrong in itself, whenever it ran.
            doubt += DOUBTS[edit.kind] + edit.extra_doubt
            doubt -= self._merit(listing, edit, scope.unread)
            if edit.kind in self._agreeing:
                doubt -= _AGREEMENT
            yield Candidate(doubt, (name, edit.line_in(listing)), edit)

    def _merit(self, listing: Listing, edit: CodeEdit, unread: set[str]) -> int:
        """A point for a line like one that was taught, and one for using an idle variable."""
        old = listing[edit.start : edit.stop]
        taught = self._reference.shapes
        gain = 0
        for row in edit.rows:
            gain += shape_of(row) in taught
        for row in old:
            gain -= shape_of(row) in taught
        merit = int(gain > 0 and bool(old))
        for variable in unread:
            if _mentions(variable, edit.rows) > _mentions(variable, old):
                return merit + 1
        return merit

    def _at_the_last_test(self, name: str, edit: CodeEdit) -> CodeEdit:
        """If the code ended on a test that failed, that is where a return is lacking."""
        last = next(reversed(self._visits), None)
        for place, row in enumerate(self._program.listings[name]):
            if (name, row.origin) == last and row.text.startswith(("if ", "elif ")):
                return edit._replace(kind="no branch", row=place)
        return edit


def _mentions(variable: str, rows: Listing) -> int:
    return len(re.findall(rf"(?<![\w.]){variable}\b(?! = )", source_of(rows)))
