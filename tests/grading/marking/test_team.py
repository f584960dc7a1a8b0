"""Several markers: at one results folder, and with shares."""

import itertools
import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from labkit.cli import main
from labkit.grading.ledger.claims import SECONDS_HELD
from labkit.grading.marking.answers import answers_to_mark
from labkit.grading.marking.desk import Desk
from labkit.grading.marking.shares import collect, share_out
from labkit.grading.marks import GradingError
from tests.grading.handing_in import rows
from tests.grading.term import Term, work
from tests.grading.to_mark import entered_marks, give

ITEM = "definitions"
NAMES = ["ada", "bob", "cyd", "dee", "eve", "fay", "gus"]


@pytest.fixture
def out(term):
    term.grade({f"{name}_{n}_1{n}_x.ipynb": work(3, f"No. {n}") for n, name in enumerate(NAMES, 1)})
    return term.out


def mine(desk, student=""):
    return desk.news(ITEM, student, 0)["mine"]


def mark(place, student, points, marker="Ana", comment=""):
    give(place, answers_to_mark(place)[ITEM, student], points, comment, marker)


def points_in(place):
    return {student: points for student, (points, _) in entered_marks(place, ITEM).items()}


def test_open_panels_hold_different_students_until_they_close_or_fall_silent(out, monkeypatch):
    first, second, third = (Desk(out, "the same name", False) for _ in range(3))
    assert [mine(first), mine(second), mine(third)] == [NAMES[:3], NAMES[3:6], NAMES[6:]]
    first.save(ITEM, "ada", {"points": 1}, 0)
    assert mine(first, "bob") == ["bob", "cyd"]
    second.leave()
    assert mine(third, "gus") == ["gus", "dee", "eve"]
    later = time.time() + SECONDS_HELD + 1
    monkeypatch.setattr("labkit.grading.ledger.claims.time.time", lambda: later)
    assert mine(second) == ["bob", "cyd", "dee"]


def test_a_second_mark_is_a_conflict_that_both_hear_of_and_nobody_is_dealt(out):
    ana, ben = Desk(out, "Ana", False), Desk(out, "Ben", False)
    now = ana.start()["now"]
    ana.save(ITEM, "ada", {"points": 1}, now)
    ana.save(ITEM, "ada", {"points": 3}, now)  # Her page has not heard back yet.
    ben.news(ITEM, "ada", now)  # His has the news, but he has not read it.
    note = "It was given different marks: 3 by Ana and 2 by Ben."
    assert ben.save(ITEM, "ada", {"points": 2}, now)["note"] == note
    news = ana.news(ITEM, "bob", now)
    [row] = [row for row in news["rows"] if row["item"] == ITEM]
    assert row["note"] == note and "ada" not in news["mine"]
    assert Desk(out, "Cy", False).start()["rows"] == [row]
    assert ana.save(ITEM, "ada", {"points": 2.5}, row["seen"])["marker"] == "Ana"
    assert points_in(out) == {"ada": 2.5}


def test_the_summary_and_the_history_name_each_marker(term, out):
    for student, points, marker in ("ada", 1, "Ana"), ("bob", 2, "Ana"), ("cyd", 3, "Ben"):
        mark(out, student, points, marker)
    term.grade()
    term.open().type("dee", points="0", Marker="Cy").type("eve", points="1").save()
    term.grade()
    term.open().type("dee", points="2").save()
    term.grade()
    page = (out / "summary.html").read_text("utf-8")
    assert "<td>Ana</td><td>2</td><td>1.5 of 3</td>" in page
    assert "<td>Ben</td><td>1</td><td>3 of 3</td>" in page
    history = [(r["who"], r["what"]) for r in rows(out / "history.csv") if r["student"] == "dee"]
    assert history[1:] == [("Cy", "gave 0"), ("written.csv", "gave 2")]


def test_a_checked_exercise_is_overridden_in_the_panel(term, out):
    desk = Desk(out, "Ana", False)
    assert "Its check: passed, 3 of 3" in desk.work("smallest", "ada")
    desk.save("smallest", "ada", {"points": 1, "comment": "It calls min."}, desk.start()["now"])
    assert term.totals()["ada"] == "1"
    assert term.open("overrides.csv").row("ada")["comment"] == "It calls min."


def test_hidden_names_reach_neither_the_page_nor_a_share(term, out):
    mark(out, "ada", 1)
    term.open().type("ada", points="2").type("bob", Note="bob is my nephew").save()
    desk = Desk(out, "Ana", True)
    sent = repr([desk.start(), desk.news(ITEM, "", 0), desk.renew()])
    share_out(out, ["Ana"], hide_names=True)
    share = out / "shares" / "Ana.marks"
    with closing(sqlite3.connect(share)) as database:
        sent += "".join(database.iterdump())
    assert [name for name in NAMES if f"{name}_" in sent or f"'{name}" in sent] == []
    assert "nephew" not in sent and "BEGIN SOLUTION" not in sent
    [(alias, answer), *_] = [(s, a) for (i, s), a in answers_to_mark(share).items() if i == ITEM]
    assert answer.mark.written in desk.work(ITEM, alias)
    mark(share, alias, 3)
    collect(out, [share])
    assert points_in(out) == {NAMES[int(answer.mark.written[-1]) - 1]: 3}


def test_each_student_is_in_one_share_and_late_work_goes_into_new_ones(term, out):
    mark(out, "gus", 1)
    assert main(["share", "Ana", "Ben", "ana", "--out", str(out)]) == 0
    assert mine(Desk(out, "Ben", False)) == ["bob", "dee", "fay"]
    assert mine(Desk(out, "The teacher", False)) == []
    with pytest.raises(GradingError, match="Every answer is marked, or in a share"):
        share_out(out, ["Cy"])
    term.grade({"hal_9_19_x.ipynb": work(3, "Late.")})
    share_out(out, ["Ben", "Cy"])
    shares = {path.name: mine(Desk(path, "", False)) for path in (out / "shares").iterdir()}
    assert shares == {
        "ana.marks": ["ada", "cyd", "eve"],
        "Ben.marks": ["bob", "dee", "fay"],
        "Ben-2.marks": ["hal"],
    }


def test_shares_come_back_in_any_order_and_twice_with_nothing_lost(out, tmp_path):
    share_out(out, ["Ana", "Ben"])
    ana, ben = out / "shares" / "Ana.marks", out / "shares" / "Ben.marks"
    mark(ana, "ada", 1, comment="Thin.")
    mark(ana, "cyd", 1)
    early = shutil.copy(ana, tmp_path / "early.marks")
    mark(early, "gus", 0, "Cy")  # This copy went on, on another laptop.
    for student, points in ("ada", 2), ("cyd", None), ("eve", 3), ("gus", 3):
        mark(ana, student, points, comment="Thin." * (student == "ada"))
    for points in 1, 2:
        mark(ben, "bob", points, "Ben")
    mark(ben, "dee", 1, "Ben")
    mark(out, "dee", 3, "The teacher")
    for number, order in enumerate(itertools.permutations([early, ana, ben])):
        copy = shutil.copytree(out, tmp_path / str(number))
        collect(copy, [*order[:2]])
        said = collect(copy, [order[2], random.Random(number).choice(order)])
        assert "0 new marks" in said
        assert entered_marks(copy, ITEM) == {"ada": (2, "Thin."), "bob": (2, ""), "eve": (3, "")}
        assert "dee: definitions: It was given different marks: 3 by The teacher and 1 by" in said
        assert "0 by Cy" in said and "3 by Ana" in said


def test_a_share_neither_undoes_a_later_correction_nor_marks_rewritten_work(term, out):
    share_out(out, ["Ana"])
    share = out / "shares" / "Ana.marks"
    mark(share, "ada", 1)
    mark(share, "bob", 1)
    term.grade({"bob_2_22_x.ipynb": work(3, "Rewritten.")})
    collect(out, [share])
    mark(out, "ada", 3, "The teacher")
    assert main(["collect", str(share), "--out", str(out)]) == 0
    assert points_in(out) == {"ada": 3}
    assert "Before, it was given 1 of 3" in term.panel("bob").shown.note


def test_a_wrong_file_is_refused_and_nothing_is_taken_in(out, tmp_path):
    other = Term(tmp_path / "other")
    other.grade({"ada_1_11_x.ipynb": work(3, "No. 1")})
    share_out(other.out, ["Ana"])
    share_out(out, ["Ana"])
    share = out / "shares" / "Ana.marks"
    mark(share, "ada", 1)
    (tmp_path / "cut.marks").write_bytes(share.read_bytes()[:9000])
    for path, words in [
        (other.out / "shares" / "Ana.marks", "from another results folder"),
        (tmp_path / "cut.marks", "is damaged"),
        (out / "ledger.sqlite", "not a file from labkit share"),
        (out / "written.csv", "not a file from labkit share"),
        (out, "no file called"),
    ]:
        with pytest.raises(GradingError, match=words):
            collect(out, [share, path])
    assert points_in(out) == {}
