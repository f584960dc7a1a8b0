"""The simulator beside blackjack21 and a plain Python loop, and the speed of the exact odds.

    pip install -e ".[bench]"
    python benchmarks/blackjack.py

All three play basic strategy under the house rules, on one core. Times are the process's CPU time.
"""

import os

# One core: this has to be set before NumPy is imported.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

import random
import statistics
import subprocess
import sys
import tracemalloc
from time import process_time

import blackjack21

from labkit import parse_cards
from labkit.blackjack import Game, basic_strategy, simulate
from labkit.blackjack.chart import chart_of
from labkit.blackjack.decisions import Decision
from labkit.widgets.blackjack.coach import Coach

CHART = chart_of(basic_strategy)
REPEATS = 5


def with_labkit(rounds):
    return simulate(basic_strategy, rounds).mean


def with_labkit_fresh_shoes(rounds):
    return simulate(basic_strategy, rounds, fresh_shoe=True).mean


def with_blackjack21(rounds):
    result = blackjack21.GameResult
    pays = {result.BLACKJACK: 1.5, result.PLAYER_WIN: 1, result.DEALER_BUST: 1, result.PUSH: 0}
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=6)
    at_cut_card = blackjack21.shoe_reset_hook(deck, 0.75)
    table = blackjack21.Table([("player", 1)], deck, hit_soft_17=True, on_round_reset=at_cut_card)
    moves = {"hit": table.hit, "stand": table.stand, "double": table.double_down}
    won = 0
    for _ in range(rounds):
        table.start_game()
        upcard = table.dealer.hand[0].value
        while (hand := table.current_hand) is not None:
            total, soft = count([card.value for card in hand])
            moves[CHART[total, soft, upcard, len(hand) == 2]]()
        hand = table.players[0].hands[0]
        won += hand.bet * pays.get(hand.result, -1)
    return won / rounds


def with_plain_python(rounds):
    cards, shoe, won = [*range(2, 12), 10, 10, 10] * 24, [], 0
    for _ in range(rounds):
        if len(shoe) <= len(cards) // 4:
            random.shuffle(cards)
            shoe = list(cards)
        won += plain_round(shoe.pop)
    return won / rounds


def plain_round(draw):
    player, dealer, stake = [draw(), draw()], [draw(), draw()], 1
    (total, soft), (dealer_total, dealer_soft) = count(player), count(dealer)
    if 21 in (total, dealer_total):
        return 0 if total == dealer_total else 1.5 if total == 21 else -1
    while stake == 1 and (move := CHART[total, soft, dealer[0], len(player) == 2]) != "stand":
        stake += move == "double"
        player.append(draw())
        total, soft = count(player)
        if total > 21:
            return -stake
    while dealer_total < 17 or (dealer_total == 17 and dealer_soft):
        dealer.append(draw())
        dealer_total, dealer_soft = count(dealer)
    return stake if dealer_total > 21 or total > dealer_total else -stake * (total < dealer_total)


def count(values):
    """The total of cards whose aces are given as 11, and whether it is soft."""
    total, aces = sum(values), values.count(11)
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0


def timed(function, *arguments):
    started = process_time()
    value = function(*arguments)
    return process_time() - started, value


def compare_simulators():
    players = {
        "blackjack21": (with_blackjack21, 40_000),
        "plain Python": (with_plain_python, 400_000),
        "labkit": (with_labkit, 10_000_000),
        "labkit, fresh shoes": (with_labkit_fresh_shoes, 4_000_000),
    }
    # They take turns, so that a busy moment on the machine slows them all.
    turns = [{name: timed(*player) for name, player in players.items()} for _ in range(REPEATS)]
    speeds = {
        name: rounds / statistics.median(turn[name][0] for turn in turns)
        for name, (_, rounds) in players.items()
    }
    print(f"{'':22}{'rounds a second':>16}{'x blackjack21':>15}{'return':>9}{'rounds':>13}")
    for name, speed in speeds.items():
        mean = statistics.mean(turn[name][1] for turn in turns)
        ratio, rounds = speed / speeds["blackjack21"], REPEATS * players[name][1]
        print(f"{name:22}{speed:16,.0f}{ratio:15.1f}{mean:9.2%}{rounds:13,}")
    print("Target: labkit at 100 times blackjack21 or more.\n")


def measure_memory():
    for rounds in 10_000_000, 100_000_000:
        tracemalloc.start()
        simulate(basic_strategy, rounds)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"Peak memory allocated in {rounds:,} rounds: {peak / 1e6:.1f} MB")
    print("Target: the same for both.\n")


def coach_times(game, rounds):
    """The time that the coach takes over each decision, drawing included."""
    coach, times = Coach(game), []
    coach.switch.value = True
    for _ in range(rounds):
        game.deal(1)
        move = "deal"
        while game.in_round:
            times.append(timed(coach.after, move, game)[0])
            move = CHART[Decision(game).situation]
            getattr(game, move)()
        coach.after(move, game)
    return times


def first_call(setup, call):
    """The time of a call in a new process, where nothing has been worked out yet."""
    code = f"from time import process_time as now\n{setup}\nt = now()\n{call}\nprint(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def measure_odds():
    times = coach_times(Game(seed=1), 1000)
    # Two aces against a two leave the most ways for a round to go.
    hardest = coach_times(Game(shoe=parse_cards("AS 2C AH") + Game(seed=1).unseen), 1)[0]
    imports = "from labkit import parse_cards as cards\nfrom labkit.blackjack import *"
    cold = first_call(imports, "expected_values(cards('AS AH'), cards('2C')[0])")
    median, slowest = 1000 * statistics.median(times), 1000 * max(times)
    print(f"Coach, {len(times):,} decisions: median {median:.1f} ms, slowest {slowest:.1f} ms")
    print(f"Hardest hand: {1000 * hardest:.1f} ms; its odds in a new process: {1000 * cold:.1f} ms")
    print("Target: under 10 ms at the median, and 100 ms at worst.\n")
    for strategy in "copy_the_dealer", "basic_strategy":
        seconds = first_call(imports, f"exact_return({strategy})")
        print(f"exact_return({strategy}) in a new process: {seconds:.2f} s")
    print("Target: under a second.")


if __name__ == "__main__":
    compare_simulators()
    measure_memory()
    measure_odds()
