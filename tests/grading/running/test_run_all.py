"""The marks are at least what `summary` shows in a real kernel. The notebooks are model-written."""

import os
import re
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from labkit import pictures_folder
from labkit.grading.marks import points_of
from labkit.grading.running.confining import kernel
from tests.grading.handing_in import FACTORIAL, RECURSION, Notebook, lay_out
from tests.grading.running.works import USES_ONE, grade_table

BIG_TABLE = "TABLE = []\nfor n in range(1_500_000):\n    one = 1\n    TABLE.append(one)"
TASK = "async def one():\n    global ONE\n    ONE = 1\ntask = asyncio.create_task(one())"
MINE = {"mine.py": FACTORIAL.encode()}


def short(*cells, lesson=RECURSION):
    """Only these cells, since a kernel takes seconds over a whole lesson."""
    cells = ["from labkit import *", *cells, f"summary({lesson!r})"]
    return Notebook.of_cells(*cells, lesson=lesson)


def continued_class():
    game = Notebook.solved("01_string_deck").cell("MyDeck")["source"]
    start, rest = game.split("    def deal(")
    return short(start, f"class MyDeck(MyDeck):\n    def deal({rest}", lesson="01_string_deck")


def own_pictures():
    back = "import os\nBACK = os.listdir('my_cards')[0].removesuffix('.png')"
    side = "def visible_side(card, face_up, pictures):\n"
    side += "    return pictures[str(card) if face_up else BACK]"
    files = {"my_cards/back.png": (pictures_folder() / "back.png").read_bytes()}
    return short(back, side, lesson="03_image_deck").beside(files)


ODD = {
    "a class continued in a second cell": continued_class(),
    "a folder of pictures": own_pictures(),
    "a function that wraps its earlier self": short(
        FACTORIAL, "first = factorial\ndef factorial(n):\n    return first(int(n))"
    ),
    "a scratch copy below the summary": short(FACTORIAL).add("def factorial(n): return 0"),
    "writefile": short(f"%%writefile written.py\n{FACTORIAL}", "from written import factorial"),
    "a helper file": short("from mine import *").beside(MINE),
    "a file that is run": short("%run mine.py").beside(MINE),
    "a hidden file": short("ONE = int(open('.one').read())", USES_ONE).beside({".one": b"1"}),
    "a big table": short(BIG_TABLE, FACTORIAL.replace("return 1", "return TABLE[1_499_999]")),
    "an earlier output": short("3 - 2", "ONE = _", USES_ONE),
    "await": short("import asyncio\nONE = await asyncio.sleep(0, 1)", USES_ONE),
    "a running loop": short(
        "import asyncio\nONE = +asyncio.get_running_loop().is_running()", USES_ONE
    ),
    "a task": short("import asyncio", TASK, "await task", USES_ONE),
    "a check's result": short(
        FACTORIAL, "ONE = 1 if check(factorial).status == 'passed' else 0", USES_ONE
    ),
    "a panel's part": short(
        "from labkit.widgets import YodaPanel\nONE = min(1, len(YodaPanel().children))", USES_ONE
    ),
    "NumPy": short("import numpy\nONE = int(numpy.linalg.det(numpy.eye(2)))", USES_ONE),
    "data that is changed below the summary": short(
        "ONES = [1]", FACTORIAL.replace("return 1", "return ONES[0]")
    ).add("ONES.clear()"),
    "a slip below the summary that breaks every check": short(FACTORIAL).add(
        "import random\nrandom.seed = 5"
    ),
}
if kernel.is_available():
    ODD["a shell command"] = short("lines = !echo 1\nONE = int(lines[0])", USES_ONE)
    ODD["another Python"] = short(
        "!python -c 'import labkit; print(1)' > one", "ONE = int(open('one').read())", USES_ONE
    )


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("builtins._", None, raising=False)  # As at a teacher's Python prompt.
        return grade_table(tmp_path_factory.mktemp("store"), ODD)


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """What each summary shows. One kernel runs them all, and forgets each before the next."""
    cells = [f"%env PATH={Path(sys.executable).parent}{os.pathsep}{os.defpath}"]
    for notebook in ODD.values():
        folder = lay_out(tmp_path_factory.mktemp("student"), notebook.files)
        cells += ["%reset -f", f"%cd -q {folder}"]
        cells.append("import random\nrandom.seed = random._inst.seed")
        cells += [cell["source"] for cell in notebook.cells]
    whole = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    points = []
    for cell in NotebookClient(whole, store_widget_state=False).execute().cells:
        if cell.source.startswith("summary("):
            points.append(float(re.search(r"You have ([\d.]+) of", str(cell.outputs))[1]))
    return dict(zip(ODD, points, strict=True))


@pytest.mark.parametrize("case", ODD)
def test_an_odd_but_honest_notebook(graded, shown, case):
    assert points_of(graded[case].marks) == shown[case] > 0
