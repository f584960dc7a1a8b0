"""Compares an answer with the solution in each part's scripts, and gives the parts' points."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from labkit.exercises.common_mistakes import COMMON_MISTAKES
from labkit.exercises.comparing import misprint, prints_rightly, problem_failure
from labkit.exercises.exercise import Call, Exercise, Failure, Mistake
from labkit.exercises.scripts.running import ScriptRun, results_of, steps_of
from labkit.exercises.scripts.tools import CannotDo
from labkit.exercises.scripts.wording import not_as_it_should_be
from labkit.exercises.tables import Observed, Raises
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import fresh, same, show
from labkit.text import shortened
from labkit.tracing.guard import run
from labkit.tracing.problems import paragraph


class Difference(NamedTuple):
    """The first step of a script at which an answer parts from the solution."""

    place: int
    observed: Observed


class ScriptCheck:
    """Puts answers through the scripts of one exercise."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._expected: dict[str, Sequence[Observed]] = {}
        for script in dict.fromkeys(exercise.scripts):
            self._expected[script] = results_of(script, exercise.name, exercise.solution)

    def failure(self, answer: Any) -> Failure | None:
        """The first failure, with the points of all the parts that work."""
        first = None
        done = []
        points = 0.0
        for part in self._exercise.parts:
            failures = (self._script_failure(script, answer) for script in part.scripts)
            failure = next(filter(None, failures), None)
            if failure is None:
                points += part.points
                done.append(part.title)
            elif first is None:
                first = failure
                next_title = part.title
            if failure and failure.ran_away:
                break
        if points and (borrowed := self._borrowed_work(answer)):
            return borrowed
        if first is None:
            return None
        heading = ""
        if len(self._exercise.parts) > 1:
            heading = f"Next: {next_title}."
            if done:
                heading = f"✓ Done: {', '.join(done)}. {heading}"
        return replace(first, what_happened=paragraph(heading, first.what_happened), points=points)

    def first_difference(self, answer: Any) -> Failure | None:
        """How the first script goes wrong, whoever wrote the answer."""
        failures = (self._script_failure(script, answer) for script in self._expected)
        return next(filter(None, failures), None)

    def with_known_mistake(self, answer: Any, failure: Failure) -> Failure:
        """The failure, named after the one wrong version that goes wrong as the answer does."""
        versions = [mistake for mistake in self._exercise.mistakes if mistake.acts_like]
        if not versions or failure.ran_away:
            return failure
        found = {script: self._play(script, answer)[0] for script in self._expected}
        matches = []
        for mistake in versions:
            if all(self._acts_like(mistake, script, found[script]) for script in found):
                matches.append(mistake)
        return replace(failure, mistake=matches[0]) if len(matches) == 1 else failure

    def _acts_like(self, mistake: Mistake, script: str, found: Difference | None) -> bool:
        wrong = results_of(script, self._exercise.name, mistake.acts_like)
        for place, (observed, right) in enumerate(zip(wrong, self._expected[script], strict=True)):
            if not _agrees(observed, right):
                return (
                    found is not None
                    and found.place == place
                    and same(found.observed[:2], observed[:2])
                )
        return found is None

    def _borrowed_work(self, answer: Any) -> Failure | None:
        if answer is self._exercise.solution and answer.__module__ == "__main__":
            return None  # The teacher is trying the solution in its own notebook.
        for script in self._expected:
            played = ScriptRun(self._exercise.name, answer)
            if failure := calls_reference(self._exercise, partial(_take_all, played, script), ()):
                return replace(failure, case=None, replay=self._borrowed_work)
        return None

    def _play(self, script: str, answer: Any) -> tuple[Difference | None, Call, ScriptRun]:
        """The whole script is one guarded call, so the student can step through all of it."""
        played = ScriptRun(self._exercise.name, answer)
        reached: list[Difference] = []

        def take_steps() -> bool:
            with played.playing():
                for place, step in enumerate(steps_of(script)):
                    reached.append(Difference(place, Observed(None)))
                    observed = played.take(step)
                    reached[-1] = Difference(place, observed._replace(value=fresh(observed.value)))
                    right = self._expected[script][place]
                    if isinstance(right.value, Raises) and right.value.fits(played.error):
                        observed = observed._replace(value=right.value)
                    if _agrees(observed, right):
                        continue
                    if played.error and not isinstance(played.error, CannotDo):
                        raise played.error  # For the guard to explain.
                    return False
            return True

        outcome = run(operator.call, take_steps)
        place, observed = reached[-1]
        right = self._expected[script][place]
        should_print = right.printed or None
        call = Call((), (), observed.value, observed.printed, outcome.problem, right.value)
        call = call._replace(should_print=should_print, function=answer)
        return None if outcome.value else reached[-1], call, played

    def _script_failure(self, script: str, answer: Any) -> Failure | None:
        difference, call, played = self._play(script, answer)
        if difference is None:
            return None
        *earlier, step = [each.text for each in steps_of(script)[: difference.place + 1]]
        failure = _step_failure(step, call, played)
        if failure.mistake is None and not played.error:
            symptoms = [*self._exercise.mistakes, *COMMON_MISTAKES]
            if call.expected is not None and not isinstance(call.expected, Raises):
                shown = (each for each in symptoms if each.symptom and each.shows_in(call))
                failure = replace(failure, mistake=next(shown, None))
        steps = [f"    {line}" for text in earlier for line in text.splitlines()]
        story = paragraph("After these steps:", *steps) if steps else ""
        return replace(
            failure,
            what_happened=paragraph(story, failure.what_happened),
            case=None,
            retry=partial(self._script_failure, script),
        )


def _take_all(played: ScriptRun, script: str) -> None:
    with played.playing():
        for step in steps_of(script):
            played.take(step)


def _agrees(observed: Observed, right: Observed) -> bool:
    """Where the solution gives None or prints nothing, the answer is free, unless it raises."""
    call = Call((), (), None, observed.printed, should_print=right.printed or None)
    if right.value is None:
        return not isinstance(observed.value, Raises) and prints_rightly(call)
    return same(observed.value, right.value) and prints_rightly(call)


def _step_failure(step: str, call: Call, played: ScriptRun) -> Failure:
    error = played.error
    should_raise = ""
    if isinstance(call.expected, Raises):
        should_raise = f"It should raise {call.expected.kind}."
    if isinstance(error, CannotDo):
        return Failure(f"{step} could not be done. {error}", printed=call.printed)
    if isinstance(error, AttributeError) and call.problem and call.problem.line is None:
        owner = type(error.obj).__name__
        return Failure(f"{step} failed, since that {owner} has nothing called {error.name}.")
    if call.problem:
        failure = problem_failure(step, call)
        return replace(failure, what_happened=paragraph(failure.what_happened, should_raise))
    if should_raise:
        text = f"{step} gave {show(call.value)}. {should_raise}"
    elif call.expected is None or same(call.value, call.expected):
        text = f"{step} {misprint(call)}"
    else:
        text = not_as_it_should_be(step, call.value, call.expected)
    if seen := played.user.last_read.strip():
        text += f"\nAll the words that were there: {shortened(seen, 300)}"
    return Failure(
        text, printed=call.printed, compared={"yours": call.value, "right": call.expected}
    )
