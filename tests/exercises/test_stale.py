"""What a summary says when the kernel holds something that a new run of the notebook would not."""

import contextlib

import pytest

from tests.fake_notebook import FakeNotebook

FACTORIAL = "def factorial(n):\n    return n * factorial(n - 1) if n else 1"
OTHER = "def factorial(n):\n    return factorial(n - 1) * n if n else 1"
BROKEN = FACTORIAL.replace(":", "")
STARTER = 'def factorial(n):\n    """The product."""\n    raise NotImplementedError()'
HELPER = "def down(n):\n    return n * down(n - 1) if n else ONE"
WITH_HELPER = ("ONE = 1", HELPER, "def factorial(n):\n    return down(n)")


def notebook_of(*cells):
    return FakeNotebook("from labkit import check, summary", *cells)


def summary_of(notebook):
    return notebook.value("summary('05_recursion')")


@pytest.mark.parametrize(
    ("cell", "points"),
    [
        (BROKEN, 0),
        (HELPER.replace(":", ""), 0),
        ("ONE = (1", 0),
        ("def dawn(n)\n    return 1", 3),
        ("def factorial2(n)\n    return 1", 3),
    ],
)
def test_a_syntax_error_costs_the_points_that_it_will_cost_in_the_grader(cell, points):
    notebook = notebook_of(*WITH_HELPER)
    with contextlib.suppress(SyntaxError):
        notebook.run(cell)
    summary = summary_of(notebook)
    assert summary.points == points
    assert ("factorial: not yet" in repr(summary)) == (points == 0)
    assert ("has a syntax error. Mend it" in repr(summary)) == (points == 0)
    assert notebook.value("factorial(3)") == 6


def test_a_broken_copy_in_another_cell_costs_nothing():
    notebook = notebook_of().run_in("a", FACTORIAL).run_in("b", BROKEN)
    assert summary_of(notebook).points == 3
    assert "syntax error" not in repr(summary_of(notebook.run_in("c", "", deleted=["b"])))
    assert summary_of(notebook.run_in("a", BROKEN)).points == 0


@pytest.mark.parametrize(
    ("first", "cell_id", "second", "is_told"),
    [
        (FACTORIAL, "b", OTHER, True),
        (FACTORIAL, "b", STARTER, True),
        (FACTORIAL, "a", OTHER, False),
        (FACTORIAL, "b", FACTORIAL, False),
        (STARTER, "b", FACTORIAL, False),
        (FACTORIAL, "b", "import functools\nfactorial = functools.cache(factorial)", False),
    ],
)
def test_a_second_def_is_told_only_if_it_pushes_another_cells_aside(
    first, cell_id, second, is_told
):
    notebook = notebook_of().run_in("a", first).run_in(cell_id, second)
    assert ("Two cells define factorial" in notebook.value("check(factorial)").feedback) == is_told


def test_without_ids_nothing_is_said():
    assert notebook_of(FACTORIAL, OTHER).value("check(factorial)").reminders == ()


def test_a_helpers_name_that_is_used_again_is_told_until_its_own_cell_has_run():
    notebook = notebook_of().run_in("a", "\n".join(WITH_HELPER))
    notebook.run_in("b", "def down(n):\n    return n - 1")
    assert "Two cells define down" in notebook.value("check(factorial)").feedback
    notebook.run_in("b", "def less(n):\n    return n - 1")
    assert "Run the cell that defines down now" in notebook.value("check(factorial)").feedback
    notebook.run_in("a", "\n".join(WITH_HELPER))
    assert notebook.value("check(factorial)").reminders == ()
