import json

import pytest
from ipywidgets.widgets.widget import _instances
from PIL import Image

from labkit import Deck, load_images, parse_cards
from labkit.cards.card import PICTURE_NAMES
from labkit.views.bundling import bundle
from labkit.views.surface import CardRow
from labkit.widgets import CardSurface


def page_state(surface):
    state = surface.get_state()
    return json.dumps({key: state[key] for key in state.keys() - {"_esm", "_css", "_id", "layout"}})


def plain_set(colour, size=(50, 70)):
    return {name: Image.new("RGB", size, colour) for name in PICTURE_NAMES}


def pictures_sent(surface):
    sent = []
    surface.send = lambda message, files: sent.append((message, files))
    surface._handle_custom_msg({"wants": "pictures"}, [])
    [(message, files)] = sent
    return message["pictures"], dict(zip(message["names"], files, strict=True))


def test_a_row_is_replaced_by_its_label_and_keeps_its_place():
    surface = CardSurface()
    surface.show_row("Dealer", parse_cards("9H KS"), face_down=[1])
    surface.show_row("You", parse_cards("AS AS"), note=12)
    assert surface._page_rows == [["Dealer", "", "9H back"], ["You", "12", "AS AS"]]
    surface.show_row("Dealer", parse_cards("9H KS"))
    assert surface._page_rows == [["Dealer", "", "9H KS"], ["You", "12", "AS AS"]]


def test_clear_takes_away_the_rows_and_the_message():
    surface = CardSurface()
    surface.show_row("All", Deck())
    surface.message = 21
    assert surface.message == "21"
    surface.clear()
    assert (surface._page_rows, surface.message) == ([], "")


def test_a_row_does_not_follow_later_changes_to_her_list():
    surface, hand = CardSurface(), parse_cards("2C")
    surface.show_row("You", hand)
    hand.append("not a card")
    surface.show_row("Dealer", [])
    assert surface._page_rows[0] == ["You", "", "2C"]


def test_the_page_cannot_tell_one_face_down_card_from_another():
    first, second = CardSurface(), CardSurface()
    first.show_row("Dealer", parse_cards("9H KS"), face_down=[1])
    second.show_row("Dealer", parse_cards("9H 2C"), face_down=[1])
    assert page_state(first) == page_state(second)


def test_the_page_is_told_only_that_face_down_cards_were_rearranged():
    surface = CardSurface()
    for cards, shuffles in [("2C 3C", 0), ("3C 2C", 1), ("3C 2C", 1), ("4C 2C", 1)]:
        surface.show_rows([CardRow(parse_cards(cards), face_down=[0, 1])])
        assert surface._hidden_shuffles == shuffles


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ((parse_cards("AS"), "You"), "label first"),
        (("You", "AS TD"), "parse_cards"),
        (("You", parse_cards("AS")[0]), r"\[card\]"),
        (("You", None), "list of cards"),
        (("You", ["AS"]), "only cards"),
        (("You", parse_cards("AS"), 1), r"face_down=\[1\]"),
        (("You", parse_cards("AS"), [False, True]), "positions"),
        (("You", parse_cards("AS"), [-1]), "positions"),
    ],
)
def test_a_bad_row_is_explained_and_changes_nothing(arguments, advice):
    surface = CardSurface()
    surface.show_row("You", parse_cards("2C"))
    with pytest.raises(TypeError, match=advice):
        surface.show_row(*arguments)
    assert surface._page_rows == [["You", "", "2C"]]


def test_pictures_are_no_part_of_the_state_and_go_when_the_page_asks():
    surface = CardSurface()
    assert len(page_state(surface)) < 1000
    _, files = pictures_sent(surface)
    assert set(files) == set(PICTURE_NAMES)
    assert all(file.startswith(b"\x89PNG") for file in files.values())


def test_a_set_of_pictures_is_known_by_what_it_looks_like():
    red, red_again, blue = (CardSurface(images=plain_set(c)) for c in ("red", "red", "blue"))
    assert red._picture_key == red_again._picture_key == pictures_sent(red)[0]
    assert len({red._picture_key, blue._picture_key, CardSurface()._picture_key}) == 3


def test_bad_sets_of_pictures_are_explained():
    with pytest.raises(TypeError, match="load_images"):
        CardSurface(images="my_cards")
    with pytest.raises(ValueError, match=r"missing from images: QH\."):
        CardSurface(images={**load_images(), "QH": None})


def test_closing_leaves_no_widget_behind():
    before = set(_instances)
    CardSurface().close()
    assert set(_instances) == before


@pytest.mark.parametrize(
    ("name", "shared"),
    [
        ("views/surface.js", "function element("),
        ("widgets/sorting/step_view.css", "--labkit-line: #c"),
    ],
)
def test_a_bundle_holds_each_imported_file_once(name, shared):
    text = bundle(name)
    assert text.count(shared) == 1
    assert "./" not in text
