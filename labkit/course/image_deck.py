"""The 53-image deck: files, dictionaries, and composing pictures."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from labkit.cards.card import CARDS, Card, parse_cards
from labkit.cards.card_sets import load_images
from labkit.cards.deck import in_rows
from labkit.cards.pictures import Picture, is_picture, is_readable, pictures_folder, shared_picture
from labkit.exercises.common_mistakes import raised
from labkit.exercises.exercise import Call, Case, Exercise, Mistake
from labkit.exercises.lessons import Lesson
from labkit.exercises.values import same


def load_pictures(cards: list[Card], folder: Path) -> dict[str, Picture]:
    """Each card's picture, by the card's name."""
    from PIL import Image

    pictures: dict[str, Picture] = {}
    for card in cards:
        with Image.open(folder / f"{card}.png") as image:
            image.load()
            pictures[str(card)] = image
    return pictures


def visible_side(card: Card, face_up: bool, pictures: Mapping[str, Picture]) -> Picture:
    """The picture of the side that is showing."""
    return pictures[str(card) if face_up else "back"]


def hand_image(images: list[Picture], step: int) -> Picture:
    """One picture of a hand, each card `step` pixels to the right of the one before."""
    from PIL import Image

    width, height = images[0].size
    hand = Image.new("RGBA", (width + step * (len(images) - 1), height))
    for place, image in enumerate(images):
        hand.alpha_composite(image.convert("RGBA"), (place * step, 0))
    return hand


def _has_the_faces(call: Call) -> bool:
    """The back is not asked for, but does no harm."""
    got = call.value
    if isinstance(got, dict):
        got = {name: image for name, image in got.items() if name != "back"}
    return same(got, call.expected)


def _loading_cases() -> Iterator[Case]:
    folder = pictures_folder()
    for names in ("", "2C", "2C TD", "AS QH 7D 3C 9S"):
        yield parse_cards(names), folder


def _each_value(test: Callable[[Any], bool]) -> Callable[[Call], bool]:
    return lambda call: bool(call.value) and all(map(test, call.value.values()))


def _is_file_name(value: Any) -> bool:
    return isinstance(value, str | Path) and str(value).endswith(".png")


def _is_closed(value: Any) -> bool:
    return is_picture(value) and not is_readable(value)


LOAD_PICTURES = Exercise(
    name="load_pictures",
    points=8,
    solution=load_pictures,
    cases=_loading_cases,
    must_not_call=[load_images, shared_picture, Card.to_image],
    accept=_has_the_faces,
    slow_setup=1500,
    mistakes=[
        Mistake(
            "cards as keys, in place of their names",
            "A Card is not the same key as its name. str(card) gives the name.",
            symptom=lambda call: isinstance(call.value, dict) and list(call.value) == call.args[0],
        ),
        Mistake(
            "file names in place of pictures",
            "That says where the picture is. Image.open reads it.",
            symptom=_each_value(_is_file_name),
        ),
        Mistake(
            "a list in place of a dictionary",
            "Start with {}, and store each picture under its card's name.",
            symptom=lambda call: isinstance(call.value, list),
        ),
        Mistake(
            "the wrong file name",
            'The file is inside folder, and ends in .png: folder / "2C.png".',
            symptom=lambda call: raised(call, FileNotFoundError),
        ),
        Mistake(
            "the file is closed before it is read",
            "Image.open reads the pixels only when they are needed. Inside `with`, keep a copy().",
            symptom=_each_value(_is_closed),
        ),
    ],
    hints=[
        "You are filling a dictionary. Each key is a card's name, and each value is its picture.",
        'str(card) is the name, and folder / (name + ".png") is the file that Image.open needs.',
        "Start with an empty dictionary. For each card, build its file's name, open the file and "
        "store the picture under the card's name. After the loop, return the dictionary.",
    ],
)


def _swatch(name: str, number: int, size: tuple[int, int] = (10, 14)) -> Picture:
    """A tiny card of its own colour, with clear corners."""
    from PIL import Image

    image = Image.new("RGBA", size, (23 * number % 256, (160 + 71 * number) % 256, 140, 255))
    for x in (0, size[0] - 1):
        for y in (0, size[1] - 1):
            image.putpixel((x, y), (0, 0, 0, 0))
    image.info["name"] = name
    return image


def _side_cases() -> Iterator[Case]:
    for cards in (parse_cards("2C"), parse_cards("2C TD QH AS")):
        pictures = {str(card): _swatch(str(card), card.rank) for card in cards}
        for card in cards:
            for face_up in (True, False):
                yield card, face_up, {**pictures, "back": _swatch("back", len(CARDS))}


VISIBLE_SIDE = Exercise(
    name="visible_side",
    points=7,
    solution=visible_side,
    cases=_side_cases,
    mistakes=[
        Mistake(
            "not one of the pictures given",
            "This check hands you tiny pictures of its own. Return one of those as it is.",
            symptom=lambda call: call.value.size == shared_picture("back").size,
        ),
        Mistake(
            "always the face",
            'A card that is face down shows pictures["back"].',
            acts_like=lambda card, face_up, pictures: pictures[str(card)],
        ),
        Mistake(
            "always the back",
            "A face-up card shows its own picture.",
            acts_like=lambda card, face_up, pictures: pictures["back"],
        ),
        Mistake(
            "the card as the key, in place of its name",
            "The keys are strings. str(card) gives the name.",
            acts_like=lambda card, face_up, pictures: pictures[card if face_up else "back"],
        ),
        Mistake(
            "the name in place of the picture",
            "You have the right key. Look it up in pictures.",
            acts_like=lambda card, face_up, pictures: str(card) if face_up else "back",
        ),
    ],
    hints=[
        "There are two cases, so you need an if.",
        'The face is stored under the card\'s name, str(card). The back is stored under "back".',
        "If face_up is true, return the picture under the card's name. Otherwise return the back.",
    ],
)


def _hand_cases() -> Iterator[Case]:
    for count in (1, 2, 3, 5):
        for size, step in (((10, 14), 4), ((15, 21), 7), ((10, 14), 12)):
            yield [_swatch(str(card), 9 * card.rank, size) for card in CARDS[:count]], step


def _looks_the_same(call: Call) -> bool:
    """The same cards on a clear background. A clear pixel may have any colour."""
    got, expected = call.value, call.expected
    return _has_same_cards(got, expected) and same(
        got.convert("RGBA").getchannel("A"), expected.getchannel("A")
    )


def _has_same_cards(got: Any, expected: Picture) -> bool:
    from PIL import Image, ImageChops

    if not (is_picture(got) and got.size == expected.size):
        return False
    clear = ImageChops.invert(expected.getchannel("A"))
    return same(Image.composite(expected, got.convert("RGBA"), clear), expected)


def _pasted(places: Callable[[int, int], list[tuple[int, int]]]) -> Callable[..., Picture]:
    """A hand of the right size, with picture i pasted at x for each (i, x) that `places` gives."""

    def compose(images: list[Picture], step: int) -> Picture:
        from PIL import Image

        hand = Image.new("RGBA", hand_image(images, step).size)
        for i, x in places(len(images), step):
            hand.paste(images[i], (x, 0), images[i])
        return hand

    return compose


def _without_masks(call: Call) -> bool:
    images, step = call.args
    hand = call.value.copy()
    for place, image in enumerate(images):
        hand.paste(image, (place * step, 0))
    return bool(hand.size == call.expected.size) and same(call.value, hand)


HAND_IMAGE = Exercise(
    name="hand_image",
    points=10,
    solution=hand_image,
    cases=_hand_cases,
    explain=lambda images, step: (
        "The hand is just as high as one card. The first card is in its top left corner, and "
        f"each next one lies {step} pixels further right."
    ),
    accept=_looks_the_same,
    slow_setup=100,
    mistakes=[
        Mistake(
            "sized for a real card",
            "This check uses tiny pictures. Take the width and height from images[0].",
            symptom=lambda call: call.value.height == shared_picture("back").height,
        ),
        Mistake(
            "the background is not see-through",
            'Where no card lies it must be clear, as a new "RGBA" picture with no colour is.',
            symptom=lambda call: _has_same_cards(call.value, call.expected),
        ),
        Mistake(
            "off by one: a step too wide",
            "The first card takes its full width. Only the cards after it add a step each.",
            when=lambda call: call.value.width == call.expected.width + call.args[1],
        ),
        Mistake(
            "the picture is too narrow",
            "The picture must be as wide as one whole card, plus a step for each of the others.",
            when=lambda call: (
                call.value.width in (call.args[1] * len(call.args[0]), call.args[0][0].width)
            ),
        ),
        Mistake(
            "pasted without a mask",
            "A card's clear corners cut holes in the card beneath. "
            "Give paste the picture again, as its third argument.",
            when=_without_masks,
        ),
        Mistake(
            "only the last card shows",
            "Every card is pasted, each one step pixels further right than the one before.",
            acts_like=_pasted(lambda count, step: [(i, 0) for i in range(count)]),
        ),
        Mistake(
            "the first card is on top",
            "What is pasted last covers the rest. Go from left to right.",
            acts_like=_pasted(lambda count, step: [(i, i * step) for i in range(count)][::-1]),
        ),
    ],
    hints=[
        "Work out the size first. Sketch three cards that overlap: how wide are they together?",
        'Image.new("RGBA", (width, height)) makes a clear picture to paste on. The width is one '
        "card's, plus step for each card after the first.",
        "Make the clear picture. Start x at 0. For each image, call paste(image, (x, 0), image) "
        "on the new picture, and add step to x. Return the new picture.",
    ],
)


def contact_sheet(images: list[Picture], per_row: int) -> Picture:
    """One picture of them all, side by side in rows."""
    from PIL import Image

    width, height = images[0].size
    rows = in_rows(images, per_row)
    sheet = Image.new("RGBA", (width * per_row, height * len(rows)))
    for y, row in enumerate(rows):
        for x, image in enumerate(row):
            sheet.alpha_composite(image.convert("RGBA"), (x * width, y * height))
    return sheet


def _sheet_cases() -> Iterator[Case]:
    for count, per_row in ((4, 2), (3, 2), (6, 3), (7, 3), (2, 1), (2, 4)):
        for size in ((10, 14), (15, 21)):
            yield [_swatch(str(card), 9 * card.rank, size) for card in CARDS[:count]], per_row


CONTACT_SHEET = Exercise(
    name="contact_sheet",
    points=0,
    optional=True,
    solution=contact_sheet,
    cases=_sheet_cases,
    accept=_looks_the_same,
    slow_setup=100,
    hints=[
        "With 3 in a row, which row and column does the picture at place 7 belong in?",
        "place // per_row is its row, and place % per_row its column, as with suits and values.",
        "There is one more row than the last picture's row number. Make the clear canvas. Paste "
        "each picture at its column times the width, and its row times the height.",
    ],
)

LESSON = Lesson("03_image_deck", [LOAD_PICTURES, VISIBLE_SIDE, HAND_IMAGE, CONTACT_SHEET])
