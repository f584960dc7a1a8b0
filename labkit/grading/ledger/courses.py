"""Keeping the course that the class is graded by, so that no later run can do without it."""

import json
import sys
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import labkit
from labkit.course import load_course
from labkit.exercises.exercise import Criterion, Exercise
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import find_notebook, notebooks_folder
from labkit.grading.ledger.database import Ledger
from labkit.grading.marks import Item, points_of
from labkit.handout.contents import listed_files
from labkit.handout.notebook_file import read_notebook
from labkit.tracing.authorship import is_library_file


@dataclass(frozen=True)
class KeptCourse:
    """What the ledger knows of a course. The results need no more, so they run no code of it."""

    digest: str = ""  # It changes with anything that could change a mark.
    name: str = ""
    items: list[Item] = field(default_factory=list)
    seconds: float = 0
    files: dict[str, str] = field(default_factory=dict)  # The digest of each, by path.
    course_file: str = ""  # These two are among `files`.
    exercise_files: list[str] = field(default_factory=list)
    is_hand_out: bool = False
    given: dict[str, list[str]] = field(default_factory=dict)  # Each lesson's code cells.
    solved: dict[str, list[str]] = field(default_factory=dict)

    def items_of(self, lesson: str) -> list[Item]:
        """One lesson's exercises."""
        return [item for item in self.items if item.notebook == lesson]

    def item(self, lesson: str, name: str) -> Item:
        """One exercise. The lesson's own name stands for all of it."""
        for item in self.items_of(lesson):
            if item.name == name:
                return item
        return Item(lesson, name, self.possible(lesson) if name == lesson else 0)

    def name_of(self, lesson: str, item: str) -> str:
        """An exercise's name, with its lesson's if another lesson has one of that name."""
        is_shared = sum(each.name == item for each in self.items) > 1
        return f"{lesson}/{item}" if is_shared else item

    def possible(self, *lessons: str) -> float:
        """What these lessons are out of."""
        return points_of(item for item in self.items if item.notebook in lessons)


def kept_course(ledger: Ledger) -> KeptCourse:
    """The course that everybody is marked by now. It is empty before the first run."""
    text = ledger.value("SELECT json FROM courses WHERE digest = ?", ledger.setting("course"))
    if text is None:
        return KeptCourse()
    course = KeptCourse(**json.loads(text))
    items = []
    for fields in json.loads(text)["items"]:
        rubric = tuple(Criterion(*each) for each in fields.pop("rubric"))
        items.append(Item(**fields, rubric=rubric))
    return replace(course, items=items)


def mark_by(ledger: Ledger, course: KeptCourse) -> None:
    """Make this the course that everybody is marked by."""
    ledger.execute(
        "REPLACE INTO courses VALUES (?, ?)", [course.digest, json.dumps(asdict(course))]
    )
    if ledger.setting("course") != course.digest:
        ledger.remember("course", course.digest)
        ledger.tick(f"course {course.digest}")


def settle_course(
    ledger: Ledger, course: Course, seconds: float, scratch: Path
) -> tuple[Course, KeptCourse]:
    """The course for this run: the kept one, if the command has found none or a students' copy."""
    kept = kept_course(ledger)
    is_hand_out = course.file is not None and course.file.is_students_copy
    has_found = course.file or course.exercise_files
    if not kept.files or (has_found and (kept.is_hand_out or not is_hand_out)):
        kept = replace(_keep_files(ledger, course), is_hand_out=is_hand_out)
    else:
        for name, digest in kept.files.items():
            ledger.restore_file(digest, scratch / name)
        path = scratch / kept.course_file if kept.course_file else None
        course = load_course(path, [scratch / name for name in kept.exercise_files])

    items: list[Item] = []
    given = {}
    solved = {}
    for lesson in course.graded:
        items += map(_item, course.exercises_of(lesson))
        solution = f"solutions/{lesson}.ipynb"
        given[lesson] = _code_in(find_notebook(course, f"{lesson}.ipynb"))
        solved[lesson] = _code_in(find_notebook(course, solution))
        solved[lesson] += _code_in(notebooks_folder() / solution)
    contents = dict(kept.files)
    if course.file:
        contents[kept.course_file] = ascii(course.file.marking_settings())
    checked = [replace(item, rubric=()) for item in items]  # A rubric needs no new run.
    described = ascii([sorted(contents.items()), checked, seconds, _digest_of_labkit()])
    digest = sha256(described.encode()).hexdigest()[:16]
    return course, replace(
        kept, digest=digest, items=items, seconds=seconds, given=given, solved=solved
    )


def _item(exercise: Exercise) -> Item:
    total = sum(criterion.points for criterion in exercise.rubric)
    scale = exercise.points / total if total else 0
    rubric = tuple(each._replace(points=each.points * scale) for each in exercise.rubric)
    about = exercise.about
    return Item(exercise.notebook, exercise.name, exercise.points, exercise.written, about, rubric)


def _keep_files(ledger: Ledger, course: Course) -> KeptCourse:
    files: dict[str, Path] = {}
    course_file = ""
    if course.file:
        course_file = f"course/{course.file.path.name}"
        paths = [
            course.file.path,
            *listed_files(course.file, "exercises", "files", "private").values(),
        ]
        for lesson in course.lessons:
            paths.append(find_notebook(course, f"{lesson}.ipynb"))
            paths.append(find_notebook(course, f"solutions/{lesson}.ipynb"))
        files |= _inside(course.file.folder, paths, "course")
    exercise_files = []
    for number, path in enumerate(course.exercise_files):
        exercise_files.append(f"exercises/{number}/{path.name}")
        files |= _inside(path.parent, [path], f"exercises/{number}")

    sources = [str(path) for path in (course.path, *course.exercise_files) if path]
    return KeptCourse(
        name=" and ".join(sources) or "labkit's own, since no course.toml was found",
        files={name: ledger.keep_file(path.read_bytes()) for name, path in files.items()},
        course_file=course_file,
        exercise_files=exercise_files,
    )


def _inside(folder: Path, paths: list[Path], place: str) -> dict[str, Path]:
    """Those of the paths that are in the folder, and any module there that has been imported."""
    imported = []
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""  # This imports nothing lazily.
        if file.endswith(".py") and not is_library_file(file):
            imported.append(Path(file))
    files = {}
    for path in paths + imported:
        if path.is_relative_to(folder) and path.is_file():
            files[f"{place}/{path.relative_to(folder).as_posix()}"] = path
    return files


def _code_in(notebook: Path) -> list[str]:
    if not notebook.is_file():
        return []
    cells = read_notebook(notebook)["cells"]
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


@cache
def _digest_of_labkit() -> str:
    """A newer labkit may judge differently, and a class must not be marked by two."""
    digest = sha256()
    for path in sorted(Path(labkit.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
