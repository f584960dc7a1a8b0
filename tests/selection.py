"""Which tests run, in what order, and on which core. pyproject.toml gives this to pytest."""

import pytest
from xdist.scheduler import LoadFileScheduling

# These try labkit with other programs. They run with --all, or when they are named.
ONLY_WITH_ALL = [
    "tests/browser",
    "tests/test_releases.py",
    "tests/handout/test_nbgrader.py",
    "tests/handout/site",
    "tests/test_packaging.py",
]

# The longest go first, so that no core is left to finish one alone.
# The browser's tests must be next to each other, or a core would start its browser twice.
FIRST = [
    "tests/browser/test_site.py",
    "tests/browser/test_site_versions.py",
    "tests/browser/test_other_browsers.py",
    "tests/browser/test_colab.py",
    *ONLY_WITH_ALL,
    "tests/grading",
    "tests/test_lesson_edits.py",
    "tests/widgets/sorting",
    "tests/course",
    "tests/tracing",
    "notebooks",
]

# Long files whose tests share nothing, so any core may take any of them.
SPREAD = [
    "tests/course/test_answers.py",
    "tests/test_lesson_edits.py",
    "tests/widgets/sorting/test_shuffle_tester.py",
]


class Scheduling(LoadFileScheduling):
    """Keeps a file on one core, as a notebook's cells share a kernel and tests share fixtures."""

    def _split_scope(self, nodeid):
        file = super()._split_scope(nodeid)
        if file in SPREAD:
            return nodeid
        if file.startswith("tests/browser/test_site"):  # These share a copy of Pyodide.
            return "the site"
        return file


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help=f"also run {', '.join(ONLY_WITH_ALL)}")


def pytest_ignore_collect(collection_path, config):
    """pytest does not ask this of a path on its command line."""
    left_out = [config.rootpath / path for path in ONLY_WITH_ALL]
    if collection_path in left_out and not config.getoption("--all"):
        return True
    return None  # False would overrule pytest's own reasons to ignore it.


def pytest_collection_modifyitems(items):
    items.sort(key=place_in_queue)


def place_in_queue(test):
    for place, path in enumerate(FIRST):
        if test.nodeid.startswith(path):
            return place
    return len(FIRST)


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log)


def pytest_terminal_summary(terminalreporter, config):
    if config.args_source != pytest.Config.ArgsSource.ARGS and not config.getoption("--all"):
        terminalreporter.write_line("Add --all to run the slower tests too, such as the browser's.")
