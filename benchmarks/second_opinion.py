"""Whether two answers really differ, judged on random inputs that the checks do not use."""

import random
from collections import Counter
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from labkit.cards.card import CARDS
from labkit.cards.pictures import pictures_folder, shared_picture
from labkit.course.blackjack.playing import BUTTONS, KIND
from labkit.exercises.games.driver import GameDriver
from labkit.exercises.values import fresh, same
from labkit.tracing.guard import run

Random = random.Random


def hand(rng: Random, fewest: int = 1, most: int = 8) -> list[Any]:
    """Cards from a shoe that is rich in aces."""
    return rng.choices(CARDS + CARDS[12::13] * 3, k=rng.randint(fewest, most))


def numbers(rng: Random, fewest: int) -> list[int]:
    """A short list with repeats."""
    return rng.choices(range(-9, 10), k=rng.randint(fewest, 12))


def sentence(rng: Random) -> tuple[str]:
    """Words with uneven spaces."""
    return ("".join(rng.choices("ab c", k=rng.randint(0, 30))),)


def some_cards(rng: Random) -> tuple[list[Any]]:
    """Any number of different cards."""
    return (rng.sample(CARDS, rng.randint(0, 20)),)


INPUTS: dict[str, Callable[[Random], tuple[Any, ...]]] = {
    "card_name": lambda rng: (rng.randrange(52),),
    "in_rows": lambda rng: (*some_cards(rng), rng.randint(1, 22)),
    "selection_sort": some_cards,
    "bubble_sort": some_cards,
    "load_pictures": lambda rng: (hand(rng, 0, 2), pictures_folder()),
    "visible_side": lambda rng: (CARDS[0], rng.random() < 0.5, {"2C": "face", "back": "back"}),
    "hand_image": lambda rng: (
        [shared_picture(str(c)) for c in hand(rng, 1, 3)],
        rng.randint(1, 300),
    ),
    "is_between": lambda rng: tuple(rng.sample(CARDS, 3)),
    "total_score": lambda rng: (rng.choices(["win", "loss", "pass"], k=rng.randint(0, 30)),),
    "win_chance": lambda rng: (*rng.sample(CARDS, 2), hand(rng, 1, 50)),
    "smallest": lambda rng: (numbers(rng, 1),),
    "sort_numbers": lambda rng: (numbers(rng, 0),),
    "power": lambda rng: (rng.randint(-9, 9), rng.randint(0, 40)),
    "factorial": lambda rng: (rng.randint(0, 60),),
    "yoda_iterative": sentence,
    "yoda_recursive": sentence,
    "hand_value": lambda rng: (hand(rng),),
    "is_soft": lambda rng: (hand(rng),),
    "dealer_hits": lambda rng: (hand(rng),),
    "settle": lambda rng: (hand(rng, 2, 4), hand(rng, 2, 4), rng.randint(1, 99)),
}


def dealt(deck_class: Any) -> list[Any]:
    """What a deck holds and deals."""
    deck = deck_class()
    return [list(deck.cards), *([deck.deal(), list(deck.cards)] for _ in range(52))]


def toggled(make_toggle: Any) -> list[Any]:
    """What twenty clicks do."""
    table = SimpleNamespace(face_up=True)
    button = make_toggle(table)
    return [[button.description, table.face_up, button.click()] for _ in range(20)]


def bankrolls(game_class: Any) -> list[Any]:
    """The money through games of random bets and clicks, which never empty the shoe."""
    rng, seen = Random(1), []
    for _ in range(12):
        table = GameDriver(KIND, game_class, hand(rng, 600, 600))
        with table.playing():
            table.start()
            for _ in range(100):
                table.play(rng.choice([-1, 0, 1, 2, 5, 33, 100, 999, 1000, 1001, 5000]))
                seen.append(table.play(rng.choice(BUTTONS)).watched)
    return seen


def is_lab_shuffle(shuffle: Any) -> bool:
    """Whether each card stays at home no more than after 26 swaps, to within chance."""
    stays: Counter[int] = Counter()
    for _ in range(20_000):
        shuffle(cards := list(CARDS))
        stays.update(place for place, card in enumerate(cards) if card.rank == place)
    return stays.total() / 20_000 < 19.5 and max(stays.values()) / 20_000 < 0.39


def is_fair(shuffle: Any) -> bool:
    """Whether all 24 orders of four cards come within 8% of their share."""
    orders: Counter[tuple[Any, ...]] = Counter()
    for _ in range(96_000):
        shuffle(cards := list(CARDS[:4]))
        orders[tuple(cards)] += 1
    return len(orders) == 24 and all(abs(count - 4000) < 320 for count in orders.values())


def shoes(new_shoe: Any) -> list[Any]:
    """The cards of shoes of many sizes, and whether two are alike."""
    return [[sorted(new_shoe(n)), new_shoe(n) == new_shoe(n)] for n in range(1, 13)]


OBSERVERS: dict[str, Callable[[Any], Any]] = {
    "MyDeck": dealt,
    "make_toggle": toggled,
    "MyBlackJack": bankrolls,
    "shuffle_deck": is_lab_shuffle,
    "fair_shuffle": is_fair,
    "new_shoe": shoes,
}


def outcome(function: Any, case: tuple[Any, ...]) -> list[Any]:
    """What a call returns, and what it leaves of its arguments."""
    args = [fresh(arg) for arg in case]
    result = run(function, *args)
    return [result.problem is None, result.value, args]


def behaves_differently(name: str, mutant: Any, original: Any) -> bool:
    """Whether the mutant differs from the original in anything that the exercise asks for."""
    random.seed(1)
    if name in OBSERVERS:
        return not same(OBSERVERS[name](mutant), OBSERVERS[name](original))
    cases = (INPUTS[name](rng) for rng in map(Random, range(60 if "image" in name else 3000)))
    return any(not same(outcome(mutant, case), outcome(original, case)) for case in cases)
