from labkit.exercises import Exercise, register


def count_vowels(text: str) -> int:
    """Return how many letters of text are a, e, i, o or u, in either case."""
    count = 0
    for letter in text.lower():
        if letter in "aeiou":
            count += 1
    return count


register(
    Exercise(
        name="count_vowels",
        notebook="other",
        points=1,
        solution=count_vowels,
        cases=lambda: [
            ("",),
            ("a",),
            ("b",),
            ("E",),
            ("hi",),
            ("sky",),
            ("book",),
            ("Apple",),
            ("queue",),
            ("banana",),
            ("AEIOU aeiou",),
            ("Hello, World!",),
        ],
    )
)


def is_palindrome(text: str) -> bool:
    """Return True if text reads the same backwards, ignoring case and spaces."""
    letters = text.lower().replace(" ", "")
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
            ("aba",),
            ("abb",),
            ("abca",),
            ("noon",),
            ("Level",),
            ("hello",),
            ("abcdba",),
            ("taco cat",),
            ("Never odd or even",),
        ],
    )
)


def run_length(text: str) -> str:
    """Return each run of a letter as the letter and its length: "aaab" gives "a3b1"."""
    result = ""
    start = 0
    for i in range(1, len(text) + 1):
        if i == len(text) or text[i] != text[start]:
            result += text[start] + str(i - start)
            start = i
    return result


register(
    Exercise(
        name="run_length",
        notebook="other",
        points=1,
        solution=run_length,
        cases=lambda: [
            ("",),
            ("a",),
            ("aa",),
            ("ab",),
            ("aab",),
            ("abb",),
            ("aba",),
            ("aaabcc",),
            ("aabbaa",),
            ("mississippi",),
            ("zzzzzzzzzzzz",),
        ],
    )
)


def caesar(text: str, shift: int) -> str:
    """Move each lower-case letter shift places on, wrapping from z to a, and keep all else."""
    result = ""
    for char in text:
        if "a" <= char <= "z":
            result += chr((ord(char) - ord("a") + shift) % 26 + ord("a"))
        else:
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
            ("b", -2),
            ("abc", 2),
            ("xyz", 3),
            ("a b", 1),
            ("cat", 26),
            ("zoo", 30),
            ("Hi there!", 5),
            ("hello world", 13),
        ],
    )
)


def second_largest(numbers: list[int]) -> int:
    """Return the second largest different value, of at least two. Leave the list as it is."""
    top = max(numbers)
    return max(n for n in numbers if n != top)


register(
    Exercise(
        name="second_largest",
        notebook="other",
        points=1,
        solution=second_largest,
        cases=lambda: [
            ([1, 2],),
            ([2, 1],),
            ([-1, -2],),
            ([1, 2, 3],),
            ([3, 1, 2],),
            ([2, 3, 1],),
            ([5, 5, 4],),
            ([-5, -2, -9],),
            ([0, 7, 7, 7],),
            ([4, 9, 2, 9, 6],),
            ([10, 3, 8, 1, 12, 7],),
        ],
    )
)


def binary_search(items: list[int], target: int) -> int:
    """Return the index of target in a sorted list of different numbers, or -1."""
    low = 0
    high = len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == target:
            return middle
        if items[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return -1


register(
    Exercise(
        name="binary_search",
        notebook="other",
        points=1,
        solution=binary_search,
        cases=lambda: [
            ([], 1),
            ([4], 4),
            ([4], 2),
            ([4], 6),
            ([2, 4], 2),
            ([2, 4], 4),
            ([2, 4], 3),
            ([1, 3, 5], 1),
            ([1, 3, 5], 3),
            ([1, 3, 5], 5),
            ([1, 3, 5], 9),
            ([2, 5, 8, 12, 16, 23, 38], 23),
            ([2, 5, 8, 12, 16, 23, 38], 5),
            ([2, 5, 8, 12, 16, 23, 38], 13),
        ],
    )
)


def remove_duplicates(items: list[int]) -> list[int]:
    """Return a new list with only the first of each value, in order. Leave items as it is."""
    result = []
    for item in items:
        if item not in result:
            result.append(item)
    return result


register(
    Exercise(
        name="remove_duplicates",
        notebook="other",
        points=1,
        solution=remove_duplicates,
        cases=lambda: [
            ([],),
            ([1],),
            ([1, 1],),
            ([2, 1],),
            ([1, 2, 1],),
            ([3, 3, 3],),
            ([1, 2, 2, 3],),
            ([5, 5, 5, 5],),
            ([3, 1, 3, 2, 1],),
            ([9, 0, 4, 0, 9, 7, 4],),
        ],
    )
)


def merge_sorted(left: list[int], right: list[int]) -> list[int]:
    """Return one new sorted list of all the items of two sorted lists, leaving both as they are."""
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


register(
    Exercise(
        name="merge_sorted",
        notebook="other",
        points=1,
        solution=merge_sorted,
        cases=lambda: [
            ([], []),
            ([1], []),
            ([], [1]),
            ([1], [2]),
            ([2], [1]),
            ([1], [1]),
            ([1, 3], [2]),
            ([1, 2], [3, 4]),
            ([5, 6], [1, 2]),
            ([1, 4, 7], [2, 4, 9]),
            ([-3, 0, 8, 10], [1, 2]),
        ],
    )
)


def word_counts(text: str) -> dict[str, int]:
    """Return a dictionary from each word, in lower case, to how often it appears."""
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
            ("a",),
            ("hi",),
            ("a a",),
            ("a b",),
            ("a  b",),
            ("Go go",),
            ("no no no",),
            ("a cat a hat",),
            ("the cat and The dog",),
            ("to be or not to be",),
        ],
    )
)


def best_student(marks: dict[str, int]) -> str:
    """Return the name with the highest mark, the first on a tie; marks is not empty."""
    best = None
    for name in marks:
        if best is None or marks[name] > marks[best]:
            best = name
    return best


register(
    Exercise(
        name="best_student",
        notebook="other",
        points=1,
        solution=best_student,
        cases=lambda: [
            ({"Al": 5},),
            ({"Al": 0},),
            ({"Al": 5, "Bo": 7},),
            ({"Al": 7, "Bo": 5},),
            ({"Al": 6, "Bo": 6},),
            ({"Zoe": 6, "Bo": 6},),
            ({"Al": 9, "Bo": 2, "Cy": 5},),
            ({"Al": 3, "Bo": 8, "Cy": 4},),
            ({"Di": 70, "Al": 85, "Ed": 100, "Bo": 92},),
        ],
    )
)


def is_prime(n: int) -> bool:
    """Return True if the whole number n, 0 or more, is prime."""
    if n < 2:
        return False
    divisor = 2
    while divisor * divisor <= n:
        if n % divisor == 0:
            return False
        divisor += 1
    return True


register(
    Exercise(
        name="is_prime",
        notebook="other",
        points=1,
        solution=is_prime,
        cases=lambda: [
            (n,) for n in [0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 15, 17, 25, 29, 49, 91, 97, 121, 143]
        ],
    )
)


def digit_sum(n: int) -> int:
    """Return the sum of the digits of the whole number n, 0 or more."""
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total


register(
    Exercise(
        name="digit_sum",
        notebook="other",
        points=1,
        solution=digit_sum,
        cases=lambda: [(n,) for n in [0, 1, 7, 10, 12, 55, 99, 100, 305, 1234, 90210]],
    )
)


def fizzbuzz(n: int) -> list[str]:
    """Return 1 to n as strings, with Fizz, Buzz and FizzBuzz for multiples of 3, 5 and both."""
    words = []
    for number in range(1, n + 1):
        if number % 15 == 0:
            words.append("FizzBuzz")
        elif number % 3 == 0:
            words.append("Fizz")
        elif number % 5 == 0:
            words.append("Buzz")
        else:
            words.append(str(number))
    return words


register(
    Exercise(
        name="fizzbuzz",
        notebook="other",
        points=1,
        solution=fizzbuzz,
        cases=lambda: [(n,) for n in [0, 1, 2, 3, 4, 5, 6, 10, 15, 16, 30]],
    )
)


def flatten(items: list) -> list[int]:
    """Return the numbers in a list of lists nested to any depth, in order, by recursion."""
    flat = []
    for item in items:
        if isinstance(item, list):
            flat += flatten(item)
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
            ([[[1]]],),
            ([[1, 2], [3, 4]],),
            ([0, [], [5, [6]], 7],),
            ([1, [2, [3, [4]], 5], 6],),
        ],
    )
)
