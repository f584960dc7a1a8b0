"""The coach at the BlackJack table: the odds of each move, and a chart of the bankroll."""

import operator
from collections import deque
from collections.abc import Callable
from html import escape

import ipywidgets as widgets

from labkit.blackjack.chart import MOVES
from labkit.blackjack.decisions import Decision
from labkit.blackjack.game import Game, dollars
from labkit.blackjack.rules import STARTING_BANKROLL
from labkit.errors import UserError
from labkit.views.bundling import bundle
from labkit.views.html_view import HtmlView, note, signed
from labkit.views.svg_plot import Plot, round_numbers
from labkit.widgets.core.panel import set_visible

ROUNDS_CHARTED = 200

_DID = {"hit": "hit", "stand": "stood on", "double": "doubled on"}
_DOING = {"hit": "Hitting", "stand": "Standing", "double": "Doubling"}


class _CoachView(HtmlView):
    _css = bundle("widgets/blackjack/coach.css")


class Coach:
    """Follows a game. A table shows `switch` among its controls, and `report` below them."""

    def __init__(self, game: Game, attempt: Callable[..., object] = operator.call) -> None:
        self.switch = widgets.Checkbox(description="Coach", value=False, indent=False)
        self.report = _CoachView()
        self.switch.observe(lambda _: attempt(self._draw), "value")
        self.follow(game)

    def follow(self, game: Game) -> None:
        """Start afresh, with a new game."""
        self._lost = False
        self._facing = Decision(game) if game.in_round else None
        self._choices: list[tuple[Decision, str]] = []
        self._rounds = 0
        self._bankrolls = deque([game.bankroll], maxlen=ROUNDS_CHARTED + 1)
        self._draw()

    def after(self, move: str, game: Game) -> None:
        """Take note of a move ("deal", "hit", "stand" or "double") and the game as it left it."""
        if self._facing is None:
            self._choices = []
        else:
            self._choices.append((self._facing, move))
        self._facing = Decision(game) if game.in_round else None
        if not game.in_round:
            self._rounds += 1
            self._lost = game.gain < 0
            self._bankrolls.append(game.bankroll)
        self._draw()

    def _draw(self) -> None:
        set_visible(self.report, self.switch.value)
        if not self.switch.value:
            self.report.show("")
            return
        try:
            if self._facing:
                html, spoken = _advice(self._facing)
            else:
                html, spoken = _in_words(self._review())
        except UserError as refusal:
            html, spoken = _in_words([str(refusal)])
        chart = _bankroll_chart(list(self._bankrolls), self._rounds)
        self.report.show(f'<div class="labkit-coach"><div>{html}</div>{chart}</div>', spoken)

    def _review(self) -> list[str]:
        if not self._rounds:
            return ["Deal, and the coach will work out each move from the cards you have not seen."]
        if not self._choices:
            return ["That round ended at the deal, so you had no choice to make."]
        regrets = []
        for decision, move in self._choices:
            if decision.cost(move):
                regrets.append(_regret(decision, move))
        if regrets:
            return regrets
        luck = " Even the best play often loses." if self._lost else ""
        return [f"You made the best choice at every turn.{luck}"]


def _advice(decision: Decision) -> tuple[str, str]:
    """A tile for each move and the chances of a bust, as HTML and as words to announce."""
    risks = (
        f"If you take a card, you bust {decision.advice.player_busts:.1%} of the time. "
        f"If you stand, the dealer busts {decision.advice.dealer_busts:.1%} of the time."
    )
    tiles = "".join(_tile(decision, move) for move in MOVES)
    heading = note(f"Expected return for each $1 bet, on {decision.situation.name}")
    values = ", ".join(f"{move} {signed(value, 3)}" for move, value in decision.options.items())
    return (
        f'{heading}<div class="labkit-moves">{tiles}</div><p>{risks}</p>',
        f"The coach says {decision.best}. Expected returns: {values}. {risks}",
    )


def _tile(decision: Decision, move: str) -> str:
    label = move.title()
    if move in decision.options:
        kind = "poorer" if decision.cost(move) else "best"
        value = signed(decision.options[move], 3)
    else:
        kind = "barred"
        value = "not allowed"
    if kind == "best":
        label += " <b>✓ best</b>"
    return (
        f'<div class="labkit-move" data-move="{move}" data-kind="{kind}">'
        f"<span>{label}</span> <strong>{value}</strong></div>"
    )


def _regret(decision: Decision, move: str) -> str:
    cost = decision.cost(move)
    amount = dollars(cost) if cost >= 0.005 else "less than a cent"
    return (
        f"You {_DID[move]} {decision.situation.name}. {_DOING[decision.best]} was better: "
        f"on average, your choice costs {amount} on a {dollars(decision.bet)} bet."
    )


def _in_words(sentences: list[str]) -> tuple[str, str]:
    html = "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)
    return html, " ".join(sentences)


def _bankroll_chart(bankrolls: list[float], rounds: int) -> str:
    first = rounds + 1 - len(bankrolls)
    last = max(rounds, 10)
    low, high = min(bankrolls), max(bankrolls)
    amounts = round_numbers(max(low - 5, 0), high + 5, steps=3)
    x_axis = {first: str(first), (first + last) / 2: "rounds", last: str(last)}
    plot = Plot(270, 112, x_axis, {amount: dollars(amount) for amount in amounts})
    if amounts[0] <= STARTING_BANKROLL <= amounts[-1]:
        plot.line([(first, STARTING_BANKROLL), (last, STARTING_BANKROLL)], "mark")
    plot.line(enumerate(bankrolls, start=first), "main")
    plot.dot((rounds, bankrolls[-1]))
    description = (
        f"Your bankroll from round {first} to round {rounds}: it began at {dollars(bankrolls[0])}, "
        f"ranged from {dollars(low)} to {dollars(high)}, and is now {dollars(bankrolls[-1])}."
    )
    return f"<div>{note('Your bankroll')}{plot.svg(description)}</div>"
