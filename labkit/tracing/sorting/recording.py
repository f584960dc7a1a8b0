"""Runs a sort or a shuffle, and keeps what it did."""

from collections.abc import Iterable
from dataclasses import dataclass

from labkit.cards.card import Card
from labkit.errors import BadType
from labkit.tracing.guard import Outcome, run
from labkit.tracing.problems import brief
from labkit.tracing.recorder import RECORDER
from labkit.tracing.redirect_io import setting
from labkit.tracing.sorting import narration
from labkit.tracing.sorting.counter import SortCounter
from labkit.tracing.sorting.counting_cards import plain
from labkit.tracing.sorting.edits import MAIN, edits_between
from labkit.tracing.sorting.losses import Mishap
from labkit.tracing.sorting.rearranger import (
    MOVE_THEM,
    ONLY_A_COPY,
    Rearranger,
    is_only_a_copy,
    result_of,
)
from labkit.tracing.sorting.recorder import SortRecorder
from labkit.tracing.sorting.steps import Step, replay, without_repeats
from labkit.tracing.source import Location

STEPS_KEPT = 10_000
_ENDLESS = ("loop", "slow", "recursion")


@dataclass(frozen=True, repr=False)
class Recording:
    """What a function did to a list of cards.

    `cards` is the final order: the list of cards that the function returned, if it returned one,
    and otherwise the list that it was given. `problem` says what went wrong, or is "".
    """

    name: str
    deal: list[Card]
    cards: list[Card]
    comparisons: int
    swaps: int
    moved_elsewhere: bool  # Whether it moved cards in other lists, which `swaps` leaves out.
    problem: str
    wrong_step: int | None
    cut_short: bool
    printed: str
    steps: list[Step]
    things: list[Card | str]  # What the numbers in the steps stand for.
    source: dict[Location, str]

    def __repr__(self) -> str:
        counts = f"{self.comparisons} comparisons, {self.swaps} swaps"
        return f"<Recording of {self.name}: {counts}>\n{self.problem}".strip()


def record(function: Rearranger, cards: Iterable[Card], *, in_place: bool = False) -> Recording:
    """Run a sort or a shuffle on a copy of the cards, and keep what it did.

    With `in_place`, only the list that it was given counts, whatever it returns.

    >>> from labkit import parse_cards
    >>> from labkit.cards.ordering import bubble_sort
    >>> recording = record(bubble_sort, parse_cards("4C 3C 2C"))
    >>> recording.cards, recording.comparisons, recording.swaps
    ([2C, 3C, 4C], 3, 3)
    """
    name = _name_of(function)
    deal = checked_deal(cards)
    counter = SortCounter(deal)
    recorder = SortRecorder(counter, STEPS_KEPT)
    with setting(RECORDER, None):  # To a step-through of the caller, all this is one step.
        outcome = run(function, counter.cards, watch=recorder.see)
    recorder.finish()

    result = counter.cards if in_place else result_of(counter.cards, outcome.value)
    shown = counter.scene.numbers(result[: counter.scene.longest_row])
    steps = recorder.steps[: STEPS_KEPT + 1]
    cut_short = recorder.cut_short
    mishap = recorder.losses.mishap(shown, _in_hand(recorder, outcome), len(recorder.steps))
    if outcome.problem and outcome.problem.kind in _ENDLESS:
        steps = without_repeats(steps)
        cut_short = cut_short and len(steps) > STEPS_KEPT
    messages = [trouble.message for trouble in (mishap, outcome.problem) if trouble]
    if outcome.problem and not mishap:
        mishap = Mishap(len(steps), outcome.problem.message)
    elif in_place and is_only_a_copy(deal, counter.cards, outcome.value):
        mishap = Mishap(len(steps), f"{ONLY_A_COPY} {MOVE_THEM}")
        messages = [mishap.message]

    final = [plain(thing) for thing in result]
    text = _ending(name, outcome, deal, counter.cards, result)
    if not messages and _is_sort(name, counter) and all(isinstance(card, Card) for card in final):
        text += " " + narration.order_of(final)
    if cut_short:
        text = f"The recording is cut short after {len(steps) - 1:,} steps. At the end: {text}"
    steps.append(_last_step(text, recorder, outcome, replay(len(deal), steps), shown))
    wrong_step = min(mishap.step, len(steps) - 1) if mishap else None
    source: dict[Location, str] = {}
    for analysis in recorder.analyses.values():
        source |= analysis.lines
    return Recording(
        name=name,
        deal=deal,
        cards=final,
        comparisons=counter.comparisons,
        swaps=counter.swaps,
        moved_elsewhere=recorder.moved_elsewhere or result is not counter.cards,
        problem="\n".join(messages),
        wrong_step=wrong_step,
        cut_short=cut_short,
        printed=outcome.printed,
        steps=steps,
        things=counter.scene.things,
        source=source,
    )


def _name_of(function: object) -> str:
    """The name of a sort or a shuffle, which must be a function."""
    if not callable(function):
        raise BadType(
            f"That needs a function, not {brief(function)}. "
            "Write its name with no brackets or quotes, such as bubble_sort."
        )
    return getattr(function, "__name__", "your function")


def checked_deal(cards: Iterable[Card]) -> list[Card]:
    """The cards as a new list."""
    deal = list(cards) if isinstance(cards, Iterable) else [cards]
    if not all(isinstance(card, Card) for card in deal):
        raise BadType(
            f"That needs a list of cards, not {brief(cards)}. "
            'To make cards from names, use parse_cards("AS TD").'
        )
    return [plain(card) for card in deal]


def _in_hand(recorder: SortRecorder, outcome: Outcome) -> set[int]:
    """Code that was stopped half way has not lost the cards that its variables still hold."""
    if outcome.problem is None:
        return set()
    cards: set[int] = set()
    for kind, value, _ in recorder.variables.values():
        if kind == "card":
            cards.add(int(value))
        elif kind == "row" and value != MAIN:
            cards.update(recorder.scene.contents(int(value)))
    return cards


def _is_sort(name: str, counter: SortCounter) -> bool:
    return "shuffle" not in name and ("sort" in name or counter.comparisons > 0)


def _ending(
    name: str, outcome: Outcome, deal: list[Card], given: list[Card], result: object
) -> str:
    if outcome.problem is None:
        if result is given:
            return f"{name} has finished."
        unchanged = ", and leaves the one that it was given as it was" if given == deal else ""
        return f"{name} returns this new list{unchanged}."
    if outcome.problem.kind in _ENDLESS:
        return "It goes on and on like this, so labkit stops it."
    return "Your code stops here."


def _last_step(
    text: str, recorder: SortRecorder, outcome: Outcome, before: list[int], after: list[int]
) -> Step:
    """Takes the cards to their final order. After a problem, it shows the line and variables."""
    line = outcome.problem.line if outcome.problem else None
    location = (line.filename, line.number) if line else None
    edits = edits_between(MAIN, before, after)
    variables = {}
    if outcome.problem is None:
        names: set[str] = set()
        for step in recorder.steps:
            names.update(step.variables)
        variables = dict.fromkeys(sorted(names))
    elif not recorder.cut_short and outcome.problem.kind not in _ENDLESS:
        variables = recorder.waiting_variables
    counter = recorder.counter
    return Step(text, location, edits, variables, (), counter.comparisons, counter.swaps)
