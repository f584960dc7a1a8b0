"""Every edit that a lesson or the students' page asks for works, and leaves Run All working.

To add one, add a `LessonEdit` to EDITS. Each lesson is run twice, in a new kernel each time: as
it is handed out, and with its answers in. An edit is made in whichever copies have its `old` text.
"""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from labkit import pictures_folder
from labkit.handout.outputs import run_cells

ROOT = Path(__file__).parents[1]
STUDENTS_PAGE = (ROOT / "docs" / "students.md").read_text(encoding="utf-8")
OWN_CARDS = re.search(r"```python\n(.*?)```", STUDENTS_PAGE, re.DOTALL)[1]
RAISE = "raise NotImplementedError()"
SHOWN = "Out[max(Out)]"  # What the edited cell has just shown.
PROBLEM = f"{SHOWN}.footer.problem"
RECORDED = f"{SHOWN}.recordings[0].problem"


class LessonEdit(NamedTuple):
    words: str  # Quoted from the lesson, or from the students' page.
    cell: str  # Its id.
    old: str
    new: str
    shows: str = ""  # A pattern to find in the output, or the error, of the cell and of `then`.
    then: str = ""  # Code that does what she is told to do next, such as to click.
    undone: bool = False  # She is told to change it back, or the next edit is made in its place.


EDITS = {
    "01_string_deck": [
        LessonEdit(
            "`print`\nworks inside your functions",
            "card_name",
            RAISE,
            'print("rank", rank)\n    return "2C"',
            "not yet.*Your code printed:\\s+rank 1",
            then="check(card_name)",
        ),
        LessonEdit("Change the 15 to 13", "rows_panel", "15", "13"),
        LessonEdit(
            "Put that in place of the `raise` line",
            "test_in_rows",
            RAISE,
            "assert in_rows([1, 2, 3, 4], 2) == [[1, 2], [3, 4]]",
            "right, and catch 2 of 3",
            then="check(test_in_rows).feedback",
        ),
        LessonEdit("change the 12 to 7", "first_if", "12", "7", "low"),
    ],
    "02_shuffle_and_sort": [
        LessonEdit(
            "delete the line `cards[last] = held`",
            "ends_player",
            "    cards[last] = held\n",
            "",
            "2♥|2H",
            then=RECORDED,
        ),
        LessonEdit(
            "let every swap pick from the *whole* deck",
            "fair_shuffle",
            "randrange(i, len(cards))",
            "randrange(len(cards))",
            "Not well shuffled",
            then="ShuffleTester(fair_shuffle).footer.status",
            undone=True,
        ),
        LessonEdit(
            "Take the `- 1` away to see the error", "bdd52441", "- 1", "", "IndexError", "", True
        ),
        LessonEdit(
            "if it stops after a pass in which it swapped nothing",
            "bubble_sort",
            "        for i in range(end):\n            if cards[i].rank > cards[i + 1].rank:\n"
            "                cards[i], cards[i + 1] = cards[i + 1], cards[i]\n",
            "        swaps = 0\n"
            "        for i in range(end):\n            if cards[i].rank > cards[i + 1].rank:\n"
            "                cards[i], cards[i + 1] = cards[i + 1], cards[i]\n"
            "                swaps += 1\n        if swaps == 0:\n            return\n",
            "'passed', 3",
            then="check(bubble_sort).status, record(bubble_sort, parse_cards('2H 3H 4H 5H'))"
            ".comparisons",
        ),
        LessonEdit(
            "Change `selection_sort` to `bubble_sort`",
            "deck_panel",
            "selection_sort",
            "bubble_sort",
        ),
        LessonEdit(
            "or `shuffle_deck` to `fair_shuffle`", "deck_panel", "shuffle_deck", "fair_shuffle"
        ),
        LessonEdit("change `i > 0` to `i > 1`", "insertion_player", "i > 0", "i > 1", undone=True),
        LessonEdit(
            "delete the line `cards.insert(i, card)`",
            "insertion_player",
            "        cards.insert(i, card)\n",
            "",
            "IndexError",
            then=RECORDED,
            undone=True,
        ),
        LessonEdit(
            "write `, insertion_sort` after `bubble_sort`",
            "growth_plot",
            "bubble_sort",
            "bubble_sort, insertion_sort",
            "your insertion_sort makes",
            then=f"{SHOWN}.order.value = 'Nearly sorted'\n{SHOWN}.footer.status",
        ),
    ],
    "03_image_deck": [
        LessonEdit('change `"TD"` to `"KH"`', "91af43d9", '"TD"', '"KH"', "KeyError", undone=True),
        LessonEdit(
            "you paste the king first",
            "4a5d05f8",
            "canvas.paste(back, (20, 20), back)\ncanvas.paste(king, (120, 20), king)",
            "canvas.paste(king, (120, 20), king)\ncanvas.paste(back, (20, 20), back)",
        ),
        LessonEdit("Then delete the `#` and run the cell", "own_cards", "#", "", "DeckPanel"),
        LessonEdit(
            "and hand it to a panel",
            "own_cards",
            ' DeckPanel(images=load_images("my_cards"))',
            OWN_CARDS,
            "BlackJackTable",
        ),
    ],
    "04_acey_deucy": [
        LessonEdit(
            "Move it to just above the `if`, indented as far as the `if`",
            "1c8bd7e0",
            'passes = 0\nfor result in ["win", "pass", "loss", "pass", "win"]:\n',
            'for result in ["win", "pass", "loss", "pass", "win"]:\n    passes = 0\n',
            "^0$",
        ),
        LessonEdit(
            'Change `"4S JD"` below to `"4S JD 9H"`',
            "same_row",
            '"4S JD"',
            '"4S JD 9H"',
            r"^\[\['Cards', '', '4S JD 9H'\]\]$",
            then="cloth._page_rows",
        ),
        LessonEdit("Change `HBox` to `VBox`", "first_box", "HBox", "VBox", "^VBox"),
        LessonEdit(
            "change `[card]` above to `card`",
            "card_turner",
            "[card]",
            "card",
            r"A row needs a list of cards.*Line 15, in turn",
            then="panel = MyGamePanel(CardTurner)\n"
            "panel.game.view.children[1].children[0].click()\npanel.footer.problem",
            undone=True,
        ),
    ],
    "05_recursion": [
        LessonEdit(
            "change `socks == 0` to `socks < 2`",
            "80b38d4e",
            "socks == 0",
            "socks < 2",
            "^2$",
            then="pairs_in(5)",
        ),
        LessonEdit(
            "a sentence or two after each colon",
            "definitions",
            'Recursion:\nIteration:\nInfinite recursion:\nRecursive helper:\n"""',
            "Recursion: A function calls itself.\nIteration: A loop repeats some steps.\n"
            "Infinite recursion: The calls never end.\n"
            'Recursive helper: It takes an extra parameter.\n"""',
            "to be marked",
            then='check("definitions").status',
        ),
        LessonEdit("record it for 52", "factorial_tree", "4", "52", "''$", then=PROBLEM),
    ],
    "06_blackjack": [
        LessonEdit(
            "Delete the `#`, run this, and watch the surface above",
            "turn_over",
            "#",
            "",
            "'19', '9H KS'",
            then="surface._page_rows",
        ),
    ],
    "07_beat_the_dealer": [
        LessonEdit("Change the `7D` to `6D`", "f6a2dd6c", "7D", "6D", r"stand -0\.1\d+ +hit -0\.4"),
        LessonEdit(
            "copy the body of `never_bust`, and add one idea, such as hitting 12 to 16 when the "
            "upcard is 7 or more",
            "strategy",
            RAISE,
            'if total <= 11 or (soft and total <= 17):\n        return "hit"\n'
            '    if total <= 16 and upcard >= 7:\n        return "hit"\n    return "stand"',
            r"-2\.[67]%",
            then="f'{exact_return(strategy):.1%}'",
        ),
    ],
    "08_objects": [
        LessonEdit(
            "Change `Wallet(mine.coins)` to `Wallet(list(mine.coins))`",
            "two_names_map",
            "Wallet(mine.coins)",
            "Wallet(list(mine.coins))",
            "\n0$",
            then=f"{SHOWN}.view.html.count('<path')",
        ),
        LessonEdit(
            "change `Round` to `HigherOrLower`", "round_panel", "(Round(", "(HigherOrLower("
        ),
        LessonEdit("delete the `#` and see why", "shared_map", "#", "", "ObjectMap"),
    ],
}


def both_copies(lesson):
    folders = {"handed out": ROOT / "notebooks", "answered": ROOT / "notebooks" / "solutions"}
    return {name: nbformat.read(path / f"{lesson}.ipynb", 4) for name, path in folders.items()}


def make_edits(notebook, edits):
    """Edit the notebook. Give each edit that was made, with the cells that show its result.

    Each edit is tried in a copy just above its cell, as if she had run it and then gone on.
    """
    made = []
    for edit in edits:
        place = [cell.id for cell in notebook.cells].index(edit.cell)
        cell = notebook.cells[place]
        if edit.old not in cell.source:
            continue
        assert cell.source.count(edit.old) == 1, f"{edit.words}: which one?"
        edited = cell.source.replace(edit.old, edit.new)
        trial = [new_code_cell(source) for source in (edited, edit.then) if source]
        if edit.undone:
            trial[0].metadata.tags = ["raises-exception"] * ("Error" in edit.shows)
        else:
            cell.source = edited
        notebook.cells[place:place] = trial
        made.append((edit, trial))
    return made


def text_of(cells):
    outputs = [output for cell in cells for output in cell.outputs]
    return "\n".join(
        each.get("text") or each.get("ename") or each.data.get("text/plain", "") for each in outputs
    )


def test_every_lesson_is_listed():
    assert set(EDITS) == {path.stem for path in ROOT.glob("notebooks/*.ipynb")}


@pytest.mark.parametrize("lesson", EDITS)
def test_each_edit_is_asked_for_and_can_be_made(lesson):
    copies = both_copies(lesson)
    text = "\n".join([STUDENTS_PAGE, *(cell.source for cell in copies["handed out"].cells)])
    made = [edit for copy in copies.values() for edit, _ in make_edits(copy, EDITS[lesson])]
    for edit in EDITS[lesson]:
        assert edit.words in text
        assert edit in made, f"{edit.cell} does not hold {edit.old!r}."


@pytest.mark.parametrize("copy", ["handed out", "answered"])
@pytest.mark.parametrize("lesson", EDITS)
def test_the_edited_notebook_runs_from_the_top(lesson, copy, tmp_path):
    notebook = both_copies(lesson)[copy]
    made = make_edits(notebook, EDITS[lesson])
    shutil.copytree(pictures_folder(), tmp_path / "my_cards")
    run_cells(notebook, tmp_path)

    for edit, cells in made:
        assert re.search(edit.shows, text_of(cells), re.DOTALL), (edit.words, text_of(cells))
    states = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    assert not any(widget["state"].get("traceback") for widget in states.values())
