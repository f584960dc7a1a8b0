import pytest

from labkit import parse_cards
from labkit.tracing.guard import run
from labkit.tracing.lines import CALLS_DRAWN, FIRST_TURNS, OUTSIDE, STEPS_RECORDED, recording_lines
from tests.fake_notebook import FakeNotebook


def recorded(source, *args):
    function = FakeNotebook(source)["f"]
    with recording_lines() as recorder:
        run(function, *args, steps=20_000)
    [only] = recorder.runs
    return only


def story(source, *args):
    return [(step.lines[0], step.sentence) for step in recorded(source, *args).steps]


def test_each_step_says_what_its_line_has_just_done():
    source = """
        def f(cards):
            for card in cards:
                if card.value > 5:
                    best = double(card.value)
        def double(n):
            return (n +
                    n)
    """
    assert story(source, parse_cards("2C TD")) == [
        (1, "f([2♣, 10♦]) starts."),
        (2, "The loop takes a turn. card is now 2♣."),
        (3, "The test is false."),
        (2, "The loop takes a turn. card is now 10♦."),
        (3, "The test is true."),
        (5, "double(10) starts."),
        (6, "double returns 20."),
        (4, "best is now 20."),
        (2, "The loop has nothing left. f has come to its end, and returns None."),
    ]


def test_two_names_for_one_list_are_told_and_a_copy_is_not():
    last = recorded("def f(a):\n    b = a\n    c = list(a)\n    a.append(a)", [1]).steps[-1]
    words = {name: drawn.in_words() for name, drawn in last.calls[0].variables.items()}
    assert words == {"a": "[1, the same list as a]", "b": "the same list as a", "c": "[1]"}


def test_an_objects_attributes_are_shown_without_running_its_code():
    source = """
        class Wallet:
            def __repr__(self):
                raise SystemExit
            @property
            def total(self):
                raise SystemExit
        def f():
            wallet = Wallet()
            wallet.coins = [1]
            return 0
    """
    assert story(source)[1:3] == [(8, "wallet is now <Wallet>."), (9, "wallet.coins is now [1].")]


def test_a_notebooks_variable_is_shown_and_so_is_what_was_printed():
    only = recorded("seen = []\ndef f():\n    print('a')\n    seen.append(1)\n    print('b')")
    assert [only.printed[: step.printed] for step in only.steps] == ["", "a\n", "a\n", "a\nb\n"]
    assert (only.steps[2].calls[-1].title, only.steps[2].sentence) == (OUTSIDE, "seen is now [1].")


def test_an_error_is_one_step_however_many_calls_it_ends():
    steps = recorded("def f(n):\n    return f(n - 1) if n else [][0]", 3).steps
    assert [step.is_error for step in steps] == [False] * 4 + [True]
    assert [call.title for call in steps[-1].calls] == ["f(0)", "f(1)", "f(2)", "f(3)"]


@pytest.mark.parametrize("body", ["while True:\n        n += 1", "f(n + 1)", "while True: pass"])
def test_a_runaway_keeps_its_first_turns(body):
    only = recorded(f"def f(n):\n    {body}", 0)
    assert len(only.steps) <= FIRST_TURNS
    assert only.steps[0].sentence == "f(0) starts."
    assert len(only.steps[-1].calls) <= CALLS_DRAWN


def test_a_long_run_that_ends_is_cut_short():
    only = recorded("def f():\n    for n in range(3000):\n        pass")
    assert (len(only.steps), only.is_cut_short) == (STEPS_RECORDED, True)


def test_only_the_latest_call_of_each_function_is_kept_and_none_of_labkits():
    notebook = FakeNotebook("def f(n):\n    return n\ndef g():\n    return 0")
    with recording_lines() as recorder:
        run(notebook["f"], 1)
        run(notebook["g"])
        run(notebook["f"], 2)
        run(parse_cards, "2C")
    assert [each.steps[0].sentence for each in recorder.runs] == ["g() starts.", "f(2) starts."]
