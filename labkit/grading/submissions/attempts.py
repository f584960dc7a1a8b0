"""From one student's uploads to attempts: each notebook, with the files that lay around it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from labkit.grading.marks import Attempt, Work
from labkit.grading.submissions.entries import Entry, some_of
from labkit.grading.submissions.site_names import Upload
from labkit.handout.starters import BEGIN

NOTEBOOK_LIMIT = 200
KEPT_COPY = re.compile(r"-kept-\d+(\.\w+)?$")


class Placed(NamedTuple):
    """A file or a zip, at the path where the student had it."""

    path: PurePosixPath
    entry: Entry
    is_spare: bool = False  # It goes with a notebook only if the code mentions it.


def attempts_of(uploads: list[Upload], graded: Collection[str]) -> list[Attempt]:
    """An attempt for each notebook of these lessons and each unreadable file, and at least one."""
    latest = max(uploads, key=lambda upload: (upload.number, upload.time))
    own = [upload for upload in uploads if not upload.is_receipt]
    entries: list[Entry] = []
    for upload in own:
        entries += upload.entry.descendants()
    if len([entry for entry in entries if entry.lesson]) > NOTEBOOK_LIMIT:
        problem = f"More than {NOTEBOOK_LIMIT} notebooks were handed in, which is the limit."
        return [_attempt(latest, latest.entry, problem=problem)]

    attempts = []
    for upload in own:
        for entry in upload.entry.descendants():
            if entry.problem:
                problem = f"{entry.path or entry.name} {entry.problem}."
                attempts.append(_attempt(upload, entry, problem=problem))
        if not upload.entry.lessons() & set(graded):
            continue
        for notebook, around in _notebooks_in(_files_of(upload), _sent_with(upload, own)):
            if notebook.entry.lesson in graded:
                attempts.append(_attempt_at(notebook, around, upload))
    return attempts or [_attempt(latest, latest.entry, problem=_why_nothing(entries))]


def _attempt(upload: Upload, entry: Entry, problem: str = "") -> Attempt:
    time = upload.time or entry.saved
    if KEPT_COPY.search(entry.name):  # It is written with the notebook that takes its place.
        time = 0
    return Attempt(
        entry.path or entry.name,
        problem=problem,
        order=(upload.number, time),
        is_late=upload.is_late,
        reply_to=upload.reply_to,
    )


def _why_nothing(entries: list[Entry]) -> str:
    if lessons := [entry.path for entry in entries if entry.lesson]:
        return f"No lesson with points was handed in, only {some_of(lessons)}."
    if notebooks := [entry.path for entry in entries if entry.notebook]:
        return f"None of the course's exercises is in {some_of(notebooks)}."
    if files := [entry.name for entry in entries if entry.inside is None]:
        return f"No notebook was handed in, only {some_of(files)}."
    return "Nothing was handed in."


def _files_of(upload: Upload) -> list[Placed]:
    if not upload.name:
        return _files_in(upload.entry)
    files = _files_at(PurePosixPath(upload.name), upload.entry)
    if upload.numbered_name:  # The student may have put the number there, as in data-2.csv.
        is_code = upload.name.lower().endswith((".py", ".ipynb", ".zip"))
        files.append(Placed(PurePosixPath(upload.numbered_name), upload.entry, is_code))
    return files


def _files_in(folder: Entry, path: PurePosixPath | None = None) -> list[Placed]:
    """The files and zips in a folder or zip, and in its folders."""
    files = []
    for entry in folder.inside or []:
        files += _files_at(PurePosixPath(path or "", entry.name), entry)
    return files


def _files_at(path: PurePosixPath, entry: Entry) -> list[Placed]:
    if entry.inside is None or entry.is_zip:
        return [Placed(path, entry)]
    return _files_in(entry, path)


def _sent_with(upload: Upload, uploads: list[Upload]) -> list[Placed]:
    """The files of the other uploads of its attempt. Of two with one name, the first is its own."""

    def distance(other: Upload) -> tuple[bool, int]:
        is_numbered_alike = bool(other.numbered_name) == bool(upload.numbered_name)
        return not is_numbered_alike, abs(other.number - upload.number)

    files = []
    for other in sorted(uploads, key=distance):
        is_a_version = not other.name and not upload.name and other.entry.lessons()
        if other is not upload and other.attempt == upload.attempt and not is_a_version:
            files += _files_of(other)
    return files


def _notebooks_in(home: list[Placed], apart: list[Placed]) -> Iterator[tuple[Placed, list[Placed]]]:
    """Each notebook in a folder, and the files around it. Those sent `apart` go beside it."""
    for file in home:
        if file.is_spare or file.entry.is_hidden or not file.entry.lessons():
            continue
        if file.entry.notebook:
            beside = [each._replace(path=file.path.parent / each.path) for each in apart]
            yield file, home + beside
            continue
        outside = []
        for other in home + apart:
            if not (other.entry.is_zip and other.entry.lessons()):  # Each version keeps its own.
                outside.append(other._replace(path=_seen_from(file.path, other.path)))
        yield from _notebooks_in(_files_in(file.entry), outside)


def _seen_from(zip_path: PurePosixPath, path: PurePosixPath) -> PurePosixPath:
    return path.relative_to(zip_path.parent) if path.is_relative_to(zip_path.parent) else path


def _unzipped(files: list[Placed], folder: PurePosixPath) -> list[Placed]:
    """What the zips among these files hold, in `folder` and also in one named like the zip."""
    found = []
    for file in files:
        if file.entry.is_zip and file.path.suffix.lower() == ".zip" and not file.is_spare:
            inner = _files_in(file.entry, folder)
            # A zip of a folder has its name already, and a zip of a folder's files has lost it.
            if file.path.stem not in [entry.name for entry in file.entry.visible]:
                inner += _files_in(file.entry, folder / file.path.stem)
            found += inner + _unzipped(_files_in(file.entry), folder)
    return found


def _attempt_at(notebook: Placed, around: list[Placed], upload: Upload) -> Attempt:
    assert notebook.entry.notebook
    recognised = notebook.entry.notebook
    around = around + _unzipped(around, notebook.path.parent)
    files: dict[str, Path] = {}
    notes = []
    for path, entry, _ in _needed(notebook, around):
        if entry.content:
            files.setdefault(str(path), entry.content)
        elif entry.left_out:
            notes.append(f"{entry.path} {entry.left_out}, so it was not put beside the notebook.")
    for other in recognised.other_lessons:
        notes.append(
            f"{notebook.path.name} was graded as {recognised.lesson}. "
            f"Answers to {other} count only in a notebook of their own."
        )
    return replace(
        _attempt(upload, notebook.entry),
        work=Work(recognised.lesson, str(notebook.path), files),
        is_solution="solutions" in notebook.path.parts and BEGIN in recognised.code,
        notes=tuple(dict.fromkeys(notes)),
    )


def _needed(notebook: Placed, around: list[Placed]) -> list[Placed]:
    """The notebook and its files, less the other work and old copies that it does not mention."""
    needed = [notebook]
    spare = []
    for file in around:
        if file.is_spare or file.entry.lesson or KEPT_COPY.search(file.path.name):
            spare.append(file)
        else:
            needed.append(file)
    readers = [notebook]
    while readers:  # A notebook that is mentioned may run another.
        reader = readers.pop().entry.notebook
        mentioned = [file for file in spare if reader and _mentions(reader.code, file.path)]
        spare = [file for file in spare if file not in mentioned]
        needed += mentioned
        readers += mentioned
    return needed


def _mentions(code: str, path: PurePosixPath) -> bool:
    if path.name in code:
        return True
    as_module = rf"(import|from|%run) +{re.escape(path.stem)}\b"
    return path.stem in code and re.search(as_module, code) is not None
