import re

from playwright.sync_api import expect

from tests.browser.panels import button, card_names, cards, clipped

ROUNDS = [
    "AS 9H KD TC",  # a natural, after which Deal is legal again at once
    "AH 9C KH TD",  # another
    "2S 9D 3D TH 4S 5C",  # two hits, then a stand
    "5S 6H 6D TS KS 9S",  # a double
    "KC 9H QD TC",  # by keyboard
]
STACKED_TABLE = f"table = BlackJackTable(shoe=parse_cards('{' '.join(ROUNDS)}'))\ntable"
OWN_GAME = ["new_shoe", "hand_value", "is_soft", "dealer_hits", "settle", "MyBlackJack", "my_game"]


def expect_message(panel, text):
    expect(panel.locator(".labkit-message")).to_contain_text(text)


def click(notebook, panel, label):
    button(panel, label).click()
    notebook.settle()


def test_the_table(lab):
    notebook = lab.open("06_blackjack", only="code").run_all()
    keyboard = notebook.page.keyboard
    expect(notebook.output("my_game")).to_contain_text("Your game will appear here.")
    click(notebook, notebook.output("high_card"), "Play")
    expect(cards(notebook.output("high_card"))).to_have_count(2)

    student_panel = notebook.output("counting_panel")
    click(notebook, student_panel, "Deal")
    expect(student_panel.get_by_role("group", name="You")).to_contain_text("soft 16")
    assert card_names(student_panel) == ["9C", "back", "AS", "5D"]
    notebook.type("hand_value", "def hand_value(cards):\n    return len(cards)")
    click(notebook, student_panel, "Hit")
    expect(student_panel.get_by_role("group", name="You")).to_contain_text("soft 3")

    table = notebook.type("opening_panel", STACKED_TABLE)
    bet, scoreboard = table.get_by_label("Bet $"), table.locator(".labkit-scoreboard")
    bet.fill("2.5")
    click(notebook, table, "Deal")
    expect(table.get_by_role("alert")).to_contain_text("You cannot bet 2.5.")

    # A double click whose first half has been answered, and one whose first half has not.
    bet.fill("5")
    bet.blur()
    deal = button(table, "Deal")
    deal.evaluate("""async button => {
        const panel = button.closest(".labkit-panel");
        const [first, second] = [1, 2].map(detail => new MouseEvent("click", {detail}));
        button.dispatchEvent(first);
        for (let frame = 0; frame < 1000 && !panel.textContent.includes("7.50"); frame++) {
            await new Promise(requestAnimationFrame);
        }
        await new Promise(requestAnimationFrame);
        button.dispatchEvent(second);
    }""")
    notebook.settle()
    expect_message(table, "Blackjack pays 3 to 2! You win $7.50.")
    assert notebook.evaluate("print(table.game.bankroll)") == "1007.5"
    deal.evaluate("button => { button.click(); button.click(); }")
    notebook.settle()
    expect(scoreboard).to_contain_text("Bankroll $1,015 At stake $0 Cards left 16")

    click(notebook, table, "Deal")
    expect(deal).to_be_disabled()
    button(table, "Hit").dblclick()
    notebook.settle()
    assert card_names(table) == ["9D", "back", "2S", "3D", "4S"]
    click(notebook, table, "Hit")
    expect(button(table, "Double")).to_be_disabled()
    click(notebook, table, "Stand")
    expect_message(table, "The dealer's 19 beats your 14. You lose $5.")
    click(notebook, table, "Deal")
    click(notebook, table, "Double")
    expect_message(table, "The dealer busts with 25. You win $10.")

    # The focus moves on from a button that becomes disabled.
    bet.focus()
    notebook.page.wait_for_timeout(300)
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(button(table, "Hit")).to_be_focused()
    notebook.page.wait_for_timeout(300)
    keyboard.press("Tab")
    keyboard.press("Space")
    expect_message(table, "Your 20 beats the dealer's 19.")
    expect(deal).to_be_focused()

    assert notebook.accessibility_violations("opening_panel") == []
    notebook.set_width(700)
    assert clipped(table) == []
    click(notebook, table, "New Game")
    expect(scoreboard).to_contain_text("Bankroll $1,000")


def test_her_own_game(lab):
    notebook = lab.open_solution("06_blackjack", only=OWN_GAME, dark=True, width=700).run_all()
    game = notebook.output("my_game")
    game.get_by_label("Shoe").select_option("Stage 3, test 1")
    expect(game).to_contain_text("bet 10, Deal, Hit, Stand. The bankroll should end at $1,010.")
    for label in ("Deal", "Hit", "Stand"):
        click(notebook, game, label)
    expect(game).to_contain_text("Your game's bankroll is $1,010.")
    assert card_names(game) == ["9H", "TC", "KS", "4D", "6S"]
    assert clipped(game) == []
    assert notebook.accessibility_violations("my_game") == []

    click(notebook, game, "Start Over")
    expect(game).to_contain_text("Your game's bankroll is $1,000.")
    notebook.type("hand_value", "def hand_value(cards):\n    return cards[9]")
    click(notebook, game, "Deal")
    expect(game.get_by_role("alert")).to_contain_text("in hand_value:  return cards[9]")


PRINTING_GAME = """
import time
from IPython.display import clear_output

class MyBlackJack(MyBlackJack):
    def __init__(self, shoe):
        self.out = widgets.Output()
        super().__init__(shoe)
        self.view.children = [self.out, self.view.children[1]]

    def show(self, news):
        with self.out:
            clear_output(wait=True)
            print("Dealer:", self.dealer[:1] if self.in_round else self.dealer)
            time.sleep(0.2)
            print("You:", self.player)

print(check(MyBlackJack).feedback)
MyGamePanel(MyBlackJack)
"""


def test_a_game_that_prints_into_an_output(lab):
    notebook = lab.open_solution("06_blackjack", only=OWN_GAME).run_all()
    game = notebook.type("my_game", PRINTING_GAME.strip())
    expect(game).to_contain_text("passed, 25 of 25 points")
    expect(game).not_to_contain_text("cannot read")
    click(notebook, game, "Deal")
    view = game.locator(".labkit-student-view")
    expect(view).to_contain_text(re.compile(r"You: \[\w\w, \w\w\]"))
    assert view.inner_text().count("Dealer:") == 1
    expect(game.locator(".labkit-printed")).to_be_hidden()
