"""Adding a run to the results of earlier ones. A label, once given, stays with its student."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from labkit.grading.ledger.store import Store
from labkit.grading.marks import GradingError, Item, Student, StudentReport, as_text, points_of
from labkit.grading.submissions.students import with_suffix
from labkit.text import shortened

STANDS = "Some of the newest work could not be graded. The earlier marks stand for "


def merge(store: Store, reports: list[StudentReport], items: list[Item]) -> list[str]:
    """Put the reports into the store under lasting labels, and say what that changed."""
    earlier = _earlier_reports(store.reports, reports)
    regraded = {(earlier[n].student, m.notebook) for n in earlier for m in reports[n].marks}
    _refuse_other_points(store, items, regraded)
    store.items = store.items_after(items)
    names = {report.student.name.casefold() for report in store.reports}
    taken = {report.student.label.casefold() for report in store.reports}
    lists: defaultdict[str, list[str]] = defaultdict(list)
    for n, new in enumerate(reports):
        if old := earlier.get(n):
            _list_changes(old, new, lists)
            _update(old, new)
            new.student = old.student
            continue
        if new.student.name.casefold() in names or new.student.label.casefold() in taken:
            new.student = with_suffix(new.student, new.found_in, taken)
            remark = "Kept apart from an earlier student of that name, who may be someone else"
            lists[remark].append(new.student.label)
        elif names:
            lists["New in these results"].append(new.student.label)
        taken.add(new.student.label.casefold())
        store.reports.append(new)
    return [f"{remark}: {'; '.join(entries)}" for remark, entries in lists.items()]


def _refuse_other_points(
    store: Store, items: list[Item], regraded: set[tuple[Student, str]]
) -> None:
    """Raise if the course has changed, and somebody would keep marks from before that."""
    for lesson in sorted({item.notebook for item in items}):
        old, new = (
            {(item.name, item.points) for item in course if item.notebook == lesson and item.points}
            for course in (store.items, items)
        )
        graded = [report.student for report in store.reports if lesson in report.by_notebook()]
        behind = [student.label for student in graded if (student, lesson) not in regraded]
        if old != new and behind:
            names = ", ".join(sorted({name for name, _ in old ^ new}))
            raise GradingError(
                f"The points in {lesson} ({names}) are not those that these students were graded "
                f"by: {shortened('; '.join(behind), 200)}. Grade their work again in the same run, "
                "or use the earlier course, or choose another --out."
            )


def _earlier_reports(
    stored: list[StudentReport], reports: list[StudentReport]
) -> dict[int, StudentReport]:
    """The stored report of each student who has come before, by her place in this run."""
    names = {report.student.name.casefold() for report in reports}
    again = sum(report.student.name.casefold() in names for report in stored)
    is_regrade = again > max(len(stored) / 2, 1)
    signs: list[Callable[[StudentReport, StudentReport], bool]] = [  # the surest come first
        lambda old, new: new.student.id == (old.student.id or old.student.suffix) != "",
        lambda old, new: new.student.suffix == old.student.suffix != "",
        lambda old, new: new.found_in == old.found_in != "",
        lambda old, new: bool(_answers(old) & _answers(new)),
        # In a late batch, somebody with an ID may be the namesake of somebody with none.
        lambda old, new: is_regrade or not new.student.id,
    ]
    possible = {
        n: [old for old in stored if _may_be(old.student, new.student)]
        for n, new in enumerate(reports)
    }
    found: dict[int, StudentReport] = {}
    for sign in signs:
        claimed = {report.student for report in found.values()}
        fits = {
            n: [old for old in olds if old.student not in claimed and sign(old, reports[n])]
            for n, olds in possible.items()
            if n not in found
        }
        claims = Counter(old.student for olds in fits.values() for old in olds)
        found |= {n: o[0] for n, o in fits.items() if len(o) == 1 and claims[o[0].student] == 1}
    return found


def _may_be(old: Student, new: Student) -> bool:
    """Whether nothing shows that these are two students."""
    if old.site == new.site == "Canvas":
        return old.id == new.id
    # A Moodle ID is not enough, since groups and participants are numbered separately.
    if new.name.casefold() not in (old.name.casefold(), old.label.casefold()):
        return False
    if old.id and new.id:
        return (old.site, old.id) == (new.site, new.id)
    # Results that had no store know an ID only as a suffix.
    return not (new.id and old.suffix.isdigit() and old.suffix != new.id)


def _answers(report: StudentReport) -> set[str]:
    return {mark.written for mark in report.marks if mark.written}


def _list_changes(
    old: StudentReport, new: StudentReport, lists: defaultdict[str, list[str]]
) -> None:
    label, before = old.student.label, old.by_notebook()
    if not new.student.id and old.found_in != new.found_in:
        lists["Taken by name alone to be the same student as before"].append(label)
    for lesson, marks in new.by_notebook().items():
        was, now = points_of(before.get(lesson, marks)), points_of(marks)
        if was != now:
            remark = f"The grader's mark {'fell' if now < was else 'rose'}"
            lists[remark].append(f"{label}, {lesson}, from {as_text(was)} to {as_text(now)}")
    if new.unreadable and before.keys() - new.by_notebook():
        lists["Earlier marks stand where the new work could not be graded"].append(label)


def _update(old: StudentReport, new: StudentReport) -> None:
    """Replace the notebooks that have new marks, and keep the others."""
    graded = set(old.by_notebook())
    kept = graded - set(new.by_notebook())
    # A note does not say which notebook it is about, and is better lost than false.
    notes = [n for n in old.notes if kept and (kept == graded or any(k in n for k in kept))]
    notes = [note for note in notes if not note.startswith(STANDS)] + new.notes
    if kept and new.unreadable:
        notes.append(f"{STANDS}{', '.join(sorted(kept))}.")
    lacking = set(old.asked) - graded - set(new.asked)  # an unreadable file may be one of these
    old.unreadable = list(dict.fromkeys((old.unreadable if lacking else []) + new.unreadable))
    old.notes = list(dict.fromkeys(notes))
    marks = [mark for mark in old.marks if mark.notebook in kept] + new.marks
    old.marks = sorted(marks, key=lambda mark: mark.notebook)
    old.asked = sorted({*old.asked, *new.asked})
    old.late = sorted({*kept.intersection(old.late), *new.late})
    old.used |= new.used
    old.attachment = new.attachment or old.attachment
    old.found_in = old.found_in or new.found_in
    if new.student.id:
        old.student = replace(old.student, site=new.student.site, id=new.student.id)
