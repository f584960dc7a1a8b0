"""Putting each student's total in her row of the gradebook."""

import re
import unicodedata
from collections import Counter

from labkit.teaching.marks import Student, as_text
from labkit.teaching.reports.gradebook import Gradebook
from labkit.teaching.reports.sheets import parse_number


def fill(gradebook: Gradebook, totals: dict[Student, float | None], possible: float) -> list[str]:
    """Enter the totals, and give the lines that tell the teacher whom to look at."""
    places = _match(gradebook, list(totals))
    maximum = gradebook.maximum()
    lists: dict[str, list[str]] = {}
    filled = 0
    for student, total in totals.items():
        row = gradebook.rows[places[student]] if student in places else None
        if row is None:
            remarks = ["Unmatched, handed in but no single row is theirs"]
        elif row[gradebook.column].strip().upper() == "EX":
            remarks = ["Left as they were, excused"]
        elif total is None:
            remarks = ["Left as they were, work that could not be graded"]
        else:
            before = row[gradebook.column].strip()
            gradebook.enter(row, total)
            filled += 1
            remarks = []
            if student.site == gradebook.site and student.id != gradebook.id_of(row):
                remarks.append("Matched by name although the ID differs, so check them")
            if before and parse_number(before) != total:
                remarks.append("An earlier mark was replaced")
            if gradebook.site == "Moodle" and maximum is not None and total > maximum:
                remarks.append("Over the maximum, so Moodle will skip them")
        for remark in remarks:
            lists.setdefault(remark, []).append(student.label)
    taken = set(places.values())
    if absent := [row for n, row in enumerate(gradebook.rows) if n not in taken]:
        names = [f"{gradebook.name_of(row)} ({gradebook.id_of(row)})" for row in absent]
        lists["Unmatched, in the gradebook with no submission"] = names

    title = gradebook.header[gradebook.column].encode(errors="replace").decode()
    lines = [f'gradebook.csv: filled "{title}" for {filled} of {len(gradebook.rows)} students.']
    if maximum is not None and maximum != possible:
        lines.append(
            f"  The column is out of {as_text(maximum)}, but the marks are out of "
            f"{as_text(possible)}. They are not scaled."
        )
    return lines + [f"  {remark}: {'; '.join(names)}" for remark, names in lists.items()]


def _match(gradebook: Gradebook, students: list[Student]) -> dict[Student, int]:
    """Each student's place in the rows: by ID, or else by a name that leaves no doubt."""
    ids = {gradebook.id_of(row): n for n, row in enumerate(gradebook.rows)}
    by_id = {s: ids[s.id] for s in students if s.site == gradebook.site and s.id in ids}
    free = set(range(len(gradebook.rows))) - set(by_id.values())
    spellings = {n: _spellings(*gradebook.names_of(gradebook.rows[n])) for n in free}
    candidates = {}
    for student in students:
        if student not in by_id:
            own_spellings = _spellings(student.name)
            candidates[student] = [n for n in free if own_spellings & spellings[n]]
    claims = Counter(n for places in candidates.values() for n in places)
    return by_id | {s: p[0] for s, p in candidates.items() if len(p) == 1 and claims[p[0]] == 1}


def _spellings(*names: str) -> set[str]:
    """The ways to run each name together: "King, Ada" gives "kingada" and "adaking"."""
    spellings = set()
    for name in names:
        letters = unicodedata.normalize("NFKD", name.split("@")[0].casefold())
        words = re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
        spellings |= {"".join(words[n:] + words[:n]) for n in range(len(words))}
    return spellings
