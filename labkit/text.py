"""Small tools for text."""

from collections.abc import Iterable
from difflib import get_close_matches

# Without a byte-order mark, the first of these that fits is taken. The last fits any bytes.
ENCODINGS = ["utf-8", "cp1252", "latin-1"]


def decode(data: bytes) -> str:
    """The text in a file or a pipe, without its byte-order mark."""
    text, _ = text_and_encoding(data)
    return text


def text_and_encoding(data: bytes) -> tuple[str, str]:
    """The text in these bytes, and the encoding in which it was read."""
    import logging  # These two are slow to load, and most notebooks never need them.

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It calls an empty file damaged.
    read = UnicodeDammit(data, user_encodings=ENCODINGS)
    return str(read.unicode_markup), str(read.original_encoding)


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


def listed(words: Iterable[str]) -> str:
    """The words as a sentence has them: "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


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
