"""What a student is given: labkit's notebooks or the teacher's, and the course's other files."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import tomli_w

from labkit.exercises.course_file import COURSE_NAME, CourseFile
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import find_notebook, notebooks_folder, own_notebooks_folder
from labkit.handout.leaks import (
    differs_from_source,
    filled_in,
    older_than_source,
    second_answer,
    without_a_cell,
)
from labkit.handout.notebook_file import as_bytes, read_notebook
from labkit.handout.starters import answered_in, has_secrets, note_dropped
from labkit.text import decode, near_miss

Files = dict[str, bytes]  # Each under its path in the student's folder.

# In a notebook's metadata, it tells the grader that labkit's own points may not be the right ones.
COURSE_STAMP = "labkit_course"
_HEADING = (
    "# Your teacher's settings, for check and summary. Grading uses your teacher's own copy.\n"
)


def lessons_named(course: Course, names: Iterable[str]) -> list[str]:
    """The lessons with points that these stand for: "05" or "05_recursion.ipynb"."""
    lessons = set()
    for name in names:
        lesson = _lesson_meant(Path(name).name, course.graded)
        if lesson is None:
            known = ", ".join(course.graded)
            raise ValueError(f'"{name}" is not a notebook with points. These are: {known}.')
        lessons.add(lesson)
    return sorted(lessons)


def _lesson_meant(name: str, known: list[str]) -> str | None:
    stem = name.removesuffix(".ipynb")
    if stem in known:
        return stem
    found = [each for each in known if each.startswith(stem)]
    # A later labkit may bring a notebook whose number the teacher has already used.
    own = [each for each in found if not (notebooks_folder() / f"{each}.ipynb").is_file()]
    found = own or found
    return found[0] if len(found) == 1 else None


def refuse_unbuilt(course: Course, lesson: str) -> None:
    """Raise if the teacher has changed this lesson's code since its checks were built."""
    built = find_notebook(course, f"{lesson}.ipynb")
    source = find_notebook(course, f"solutions/{lesson}.ipynb")
    if source.is_relative_to(notebooks_folder()) or not (built.is_file() and source.is_file()):
        return
    if problem := older_than_source(read_notebook(built), read_notebook(source)):
        raise ValueError(f"{built.name} {problem}, in your course's folder.")


def handed_out_files(course: Course) -> Files:
    """What a student is given. The notebooks come first, in order."""
    if course.file is None:
        return {path.name: path.read_bytes() for path in sorted(notebooks_folder().glob("*.ipynb"))}
    if course.file.is_students_copy:
        return _files_of_a_hand_out(course.file)

    notebooks = _notebooks(course, course.file)
    others = listed_files(course.file, "exercises", "files")
    secrets = [path.read_bytes() for path in [course.file.path, *course.file.paths("private")]]
    files = {}
    for name, path in (notebooks | others).items():
        if leak := _leak(course, name, path, secrets):
            raise ValueError(f"{path} cannot be handed out, since it {leak}.")
        files[name] = path.read_bytes()
    for name, path in notebooks.items():
        notebook = read_notebook(path)
        if missing := without_a_cell(notebook, course.lesson(path.stem)):
            raise ValueError(
                f"{path} has no cell for {missing[0]}, so everybody would lose its points. "
                f"Add one, or list it under drop in {COURSE_NAME}."
            )
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":  # What the teacher's own answers gave.
                cell.update(outputs=[], execution_count=None)
        notebook["metadata"].pop("widgets", None)
        note_dropped(notebook, course.lesson(path.stem).dropped)
        notebook["metadata"][COURSE_STAMP] = True
        files[name] = as_bytes(notebook)
    files[COURSE_NAME] = _students_copy(course, course.file, notebooks, others)
    return files


def listed_files(file: CourseFile, *keys: str) -> dict[str, Path]:
    """The files that these keys list, also in folders, by their paths in the course's folder."""
    found = []
    for key in keys:
        for path in file.paths(key):
            found += _visible_files(path)
    return {path.relative_to(file.folder).as_posix(): path for path in found}


def _visible_files(top: Path) -> list[Path]:
    files = []
    for path in [top, *sorted(top.rglob("*"))]:
        parts = path.relative_to(top).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            files.append(path)
    return files


def _files_of_a_hand_out(file: CourseFile) -> Files:
    """It has no secrets to look for, and a student may have worked in it."""
    paths = {name: file.folder / name for name in file.settings.get("notebooks", [])}
    paths |= listed_files(file, "exercises", "files")
    paths[COURSE_NAME] = file.path
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and ".." not in name
    }


def _notebooks(course: Course, file: CourseFile) -> dict[str, Path]:
    """Each is the teacher's notebook of that name, or else labkit's."""
    own = own_notebooks_folder(file)
    there = {
        path.stem: path for path in [*notebooks_folder().glob("*.ipynb"), *own.glob("*.ipynb")]
    }
    solved = {path.stem for path in own.glob("solutions/*.ipynb")}
    known = sorted({*there, *solved})
    # Any other notebook in the teacher's folder may be scratch work, so it goes only if listed.
    lessons = sorted(solved | (there.keys() & course.lessons.keys()))
    for name in course.graded:
        if name not in known and "notebooks" not in file.settings:
            first = course.exercises_of(name)[0].name
            raise ValueError(f"There is no notebook {name} for {first}.{near_miss(name, known)}")
    chosen = []
    for name in file.settings.get("notebooks", lessons):
        lesson = _lesson_meant(name, lessons) or _lesson_meant(name, known)
        if lesson is None:
            near = near_miss(name, known) or f" There are {', '.join(known)}."
            raise file.error(f'notebooks has "{name}", which is not one notebook.{near}')
        if lesson in solved and not (own / f"{lesson}.ipynb").is_file():
            raise ValueError(f"{lesson} has no student notebook in {own}. Run labkit build.")
        chosen.append(there[lesson])
    return {path.name: path for path in chosen}


def _leak(course: Course, name: str, path: Path, secrets: list[bytes]) -> str:
    content = path.read_bytes()
    if name == COURSE_NAME or (content and content in secrets):
        return "is your own course file, or holds private cases"
    if "solutions" in name.lower().split("/")[:-1] or has_secrets(decode(content)):
        return "holds solutions or hidden tests. labkit build makes notebooks without them"
    solution = find_notebook(course, f"solutions/{path.name}")
    if not solution.is_file():
        return ""
    notebook = read_notebook(path)
    source = read_notebook(solution)
    if answered := answered_in(notebook, source):
        return f"holds an answer to {answered[0]}: that cell has lost the starter's raise"
    if solution.is_relative_to(notebooks_folder()):
        lesson = course.lesson(path.stem)
        return filled_in(notebook, lesson) or second_answer(notebook, lesson)
    return differs_from_source(notebook, source)


def _students_copy(
    course: Course, file: CourseFile, notebooks: dict[str, Path], others: dict[str, Path]
) -> bytes:
    """The course file written afresh, with no comments and nothing that is private."""
    settings = {key: value for key, value in file.without_rubrics().items() if key != "private"}
    settings["notebooks"] = list(notebooks)
    if exercises := listed_files(file, "exercises"):
        settings["exercises"] = list(exercises)
    further = [each.full_name for each in course.exercises if each.has_private_cases]
    prints = {name: _fingerprint(path.read_bytes()) for name, path in others.items()}
    prints[COURSE_NAME] = _fingerprint(repr([settings, further, prints]).encode())
    sources = [file.path, *file.paths("private"), *notebooks.values(), *others.values()]
    changed = int(max(path.stat().st_mtime for path in sources))
    settings["handed_out"] = {"further_cases": further, "changed": changed, "fingerprints": prints}
    return f"{_HEADING}{tomli_w.dumps(settings)}".encode()


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
