"""Writes her files, and loses nothing that the earlier ones held."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path

from labkit.errors import UserError
from labkit.widgets.hand_in.contents import HandIn

_STAMP = "Written by labkit from the notebook. Checksum: "


def save_files(files: Sequence[HandIn]) -> dict[Path, Path]:
    """Write the files. Any that she edited by hand is kept: the result has its old and new name."""
    try:
        for file in files:  # All of them first, so that a package is not left half new.
            if file.path.exists() and (lost := file.would_lose(_read(file.path))):
                raise UserError(
                    f"Nothing was written, because {file.path} has work that this notebook lacks "
                    f"just now: {', '.join(lost)}. Choose Run > Run All Cells, and try again. "
                    "If you mean to leave that out, rename the file first."
                )
        kept = {}
        for file in files:
            if new_name := _write(file.path, file.text):
                kept[file.path] = new_name
    except OSError as error:
        raise UserError(
            f"{file.path} could not be written: {error.strerror}. "
            "If it is open in another program, close it and try again."
        ) from None
    return kept


def _write(path: Path, text: str) -> Path | None:
    if path.suffix == ".py":
        text += "# "  # The stamp must be a comment.
        path.parent.mkdir(exist_ok=True)
        path.with_name("__init__.py").touch()
    # A full disk must not leave her with half a file, so the new one is made beside the old.
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_text(_stamped(text), encoding="utf-8")
        kept = path.rename(_free_name(path)) if path.exists() and _was_edited(path) else None
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return kept


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _stamped(text: str) -> str:
    return f"{text}{_STAMP}{sha256(text.encode()).hexdigest()[:12]}\n"


def _was_edited(path: Path) -> bool:
    content = _read(path)
    text, _, _ = content.rpartition(_STAMP)
    return content != _stamped(text)


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
