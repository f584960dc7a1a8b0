"""What a course.toml does to checks, summaries and panels."""

import pytest

from labkit.course import load_course
from labkit.exercises.checking import judge
from labkit.exercises.current import current_course, use_course
from labkit.widgets import AceyDeucyTable
from tests.fake_notebook import FakeNotebook, code_cells
from tests.grading.handing_in import ACEY_DEUCY, BLACKJACK, OWN_EXERCISE, RECURSION, lay_out
from tests.real_shell import run_in_ipython

HELPERS = "[credit]\nright_with_helpers = true\n"
SHARE = "one_edit_share = 0.5\n"
RULES = ["new_shoe", "hand_value", "is_soft", "dealer_hits", "settle"]
SLIP = """
def hand_value(cards):
    total = 0
    aces = 0
    for card in cards:
        if card.value == 14:
            aces += 1
            total += 11
        else:
            total += min(card.value, 10)
    while total >= 21 and aces > 0:
        total -= 10
        aces -= 1
    return total
"""


@pytest.fixture
def load(tmp_path):
    def load(text, **files):
        files = {f"{name}.py": content.encode() for name, content in files.items()}
        lay_out(tmp_path, files | {"course.toml": text.encode() if type(text) is str else text})
        use_course(load_course(tmp_path / "course.toml"))

    return load


def results(notebook):
    return {r.exercise: r for r in notebook.value(f"summary('{notebook.lesson}')").results}


def test_a_dropped_exercise_is_not_charged_but_still_helps(load):
    load('drop = ["total_score"]\n[points]\nis_between = 2.5')
    notebook = FakeNotebook.of_lesson(ACEY_DEUCY).run_solutions("is_between")
    notebook.run("def total_score(results):\n    return results.count('win')")
    summary = notebook.value(f"summary('{ACEY_DEUCY}')")
    assert (summary.points, summary.possible) == (2.5, 12.5)
    result = notebook.value("check(total_score)")
    assert result.status == "failed" and result.hints and "carries no points" in result.feedback
    assert "total_score" in current_course().lessons[ACEY_DEUCY].answer_names
    assert AceyDeucyTable().game.score == 0


def test_a_lesson_with_nothing_left_is_not_graded(load):
    load('drop = ["load_pictures", "visible_side", "hand_image"]')
    assert "03_image_deck" not in current_course().graded
    assert (
        FakeNotebook("from labkit import summary").value("summary('03_image_deck')").possible == 0
    )


def test_an_item_marked_by_hand_waits_for_the_teacher(load):
    load('[by_hand.style]\nabout = "power"\npoints = 4')
    names = [
        each.name
        for each in current_course().exercises_of(RECURSION)
        if each.points and not each.about
    ]
    summary = (
        FakeNotebook.of_lesson(RECURSION).run_solutions(*names).value(f"summary('{RECURSION}')")
    )
    assert (summary.points, summary.possible, summary.all_cells_run) == (22, 29, True)
    assert "marks style by hand, from your power" in repr(summary)
    assert "Your teacher marks the last 7 points" in repr(summary)
    assert "style" not in current_course().lessons[RECURSION].answer_names


def test_private_cases_add_to_the_check_and_are_not_shown(load):
    load('private = ["mine.py"]', mine="CASES = {'factorial': [(3,), (53,)]}")
    notebook = FakeNotebook.of_lesson(RECURSION)
    notebook.run(
        "def factorial(n):\n    assert n < 50, n\n    return n * factorial(n - 1) if n else 1"
    )
    result = notebook.value("check(factorial)")
    assert result.points == 0 and "further case number 2" in result.feedback
    assert "53" not in result.feedback
    notebook.run("import math\ndef factorial(n):\n    return math.factorial(n)")
    assert notebook.value("check(factorial).mistake") == "not recursive"
    assert notebook.run_solutions("factorial").value("check(factorial).points") == 3


def test_a_private_file_may_hold_the_real_solution(load):
    table = OWN_EXERCISE.decode().replace("lambda n: 2 * n", "{1: 2, 3: 6}.get")
    real = OWN_EXERCISE.decode() + "CASES = {'twice': [(10,)]}"
    load(
        'exercises = ["table.py"]\nprivate = ["real.py"]\n[points]\ntwice = 4',
        table=table,
        real=real,
    )
    notebook = FakeNotebook("from labkit import check", table, "def twice(n):\n    return n + n")
    assert notebook.value("check(twice).points") == 4
    assert notebook.run("twice = lambda n: min(n + n, 6)").value("check(twice).points") == 0


def test_one_slip_in_a_helper_costs_only_that_helper(load):
    load(HELPERS)
    notebook = FakeNotebook.of_lesson(BLACKJACK).run_solutions(*RULES, "MyBlackJack").run(SLIP)
    hers = notebook["hand_value"]
    found = results(notebook)
    assert sum(result.points for result in found.values()) == 75 - 12
    assert "right with labkit's hand_value in place of yours" in found["settle"].feedback
    assert notebook.value("check(settle)").feedback == found["settle"].feedback
    assert notebook["hand_value"] is hers


def test_a_helper_that_was_never_defined_is_forgiven_and_stays_undefined(load):
    load(HELPERS)
    notebook = FakeNotebook.of_lesson(BLACKJACK).run_solutions("settle")
    assert notebook.value("check(settle).points") == 14
    assert notebook.value("'hand_value' in globals()") is False


def test_the_parts_of_a_game_follow_her_points_and_labkits_helpers(load):
    load(f"{HELPERS}[points]\nMyBlackJack = 50")
    game = code_cells(f"solutions/{BLACKJACK}")["MyBlackJack"]
    careless = f"{game}\nclass MyBlackJack(MyBlackJack):\n    def __init__(self, shoe):\n"
    careless += "        super().__init__(shoe[:])\n        self.shoe = self.shoe[:12]"
    notebook = FakeNotebook.of_lesson(BLACKJACK).run_solutions(*RULES).run(careless)
    [exercise] = current_course().exercises_called("MyBlackJack")
    sound = judge(current_course(), exercise, notebook["MyBlackJack"], find_line=False)
    assert 25 < sound.points < 50 and not sound.notes
    slipped = judge(current_course(), exercise, notebook.run(SLIP)["MyBlackJack"], find_line=False)
    assert slipped.points == sound.points and "gets further with labkit's" in slipped.feedback


@pytest.mark.parametrize(("credit", "points"), [("", 0), (f"[credit]\n{SHARE}", 6)])
def test_one_edit_from_right_earns_the_same_share_everywhere(load, credit, points):
    load(credit)
    notebook = FakeNotebook.of_lesson(BLACKJACK).run(SLIP)
    checked = notebook.value("check(hand_value)")
    assert checked.points == results(notebook)["hand_value"].points == points
    assert checked.status == "failed"
    assert ("one small edit from right" in checked.feedback) == bool(points)
    assert notebook.run(SLIP.replace("+= 11", "+= 12")).value("check(hand_value).points") == 0


@pytest.mark.parametrize("body", ["return True", "return 0", "return {}"])
def test_a_token_answer_earns_no_share(load, body):
    load(HELPERS + SHARE)
    for exercise in (
        each for each in current_course().exercises if not each.written and each.points
    ):
        if case := next(iter(exercise.cases()), None):
            names = "abcd"[: len(case)]
            source = f"def {exercise.name}({', '.join(names)}):\n    {body.format('a')}"
            answer = FakeNotebook(source)[exercise.name]
            assert judge(current_course(), exercise, answer, find_line=False).points == 0, source


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('dorp = ["power"]', 'no key dorp. Did you mean "drop"'),
        ('drop = ["totl_score"]', 'drop has "totl_score".* Did you mean "total_score"'),
        ('drop = "power"', "drop must be a list"),
        ('[points]\npower = "3"', "points.power must be a number"),
        ("[points]\npower = -1", "points.power must be a number"),
        ("[points]\npower = nan", "points.power must be a number"),
        ("[points]\nmyblackjack = 3", 'Did you mean "MyBlackJack"'),
        ('[points]\ndrop = ["power"]', "Move it above every heading"),
        ("right_with_helpers = true", r"goes under the heading \[credit\]"),
        ("right_with_helper = true", r'"right_with_helpers"\? It goes under \[credit\]'),
        ("[credit]\none_edit_share = 50", "must be below 1"),
        ('[by_hand.x]\nabout = "MyDek"\npoints = 1', 'by_hand.x.about .* "MyDeck"'),
        ('[by_hand.power]\nabout = "MyDeck"\npoints = 1', "name that no exercise has"),
        ("[by_hand.x]\npoints = 1", "by_hand.x needs both"),
        ('exercises = ["mien.py"]', 'no such file. Did you mean "mine.py"'),
        ('exercises = ["../mine.py"]', "leaves this folder"),
        ("private = ['C:\\mine.py']", "leaves this folder"),
        ('private = ["mine.py"]', "MyDeck, which is not judged by cases"),
        ("drop = [“power”]", "not TOML.*line 1.*straight quotes"),
        pytest.param("drop = " + "[" * 9999, "nested too deeply", id="deep"),
        ("```toml", r"not TOML.*line 1, column 1\)\.$"),
    ],
)
def test_a_bad_file_is_explained_and_changes_nothing(load, text, words):
    before = current_course().exercises
    with pytest.raises(ValueError, match=words):
        load(text, mine="CASES = {'MyDeck': [()]}")
    assert current_course().exercises == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_editors_save_it(load, encoding):
    load("# Zoë's\r\n[points]\r\npower =\xa09\r\n".encode(encoding))
    assert current_course().find("power", {}).points == 9


@pytest.mark.parametrize(
    ("text", "start", "shown"),
    [
        ("[points]\npower = 9", "", "of 31 points"),
        ("[points]\npowr = 9", "", 'Did you mean "power"'),
        (
            "[points]\npower = 9",
            "import labkit\nlabkit.exercises.current.use_course(labkit.course.load_course())",
            "of 25",
        ),
    ],
)
def test_a_kernel_reads_the_file_in_the_folder_where_it_started(tmp_path, text, start, shown):
    lay_out(tmp_path, {"course.toml": text.encode()})
    cells = [start, "%cd ..", "from labkit import summary", f"print(summary('{RECURSION}'))"]
    said = run_in_ipython(*cells, folder=tmp_path)
    assert shown in said and "catalog.py" not in said
