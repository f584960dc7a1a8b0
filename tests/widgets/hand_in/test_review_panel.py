import re
from hashlib import sha256
from pathlib import Path

import pytest

from labkit import recursion
from labkit.course.recursion import REVIEW_QUESTIONS
from tests.fake_notebook import FakeNotebook
from tests.test_releases import released

FILE = Path("ReviewExercises.txt")
NOTEBOOK = '''
from labkit.widgets import ReviewPanel

definitions = """
Recursion: a función that calls itself.
"""

def lowest_from(numbers, i):
    return numbers[i] if i == 0 else min(numbers[i], lowest_from(numbers, i - 1))

def smallest(numbers):
    """Base case: one number."""
    return lowest_from(numbers, len(numbers) - 1)

def power(x, n):
    raise NotImplementedError()

panel = ReviewPanel()
'''


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return FakeNotebook(NOTEBOOK)


def save(notebook):
    notebook["panel"].save.click()
    return notebook["panel"].footer


def test_the_file_has_her_words_her_code_and_her_helpers(notebook):
    status = save(notebook).status
    text = FILE.read_text(encoding="utf-8")
    for part in ("R13.1", "a función", "Base case: one number.", "def lowest_from", "R13.8"):
        assert part in text
    assert text.count("(not answered yet)") == 3
    assert "Wrote 2 of your 5" in status
    assert "sort_numbers, power, factorial" in status


def test_an_untouched_file_is_simply_replaced(notebook):
    save(notebook)
    FILE.write_bytes(FILE.read_text(encoding="utf-8").replace("\n", "\r\n").encode())
    notebook["definitions"] = "Recursion: see recursion."
    save(notebook)
    assert "see recursion" in FILE.read_text(encoding="utf-8")
    assert sorted(path.name for path in Path().iterdir()) == [FILE.name]


def test_every_edit_by_hand_is_kept(notebook):
    save(notebook)
    original = FILE.read_bytes()
    edits = [b"My name\n" + original, original + b"PS", "Mine \xe9".encode("utf-16")]
    for number, edited in enumerate(edits, start=1):
        FILE.write_bytes(edited)
        assert f"kept as ReviewExercises-kept-{number}.txt" in save(notebook).status
    assert [path.read_bytes() for path in sorted(Path().glob("*kept*"))] == edits
    assert FILE.read_bytes() == original


def test_no_answers_never_replace_some(notebook):
    save(notebook)
    del notebook["definitions"], notebook["smallest"]
    assert "nothing to write" in save(notebook).problem
    assert "def smallest" in FILE.read_text(encoding="utf-8")


def test_labkits_own_code_is_not_written_as_hers(notebook):
    notebook["power"] = recursion.power
    assert "power was imported" in save(notebook).problem


def test_a_file_that_cannot_be_written_is_reported(notebook):
    FILE.mkdir()
    assert "could not be written" in save(notebook).problem
    assert not list(Path().glob(".*"))


OUTLINE = '''
def sort_numbers(numbers):
    """Base case: nothing to sort."""
    raise NotImplementedError()
    # Then put the smallest first.
'''


def test_an_outline_with_no_code_is_written(notebook):
    status = save(notebook.run(OUTLINE)).status
    assert OUTLINE.strip() in FILE.read_text(encoding="utf-8")
    assert "Wrote 2 of your 5" in status and "no code yet: sort_numbers." in status


@pytest.mark.parametrize("name", ["definitions", "smallest", "lowest_from", "sort_numbers"])
def test_it_is_never_replaced_by_less(notebook, name):
    save(notebook.run(OUTLINE))
    before = FILE.read_bytes()
    del notebook[name]
    assert f"lacks just now: {name}." in save(notebook).problem
    assert FILE.read_bytes() == before


def test_a_file_from_the_first_release_is_respected(notebook):
    old = released("labkit/widgets/review_file.py")
    stamp = re.search(r'_STAMP = "(.*)"', old)[1]
    titles = [f"{title}\n{'-' * len(title)}\n" for title in REVIEW_QUESTIONS]
    answers = ["(not answered yet)"] * 4 + ["def mine(n):\n    return 1"]
    text = "".join(f"{title}{answer}\n\n\n" for title, answer in zip(titles, answers, strict=True))
    FILE.write_text(f"{text}{stamp}{sha256(text.encode()).hexdigest()[:12]}\n", encoding="utf-8")
    assert "lacks just now: factorial." in save(notebook).problem
    assert "Wrote 3" in save(notebook.run("def factorial(n):\n    return 1")).status
    assert [path.name for path in Path().iterdir()] == [FILE.name]


POWER = (
    "def go(x, n):\n    return x * go(x, n - 1) if n else 1",
    "def power(x, n):\n    return go(x, n)",
)
FACTORIAL = (
    "def go(n):\n    return n * go(n - 1) if n else 1",
    "def factorial(n):\n    return go(n)",
)


def power_and_factorial():
    """What each of the two sections of the file makes of 3, when it is run by itself."""
    sections = re.split(r"R13.*\n-+\n|Written by.*", FILE.read_text(encoding="utf-8"))
    power, factorial = map(FakeNotebook, sections[4:6])
    assert [section.count("def go") for section in sections[4:6]] == [1, 1]
    return power.value("power(2, 3)"), factorial.value("factorial(3)")


def test_each_answer_keeps_the_helper_of_its_own_cell(notebook):
    save(notebook.run("\n".join(POWER), "\n".join(FACTORIAL)))
    assert power_and_factorial() == (8, 6)


def test_helpers_in_cells_of_their_own_are_told_apart_by_those_cells(notebook):
    for cell_id, source in zip("abcd", POWER + FACTORIAL, strict=True):
        notebook.run_in(cell_id, source)
    status = save(notebook.run_in("a", POWER[0].replace("else 1", "else 10"))).status
    assert power_and_factorial() == (80, 6)
    assert "Two cells define go" in status


def test_a_helper_that_is_mended_in_another_cell_is_written_as_mended(notebook):
    save(notebook.run("\n".join(POWER), POWER[0].replace("else 1", "else 10")))
    assert "else 10" in FILE.read_text(encoding="utf-8")
