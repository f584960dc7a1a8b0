"""From a download to each student's submission."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from labkit.exercises.course_file import COURSE_NAME
from labkit.exercises.lessons import Course
from labkit.grading.marks import GradingError, Student, Submission
from labkit.grading.submissions.attempts import attempts_of
from labkit.grading.submissions.choosing import is_nameless, read_tree
from labkit.grading.submissions.entries import Entry
from labkit.grading.submissions.layout_names import LAYOUTS
from labkit.grading.submissions.site_names import Upload
from labkit.grading.submissions.unpacking import Unpacker
from labkit.text import counted


@dataclass
class Download:
    """All that was found in one zip, folder or notebook."""

    layout: str  # In words, such as "a Canvas download".
    submissions: list[Submission]  # In order of name.
    strays: list[str]  # The paths of the files that are nobody's.
    line: str  # What was read, for the teacher.


def read_download(
    course: Course,
    path: Path,
    scratch: Path,
    skip: Collection[Path] = (),
    layout: str | None = None,
) -> Download:
    """Who handed in what. The files are stored in `scratch`, and `skip` is never entered."""
    if layout is not None and layout not in LAYOUTS:
        raise GradingError(f'There is no layout "{layout}". There are {", ".join(LAYOUTS)}.')
    top = Unpacker(course, scratch, skip).unpack(path)
    base = path.resolve()
    is_one_file = top.inside is None
    if is_one_file:  # It is read as a folder that holds nothing else.
        top = Entry(top.stem, "", inside=[replace(top, path=top.name)])
        base = base.parent
        if layout is None and top.visible and top.visible[0].stem in course.lessons:
            layout = "notebooks"
    if course.file is None:
        _refuse_if_handed_out(top, path)

    reading = read_tree(top, course.lessons, layout, str(path))
    if not reading.layouts:
        raise GradingError(
            f"No name in {path} is one that {LAYOUTS[str(layout)]} has. Leave out --layout."
        )
    if not reading.uploads:
        raise GradingError(f"There are no submissions in {path}.")
    submissions = _submissions(course, reading.uploads, base)
    words = " and ".join(LAYOUTS[name] for name in LAYOUTS if name in reading.layouts)
    if is_one_file and not submissions[0].student.site:
        words = "one notebook"
    line = f"Read {path} as {words}: {counted(len(submissions), 'student')}."
    return Download(words, submissions, [entry.path for entry in reading.strays], line)


def _submissions(course: Course, uploads: list[Upload], base: Path) -> list[Submission]:
    """Without an ID, a name means one student only within one folder."""
    by_student: dict[tuple[Student, Path | None, int], list[Upload]] = {}
    for number, upload in enumerate(uploads):
        source = None if upload.student.id else (base / upload.entry.path).parent
        # A zip can hold two files of one name, and they are then two students'.
        alone = number if _is_nameless(course, upload) else -1
        by_student.setdefault((upload.student, source, alone), []).append(upload)

    graded = set()
    for name in course.graded:
        if any(exercise.points for exercise in course.exercises_of(name)):
            graded.add(name)
    submissions = []
    for own in by_student.values():
        place = base / own[0].entry.path
        nameless = _is_nameless(course, own[0])
        source = place if nameless else place.parent
        submissions.append(Submission(own[0].student, attempts_of(own, graded), source, nameless))
    return sorted(submissions, key=lambda each: each.student.name.casefold())


def _is_nameless(course: Course, upload: Upload) -> bool:
    return not upload.student.id and is_nameless(upload.student.name, course.lessons)


def _refuse_if_handed_out(top: Entry, path: Path) -> None:
    """labkit's own points would be wrong for work that came with a teacher's course."""
    for entry in top.descendants():
        is_from_a_course = entry.notebook is not None and entry.notebook.needs_course
        if entry.name.endswith(".toml") and entry.content:
            is_from_a_course = b"[handed_out" in entry.content.read_bytes()
        if is_from_a_course:
            raise GradingError(
                f"In {path}, {entry.path} was handed out with a course file, but this run has "
                f"none, so its points could be wrong. Grade in the folder that has your "
                f"{COURSE_NAME}, or add --course and that file. An empty {COURSE_NAME} means "
                "labkit's own points."
            )
