"""What the site restores from a download, and how the grader reads the site's zip."""

import json

import pytest

from labkit.handout.site.page_tools import files_in_download
from tests.grading.handing_in import (
    FACTORIAL,
    POWER,
    RECURSION,
    Notebook,
    grade_class,
    grade_into,
    lay_out,
    rows,
    zipped,
)

FILE = f"{RECURSION}.ipynb"
ZIP = "labkit-work-2031-12-25.zip"
WORK = {FILE: b"{}", "yoda/iterative.py": "# Zoë".encode()}
ABOUT = {"labkit-work.txt": b"This zip is one student's work."}


@pytest.mark.parametrize("folder", ["", "labkit-work (1)/", "a\\b\\", "/"])
def test_a_zip_restores_her_files_even_if_it_was_unpacked_and_zipped_again(folder):
    unwanted = ["course.toml", "labkit_checks/a/1.py", ".DS_Store", "../outside.py"]
    files = WORK | ABOUT | dict.fromkeys(unwanted, b"")
    again = {folder + name: files[name] for name in files} | {"__MACOSX/._x": b""}
    assert dict(files_in_download(ZIP, zipped(again))) == WORK


def test_a_package_that_is_all_of_her_work_keeps_its_folder():
    package = {"yoda/iterative.py": b""}
    assert dict(files_in_download(ZIP, zipped(package | ABOUT))) == package


@pytest.mark.parametrize(
    "name", [FILE, f"{RECURSION} (2).ipynb", f"{RECURSION}(1).ipynb", RECURSION]
)
def test_a_notebook_is_restored_under_the_name_that_it_had(name):
    [(path, content)] = files_in_download(name, b"\xef\xbb\xbf" + bytes(Notebook(power=POWER)))
    assert path == FILE
    assert POWER in ["".join(cell["source"]) for cell in json.loads(content)["cells"]]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "is not a notebook"),
        (zipped(WORK)[:-30], "is cut short or damaged"),
        (zipped(ABOUT), "holds no work"),
        (zipped(WORK).replace(b"\x02\0\0\0\x12\0", b"\xff\xff\xff\x7f\x12\0"), "unpacks to more"),
    ],
    ids=["empty", "pdf", "cut", "bare", "vast"],
)
def test_a_refusal_names_its_cause(content, words):
    with pytest.raises(ValueError, match=f"^{ZIP} {words}.* Nothing has changed"):
        files_in_download(ZIP, content)


def test_the_zip_is_one_student_whatever_she_has_called_her_notebooks(tmp_path):
    notebooks = {"mine.ipynb": Notebook(power=POWER, factorial=FACTORIAL), "old.ipynb": Notebook()}
    hers = zipped(ABOUT | notebooks)
    grade_into(tmp_path / "alone", lay_out(tmp_path, {ZIP: hers}) / ZIP)
    [alone] = rows(tmp_path / "alone" / "grades.csv")
    assert float(alone["total"]) > 0
    grades = grade_class(tmp_path, {"ada.zip": hers, f"bo/{ZIP}": hers})
    assert {name: row["total"] for name, row in grades.items()} == dict.fromkeys(
        ["ada", "bo"], alone["total"]
    )


def test_a_zip_that_is_unpacked_among_a_class_does_not_make_it_one_student(tmp_path):
    files = ABOUT | {f"{name}.ipynb": Notebook() for name in ("ada", "bo")}
    grade_into(tmp_path / "out", lay_out(tmp_path / "class", files))
    assert [row["student"] for row in rows(tmp_path / "out" / "grades.csv")] == ["ada", "bo"]
