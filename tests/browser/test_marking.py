"""The marking panel, as a teacher uses it."""

import re
import sys

import pytest
from playwright.sync_api import expect

from labkit.grading.ledger.database import open_ledger
from labkit.grading.marking.answers import answers_to_mark
from labkit.grading.marking.desk import Desk
from labkit.grading.marking.shares import collect, share_out
from tests.browser.harness import start_lab
from tests.browser.panels import button, clipped
from tests.grading.handing_in import rows
from tests.grading.to_mark import entered_marks, give, results_to_mark

MARKUP = "<img src=x onerror=alert(1)> <b>bold</b>"
ANSWERS = {"Ada": "The dealer plays last.", "Bo <i>": MARKUP, "Cy": "", "Даша": "Не знаю."}


class Marking:
    def __init__(self, lab, out, before="", marker="Ben", **options):
        self.out = out
        panel = f"MarkingPanel({str(out)!r}, {marker!r})"
        cell = f"from labkit.grading.marking.panel import *\n{before}\n{panel}"
        self.notebook = lab.open_cells(cell, **options).run_all()
        self.panel = self.notebook.output(0)
        self.keys = self.notebook.page.keyboard
        expect(self.part("points")).to_be_focused()

    def part(self, name):
        return self.panel.locator(f"[data-part={name}]")

    def type(self, text):
        for letter in text:
            self.keys.press({"\t": "Tab", "\n": "Enter"}.get(letter, letter))

    def saved(self, item="why"):
        self.notebook.settle()
        return entered_marks(self.out, item)


@pytest.fixture
def out(tmp_path):
    return results_to_mark(tmp_path / "results", ANSWERS)


def test_one_command_and_one_key_lead_to_a_mark_in_a_share(browser, tmp_path, out):
    share_out(out, ["Ana"], hide_names=True)
    share = out / "shares" / "Ana.marks"
    share.with_name("ipywidgets.py").write_text("raise SystemExit('A file beside it was run.')")
    command = [sys.executable, "-m", "labkit", "mark", str(share), "--no-browser"]
    with start_lab(browser, command, home=tmp_path) as lab:
        notebook = lab.visit("")
        notebook.page.keyboard.press("Shift+Enter")
        expect(notebook.page.get_by_role("textbox", name="Points")).to_be_focused()
        notebook.page.keyboard.type("2\n")
        expect(notebook.page.get_by_text(re.compile(r"Saved Student \d+: 2"))).to_be_visible()
    collect(out, [share])
    assert list(entered_marks(out, "why").values()) == [(2, "")]


def test_typing_ahead_of_a_stalled_kernel_loses_and_misplaces_nothing(lab, tmp_path):
    names = [f"Student {n:02}" for n in range(8)]
    out, go = results_to_mark(tmp_path / "out", dict.fromkeys(names, "Words.")), tmp_path / "go"
    stall = (
        "import time\nsave = Desk.save\ndef stalled(*args):\n"
        f"    while not Path({str(go)!r}).exists(): time.sleep(0.05)\n"
        "    return save(*args)\nDesk.save = stalled"
    )
    marking = Marking(lab, out, stall)
    wanted = {name: (n % 7 / 2, f"dd a b x m 00 ii {n}") for n, name in enumerate(names)}
    marking.type("".join(f"{points}\t{comment}\n" for points, comment in wanted.values()))
    expect(marking.part("progress")).to_have_text("0 of 8 marked")
    expect(marking.part("failures")).to_contain_text("Python has not answered yet")
    go.touch()
    # The last mark brings the totals up to date.
    expect(marking.part("status")).to_contain_text("8 students")
    expect(marking.part("progress")).to_have_text("8 of 8 marked")
    expect(marking.part("failures")).to_be_empty()
    assert marking.saved() == wanted
    assert [float(row["total"]) for row in rows(out / "grades.csv")] == [
        n % 7 / 2 for n in range(8)
    ]
    expect(marking.notebook.page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(1)


def test_bad_points_save_nothing_and_a_conflict_is_shown(lab, out):
    marking = Marking(lab, out)
    for bad in "4", "-1", "two", "1e0", "1.2.3":
        marking.part("points").fill(bad)
        marking.type("\n2\n")  # That 2 was meant for the next student.
        marking.keys.press("PageDown")
        expect(marking.part("refusal")).to_have_text("Not saved. Enter a number from 0 to 3.")
        expect(marking.part("name")).to_have_text("Ada")
    assert marking.saved() == {}
    give(out, answers_to_mark(out)["why", "Ada"], 1, "")  # Somebody else, meanwhile.
    marking.part("points").fill("2")
    marking.keys.press("Enter")
    expect(marking.part("failures")).to_contain_text("marks: 1 by Ana and 2 by Ben.")
    button(marking.panel, "Settle it").click()
    expect(marking.part("note")).to_contain_text("1 by Ana and 2 by Ben")
    marking.part("points").fill("2,5")
    marking.keys.press("Enter")
    assert marking.saved() == {"Ada": (2.5, "")}
    expect(marking.part("refusal")).to_be_empty()
    expect(marking.part("failures")).to_be_empty()


def test_she_resumes_reuses_a_comment_and_goes_back(lab, out):
    give(out, answers_to_mark(out)["why", "Ada"], 3, "Clear.\nWell put.")
    marking = Marking(lab, out)
    expect(marking.part("name")).to_have_text("Bo <i>")
    expect(marking.part("work")).to_have_text(MARKUP)
    expect(marking.part("progress")).to_have_text("2 of 4 marked")
    marking.type("1\twell")
    for key in "ArrowDown", "Enter":
        marking.keys.press(key)
    expect(marking.part("name")).to_have_text("Даша")  # Cy wrote nothing.
    button(marking.panel, "Clear. Well put.").click()
    button(marking.panel, "Back").click()
    expect(marking.part("name")).to_have_text("Bo <i>")
    marking.type("2")
    marking.keys.press("PageUp")
    expect(marking.part("points")).to_have_value("3")
    marking.keys.press("Backspace")
    marking.part("work").click()  # Leaving the boxes saves them.
    marking.type("dd1")
    comment = "Clear.\nWell put."
    assert marking.saved() == {
        "Ada": (None, comment),
        "Bo <i>": (2, comment),
        "Даша": (None, comment),
    }
    expect(marking.notebook.page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(1)


def test_a_failed_save_stays_in_sight_until_it_is_saved(lab, out):
    impatient = "import labkit.grading.ledger.database as d; d.SECONDS_TO_WAIT = 0.1"
    marking = Marking(lab, out, impatient)
    with open_ledger(out):
        marking.type("1\n")
        expect(marking.part("failures")).to_contain_text("Another program is using it")
    marking.type("2\n")
    assert marking.saved() == {"Bo <i>": (2, "")}
    expect(marking.part("failures")).to_contain_text("Ada (1)")
    button(marking.panel, "Save again").click()
    assert marking.saved() == {"Ada": (1, ""), "Bo <i>": (2, "")}
    expect(marking.part("failures")).to_be_empty()

    marking.notebook.page.evaluate(
        "jupyterapp.shell.currentWidget.sessionContext.session.kernel.restart()"
    )
    marking.type("3\n")
    expect(marking.part("failures")).to_contain_text("Not saved: Даша (3). Python has restarted")


def test_another_markers_work_is_passed_over_and_a_later_mark_is_heard_of(lab, out):
    ana = Desk(out, "Ana", False)
    assert ana.news("design", "", 0)["mine"] == ["Ada", "Bo <i>", "Cy"]
    marking = Marking(lab, out)
    marking.part("items").select_option("design")
    expect(marking.part("name")).to_have_text("Даша")
    expect(marking.part("students")).to_contain_text("Ada: with Ana")
    marking.part("points").focus()
    marking.type("x\n")
    expect(marking.part("status")).to_contain_text("Some unmarked answers are with Ana.")
    assert marking.saved("design") == {"Даша": (0, "")}
    ana.save("design", "Даша", {"points": 9}, 0)
    expect(marking.part("failures")).to_contain_text("0 by Ben and 9 by Ana")
    expect(marking.part("points")).to_have_value("")
    marking.type("nice\n")  # A comment in the wrong box ticks nothing.
    expect(marking.part("refusal")).to_contain_text("Not saved.")
    marking.part("points").clear()
    marking.type("x\n")
    assert marking.saved("design") == {"Даша": (0, "")}


@pytest.mark.parametrize("dark", [False, True])
def test_a_game_is_shown_with_its_sketches_and_all_can_read_it(fresh_lab, out, dark):
    marking = Marking(fresh_lab, out, dark=dark, height=657)
    marking.notebook.show_side_bar()
    marking.part("points").focus()
    for key in *["Shift+Tab"] * 4, "ArrowDown":
        marking.keys.press(key)
    expect(marking.part("items")).to_be_focused()
    expect(marking.part("rubric")).to_contain_text("Named <well>.")
    marking.keys.press("Enter")
    marking.type("abcb\tTidy.\n11\n")
    assert marking.saved("design") == {"Ada": (8, "Tidy.")}
    expect(marking.part("work").get_by_role("figure")).to_have_count(2)
    expect(marking.part("work")).to_contain_text("the layout is approximate")
    expect(marking.part("work")).to_contain_text("class MyBlackJack:")
    expect(marking.part("work")).to_contain_text("One method ends <every> round.")
    expect(button(marking.panel, "Next unmarked")).to_be_in_viewport(ratio=1)
    marking.keys.press("ArrowDown")
    assert marking.part("work").evaluate("work => work.scrollTop") > 0
    assert marking.notebook.accessibility_violations() == []
    assert clipped(marking.panel) == []
