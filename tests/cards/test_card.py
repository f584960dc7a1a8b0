import copy
import pickle
from dataclasses import FrozenInstanceError
from fractions import Fraction
from itertools import permutations

import pytest

from labkit import Card, parse_cards
from labkit.cards.card import CARDS, spoken_name, symbol_name


def test_the_original_order():
    assert str([Card(rank) for rank in (0, 8, 12, 13, 26, 51)]) == "[2C, TC, AC, 2D, 2H, AS]"
    assert [(card.value, card.suit) for card in parse_cards("2C AS")] == [(2, "C"), (14, "S")]


def test_every_way_of_writing_a_card_reads_back():
    for write in (str, symbol_name, lambda card: str(card).lower()):
        assert parse_cards(", ".join(map(write, CARDS))) == list(CARDS)
    assert parse_cards(str(list(CARDS))) == list(CARDS)
    assert parse_cards("A♠\ufe0f\n10♡") == parse_cards("AS TH")
    assert spoken_name(Card(34)) == "ten of hearts"


@pytest.mark.parametrize("name", ["1C", "AX", "11D", "A", "ASKD", "joker"])
def test_an_unknown_name_is_named_in_the_error(name):
    with pytest.raises(ValueError, match=f"'{name}' is not a card"):
        parse_cards(f"2C {name}")


@pytest.mark.parametrize(
    ("rank", "error"), [(52, ValueError), (-1, ValueError), ("AS", TypeError), (1.0, TypeError)]
)
def test_only_real_cards_can_be_made(rank, error):
    with pytest.raises(error, match="0 to 51"):
        Card(rank)


def test_a_card_is_a_value():
    card = Card(5)
    with pytest.raises(FrozenInstanceError):
        card.rank = 6
    assert {card, Card(5), copy.deepcopy(card), pickle.loads(pickle.dumps(card))} == {card}


def test_always_hitting_wins_352_in_1275():
    wins = sum(card.is_between(a, b) for card, a, b in permutations(CARDS, 3))
    assert Fraction(wins, 52 * 51 * 50) == Fraction(352, 1275)


def test_a_notebook_shows_her_line_and_none_of_labkit():
    with pytest.raises(ValueError, match="no card") as caught:
        exec("Card(99)", {"Card": Card, "__name__": "__main__"})
    line, message = caught.value._render_traceback_()
    assert line.startswith("Line 1")
    assert message.startswith("ValueError: There is no card with rank 99")
