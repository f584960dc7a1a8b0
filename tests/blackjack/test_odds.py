import random
from collections import Counter

import pytest

from labkit import parse_cards
from labkit.blackjack import Rules, dealer_odds, expected_values
from labkit.blackjack.rules import hand_value
from labkit.cards.card import CARDS
from tests.blackjack.second_methods import REFERENCE, RanOut, brute_force


def card(name):
    return parse_cards(name)[0]


def values_with_only(unseen, hand, upcard, rules):
    seen = Counter(CARDS * rules.decks) - Counter([*unseen, *hand, upcard])
    return expected_values(hand, upcard, rules, seen.elements())


def test_all_550_deals_match_the_published_figures():
    assert len(REFERENCE["hands"]) == 550
    for key, expected in REFERENCE["hands"].items():
        values = expected_values(parse_cards(f"{key[0]}S {key[2]}H"), card(key[4] + "D"))
        assert values._asdict() == pytest.approx(expected, abs=1e-9), key


@pytest.mark.parametrize("upcard", "23456789TA")
def test_the_dealers_odds_match_the_published_figures(upcard):
    odds = {str(total): chance for total, chance in dealer_odds(card(upcard + "C")).items()}
    assert odds == pytest.approx(REFERENCE["dealer_given_no_blackjack"][upcard], abs=1e-9)


def test_a_tiny_shoe_matches_brute_force_and_is_refused_only_if_it_could_run_out():
    rng, outcomes = random.Random(1), Counter()
    for _ in range(300):
        rules = Rules(decks=2, hit_soft_17=rng.random() < 0.5)
        upcard, *cards = rng.sample(CARDS * 2, 13)
        hand, unseen = cards[: rng.choice([2, 2, 3])], cards[3 : rng.randint(4, 12)]
        if hand_value(hand) > 21:
            continue
        try:
            expected = brute_force(hand, upcard, unseen, rules.hit_soft_17)
        except RanOut:
            outcomes["refused"] += 1
            with pytest.raises(ValueError, match=r"could run out|gives the dealer a blackjack"):
                values_with_only(unseen, hand, upcard, rules)
        else:
            outcomes["answered"] += 1
            values = values_with_only(unseen, hand, upcard, rules)
            assert values == pytest.approx(expected, abs=1e-12), (hand, upcard, unseen)
    assert min(outcomes["refused"], outcomes["answered"]) > 50


@pytest.mark.parametrize("hit_soft_17", [True, False])
@pytest.mark.parametrize(
    ("hand", "upcard", "values_left"),
    [
        ("TS 6H", "AD", "A23456789"),
        ("TS 5H", "TD", "23456789TJQK"),
        ("5S 6H", "6D", "TJQK"),
        ("AS 7H", "TD", "A9"),
        ("9S 7H", "AD", "6TJQK"),
        ("TS 3H", "2D", "A2"),
        ("AS 2H 4C", "6D", "A5TJ"),
        ("AS KH", "AD", "789T"),
        ("TS 4H 2C", "9D", "A23456789TJQK"),
    ],
)
def test_a_lopsided_shoe_matches_brute_force(hand, upcard, values_left, hit_soft_17):
    hand, upcard, rules = parse_cards(hand), card(upcard), Rules(3, hit_soft_17)
    left = Counter(CARDS * 3) - Counter([*hand, upcard])
    unseen = [card for card in left.elements() if str(card)[0] in values_left]
    expected = brute_force(hand, upcard, unseen, hit_soft_17)
    assert values_with_only(unseen, hand, upcard, rules) == pytest.approx(expected, abs=1e-12)


def test_a_huge_shoe_gives_the_odds_of_an_endless_one():
    # Under a ten, the hole card is one of twelve values, and only a seven makes 17 at once.
    odds = dealer_odds(card("TS"), Rules(decks=10**12))
    assert sum(odds.values()) == pytest.approx(1, abs=1e-12)
    assert odds[20] - odds[17] == pytest.approx(3 / 12, abs=1e-9)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((parse_cards("TS"), card("2C")), ValueError, "two cards or more"),
        ((parse_cards("TS TH 5C"), card("2C")), ValueError, "bust, at 25"),
        ((parse_cards("AS AS"), card("2C"), Rules(decks=1)), ValueError, "AS is there 2 times"),
        ((CARDS[:2], CARDS[2], Rules(decks=1), CARDS[3:]), ValueError, "Every card has been seen"),
        (("TS 6H", card("2C")), TypeError, "hand must be a list of cards"),
        ((parse_cards("TS 6H"), 10), TypeError, "upcard must be one card"),
        ((parse_cards("TS 6H"), card("2C"), 6), TypeError, "rules must be a Rules"),
        ((parse_cards("TS 6H"), card("2C"), Rules(), card("3C")), TypeError, "seen must be a list"),
    ],
)
def test_bad_input_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        expected_values(*arguments)


def test_the_dealers_odds_are_refused_if_she_could_run_out():
    with pytest.raises(ValueError, match="the 2 unseen could run out"):
        dealer_odds(CARDS[0], Rules(decks=1), seen=CARDS[3:])
