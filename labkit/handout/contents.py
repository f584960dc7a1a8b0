"""The course as the `labkit` command knows it: labkit's lessons, with a teacher's changes."""

import hashlib
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path

import tomli_w

from labkit.exercises.catalog import CATALOG
from labkit.exercises.course_file import COURSE_NAME, CourseFile, near_miss
from labkit.files import write_whole
from labkit.grading.marks import GradingError
from labkit.handout.copies import notebooks_folder
from labkit.handout.notebook_file import as_bytes, read_lesson
from labkit.handout.starters import answered_in, has_secrets, note_dropped
from labkit.text import decode

_HEADING = (
    "# Your teacher's settings, for check and summary. Grading uses your teacher's own copy.\n"
)
_scratch_folders: weakref.WeakKeyDictionary[CourseFile, Path] = weakref.WeakKeyDictionary()


def load_course(course: Path | None, files: Iterable[Path] = ()) -> None:
    """Use this course.toml, or none, and these further files of exercises. A repeat is free.

    From now on, no course.toml is looked for.
    """
    try:
        CATALOG.load(course and course.absolute(), tuple(file.resolve() for file in files))
    except ValueError as error:
        raise GradingError(str(error)) from error


def lessons_named(names: Iterable[str]) -> list[str]:
    """The lessons with points that these stand for: "05" or "05_recursion.ipynb"."""
    known = CATALOG.graded
    lessons = set()
    for name in names:
        if not (lesson := _lesson_meant(Path(name).name, known)):
            raise GradingError(f'"{name}" is not a notebook with points: {", ".join(known)}.')
        lessons.add(lesson)
    return sorted(lessons)


def _lesson_meant(name: str, known: list[str]) -> str | None:
    stem = name.removesuffix(".ipynb")
    found = [stem] if stem in known else [each for each in known if each.startswith(stem)]
    return found[0] if len(found) == 1 else None


def own_notebooks_folder(course: CourseFile) -> Path:
    """Where a teacher keeps her student notebooks, and their solutions in `solutions`."""
    inner = course.folder / "notebooks"
    return inner if inner.is_dir() and not course.is_students_copy else course.folder


def solution_of(name: str) -> Path:
    """Where a notebook's solution would be: the teacher's if she has one, or else labkit's."""
    own = CATALOG.course and own_notebooks_folder(CATALOG.course) / "solutions" / name
    return own if own and own.is_file() else notebooks_folder() / "solutions" / name


def handed_out_files() -> dict[str, Path]:
    """What a student is given, by its path in her folder. The notebooks come first, in order."""
    course = CATALOG.course
    if course is None:
        return {path.name: path for path in sorted(notebooks_folder().glob("*.ipynb"))}
    if course.is_students_copy:  # It has no secrets, and she may have worked in it.
        notebooks = {name: course.folder / name for name in course.settings.get("notebooks", [])}
        files = notebooks | listed_files(course, "exercises", "files") | {COURSE_NAME: course.path}
        return {name: path for name, path in files.items() if path.is_file() and ".." not in name}
    notebooks, others = _notebooks(course), listed_files(course, "exercises", "files")
    files = notebooks | others
    secrets = [path.read_bytes() for path in [course.path, *course.paths("private")]]
    for name, path in files.items():
        if leak := _leak(name, path, secrets):
            raise GradingError(f"{path} cannot be handed out, since it {leak}.")
    made = {COURSE_NAME: _students_copy(course, notebooks, others)}
    for name, path in notebooks.items():
        notebook, lesson = read_lesson(path), CATALOG.lessons.get(path.stem)
        if lesson and note_dropped(notebook, lesson.dropped):
            made[name] = as_bytes(notebook)
    folder = _scratch_folder(course)
    write_whole({folder / name: content for name, content in made.items()})
    return files | {name: folder / name for name in made}


def listed_files(course: CourseFile, *keys: str) -> dict[str, Path]:
    """The files that these keys list, also in folders, by their paths in the course's folder."""
    files = []
    for path in (path for key in keys for path in course.paths(key)):
        for file in [path, *sorted(path.rglob("*"))]:
            parts = file.relative_to(path).parts
            if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
                files.append(file)
    return {file.relative_to(course.folder).as_posix(): file for file in files}


def _notebooks(course: CourseFile) -> dict[str, Path]:
    """Each is hers if she has one of that name, and otherwise labkit's."""
    own = own_notebooks_folder(course)
    there = {p.stem: p for folder in (notebooks_folder(), own) for p in folder.glob("*.ipynb")}
    solved = {path.stem for path in own.glob("solutions/*.ipynb")}
    # Any other notebook in her folder may be her scratch work, so it goes only if she lists it.
    lessons = sorted(solved | (there.keys() & CATALOG.lessons.keys()))
    chosen = []
    for name in course.settings.get("notebooks", lessons):
        known = sorted({*there, *solved})
        lesson = _lesson_meant(name, lessons) or _lesson_meant(name, known)
        if lesson is None:
            near = near_miss(name, known) or f" There are {', '.join(known)}."
            raise course.error(f'notebooks has "{name}", which is not one notebook.{near}')
        if lesson in solved and not (own / f"{lesson}.ipynb").is_file():
            raise GradingError(f"{lesson} has no student notebook in {own}. Run labkit build.")
        chosen.append(there[lesson])
    return {path.name: path for path in chosen}


def _leak(name: str, path: Path, secrets: list[bytes]) -> str:
    content = path.read_bytes()
    if name == COURSE_NAME or (content and content in secrets):
        return "is your own course file, or holds private cases"
    if "solutions" in name.lower().split("/")[:-1] or has_secrets(decode(content)):
        return "holds solutions or hidden tests. labkit build makes notebooks without them"
    solution = solution_of(path.name)
    if solution.is_file() and (answered := answered_in(read_lesson(path), read_lesson(solution))):
        return f"holds an answer to {answered[0]}: that cell has lost the starter's raise"
    return ""


def _students_copy(
    course: CourseFile, notebooks: dict[str, Path], others: dict[str, Path]
) -> bytes:
    """The course file written afresh, with none of her comments and nothing that is private."""
    settings = {key: value for key, value in course.settings.items() if key != "private"}
    settings["notebooks"] = list(notebooks)
    further = [each.full_name for each in CATALOG.exercises if each.has_private_cases]
    contents = {name: path.read_bytes() for name, path in others.items()}
    prints = {name: _fingerprint(content) for name, content in contents.items()}
    prints[COURSE_NAME] = _fingerprint(repr([settings, further, prints]).encode())
    sources = [course.path, *course.paths("private"), *notebooks.values(), *others.values()]
    changed = int(max(path.stat().st_mtime for path in sources))
    settings["handed_out"] = {"further_cases": further, "changed": changed, "fingerprints": prints}
    return f"{_HEADING}{tomli_w.dumps(settings)}".encode()


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _scratch_folder(course: CourseFile) -> Path:
    """A folder that lasts as long as this course is loaded."""
    if course not in _scratch_folders:
        _scratch_folders[course] = Path(tempfile.mkdtemp(prefix="labkit-"))
        weakref.finalize(course, shutil.rmtree, _scratch_folders[course], ignore_errors=True)
    return _scratch_folders[course]
