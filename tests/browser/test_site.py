"""The site in a real browser. Each new kernel is slow to start, so the tests share pages."""

import os
import re
import shutil
import subprocess
import sys
from ast import literal_eval
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from labkit.cli import main
from labkit.exercises.current import current_course
from labkit.handout.site.building import build_site
from labkit.handout.site.distribution import kernel_constants
from tests.browser.harness import require
from tests.browser.site_host import SitePage, hosting
from tests.grading.handing_in import (
    FACTORIAL,
    OWN_EXERCISE,
    RECURSION,
    Notebook,
    grade_one,
    lay_out,
)

ROOT = Path(__file__).parents[2]
SLOW = {"timeout": 180_000}


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    require(find_spec("jupyterlite_pyodide_kernel"), 'The site needs: pip install ".[site]"')
    require(shutil.which("npm"), "The site's tests need npm, to fetch Pyodide.")
    folder = tmp_path_factory.mktemp("pyodide")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    fetch = [sys.executable, ROOT / ".ci" / "fetch-pyodide", folder]
    require(subprocess.call(fetch, env=environment) == 0, "Pyodide could not be fetched.")
    return folder


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="module")
def host(www):
    with hosting(www) as host:
        yield host


@pytest.fixture(scope="module")
def elsewhere(pyodide):
    """Stands in for the host of Pyodide's own distribution."""
    with hosting(pyodide) as host, patch.object(kernel_constants(), "PYODIDE_CDN_URL", host.url):
        yield host


@pytest.fixture(scope="module")
def her_browser(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield context


@pytest.fixture(scope="module")
def shared_lesson(her_browser, www, host, elsewhere):
    """Lesson 05, answered and run, in a site that was built with no options."""
    build_site(current_course(), www / "cards")
    page = SitePage(her_browser, f"{host.url}/cards/lab/index.html?path={RECURSION}.ipynb")
    page.fill_in(Notebook.solved(RECURSION))
    return page.run_all()


@pytest.fixture
def lesson(shared_lesson):
    yield shared_lesson
    for cell in shared_lesson.fill_in(Notebook.solved(RECURSION)):
        shared_lesson.run(cell)
    assert shared_lesson.faults == []


def test_the_notice_is_in_view_and_covers_nothing(lesson):
    notice = lesson.page.locator("#labkit-notice")
    expect(notice).to_contain_text("saved only in this browser")
    expect(notice).to_contain_text("Restart Kernel")
    expect(lesson.page.locator("#labkit-no-files")).to_be_hidden()
    top, menu = notice.bounding_box(), lesson.page.locator("#jp-MainMenu").bounding_box()
    assert 0 == top["y"] < top["height"] <= menu["y"] + 1


def test_a_panel_runs_her_code(lesson):
    panel = lesson.output("factorial_tree")
    panel.get_by_role("textbox").fill("6")
    panel.get_by_role("button", name="Record").click()
    expect(panel).to_contain_text("factorial(6) returns 720 after 7 calls")


def test_her_download_has_her_last_edit_and_is_graded_as_the_summary_says(lesson, tmp_path):
    lesson.type("factorial", "def factorial(n):\n    return 1")
    lesson.run("summary(")
    shown = lesson.evaluate("print({r.exercise: r.points for r in _.results if r.points})")
    rows = grade_one(tmp_path, lesson.download(tmp_path).read_bytes())
    marks = {name: float(row["points"]) for name, row in rows.items() if row["status"] == "passed"}
    assert {name: points for name, points in marks.items() if points} == literal_eval(shown)
    assert "power" in marks and rows["factorial"]["status"] == "failed"


RUNAWAYS = [
    "def factorial(n):\n    return n * factorial(n - 1)",
    "import functools\n@functools.cache\ndef factorial(n):\n    return n * factorial(n - 1)",
    "def factorial(n):\n    return n * list(map(factorial, [n - 1]))[0]",
    "def factorial(*n):\n    return factorial(*n)",  # One edit of this has vast arguments.
]


@pytest.mark.parametrize("answer", RUNAWAYS, ids=["plain", "cache", "map", "star"])
def test_runaway_recursion_is_stopped_in_a_check_a_panel_and_a_cell(lesson, answer):
    lesson.type("factorial", answer)
    expect(lesson.run("check(factorial)")).to_contain_text("base case")
    panel = lesson.run("factorial_tree")
    panel.get_by_role("button", name="Record").click()
    lesson.settle()
    expect(panel).to_contain_text(re.compile("does not reach a base case|never ends"))
    with pytest.raises(AssertionError, match="RecursionError"):
        lesson.evaluate("factorial(3)")


def test_a_right_recursion_passes_and_is_not_called_endless_when_it_is_too_deep(lesson):
    power = "def power(x, n):\n    return 1 if n == 0 else x * power(x, n - 1)"
    lesson.type("power", f"import functools\n@functools.lru_cache(typed=True)\n{power}")
    assert lesson.evaluate("print(check(power).status)") == "passed"
    lesson.evaluate("from labkit.tracing.guard import run")
    assert lesson.evaluate("print(run(power, 1, 110).value)") == "1"
    too_deep = lesson.evaluate("print(run(power, 2, 500).problem.message)")
    assert "a smaller input may work" in too_deep
    lesson.type("power", power)
    assert lesson.evaluate("print(run(power, 1, 1400).value)") == "1"


def test_the_guard_stops_an_endless_loop_and_she_can_step_through_it(lesson):
    lesson.type("yoda_iterative", "def yoda_iterative(sentence):\n    while True:\n        pass")
    result = lesson.run("check(yoda_iterative)")
    expect(result).to_contain_text("never ends")
    result.get_by_role("button", name="Step through it").click()
    result.get_by_role("button", name="Step forward").click()
    expect(result.locator(".labkit-lines-sentence")).to_have_text("The test is true.")
    expect(result.locator(".labkit-variable")).to_have_text("sentence'Go'")


def test_the_standard_library_is_not_taken_for_her_code(lesson):
    test = "from labkit.tracing.authorship import is_student_function as hers\nimport random\n"
    assert lesson.evaluate(f"{test}print(hers(random.shuffle), hers(power))") == "False True"


def test_numpy_is_fetched_only_when_code_needs_it(lesson, host, elsewhere):
    def fetched():
        asked = host.asked + elsewhere.asked
        return [name for name in ("numpy", "pillow") for path in asked if name in path]

    assert fetched() == []
    odds = "from labkit.blackjack import basic_strategy, exact_return\n"
    assert lesson.evaluate(f"{odds}print(round(exact_return(basic_strategy), 5))") == "-0.01184"
    lesson.evaluate("import numpy")
    assert fetched() == ["numpy"]


def test_a_package_that_cannot_be_fetched_says_so(lesson):
    with pytest.raises(AssertionError, match=r"Could not download .*pillow.*Check your connection"):
        lesson.evaluate("from labkit import Card\nCard(0).to_image()")  # Our stand-in lacks it.


def test_a_console_runs_the_commands_that_the_lesson_gives_a_terminal(lesson):
    for _ in range(2):  # The second time, it replaces the files.
        lesson.output("package_panel").get_by_role("button").click()
        lesson.settle()
        expect(lesson.output("package_panel")).to_contain_text("Wrote 4 of your 4")
    page = lesson.page
    lesson.command("docmanager:open", path="yoda/iterative.py")
    expect(page.locator(".jp-FileEditor")).to_contain_text("def yoda_iterative")
    for item in "File", "New", "Console":
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(
            item, exact=True
        ).click()
    page.get_by_role("button", name="Select Kernel").last.click()
    for number, command in enumerate(["labkit yoda", "python -m yoda.recursive"]):
        page.locator(".jp-CodeConsole-promptCell .cm-content").fill(command)
        page.keyboard.press("Shift+Enter")
        page.locator(".jp-Stdin-input").fill(f"do or do not {number}", **SLOW)
        page.keyboard.press("Enter")
        expect(page.locator(".jp-CodeConsole")).to_contain_text(f"{number} not do or do")
        expect(page.locator(".jp-Stdin-input")).to_have_count(0)
    lesson.command("docmanager:open", path=f"{RECURSION}.ipynb")


COURSE = b"""notebooks = ["05"]
drop = ["smallest"]
exercises = ["extra.py"]
private = ["withheld.py"]
[points]
factorial = 10
"""
HER_FILES = {
    "course.toml": COURSE,
    "extra.py": OWN_EXERCISE.replace(b'"extra"', f'"{RECURSION}"'.encode()),
    "withheld.py": b"CASES = {'factorial': [(53,)]}",
}


def short_lesson():
    """The teacher's own version of lesson 05. It opens sooner than the whole of it."""
    notebook = Notebook()
    kept = ("from labkit import check", "def factorial", "check(", "summary(")
    notebook.cells[:] = [c for c in notebook.cells if "".join(c["source"]).startswith(kept)]
    return notebook.add("check(twice)")


def test_her_own_course_works_offline_and_its_next_version_keeps_a_students_work(
    browser, pyodide, www, host, tmp_path
):
    def publish(files):
        course = lay_out(tmp_path, files)
        command = ["site", www / "own", "--course", course, "--pyodide", pyodide]
        assert main([str(word) for word in command]) == 0

    def points_and_total():
        earned = "{r.exercise: r.points for r in _.results if r.points}"
        lesson.run("summary(")
        return literal_eval(lesson.evaluate(f"print([{earned}, _.possible])"))

    def listed(name):
        return lesson.page.locator(".jp-DirListing-itemText").get_by_text(name, exact=True)

    publish(HER_FILES | {f"{RECURSION}.ipynb": short_lesson()})
    with browser.new_context() as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        lesson = SitePage(context, f"{host.url}/own/")  # The link that she gives out.
        lesson.run("from labkit import check")
        lesson.type("factorial", f"{FACTORIAL}\ndef twice(n):\n    return n + n")
        expect(lesson.run("check(factorial)")).to_contain_text("further cases")
        assert lesson.evaluate("print(check(twice).status)") == "passed"
        possible = 25 - 3 + 7 + 1.5  # Less smallest, with more for factorial, and with twice.
        assert points_and_total() == [{"factorial": 10, "twice": 1.5}, possible]
        expect(lesson.output("summary(")).not_to_contain_text("smallest")
        lesson.wait_until_saved()
        lesson.page.close()

        newer = {f"{RECURSION}.ipynb": short_lesson().add("'a newer cell'")}
        publish(newer | {"course.toml": COURSE.replace(b"factorial = 10", b"factorial = 20")})
        lesson = SitePage(context, f"{host.url}/own/")
        lesson.run("from labkit import check")
        lesson.run("factorial")
        assert points_and_total() == [{"factorial": 20, "twice": 1.5}, possible + 10]
        lesson.wait_until_saved()

        # She renames hers, and the teacher's shows again.
        lesson.show_side_bar()
        listed(f"{RECURSION}.ipynb").click(button="right")
        lesson.page.get_by_role("menuitem", name="Rename").click()
        lesson.page.keyboard.type("mine\n")
        expect(listed("mine.ipynb")).to_be_visible()
        expect(listed(f"{RECURSION}.ipynb")).to_be_visible()
        assert "def twice" in str(lesson.contents_of("mine.ipynb"))
        fresh = str(lesson.contents_of(f"{RECURSION}.ipynb"))
        assert "a newer cell" in fresh and "def twice" not in fresh

    assert any("pyodide.asm.wasm" in url for url in asked)  # So the kernel's requests were seen.
    assert [url for url in asked if not url.startswith((f"{host.url}/", "blob:"))] == []
