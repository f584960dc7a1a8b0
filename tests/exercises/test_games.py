import json
from dataclasses import asdict

import ipywidgets as widgets
import pytest

from labkit import parse_cards
from labkit.exercises.current import current_course
from labkit.exercises.games.drawing import screens_html
from labkit.exercises.games.sample_round import sample_screens
from labkit.exercises.screen import Screen, ScreenPart, read_parts
from labkit.exercises.verdict import Examiner
from labkit.exercises.widget_driver import hidden_widgets
from labkit.grading.ledger.attempts import mark_from
from labkit.grading.marks import Mark
from labkit.widgets import CardSurface
from tests.course.samples import read_samples

SAMPLES = [s for s in read_samples() if s.exercise in ("MyBlackJack", "MyAceyDeucy")]


def called(name):
    return current_course().find(name, {})


def game_of(exercise, label):
    sample = next(s for s in SAMPLES if (s.exercise, s.label) == (exercise, label))
    return sample.notebook()[exercise]


def screens_of(exercise, label):
    return dict(sample_screens(called(exercise), game_of(exercise, label)))


@pytest.mark.parametrize(
    "sample", [s for s in SAMPLES if s.label == "passes"], ids=lambda s: s.place
)
def test_every_right_game_plays_the_sample_round_to_its_end(sample):
    screens = sample_screens(called(sample.exercise), sample.notebook()[sample.exercise])
    last = "After Hit and Stand" if sample.exercise == "MyBlackJack" else "After Hit"
    assert list(dict(screens)) == ["After Deal", last]


def test_a_screen_has_what_a_player_sees_and_no_face_down_card():
    assert screens_of("MyBlackJack", "passes")["After Deal"].parts == (
        ScreenPart("row", "Dealer", "9C back"),
        ScreenPart("row", "You", "7H 5S"),
        ScreenPart("message"),
        ScreenPart("box", "", "10"),
        *(ScreenPart("button", label) for label in ("Deal", "Hit", "Stand")),
    )


@pytest.mark.parametrize(
    ("exercise", "label", "captions"),
    [
        ("MyBlackJack", "an endless loop", ["After Deal", "Stopped at Stand"]),
        ("MyBlackJack", "a button is not wired", ["After Deal", "Stopped at Hit"]),
        ("MyAceyDeucy", "the handler has no parameter for the button", ["Stopped at Deal"]),
        ("MyBlackJack", "not started", []),
        ("MyBlackJack", "self.view is missing", []),
    ],
)
def test_a_game_that_breaks_is_shown_as_far_as_it_got(exercise, label, captions):
    assert list(screens_of(exercise, label)) == captions


def test_html_is_read_as_its_text_and_what_cannot_be_read_is_named():
    with hidden_widgets():
        surface = CardSurface()
        surface.show_row("You", parse_cards("TD"), note=10)
        html = widgets.HTML("<style>b {}</style><h2>Pays\n3 &amp; <b>2</b></h2>1 < 2<img src=a>")
        parts = read_parts([surface, html, widgets.Image()], {})
    assert parts == (
        ScreenPart("row", "You", "TD", "10"),
        ScreenPart("message"),
        ScreenPart("text", "", "Pays 3 & 2\n1 < 2"),
        ScreenPart("unread", "a picture"),
        ScreenPart("unread", "Image"),
    )


def test_all_of_a_screens_text_stays_text():
    markup = '"><b id=x>'
    kinds = ["row", "message", "text", "button", "box", "unread", markup]
    screen = Screen(tuple(ScreenPart(kind, markup, markup, markup) for kind in kinds), markup)
    html = screens_html(((markup, screen),))
    assert "<b id" not in html and html.count("&lt;b id=x&gt;") == 16


def test_a_mark_keeps_its_screens_and_an_older_one_its_sketches():
    screens = tuple(screens_of("MyAceyDeucy", "passes").items())
    mark = Mark("lab", "look", "to be marked", None, 2, pictures=("data:1",), screens=screens)
    fields = json.loads(json.dumps(asdict(mark)))
    assert mark_from(fields) == mark
    del fields["screens"]
    assert (mark_from(fields).pictures, mark_from(fields).screens) == (("data:1",), ())


@pytest.mark.parametrize(
    ("step", "first", "last"),
    [
        (0, "__init__(", "That is the end of MyBlackJack(shoe)."),
        (2, "deal(", "That is the end of Deal."),
        (3, "stand(", "Your bankroll was 1010, but it should be 990."),
    ],
)
def test_the_replay_steps_into_any_click(step, first, last):
    game = game_of("MyBlackJack", "the dealer never draws")
    box = Examiner(called("MyBlackJack")).failure(game).offer.make()
    box.children[0]._handle_custom_msg({"step": step}, [])
    steps = box.children[1].recording["steps"]
    assert steps[0]["sentence"].startswith(first) and steps[-1]["sentence"].endswith(last)
