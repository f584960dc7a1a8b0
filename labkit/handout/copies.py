"""Copying the course's files into a student's folder, never over a file that is there."""

from pathlib import Path

from labkit.handout.contents import Files
from labkit.handout.editions import with_record
from labkit.handout.notebook_file import Unreadable


def hand_out(folder: Path, files: Files) -> str:
    """Copy the files that `folder` lacks to their paths in it, and say what was done."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    copied = sum(_copy_if_missing(content, folder / name) for name, content in files.items())
    kept = len(files) - copied
    things = "Notebooks" if all(name.endswith(".ipynb") for name in files) else "Files"
    report = f"{things} in {folder.resolve()}: {copied} new"
    return f"{report}, {kept} already there and left alone." if kept else f"{report}."


def _copy_if_missing(content: bytes, target: Path) -> bool:
    if target.exists():
        return False
    if target.suffix == ".ipynb" and target.parent.name != "solutions":
        try:
            content = with_record(content)
        except Unreadable as reason:
            raise ValueError(f"The course's {target.name} {reason}.") from None
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        copy = target.open("xb")  # "x" refuses a file that exists, even one made a moment ago.
    except FileExistsError:
        return False
    try:
        with copy:
            copy.write(content)
    except BaseException:
        target.unlink()  # Half a notebook would pass for the student's work, and never be replaced.
        raise
    return True
