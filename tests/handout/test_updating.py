"""labkit update, and what labkit lab says of newer lessons."""

import json
import os
from pathlib import Path

import nbformat
import pytest

from labkit.cli import main
from labkit.handout.merging import NEW_STARTER
from tests.grading.handing_in import FACTORIAL, POWER, RECURSION, Notebook, grade_one, lay_out
from tests.test_releases import VERSION_2, from_git, released

FILE = f"{RECURSION}.ipynb"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("labkit.handout.launch.open_lab", lambda path, *_: not path.is_file())
    return run


def sources(notebook):
    return ["".join(cell["source"]) for cell in notebook.cells]


def saved(folder):
    return Notebook(folder / RECURSION)


def worked_in(notebook):
    notebook.cell("factorial")["source"] = FACTORIAL
    notebook.cells[0]["source"] = "My notes on the title"
    notebook.cells.remove(notebook.cell("power"))
    notebook.add("x = 1", POWER, "check(factorial)", before="check_power").add("last = 1")
    for number, cell in enumerate(notebook.cells):
        if "id" not in cell:
            cell.update(id=f"mine{number}", metadata={}, outputs=[], execution_count=None)
    return notebook


def test_her_work_moves_from_version_1_into_the_newer_lesson(tmp_path, run):
    old, folder = Notebook(), tmp_path / "my-notebooks"
    old.json = json.loads(released(f"notebooks/{FILE}"))
    old.cells = old.json["cells"]
    lay_out(folder, {FILE: worked_in(old)})
    assert f"newer version of {FILE}." in run("lab")
    assert "Reload Notebook from Disk" in run("update")
    assert (folder / f"{RECURSION}-kept-1.ipynb").read_bytes() == bytes(old)
    new = saved(folder)
    nbformat.validate(new.json)
    assert ["".join(new.cell(name)["source"]) for name in ("power", "factorial")] == [
        POWER,
        FACTORIAL,
    ]
    added = [
        "".join(cell["source"]) for cell in new.cells if cell["id"] not in str(Notebook().cells)
    ]
    notes = [text for text in added if NEW_STARTER in text]
    assert "".join(Notebook().cell("power")["source"]) in notes[0]
    added = [text for text in added if text not in notes]
    assert added == ["My notes on the title", "x = 1", "check(factorial)", "last = 1"]
    assert len(new.cells) == len(Notebook().cells) + 4 + len(notes)
    assert len(set(sources(Notebook())) - set(sources(new))) == 2
    assert "newer" not in run("lab") and "Nothing needs updating" in run("update")
    lay_out(folder, {FILE: old})  # as an open tab would, with Overwrite
    assert "newer" in run("lab")
    assert "kept-2" in run("update")


@pytest.mark.parametrize("commit", ["6acbb85", "2ecddcc", VERSION_2])
def test_untouched_released_notebooks_become_the_lessons(tmp_path, run, commit):
    paths = from_git(commit, "ls-tree", "--name-only", commit, "notebooks/").decode().split()
    stems = [Path(path).stem for path in paths if path.endswith(".ipynb")]
    for stem in stems:
        old = from_git(commit, "show", f"{commit}:notebooks/{stem}.ipynb")
        lay_out(tmp_path, {f"{stem}.ipynb": old})
    run("update")
    for stem in stems:
        assert sources(Notebook(tmp_path / stem)) == sources(Notebook(stem))


def test_a_released_notebook_that_she_has_rearranged_keeps_its_marks(tmp_path, run):
    lay_out(tmp_path, {FILE: from_git(VERSION_2, "show", f"{VERSION_2}:notebooks/{FILE}")})
    old = saved(tmp_path)
    old.cell("factorial")["source"] = f"{FACTORIAL}\n{POWER}"  # She has merged two cells.
    old.cells.remove(old.cell("power"))
    old.cell("hint_power")["source"] = "hint(power)"
    course = lay_out(tmp_path / "course", {"course.toml": b'notebooks = ["05"]'})
    lay_out(course, {FILE: Notebook().add("'a newer cell'")})
    lay_out(tmp_path / "mine", {FILE: old})
    run("update", "mine", "--course", course)
    new = saved(tmp_path / "mine")
    assert "'a newer cell'" in sources(new)
    scores = grade_one(tmp_path, new, course=course / "course.toml")
    assert {name for name in scores if scores[name]["status"] == "passed"} == {"factorial", "power"}


def test_a_class_of_her_own_outlives_a_new_exercise_of_the_same_name(tmp_path, run):
    lesson, file = "06_blackjack", "06_blackjack.ipynb"
    lay_out(tmp_path, {file: from_git(VERSION_2, "show", f"{VERSION_2}:notebooks/{file}")})
    old = Notebook(tmp_path / lesson)
    old.cell("hand_value")["source"] = (
        "class Hand(list):\n"
        "    def best(self):\n"
        "        values = [1 if c.value == 14 else min(c.value, 10) for c in self]\n"
        "        return sum(values) + (10 if 1 in values and sum(values) < 12 else 0)\n"
        "def hand_value(cards):\n"
        "    return Hand(cards).best()"
    )
    lay_out(tmp_path, {file: old})
    run("update")
    new = Notebook(tmp_path / lesson)
    assert [text.startswith("class Hand") for text in sources(new)].count(True) == 1
    assert grade_one(tmp_path, new)["hand_value"]["status"] == "passed"


def test_her_own_edits_are_not_a_newer_lesson(tmp_path, run):
    run("lab")
    folder = tmp_path / "my-notebooks"
    mine = worked_in(saved(folder))
    del mine.cells[3:20]
    lay_out(folder, {FILE: mine, "01_string_deck.ipynb": b"{"})
    assert "newer" not in run("lab")
    assert "01_string_deck.ipynb is cut short or damaged" in run("update")
    assert (folder / FILE).read_bytes() == bytes(mine) and not list(folder.glob("*kept*"))


def test_a_later_hand_out_updates_lessons_and_files(tmp_path, run, monkeypatch):
    toml = b'notebooks = ["05"]\nfiles = ["a.txt", "b.txt"]\n'
    course = lay_out(tmp_path / "course", {"course.toml": toml, "a.txt": b"1", "b.txt": b"1"})
    lay_out(course, {FILE: Notebook().add("week = 1")})
    run("new", "first", "--course", course)
    monkeypatch.chdir(tmp_path / "first")
    run("lab")
    mine = tmp_path / "first" / "my-notebooks"
    work = saved(mine)
    work.cell("factorial")["source"] = FACTORIAL
    lay_out(mine, {FILE: work, "b.txt": b"hers"})
    assert "newer" not in run("lab") + run("lab", "--course", course)

    later = {"course.toml": toml + b"[points]\npower = 9", "a.txt": b"2"}
    lay_out(course, later | {FILE: Notebook().add("week = 1", "week = 2")})
    os.utime(course / FILE, (0, (course / FILE).stat().st_mtime + 60))
    run("new", tmp_path / "second", "--course", course)
    assert f"of {FILE}, a.txt, course.toml." in run("lab", "--course", "../second")
    run("update", "--course", "../second")
    assert sources(saved(mine)) == [*sources(work), "week = 2"]
    assert [(mine / n).read_bytes() for n in ("a.txt", "a-kept-1.txt", "b.txt")] == [
        b"2",
        b"1",
        b"hers",
    ]
    assert b"power = 9" in (mine / "course.toml").read_bytes()

    assert "newer" not in run("lab")  # The hand-out here is now the older one.
    assert "already has a later hand-out" in run("update", status=1)
    monkeypatch.chdir(tmp_path)
    assert "newer" not in run("lab", mine) and len(list(mine.glob("0*.ipynb"))) == 2
    assert "cannot be updated from itself" in run("update", mine, status=1)


def test_a_folder_with_no_lessons_is_refused(tmp_path, run):
    assert "There are no lessons" in run("update", status=1)
    assert list(tmp_path.iterdir()) == []
