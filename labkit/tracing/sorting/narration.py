"""One sentence for each step."""

from itertools import pairwise

from labkit.cards.card import Card, symbol_name
from labkit.tracing.sorting.counting_cards import Comparison
from labkit.tracing.sorting.scene import RowChange, Scene, Variable


def comparing(scene: Scene, comparison: Comparison) -> str:
    """Such as "Compare 9♥ with 4♥ by rank: 33 < 28 is False."."""
    cards, left, sign, right, answer = comparison
    other = scene.names([cards[1]]) if len(cards) == 2 else repr(right)
    for part in ("rank", "value", "suit"):
        sides = [getattr(scene.things[card], part) for card in cards]
        if sides == [left, right][: len(cards)]:
            other += f" by {part}"
            break
    return f"Compare {scene.names([cards[0]])} with {other}: {left!r} {sign} {right!r} is {answer}."


def moving(scene: Scene, change: RowChange, name: str) -> str:
    """What happened to the list called `name`, such as "swap 9♥ and 4♥"."""
    first, last = change.edits[0], change.edits[-1]
    gone: list[int] = []
    come: list[int] = []
    for edit in change.edits:
        gone += change.old[edit.start : edit.stop]
        come += edit.cards
    if len(gone) == len(come) == 2 and gone == come[::-1]:
        return f"swap {scene.names(gone[:1])} and {scene.names(gone[1:])}"
    if len(gone) == len(come) == 1 and first is not last:
        return f"move {scene.names(come)} from place {first.start} to place {last.start}"
    if len(gone) == len(come) == 1:
        return f"put {scene.names(come)} in {name}[{first.start}], over {scene.names(gone)}"
    if not come:
        return f"take {scene.names(gone)} out of {name}"
    if not gone and first.start == len(change.old):
        return f"add {scene.names(come)} to the end of {name}"
    if not gone:
        return f"insert {scene.names(come)} into {name} at place {first.start}"
    return f"rearrange {name} as {scene.names(change.new)}"


def setting(scene: Scene, name: str, variable: Variable) -> str:
    """Such as "hold 9♥ in temp"."""
    if variable.kind == "card":
        return f"hold {_shown(scene, variable)} in {name}"
    return f"set {name} to {_shown(scene, variable)}"


def sentence(clauses: list[str], swaps: int = 0) -> str:
    """The clauses of one line together, and what they add to the count of swaps."""
    text = ", and ".join(clauses[:3])
    if swaps and not text.startswith("swap"):
        text += ", which completes a swap" if swaps == 1 else f", which counts as {swaps} swaps"
    return f"{text[0].upper()}{text[1:]}."


def calling(scene: Scene, function: str, arguments: dict[str, Variable]) -> str:
    """Such as "Call quick_sort with low = 0, high = 3."."""
    given = [f"{name} = {_shown(scene, variable)}" for name, variable in arguments.items()]
    return f"Call {function} with {', '.join(given)}." if given else f"Call {function}."


def order_of(cards: list[Card]) -> str:
    """Whether the cards are sorted, and where they first are not."""
    for before, after in pairwise(cards):
        if before > after:
            return (
                f"The cards are not in order: {symbol_name(before)} (rank {before.rank}) "
                f"comes before {symbol_name(after)} (rank {after.rank})."
            )
    return "The cards are in order."


def _shown(scene: Scene, variable: Variable) -> str:
    if variable.kind == "row":
        return scene.names(scene.contents(int(variable.value))) or "an empty list"
    if variable.kind == "card":
        return scene.names([int(variable.value)])
    return str(variable.value)
