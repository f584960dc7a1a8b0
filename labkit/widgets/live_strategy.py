"""The strategy that a panel runs: hers, or basic strategy until she has written one."""

from labkit.blackjack.basic import basic_chart
from labkit.blackjack.chart import (
    SITUATIONS,
    Chart,
    Strategy,
    legal_move,
    no_move,
    require_strategy,
)
from labkit.blackjack.rules import Rules
from labkit.tracing.guard import Guard
from labkit.tracing.stand_ins import PRINTED_KEPT
from labkit.tracing.starters import is_starter
from labkit.widgets.live_code import look_up


class LiveStrategy:
    """Her `strategy`, looked up afresh at each use and run under the guard."""

    def __init__(self, handed: Strategy | None) -> None:
        if handed is not None:
            require_strategy(handed)
        self._handed = handed
        self.is_hers = False
        self.printed = ""

    @property
    def label(self) -> str:
        """Whose strategy was used last."""
        return "your strategy" if self.is_hers else "basic strategy"

    def chart(self, rules: Rules) -> Chart:
        """Her move in every situation, or basic strategy's while hers is a starter."""
        function = look_up(self._handed)
        self.is_hers = not is_starter(function)
        if not self.is_hers:
            return basic_chart(rules)
        chart = {}
        with Guard(function) as guard:
            for situation in SITUATIONS:
                outcome = guard.call(*situation)
                self.printed = (self.printed + outcome.printed)[-PRINTED_KEPT:]
                if outcome.problem:
                    raise no_move(situation, f"gave no move.\n{outcome.problem.message}")
                chart[situation] = legal_move(situation, outcome.value)
        return chart
