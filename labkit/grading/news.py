"""What `labkit grade` says of a run: the course, how the class did, and whose marks changed."""

from dataclasses import replace

from labkit.grading.ledger.records import Record
from labkit.grading.ledger.reporting import report_on
from labkit.grading.marks import Work, as_text
from labkit.grading.reports.feedback import feedback_text
from labkit.grading.results import Results, lesson_totals
from labkit.text import shortened

LONGEST_LIST = 2000  # characters


def news(before: Results, after: Results, students: set[int], works: list[Work]) -> list[str]:
    """The lines about a run that had these students and their works."""
    lines = [f"Course: {after.course.name}."]
    if before.course.seconds and before.course.digest != after.course.digest:
        lines.append("The course or labkit has changed, so all the work was graded again.")
    if lost := set(before.lessons) - set(after.lessons):
        lines.append(f"It has no points for {', '.join(sorted(lost))}, so that is left out.")
    if unkept := [each.student.label for each in after.records if _has_earlier_marks(each)]:
        lines.append(
            "These marks are from an earlier labkit, which kept no notebooks. To renew them, "
            f"grade their download again: {shortened('; '.join(unkept), 200)}"
        )
    if len(after.reports) > 1:
        lines.append(after.summary.headline())
    if changes := _changes(before, after):
        lines.append(f"Marks that changed: {shortened('; '.join(changes), LONGEST_LIST)}")
    for record, report in zip(after.records, after.reports, strict=True):
        if students == {record.number} and not (record.student.id and len(after.records) > 1):
            lines.append(_feedback_on(works, record, after.lessons))
        elif record.number in students:
            for reason in report.unreadable:
                lines.append(f"  {report.student.label}: {reason} Ask for it again, or override.")
    return lines


def _feedback_on(works: list[Work], record: Record, lessons: list[str]) -> str:
    """Somebody who checks one notebook wants to hear about that one, and not a better one."""
    digests = {work.digest for work in works}
    handed_in = sorted({work.lesson for work in works})
    outranked = [
        each for each in handed_in if record.counting(each).kept.work not in ("", *digests)
    ]
    if not outranked:
        return f"\n{feedback_text(report_on(record, lessons))}\n"
    attempts = [each for each in record.attempts if each.work in digests]
    text = feedback_text(report_on(replace(record, attempts=attempts, entries=[]), handed_in))
    return f"\n{text}\n\nAn earlier attempt counts in the results for {', '.join(outranked)}.\n"


def _has_earlier_marks(record: Record) -> bool:
    lessons = {each.lesson for each in record.attempts if not each.has_files}
    return any(not record.counting(lesson).kept.has_files for lesson in lessons)


def _changes(before: Results, after: Results) -> list[str]:
    earlier = {report.student.label: lesson_totals(report) for report in before.reports}
    changes = []
    for report in after.reports:
        label = report.student.label
        for lesson, now in lesson_totals(report).items():
            was = earlier.get(label, {}).get(lesson, now)
            if was != now:
                changes.append(f"{label}, {lesson}, from {as_text(was)} to {as_text(now)}")
    return changes
