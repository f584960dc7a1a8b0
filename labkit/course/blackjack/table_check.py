"""Whether the student's game shows the cards that a player should see, and hides the hole card."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from labkit.blackjack.rules import hand_value
from labkit.cards.card import Card, symbol_name
from labkit.course.blackjack.playing import Played, Turn, play_scenario
from labkit.course.blackjack.stages import Scenario
from labkit.exercises.exercise import Failure, Mistake, Remark
from labkit.exercises.verdict import repeatable_random

# Only the player's cards differ, and their total does not.
_FIRST_LOOK = Scenario("9S 8H 7D TC", "10 Deal")
_SECOND_LOOK = Scenario("KS 8H 6D TC", "10 Deal")
_OTHER_HOLE_CARD = "3C"

_NOT_DRAWN = Mistake(
    "cards are not drawn",
    "Draw both hands after every move, on a surface or as text, somewhere inside self.view.",
)
_HOLE_SHOWN = Mistake(
    "the hole card is given away",
    "Until the round ends, hide the dealer's second card, and any total that counts it. "
    "On a CardSurface, face_down=[1] hides the card.",
)
_HOLE_HIDDEN = Mistake(
    "the hole card is not turned over", "When the round ends, draw the dealer's hand face up."
)
_CANNOT_READ = Remark(
    "The check cannot read the cards in your design, and takes nothing off for that. See for "
    "yourself that both hands show, with the hole card hidden until the round ends."
)


class TableCheck:
    """Watches the table of one game class, through all the stages."""

    def __init__(self, game_class: Any) -> None:
        self.game_class = game_class
        self.remark: Remark | None = None
        self._charged: list[Mistake | None] = []

    def new_failure(self, games: Iterable[Played]) -> Failure | None:
        """The first fault in a stage's games. One that an earlier stage has paid for is let off."""
        faults: list[Failure] = []
        for played in games:
            if played.scenario.tests_hole_card:
                faults += self._hole_card_leaks(played)
            faults += self._missing_cards(played)
        new = [fault for fault in faults if fault.mistake not in self._charged]
        self._charged += [fault.mistake for fault in new]
        return new[0] if new else None

    @cached_property
    def _first_look(self) -> Played:
        with repeatable_random():
            return play_scenario(self.game_class, _FIRST_LOOK)

    @cached_property
    def _shows_no_cards(self) -> bool:
        """Whether other cards look just the same, which needs no reading."""
        first = self._first_look
        with repeatable_random():
            second = play_scenario(self.game_class, _SECOND_LOOK)
        screen = first.turns[-1].screen
        is_same = (screen, first.printed) == (second.turns[-1].screen, second.printed)
        return is_same and not screen.has_more

    def _missing_cards(self, played: Played) -> Iterator[Failure]:
        dealt = self._first_look.turns[-1]
        if _missing(dealt.player, dealt.screen.values()) == dealt.player:
            if self._shows_no_cards:
                text = "Your view does not show the player's cards."
                yield self._first_look.failure(dealt, text, _NOT_DRAWN)
            self.remark = _CANNOT_READ
            return
        for before, turn in zip(played.turns, played.turns[1:], strict=False):
            missing = _missing(_due(played, before, turn), turn.screen.values())
            if missing and turn.screen.has_more:
                self.remark = _CANNOT_READ
            elif missing:
                is_hole = not turn.in_round and missing[0] == turn.dealer[1]
                text = f"Your view does not show {' or '.join(map(symbol_name, missing))}."
                mistake = _HOLE_HIDDEN if is_hole else _NOT_DRAWN
                yield played.failure(turn, text, mistake)

    def _hole_card_leaks(self, played: Played) -> Iterator[Failure]:
        """Plays the last round with another hole card, and sees what changes with it."""
        deal = [turn for turn in played.turns if turn.move == "Deal"][-1]
        cards = played.scenario.cards.split()
        hole_place = len(played.scenario.shoe()) - deal.cards_left - 1
        cards[hole_place] = _OTHER_HOLE_CARD
        twin = play_scenario(self.game_class, played.scenario._replace(cards=" ".join(cards)))
        for turn, other in zip(played.turns, twin.turns, strict=False):
            if turn.number < deal.number or not _is_players_turn(turn):
                continue
            seen = turn.screen.values()
            seen_in_twin = other.screen.values()
            only_here = seen - seen_in_twin
            only_in_twin = seen_in_twin - seen
            hole = turn.dealer[1]
            total = hand_value(turn.dealer)
            if turn.has_paid_early or other.has_paid_early:
                player_total = hand_value(turn.player)
                text = (
                    f"The player has {player_total} and has not stood, "
                    "but your bankroll has changed."
                )
                yield played.failure(turn, text, None)
            elif hole.value in only_here and other.dealer[1].value in only_in_twin:
                text = f"The round is still on, but the hole card, {symbol_name(hole)}, is on show."
                yield played.failure(turn, text, _HOLE_SHOWN)
            elif total in only_here and hand_value(other.dealer) in only_in_twin:
                text = f"The round is still on, but the dealer's total, {total}, is on show."
                yield played.failure(turn, text, _HOLE_SHOWN)


def _is_players_turn(turn: Turn) -> bool:
    return turn.in_round and hand_value(turn.player) < 21  # A game may stand on 21 by itself.


def _due(played: Played, before: Turn, turn: Turn) -> list[Card]:
    """The cards that must be on show after a move."""
    if turn.why_illegal or not isinstance(turn.move, str):
        return []
    if _is_players_turn(turn):
        return turn.player + turn.dealer[:1]
    if turn.in_round or not before.in_round:
        return []
    # The round has just ended. A game that clears the table then owes nothing.
    earlier = before.player + before.dealer[:1]
    drawn = turn.screen.values() - played.first_screen.values()
    if _missing(earlier, drawn) or not _missing(earlier, Counter()):
        return []
    if turn.move == "Stand":
        return turn.player + turn.dealer
    return turn.player


def _missing(cards: list[Card], seen: Counter[int]) -> list[Card]:
    """Those not seen, of the twos to nines. There are too many ways to write the others."""
    lacking = Counter(card.value for card in cards) - seen
    last_of_value = {card.value: card for card in cards}
    return [card for value, card in last_of_value.items() if value < 10 and value in lacking]
