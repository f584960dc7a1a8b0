"""The site in a real browser. Each new kernel is slow to start, so the tests share pages."""

import re
import zipfile
from ast import literal_eval
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from labkit.exercises.current import current_course
from labkit.handout.site.building import build_site
from labkit.handout.site.distribution import kernel_constants
from tests.browser.site_host import SitePage, hosting
from tests.grading.handing_in import (
    FACTORIAL,
    RECURSION,
    Notebook,
    grade_into,
    grade_one,
    lay_out,
    rows,
)

FILE = f"{RECURSION}.ipynb"
SLOW = {"timeout": 180_000}
STORE_UNNOTICED = """async ([path, content]) => {
    const storage = await jupyterapp.serviceManager.contents.defaultDrive.storage;
    const last_modified = new Date().toISOString();
    await storage.setItem(path, {...await storage.getItem(path), content, last_modified});
}"""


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
        context.add_init_script("navigator.storage.persist = async () => (window.persisted = true)")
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


def test_the_bar_is_in_view_and_covers_nothing(lesson):
    expect(lesson.bar).to_contain_text("only in this browser", use_inner_text=True)
    expect(lesson.page.locator("#labkit-no-files")).to_be_hidden()
    expect(lesson.page.locator("#labkit-messages")).to_be_empty()
    top, menu = lesson.bar.bounding_box(), lesson.page.locator("#jp-MainMenu").bounding_box()
    assert 0 == top["y"] < top["height"] <= menu["y"] + 1


@pytest.mark.parametrize("ending", [".mjs", ".wasm", ".zip", ".whl"])
def test_a_host_that_a_filter_blocks_is_named(shared_lesson, browser, host, elsewhere, ending):
    with browser.new_context() as context, patch.object(elsewhere, "filter", ending):
        page = context.new_page()
        page.route("**/config-utils.js*", lambda route: route.abort())  # Jupyter is slow to load.
        page.goto(f"{host.url}/cards/lab/index.html")
        blocked = elsewhere.url.removeprefix("http://")
        expect(page.get_by_role("status")).to_contain_text(f"cannot get its files from {blocked}.")
        expect(page.get_by_role("status")).to_contain_text(f"allow {blocked}")


def test_a_panel_runs_her_code(lesson):
    panel = lesson.output("factorial_tree")
    panel.get_by_role("textbox").fill("6")
    panel.get_by_role("button", name="Record").click()
    expect(panel).to_contain_text("factorial(6) returns 720 after 7 calls")


def test_her_download_has_her_last_edit_and_is_graded_as_the_summary_says(lesson, tmp_path):
    lesson.type("factorial", "def factorial(n):\n    return 1")
    lesson.run("summary(")
    shown = lesson.evaluate("print({r.exercise: r.points for r in _.results if r.points})")
    download = lesson.download("Download this notebook", tmp_path)
    assert download.name == FILE
    scores = grade_one(tmp_path, download.read_bytes())
    marks = {
        name: float(row["points"]) for name, row in scores.items() if row["status"] == "passed"
    }
    assert {name: points for name, points in marks.items() if points} == literal_eval(shown)
    assert "power" in marks and scores["factorial"]["status"] == "failed"


def test_she_is_reminded_until_she_has_downloaded_her_work(lesson, tmp_path):
    def asks_before_leaving():
        return not lesson.page.evaluate(
            "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
        )

    reminder = lesson.bar.get_by_text("You have work that you have not downloaded.")
    lesson.type("factorial", f"{FACTORIAL}  # New.")
    expect(reminder).to_be_visible()
    lesson.command("docmanager:save")
    assert asks_before_leaving() and lesson.page.evaluate("window.persisted")
    lesson.download("Download all my work", tmp_path)
    expect(reminder).to_be_hidden()
    assert not asks_before_leaving()


def test_a_loop_that_displays_is_cut_short_and_the_next_cell_prints_again(lesson):
    shown = lesson.type("factorial", "for i in range(600):\n    display(i)")
    shown.get_by_role("button", name="Show more outputs").click()
    expect(shown).to_contain_text("the rest is not shown")
    expect(shown).not_to_contain_text("599")
    expect(lesson.type("factorial", "print('seen')")).to_have_text("seen")


def test_a_loop_that_changes_a_widget_is_slowed_and_loses_no_change(lesson):
    code = """import ipywidgets, labkit.handout.site.output_limit as limit
display(label := ipywidgets.Label())
real, pauses = vars(limit).copy(), []
vars(limit).update(WIDGET_CHANGES_AT_FULL_SPEED=10, sleep=pauses.append)
for i in range(30):
    label.value = str(i)
vars(limit).update(real)"""
    expect(lesson.type("factorial", code)).to_have_text("29")
    assert 20 <= int(lesson.evaluate("print(len(pauses))")) < 30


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


def write_her_package(lesson):
    lesson.output("package_panel").get_by_role("button").click()
    lesson.settle()
    expect(lesson.output("package_panel")).to_contain_text("Wrote 4 of your 4")


def test_all_her_work_is_one_zip_that_is_graded_as_one_student_and_restores(lesson, tmp_path):
    write_her_package(lesson)
    lesson.evaluate(f"import shutil; shutil.copyfile({FILE!r}, 'Zoë.ipynb')")
    lesson.evaluate("open('bytes.bin', 'wb').write(bytes(range(256)))")
    download = lesson.download("Download all my work", tmp_path)
    assert re.fullmatch(r"labkit-work-\d{4}-\d\d-\d\d\.zip", download.name)
    with zipfile.ZipFile(download) as archive:
        assert {FILE, "Zoë.ipynb", "yoda/iterative.py"} <= set(archive.namelist())
        assert "01_string_deck.ipynb" not in archive.namelist()
        assert archive.read("bytes.bin") == bytes(range(256))
    grade_into(tmp_path / "out", download)
    [student] = rows(tmp_path / "out" / "grades.csv")
    assert float(student["total"]) > 0

    answer = lesson.source("factorial")
    for path in "yoda", "bytes.bin":
        lesson.delete(path)
    lesson.type("factorial", "'written since'")
    lesson.restore(download)
    expect(lesson.bar).to_contain_text(f"is kept as {RECURSION}-kept-1.ipynb.", **SLOW)
    assert lesson.source("factorial") == answer
    assert "written since" in str(lesson.contents_of(f"{RECURSION}-kept-1.ipynb"))
    assert lesson.evaluate("print(open('bytes.bin', 'rb').read() == bytes(range(256)))") == "True"
    assert "def yoda_iterative" in lesson.evaluate("print(open('yoda/iterative.py').read())")

    lesson.restore(lay_out(tmp_path, {"cut.zip": download.read_bytes()[:500]}) / "cut.zip")
    expect(lesson.bar).to_contain_text("did not finish. cut.zip is cut short or damaged")


def test_an_upload_over_the_open_notebook_is_shown_and_what_it_replaces_is_kept(lesson, tmp_path):
    lesson.type("factorial", "'on screen'")
    saved = Notebook.solved(RECURSION)
    saved.cell("factorial")["source"] = "'from home'"
    saved.json["metadata"]["padding"] = "x" * 1_200_000  # Jupyter uploads this much in pieces.
    lesson.show_side_bar()
    with lesson.page.expect_file_chooser() as chooser:
        lesson.page.locator("[data-jp-item-name=uploader]").click()
    chooser.value.set_files(lay_out(tmp_path, {FILE: saved}) / FILE)
    lesson.page.get_by_role("button", name="Overwrite").click()
    expect(lesson.cell("factorial")).to_contain_text("from home")
    expect(lesson.bar).to_contain_text(re.compile(r"^(?!.*Restored).*is kept as", re.S))
    kept = re.search(r"is kept as (\S+)\.", lesson.bar.inner_text())[1]
    assert "on screen" in str(lesson.contents_of(kept))
    lesson.run("factorial")
    lesson.command("docmanager:save")  # It would wait for an answer if it offered to overwrite.
    assert "from home" in str(lesson.contents_of(FILE))


def test_a_rename_never_replaces_her_work(lesson):
    lesson.evaluate("for name in 'one', 'two': open(f'{name}.txt', 'w').write(name)")
    lesson.show_side_bar()
    lesson.command("filebrowser:refresh")
    lesson.rename("one.txt", "two")
    expect(lesson.page.locator(".jp-Dialog")).to_contain_text("two.txt is there already")
    lesson.page.keyboard.press("Enter")
    assert lesson.evaluate("print(open('one.txt').read(), open('two.txt').read())") == "one two"
    replace = "import os; os.replace('one.txt', 'two.txt'); print(open('two.txt').read())"
    assert lesson.evaluate(replace) == "one"


def test_what_another_tab_has_saved_is_shown_or_else_kept(lesson):
    def save_in_another_tab(code):
        notebook = lesson.contents_of(FILE)
        next(cell for cell in notebook["cells"] if cell["id"] == "factorial")["source"] = code
        lesson.page.wait_for_timeout(600)  # Jupyter overlooks a change that comes sooner.
        lesson.page.evaluate(STORE_UNNOTICED, [FILE, notebook])

    lesson.command("docmanager:save")
    save_in_another_tab("'written there'")
    lesson.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(lesson.cell("factorial")).to_contain_text("written there")

    lesson.command("docmanager:save")
    save_in_another_tab("'there again'")
    lesson.type("factorial", "'written here'")
    expect(lesson.bar).to_contain_text("was also changed elsewhere")
    kept = re.search(r"another tab.*is kept as (\S+)\.", lesson.bar.inner_text())[1]
    assert "there again" in str(lesson.contents_of(kept))
    lesson.wait_until_stored(FILE, "written here")


# These two come last, since they leave the lesson with a new kernel.
def test_an_endless_loop_is_saved_as_it_starts_and_the_stop_button_ends_it(
    shared_lesson,
):
    lesson, page = shared_lesson, shared_lesson.page
    lesson.run("package_panel")
    write_her_package(lesson)  # For the next test. This time, it replaces the files.
    lesson.command("docmanager:toggle-autosave")
    lesson.start("factorial", "i = 0\nwhile i < 5:\n    print(i)")
    expect(lesson.output("factorial")).to_contain_text("click ■ in the toolbar")
    lesson.wait_until_stored(FILE, "while i < 5")
    page.get_by_role("button", name="Interrupt the kernel").click()
    expect(lesson.bar).to_contain_text("Stopped. Your code is safe")
    expect(lesson.cell("factorial").locator(".jp-InputPrompt")).not_to_contain_text("*")
    expect(lesson.type("factorial", "print('i' in globals())")).to_have_text("False")
    expect(lesson.bar).not_to_contain_text("Stopped.")


def test_a_console_runs_the_commands_that_the_lesson_gives_a_terminal(shared_lesson):
    """It shares the notebook's kernel, which the last test has left new."""
    lesson, page = shared_lesson, shared_lesson.page
    lesson.command("docmanager:open", path="yoda/iterative.py")
    expect(page.locator(".jp-FileEditor")).to_contain_text("def yoda_iterative")
    for item in "File", "New", "Console":
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(
            item, exact=True
        ).click()
    kernels = page.locator(".jp-Dialog select")
    kernels.select_option(label=kernels.locator("option", has_text=RECURSION).text_content())
    page.get_by_role("button", name="Select Kernel").last.click()
    for number, command in enumerate(["labkit yoda", "python -m yoda.recursive"]):
        page.locator(".jp-CodeConsole-promptCell .cm-content").fill(command)
        page.keyboard.press("Shift+Enter")
        page.locator(".jp-Stdin-input").fill(f"do or do not {number}", **SLOW)
        page.keyboard.press("Enter")
        expect(page.locator(".jp-CodeConsole")).to_contain_text(f"{number} not do or do")
        expect(page.locator(".jp-Stdin-input")).to_have_count(0)
    for command in [
        "open('yoda/__init__.py', 'a').write('\\nprint(6 * 7, \"is new\")')",
        "python3 -m pytest yoda",
        "python -m yoda.recursive",
    ]:
        page.locator(".jp-CodeConsole-promptCell .cm-content").fill(command)
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-CodeConsole-promptCell .cm-content")).not_to_have_text(command)
    expect(page.locator(".jp-CodeConsole")).to_contain_text(
        re.compile("no pytest.*42 is new", re.S)
    )
    assert lesson.faults == []
