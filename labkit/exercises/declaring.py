"""Declares an exercise in the teacher's notebook, just below its solution."""

from dataclasses import fields
from pathlib import PurePath
from typing import Any, NamedTuple

from labkit.errors import BadType, BadValue
from labkit.exercises.checking import judge
from labkit.exercises.current import current_course, use_course
from labkit.exercises.exercise import Case, Exercise, Part
from labkit.exercises.expected_errors import expected_errors
from labkit.exercises.expecting import expected_results
from labkit.exercises.lessons import Lesson
from labkit.exercises.result import CheckResult
from labkit.exercises.values import same, show
from labkit.exercises.vetting import vetted
from labkit.text import near_miss
from labkit.tracing.authorship import callers_namespace

DECLARED = "_labkit_declared"  # The notebook's variable that lists them, for `labkit build`.
_ALL_FIELDS = [each.name for each in fields(Exercise)]
_OPTIONS = [*_ALL_FIELDS[_ALL_FIELDS.index("cases") : _ALL_FIELDS.index("about")], "points"]


class Declaration(NamedTuple):
    """An exercise, and whether students may have its solution."""

    exercise: Exercise
    shares_solution: bool


def declare(answer: Any, *, share_solution: bool = False, **options: Any) -> CheckResult:
    """Make an exercise of your solution, and check it. docs/lessons.md has the options.

    For a written answer, give its name in quotes.
    """
    notebook = callers_namespace()
    name = answer if isinstance(answer, str) else getattr(answer, "__name__", "")
    if not name.isidentifier():
        raise BadType("declare needs the function or class itself, with no brackets after it.")
    for option in options.keys() - {*_OPTIONS, "script"}:
        raise BadValue(f"declare has no option {option}.{near_miss(option, _OPTIONS)}")
    if "script" in options:
        options["parts"] = [Part(name, 0, options.pop("script"))]
    if options.get("optional"):
        options.setdefault("points", 0)
    if "points" not in options and not any(part.points for part in options.get("parts", [])):
        raise BadValue(f"{name} needs its points, as in declare({name}, points=5, …).")
    options.setdefault("points", sum(part.points for part in options.get("parts", [])))
    options["cases"] = _as_cases(options.get("cases", [])).copy
    options["private_cases"] = _as_cases(options.get("private_cases", []))
    if isinstance(options.get("hints"), str):
        options["hints"] = [options["hints"]]
    if isinstance(answer, str):
        options["written"] = True
    solution = None if isinstance(answer, str) else answer

    # Jupyter and VS Code each tell the notebook's file in their own way.
    file = notebook.get("__session__") or notebook.get("__vsc_ipynb_file__") or "lesson"
    lesson = PurePath(file).stem
    course = current_course()
    exercise = vetted(course, Exercise(name=name, notebook=lesson, solution=solution, **options))
    expected_errors(exercise)
    _refuse_one_result(exercise)
    course = course.with_lesson(Lesson(lesson, [*course.lesson(lesson).with_dropped, exercise]))
    use_course(course)
    exercise = next(each for each in course.lesson(lesson).with_dropped if each.name == name)
    notebook.setdefault(DECLARED, {})[name] = Declaration(exercise, share_solution)
    return judge(course, exercise, notebook.get(name, solution), find_line=False)


def _refuse_one_result(exercise: Exercise) -> None:
    """Several cases with one result mean a slip in the solution, or cases that test nothing."""
    if exercise.parts or exercise.test or exercise.accept:
        return
    examples = expected_results(exercise, exercise.cases())
    results = [(example.expected, example.should_print) for example in examples]
    if len(results) > 1 and all(same(result, results[0]) for result in results):
        raise BadValue(
            f"{exercise.name} gives {show(results[0][0])} in every case. Mend it, or add a case "
            "with another result."
        )


def _as_cases(cases: Any) -> list[Case]:
    """Anything but a tuple is the one argument of its case."""
    if callable(cases):
        cases = cases()
    return [case if isinstance(case, tuple) else (case,) for case in cases]
