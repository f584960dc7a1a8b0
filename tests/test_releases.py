"""What was written against an earlier release still works. It is taken from the git history."""

import ast
import importlib
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest

from labkit.exercises.catalog import CATALOG
from labkit.teaching.outputs import run_cells
from tests.fake_notebook import FakeNotebook
from tests.teaching.handing_in import Notebook, grade_one

ROOT = Path(__file__).parents[1]
VERSION_1 = "6acbb85"
POINTS_BY_CHECKS = {
    "01_string_deck": 25,
    "02_shuffle_and_sort": 25,
    "03_image_deck": 25,
    "04_acey_deucy": 25,
    "05_recursion": 22,
    "06_blackjack": 75,
}


def released(path):
    """The text of a file as it was released."""
    if not shutil.which("git"):
        pytest.skip("There is no git.")
    if subprocess.run(
        ["git", "cat-file", "-e", VERSION_1], cwd=ROOT, capture_output=True
    ).returncode:
        pytest.skip(f"This copy has no commit {VERSION_1} in its history.")
    return subprocess.check_output(["git", "show", f"{VERSION_1}:{path}"], cwd=ROOT).decode()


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
    notebook = FakeNotebook("from labkit import check, hint, summary", answer.format("DH"))
    assert notebook.value("check(count_hearts).mistake") == "counts every red card"
    assert "Each card has a suit." in notebook.value("hint(count_hearts)")
    assert notebook.value("summary('08_counting').possible") == 5
    assert "08_counting" in CATALOG.graded


@pytest.mark.parametrize("package", ["", "/blackjack", "/exercises", "/widgets", "/yoda"])
def test_every_public_name_is_still_there(package):
    source = released(f"labkit{package}/__init__.py")
    names = ast.literal_eval(re.search(r"__all__ = (\[.*?\])", source, re.DOTALL)[1])
    module = importlib.import_module(f"labkit{package}".replace("/", "."))
    assert set(names) <= set(module.__all__)
    assert all(callable(getattr(module, name)) for name in names)
