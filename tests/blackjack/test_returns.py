import pytest

from labkit.blackjack import Rules, basic_strategy, copy_the_dealer, exact_return, expected_values
from labkit.blackjack.rules import is_natural, pips
from labkit.cards.card import CARDS
from tests.blackjack.second_methods import REFERENCE


def hit_below_17(total, soft, upcard, can_double):
    return "hit" if total < 17 else "stand"


@pytest.mark.parametrize(
    ("strategy", "figure"),
    [
        (basic_strategy, "ev_chart"),
        (copy_the_dealer, "ev_mimic_dealer"),
        (hit_below_17, "ev_hit_below_17"),
    ],
)
def test_returns_match_the_published_figures(strategy, figure):
    assert exact_return(strategy) == pytest.approx(REFERENCE[figure], abs=1e-9)


def test_hitting_for_ever_wins_only_with_a_blackjack():
    natural, both = 2 * 4 * 16 / (52 * 51), 2 * 3 * 15 / (50 * 49)
    expected = 1.5 * natural * (1 - both) - (1 - natural)
    assert exact_return(lambda *_: "hit", Rules(decks=1)) == pytest.approx(expected, abs=1e-12)


def test_always_doubling_on_one_deck_is_the_average_over_every_deal():
    rules, expected = Rules(decks=1, hit_soft_17=False), 0
    deck = [pips(card) for card in CARDS]
    suits = [{pips(card): card for card in CARDS if card.suit == suit} for suit in "CDH"]
    for deal in ((a, b, up) for a in range(1, 11) for b in range(a, 11) for up in range(1, 11)):
        left, chance = list(deck), 1 if deal[0] == deal[1] else 2
        for kind in deal:
            chance *= left.count(kind) / len(left)
            left.remove(kind)
        *hand, upcard = (suit[kind] for suit, kind in zip(suits, deal, strict=True))
        blackjack = left.count({1: 10, 10: 1}.get(deal[2])) / len(left)
        if is_natural(hand):
            expected += chance * (1 - blackjack) * 1.5
        else:
            double = expected_values(hand, upcard, rules).double
            expected += chance * ((1 - blackjack) * double - blackjack)

    def always_double(total, soft, upcard, can_double):
        return "double" if can_double else "stand"

    assert exact_return(always_double, rules) == pytest.approx(expected, abs=1e-12)
