"""What `labkit new`, `labkit lab` and `labkit update` do, and which course a command goes by."""

from pathlib import Path

from labkit.exercises.course_file import COURSE_NAME
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import find_notebook
from labkit.handout import launch
from labkit.handout.contents import Files, handed_out_files
from labkit.handout.copies import hand_out
from labkit.handout.updating import outdated, update


def find_course_file(named: Path | None, *folders: Path) -> Path | None:
    """The course file that is named, or else the one in the first of these folders to have one."""
    if named is not None:
        return named / COURSE_NAME if named.is_dir() else named
    for folder in folders:
        if (folder / COURSE_NAME).is_file():
            return folder / COURSE_NAME
    return None


def copy_course(course: Course, folder: Path, with_solutions: bool = False) -> Files:
    """Give the folder the files that it lacks, and say if any that it has are out of date."""
    files = handed_out_files(course)
    if not any(name.endswith(".ipynb") for name in files):
        raise ValueError(f"There are no notebooks to hand out in {course.path or 'labkit'}.")
    print(hand_out(folder, files))
    if newer := outdated(folder, files):
        option = f' --course "{course.path}"' if course.path else ""
        print(f"There is a newer version of {', '.join(newer)}. To move your work into it, run:")
        print(f'  labkit update "{folder.resolve()}"{option}')
    if with_solutions:
        paths = {name: find_notebook(course, f"solutions/{name}") for name in files}
        solutions = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
        print(hand_out(folder / "solutions", solutions))
    return files


def open_course(course: Course, folder: Path, port: int | None, browser: bool) -> int:
    """Run JupyterLab on the first notebook of a copy of the course, and give its exit status."""
    first, *_ = copy_course(course, folder)
    return launch.open_lab(folder / first, port, browser)


def update_copy(course: Course, folder: Path) -> None:
    """Move the work in the folder into the course's newer notebooks, and add any new files."""
    if course.path and course.path.parent.resolve() == folder.resolve():
        raise ValueError(
            f"{folder.resolve()} cannot be updated from itself. Add --course, and the "
            "folder of the newer hand-out."
        )
    files = handed_out_files(course)
    print(update(folder, files))
    missing = {name: files[name] for name in files if not (folder / name).exists()}
    if missing:
        print(hand_out(folder, missing))
