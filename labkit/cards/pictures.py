"""The pictures of the cards: labkit's own, or a set from anywhere else."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from PIL import Image

from labkit.cards.card import CARDS

NAMES = (*map(str, CARDS), "back")


def pictures_folder() -> Path:
    """The folder that holds labkit's own 53 pictures."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / "cards"
    return installed if installed.is_dir() else package.parent / "assets" / "cards"


def picture(name: str) -> Image.Image:
    """A copy of labkit's picture for "2C" … "AS" or "back"."""
    if name not in NAMES:
        raise ValueError(f'There is no picture called {name!r}. Try "2C", "TD", "AS" or "back".')
    return load_images()[name].copy()


def load_images(folder: str | Path | None = None) -> Mapping[str, Image.Image]:
    """The pictures in `folder`, by name: "2C" … "AS" and "back"."""
    return _own_pictures() if folder is None else _load(Path(folder))


@cache
def _own_pictures() -> Mapping[str, Image.Image]:
    return _load(pictures_folder())


def _load(folder: Path) -> Mapping[str, Image.Image]:
    return MappingProxyType({n: Image.open(folder / f"{n}.png").convert("RGBA") for n in NAMES})
