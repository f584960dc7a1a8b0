"""After an update, Run All earns what it did before, however she has rearranged her notebook."""

import copy
import random
import sys
from types import ModuleType

import pytest

from labkit.handout.editions import record_of
from labkit.handout.merging import NEW_STARTER, NOT_ADDED, Merge

NAMES = ["first", "second", "third", "fourth", "fifth"]
RIGHT = "def {}(n):\n    return n + 10"
HER_FILE = ModuleType("mine")
exec("\n".join(RIGHT.format(name) for name in NAMES), vars(HER_FILE))


def code(cell_id, source, **metadata):
    return {"cell_type": "code", "id": cell_id, "metadata": metadata, "source": source}


def section(name):
    starter = f'def {name}(n):\n    """Add ten."""\n    raise NotImplementedError()'
    return [
        {"cell_type": "markdown", "id": f"about_{name}", "metadata": {}, "source": f"# {name}"},
        code(f"example_{name}", f"ten_{name} = 10"),
        code(name, starter, nbgrader={"solution": True}),
        code(f"check_{name}", f"check({name!r})"),
        code(f"hint_{name}", f"# hint({name!r})"),
    ]


def lesson_of(cells):
    lesson = {"cells": copy.deepcopy(cells)}
    return lesson | {"metadata": record_of(lesson)}


def handed_out():
    cells = [code("imports", "from builtins import len as check, str as hint")]
    for name in NAMES:
        cells += section(name)
    return lesson_of(cells)


def find(cells, cell_id):
    return next((cell for cell in cells if cell["id"] == cell_id), None)


def answer(cells, name, chance):
    """Answer it in one of the ways that students do, or leave it."""
    cell, right = find(cells, name), RIGHT.format(name)
    elsewhere = [
        right,
        f"from mine import {name}",
        "from mine import *",
        f"import mine\n{name} = mine.{name}",
        f"{name} = lambda n: n + 10",
    ]
    way = chance.randrange(7)
    if way == 0:
        cell["source"] = chance.choice(elsewhere)
    elif way == 1:
        cell["source"] = f"def {name}(n):\n    return n + ten_{name}"
    elif way == 2:
        cells.insert(1, code(f"helper_{name}", f"def add_{name}(n):\n    return n + 10"))
        cell["source"] = f"def {name}(n):\n    return add_{name}(n)"
    elif way in (3, 4):
        cells.insert(chance.randint(1, len(cells)), code(f"my_{name}", chance.choice(elsewhere)))
        if way == 3:
            cells.remove(cell)
    elif way == 5:
        cell["source"] = right


def rearrange(cells, chance):
    """Merge, move, delete, copy or edit one cell."""
    first, second = chance.sample([cell for cell in cells[1:] if cell["cell_type"] == "code"], 2)
    way = chance.randrange(5)
    if way == 0:
        first["source"] += f"\n\n{second['source']}"
        cells.remove(second)
    elif way == 1:
        cells.remove(first)
        cells.insert(chance.randint(1, len(cells)), first)
    elif way == 2 and not first["id"].startswith("example"):
        cells.remove(first)
    elif way == 3:
        cells.insert(chance.randint(1, len(cells)), first | {"id": f"copy{chance.random()}"})
    else:
        first["source"] = first["source"].replace("# hint", "hint") + "\n# Mine."


def revised(chance):
    """A later version of the lesson, whose exercises ask for the same."""
    cells = handed_out()["cells"]
    cells[0]["source"] = "from builtins import len as check"
    cells = [cell for cell in cells if not cell["id"].startswith("hint")]
    for name in NAMES:
        way = chance.randrange(6)
        if way == 0:
            find(cells, name)["source"] = find(cells, name)["source"].replace("ten", "10")
        elif way == 1:
            cells.remove(find(cells, f"example_{name}"))
        elif way == 2:
            find(cells, f"example_{name}")["source"] = f"renamed_{name} = 10"
        elif way == 3:
            clash = code(f"new_{name}", f"def add_{name}(n):\n    return 0")
            cells.insert(chance.randint(1, len(cells)), clash)
        elif way == 4:
            its_cells = [cell for cell in cells if cell["id"].endswith(name)]
            cells = [cell for cell in cells if cell not in its_cells] + its_cells
    place = chance.randint(1, len(cells))
    cells[place:place] = section("sixth")[:-1]
    return lesson_of(cells)


def earned_by_run_all(notebook):
    variables = {}
    with pytest.MonkeyPatch.context() as patch:  # Only now: an update cannot see into her file.
        patch.setitem(sys.modules, "mine", HER_FILE)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                exec(cell["source"], variables)
    earned = set()
    for name in NAMES:
        try:
            if variables[name](1) == 11:
                earned.add(name)
        except (KeyError, NameError, NotImplementedError):
            pass
    return earned


def updated(notebook, lesson):
    return Merge(copy.deepcopy(notebook), lesson, "lab.ipynb").result()[0]


def sources(notebook):
    return [cell["source"] for cell in notebook["cells"]]


def test_run_all_earns_what_it_did_and_her_cells_keep_their_order():
    for seed in range(100):
        chance = random.Random(seed)
        hers = handed_out()
        for name in NAMES:
            answer(hers["cells"], name, chance)
        for _ in range(chance.randrange(4)):
            rearrange(hers["cells"], chance)
        lesson = revised(chance)
        after = updated(hers, lesson)

        assert earned_by_run_all(after) == earned_by_run_all(hers), seed
        written = [text for text in sources(hers) if text not in sources(handed_out())]
        assert [text for text in sources(after) if text in written] == written, seed
        assert find(after["cells"], "sixth") == find(lesson["cells"], "sixth"), seed
        assert not Merge(after, lesson, "lab.ipynb").is_due(unsure_too=True), seed


def test_an_untouched_notebook_becomes_the_lesson_even_if_its_sections_have_moved():
    for seed in range(20):
        lesson = revised(random.Random(seed))
        assert not Merge(handed_out(), lesson, "lab.ipynb").is_begun()
        assert sources(updated(handed_out(), lesson)) == sources(lesson), seed


def test_new_wording_is_shown_above_her_answer_and_only_there():
    hers, cells = handed_out(), handed_out()["cells"]
    for name in "first", "second":
        find(hers["cells"], name)["source"] = RIGHT.format(name)
    find(cells, "second")["source"] = task = 'def second(n):\n    """Add 10, and no more."""'
    after, remark = Merge(hers, lesson_of(cells), "lab.ipynb").result()
    [note] = [cell for cell in after["cells"] if NEW_STARTER in cell["source"]]
    assert note["cell_type"] == "markdown" and task in note["source"]
    assert sources(after)[after["cells"].index(note) + 1] == RIGHT.format("second")
    assert "in 1 place." in remark


@pytest.mark.parametrize(
    "elsewhere",
    [
        "%run mine.py",
        "exec(open('mine.py').read())",
        "%time 1\nfrom mine import third",
        "def third(n",
    ],
)
def test_a_starter_stays_away_when_her_answer_cannot_be_read_as_plain_python(elsewhere):
    hers = handed_out()
    hers["cells"].remove(find(hers["cells"], "third"))
    find(hers["cells"], "first")["source"] = elsewhere
    after = updated(hers, lesson_of([*handed_out()["cells"], code("more", "1")]))
    assert sources(after) == [*sources(hers), "1"]


def test_a_starter_that_she_deleted_by_mistake_comes_back():
    hers, lesson = handed_out(), lesson_of([*handed_out()["cells"], code("more", "1")])
    hers["cells"].remove(find(hers["cells"], "third"))
    assert sources(updated(hers, lesson)) == sources(lesson)


def test_a_new_cell_is_only_shown_if_it_would_replace_what_an_answer_uses():
    hers = handed_out()
    find(hers["cells"], "first")["source"] = "step = 10\nhand = 1\nfirst = lambda n: n + step"
    new_cells = [code("harmless", "hand = 2"), code("harmful", "step = 2")]
    *_, harmless, harmful = sources(updated(hers, lesson_of(handed_out()["cells"] + new_cells)))
    assert harmless == "hand = 2"
    assert NOT_ADDED in harmful and "step = 2" in harmful
