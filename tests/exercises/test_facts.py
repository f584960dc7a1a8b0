"""The answers here are model-written."""

from functools import cache, partial

import pytest

from labkit.exercises.checking import judge
from labkit.exercises.comparing import any_failure
from labkit.exercises.current import current_course
from labkit.exercises.diagnosis import Diagnosis
from labkit.exercises.exercise import Failure
from labkit.exercises.expecting import expected_results
from labkit.exercises.facts.finding import facts_in
from labkit.exercises.verdict import Examiner
from tests.course.samples import IMPORTS, read_samples
from tests.fake_notebook import FakeNotebook


def without_search(name, source):
    course = current_course()
    answer = FakeNotebook(IMPORTS, source)[name]
    return judge(course, course.find(name, {}), answer, finder=lambda *args: Diagnosis(args[3]))


def function(heading, body):
    return heading.partition("(")[0], f"def {heading}:\n " + body.replace("\n", "\n ")


def score(body):
    return function("total_score(results)", body)


def sort(body):
    return function("bubble_sort(cards)", body)


def value(test):
    return function("hand_value(cards)", f"for card in cards:\n if {test}: pass\nreturn 0")


def deck(line):
    return "MyDeck", f"class MyDeck:\n def __init__(self):\n  {line}\n def deal(self): return 1"


EACH = "for r in results:\n "
PAIRS = "for i in range(len(cards) - 1):\n a, b = cards[i], cards[i + 1]\n "

SEEN = {
    "2 starts a loop that never has a second": score(EACH + "if r: return 5\n else: break"),
    "3 makes the same test turn after turn: i stays 0, and results stays ['win']": score(
        "i = 0\nwhile i < len(results):\n j = i + 1"
    ),
    "3 starts n again in every turn": score(EACH + "n = 0\n n += 7\nreturn n"),
    "2 goes through results while the loop takes": score(EACH + "results.remove(r)"),
    "2 goes through results while the loop adds": score(EACH + "results.append(r)"),
    "3 works out n + 5, and then throws": score("n = len(results)\nn + 5"),
    "== compares, and = stores": score("n = len(results)\nn == 5"),
    "2 works out results[0].upper()": score("results[0].upper()"),
    "3 works out total_score(results[1:])": score(
        "if results:\n total_score(results[1:])\nreturn 9"
    ),
    "3 can never run": score("return 9\nprint(results)"),
    "1 has the parameter results, which the function never uses": score("return 9"),
    "2 gives results a new value": score("results = ['loss']\nreturn len(results) + 9"),
    "3 uses r as a place in results": score(EACH + "print(results[r])"),
    '3 has 12 on its own beside "or"': value("card.value == 11 or 12"),
    "3 has card.value on its own": value("card.value or cards[0].value == 14"),
    "The first is a whole card and the second is a number": value("card == 14"),
    "The first is a number and the second is text": value("card.value == 'A'"),
    "No card has that value": value("card.value == 1"),
    "No card has that suit": value("card.suit == 'Hearts'"),
    "3 names card.is_between, but does not call it": value("card.is_between"),
    "4 swaps the names a and b. That moves nothing in cards.": sort(PAIRS + "a, b = b, a"),
    "2 gives the name cards to something else": sort("cards = cards[::-1]"),
    "3, in __init__, sets self.deal, which is also": deck("self.deal = widgets.Button()"),
    "2 sets n, which nothing ever reads": score("n = results[0]"),
    "3 has =+, which replaces n": score("n = len(results)\nn =+ 7\nreturn n"),
    "2 has {results} in a string with no f": score("return '{results}'"),
    "3 looks for 'lose', but the cases have only": score(EACH + "if r == 'lose': pass"),
    "2 uses random numbers": score("return random.choice(results)"),
    "2 makes n global": score("global n\nn = results"),
    "3 names hand_value, but": value("card.value != hand_value"),
    "2 divides with //": function("power(x, n)", "return x**n // 1"),
    "3 ends the inner call power(2, 0) with 2, but that should give 1": function(
        "power(x, n)", "if n == 0:\n return x\nreturn n * 3 * power(x, n - 1)"
    ),
    "That is not self.cards.": deck("cards = []"),
}

UNSEEN = [
    score(EACH + "if r == 'loss': continue\n return 5"),
    score("i = 0\nwhile i < 10**9:\n i += len(results)"),
    score(EACH + "n = 0\n n += 7\n print(n)\nreturn n"),
    score("for r in list(results):\n results.remove(r)"),
    score(EACH + "results.remove(r)\n if r: break"),
    score(EACH + "r = 0\n print(results[r])"),
    score("def take(x):\n return x.pop()\ntake(results)"),
    score("n = 1\nn = results[0]\nif n == 1: pass"),
    value("cards and card.value == 14"),
    value("card.value and card.value < 10"),
    sort("cards[:] = cards[::-1]"),
]


@pytest.mark.parametrize("words", SEEN)
def test_a_fact_is_told_with_its_line(words):
    result = without_search(*SEEN[words])
    assert words in result.feedback
    assert result.facts
    assert result.mistake


@pytest.mark.parametrize("answer", UNSEEN)
def test_code_that_only_looks_like_a_fault_gets_no_fact(answer):
    result = without_search(*answer)
    assert (result.status, result.facts) == ("failed", ())


def test_a_notebooks_list_that_stands_in_for_the_parameter_is_named():
    source = "pack = list(Deck())\ndef bubble_sort(cards):\n    pack.reverse()"
    assert "It works on pack, from elsewhere" in without_search("bubble_sort", source).feedback


def test_an_oddity_is_left_out_if_one_edit_elsewhere_mends_the_answer():
    _, source = function(
        "factorial(n)", "n + 1\nif n == 0:\n return 2\nreturn n * factorial(n - 1)"
    )
    result = FakeNotebook(IMPORTS, source).value("check(factorial)")
    assert (result.suspect_line, result.facts) == (4, ("a base case gives the wrong result",))


@cache
def examiner_of(name):
    return Examiner(current_course().find(name, {}))


def test_no_right_sample_shows_a_fact():
    found = []
    for sample in read_samples():
        exercise = current_course().find(sample.exercise, {})
        if sample.label == "passes" and (cases := list(exercise.cases())):
            answer = sample.notebook()[sample.exercise]
            replay = partial(any_failure, exercise, expected_results(exercise, cases[-2:]))
            facts = facts_in(examiner_of(exercise.name), answer, Failure("", replay=replay))
            found += [(sample.place, fact.observation.text) for fact in facts]
    assert found == []
