"""Handing out a teacher's course, and grading by it."""

import shutil
import tomllib

import pytest

from labkit.cli import main
from labkit.exercises.notebook_places import notebooks_folder
from tests.grading.handing_in import OWN_EXERCISE, RECURSION, Notebook, lay_out, rows

COURSE = b"""# Zo is struggling, so keep it short.
notebooks = ["05"]
drop = ["smallest"]
exercises = ["extra.py"]
files = ["data"]
private = ["secret.py"]
[points]
factorial = 10
"""
FILES = {
    "course.toml": COURSE,
    "extra.py": OWN_EXERCISE,
    "secret.py": b"CASES = {'factorial': [(53,)]}",
    "data/hands.txt": b"AS KD",
    "data/.DS_Store": b"x",
    "Untitled.ipynb": Notebook.solved(RECURSION),
}
SHORT = "def factorial(n):\n    assert n < 50\n    return n * factorial(n - 1) if n else 1"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path / "course", FILES))
    return tmp_path / "course"


def test_the_hand_out_has_her_files_and_nothing_private(course):
    assert main(["new", "out"]) == 0
    given = {p.relative_to(course / "out").as_posix() for p in course.glob("out/**/*.*")}
    assert given == {f"{RECURSION}.ipynb", "course.toml", "extra.py", "data/hands.txt"}
    text = (course / "out" / "course.toml").read_text(encoding="utf-8")
    assert "struggling" not in text and "secret" not in text
    assert tomllib.loads(text)["points"] == {"factorial": 10}
    assert b"`smallest` is optional" in (course / "out" / f"{RECURSION}.ipynb").read_bytes()


def test_only_the_teachers_grader_tries_the_private_cases(course, monkeypatch, capsys):
    def factorial_points(*options):
        assert main(["grade", f"{RECURSION}.ipynb", "--out", f"r{len(options)}", *options]) == 0
        scores = rows(course / "out" / f"r{len(options)}" / "scores.csv")
        return next(row["points"] for row in scores if row["exercise"] == "factorial")

    main(["new", "out"])
    monkeypatch.chdir(lay_out(course / "out", {f"{RECURSION}.ipynb": Notebook(factorial=SHORT)}))
    assert factorial_points() == "10"
    assert "lacks the teacher's further cases" in capsys.readouterr().out
    assert factorial_points("--course", "..") == "0"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"data/copy.txt": FILES["secret.py"]}, "holds private cases"),
        ({"course.toml": COURSE.replace(b'"data"', b'"course.toml"')}, "your own course file"),
        ({"data/solutions/a.py": b"pass"}, "holds solutions"),
        ({f"{RECURSION}.ipynb": Notebook(f"solutions/{RECURSION}")}, "holds solutions"),
        ({f"{RECURSION}.ipynb": Notebook(factorial=SHORT)}, "holds an answer to factorial"),
        ({f"solutions/{RECURSION}.ipynb": Notebook()}, "Run labkit build"),
        ({"course.toml": b'notebooks = ["05_recursoin"]'}, f'Did you mean "{RECURSION}"'),
    ],
)
def test_a_leak_or_a_slip_is_refused_before_anything_is_copied(course, capsys, files, words):
    lay_out(course, files)
    assert main(["new", "out"]) == 1
    assert words in capsys.readouterr().err and not (course / "out").exists()


def test_build_follows_her_points_and_her_notebook_is_handed_out(course):
    (course / "solutions").mkdir()
    shutil.copy(notebooks_folder() / "solutions" / f"{RECURSION}.ipynb", course / "solutions")
    lay_out(course, {"course.toml": COURSE + b'[by_hand.style]\nabout = "power"\npoints = 2'})
    assert main(["build"]) == 0
    built = Notebook(course / RECURSION)
    points = {c["id"]: c["metadata"].get("nbgrader", {}).get("points") for c in built.cells}
    assert [points[i] for i in ("check_factorial", "check_smallest", "power")] == [10, 0, 2]
    assert main(["new", "out"]) == 0
    assert Notebook(course / "out" / RECURSION).cells == built.cells
    assert "dropped_smallest" in points


def test_build_runs_the_solutions_under_the_course(course):
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = Notebook()
    notebook.cells[:] = [
        cell | {"source": f"import labkit\nlabkit.summary('{RECURSION}').possible"}
    ]
    lay_out(course, {"solutions/more.ipynb": notebook, "fall's.toml": b"[points]\npower = 103"})
    assert main(["build", "--run", "--course", "fall's.toml"]) == 0
    assert b'"125"' in (course / "solutions" / "more.ipynb").read_bytes()
