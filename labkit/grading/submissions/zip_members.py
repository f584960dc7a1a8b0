"""Reading a zip's member in small pieces, whatever it claims and however it was packed."""

import bz2
import copy
import lzma
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedIOBase
from typing import IO
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

PIECE = 65536  # bytes
LONGEST_NAME = 255
LARGEST_DICTIONARY = 2**26  # LZMA's strongest preset uses this much memory.


def parts_of(info: ZipInfo) -> tuple[str, ...]:
    """The names of a member's folders, and then its own. None of them is "..", or empty."""
    name = info.filename
    if not info.flag_bits & 0x800:  # Many programs write UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part[:LONGEST_NAME] for part in parts if part.strip("."))


def pieces_of(archive: ZipFile, info: ZipInfo) -> Iterator[bytes]:
    """A member's bytes, and never more than it claims to have."""
    left = info.file_size
    checksum = 0
    with _open(archive, info) as file:
        while left:
            piece = file.read(min(left, PIECE))
            if not piece:
                raise BadZipFile("The member is shorter than it claims.")
            left -= len(piece)
            checksum = zlib.crc32(piece, checksum)
            yield piece
    if checksum != info.CRC:
        raise BadZipFile("The member is not what it claims.")


def _open(archive: ZipFile, info: ZipInfo) -> IO[bytes] | BufferedIOBase:
    if info.compress_type not in (ZIP_BZIP2, ZIP_LZMA):
        return archive.open(info)
    # With these two, zipfile unpacks all that it has read at once: a gigabyte from a kilobyte.
    # So it is asked only for the packed bytes.
    as_packed = copy.copy(info)
    as_packed.compress_type = ZIP_STORED
    as_packed.file_size = info.compress_size
    del as_packed.CRC
    packed = archive.open(as_packed)
    if info.compress_type == ZIP_BZIP2:
        return bz2.BZ2File(packed)
    _, _, _, _, properties, *dictionary = packed.read(9)
    settings = {
        "id": lzma.FILTER_LZMA1,
        "lc": properties % 9,
        "lp": properties // 9 % 5,
        "pb": properties // 45,
        "dict_size": min(int.from_bytes(dictionary, "little"), LARGEST_DICTIONARY),
    }
    return lzma.LZMAFile(packed, format=lzma.FORMAT_RAW, filters=[settings])
