"""Bringing a student's folder up to date, with nothing of hers lost."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from labkit.exercises.course_file import COURSE_NAME, CourseFile
from labkit.files import write_whole
from labkit.handout.merging import differs_from, edition_of, fingerprints, merged
from labkit.handout.notebook_file import Json, as_bytes, read_lesson

_OPEN_TABS = """If one of these is open in JupyterLab, choose File > Reload Notebook from Disk.
If JupyterLab says that the file has changed, do not choose Overwrite: that would undo this update.
Then restart the kernel of each open notebook."""


def outdated(folder: Path, files: dict[str, Path], unsure_too: bool = False) -> list[str]:
    """Those of her files that have a newer version among `files`.

    With `unsure_too`, also any that may have. Her own edits can look just like a newer version.
    """
    hers, theirs = _record(folder / COURSE_NAME), _record(files.get(COURSE_NAME))
    if hers.get("changed", 0) > theirs.get("changed", 0):
        return []
    names = []
    for name, new in files.items():
        own = folder / name
        if not own.is_file() or own.samefile(new):
            continue
        if not name.endswith(".ipynb"):
            had = hers.get("fingerprints", {}).get(name)
            if (
                had != theirs.get("fingerprints", {}).get(name)
                and own.read_bytes() != new.read_bytes()
            ):
                names += [name] * (unsure_too or had is not None)
            continue
        with suppress(ValueError):  # A damaged notebook is left alone.
            notebook, lesson = read_lesson(own), read_lesson(new)
            if edition := edition_of(notebook, lesson, name):
                names += [name] * (edition != fingerprints(lesson))
            else:
                names += [name] * (unsure_too and differs_from(notebook, lesson))
    return names


def update(folder: Path, files: dict[str, Path]) -> str:
    """Replace each outdated file, keep the old one beside it, and say what was done."""
    if not any((folder / name).is_file() for name in files):
        raise ValueError(f"There are no lessons in {folder.resolve()}. Name the folder with yours.")
    given, had = _record(files.get(COURSE_NAME)), _record(folder / COURSE_NAME)
    if had.get("changed", 0) > given.get("changed", 0):
        raise ValueError(f"{folder.resolve()} already has a later hand-out than this one.")
    kept, new, lines = {}, {}, []
    stale = outdated(folder, files, unsure_too=True)
    # The course file is the record of which hand-out she has, so it changes too, and last.
    last = [COURSE_NAME] * bool(
        stale and given and given != had and (folder / COURSE_NAME).is_file()
    )
    for name in [*(name for name in stale if name != COURSE_NAME), *last]:
        own = folder / name
        names = (own.with_stem(f"{own.stem}-kept-{number}") for number in count(1))
        old = next(path for path in names if not path.exists())
        kept[old], new[own], note = own.read_bytes(), files[name].read_bytes(), ""
        if name.endswith(".ipynb"):
            notebook, note = merged(read_lesson(own), read_lesson(files[name]), name)
            new[own] = as_bytes(notebook)
        lines.append(f"Updated {name}.{note} Your old file is now {old.name}.")
    write_whole(kept | new)
    lines += [_OPEN_TABS] * bool(lines)
    for name in files:
        if name.endswith(".ipynb") and (folder / name).is_file():
            try:
                read_lesson(folder / name)
            except ValueError as error:
                lines.append(f"{error} It was left alone. Rename it to get a fresh one.")
    return "\n".join(lines or ["Nothing needs updating."])


def _record(course: Path | None) -> Json:
    """What a students' copy of a course file says of the hand-out that it came in."""
    with suppress(ValueError):
        return CourseFile(course).table("handed_out") if course else {}
    return {}
