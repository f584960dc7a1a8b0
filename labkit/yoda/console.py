"""Yoda speak as a console program."""

import codecs
import contextlib
import locale
import sys

from labkit.yoda import yoda_iterative, yoda_recursive

# UTF-32 comes first, because its mark begins with UTF-16's.
ENCODING_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def speak(words: list[str], recursive: bool) -> None:
    """Print the words backwards. With no words, read a sentence from a pipe, or ask for one."""
    sentence = " ".join(words) if words else _read_sentence()
    yoda = yoda_recursive if recursive else yoda_iterative
    _print(yoda(sentence))


def decode(data: bytes) -> str:
    """The text in a file or pipe, whichever way an editor or shell has saved it."""
    for encoding, marks in ENCODING_MARKS.items():
        if data.startswith(marks):
            return data.decode(encoding, errors="replace")
    for encoding in ("utf-8-sig", locale.getencoding()):
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode("cp1252", errors="replace")


def _read_sentence() -> str:
    if not sys.stdin.isatty():
        return decode(sys.stdin.buffer.read())
    try:
        return input("Type a sentence: ")
    except EOFError:
        return ""


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except UnicodeEncodeError:  # A pipe on Windows has a small alphabet, but can carry UTF-8.
        sys.stdout.buffer.write(f"{text}\n".encode(errors="surrogateescape"))
