"""Fourteen first-course exercises that a teacher might add, with no listed mistakes."""

from labkit.exercises import Exercise, register


def parking_fee(minutes: int) -> int:
    """Return the fee: free up to 30 minutes, else 3 per started hour, and at most 20."""
    if minutes <= 30:
        return 0
    hours = (minutes + 59) // 60
    return min(3 * hours, 20)


def years_to_save(balance: int, percent: int, goal: int) -> int:
    """Return the years until balance reaches goal, adding interest rounded down each year."""
    years = 0
    while balance < goal:
        balance += balance * percent // 100
        years += 1
    return years


def longest_frost(temperatures: list[int]) -> int:
    """Return the length of the longest run of days below zero."""
    longest = 0
    run = 0
    for temperature in temperatures:
        if temperature < 0:
            run += 1
            longest = max(longest, run)
        else:
            run = 0
    return longest


def median(numbers: list[int]) -> float:
    """Return the middle of the sorted numbers, or the mean of the two middle ones."""
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


def caesar(text: str, shift: int) -> str:
    """Move each small letter shift places on, wrapping from z to a, and keep the rest."""
    result = ""
    for letter in text:
        if "a" <= letter <= "z":
            result += chr((ord(letter) - ord("a") + shift) % 26 + ord("a"))
        else:
            result += letter
    return result


def run_lengths(text: str) -> str:
    """Write each run of one letter as the letter and its count, so aab gives a2b1."""
    result = ""
    start = 0
    for end in range(1, len(text) + 1):
        if end == len(text) or text[end] != text[start]:
            result += text[start] + str(end - start)
            start = end
    return result


def clock_time(seconds: int) -> str:
    """Return the seconds as H:MM:SS, so 3725 gives 1:02:05."""
    hours = seconds // 3600
    minutes = seconds // 60 % 60
    return f"{hours}:{minutes:02}:{seconds % 60:02}"


def column_sums(grid: list[list[int]]) -> list[int]:
    """Return the total of each column of a grid that has at least one row."""
    totals = [0] * len(grid[0])
    for row in grid:
        for column, number in enumerate(row):
            totals[column] += number
    return totals


def mines_around(grid: list[list[int]], row: int, col: int) -> int:
    """Return how many of the up to eight squares around this one hold a 1."""
    mines = 0
    for r in range(max(row - 1, 0), min(row + 2, len(grid))):
        for c in range(max(col - 1, 0), min(col + 2, len(grid[0]))):
            if (r, c) != (row, col):
                mines += grid[r][c]
    return mines


def without_repeats(items: list[int]) -> list[int]:
    """Return a new list with the first copy of each item, in the same order."""
    kept: list[int] = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


def merge_stock(shop: dict[str, int], delivery: dict[str, int]) -> dict[str, int]:
    """Return a new dictionary with the amounts in both added up."""
    stock = dict(shop)
    for name, amount in delivery.items():
        stock[name] = stock.get(name, 0) + amount
    return stock


def group_by_length(words: list[str]) -> dict[int, list[str]]:
    """Return a dictionary from each length to the words of that length, in order."""
    groups: dict[int, list[str]] = {}
    for word in words:
        groups.setdefault(len(word), []).append(word)
    return groups


def to_binary(n: int) -> str:
    """Return the binary digits of a whole number, 0 or more, by recursion."""
    if n < 2:
        return str(n)
    return to_binary(n // 2) + str(n % 2)


def is_prime(n: int) -> bool:
    """Return True if n is a prime number, and False if not."""
    if n < 2:
        return False
    for divisor in range(2, n):
        if n % divisor == 0:
            return False
    return True


register(
    Exercise(
        name="parking_fee",
        notebook="other",
        points=1,
        solution=parking_fee,
        cases=lambda: [
            (m,) for m in (0, 10, 30, 31, 59, 60, 61, 90, 120, 150, 360, 361, 420, 1440)
        ],
    )
)
register(
    Exercise(
        name="years_to_save",
        notebook="other",
        points=1,
        solution=years_to_save,
        cases=lambda: [
            (10, 10, 5),
            (10, 10, 10),
            (10, 10, 11),
            (10, 15, 20),
            (50, 100, 400),
            (100, 10, 121),
            (100, 5, 200),
            (100, 50, 1000),
            (250, 3, 300),
            (1000, 7, 2000),
            (5000, 2, 9000),
        ],
    )
)
register(
    Exercise(
        name="longest_frost",
        notebook="other",
        points=1,
        solution=longest_frost,
        cases=lambda: [
            ([],),
            ([4],),
            ([0],),
            ([-3],),
            ([-1, 2],),
            ([2, -1],),
            ([-2, -5, -1],),
            ([-1, 0, -1],),
            ([-4, -2, 3, -1],),
            ([-1, 5, -2, -2, -6],),
            ([3, -1, -1, 2, -7, -3, 1],),
            ([-5, -4, -3, 1, -2, 6, -1, -1, 8],),
        ],
    )
)
register(
    Exercise(
        name="median",
        notebook="other",
        points=1,
        solution=median,
        cases=lambda: [
            ([5],),
            ([1, 2],),
            ([8, 4],),
            ([1, 2, 9],),
            ([7, 1, 3],),
            ([4, 4, 1],),
            ([1, 2, 3, 10],),
            ([9, -2, 6, 1],),
            ([10, 50, 20, 40, 35],),
            ([6, 1, 8, 3, 3, 12],),
            ([2, 9, 4, 17, 1, 8, 5],),
        ],
    )
)
register(
    Exercise(
        name="caesar",
        notebook="other",
        points=1,
        solution=caesar,
        cases=lambda: [
            ("", 3),
            ("a", 0),
            ("a", 1),
            ("z", 1),
            ("ab", 1),
            ("abc", 2),
            ("xyz", 3),
            ("cat", 26),
            ("bad", -2),
            ("hi you", 5),
            ("zebra", 30),
            ("Room 12, now!", 13),
        ],
    )
)
register(
    Exercise(
        name="run_lengths",
        notebook="other",
        points=1,
        solution=run_lengths,
        cases=lambda: [
            ("",),
            ("a",),
            ("aa",),
            ("ab",),
            ("aab",),
            ("abb",),
            ("aba",),
            ("aaabcc",),
            ("bookkeeper",),
            ("mississippi",),
            ("zzzzzzzzzzzz",),
        ],
    )
)
register(
    Exercise(
        name="clock_time",
        notebook="other",
        points=1,
        solution=clock_time,
        cases=lambda: [(s,) for s in (0, 5, 10, 59, 60, 75, 600, 3599, 3600, 3725, 45296, 90000)],
    )
)
register(
    Exercise(
        name="column_sums",
        notebook="other",
        points=1,
        solution=column_sums,
        cases=lambda: [
            ([[4]],),
            ([[1, 2]],),
            ([[1], [2]],),
            ([[1, 2], [3, 4]],),
            ([[0, -1], [5, 1]],),
            ([[1, 2, 3], [4, 5, 6]],),
            ([[1, 2], [3, 4], [5, 6]],),
            ([[2, 7, 1], [9, 0, 1], [4, 3, 8]],),
        ],
    )
)
register(
    Exercise(
        name="mines_around",
        notebook="other",
        points=1,
        solution=mines_around,
        cases=lambda: [
            ([[0]], 0, 0),
            ([[1]], 0, 0),
            ([[0, 1]], 0, 0),
            ([[0, 0, 1]], 0, 0),
            ([[1], [0]], 1, 0),
            ([[1, 0], [0, 1]], 0, 1),
            ([[1, 1], [1, 1]], 1, 1),
            ([[0, 1, 1], [1, 0, 1]], 0, 2),
            ([[1, 1, 1], [1, 0, 1], [1, 1, 1]], 1, 1),
            ([[0, 0, 1], [0, 1, 0], [1, 0, 1]], 0, 0),
            ([[1, 0, 0], [0, 1, 1], [0, 0, 1]], 2, 1),
        ],
    )
)
register(
    Exercise(
        name="without_repeats",
        notebook="other",
        points=1,
        solution=without_repeats,
        cases=lambda: [
            ([],),
            ([3],),
            ([3, 3],),
            ([2, 1],),
            ([1, 2, 1],),
            ([5, 5, 5],),
            ([4, 4, 4, 4],),
            ([9, 2, 9, 2, 7],),
            ([0, -1, 0, 3, 3, -1],),
            ([6, 1, 1, 8, 6, 2, 8],),
        ],
    )
)
register(
    Exercise(
        name="merge_stock",
        notebook="other",
        points=1,
        solution=merge_stock,
        cases=lambda: [
            ({}, {}),
            ({"tea": 2}, {}),
            ({}, {"jam": 3}),
            ({"tea": 2}, {"tea": 5}),
            ({"tea": 2}, {"jam": 3}),
            ({"tea": 0}, {"tea": 4, "egg": 6}),
            ({"tea": 1, "jam": 4}, {"jam": 2, "egg": 12}),
            ({"tea": 1, "jam": 4, "egg": 6}, {"egg": 6, "tea": 9, "ham": 2}),
        ],
    )
)
register(
    Exercise(
        name="group_by_length",
        notebook="other",
        points=1,
        solution=group_by_length,
        cases=lambda: [
            ([],),
            (["a"],),
            (["to", "be"],),
            (["a", "cat"],),
            (["no", "no"],),
            (["dog", "is", "big"],),
            (["we", "all", "go", "out"],),
            (["one", "two", "three", "four", "five", "six"],),
        ],
    )
)
register(
    Exercise(
        name="to_binary",
        notebook="other",
        points=1,
        solution=to_binary,
        cases=lambda: [(n,) for n in (0, 1, 2, 3, 4, 5, 6, 8, 11, 13, 64, 255, 1000)],
    )
)
register(
    Exercise(
        name="is_prime",
        notebook="other",
        points=1,
        solution=is_prime,
        cases=lambda: [(n,) for n in (0, 1, 2, 3, 4, 5, 6, 7, 9, 15, 17, 25, 49, 91, 97, 121, 143)],
    )
)
