"""Each notebook goes with its own files, and with nothing else."""

from hashlib import sha256

import pytest

from labkit.grading.submissions import attempts as attempts_module
from labkit.grading.submissions import unpacking
from tests.grading.submissions.downloads import (
    LAB,
    OTHER_LAB,
    RECURSION,
    attempts,
    contents,
    handed_out,
    notebook,
    own_attempts,
    read_zip,
    zipped,
)

BLACKBOARD = "Lab 5_ada_attempt_2026-03-0"
BRIGHTSPACE = "1-7 - Ada - Mar "
SAME_WORK = {
    "a folder": {"ada/lab.ipynb": LAB, "ada/helper.py": b"1"},
    "a zip": {"bo.zip": zipped({"lab.ipynb": LAB, "helper.py": b"1"})},
    "Canvas": {"ada_1_2_lab-2.ipynb": LAB, "ada_1_3_helper-2.py": b"1"},
    "Canvas, zipped": {"ada_1_2_work.zip": zipped({"lab.ipynb": LAB}), "ada_1_3_helper.py": b"1"},
    "flat Moodle": {
        "Ada_1_assignsubmission_file_lab.ipynb": LAB,
        "Ada_1_assignsubmission_file_helper.py": b"1",
    },
    "Blackboard": {
        f"{BLACKBOARD}1-10-00-00_lab.ipynb": LAB,
        f"{BLACKBOARD}1-10-00-00_helper.py": b"1",
        f"{BLACKBOARD}1-10-00-00.txt": b"Name: Ada (ada)",
    },
    "Brightspace": {
        f"{BRIGHTSPACE}1, 2026 1000 AM - lab.ipynb": LAB,
        f"{BRIGHTSPACE}1, 2026 1000 AM - helper.py": b"1",
    },
}


@pytest.mark.parametrize("files", SAME_WORK.values(), ids=SAME_WORK)
def test_the_work_is_the_same_however_it_came(tmp_path, files):
    [attempt] = attempts(tmp_path, files)
    assert (attempt.work.lesson, attempt.work.notebook) == (RECURSION, "lab.ipynb")
    assert contents(attempt) == {"lab.ipynb": LAB, "helper.py": b"1"}
    assert attempt.work.files["helper.py"] == tmp_path / "scratch" / sha256(b"1").hexdigest()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"{BLACKBOARD}1-10-00-00_{{}}", f"{BLACKBOARD}2-10-00-00_{{}}"),
        (f"{BRIGHTSPACE}1, 2026 1000 AM/{{}}", f"{BRIGHTSPACE}2, 2026 1000 AM - {{}}"),
    ],
)
def test_attempts_at_a_site_keep_their_own_files(tmp_path, first, second):
    files = {first.format("lab.ipynb"): LAB, first.format("a.py"): b"1", first.format("b.py"): b""}
    files |= {second.format("lab.ipynb"): LAB, second.format("a.py"): b"2"}
    early, late = sorted(attempts(tmp_path, files), key=lambda attempt: attempt.order)
    assert contents(early) == {"lab.ipynb": LAB, "a.py": b"1", "b.py": b""}
    assert contents(late) == {"lab.ipynb": LAB, "a.py": b"2"}


def test_a_resubmission_to_canvas_keeps_its_own_helper(tmp_path):
    files = {"ada_1_11_lab.ipynb": LAB, "ada_1_12_a.py": b"1"}
    files |= {"ada_1_13_lab-2.ipynb": LAB, "ada_1_14_a-2.py": b"2"}
    assert [contents(each)["a.py"] for each in attempts(tmp_path, files)] == [b"1", b"2"]


def test_two_zips_of_work_keep_their_own_files(tmp_path):
    files = {"1.zip": zipped({"lab.ipynb": LAB, "a.py": b""}), "2.zip": zipped({"lab.ipynb": LAB})}
    assert [len(each.work.files) for each in own_attempts(tmp_path, files)] == [2, 1]


def test_what_was_uploaded_separately_goes_beside_the_notebook(tmp_path):
    [attempt] = attempts(
        tmp_path,
        {
            "ada_1_2_work.zip": zipped({"in/lab.ipynb": LAB, "tools.py": b""}),
            "ada_1_3_data-2.csv": b"",
            "ada_1_4_cards-2.zip": zipped({"ace.png": b""}),
        },
    )
    beside = ["lab.ipynb", "data.csv", "data-2.csv", "cards.zip", "ace.png", "cards/ace.png"]
    assert set(attempt.work.files) == {"tools.py", *(f"in/{name}" for name in beside)}


def test_hidden_files_come_too_but_not_clutter(tmp_path):
    clutter = [".git/HEAD", ".venv/x", ".DS_Store", "__pycache__/a.pyc", ".pytest_cache/x"]
    files = dict.fromkeys([".secret", ".data/n.txt", *clutter], b"") | {"lab.ipynb": LAB}
    [attempt] = own_attempts(tmp_path, files)
    assert set(attempt.work.files) == {"lab.ipynb", ".secret", ".data/n.txt"}


def test_other_work_comes_only_if_the_code_mentions_it(tmp_path):
    files = {
        "lab.ipynb": notebook("def power(): pass", "%run four.ipynb"),
        "four.ipynb": notebook("def win_chance(): pass", "import six"),
        "six.ipynb": notebook("def settle(): pass"),
        "unrelated.ipynb": OTHER_LAB,
        "a-kept-1.py": b"",
    }
    found = {each.file: set(each.work.files) for each in own_attempts(tmp_path, files)}
    assert found["lab.ipynb"] == {"lab.ipynb", "four.ipynb", "six.ipynb"}
    assert found["unrelated.ipynb"] == {"unrelated.ipynb"}


def test_only_a_real_copy_of_the_solution_is_one(tmp_path):
    solution = handed_out(f"solutions/{RECURSION}")
    files = {"solutions/ours.ipynb": solution, "solutions/own.ipynb": LAB, "moved.ipynb": solution}
    found = [each.file for each in own_attempts(tmp_path, files) if each.is_solution]
    assert found == ["solutions/ours.ipynb"]


def test_a_file_that_is_too_large_gets_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "FILE_LIMIT", 1_000_000)
    [attempt] = own_attempts(tmp_path, {"lab.ipynb": LAB, "film.mp4": bytes(2_000_000)})
    assert list(attempt.work.files) == ["lab.ipynb"]
    assert attempt.notes == (
        "film.mp4 is 2 MB, and the limit is 1 MB, so it was not put beside the notebook.",
    )


def test_each_unreadable_file_is_an_attempt_beside_the_work(tmp_path):
    files = {"lab.ipynb": LAB, "old.ipynb": b"", "all.zip": b"PK\3\4", "data.npz": b"PK\3\4"}
    problems = [each.problem for each in own_attempts(tmp_path, files) if not each.work]
    assert problems == ["old.ipynb is empty.", "all.zip is cut short or damaged."]


def test_a_student_with_nothing_to_grade_can_still_be_answered(tmp_path):
    name = "ada_LATE_1_2_lab.ipynb"
    [attempt] = attempts(tmp_path, {name: handed_out("07_beat_the_dealer")})
    assert attempt.problem == f"No lesson with points was handed in, only {name}."
    assert (attempt.work, attempt.reply_to, attempt.is_late) == (None, name, True)


def test_too_many_notebooks_cost_only_their_student(tmp_path, monkeypatch):
    monkeypatch.setattr(attempts_module, "NOTEBOOK_LIMIT", 1)
    files = {"ada/a.ipynb": LAB, "ada/b.ipynb": OTHER_LAB, "bo/a.ipynb": LAB}
    ada, bo = read_zip(tmp_path, files).submissions
    assert "the limit" in ada.attempts[0].problem and bo.attempts[0].work
