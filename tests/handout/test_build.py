import re
from unittest.mock import Mock

import nbformat
import pytest
from nbformat import v4

from labkit.cli import main
from labkit.handout.starters import BEGIN, END

ANSWER = f"def double(n):\n    {BEGIN}\n    return 2 * n\n    {END}"
WRITTEN = f'why = ""\n{BEGIN}\nwhy = "Because."\n{END}'
LESSON = ["check = id", ANSWER, "check(double)", WRITTEN, 'check("why")']
TEACHERS_FILE = """
from labkit.exercises import Exercise, register
register(Exercise(name="double", notebook="08_mine", points=4, solution=abs, cases=lambda: [(0,)]))
register(Exercise(name="why", notebook="08_mine", points=2, solution="Because.", written=True))
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "mine.py").write_text(TEACHERS_FILE, encoding="utf-8")
    return tmp_path


def write(course, name, sources):
    path = course / "solutions" / f"{name}.ipynb"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(code) for code in sources]), path)
    return path


def build(course, *arguments):
    return main(
        ["build", "--folder", str(course), "--exercises", str(course / "mine.py"), *arguments]
    )


def test_cells_get_their_ids_and_points(course):
    solution = write(course, "08_mine", LESSON)
    assert build(course) == 0
    labels = {cell.id: cell.metadata.nbgrader for cell in nbformat.read(solution, 4).cells[1:]}
    assert {name: (label.solution, label.get("points")) for name, label in labels.items()} == {
        "double": (True, None),
        "check_double": (False, 4),
        "why": (True, 2),
        "check_why": (False, None),
    }
    student = (course / "08_mine.ipynb").read_text(encoding="utf-8")
    assert "def double" in student and "2 * n" not in student and "Because" not in student


def test_an_answer_that_is_no_exercise_is_labelled_without_points(course):
    solution = write(course, "09_more", [ANSWER])
    assert build(course) == 0
    label = nbformat.read(solution, 4).cells[0].metadata.nbgrader
    assert label.solution and not label.grade


def test_running_stores_plain_outputs_that_do_not_change(course):
    solution = write(course, "09_more", ["print(6 * 7)", "import ipywidgets\nipywidgets.HBox()"])
    assert build(course, "--run") == 0
    first = solution.read_bytes()
    printed, widget = (cell.outputs[0] for cell in nbformat.read(solution, 4).cells)
    assert printed.text == "42\n"
    assert widget.data == {"text/plain": "HBox()"}
    assert not any(cell.outputs for cell in nbformat.read(course / "09_more.ipynb", 4).cells)
    assert build(course, "--run") == 0
    assert solution.read_bytes() == first


def test_a_cell_that_raises_changes_no_file(course, capsys):
    solution = write(course, "09_more", ["1 / 0"])
    before = solution.read_bytes()
    assert build(course, "--run") == 1
    message = capsys.readouterr().err
    assert "09_more.ipynb" in message and "ZeroDivisionError" in message
    assert solution.read_bytes() == before and not list(course.glob("*.ipynb"))


def test_only_the_named_notebooks_are_built(course):
    write(course, "08_mine", LESSON)
    write(course, "09_more", ["1"])
    assert build(course, "09") == 0
    assert [path.name for path in course.glob("*.ipynb")] == ["09_more.ipynb"]


@pytest.mark.parametrize(
    ("sources", "arguments", "message"),
    [
        (LESSON, ["10"], "There is no notebook 10"),
        (LESSON[2:], [], "No cell defines double"),
        (LESSON[:2], [], "No cell holds just check(double)"),
    ],
)
def test_what_is_missing_is_named(course, capsys, sources, arguments, message):
    write(course, "08_mine", sources)
    assert build(course, *arguments) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("content", [b"{", b"[]", b"{}", b'{"nbformat": 4}', b"\xff"])
def test_a_damaged_solution_is_named(course, capsys, content):
    (course / "solutions" / "09_more.ipynb").write_bytes(content)
    assert build(course) == 1
    assert re.search("09_more.ipynb is (not a notebook|cut short)", capsys.readouterr().err)


def test_work_done_in_the_target_folder_is_not_overwritten(course, capsys):
    write(course, "08_mine", LESSON)
    build(course)
    target = course / "08_mine.ipynb"
    notebook = nbformat.read(target, 4)
    notebook.cells[1].source = "def double(n):\n    return n + n"
    nbformat.write(notebook, target)
    assert build(course) == 1
    assert "an answer to double" in capsys.readouterr().err
    assert "n + n" in target.read_text(encoding="utf-8")


def test_hidden_tests_are_left_out(course):
    hidden = "### BEGIN HIDDEN TESTS\nassert double(77)\n### END HIDDEN TESTS"
    cells = [*LESSON[:2], f"check(double)\n{hidden}", hidden, hidden[:40], *LESSON[3:]]
    solution = write(course, "08_mine", cells)
    assert build(course) == 0
    student = nbformat.read(course / "08_mine.ipynb", 4)
    assert [cell.source for cell in student.cells[2:4]] == ["check(double)", 'why = ""']
    assert solution.read_text(encoding="utf-8").count("double(77)") == 3


def test_a_misspelt_marker_of_hidden_tests_is_refused(course, capsys):
    write(course, "09_more", ["## begin hidden tests\nassert 1"])
    assert build(course) == 1
    assert "Cell 1: '## begin hidden tests' is misplaced" in capsys.readouterr().err


def test_a_full_disk_leaves_both_notebooks_whole(course, monkeypatch, capsys):
    write(course, "08_mine", LESSON)
    build(course)
    write(course, "08_mine", [*LESSON, "more = 1"])
    before = {path: path.read_bytes() for path in course.rglob("*.*")}
    monkeypatch.setattr("os.fsync", Mock(side_effect=[None, OSError(28, "No space left")]))
    assert build(course) == 1
    assert "08_mine.ipynb could not be written: No space left" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in course.rglob("*.*")} == before
