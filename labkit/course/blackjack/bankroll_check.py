"""Says where the money went wrong in the student's game, and names the mistake if it is known."""

from collections.abc import Callable
from typing import Any

from labkit.blackjack.game import Game
from labkit.blackjack.rules import STARTING_BANKROLL, dealer_hits, hand_value, settle
from labkit.course.blackjack.playing import Played, Turn
from labkit.course.blackjack.settling import WRONG_SETTLEMENTS
from labkit.course.blackjack.stages import play
from labkit.exercises.exercise import Failure, Mistake
from labkit.exercises.values import same, show

_NATURAL = Mistake(
    "a natural does not end the round",
    "If either hand is 21 after the first four cards, settle the bet at once.",
)
_NO_DEAL = Mistake("Deal is off between rounds", "However a round ends, bring Deal back.")


def _play_reference(played: Played, **functions: Any) -> Game:
    return play(played.scenario.shoe(), played.moves, **functions)


def _with(**functions: Any) -> Callable[[Played], float]:
    return lambda played: _play_reference(played, **functions).bankroll


def _two_cards_each(played: Played) -> float:
    first, second, third, *rest = played.scenario.shoe()
    return play([first, third, second, *rest], played.moves).bankroll


_WRONG_GAMES: list[tuple[str, str, Callable[[Played], float]]] = [
    (
        "the bankroll never changes",
        "When a round ends, add what settle returns to self.bankroll.",
        lambda played: STARTING_BANKROLL,
    ),
    (
        "the cards are dealt in another order",
        "They go one at a time: player, dealer, player, dealer.",
        _two_cards_each,
    ),
    (
        "deals from the back of the shoe",
        "pop() takes the last card. The front of the shoe is place 0.",
        lambda played: play(played.scenario.shoe()[::-1], played.moves).bankroll,
    ),
    (
        "the dealer never draws",
        "After Stand, the dealer takes cards for as long as dealer_hits says so.",
        _with(dealer_hits=lambda cards: False),
    ),
    (
        "the dealer draws only once",
        "The dealer may need several cards, so keep asking dealer_hits.",
        _with(dealer_hits=lambda cards: len(cards) == 2 and dealer_hits(cards)),
    ),
    (
        "the dealer stands on soft 17",
        "At this table the dealer hits a 17 in which an ace counts 11.",
        _with(dealer_hits=lambda cards: hand_value(cards) < 17),
    ),
    (
        "the bet is taken twice",
        "settle gives the whole gain or loss. If Deal takes the bet, give it back at the end.",
        _with(settle=lambda player, dealer, bet: settle(player, dealer, bet) - bet),
    ),
    *((name, advice, _with(settle=wrong)) for name, advice, wrong in WRONG_SETTLEMENTS),
]


def bankroll_failure(played: Played, history: list[Played]) -> Failure:
    """The first wrong move of a game that went wrong. `history` is all that the game played."""
    last = played.turns[-1]
    game = _play_reference(played)
    mistake = played.scenario.tests
    if same(played.bankroll, game.bankroll):
        text = "That click should change nothing, but your game took from the shoe."
        return played.failure(last, text, mistake)
    known = _known_mistake(history)
    blocked = _first_blocked_click(played)
    if blocked and (not known or played.bankroll == STARTING_BANKROLL):
        text = f"{blocked.move} was greyed out or hidden, so it could not be clicked."
        # Hit and Stand are also off if Deal did nothing, which is another mistake.
        if mistake is None and blocked.move == "Deal":
            mistake = _NO_DEAL
        return played.failure(blocked, text, mistake)
    if last.why_illegal:
        right = f"That click should leave the bankroll at {game.bankroll:g}."
    else:
        right = (
            f"That ends with {show(game.player)} for the player and {show(game.dealer)} for the "
            f"dealer, and a bankroll of {game.bankroll:g}."
        )
        unpaid = played.bankroll in (STARTING_BANKROLL, STARTING_BANKROLL - game.bet)
        if unpaid and len(played.moves) == 2:
            mistake = _NATURAL
    if known:
        mistake = known
    return played.failure(last, f"{right} Yours was {show(played.bankroll)}.", mistake)


def _first_blocked_click(played: Played) -> Turn | None:
    for turn in played.turns:
        # A game may stand on 21 by itself.
        has_stood = turn.move == "Stand" and hand_value(turn.player) == 21
        if not (turn.was_clicked or turn.why_illegal or has_stood):
            return turn
    return None


def _known_mistake(history: list[Played]) -> Mistake | None:
    matches = {}
    for name, advice, bankroll_after in _WRONG_GAMES:
        if all(same(played.bankroll, bankroll_after(played)) for played in history):
            matches[name] = Mistake(name, advice)
    if len(matches) != 1:
        return None
    [mistake] = matches.values()
    return mistake
