"""Which rows of the gradebook belong to each student, or to each group."""

import re
import unicodedata
from collections import Counter, defaultdict

from labkit.grading.marks import Student
from labkit.grading.sites.gradebook import Gradebook, Row

Places = dict[Student, list[int]]  # Indexes in `Gradebook.rows`.
DEFAULT_GROUP = "0"  # The ID of Moodle's `Default group`, whose folder has no number.


def match(gradebook: Gradebook, students: list[Student]) -> Places:
    """Each student's rows: by ID or group, or, only for work with no ID there, by name."""
    rows_by_id = {gradebook.id_of(row): n for n, row in enumerate(gradebook.rows)}
    with_id = [student for student in students if has_id(gradebook, student)]
    own_row = {student: rows_by_id[student.id] for student in with_id if student.id in rows_by_id}
    if gradebook.site == "Canvas":
        places = _on_canvas(gradebook, own_row)
    else:
        places = _on_moodle(gradebook, with_id, own_row)
    without_id = [student for student in students if not has_id(gradebook, student)]
    return _undisputed(places | _by_name(gradebook, without_id)) | places


def has_id(gradebook: Gradebook, student: Student) -> bool:
    """Whether the work has an ID from the gradebook's own site."""
    return student.site == gradebook.site and student.id != ""


def has_other_name(gradebook: Gradebook, row: Row, student: Student) -> bool:
    """Whether the work is plainly not under the name in this row."""
    name = gradebook.name_of(row)
    if name in ("", row[gradebook.id_column].strip()):
        return False  # The sheet has no names.
    is_legible = "?" not in name and (name.isascii() or gradebook.sheet.is_unicode)
    return is_legible and not _has_same_name(gradebook, row, student)


def _on_canvas(gradebook: Gradebook, own_row: dict[Student, int]) -> Places:
    """A group's work has the ID of one member. A column that the teacher adds names the others."""
    groups = _groups(gradebook, list(own_row))
    claims = {}
    for student, own in own_row.items():
        members = groups.get(student, [])
        claims[student] = members if own in members else [own]
    places = _undisputed(claims)
    for student, own in own_row.items():  # A student's own work comes before any group's.
        places[student] = sorted({own, *places.get(student, [])})
    return places


def _on_moodle(
    gradebook: Gradebook, students: list[Student], own_row: dict[Student, int]
) -> Places:
    """A folder's number is a participant's or a group's, and only the worksheet shows which."""
    groups = _groups(gradebook, students)
    rows = {student: gradebook.rows[n] for student, n in own_row.items()}
    named = [
        each
        for each, row in rows.items()
        if _plain(each.name) in _spellings(gradebook.name_of(row))
    ]
    if gradebook.called("Group") or len(groups) > len(named):
        for student, row in rows.items():  # An older Moodle has "Group-Name" for each member.
            folders = [row[column] + gradebook.name_of(row) for column in gradebook.group_columns()]
            if _plain(student.name) in map(_plain, folders):
                groups[student] = [own_row[student]]
        return _undisputed(groups)
    if _may_be_groups(gradebook, students, rows):
        return {}
    return {student: [n] for student, n in own_row.items()}


def _may_be_groups(gradebook: Gradebook, students: list[Student], rows: dict[Student, Row]) -> bool:
    """Whether these may be groups, though the worksheet shows no groups of their names."""
    if any(_has_same_name(gradebook, row, student) for student, row in rows.items()):
        return False
    if any(student.id == DEFAULT_GROUP for student in students):
        return True
    if len(students) > 1 and len({student.name for student in students}) == 1:
        return False  # With blind marking all have one name, which no two groups can have.
    if any(has_other_name(gradebook, row, student) for student, row in rows.items()):
        return True
    for column in gradebook.group_columns():  # It may hold their names, misread.
        illegible = {row[column] for row in gradebook.rows if not row[column].isascii()}
        if len(illegible) >= len(students) or any("?" in row[column] for row in gradebook.rows):
            return True
    return False


def _groups(gradebook: Gradebook, students: list[Student]) -> Places:
    """The rows of each group, by the column that holds most of the names on the work."""
    best: Places = {}
    for column in gradebook.group_columns():
        members = defaultdict(list)
        for n, row in enumerate(gradebook.rows):
            members[_plain(row[column])].append(n)
        members.pop("", None)
        groups = {}
        for student in students:
            found = members.get(_plain(student.name), [])
            # Two groups whose names differ only in punctuation cannot be told apart.
            if len({gradebook.rows[n][column].strip() for n in found}) == 1:
                groups[student] = found
        best = max(best, groups, key=len)
    return best


def _by_name(gradebook: Gradebook, students: list[Student]) -> Places:
    """The row of each student whose name, login or address fits exactly one."""
    rows_by_spelling = defaultdict(set)
    for n, row in enumerate(gradebook.rows):
        for name in [gradebook.name_of(row), *gradebook.logins_of(row)]:
            for spelling in _spellings(name):
                rows_by_spelling[spelling].add(n)
    places = {}
    for student in students:
        fitting = rows_by_spelling[_plain(student.name.split("@")[0])]
        if len(fitting) == 1:
            places[student] = list(fitting)
    return places


def _undisputed(claims: Places) -> Places:
    """The claims, without any row that two students claim."""
    claimants: Counter[int] = Counter()
    for rows in claims.values():
        claimants.update(rows)
    places = {}
    for student, rows in claims.items():
        if alone := [n for n in rows if claimants[n] == 1]:
            places[student] = alone
    return places


def _has_same_name(gradebook: Gradebook, row: Row, student: Student) -> bool:
    if any(spelling in _plain(student.name) for spelling in _spellings(gradebook.name_of(row))):
        return True
    # With blind marking, the work of "Teilnehmer/in11" is under "Teilnehmerin".
    identifier = _plain(row[gradebook.id_column])
    return identifier in (_plain(student.name), _plain(student.name) + student.id)


def _spellings(name: str) -> set[str]:
    """The ways to run a name together: "King, Ada" gives "kingada" and "adaking"."""
    words = _words(name.split("@")[0])
    return {"".join(words[n:] + words[:n]) for n in range(len(words))}


def _plain(name: str) -> str:
    """What is left of a name in a file's name."""
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    without_accents = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", without_accents)
