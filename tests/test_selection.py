"""Which tests a command runs, and where. It is tried on a small project with our settings."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.selection import FIRST, ONLY_WITH_ALL, SPREAD, Scheduling

ROOT = Path(__file__).parents[1]
QUICK, SLOW = "tests/test_quick.py", "tests/browser/test_slow.py"
TWENTY_TESTS = """
import pytest

@pytest.mark.parametrize("number", range(20))
def test_it(number):
    pass
"""


@pytest.fixture
def run_tests(tmp_path, monkeypatch):
    # Loading every plugin that is installed would be most of the time.
    monkeypatch.setenv("PYTEST_ADDOPTS", "--disable-plugin-autoload -p xdist")
    for file in QUICK, SLOW, SPREAD[0]:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(TWENTY_TESTS, encoding="utf-8")
    shutil.copy(ROOT / "tests" / "selection.py", tmp_path / "tests")
    settings = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    without_nbval = settings.replace('"--nbval-current-env",', "")
    (tmp_path / "pyproject.toml").write_text(without_nbval, encoding="utf-8")

    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "--verbose", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    return run


def test_every_path_that_is_listed_exists():
    assert [path for path in FIRST + ONLY_WITH_ALL + SPREAD if not (ROOT / path).exists()] == []


def test_slow_tests_are_left_out_and_the_run_says_how_to_add_them(run_tests):
    said = run_tests()
    assert QUICK in said and SLOW not in said
    assert "Add --all" in said


def test_slow_tests_run_when_they_are_named(run_tests):
    said = run_tests("tests/browser")
    assert SLOW in said and "20 passed" in said


def test_all_runs_every_file_on_one_core_unless_it_is_spread(run_tests):
    said = run_tests("--all", "--numprocesses=2")
    assert "60 passed" in said and "Add --all" not in said
    for file in QUICK, SLOW:
        assert len(set(re.findall(rf"\[(gw\d)\].* PASSED {file}", said))) == 1
    # Which core takes a spread test depends on which is free, so this asks the scheduler.
    spread = f"{SPREAD[0]}::test_it[1]"
    assert object.__new__(Scheduling)._split_scope(spread) == spread
