"""Damaged, oversized and ill-meant archives."""

import sys

import pytest

from labkit.exercises.current import current_course
from labkit.grading.marks import GradingError
from labkit.grading.submissions import unpacking
from labkit.grading.submissions.unpacking import Unpacker
from tests.grading.handing_in import (
    ACEY_DEUCY,
    BLACKJACK,
    FACTORIAL,
    RECURSION,
    Notebook,
    grade_class,
    lay_out,
    rows,
    zipped,
)

LAB = bytes(Notebook(factorial=FACTORIAL))


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"lab.ipynb": LAB})


UNREADABLE = {
    "cut short": ("lab.ipynb", LAB[:2000], "cut short"),
    "empty": ("lab.ipynb", b"", "is empty"),
    "a web page": ("lab.ipynb", b"<!doctype html>", "is not a notebook"),
    "other JSON": ("lab.ipynb", b'{"cells": 3}', "has no cells"),
    "deep JSON": ("lab.ipynb", b'{"cells": ' + b"[" * 100_000, "damaged"),
    "another course": ("lab.ipynb", b'{"cells": [{"source": "x = 1"}]}', "None of the course's"),
    "a PDF": ("lab.pdf", b"%PDF-1.4", "only lab.pdf"),
    "a Word file": ("lab.docx", zipped({"[Content_Types].xml": b""}), "only lab.docx"),
    "half a zip": ("lab.zip", nested(0)[:300], "cut short"),
    "endless zips": ("lab.zip", nested(6), "inside more than 4"),
    "too large": ("lab.ipynb", LAB + b" " * 26_000_000, "the limit is 25 MB"),
}


@pytest.mark.parametrize(("name", "content", "why"), UNREADABLE.values(), ids=UNREADABLE)
def test_what_cannot_be_read_says_why_and_is_no_zero(tmp_path, name, content, why):
    grades = grade_class(tmp_path, {"ada/lab.ipynb": LAB, f"bo/{name}": content})
    assert (grades["ada"]["total"], grades["bo"]["total"]) == ("3", "")
    assert why in grades["bo"]["problem"]
    [row] = [row for row in rows(tmp_path / "out" / "scores.csv") if row["student"] == "bo"]
    assert (row["status"], row["points"]) == ("unreadable", "")


def test_no_entry_lands_outside(tmp_path):
    names = ["../../up.ipynb", f"{tmp_path}/absolute.ipynb", "..\\..\\back.ipynb"]
    download = lay_out(tmp_path, {"in.zip": zipped(dict.fromkeys(names, LAB))}) / "in.zip"
    scratch = tmp_path / "a" / "b"
    scratch.mkdir(parents=True)
    files = list(Unpacker(current_course(), scratch).unpack(download).files())
    assert [entry.code.parent for _, entry in files] == [scratch] * 3
    assert not list(tmp_path.rglob("*.ipynb"))


def test_a_students_zip_bomb_costs_only_her(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "INNER_ZIP_LIMIT", 2_000_000)
    bomb = zipped({f"{n}.ipynb": bytes(1_000_000) for n in range(3)})
    grades = grade_class(tmp_path, {"ada.zip": bomb, "bo.zip": nested(0)})
    assert "more than 2 MB" in grades["ada"]["problem"]
    assert grades["bo"]["total"] == "3"


@pytest.mark.parametrize(("limit", "words"), [("DOWNLOAD_LIMIT", "MB"), ("ENTRY_LIMIT", "files")])
def test_a_download_past_a_limit_is_refused(tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(unpacking, limit, 1)
    with pytest.raises(GradingError, match=f"{words}, which is the limit"):
        grade_class(tmp_path, {"ada.ipynb": LAB, "bo.ipynb": LAB})
    assert not (tmp_path / "out").exists()


def test_names_in_utf8_that_do_not_say_so(tmp_path):
    data = zipped({"JosXX.ipynb": LAB}).replace(b"JosXX", "José".encode())
    download = lay_out(tmp_path, {"in.zip": data}) / "in.zip"
    assert Unpacker(current_course(), tmp_path).unpack(download).inside[0].name == "José.ipynb"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_back_to_a_parent_is_not_followed(tmp_path):
    folder = lay_out(tmp_path / "class", {"ada/lab.ipynb": LAB})
    (folder / "ada" / "loop").symlink_to(folder)
    assert len(list(Unpacker(current_course(), tmp_path).unpack(folder).files())) == 1


@pytest.mark.parametrize(
    ("notebook", "lessons"),
    [
        (Notebook(ACEY_DEUCY).add("def smallest(a): pass"), [ACEY_DEUCY]),
        (
            Notebook(ACEY_DEUCY).add(*(cell["source"] for cell in Notebook().cells)),
            [ACEY_DEUCY, RECURSION],
        ),
        (b'{"cells": [{"source": "def settle(a, b, c): pass"}]}', [BLACKJACK]),
    ],
    ids=["a helper's name", "two in one", "one answer alone"],
)
def test_a_lesson_is_known_by_its_code(tmp_path, notebook, lessons):
    path = lay_out(tmp_path, {"01_string_deck.ipynb": notebook}) / "01_string_deck.ipynb"
    assert Unpacker(current_course(), tmp_path).unpack(path).lessons == lessons
