"""labkit's own answers to the review exercises on recursion."""


def smallest(numbers: list[float]) -> float:
    """The smallest number in a list that is not empty."""
    if len(numbers) == 1:
        return numbers[0]
    rest = smallest(numbers[1:])
    return min(numbers[0], rest)


def sort_numbers(numbers: list[float]) -> list[float]:
    """A new list of the numbers, from smallest to largest."""
    if not numbers:
        return []
    rest = list(numbers)
    first = rest.pop(rest.index(min(rest)))
    return [first, *sort_numbers(rest)]


def power(x: float, n: int) -> float:
    """`x` multiplied by itself `n` times."""
    if n == 0:
        return 1
    return x * power(x, n - 1)


def factorial(n: int) -> int:
    """1 × 2 × … × n."""
    if n == 0:
        return 1
    return n * factorial(n - 1)
