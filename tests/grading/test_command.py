"""`labkit grade` from end to end."""

import pytest

from labkit.cli import main
from labkit.grading.running import watching
from tests.grading.handing_in import (
    ACEY_DEUCY,
    FACTORIAL,
    OWN_ANSWER,
    OWN_EXERCISE,
    POWER,
    RECURSION,
    WRONG_FACTORIAL,
    Notebook,
    grade_class,
    grade_one,
    lay_out,
    rows,
    zipped,
)

RIGHT, WRONG = Notebook(factorial=FACTORIAL), Notebook(factorial=WRONG_FACTORIAL)
SHEET = b'Student,ID,Section,Lab (7)\n"King, Ada",1,A,\n"Chen, Bo",2,A,\n"Diaz, Cy",3,A,\n'


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_canvas_download_and_gradebook(tmp_path, capsys):
    download = {
        "kingada_LATE_1_11_lab.ipynb": RIGHT,
        "chenbo_2_12_lab.ipynb": WRONG,
        "diazcy_3_13_lab.ipynb": b"{",
    }
    inputs = {"class.zip": zipped(download), "sheet.csv": SHEET}
    lay_out(tmp_path, inputs)
    assert main(["grade", "class.zip", "--out", "out", "--gradebook", "sheet.csv"]) == 0
    said = capsys.readouterr()
    assert "Graded 2 of 3 students" in said.out
    assert "2/2" in said.err
    assert "as a Canvas download: 3 students" in said.out and "Course: labkit's own" in said.out
    out = tmp_path / "out"
    assert ",".join(rows(out / "scores.csv")[0]) == (
        "student,notebook,exercise,points,possible,status,note"
    )
    ada = {"student": "kingada", RECURSION: "3", "total": "3", "problem": "Handed in late."}
    assert rows(out / "grades.csv")[2] == ada
    assert [row["Lab (7)"] for row in rows(out / "gradebook.csv")] == ["3", "0", ""]
    assert len(list((out / "feedback").iterdir())) == 3
    assert {name: (tmp_path / name).read_bytes() for name in inputs} == inputs


def test_her_feedback_page_marks_the_line_and_shows_both_pictures(tmp_path):
    notebook = Notebook.solved("03_image_deck")
    cell = notebook.cell("hand_image")
    cell["source"] = cell["source"].replace("x = x + step", "x = x - step")
    line = cell["source"].split("\n").index("        x = x - step") + 1
    grade_one(tmp_path, notebook)
    [page] = [path.read_text("utf-8") for path in (tmp_path / "out" / "feedback").iterdir()]
    assert f"Look at line {line}: is that the right operator?" in page
    assert f"→ {line:3} |         x = x - step" in page
    assert page.count('<img src="data:image/png') == 2


def test_a_student_checks_her_own_notebook(tmp_path, capsys):
    lay_out(tmp_path, {"mine.ipynb": Notebook(factorial=WRONG_FACTORIAL, power=POWER)})
    assert main(["grade", "mine.ipynb"]) == 0
    said = capsys.readouterr().out
    assert "mine: 3 of 25 points" in said
    assert "factorial: failed, 0 of 3\n    " in said


def test_several_lessons_add_up_unless_one_is_named(tmp_path):
    files = {
        "ada/a.ipynb": RIGHT,
        "ada/b.ipynb": Notebook.solved(ACEY_DEUCY),
        "ada/c.ipynb": Notebook("07_beat_the_dealer"),
        "bo/a.ipynb": RIGHT,
    }
    grades = grade_class(tmp_path, files)
    assert list(grades["ada"].values()) == ["ada", "25", "3", "28", ""]
    assert (grades["bo"][ACEY_DEUCY], grades["bo"]["total"]) == ("", "3")
    assert ACEY_DEUCY in grades["bo"]["problem"]
    assert grade_class(tmp_path / "anew", files, notebooks=["05"])["ada"]["total"] == "3"


def test_the_practice_notebook_gives_no_mark(tmp_path):
    practice = Notebook("07_beat_the_dealer").add("def is_soft(cards): pass")
    grades = grade_class(tmp_path, {"ada/x.ipynb": practice})
    problem = "No lesson with points was handed in, only ada/x.ipynb."
    assert grades == {"ada": {"student": "ada", "total": "", "problem": problem}}


def test_a_part_total_stays_out_of_the_gradebook(tmp_path):
    files = {"a_1_1_x.ipynb": RIGHT, "a_1_2_y.ipynb": b"{", "b_2_3_x.ipynb": RIGHT}
    sheet = lay_out(tmp_path, {"sheet.csv": SHEET}) / "sheet.csv"
    grade_class(tmp_path, files, gradebook=sheet, notebooks=["04", "05"])
    assert [row["Lab (7)"] for row in rows(tmp_path / "out" / "gradebook.csv")] == ["", "3", ""]


def test_results_inside_the_input_are_nobodys_submission(tmp_path):
    lay_out(tmp_path, {"ada/x.ipynb": RIGHT, "bo/x.ipynb": RIGHT})
    assert [main(["grade", "."]), main(["grade", "."])] == [0, 0]
    assert [row["student"] for row in rows(tmp_path / "results" / "grades.csv")] == ["ada", "bo"]


@pytest.mark.parametrize("method", sorted({watching.START_METHOD, "spawn"}))
def test_a_teachers_own_exercise(tmp_path, monkeypatch, method):
    monkeypatch.setattr(watching, "START_METHOD", method)
    files = lay_out(tmp_path, {"mine.py": OWN_EXERCISE})
    grades = grade_class(tmp_path, {"ada.ipynb": OWN_ANSWER}, exercises=[files / "mine.py"])
    assert grades["ada"]["extra"] == "1.5"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nowhere.zip", "no file or folder called nowhere.zip"),
        ("bad.zip", "bad.zip is not a zip"),
        ("empty.zip", "no submissions"),
        ("a.ipynb --out a.ipynb", "needs a folder"),
        ("a.ipynb --notebook 99", "not a notebook with points"),
        ("a.ipynb --column Lab", "needs --gradebook"),
        ("a.ipynb --gradebook grades.csv --out .", "would replace grades.csv"),
        ("a.ipynb --exercises bad.py", "bad.py does not run: ZeroDivisionError"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, capsys, arguments, words):
    files = {"a.ipynb": RIGHT, "bad.zip": b"?", "empty.zip": zipped({}), "bad.py": b"1 / 0"}
    lay_out(tmp_path, files | {"grades.csv": SHEET})
    assert main(["grade", *arguments.split()]) == 1
    assert words in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 5
