import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit import Card, Deck
from labkit.cards import ordering
from labkit.cards.card import CARDS


def test_a_deck_is_a_sequence_that_deals_from_the_top():
    deck = Deck()
    assert (deck[-1], deck[:2], Card(7) in deck) == (Card(51), [Card(0), Card(1)], True)
    assert [deck.deal() for _ in range(52)] == list(CARDS)
    with pytest.raises(ValueError, match="empty"):
        deck.deal()


def test_sort_undoes_shuffle_with_the_cards_that_are_left():
    deck = Deck()
    deck.deal()
    deck.shuffle()
    assert list(deck) != list(CARDS[1:])
    deck.sort()
    assert list(deck) == list(CARDS[1:])


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sampled_from(CARDS)))
def test_shuffles_keep_the_cards_and_sorts_order_them(cards):
    for shuffle, sort in [
        (ordering.shuffle_deck, ordering.selection_sort),
        (ordering.fair_shuffle, ordering.bubble_sort),
    ]:
        copy = list(cards)
        shuffle(copy)
        sort(copy)
        assert copy == sorted(cards)
