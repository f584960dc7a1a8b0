"""Names the mistake in a game whose money went wrong, if its play is evidence of one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from labkit.blackjack.game import Game
from labkit.blackjack.rules import STARTING_BANKROLL, dealer_hits, hand_value, settle
from labkit.cards.card import Card
from labkit.course.blackjack.playing import Played, Turn
from labkit.course.blackjack.settling import WRONG_SETTLEMENTS
from labkit.course.blackjack.shown_hands import shown_hands, shows
from labkit.course.blackjack.stages import play
from labkit.exercises.exercise import Mistake, Move
from labkit.exercises.values import same

_NATURAL = Mistake(
    "a natural does not end the round",
    "If either hand is 21 after the first four cards, settle the bet at once.",
)
_GOOD_BET = Mistake(
    "a legal bet is refused", "A bet of 1 is allowed, and so is the whole bankroll."
)
_LATE_BET = Mistake(
    "the bet box is read in mid-round",
    "Deal stores the bet as a round starts. Settle with that, whatever the box holds by then.",
)


WrongGame = Callable[[list[Card], list[Move]], Game]  # It plays a shoe with these moves.


def _with(**functions: Any) -> WrongGame:
    return partial(play, **functions)


def _two_cards_each(shoe: list[Card], moves: list[Move]) -> Game:
    first, second, third, *rest = shoe
    return play([first, third, second, *rest], moves)


_WRONG_GAMES: list[tuple[str, str, WrongGame]] = [
    (
        "the bankroll never changes",
        "When a round ends, give settle both hands and the bet. Add its result to self.bankroll.",
        _with(settle=lambda player, dealer, bet: 0),
    ),
    (
        "the cards are dealt in another order",
        "They go one at a time: player, dealer, player, dealer.",
        _two_cards_each,
    ),
    (
        "deals from the back of the shoe",
        "pop() takes the last card. The front of the shoe is place 0.",
        lambda shoe, moves: play(shoe[::-1], moves),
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


def known_mistake(played: Played, history: list[Played]) -> Mistake | None:
    """The one wrong game that the student's acts like in all of `history`, or else a plain sign."""
    matches = {}
    for name, advice, wrong_game in _WRONG_GAMES:
        if all(_acts_like(each, wrong_game) for each in history):
            matches[name] = Mistake(name, advice)
    # If Stand could not be clicked, that is why nothing was paid.
    if len(matches) == 1 and not _is_stuck(played):
        [mistake] = matches.values()
        return mistake
    return _plain_mistake(played)


def _is_stuck(played: Played) -> bool:
    last = played.turns[-1]
    return not last.seen.was_made and same(last.seen.watched, STARTING_BANKROLL)


def _acts_like(played: Played, wrong_game: WrongGame) -> bool:
    """Whether the student's game is like this one after each click. The last differs soonest."""
    shoe = played.script.shoe()
    for turn in reversed(played.turns[1:]):
        if isinstance(turn.move, str):
            game = wrong_game(shoe, played.moves[: turn.number])
            if not _looks_like(turn, game, cards_taken=len(shoe) - game.cards_left):
                return False
    return True


def _looks_like(turn: Turn, game: Game, cards_taken: int) -> bool:
    """Whether the money, the cards taken and the hands on show are all as in this game."""
    seen = turn.seen
    if not game.in_round and not same(seen.watched, game.bankroll):
        return False
    # A game that deals from a copy of the shoe takes none, so its cards must be on show.
    if seen.cards_taken != cards_taken and (seen.cards_taken or not seen.screen.face_up()):
        return False
    hands = {"player": [game.player], "dealer": [game.dealer]}
    if turn.move != "Stand":
        hands["dealer"].append(game.dealer[:1])
    for owner, right_hands in hands.items():
        if shown_hands(seen.screen, owner) and not shows(seen.screen, owner, *right_hands):
            return False
    return True


def _plain_mistake(played: Played) -> Mistake | None:
    last = played.turns[-1]
    deals = [turn for turn in played.turns if turn.move == "Deal" and not turn.right.why_illegal]
    if last.right.why_illegal or not deals:
        return None
    deal = deals[-1]
    before = played.turns[deal.number - 1]
    old = before.right.bankroll
    bet = last.right.bet
    is_unchanged = same(last.seen.watched, old)
    is_unpaid = is_unchanged or same(last.seen.watched, old - bet)
    if last is deal and is_unpaid and _hides_hole_card(last):
        return _NATURAL
    is_unusual_bet = bet == 1 or bet > 100
    if is_unusual_bet and is_unchanged and deal.seen.was_made and not _has_dealt(before, deal):
        return _GOOD_BET
    if same(last.seen.watched, old + last.right.gain / bet * last.right.typed):
        return _LATE_BET
    return None


def _hides_hole_card(turn: Turn) -> bool:
    upcard, hole = turn.right.dealer[:2]
    seen = turn.seen.screen.values()
    return upcard.value in seen and hole.value not in seen


def _has_dealt(before: Turn, deal: Turn) -> bool:
    if deal.seen.cards_taken > before.seen.cards_taken:
        return True
    return not set(deal.seen.screen.face_up()) <= set(before.seen.screen.face_up())
