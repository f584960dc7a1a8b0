"""Which of a student's cells are which of a newer lesson's, and the order in which they all go."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from labkit.handout.editions import Edition, place_in
from labkit.handout.notebook_file import Json
from labkit.handout.starters import is_answer
from labkit.handout.written_code import SETS_UNSEEN_NAMES, names_set_by

Twins = dict[int, int]  # From a cell's number in the student's copy to its place in the lesson.


class Pair(NamedTuple):
    """A cell as the student has it, and as the lesson has it. One of them may lack it."""

    own: Json | None
    new: Json | None


def paired(own_cells: list[Json], lesson_cells: list[Json], began_as: Edition) -> list[Pair]:
    """Every cell of both. What the student wrote or moved stays in the student's order."""
    twins = _twins(own_cells, lesson_cells)
    leaders = _in_lesson_order(twins)
    follows_lesson = _can_be_moved(own_cells, twins.keys() - leaders, began_as)

    # Each of the lesson's places has a group, which goes on with what the student put after it.
    groups = [[Pair(None, cell)] for cell in lesson_cells]
    for place in twins.values():
        groups[place].clear()
    pairs: list[Pair] = []  # It starts with those that come before any of the lesson's.
    group = pairs
    for number, own in enumerate(own_cells):
        new = lesson_cells[twins[number]] if number in twins else None
        if number in leaders:
            group = groups[twins[number]]
        if number in twins and follows_lesson:
            groups[twins[number]].append(Pair(own, new))
        else:
            group.append(Pair(own, new))
    for group in groups:
        pairs += group
    return pairs


def _in_lesson_order(twins: Twins) -> set[int]:
    """As many of these cells as stand in the same order in both notebooks."""
    numbers = sorted(twins)
    by_place = sorted(twins, key=twins.__getitem__)
    steady = set()
    for start, _, size in SequenceMatcher(None, numbers, by_place).get_matching_blocks():
        steady.update(numbers[start : start + size])
    return steady


def _can_be_moved(own_cells: list[Json], displaced: set[int], began_as: Edition) -> bool:
    """Whether the teacher moved these cells, and the student relies on none of them."""
    places = []
    words_written = set()
    for number, cell in enumerate(own_cells):
        place = place_in(began_as, cell)
        if place is not None:
            places.append(place)
        elif number in displaced or SETS_UNSEEN_NAMES.search(cell["source"]):
            return False
        else:
            words_written.update(re.findall(r"\w+", cell["source"]))
    names = names_set_by([own_cells[number] for number in displaced])
    return places == sorted(places) and not names & words_written


def _twins(own_cells: list[Json], lesson_cells: list[Json]) -> Twins:
    twins: Twins = {}
    for is_twin in (_has_its_id, _has_its_source, _defines_its_answer):
        for place, cell in enumerate(lesson_cells):
            if place in twins.values():
                continue
            free = [number for number in range(len(own_cells)) if number not in twins]
            fitting = [number for number in free if is_twin(own_cells[number], cell)]
            if fitting:
                chosen = fitting[-1] if is_answer(cell) else fitting[0]
                twins[chosen] = place
    return twins


def _has_its_id(own: Json, cell: Json) -> bool:
    return "id" in cell and own.get("id") == cell["id"]


def _has_its_source(own: Json, cell: Json) -> bool:
    return bool(own["source"] == cell["source"] and own.get("cell_type") == cell["cell_type"])


def _defines_its_answer(own: Json, cell: Json) -> bool:
    """The student may have deleted the starter, and answered in a new cell."""
    name = re.escape(cell.get("id", ""))
    defines = re.search(rf"^(def {name}\b|class {name}\b|{name} *=)", own["source"], re.MULTILINE)
    return is_answer(cell) and own.get("cell_type") == "code" and defines is not None
