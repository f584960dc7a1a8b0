"""What else in the notebook explains an answer that has fallen short."""

import re
from dataclasses import replace

from labkit.exercises import Exercise
from labkit.grading.marks import Mark
from labkit.grading.running.forgiving_run import ForgivingRun
from labkit.grading.running.scoring import failure
from labkit.grading.running.statements import Statement
from labkit.grading.submissions.cells import Cells
from labkit.tracing.uses.names import names_used

SYNTAX_ERROR = "a syntax error"


def with_cause(mark: Mark, exercise: Exercise, run: ForgivingRun, cells: Cells) -> Mark:
    """The mark, with feedback that names the cell or the import at fault, if there is one."""
    name = exercise.name
    setters = [each for each in reversed(run.statements) if name in each.binds]
    broken = next((each for each in setters if each.syntax_error), None)
    if broken and mark.points == 0:
        feedback = f"The cell with {name} has a syntax error.\n{broken.syntax_error}"
        # The teacher can still read a written answer.
        words = cells.code[broken.place.cell - 1] if exercise.written else None
        return replace(failure(exercise, feedback, SYNTAX_ERROR), written=words)
    if mark.status == "failed":
        causes = [*_broken_helper(name, run), *_failed_import(mark.feedback, run)]
        return replace(mark, feedback="\n".join([*causes, mark.feedback]))
    if mark.status != "not started":
        return mark
    for statement in setters:
        if statement in run.problems and statement.is_import:
            return failure(exercise, _about_import(statement, run), "an import failed")
        if statement in run.problems and (statement.is_definition or exercise.written):
            return failure(exercise, run.problems[statement].message, "the definition does not run")
    typed = re.compile(rf"^\s*((def|class)\s+{name}\b.*:|{name}\s*=\s*[\"'])", re.MULTILINE)
    if any(typed.search(text) for text in cells.text):
        feedback = (
            f"{name} is in a Markdown or Raw cell, which Python never runs. Select that cell, "
            "and choose Code in the toolbar."
        )
        return failure(exercise, feedback, "the answer is not in a code cell")
    stars = [each for each in run.problems if "*" in each.binds]
    if stars or name in run.variables:
        return replace(mark, feedback="\n".join(_about_import(each, run) for each in stars))
    return replace(
        mark, feedback=f"No code cell defines {name}. Keep the name that the starter has."
    )


def _broken_helper(name: str, run: ForgivingRun) -> list[str]:
    missing = set(names_used(run.variables.get(name), run.variables)) - run.variables.keys()
    errors = [s.syntax_error for s in run.statements if not s.code and s.binds & missing]
    return [f"A cell that {name} needs has a syntax error.\n{error}" for error in errors[:1]]


def _failed_import(feedback: str, run: ForgivingRun) -> list[str]:
    missing = set(re.findall(r"NameError: name '(\w+)' is not defined", feedback))
    return [
        _about_import(each, run)
        for each in run.problems
        if each.is_import and missing and each.binds & {*missing, "*"}
    ]


def _about_import(statement: Statement, run: ForgivingRun) -> str:
    problem = run.problems[statement]
    if not isinstance(problem.error, ModuleNotFoundError):
        return f"The import in {statement.place} failed.\n{problem.message}"
    return (
        f"The import in {statement.place} failed: {problem.error.name} was not handed in with "
        "the notebook, and is not installed where it was graded."
    )
