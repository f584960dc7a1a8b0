"""Whether the student's game shows the cards that a player should see, and hides the hole card."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from labkit.blackjack.rules import hand_value
from labkit.cards.card import Card, symbol_name
from labkit.course.blackjack.playing import Fault, Played, Turn, play_script
from labkit.course.blackjack.shown_hands import (
    HOLE_HIDDEN,
    HOLE_SHOWN,
    NOT_DRAWN,
    dealer_hands,
    hand_faults,
    shown_hands,
)
from labkit.course.blackjack.stages import script_of
from labkit.exercises.exercise import Remark, Script
from labkit.exercises.games.words import cards_in_words

# Only the player's cards differ, and their total does not.
_FIRST_LOOK = script_of("9S 8H 7D TC", "10 Deal")
_SECOND_LOOK = script_of("KS 8H 6D TC", "10 Deal")
_OTHER_HOLE_CARD = "3C"

_CANNOT_READ = Remark(
    "The check cannot read the cards in your design, and takes nothing off for that. See for "
    "yourself that both hands show, with the hole card hidden until the round ends."
)


class TableCheck:
    """Watches the table of one game class, through all the stages."""

    def __init__(self, game_class: Any) -> None:
        self.game_class = game_class
        self.remark: Remark | None = None

    def card_faults(self, played: Played) -> Iterator[Fault]:
        """The cards that are wrong or missing, after each legal click."""
        for before, turn in pairwise(played.turns):
            right = turn.right
            is_legal_click = isinstance(turn.move, str) and not right.why_illegal
            if is_legal_click and (right.is_players_turn or not right.in_round):
                faults = hand_faults(before, turn)
                yield from faults or self._missing_cards(played, before, turn)

    def hole_card_leaks(self, played: Played) -> Iterator[Fault]:
        """Plays the last round with another hole card, and sees what changes with it."""
        deals = [turn for turn in played.turns if turn.move == "Deal" and turn.right.in_round]
        if not deals:
            return
        cards = played.script.cards.split()
        cards[deals[-1].right.cards_taken - 1] = _OTHER_HOLE_CARD
        twin = play_script(self.game_class, Script(" ".join(cards), played.script.moves))
        for turn, other in zip(played.turns, twin.turns, strict=False):
            if turn.number < deals[-1].number or not turn.right.is_players_turn:
                continue
            seen = turn.seen.screen.values()
            seen_in_twin = other.seen.screen.values()
            only_here = seen - seen_in_twin
            only_in_twin = seen_in_twin - seen
            hole = turn.right.dealer[1]
            total = hand_value(turn.right.dealer)
            if hole.value in only_here and other.right.dealer[1].value in only_in_twin:
                shown = f"the hole card, {symbol_name(hole)}"
            elif total in only_here and hand_value(other.right.dealer) in only_in_twin:
                shown = f"the dealer's total, {total}"
            else:
                continue
            text = f"your game showed {shown}, before the player had stood."
            yield Fault(turn, text, "hole card", HOLE_SHOWN, stage=2)

    @cached_property
    def _design(self) -> str:
        """Whether it is "readable", "unreadable", or "blank": other cards look just the same."""
        first = play_script(self.game_class, _FIRST_LOOK).turns
        if len(first) < 3:
            return "unreadable"
        screen = first[-1].seen.screen
        hand = first[-1].right.player
        if _missing(hand, screen.values()) != hand or screen.face_up():
            return "readable"
        second = play_script(self.game_class, _SECOND_LOOK).turns
        if screen == second[-1].seen.screen and not screen.has_more:
            return "blank"
        return "unreadable"

    def _missing_cards(self, played: Played, before: Turn, turn: Turn) -> list[Fault]:
        """For hands that are not in labelled rows, their values must be somewhere on show."""
        screen = turn.seen.screen
        if shown_hands(screen, "player") and shown_hands(screen, "dealer"):
            return []
        missing = _missing(_due(played, before, turn), screen.values())
        if not missing:
            return []
        if screen.has_more or self._design == "unreadable":
            self.remark = _CANNOT_READ
            return []
        if self._design == "blank" or _looks_new(played, turn):
            missing = turn.right.player
        owner = "player" if missing[0] in turn.right.player else "dealer"
        missing = [card for card in missing if card in getattr(turn.right, owner)]
        text = f"your game did not show {cards_in_words(missing)} for the {owner}."
        is_hole = missing == turn.right.dealer[1:2] and not played.went_wrong
        return [Fault(turn, text, "cards", HOLE_HIDDEN if is_hole else NOT_DRAWN)]


def _looks_new(played: Played, turn: Turn) -> bool:
    """Whether the table looks as it did before the game had any cards."""
    kinds = ("row", "message", "text")
    return turn.seen.screen.of_kind(*kinds) == played.turns[0].seen.screen.of_kind(*kinds)


def _due(played: Played, before: Turn, turn: Turn) -> list[Card]:
    """The cards that must be on show after a legal click."""
    cards = turn.right.player + dealer_hands(turn)[-1]
    if turn.right.in_round or turn.move == "Deal":
        return cards
    # The round has ended. A game that has shown the hands, and now clears the table, owes nothing.
    earlier = before.right.player + before.right.dealer[:1]
    drawn = turn.seen.screen.values() - played.turns[0].seen.screen.values()
    if _missing(earlier, drawn) or not _missing(earlier, Counter()):
        return []
    return cards


def _missing(cards: list[Card], seen: Counter[int]) -> list[Card]:
    """Those not seen, of the twos to nines. There are too many ways to write the others."""
    lacking = Counter(card.value for card in cards) - seen
    last_of_value = {card.value: card for card in cards}
    return [card for value, card in last_of_value.items() if value < 10 and value in lacking]
