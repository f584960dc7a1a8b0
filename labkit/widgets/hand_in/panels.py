"""The button that writes a student's five answers on recursion to a file."""

from pathlib import Path

from labkit.course.recursion.review import blank_parts
from labkit.errors import UserError
from labkit.exercises.stale import stale_warnings
from labkit.tracing.authorship import callers_namespace
from labkit.widgets.core.panel import Panel
from labkit.widgets.recursion.review_file import QUESTIONS, answers_in, write_answers

FILE = Path("ReviewExercises.txt")


class ReviewPanel(Panel):
    """Writes the review exercises, as they were last run, to ReviewExercises.txt."""

    def __init__(self) -> None:
        super().__init__("Your five answers")
        self._notebook = callers_namespace()
        self.save = self.button(f"Write {FILE}", self._save, primary=True, once=True)
        self.lay_out(controls=[self.save])

    def _save(self) -> None:
        self.say("")
        answers = answers_in(self._notebook)
        if not answers:
            raise UserError("There is nothing to write yet. Answer an exercise and run its cell.")
        try:
            kept = write_answers(answers, FILE)
        except OSError as error:
            raise UserError(
                f"{FILE} could not be written: {error.strerror}. "
                "If it is open in another program, close it and try again."
            ) from None
        done = f"{len(answers)} of your {len(QUESTIONS)} answers"
        news = [f"Wrote {done} to {FILE}, in this notebook's folder."]
        if blank := [name for name in QUESTIONS if name not in answers]:
            news.append(f"Not answered yet, or not run: {', '.join(blank)}.")
        news += filter(None, (blank_parts(name, self._notebook[name]) for name in answers))
        news += [each for name in QUESTIONS for each in stale_warnings(name, self._notebook)]
        if kept:
            news.append(f"You had edited the earlier file, so it is kept as {kept}.")
        self.say("\n".join(news))
