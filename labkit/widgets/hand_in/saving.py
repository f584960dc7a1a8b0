"""ReviewExercises.txt: a student's five answers on recursion, as one file to hand in."""

import inspect
import textwrap
from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from labkit.course.recursion import REVIEW_QUESTIONS
from labkit.errors import UserError
from labkit.tracing.authorship import code_of, global_names, is_library_file, is_student_function
from labkit.tracing.starters import is_starter

QUESTIONS = {exercise.name: title for title, exercise in REVIEW_QUESTIONS.items()}
_STAMP = "Written by labkit from the notebook. Checksum: "


def answers_in(notebook: Mapping[str, object]) -> dict[str, str]:
    """The text of each answer that she has started, given her notebook's variables."""
    started = [name for name in QUESTIONS if not is_starter(notebook.get(name))]
    return {name: _answer_text(name, notebook) for name in started}


def write_answers(answers: Mapping[str, str], path: Path) -> Path | None:
    """Write the file. If an older one was edited by hand, it is kept, and its name returned."""
    sections = [
        f"{title}\n{'-' * len(title)}\n{answers.get(name, '(not answered yet)')}"
        for name, title in QUESTIONS.items()
    ]
    text = "\n\n\n".join(["Review exercises on recursion", *sections, ""])
    # A full disk must not leave her with half a file, so the new one is made beside the old.
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_text(_stamped(text), encoding="utf-8")
        kept = path.rename(_free_name(path)) if path.exists() and _was_edited(path) else None
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return kept


def _answer_text(name: str, notebook: Mapping[str, object]) -> str:
    answer = notebook[name]
    if isinstance(answer, str):
        return textwrap.dedent(answer).strip()
    # A recursive helper is part of the answer, even if she wrote it outside the function.
    parts = [name]
    for part in parts:
        used = global_names(code) if (code := code_of(notebook[part])) else ()
        for helper in dict.fromkeys(used):
            if helper not in (*parts, *QUESTIONS) and is_student_function(notebook.get(helper)):
                parts.append(helper)
    return "\n\n".join(_source(part, notebook[part]) for part in parts)


def _source(name: str, function: object) -> str:
    code = code_of(function)
    if code is not None and is_library_file(code.co_filename):
        raise UserError(f"{name} was imported over your own. Run your {name} cell again.")
    try:
        if code is not None:
            return textwrap.dedent(inspect.getsource(code)).strip()
    except OSError:
        pass
    raise UserError(f"The code of {name} cannot be found. Run its cell again, and then save.")


def _stamped(text: str) -> str:
    return f"{text}{_STAMP}{sha256(text.encode()).hexdigest()[:12]}\n"


def _was_edited(path: Path) -> bool:
    content = path.read_text(encoding="utf-8", errors="replace")
    text, _, _ = content.rpartition(_STAMP)
    return content != _stamped(text)


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
