"""labkit's own pictures of the cards."""

import os
import sys
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

# Pillow is imported only inside the functions that use it. Most lessons never load it.
if TYPE_CHECKING:
    from PIL.Image import Image

Picture: TypeAlias = "Image"
OTHER_FOLDER = "LABKIT_PICTURES"  # The grader gives each notebook a copy, which it may spoil.


def pictures_folder() -> Path:
    """The folder that holds labkit's own 53 pictures."""
    if OTHER_FOLDER in os.environ:
        return Path(os.environ[OTHER_FOLDER])
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / "cards"
    return installed if installed.is_dir() else package.parent / "assets" / "cards"


@cache
def shared_picture(name: str) -> Picture:
    """The picture for "2C" … "AS" or "back". It loads once, so copy it before you draw on it."""
    return packed_picture(name).convert("RGBA")


def packed_picture(name: str) -> Picture:
    """A new copy of that picture, which takes little memory until its pixels are first read."""
    from PIL import Image

    return Image.open(BytesIO((pictures_folder() / f"{name}.png").read_bytes()))


def is_picture(value: object) -> TypeGuard[Picture]:
    """Whether it is a Pillow image. There can be none until something has imported Pillow."""
    return isinstance(value, getattr(sys.modules.get("PIL.Image"), "Image", ()))


def is_readable(image: Picture) -> bool:
    """Whether the picture's pixels can be had, which they cannot if its file was closed unread."""
    try:
        image.load()
    except (OSError, ValueError, AssertionError, AttributeError):
        return False
    return True
