"""The exercises on counting a hand."""

from collections.abc import Callable
from functools import cache

from labkit.blackjack import rules
from labkit.blackjack.rules import dealer_hits, hand_value, is_soft
from labkit.cards.card import parse_cards
from labkit.course.blackjack.hands import WRONG_TOTALS, Hand, aces, all_hands, high, low
from labkit.exercises.comparing import guarded_call
from labkit.exercises.exercise import Call, Case, Exercise, Mistake
from labkit.exercises.values import is_number
from labkit.tracing.uses.names import code_has


@cache
def _cases() -> list[Case]:
    return [(hand,) for hand in all_hands()]


def _suit_matters(call: Call) -> bool:
    """Two fives are worth the same, unless the student's code goes by `rank`."""
    if call.problem is not None or not code_has(call.function, r"\.rank\b"):
        return False
    fives = parse_cards("5C 5S 5C")
    club, spade, again = (guarded_call(call.function, [five]).value for five in fives)
    return is_number(club) and is_number(spade) and spade != club == again


_USES_RANK = Mistake(
    "uses rank, not value",
    "rank is a card's place in a new deck, 0 to 51. value is 2 to 14 in every suit.",
    symptom=_suit_matters,
)


def _explain_total(cards: Hand) -> str:
    counts = [rules.pips(card) for card in cards]
    if is_soft(cards):
        counts[counts.index(1)] = 11
    text = f"The cards count {' + '.join(map(str, counts))}."
    if aces(cards):
        return f"{text} An ace counts 11 only if the total is then 21 or less."
    if any(card.value > 10 for card in cards):
        return f"{text} The jack, queen and king each count 10."
    return f"{text} Only an ace can count less than it shows."


def _explain_soft(cards: Hand) -> str:
    if not aces(cards):
        return "A hand with no ace is never soft, whatever its total. An ace's value is 14."
    if is_soft(cards):
        return f"An ace can count 11 here, as that makes {hand_value(cards)}, which is not over 21."
    return f"No ace can count 11 here, as that would make {low(cards) + 10}."


def _explain_hit(cards: Hand) -> str:
    kind = "soft" if is_soft(cards) else "hard"
    return (
        f"The hand's total is a {kind} {hand_value(cards)}. The dealer hits every total below 17, "
        "and a soft 17, and nothing else."
    )


HAND_VALUE = Exercise(
    name="hand_value",
    points=12,
    solution=hand_value,
    cases=_cases,
    explain=_explain_total,
    mistakes=[*WRONG_TOTALS, _USES_RANK],
    must_not_call=[rules.total_and_soft, rules.best_total],
    hints=[
        "A card's value is 2 to 14. The jack, queen and king (11 to 13) count 10; 14 is the ace.",
        "Count every ace as 1 at first. At most one can count 11, since two would make 22.",
        "Add up the cards with aces as 1, and note whether you met an ace. If you did, and 10 "
        "more would not go over 21, add 10. Return the total.",
    ],
)

IS_SOFT = Exercise(
    name="is_soft",
    points=8,
    solution=is_soft,
    cases=_cases,
    explain=_explain_soft,
    must_not_call=[rules.total_and_soft, rules.best_total],
    mistakes=[
        Mistake(
            "any ace makes the hand soft",
            "A hand is soft only while an ace counts 11. Here every ace has to count 1.",
            lambda cards: aces(cards) > 0,
        ),
        Mistake(
            "any ace makes the hand soft, unless it is bust",
            "A hand can stay under 22 by counting every ace as 1, and then it is hard.",
            lambda cards: aces(cards) > 0 and hand_value(cards) <= 21,
        ),
        Mistake(
            "a hand with two aces is never soft",
            "It is enough that one ace counts 11. The others count 1.",
            lambda cards: aces(cards) > 0 and high(cards) <= 21,
        ),
        Mistake(
            "a hand with no ace is soft",
            "There is room for 10 more, but only an ace can use it.",
            lambda cards: low(cards) <= 11,
        ),
    ],
    hints=[
        "A hand is soft when one of its aces counts 11, so two things have to be true.",
        "With every ace as 1, how large can the total be, and still have room for 10 more?",
        "Add up the cards with aces as 1. Return whether there is an ace and that total is 11 "
        "or less.",
    ],
)


def _hits_17_if(is_hit: Callable[[Hand], bool]) -> Callable[[Hand], bool]:
    return lambda cards: hand_value(cards) < 17 or (hand_value(cards) == 17 and is_hit(cards))


DEALER_HITS = Exercise(
    name="dealer_hits",
    points=8,
    solution=dealer_hits,
    cases=_cases,
    explain=_explain_hit,
    must_not_call=[rules.dealer_hits_total],
    mistakes=[
        Mistake(
            "stands on soft 17",
            "At this table the dealer hits a 17 in which an ace counts 11.",
            _hits_17_if(lambda cards: False),
        ),
        Mistake("hits every 17", "The dealer stands on a hard 17.", _hits_17_if(lambda _: True)),
        Mistake(
            "soft 17 is missed on three or more cards",
            "An ace and a six is not the only soft 17. Ask whether the hand is soft.",
            _hits_17_if(lambda cards: is_soft(cards) and len(cards) == 2),
        ),
        Mistake(
            "any 17 with an ace is taken for soft",
            "If every ace has to count 1, the 17 is hard, and the dealer stands.",
            _hits_17_if(lambda cards: aces(cards) > 0),
        ),
        Mistake(
            "hits every soft hand",
            "The dealer stands on soft 18 and above. Only at 17 does softness matter.",
            lambda cards: hand_value(cards) < 17 or is_soft(cards),
        ),
    ],
    hints=[
        "You have already written the two functions that this one needs.",
        "Below 17 the dealer always hits, and above 17 never. What decides it at exactly 17?",
        "Get the total from hand_value. Return True if it is below 17, or if it is 17 and is_soft "
        "says yes. Otherwise return False.",
    ],
)
