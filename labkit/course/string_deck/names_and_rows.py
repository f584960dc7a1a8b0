"""The card_name and in_rows exercises."""

from collections.abc import Iterator
from typing import Any

from labkit.cards.card import (
    CARDS,
    SUIT_WORDS,
    SUITS,
    VALUES,
    Card,
    card_name,
    spoken_name,
    symbol_name,
)
from labkit.cards.deck import in_rows
from labkit.exercises.comparing import guarded_call
from labkit.exercises.exercise import Case, Exercise, Failure, Mistake
from labkit.exercises.technique import reference_failure
from labkit.text import counted


def _name_from_a_card(answer: Any) -> Failure | None:
    """`str(Card(rank))` is labkit's answer, but printing a card to look at it is fine."""
    real_repr = Card.__repr__
    Card.__repr__ = lambda self: "??"  # type: ignore[method-assign]
    try:
        name = guarded_call(answer, 21).value
    finally:
        Card.__repr__ = real_repr  # type: ignore[method-assign]
    if isinstance(name, str) and "?" in name:
        return reference_failure("str(Card(rank))", (21,))
    return None


def _explain_name(rank: int) -> str:
    first = rank - rank % 13
    suit = SUIT_WORDS[CARDS[rank].suit]
    return (
        f"Rank {rank} is the {spoken_name(CARDS[rank])}: the {suit} have the ranks {first} to "
        f"{first + 12}, from the two up to the ace. A name is the value's letter, then the suit's."
    )


CARD_NAME = Exercise(
    name="card_name",
    points=5,
    solution=lambda rank: card_name(rank),  # Printing a card calls card_name, and is allowed.
    cases=lambda: [(rank,) for rank in range(52)],
    explain=_explain_name,
    must_not_call=[card_name, symbol_name],
    test=_name_from_a_card,
    mistakes=[
        Mistake(
            "suit and value are mixed up",
            "You change suit with every card. A new deck has all 13 clubs first, "
            "so the value changes with every card, and the suit every 13.",
            acts_like=lambda rank: VALUES[rank // 4] + SUITS[rank % 4],
        ),
        Mistake(
            "the suit comes before the value",
            "Both letters are right. Which of them comes first?",
            acts_like=lambda rank: card_name(rank)[::-1],
        ),
        Mistake(
            "10 in place of T",
            "Every name is two characters long, so a ten is written T.",
            acts_like=lambda rank: card_name(rank).replace("T", "10"),
        ),
        Mistake(
            "returns a Card",
            "A name is a string of two characters, which you put together yourself.",
            symptom=lambda call: isinstance(call.value, Card),
        ),
        Mistake(
            "the ace is low",
            "In this deck each suit runs from the two up to the ace.",
            acts_like=lambda rank: "A23456789TJQK"[rank % 13] + SUITS[rank // 13],
        ),
    ],
    hints=[
        "Each suit has 13 cards. Ranks 0 to 12 are clubs, and 13 to 25 are diamonds.",
        "rank // 13 counts the whole suits before this card. rank % 13 is its place in its suit.",
        'Pick a letter from "23456789TJQKA" with one of those numbers, and a letter from "CDHS" '
        "with the other. Join them with +, and return the result.",
    ],
)


def _row_cases() -> Iterator[Case]:
    for count in (*range(8), 51, 52):
        for per_row in (1, 2, 3, 4, 13):
            yield list(CARDS[:count]), per_row


IN_ROWS = Exercise(
    name="in_rows",
    points=5,
    solution=in_rows,
    cases=_row_cases,
    explain=lambda cards, per_row: (
        f"The cards stay in order, and each row is a list of {counted(per_row, 'card')}. "
        "The last may be shorter, and none is empty."
    ),
    mistakes=[
        Mistake(
            "the short last row is lost",
            "Your full rows are right. What becomes of the cards that are left over?",
            acts_like=lambda cards, n: [row for row in in_rows(cards, n) if len(row) == n],
        ),
        Mistake(
            "an empty row is added",
            "When no cards are left over, there is no last row to add.",
            acts_like=lambda cards, n: [cards[i : i + n] for i in range(0, len(cards) + 1, n)],
            when=lambda call: call.value in (call.expected, [*call.expected, []]),
        ),
        Mistake(
            "one flat list",
            "The result is a list of lists, with each row as one item.",
            acts_like=lambda cards, n: cards,
        ),
    ],
    hints=[
        "A slice gives one row: cards[0:3] is the first three cards, and cards[3:6] the next.",
        "range(0, len(cards), per_row) gives the place where each row starts.",
        "Start with an empty list of rows. For each start, append the slice from start to "
        "start + per_row. After the loop, return the rows.",
    ],
)
