"""Small tools for text."""

import codecs
import locale
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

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
    if keep_end:
        return "…" + text[-limit:]
    return text[:limit] + "…"


def counted(count: int, thing: str) -> str:
    """Such as "1 student" and "2 students"."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {thing}{ending}"


def near_miss(typed: str, known: Iterable[str], strict: bool = False) -> str:
    """A question that offers the known names that are most like the typed one, or else "".

    `strict` is for names in code, where capitals count and a loose guess would mislead.

    >>> near_miss("Powr", ["power", "factorial"])
    ' Did you mean "power"?'
    """
    others = [name for name in known if name != typed]
    if strict:
        close = get_close_matches(typed, others, n=1, cutoff=0.8)
    else:
        quoted = {name.casefold(): f'"{name}"' for name in others}
        begun = [name for name in quoted if typed and name.startswith(typed.casefold())]
        nearest = begun[:3] or get_close_matches(typed.casefold(), quoted, n=1)
        close = [quoted[name] for name in nearest]
    return f" Did you mean {' or '.join(close)}?" if close else ""
