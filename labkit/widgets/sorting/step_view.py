"""Hands recordings to the page, which plays them. Its other half is step_view.js."""

import json
import zlib

import traitlets

from labkit.cards.card import Card
from labkit.text import counted
from labkit.tracing.sorting.recording import Recording
from labkit.tracing.source import in_reading_order, number_in_cell
from labkit.views.bundling import bundle
from labkit.views.card_widget import CardWidget

Lane = dict[str, object]


class StepView(CardWidget):
    """One recording beside its source, or a race between several."""

    _esm = bundle("widgets/sorting/step_view.js")
    _css = bundle("widgets/sorting/step_view.css")

    lanes = traitlets.Bytes().tag(sync=True)
    # Whether the student's code has changed since. If so, the page asks for a new recording.
    stale = traitlets.Bool(False).tag(sync=True)
    # So that the page starts again even when the new recording is the same as the old.
    take = traitlets.Int().tag(sync=True)

    def show(self, lanes: list[Lane]) -> None:
        """Replace the recordings. Steps are so alike that they compress to about a tenth."""
        with self.hold_sync():
            self.lanes = zlib.compress(json.dumps(lanes).encode(), level=3)
            self.stale = False
            self.take += 1


def lane_of(recording: Recording, label: str, with_source: bool) -> Lane:
    """All that the page needs to play one recording."""
    lines = in_reading_order(list(recording.source))
    places: dict[object, int] = {line: place for place, line in enumerate(lines)}
    things = []
    for thing in recording.things:
        kind = "card" if isinstance(thing, Card) else "other"
        things.append([kind, str(thing)])
    source = None
    if with_source:
        source = [[number_in_cell(line), recording.source[line]] for line in lines]
    steps = []
    for step in recording.steps:
        line_number = None if step.line is None else step.line[1]
        steps.append(step._asdict() | {"line": line_number, "place": places.get(step.line)})
    return {
        "label": label,
        "size": len(recording.deal),
        "things": things,
        "source": source,
        "steps": steps,
        "isSorted": not recording.problem and recording.cards == sorted(recording.deal),
        "uncounted": _uncounted(recording),
        "problem": recording.problem,
        "wrongStep": recording.wrong_step,
    }


def _uncounted(recording: Recording) -> str:
    """Why the counts may be less than the work that it takes, if they may."""
    if recording.moved_elsewhere:
        return "moves cards in another list, where swaps are not counted"
    size = len(recording.deal)
    if recording.comparisons < size - 1:
        made = counted(recording.comparisons, "comparison")
        return f"makes {made} that labkit can count, but checking {size} cards takes {size - 1}"
    return ""
