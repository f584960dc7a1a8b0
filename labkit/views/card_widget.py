"""What every widget that draws cards shares: a set of pictures, sent when the page asks."""

import hashlib
from collections.abc import Mapping
from typing import Any

import traitlets

from labkit.cards.card import PICTURE_NAMES
from labkit.cards.pictures import Picture, is_picture, original_pictures
from labkit.cards.png import png_of
from labkit.errors import BadType, BadValue
from labkit.views.view import View

Images = Mapping[str, Picture]

OUR_PICTURES = "labkit"
LARGEST_SENT = (300, 420)  # Sharp on a high-density screen, at the largest size we draw.


class CardWidget(View):
    """A widget that draws cards as strings or as pictures. Its other half is pictures.js.

    The page keeps each set of pictures under its key, and asks only for a set that it lacks.
    """

    pictures = traitlets.Bool(True).tag(sync=True)
    _picture_key = traitlets.Unicode(OUR_PICTURES).tag(sync=True)

    def __init__(self, *, pictures: bool = True, images: Images | None = None, **traits: Any):
        super().__init__(pictures=pictures, _picture_key=_key_of(images), **traits)
        self._images = None if images is None else dict(images)
        self.on_msg(self._answer_page)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def use_images(self, images: Images | None) -> None:
        """Draw with this set of pictures from now on. None means labkit's own."""
        key = _key_of(images)
        self._images = None if images is None else dict(images)
        self._picture_key = key

    def close(self) -> None:
        """Remove the widget, and its layout, which ipywidgets would leave behind."""
        if self.comm is not None:
            self.layout.close()
        super().close()

    def _answer_page(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"wants": "pictures"}:
            files = [self._png(name) for name in PICTURE_NAMES]
            self.send({"pictures": self._picture_key, "names": PICTURE_NAMES}, files)

    def _png(self, name: str) -> bytes:
        if self._images is None:
            return (original_pictures() / f"{name}.png").read_bytes()
        return png_of(self._images[name], LARGEST_SENT, compress_level=1)  # Quick, for 53.


def _key_of(images: Images | None) -> str:
    """A name for a set of pictures, which is the same whenever the pictures are."""
    if images is None:
        return OUR_PICTURES
    if not isinstance(images, Mapping):
        raise BadType(
            f"images must be a set of pictures, not a {type(images).__name__}. "
            'Load one first: images=load_images("my_cards").'
        )
    missing = [name for name in PICTURE_NAMES if not is_picture(images.get(name))]
    if missing:
        raise BadValue(f"These pictures are missing from images: {', '.join(missing)}.")
    digest = hashlib.sha256()
    for name in PICTURE_NAMES:
        digest.update(f"{images[name].size}".encode())
        digest.update(images[name].convert("RGBA").tobytes())
    return digest.hexdigest()[:16]
