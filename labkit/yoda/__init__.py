"""Yoda speak: the words of a sentence in reverse order."""

__all__ = ["yoda_iterative", "yoda_recursive"]


def yoda_iterative(sentence: str) -> str:
    """The words in reverse order, found with a loop.

    >>> yoda_iterative("The force is strong with you")
    'you with strong is force The'
    """
    words = sentence.split()
    backwards = []
    while words:
        backwards.append(words.pop())
    return " ".join(backwards)


def yoda_recursive(sentence: str) -> str:
    """The words in reverse order, found by recursion."""
    return " ".join(_backwards(sentence.split()))


def _backwards(words: list[str]) -> list[str]:
    # Halving keeps the stack shallow: 100,000 words go only 18 calls deep.
    if len(words) <= 1:
        return words
    middle = len(words) // 2
    return _backwards(words[middle:]) + _backwards(words[:middle])
