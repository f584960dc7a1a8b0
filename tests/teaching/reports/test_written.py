"""The points that a teacher enters for written answers are never lost."""

import csv
import io

import pytest

from labkit.teaching.grading import Options, grade
from labkit.teaching.marks import GradingError, Student, StudentReport
from labkit.teaching.reports.written import WrittenMarks
from tests.teaching.handing_in import FACTORIAL, Notebook, grade_class, lay_out, rows

WORDS = '=Recursion → "calls itself", naïvely;\nIteration: a loop.'


def answering(words=WORDS):
    return Notebook(definitions=f"definitions = {words!r}", factorial=FACTORIAL)


def enter(tmp_path, points, delimiter=",", encoding="utf-8-sig", **extra):
    """Give every answer these points, and save the file as a spreadsheet would."""
    path = tmp_path / "out" / "written.csv"
    table = [row | {"points": points} | extra for row in rows(path)]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(table[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows([*reversed(table), {}])
    path.write_bytes(text.getvalue().encode(encoding, errors="replace"))
    return path


@pytest.mark.parametrize(
    ("points", "delimiter", "encoding"),
    [("2.5", ",", "utf-8-sig"), ("2,5", ";", "cp1252"), ("2.50", "\t", "utf-16")],
)
def test_marks_survive_regrades(tmp_path, points, delimiter, encoding):
    files = {f"{name}/x.ipynb": answering() for name in ("José", "李明", "王芳", "=cy")}
    assert {row["total"] for row in grade_class(tmp_path, files).values()} == {"3"}
    enter(tmp_path, points, delimiter, encoding, comment="Good")
    for _ in range(2):
        grades = grade_class(tmp_path, files)
        assert {(row["total"], row["problem"]) for row in grades.values()} == {("5.5", "")}
    saved = rows(tmp_path / "out" / "written.csv")
    assert [(row["answer"], row["comment"]) for row in saved] == [(f"'{WORDS}", "Good")] * 4


def test_marks_outlast_a_run_without_her_and_the_arrival_of_a_namesake(tmp_path):
    first, second = {"kim_1_11_x.ipynb": answering()}, {"kim_2_12_x.ipynb": answering("Other.")}
    grade_class(tmp_path, first)
    enter(tmp_path, "2")
    grade_class(tmp_path, {"bo_3_13_x.ipynb": answering()})
    grades = grade_class(tmp_path, first | second)
    assert (grades["kim (1)"]["total"], grades["kim (2)"]["total"]) == ("5", "3")


def test_marks_under_names_that_cannot_be_told_apart_are_kept_but_not_guessed(tmp_path):
    table = "student,exercise,answer,possible,points\n??,definitions,??,3,1\n??,definitions,??,3,2"
    lay_out(tmp_path / "out", {"written.csv": table.encode()})
    download = lay_out(
        tmp_path / "in", {"李明.ipynb": answering("递归"), "王芳.ipynb": answering("循环")}
    )
    assert "no answer in this run: ??" in grade([download], tmp_path / "out", Options())
    assert [row["points"] for row in rows(tmp_path / "out" / "written.csv")] == ["", "", "1", "2"]


def test_an_answer_with_a_stray_quote_can_still_be_marked(tmp_path):
    files = {"ada/x.ipynb": Notebook(definitions='definitions = """It "calls itself""""')}
    grade_class(tmp_path, files)
    assert "calls itself" in rows(enter(tmp_path, "2"))[0]["answer"]
    assert grade_class(tmp_path, files)["ada"]["total"] == "2"


def test_an_answer_that_changed_keeps_its_mark_and_is_pointed_out(tmp_path):
    grade_class(tmp_path, {"ada/x.ipynb": answering()})
    enter(tmp_path, "1")
    ada = grade_class(tmp_path, {"ada/x.ipynb": answering("Better words.")})["ada"]
    assert ada["total"] == "4"
    assert "has changed since it was marked" in ada["problem"]


@pytest.mark.parametrize("points", ["good", "4", "-1", "02. Mai", "nan"])
def test_points_that_make_no_sense_stop_the_run(tmp_path, points):
    grade_class(tmp_path, {"ada/x.ipynb": answering()})
    path = enter(tmp_path, points)
    before = path.read_bytes()
    with pytest.raises(GradingError, match=r"row 2 \(ada\).*from 0 to 3"):
        grade_class(tmp_path, {"ada/x.ipynb": answering()})
    assert path.read_bytes() == before


def test_a_file_saved_during_grading_is_not_replaced(tmp_path):
    written = WrittenMarks(tmp_path / "written.csv", ["ada"])
    written.apply(StudentReport(Student("ada")))
    (tmp_path / "written.csv").write_bytes(b"her new marks")
    with pytest.raises(GradingError, match="saved during grading"):
        written.refuse_if_changed()


def test_a_file_from_the_first_release_still_opens(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "written.csv").write_bytes(
        b"\xef\xbb\xbfstudent,exercise,answer,possible,points\r\nada,definitions,Words.,3,2\r\n"
    )
    assert grade_class(tmp_path, {"ada/x.ipynb": answering("Words.")})["ada"]["total"] == "5"
