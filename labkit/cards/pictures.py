"""The pictures of the cards: labkit's own, or a set from anywhere else."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from PIL import Image

from labkit.cards.card_sets import NAMES, open_set
from labkit.errors import BadType, BadValue


def pictures_folder() -> Path:
    """The folder that holds labkit's own 53 pictures."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / "cards"
    return installed if installed.is_dir() else package.parent / "assets" / "cards"


def picture(name: str) -> Image.Image:
    """A copy of labkit's picture for "2C" … "AS" or "back"."""
    if name not in NAMES:
        raise BadValue(f'There is no picture called {name!r}. Try "2C", "TD", "AS" or "back".')
    return load_images()[name].copy()


def load_images(folder: str | Path | None = None) -> Mapping[str, Image.Image]:
    """The pictures in `folder`, by name: "2C" … "AS" and "back". All are RGBA, and of one size.

    A set from the web works as it comes. If pictures are missing, doubled or unreadable, one
    ValueError names them all. With no folder you get labkit's own, which load once and are
    shared: copy one before you draw on it.
    """
    if folder is None:
        return _own_pictures()
    if not isinstance(folder, str | PathLike):
        raise BadType(f'load_images needs a folder, such as "my-cards", not {folder!r}.')
    return open_set(Path(folder).expanduser())


@cache
def _own_pictures() -> Mapping[str, Image.Image]:
    return MappingProxyType(open_set(pictures_folder()))
