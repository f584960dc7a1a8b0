"""The teacher's marks and comments take the place of the grader's."""

import pytest

from labkit.grading.ledger.store import STORE, Store
from labkit.grading.marking.entering import renew_results
from labkit.grading.marks import GradingError, Item, Mark, Student, StudentReport
from tests.grading.handing_in import FACTORIAL, Notebook, grade_class, lay_out, rows

CLASS = {
    "ada_1_11_x.ipynb": Notebook(factorial=FACTORIAL, definitions="definitions = 'Words.'"),
    "bo_2_12_x.ipynb": b"{",
}


def override(out, *lines):
    sheet = "\n".join(["student,exercise,points,comment", *lines]).encode()
    return lay_out(out, {"overrides.csv": sheet})


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        (["ada,factorial,1,Why<", "ADA ,Power,2.5,"], ["3.5", ""]),
        (["ada,factorial,,Why<", "bo,05_recursion,,Send it again"], ["3", ""]),
        (["ada,05_recursion,1,Why<", "ada,power,3,", "bo,05_recursion.ipynb,20,"], ["1", "20"]),
        (["ada,definitions,2,Why<", "bo,power,2,", "bo,power,2,"], ["5", "2"]),
    ],
)
def test_overrides_last_and_reach_the_gradebook_and_her_page(tmp_path, lines, totals):
    out = override(tmp_path / "out", *lines)
    sheet = lay_out(tmp_path, {"s.csv": b"Student,ID,Section,L (7)\nAda,1,A,\nBo,2,A,"}) / "s.csv"
    for _ in range(2):
        grades = grade_class(tmp_path, CLASS, gradebook=sheet)
        assert [row["total"] for row in grades.values()] == totals
    assert [row["L (7)"] for row in rows(out / "gradebook.csv")] == totals
    page = (out / "feedback" / "ada.html").read_text("utf-8")
    assert "Why&lt;" in page
    assert "Not graded" not in page
    assert f"{totals[0]} of 25 points" in page
    scores = [row["points"] for row in rows(out / "scores.csv") if row["student"] == "ada"]
    assert sum(float(points or 0) for points in scores) == float(totals[0])


@pytest.fixture
def out(tmp_path):
    items = [Item("one", "deal", 3), Item("two", "deal", 3), Item("two", "look", 2, True, "Game")]
    marks = [Mark(item.notebook, item.name, "failed", 0, 3) for item in items[:2]]
    marks.append(Mark("two", "look", "to be marked", None, 2, written="a<b", pictures=("data:1",)))
    return lay_out(
        tmp_path, {STORE: Store([StudentReport(Student("ada"), marks)], items).to_bytes()}
    )


def test_a_row_that_matches_nothing_is_kept_and_named(out):
    override(out, "adda,look,1,", "ada,lok,1,", "ada,deal,1,", "ada,two/deal,2,", "???,look,1,")
    before = (out / "overrides.csv").read_bytes()
    said = renew_results(out)
    for words in ['mean "ada"?', 'mean "look"?', "one/deal or two/deal", "row 6 (???): kept"]:
        assert words in said
    assert rows(out / "grades.csv")[0]["total"] == "2"
    assert (out / "overrides.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["ada,look,3,"], "row 2 .ada.*from 0 to 2"),
        (["ada,two,A+,"], "from 0 to 5"),
        (["ada,look,1,", "ada,two/look,2,"], "row 3 .ada.: row 2 gives it other points"),
    ],
)
def test_points_that_make_no_sense_stop_the_run(out, lines, words):
    with pytest.raises(GradingError, match=words):
        renew_results(override(out, *lines))


def test_an_item_marked_by_hand_is_shown_as_code_with_its_pictures(out):
    renew_results(out)
    page = (out / "feedback" / "ada.html").read_text("utf-8")
    assert '<img class="view" src="data:1" alt="Your game, view 1"><pre>a&lt;b</pre>' in page


def test_the_summary_lists_games_that_are_alike(tmp_path):
    game = "class Game:\n" + "".join(f"    x = {' + '.join('y' * n)}\n" for n in range(1, 30))
    marks = [Mark("lab", "Game", "passed", 1, 1, source=game)]
    reports = [StudentReport(Student(name), marks) for name in ("<a>", "b")]
    lay_out(tmp_path, {STORE: Store(reports, [Item("lab", "Game", 1)]).to_bytes()})
    renew_results(tmp_path)
    listed = (tmp_path / "summary.html").read_text("utf-8").partition("Worth a look")[2]
    assert '&lt;a&gt;</a>, <a href="feedback/b.html">b</a></li>' in listed
