import pytest

from labkit import parse_cards
from labkit.widgets.live_code import CodeProblem
from tests.exercises.samples import run_cells


def handed(name, body, exercise=None):
    return run_cells(
        f"def {name}(cards):\n    {body}",
        "from labkit.widgets.live_code import LiveCode",
        f"code = LiveCode({exercise or name!r}, {name})",
    )


def test_her_code_takes_over_when_she_runs_its_cell_again():
    notebook = handed("hand_value", "raise NotImplementedError()")
    code, hand = notebook["code"], parse_cards("AS KD")
    assert (code.label, code(hand)) == ("labkit's hand_value", 21)
    run_cells("def hand_value(cards):\n    print('hi')\n    return 5", namespace=notebook)
    assert (code.label, code(hand), code.printed) == ("your hand_value", 5, "hi\n")


def test_a_sort_that_is_not_started_is_replaced_by_its_own_kind():
    assert handed("bubble_sort", "pass", "selection_sort")["code"].label == "labkit's bubble_sort"


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("hand_value", "return 'many'", "returned 'many', but the panel needs a whole number"),
        ("hand_value", "return cards[5]", r"Line 2, in hand_value:  return cards\[5\]"),
        ("hand_value", "while True: pass", "never ends"),
        ("shuffle_deck", "cards[0] = cards[1]", r"lost \[A♠\]"),
        ("shuffle_deck", "cards.append(3)", r"left the list as \[A♠, K♦, 3\]"),
    ],
)
def test_what_a_panel_cannot_use_becomes_a_message(name, body, message):
    with pytest.raises(CodeProblem, match=message):
        handed(name, body)["code"](parse_cards("AS KD"))
