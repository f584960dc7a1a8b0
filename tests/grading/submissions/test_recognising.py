"""A notebook is one lesson, and work from a hand-out needs its course."""

import json

import pytest

from labkit.course import load_course
from labkit.exercises.current import current_course
from labkit.grading.marks import GradingError
from labkit.grading.submissions.recognising import Recogniser
from labkit.handout.commands import copy_course, update_copy
from tests.grading.submissions.downloads import (
    ACEY_DEUCY,
    BLACKJACK,
    LAB,
    RECURSION,
    SHUFFLES,
    handed_out,
    lay_out,
    notebook,
    own_attempts,
    read,
    read_zip,
)

TWO_SHUFFLES = ["def shuffle_deck(deck): pass", "def fair_shuffle(deck): pass"]


def lesson_of(data):
    return Recogniser(current_course()).recognise(data).lesson


def test_each_real_notebook_is_its_own_lesson_and_no_other():
    recogniser = Recogniser(current_course())
    for lesson in current_course().lessons:
        for name in (lesson, f"solutions/{lesson}"):
            recognised = recogniser.recognise(handed_out(name))
            assert (recognised.lesson, recognised.other_lessons) == (lesson, [])
            assert not recognised.needs_course


@pytest.mark.parametrize("record", ["edition", "summary", "id"])
def test_each_record_counts_for_more_than_the_definitions(record):
    data = json.loads(notebook("def settle(): pass", *TWO_SHUFFLES))
    assert lesson_of(json.dumps(data).encode()) == SHUFFLES
    if record == "edition":
        data["metadata"] = json.loads(handed_out(BLACKJACK))["metadata"]
    elif record == "summary":
        data["cells"].append({"source": f'summary("{BLACKJACK}")\n# summary("{SHUFFLES}")'})
    else:
        data["cells"][0]["id"] = "settle"
    assert lesson_of(json.dumps(data).encode()) == BLACKJACK


def test_shuffles_in_a_blackjack_notebook_are_no_attempt_at_their_lesson(tmp_path):
    data = json.loads(handed_out(BLACKJACK))
    data["cells"] += [{"source": source} for source in TWO_SHUFFLES]
    [attempt] = own_attempts(tmp_path, {f"{SHUFFLES}.ipynb": json.dumps(data).encode()})
    assert attempt.work.lesson == BLACKJACK
    assert f"Answers to {SHUFFLES} count only in a notebook of their own." in attempt.notes[0]


def test_a_notebook_that_was_emptied_goes_by_its_new_code():
    data = json.loads(handed_out(RECURSION))
    data["cells"] = [{"source": "def win_chance(): pass", "id": ["not", "text"]}]
    assert lesson_of(json.dumps(data).encode()) == ACEY_DEUCY


def test_work_from_a_hand_out_is_refused_without_a_course(tmp_path):
    lay_out(tmp_path, {"course.toml": b"[points]\npower = 9", "empty/course.toml": b""})
    copy_course(load_course(tmp_path / "course.toml"), tmp_path / "ada")
    path = tmp_path / "ada" / f"{RECURSION}.ipynb"
    with pytest.raises(GradingError, match=r"add --course.* An empty course\.toml"):
        read(tmp_path, path)
    assert read(tmp_path, path, load_course(tmp_path / "empty" / "course.toml")).submissions


def test_an_update_from_a_hand_out_brings_its_stamp(tmp_path):
    old = json.loads(handed_out(RECURSION))
    old["metadata"]["labkit_edition"] = "older"
    lay_out(tmp_path, {"course.toml": b"", f"ada/{RECURSION}.ipynb": json.dumps(old).encode()})
    update_copy(load_course(tmp_path / "course.toml"), tmp_path / "ada")
    with pytest.raises(GradingError, match="handed out with a course file"):
        read(tmp_path, tmp_path / "ada" / f"{RECURSION}.ipynb")


@pytest.mark.parametrize(
    "files",
    [
        {"ada_1_2_lab.ipynb": LAB, "ada_1_3_course.toml": b"[handed_out]\nchanged = 1"},
        {"ada.ipynb": b'{"cells": [{"cell_type": "markdown", "id": "dropped_power"}]}'},
    ],
)
def test_an_older_hand_out_is_known_by_what_it_has(tmp_path, files):
    with pytest.raises(GradingError, match="handed out with a course file"):
        read_zip(tmp_path, files)
