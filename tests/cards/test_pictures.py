import pytest

from labkit import Card, load_images
from labkit.cards.card import PICTURE_NAMES
from labkit.cards.pictures import original_pictures, pictures_folder, shared_picture


def test_our_own_pictures_load_once():
    assert load_images() is load_images()
    assert tuple(load_images()) == PICTURE_NAMES


def test_only_the_pictures_that_are_asked_for_are_loaded():
    shared_picture.cache_clear()
    pictures = load_images()
    assert (len(pictures), "joker" in pictures, Card(0) in pictures) == (53, False, False)
    assert pictures["KH"] is pictures["KH"]
    assert shared_picture.cache_info().currsize == 1


def test_drawing_on_a_picture_does_not_spoil_the_next():
    Card(51).to_image().paste("green", (0, 0, 250, 350))
    assert Card(51).to_image().getpixel((125, 10)) == (255, 255, 255, 255)


def test_something_that_is_no_folder_is_refused():
    with pytest.raises(TypeError, match="needs a folder"):
        load_images(52)


def test_a_student_gets_a_read_only_copy_that_is_mended_if_it_is_spoiled():
    folder = pictures_folder()
    assert folder != original_pictures()
    assert not (folder / "2C.png").stat().st_mode & 0o222
    for name in ("2C.png", "3C.png"):
        (folder / name).chmod(0o644)
    (folder / "2C.png").write_bytes(b"")
    (folder / "3C.png").unlink()
    assert pictures_folder() == folder
    for original in original_pictures().glob("*.png"):
        assert (folder / original.name).read_bytes() == original.read_bytes()
