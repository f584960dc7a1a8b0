import re

import pytest

from labkit import parse_cards
from labkit.blackjack import Game, dealer_odds, expected_values
from labkit.blackjack.game import dollars
from labkit.cards.card import CARDS
from labkit.views.html_view import signed
from labkit.widgets.blackjack.coach import ROUNDS_CHARTED, Coach


def coached(top_cards, *moves, bet=10, on=True):
    """A coach, after a deal and some moves from six decks that start with these cards."""
    top, rest = parse_cards(top_cards), list(CARDS * 6)
    for card in top:
        rest.remove(card)
    game = Game(shoe=top + rest)
    coach = Coach(game)
    coach.switch.value = on
    game.deal(bet)
    coach.after("deal", game)
    for move in moves:
        getattr(game, move)()
        coach.after(move, game)
    return coach


def tiles(coach):
    return dict(re.findall(r'data-move="(\w+)" data-kind="(\w+)"', coach.report.html))


def test_it_is_off_at_first():
    coach = Coach(Game())
    assert (coach.switch.value, coach.report.html, coach.report.layout.display) == (
        False,
        "",
        "none",
    )


def test_it_shows_each_move_the_best_and_both_chances_of_a_bust():
    coach = coached("TS 7D 6H 9C")
    hand, [upcard] = parse_cards("TS 6H"), parse_cards("7D")
    assert tiles(coach) == {"hit": "best", "stand": "poorer", "double": "poorer"}
    assert all(signed(value, 3) in coach.report.html for value in expected_values(hand, upcard))
    assert f"you bust {(8 * 24 - 3) / 309:.1%}" in coach.report.spoken
    assert f"dealer busts {dealer_odds(upcard, seen=hand)['bust']:.1%}" in coach.report.spoken


def test_the_hole_card_and_the_next_card_make_no_difference():
    assert coached("TS TD 6H 9C 5C").report.html == coached("TS TD 6H 2C KH").report.html


def test_it_counts_the_cards_of_earlier_rounds():
    game = Game(seed=1)
    coach, seen = Coach(game), []
    coach.switch.value = True
    while len(seen) < 150 or not game.in_round:
        if game.in_round:
            game.stand()
            coach.after("stand", game)
        seen += game.player + game.dealer
        game.deal(1)
        coach.after("deal", game)
    values = expected_values(game.player, game.dealer[0], seen=seen)
    assert values != expected_values(game.player, game.dealer[0])
    assert all(signed(value, 3) in coach.report.html for value in values)


@pytest.mark.parametrize(
    ("cards", "moves", "bet"), [("5S 6D 6H 9C", [], 600), ("5S 6D 4H 9C 2C", ["hit"], 10)]
)
def test_a_double_that_is_not_allowed_is_never_the_best(cards, moves, bet):
    coach = coached(cards, *moves, bet=bet)
    assert tiles(coach) == {"hit": "best", "stand": "poorer", "double": "barred"}


def test_it_says_what_each_poorer_choice_cost_even_if_switched_on_afterwards():
    coach = coached("5S 6D 6H 9C 2C", "hit", "hit", "stand", bet=100, on=False)
    coach.switch.value = True
    values = expected_values(parse_cards("5S 6H"), parse_cards("6D")[0])
    cost = dollars(100 * (values.double - values.hit))
    assert "You hit hard 11 against a 6. Doubling was better" in coach.report.spoken
    assert f"costs {cost} on a $100 bet. You hit hard 13 against a 6." in coach.report.spoken


@pytest.mark.parametrize(
    ("cards", "moves", "words"),
    [
        ("TS TD 9H KC", ["stand"], "best choice at every turn. Even the best play often loses."),
        ("AS TD KH KC", [], "no choice to make"),
    ],
)
def test_a_round_with_no_mistake(cards, moves, words):
    assert words in coached(cards, *moves).report.spoken


def test_it_says_when_too_few_cards_are_left():
    game = Game(shoe=parse_cards("2S 3D 4H 5C 2C"))
    game.deal(1)
    coach = Coach(game)
    coach.switch.value = True
    assert "Too few cards are left for exact odds" in coach.report.html


def test_the_chart_follows_the_latest_rounds_until_a_new_game():
    game = Game(shoe=parse_cards("AS 9D KH 9C") * 300)
    coach = Coach(game)
    for _ in range(300):
        game.deal(2)
        coach.after("deal", game)
    coach.switch.value = True
    assert f"from round {300 - ROUNDS_CHARTED} to round 300" in coach.report.html
    assert "is now $1,900" in coach.report.html
    coach.follow(Game())
    assert "is now $1,000" in coach.report.html
