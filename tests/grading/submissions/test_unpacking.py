"""Damaged, oversized and ill-meant archives."""

import json
import random
import struct
import sys
import tracemalloc
import zipfile

import pytest

from labkit.exercises.current import current_course
from labkit.grading.marks import GradingError
from labkit.grading.submissions import unpacking
from labkit.handout.commands import copy_course, update_copy
from tests.grading.submissions.downloads import (
    LAB,
    RECURSION,
    contents,
    handed_out,
    lay_out,
    notebook,
    own_attempts,
    read,
    read_zip,
    zipped,
)

METHODS = [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"lab.ipynb": LAB})


def with_deep_metadata(depth):
    data = json.loads(handed_out(RECURSION))
    data["metadata"] = {"labkit_edition": "older", "deep": "HERE"}
    return json.dumps(data).replace('"HERE"', "[" * depth + "]" * depth).encode()


UNREADABLE = {
    "cut short": ("lab.ipynb", LAB[:20], "cut short"),
    "empty": ("lab.ipynb", b"", "is empty"),
    "a web page": ("lab.ipynb", b"<!doctype html>", "is not a notebook"),
    "other JSON": ("lab.ipynb", b'{"cells": 3}', "has no cells"),
    "deep JSON": ("lab.ipynb", b'{"cells": ' + b"[" * 100_000, "nested more than 200 deep"),
    "another course": ("lab.ipynb", notebook("x = 1"), "None of the course's"),
    "a PDF": ("lab.pdf", b"%PDF-1.4", "only lab.pdf"),
    "a Word file": ("lab.docx", zipped({"[Content_Types].xml": b""}), "only lab.docx"),
    "half a zip": ("lab.zip", nested(0)[:100], "cut short"),
    "not a zip": ("lab.zip", b"Rar!", "is not a zip"),
    "endless zips": ("lab.zip", nested(6), "inside more than 4"),
    "endless folders": ("lab.zip", zipped({"a/" * 2000: b""}), "more than 30 deep"),
    "too large": ("lab.ipynb", LAB + b" " * 1_000_000, "the limit is 1 MB"),
}


@pytest.mark.parametrize(("name", "content", "why"), UNREADABLE.values(), ids=UNREADABLE)
def test_what_cannot_be_read_says_why(tmp_path, monkeypatch, name, content, why):
    monkeypatch.setattr(unpacking, "FILE_LIMIT", 1_000_000)
    ada, bo = read_zip(tmp_path, {"ada/lab.ipynb": LAB, f"bo/{name}": content}).submissions
    [attempt] = bo.attempts
    assert ada.attempts[0].work and not attempt.work
    assert why in attempt.problem


def test_no_entry_leads_outside(tmp_path):
    names = ["../../up.ipynb", "/absolute.ipynb", "..\\..\\back.ipynb"]
    found = own_attempts(tmp_path, dict.fromkeys(names, LAB))
    assert [each.work.notebook for each in found] == ["up.ipynb", "absolute.ipynb", "back.ipynb"]
    assert not list(tmp_path.rglob("*.ipynb"))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_of_packing_is_read(tmp_path, method):
    files = {"lab.ipynb": LAB, "empty": b"", "noise": random.Random(1).randbytes(100_000)}
    [attempt] = own_attempts(tmp_path, {"in.zip": zipped(files, method)})
    assert contents(attempt) == files


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("claim", "why"), [(100, "damaged"), (8_000_000, "the limit is 1 MB")])
def test_a_bomb_is_never_unpacked_whatever_size_it_claims(
    tmp_path, monkeypatch, method, claim, why
):
    monkeypatch.setattr(unpacking, "FILE_LIMIT", 1_000_000)
    monkeypatch.setattr("labkit.grading.submissions.zip_members.LARGEST_DICTIONARY", 2**16)
    bomb = zipped({"lab.ipynb": bytes(8_000_000)}, method)
    bomb = bomb.replace(struct.pack("<I", 8_000_000), struct.pack("<I", claim))
    tracemalloc.start()
    [attempt] = own_attempts(tmp_path, {"in.zip": bomb})
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert why in attempt.problem and peak < 4_000_000


def test_a_students_zip_bomb_costs_nobody_else(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "INNER_ZIP_LIMIT", 2_000_000)
    bomb = zipped({f"{n}.ipynb": bytes(1_000_000) for n in range(3)})
    ada, bo = read_zip(tmp_path, {"ada.zip": bomb, "bo.zip": nested(0)}).submissions
    assert "more than 2 MB" in ada.attempts[0].problem
    assert bo.attempts[0].work


@pytest.mark.parametrize(("limit", "words"), [("DOWNLOAD_LIMIT", "MB"), ("ENTRY_LIMIT", "files")])
def test_a_download_past_a_limit_is_refused(tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(unpacking, limit, 1)
    with pytest.raises(GradingError, match=f"{words}, which is the limit"):
        read_zip(tmp_path, {"ada.ipynb": LAB, "bo.ipynb": LAB})


def test_names_in_utf8_that_do_not_say_so(tmp_path):
    data = zipped({"JosXX.ipynb": LAB}).replace(b"JosXX", "José".encode())
    [submission] = read(tmp_path, lay_out(tmp_path, {"in.zip": data}) / "in.zip").submissions
    assert submission.student.name == "José"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_is_followed_only_within_the_students_folder(tmp_path):
    lay_out(tmp_path, {"class/ada/lab.ipynb": LAB, "private.py": b"", "elsewhere/lab.ipynb": LAB})
    (tmp_path / "class/ada/loop").symlink_to(tmp_path / "class")
    (tmp_path / "class/ada/cases.py").symlink_to(tmp_path / "private.py")
    (tmp_path / "class/bo").symlink_to(tmp_path / "elsewhere")
    ada, bo = read(tmp_path, tmp_path / "class").submissions
    [attempt] = ada.attempts
    assert list(attempt.work.files) == list(bo.attempts[0].work.files) == ["lab.ipynb"]
    assert "ada/cases.py is a link" in attempt.notes[0]


@pytest.mark.parametrize("depth", [201, 900, 100_000])
def test_new_and_update_leave_deep_json_alone(tmp_path, capsys, depth):
    lay_out(tmp_path, {f"{RECURSION}.ipynb": with_deep_metadata(depth)})
    copy_course(current_course(), tmp_path)
    update_copy(current_course(), tmp_path)
    assert "nested more than 200 deep. It was left alone." in capsys.readouterr().out
