"""Every layout of download gives each student her own files."""

import pytest

from labkit.exercises.current import current_course
from labkit.grading.submissions.students import find_submissions
from labkit.grading.submissions.unpacking import Unpacker
from tests.grading.handing_in import ACEY_DEUCY, Notebook, lay_out, zipped

LAB, OTHER_LAB = bytes(Notebook()), bytes(Notebook(ACEY_DEUCY))
BLANK = b'{"cells": []}'


def found(tmp_path, *paths):
    """How many notebooks each student handed in."""
    submissions, _ = find_submissions(
        [Unpacker(current_course(), tmp_path).unpack(path) for path in paths]
    )
    return {s.student.label: sum(bool(entry.code) for _, entry in s.files) for s in submissions}


LAYOUTS = {
    "Canvas": (
        {
            "kingada_101_9001_05_recursion.ipynb": LAB,
            "kingada_101_9002_05_recursion-2.ipynb": LAB,
            "de_la_peñajosé_LATE_102_9003_lab_1_2_final.ipynb": LAB,
            "chenbo_103_text.html": b"<p>Sorry</p>",
            "diazcy_104_link.html": b"<a>",
            "okaforeze_105_9004_work.zip": zipped({"work/lab.ipynb": LAB}),
        },
        {"kingada": 2, "de_la_peñajosé": 1, "chenbo": 0, "diazcy": 0, "okaforeze": 1},
    ),
    "Canvas, anonymous": (
        {"anon_a1B2c_9001_lab.ipynb": LAB, "LATE_anon_77_9002_lab.ipynb": LAB},
        {"anon (a1B2c)": 1, "anon (77)": 1},
    ),
    "Canvas, numbers in names": (
        {
            "team_1_5501_9001_lab.ipynb": LAB,
            "team_2_LATE_5502_9002_1_lab.ipynb": LAB,
            "lab_3_12_5503_9003_lab.ipynb": LAB,
            "kingada_101_9004_20241225_lab.ipynb": LAB,
            "bo_7_11_lab_2_2024_1225_final.ipynb": LAB,
        },
        {"team_1": 1, "team_2": 1, "lab_3_12": 1, "kingada": 1, "bo": 1},
    ),
    "Moodle, groups": (
        {
            "Team 1_7_assignsubmission_file/lab.ipynb": LAB,
            "Default group_assignsubmission_file_a.ipynb": LAB,
            "Default group_assignsubmission_file_b.ipynb": LAB,
        },
        {"Team 1": 1, "Default group": 2},
    ),
    "Canvas, namesakes": (
        {"kimalex_1_11_lab.ipynb": LAB, "kimalex_2_12_lab.ipynb": OTHER_LAB},
        {"kimalex (1)": 1, "kimalex (2)": 1},
    ),
    "Moodle": (
        {
            "Ada King_11_assignsubmission_file/lab.ipynb": LAB,
            "Ada King_11_assignsubmission_onlinetext/onlinetext.html": b"hello",
            "Ada King_12_assignsubmission_file_/lab.ipynb": LAB,
            "Bo Chen_13_assignsubmission_file_lab.ipynb": LAB,
            "Participant_14_assignsubmission_file/lab.ipynb": LAB,
        },
        {"Ada King (11)": 1, "Ada King (12)": 1, "Bo Chen": 1, "Participant (14)": 1},
    ),
    "a folder each": (
        {
            "ada.king/deep/er/renamed.txt": LAB,
            "ada.king/.ipynb_checkpoints/lab-checkpoint.ipynb": LAB,
            "__MACOSX/ada.king/._lab.ipynb": b"\0\5",
            "bo/hw_1_2_final.ipynb": LAB,
            "bo/other.ipynb": OTHER_LAB,
            "README.txt": b"Section 2",
        },
        {"ada.king": 1, "bo": 2},
    ),
    "one student's folder": ({"ada/old.ipynb": LAB, "ada/new.ipynb": LAB}, {"ada": 2}),
    "a folder around the folders": (
        {"week 5/ada/lab.ipynb": LAB, "week 5/bo/lab.ipynb": LAB},
        {"ada": 1, "bo": 1},
    ),
    "a notebook each": (
        {"submissions/ada.ipynb": LAB, "submissions/bo.ipynb": LAB, "submissions/cy.pdf": b"%PDF"},
        {"ada": 1, "bo": 1, "cy": 0},
    ),
    "a zip each": (
        {"ada.zip": zipped({"in.zip": zipped({"x.ipynb": LAB})}), "bo.zip": zipped({"x": LAB})},
        {"ada": 1, "bo": 1},
    ),
    "a download for each section": (
        {
            "one.zip": zipped({"a_1_11_x.ipynb": LAB, "b_2_12_x.ipynb": LAB}),
            "two.zip": zipped({"C D_3_assignsubmission_file/x.ipynb": LAB}),
        },
        {"a": 1, "b": 1, "C D": 1},
    ),
    "her own copy of the course": (
        {"05_recursion.ipynb": LAB, "04_acey_deucy.ipynb": OTHER_LAB, "Untitled.ipynb": BLANK},
        {"mine": 3},
    ),
}


@pytest.mark.parametrize(("files", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_zipped_or_not(tmp_path, files, expected):
    lay_out(tmp_path, {"mine.zip": zipped(files)})
    assert found(tmp_path, tmp_path / "mine.zip") == expected
    assert found(tmp_path, lay_out(tmp_path / "mine", files)) == expected


def test_an_empty_folder_is_a_student(tmp_path):
    folder = lay_out(tmp_path / "class", {"ada/lab.ipynb": LAB})
    (folder / "bo").mkdir()
    assert found(tmp_path, folder) == {"ada": 1, "bo": 0}


def test_one_name_in_two_folders(tmp_path):
    one = lay_out(tmp_path / "one", {"ada/x.ipynb": LAB, "bo/x.ipynb": LAB})
    two = lay_out(tmp_path / "two", {"ada/x.ipynb": LAB, "bo/x.ipynb": OTHER_LAB})
    assert found(tmp_path, one, two) == {"ada (one)": 1, "ada (two)": 1, "bo": 2}
