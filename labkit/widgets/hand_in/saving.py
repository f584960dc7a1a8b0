"""Writes a student's files, and loses nothing that the earlier ones held."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from labkit.errors import UserError
from labkit.files import NotWritten, kept_path, write_whole
from labkit.widgets.hand_in.contents import HandIn

_STAMP = "Written by labkit from the notebook. Checksum: "


def save_files(files: Sequence[HandIn]) -> dict[Path, Path]:
    """Write the files. One that was edited by hand is kept: the result has its old and new name."""
    kept = {}
    contents = {}
    try:
        for file in files:
            if file.path.exists():
                _refuse_to_lose_work(file)
                if _was_edited(file.path):
                    kept[file.path] = kept_path(file.path)
                    contents[kept[file.path]] = file.path.read_bytes()
            contents |= _contents_for(file)
        write_whole(contents)
    except NotWritten as error:
        raise UserError(str(error)) from None
    except OSError as error:
        raise UserError(str(NotWritten(file.path, error))) from None
    return kept


def _refuse_to_lose_work(file: HandIn) -> None:
    if lost := file.would_lose(_read(file.path)):
        raise UserError(
            f"Nothing was written, because {file.path} has work that this notebook lacks "
            f"just now: {', '.join(lost)}. Choose Run > Run All Cells, and try again. "
            "If you mean to leave that out, rename the file first."
        )


def _contents_for(file: HandIn) -> dict[Path, bytes]:
    if file.path.suffix != ".py":
        return {file.path: _stamped(file.text).encode()}
    contents = {file.path: _stamped(f"{file.text}# ").encode()}  # The stamp must be a comment.
    beside = {"__init__.py": b""}
    if file.path.name.startswith("test_"):  # Or pytest would take its settings from a folder above.
        beside["pytest.ini"] = b"[pytest]\n"
    for name, content in beside.items():
        if not file.path.with_name(name).exists():
            contents[file.path.with_name(name)] = content
    return contents


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _stamped(text: str) -> str:
    return f"{text}{_STAMP}{sha256(text.encode()).hexdigest()[:12]}\n"


def _was_edited(path: Path) -> bool:
    content = _read(path)
    text, _, _ = content.rpartition(_STAMP)
    return content != _stamped(text)
