"""What was written against an earlier release still works. It is taken from the git history."""

import ast
import importlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from labkit.exercises.current import current_course
from labkit.handout.outputs import run_cells
from tests.fake_notebook import FakeNotebook
from tests.grading.handing_in import (
    FACTORIAL,
    POWER,
    Notebook,
    grade_class,
    grade_into,
    grade_one,
    lay_out,
    rows,
)

ROOT = Path(__file__).parents[1]
VERSION_1, VERSION_2 = "6acbb85", "df5bd63"
BETWEEN = "2ecddcc"  # It wrote format 1 too.
POINTS_BY_CHECKS = {
    "01_string_deck": 25,
    "02_shuffle_and_sort": 25,
    "03_image_deck": 25,
    "04_acey_deucy": 25,
    "05_recursion": 22,
    "06_blackjack": 75,
}


def from_git(version, *command):
    if not shutil.which("git"):
        pytest.skip("There is no git.")
    if subprocess.run(["git", "cat-file", "-e", version], cwd=ROOT, capture_output=True).returncode:
        pytest.skip(f"This copy has no commit {version} in its history.")
    return subprocess.check_output(["git", *command], cwd=ROOT)


def released(path):
    """The text of a file as it was released."""
    return from_git(VERSION_1, "show", f"{VERSION_1}:{path}").decode()


def results_in(notebook):
    """What each cell shows. Of a check or a summary, whose advice may change, only the verdict."""
    results = {}
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            continue  # It shows something random.
        shown = [each.data["text/plain"] for each in cell.get("outputs", []) if "data" in each]
        if cell.source.startswith(("check(", "summary(")):
            shown = [text.splitlines()[0] for text in shown]
        results[cell.id] = [text for text in shown if not text.startswith(("<", "VBox(", "HBox("))]
    return results


@pytest.mark.parametrize("lesson", [*POINTS_BY_CHECKS, "07_beat_the_dealer"])
def test_a_solution_notebook_runs_to_the_same_results(lesson, tmp_path):
    notebook = nbformat.reads(released(f"notebooks/solutions/{lesson}.ipynb"), 4)
    stored = results_in(notebook)
    run_cells(notebook, tmp_path)
    assert results_in(notebook) == stored
    states = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    tracebacks = [w["state"]["traceback"] for w in states.values() if "traceback" in w["state"]]
    assert set(tracebacks) == {""}


@pytest.mark.parametrize("lesson", POINTS_BY_CHECKS)
def test_a_solution_notebook_earns_the_same_marks(lesson, tmp_path):
    text = released(f"notebooks/solutions/{lesson}.ipynb")
    labels = [cell.metadata.get("nbgrader", {}) for cell in nbformat.reads(text, 4).cells]
    possible = {n.grade_id.removeprefix("check_"): n.points for n in labels if n.get("grade")}
    scores = grade_one(tmp_path, text.encode())
    assert {name: float(scores[name]["possible"]) for name in possible} == possible
    assert sum(float(row["points"] or 0) for row in scores.values()) == POINTS_BY_CHECKS[lesson]


def test_the_example_exercise_is_checked_and_graded(tmp_path):
    example = re.search(r"```python\n(.*?)```", released("docs/checks.md"), re.DOTALL)[1]
    (tmp_path / "extra.py").write_text(example, encoding="utf-8")
    answer = "def count_hearts(cards):\n    return sum(card.suit in {!r} for card in cards)"
    scores = grade_one(
        tmp_path, Notebook.of_cells(answer.format("H")), exercises=[tmp_path / "extra.py"]
    )
    assert scores["count_hearts"]["points"] == "5"
    notebook = FakeNotebook(example, "from labkit import check, hint, summary", answer.format("DH"))
    assert notebook.value("check(count_hearts).mistake") == "counts every red card"
    assert "Each card has a suit." in notebook.value("hint(count_hearts)")
    assert notebook.value("summary('08_counting').possible") == 5
    assert "08_counting" in current_course().graded


def answering(words, **more):
    return Notebook(definitions=f"definitions = {words!r}", factorial=FACTORIAL, **more)


DOWNLOAD = {
    "ada_1_11_x.ipynb": answering("<Ada's>"),
    "иван_LATE_2_12_x.ipynb": answering("Слова.", power="def power(x, n):\n    return x < n"),
    "kim_3_13_x.ipynb": answering("Three."),
    "kim_4_14_x.ipynb": b"{",
    "lee_5_15_x.ipynb": answering("Five."),
    "moe_6_16_x.ipynb": answering("Six."),
}


def graded_by(version, tmp_path, *options):
    """A results folder as that release left it, with marks typed in."""
    archive = from_git(version, "archive", "--format=zip", version)
    shutil.unpack_archive(lay_out(tmp_path, {"old.zip": archive}) / "old.zip", tmp_path / "old")
    lay_out(tmp_path / "class", DOWNLOAD)
    command = [sys.executable, "-m", "labkit", "grade", "class", "--out", "out", *options]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "old")}
    out = tmp_path / "out"
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    written = (out / "written.csv").read_bytes()
    if version == VERSION_2:
        (out / "written.csv").write_bytes(written.replace(b"3,,\r", b"3,2,Fair\r"))
        overrides = "ada,definitions,1,Short\nlee,power,2,\nkim (4),05_recursion,20,On paper\n"
        (out / "overrides.csv").write_text(f"student,exercise,points,comment\n{overrides}")
    else:
        (out / "written.csv").write_bytes(written.replace(b"3,\r", b"3,2\r"))
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    return out


def pages_in(out):
    pages = out.glob("feedback/*.html")
    return {path.stem: path.read_text("utf-8").partition("<main>")[2] for path in pages}


def grades_in(out):
    return {row["student"]: row for row in rows(out / "grades.csv")}


@pytest.mark.parametrize("version", [VERSION_1, BETWEEN])
def test_a_results_folder_of_format_1_takes_a_late_batch(tmp_path, version):
    out = graded_by(version, tmp_path)
    before, page = grades_in(out), pages_in(out)["иван"]
    (out / "feedback" / "moe.html").unlink()
    late = {"ada_1_21_x.ipynb": answering("<Ada's>", power=POWER), "lee_7_22_x.ipynb": Notebook()}
    names = enumerate(["ada", "иван", "kim", "kim", "lee", "moe", "lee"], 1)
    ids = "".join(f"{name},{n},A,\n" for n, name in names)
    sheet = lay_out(tmp_path, {"s.csv": f"Student,ID,Section,Lab (7)\n{ids}".encode()}) / "s.csv"
    with pytest.raises(ValueError, match="--same"):  # That format kept no IDs.
        grade_class(tmp_path, late)
    after = grade_class(tmp_path, late, same=["ada"], different=["lee"])
    assert (after.pop("ada")["total"], after.pop("lee (7)")["total"]) == ("8", "0")
    assert after == {label: row for label, row in before.items() if label != "ada"}
    assert pages_in(out)["иван"] == page
    assert rows(out / "kept" / "grades-1.csv") == list(before.values())
    assert len(grade_class(tmp_path, DOWNLOAD, same=["all"], gradebook=sheet)) == 7
    assert ",".join(row["Lab (7)"] for row in rows(out / "gradebook.csv")) == "8,5,5,,5,5,0"


def test_a_results_folder_of_format_2_opens_whole_and_is_renewed_by_its_download(tmp_path):
    course = lay_out(tmp_path, {"mine.toml": b"[points]\nfactorial = 4"}) / "mine.toml"
    out = graded_by(VERSION_2, tmp_path, "--course", "mine.toml")
    before, pages = grades_in(out), pages_in(out)
    assert [row["total"] for row in before.values()] == ["5", "6", "20", "8", "6", "6"]
    said = grade_into(out)
    assert "from an earlier labkit" in said and "kept as" not in said
    assert (grades_in(out), pages_in(out)) == (before, pages)
    assert len(zipfile.ZipFile(out / "feedback-canvas.zip").namelist()) == 6

    with pytest.raises(ValueError, match="by other points"):
        grade_class(tmp_path, {"new_9_19_x.ipynb": Notebook()})
    said = grade_into(out, tmp_path / "class", course=course)
    assert "earlier labkit" not in said and "To decide" not in said
    assert grades_in(out) == before and len(rows(out / "attempts.csv")) == 5


@pytest.mark.parametrize("package", ["", "/blackjack", "/exercises", "/widgets", "/yoda"])
def test_every_public_name_is_still_there(package):
    source = released(f"labkit{package}/__init__.py")
    names = ast.literal_eval(re.search(r"__all__ = (\[.*?\])", source, re.DOTALL)[1])
    module = importlib.import_module(f"labkit{package}".replace("/", "."))
    assert set(names) <= set(module.__all__)
    assert all(callable(getattr(module, name)) for name in names)
