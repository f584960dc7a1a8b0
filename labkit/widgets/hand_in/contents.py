"""What goes into each file, and whether the file that is there already holds more."""

import inspect
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from labkit.course.recursion import REVIEW_QUESTIONS
from labkit.tracing.starters import is_starter
from labkit.widgets.hand_in.gathering import Gatherer

REVIEW_FILE = Path("ReviewExercises.txt")
NOTHING, OUTLINE, ANSWER = range(3)  # How far an answer has got.
_NOTES = {NOTHING: "(not answered yet)", OUTLINE: "(an outline, with no code yet)"}
_HEADINGS = {e.name: f"{title}\n{'-' * len(title)}\n" for title, e in REVIEW_QUESTIONS.items()}


class HandIn(NamedTuple):
    """A file to write. `undefined` is the names that its code uses, and the notebook lacks."""

    path: Path
    text: str
    progress: dict[str, int]
    undefined: list[str]

    def would_lose(self, old_text: str) -> list[str]:
        """What the old text has, and this lacks."""
        answers = [name for name, now in self.progress.items() if _held(name, old_text) > now]
        return answers + [name for name in self.undefined if _defines(name, old_text)]


def review_file(notebook: Mapping[str, Any]) -> list[HandIn]:
    """The five review exercises, each under its heading."""
    gatherer = Gatherer(notebook)
    sections = ["Review exercises on recursion"]
    progress = {name: _progress(notebook.get(name)) for name in _HEADINGS}
    for name, heading in _HEADINGS.items():
        answer = notebook.get(name)
        if isinstance(answer, str):
            text = textwrap.dedent(answer).strip()
        else:  # Even a starter goes in, as the student may have added words to it.
            text = gatherer.code([name], leave=_HEADINGS.keys() - {name}) if answer else ""
        lines = [_NOTES.get(progress[name], ""), text]
        sections.append(heading + "\n".join(line for line in lines if line))
    return [HandIn(REVIEW_FILE, "\n\n\n".join([*sections, ""]), progress, gatherer.undefined)]


def package_files(
    package: str, modules: Mapping[str, Sequence[str]], notebook: Mapping[str, Any]
) -> list[HandIn]:
    """A file for each module. One that has a `main` calls it when it is run as a program."""
    gatherer = Gatherer(notebook, package)
    files = []
    for module, names in modules.items():
        gatherer.undefined = []
        progress = {name: _progress(notebook.get(name)) for name in names}
        notes = [f"# {name} {_NOTES[now]}" for name, now in progress.items() if now < ANSWER]
        defined = [name for name in names if name in notebook]
        parts = ["\n".join(notes), gatherer.code(defined, f"{package}.{module}")]
        for name in names:
            if name.endswith("_main"):
                parts.append(f'if __name__ == "__main__":\n    {name}()')
        text = "\n\n\n".join(part for part in parts if part) + "\n\n"
        files.append(HandIn(Path(package, f"{module}.py"), text, progress, gatherer.undefined))
    return files


def _progress(answer: Any) -> int:
    if not is_starter(answer):
        return ANSWER
    try:  # In a notebook, the source of a class can be found only through its methods.
        source = inspect.getsource(vars(answer).get("__init__", answer))
    except (OSError, TypeError):
        return NOTHING
    _, *filled_in = re.split("(?i)in words:|base case:|recursive step:", answer.__doc__ or "")
    return OUTLINE if "#" in source or re.search(r"\w", "".join(filled_in)) else NOTHING


def _held(name: str, text: str) -> int:
    """How far the answer had got when this text was written."""
    label = _HEADINGS.get(name, f"# {name} ")
    for progress, note in _NOTES.items():
        if label + note in text:
            return progress
    has_heading = name in _HEADINGS and label in text
    return ANSWER if has_heading or _defines(name, text) else NOTHING


def _defines(name: str, text: str) -> bool:
    pattern = rf"^((def|class) {name}\b|{name}\b *[:=]|(from \S+ )?import (\S+ as )?{name}\b)"
    return re.search(pattern, text, re.MULTILINE) is not None
