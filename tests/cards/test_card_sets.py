import pytest
from PIL import Image, ImageFile

from labkit import load_images
from labkit.cards.card import CARDS, PICTURE_NAMES, SUIT_WORDS, spoken_name, symbol_name

STYLES = {
    "2c.gif": lambda card: f"{str(card).lower()}.gif",
    "TC.png": lambda card: f"{card}.png",
    "10H.JPG": lambda card: f"{symbol_name(card)[:-1]}{card.suit}.JPG",
    "ace_of_spades.png": lambda card: spoken_name(card).replace(" ", "_") + ".png",
    "cardClubs2.png": lambda card: (
        f"card{SUIT_WORDS[card.suit].title()}{symbol_name(card)[:-1]}.png"
    ),
    "01s.gif": lambda card: f"{card.value % 13 or 13:02}{card.suit.lower()}.gif",
    "spades/1.png": lambda card: f"{SUIT_WORDS[card.suit]}/{card.value % 13 or 13}.png",
    "deck/png/poker-AS@2x.png": lambda card: f"deck/png/poker-{card}@2x.png",
}


def save(path, shade=255, size=(20, 28)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, (shade,) * 3).save(path)


def make_set(folder, style=STYLES["TC.png"], back="back.png"):
    """Each picture's shade of grey says which card it is."""
    for card in CARDS:
        save(folder / style(card), 4 * card.rank)
    save(folder / back, 4 * 52)
    return folder


def is_right(pictures):
    return [round(pictures[name].getpixel((5, 5))[0] / 4) for name in PICTURE_NAMES] == list(
        range(53)
    )


def refusal(folder):
    with pytest.raises(ValueError) as error:
        load_images(folder)
    return str(error.value)


@pytest.mark.parametrize("style", STYLES)
def test_a_set_loads_as_it_comes(tmp_path, style):
    make_set(tmp_path, STYLES[style], back="b.gif")
    for stray in ("j.gif", "black_joker.png", "aces.png", "background.jpg", "ad_banner.png"):
        save(tmp_path / stray)
    save(tmp_path / "__MACOSX" / STYLES[style](CARDS[0]))
    for junk in ("._2C.png", "README.txt", "Thumbs.db", "AS.svg", "preview.png"):
        (tmp_path / junk).write_bytes(b"junk")
    pictures = load_images(str(tmp_path))
    assert tuple(pictures) == PICTURE_NAMES
    assert is_right(pictures)
    assert {(picture.mode, picture.size) for picture in pictures.values()} == {("RGBA", (20, 28))}


def test_plain_names_beat_alternates_thumbnails_and_other_backs(tmp_path):
    make_set(tmp_path, STYLES["ace_of_spades.png"])
    for other in ("jack_of_clubs2.png", "thumbs/AS.png", "back@2x.png", "a_red_back.png"):
        save(tmp_path / other)
    assert is_right(load_images(tmp_path))


def test_every_fault_is_named_in_one_message(tmp_path):
    make_set(tmp_path)
    for name in ("AD", "9S", "back"):
        (tmp_path / f"{name}.png").unlink()
    save(tmp_path / "ad_banner.png")
    save(tmp_path / "10h.gif")
    (tmp_path / "QC.png").write_text("<html>Not found</html>", encoding="utf-8")
    (tmp_path / "KC.png").write_bytes((tmp_path / "KC.png").read_bytes()[:50])
    message = refusal(tmp_path)
    assert "Missing: AD, 9S, back." in message
    assert "Doubled: TH is 10h.gif and TH.png." in message
    assert "Unreadable: QC.png" in message
    assert "Unreadable: KC.png" in message


def test_a_backup_is_not_the_back(tmp_path):
    make_set(tmp_path, back="2C_backup.png")
    assert "Missing: back.\n  Not used: 2C_backup.png." in refusal(tmp_path)
    save(tmp_path / "a_long_name_for_a_back.png", 4 * 52)
    save(tmp_path / "2C_backup.png", 0)
    assert is_right(load_images(tmp_path))


@pytest.mark.parametrize(
    "name", ["KH copy.png", "KH - Copy.png", "Copy of KH.png", "KingH.png", "KH.tiff", "KH"]
)
def test_a_file_that_may_be_the_missing_card_is_named(tmp_path, name):
    make_set(tmp_path)
    (tmp_path / "KH.png").rename(tmp_path / name)
    (tmp_path / "README.txt").touch()
    assert f"Missing: KH.\n  Not used: {name}." in refusal(tmp_path)


def test_the_likeliest_of_many_unused_files_comes_first(tmp_path):
    for number in range(1, 21):
        save(tmp_path / f"{number}.png")
    assert "Not used: 1.png, 10.png" in refusal(tmp_path)
    make_set(tmp_path)
    (tmp_path / "KH.png").rename(tmp_path / "KH copy.png")
    assert "Not used: KH copy.png, 1.png" in refusal(tmp_path)
    assert "and 13 more." in refusal(tmp_path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [5001, 13_000, 14_000])  # Pillow warns of one, and refuses one.
def test_a_huge_picture_is_named_and_never_unpacked(tmp_path, monkeypatch, side):
    make_set(tmp_path)
    Image.new("1", (side, side)).save(tmp_path / "KH.png")
    load, widths = ImageFile.ImageFile.load, set()
    monkeypatch.setattr(
        ImageFile.ImageFile, "load", lambda file: widths.add(file.width) or load(file)
    )
    assert "Too large: KH.png is over 25 megapixels." in refusal(tmp_path)
    assert widths == {20}


def test_two_whole_sets_ask_for_a_choice(tmp_path):
    large, small = make_set(tmp_path / "large"), make_set(tmp_path / "small")
    assert f"whole sets in {large} and {small}" in refusal(tmp_path)


def test_places_that_hold_no_cards(tmp_path):
    (tmp_path / "cards.zip").write_bytes(b"PK")
    assert "no folder" in refusal(tmp_path / "nowhere")
    assert "unzip" in refusal(tmp_path / "cards.zip")
    assert "no card pictures" in refusal(tmp_path)


def test_odd_sizes_take_the_usual_size(tmp_path):
    make_set(tmp_path)
    save(tmp_path / "2C.png", 0, size=(1500, 2100))
    pictures = load_images(tmp_path)
    assert is_right(pictures)
    assert pictures["2C"].size == (20, 28)


def test_a_transparent_gif_stays_transparent(tmp_path):
    make_set(tmp_path, back="b.gif")
    back = Image.new("P", (20, 28), 1)
    back.putpalette([255, 0, 255, 0, 0, 200])
    back.putpixel((0, 0), 0)
    back.save(tmp_path / "b.gif", transparency=0)
    loaded = load_images(tmp_path)["back"]
    assert (loaded.getpixel((0, 0))[3], loaded.getpixel((5, 5))) == (0, (0, 0, 200, 255))


def test_a_scan_in_16_bit_grey_keeps_its_shade(tmp_path):
    make_set(tmp_path)
    Image.new("I;16", (20, 28), 4 * 52 * 256).save(tmp_path / "back.png")
    assert is_right(load_images(tmp_path))
