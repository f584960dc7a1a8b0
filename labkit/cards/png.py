"""Pillow images, in the forms that a page takes."""

from base64 import b64encode
from io import BytesIO

from labkit.cards.pictures import Picture


def png_of(image: Picture, largest: tuple[int, int], compress_level: int = 6) -> bytes:
    """The image as a PNG file, shrunk if it is larger than `largest`."""
    small, file = image.convert("RGBA"), BytesIO()
    small.thumbnail(largest)
    small.save(file, "PNG", compress_level=compress_level)
    return file.getvalue()


def data_url(image: Picture, largest: tuple[int, int]) -> str:
    """The same, as the `src` of an <img>."""
    return "data:image/png;base64," + b64encode(png_of(image, largest)).decode()
