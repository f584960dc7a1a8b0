"""Moving a student's cells into a newer version of the lesson, so that they run as they did."""

import uuid

from labkit.handout.editions import edition_of, fingerprint, fingerprints, place_in, record_of
from labkit.handout.notebook_file import Json
from labkit.handout.pairing import Pair, paired
from labkit.handout.starters import is_answer
from labkit.handout.written_code import WrittenCode
from labkit.text import counted

NEW_STARTER = "Your answer is as you left it. Compare it with the task as it now stands:"
NOT_ADDED = "This code would replace something of yours, so it is only shown here:"


class Merge:
    """A student's copy of the lesson called `name`, beside the lesson as it is now."""

    def __init__(self, student_copy: Json, lesson: Json, name: str) -> None:
        self._student_copy = student_copy
        self._lesson = lesson
        self._began_as = edition_of(student_copy, lesson, name)
        self._pairs = paired(student_copy["cells"], lesson["cells"], self._began_as)
        self._written = [pair.own for pair in self._pairs if pair.own and self._is_written(pair)]

    def is_due(self, unsure_too: bool) -> bool:
        """Whether the lesson is newer. With no edition, the student's edits can look like that."""
        if self._began_as:
            return self._began_as != fingerprints(self._lesson)
        return unsure_too and any(_may_be_newer(pair) for pair in self._pairs)

    def is_begun(self) -> bool:
        """Whether the student has written anything."""
        return any(cell["source"].strip() for cell in self._written)

    def result(self) -> tuple[Json, str]:
        """The lesson with all that the student has written, and any remark about it."""
        answers = [cell.get("id", "") for cell in self._lesson["cells"] if is_answer(cell)]
        code = WrittenCode(self._written, self._student_copy["cells"], answers)
        cells: list[Json] = []
        to_read = 0
        for pair in self._pairs:
            here = self._cells_for(pair, code, above=cells)
            if pair.new and len(here) > 1:
                to_read += 1
            cells += here

        metadata = self._lesson["metadata"] | self._student_copy["metadata"]
        metadata |= record_of(self._lesson)
        changes = {"cells": _with_unique_ids(cells), "metadata": metadata, "nbformat_minor": 5}
        remark = f" It shows your version beside the new one in {counted(to_read, 'place')}."
        return self._lesson | changes, remark if to_read else ""

    def _cells_for(self, pair: Pair, code: WrittenCode, above: list[Json]) -> list[Json]:
        own, new = pair
        if new is None:
            assert own is not None
            is_kept = self._is_written(pair) or own.get("id") is None or code.needs(own, above)
            return [own] if is_kept else []
        has_changed = fingerprint(new) not in self._began_as
        if own is None:
            if not self._is_answered(new, code) and not code.is_overruled_by(new, None, above):
                return [new]
            return [_note(NOT_ADDED, new)] if has_changed else []

        if own["source"] == new["source"] or not has_changed:
            return [_labelled_as(new, own)]
        if self._is_written(pair) and is_answer(new):
            return [_note(NEW_STARTER, new), _labelled_as(new, own)]
        if code.is_overruled_by(new, own, above):
            return [_note(NOT_ADDED, new), own]
        if self._is_written(pair):
            return [new, _unlabelled(own)]  # The student's goes second, to have the last word.
        if code.needs(own, [*above, new]):
            return [_unlabelled(own), new]
        return [new]

    def _is_written(self, pair: Pair) -> bool:
        """Whether the student has added or edited the cell."""
        own, new = pair
        if own is None or (new is not None and own["source"] == new["source"]):
            return False
        return place_in(self._began_as, own) is None

    def _is_answered(self, missing: Json, code: WrittenCode) -> bool:
        """Whether it is a starter, and the student may have its answer somewhere else."""
        if not is_answer(missing):
            return False
        name = missing.get("id", "")
        ids = [cell.get("id") for cell in self._student_copy["cells"]]
        was_deleted = fingerprint(missing) in self._began_as or f"check_{name}" in ids
        return code.defines(name) or (was_deleted and code.sets_unseen_names())


def _may_be_newer(pair: Pair) -> bool:
    own, new = pair
    if own is None or new is None:
        return own is None
    return not is_answer(new) and bool(own["source"] != new["source"])


def _note(words: str, cell: Json) -> Json:
    language = "python" if cell["cell_type"] == "code" else ""
    text = f"**The lesson has changed here.** {words}\n\n````{language}\n{cell['source']}\n````"
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _labelled_as(new: Json, own: Json) -> Json:
    return own | {
        "id": new.get("id") or own.get("id"),
        "metadata": own["metadata"] | new["metadata"],
    }


def _unlabelled(own: Json) -> Json:
    """So that no two cells claim to be the same one, and the student can delete this one."""
    return own | {"id": None, "metadata": {}}


def _with_unique_ids(cells: list[Json]) -> list[Json]:
    seen: set[str] = set()
    for cell in cells:
        if not cell.get("id") or cell["id"] in seen:
            cell["id"] = uuid.uuid4().hex[:8]
        seen.add(cell["id"])
    return cells
