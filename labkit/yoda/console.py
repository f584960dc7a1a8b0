"""Yoda speak as a console program."""

import sys

from labkit.text import decode
from labkit.yoda import yoda_iterative, yoda_recursive


def speak(words: list[str], recursive: bool) -> None:
    """Print the words backwards. With no words, read a sentence from a pipe, or ask for one."""
    sentence = " ".join(words) if words else _read_sentence()
    yoda = yoda_recursive if recursive else yoda_iterative
    _print(yoda(sentence))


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
