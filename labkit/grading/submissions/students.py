"""Which files belong to which student."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from labkit.exercises.lessons import Course
from labkit.grading.marks import Student, StudentReport
from labkit.grading.submissions.unpacking import Entry

MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_.*)?")
CANVAS_FILE = r"((?P<attachment>[1-9]\d*_.+)|text\.html|link\.html)"
CANVAS_ID = rf"_(?P<late>LATE_)?(?P<id>[1-9]\d*)_{CANVAS_FILE}"
CANVAS_NAMES = [
    re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_{CANVAS_FILE}"),
    # In team_1_5501_9001_lab.ipynb, a short number before two long ones is part of the name.
    re.compile(rf"(?P<name>((?!_\d+_\d+_)[^A-Z])*?(_\d\d?)+)(?=_\d{{3,}}_\d{{3}}){CANVAS_ID}"),
    re.compile(rf"(?P<name>[^A-Z]*?){CANVAS_ID}"),
]

CLASS_FOLDER = re.compile(r"submissions?|submitted|students|class|downloads?", re.IGNORECASE)


@dataclass
class Submission:
    """All that one student handed in."""

    student: Student
    files: list[tuple[str, Entry]]  # each with its path
    source: str = ""  # the download or folder where it was found

    @property
    def lessons(self) -> set[str]:
        """The lessons that her notebooks are copies of."""
        return {lesson for _, entry in self.files for lesson in entry.lessons}

    def describe_in(self, report: StudentReport) -> None:
        """Add to her report where the work came from, and which of it was late."""
        report.found_in = self.source
        if self.student.site != "Canvas":
            return
        named = {path: m for path, _ in self.files if (m := _canvas_name(path.split("/")[0]))}
        late = {path for path, match in named.items() if match["late"]}
        report.late = [lesson for lesson, path in report.used.items() if path in late]
        if not report.used and late and late == set(named):
            report.notes.append("Handed in late.")
        if self.student.name != "anon":  # Canvas cannot find her by an anonymous ID
            paths = [path for path in [*report.used.values(), *named] if path in named]
            report.attachment = next(filter(None, (named[p]["attachment"] for p in paths)), "")


def find_submissions(trees: list[Entry]) -> tuple[list[Submission], list[str]]:
    """A submission for each student, in order of name, and the files that are nobody's."""
    found: dict[Student, list[Submission]] = {}
    strays: list[str] = []
    for tree in trees:
        for new in _submissions_in(tree, strays):
            namesakes = found.setdefault(new.student, [])
            old = next((old for old in namesakes if _same_student(old, new)), None)
            if old:
                old.files += new.files
            else:
                namesakes.append(new)
    submissions = [submission for namesakes in found.values() for submission in namesakes]
    _tell_namesakes_apart(submissions)
    return sorted(submissions, key=lambda each: each.student.label.casefold()), strays


def _same_student(old: Submission, new: Submission) -> bool:
    """With no id to go by, two of one name who hand in the same lesson are two students."""
    return bool(new.student.site) or not old.lessons & new.lessons


def _tell_namesakes_apart(submissions: list[Submission]) -> None:
    names = Counter(each.student.name.casefold() for each in submissions)
    taken = {name for name, count in names.items() if count == 1}
    for each in submissions:
        if names[each.student.name.casefold()] > 1 or each.student.name in ("anon", "Participant"):
            each.student = with_suffix(each.student, each.source, taken)
            taken.add(each.student.label.casefold())


def with_suffix(student: Student, source: str, taken: set[str]) -> Student:
    """The student, under a label that is not `taken`: with her ID, or else where she was found."""
    suffix, copies = student.id or source or "new", 1
    student = replace(student, suffix=suffix)
    while student.label.casefold() in taken:
        copies += 1
        student = replace(student, suffix=f"{suffix} {copies}")
    return student


def _submissions_in(tree: Entry, strays: list[str]) -> Iterator[Submission]:
    entries = [tree] if tree.inside is None else tree.inside
    work = [entry for entry in entries if any(e.lessons or e.problem for _, e in entry.files())]
    if work and all(_stem(entry) in entry.lessons for entry in work):
        # The notebooks still have the course's names, so this is one student's own folder.
        yield Submission(Student(_stem(tree)), _files(tree), tree.name)
        return
    has_folders = any(entry.inside is not None for entry in entries)
    for entry in entries:
        if submission := _from_site(entry):
            yield submission
        elif _holds_a_class(entry, tree):
            yield from _submissions_in(entry, strays)
        elif _is_work(entry) or not (has_folders or entry.name.lower().endswith((".csv", ".md"))):
            yield Submission(Student(_stem(entry)), _files(entry), _stem(tree))
        else:
            strays.append(entry.name)


def _from_site(entry: Entry) -> Submission | None:
    """The submission that this entry is, if Canvas or Moodle named it."""
    if match := MOODLE.fullmatch(entry.name):
        return Submission(Student(match["name"], "Moodle", match["id"] or ""), _files(entry))
    if match := _canvas_name(entry.name):
        student = Student(match["name"] or match["id"], "Canvas", match["id"])
        return Submission(student, list(entry.files()))
    return None


def _canvas_name(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in CANVAS_NAMES)), None)


def name_as_uploaded(name: str) -> str:
    """A file's name without all that Canvas has put before it."""
    match = _canvas_name(name)
    return match["attachment"].split("_", 1)[1] if match and match["attachment"] else name


def _holds_a_class(entry: Entry, parent: Entry) -> bool:
    """Whether this folder or zip is only wrapped around students, and is not one herself."""
    if not entry.inside:
        return False
    students = {each.student for each in map(_from_site, entry.inside) if each}
    if len(students) > 1 or any(student.site == "Moodle" for student in students):
        return True
    if sum(map(_is_work, parent.inside or [])) > 1:
        return False
    if students or _stem(entry) == _stem(parent) or CLASS_FOLDER.fullmatch(_stem(entry)):
        return True
    work = [each for each in entry.inside if _is_work(each)]
    return len(work) > 1 and all(each.inside is not None for each in work)


def _files(entry: Entry) -> list[tuple[str, Entry]]:
    return [file for each in entry.inside or [entry] for file in each.files()]


def _is_work(entry: Entry) -> bool:
    return entry.inside is not None or entry.code is not None or bool(entry.problem)


def _stem(entry: Entry) -> str:
    """The name without its ending. A folder such as `ada.king` has none."""
    ending = r"(\.ipynb)?\.\w+$" if entry.inside is None else r"\.zip$"
    return re.sub(ending, "", entry.name, flags=re.IGNORECASE)


def lessons_with_points(course: Course, submissions: list[Submission]) -> list[str]:
    """The lessons to grade, when the teacher names none."""
    return [name for name in course.graded if any(name in each.lessons for each in submissions)]
