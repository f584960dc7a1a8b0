"""The feedback pages and the class summary, from values."""

import html
import re

from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.grading.marking.answers import answers_to_mark, renew_results
from labkit.grading.marks import Item, Mark, Symptoms
from tests.grading.copies import GAMES
from tests.grading.handing_in import rows
from tests.grading.to_mark import give, results_of

ITEMS = [Item("lab", "deal", 3), Item("lab", "main", 3)]


def marks(*mistakes):
    return [
        Mark(
            "lab", item.name, "failed" if mistake else "passed", 0 if mistake else 3, 3, "", mistake
        )
        for item, mistake in zip(ITEMS, mistakes, strict=True)
    ]


def test_marks_that_have_only_a_mistake_are_grouped_by_it_and_a_helper_is_blamed_once(tmp_path):
    wrong = marks("a slip", IN_A_HELPER)
    students = {"a": wrong, "b": marks("prints", IN_A_HELPER), "c": wrong, "d": marks(None, None)}
    page = (results_of(tmp_path, students, ITEMS) / "summary.html").read_text("utf-8")
    topics = re.findall(r"</code>: ([^<]+) <span[^>]*>\((\d)", page)
    assert topics == [("a slip", "2"), ("prints", "1")]
    assert re.findall(r'<li><span>(\d)</span><div class="bar"', page) == list("3000000001")


def test_students_text_stays_text(tmp_path):
    text = "=1+1<script>alert(1)</script>"
    mark = Mark("lab", "why", "to be marked", None, 3, text, text, written=text)
    symptoms = Symptoms(text, text, (text,))
    failed = Mark("lab", "deal", "failed", 0, 3, source=f"x = {text!r}", symptoms=symptoms)
    students = {"=<script>": [mark, failed], "<script>": [mark, failed]}
    out = results_of(tmp_path, students, [Item("lab", "why", 3, True), ITEMS[0]])
    give(out, answers_to_mark(out)["why", "=<script>"], 1, marker=text)
    renew_results(out)
    pages = [path.read_text(encoding="utf-8") for path in out.rglob("*.html")]
    assert not any("<script" in page or "http" in page for page in pages)
    assert max(page.count(html.escape(text)) for page in pages) == 2
    for sheet in out.glob("*.csv"):
        assert not any(cell.startswith(tuple("=@+-")) for r in rows(sheet) for cell in r.values())


def test_an_item_marked_by_hand_is_shown_as_code_with_its_pictures(tmp_path):
    mark = Mark("lab", "look", "to be marked", None, 2, written="a<b", pictures=("data:1",))
    out = results_of(tmp_path, {"ada": [mark]}, [Item("lab", "look", 2, True, "Game")])
    page = (out / "feedback" / "ada.html").read_text("utf-8")
    assert '<img class="view" src="data:1" alt="Your game, view 1"><pre>a&lt;b</pre>' in page


def test_games_that_are_alike_are_shown_side_by_side(tmp_path):
    sources = {"<a>": GAMES[0], "b": GAMES[0] + "\ndef own():\n    print(1 < 2)"}
    games = {name: [Mark("lab", "Game", "passed", 1, 1, source=sources[name])] for name in sources}
    out = results_of(tmp_path, games, [Item("lab", "Game", 1)])
    assert '<a href="alike.html">1 pair of answers</a>' in (out / "summary.html").read_text("utf-8")
    page = (out / "alike.html").read_text("utf-8")
    assert "&lt;a&gt; and b, 100%" in page
    assert page.count("<mark>        self.bankroll = 1000</mark>") == 2
    assert "\n    print(1 &lt; 2)</pre>" in page


def test_a_heading_does_not_stop_at_the_start_of_a_scripts_steps(tmp_path):
    feedback = "Next: taking.\nAfter these steps:\n  pile = Pile()\npile.take() gave None."
    students = {name: [Mark("lab", "deal", "failed", 0, 3, feedback)] for name in "ab"}
    page = (results_of(tmp_path, students, ITEMS[:1]) / "mistakes.html").read_text("utf-8")
    assert "<code>deal</code>: Next: taking.</h3>" in page


def test_the_sheet_has_a_design_only_where_there_is_something_to_mark(tmp_path):
    for points, expected in (2, ["design", "look"]), (0, []):
        items = [Item("lab", "design", 0, True), Item("lab", "look", points, True, "deal")]
        given = [
            Mark("lab", each.name, "to be marked", None, each.points, written="x") for each in items
        ]
        out = results_of(tmp_path / str(points), {"ada": given}, items)
        assert [row["exercise"] for row in rows(out / "written.csv")] == expected
