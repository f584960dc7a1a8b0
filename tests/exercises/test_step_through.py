import pytest

from labkit.exercises import Exercise, register
from tests.course.samples import IMPORTS
from tests.fake_notebook import FakeNotebook


def played(result):
    [offer] = result.offers
    return offer.make().recording


def test_it_ends_at_what_came_back_beside_what_was_expected():
    notebook = FakeNotebook(IMPORTS, "def factorial(n):\n    '''Words.'''\n    return n + 1")
    page = played(notebook.value("check(factorial)"))
    assert page["source"] == [[1, "def factorial(n):"], [3, "    return n + 1"]]
    last = page["steps"][-1]
    assert last["sentence"] == "factorial(1) returned 2, but it should return 1."
    _, results = last["calls"][0]
    shown = {name: page["values"][row][1] for name, row, _ in results}
    assert shown == {"yours": "2", "right": "1"}


def test_it_says_so_if_the_case_goes_right_when_it_is_opened():
    notebook = FakeNotebook(IMPORTS, "ONE = 2\ndef factorial(n):\n    return ONE")
    result = notebook.value("check(factorial)")
    notebook.run("ONE = 1")
    assert played(result)["steps"][-1]["sentence"].startswith("This time it went right.")


def test_a_private_case_is_not_played():
    register(
        Exercise(
            name="twice",
            notebook="numbers",
            points=1,
            solution=lambda n: 2 * n,
            cases=lambda: [(2,)],
            private_cases=[(77,)],
        )
    )
    result = FakeNotebook(IMPORTS, "def twice(n):\n    n + 1\n    return 4").value("check(twice)")
    assert (result.status, result.offers, result.facts) == ("failed", (), ())


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return [results]", "total_score(['win']) returned"),
        ("return sum(POINTS[r] for r in results) if results else None", "only with an empty list"),
    ],
)
def test_the_empty_case_is_shown_only_if_it_alone_fails(body, words):
    source = f"from labkit.acey_deucy import POINTS\ndef total_score(results):\n    {body}"
    feedback = FakeNotebook(IMPORTS, source).value("check(total_score)").feedback
    assert words in feedback
    assert ("total_score([])" in feedback) == ("only with" in feedback)


def test_a_sort_that_hands_back_its_own_list_is_not_said_to_make_a_new_one():
    source = "def bubble_sort(cards):\n    return cards"
    assert (
        FakeNotebook(IMPORTS, source).value("check(bubble_sort)").mistake
        == "the order does not change"
    )


def test_a_wrong_result_is_shown_before_a_changed_argument():
    source = "def sort_numbers(numbers):\n    return [numbers.pop()] if numbers else []"
    feedback = FakeNotebook(IMPORTS, source).value("check(sort_numbers)").feedback
    assert "sort_numbers([1, 1]) returned [1], but" in feedback


def test_she_can_step_through_a_call_of_her_own_which_leaves_her_list_alone():
    notebook = FakeNotebook(
        "from labkit.widgets import StepThrough\nmine = [1, 2]",
        "def take(items):\n    return items.pop()",
        "panel = StepThrough(take, mine)",
        "def take(items):\n    return items.pop(0)",
    )
    panel = notebook["panel"]
    assert panel.view.recording["steps"][-1]["sentence"] == "take([1, 2]) returned 2."
    panel.children[2].children[0].click()
    assert panel.view.recording["steps"][-1]["sentence"] == "take([1, 2]) returned 1."
    assert notebook["mine"] == [1, 2]


@pytest.mark.parametrize("result", ["rows", "tuple(rows)", "{'rows': rows}", "rows[99]"])
def test_a_list_that_holds_itself_is_shown_in_short(result):
    source = f"""
        def in_rows(cards, per_row):
            rows = []
            for _ in range(52):
                rows.append(rows)
            return {result}
    """
    checked = FakeNotebook(IMPORTS, source).value("check(in_rows)")
    assert len(checked.feedback) < 4000
    assert len(played(checked)["values"]) < 500
