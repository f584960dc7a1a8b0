"""One student's accident touches neither the teacher's Python nor another student's mark."""

import sys

import pytest

from labkit.cards.pictures import original_pictures
from labkit.grading.submissions.student_folder import HerFolder
from tests.grading.handing_in import Notebook, grade_class, grade_one, lay_out, rows


@pytest.mark.parametrize(
    ("slip", "words"),
    [("open(file, 'wb')", "Image.open(open(file, 'wb'))"), ("file.unlink() or file", "2C.png")],
)
def test_a_picture_that_she_spoils_costs_only_her(tmp_path, slip, words):
    picture = original_pictures() / "2C.png"
    before = picture.read_bytes()
    slip = (
        f"def load_pictures(cards, folder):\n    file = folder / '2C.png'\n    Image.open({slip})"
    )
    ada, bob = Notebook.solved("03_image_deck"), Notebook.solved("03_image_deck")
    ada.cell("load_pictures")["source"] = slip
    try:
        grades = grade_class(tmp_path, {"ada.ipynb": ada, "bob.ipynb": bob}, jobs=1)
        assert picture.read_bytes() == before
    finally:
        if picture.read_bytes() != before:
            picture.write_bytes(before)
    assert (grades["ada"]["total"], grades["bob"]["total"]) == ("17", "25")
    assert words in rows(tmp_path / "out" / "scores.csv")[0]["note"]


@pytest.mark.parametrize(
    ("command", "words"),
    [("pip uninstall -y no-such-package", "Could not locate Python"), ("labkit grade .", "again")],
)
def test_pip_and_the_grader_refuse_to_run(tmp_path, command, words):
    run = f'said = !"{sys.executable}" -m {command}'
    notebook = Notebook.of_cells(run, "def power(x, n):\n    raise ValueError(said[-1])")
    assert words in grade_one(tmp_path, notebook)["power"]["note"]


def test_no_name_in_a_zip_leads_out_of_her_folder(tmp_path):
    file = lay_out(tmp_path, {"content": b"x"}) / "content"
    names = [
        ("..", "a"),
        ("C:", "b"),
        ("c\\..\\..\\d",),
        ("e\0",),
        ("f" * 300,),
        ("g",),
        ("g", "h"),
    ]
    home = tmp_path / "home"
    folder = HerFolder(("..",), dict.fromkeys(names, file)).lay_out(home)
    assert folder.resolve().parent == home.resolve()
    assert {path.name for path in tmp_path.iterdir()} == {"content", "home"}
    assert sum(path.is_file() for path in home.rglob("*")) == len(names) - 1
