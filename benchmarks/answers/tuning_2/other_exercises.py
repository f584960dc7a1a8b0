"""Fourteen first-course exercises that a teacher might add, with no listed mistakes."""

from labkit import Card, parse_cards
from labkit.exercises import Exercise, register


def letter_grade(score: float) -> str:
    """Return A from 90 up, B from 80, C from 70, D from 60, and F below that."""
    for lowest, letter in [(90, "A"), (80, "B"), (70, "C"), (60, "D")]:
        if score >= lowest:
            return letter
    return "F"


register(
    Exercise(
        name="letter_grade",
        notebook="other",
        points=1,
        solution=letter_grade,
        cases=lambda: [
            (0,),
            (35,),
            (59,),
            (59.5,),
            (60,),
            (65,),
            (69,),
            (70,),
            (75,),
            (79,),
            (80,),
            (85,),
            (89,),
            (89.5,),
            (90,),
            (95,),
            (100,),
        ],
    )
)


def days_in_month(month: int, year: int) -> int:
    """Return the number of days in month 1 to 12 of this year, minding leap years."""
    if month == 2:
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        return 29 if leap else 28
    if month in (4, 6, 9, 11):
        return 30
    return 31


register(
    Exercise(
        name="days_in_month",
        notebook="other",
        points=1,
        solution=days_in_month,
        cases=lambda: [
            *[(month, 2023) for month in range(1, 13)],
            (1, 2024),
            (2, 2024),
            (4, 2024),
            (2, 1900),
            (2, 2000),
            (2, 2100),
        ],
    )
)


def is_palindrome(text: str) -> bool:
    """Return whether the letters read the same backwards, ignoring case and all but letters."""
    letters = [char.lower() for char in text if char.isalpha()]
    return letters == letters[::-1]


register(
    Exercise(
        name="is_palindrome",
        notebook="other",
        points=1,
        solution=is_palindrome,
        cases=lambda: [
            ("",),
            ("a",),
            ("aa",),
            ("ab",),
            ("pop",),
            ("noon",),
            ("that",),
            ("Anna",),
            ("level",),
            ("hello",),
            ("reader",),
            ("taco cat",),
            ("Madam, I'm Adam",),
            ("not a palindrome",),
            ("Never odd or even.",),
        ],
    )
)


def word_counts(text: str) -> dict[str, int]:
    """Return how often each word occurs, in lower case; words are separated by spaces."""
    counts = {}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return counts


register(
    Exercise(
        name="word_counts",
        notebook="other",
        points=1,
        solution=word_counts,
        cases=lambda: [
            ("",),
            ("hi",),
            ("Hi",),
            ("go go",),
            ("a cat",),
            ("no No NO",),
            ("one  two",),
            ("to be or not to be",),
            ("The cat and the other cat",),
            ("a b a c a b a",),
        ],
    )
)


def transpose(grid: list[list[int]]) -> list[list[int]]:
    """Return a new grid whose rows are the columns of this one, which is not empty."""
    result = []
    for column in range(len(grid[0])):
        result.append([row[column] for row in grid])
    return result


register(
    Exercise(
        name="transpose",
        notebook="other",
        points=1,
        solution=transpose,
        cases=lambda: [
            ([[1]],),
            ([[1, 2]],),
            ([[1], [2]],),
            ([[1, 2], [3, 4]],),
            ([[0, 5], [5, 0]],),
            ([[1, 2, 3], [4, 5, 6]],),
            ([[1, 2], [3, 4], [5, 6]],),
            ([[1, 2, 3], [4, 5, 6], [7, 8, 9]],),
            ([[7, 0, -1, 2], [3, 3, 8, 1]],),
        ],
    )
)


def reverse_digits(number: int) -> int:
    """Return a whole number, 0 or more, with its digits reversed: 120 gives 21."""
    result = 0
    while number > 0:
        result = result * 10 + number % 10
        number //= 10
    return result


register(
    Exercise(
        name="reverse_digits",
        notebook="other",
        points=1,
        solution=reverse_digits,
        cases=lambda: [
            (0,),
            (1,),
            (7,),
            (10,),
            (12,),
            (44,),
            (91,),
            (105,),
            (120,),
            (987,),
            (1000,),
            (2024,),
            (123456,),
        ],
    )
)


def flatten(items: list) -> list[int]:
    """Return a new flat list of the numbers in lists nested to any depth, in order."""
    flat = []
    for item in items:
        if isinstance(item, list):
            flat.extend(flatten(item))
        else:
            flat.append(item)
    return flat


register(
    Exercise(
        name="flatten",
        notebook="other",
        points=1,
        solution=flatten,
        cases=lambda: [
            ([],),
            ([1],),
            ([[]],),
            ([[1]],),
            ([1, 2],),
            ([1, [2]],),
            ([[1], 2],),
            ([[1, 2], [3]],),
            ([1, [], 2],),
            ([1, [2, [3]]],),
            ([[[0]], 4, [4]],),
            ([1, [2, [3, [4, 5]], 6], 7],),
        ],
    )
)


def count_pairs(cards: list[Card]) -> int:
    """Return how many pairs of cards share a value, as in cribbage: three of a kind is 3."""
    pairs = 0
    for i, card in enumerate(cards):
        for other in cards[i + 1 :]:
            if card.value == other.value:
                pairs += 1
    return pairs


register(
    Exercise(
        name="count_pairs",
        notebook="other",
        points=1,
        solution=count_pairs,
        cases=lambda: [
            (parse_cards(hand),)
            for hand in [
                "",
                "5H",
                "5H 5S",
                "5H 9H",
                "5H 9C 5S",
                "2C KD KS",
                "7C 7D 7H",
                "TC JD QH KS",
                "3C 8D 3H 8S",
                "AC AD AH AS",
                "2C 4D 6H 8S TC",
                "QC 4D QH 4S QD",
            ]
        ],
    )
)


def is_straight(cards: list[Card]) -> bool:
    """Return whether five cards, in any order, have five values in a row; aces are high."""
    values = sorted(card.value for card in cards)
    return values == list(range(values[0], values[0] + 5))


register(
    Exercise(
        name="is_straight",
        notebook="other",
        points=1,
        solution=is_straight,
        cases=lambda: [
            (parse_cards(hand),)
            for hand in [
                "2C 3C 4C 5C 6C",
                "2C 3D 4H 5S 6C",
                "2C 3D 4H 5S 7C",
                "2C 4D 5H 6S 7C",
                "6H 5D 4S 3C 2H",
                "9S 7D 8C JH TD",
                "TC JD QH KS AC",
                "AC 2D 3H 4S 5C",
                "4C 4D 6H 7S 8C",
                "5C 6D 6H 7S 8C",
                "2C 5D 9H JS KC",
                "3C 3D 3H 9S 9C",
            ]
        ],
    )
)


def caesar(text: str, shift: int) -> str:
    """Move each letter of lower-case text along the alphabet, wrapping; keep all else."""
    result = ""
    for char in text:
        if "a" <= char <= "z":
            char = chr((ord(char) - ord("a") + shift) % 26 + ord("a"))
        result += char
    return result


register(
    Exercise(
        name="caesar",
        notebook="other",
        points=1,
        solution=caesar,
        cases=lambda: [
            ("", 1),
            ("a", 0),
            ("a", 1),
            ("z", 1),
            ("b", -1),
            ("a", -1),
            ("abc", 1),
            ("xyz", 3),
            ("a b", 2),
            ("cat", 26),
            ("zoo", 30),
            ("hello, world!", 13),
            ("meet at 9", 5),
        ],
    )
)


def median(numbers: list[float]) -> float:
    """Return the middle number, or the mean of the middle two; leave the list as it is."""
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


register(
    Exercise(
        name="median",
        notebook="other",
        points=1,
        solution=median,
        cases=lambda: [
            ([5],),
            ([2, 4],),
            ([1, 2],),
            ([1, 2, 9],),
            ([9, 1, 2],),
            ([4, 4, 7],),
            ([1, 3, 5, 11],),
            ([8, 1, 4, 3],),
            ([-5, 0, -2],),
            ([70, 95, 60, 85, 80],),
            ([6, 2, 9, 2, 7, 10],),
            ([3, 1, 4, 1, 5, 9, 2],),
        ],
    )
)


def top_students(marks: dict[str, list[int]], cutoff: int) -> list[str]:
    """Return the names, in alphabetical order, whose mean mark is at least the cutoff."""
    names = []
    for name, scores in marks.items():
        if sum(scores) / len(scores) >= cutoff:
            names.append(name)
    return sorted(names)


register(
    Exercise(
        name="top_students",
        notebook="other",
        points=1,
        solution=top_students,
        cases=lambda: [
            ({}, 50),
            ({"Ada": [80]}, 50),
            ({"Ada": [40]}, 50),
            ({"Ada": [50]}, 50),
            ({"Ada": [30, 90]}, 55),
            ({"Ada": [30, 60]}, 50),
            ({"Ada": [80], "Bo": [20]}, 50),
            ({"Zoe": [90], "Bo": [70]}, 60),
            ({"Ada": [69, 70], "Bo": [70, 71]}, 70),
            ({"Mia": [55, 65, 90], "Cy": [100], "Lea": [40, 50], "Bo": [70, 72]}, 70),
        ],
    )
)


def add_minutes(time: str, minutes: int) -> str:
    """Return the 24-hour time "HH:MM" that comes this many minutes after `time`."""
    hour, minute = time.split(":")
    total = (int(hour) * 60 + int(minute) + minutes) % (24 * 60)
    return f"{total // 60:02}:{total % 60:02}"


register(
    Exercise(
        name="add_minutes",
        notebook="other",
        points=1,
        solution=add_minutes,
        cases=lambda: [
            ("10:10", 0),
            ("10:10", 5),
            ("10:00", 5),
            ("08:15", 10),
            ("10:30", 30),
            ("10:45", 30),
            ("12:50", 25),
            ("23:59", 1),
            ("23:30", 45),
            ("09:20", 60),
            ("14:40", 150),
            ("00:00", 600),
            ("18:05", 1440),
            ("22:10", 3000),
        ],
    )
)


def to_binary(number: int) -> str:
    """Return the binary digits of a whole number, 0 or more: 6 gives "110"."""
    if number < 2:
        return str(number)
    return to_binary(number // 2) + str(number % 2)


register(
    Exercise(
        name="to_binary",
        notebook="other",
        points=1,
        solution=to_binary,
        cases=lambda: [
            (0,),
            (1,),
            (2,),
            (3,),
            (4,),
            (5,),
            (6,),
            (8,),
            (11,),
            (16,),
            (37,),
            (100,),
            (255,),
            (256,),
            (1000,),
        ],
    )
)
