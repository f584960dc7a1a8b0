"""Other ways to the same odds: published figures, and slow, plain sums that share no code."""

import json
from fractions import Fraction
from functools import cache
from pathlib import Path

# From Eric Farmer's blackjack analyzer. The file's "source" gives the credit in full.
REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))


class RanOut(Exception):
    """A card was wanted from an empty shoe."""


def points(cards):
    return tuple(sorted(1 if card.value == 14 else min(card.value, 10) for card in cards))


def total(hand):
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)


def add(hand, card):
    return tuple(sorted((*hand, card)))


def draws(shoe):
    """Each kind of card in the shoe, its chance, and the shoe without it."""
    if not shoe:
        raise RanOut
    for card in set(shoe):
        place = shoe.index(card)
        yield card, Fraction(shoe.count(card), len(shoe)), shoe[:place] + shoe[place + 1 :]


@cache
def standing(player_total, dealer, shoe, hit_soft_17):
    if player_total > 21:
        return -1
    soft_17 = total(dealer) == 17 and sum(dealer) == 7
    if total(dealer) < 17 or (soft_17 and hit_soft_17):
        return sum(
            chance * standing(player_total, add(dealer, card), rest, hit_soft_17)
            for card, chance, rest in draws(shoe)
        )
    if total(dealer) > 21:
        return 1
    return (player_total > total(dealer)) - (player_total < total(dealer))


def brute_force(hand, upcard, unseen, hit_soft_17=True):
    """Stand, hit and double as fractions, from dealing a real hole card and then every card.

    A `world` is a (chance, dealer's hand, shoe). The player must choose for all worlds at once.
    """

    def stand(hand, worlds):
        return sum(
            p * standing(total(hand), dealer, shoe, hit_soft_17) for p, dealer, shoe in worlds
        )

    def hit(hand, worlds, then):
        by_card = {}
        for p, dealer, shoe in worlds:
            for card, chance, rest in draws(shoe):
                by_card.setdefault(card, []).append((p * chance, dealer, rest))
        return sum(then(add(hand, card), worlds) for card, worlds in by_card.items())

    def best(hand, worlds):
        if total(hand) >= 21:
            return stand(hand, worlds)
        return max(stand(hand, worlds), hit(hand, worlds, best))

    hand, upcard = points(hand), points([upcard])
    worlds = [(p, add(upcard, hole), rest) for hole, p, rest in draws(points(unseen))]
    worlds = [world for world in worlds if total(world[1]) != 21]
    if not worlds:
        raise RanOut
    no_blackjack = sum(p for p, _, _ in worlds)
    natural = len(hand) == 2 and total(hand) == 21
    return (
        Fraction(3, 2) if natural else stand(hand, worlds) / no_blackjack,
        hit(hand, worlds, best) / no_blackjack,
        2 * hit(hand, worlds, stand) / no_blackjack,
    )
