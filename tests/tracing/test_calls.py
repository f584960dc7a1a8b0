from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit.recursion import factorial, sort_numbers
from labkit.tracing.calls import CALLS_RUN, CALLS_SHOWN, ENDLESS_DEPTH_SHOWN, record_calls
from labkit.tracing.guard import run
from labkit.yoda import yoda_iterative, yoda_recursive


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def base_cases(recording):
    return [call.text for call in recording.calls if call.base_case]


def test_calls_open_and_return_in_order():
    recording = record_calls(factorial, 2)
    assert [(call.text, call.result, call.parent) for call in recording.calls] == [
        ("factorial(2)", "2", None),
        ("factorial(1)", "1", 0),
        ("factorial(0)", "1", 1),
    ]
    assert recording.steps[2:4] == [
        ("open", 2, "return n * factorial(n - 1)"),
        ("return", 2, "return 1"),
    ]
    assert base_cases(recording) == ["factorial(0)"]


@pytest.mark.parametrize("n", range(10))
def test_two_way_recursion_has_the_shape_that_theory_gives(n):
    recording = record_calls(fib, n)
    assert recording.count == len(recording.calls) == 2 * fib(n + 1) - 1
    assert len(base_cases(recording)) == fib(n + 1)
    assert recording.calls[0].result == str(fib(n))


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text("abc", min_size=1, max_size=3), max_size=20))
def test_the_steps_replay_as_a_stack(words):
    recording = record_calls(yoda_recursive, " ".join(words))
    stack = []
    for event, place, _ in recording.steps:
        if event == "open":
            assert recording.calls[place].parent == (stack[-1] if stack else None)
            assert recording.calls[place].depth == len(stack)
            stack.append(place)
        else:
            assert stack.pop() == place
    assert stack == []
    assert recording.outcome.value == " ".join(reversed(words))


def test_a_plain_helper_is_no_base_case_but_a_recursive_one_has_its_own():
    def lower(a, b):
        return min([a, b], key=lambda x: x)

    def smallest(numbers):
        def start_at(i):
            return numbers[i] if i == len(numbers) - 1 else lower(numbers[i], start_at(i + 1))

        return start_at(sum(0 for _ in [n for n in numbers]))  # noqa: C416

    recording = record_calls(smallest, [2, 1])
    texts = [call.text for call in recording.calls]
    assert texts == ["smallest([2, 1])", "start_at(0)", "start_at(1)", "lower(2, 1)"]
    assert base_cases(recording) == ["start_at(1)"]


def test_functions_that_call_each_other():
    def even(n):
        return n == 0 or odd(n - 1)

    def odd(n):
        return n != 0 and even(n - 1)

    assert base_cases(record_calls(even, 3)) == ["odd(0)"]


def test_a_loop_is_not_recursive():
    assert not record_calls(yoda_iterative, "a b").recursive
    assert record_calls(sort_numbers, []).recursive


def test_arguments_are_shown_as_they_were_at_the_call():
    def drain(numbers):
        return numbers.pop() + drain(numbers) if numbers else 0

    texts = [call.text for call in record_calls(drain, [1, 2]).calls]
    assert texts == ["drain([1, 2])", "drain([1])", "drain([])"]


def test_an_error_ends_the_steps_where_it_happened():
    def forgetful(n):
        if n == 0:
            return 1
        n * forgetful(n - 1)

    recording = record_calls(forgetful, 3)
    assert [call.result for call in recording.calls] == [None, None, "None", "1"]
    assert recording.steps[-1][:2] == ("return", 2)
    assert "TypeError" in recording.problem


def test_an_error_that_she_catches_is_a_step():
    def length(items):
        try:
            return 1 + length(rest(items))
        except ValueError:
            return 0

    def rest(items):
        _, *others = items
        return others

    recording = record_calls(length, [])
    assert [step.event for step in recording.steps] == ["open", "open", "raise", "return"]
    assert recording.problem == ""


def by_twos(n):
    return 0 if n == 0 else by_twos(n - 2)


def stuck(numbers):
    return stuck(numbers[1:])


@pytest.mark.parametrize(
    ("function", "argument", "words"),
    [
        (by_twos, 5, "by_twos(5) → by_twos(3) → by_twos(1) → by_twos(-1) → …"),
        (by_twos, 5, "does not reach a base case"),
        (stuck, [1, 2], "no base case has stopped the calls"),
        (by_twos, 100_000, "a smaller input may work"),
    ],
)
def test_endless_recursion_shows_its_first_calls_and_where_they_head(function, argument, words):
    recording = record_calls(function, argument)
    assert words in recording.problem
    assert len(recording.calls) == len(recording.steps) == ENDLESS_DEPTH_SHOWN
    assert run(function, argument).problem.message == recording.problem


def test_a_parameter_that_she_changes_is_not_taken_for_the_same_call_again():
    def down(n):
        n -= 1
        return down(n)

    assert "same call" not in run(down, 3).problem.message + record_calls(down, 3).problem


def test_a_large_tree_is_cut_short_but_still_gives_its_result():
    recording = record_calls(fib, 15)
    assert (len(recording.calls), recording.count) == (CALLS_SHOWN, 1973)
    assert (recording.outcome.value, recording.problem) == (610, "")
    assert set(base_cases(recording)) == {"fib(0)", "fib(1)"}


def test_a_huge_tree_is_stopped_and_not_called_endless():
    recording = record_calls(fib, 60)
    assert (recording.count, recording.cut_short, recording.problem) == (CALLS_RUN, True, "")


def test_a_remembered_answer_makes_no_calls():
    remembered = cache(fib)
    remembered(3)
    assert record_calls(remembered, 3).calls == []
