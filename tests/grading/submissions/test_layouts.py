"""Every layout gives each student the right notebooks, and two readings give a question."""

import pytest

from labkit.exercises.current import current_course
from labkit.grading.marks import GradingError, Student
from labkit.grading.submissions.layout_names import LAYOUTS
from labkit.handout.commands import copy_course
from tests.grading.submissions.downloads import (
    LAB,
    OTHER_LAB,
    handed_out,
    lay_out,
    notebook,
    read,
    read_zip,
    zipped,
)

DRIVE = "Lab 5-20260301T101500Z-001.zip"
METADATA = b"""---
submission_71:
  :submitters:
  - :name: Ada King
    :sid: '1'
    :email: Ada@example.edu
  - :name: No
    :sid: 007
    :email:
  :created_at: !ruby/object:ActiveSupport::TimeWithZone 2026-03-01 10:00:00.123456000 Z
  :score: 3.0
"""


def found(download):
    """Each student's name, and how many notebooks there are to grade."""
    return [
        (each.student.name, len([attempt for attempt in each.attempts if attempt.work]))
        for each in download.submissions
    ]


CLEAR = {
    "Canvas": (
        {
            "kingada_101_9001_05_recursion.ipynb": LAB,
            "kingada_101_9002_05_recursion-2.ipynb": LAB,
            "de_la_peñajosé_LATE_102_9003_lab_1_2_final.ipynb": LAB,
            "chenbo_103_text.html": b"<p>Sorry</p>",
            "diazcy_104_link.html": b"<a>",
            "okaforeze_105_9004_work.zip": zipped({"work/lab.ipynb": LAB}),
        },
        "canvas",
        [("chenbo", 0), ("de_la_peñajosé", 1), ("diazcy", 0), ("kingada", 2), ("okaforeze", 1)],
    ),
    "Canvas, anonymous": (
        {"anon_a1B2c_9001_lab.ipynb": LAB, "LATE_anon_77_9002_lab.ipynb": LAB},
        "canvas",
        [("anon 77", 1), ("anon a1B2c", 1)],
    ),
    "Canvas, numbers in names": (
        {
            "team_1_5501_9001_lab.ipynb": LAB,
            "team_2_LATE_5502_9002_1_lab.ipynb": LAB,
            "lab_3_12_5503_9003_lab.ipynb": LAB,
            "kingada_101_9004_20241225_lab.ipynb": LAB,
            "bo_7_11_lab_2_2024_1225_final.ipynb": LAB,
        },
        "canvas",
        [("bo", 1), ("kingada", 1), ("lab_3_12", 1), ("team_1", 1), ("team_2", 1)],
    ),
    "Canvas, odd names": (
        {
            "kingada_101_9001_old.ipynb": LAB,
            "kingada_101_9002_new.ipynb": LAB,
            "lab_102_9003_X_1_assignsubmission_file_lab.ipynb": LAB,
            "Emailed.ipynb": LAB,
        },
        "canvas",
        [("Emailed", 1), ("kingada", 2), ("lab", 1)],
    ),
    "Canvas, namesakes": (
        {"kimalex_1_11_lab.ipynb": LAB, "kimalex_2_12_lab.ipynb": LAB},
        "canvas",
        [("kimalex", 1), ("kimalex", 1)],
    ),
    "Canvas, one late student": ({"late/kim_12_9001_lab.ipynb": LAB}, "canvas", [("kim", 1)]),
    "Moodle": (
        {
            "Ada King_11_assignsubmission_file/lab.ipynb": LAB,
            "Ada King_11_assignsubmission_onlinetext/onlinetext.html": b"hello",
            "Ada King_12_assignsubmission_file_/lab.ipynb": LAB,
            "team_1_13_assignsubmission_file_lab.ipynb": LAB,
            "Default group_assignsubmission_file_a.ipynb": LAB,
            "Default group_assignsubmission_file_b.ipynb": LAB,
        },
        "moodle",
        [("Ada King", 1), ("Ada King", 1), ("Default group", 2), ("team_1", 1)],
    ),
    "Blackboard, with no receipts": (
        {
            "lab_5_1_a_king_attempt_2026-03-01-10-00-00_lab.ipynb": LAB,
            "lab_5_1_b_king_attempt_2026-03-01-10-00-00_lab.ipynb": LAB,
            "lab_5_1_20231_attempt_2026-03-01-10-00-00_lab.ipynb": LAB,
        },
        "blackboard",
        [("20231", 1), ("a_king", 1), ("b_king", 1)],
    ),
    "Brightspace": (
        {
            "101-77 - Ada King - Mar 1, 2026 1000 AM/lab.ipynb": LAB,
            "101-77 - Ada King - Mar 2, 2026 120 PM/lab.ipynb": LAB,
            "102-77 - Bo Chen-Li - 1 mars 2026 10 h 00 - my - lab.ipynb": LAB,
            "index.html": b"<html>",
        },
        "brightspace",
        [("Ada King", 2), ("Bo Chen-Li", 1)],
    ),
    "Gradescope": (
        {"export/submission_metadata.yml": METADATA, "export/submission_71/lab.ipynb": LAB},
        "gradescope",
        [("Ada King", 1), ("No", 1)],
    ),
    "a folder each": (
        {
            "ada.king/deep/er/renamed.txt": LAB,
            "ada.king/.ipynb_checkpoints/lab-checkpoint.ipynb": LAB,
            "ada.king/.old/lab.ipynb": LAB,
            "__MACOSX/ada.king/._lab.ipynb": b"\0\5",
            "bo/hw_1_2_final.ipynb": LAB,
            "bo/other.ipynb": OTHER_LAB,
            "cy/old.ipynb": LAB,
            "cy/new.ipynb": LAB,
            "README.txt": b"Section 2",
        },
        "folders",
        [("ada.king", 1), ("bo", 2), ("cy", 2)],
    ),
    "a folder each, with numbers in the files' names": (
        {"ada/hw_1_2_final.ipynb": LAB, "bo/hw_1_2_final.ipynb": LAB},
        "folders",
        [("ada", 1), ("bo", 1)],
    ),
    "one student's folder": (
        {"ada/five.ipynb": LAB, "ada/four.ipynb": OTHER_LAB},
        "folders",
        [("ada", 2)],
    ),
    "a folder around the folders": (
        {"week 5/ada/lab.ipynb": LAB, "week 5/bo/lab.ipynb": LAB},
        "folders",
        [("ada", 1), ("bo", 1)],
    ),
    "a zip each": (
        {"ada.zip": zipped({"in.zip": zipped({"x.ipynb": LAB})}), "bo.zip": zipped({"x": LAB})},
        "folders",
        [("ada", 1), ("bo", 1)],
    ),
    "a notebook each": (
        {"submissions/ada.ipynb": LAB, "submissions/bo.ipynb": LAB, "submissions/cy.pdf": b"%PDF"},
        "notebooks",
        [("ada", 1), ("bo", 1), ("cy", 0)],
    ),
    "a notebook each, and one not renamed": (
        {"ada.ipynb": LAB, "hw_1_2_bo.ipynb": LAB, "05_recursion.ipynb": LAB},
        "notebooks",
        [("05_recursion", 1), ("ada", 1), ("hw_1_2_bo", 1)],
    ),
    "a copy of the course": (
        {
            "05_recursion.ipynb": LAB,
            "05_recursion-Copy1.ipynb": LAB,
            "04_acey_deucy.ipynb": OTHER_LAB,
            "Untitled.ipynb": notebook(),
            "run_1_2_a.csv": b"",
        },
        "one-student",
        [("mine", 3)],
    ),
    "only a folder of solutions": ({"solutions/lab.ipynb": LAB}, "one-student", [("mine", 1)]),
}


@pytest.mark.parametrize(("files", "layout", "expected"), CLEAR.values(), ids=CLEAR)
def test_a_layout_zipped_or_not_and_named_or_not(tmp_path, files, layout, expected):
    for download in (
        read_zip(tmp_path, files),
        read(tmp_path, lay_out(tmp_path / "mine", files)),
        read_zip(tmp_path, files, layout=layout),
    ):
        assert (download.layout, found(download)) == (LAYOUTS[layout], expected)


# Each has its files, and the number of students under each of the two options.
UNCLEAR = {
    "names like Canvas's": (
        ["lab_5_20231_smith.ipynb", "lab_5_20232_jones.ipynb", "Lab_5_20233_Wu.ipynb"],
        {"canvas": 2, "notebooks": 3},
    ),
    "one such name": (["lab_5_20231_smith.ipynb"], {"canvas": 1, "notebooks": 1}),
    "with another word": (
        ["cs_101_20231_smith.ipynb", "cs_101_20232_jones.ipynb"],
        {"canvas": 1, "notebooks": 2},
    ),
    "one ID with two names": (
        ["smith_5_2026_lab.ipynb", "jones_5_2026_lab.ipynb"],
        {"canvas": 2, "notebooks": 2},
    ),
    "one name with many IDs": (
        ["cs_1_5_a.ipynb", "cs_2_5_b.ipynb", "cs_3_5_c.ipynb"],
        {"canvas": 3, "notebooks": 3},
    ),
    "one flat folder": (["week 5/ada.ipynb", "week 5/bo.ipynb"], {"folders": 1, "notebooks": 2}),
    "two sections": (
        ["a/kim.ipynb", "a/bo.ipynb", "b/kim.ipynb"],
        {"folders": 2, "notebooks": 3},
    ),
    "sections of folders": (
        ["a/kim/x.ipynb", "a/bo/x.ipynb", "b/kim/x.ipynb", "b/cy/x.ipynb"],
        {"folders": 2, "sections": 4},
    ),
    "two zips of sections": (
        ["a/a/kim/x.ipynb", "a/a/bo/x.ipynb", "b/b/kim/x.ipynb", "b/b/cy/x.ipynb"],
        {"folders": 2, "sections": 4},
    ),
    "two classes from Classroom": (
        [f"{DRIVE[:-4]}/Lab 5/kim.ipynb", f"{DRIVE[:-4]}/Lab 5/bo.ipynb", "b/Lab 5/kim.ipynb"],
        {"folders": 2, "notebooks": 3},
    ),
    "two emailed files": (
        ["05_recursion.ipynb", "05_recursion (1).ipynb"],
        {"one-student": 1, "notebooks": 2},
    ),
    "a notebook and a module": (["lab.ipynb", "helper.py"], {"one-student": 1, "notebooks": 1}),
}


@pytest.mark.parametrize(("names", "readings"), UNCLEAR.values(), ids=UNCLEAR)
def test_two_readings_are_shown_and_each_option_works(tmp_path, names, readings):
    files = {name: LAB if name.endswith(".ipynb") else b"" for name in names}
    with pytest.raises(GradingError, match="two ways") as refusal:
        read_zip(tmp_path, files)
    assert names[0] in str(refusal.value) or names[1] in str(refusal.value)
    for layout, count in readings.items():
        assert f"--layout {layout}: {LAYOUTS[layout]}, with {count} student" in str(refusal.value)
        assert len(read_zip(tmp_path, files, layout=layout).submissions) == count


def test_each_site_gives_its_own_id_and_the_name_to_reply_to(tmp_path):
    receipt = b"\xef\xbb\xbfName: Ada (A.) King (a_king)\r\nAssignment: Lab 5\r\n"
    downloads = {
        "1.zip": {"kim_LATE_12_9001_lab-2.ipynb": LAB, "anon_x7_9002_lab.ipynb": LAB},
        "2.zip": {
            "Bo_13_assignsubmission_file_/lab.ipynb": LAB,
            "Default group_assignsubmission_file_lab.ipynb": LAB,
        },
        "3.zip": {
            "Lab_5_a_king_attempt_2026-03-01-10-00-00_lab.ipynb": LAB,
            "Lab_5_a_king_attempt_2026-03-01-10-00-00.txt": receipt,
        },
        "4.zip": {"101-77 - Cy - Mar 2, 2026 120 PM - lab.ipynb": LAB},
        "5.zip": {"submission_metadata.yml": METADATA, "submission_71/lab.ipynb": LAB},
    }
    download = read_zip(tmp_path, {name: zipped(files) for name, files in downloads.items()})
    facts = {}
    for submission in download.submissions:
        [attempt] = submission.attempts
        facts[submission.student] = attempt.order, attempt.is_late, attempt.reply_to
    saved = 19800101000000
    assert facts == {
        Student("kim", "Canvas", "12"): ((9001, saved), True, "kim_LATE_12_9001_lab-2.ipynb"),
        Student("anon x7", "Canvas anonymous", "x7"): (
            (9002, saved),
            False,
            "anon_x7_9002_lab.ipynb",
        ),
        Student("Bo", "Moodle", "13"): ((0, saved), False, "Bo_13_assignsubmission_file_"),
        Student("Default group", "Moodle", "0"): (
            (0, saved),
            False,
            "Default group_assignsubmission_file",
        ),
        Student("Ada (A.) King", "Blackboard", "a_king"): ((0, 20260301100000), False, ""),
        Student("Cy", "Brightspace", "101"): ((0, 20260302132000), False, ""),
        Student("Ada King", "Gradescope", "ada@example.edu"): ((71, 20260301100000), False, ""),
        Student("No", "Gradescope", "007"): ((71, 20260301100000), False, ""),
    }
    assert download.strays == []


def test_classroom_is_known_by_the_name_of_its_zip(tmp_path):
    names = ["Ada King - 05_recursion", "bo", "05_recursion", "05_recursion(1)"]
    download = read_zip(tmp_path, {f"Lab 5/{name}.ipynb": LAB for name in names}, DRIVE)
    assert download.line == f"Read {tmp_path / DRIVE} as a Google Classroom download: 4 students."
    assert [(each.student, each.is_nameless) for each in download.submissions] == [
        (Student("05_recursion"), True),
        (Student("05_recursion(1)"), True),
        (Student("Ada King"), False),
        (Student("bo"), False),
    ]


def test_namesakes_in_two_sections_have_different_sources(tmp_path):
    download = read_zip(tmp_path, {"a/kim.ipynb": LAB, "b/kim.ipynb": LAB}, layout="notebooks")
    assert [(each.student, each.source) for each in download.submissions] == [
        (Student("kim"), tmp_path / "mine.zip" / "a"),
        (Student("kim"), tmp_path / "mine.zip" / "b"),
    ]


def test_one_notebook_is_known_by_its_place_if_it_has_no_name(tmp_path):
    lay_out(tmp_path, {"05_recursion.ipynb": LAB, "kim.ipynb": LAB, "helper.py": b""})
    download = read(tmp_path, tmp_path / "05_recursion.ipynb")
    [nameless] = download.submissions
    [kim] = read(tmp_path, tmp_path / "kim.ipynb").submissions
    assert download.layout == "one notebook"
    assert (nameless.is_nameless, nameless.source) == (True, tmp_path / "05_recursion.ipynb")
    assert (kim.is_nameless, kim.source) == (False, tmp_path)
    assert list(kim.attempts[0].work.files) == ["kim.ipynb"]


def test_an_updated_copy_of_the_course_is_one_student(tmp_path):
    folder = tmp_path / "my-notebooks"
    copy_course(current_course(), folder, with_solutions=True)
    kept = {"05_recursion-kept-1.ipynb": handed_out("05_recursion"), "results/x.ipynb": LAB}
    download = read(tmp_path, lay_out(folder, kept), skip=[folder / "results"])
    assert found(download) == [("my-notebooks", 15)]
    order = {each.file: each.order for each in download.submissions[0].attempts}
    assert order["05_recursion-kept-1.ipynb"] < order["05_recursion.ipynb"]


def test_an_empty_folder_is_a_student_and_the_teachers_files_are_not(tmp_path):
    files = {"ada/lab.ipynb": LAB, "roster.csv": b"", "solutions/lab.ipynb": LAB, ".env": b""}
    folder = lay_out(tmp_path / "class", files)
    (folder / "bo").mkdir()
    download = read(tmp_path, folder)
    assert found(download) == [("ada", 1), ("bo", 0)]
    assert download.submissions[1].attempts[0].problem == "Nothing was handed in."
    assert download.strays == ["roster.csv", "solutions"]


@pytest.mark.parametrize(
    ("files", "layout", "words"),
    [
        ({"notes.csv": b""}, None, "no submissions"),
        ({"ada.ipynb": LAB}, "moodle", "Leave out --layout"),
        ({"ada.ipynb": LAB}, "sakai", "There are canvas, moodle"),
        ({"submission_metadata.yml": b"[", "submission_1/a.ipynb": LAB}, None, "--layout folders"),
    ],
)
def test_what_has_no_reading_is_refused(tmp_path, files, layout, words):
    with pytest.raises(GradingError, match=words):
        read_zip(tmp_path, files, layout=layout)
