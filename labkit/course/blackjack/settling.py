"""The settle exercise."""

from collections.abc import Callable
from functools import cache
from itertools import product

from labkit.blackjack.rules import hand_value, is_natural, settle, showdown
from labkit.course.blackjack.hands import Hand, final_hands
from labkit.exercises.exercise import Case, Exercise, Mistake

Settle = Callable[[Hand, Hand, float], float]


@cache
def _rounds() -> list[Case]:
    pairs = sorted(product(final_hands(), repeat=2), key=lambda pair: len(pair[0] + pair[1]))
    return [(player, dealer, bet) for (player, dealer), bet in product(pairs, (10, 5))]


def _except_when(applies: Callable[[Hand, Hand], bool], pays: float) -> Settle:
    """The right rule, except that it pays this many times the bet when `applies`."""

    def wrong_settle(player: Hand, dealer: Hand, bet: float) -> float:
        if applies(player, dealer):
            return pays * bet
        return settle(player, dealer, bet)

    return wrong_settle


def _by_totals(player: Hand, dealer: Hand, bet: float) -> float:
    return bet * showdown(hand_value(player), hand_value(dealer))


def _is_push(player: Hand, dealer: Hand) -> bool:
    return settle(player, dealer, 1) == 0


def _both_bust(player: Hand, dealer: Hand) -> bool:
    return min(hand_value(player), hand_value(dealer)) > 21


_ANY_21 = (
    "any 21 is paid as a natural",
    "Only 21 from two cards is a natural. Look at the number of cards too.",
)
_BUST_FIRST = "A player who goes over 21 has lost, whatever the dealer holds. Test that first."
_PUSH = "Equal hands push: nobody wins, and the gain is 0."

WRONG_SETTLEMENTS: list[tuple[str, str, Settle]] = [
    (
        "a natural is treated like any other 21",
        "21 from the first two cards pays 3:2, and beats a 21 of three cards.",
        _by_totals,
    ),
    (
        *_ANY_21,
        lambda p, d, bet: (
            1.5 * bet if hand_value(p) == 21 != hand_value(d) else _by_totals(p, d, bet)
        ),
    ),
    (
        *_ANY_21,
        _except_when(lambda p, d: hand_value(p) == 21 and not is_natural(d), 1.5),
    ),
    ("ties are lost", _PUSH, _except_when(_is_push, -1)),
    ("ties are lost", _PUSH, _except_when(lambda p, d: _is_push(p, d) and not is_natural(p), -1)),
    (
        "3:2 is rounded down",
        "A natural on a bet of 5 wins 7.5, and the half is paid.",
        lambda p, d, bet: int(settle(p, d, bet)),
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


def _explain(player: Hand, dealer: Hand, bet: float) -> str:
    if is_natural(player) and is_natural(dealer):
        return "Both hands are naturals, so they push."
    if is_natural(player):
        return "The player has a natural, 21 from two cards. That pays exactly 1.5 times the bet."
    if is_natural(dealer):
        return "The dealer has a natural, 21 from two cards. That beats any hand but a natural."
    totals = f"The player has {hand_value(player)}, and the dealer {hand_value(dealer)}."
    if hand_value(player) > 21:
        return f"{totals} A player who is bust loses, whatever the dealer has."
    if hand_value(dealer) > 21:
        return f"{totals} A dealer who is bust loses to a player who is not."
    if _is_push(player, dealer):
        return f"{totals} {_PUSH}"
    return f"{totals} Neither is a natural, so the higher total wins the bet."


SETTLE = Exercise(
    name="settle",
    points=14,
    solution=settle,
    must_not_call=[showdown],
    cases=_rounds,
    explain=_explain,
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
