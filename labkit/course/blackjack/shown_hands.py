"""Compares the hands on a CardSurface with labkit's, where its labels say whose they are."""

import re

from labkit.blackjack.rules import is_natural
from labkit.cards.card import Card, symbol_name
from labkit.course.blackjack.playing import Fault, Turn
from labkit.exercises.exercise import Mistake
from labkit.exercises.games.words import cards_in_words
from labkit.exercises.screen import Screen
from labkit.exercises.values import same

_LABELS = {
    "player": re.compile(r"(?i)\b(you|yours?|players?)\b"),
    "dealer": re.compile(r"(?i)\b(dealers?|house|computer)\b"),
}

NOT_DRAWN = Mistake(
    "cards are not shown",
    "Show both hands after every move, on a surface or as text, somewhere inside self.view.",
)
HOLE_SHOWN = Mistake(
    "the hole card is given away",
    "Until the round ends, hide the dealer's second card, and any total that counts it. "
    "On a CardSurface, face_down=[1] hides the card.",
)
HOLE_HIDDEN = Mistake(
    "the hole card is not turned over", "When the round ends, show the dealer's hand face up."
)
_SWAPPED = Mistake(
    "the rows have each other's labels", "Each show_row needs the label that goes with its cards."
)
_LEFT_OVER = Mistake(
    "the last round's cards are still showing", "Each Deal starts with two empty hands."
)


def shown_hands(screen: Screen, owner: str) -> list[list[Card]]:
    """Each way to read the player's or the dealer's cards: all the owner's rows, or just one."""
    hands = []
    for row in screen.of_kind("row"):
        owners = [name for name, pattern in _LABELS.items() if pattern.search(row.label)]
        if owners == [owner] and (cards := row.face_up()):
            hands.append(cards)
    if len(hands) > 1:
        hands.insert(0, [card for hand in hands for card in hand])
    return hands


def shows(screen: Screen, owner: str, *right_hands: list[Card]) -> bool:
    """Whether the owner's cards on show are one of these hands, in any order."""
    wanted = [sorted(hand) for hand in right_hands]
    return any(sorted(hand) in wanted for hand in shown_hands(screen, owner))


def dealer_hands(turn: Turn) -> list[list[Card]]:
    """What may be face up for the dealer. The hole card need be shown only if it mattered."""
    right = turn.right
    if right.in_round:
        return [right.dealer[:1]]
    if turn.move == "Stand" or is_natural(right.dealer):
        return [right.dealer]
    return [right.dealer, right.dealer[:1]]


def hand_faults(before: Turn, turn: Turn) -> list[Fault]:
    """The hands that are on show after a legal click, but are not the right ones."""
    screen = turn.seen.screen
    right_hands = {"player": [turn.right.player], "dealer": dealer_hands(turn)}
    is_swapped = shows(screen, "dealer", turn.right.player)
    is_swapped = is_swapped and shows(screen, "player", *right_hands["dealer"])
    faults = []
    for owner, hands in right_hands.items():
        shown = shown_hands(screen, owner)
        if not shown or shows(screen, owner, *hands):
            continue
        text = (
            f"your game showed {cards_in_words(shown[0])} for the {owner}, "
            f"but it should show {cards_in_words(hands[0])}."
        )
        fault = Fault(turn, text, "cards")
        if is_swapped:
            fault = fault._replace(mistake=_SWAPPED, stage=2)
        elif owner == "dealer":
            fault = _dealers_fault(fault, shown[0])
        else:
            fault = _players_fault(fault, shown[0], before)
        faults.append(fault)
    return faults


def _players_fault(fault: Fault, shown: list[Card], before: Turn) -> Fault:
    hand = fault.turn.right.player
    if fault.turn.move == "Deal" and shown == before.right.player + hand:
        return fault._replace(mistake=_LEFT_OVER, stage=6)
    if shown == hand[: len(shown)]:
        return fault._replace(mistake=NOT_DRAWN)
    return fault


def _dealers_fault(fault: Fault, shown: list[Card]) -> Fault:
    turn = fault.turn
    right = turn.right
    upcard, hole, *drawn = right.dealer
    if not shows(turn.seen.screen, "player", right.player):
        return fault  # With other cards dealt, nothing is known of which is the hole card.
    if right.in_round and shown in ([hole], [upcard, hole]):
        text = f"your game showed the hole card, {symbol_name(hole)}, before the player had stood."
        return Fault(turn, text, "hole card", HOLE_SHOWN, stage=2)
    if turn.move == "Stand" and shown[:2] == [upcard, hole]:
        return fault._replace(stage=4)  # The dealer has too many cards, or too few.
    # Only a payment shows that the game knows the round to be over.
    is_paid = right.gain != 0 and same(turn.seen.watched, right.bankroll)
    if is_paid and shown == [upcard, *drawn]:
        return fault._replace(mistake=HOLE_HIDDEN)
    return fault
