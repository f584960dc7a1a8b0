"""Which card a picture shows, going by its file's name. Card sets agree on very little."""

import re
from pathlib import PurePath
from typing import NamedTuple

from labkit.cards.card import SUIT_WORDS, VALUE_WORDS, VALUES

_VALUES = {
    **{letter.lower(): letter for letter in VALUES},
    **dict(zip(VALUE_WORDS, VALUES, strict=True)),
    **{str(number): letter for number, letter in enumerate(VALUES, start=2)},
    # Some sets count the ace as 1, and some shorten 10 to 0.
    "1": "A",
    "0": "T",
    "deuce": "2",
}
_SUITS = {
    **{word: suit for suit, word in SUIT_WORDS.items()},
    **{word.removesuffix("s"): suit for suit, word in SUIT_WORDS.items()},
    **{suit.lower(): suit for suit in SUIT_WORDS},
}
_SYMBOLS_TO_WORDS = str.maketrans({"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"})
_NOT_A_BACK = re.compile(r"back[ _-]?(ground|up|drop)|feedback|fallback")


class ParsedName(NamedTuple):
    """The card ("2C" … "AS" or "back"), and whatever else was in the file's name."""

    name: str
    extras: tuple[str, ...] = ()


def parse_name(path: PurePath) -> ParsedName | None:
    """What the picture at `path` shows, or None for a joker or a stray file.

    >>> [parse_name(PurePath(path)).name for path in ("cardClubs2.png", "hearts/10.gif")]
    ['2C', 'TH']
    """
    stem = path.stem.lower()
    folder = path.parent.name.lower()
    if "joker" in stem:
        return None
    if _says_back(stem) or re.fullmatch(r"\d?b\d?(fv)?", stem):
        return ParsedName("back")
    if card := _card_in(_words(stem)):
        return card
    if _says_back(folder):
        return ParsedName("back", extras=(stem,))
    if folder in _SUITS:
        return _card_in([*_words(stem), folder])
    return None


def _says_back(text: str) -> bool:
    return "back" in _NOT_A_BACK.sub(" ", text)


def _words(stem: str) -> list[str]:
    """The words and numbers in a name, even if they run together as in "aceofspades2"."""
    text = stem.translate(_SYMBOLS_TO_WORDS)
    text = re.sub(r"(?:of)?((?:club|diamond|heart|spade)s?)", r" \1 ", text)
    text = re.sub(r"cards?|(?<![a-z])of(?![a-z])", " ", text)
    words: list[str] = []
    for word in re.findall(r"[a-z]+|[0-9]+", text):
        if re.fullmatch(r"[tjqka][cdhs]|[cdhs][tjqka]", word):
            words += list(word)
        elif word.isdigit():
            words.append(str(int(word)))  # "02" is "2".
        else:
            words.append(word)
    return words


def _card_in(words: list[str]) -> ParsedName | None:
    # A value before the suit is tried first: "jack_of_clubs2" is a jack, but "clubs2" is a two.
    for value_first in (True, False):
        for i in range(len(words) - 1):
            if value_first:
                value, suit = words[i], words[i + 1]
            else:
                suit, value = words[i], words[i + 1]
            if value in _VALUES and suit in _SUITS:
                others = words[:i] + words[i + 2 :]
                extras = [word for word in others if not _repeats_value(word, value)]
                return ParsedName(_VALUES[value] + _SUITS[suit], tuple(extras))
    return None


def _repeats_value(word: str, value: str) -> bool:
    """Whether the word says the value again, as "jack" does in "club-11-jack"."""
    return not word.isdigit() and _VALUES.get(word) == _VALUES[value]
