"""A later run adds to the results, and loses nothing."""

import pytest

from labkit.exercises.current import current_course, use_course
from labkit.exercises.lessons import Lesson
from labkit.grading.marks import GradingError
from tests.grading.handing_in import (
    ACEY_DEUCY,
    FACTORIAL,
    POWER,
    RECURSION,
    Notebook,
    grade_into,
    lay_out,
    rows,
)

NONE, THREE = Notebook(), Notebook(factorial=FACTORIAL)
SIX, OTHER_LAB = Notebook(factorial=FACTORIAL, power=POWER), Notebook.solved(ACEY_DEUCY)
CLASS = {"ada_1_11_x.ipynb": THREE, "bo_2_12_x.ipynb": SIX}
SHEET = b"Student,ID,Section,Lab 4 (6),Lab 5 (7)\nAda,1,A,,\nBo,2,A,,\nCy,3,A,,\n"


def run(tmp_path, name, files, **options):
    if "column" in options:
        options["gradebook"] = lay_out(tmp_path, {"sheet.csv": SHEET}) / "sheet.csv"
    return grade_into(tmp_path / "out", lay_out(tmp_path / name, files), **options)


def column(tmp_path, title, sheet="grades.csv"):
    return [row[title] for row in rows(tmp_path / "out" / sheet)]


def test_a_late_batch_with_another_lesson_leaves_the_others_alone(tmp_path):
    run(tmp_path, "class", CLASS, column="Lab 5")
    pages = {path: path.read_bytes() for path in (tmp_path / "out" / "feedback").iterdir()}
    late = {"cy_3_13_x.ipynb": THREE, "cy_3_14_y.ipynb": OTHER_LAB}
    said = run(tmp_path, "late", late, column="Lab 5")
    assert column(tmp_path, "total") == ["3", "6", "28"]
    assert column(tmp_path, "Lab 5 (7)", "gradebook.csv") == ["3", "6", "3"]
    assert {path: path.read_bytes() for path in pages} == pages
    assert "Graded 3 of 3" in said
    assert f"counts only {RECURSION}" in said


def test_next_weeks_lab_has_a_column_of_its_own(tmp_path):
    run(tmp_path, "four", {"ada_1_9_x.ipynb": OTHER_LAB}, column="Lab 4")
    run(tmp_path, "five", CLASS, column="Lab 5")
    assert column(tmp_path, "total") == ["28", "6"]
    assert column(tmp_path, "Lab 5 (7)", "gradebook.csv") == ["3", "6", ""]


def test_a_resubmission_replaces_only_the_notebooks_that_it_holds(tmp_path):
    run(tmp_path, "class", CLASS | {"bo_2_9_y.ipynb": OTHER_LAB}, column="Lab 5")
    said = run(tmp_path, "again", {"bo_LATE_2_21_x.ipynb": THREE}, column="Lab 5")
    assert f"mark fell: bo, {RECURSION}, from 6 to 3" in said
    assert column(tmp_path, "Lab 5 (7)", "gradebook.csv") == ["3", "28", ""]
    assert column(tmp_path, "problem")[1] == f"Handed in late: {RECURSION}."


def test_unreadable_work_wipes_no_mark(tmp_path):
    run(tmp_path, "class", CLASS)
    said = run(tmp_path, "again", {"bo_2_21_x.ipynb": b"{"}, column="Lab 5")
    assert "Earlier marks stand where the new work could not be graded: bo" in said
    assert column(tmp_path, "total") == ["3", "6"]
    assert column(tmp_path, "Lab 5 (7)", "gradebook.csv") == ["3", "6", ""]
    run(tmp_path, "mended", {"bo_2_22_x.ipynb": SIX})
    assert column(tmp_path, "problem") == ["", ""]


def test_a_file_with_no_id_joins_the_only_student_of_its_name(tmp_path):
    run(tmp_path, "class", CLASS | {"bo_3_13_x.ipynb": NONE})
    said = run(tmp_path, "mail", {"Ada.ipynb": SIX, "bo.ipynb": THREE})
    assert column(tmp_path, "student") == ["ada", "bo (2)", "bo (3)", "bo (mail)"]
    assert column(tmp_path, "total") == ["6", "6", "0", "3"]
    assert "same student as before: ada" in said
    assert "someone else: bo (mail)" in said


def test_namesakes_in_two_folders_stay_apart(tmp_path):
    run(tmp_path, "one", {"ada/x.ipynb": THREE})
    paths = [lay_out(tmp_path / "two", {"ada/x.ipynb": SIX}), tmp_path / "one"]
    for _ in range(2):
        grade_into(tmp_path / "out", *paths)
        assert column(tmp_path, "student") == ["ada", "ada (two)"]
        assert column(tmp_path, "total") == ["3", "6"]


def test_marks_from_before_the_points_changed_are_not_mixed_in(tmp_path, monkeypatch):
    run(tmp_path, "class", CLASS)
    fewer = [each for each in current_course().exercises_of(RECURSION) if each.name != "power"]
    use_course(current_course().with_lesson(Lesson(RECURSION, fewer)))
    with pytest.raises(GradingError, match=r"points in 05_recursion \(power\).*by: ada\."):
        run(tmp_path, "again", {"bo_2_21_x.ipynb": SIX})
    assert column(tmp_path, "total") == ["3", "6"]
    assert "of 22 points" in run(tmp_path, "class", CLASS)
