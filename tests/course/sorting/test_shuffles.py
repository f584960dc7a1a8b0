import pytest

from labkit.course.sorting.shuffles import FAIR_SHUFFLE, SHUFFLE_DECK
from labkit.exercises.verdict import Examiner
from labkit.measuring.exact_shuffle import is_proved_fair
from tests.course.samples import IMPORTS
from tests.fake_notebook import FakeNotebook

SHUFFLE = """
calls = []
def shuffle(cards):
    calls.append(cards)
    for i in range(len(cards)):
        j = {pick}
        cards[i], cards[j] = cards[j], cards[i]
    {then}
"""
FAIR = "random.randrange(i, len(cards))"


def notebook_with(pick, then=""):
    return FakeNotebook(IMPORTS, SHUFFLE.format(pick=pick, then=then))


@pytest.mark.parametrize(
    ("pick", "is_proved"),
    [
        (FAIR, True),
        ("random.randint(0, i)", True),
        ("random.choice(range(i + 1))", True),
        ("random.randrange(len(cards))", False),
        ("random.randrange(len(cards) - i)", False),
        ("random.randrange(i, len(cards) + 1)", False),
        ("i + random.randrange(64) % (len(cards) - i)", False),
        ("int(random.random() * (i + 1))", False),  # It is fair, but only many runs can tell.
    ],
)
def test_only_a_fair_shuffle_is_proved_fair(pick, is_proved):
    assert is_proved_fair(notebook_with(pick)["shuffle"], 4) == is_proved


@pytest.mark.parametrize("exercise", [SHUFFLE_DECK, FAIR_SHUFFLE], ids=lambda each: each.name)
@pytest.mark.parametrize("fault", ["cards.pop()", "1 / 0"])
def test_one_call_replays_the_rare_run_that_went_wrong(exercise, fault):
    notebook = notebook_with(FAIR, f"if random.random() < 0.02: {fault}")
    failure = Examiner(exercise).finding(notebook["shuffle"])
    notebook["calls"].clear()
    assert failure.replay(notebook["shuffle"]).what_happened == failure.what_happened
    assert len(notebook["calls"]) == 1


def test_the_replay_of_a_bias_speaks_of_the_many_runs():
    notebook = notebook_with("random.randrange(len(cards))")
    failure = Examiner(FAIR_SHUFFLE).finding(notebook["shuffle"])
    notebook["calls"].clear()
    assert "That was one run" in failure.replay(notebook["shuffle"]).what_happened
    assert len(notebook["calls"]) == 1
