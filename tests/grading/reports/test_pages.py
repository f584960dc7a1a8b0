"""The feedback pages and the class summary, from values."""

import html
import re

from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.grading.marks import Item, Mark
from tests.grading.handing_in import rows
from tests.grading.to_mark import results_of

ITEMS = [Item("lab", "deal", 3), Item("lab", "main", 3)]


def marks(*mistakes):
    return [
        Mark(
            "lab", item.name, "failed" if mistake else "passed", 0 if mistake else 3, 3, "", mistake
        )
        for item, mistake in zip(ITEMS, mistakes, strict=True)
    ]


def test_the_summary_counts_the_commonest_mistake_and_blames_a_helper_once(tmp_path):
    wrong = marks("a slip", IN_A_HELPER)
    students = {"a": wrong, "b": marks("prints", IN_A_HELPER), "c": wrong, "d": marks(None, None)}
    page = (results_of(tmp_path, students, ITEMS) / "summary.html").read_text("utf-8")
    topics, _, tables = page.partition("What to teach again")[2].partition("</ol>")
    assert re.findall(r"</code>: ([^<]+) <span[^>]*>\((\d)", topics) == [
        ("a slip", "2"),
        ("prints", "1"),
    ]
    assert IN_A_HELPER in tables
    assert re.findall(r'<li><span>(\d)</span><div class="bar"', page) == list("3000000001")


def test_students_text_stays_text(tmp_path):
    text = "=1+1<script>alert(1)</script>"
    mark = Mark("lab", "why", "to be marked", None, 3, text, text, written=text)
    out = results_of(tmp_path, {"=<script>": [mark]}, [Item("lab", "why", 3, True)])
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


def test_the_summary_lists_games_that_are_alike(tmp_path):
    game = "class Game:\n" + "".join(f"    x = {' + '.join('y' * n)}\n" for n in range(1, 30))
    same = [Mark("lab", "Game", "passed", 1, 1, source=game)]
    out = results_of(tmp_path, {"<a>": same, "b": same}, [Item("lab", "Game", 1)])
    listed = (out / "summary.html").read_text("utf-8").partition("Worth a look")[2]
    assert '&lt;a&gt;</a>, <a href="feedback/b.html">b</a></li>' in listed
