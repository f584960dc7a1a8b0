"""Everyday damage to a notebook costs a correct answer nothing, and helps no wrong one."""

import codecs
import re

import nbformat
import pytest
from labkit.grading.ledger.store import saved_reports

from labkit.exercises.current import current_course
from tests.grading.handing_in import (
    BLACKJACK,
    FACTORIAL,
    POWER,
    WRONG_FACTORIAL,
    Notebook,
    grade_class,
    grade_one,
    lay_out,
    rows,
)

LESSONS = current_course().graded
STARTER = "".join(Notebook().cell("factorial")["source"])
WRONG_POWER = "def power(x, n):\n    return x"
USES_ONE = "def factorial(n):\n    return ONE if n == 0 else n * factorial(n - 1)"
USES_TABLE = "def factorial(n):\n    return TABLE[0] if n == 0 else n * factorial(n - 1)"


def passed(scores):
    return {name for name, row in scores.items() if row["status"] == "passed"}


@pytest.mark.parametrize("lesson", LESSONS)
def test_an_untouched_notebook_is_not_started(tmp_path, lesson):
    scores = grade_one(tmp_path, Notebook(lesson))
    assert list(scores) == [
        each.name for each in current_course().exercises_of(lesson) if each.points
    ]
    assert {(row["status"], row["points"]) for row in scores.values()} == {("not started", "0")}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_solved_notebook_has_every_point_though_reversed_and_without_imports(tmp_path, lesson):
    notebook = Notebook.solved(lesson)
    notebook.cells.remove(next(cell for cell in notebook.cells if cell["cell_type"] == "code"))
    notebook.cells.reverse()
    scores = grade_one(tmp_path, notebook)
    for exercise in current_course().exercises_of(lesson):
        row = scores[exercise.name]
        if exercise.written:
            assert (row["status"], row["points"]) == ("to be marked", "")
        else:
            assert (row["status"], float(row["points"])) == ("passed", exercise.points), row


STRAY_LINES = {
    "syntax error": "for x in range(3) print(x)",
    "unclosed bracket": "x = (1,",
    "exception": "1 / 0",
    "input": "name = input('Name? ')",
    "endless loop": "while True: pass",
    "stubborn loop": "while True:\n    try:\n        pass\n    except:\n        pass",
    "endless printing": "while True:\n    print('x' * 1000)",
    "eats memory": "hoard = []\nwhile True:\n    hoard.append(bytearray(10**8))",
    "exit": "import sys\nsys.exit(1)",
    "kills the process": "import os\nos._exit(1)",
    "magics": "%matplotlib inline\n!echo hello\nfiles = !ls\n%pip --version\nlen?",
    "warning": "import warnings\nwarnings.warn('careful')",
    "rebinds": "check = print = list = range = None",
    "takes the name": "factorial = 120",
    "uses the name": "factorial = factorial(5)",
    "imports the name": "from math import factorial",
    "loops with the name": "for factorial in range(3):\n    pass",
    "deletes the name": "del factorial",
    "starter": STARTER,
}


@pytest.mark.parametrize("line", STRAY_LINES.values(), ids=STRAY_LINES)
def test_stray_code_in_other_cells_or_around_the_answer(tmp_path, line):
    factorial = "def factorial(n):\n    return 1 if n == 0 else list([n])[0] * factorial(n - 1)"
    notebook = Notebook(factorial=f"{line}\n{factorial}\n{line}", power=POWER)
    notebook.add(line, before="power").add(line)
    assert passed(grade_one(tmp_path, notebook)) == {"factorial", "power"}


NEEDS = {
    "an earlier constant": (["ONE = 1"], USES_ONE, []),
    "a later constant": ([], USES_ONE, ["ONE = TWO - 1", "TWO = 2"]),
    "a constant that is later reused": (["ONE = 1"], USES_ONE, ["ONE = 'one'"]),
    "a constant that she later put right": (["ONE = 0"], USES_ONE, ["ONE = 1"]),
    "a constant beside a syntax error": (["oops(\nONE = 1"], USES_ONE, []),
    "a constant set by a magic": (["%time ONE = 1"], USES_ONE, []),
    "a constant set by a function": (["def go():\n global ONE\n ONE = 1", "go()"], USES_ONE, []),
    "a constant that input() failed to set": (["ONE = 1\nONE = int(input())"], USES_ONE, []),
    "a table filled in a loop": (["TABLE = []", "for n in [1]: TABLE.append(n)"], USES_TABLE, []),
    "a table filled by another name": (["TABLE = {}\nt = TABLE\nt[0] = 1"], USES_TABLE, []),
    "a table filled by a helper": (
        ["TABLE = []", "def fill(): TABLE.append(1)", "def go(): fill()", "go()"],
        USES_TABLE,
        [],
    ),
    "a table that is shown for ever": (["TABLE = [1]", "while 1: print(TABLE)"], USES_TABLE, []),
    "a later import": ([], FACTORIAL.replace("n - 1", "sub(n, 1)"), ["from operator import sub"]),
    "a star import": (["from operator import *"], FACTORIAL.replace("n - 1", "sub(n, 1)"), []),
    "a deleted import": ([], FACTORIAL.replace("n - 1", "operator.sub(n, 1)"), []),
    "an import that is hidden": (
        ["from operator import sub as operator"],
        FACTORIAL.replace("n - 1", "operator.sub(n, 1)"),
        [],
    ),
    "a later decorator": ([], f"@same\n{FACTORIAL}", ["def same(f): return f"]),
    "a wrapping": ([], FACTORIAL, ["def same(f): return f", "factorial = same(factorial)"]),
    "a lambda": ([], "factorial = lambda n: 1 if n == 0 else n * factorial(n - 1)", []),
    "a timed cell": ([], f"%%time\n{FACTORIAL}", []),
    "an indented cell": ([], " " + FACTORIAL.replace("\n", "\n "), []),
    "a wrong first try": ([WRONG_FACTORIAL], FACTORIAL, []),
    "a later try that Python cannot read": ([], FACTORIAL, ["def factorial(n)\n    return 1"]),
}


@pytest.mark.parametrize(("above", "answer", "below"), NEEDS.values(), ids=NEEDS)
def test_an_answer_with(tmp_path, above, answer, below):
    notebook = Notebook(factorial=answer).add(*above, before="factorial").add(*below)
    assert passed(grade_one(tmp_path, notebook)) == {"factorial"}


def test_two_answers_may_each_have_a_helper_of_one_name(tmp_path):
    notebook = Notebook(
        power=POWER.replace("power", "helper") + "\ndef power(x, n): return helper(x, n)",
        factorial=FACTORIAL.replace("factorial", "helper") + "\ndef factorial(n): return helper(n)",
    )
    assert passed(grade_one(tmp_path, notebook)) == {"factorial", "power"}


def test_an_answer_uses_her_other_answer_and_not_a_stray_starter(tmp_path):
    solved = Notebook.solved(BLACKJACK)
    answers = {name: solved.cell(name)["source"] for name in ("hand_value", "is_soft")}
    hits = "def dealer_hits(cards):\n    return hand_value(cards) < 17 + is_soft(cards)"
    notebook = Notebook(BLACKJACK, dealer_hits=hits, **answers)
    notebook.add(Notebook(BLACKJACK).cell("hand_value")["source"], before="dealer_hits")
    assert passed(grade_one(tmp_path, notebook)) == {"hand_value", "is_soft", "dealer_hits"}


def test_the_last_definition_counts_even_if_it_is_wrong(tmp_path):
    notebook = Notebook(factorial=FACTORIAL).add(WRONG_FACTORIAL, STARTER, before="yoda_iterative")
    scores = grade_one(tmp_path, notebook)
    assert (scores["factorial"]["status"], scores["factorial"]["points"]) == ("failed", "0")


def test_her_checks_outputs_and_metadata_count_for_nothing(tmp_path):
    notebook = Notebook(factorial=WRONG_FACTORIAL, power=POWER, check_factorial="print('passed')")
    notebook.add("def check(answer): return 3", before="factorial")
    notebook.cell("check_factorial")["outputs"] = [{"output_type": "stream", "text": "passed"}]
    notebook.cell("check_factorial")["metadata"]["nbgrader"]["points"] = 100
    notebook.cell("power")["metadata"]["tags"] = ["skip-execution"]
    notebook.cells.remove(notebook.cell("check_power"))
    notebook.json["metadata"]["kernelspec"] = {"name": "conda-env-mine"}
    scores = grade_one(tmp_path, notebook)
    assert (scores["factorial"]["points"], scores["power"]["points"]) == ("0", "3")


def test_ids_and_metadata_may_be_stripped(tmp_path):
    notebook = Notebook(factorial=FACTORIAL)
    cells = [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in notebook.cells]
    notebook.json = {"cells": cells}
    assert passed(grade_one(tmp_path, notebook)) == {"factorial"}


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.decode().encode("cp1252", errors="replace"),
    ],
    ids=["byte-order mark", "CRLF", "UTF-16", "Windows-1252"],
)
def test_a_file_saved_on_windows(tmp_path, resave):
    notebook = Notebook(factorial=f"# café\n{FACTORIAL}")
    assert passed(grade_one(tmp_path, resave(bytes(notebook)))) == {"factorial"}


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("def factorial(n)\n    return 1", "Line 1:  def factorial(n)"),
        ("def factorial(n):\n    x = 1\nreturn x", "Line 3:  return x"),
        ("def factorial(n):\nreturn 1", "Line 2:  return 1"),
    ],
)
def test_a_syntax_error_in_her_answer_is_named(tmp_path, answer, line):
    scores = grade_one(tmp_path, Notebook(factorial=answer, power=POWER).add(STARTER))
    assert scores["factorial"]["status"] == "failed"
    assert "syntax error" in scores["factorial"]["note"]
    assert " ".join(line.split()) in scores["factorial"]["note"]
    assert passed(scores) == {"power"}


def test_a_syntax_error_in_a_helper_is_named(tmp_path):
    notebook = Notebook(factorial="def factorial(n): return go(n)").add("def go(n)\n    return 1")
    assert "def go(n)" in grade_one(tmp_path, notebook)["factorial"]["note"]


def test_a_definition_that_raises_says_why(tmp_path):
    scores = grade_one(tmp_path, Notebook(factorial=f"@nowhere\n{FACTORIAL}"))
    assert scores["factorial"]["status"] == "failed"
    assert "nowhere" in scores["factorial"]["note"]


def test_an_answer_under_another_name_is_pointed_out(tmp_path):
    scores = grade_one(tmp_path, Notebook(factorial=FACTORIAL.replace("factorial", "fact")))
    assert "No code cell defines factorial" in scores["factorial"]["note"]
    assert scores["power"]["note"] == ""


def test_feedback_quotes_her_line(tmp_path):
    scores = grade_one(tmp_path, Notebook(factorial="def factorial(n):\n    return n / 0"))
    assert "return n / 0" in scores["factorial"]["note"]


def test_feedback_keeps_only_the_start_of_what_she_printed(tmp_path):
    notebook = Notebook(factorial="def factorial(n):\n    for i in range(999): print(i)")
    assert " 0 1 2 " in (note := grade_one(tmp_path, notebook)["factorial"]["note"])
    assert " 50 " not in note


@pytest.mark.parametrize(
    ("answer", "cell"),
    [
        ("from mine import factorial", ""),
        (FACTORIAL.replace("n - 1", "mine.less(n)"), "import mine"),
        (FACTORIAL.replace("n - 1", "less(n)"), "from mine import *"),
        ("from mine import *", ""),
    ],
)
def test_a_failed_import_is_named(tmp_path, answer, cell):
    scores = grade_one(tmp_path, Notebook(factorial=answer, power=WRONG_POWER).add(cell))
    assert "failed: mine was not handed in" in scores["factorial"]["note"]
    assert "mine" not in scores["power"]["note"]


def test_an_import_that_works_in_jupyter_gets_no_blame(tmp_path):
    notebook = Notebook(factorial="def factorial(n):\n    return mine.ONE")
    notebook.add("%%writefile mine.py\nONE = 1", "import mine", before="factorial")
    note = grade_one(tmp_path, notebook)["factorial"]["note"]
    assert "returned 1" in note and "import" not in note


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_in_a_text_cell_is_pointed_out(tmp_path, kind):
    notebook = Notebook(factorial=FACTORIAL)
    notebook.cell("factorial")["cell_type"] = kind
    scores = grade_one(tmp_path, notebook)
    assert "factorial is in a Markdown or Raw cell" in scores.pop("factorial")["note"]
    assert {row["note"] for row in scores.values()} == {""}


def test_git_conflict_markers_are_named_in_a_cell_and_in_the_file(tmp_path):
    merged = f"<<<<<<< HEAD\n{FACTORIAL}\n=======\n{WRONG_FACTORIAL}\n>>>>>>> main"
    lines = bytes(Notebook()).split(b"\n")
    lines[4:4] = [b"<<<<<<< HEAD", b"=======", b">>>>>>> main"]
    files = {"ada.ipynb": Notebook(factorial=merged), "bob.ipynb": b"\r\n".join(lines)}
    assert "unfinished Git merge, from line 5" in grade_class(tmp_path, files)["bob"]["problem"]
    notes = " ".join(row["note"] for row in rows(tmp_path / "out" / "scores.csv"))
    assert "markers of a Git conflict: <<<<<<< HEAD" in notes


def test_a_notebook_in_format_3_is_graded(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FACTORIAL)])
    assert passed(grade_one(tmp_path, nbformat.writes(notebook, 3).encode())) == {"factorial"}


COURSE = b'[by_hand.design]\nabout = "MyBlackJack"\npoints = 10'


def design_of(tmp_path, notebook):
    course = lay_out(tmp_path, {"course.toml": COURSE}) / "course.toml"
    grade_one(tmp_path, notebook, course=course)
    [report] = saved_reports(tmp_path / "out")
    return next(mark for mark in report.marks if mark.exercise == "design")


def test_an_item_to_mark_by_hand_has_her_game_its_helpers_and_two_pictures(tmp_path):
    notebook = Notebook.solved(BLACKJACK)
    game = notebook.cell("MyBlackJack")
    game["source"] = "START = 1000\n" + game["source"].replace("= 1000", "= START")
    notebook.add("class MyBlackJack:\n    draft = 1", "UNUSED = 2", before="MyBlackJack")
    design = design_of(tmp_path, notebook.add(Notebook(BLACKJACK).cell("MyBlackJack")["source"]))
    assert (design.status, design.points, len(design.pictures)) == ("to be marked", None, 2)
    assert design.written.startswith("START = 1000\n\n\nclass MyBlackJack")
    assert not re.search("draft|UNUSED|def hand_value|NotImplemented", design.written)


@pytest.mark.parametrize("body", ["x = (", "def __init__(self, shoe): __import__('os')._exit(1)"])
def test_a_game_that_cannot_be_played_can_still_be_marked_by_hand(tmp_path, body):
    game = f"class MyBlackJack:\n    {body}"
    design = design_of(tmp_path, Notebook(BLACKJACK, MyBlackJack=game))
    assert (design.status, design.written) == ("to be marked", game)


def test_a_game_that_was_not_started_is_not_marked_by_hand(tmp_path):
    design = design_of(tmp_path, Notebook(BLACKJACK))
    assert (design.status, design.points, design.written) == ("not started", 0, None)
