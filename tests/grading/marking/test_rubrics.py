import re

import pytest

from labkit.course import load_course
from labkit.exercises.course_file import COURSE_NAME
from labkit.grading.marking.answers import answers_to_mark, save_mark
from labkit.grading.marking.work import work_html
from labkit.handout.contents import handed_out_files
from tests.grading.handing_in import BLACKJACK, Notebook, grade_class, grade_into, lay_out, rows
from tests.grading.term import work
from tests.grading.to_mark import GAME

CLASS = {"ada_1_11_x.ipynb": work(0, "One."), "bo_2_12_x.ipynb": work(0, "Two.")}
OWN = """[rubric.definitions]
recursion = {{ points = {} }}
own_words = {{ text = "In <your> words.", points = 1 }}
"""


def course_with(folder, text):
    return lay_out(folder, {COURSE_NAME: text}) / COURSE_NAME


def tick(out, student, *met, item="definitions", marker="Ana"):
    answer = answers_to_mark(out)[item, student]
    ticks = {each.name: each.name in met for each in answer.item.rubric}
    save_mark(out, answer, {"ticks": ticks}, marker)


def criteria_on(page):
    return re.findall(r'(Met|Missed)</b> <span>(.*?)</span> <span class="points">(.*?)<', page)


def test_changing_a_criterions_points_retotals_everybody(term, tmp_path):
    term.grade(CLASS, course=course_with(tmp_path, OWN.format(2)))
    tick(term.out, "ada", "recursion")
    tick(term.out, "bo", "own_words")
    assert term.totals() == {"ada": "2", "bo": "1"}
    stale = term.open()
    term.grade(course=course_with(tmp_path, OWN.format(4.5)))
    stale.save()
    assert term.totals() == {"ada": "4.5", "bo": "1"}
    assert criteria_on(term.page("ada")) == [
        ("Met", "Recursion: a function calls itself on a smaller problem.", "4.5 of 4.5"),
        ("Missed", "In &lt;your&gt; words.", "0 of 1"),
    ]


def test_a_shipped_rubric_is_scaled_to_the_courses_points(term, tmp_path):
    term.grade(CLASS)
    tick(term.out, "ada", "recursion", "iteration", "helper")
    tick(term.out, "bo")
    assert term.totals() == {"ada": "2.25", "bo": "0"}
    term.grade(course=course_with(tmp_path, "[points]\ndefinitions = 8"))
    assert term.totals() == {"ada": "6", "bo": "0"}


def test_nobody_misses_a_criterion_that_was_added_after_the_marking(term, tmp_path):
    term.grade(CLASS)
    tick(term.out, "ada", "recursion")
    assert "with other criteria" in term.grade(course=course_with(tmp_path, OWN.format(2)))
    assert criteria_on(term.page("ada")) == [] and term.panel("ada").is_due


def test_typed_points_replace_the_ticks(term):
    term.grade(CLASS)
    tick(term.out, "ada", "recursion")
    term.grade()
    term.open().type("ada", points="2").save()
    assert term.totals()["ada"] == "2" and criteria_on(term.page("ada")) == []


def test_students_get_the_total_and_not_the_criteria(tmp_path):
    style = '[by_hand.style]\nabout = "power"\n[rubric.style]\nsecret = { text = "x", points = 4 }'
    files = handed_out_files(load_course(course_with(tmp_path, OWN.format(5) + style)))
    assert not re.search(b"secret|own_words", files[COURSE_NAME])
    theirs = load_course(course_with(tmp_path / "student", files[COURSE_NAME]))
    points = {each.name: each.points for each in theirs.exercises}
    assert (points["definitions"], points["style"]) == (6, 4)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[rubric.definitions]\nclear = 1", r"clear must be written as \{ text ="),
        ("[rubric.definitions]\nrecursoin = { points = 1 }", 'text and points.*"recursion"'),
        ('[rubric.definitions]\nclear = { text = "Clear." }', "needs both text and points"),
        ("[rubric.definitions]\nhelper = { point = 1 }", 'Did you mean "points"'),
        ("[rubric.definitions]", "from 1 to 20 criteria"),
        ("[rubric.definition]", 'Did you mean "definitions"'),
        ("[rubric.MyBlackJack]", r"add \[by_hand.style\]"),
        (OWN.format(1) + "[points]\ndefinitions = 5", "adds up to 2, but .* also given 5"),
    ],
)
def test_a_bad_rubric_is_explained(tmp_path, text, words):
    with pytest.raises(ValueError, match=words):
        load_course(course_with(tmp_path, text))


def test_a_games_design_is_marked_beside_the_students_words_and_counts_if_the_course_says(tmp_path):
    broken = GAME.replace("def hit(self, button):", "def hit(self, button)")
    notebook = Notebook.of_cells("my_design = 'Two <lists>.'", broken, f"summary({BLACKJACK!r})")
    grades = grade_class(tmp_path, {"ada/x.ipynb": notebook})
    out = tmp_path / "out"
    assert "to be marked" not in grades["ada"]["problem"] and rows(out / "written.csv") == []
    for item in "game_design", "MyBlackJack":
        html = work_html(answers_to_mark(out)[item, "ada"])
        assert "Two &lt;lists&gt;." in html and "It has a syntax error" in html
        assert '<span class="k">class</span>' in html
        assert ("There is no picture" in html) == (item == "game_design")

    tick(out, "ada", "names", "once", item="game_design")
    grade_into(out)
    assert rows(out / "grades.csv")[0]["total"] == "0"
    assert len(criteria_on((out / "feedback" / "ada.html").read_text("utf-8"))) == 5
    grade_into(out, course=course_with(tmp_path, "[points]\ngame_design = 10"))
    assert rows(out / "grades.csv")[0]["total"] == "4"
