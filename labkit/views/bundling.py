"""Joins files and their imports, since anywidget takes one script and one style sheet a widget."""

import json
import re
from pathlib import Path

from labkit.cards.card import CARDS, spoken_name

PACKAGE = Path(__file__).resolve().parents[1]

# A line such as `import { glide } from "./cards.js";` or `@import "./cards.css";`.
_IMPORT = re.compile(r'^@?import [^;"]*"([^"]+)";\n', re.MULTILINE)

# Scripts import this like a file, so that the names are written only once, in Python.
_SPOKEN_NAMES = json.dumps({str(card): spoken_name(card) for card in CARDS})
_GENERATED = {"spoken_names.js": f"const SPOKEN_NAMES = {_SPOKEN_NAMES};\n"}


def bundle(name: str) -> str:
    """The text of a file such as "views/view.js", with each file that it imports pasted in once."""
    pasted: set[Path] = set()

    def text_of(path: Path) -> str:
        if path in pasted:
            return ""
        pasted.add(path)
        if path.name in _GENERATED:
            return _GENERATED[path.name]
        text = path.read_text(encoding="utf-8")
        return _IMPORT.sub(lambda line: text_of((path.parent / line[1]).resolve()), text)

    return text_of(PACKAGE / name)
