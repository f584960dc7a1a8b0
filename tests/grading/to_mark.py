"""A results folder with model-written answers that wait for the teacher."""

from pathlib import Path

from labkit.course.blackjack.my_blackjack import MY_BLACKJACK
from labkit.exercises.exercise import Criterion
from labkit.exercises.games.sample_round import sample_screens
from labkit.grading.ledger.attempts import add_attempt, keep_grade
from labkit.grading.ledger.courses import KeptCourse, mark_by
from labkit.grading.ledger.database import open_ledger
from labkit.grading.ledger.students import Roster
from labkit.grading.marking.answers import answers_to_mark, renew_results, save_mark
from labkit.grading.marks import Attempt, Graded, Item, Mark, Student, Submission, Work, as_text
from tests.fake_notebook import FakeNotebook, code_cells

LESSON = "06_blackjack"
RUBRIC = Criterion("a", "Tidy.", 1), Criterion("b", "Named <well>.", 2), Criterion("c", "Fun.", 7)
ITEMS = [
    Item(LESSON, "why", 3, True),
    Item(LESSON, "design", 10, True, "MyBlackJack", RUBRIC),
    Item(LESSON, "plan", 0, True),
]
GAME = code_cells(f"solutions/{LESSON}")["MyBlackJack"]


def results_of(out, marks_by_name, items):
    """A results folder in which each student has these marks for one lesson."""
    out.mkdir(exist_ok=True)
    lesson = items[0].notebook
    with open_ledger(out) as ledger:
        mark_by(ledger, KeptCourse("course", "made up", items))
        ledger.remember("lessons", [lesson])
        submissions = [Submission(Student(name), [], Path()) for name in marks_by_name]
        numbers = Roster(ledger, [], []).numbers_of(submissions)
        for number, marks in zip(numbers, marks_by_name.values(), strict=True):
            work = Work(lesson, f"{number}.ipynb", {f"{number}.ipynb": Path(__file__)})
            keep_grade(ledger, work, "course", Graded(marks))
            add_attempt(ledger, number, Attempt(work.notebook, work))
    renew_results(out)
    return out


def results_to_mark(out, answers):
    """Each student has these words for `why`, and the solution's game for `design`."""
    rules = "from labkit.blackjack.rules import dealer_hits, hand_value, settle"
    game_class = FakeNotebook.of_lesson(LESSON).run(rules, GAME)["MyBlackJack"]
    screens = sample_screens(MY_BLACKJACK, game_class)
    design = Mark(LESSON, "design", "to be marked", None, 10, written=GAME, screens=screens)
    plan = Mark(LESSON, "plan", "to be marked", None, 0, written="One method ends <every> round.")
    marks = {}
    for name, words in answers.items():
        status, points = ("to be marked", None) if words else ("not started", 0)
        marks[name] = [Mark(LESSON, "why", status, points, 3, written=words), design, plan]
    return results_of(out, marks, ITEMS)


def give(out, answer, points, comment="", marker="Ana"):
    """Save what differs from what was shown, as the page does."""
    changes = {}
    if as_text(points) != answer.shown.cells.get("points", ""):
        changes["points"] = points
    if comment != answer.shown.cells.get("comment", ""):
        changes["comment"] = comment
    save_mark(out, answer, changes, marker)


def entered_marks(out, item):
    """The points and the comment of each student who has been given either."""
    marks = {}
    for (name, student), answer in answers_to_mark(out).items():
        entered = answer.record.entered(answer.shown.slot)
        if name == item and (entered.points is not None or entered.comment):
            marks[student] = entered.points, entered.comment
    return marks
