"""Choosing the layout of a download as a whole, or asking the teacher if two fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from posixpath import dirname

from labkit.grading.marks import GradingError, Student
from labkit.grading.submissions.entries import Entry, some_of
from labkit.grading.submissions.layout_names import LAYOUTS
from labkit.grading.submissions.layouts import (
    DRIVE_ZIP,
    Reading,
    read_as,
    read_by_sites,
    unwrapped,
    work_in,
)
from labkit.grading.submissions.site_names import SITES, Upload
from labkit.handout.site.page_tools import ZIP_NAME
from labkit.text import counted

# labkit and Jupyter make these in a student's own folder, so they speak of no other student.
SPARE_NOTEBOOK = re.compile(r".+-(kept-|Copy)\d+|Untitled\d*")
# No student is called this, but a teacher may ask for files named lab_5_20231_smith.ipynb.
ASSIGNMENT = re.compile(r"(lab|hw|homework|assignment|lesson|week|project|exercise|task|pset)\d*")


class TwoReadings(Exception):
    """The names fit both of these layouts."""


def read_tree(top: Entry, lessons: Collection[str], layout: str | None, shown: str) -> Reading:
    """Whose each entry is, by this layout or else by the one that fits. `shown` names the tree."""
    if layout == "one-student" or layout in SITES:
        return read_as(layout, top)
    folder, outside = unwrapped(top)
    try:
        if layout is None and (reading := _by_sites(top)):
            return reading
        reading = read_as(layout or _plain_layout(top, folder, lessons), folder)
    except TwoReadings as both:
        lines = [f"The names in {shown} can be read in two ways. Add the option that is right:"]
        for each in both.args:
            lines += _example(each, folder)
        raise GradingError("\n".join(lines)) from None
    reading.strays += outside
    return reading


def _by_sites(top: Entry) -> Reading | None:
    """The download as its site has named it, if one has. Only Canvas's names come by chance."""
    reading = read_by_sites(SITES, top.visible)
    if "canvas" in reading.layouts and not _is_canvas(reading):
        others = [site for site in SITES if site != "canvas"]
        reading = read_by_sites(others, top.visible)
    return reading if reading.layouts else None


def _is_canvas(reading: Reading) -> bool:
    """Whether the names that look like Canvas's are. If that is in doubt, the teacher is asked."""
    uploads = [each for each in reading.uploads if each.student.site.startswith("Canvas")]
    others = [each for each in reading.uploads if not each.student.site]
    students = {upload.student for upload in uploads}
    places = {dirname(upload.entry.path) for upload in uploads}
    placed = {(upload.student, dirname(upload.entry.path)) for upload in uploads}
    if len(places) > 1 and len(places) == len(placed):
        return False  # Each is alone in a folder, so the folders are the students.
    if others and not any(upload.entry.may_be_work for upload in uploads):
        return False  # They are data files.
    if len(students) == 1 and others:
        is_beside = dirname(others[0].entry.path) in places
        if not is_beside or len(others) > len(uploads):
            return False  # One student has given a file such a name.

    if len(others) > len(uploads) or _is_unlike_canvas(uploads):
        has_folders = any(upload.entry.inside is not None for upload in uploads + others)
        raise TwoReadings("canvas", "folders" if has_folders else "notebooks")
    return True


def _is_unlike_canvas(uploads: list[Upload]) -> bool:
    """Whether the students that these names give are not such as a class has."""
    students = {upload.student for upload in uploads}
    names = {student.name for student in students}
    ids = {(student.site, student.id) for student in students}
    if len(ids) < len(students):  # One ID has two names.
        return True
    if len(names) == 1 and len(ids) > 2:
        return True
    if all(ASSIGNMENT.fullmatch(name) for name in names):
        return True
    copies = []
    for upload in uploads:
        entry = upload.entry
        if entry.lessons() and not upload.numbered_name:
            copies.append((upload.student, min(entry.lessons()), dirname(entry.path), entry.is_zip))
    # A few students may hand in one lesson twice at once, but the average student does not.
    return bool(copies) and len(copies) >= 2 * len(set(copies))


def _plain_layout(top: Entry, folder: Entry, lessons: Collection[str]) -> str:
    """The layout of a folder whose names no site has made."""
    if _is_from_the_site(folder) and (folder.is_zip or is_nameless(folder.stem, lessons)):
        return "one-student"
    folders = [entry for entry in work_in(folder) if entry.inside is not None]
    is_from_drive = any(DRIVE_ZIP.fullmatch(each.stem) for each in _chain(top))
    layout = "folders" if folders else "notebooks"
    if is_from_drive:
        layout = "classroom"

    as_handed_out = []
    renamed = []
    for entry in work_in(folder):
        if entry.inside is None and entry.stem in lessons:
            as_handed_out.append(entry)
        elif entry.lessons() and not SPARE_NOTEBOOK.fullmatch(entry.stem):
            renamed.append(entry)
    if not renamed and (as_handed_out or (folder.lessons() and not work_in(folder))):
        return "one-student"
    if as_handed_out and not is_from_drive:
        # In a class, one student may well forget to rename the file.
        named = [entry for entry in renamed if not is_nameless(entry.stem, lessons)]
        if len(as_handed_out) > 1 or len(named) < 2:
            raise TwoReadings("one-student", layout)
    has_modules = any(entry.name.endswith(".py") for entry in folder.visible)
    if len(renamed) == 1 and renamed[0].notebook and has_modules:
        raise TwoReadings("one-student", layout)

    crowded = [entry for entry in folders if _has_a_lesson_twice(entry)]
    with_lessons = [entry for entry in folders if entry.lessons()]
    if crowded and 2 * len(crowded) >= len(with_lessons):
        is_flat = all(each.inside is None for each in work_in(_chain(crowded[0])[-1]))
        raise TwoReadings("folders", "notebooks" if is_flat else "sections")
    return layout


def _has_a_lesson_twice(folder: Entry) -> bool:
    """Whether it could hold several students, and not just several versions of one's work."""
    copies: Counter[str] = Counter()
    for entry in work_in(_chain(folder)[-1]):
        if not SPARE_NOTEBOOK.fullmatch(entry.stem):
            copies.update(entry.lessons())
    return any(count > 1 for count in copies.values()) and not _is_from_the_site(_chain(folder)[-1])


def _is_from_the_site(folder: Entry) -> bool:
    """Whether it is what the site's button downloads, which is all one student's."""
    return any(entry.name == f"{ZIP_NAME}.txt" for entry in folder.visible)


def _chain(folder: Entry) -> list[Entry]:
    """The folder, and then each folder or zip that is the only work in the one before it."""
    work = work_in(folder)
    if len(work) == 1 and work[0].inside is not None:
        return [folder, *_chain(work[0])]
    return [folder]


def is_nameless(stem: str, lessons: Collection[str]) -> bool:
    """Whether a file's name says nothing of its student, as with "05_recursion (1)"."""
    original = re.sub(r"( ?\(\d+\)|-(kept-|Copy)?\d+|( -)? [Cc]opy( \d+)?)+$", "", stem)
    if original == ZIP_NAME:
        return True
    return original.removeprefix("Copy of ") in lessons or original.startswith("Untitled")


def _example(layout: str, folder: Entry) -> list[str]:
    files: dict[tuple[Student, str], list[str]] = defaultdict(list)
    for upload in read_as(layout, folder).uploads:
        notebooks = [each.path for each in upload.entry.descendants() if each.notebook]
        files[upload.student, dirname(upload.entry.path)] += notebooks or [upload.entry.path]
    lines = [f"  --layout {layout}: {LAYOUTS[layout]}, with {counted(len(files), 'student')}"]
    # The students with most files show best how the two readings differ.
    for student, place in sorted(files, key=lambda each: -len(files[each]))[:2]:
        lines.append(f'      "{student.name}" handed in {some_of(files[student, place], 3)}')
    return lines
