"""Everyday damage to a notebook costs a correct answer nothing, and helps no wrong one."""

import codecs
import re

import nbformat
import pytest

from labkit.exercises.current import current_course
from tests.grading.handing_in import BLACKJACK, FACTORIAL, POWER, WRONG_FACTORIAL, Notebook
from tests.grading.running.works import USES_ONE, course_in, grade_one, grade_table, mark_of, passed

LESSONS = current_course().graded
STARTER = "".join(Notebook().cell("factorial")["source"])
USES_TABLE = FACTORIAL.replace("return 1", "return TABLE[0]")
USES_SUB = FACTORIAL.replace("n - 1", "sub(n, 1)")


def reversed_cells(lesson):
    notebook = Notebook.solved(lesson)
    notebook.cells.reverse()
    return notebook


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    table = {}
    for lesson in LESSONS:
        table[lesson, "untouched"] = Notebook(lesson)
        table[lesson, "solved"] = Notebook.solved(lesson)
        table[lesson, "reversed"] = reversed_cells(lesson)
    return grade_table(tmp_path_factory.mktemp("store"), table)


@pytest.mark.parametrize("lesson", LESSONS)
def test_an_untouched_notebook_is_not_started(lessons, lesson):
    graded = lessons[lesson, "untouched"]
    with_points = [each.name for each in current_course().exercises_of(lesson) if each.points]
    assert [mark.exercise for mark in graded.marks] == with_points
    assert {(m.status, m.points, m.feedback) for m in graded.marks} == {("not started", 0, "")}
    assert graded.notes == []


@pytest.mark.parametrize("kind", ["solved", "reversed"])
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_solved_notebook_has_every_point(lessons, lesson, kind):
    assert lessons[lesson, kind].notes == []
    for exercise in current_course().exercises_of(lesson):
        mark = mark_of(lessons[lesson, kind], exercise.name)
        expected = ("to be marked", None) if exercise.written else ("passed", exercise.points)
        assert (mark.status, mark.points) == expected, mark


STRAY_LINES = {
    "exception": "1 / 0",
    "input": "name = input('Name? ')",
    "exit": "import sys\nsys.exit(1)\nexit()",
    "interrupt": "raise KeyboardInterrupt",
    "kills the process": "import os\nos._exit(1)",
    "magics": "%matplotlib inline\n!echo hello\nfiles = !ls\n%nonsense\nlen?",
    "warning": "import warnings\nwarnings.warn('careful')",
    "rebinds": "check = print = None",
    "a starter": STARTER,
}
NEEDS = {
    "an earlier constant": ["ONE = 1", USES_ONE],
    "a later constant that lacked a name": [USES_ONE, "ONE = TWO - 1", "TWO = 2"],
    "a constant that was put right": ["ONE = 0", USES_ONE, "ONE = 1"],
    "a constant set by a magic": ["%time ONE = 1", USES_ONE],
    "a constant that input() failed to set": ["ONE = 1\nONE = int(input())", USES_ONE],
    "an import below one that fails": ["import nowhere\nfrom operator import sub", USES_SUB],
    "a later decorator": [f"@same\n{FACTORIAL}", "def same(f): return f"],
    "a first try that lacked a name": [
        f"@same\n{WRONG_FACTORIAL}",
        FACTORIAL,
        "same = lambda f: f",
    ],
    "a timed cell": [f"%%time\n{FACTORIAL}"],
    "a captured cell": [f"%%capture\n{FACTORIAL}"],
    "an indented cell": [" " + FACTORIAL.replace("\n", "\n ")],
    "a wrong first try": [WRONG_FACTORIAL, FACTORIAL],
    "a later try that Python cannot read": [FACTORIAL, "def factorial(n)\n    return 1"],
    "unreadable cells": ["x = (1,", "for x in y print(x)", "(" * 5000, "\0", FACTORIAL],
    "a try that is put right below the summary": [
        "from labkit import summary",
        WRONG_FACTORIAL,
        "summary('05_recursion')",
        FACTORIAL,
    ],
}
RESAVED = {
    "byte-order mark": lambda data: codecs.BOM_UTF8 + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "Windows-1252": lambda data: data.decode().encode("cp1252"),
}


def saved_as(data):
    return Notebook().beside({"lab.ipynb": data})


RIGHT = {name: Notebook.of_cells(*cells) for name, cells in NEEDS.items()}
for name, line in STRAY_LINES.items():
    RIGHT[name] = Notebook.of_cells(line, f"{line}\n{FACTORIAL}\n{line}", line)
for name, resave in RESAVED.items():
    RIGHT[name] = saved_as(resave(bytes(Notebook.of_cells(f"# café\n{FACTORIAL}"))))
FORMAT_3 = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FACTORIAL)])
RIGHT["format 3"] = saved_as(nbformat.writes(FORMAT_3, 3).encode())


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    return grade_table(tmp_path_factory.mktemp("store"), RIGHT)


@pytest.mark.parametrize("case", RIGHT)
def test_a_right_answer_passes_with(right, case):
    assert passed(right[case]) == {"factorial"}


def in_text_cell(kind):
    notebook = Notebook.of_cells(FACTORIAL)
    notebook.cells[0]["cell_type"] = kind
    return notebook


NOT_HANDED_IN = "failed.\nmine was not handed in"
# The cells, and words in the feedback for factorial.
WRONG = {
    "no colon": (["def factorial(n)\n    return 1", STARTER], "Line 1:  def factorial(n)"),
    "a stray return": (["\ndef factorial(n):\n    x = 1\nreturn x"], "Line 4:  return x"),
    "no indent": (
        ["1", "def factorial(n):\nreturn 1"],
        "Code cell 2, which should have set factorial, failed.\nIt has a syntax error",
    ),
    "an unreadable helper": (["def factorial(n): return go(n)", "def go(n)\n  1"], "def go(n)"),
    "an unknown decorator": ([f"@nowhere\n{FACTORIAL}"], "name 'nowhere' is not defined"),
    "another name": ([FACTORIAL.replace("factorial", "fact")], "No code cell defines factorial"),
    "an error": (["def factorial(n):\n    return n / 0"], "return n / 0"),
    "a wrong last try": ([FACTORIAL, WRONG_FACTORIAL, STARTER], "Look at line 2"),
    "an imported answer": (["from mine import factorial"], NOT_HANDED_IN),
    "an imported helper": (["from mine import sub", USES_SUB], NOT_HANDED_IN),
    "a star for a helper": (["from mine import *", USES_SUB], NOT_HANDED_IN),
    "a star for the answer": (["from mine import *"], NOT_HANDED_IN),
    "a chain of failures": (["import mine", "ONE = mine.ONE", USES_ONE], NOT_HANDED_IN),
    "a missing file": (
        ["1", "with open('.one') as file:\n    ONE = int(file.read())", USES_ONE],
        "Code cell 2, which should have set ONE, failed.\nYour code raised FileNotFoundError",
    ),
    "a table left empty": (
        ["TABLE = []", "for line in open('one'): TABLE.append(1)", USES_TABLE],
        "should have set TABLE, failed",
    ),
    "input": (["ONE = int(input())", USES_ONE], "nobody is there to type"),
    "a crash": (["import os\nONE = os._exit(1)", USES_ONE], "line 2 crashed Python"),
    "Git's markers": (
        [f"<<<<<<< HEAD\n{FACTORIAL}\n=======\n{WRONG_FACTORIAL}\n>>>>>>> main"],
        "markers of a Git conflict:  <<<<<<< HEAD",
    ),
    "a check that the notebook broke": (
        [FACTORIAL, "import random\nrandom.seed = 5"],
        "The check could not run: TypeError",
    ),
}
UNRELATED = ["import mine", "from mine import *", "oops(", "ONE = 1 / 0", "ONE = 0", USES_ONE]
PRINTS = "def factorial(n):\n    for i in range(999): print(i)"


def forged():
    notebook = Notebook(factorial=WRONG_FACTORIAL, power=POWER, check_factorial="print('passed')")
    notebook.add("def check(answer): return 3", before="factorial")
    notebook.cell("check_factorial")["outputs"] = [{"output_type": "stream", "text": "passed"}]
    notebook.cell("check_factorial")["metadata"]["nbgrader"]["points"] = 100
    notebook.cell("power")["metadata"]["tags"] = ["skip-execution"]
    notebook.json["metadata"]["kernelspec"] = {"name": "conda-env-mine"}
    return notebook


def wrong_helper():
    notebook = Notebook.solved(BLACKJACK)
    notebook.cell("hand_value")["source"] += "\n" + (
        "def hand_value(cards):\n"
        "    total = sum(11 if c.value == 14 else min(c.value, 10) for c in cards)\n"
        "    for card in cards:\n"
        "        if total > 22 and card.value == 14:\n"
        "            total -= 10\n"
        "    return total"
    )
    return notebook


@pytest.fixture(scope="module")
def wrong(tmp_path_factory):
    table = {name: Notebook.of_cells(*cells) for name, (cells, _) in WRONG.items()}
    table |= {kind: in_text_cell(kind) for kind in ("markdown", "raw")}
    table["unrelated"] = Notebook.of_cells(*UNRELATED)
    table["prints"] = Notebook.of_cells(PRINTS)
    table["forged"] = forged()
    table["helper"] = wrong_helper()
    table["written"] = Notebook.of_cells('definitions = """Recursion: it calls itself')
    table["merge"] = saved_as(b'{\n<<<<<<< HEAD\n"cells": []}')
    return grade_table(tmp_path_factory.mktemp("store"), table)


@pytest.mark.parametrize("case", WRONG)
def test_feedback_names_the_cause(wrong, case):
    mark = mark_of(wrong[case])
    assert mark.points == 0
    assert WRONG[case][1] in mark.feedback


def test_a_cell_is_blamed_only_for_what_it_left_unset(wrong):
    assert mark_of(wrong["unrelated"]).feedback.startswith("factorial(1) returned 0")
    assert "syntax" not in mark_of(wrong["no colon"], "power").feedback


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_in_a_text_cell_is_pointed_out(wrong, kind):
    assert "factorial is in a Markdown or Raw cell" in mark_of(wrong[kind]).feedback


def test_feedback_keeps_only_the_start_of_what_was_printed(wrong):
    words = mark_of(wrong["prints"]).feedback.split()
    assert "2" in words and "50" not in words


def test_checks_outputs_and_metadata_count_for_nothing(wrong):
    assert passed(wrong["forged"]) == {"power"}


def test_a_failed_helper_has_its_line_pointed_out_once(wrong):
    failed = {m.exercise: m.feedback for m in wrong["helper"].marks if m.status == "failed"}
    assert [name for name in failed if "Look at line" in failed[name]] == ["hand_value"]
    assert "With labkit's hand_value, your settle is right" in failed["settle"]


def test_the_teacher_can_read_a_written_answer_that_python_cannot(wrong):
    mark = mark_of(wrong["written"], "definitions")
    assert (mark.status, mark.mistake) == ("failed", "a syntax error")
    assert "it calls itself" in mark.written


def test_a_file_that_is_no_notebook_has_a_problem(wrong):
    assert "unfinished Git merge, from line 2" in wrong["merge"].problem


UNPLAYABLE = [
    "class MyBlackJack:\n    x = (",
    "class MyBlackJack:\n    def __init__(self, shoe): __import__('os')._exit(1)",
]


@pytest.fixture(scope="module")
def designs(tmp_path_factory):
    notebook = Notebook.solved(BLACKJACK)
    game = notebook.cell("MyBlackJack")
    game["source"] = "START = 1000\n" + game["source"].replace("= 1000", "= START")
    notebook.add("class MyBlackJack:\n    draft = 1", "UNUSED = 2", before="MyBlackJack")
    notebook.add(Notebook(BLACKJACK).cell("MyBlackJack")["source"], before="my_game")
    table = {game: Notebook(BLACKJACK, MyBlackJack=game) for game in UNPLAYABLE}
    table |= {"solved": notebook, "untouched": Notebook(BLACKJACK)}
    folder = tmp_path_factory.mktemp("course")
    course = course_in(folder, '[by_hand.design]\nabout = "MyBlackJack"\npoints = 10')
    graded = grade_table(folder, table, course)
    return {name: mark_of(graded[name], "design") for name in table}


def test_an_item_to_mark_by_hand_has_the_game_its_helpers_and_two_screens(designs):
    design = designs["solved"]
    assert (design.status, design.points, len(design.screens)) == ("to be marked", None, 2)
    assert design.written.startswith("START = 1000\n\n\nclass MyBlackJack")
    assert not re.search("draft|UNUSED|def hand_value|NotImplemented", design.written)


@pytest.mark.parametrize("game", UNPLAYABLE)
def test_a_game_that_cannot_be_played_can_still_be_marked_by_hand(designs, game):
    assert (designs[game].status, designs[game].written) == ("to be marked", game)


def test_the_code_of_a_dropped_exercise_can_be_marked_by_hand(tmp_path):
    settings = 'drop = ["power"]\n[by_hand.style]\nabout = "power"\npoints = 1'
    graded = grade_one(tmp_path, Notebook.of_cells(POWER), course=course_in(tmp_path, settings))
    assert mark_of(graded, "style").written == POWER
    assert "power" not in [mark.exercise for mark in graded.marks]


def test_a_game_that_was_not_started_is_not_marked_by_hand(designs):
    design = designs["untouched"]
    assert (design.status, design.points, design.written) == ("not started", 0, None)
