import pytest

from labkit.exercises import register
from labkit.exercises.current import current_course
from labkit.exercises.repair.edits import QUESTIONS
from labkit.exercises.repair.search import Search
from labkit.exercises.verdict import Examiner
from tests.course.samples import read_samples

SAMPLES = list(read_samples())


class SearchOnlyToTestTheMistake(Search):
    """The search is most of the time of a failed check, and mostly it cannot change the label.

    It can only withdraw a mistake that says which kinds of edit would mend it.
    """

    def run(self, program, failure):
        if failure.mistake and failure.mistake.mended_by:
            return super().run(program, failure)
        return None


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda s: f"{s.place}-{s.exercise}")
def test_each_sample_gets_its_verdict_and_its_mistake(sample, monkeypatch):
    if sample.marked_line is None:
        monkeypatch.setattr("labkit.exercises.diagnosis.Search", SearchOnlyToTestTheMistake)
    result = sample.notebook().value(f"check({sample.exercise})")
    verdict = {"passed": "passes", "failed": result.mistake or "unnamed"}
    assert verdict.get(result.status, result.status) == sample.label, result.feedback
    if result.possible:
        assert (result.points == result.possible) == (sample.label == "passes")
    if sample.label == "passes":  # Only a game whose design cannot be read is told so.
        assert ("cannot read" in result.feedback) == ("Unreadable" in sample.source)
    assert sample.marked_line in (None, result.suspect_line), result.feedback
    assert ".py" not in result.feedback
    for offer in result.offers:
        if offer.label == "Step through it":
            assert "went right" not in offer.make().recording["steps"][-1]["sentence"]


@pytest.mark.parametrize(
    "exercise", [e for e in current_course().exercises if e.mistakes], ids=lambda e: e.name
)
def test_every_declared_mistake_is_the_one_named_for_some_sample(exercise):
    names = {mistake.name for mistake in exercise.mistakes}
    examiner = Examiner(exercise)
    samples = [s for s in SAMPLES if s.exercise == exercise.name and s.label in names]
    named = [examiner.finding(s.notebook()[exercise.name]).mistake for s in samples]
    assert [mistake.name for mistake in exercise.mistakes if mistake not in named] == []
    assert {kind for mistake in exercise.mistakes for kind in mistake.mended_by} <= set(QUESTIONS)


def test_every_exercise_has_a_right_sample():
    in_code = {each.name for each in current_course().with_dropped if not each.written}
    assert in_code <= {sample.exercise for sample in SAMPLES if sample.label == "passes"}


def test_every_exercise_of_the_course_is_one_that_a_teacher_could_register():
    before = current_course().exercises
    for exercise in before:
        register(exercise)
    assert current_course().exercises == before
