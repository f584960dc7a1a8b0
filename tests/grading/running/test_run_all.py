"""She earns at least what her summary shows in a real kernel. The notebooks are model-written."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from labkit import pictures_folder
from tests.grading.handing_in import (
    BLACKJACK,
    FACTORIAL,
    RECURSION,
    Notebook,
    grade_class,
    lay_out,
    zipped,
)

USES_ONE = FACTORIAL.replace("return 1", "return ONE")
BIG_TABLE = "TABLE = []\nfor n in range(1_500_000):\n    one = 1\n    TABLE.append(one)"
FROM_FILE = "ONE = int(open('data/one.txt').read())"


def short(*cells):
    """Only these cells, since a kernel takes seconds over a whole lesson."""
    return Notebook.of_cells("from labkit import summary", *cells, f"summary({RECURSION!r})")


def continued_class():
    notebook = Notebook.solved(BLACKJACK)
    game = notebook.cell("MyBlackJack")
    game["source"], rest = game["source"].split("    def stand(")
    return notebook.add(f"class MyBlackJack(MyBlackJack):\n    def stand({rest}", before="my_game")


def own_pictures():
    notebook = Notebook.solved("03_image_deck")
    side = "def visible_side(card, face_up, pictures):\n"
    side += "    return pictures[str(card) if face_up else BACK]"
    back = "import os\nBACK = os.listdir('my_cards')[0].removesuffix('.png')"
    notebook.cell("visible_side")["source"] = f"{back}\n{side}"
    return notebook, {"my_cards/back.png": (pictures_folder() / "back.png").read_bytes()}


ODD = {
    "a class continued in a second cell": (continued_class(), {}),
    "her own my_cards folder": own_pictures(),
    "a function that wraps its earlier self": (
        short(FACTORIAL, "first = factorial\ndef factorial(n):\n    return first(int(n))"),
        {},
    ),
    "a scratch copy below the summary": (short(FACTORIAL).add("def factorial(n): return 0"), {}),
    "writefile and an import": (
        short(f"%%writefile mine.py\n{FACTORIAL}", "from mine import factorial"),
        {},
    ),
    "a helper file": (short("from mine import *"), {"mine.py": FACTORIAL.encode()}),
    "a file that is run": (short("%run mine.py"), {"mine.py": FACTORIAL.encode()}),
    "a big table": (short(BIG_TABLE, FACTORIAL.replace("return 1", "return TABLE[1_499_999]")), {}),
    "a shell command": (short("lines = !echo 1\nONE = int(lines[0])", USES_ONE), {}),
    "an earlier output": (short("3 - 2", "ONE = _", USES_ONE), {}),
    "await": (short("import asyncio\nONE = await asyncio.sleep(0, 1)", USES_ONE), {}),
    "a zip of data": (
        short("import zipfile\nONE = int(zipfile.ZipFile('d.zip').read('a'))", USES_ONE),
        {"d.zip": zipped({"a": b"1"})},
    ),
    "a slip below the summary that breaks every check": (
        short(FACTORIAL).add("import random\nrandom.seed = 5"),
        {},
    ),
    "data that is changed below the summary": (
        short("ONES = [1]", FACTORIAL.replace("return 1", "return ONES[0]")).add("ONES.clear()"),
        {},
    ),
}


def shown_by_summary(notebook, folder):
    cells = [cell for cell in notebook.cells if cell["cell_type"] == "code"]
    cells = [nbformat.v4.new_code_cell("".join(cell["source"])) for cell in cells]
    client = NotebookClient(nbformat.v4.new_notebook(cells=cells), store_widget_state=False)
    outputs = str(client.execute(cwd=str(folder)).cells)
    return float(re.search(r"You have ([\d.]+) of", outputs)[1])


@pytest.mark.parametrize(("notebook", "files"), ODD.values(), ids=ODD)
def test_an_odd_but_honest_notebook(tmp_path, monkeypatch, notebook, files):
    monkeypatch.setattr("builtins._", None, raising=False)  # As at a teacher's Python prompt.
    (tmp_path / "hers").mkdir()
    shown = shown_by_summary(notebook, lay_out(tmp_path / "hers", files))
    handed_in = {f"ada/{name}": data for name, data in (files | {"lab.ipynb": notebook}).items()}
    assert float(grade_class(tmp_path, handed_in)["ada"]["total"]) == shown > 0


@pytest.mark.parametrize("damage", ["1 / 0", "oops(", "while True: pass", "import os; os._exit(1)"])
def test_a_damaged_cell_costs_nothing_else_in_run_all(tmp_path, damage):
    notebook = short(damage, f"%%writefile mine.py\n{FACTORIAL}", "from mine import factorial")
    assert grade_class(tmp_path, {"ada.ipynb": notebook}, timeout=3)["ada"]["total"] == "3"


NEEDS_FILES = short(FROM_FILE, "import helper", USES_ONE.replace("n - 1", "n - helper.STEP"))
ONE, HELPER = b"1", b"STEP = 1"
BESIDE = {"lab.ipynb": NEEDS_FILES, "helper.py": HELPER, "data/one.txt": ONE}
MOODLE = "ada_7_assignsubmission_file"
UPLOADS = {
    "a zip of her folder": {"ada.zip": zipped({f"my work/{n}": d for n, d in BESIDE.items()})},
    "Canvas, a second time": {
        "ada_5_91_lab-1.ipynb": NEEDS_FILES,
        "ada_5_92_helper-1.py": HELPER,
        "ada_5_93_data-1.zip": zipped({"data/one.txt": ONE}),
    },
    "Moodle, with a folder's contents in a zip": {
        f"{MOODLE}/lab.ipynb": NEEDS_FILES,
        f"{MOODLE}/helper.py": HELPER,
        f"{MOODLE}/data.zip": zipped({"one.txt": ONE}),
    },
    "the notebook in a zip, and a file outside it": {
        "ada/lab.zip": zipped({"lab.ipynb": NEEDS_FILES, "data/one.txt": ONE}),
        "ada/helper.py": HELPER,
    },
}


@pytest.mark.parametrize("files", UPLOADS.values(), ids=UPLOADS)
def test_her_files_are_beside_her_notebook_and_beside_no_other(tmp_path, files):
    grades = grade_class(tmp_path, files | {"bob.ipynb": NEEDS_FILES})
    assert {name: row["total"] for name, row in grades.items()} == {"ada": "3", "bob": "0"}


def test_the_teachers_files_are_there_unless_she_hands_in_her_own(tmp_path):
    given = {"course.toml": b'files = ["data", "helper.py"]', "data/one.txt": ONE}
    course = lay_out(tmp_path / "course", given | {"helper.py": HELPER}) / "course.toml"
    files = {"ada/lab.ipynb": NEEDS_FILES, "bob/lab.ipynb": NEEDS_FILES, "bob/data/one.txt": b"0"}
    grades = grade_class(tmp_path, files, course=course)
    assert (grades["ada"]["total"], grades["bob"]["total"]) == ("3", "0")


def test_an_exercise_that_she_registers_again_keeps_the_teachers_check(tmp_path):
    easier = "from labkit.exercises import Exercise, register\n"
    easier += f"register(Exercise(name='factorial', notebook={RECURSION!r}, points=9, "
    easier += "solution=lambda n: 1, cases=lambda: [(0,)]))"
    notebook = short(easier, "def factorial(n): return 1")
    assert grade_class(tmp_path, {"ada.ipynb": notebook})["ada"]["total"] == "0"
