"""Bringing a student's folder up to date, with none of the work in it lost."""

from pathlib import Path

from labkit.exercises.course_file import COURSE_NAME, CourseFile
from labkit.files import kept_path, write_whole
from labkit.handout.contents import Files
from labkit.handout.merging import Merge
from labkit.handout.notebook_file import Json, as_bytes, parse_notebook, read_notebook

_OPEN_TABS = """If one of these is open in JupyterLab, choose File > Reload Notebook from Disk.
If JupyterLab says that the file has changed, do not choose Overwrite: that would undo this update.
Then restart the kernel of each open notebook."""


def outdated(folder: Path, files: Files, unsure_too: bool = False) -> list[str]:
    """The files in the folder that have a newer version among `files`.

    With `unsure_too`, also any that may have: a student's edits can look like a newer version.
    """
    had, given = _records(folder, files)
    if had.get("changed", 0) > given.get("changed", 0):
        return []
    names = []
    for name, content in files.items():
        own = folder / name
        if not own.is_file() or own.read_bytes() == content:
            continue
        if name.endswith(".ipynb"):
            is_outdated = _is_older_notebook(own, content, name, unsure_too)
        else:
            old = had.get("fingerprints", {}).get(name)
            new = given.get("fingerprints", {}).get(name)
            is_outdated = old != new and (unsure_too or old is not None)
        if is_outdated:
            names.append(name)
    return names


def update(folder: Path, files: Files) -> str:
    """Replace each outdated file, keep the old one beside it, and say what was done."""
    if not any((folder / name).is_file() for name in files):
        raise ValueError(f"There are no lessons in {folder.resolve()}. Name the folder with yours.")
    had, given = _records(folder, files)
    if had.get("changed", 0) > given.get("changed", 0):
        raise ValueError(f"{folder.resolve()} already has a later hand-out than this one.")
    stale = outdated(folder, files, unsure_too=True)
    names = [name for name in stale if name != COURSE_NAME]
    # The course file is the record of which hand-out this is, so it changes too, and last.
    if stale and given and given != had and (folder / COURSE_NAME).is_file():
        names.append(COURSE_NAME)

    kept = {}
    new = {}
    lines = []
    for name in names:
        own = folder / name
        old = kept_path(own)
        kept[old] = own.read_bytes()
        new[own] = files[name]
        note = ""
        if name.endswith(".ipynb"):
            notebook, note = Merge(read_notebook(own), parse_notebook(files[name]), name).result()
            new[own] = as_bytes(notebook)
        lines.append(f"Updated {name}.{note} Your old file is now {old.name}.")
    write_whole(kept | new)
    if lines:
        lines.append(_OPEN_TABS)
    lines += _damaged(folder, files)
    return "\n".join(lines) or "Nothing needs updating."


def _is_older_notebook(own: Path, content: bytes, name: str, unsure_too: bool) -> bool:
    try:
        student_copy = read_notebook(own)
        lesson = parse_notebook(content)
    except ValueError:  # A damaged notebook is left alone.
        return False
    return Merge(student_copy, lesson, name).is_due(unsure_too)


def _damaged(folder: Path, files: Files) -> list[str]:
    lines = []
    for name in files:
        if name.endswith(".ipynb") and (folder / name).is_file():
            try:
                read_notebook(folder / name)
            except ValueError as error:
                lines.append(f"{error} It was left alone. Rename it to get a fresh one.")
    return lines


def _records(folder: Path, files: Files) -> tuple[Json, Json]:
    """What the folder's course file says of the hand-out that it came in, and the new one's."""
    path = folder / COURSE_NAME
    return _record(path), _record(path, files.get(COURSE_NAME, b""))


def _record(path: Path, content: bytes | None = None) -> Json:
    try:
        return CourseFile(path, content).table("handed_out")
    except ValueError:
        return {}
