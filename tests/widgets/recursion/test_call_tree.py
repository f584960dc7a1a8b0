import pytest

from labkit import parse_cards
from labkit.widgets import CallTree


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def drain(items):
    print(len(items))
    return [items.pop(), *drain(items)] if items else []


def power(x, n):
    raise NotImplementedError()


def sentences(tree):
    return [step["sentence"] for step in tree.view.recording["steps"]]


def test_every_step_has_a_sentence():
    assert sentences(CallTree(None, 1)) == [
        "factorial(1) is called.",
        "factorial(1) calls factorial(0), and waits.",
        "factorial(0) is a base case: it returns 1 to factorial(1).",
        "factorial(1) returns 1.",
    ]


def test_a_starter_shows_labkits_version_but_not_its_code():
    tree = CallTree(power, 2, 3)
    assert tree.footer.status.startswith("power(2, 3) returns 8 after 4 calls.")
    assert "labkit's power" in tree.footer.whose_code
    assert {step["line"] for step in tree.view.recording["steps"]} == {""}
    assert CallTree(fib, 1).view.recording["steps"][-1]["line"].startswith("return n if")


def test_each_recording_gets_fresh_arguments_and_shows_what_she_printed():
    cards = parse_cards("AS 2D")
    tree = CallTree(drain, cards)
    tree.record.click()
    assert tree.footer.status.startswith("drain([AS, 2D]) returns [2D, AS]")
    assert (len(cards), tree.footer.printed) == (2, "2\n1\n0\n")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("four", "could not be read"),
        ("[1", "could not be read"),
        ("1, 2", "takes (n)"),
        ("", "0 a"),
    ],
)
def test_bad_arguments_take_the_last_tree_away(typed, words):
    tree = CallTree(fib, 3)
    tree.arguments.value = typed
    assert words in tree.footer.problem
    assert (tree.view.recording, tree.footer.status) == ({}, "")


def test_large_trees_say_that_they_are_cut_short():
    tree = CallTree(fib, 15)
    assert "returns 610 after 1,973 calls. The tree is cut short" in tree.footer.status
    tree.arguments.value = "50"
    assert "more than 5,000 calls" in tree.footer.status
    assert "cut short" in sentences(tree)[-1]


def test_a_failure_opens_at_its_last_step():
    tree = CallTree(fib, "3")
    assert "TypeError" in tree.footer.problem
    assert sentences(tree)[tree.view.recording["start"]] == "This is where it went wrong."


def test_a_result_in_place_of_a_function_is_explained():
    with pytest.raises(TypeError, match="the function itself"):
        CallTree(fib(3))


def test_a_built_in_that_hides_its_parameters_is_still_run():
    assert CallTree(max, 1, 2).footer.status.startswith("The result is 2")
