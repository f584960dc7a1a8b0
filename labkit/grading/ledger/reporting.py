"""A student's report: the attempts that count, with the marks that the teacher has entered."""

from dataclasses import replace

from labkit.grading.ledger.attempts import KeptAttempt
from labkit.grading.ledger.entries import Entered, Slot
from labkit.grading.ledger.records import Record
from labkit.grading.marks import Mark, StudentReport, as_text, points_of


def report_on(record: Record, lessons: list[str]) -> StudentReport:
    """The student's marks for these lessons, as they stand."""
    report = StudentReport(record.student)
    report.unreadable = _unreadable(record, lessons)
    late = []
    for lesson in lessons:
        kept, undecided = record.counting(lesson)
        _add_marks(report, record, kept)
        report.as_checked += record.own_work(lesson).graded.marks
        report.notes += [*kept.attempt.notes, *kept.graded.notes]
        count = len(record.graded_attempts(lesson))
        if mending := kept.attempt.mending:
            report.notes.append(f"For {lesson}, a copy that {mending.marker} mended counts.")
        elif count > 1 and kept.number:
            report.notes.append(f"Of {count} attempts at {lesson}, {kept.attempt.file} counts.")
        elif report.unreadable and kept.number and kept.has_files:
            report.notes.append(f"For {lesson}, {kept.attempt.file} counts.")
        if kept.attempt.is_late:
            late.append(lesson)
        if undecided:
            report.undecided.setdefault(lesson, []).append(choice_between(record, undecided))

    graded = report.by_notebook()
    missing = [lesson for lesson in lessons if lesson not in graded]
    if late:
        which = "" if set(late) == set(graded) else f": {', '.join(late)}"
        report.notes.insert(0, f"Handed in late{which}.")
    elif not graded and record.attempts and all(each.attempt.is_late for each in record.attempts):
        report.notes.insert(0, "Handed in late.")
    if missing and (graded or not report.unreadable):
        report.notes.append(f"No notebook to grade for {', '.join(missing)}.")
    report.notes = list(dict.fromkeys(report.notes))
    replies = [(each.attempt.order, each.attempt.reply_to) for each in record.attempts]
    _, report.reply_to = max([each for each in replies if each[1]], default=(None, ""))
    return report


def choice_between(record: Record, attempts: list[KeptAttempt]) -> str:
    """Puts it to the teacher that newer work has come since an override or a choice."""
    options = []
    for kept in attempts:
        points = as_text(record.points_in(kept))
        options.append(f"{kept.number} for {kept.attempt.file} ({points} points)")
    return f"Newer work has come. In overrides.csv, under attempt, enter {' or '.join(options)}."


def _add_marks(report: StudentReport, record: Record, kept: KeptAttempt) -> None:
    lesson = kept.lesson
    items = record.course.items_of(lesson)
    marks = {mark.exercise: mark for mark in kept.graded.marks}
    for slot, mark in record.by_hand(kept).items():
        entered = _take_entered(report, record, slot)
        if entered.points is not None:
            rubric = record.course.item(lesson, slot.item).rubric if entered.ticks else ()
            criteria = tuple((each, entered.ticks[each.name]) for each in rubric)
            marks[slot.item] = replace(_marked(mark, entered), feedback="", criteria=criteria)
        elif not mark.possible:  # Nobody has to mark what carries no points.
            del marks[slot.item]

    for item in items:
        entered = _take_entered(report, record, record.override_slot(kept, item.name))
        if entered.points is not None:
            if not marks:  # The teacher is marking work that the grader never had.
                for each in items:
                    marks[each.name] = Mark(lesson, each.name, "not graded", 0, each.points)
            mark = marks.get(item.name, Mark(lesson, item.name, "", 0, item.points))
            marks[item.name] = _marked(mark, entered)

    whole = _take_entered(report, record, record.override_slot(kept, lesson)).points
    if whole is None:
        report.marks += marks.values()
        if mending := kept.attempt.mending:
            written = {item.name for item in items if item.written}
            checked = [mark for name, mark in marks.items() if name not in written]
            lost = min(mending.deduction, points_of(checked))
            said = f"Your teacher mended a copy, and took {as_text(lost)} off. {mending.reason}"
            report.marks.append(Mark(lesson, lesson, "marked", 0 - lost, 0, said.strip()))
        return
    # One more mark makes up the difference, so that the student keeps the feedback.
    settled = [mark for mark in marks.values() if mark.points is not None]
    possible = record.course.possible(lesson)
    rest = round(possible - sum(mark.possible for mark in settled), 4)
    change = round(whole - points_of(settled), 4)
    said = f"Your teacher set this notebook's mark to {as_text(whole)} of {as_text(possible)}."
    report.marks += [*settled, Mark(lesson, lesson, "marked", change, rest, said)]


def _marked(mark: Mark, entered: Entered) -> Mark:
    return replace(mark, status="marked", points=entered.points, marker=entered.marker)


def _take_entered(report: StudentReport, record: Record, slot: Slot) -> Entered:
    """Put a slot's comment and problem in the report, and give what stands there."""
    entered = record.entered(slot)
    if entered.comment:
        about = slot.lesson if slot.item == slot.lesson else f"{slot.lesson}/{slot.item}"
        report.comments[about] = f"{report.comments.get(about, '')}\n{entered.comment}".strip()
    if entered.problem and record.possible(slot):
        sheet = "overrides.csv" if slot.is_override else "written.csv"
        problem = f"{slot.item}: {entered.problem} Mark it again, with labkit mark or in {sheet}."
        report.undecided.setdefault(slot.lesson, []).append(problem)
    return entered


def _unreadable(record: Record, lessons: list[str]) -> list[str]:
    """Why files could not be graded, except any that a later, whole hand-in has made up for."""
    mended_at = (-1, -1)
    if all(record.graded_attempts(lesson) for lesson in lessons):
        orders = [each.attempt.order for each in record.attempts if each.graded.marks]
        mended_at = max(orders, default=mended_at)
    reasons = set()
    for kept in record.attempts:
        if kept.attempt.order < mended_at:
            continue
        if kept.attempt.problem:
            reasons.add(kept.attempt.problem)
        if kept.graded.problem:
            reasons.add(f"{kept.attempt.file} {kept.graded.problem}.")
    return sorted(reasons)
