"""Finding her answer to an exercise among a notebook's statements, and marking it."""

from collections.abc import Callable, Collection
from dataclasses import replace
from textwrap import dedent
from types import FunctionType
from typing import Any

from labkit.exercises import Exercise
from labkit.exercises.catalog import Lesson
from labkit.exercises.checking import judge
from labkit.teaching.marking.selection import candidate_programs
from labkit.teaching.marking.statements import Place, Statement
from labkit.teaching.marks import Mark
from labkit.text import shortened
from labkit.tracing import guard
from labkit.tracing.starters import is_starter

STATEMENT_STEPS = 2_000_000  # enough to build a table of every three cards
FEEDBACK_KEPT = 5_000  # characters
FEEDBACK_LINES = 25
WRITTEN_KEPT = 30_000  # a spreadsheet's cell holds little more


def failure(exercise: Exercise, feedback: str, mistake: str | None, status: str = "failed") -> Mark:
    """The mark for an answer that never reached its check."""
    return Mark(exercise.notebook, exercise.name, status, 0, exercise.points, feedback, mistake)


class Marker:
    """Marks one notebook's answers.

    `announce` is told the place of each statement before it runs, and None before a check, so
    that a statement which ends the process can be named in `skipped` at the next try.
    """

    def __init__(
        self,
        lesson: Lesson,
        own: list[Statement],
        fallbacks: list[Statement],
        skipped: Collection[Place],
        announce: Callable[[Place | None], None],
    ) -> None:
        self._statements = [statement for statement in own if statement.place not in skipped]
        self._fallbacks = fallbacks
        self._answer_names = lesson.answer_names
        self._announce = announce

    def mark(self, exercise: Exercise) -> Mark:
        """The mark for her last definition that is not a starter."""
        definitions = [
            s for s in self._statements if exercise.name in s.binds and s.kind != "import"
        ]
        absent = f"No code cell defines {exercise.name}. Keep the name that the starter has."
        mark = failure(exercise, absent, None, "not started")
        excuse = None
        for definition in reversed(definitions):
            tried = self._best_mark(exercise, definition)
            if isinstance(tried, str):
                excuse = excuse or tried
                continue
            mark = tried
            if mark.status != "not started":
                break
        if mark.status == "not started" and excuse:
            mark = failure(exercise, excuse, "the definition does not run")
        broken = next((s for s in reversed(definitions) if s.syntax_error), None)
        if broken and mark.points == 0:
            feedback = f"The cell with {exercise.name} has a syntax error.\n{broken.syntax_error}"
            mark = failure(exercise, feedback, "a syntax error")
            if exercise.written:  # the teacher can still read it
                mark = replace(mark, written=broken.text)
        return _tidied(mark)

    def _best_mark(self, exercise: Exercise, definition: Statement) -> Mark | str:
        """The definition's mark. If it gives no answer, the reason, when there is one to give."""
        marks: list[Mark] = []
        problems: dict[Statement, str] = {}
        for statements in candidate_programs(
            exercise.name, definition, self._statements, self._fallbacks
        ):
            namespace, problems = self._run(statements)
            answer = namespace.get(exercise.name)
            if not _is_answer(exercise, answer):
                continue
            self._announce(None)
            marks.append(_judged(exercise, answer))
            if marks[-1].status in ("passed", "to be marked"):
                return marks[-1]
            if error := next((s.syntax_error for s in statements if s.code is None), ""):
                cause = f"A cell that {exercise.name} needs has a syntax error.\n{error}"
                marks[-1] = replace(marks[-1], feedback=f"{cause}\n{marks[-1].feedback}")
        if marks:
            return max(marks, key=lambda mark: (mark.points or 0, mark.status != "not started"))
        if exercise.written and definition not in problems:
            return f"{exercise.name} must be text in quotes."
        return problems.get(definition, "") if definition.kind == "definition" else ""

    def _run(self, statements: list[Statement]) -> tuple[dict[str, Any], dict[Statement, str]]:
        """The variables that these statements make, and why any of them failed."""
        namespace: dict[str, Any] = {"__name__": "__main__", "get_ipython": _NoShell}
        problems = {}
        while statements:
            too_early = []
            for statement in statements:
                if statement.code is None:
                    continue
                self._announce(None if statement in self._fallbacks else statement.place)
                before = {n: namespace.get(n) for n in statement.binds & self._answer_names}
                problem = guard.run(
                    FunctionType(statement.code, namespace), steps=STATEMENT_STEPS
                ).problem
                _keep_answers(before, namespace)
                if problem:
                    problems[statement] = problem.message
                    if isinstance(problem.error, NameError):
                        too_early.append(statement)
            statements = too_early if len(too_early) < len(statements) else []
        return namespace, problems


class _NoShell:
    """Stands in for IPython, so that `!pip install` and other magics do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **options: None


def _is_answer(exercise: Exercise, value: object) -> bool:
    return isinstance(value, str) if exercise.written else callable(value)


def _keep_answers(before: dict[str, object], namespace: dict[str, Any]) -> None:
    """Do not let a stray starter, or `smallest = 3`, replace an answer that another one uses."""
    for name, old in before.items():
        new = namespace.get(name)
        if callable(old) and not is_starter(old) and (not callable(new) or is_starter(new)):
            namespace[name] = old


def _judged(exercise: Exercise, answer: Any) -> Mark:
    result = judge(exercise, answer)
    points = None if result.status == "to be marked" else result.points
    written = answer if result.status == "to be marked" else None
    # The first line only repeats the status, and only a failure has more to tell her now.
    feedback = dedent(result.feedback.partition("\n")[2]) if result.status == "failed" else ""
    return Mark(
        exercise.notebook,
        exercise.name,
        result.status,
        points,
        exercise.points,
        feedback,
        result.mistake,
        written,
        result.pictures,
    )


def _tidied(mark: Mark) -> Mark:
    written = mark.written and _fit_to_save(mark.written.strip(), WRITTEN_KEPT)
    top_lines = "\n".join(mark.feedback.split("\n")[:FEEDBACK_LINES])
    feedback = _fit_to_save(mark.feedback, min(len(top_lines), FEEDBACK_KEPT))
    return replace(mark, feedback=feedback, written=written)


def _fit_to_save(text: str, limit: int) -> str:
    return shortened(text, limit).replace("\0", "").encode(errors="replace").decode()
