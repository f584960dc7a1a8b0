"""The results folder is changed by one program at a time, and a teacher's files are safe in it."""

import os
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from labkit.grading.ledger.database import LEDGER
from labkit.grading.marks import GradingError
from tests.grading.handing_in import lay_out
from tests.grading.term import work

CLASS = {"ada_1_11_x.ipynb": work(3, "Words.")}
LATE = {"ada_1_21_x.ipynb": work(6, "Words."), "bo_2_22_x.ipynb": work(3)}
HOLDER = """
import pathlib, sys
from labkit.grading.ledger.folder import locked
with locked(pathlib.Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in files if path.name not in (".lock", LEDGER)}


def test_a_second_run_is_refused_until_the_first_is_killed(term):
    command = [sys.executable, "-c", HOLDER, term.out]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(GradingError, match="Another labkit is writing"):
            term.grade(CLASS)
        first.kill()
    term.grade(CLASS)
    assert term.column("total") == {"ada": "3"}


@pytest.mark.parametrize(
    "name",
    [
        "grades.csv",
        "written.csv",
        "overrides.csv",
        "summary.html",
        "feedback",
        "feedback-canvas.zip",
    ],
)
def test_a_file_of_the_teachers_own_stops_the_run(term, name):
    lay_out(term.out, {name: b"student,mark,total\nada,A,9\n"})
    with pytest.raises(GradingError, match=name):
        term.grade(CLASS)
    assert (term.out / name).read_bytes() == b"student,mark,total\nada,A,9\n"


def test_what_was_typed_into_labkits_files_is_kept(term):
    term.grade(CLASS)
    for typed in (b"first", b"second"):
        lay_out(term.out, {"grades.csv": typed, "feedback/ada.html": typed})
        term.grade()
    assert "kept" not in term.grade()
    assert {path.name: data for path, data in contents(term.out / "kept").items()} == {
        "grades-1.csv": b"first",
        "grades-2.csv": b"second",
        "ada-1.html": b"first",
        "ada-2.html": b"second",
    }


def test_each_page_has_a_name_of_its_own(term):
    term.grade({"A_B/x.ipynb": work(), "cy/x.ipynb": work()})
    feedback = lay_out(term.out / "feedback", {"bo.html": b"<p>Mine"})
    term.grade({"a b/x.ipynb": work(), "bo/x.ipynb": work(), "con/x.ipynb": work()})
    assert {path.stem for path in feedback.iterdir()} == {
        "A_B",
        "cy",
        "a_b_2",
        "bo",
        "bo_2",
        "con_2",
    }
    assert (feedback / "bo.html").read_bytes() == b"<p>Mine"


def test_a_full_disk_leaves_the_earlier_files(term, monkeypatch):
    term.grade(CLASS)
    before = contents(term.out)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", Mock(side_effect=OSError(28, "No space left on device")))
        with pytest.raises(OSError, match="No space left"):
            term.grade(LATE)
    assert contents(term.out) == before
    assert term.totals() == {"ada": "6", "bo": "3"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork.")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("renames", [0, 1, 3, 6])
def test_the_next_command_mends_a_folder_whose_run_was_killed(term, renames):
    term.grade(CLASS)
    term.open().type("ada", points="2").save()
    if (child := os.fork()) == 0:
        try:
            rename, done = Path.replace, []

            def rename_until_killed(path, target):
                if len(done) == renames:
                    os.kill(os.getpid(), signal.SIGKILL)
                done.append(rename(path, target))

            Path.replace = rename_until_killed
            term.grade(LATE)
        finally:
            os._exit(0)
    assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
    said = term.grade()
    assert "kept" not in said and "read before" not in said
    assert term.column("total") == {"ada": "8", "bo": "3"} and "8 of 25" in term.page("ada")
    assert not list(term.out.rglob("*.draft"))


def test_a_ledger_that_cannot_be_read_is_not_replaced(term):
    lay_out(term.out, {LEDGER: b"damaged " * 100})
    with pytest.raises(GradingError, match="cannot be used"):
        term.grade(CLASS)
    assert (term.out / LEDGER).read_bytes() == b"damaged " * 100


def test_a_newer_ledger_is_refused(term):
    term.grade(CLASS)
    sqlite3.connect(term.out / LEDGER).execute("PRAGMA user_version = 99").connection.close()
    with pytest.raises(GradingError, match="newer labkit"):
        term.grade()
