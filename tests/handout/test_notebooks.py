"""The committed notebooks agree with each other, and with the catalog of exercises."""

import ast
import json
import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from labkit.exercises.current import current_course
from labkit.handout.build import as_text, for_students, prepared

FOLDER = Path(__file__).parents[2] / "notebooks"
NAMES = sorted({path.stem for path in [*FOLDER.glob("*.ipynb"), *FOLDER.glob("solutions/*.ipynb")]})
MACHINE_DETAIL = re.compile(r"/(home|Users|root|tmp|usr|opt)/|site-packages|[A-Z]:\\\\| at 0x")

each_notebook = pytest.mark.parametrize("name", NAMES)


def student(name):
    return FOLDER / f"{name}.ipynb"


def solution(name):
    return FOLDER / "solutions" / f"{name}.ipynb"


def with_cells(name):
    return [each for each in current_course().lesson(name).with_dropped if not each.about]


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_every_exercise_is_in_a_notebook():
    assert {exercise.notebook for exercise in current_course().exercises} <= set(NAMES)


@each_notebook
def test_it_is_not_stale(name):
    notebook = prepared(solution(name), current_course().lesson(name))
    nbformat.validate(notebook)
    assert solution(name).read_text(encoding="utf-8") == as_text(notebook), "Run `labkit build`."
    fresh = as_text(for_students(notebook, current_course().lesson(name)))
    assert student(name).read_text(encoding="utf-8") == fresh, "Run `labkit build`."


@each_notebook
def test_the_student_gets_no_output_and_no_answer(name):
    cells = {cell.id: cell for cell in code_cells(student(name))}
    assert not any(cell.outputs or "SOLUTION" in cell.source for cell in cells.values())
    for exercise in with_cells(name):
        tree = ast.parse(cells[exercise.name].source)
        if exercise.written:
            (blank,) = tree.body
            assert all(line.endswith(":") for line in blank.value.value.splitlines() if line)
            continue
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        assert functions
        for function in functions:
            assert ast.get_docstring(function), f"{function.name} needs a docstring."
            body = [ast.unparse(statement) for statement in function.body[1:]]
            assert body == ["raise NotImplementedError()"], function.name


@each_notebook
def test_each_exercise_has_its_cell_and_then_its_check(name):
    cells = code_cells(student(name))
    ids = [cell.id for cell in cells]
    for exercise in with_cells(name):
        assert ids.index(exercise.name) < ids.index(f"check_{exercise.name}")


@each_notebook
def test_each_request_to_predict_is_followed_by_a_cell_that_takes_the_answer(name):
    for cell, following in pairwise(nbformat.read(student(name), 4).cells):
        if cell.cell_type == "markdown" and re.search(r"(?i)\bpredict\b", cell.source):
            assert re.search(r"^Predict\(.*\Z", following.source, re.MULTILINE), cell.source


# How each thing looks in code, and the words that explain it.
TAUGHT = {
    r"\bdef ": "`def` makes",
    r"\bfor \w+ in": "A `for` **loop**",
    r"\blen\(": "`len` says",
    r"\bclass \w+:": "A **class**",
    r"==|\bassert ": "`assert` says",
    r"[<>!]=| [<>] ": "A **comparison**",
    r"\bif .*:|\belse:": "`if` runs",
    r"\bnot ": "`not` turns",
    r"\bprint\(": "`print` shows",
    r"\bparse_cards\(.*\n": "`parse_cards` makes",
    r"[+-]=": "`pairs += 1` is short for",
    r"\n    for .*:\n(.*\n)?        for |^for .*:\n(.*\n)?    for ": "A loop can hold another",
    r"\bwhile .*:": "with `while`, which repeats",
    r" and .*:": "`and` is true",
    r" or ": "`or` is true",
    r"\belif ": "use `elif`",
    r'(?<!["\w])f"': "An `f` before a string",
    r"[HV]Box": "An `HBox` puts",
}


@pytest.mark.parametrize(("usage", "words"), TAUGHT.items(), ids=TAUGHT.values())
def test_a_thing_is_explained_once_and_before_any_code_needs_it(usage, words):
    cells = [cell for name in NAMES[:4] for cell in nbformat.read(solution(name), 4).cells]
    (explained,) = [place for place, cell in enumerate(cells) if words in cell.source]
    used = [
        place
        for place, cell in enumerate(cells)
        if cell.cell_type == "code"
        and re.search(usage, re.sub(r'(?s)""".*?"""', "", cell.source), re.MULTILINE)
    ]
    assert explained < used[0]


@each_notebook
def test_the_points_are_the_catalogs(name):
    labels = [cell.metadata.get("nbgrader", {}) for cell in code_cells(solution(name))]
    graded = [label for label in labels if label.get("grade")]
    points = {label.grade_id.removeprefix("check_"): label.points for label in graded}
    exercises = with_cells(name)
    assert points == {exercise.name: exercise.points for exercise in exercises}


@each_notebook
def test_the_solution_was_run_and_stores_nothing_of_that_machine(name):
    cells = code_cells(solution(name))
    assert all(cell.execution_count for cell in cells if cell.source), "Run `labkit build --run`."
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        output.get("data", {}).pop("image/png", None)
        assert not MACHINE_DETAIL.search(json.dumps(output))


@each_notebook
def test_its_links_lead_to_notebooks(name):
    links = re.findall(r"\]\(([^)]+)\.ipynb\)", student(name).read_text(encoding="utf-8"))
    assert set(links) <= set(NAMES)
    following = NAMES[NAMES.index(name) + 1 :]
    assert set(following[:1]) <= set(links)
