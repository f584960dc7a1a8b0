"""Joins the files in static/, since anywidget takes one script and one style sheet a widget."""

import json
import re
from pathlib import Path

from labkit.cards.card import CARDS, spoken_name

STATIC = Path(__file__).parent / "static"

# A line such as `import { glide } from "./cards.js";` or `@import "./cards.css";`.
_IMPORT = re.compile(r'^@?import [^;"]*"\./([^"]+)";\n', re.MULTILINE)

# Scripts import this like a file, so that the names are written only once, in Python.
_GENERATED = {
    "spoken_names.js": "const SPOKEN_NAMES = "
    + json.dumps({str(card): spoken_name(card) for card in CARDS})
    + ";\n"
}


def bundle(name: str) -> str:
    """The text of a .js or .css file, with each file that it imports pasted in once."""
    pasted: set[str] = set()

    def text_of(name: str) -> str:
        if name in pasted:
            return ""
        pasted.add(name)
        text = _GENERATED.get(name) or (STATIC / name).read_text(encoding="utf-8")
        return _IMPORT.sub(lambda line: text_of(line[1]), text)

    return text_of(name)
