"""labkit's own pictures of the cards."""

import filecmp
import os
import shutil
import sys
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

# Pillow is imported only inside the functions that use it. Most lessons never load it.
if TYPE_CHECKING:
    from PIL.Image import Image

Picture: TypeAlias = "Image"


def original_pictures() -> Path:
    """The folder in which labkit keeps its 53 pictures. No student's code is given it."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / "cards"
    return installed if installed.is_dir() else package.parent / "assets" / "cards"


def pictures_folder() -> Path:
    """A folder with a read-only copy of labkit's 53 pictures. Each call mends a spoiled one."""
    folder = Path(_scratch_folder(os.getpid()).name)
    folder.mkdir(exist_ok=True)
    for original in original_pictures().glob("*.png"):
        copy = folder / original.name
        if copy.exists() and filecmp.cmp(original, copy):
            continue
        if copy.exists():
            copy.chmod(0o644)
        shutil.copy2(original, copy)
        copy.chmod(0o444)
    return folder


@cache
def _scratch_folder(process: int) -> "TemporaryDirectory[str]":
    """One for each process, so that a forked grader's notebooks do not share it."""
    return TemporaryDirectory(prefix="labkit-cards-", ignore_cleanup_errors=True)


@cache
def shared_picture(name: str) -> Picture:
    """The picture for "2C" … "AS" or "back". It loads once, so copy it before you draw on it."""
    return packed_picture(name).convert("RGBA")


def packed_picture(name: str) -> Picture:
    """A new copy of that picture, which takes little memory until its pixels are first read."""
    from PIL import Image

    return Image.open(BytesIO((original_pictures() / f"{name}.png").read_bytes()))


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
