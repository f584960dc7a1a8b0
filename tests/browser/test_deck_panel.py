import math

from PIL import Image
from playwright.sync_api import expect

from labkit import Deck
from labkit.cards.card import PICTURE_NAMES
from tests.browser.panels import button, card_names, cards, clipped

IN_ORDER = [str(card) for card in Deck()]

COUNT_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    window.animations = 0;
    new MutationObserver(changes => {
        window.animations += changes.some(({target}) => target.matches(".labkit-card"));
    }).observe(jupyterapp.shell.currentWidget.node, {subtree: true, attributeFilter: ["style"]});
    Element.prototype.animate = function (...args) {
        window.animations += this.matches(".labkit-card");
        return animate.apply(this, args);
    };
}"""


def click(panel, label, status):
    button(panel, label).click()
    expect(panel.locator(".labkit-status")).to_have_text(status)


def test_the_string_deck(lab):
    notebook = lab.open("01_string_deck", only="code").run_all()
    page, panel = notebook.page, notebook.output("opening_panel")
    expect(panel.get_by_role("button")).to_have_text(["Shuffle", "Sort", "Hide Deck"])
    expect(cards(panel)).to_have_text(IN_ORDER)
    expect(panel.get_by_role("img", name="ten of hearts")).to_have_text("TH")
    assert page.evaluate("labkitPictures.sets.size") == 0

    page.evaluate(COUNT_ANIMATIONS)
    click(panel, "Shuffle", "Shuffled.")
    assert card_names(panel) != IN_ORDER
    assert sorted(card_names(panel)) == sorted(IN_ORDER)
    assert page.evaluate("animations") > 0

    page.emulate_media(reduced_motion="reduce")
    page.evaluate("animations = 0")
    click(panel, "Hide Deck", "The cards are face down.")
    expect(panel.get_by_role("img", name="face-down card")).to_have_count(52)
    assert "spades" not in panel.inner_html()
    click(panel, "Sort", "Sorted.")
    click(panel, "Show Deck", "The cards are face up.")
    expect(cards(panel)).to_have_text(IN_ORDER)
    assert page.evaluate("animations") == 0

    for cell, before, after in [
        ("first_button", "Click me", "Click me!"),
        ("spender", "Spend a coin", "Spend another"),
    ]:
        button(notebook.output(cell), before).click()
        expect(button(notebook.output(cell), after)).to_be_visible()

    # Her code takes over at the next click, and what she returns stays text.
    student_panel = notebook.output("final_panel")
    expect(student_panel.locator(".labkit-whose-code")).to_contain_text("labkit's card_name")
    notebook.type("card_name", 'def card_name(rank):\n    return f"<b>{rank}"')
    click(student_panel, "Sort", "Sorted.")
    expect(cards(student_panel).last).to_have_text("<b>51")
    expect(student_panel.locator(".labkit-whose-code")).to_contain_text("your card_name")

    notebook.type("card_name", 'def card_name(rank):\n    print("at", rank)\n    return "23"[5]')
    button(student_panel, "Shuffle").click()
    expect(student_panel.get_by_role("alert")).to_contain_text(
        'Line 3, in card_name:  return "23"[5]'
    )
    expect(student_panel.locator(".labkit-printed")).to_contain_text("at 0")
    assert card_names(student_panel) == IN_ORDER
    assert notebook.accessibility_violations("final_panel") == []

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => null)")
    expect(panel.get_by_role("alert")).to_contain_text("Run > Run All Cells")


# Where each card is seen in the first frame of a glide, and in the last, and once it has ended.
WATCH_A_SHUFFLE = """async panel => {
    const table = panel.querySelector(".labkit-rows");
    const all = [...table.querySelectorAll(".labkit-card")];
    const places = () => all.map(card => card.getBoundingClientRect()).map(({x, y}) => [x, y]);
    const seen = [places()];
    const started = new Promise(f => new MutationObserver(f).observe(table, {attributes: true}));
    performance.now = () => 0; // Our own clock, so that a slow machine sees the same frames.
    panel.querySelector("button").click();
    await started;
    for (const elapsed of [0, 330, 400]) {
        performance.now = () => elapsed;
        await new Promise(requestAnimationFrame);
        seen.push(places());
    }
    delete performance.now;
    return seen;
}"""


def test_cards_glide_from_the_first_frame_to_their_new_places(lab):
    notebook = lab.open_cells("from labkit.widgets import DeckPanel\ndeck = DeckPanel()\ndeck")
    panel = notebook.run_all().output(0)
    expect(cards(panel)).to_have_count(52)
    notebook.settle()
    # The cards' size follows the window's height, and then its width.
    for width, height in (1366, 768), (1366, 768), (1366, 600), (700, 600):
        notebook.page.set_viewport_size({"width": width, "height": height})
        notebook.settle()
        before, first, last, after = panel.evaluate(WATCH_A_SHUFFLE)
        assert before != first != after
        assert sorted(after) == sorted(before)
        assert max(map(math.dist, last, after)) < 3

    # Clicks that come in the middle of a glide.
    panel.evaluate(
        """async panel => {
            for (const place of [0, 2, 0, 2, 0]) {
                panel.querySelectorAll("button")[place].click();
                await new Promise(resolve => setTimeout(resolve, 60));
            }
        }"""
    )
    notebook.settle()
    assert card_names(panel) == notebook.evaluate("print(*deck.cards)").split()
    expect(panel.locator(".labkit-card:not([style*='(0px, 0px)'])")).to_have_count(0)


def test_a_status_that_repeats_is_written_again_for_a_screen_reader(lab):
    panel = lab.open_cells("from labkit.widgets import DeckPanel\nDeckPanel()").run_all().output(0)
    click(panel, "Shuffle", "Shuffled.")
    status = panel.locator(".labkit-status")
    status.evaluate("status => (window.firstText = status.firstChild)")
    button(panel, "Shuffle").click()
    panel.page.wait_for_function("!firstText.isConnected")
    expect(status).to_have_text("Shuffled.")


def test_the_picture_deck(lab):
    notebook = lab.open_solution("03_image_deck", only="code", dark=True, width=700)
    sets_sent = []
    notebook.page.expose_function("noteSet", sets_sent.append)
    notebook.page.evaluate(
        """() => jupyterapp.shell.currentWidget.sessionContext.iopubMessage.connect((_, sent) => {
            const key = sent.content.data?.content?.pictures;
            if (key) noteSet(key);
        })"""
    )
    notebook.run_all()
    panel, student_panel = notebook.output("opening_panel"), notebook.output("final_panel")
    expect(panel.locator(".labkit-card img")).to_have_count(52)
    expect(student_panel.locator(".labkit-card img")).to_have_count(52)

    panel.get_by_role("checkbox", name="Pictures").uncheck()
    expect(cards(panel)).to_have_text(IN_ORDER)
    panel.get_by_role("checkbox", name="Pictures").check()
    expect(panel.locator(".labkit-card img")).to_have_count(52)

    click(student_panel, "Shuffle", "Shuffled.")
    click(student_panel, "Hide Deck", "The cards are face down.")
    sources = student_panel.locator(".labkit-card img").evaluate_all(
        "images => images.map(i => i.src)"
    )
    assert len(set(sources)) == 1
    click(student_panel, "Sort", "Sorted.")
    click(student_panel, "Show Deck", "The cards are face up.")
    expect(
        student_panel.get_by_role("img", name="one image: two of clubs, three of clubs")
    ).to_be_visible()
    assert clipped(student_panel) == []
    assert notebook.accessibility_violations("final_panel") == []
    assert len(sets_sent) == 1  # For four panels, since her load_pictures loads labkit's set.

    folder = notebook.path.parent / "my_cards"
    folder.mkdir()
    for name in PICTURE_NAMES:
        Image.new("RGB", (73, 97), "orange").save(folder / f"{name.lower()}.gif")
    own = notebook.type("own_cards", 'DeckPanel(images=load_images("my_cards"))')
    expect(own.locator(".labkit-card img").last).to_have_js_property("naturalWidth", 73)
