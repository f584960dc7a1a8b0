"""What an answer uses."""

from labkit.tracing.uses.names import names_used
from labkit.tracing.uses.needs import needs_of
from labkit.tracing.uses.statements import statements_run
from tests.fake_notebook import FakeNotebook

CELLS = [
    "LIMIT = 21\nunused = 0",
    "def twice(f):\n    return f\ndef over(n, limit=LIMIT):\n    return n > limit or lost",
    "class Game:\n    @property\n    def bust(self):\n        return over(22)",
    "class Game(Game):\n    @twice\n    def deal(self):\n        return Game",
]


def test_names_are_followed_through_defaults_decorators_properties_and_base_classes():
    notebook = FakeNotebook(*CELLS)
    used = names_used(notebook["Game"], notebook)
    assert set(used) >= {"twice", "over", "LIMIT", "lost"} and "unused" not in used
    assert used.index("LIMIT") < used.index("over")


def test_a_class_that_builds_on_its_earlier_self_needs_both_statements():
    history = statements_run(CELLS)
    needed = {each for need in needs_of(["Game"], history) for each in need.makers}
    assert [each.text for each in history if each not in needed] == ["unused = 0"]
