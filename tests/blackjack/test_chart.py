import pytest

from labkit.blackjack import exact_return, simulate
from labkit.blackjack.chart import chart_of


@pytest.mark.parametrize("use", [exact_return, lambda strategy: simulate(strategy, 10)])
@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda: "split", "returned 'split'. A move is"),
        (lambda: ["hit"], r"returned \['hit'\]"),
        (lambda: None, "returned None"),
        (lambda: "double", "can_double is False"),
        (lambda: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_bad_move_names_the_hand(use, answer, message):
    def strategy(total, soft, upcard, can_double):
        return answer() if (total, soft, upcard) == (18, True, 11) else "stand"

    with pytest.raises(ValueError, match=f"On soft 18 against an ace, .*{message}"):
        use(strategy)


def test_a_notebook_shows_the_message_and_no_frames():
    with pytest.raises(ValueError) as caught:
        chart_of(lambda *_: "Hit")
    assert caught.value._render_traceback_() == [f"ValueError: {caught.value}"]


def test_a_strategy_must_be_a_function():
    with pytest.raises(TypeError, match="A strategy is a function"):
        chart_of("hit")
