"""The is_between, total_score and win_chance exercises."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any

from labkit.acey_deucy import POINTS, is_between, total_score, win_chance
from labkit.cards.card import CARDS, Card, parse_cards
from labkit.exercises.exercise import Case, Exercise, Mistake

Rule = Callable[[Card, Card, Card], bool]


@cache
def _triples() -> list[Case]:
    """Every three values, ties last, with the suits changing and never the same card twice."""
    triples = sorted(product(range(13), repeat=3), key=lambda values: -len(set(values)))
    cases = []
    for n, values in enumerate(triples):
        suit_step = 1 if n // 4 % 2 == 1 else 3
        suits = [(n + place * suit_step) % 4 for place in range(3)]
        pairs = zip(suits, values, strict=True)
        cases.append(tuple(CARDS[13 * suit + value] for suit, value in pairs))
    return cases


def _between(key: Callable[[Card], int], low_tie: bool = False, high_tie: bool = False) -> Rule:
    def rule(card: Card, first: Card, second: Card) -> bool:
        low, high = sorted([key(first), key(second)])
        middle = key(card)
        clears_low = middle >= low if low_tie else middle > low
        clears_high = middle <= high if high_tie else middle < high
        return clears_low and clears_high

    return rule


def _value(card: Card) -> int:
    return card.value


_TIE = "The card must fall strictly between: one that equals either card on the table loses."

# These can be made in win_chance too, if it does not call is_between.
_WRONG_RULES: list[tuple[str, str, Rule]] = [
    (
        "compares rank, not value",
        "rank is a card's place in a new deck, so the suits decide. value ignores the suit.",
        _between(lambda card: card.rank),
    ),
    ("a tie wins", _TIE, _between(_value, low_tie=True, high_tie=True)),
    (
        "works in one order only",
        "The first card on the table may be the higher or the lower one.",
        lambda card, first, second: first.value < card.value < second.value,
    ),
]


def explain_between(card: Card, first: Card, second: Card) -> str:
    """Why the card wins or loses."""
    low, high = sorted([first.value, second.value])
    if card.value in (low, high):
        return _TIE
    if card.value < low:
        return f"The card's value, {card.value}, is below both {low} and {high}, so it loses."
    if card.value > high:
        return f"The card's value, {card.value}, is above both {low} and {high}, so it loses."
    return f"The card's value, {card.value}, is above {low} and below {high}. Any such card wins."


IS_BETWEEN = Exercise(
    name="is_between",
    points=8,
    solution=is_between,
    must_not_call=[Card.is_between],
    cases=_triples,
    explain=explain_between,
    mistakes=[
        *(Mistake(name, advice, rule) for name, advice, rule in _WRONG_RULES),
        Mistake("a tie with the lower card wins", _TIE, _between(_value, low_tie=True)),
        Mistake(
            "picks the lower card by rank, not value",
            "min, max and < order whole cards by rank, where suits count. Give them the values.",
            lambda card, a, b: min(a, b).value < card.value < max(a, b).value,
        ),
    ],
    hints=[
        "Suits do not matter here, so compare each card's value.",
        "Either card on the table can be the lower one. min and max tell you which is which.",
        "Find the low value and the high value on the table. Return whether the card's value is "
        "greater than the low one and less than the high one.",
    ],
)


def _scoring(**changed_points: int) -> Callable[[list[str]], int]:
    points = POINTS | changed_points
    return lambda results: sum(points[result] for result in results)


def _score_cases() -> Iterator[Case]:
    for rounds in range(6):
        for results in product(POINTS, repeat=rounds):
            yield (list(results),)
    for result in POINTS:
        yield ([result] * 17,)


TOTAL_SCORE = Exercise(
    name="total_score",
    points=7,
    solution=total_score,
    cases=_score_cases,
    explain=lambda results: 'Every "win" adds 1, every "loss" takes 1 away, and a "pass" counts 0.',
    mistakes=[
        Mistake("losses cost nothing", "A loss takes a point away.", _scoring(loss=0)),
        Mistake(
            "a pass counts as a loss",
            "A pass leaves the score alone.",
            _scoring(**{"pass": -1}),
        ),
        Mistake(
            "only the last round counts",
            "The score should start at 0 just once, and each round should then add to it.",
            acts_like=lambda results: total_score(results[-1:]),
        ),
    ],
    hints=[
        "Keep a running total, which starts at 0.",
        'Loop over the results. Each is one of the strings "win", "loss" and "pass".',
        "Set score to 0. For each result, add 1 for a win, and take 1 away for a loss. "
        "After the loop, return score.",
    ],
)


def _chance_cases() -> Iterator[Case]:
    for names in ("7H", "5H 7H", "2H 7H KH", "3H 5H 7H 7D 9H QH AH"):
        for table in ("5C 9S", "9C 5S", "5S 9C", "2C AS", "7C 7S", "7C 8S"):
            first, second = parse_cards(table)
            yield first, second, parse_cards(names)
    for first, second in product(CARDS[:13], CARDS[39:]):
        yield first, second, [card for card in CARDS if card not in (first, second)]


def _chance_by(rule: Rule) -> Callable[..., Any]:
    def chance(first: Card, second: Card, remaining: list[Card]) -> float:
        winners = sum(rule(card, first, second) for card in remaining)
        return winners / len(remaining)

    return chance


def _winners(first: Card, second: Card, remaining: list[Card]) -> int:
    return sum(card.is_between(first, second) for card in remaining)


WIN_CHANCE = Exercise(
    name="win_chance",
    points=10,
    solution=win_chance,
    cases=cache(lambda: list(_chance_cases())),
    explain=lambda first, second, remaining: (
        f"Of the {len(remaining)} remaining, exactly {_winners(first, second, remaining)} would "
        f"fall between {first.value} and {second.value}."
    ),
    mistakes=[
        Mistake("a count, not a chance", "That is how many cards win. Out of how many?", _winners),
        Mistake(
            "a percentage",
            "A chance goes from 0 to 1. The panel turns it into a percentage.",
            lambda *case: 100 * win_chance(*case),
        ),
        Mistake(
            "divides by a whole deck",
            "The next card comes from those that are left. len(remaining) says how many.",
            when=lambda call: any(call.value == _winners(*call.args) / n for n in (50, 52)),
        ),
        Mistake(
            "counts cards that may be gone",
            "Not all four cards of a value need be left. Count those that are in remaining.",
            lambda a, b, left: 4 * max(abs(a.value - b.value) - 1, 0) / len(left),
        ),
        Mistake(
            "the result is rounded",
            "Return the exact chance, and leave the rounding to the panel.",
            when=lambda call: any(call.value == round(call.expected, n) for n in range(1, 7)),
        ),
        Mistake(
            "the chance of losing",
            "Count the cards that fall between, not the others.",
            lambda *case: 1 - win_chance(*case),
        ),
        *(Mistake(name, advice, _chance_by(rule)) for name, advice, rule in _WRONG_RULES),
    ],
    hints=[
        "Every remaining card is as likely to come next as any other.",
        "The chance is the number of cards that win, divided by the number of cards that remain.",
        "Start a count at 0. For each remaining card, add 1 if your is_between says that it wins. "
        "Return the count divided by len(remaining).",
    ],
)
