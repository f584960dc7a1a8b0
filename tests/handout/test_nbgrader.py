"""Real nbgrader takes the solutions as its source, and marks as labkit does."""

import nbformat
from nbgrader.api import Gradebook

from labkit.exercises.current import current_course
from tests.grading.handing_in import POWER, RECURSION, WRONG_FACTORIAL
from tests.handout.nbgrader_course import make_course, nbgrader, points_given


def test_a_right_answer_gets_its_points_and_a_wrong_or_blank_one_none(tmp_path):
    make_course(tmp_path)
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "cards") as book:
        assert book.find_assignment("lab").max_score == sum(
            e.points for e in current_course().exercises
        )

    notebook = nbformat.read(tmp_path / "release" / "lab" / f"{RECURSION}.ipynb", as_version=4)
    for cell in notebook.cells:
        cell.source = {"power": POWER, "factorial": WRONG_FACTORIAL}.get(cell.id, cell.source)
    folder = tmp_path / "submitted" / "ada" / "lab"
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{RECURSION}.ipynb")
    nbgrader(tmp_path, "autograde", "lab")

    points = points_given(tmp_path, "ada")
    assert (points["check_factorial"], points["check_smallest"]) == (0, 0)
    assert {name: earned for name, earned in points.items() if earned} == {"check_power": 3}
