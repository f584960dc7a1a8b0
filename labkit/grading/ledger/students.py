"""Which of the ledger's students each submission is from. Where only a name fits, it asks."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, replace
from hashlib import sha256

from labkit.grading.ledger.database import Ledger
from labkit.grading.marks import GradingError, Student, Submission
from labkit.text import near_miss, shortened

EVERYBODY = "all"
REMOVED = "removed"  # The setting that lists the students whom the results leave out.


def read_students(ledger: Ledger) -> dict[int, Student]:
    """Each student under a lasting number, in the order in which they first came."""
    rows = ledger.execute("SELECT * FROM students ORDER BY number")
    return {number: Student(*fields) for number, *fields in rows}


def identity_of(student: Student) -> str:
    """What marks out a student who has an ID."""
    if student.site == "Moodle":  # It numbers groups apart from participants.
        return json.dumps([student.site, student.id, student.name])
    return json.dumps([student.site, student.id])


def alias_of(number: int, salt: str) -> str:
    """What a student is called while names are hidden. It tells nothing, and no two are alike."""
    shuffler = int(sha256(salt.encode()).hexdigest(), 16)
    return f"Student {(number * 61_813 + shuffler) % 100_000:05}"


class Roster:
    """The students. `same` and `different` are the teacher's word on names that come again."""

    def __init__(self, ledger: Ledger, same: Sequence[str], different: Sequence[str]) -> None:
        self._ledger = ledger
        self._same = {name.casefold() for name in same}
        self._different = {name.casefold() for name in different}
        self._students: dict[int, Student] = {}
        self._called: defaultdict[str, set[int]] = defaultdict(set)  # By name, and by label.
        self._labels: set[str] = set()
        self._given_an_id: set[int] = set()
        self._has_ids = False
        self._removed = set(ledger.setting(REMOVED, []))
        for number, student in read_students(ledger).items():
            self._note(number, student)

    def numbers_of(self, submissions: list[Submission]) -> list[int]:
        """The number of each submission's student. Those who are new or removed are added."""
        distinct = {_identity(each): each for each in submissions}
        name_counts = Counter(each.student.name.casefold() for each in distinct.values())
        numbers = dict(self._ledger.execute("SELECT * FROM identities").fetchall())
        unsure = []
        # Those with an ID go first, so that the others are compared with them.
        for identity, new in sorted(distinct.items(), key=lambda pair: not pair[1].student.id):
            name = new.student.name.casefold()
            candidates = self._candidates(new)
            if len(distinct) == 1 and not new.student.id:  # --same can only mean this one.
                candidates = self._named_with_same() or candidates
            if identity in numbers and not self._is_to_move(new, numbers[identity], candidates):
                continue
            # Among students who have IDs, one who has none may be any of them.
            is_new = not candidates and (new.student.id or not self._has_ids)
            if self._was_told_to_join(new.student, candidates):
                numbers[identity] = self._join(new, candidates)
            elif is_new or self._different & {name, EVERYBODY}:
                numbers[identity] = self._add(new, has_namesake=name_counts[name] > 1)
            else:
                unsure.append(new)
                continue
            row = [identity, numbers[identity]]
            self._ledger.execute("REPLACE INTO identities VALUES (?, ?)", row)
        if unsure:
            raise _question(unsure)
        found = [numbers[_identity(each)] for each in submissions]
        self._ledger.remember(REMOVED, sorted(self._removed - set(found)))
        return found

    def _named_with_same(self) -> list[int]:
        named: set[int] = set()
        for name in self._same - {EVERYBODY}:
            if not self._called[name]:
                labels = [student.label for student in self._students.values()]
                raise GradingError(f'No student is called "{name}".{near_miss(name, labels)}')
            named |= self._called[name]
        return sorted(named)

    def _is_to_move(self, new: Submission, number: int, candidates: list[int]) -> bool:
        """Whether --same gives this known work to another student."""
        if not candidates or number in candidates or not self._same - {EVERYBODY}:
            return False
        if number in self._removed:
            return True
        label = self._students[number].label
        raise GradingError(
            f"{_describe(new)} is already the student {label}. To give the work to another, "
            f'first run labkit remove "{label}", with the same --out.'
        )

    def _candidates(self, new: Submission) -> list[int]:
        """The students of this name, except those whom an ID shows to be somebody else."""
        if new.is_nameless:
            return []
        candidates = []
        for number in sorted(self._called[new.student.name.casefold()]):
            known = self._students[number]
            # A results folder of format 1 has an ID only in a namesake's suffix.
            if new.student.id and not known.id and known.suffix == new.student.id:
                return [number]
            has_other_id = new.student.id and known.site == new.student.site
            if not has_other_id or number in self._given_an_id:
                candidates.append(number)
        chosen = [
            each for each in candidates if self._students[each].label.casefold() in self._same
        ]
        return chosen or candidates

    def _was_told_to_join(self, student: Student, candidates: list[int]) -> bool:
        if not candidates or student.name.casefold() in self._different:
            return False
        known = self._students[candidates[0]]
        if student.id and not known.id and known.suffix == student.id:
            return True
        return bool(self._same & {student.name.casefold(), known.label.casefold(), EVERYBODY})

    def _join(self, new: Submission, candidates: list[int]) -> int:
        number = candidates[0]
        known = self._students[number]
        if len(candidates) > 1:
            labels = " or ".join(f'"{self._students[each].label}"' for each in candidates)
            raise GradingError(f"{_describe(new)} may be {labels}. Give --same one of these.")
        if new.student.id and number in self._given_an_id:
            raise GradingError(
                f"Two students called {known.name} have an ID, and only one can be the earlier "
                f'{known.label}. Grade that one\'s file first, or add --different "{known.name}".'
            )
        if new.student.id and not known.id:
            self._given_an_id.add(number)
            self._save(number, replace(known, site=new.student.site, id=new.student.id))
        return number

    def _add(self, new: Submission, has_namesake: bool) -> int:
        student = new.student
        if has_namesake or self._called[student.name.casefold()]:
            place = new.source.parent if new.is_nameless else new.source
            suffix = student.id or place.name
            student = replace(student, suffix=suffix)
            copies = 1
            while student.label.casefold() in self._labels:
                copies += 1
                student = replace(student, suffix=f"{suffix} {copies}")
        number = len(self._students) + 1
        self._save(number, student)
        return number

    def _save(self, number: int, student: Student) -> None:
        row = [number, *astuple(student)]
        self._ledger.execute("REPLACE INTO students VALUES (?, ?, ?, ?, ?)", row)
        self._note(number, student)

    def _note(self, number: int, student: Student) -> None:
        self._students[number] = student
        if student.id:
            self._has_ids = True
        self._labels.add(student.label.casefold())
        self._called[student.name.casefold()].add(number)
        self._called[student.label.casefold()].add(number)


def _identity(submission: Submission) -> str:
    if submission.student.id:
        return identity_of(submission.student)
    return json.dumps([submission.student.name.casefold(), str(submission.source)])


def _describe(submission: Submission) -> str:
    return f"{submission.student.name} in {submission.source}"


def _question(unsure: list[Submission]) -> GradingError:
    return GradingError(
        "No ID shows whether these are students who are in the results already: "
        f"{shortened('; '.join(map(_describe, unsure)), 600)}.\n"
        "Run the command again with --same NAME for one who is, with the name from grades.csv, or "
        f"--different NAME for one who is not. --same {EVERYBODY} and --different {EVERYBODY} "
        "answer for all whom you have not named. If a file has another name than its student, "
        "rename it, or grade it by itself with --same."
    )
