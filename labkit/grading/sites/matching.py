"""Which rows of the gradebook belong to each student, or to each group."""

import re
import unicodedata
from collections import Counter

from labkit.grading.marks import Student
from labkit.grading.sites.gradebook import Gradebook


def match(gradebook: Gradebook, students: list[Student]) -> dict[Student, list[int]]:
    """Each student's places in the rows: by ID or group, or else by a name that leaves no doubt."""
    rows = gradebook.rows
    ids = {gradebook.id_of(row): n for n, row in enumerate(rows)}
    groups = _groups(gradebook, students)
    is_group_work = bool(groups) or "Group" in gradebook.header
    claims: dict[Student, list[int]] = {}
    for student in students:
        own = ids.get(student.id) if student.site == gradebook.site else None
        members = groups.get(_plain(student.name), [])
        if gradebook.site == "Canvas":  # a group's work has the ID of one of its members
            if own is not None:
                claims[student] = members if own in members else [own]
        elif members:
            claims[student] = members
        elif own is not None and is_group_work:  # older Moodles add each member's name and ID
            if (name := _plain(gradebook.name_of(rows[own]))) and name in _plain(student.name):
                claims[student] = [own]
        elif own is not None and not has_other_name(gradebook, rows[own], student):
            claims[student] = [own]  # under another name, the ID may be a group's
    places = _undisputed(claims)
    if gradebook.site == "Canvas":
        for student in claims:  # her own work comes before any group's
            places[student] = sorted({*places.get(student, []), ids[student.id]})

    free = set(range(len(rows))) - {n for claimed in claims.values() for n in claimed}
    spellings = {n: _spellings(*gradebook.names_of(rows[n])) for n in free}
    candidates = {}
    for student in students:
        if student not in claims:
            own_spellings = _spellings(student.name)
            fits = [n for n in free if own_spellings & spellings[n]]
            candidates[student] = [n for n in fits if n == ids.get(student.suffix)] or fits
    return places | {s: p for s, p in _undisputed(candidates).items() if len(candidates[s]) == 1}


def has_other_name(gradebook: Gradebook, row: list[str], student: Student) -> bool:
    """Whether the work is plainly not under the name in this row."""
    name = gradebook.name_of(row)
    if "?" in name or not (name.isascii() or gradebook.sheet.encoding.startswith("utf")):
        return False  # a spreadsheet may have spoiled it
    words = set(_words(f"{name} {gradebook.identifier_of(row)}"))
    shared = {word for word in words & set(_words(student.name)) if not word.isdigit()}
    return not (shared or _spellings(name) & _spellings(student.name))


def _groups(gradebook: Gradebook, students: list[Student]) -> dict[str, list[int]]:
    """The rows of each group, if a column holds the names that work was handed in under."""
    names = {_plain(each.name) for each in students if each.site == gradebook.site} - {""}
    best: dict[str, list[int]] = {}
    for column in gradebook.group_columns():
        groups: dict[str, list[int]] = {}
        for n, row in enumerate(gradebook.rows):
            if _plain(row[column]) in names:
                groups.setdefault(_plain(row[column]), []).append(n)
        # Two groups whose names differ only in punctuation cannot be told apart.
        groups = {
            k: p for k, p in groups.items() if len({gradebook.rows[n][column] for n in p}) == 1
        }
        best = max(best, groups, key=len)
    return best


def _undisputed(claims: dict[Student, list[int]]) -> dict[Student, list[int]]:
    count = Counter(n for places in claims.values() for n in places)
    alone = {student: [n for n in places if count[n] == 1] for student, places in claims.items()}
    return {student: places for student, places in alone.items() if places}


def _plain(name: str) -> str:
    """What is left of a name in a file's name."""
    return "".join(_words(name))


def _spellings(*names: str) -> set[str]:
    """The ways to run each name together: "King, Ada" gives "kingada" and "adaking"."""
    spellings = set()
    for name in names:
        words = _words(name.split("@")[0])
        spellings |= {"".join(words[n:] + words[:n]) for n in range(len(words))}
    return spellings


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
