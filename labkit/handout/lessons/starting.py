"""`labkit lesson`: a small lesson that works, for a teacher to change."""

import re
from pathlib import Path

import nbformat

from labkit.exercises.course_file import COURSE_NAME
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import own_notebooks_folder
from labkit.handout.copies import hand_out

_COURSE_FILE = """# Your course's settings. To hand out only some notebooks, list them:
# notebooks = ["{name}"]
"""


def start_lesson(course: Course, name: str) -> str:
    """Write the lesson's one source, and a course file if there is none. Says what to do next."""
    name = name.removesuffix(".ipynb")
    if not re.fullmatch(r"\w[\w-]*", name):
        raise ValueError(f'"{name}" cannot name a lesson. Use one word, such as 09_poker.')
    folder = own_notebooks_folder(course.file) if course.file else Path()
    path = folder / "solutions" / f"{name}.ipynb"
    if path.exists() or (folder / path.name).exists() or name in course.lessons:
        raise ValueError(f"There is already a lesson called {name}. Choose another name.")
    hand_out(path.parent, {path.name: nbformat.writes(_notebook(name)).encode()})
    if course.file is None:
        hand_out(folder, {COURSE_NAME: _COURSE_FILE.format(name=name).encode()})
    return f"Wrote {path}. Change it in JupyterLab, and then run: labkit build"


def _notebook(name: str) -> nbformat.NotebookNode:
    text = Path(__file__).with_name("first_lesson.md").read_text("utf-8").replace("NAME", name)
    cells = []
    for place, part in enumerate(re.split(r"^```\w*$", text, flags=re.MULTILINE)):
        new_cell = nbformat.v4.new_code_cell if place % 2 else nbformat.v4.new_markdown_cell
        if part.strip():
            cells.append(new_cell(part.strip()))  # type: ignore[no-untyped-call]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    notebook: nbformat.NotebookNode = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = kernel
    return notebook
