import pytest

from labkit.yoda import yoda_iterative, yoda_recursive


@pytest.mark.parametrize("reverse", [yoda_iterative, yoda_recursive])
@pytest.mark.parametrize("count", [0, 1, 2, 7, 100_000])
def test_the_words_come_back_reversed_and_one_space_apart(reverse, count):
    words = [f"w{n}" for n in range(count)]
    assert reverse(" " + " \t".join(words) + "\n") == " ".join(words[::-1])
