"""Pictures, in the forms that a page takes."""

import struct
import zlib
from base64 import b64encode
from io import BytesIO
from itertools import chain

from labkit.cards.pictures import Picture


def png_of(image: Picture, largest: tuple[int, int], compress_level: int = 6) -> bytes:
    """The image as a PNG file, shrunk if it is larger than `largest`."""
    small = image.convert("RGBA")
    small.thumbnail(largest)
    file = BytesIO()
    small.save(file, "PNG", compress_level=compress_level)
    return file.getvalue()


def data_url(image: Picture, largest: tuple[int, int]) -> str:
    """The same, as the `src` of an <img>."""
    return _url_of(png_of(image, largest))


def data_url_of_pixels(rows: list[list[tuple[int, ...]]]) -> str:
    """The `src` for rows of (red, green, blue). Writing the PNG here saves loading Pillow."""
    header = struct.pack(">II5B", len(rows[0]), len(rows), 8, 2, 0, 0, 0)  # 8-bit RGB.
    lines = b"".join(bytes([0, *chain(*row)]) for row in rows)  # The 0 means "not filtered".
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(lines), b"IEND"]
    png = b"\x89PNG\r\n\x1a\n"
    for chunk in chunks:
        length = struct.pack(">I", len(chunk) - 4)  # The chunk's four-letter name is not counted.
        checksum = struct.pack(">I", zlib.crc32(chunk))
        png += length + chunk + checksum
    return _url_of(png)


def _url_of(png: bytes) -> str:
    return "data:image/png;base64," + b64encode(png).decode()
