import pytest

from labkit.tracing.calls import record_calls
from labkit.tracing.guard import run
from tests.fake_notebook import FakeNotebook

WALLET = """
class Wallet:
    def __init__(self):
        self.coins = [1]
    def spend(self):
        return {}
def f():
    return Wallet().spend()
"""


def problem_in(*cells):
    return run(FakeNotebook("import random", *cells)["f"]).problem


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (WALLET.format("coins"), "self has a coins"),
        (WALLET.format("self.coin"), "Did you mean coins?"),
        (WALLET.format("self.purse"), "Nothing has set self.purse"),
        ("def f():\n    total += 1", "total is read before f has given it a value"),
        ("def f():\n    total = 1\n    return totl", "Did you mean total?"),
        ("def f():\n    words = ['a']\n    words.split()", "Here words is ['a']."),
        ("def f():\n    [].apend(1)", "Did you mean append?"),
    ],
)
def test_advice_fits_her_code(source, words):
    message = problem_in(source).message
    assert words in message
    assert "class" in source or not ("self" in message or "class" in message)


@pytest.mark.parametrize(
    ("earlier", "body", "cure"),
    [
        ("list = [1]", "list('a')", "run del list"),
        ("len = 3", "len('a')", "run del len"),
        ("random = 4", "random.randrange(3)", "import random again"),
        ("from random import random", "random.randrange(3)", "import random again"),
        ("", "len = len('a')", "Give the variable another name"),
        ("", "max = 0; max(1, 2)", "Give the variable another name"),
        ("", "random = random.randrange(3)", "Give the variable another name"),
        ("numbers = [1]", "numbers.split()", None),
        ("", "cards = [1]; cards(0)", None),
        ("list = [1]", "list.split()", None),
    ],
)
def test_a_name_that_she_has_taken_over_is_named_with_its_cure(earlier, body, cure):
    problem = problem_in(earlier, f"def f():\n    {body}")
    assert (problem.cause == "a name is taken over") == bool(cure)
    assert (cure or "") in problem.message


@pytest.mark.parametrize(
    ("body", "given", "is_missing"),
    [
        ("return x[0] + f(x[1:])", [1, 2], True),
        ("return min(x) + f(x[1:])", [1, 2], True),
        ("return x[1] + f(x[1:])", [1, 2], True),
        ("return x.split()[0] + f(' ')", "a", True),
        ("return f(x[1:])", [1, 2], True),
        ("return x * f(x - 1)", 2, True),
        ("return x[5] + f(x[1:])", [1, 2], False),
        ("return f(x)", [1, 2], False),
        ("return int(x) + f(x[1:])", "", False),
        ("return x[0]", [], False),
    ],
)
def test_trouble_at_the_smallest_input_of_a_recursion_is_a_missing_base_case(
    body, given, is_missing
):
    function = FakeNotebook(f"def f(x):\n    {body}")["f"]
    assert (run(function, given).problem.cause == "a base case is missing") == is_missing
    assert ("no base case" in record_calls(function, given).problem) == is_missing


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("x = [1]; i = 0; x[i + 1]", "0 to n - 1. Here x is [1], and i + 1 is 1."),
        ("x = [1]; x.pop[0]", "round brackets, not square ones"),
        ("x = [1]; x(0)", "Round brackets call a function, but this is a list."),
        ("n = 3; 'a' + n", "+ cannot join text and a whole number. Here n is 3."),
        ("n = 3; [x for x in n]", "not a whole number"),
        ("n = 4; range(n / 2)", "not a number with a decimal point"),
        ("key = 'b'; {'a': 1}[key]", "nothing under that key. Here key is 'b'."),
        ("' '.join([1])", "but one is a whole number"),
        ("min([])", "An empty list has no smallest"),
        ("low = 1; ow", "Did you mean low?"),
    ],
)
def test_pythons_error_is_put_into_plain_words_with_the_values_at_fault(body, words):
    assert words in problem_in(f"def f():\n    {body}").message
