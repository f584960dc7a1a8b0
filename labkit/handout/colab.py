"""Notebooks for Google Colab, whose first cell installs labkit and the course from the web."""

import re
import tempfile
from pathlib import Path

from labkit.exercises.lessons import Course
from labkit.handout.contents import Files, handed_out_files
from labkit.handout.copies import hand_out
from labkit.handout.editions import with_record
from labkit.handout.notebook_file import Json, as_bytes, parse_notebook
from labkit.handout.package import package_files, requirements
from labkit.handout.site.publishing import earlier_files, publish
from labkit.handout.site.wheels import labkit_wheel, puzzle_files

COURSE_FILES = "_data/course"  # In the package that Colab installs.
# It names the latest wheel, so a notebook that was handed out earlier gets that too.
POINTER = "labkit.txt"
# It goes into a command, so it has nothing that a shell or IPython would act on.
ADDRESS = re.compile(r"(https://[\w.-]+|http://127\.0\.0\.1)(:\d+)?(/[\w.~%+@/-]*)?", re.ASCII)
FIRST_CELL = """\
# Run this first. It installs labkit and your course, unless labkit is here already.
from importlib.util import find_spec

if find_spec("labkit") is None:
    %pip install --quiet --requirement {pointer}
    from labkit.handout.colab import copy_course_files

    copy_course_files()"""


def build_for_colab(course: Course, folder: Path, address: str) -> str:
    """Write a folder that is to be published at `address`, and say what was done."""
    if not ADDRESS.fullmatch(address):
        raise ValueError(
            f'"{address}" is not the plain address of a folder, such as '
            "https://example.org/cards. It must start with https://, and have no ? or space."
        )
    address = address.rstrip("/")
    earlier = earlier_files(folder)
    files = handed_out_files(course)
    notebooks = [name for name in files if name.endswith(".ipynb") and "/" not in name]
    if not notebooks:
        raise ValueError("The course hands out no notebooks, so there is nothing to write.")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        wheel = labkit_wheel(draft, _wheel_files(course, files, notebooks), requirements())
        (draft / POINTER).write_text(f"{address}/{wheel['file_name']}\n", encoding="utf-8")
        for name in notebooks:
            (draft / name).write_bytes(_with_first_cell(files[name], f"{address}/{POINTER}"))
        publish(draft, folder, earlier)
    return (
        f"Wrote {folder.resolve()}. Publish it so that {address}/{POINTER} opens with no "
        "sign-in, and give students the notebooks."
    )


def copy_course_files() -> None:
    """Put the course's files beside the running notebook. Notebooks call this by its name."""
    source = Path(__file__).parents[1] / COURSE_FILES
    files = {}
    for path in source.rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            files[path.relative_to(source).as_posix()] = path.read_bytes()
    hand_out(Path.cwd(), files)
    print("labkit is ready.")


def _wheel_files(course: Course, handed_out: Files, notebooks: list[str]) -> Files:
    files = {name: path.read_bytes() for name, path in package_files().items()}
    for name, content in handed_out.items():
        if name not in notebooks:
            files[f"labkit/{COURSE_FILES}/{name}"] = content
    return files | puzzle_files(course, handed_out)


def _with_first_cell(content: bytes, pointer: str) -> bytes:
    notebook = parse_notebook(content)
    cell: Json = {
        "cell_type": "code",
        "id": "install_labkit",
        "metadata": {},
        "source": FIRST_CELL.format(pointer=pointer),
        "outputs": [],
        "execution_count": None,
    }
    return with_record(as_bytes(notebook | {"cells": [cell, *notebook["cells"]]}))
