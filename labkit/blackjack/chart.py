"""A strategy, and its chart: the move that it makes in every situation."""

from collections.abc import Callable
from typing import NamedTuple

from labkit.blackjack.rules import Rules, dealer_hits_total, is_natural_total
from labkit.errors import BadType, BadValue

Strategy = Callable[[int, bool, int, bool], str]

MOVES = ("hit", "stand", "double")
UPCARDS = range(2, 12)  # A strategy is told of an ace as 11.
TOTALS = [(total, False) for total in range(4, 22)] + [(total, True) for total in range(12, 22)]


class Situation(NamedTuple):
    """All that a strategy is told."""

    total: int
    soft: bool
    upcard: int
    can_double: bool

    @property
    def name(self) -> str:
        """The situation in words: "soft 18 against an ace"."""
        upcard = {8: "an 8", 11: "an ace"}.get(self.upcard, f"a {self.upcard}")
        kind = "soft" if self.soft else "hard"
        return f"{kind} {self.total} against {upcard}"


Chart = dict[Situation, str]


def _all_situations() -> list[Situation]:
    situations = []
    for total, soft in TOTALS:
        for upcard in UPCARDS:
            # A natural ends the round, so nobody is ever offered a double on one.
            if not is_natural_total(total, 2):
                situations.append(Situation(total, soft, upcard, can_double=True))
            situations.append(Situation(total, soft, upcard, can_double=False))
    return situations


SITUATIONS = _all_situations()


def no_move(situation: Situation, what_happened: str) -> BadValue:
    """The error for a strategy that gave no legal move. It names the hand."""
    return BadValue(f"On {situation.name}, strategy{tuple(situation)} {what_happened}")


def chart_of(strategy: Strategy) -> Chart:
    """The strategy's move in every situation. It is asked about each just once."""
    require_strategy(strategy)
    chart = {}
    for situation in SITUATIONS:
        try:
            move = strategy(*situation)
        except Exception as error:
            raise no_move(situation, f"raised {error!r}.") from error
        chart[situation] = legal_move(situation, move)
    return chart


def require_strategy(strategy: Strategy) -> None:
    """Refuse anything that cannot be called."""
    if not callable(strategy):
        raise BadType(
            f"A strategy is a function, not {strategy!r}. Pass its name, with no brackets."
        )


def legal_move(situation: Situation, move: object) -> str:
    """The move that a strategy returned, if the rules allow it."""
    if move is None:
        raise no_move(situation, "returned None. Does every path end in a return?")
    if not isinstance(move, str) or move not in MOVES:
        raise no_move(situation, f'returned {move!r:.60}. A move is "hit", "stand" or "double".')
    if move == "double" and not situation.can_double:
        raise no_move(
            situation,
            'returned "double", but can_double is False. '
            "You may double only on your first two cards, and with the money for it.",
        )
    return move


def upcard_number(card_pips: int) -> int:
    """The upcard as a strategy is told of it."""
    return 11 if card_pips == 1 else card_pips


def copy_the_dealer(total: int, soft: bool, upcard: int, can_double: bool) -> str:
    """The strategy of playing your hand as the house rules make the dealer play."""
    return "hit" if dealer_hits_total(total, soft) else "stand"


def dealers_chart(rules: Rules) -> Chart:
    """The chart of playing your hand as these rules make the dealer play."""
    chart = {}
    for situation in SITUATIONS:
        hits = dealer_hits_total(situation.total, situation.soft, rules)
        chart[situation] = "hit" if hits else "stand"
    return chart
