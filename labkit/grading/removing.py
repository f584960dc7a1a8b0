"""`labkit remove`: leaves a student out of the results. The ledger keeps the work and the marks."""

from pathlib import Path

from labkit.grading.ledger.database import open_ledger
from labkit.grading.ledger.students import REMOVED
from labkit.grading.marking.answers import existing_results, renew_results
from labkit.grading.marks import GradingError


def remove_student(out: Path, student: str) -> str:
    """Write the results again without this student, and say so."""
    results = existing_results(out)
    record = results.record_of(student)
    if len(results.records) == 1:
        raise GradingError(f"{student} is the only student here. Grade into a new folder instead.")
    with open_ledger(out) as ledger:
        ledger.remember(REMOVED, [*ledger.setting(REMOVED, []), record.number])
    done = f"{record.student.label} is left out. Grading their work again brings back their marks."
    return "\n".join([done, *renew_results(out)])
