"""An autograder for Gradescope: the zip that a teacher uploads, and what it runs there."""

import io
import json
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from labkit.course import load_course
from labkit.exercises.course_file import COURSE_NAME
from labkit.exercises.lessons import Course
from labkit.files import write_whole
from labkit.grading.command import Options, grade, untried_cases
from labkit.grading.marks import GradingError, Mark, Student, StudentReport
from labkit.grading.results import Results
from labkit.handout.contents import Files, handed_out_files, lessons_named, listed_files
from labkit.handout.package import package_files, requirements

# Gradescope runs copies of both scripts from the folder above the one they are unpacked in.
FIND_SOURCE = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -d labkit ] || cd source
"""
SETUP = f"""{FIND_SOURCE}
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  python=python3.11
fi
if ! "$python" -m venv venv; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y "$python" "$python-venv"
  "$python" -m venv --clear venv
fi
venv/bin/python -m pip install --quiet -r requirements.txt
venv/bin/python -m compileall -q labkit
"""
RUN_AUTOGRADER = f"""{FIND_SOURCE}
python=venv/bin/python
[ -x "$python" ] || python=python3
exec "$python" -m labkit.grading.gradescope "$(dirname "$PWD")"
"""


def write_autograder(course: Course, target: Path, notebooks: list[str]) -> str:
    """Write the zip. It carries the course, and this very labkit, which is on no package index."""
    numbered = enumerate(course.exercise_files)
    copies = {f"exercises/{number}_{file.name}": file for number, file in numbered}
    settings = {"notebooks": lessons_named(course, notebooks), "exercises": list(copies)}
    if target.suffix.lower() != ".zip":
        raise GradingError(f"--out needs a name that ends in .zip, not {target}.")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, script in [("setup.sh", SETUP), ("run_autograder", RUN_AUTOGRADER)]:
            info = zipfile.ZipInfo(name)
            info.create_system, info.external_attr = 3, 0o100755 << 16  # A Unix executable
            archive.writestr(info, script)
        archive.writestr("requirements.txt", "\n".join([*requirements(), ""]))
        archive.writestr("settings.json", json.dumps(settings, indent=1))
        for name, file in (package_files() | copies).items():
            archive.write(file, name)
        for name, data in _course_files(course).items():
            archive.writestr(f"course/{name}", data)
    write_whole({target: content.getvalue()})
    done = f"Wrote {target}. Upload it under Configure Autograder."
    return "\n".join([done, *untried_cases(course)])


def _course_files(course: Course) -> Files:
    """What students are given, but with the teacher's own course file and private cases."""
    if course.file is None:
        return {}
    private = listed_files(course.file, "private") | {COURSE_NAME: course.file.path}
    return handed_out_files(course) | {name: path.read_bytes() for name, path in private.items()}


def run_autograder(root: Path) -> None:
    """Grade root/submission into root/results/results.json."""
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    exercises = [root / "source" / name for name in settings["exercises"]]
    course = load_course(next(root.glob(f"source/course/{COURSE_NAME}"), None), exercises)
    options = Options(notebooks=settings["notebooks"], layout="one-student", jobs=1)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            grade(course, [root / "submission"], Path(scratch), options)
            [report] = Results(Path(scratch)).reports
        except GradingError as error:
            report = StudentReport(Student("student"), unreadable=[str(error)])
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(
        json.dumps(_results(course, report)), encoding="utf-8"
    )


def _results(course: Course, report: StudentReport) -> dict[str, Any]:
    notes = report.unreadable + report.notes
    if report.unreadable and not report.marks:
        notes.append("Nothing could be graded, so this 0 is not a mark. Hand in the .ipynb file.")
    return {
        "score": report.total or 0,
        "output": "\n".join(notes),
        "output_format": "text",
        "tests": [_test(course, mark) for mark in report.marks],
    }


def _test(course: Course, mark: Mark) -> dict[str, Any]:
    test = {
        "name": f"{mark.notebook}: {mark.exercise}",
        "score": mark.points,
        "max_score": mark.possible,
        "status": "passed" if mark.status == "passed" else "failed",
        "output": mark.feedback or f"{mark.status.capitalize()}.",
        "output_format": "text",
        "visibility": "visible",
    }
    exercise = course.lessons[mark.notebook].exercises[mark.exercise]
    if exercise.written:  # its points belong to a question that is marked by hand
        test |= {"score": 0, "max_score": 0}
    if mark.points is None:
        subject = f"your {exercise.about}" if exercise.about else "this answer"
        words = "" if exercise.about else f"\n\n{mark.written}"
        output = f"Your teacher will mark {subject}, out of {mark.possible:g}.{words}"
        test |= {"status": "passed", "output": output}
    return test


if __name__ == "__main__":
    run_autograder(Path(sys.argv[1]))
