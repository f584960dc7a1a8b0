import random
from collections import Counter
from fractions import Fraction

import pytest

from labkit import parse_cards
from labkit.blackjack import Game, Rules
from labkit.blackjack.game import RuleFunctions, dollars
from labkit.cards.card import CARDS


def state(game):
    return game.bankroll, game.bet, game.in_round, game.player, game.dealer, game.cards_left


def play(cards, bet, moves="", **options):
    game = Game(shoe=parse_cards(cards), **options)
    game.deal(bet)
    for move in moves.split():
        getattr(game, move)()
    return game


@pytest.mark.parametrize(
    ("cards", "moves", "gain", "dealer_cards"),
    [
        ("KS 9H QD TC", "stand", 5, 2),
        ("KS 9H 8D TC", "stand", -5, 2),
        ("KS 9H 9D TC", "stand", 0, 2),
        ("AS 9H KD 2C", "", 7.5, 2),
        ("AS AH KD QC", "", 0, 2),
        ("5S TH 6D AC", "", -5, 2),
        ("KS 2H 6D 3C 6S", "hit", -5, 2),
        ("KS 6H 2D TC 9S", "stand", 5, 3),
        ("KS 6H 8D AC 2S", "stand", -5, 3),
        ("KS 7H 8D TC", "stand", 5, 2),
        ("7S 6H 7D 5C 7H KD", "hit stand", 0, 3),
        ("5S 9H 6D TC KH", "double", 10, 2),
        ("KS 2H 6D 3C 6S", "double", -10, 2),
    ],
)
def test_a_round(cards, moves, gain, dealer_cards):
    game = play(cards, 5, moves)
    assert (game.bankroll, game.in_round, len(game.dealer)) == (1000 + gain, False, dealer_cards)
    assert not game.reshuffled


def test_the_dealer_can_stand_on_soft_17():
    assert play("KS 6H 8D AC 2S", 5, "stand", rules=Rules(hit_soft_17=False)).bankroll == 1005


@pytest.mark.parametrize("bet", [0, -1, 1001, 2.5, "10", None, True, float("nan"), float("inf")])
def test_an_illegal_bet_changes_nothing(bet):
    game = Game(seed=1)
    with pytest.raises(ValueError, match=r"whole number of dollars, from \$1 to \$1,000"):
        game.deal(bet)
    assert state(game) == state(Game(seed=1))


@pytest.mark.parametrize(
    ("bet", "moves", "message"), [(501, "", "takes"), (5, "hit", "first two"), (5, "stand", "Deal")]
)
def test_an_illegal_double_says_why(bet, moves, message):
    with pytest.raises(ValueError, match=message):
        play("2S 9H 3D TC 4S 5S", bet, moves).double()


def test_a_player_with_no_money_is_told_so():
    with pytest.raises(ValueError, match="cannot afford the smallest bet"):
        play("KS 9H 8D TC", 1000, "stand").deal(1)


def test_a_shoe_that_runs_out_is_replaced_without_the_cards_on_the_table():
    game = play("2S 9H 3D TC", 5, "hit", rules=Rules(decks=1))
    assert game.reshuffled
    assert sorted(game.unseen + game.player + game.dealer[:1]) == list(CARDS)


def test_a_rule_that_raises_in_the_middle_of_a_move_changes_nothing():
    game = play("KS 2H 8D 3C 4S 9D", 5, functions=RuleFunctions(settle=lambda *round_: 1 / 0))
    before = state(game)
    with pytest.raises(ZeroDivisionError):
        game.stand()
    assert state(game) == before


def test_a_dealer_who_always_hits_stops_when_bust():
    always = RuleFunctions(dealer_hits=lambda cards: True)
    assert len(play("KS 9H 8D TC 5S 5D", 5, "stand", functions=always).dealer) == 3


def test_100_000_random_moves_lose_no_card_and_no_cent():
    rng = random.Random(1)
    game, money, discards = Game(seed=1), Fraction(1000), Counter()
    for _ in range(100_000):
        move = rng.choice(["deal", "hit", "stand", "double"])
        bet = rng.choice([1, 3, 10, 0, -2, 1.5, 10**6])
        before = state(game)
        try:
            game.deal(bet) if move == "deal" else getattr(game, move)()
        except ValueError:
            assert state(game) == before
            if not (game.in_round or game.can_deal):
                game, money, discards = Game(seed=rng.random()), Fraction(1000), Counter()
            continue
        if move == "deal":
            assert game.reshuffled == (before[-1] <= 78)
            discards = Counter() if game.reshuffled else discards
        if not game.in_round:
            assert Fraction(game.gain) / game.bet in (-1, 0, 1, Fraction(3, 2))
            money += Fraction(game.gain)
            discards.update(card.rank for card in game.player + game.dealer)
            assert discards.total() + game.cards_left == 312
            if game.cards_left <= 78:
                everything = discards + Counter(card.rank for card in game.unseen)
                assert everything == dict.fromkeys(range(52), 6)
        assert game.bankroll == money >= 0


def test_other_functions_leave_the_seed_and_the_rules_in_force():
    functions = RuleFunctions(settle=lambda player, dealer, bet: len(dealer))
    game, plain = Game(functions=functions, seed=1), Game(seed=1)
    game.deal(1)
    plain.deal(1)
    assert (game.player, game.dealer) == (plain.player, plain.dealer)
    stands = play("KS 6H 8D AC 2S", 5, "stand", rules=Rules(hit_soft_17=False), functions=functions)
    assert stands.gain == 2


@pytest.mark.parametrize("rules", [6, None, parse_cards("AS KD")])
def test_anything_else_in_the_place_of_the_rules_is_refused(rules):
    with pytest.raises(TypeError, match="rules must be a Rules"):
        Game(rules)


def test_dollars():
    assert [dollars(amount) for amount in (Fraction(2015, 2), -5, 0)] == ["$1,007.50", "−$5", "$0"]
