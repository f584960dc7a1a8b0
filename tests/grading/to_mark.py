"""A results folder with model-written answers that wait for the teacher."""

from labkit.course.blackjack.my_blackjack import MY_BLACKJACK
from labkit.exercises.current import current_course
from labkit.grading.ledger.store import Store
from labkit.grading.marks import Item, Mark, Student, StudentReport
from labkit.grading.results import Results
from labkit.grading.running.game_pictures import game_pictures
from tests.fake_notebook import FakeNotebook, code_cells

LESSON = "06_blackjack"
ITEMS = [Item(LESSON, "why", 3, True), Item(LESSON, "design", 10, True, about="MyBlackJack")]
GAME = code_cells(f"solutions/{LESSON}")["MyBlackJack"]


def results_to_mark(out, answers):
    """Each student has these words for `why`, and the solution's game for `design`."""
    rules = "from labkit.blackjack.rules import dealer_hits, hand_value, settle"
    game_class = FakeNotebook.of_lesson(LESSON).run(rules, GAME)["MyBlackJack"]
    pictures = game_pictures(MY_BLACKJACK, game_class)
    reports = []
    for name, words in answers.items():
        status, points = ("to be marked", None) if words else ("not started", 0)
        why = Mark(LESSON, "why", status, points, 3, written=words)
        design = Mark(LESSON, "design", "to be marked", None, 10, written=GAME, pictures=pictures)
        reports.append(StudentReport(Student(name), [why, design]))
    out.mkdir(exist_ok=True)
    Results(current_course(), out, Store(reports, ITEMS)).publish()
    return out
