"""The puzzle after the last hint: where its lines come from, and how it is judged."""

import random
import subprocess
import sys

import pytest

from labkit.course import load_course
from labkit.exercises.current import current_course
from labkit.exercises.notebook_places import notebooks_folder
from labkit.exercises.puzzle.dealing import puzzles_from
from labkit.exercises.puzzle.fading import faded
from labkit.exercises.puzzle.lines import lines_of
from labkit.exercises.puzzle.offering import puzzle_offer, solution_for
from labkit.exercises.puzzle.solutions import cut_down, from_notebook
from labkit.grading.ledger.courses import settle_course
from labkit.grading.ledger.database import open_ledger
from labkit.handout.contents import handed_out_files
from tests.grading.handing_in import Notebook, lay_out
from tests.puzzles import arranged, right_lines

COURSE = current_course()
WITH_HINTS = [each for each in COURSE.with_dropped if each.hints and not each.written]
POWER = "if n == 0:\n    return 1\nreturn x * power(x, n - 1)"
TEACHERS_FILE = """
import math
from labkit.exercises import Exercise, register

HIDDEN = 2

def reference(n):
  '''Two to the n.'''
  if n == 0:  # The base case.
    return 1
  return 2 * reference(
    n - 1)

register(Exercise(name="doubled", notebook="extra", points=1, cases=lambda: [(0,), (3,)],
                  solution=%s))
"""


def ruling(name, code, method=0, course=COURSE):
    """What the puzzle says when its lines are made into this code."""
    view = puzzle_offer(course, course.exercises_called(name)[0]).make()
    return view.judge(method, arranged(view.puzzles[method]["dealt"], code))


def course_in(folder, settings, files=()):
    lay_out(folder, {"course.toml": settings.encode(), **dict(files)})
    return load_course(folder / "course.toml")


def teachers_course(folder, solution, files=()):
    files = {"extra.py": (TEACHERS_FILE % solution).encode(), **dict(files)}
    return course_in(folder, 'exercises = ["extra.py"]', files)


@pytest.mark.parametrize("exercise", WITH_HINTS, ids=lambda exercise: exercise.name)
def test_each_exercise_has_puzzles_that_its_solution_solves_and_the_deal_does_not(exercise):
    view = puzzle_offer(COURSE, exercise).make()
    answer = solution_for(COURSE, exercise).answer
    functions = max(answer.count("\n    def ") * answer.startswith("class"), 1)
    assert max(functions - 1, 1) <= len(view.puzzles) <= functions  # One may have no blank.
    for number, puzzle in enumerate(view.puzzles):
        dealt = puzzle["dealt"]
        right = arranged(dealt, right_lines(answer, puzzle["name"]))
        order = [line["dealt"] for line in right]
        assert sorted(order) == list(range(len(dealt))) and len(dealt) <= 17
        assert len(dealt) == 1 or order != sorted(order)
        assert not any("#" in piece or '"""' in piece for line in dealt for piece in line)
        empty = [line | {"typed": [""] * len(line["typed"])} for line in right]
        assert "empty blank" in view.judge(number, empty)["text"]
        if number in (0, len(view.puzzles) - 1):  # A game's check is too slow to run for each.
            assert view.judge(number, right)["passed"]


def test_the_page_gets_neither_the_order_nor_the_blanks_and_always_gets_the_same():
    view = puzzle_offer(COURSE, COURSE.exercises_called("power")[0]).make()
    assert view.get_state()["puzzles"] == [
        {
            "name": "power",
            "head": [{"depth": 0, "text": "def power(x, n):"}],
            "dealt": [["return 1"], ["return x ", " power(x, n - 1)"], ["if n ", " 0:"]],
        }
    ]


def test_any_right_arrangement_passes_and_nothing_of_the_students_changes():
    before = random.getstate(), dict(vars(sys.modules["__main__"])), current_course()
    other_way = ruling("power", "if n > 0:\n        return x * power(x, n - 1)\nreturn 1")
    assert other_way["passed"] and "write power in your own cell" in other_way["text"]
    assert before == (random.getstate(), vars(sys.modules["__main__"]), current_course())


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (POWER.replace("*", "+"), 0, "but it should return"),
        (POWER.replace("==", " "), 2, "Line 2 has an empty blank."),
        (POWER.replace("==", "="), 2, "Python cannot read line 2."),
        (POWER.replace("==", "'"), 2, "It says: unterminated string literal."),
        (POWER.replace("*", "* ("), 4, "Python cannot read line 4."),
        (POWER.replace("*", "* y *"), 4, "Line 4, in power:  return x * y * power(x, n - 1)"),
        (POWER.replace("*", "* power(x, n) *"), 4, "did not finish"),
        (POWER.replace("    ", ""), 2, "Line 2 ends with a colon"),
        ("return 1\nreturn x * power(x, n - 1)\nif n == 0:", 4, "Line 4 ends with a colon"),
        ("return 1\n    if n == 0:\nreturn x * power(x, n - 1)", 3, "Line 3 is indented under"),
        ("if n == 0:\n        return 1\n    return x * power(x, n - 1)", 4, "does not line up"),
    ],
)
def test_a_wrong_arrangement_is_put_into_words(code, line, words):
    found = ruling("power", code)
    assert words in found["text"] and (found["line"], found["passed"]) == (line, False)


def test_an_else_with_no_if_is_marked():
    code = 'else:\n    return pictures["back"]\nif face_up:\n    return pictures[str(card)]'
    found = ruling("visible_side", code)
    assert found["line"] == 2 and "must follow an if's block" in found["text"]


def test_an_error_in_given_code_shows_none_of_it():
    code = "total = hand_value(1)\nreturn total < 17 or (total == 17 and is_soft(cards))"
    found = ruling("dealer_hits", code)
    assert "That was in hand_value, which is given." in found["text"] and found["line"] == 0
    assert "for card in" not in found["text"]


def test_a_method_is_numbered_from_its_class_and_keeps_its_decorator():
    found = ruling("MyDeck", "return self.cards.pop(99)", method=1)
    assert found["line"] == 3 and "Line 3, in deal" in found["text"]
    [puzzle] = puzzles_from(
        "class A:\n    size = 1\n    @property\n    def b(self):\n        return 2"
    )
    assert [line.text for line in puzzle.head] == ["class A:", "@property", "def b(self):"]
    assert [line.text for line in puzzle.rest] == ["size = 1"]


def test_no_blank_is_inside_text_or_a_longer_word():
    lines = ['say(f"{a + 1} or 2")', "x2 = order >> n", "def inner() -> None:"]
    assert faded(lines) == [[line] for line in lines]


@pytest.mark.parametrize(
    ("solution", "code"),
    [
        ("reference", "if n == 0:\n    return 1\nreturn 2 * doubled( n - 1)"),
        ("lambda n: int(math.pow(2, n))", "return int(math.pow(2, n))"),
    ],
)
def test_a_teachers_solution_makes_a_puzzle(tmp_path, solution, code):
    assert ruling("doubled", code, course=teachers_course(tmp_path, solution))["passed"]


@pytest.mark.parametrize("solution", ["{0: 1, 3: 8}.get", "lambda n: HIDDEN**n + 0", "lambda n: n"])
def test_no_puzzle_is_offered_that_a_student_could_not_solve_or_use(tmp_path, solution):
    course = teachers_course(tmp_path, solution)
    assert puzzle_offer(course, course.exercises_called("doubled")[0]) is None


@pytest.mark.parametrize(
    ("notebook", "last_line"),
    [
        (Notebook.of_cells("%time", "def doubled(n):\n    return 2 ** n"), "return 2 ** n"),
        (Notebook.of_cells("def doubled(n):\n    return 2 * n"), "return 2 * doubled( n - 1)"),
        (b"{", "return 2 * doubled( n - 1)"),
    ],
)
def test_her_notebook_comes_first_if_its_answer_passes(tmp_path, notebook, last_line):
    course = teachers_course(tmp_path, "reference", {"solutions/extra.ipynb": notebook})
    solution = solution_for(course, course.exercises_called("doubled")[0])
    assert lines_of(solution.answer)[-1].text == last_line


def test_her_own_exercise_does_not_get_labkits_answer_of_that_name(tmp_path):
    file = (TEACHERS_FILE % "{0: 5, 3: 8}.get").replace('"doubled"', '"factorial"')
    files = {"extra.py": file.replace('"extra"', '"05_recursion"').encode()}
    course = course_in(tmp_path, 'exercises = ["extra.py"]', files)
    assert puzzle_offer(course, course.exercises_called("factorial")[0]) is None


def test_the_sites_notebooks_make_the_same_puzzles(tmp_path):
    for name in COURSE.graded:
        lesson, path = COURSE.lesson(name), tmp_path / name
        path.write_bytes(cut_down(notebooks_folder() / f"solutions/{name}.ipynb", lesson))
        for exercise in [each for each in WITH_HINTS if each.notebook == name]:
            whole = solution_for(COURSE, exercise)
            short = from_notebook(path, lesson, exercise)
            assert list(map(lines_of, short)) == list(map(lines_of, whole))


def test_a_course_file_turns_puzzles_off_also_in_the_students_copy(tmp_path):
    course = course_in(tmp_path / "teacher", "puzzles = false")
    hand_out = lay_out(tmp_path / "student", handed_out_files(course))
    for each in course, load_course(hand_out / "course.toml"):
        assert puzzle_offer(each, each.exercises[0]) is None
    with pytest.raises(ValueError, match="puzzles must be true or false"):
        course_in(tmp_path, 'puzzles = "no"')
    with pytest.raises(ValueError, match=r"puzzles is under \[points\]. Move it above"):
        course_in(tmp_path, "[points]\npuzzles = false")


def test_turning_puzzles_off_has_nobody_graded_again(tmp_path):
    def digest(settings):
        course = course_in(tmp_path / "course", settings)
        with open_ledger(tmp_path) as ledger:
            return settle_course(ledger, course, 60, tmp_path)[1].digest

    assert digest("puzzles = false") == digest("") != digest('drop = ["power"]')


def test_an_offer_loads_no_widget_and_runs_no_check():
    program = """
import sys
from labkit.exercises.current import current_course
from labkit.exercises.puzzle import offering
offering.failure_of = lambda *args: sys.exit("It ran a check.")
offers = [offering.puzzle_offer(current_course(), each) for each in current_course().exercises]
print(offers.count(None), "ipywidgets" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["3", "False"]  # What a teacher marks has no puzzle.
