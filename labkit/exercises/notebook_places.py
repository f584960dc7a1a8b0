"""Where a course's notebooks are: labkit's own, and a teacher's."""

from pathlib import Path

from labkit.exercises.course_file import CourseFile
from labkit.exercises.lessons import Course


def notebooks_folder() -> Path:
    """The folder that holds labkit's student notebooks, and their solutions in `solutions`."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def own_notebooks_folder(file: CourseFile) -> Path:
    """The same for the teacher's own notebooks."""
    inner = file.folder / "notebooks"
    return inner if inner.is_dir() and not file.is_students_copy else file.folder


def find_notebook(course: Course, name: str) -> Path:
    """Where a notebook such as "solutions/lab.ipynb" would be: the teacher's, or else labkit's."""
    if course.file and (own_notebooks_folder(course.file) / name).is_file():
        return own_notebooks_folder(course.file) / name
    return notebooks_folder() / name
