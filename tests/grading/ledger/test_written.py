"""The points that a teacher enters for written answers are never lost."""

import csv
import io

import pytest

from labkit.exercises.current import current_course
from labkit.grading.ledger.store import open_store
from labkit.grading.marks import GradingError
from labkit.grading.results import Results
from tests.grading.handing_in import FACTORIAL, Notebook, grade_class, grade_into, lay_out, rows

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
    assert (grades["kim"]["total"], grades["kim (2)"]["total"]) == ("5", "3")


def test_marks_under_names_that_cannot_be_told_apart_are_kept_but_not_guessed(tmp_path):
    table = "student,exercise,answer,possible,points\n??,definitions,??,3,1\n??,definitions,??,3,2"
    lay_out(tmp_path / "out", {"written.csv": table.encode()})
    download = lay_out(
        tmp_path / "in", {"李明.ipynb": answering("递归"), "王芳.ipynb": answering("循环")}
    )
    assert "row 5 (??): kept but not counted" in grade_into(tmp_path / "out", download)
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
    grade_class(tmp_path, {"ada/x.ipynb": answering()})
    results = Results(current_course(), tmp_path / "out", open_store(tmp_path / "out"))
    enter(tmp_path, "2")
    with pytest.raises(GradingError, match="saved during grading"):
        results.publish()


def totals(grades):
    return {label: row["total"] for label, row in grades.items()}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "cp1252"])
def test_a_newcomer_takes_nobodys_mark(tmp_path, encoding):
    grade_class(tmp_path, {"Иван/x.ipynb": answering("Вызывает себя.")})
    enter(tmp_path, "2", encoding=encoding)
    grades = grade_class(tmp_path, {"Олег/x.ipynb": answering("Это цикл.")})
    assert totals(grades) == {"Иван": "5", "Олег": "3"}
    assert [row["problem"] for row in grades.values()] == ["", "definitions is still to be marked."]


def test_a_namesake_with_the_same_answer_takes_nobodys_mark(tmp_path):
    grade_class(tmp_path, {"kim_2_11_x.ipynb": answering()})
    enter(tmp_path, "2")
    grades = grade_class(tmp_path, {"kim_1_12_x.ipynb": answering()})
    assert totals(grades) == {"kim": "5", "kim (1)": "3"}


def test_a_row_in_doubt_does_not_fall_to_the_one_who_is_left(tmp_path):
    grade_class(tmp_path, {"Иван/x.ipynb": answering("Да.")})
    enter(tmp_path, "2", encoding="cp1252")
    grade_class(tmp_path, {"Олег/x.ipynb": answering("Но.")})
    grades = grade_class(tmp_path, {"Иван/x.ipynb": answering("Другое.")})
    assert totals(grades) == {"Иван": "3", "Олег": "3"}
    assert rows(tmp_path / "out" / "written.csv")[2]["points"] == "2"


def test_a_name_that_is_spoiled_into_anothers_keeps_its_mark(tmp_path):
    grade_class(tmp_path, {"Łuk/x.ipynb": answering("One."), "Luk/x.ipynb": answering("Two.")})
    table = "student,exercise,answer,possible,points\nLuk,definitions,One.,3,2\n"
    lay_out(tmp_path / "out", {"written.csv": f"{table}Luk,definitions,Two.,3,\n".encode()})
    assert totals(grade_class(tmp_path, {"bo/x.ipynb": b""})) == {"bo": "", "Luk": "3", "Łuk": "5"}


def test_a_comment_in_another_code_page_reaches_her_page(tmp_path):
    files = {"Иван/x.ipynb": answering("Вызывает себя.")}
    grade_class(tmp_path, files)
    enter(tmp_path, "", ";", "cp1251", Comment="Хорошо <b>")
    grade_class(tmp_path, files)
    assert "Хорошо &lt;b&gt;" in (tmp_path / "out" / "feedback" / "Иван.html").read_text("utf-8")


@pytest.mark.parametrize("words", ["a;=1+1", "a\t@b", "a\n -1+1", 'a;"=1', "a;'=1", "+1", "a,=1"])
def test_no_delimiter_makes_a_formula_of_an_answer(tmp_path, words):
    files = {"ada/x.ipynb": answering(words)}
    grade_class(tmp_path, files)
    text = (tmp_path / "out" / "written.csv").read_text("utf-8")
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    enter(tmp_path, "1")
    assert grade_class(tmp_path, files)["ada"]["problem"] == ""


def test_a_file_from_the_first_release_still_opens(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "written.csv").write_bytes(
        b"\xef\xbb\xbfstudent,exercise,answer,possible,points\r\nada,definitions,Words.,3,2\r\n"
    )
    assert grade_class(tmp_path, {"ada/x.ipynb": answering("Words.")})["ada"]["total"] == "5"
