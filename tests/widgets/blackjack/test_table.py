import pytest

from labkit import parse_cards
from labkit.widgets import BlackJackTable
from tests.fake_notebook import FakeNotebook

RULES = ("new_shoe", "hand_value", "is_soft", "dealer_hits", "settle")


def play(table, moves):
    for move in moves.split():
        getattr(table, move).click()
    return table


def stacked(cards, bet=10):
    table = BlackJackTable(shoe=parse_cards(cards))
    table.bet.value = bet
    return table


def enabled(table):
    names = ("bet", "deal", "hit", "stand", "double", "new_game")
    return " ".join(name for name in names if not getattr(table, name).disabled)


def student_table(notebook, shoe="None"):
    handed = ", ".join(f"{name}={name}" for name in RULES)
    return notebook.value(f"BlackJackTable({handed}, shoe={shoe})")


@pytest.fixture
def notebook():
    notebook = FakeNotebook.of_lesson("06_blackjack")
    notebook.run_starters(*RULES)
    return notebook


@pytest.mark.parametrize(
    ("cards", "moves", "message", "bankroll"),
    [
        ("KS 9H QD TC", "deal stand", "Your 20 beats the dealer's 19. You win $5.", 1005),
        ("KS 9H 8D TC", "deal stand", "The dealer's 19 beats your 18. You lose $5.", 995),
        ("KS 9H 9D TC", "deal stand", "You both have 19. A push: you keep your bet.", 1000),
        ("KS 9H 6D TC 7S", "deal hit", "You bust with 23. You lose $5.", 995),
        ("KS 6H 2D TC 8S", "deal stand", "The dealer busts with 24. You win $5.", 1005),
        ("AS 9H KD TC", "deal", "Blackjack pays 3 to 2! You win $7.50.", 1007.5),
        ("KS AH QD TC", "deal", "The dealer has blackjack. You lose $5.", 995),
        ("AS AH KD TC", "deal", "You both have blackjack. A push: you keep your bet.", 1000),
        ("5S 9H 6D TC KS", "deal double", "Your 21 beats the dealer's 19. You win $10.", 1010),
    ],
)
def test_it_says_why_a_round_ended(cards, moves, message, bankroll):
    table = play(stacked(cards, bet=5), moves)
    assert (table.surface.message, table.game.bankroll) == (message, bankroll)
    assert "back" not in table.surface._page_rows[0][2]


def test_only_legal_moves_are_enabled():
    table = stacked("2S 9H 3D TC 4S")
    assert enabled(table) == "bet deal new_game"
    assert enabled(play(table, "deal")) == "hit stand double new_game"
    assert enabled(play(table, "hit")) == "hit stand new_game"
    assert enabled(play(table, "stand")) == "bet deal new_game"
    assert enabled(play(stacked("2S 9H 3D TC", bet=501), "deal")) == "hit stand new_game"


def test_nothing_gives_the_hole_card_away():
    table = play(stacked("AS 9H 6D KC 2S"), "deal")
    assert table.surface._page_rows == [
        ["Dealer", "showing 9", "9H back"],
        ["You", "soft 17", "AS 6D"],
    ]
    assert table.footer.status == (
        "You have ace of spades, six of diamonds: soft 17. The dealer shows nine of hearts."
    )
    assert "At stake <b>$10</b>" in table.scoreboard.value
    assert "Cards left <b>1</b>" in table.scoreboard.value


@pytest.mark.parametrize("bet", [0, -5, 2.5, 1001, float("inf")])
def test_an_illegal_bet_is_explained_and_changes_nothing(bet):
    table = play(stacked("KS 9H QD TC", bet), "deal")
    assert table.footer.problem.endswith(f"from $1 to $1,000. You cannot bet {bet}.")
    assert (table.game.cards_left, table.game.in_round) == (4, False)


def test_repeated_clicks_neither_deal_twice_nor_pay_twice():
    table = play(stacked("KS 9H QD TC 2C 2C 2C 2C"), "deal deal stand stand")
    assert (table.game.bankroll, table.game.cards_left, table.footer.problem) == (1010, 4, "")


def test_a_bet_that_she_can_no_longer_afford_is_lowered():
    assert play(stacked("KS AH QD TC", bet=700), "deal").bet.value == 300


def test_a_player_with_no_money_is_told_and_can_start_again():
    table = play(stacked("KS AH QD TC", bet=1000), "deal")
    assert "You cannot afford the smallest bet, $1." in table.surface.message
    assert enabled(table) == "new_game"
    play(table, "new_game")
    assert (table.game.bankroll, enabled(table)) == (1000, "bet deal new_game")


@pytest.mark.parametrize(("bet", "next_bet"), [(2000, 10), (0, 10), (500, 500)])
def test_a_new_game_starts_with_a_bet_that_she_can_afford(bet, next_bet):
    table = play(stacked("KS 9H QD TC  KS AH QD TC", bet=1000), "deal stand")
    table.bet.value = bet
    play(table, "deal new_game deal")
    assert (table.game.in_round, table.game.bet, table.footer.problem) == (True, next_bet, "")


def test_a_new_shoe_is_announced_once(notebook):
    notebook.run("def new_shoe(decks): return sorted(list(Deck()) * decks)")
    table = play(student_table(notebook, "parse_cards('AS 9H KD TC')"), "deal")
    assert "new shoe" not in table.footer.status
    assert play(table, "deal").footer.status.startswith("The dealer shuffled a new shoe.")
    assert "new shoe" not in play(table, "hit").footer.status


def test_her_rules_take_over_in_the_middle_of_a_round(notebook):
    table = play(student_table(notebook, "parse_cards('KS 2H QD 3C')"), "deal")
    notebook.run("""
        def hand_value(cards): return len(cards)
        def is_soft(cards): return True
        def dealer_hits(cards): return False
        def settle(player, dealer, bet): return 3 * bet
    """)
    play(table, "stand")
    assert table.surface._page_rows[0] == ["Dealer", "soft 2", "2H 3C"]
    assert table.game.bankroll == 1030
    assert "your settle, labkit's new_shoe" in table.footer.whose_code


@pytest.mark.parametrize("rule", RULES[1:])
@pytest.mark.parametrize("body", ["return 1 / 0", "return 'yes'"])
def test_a_broken_rule_leaves_the_round_as_it_was(notebook, rule, body):
    table = play(student_table(notebook, "parse_cards('KS 9H QD 7C 2S')"), "deal")
    rows = table.surface._page_rows
    notebook.run(f"def {rule}(*arguments):\n    print('here')\n    {body}")
    play(table, "stand")
    assert f"Your {rule}" in table.footer.problem
    assert table.footer.printed == "here\n"
    assert (table.game.bankroll, table.game.cards_left, table.surface._page_rows) == (1000, 1, rows)
    notebook.run_solutions(*RULES)
    assert play(table, "stand").game.bankroll == 1010


def test_a_table_whose_new_shoe_is_broken_deals_once_it_is_mended(notebook):
    notebook.run("def new_shoe(decks): return list(Deck())")
    table = student_table(notebook)
    assert "Your new_shoe" in table.footer.problem
    notebook.run_solutions("new_shoe")
    assert (play(table, "deal").footer.problem, table.game.cards_left) == ("", 308)


def test_the_next_deal_is_from_her_latest_shoe_unless_the_shoe_is_stacked(notebook):
    table = student_table(notebook)
    given = student_table(notebook, "parse_cards('KS 9H QD TC')")
    notebook.run("def new_shoe(decks): return list(Deck()) * decks")
    assert play(table, "deal").game.player == parse_cards("2C 4C")
    assert "new shoe" in table.footer.status
    assert "new shoe" not in play(table, "stand deal").footer.status
    assert play(given, "deal").game.player == parse_cards("KS QD")


def test_the_coach_switch_counts_the_hand_with_her_latest_code(notebook):
    table = play(student_table(notebook, "parse_cards('KS 2H QD 3C')"), "deal")
    notebook.run("def hand_value(cards): return len(cards)")
    table.coach.switch.value = True
    assert table.surface._page_rows[1] == ["You", "2", "KS QD"]


@pytest.mark.parametrize(
    ("source", "cards", "moves", "words"),
    [
        ("def settle(p, d, bet): return bet", "AS 9H KD TC", "deal", "10, but it should return 15"),
        ("def hand_value(cards): return 4", "KS 9H QD TC", "deal", "hand_value([K♠ Q♦]) returned"),
        ("def is_soft(cards): return True", "KS 9H QD TC", "deal", "is_soft([K♠ Q♦]) returned"),
        ("def dealer_hits(cards): return False", "KS 2H QD 3C", "deal stand", "return True"),
    ],
)
def test_a_function_that_breaks_the_rules_is_named(notebook, source, cards, moves, words):
    notebook.run(source)
    message = play(student_table(notebook, f"parse_cards('{cards}')"), moves).surface.message
    assert message.startswith(f"Your {source[4 : source.index('(')]} broke the rules")
    assert words in message


def test_a_wrong_count_neither_gives_the_hole_card_away_nor_is_blamed_on_its_caller(notebook):
    notebook.run_solutions(*RULES)
    notebook.run("def hand_value(cards): return sum(min(card.value, 10) for card in cards)")
    table = play(student_table(notebook, "parse_cards('KS 9H 9D AC  KS 9H QD TC')"), "deal")
    assert table.surface.message == "Hit, stand or double?"
    assert play(table, "stand").surface.message.startswith("Your hand_value broke the rules")
    assert "broke" not in play(table, "deal stand").surface.message
