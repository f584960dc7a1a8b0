from base64 import b64decode
from io import BytesIO

import ipywidgets as widgets
import pytest
from labkit.grading.running.game_pictures import game_pictures
from labkit.grading.running.sketch import TALLEST, WIDTH, sketch
from PIL import Image, ImageChops

from labkit import parse_cards
from labkit.exercises.current import current_course
from labkit.exercises.widget_driver import hidden_widgets
from labkit.grading.running import sketch as sketching
from labkit.widgets import CardSurface
from tests.course.samples import read_samples

SAMPLES = [s for s in read_samples() if s.exercise in ("MyBlackJack", "MyAceyDeucy")]


@pytest.fixture(autouse=True)
def no_widgets_left():
    with hidden_widgets():
        yield


@pytest.fixture
def texts(monkeypatch):
    """Every text that is drawn."""
    drawn, draw = [], sketching._text
    monkeypatch.setattr(sketching, "_text", lambda text, *a: drawn.append(text) or draw(text, *a))
    return drawn


def called(name):
    return current_course().find(name, {})


def pictures_of(exercise, label):
    sample = next(s for s in SAMPLES if (s.exercise, s.label) == (exercise, label))
    return game_pictures(called(exercise), sample.notebook()[exercise])


def drawn(view):
    return sketch(view, {}, "")


def differ(one, other):
    return one.size != other.size or ImageChops.difference(one, other).getbbox() is not None


@pytest.mark.parametrize(
    "sample", [s for s in SAMPLES if s.label == "passes"], ids=lambda s: s.place
)
def test_every_right_game_is_played_to_the_end_in_two_small_pictures(sample, texts):
    pictures = game_pictures(called(sample.exercise), sample.notebook()[sample.exercise])
    last = "After Hit and Stand" if sample.exercise == "MyBlackJack" else "After Hit"
    assert [text for text in texts if text.startswith(("After", "Stopped"))] == ["After Deal", last]
    for url in pictures:
        assert Image.open(BytesIO(b64decode(url.removeprefix("data:image/png;base64,")))).width
    assert len(pictures) == 2 and sum(map(len, pictures)) < 40_000


def test_the_round_is_won(texts):
    pictures_of("MyAceyDeucy", "passes")
    assert [text for text in texts if "Score" in text] == ["Score: 0", "Score: 1"]


@pytest.mark.parametrize(
    ("exercise", "label", "count", "caption"),
    [
        ("MyBlackJack", "an endless loop", 2, "Stopped at Stand"),
        ("MyBlackJack", "a button is not wired", 2, "Stopped at Hit"),
        ("MyAceyDeucy", "the handler has no parameter for the button", 1, "Stopped at Deal"),
    ],
)
def test_a_game_that_breaks_is_drawn_as_far_as_it_got(exercise, label, count, caption, texts):
    assert len(pictures_of(exercise, label)) == count
    assert caption in texts


def test_what_has_no_view_has_no_pictures():
    assert pictures_of("MyBlackJack", "not started") == ()
    assert pictures_of("MyBlackJack", "self.view is missing") == ()
    assert game_pictures(called("MyBlackJack"), None) == game_pictures(called("MyDeck"), list) == ()


def test_boxes_are_nested_as_she_nested_them():
    buttons = [widgets.Button(description=label) for label in ("Deal", "Hit", "Stand")]
    row, column = drawn(widgets.HBox(buttons)), drawn(widgets.VBox(buttons))
    assert row.height == drawn(buttons[0]).height < column.height / 2
    assert not differ(column, drawn(widgets.Box(buttons, layout={"flex_flow": "column"})))
    buttons[1].layout.display = "none"
    assert not differ(drawn(widgets.HBox(buttons)), drawn(widgets.HBox(buttons[::2])))


@pytest.mark.parametrize(
    "look", [{"disabled": True}, {"button_style": "danger"}, {"style": {"button_color": "gold"}}]
)
def test_a_buttons_look_is_drawn(look):
    assert differ(
        drawn(widgets.Button(description="Hit", **look)), drawn(widgets.Button(description="Hit"))
    )


def test_a_face_down_card_is_not_given_away():
    def table(cards, face_down):
        surface = CardSurface()
        surface.show_row("Dealer", parse_cards(cards), face_down)
        return drawn(surface)

    assert not differ(table("9C 6D", [1]), table("9C KS", [1]))
    assert differ(table("9C 6D", []), table("9C KS", []))


def test_html_is_drawn_as_its_text(texts):
    drawn(widgets.HTML("<style>b {}</style><h2>Pays\n3 &amp; <b>2</b></h2>1 < 2<br><img src=a>"))
    assert texts[-1] == "Pays 3 & 2\n1 < 2 [picture]"


def test_a_huge_or_odd_view_still_gives_a_picture_of_a_bounded_size():
    odd = [
        widgets.Button(style={"button_color": "transparent"}),
        widgets.Image(value=b"no picture"),
        widgets.HBox(),
        widgets.Output(),
        widgets.Tab([widgets.IntSlider(), widgets.Dropdown(), widgets.FloatProgress()]),
        widgets.HBox([CardSurface(pictures=False)] * 9),
        *[widgets.Label("W" * 100_000)] * 500,
    ]
    assert drawn(widgets.VBox(odd)).size == (WIDTH + 16, TALLEST + 16)
