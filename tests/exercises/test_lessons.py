"""Lessons, and exercises of one name in more than one of them."""

import pytest

from labkit.exercises import Exercise, register
from labkit.exercises.current import current_course, use_course
from labkit.exercises.lessons import Lesson
from labkit.widgets import BlackJackTable
from tests.fake_notebook import FakeNotebook
from tests.grading.handing_in import RECURSION, Notebook, grade_class, rows

SQUARE = "def power(n):\n    return n * n"


def square(**changes):
    fields = {"name": "power", "notebook": "08_more", "points": 5}
    return Exercise(**fields | changes, solution=lambda n: n * n, cases=lambda: [(3,)])


def test_the_course_is_found_in_order():
    assert [name[:2] for name in current_course().lessons][:7] == [
        "01",
        "02",
        "03",
        "04",
        "05",
        "06",
        "07",
    ]
    assert "07_beat_the_dealer" not in current_course().graded


def test_each_notebook_checks_its_own_exercise_of_that_name():
    register(square())
    more = FakeNotebook("from labkit import check, summary", SQUARE)
    assert more.value("check(power).points, summary('08_more').points") == (5, 5)
    recursion = FakeNotebook.of_lesson(RECURSION).run_solutions("smallest", "power")
    assert recursion.value(f"check(power).points, summary('{RECURSION}').possible") == (3, 25)


def test_the_notebooks_file_name_outweighs_what_she_has_defined():
    register(square())
    assert (
        current_course().find("power", {"__session__": f"my/{RECURSION}.ipynb", "power": 1}).points
        == 3
    )
    variables = {"__session__": "08_more.ipynb", "power": 1, "factorial": 1}
    assert current_course().find("power", variables).points == 5


def test_each_lesson_is_graded_and_summed_up_apart(tmp_path):
    register(square())
    files = {"ada/a.ipynb": Notebook.solved(RECURSION), "bo/b.ipynb": Notebook.of_cells(SQUARE)}
    grades = grade_class(tmp_path, files)
    points = [(row[RECURSION], row["08_more"]) for row in grades.values()]
    assert points == [("22", ""), ("", "5")]
    page = (tmp_path / "out" / "summary.html").read_text(encoding="utf-8")
    assert page.count("<code>power</code></th><td>1<") == 2


def test_a_lesson_that_nobody_handed_in_adds_nothing_to_the_total(tmp_path):
    register(square())
    grade_class(tmp_path, {"ada/a.ipynb": Notebook.solved(RECURSION)})
    assert sum(float(row["possible"]) for row in rows(tmp_path / "out" / "scores.csv")) == 25


def test_a_panel_keeps_the_courses_own_version():
    register(square(name="new_shoe"))
    assert BlackJackTable().game.cards_left == 312


def test_the_same_name_in_the_same_notebook_is_replaced_in_its_place():
    names = list(current_course().lessons[RECURSION].exercises)
    register(square(notebook=RECURSION))
    assert list(current_course().lessons[RECURSION].exercises) == names
    assert current_course().find("power", {}).points == 5


def test_an_ungraded_lesson_is_checked_but_not_graded(tmp_path):
    lesson = Lesson("08_more", [square(name="squared")], graded=False)
    use_course(current_course().with_lesson(lesson))
    cell = SQUARE.replace("power", "squared")
    assert FakeNotebook("from labkit import check", cell).value("check(squared).status") == "passed"
    grades = grade_class(
        tmp_path, {"ada/a.ipynb": Notebook.of_cells(cell), "ada/b.ipynb": Notebook()}
    )
    assert list(grades["ada"]) == ["student", RECURSION, "total", "problem"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"notebook": ""}, "needs the name of its notebook"),
        ({"name": "two words"}, "named after its function"),
        ({"name": "definitions", "written": True}, "05_recursion has a written answer"),
    ],
)
def test_what_cannot_be_registered_is_refused(changes, message):
    with pytest.raises(ValueError, match=message):
        register(square(**changes))
