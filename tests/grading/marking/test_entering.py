"""Marks entered by a program go to the teacher's own sheets."""

import pytest

from labkit.grading.ledger.folder import locked
from labkit.grading.ledger.store import saved_reports
from labkit.grading.marking.entering import enter_mark, entered_marks, renew_results
from labkit.grading.marks import GradingError
from tests.grading.handing_in import FACTORIAL, Notebook, grade_class, rows


@pytest.fixture
def out(tmp_path):
    answered = Notebook(definitions="definitions = 'Слова.'", factorial=FACTORIAL)
    files = {"Иван/x.ipynb": answered, "bo/x.ipynb": Notebook(), "cy/x.ipynb": b"{"}
    grade_class(tmp_path, files)
    return tmp_path / "out"


def totals(out):
    renew_results(out)
    return {row["student"]: row["total"] for row in rows(out / "grades.csv")}


def test_marks_are_saved_counted_and_taken_back(out):
    graded = saved_reports(out)
    enter_mark(out, "Иван", "definitions", 2.5, "Хорошо;=1")
    enter_mark(out, "bo", "definitions", 1, "")
    enter_mark(out, "cy", "definitions", 2, "On paper.")
    enter_mark(out, "Иван", "power", 1, "")
    enter_mark(out, "Иван", "power", 2, "Nearly.")
    assert entered_marks(out, "definitions") == {
        "Иван": (2.5, "Хорошо;=1"),
        "bo": (1, ""),
        "cy": (2, "On paper."),
    }
    assert [row["student"] for row in rows(out / "overrides.csv")] == ["cy", "Иван"]
    assert totals(out) == {"bo": "1", "cy": "2", "Иван": "7.5"}
    assert saved_reports(out) == graded
    enter_mark(out, "Иван", "power", None, "")
    assert entered_marks(out, "power") == {}
    assert totals(out)["Иван"] == "5.5"


def test_her_other_rows_and_columns_stay(out):
    sheet = "Term 1\nstudent;mine;exercise;points;comment\nzoë;x;power;1;\nИван;y;definitions;1;\n"
    (out / "overrides.csv").write_bytes(sheet.encode("utf-16"))
    enter_mark(out, "Иван", "definitions", 3, "")
    assert entered_marks(out, "definitions") == {"Иван": (3, "")}
    assert (out / "overrides.csv").read_text("utf-8-sig").splitlines() == [
        "Term 1,,,,",
        "student,exercise,points,comment,mine",
        "zoë,power,1,,x",
        "Иван,definitions,,,y",
    ]


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        (("bob", "power", 1), 'Did you mean "bo"'),
        (("bo", "powr", 1), 'Did you mean "power"'),
        (("bo", "definitions", 4), "from 0 to 3"),
        (("bo", "power", float("nan")), "from 0 to 3"),
    ],
)
def test_a_mark_that_cannot_be_saved_says_why(out, mark, words):
    with pytest.raises(GradingError, match=words):
        enter_mark(out, *mark, "")


def test_no_mark_is_saved_during_grading(out):
    with locked(out), pytest.raises(GradingError, match="Another labkit"):
        enter_mark(out, "bo", "power", 1, "")
