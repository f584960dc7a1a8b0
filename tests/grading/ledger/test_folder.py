"""The results folder is changed by one program at a time, and a teacher's files are safe in it."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from labkit.grading.ledger.store import STORE, Store, saved_reports
from labkit.grading.marks import GradingError, Mark, Student, StudentReport
from tests.grading.handing_in import Notebook, grade_class, lay_out, rows

CLASS = {"ada_1_11_x.ipynb": Notebook()}
HOLDER = """
import pathlib, sys
from labkit.grading.ledger.folder import locked
with locked(pathlib.Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.name != ".lock"}


def test_a_second_run_is_refused_until_the_first_is_killed(tmp_path):
    command = [sys.executable, "-c", HOLDER, tmp_path / "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(GradingError, match="Another labkit is writing"):
            grade_class(tmp_path, CLASS)
        first.kill()
    assert list(grade_class(tmp_path, CLASS)) == ["ada"]


@pytest.mark.parametrize(
    "name",
    [
        "grades.csv",
        "scores.csv",
        "written.csv",
        "overrides.csv",
        "summary.html",
        "feedback",
        "feedback-canvas.zip",
    ],
)
def test_a_file_of_her_own_stops_the_run(tmp_path, name):
    out = lay_out(tmp_path / "out", {name: b"student,mark,total\nada,A,9\n"})
    with pytest.raises(GradingError, match=name):
        grade_class(tmp_path, CLASS)
    assert [path.name for path in out.iterdir() if path.name != ".lock"] == [name]
    assert (out / name).read_bytes() == b"student,mark,total\nada,A,9\n"


def test_what_she_typed_into_our_files_is_kept(tmp_path):
    out = tmp_path / "out"
    for typed in (b"first", b"second"):
        grade_class(tmp_path, CLASS)
        lay_out(out, {"grades.csv": typed, "feedback/ada.html": typed})
    grade_class(tmp_path, CLASS)
    grade_class(tmp_path, CLASS)
    assert {path.name: data for path, data in contents(out / "kept").items()} == {
        "grades-1.csv": b"first",
        "grades-2.csv": b"second",
        "ada-1.html": b"first",
        "ada-2.html": b"second",
    }
    assert rows(out / "grades.csv")[0]["total"] == "0"


def test_a_full_disk_leaves_the_earlier_results(tmp_path, monkeypatch):
    grade_class(tmp_path, CLASS)
    before = contents(tmp_path / "out")
    full = OSError(28, "No space left on device")
    monkeypatch.setattr("os.fsync", Mock(side_effect=[None, None, None, full]))
    with pytest.raises(OSError, match="No space left"):
        grade_class(tmp_path, {"bo_2_12_x.ipynb": Notebook()})
    assert contents(tmp_path / "out") == before


def test_the_store_keeps_every_field(tmp_path):
    mark = Mark("lab", "f", "failed", 1.5, 3, "No.", "slip", "Слова", ("data:a",), "class A: ...")
    report = StudentReport(Student("a", "Canvas", "1", "1"), [mark], ["u"], ["n"], {"lab": "x"})
    lay_out(tmp_path, {STORE: Store([report]).to_bytes()})
    assert saved_reports(tmp_path) == [report]


@pytest.mark.parametrize(
    ("saved", "words"), [(b'{"form', "cannot be read"), (b'{"format": 99}', "newer labkit")]
)
def test_a_store_that_cannot_be_read_is_not_replaced(tmp_path, saved, words):
    lay_out(tmp_path / "out", {STORE: saved})
    with pytest.raises(GradingError, match=words):
        grade_class(tmp_path, CLASS)
