import re

from playwright.sync_api import expect

RIGHT = """def bubble_sort(cards):
    for end in range(len(cards) - 1, 0, -1):
        for i in range(end):
            if cards[i].rank > cards[i + 1].rank:
                temp = cards[i]
                cards[i] = cards[i + 1]
                cards[i + 1] = temp"""
LOSES_A_CARD = RIGHT.replace("= temp", "= cards[i]")
IMPORTS = "from labkit import parse_cards\nfrom labkit.widgets import DeckPanel, StepPlayer"


def click(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def expect_cards(panel, names, kind="main"):
    cards = panel.locator(f".labkit-group[data-kind={kind}] .labkit-card-text")
    expect(cards).to_have_text(names.split())


def expect_step(panel, number):
    expect(panel.locator(".labkit-playback-count")).to_contain_text(f"Step {number} of")


def test_the_lesson(lab):
    nb = lab.open("02_shuffle_and_sort", only="code").run_all()

    opening = nb.output("opening_panel")
    click(opening, "Last step")
    expect_cards(opening, "2H 3H 4H 5H 6H 7H 8H 9H")
    expect(opening).to_contain_text("Running labkit's selection_sort.")
    click(opening, "New Deal")
    expect_step(opening, 0)
    opening.get_by_label("Order").select_option("Reversed")
    opening.get_by_label("Cards", exact=True).first.fill("3")
    nb.page.keyboard.press("Enter")
    expect_cards(opening, "4H 3H 2H")
    opening.get_by_label("Pictures").check()
    expect(opening.locator(".labkit-card[data-look=picture]")).to_have_count(3)

    tester = nb.output("lab_shuffle_tester")
    expect(tester).to_contain_text(re.compile(r"Not well shuffled. It leaves about 19\.\d cards"))
    nb.type("shuffle_deck", "def shuffle_deck(cards):\n    cards.reverse()")
    click(tester, "Test Again")
    expect(tester).to_contain_text(re.compile("Not shuffled. It gave .* every time"))
    expect(nb.output("fair_shuffle_tester")).to_contain_text("It looks fair")

    slider = nb.output("swaps_slider")
    slider.get_by_role("slider", name="Swaps").fill("100")
    expect(slider).to_contain_text(re.compile(r"With 100 swaps, (1\.[89]|2\.\d) .* says 2\.0"))

    race = nb.output("race")
    race.get_by_label("Order").select_option("Sorted")
    expect(race).to_contain_text("Step 0 of 29")
    click(race, "Last step")
    expect(race).to_contain_text("winner is labkit's bubble_sort, with 7 comparisons and swaps")

    plot = nb.output("growth_plot")
    plot.get_by_label("Order").select_option("Sorted")
    expect(plot.get_by_role("row", name="bubble_sort")).to_contain_text("51")

    player = nb.output("bubble_player")
    expect(player.get_by_text("Failed Case")).to_be_hidden()
    nb.type("bubble_sort", LOSES_A_CARD)
    expect(nb.run("check_bubble_sort")).to_contain_text("not yet")
    click(player, "Failed Case")
    expect(player).to_contain_text("These are the cards that your last check failed on.")
    expect(player.locator(".labkit-mishap")).to_contain_text("is lost")
    click(plot, "Measure")
    expect(plot).to_contain_text("your bubble_sort")

    nb.type("bubble_sort", RIGHT)
    click(player, "Run Again")
    expect(player.locator(".labkit-mishap")).to_have_count(0)
    expect(nb.run("check_bubble_sort")).to_contain_text("passed")
    expect(player.get_by_text("Failed Case")).to_be_hidden()

    nb.type("selection_sort", "def selection_sort(cards):\n    cards.pop()")
    deck = nb.output("deck_panel")
    click(deck, "Shuffle")
    expect(deck.locator(".labkit-whose-code")).to_contain_text("your shuffle_deck")
    click(deck, "Sort")
    expect(deck.locator(".labkit-problem")).to_contain_text("lost")

    nb.set_dark()
    nb.set_width(700)
    for cell in "bubble_player", "race", "growth_plot", "lab_shuffle_tester", "swaps_slider":
        panel = nb.output(cell).locator(".labkit-panel")
        panel.scroll_into_view_if_needed()
        assert nb.accessibility_violations(cell) == []
        assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_stepping_through_a_right_and_a_wrong_sort(lab):
    nb = lab.open_cells(IMPORTS, RIGHT, "StepPlayer(bubble_sort, parse_cards('4H 2H 3H'))")
    player = nb.run_all().output(2)
    sentence, line = player.locator(".labkit-sentence"), player.locator("[aria-current]")

    click(player, "Step forward")
    expect(sentence).to_have_text("Compare 4♥ with 2♥ by rank: 28 > 26 is True.")
    expect(player.locator(".labkit-spoken")).to_contain_text("four of hearts with two of")
    expect(player.locator(".labkit-compared .labkit-card-text")).to_have_text(["4H", "2H"])
    expect(player.locator(".labkit-pointers")).to_have_text(["i", "", "end"])
    expect(line).to_contain_text("if cards[i].rank > cards[i + 1].rank:")

    cards, source = player.locator(".labkit-stage"), player.locator(".labkit-source")
    assert cards.bounding_box()["y"] == source.bounding_box()["y"]

    nb.page.keyboard.press("ArrowRight")
    nb.page.keyboard.press("Enter")
    expect_cards(player, "2H 2H 3H")
    expect_cards(player, "4H", kind="held")
    nb.page.keyboard.press("Space")
    expect_cards(player, "2H 4H 3H")
    expect(player.locator(".labkit-counters")).to_have_text("Comparisons 1 Swaps 1")
    click(player, "Step back")
    expect_cards(player, "2H 2H 3H")
    glides = """button => {
        button.click();
        return document.getAnimations().filter(each => each.effect.getKeyframes()[0].translate);
    }"""
    assert len(player.get_by_role("button", name="Step forward").evaluate(glides)) > 0
    nb.page.keyboard.press("End")
    expect_cards(player, "2H 3H 4H")
    expect(player.locator(".labkit-counters")).to_have_text("Comparisons 3 Swaps 2")
    click(player, "First step")
    expect_cards(player, "4H 2H 3H")

    # Play alone picks up her new code, and pauses where it goes wrong.
    nb.type(1, LOSES_A_CARD)
    expect(player.get_by_text("Your code has changed")).to_be_visible()
    player.get_by_label("Speed").select_option("Very fast")
    click(player, "Play")
    expect(sentence).to_have_text("⚠\ufe0e Put 2♥ in cards[0], over 4♥.")
    expect(player.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect_step(player, 3)
    expect(line).to_contain_text("cards[i] = cards[i + 1]")
    expect(player.locator(".labkit-mishap")).to_contain_text("4♥ is lost")
    assert nb.accessibility_violations(2) == []

    nb.type(1, RIGHT.replace("range(end)", "range(end + 1)"))
    click(player, "Run Again")
    expect(player.locator(".labkit-mishap")).to_contain_text("IndexError")
    player.get_by_role("button", name="Go to step").click()
    expect(line).to_contain_text("if cards[i].rank")
    expect(player.locator("[data-kind=main] .labkit-pointers").last).to_contain_text("i")


def test_each_control_acts_on_her_new_code_at_the_first_press(lab):
    nb = lab.open_cells(IMPORTS, RIGHT, "StepPlayer(bubble_sort, parse_cards('4H 2H 3H'))")
    player = nb.run_all().output(2)
    slider, count = player.get_by_role("slider"), player.locator(".labkit-playback-count")
    twice = "button => { button.click(); button.click(); }"
    presses = [
        (lambda: click(player, "Step forward"), "1 of"),
        (lambda: player.get_by_label("Step forward").evaluate(twice), "2 of"),
        (lambda: click(player, "Step back"), "0 of"),
        (lambda: click(player, "Last step"), r"(\d+) of \1$"),
        (lambda: click(player, "First step"), "0 of"),
        (lambda: slider.press("ArrowRight"), "1 of"),
        (lambda: slider.press("End"), r"(\d+) of \1$"),
        (lambda: slider.fill("4"), "4 of"),
    ]
    for number, (press, step) in enumerate(presses):
        nb.type(1, RIGHT.replace("temp", f"held{number}"))
        press()
        expect(player.locator(".labkit-source")).to_contain_text(f"held{number}")
        expect(count).to_have_text(re.compile(f"Step {step}"))

    nb.type(1, LOSES_A_CARD)
    click(player, "Run Again")
    expect(player.locator(".labkit-mishap")).to_contain_text("is lost")
    nb.type(1, RIGHT.replace("range(end)", "range(end + 1)"))
    player.get_by_role("button", name="Go to step").click()
    expect(player.locator(".labkit-wrong .labkit-mishap")).to_contain_text("IndexError")


def test_players_play_in_the_browser_and_apart_from_each_other(lab):
    long_sort = "player = StepPlayer(bubble_sort, parse_cards('9H 8H 7H 6H 5H 4H 3H 2H'))\nplayer"
    nb = lab.open_cells(IMPORTS, RIGHT, long_sort, "player", "StepPlayer()", "DeckPanel()")
    nb.run_all()
    first, again, other, deck = map(nb.output, range(2, 6))

    nb.traffic.reset()
    first.get_by_label("Speed").select_option("Flat out")
    click(first, "Play")
    expect_cards(first, "2H 3H 4H 5H 6H 7H 8H 9H")
    click(again, "Step forward")
    click(other, "Step forward")
    click(other, "Step forward")
    expect_step(again, 1)
    expect_step(other, 2)
    assert nb.traffic.sent == 0

    click(again, "Play")
    click(deck, "Hide Deck")
    expect(deck.get_by_role("button", name="Show Deck")).to_be_visible()
    expect(again.locator(".labkit-counters")).not_to_contain_text("Swaps 0")
    click(again, "Pause")

    first.get_by_label("Order").select_option("Sorted")
    for view in first, again:
        expect_step(view, 0)
        expect_cards(view, "2H 3H 4H 5H 6H 7H 8H 9H")
    expect_step(other, 2)


def test_uncounted_work_wins_no_race_and_a_bad_deal_shows_none(lab):
    nb = lab.open_cells(
        "from labkit import parse_cards\nfrom labkit.widgets import SortRace",
        'SortRace(sorted, None, parse_cards("5C 2C 4C 3C"))',
    ).run_all()
    race = nb.output(1)
    click(race, "Last step")
    expect(race).to_contain_text("No winner: your sorted moves cards in another list")
    for typed, is_shown in ("2C 1X", False), ("3C 2C", True):
        race.get_by_label("Your cards").fill(typed)
        nb.page.keyboard.press("Enter")
        expect(race.locator(".labkit-step-view")).to_be_visible(visible=is_shown)
