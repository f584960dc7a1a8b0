"""A strategy in plots: a simulation's error bar, and what becomes of many bankrolls."""

import numpy as np
from numpy.typing import NDArray

from labkit.blackjack.game import dollars
from labkit.blackjack.simulator import Simulation
from labkit.views.html_view import note, percent
from labkit.views.svg_plot import Plot, round_numbers
from labkit.widgets.beat_the_dealer.strategy_tables import Shown

PLAYERS_DRAWN = 50
_WIDTH = 640
_ERRORS_FOR_95 = 1.96  # So many standard errors each way take in the truth 95 times in 100.


def simulation_view(result: Simulation, rounds: int, exact: float, name: str) -> Shown:
    """A progress bar, and the average so far with its error bar, beside the exact return."""
    margin = _ERRORS_FOR_95 * result.stderr
    low, high = result.mean - margin, result.mean + margin
    summary = f"In {result.rounds:,} rounds, {name} returned {percent(result.mean)} ± {margin:.2%}."
    # The scale stays still from run to run, so that the student can see the bar shrink.
    ticks = round_numbers(min(exact - 0.012, low), max(exact + 0.012, high, 0), steps=8)
    plot = Plot(_WIDTH, 110, {tick: percent(tick, 1) for tick in ticks}, {0: "", 1: ""})
    plot.line([(ticks[0], 0), (ticks[-1], 0)], "grid")
    plot.line([(exact, 0), (exact, 0.85)], "mark")
    anchor = "start" if exact < ticks[len(ticks) // 4] else "middle"  # Keep it off the edge.
    plot.text((exact, 0.9), f"exact, from a full shoe: {percent(exact)}", anchor=anchor)
    plot.line([(low, 0.4), (high, 0.4)], "main")
    for end in (low, high):
        plot.line([(end, 0.28), (end, 0.52)], "main")
    plot.dot((result.mean, 0.4))
    return (
        f'<progress aria-label="Rounds played" value="{result.rounds}" max="{rounds}"></progress>'
        + note(f"{result.rounds:,} of {rounds:,} rounds")
        + plot.svg(f"An error bar from {percent(low)} to {percent(high)}. Exact: {percent(exact)}.")
        + note(
            "The dot is the simulated average. In 95 runs out of 100, its bar takes in the true "
            "return. These shoes are dealt down to the cut card, which moves that return a little."
        ),
        summary,
    )


def bankrolls_view(money: NDArray[np.float32], bet: int, name: str) -> Shown:
    """Some of the players' bankrolls, round by round, and the average of them all."""
    players = len(money)
    rounds = money.shape[1] - 1
    start = money[0, 0]
    end = money[:, -1]
    summary = (
        f"{players:,} players each took {dollars(start)} and played {name} for {rounds:,} rounds "
        f"at {dollars(bet)}. {np.mean(end < bet):.1%} went broke, {np.mean(end > start):.1%} "
        f"ended ahead, and the average player left with {dollars(round(end.mean()))}."
    )
    drawn = money[:PLAYERS_DRAWN]
    x_axis = {tick: f"{tick:,.0f}" for tick in round_numbers(0, rounds, steps=5)}
    y_axis = {tick: dollars(tick) for tick in round_numbers(0, drawn.max(), steps=6)}
    plot = Plot(_WIDTH, 280, x_axis, y_axis)
    for player in drawn:
        if player[-1] < bet:
            broke_at = int(np.argmax(player < bet))
            plot.line(_thinned(player[: broke_at + 1]), "broke")
            plot.text((broke_at, player[broke_at]), "×", down=6, style="cross")
        else:
            plot.line(_thinned(player), "player")
    plot.line([(0, start), (rounds, start)], "mark")
    plot.line(_thinned(money.mean(axis=0)), "main")
    key = (
        f"Money against rounds played. The thin lines are {len(drawn)} of the players, and × is "
        "where one could no longer afford the bet. The thick line is the average of everyone."
    )
    return plot.svg(summary) + note(key), summary


def _thinned(money: NDArray[np.float32]) -> list[tuple[float, float]]:
    """Every fifth round and the last, which is all that the eye can tell apart."""
    last = len(money) - 1
    return [(played, money[played]) for played in [*range(0, last, 5), last]]
