import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

from labkit.cards.card import CARDS, PICTURE_NAMES
from labkit.cards.pictures import original_pictures, shared_picture

COURTS = [value + suit for value in "JQK" for suit in "CDHS"]


def pixels_that_differ(one, other):
    """Pillow's versions may shade an edge differently, so only a strong difference counts."""
    gap = np.abs(np.asarray(one, dtype=int) - np.asarray(other, dtype=int))
    return int((gap.max(axis=2) > 100).sum())


def blots(image):
    """How many separate patches of ink there are."""
    ink = image.convert("L").point(lambda shade: 255 if shade < 200 else 0)
    count = 0
    while (found := np.argwhere(np.asarray(ink))).size:
        ImageDraw.floodfill(ink, (int(found[0][1]), int(found[0][0])), 0)
        count += 1
    return count


def test_the_command_draws_the_pictures_that_are_stored(tmp_path):
    subprocess.run([sys.executable, "-m", "labkit.cards.drawing", tmp_path / "new"], check=True)
    for name in PICTURE_NAMES:
        with Image.open(tmp_path / "new" / f"{name}.png") as fresh:
            stale = pixels_that_differ(fresh, shared_picture(name)) > 20
        assert not stale, f"{name}.png is stale: run python -m labkit.cards.drawing"


def test_the_files_are_53_small_rgba_pictures_with_round_corners():
    files = list(original_pictures().glob("*.png"))
    assert {file.stem for file in files} == set(PICTURE_NAMES)
    assert sum(file.stat().st_size for file in files) < 900_000
    for file in files:
        with Image.open(file) as image:
            assert (image.mode, image.size) == ("RGBA", (250, 350))
            alpha = image.getchannel("A")
        assert [alpha.getpixel((x, y)) for x in (1, 248) for y in (1, 348)] == [0] * 4
        assert alpha.crop((8, 8, 242, 342)).getextrema() == (255, 255)


def test_the_corner_alone_tells_any_two_cards_apart():
    corners = [card.to_image().crop((0, 0, 52, 110)) for card in CARDS]
    assert min(pixels_that_differ(*pair) for pair in combinations(corners, 2)) > 100


@pytest.mark.parametrize("card", [card for card in CARDS if card.value <= 10], ids=str)
def test_a_number_card_has_that_many_pips_and_none_touch(card):
    assert blots(card.to_image().crop((54, 10, 196, 340))) == card.value


@pytest.mark.parametrize("name", [*COURTS, "back"])
def test_figures_and_the_back_are_double_ended(name):
    assert pixels_that_differ(shared_picture(name), shared_picture(name).rotate(180)) < 100


def test_every_figure_is_different():
    figures = [shared_picture(name).crop((60, 20, 230, 170)) for name in COURTS]
    assert min(pixels_that_differ(*pair) for pair in combinations(figures, 2)) > 3000
