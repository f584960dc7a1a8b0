"""The rule exercises of 06_blackjack."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from labkit.blackjack import rules
from labkit.blackjack.rules import dealer_hits, hand_value, is_natural, is_soft, settle, showdown
from labkit.cards.card import parse_cards
from labkit.exercises.course.hands import (
    WRONG_TOTALS,
    Hand,
    aces,
    all_hands,
    final_hands,
    high,
    low,
)
from labkit.exercises.course.shoe import NEW_SHOE
from labkit.exercises.exercise import Call, Case, Exercise, Mistake, Shape
from labkit.exercises.offstage import act
from labkit.exercises.shapes import NUMBER, YES_OR_NO
from labkit.exercises.values import is_number

NOTEBOOK = "06_blackjack"

Settle = Callable[[Hand, Hand, float], float]

_hand_exercise = partial(Exercise, notebook=NOTEBOOK, cases=lambda: [(h,) for h in all_hands()])


def _suit_matters(answer: Any, call: Call) -> Mistake | None:
    """Two fives are worth the same, unless her code reads `rank`."""
    club, spade = (act(answer, parse_cards(name)) for name in ("5C", "5S"))
    if is_number(club.value) and is_number(spade.value) and club.value != spade.value:
        advice = "rank is a card's place in a new deck, 0 to 51. value is 2 to 14 in every suit."
        return Mistake("uses rank, not value", advice)
    return None


HAND_VALUE = _hand_exercise(
    name="hand_value",
    points=12,
    solution=hand_value,
    shortcuts=[rules.total_and_soft, rules.best_total],
    shape=Shape(
        "a whole number",
        lambda call: is_number(call.value) and 0 <= call.value < 10**6 and call.value % 1 == 0,
    ),
    mistakes=[Mistake(name, advice, total) for name, advice, total in WRONG_TOTALS],
    explain=_suit_matters,
    hints=[
        "A card's value is 2 to 14. The jack, queen and king (11 to 13) count 10; 14 is the ace.",
        "Count every ace as 1 at first. At most one can count 11, since two would make 22.",
        "Add up the cards with aces as 1, and note whether you met an ace. If you did, and 10 "
        "more would not go over 21, add 10. Return the total.",
    ],
)

IS_SOFT = _hand_exercise(
    name="is_soft",
    points=8,
    solution=is_soft,
    shortcuts=[rules.total_and_soft, rules.best_total],
    shape=YES_OR_NO,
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
            "every ace is counted as 11",
            "It is enough that one ace counts 11. The others count 1.",
            lambda cards: aces(cards) > 0 and high(cards) <= 21,
        ),
        Mistake(
            "off by one at 21",
            "A total of exactly 21 is not bust, so it can be soft.",
            lambda cards: is_soft(cards) and hand_value(cards) < 21,
        ),
        Mistake(
            "a hand with no ace is soft",
            "There is room for 10 more, but only an ace can use it.",
            lambda cards: low(cards) <= 11,
        ),
        Mistake(
            "only two cards can be soft",
            "A longer hand is soft too, as long as an ace still counts 11.",
            lambda cards: is_soft(cards) and len(cards) <= 2,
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


DEALER_HITS = _hand_exercise(
    name="dealer_hits",
    points=8,
    solution=dealer_hits,
    shortcuts=[rules.dealer_hits_total],
    shape=YES_OR_NO,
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
            "soft 17 is missed with two or more aces",
            "It is enough that one ace counts 11. The others count 1.",
            _hits_17_if(lambda cards: is_soft(cards) and aces(cards) == 1),
        ),
        Mistake(
            "hits every soft hand",
            "The dealer stands on soft 18 and above. Only at 17 does softness matter.",
            lambda cards: hand_value(cards) < 17 or is_soft(cards),
        ),
        Mistake(
            "off by one: stands on 16",
            "The dealer hits everything below 17, which includes 16.",
            when=lambda call: hand_value(call.args[0]) == 16 and call.value is False,
        ),
        Mistake(
            "the answer is the wrong way round",
            "True means that the dealer takes another card.",
            lambda cards: not dealer_hits(cards),
        ),
    ],
    hints=[
        "You have already written the two functions that this one needs.",
        "Below 17 the dealer always hits, and above 17 never. What decides it at exactly 17?",
        "Get the total from hand_value. Return True if it is below 17, or if it is 17 and is_soft "
        "says yes. Otherwise return False.",
    ],
)


def _rounds() -> Iterator[Case]:
    pairs = sorted(product(final_hands(), repeat=2), key=lambda pair: len(pair[0] + pair[1]))
    for player, dealer in pairs:
        yield from ((player, dealer, bet) for bet in (10, 5))


def _except_when(applies: Callable[[Hand, Hand], bool], pays: float) -> Settle:
    """The right rule, except that it pays this many times the bet when `applies`."""
    return lambda p, d, bet: pays * bet if applies(p, d) else settle(p, d, bet)


def _by_totals(player: Hand, dealer: Hand, bet: float) -> float:
    return bet * showdown(hand_value(player), hand_value(dealer))


def _is_push(player: Hand, dealer: Hand) -> bool:
    return settle(player, dealer, 1) == 0


def _both_bust(player: Hand, dealer: Hand) -> bool:
    return min(hand_value(player), hand_value(dealer)) > 21


_BUST_FIRST = "A player who goes over 21 has lost, whatever the dealer holds. Test that first."
_PUSH = "Equal hands push: nobody wins, and the gain is 0."

WRONG_SETTLEMENTS: list[tuple[str, str, Settle]] = [
    (
        "a natural is treated like any other 21",
        "21 from the first two cards pays 3:2, and beats a 21 of three cards.",
        _by_totals,
    ),
    (
        "any 21 is paid as a natural",
        "Only 21 from two cards is a natural. Look at the number of cards too.",
        lambda p, d, bet: (
            1.5 * bet if hand_value(p) == 21 != hand_value(d) else _by_totals(p, d, bet)
        ),
    ),
    (
        "any 21 is paid as a natural",
        "Only 21 from two cards is a natural. Look at the number of cards too.",
        _except_when(lambda p, d: hand_value(p) == 21 and not is_natural(d), 1.5),
    ),
    ("ties are lost", _PUSH, _except_when(_is_push, -1)),
    ("ties are lost", _PUSH, _except_when(lambda p, d: _is_push(p, d) and not is_natural(p), -1)),
    ("ties are won", _PUSH, _except_when(_is_push, 1)),
    ("ties are won", _PUSH, _except_when(lambda p, d: _is_push(p, d) and not is_natural(p), 1)),
    (
        "3:2 is rounded down",
        "A natural on a bet of 5 wins 7.5. // and int() drop the half; / and * 1.5 keep it.",
        lambda p, d, bet: int(settle(p, d, bet)),
    ),
    (
        "3:2 is rounded",
        "A natural on a bet of 5 wins 7.5, and the half is paid.",
        lambda p, d, bet: round(settle(p, d, bet)),
    ),
    (
        "a natural pays even money",
        "A natural pays 3:2, which is 1.5 times the bet.",
        lambda p, d, bet: min(settle(p, d, bet), bet),
    ),
    (
        "two naturals do not push",
        "When the dealer has a natural too, nobody wins.",
        _except_when(lambda p, d: is_natural(p), 1.5),
    ),
    (
        "the dealer's natural is missed",
        "The dealer's natural beats every hand but another natural, even a 21 of three cards.",
        _except_when(lambda p, d: hand_value(p) == 21 and is_natural(d), 0),
    ),
    (
        "a natural ties with a 21 of three cards",
        "A natural beats a 21 of three cards, on either side. Test for it before a tie.",
        _except_when(lambda p, d: hand_value(p) == hand_value(d) == 21, 0),
    ),
    ("a bust player wins when the dealer busts", _BUST_FIRST, _except_when(_both_bust, 1)),
    ("two bust hands push", _BUST_FIRST, _except_when(_both_bust, 0)),
    (
        "two bust hands push",
        _BUST_FIRST,
        _except_when(lambda p, d: _both_bust(p, d) and hand_value(p) == hand_value(d), 0),
    ),
    (
        "a bust dealer wins",
        "A dealer who goes over 21 loses to any hand that is still in.",
        _except_when(lambda p, d: hand_value(d) > 21 and not is_natural(p), -1),
    ),
    (
        "the stake is counted in the gain",
        "Return only what the player gains or loses: 0 for a push, and -bet for a loss.",
        lambda p, d, bet: bet + settle(p, d, bet),
    ),
]

SETTLE = Exercise(
    name="settle",
    notebook=NOTEBOOK,
    points=14,
    solution=settle,
    shortcuts=[showdown],
    cases=_rounds,
    shape=NUMBER,
    mistakes=[Mistake(name, advice, wrong) for name, advice, wrong in WRONG_SETTLEMENTS],
    hints=[
        "Write the ways in which a round can end on paper, and think about which must come first.",
        "A natural is two cards that make 21. Deal with a bust player and with naturals before "
        "you compare any totals.",
        "In this order: a bust player loses; two naturals push; the player's natural wins "
        "1.5 × bet; the dealer's natural wins; a bust dealer loses; the higher total wins; "
        "equal totals push.",
    ],
)

EXERCISES: tuple[Exercise, ...] = (NEW_SHOE, HAND_VALUE, IS_SOFT, DEALER_HITS, SETTLE)
