"""Sorts as students write them (model-written), right and wrong."""

import copy
import heapq
from functools import cmp_to_key

from labkit import Card


def bubble(cards):
    for end in range(len(cards) - 1, 0, -1):
        for i in range(end):
            if cards[i].rank > cards[i + 1].rank:
                cards[i], cards[i + 1] = cards[i + 1], cards[i]


def swap(cards, i, j):
    temp = cards[i]
    cards[i] = cards[j]
    cards[j] = temp


def bubble_with_helper_and_flag(cards):
    swapped = True
    while swapped:
        swapped = False
        for i in range(len(cards) - 1):
            if cards[i] > cards[i + 1]:
                swap(cards, i, i + 1)
                swapped = True


def bubble_by_subtraction(cards):
    for end in range(len(cards) - 1, 0, -1):
        for i in range(end):
            if cards[i].rank - cards[i + 1].rank > 0:
                cards[i : i + 2] = cards[i + 1], cards[i]


def bubble_by_suit_and_value(cards):
    for end in range(len(cards) - 1, 0, -1):
        for i in range(end):
            a, b = cards[i], cards[i + 1]
            if "CDHS".index(a.suit) * 13 + a.value > "CDHS".index(b.suit) * 13 + b.value:
                cards.insert(i, cards.pop(i + 1))


def gnome(cards):
    i = 0
    while i < len(cards):
        if i == 0 or cards[i - 1] <= cards[i]:
            i += 1
        else:
            swap(cards, i, i - 1)
            i -= 1


def insertion_by_shifting(cards):
    for i in range(1, len(cards)):
        held = cards[i]
        j = i
        while j > 0 and cards[j - 1].rank > held.rank:
            cards[j] = cards[j - 1]
            j -= 1
        cards[j] = held


def insertion_by_pop(cards):
    for i in range(1, len(cards)):
        card = cards.pop(i)
        j = i
        while j > 0 and cards[j - 1].rank > card.rank:
            j -= 1
        cards.insert(j, card)


def selection_by_min(cards):
    for i in range(len(cards) - 1):
        swap(cards, i, min(range(i, len(cards)), key=lambda k: cards[k].rank))


def selection_by_cached_rank(cards):
    for i in range(len(cards)):
        lowest, lowest_rank = i, cards[i].rank
        for j in range(i + 1, len(cards)):
            rank = cards[j].rank
            if rank < lowest_rank:
                lowest, lowest_rank = j, rank
        cards[i], cards[lowest] = cards[lowest], cards[i]


def selection_by_index(cards):
    for i in range(len(cards)):
        swap(cards, i, cards.index(min(cards[i:]), i))


def selection_by_list_of_ranks(cards):
    ranks = [card.rank for card in cards]
    for i in range(len(cards)):
        j = ranks.index(min(ranks[i:]), i)
        swap(ranks, i, j)
        swap(cards, i, j)


def quick(cards, low=0, high=None):
    if high is None:
        high = len(cards) - 1
    if low < high:
        middle = partition(cards, low, high)
        quick(cards, low, middle - 1)
        quick(cards, middle + 1, high)


def partition(cards, low, high):
    pivot = cards[high]
    i = low
    for j in range(low, high):
        if cards[j].rank < pivot.rank:
            cards[i], cards[j] = cards[j], cards[i]
            i += 1
    cards[i], cards[high] = cards[high], cards[i]
    return i


def quick_returning(cards):
    if len(cards) < 2:
        return cards
    pivot, *rest = cards
    lower = [card for card in rest if card < pivot]
    higher = [card for card in rest if card >= pivot]
    return [*quick_returning(lower), pivot, *quick_returning(higher)]


def merge_in_place(cards):
    if len(cards) < 2:
        return
    left, right = cards[: len(cards) // 2], cards[len(cards) // 2 :]
    merge_in_place(left)
    merge_in_place(right)
    i = j = 0
    for k in range(len(cards)):
        if j == len(right) or (i < len(left) and left[i].rank <= right[j].rank):
            cards[k] = left[i]
            i += 1
        else:
            cards[k] = right[j]
            j += 1


def merge(left, right):
    merged = []
    while left and right:
        merged.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    return merged + left + right


def merge_returning(cards):
    if len(cards) < 2:
        return cards
    half = len(cards) // 2
    return merge(merge_returning(cards[:half]), merge_returning(cards[half:]))


def library_sort(cards):
    cards.sort(key=lambda card: -card.rank, reverse=True)


def library_sort_by_difference(cards):
    cards.sort(key=cmp_to_key(lambda a, b: a.rank - b.rank))


def heap(cards):
    pile = copy.deepcopy(cards)
    heapq.heapify(pile)
    cards[:] = (heapq.heappop(pile) for _ in range(len(pile)))


def rebuilt_from_ranks(cards):
    cards[:] = [Card(rank) for rank in sorted(card.rank for card in cards)]


def counting(cards):
    cards[:] = [Card(rank) for rank in range(52) for _ in range(cards.count(Card(rank)))]


BUBBLES = [bubble, bubble_by_subtraction, bubble_by_suit_and_value]
BY_NEIGHBOURS = [
    *BUBBLES,
    *(bubble_with_helper_and_flag, gnome, insertion_by_shifting, insertion_by_pop),
]
SELECTIONS = [
    *(selection_by_min, selection_by_cached_rank),
    *(selection_by_index, selection_by_list_of_ranks),
]
SORTS = [
    *BY_NEIGHBOURS,
    *SELECTIONS,
    *(quick, quick_returning, merge_in_place, merge_returning),
    *(library_sort, library_sort_by_difference, heap, rebuilt_from_ranks, counting),
]
