"""A student works in the released site. Her teacher then publishes a course of her own there."""

import os
import shutil
import subprocess
import sys
from ast import literal_eval

import pytest
from playwright.sync_api import expect

from labkit.cli import main
from labkit.exercises.current import current_course
from labkit.handout.editions import with_record
from labkit.handout.merging import NEW_STARTER
from tests.browser.site_host import SitePage, hosting
from tests.grading.handing_in import FACTORIAL, OWN_EXERCISE, RECURSION, Notebook, lay_out
from tests.test_releases import VERSION_2, from_git

FILE = f"{RECURSION}.ipynb"
ANSWER = f"{FACTORIAL}\ndef twice(n):\n    return n + n"
COURSE = """notebooks = ["05", "reading"]
drop = ["smallest"]
exercises = ["extra.py"]
private = ["withheld.py"]
[points]
factorial = {}
"""
# Opening it would start another kernel.
STORE_AS_IF_OPENED = """async path => {
    const {contents} = jupyterapp.serviceManager;
    await contents.save(path, await contents.get(path, {content: true}));
}"""
HER_FILES = {
    "extra.py": OWN_EXERCISE.replace(b'"extra"', f'"{RECURSION}"'.encode()),
    "withheld.py": b"CASES = {'factorial': [(53,)]}",
}


def short_lesson(lesson, *kept):
    """The teacher's own version of lesson 05. It opens sooner than the whole of it."""
    kept += ("from labkit import check", "def factorial", "check(", "summary(")
    lesson.cells[:] = [cell for cell in lesson.cells if "".join(cell["source"]).startswith(kept)]
    return with_record(bytes(lesson.add("check(twice)")))


def reading(text):
    cell = {"cell_type": "markdown", "id": "text", "metadata": {}, "source": text}
    notebook = Notebook.of_cells()
    notebook.cells.append(cell)
    return with_record(bytes(notebook))


def points_and_total(lesson):
    earned = "{r.exercise: r.points for r in _.results if r.points}"
    lesson.run("summary(")
    return literal_eval(lesson.evaluate(f"print([{earned}, _.possible])"))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("versions")


@pytest.fixture(scope="module")
def host(home):
    with hosting(home / "www") as host:
        yield host


@pytest.fixture(scope="module")
def her_browser(browser):
    with browser.new_context() as context:
        context.asked = []
        context.on("request", lambda request: context.asked.append(request.url))
        yield context


@pytest.fixture(scope="module")
def lesson(her_browser, pyodide, home, host):
    """Her notebook, on her first visit to the new site."""
    archive = from_git(VERSION_2, "archive", "--format=zip", VERSION_2)
    shutil.unpack_archive(lay_out(home, {"old.zip": archive}) / "old.zip", home / "old")
    command = ["site", str(home / "www" / "own"), "--pyodide", str(pyodide)]
    old = short_lesson(Notebook(home / "old" / "notebooks" / RECURSION), "# hint(factorial)")
    files = {"course.toml": COURSE.format(10), FILE: old, "reading.ipynb": reading("Frist")}
    subprocess.run(
        [sys.executable, "-m", "labkit", *command],
        cwd=lay_out(home / "course", HER_FILES | files),
        env=os.environ | {"PYTHONPATH": str(home / "old")},
        check=True,
    )
    lesson = SitePage(her_browser, f"{host.url}/own/")  # The link that she gives out.
    lesson.run("from labkit import check")
    lesson.type("factorial", ANSWER)
    assert points_and_total(lesson)[0] == {"factorial": 10, "twice": 1.5}
    lesson.evaluate("import os; os.mkdir('mine'); open('mine/notes.txt', 'w').write('Zoë')")
    lesson.page.evaluate(STORE_AS_IF_OPENED, "reading.ipynb")
    lesson.command("docmanager:save")
    lesson.page.close()

    newer = Notebook().add("'a newer cell'")
    starter = newer.cell("factorial")
    starter["source"] = "".join(starter["source"]).replace('"""', '"""In new words. ', 1)
    files = {"course.toml": COURSE.format(20), "reading.ipynb": reading("First")}
    lay_out(home / "course", files | {FILE: short_lesson(newer, "'a newer cell'")})
    assert main([*command, "--course", str(home / "course")]) == 0
    lesson = SitePage(her_browser, f"{host.url}/own/")
    yield lesson
    assert lesson.faults == []


def test_what_the_released_site_stored_opens_whole(lesson):
    assert lesson.source("factorial") == ANSWER
    assert lesson.evaluate("print(open('mine/notes.txt').read())") == "Zoë"


def test_an_untouched_notebook_is_replaced_and_one_click_updates_hers(lesson):
    expect(lesson.bar).to_contain_text(f"There is a newer version of {FILE}. ", timeout=180_000)
    assert "First" in str(lesson.contents_of("reading.ipynb"))
    assert "'a newer cell'" not in lesson.sources()

    lesson.press("Update")
    expect(lesson.bar).to_contain_text(f"is kept as {RECURSION}-kept-1.ipynb.")
    shown = lesson.sources()
    note = shown[shown.index(ANSWER) - 1]
    assert NEW_STARTER in note and "In new words." in note
    assert "'a newer cell'" in shown and "# hint(factorial)" not in shown
    assert "def twice" in str(lesson.contents_of(f"{RECURSION}-kept-1.ipynb"))


def test_the_teachers_new_points_and_checks_reach_her(lesson):
    lesson.run("from labkit import check")
    lesson.run("factorial")
    expect(lesson.run("check(factorial)")).to_contain_text("further cases")
    assert lesson.evaluate("print(check(twice).status)") == "passed"
    others = sum(
        each.points
        for each in current_course().exercises_of(RECURSION)
        if each.name not in ("smallest", "factorial")
    )
    assert points_and_total(lesson) == [{"factorial": 20, "twice": 1.5}, others + 21.5]
    expect(lesson.output("summary(")).not_to_contain_text("smallest")


def test_when_she_renames_hers_the_teachers_shows_again(lesson):
    lesson.command("docmanager:save")
    lesson.show_side_bar()
    lesson.rename(FILE, "renamed")
    expect(lesson.listed("renamed.ipynb")).to_be_visible()
    expect(lesson.listed(FILE)).to_be_visible()
    assert "def twice" in str(lesson.contents_of("renamed.ipynb"))
    assert "def twice" not in str(lesson.contents_of(FILE))


def test_the_site_needs_no_other_host(lesson, her_browser, host):
    asked = her_browser.asked
    assert any("python_stdlib.zip" in url for url in asked) and any(
        "ipython" in url for url in asked
    )
    assert [url for url in asked if not url.startswith((f"{host.url}/", "blob:"))] == []
