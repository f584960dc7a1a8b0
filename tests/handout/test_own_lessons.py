"""A teacher's lesson in one notebook: started, built, handed out, answered and graded."""

import csv
import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from labkit.cli import main
from labkit.course import load_course
from labkit.exercises.checking import judge
from labkit.exercises.current import using_course
from labkit.handout.lessons.running import run_text
from labkit.widgets import FunctionPanel

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text("utf-8")
FROM_THE_MANUAL = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[:4]
SETUP = "from labkit import check, hint, summary\nfrom labkit.exercises import Mistake, declare"


def marked(head, *body):
    lines = ["### BEGIN SOLUTION", *body, "### END SOLUTION"]
    return head + "".join(f"\n    {line}" for line in lines)


DOUBLE = marked("def double(n):", "return n + n  # secret")
NO_CARDS = [
    *FROM_THE_MANUAL,
    marked("def greet():", "print('Hello,', input('Name? '))"),
    """declare(greet, points=1, script="typed('Ada'); greet()")""",
    marked("def factor(n):", "return min(d for d in range(2, n + 1) if n % d == 0)"),
    "declare(factor, points=1, cases=[6, 35], private_cases=[7919],\n"
    "    accept=lambda call: call.value > 1 and call.args[0] % call.value == 0)",
    marked(
        "def find(items, wanted):",
        "low, high = 0, len(items)",
        "while high - low > 1:",
        "    middle = (low + high) // 2",
        "    low, high = (low, middle) if wanted < items[middle] else (middle, high)",
        "return low",
    ),
    "declare(find, points=2, most_comparisons=12, must_not_call=['index'],\n"
    "    cases=[([1, 3], 3), ([1, 3], 1), (list(range(32)), 30)])",
    marked("def middle(items):", "items.sort()", "return items[len(items) // 2]"),
    "declare(middle, points=1, cases=[[3, 1, 2], [9, 7, 8, 1, 2]])",
    marked("def pin():", "return '1234'"),
    "def four_digits(pin):\n    if len(pin()) != 4:\n        return 'It needs four digits.'\n"
    "declare(pin, points=1, test=four_digits)",
    'essay = ""\n### BEGIN SOLUTION\nessay = "A secret sample."\n### END SOLUTION',
    'declare("essay", points=2)',
]


def write_lesson(folder, *cells):
    (folder / "solutions").mkdir(exist_ok=True)
    (folder / "course.toml").write_text('notebooks = ["lab"]')
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in [SETUP, *cells]]
    nbformat.write(new_notebook(cells=cells), folder / "solutions" / "lab.ipynb")


def labkit(folder, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return main(arguments)


def everything_in(folder):
    return "".join(path.read_text("utf-8") for path in folder.rglob("*.*") if path.is_file())


def verdict(folder, name, code):
    course = load_course(folder / "course.toml")
    variables = {"__name__": "__main__"}
    with using_course(course):
        run_text(code, variables)
        return judge(course, course.exercises_called(name)[-1], variables[name])


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    write_lesson(folder, *NO_CARDS)
    (folder / "course.toml").write_text('notebooks = ["lab", "08_hearts"]')
    for command in ("lesson 08_hearts", "build", "new handout"):
        assert labkit(folder, *command.split()) == 0
    return folder


PILE = "class Pile:\n def __init__(self): self.cards = []\n def add(self, c): self.cards += [c]\n"
RAISES = "def countdown(n):\n if n < 0: raise ValueError\n"


@pytest.mark.parametrize(
    ("name", "code", "points", "words"),
    [
        ("countdown", RAISES + " if n: print(n); countdown(n - 1)", 3, "passed"),
        ("countdown", RAISES + " print('wrong')", 0, "printed 'wrong' as line 1"),
        ("countdown", RAISES + " for i in range(n): print(n - i)", 0, "by recursion"),
        ("countdown", "def countdown(n):\n if n > 0: print(n); countdown(n-1)", 0, "raise Value"),
        ("countdown", RAISES + " return str(n)", 0, "printed nothing, but it should print."),
        ("greet", "def greet(): print('Hello, ' + input('Who? '))", 1, "passed"),
        ("greet", "def greet(): input(); print('Hello,')", 0, "should be 'Hello, Ada'"),
        ("factor", "def factor(n): return n", 1, "passed"),
        ("factor", "def factor(n): return 4", 0, "one of the results"),
        ("find", "def find(a, x):\n for i in range(99):\n  if a[i] == x: return i", 0, "31 comp"),
        ("find", "def find(a, x): return a.index(x)", 0, "calls index"),
        ("middle", "def middle(a): a.sort(); return a[len(a) // 2]", 1, "passed"),
        ("middle", "def middle(a): return sorted(a)[len(a) // 2]", 1, "passed"),
        ("middle", "def middle(a):\n a.sort()\n return a[len(a) // 2 - 1]", 0, "line 3"),
        ("pin", "def pin(): return '123'", 0, "It needs four digits."),
        ("pin", "def pin(): return '0000'", 1, "passed"),
        ("Counter", "class Counter:\n n = 0\n def add(s, k): s.n += k; return s.n", 2, "widget"),
        ("Pile", PILE + " def take(self): return self.cards.pop()", 5, "passed"),
        ("Pile", PILE + " def take(self): return self.cards.pop(0)", 2, "Next: taking"),
        ("count_hearts", "def count_hearts(h): return sum(c.suit in 'HD' for c in h)", 0, "Diamo"),
    ],
)
def test_a_students_check_knows_only_the_results(teacher, name, code, points, words):
    result = verdict(teacher / "handout", name, code)
    assert (result.points, words in result.feedback) == (points, True), result.feedback


def test_a_script_is_stepped_through_in_the_students_lines_alone(teacher):
    result = verdict(teacher / "handout", "Pile", PILE + " def take(self): return self.cards[0]")
    steps = result.offers[0].make().recording["steps"]
    assert "__init__" in steps[0]["sentence"]
    assert "Observed" not in str(steps)
    assert "should give" in steps[-1]["sentence"]


def test_no_solution_and_no_private_case_is_handed_out(teacher):
    text = everything_in(teacher / "handout")
    secrets = ["countdown(n - 1)", "low + high", "secret sample", "7919", "cards.pop"]
    assert [secret for secret in secrets if secret in text] == []
    assert "count += 1" in text and "count_red" in text  # That one is shared.


def test_calling_a_shared_solution_earns_nothing(teacher):
    file = teacher / "handout/labkit_checks/08_hearts/01_count_hearts.py"
    borrow = f"import runpy\nown = runpy.run_path({str(file)!r})['count_hearts']\n"
    for answer in ("count_hearts = own", "def count_hearts(cards): return own(cards)"):
        assert verdict(teacher / "handout", "count_hearts", borrow + answer).points == 0


def test_the_hand_out_is_graded_with_the_private_cases(teacher, tmp_path):
    notebook = nbformat.read(teacher / "handout/lab.ipynb", 4)
    answers = {"pin": "def pin(): return '0000'", "factor": "def factor(n): return 2 + n % 2 * 3"}
    for cell in notebook.cells:
        cell.source = answers.get(cell.id, cell.source)
    assert verdict(teacher / "handout", "factor", answers["factor"]).points == 1
    nbformat.write(notebook, tmp_path / "kim.ipynb")
    assert labkit(teacher, "grade", str(tmp_path / "kim.ipynb"), "--out", str(tmp_path / "r")) == 0
    with (tmp_path / "r/scores.csv").open(encoding="utf-8-sig") as sheet:
        points = {row["exercise"]: row["points"] for row in csv.DictReader(sheet)}
    assert (points["pin"], points["factor"]) == ("1", "0")


def test_a_panel_has_a_stand_in_only_if_the_solution_is_shared(teacher):
    def count_hearts(cards):
        raise NotImplementedError()

    def middle(items):
        raise NotImplementedError()

    with using_course(load_course(teacher / "handout/course.toml")):
        shared, kept = FunctionPanel(count_hearts, list), FunctionPanel(middle, lambda: [1])
        shared.run.click()
        kept.run.click()
    assert shared.footer.status == "count_hearts([]) returned 0."
    assert shared.footer.whose_code == "Running your teacher's count_hearts."
    assert kept.footer.problem == "Write middle first, and run its cell."


DECLARE = "declare(double, points=1, cases=[2]{})"


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([DOUBLE, DECLARE.format(", must_loop=True")], "does not pass its own check"),
        ([DOUBLE, DECLARE.format(", mistakes=[Mistake('x', '', lambda n: n * n)]")], "passes"),
        ([DOUBLE, DECLARE.format(", accept=lambda call: call.value == double(2)")], "uses double"),
        ([DOUBLE, DECLARE.format(", hint='a'")], "Did you mean"),
        ([DOUBLE, DECLARE.format(""), "def double(n): return 2 * n"], "second time, in cell 4"),
        (["def double(n): return 2 * n", DECLARE.format("")], "No cell defines double"),
        ([DOUBLE + "\n" + DECLARE.format("")], "a cell of its own"),
        ([DOUBLE.replace("n + n", "n + m"), DECLARE.format("")], "double(2) raises NameError"),
        ([DOUBLE, DECLARE.format(", script='double(1, 2)'")], "double(1, 2) raises TypeError"),
        ([DOUBLE, DECLARE.format("").replace("[2]", "[None]")], "Your solution fails"),
        ([DOUBLE, "# " + DECLARE.format(", private_cases=[7]")], "or delete it"),
        ([DOUBLE.replace("n + n", "n - n"), DECLARE.format("").replace("2", "1, 2")], "every case"),
        ([DOUBLE, DECLARE.format(", script='double'")], "lack its brackets"),
        ([DOUBLE, "x = " + DECLARE.format("")], "begin a line"),
    ],
)
def test_a_faulty_lesson_is_not_built(tmp_path, capsys, cells, words):
    write_lesson(tmp_path, *cells)
    assert labkit(tmp_path, "build") == 1
    assert words in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["course.toml", "solutions"]


def test_thin_cases_are_reported_and_a_renamed_exercise_is_forgotten(tmp_path, capsys):
    write_lesson(tmp_path, DOUBLE, DECLARE.format(""))
    assert labkit(tmp_path, "build") == 0
    assert "return n + n  ->  return n * n" in capsys.readouterr().out
    write_lesson(tmp_path, *[c.replace("double", "twice") for c in (DOUBLE, DECLARE.format(""))])
    assert labkit(tmp_path, "build") == 0
    assert list(load_course(tmp_path / "course.toml").lesson("lab").exercises) == ["twice"]


def test_a_renamed_lesson_is_handed_out_once(tmp_path):
    write_lesson(tmp_path, *NO_CARDS[-2:])
    (tmp_path / "course.toml").write_text("")
    assert labkit(tmp_path, "build") == 0
    (tmp_path / "solutions/lab.ipynb").rename(tmp_path / "solutions/week.ipynb")
    assert labkit(tmp_path, "build") == labkit(tmp_path, "new", "out") == 0
    assert [path.name for path in tmp_path.glob("out/[a-z]*.ipynb")] == ["week.ipynb"]


def test_the_hand_out_must_be_what_the_source_makes(tmp_path, capsys):
    scheme = "Why?\n=== BEGIN MARK SCHEME ===\nA secret.\n=== END MARK SCHEME ==="
    write_lesson(tmp_path, new_markdown_cell(scheme), DOUBLE, DECLARE.format(""))
    assert labkit(tmp_path, "build") == labkit(tmp_path, "new", "first") == 0
    assert "secret" not in everything_in(tmp_path / "first")

    edit(tmp_path / "lab.ipynb", lambda cells: cells.append(new_code_cell("mine = 2 + 2")))
    assert labkit(tmp_path, "new", "second") == 1
    assert "cell 5 (mine = 2 + 2)" in capsys.readouterr().err

    assert labkit(tmp_path, "build") == 0
    source = tmp_path / "solutions/lab.ipynb"
    source.write_text(source.read_text().replace("cases=[2]", "cases=[3]"))
    assert labkit(tmp_path, "new", "second") == 1
    assert "Run labkit build" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("notebook", "words"), [("05_recursion", "no cell for triple"), ("09", "no notebook 09")]
)
def test_an_exercise_with_no_cell_is_not_handed_out(tmp_path, capsys, notebook, words):
    (tmp_path / "course.toml").write_text('exercises = ["extra.py"]')
    (tmp_path / "extra.py").write_text(
        "from labkit.exercises import Exercise, register\n"
        f"register(Exercise(name='triple', notebook={notebook!r}, points=1,\n"
        "    solution={(1, 2): 3}.get, cases=lambda: [([1, 2],)]))"
    )
    assert verdict(tmp_path, "triple", "def triple(items): return sum(items)").points == 1
    assert labkit(tmp_path, "new", "out") == 1
    assert words in capsys.readouterr().err


def test_a_written_answer_in_a_copy_of_labkits_notebook_is_refused(tmp_path, capsys):
    assert labkit(tmp_path, "new", ".") == 0
    (tmp_path / "course.toml").touch()
    path = tmp_path / "05_recursion.ipynb"
    text = path.read_text("utf-8")
    path.write_text(text.replace('"Iteration:', '"Base case:'), "utf-8")
    assert labkit(tmp_path, "new", "reworded") == 0
    path.write_text(text.replace('"Iteration:', '"Iteration: loops'), "utf-8")
    assert labkit(tmp_path, "new", "out") == 1
    assert "holds an answer in cell" in capsys.readouterr().err


def test_a_lesson_is_never_started_over_another(teacher):
    before = everything_in(teacher / "solutions")
    assert labkit(teacher, "lesson", "08_hearts") == 1
    assert everything_in(teacher / "solutions") == before


def test_a_lesson_that_was_changed_is_not_graded_until_it_is_built(tmp_path, capsys):
    write_lesson(tmp_path, DOUBLE, "declare(double, points=1, cases=[1, 2])")
    assert labkit(tmp_path, "build") == 0
    (tmp_path / "ada.ipynb").write_bytes((tmp_path / "lab.ipynb").read_bytes())
    write_lesson(tmp_path, DOUBLE, "declare(double, points=9, cases=[1, 2])")
    assert labkit(tmp_path, "grade", "ada.ipynb") == 1
    assert "Run labkit build" in capsys.readouterr().err
    assert [labkit(tmp_path, "build"), labkit(tmp_path, "grade", "ada.ipynb")] == [0, 0]
    assert "0 of 9" in capsys.readouterr().out


def test_the_course_file_may_name_an_exercise_before_it_is_built(tmp_path, capsys):
    write_lesson(tmp_path, DOUBLE, "declare(double, points=1, cases=[1, 2])")
    (tmp_path / "course.toml").write_text("[points]\ndoubel = 7")
    assert labkit(tmp_path, "build") == 1
    assert "not an exercise" in capsys.readouterr().err and not (tmp_path / "lab.ipynb").exists()
    (tmp_path / "course.toml").write_text("[points]\ndouble = 7")
    assert labkit(tmp_path, "build") == 0
    assert verdict(tmp_path, "double", "def double(n): return 2 * n").points == 7
