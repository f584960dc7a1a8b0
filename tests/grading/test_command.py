"""`labkit grade` from end to end."""

import html
import re

import pytest

from labkit.cli import main
from labkit.grading.running import pool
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
    assert "3/3" in said.err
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


def test_the_best_version_counts_and_is_named(tmp_path):
    grades = grade_class(
        tmp_path,
        {
            "ada_1_11_lab.ipynb": RIGHT,
            "ada_1_12_lab-2.ipynb": Notebook(),
            "bo_2_9_lab.ipynb": RIGHT,
            "bo_2_14_lab-2.ipynb": RIGHT,
            "cy_3_15_all.zip": zipped({"lab.ipynb": WRONG, "solutions/lab.ipynb": RIGHT}),
        },
    )
    assert [row["total"] for row in grades.values()] == ["3", "3", "0"]
    assert "used ada_1_11_lab.ipynb" in grades["ada"]["problem"]
    assert "used bo_2_14_lab-2.ipynb" in grades["bo"]["problem"]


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


def test_the_practice_notebook_is_no_error(tmp_path):
    practice = Notebook("07_beat_the_dealer").add("def is_soft(cards): pass")
    grades = grade_class(tmp_path, {"ada/x.ipynb": practice})
    assert grades == {"ada": {"student": "ada", "total": "", "problem": ""}}


def test_a_part_total_stays_out_of_the_gradebook(tmp_path):
    files = {"a_1_1_x.ipynb": RIGHT, "a_1_2_y.ipynb": b"{", "b_2_3_x.ipynb": RIGHT}
    sheet = lay_out(tmp_path, {"sheet.csv": SHEET}) / "sheet.csv"
    grade_class(tmp_path, files, gradebook=sheet, notebooks=["04", "05"])
    assert [row["Lab (7)"] for row in rows(tmp_path / "out" / "gradebook.csv")] == ["", "3", ""]


def test_the_summary_counts_the_commonest_mistake(tmp_path):
    prints = Notebook(factorial="def factorial(n):\n    print(1)")
    grade_class(tmp_path, {"a.ipynb": WRONG, "b.ipynb": prints, "c.ipynb": WRONG, "d.ipynb": RIGHT})
    page = (tmp_path / "out" / "summary.html").read_text(encoding="utf-8")
    assert re.search(r"<ol><li><code>factorial</code>: [^<]+<span[^>]*>\(2 students\)", page)
    assert re.findall(r'<li><span>(\d)</span><div class="bar"', page) == list("3100000000")


def test_a_fault_in_a_helper_is_one_thing_to_teach_again(tmp_path):
    notebook = Notebook.solved(RECURSION)
    notebook.cell("yoda_iterative")["source"] = "def yoda_iterative(text):\n    text.split()"
    grade_class(tmp_path, {"a.ipynb": notebook})
    page = (tmp_path / "out" / "summary.html").read_text(encoding="utf-8")
    topics, _, tables = page.partition("What to teach again")[2].partition("</ol>")
    assert re.findall(r"<li><code>(\w+)", topics) == ["yoda_iterative"]
    assert "the fault is in a helper" in tables


def test_students_text_stays_text(tmp_path):
    text = "=1+1<script>alert(1)</script>"
    notebook = Notebook(
        definitions=f"definitions = {text!r} + '\\ud800\\0'",
        factorial=f"def factorial(n):\n    raise ValueError({text!r})",
    )
    grade_class(tmp_path, {"=<script>/a.ipynb": notebook, "@bo/-<script>.ipynb": b""})
    pages = [path.read_text(encoding="utf-8") for path in (tmp_path / "out").rglob("*.html")]
    assert not any("<script" in page or "http" in page for page in pages)
    assert max(page.count(html.escape(text)) for page in pages) >= 2
    for sheet in (tmp_path / "out").glob("*.csv"):
        assert not any(cell.startswith(tuple("=@+-")) for r in rows(sheet) for cell in r.values())


def test_each_page_has_a_name_of_its_own(tmp_path):
    grade_class(tmp_path, {"A_B/x.ipynb": RIGHT})
    feedback = lay_out(tmp_path / "out" / "feedback", {"bo.html": b"<p>Mine"})
    grade_class(tmp_path, {"a b/x.ipynb": RIGHT, "bo/x.ipynb": RIGHT, "con/x.ipynb": RIGHT})
    assert {path.stem for path in feedback.iterdir()} == {"A_B", "a_b_2", "bo", "bo_2", "con_2"}
    assert (feedback / "bo.html").read_bytes() == b"<p>Mine"


def test_only_the_work_that_counts_is_called_late(tmp_path):
    files = {
        "ada_1_11_lab.ipynb": RIGHT,
        "ada_LATE_1_12_lab.ipynb": WRONG,
        "bo_2_13_lab.ipynb": RIGHT,
        "bo_LATE_2_14_all.zip": zipped({"a.ipynb": Notebook(ACEY_DEUCY)}),
        "cy_LATE_3_15_lab.ipynb": b"{",
    }
    ada, bo, cy = (row["problem"] for row in grade_class(tmp_path, files).values())
    assert "Handed in late" not in ada
    assert bo == f"Handed in late: {ACEY_DEUCY}."
    assert cy.endswith("Handed in late.")


def test_results_inside_the_input_are_nobodys_submission(tmp_path):
    lay_out(tmp_path, {"ada/x.ipynb": RIGHT, "bo/x.ipynb": RIGHT})
    assert [main(["grade", "."]), main(["grade", "."])] == [0, 0]
    assert [row["student"] for row in rows(tmp_path / "results" / "grades.csv")] == ["ada", "bo"]


@pytest.mark.parametrize("method", sorted({pool.START_METHOD, "spawn"}))
def test_a_teachers_own_exercise(tmp_path, monkeypatch, method):
    monkeypatch.setattr(pool, "START_METHOD", method)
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
