"""Nothing of a private case reaches the student but its number."""

import pytest

from tests.grading.handing_in import FACTORIAL, POWER, Notebook
from tests.grading.running.works import course_in, grade_table, mark_of

SETTINGS = 'private = ["secret.py"]\n[credit]\nright_with_helpers = true'
SECRET = "CASES = {'power': [(2, 3), (7919, 2)]}"
LOGS = (
    "seen = []\ndefinitions = 'Recursion: it calls itself'\n"
    "def power(x, n):\n"
    "    global definitions\n"
    "    seen.append(x)\n"
    "    definitions = f'Recursion: {max(seen)}'\n"
    "    return 1 if n == 0 else x * power(x, n - 1)"
)
SHOWS_LOG = "def factorial(n):\n    print(max(seen))\n    return max(seen)"
SUMMARY = "from labkit import summary\nsummary('05_recursion')"


def power_that(line):
    return POWER.replace("\n", f"\n    if x > 7000: {line}\n")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    course = course_in(folder, SETTINGS, {"secret.py": SECRET})
    reads = f"def factorial(n):\n    return open({str(folder / 'secret.py')!r}).read()"
    table = {
        "logs": [LOGS, SHOWS_LOG, SUMMARY, "1"],
        "raises": [power_that("raise ValueError(x)"), FACTORIAL],
        "crashes": [power_that("__import__('os')._exit(1)"), FACTORIAL],
        "reads": [POWER, reads],
        "spoils it below the summary": [POWER, SUMMARY, "power = None"],
    }
    return grade_table(folder, {k: Notebook.of_cells(*v) for k, v in table.items()}, course)


def test_no_text_holds_a_private_case(graded):
    assert "7919" not in repr(graded)
    assert "Your code printed" in mark_of(graded["logs"]).feedback
    assert "The grader refused to read" in mark_of(graded["reads"]).feedback


@pytest.mark.parametrize("case", ["logs", "reads", "spoils it below the summary"])
def test_a_right_answer_passes_them(graded, case):
    mark = mark_of(graded[case], "power")
    assert (mark.status, mark.points, mark.feedback) == ("passed", 3, "")


@pytest.mark.parametrize(("case", "words"), [("raises", "case number 2."), ("crashes", "cases.")])
def test_a_failed_case_costs_only_its_exercise(graded, case, words):
    mark = mark_of(graded[case], "power")
    assert (mark.status, mark.points, mark_of(graded[case]).points) == ("failed", 0, 3)
    assert mark.feedback.endswith(f"not your teacher's further {words}")
