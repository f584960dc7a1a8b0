"""Small tools for text."""

import codecs
import locale
from contextlib import suppress

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def guess_encoding(data: bytes) -> str:
    """The encoding in which an editor, a spreadsheet or a shell has saved this text."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    for encoding in ("utf-8", locale.getencoding()):
        with suppress(UnicodeDecodeError):
            data.decode(encoding)
            return encoding
    return "cp1252"


def decode(data: bytes) -> str:
    """The text in a file or a pipe, without its byte-order mark."""
    return data.decode(guess_encoding(data), errors="replace").removeprefix("\ufeff")


def shortened(text: str, limit: int, keep_end: bool = False) -> str:
    """At most `limit` characters of the text, with "…" where the rest was."""
    if len(text) <= limit:
        return text
    return "…" + text[-limit:] if keep_end else text[:limit] + "…"


def counted(count: int, thing: str) -> str:
    """Such as "1 student" and "2 students"."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
