"""The course with Colab's versions of Python and the packages. Colab itself cannot be run here."""

import re
import subprocess
import tomllib
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from packaging.requirements import Requirement
from playwright.sync_api import expect

from labkit.cli import main
from tests.browser.harness import NOTEBOOKS, read_lesson, require
from tests.browser.panels import button, cards
from tests.browser.server import Server
from tests.browser.site_host import hosting
from tests.grading.handing_in import FACTORIAL, RECURSION, Notebook, grade_one, lay_out
from tests.test_releases import results_in

ROOT = Path(__file__).parents[2]
PACKAGES = ROOT / ".ci" / "colab-packages.txt"
PINNED = dict(line.split("==") for line in PACKAGES.read_text().splitlines() if "==" in line)
COURSE = {"course.toml": 'files = ["data"]\n[points]\nfactorial = 10', "data/hands.txt": "AS KD"}


def uv(*words):
    """It makes an environment in a tenth of pip's time."""
    require(find_spec("uv"), 'Colab\'s tests need: pip install ".[test]"')
    command = [import_module("uv").find_uv_bin(), "--quiet", *words]
    return subprocess.check_output(command, text=True)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)  # labkit must come from the teacher's address.
        yield tmp_path_factory.mktemp("colab")


@pytest.fixture(scope="module")
def python(home):
    found = subprocess.run([ROOT / ".ci" / "find-python", "3.13"], capture_output=True, text=True)
    require(found.returncode == 0, found.stderr)
    uv("venv", "--python", found.stdout.strip(), home / "venv")
    uv("pip", "install", "--python", home / "venv", "--requirement", PACKAGES)
    return home / "venv" / "bin" / "python"


@pytest.fixture(scope="module")
def installed(home, python):
    """Her notebook, after a run in which its first cell has installed labkit."""
    course = lay_out(home / "course", COURSE)
    with hosting(home / "www") as host:
        assert main(["colab", str(home / "www"), host.url, "--course", str(course)]) == 0
        notebook = Notebook(home / "www" / RECURSION, factorial=FACTORIAL)
        code = [cell for cell in notebook.cells if cell["cell_type"] == "code"]
        notebook.cells[:] = [*code[:2], notebook.cell("factorial"), code[-1]]
        return run(nbformat.reads(bytes(notebook), 4), python, home / "content")


def run(notebook, python, folder):
    folder.mkdir(exist_ok=True)
    kernel = AsyncKernelManager()
    kernel.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    client = NotebookClient(notebook, km=kernel, timeout=300, coalesce_streams=True)
    return client.execute(cwd=folder, cleanup_kc=True)


def test_the_first_cell_installs_labkit_and_her_course_and_replaces_nothing(installed, home):
    assert "labkit is ready." in installed.cells[0].outputs[-1].text
    assert "You have 10 of" in str(installed.cells[-1].outputs)
    assert (home / "content" / "data" / "hands.txt").read_text() == "AS KD"
    there = uv("pip", "freeze", "--python", home / "venv").split()
    assert {f"{name}=={PINNED[name]}".replace("_", "-") for name in PINNED} <= set(there)
    assert [name for name in there if name.startswith("jupyterlab==")] == []


def test_the_grader_takes_the_notebook_with_its_first_cell(installed, home, tmp_path):
    handed_in = nbformat.writes(installed).encode()
    scores = grade_one(tmp_path, handed_in, course=home / "course" / "course.toml")
    assert scores["factorial"]["points"] == "10"
    assert "pip" not in (tmp_path / "out" / "feedback" / "ada.html").read_text(encoding="utf-8")


def test_labkits_own_requirements_admit_colabs_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    refused = [name for name in needed.keys() & PINNED.keys() if PINNED[name] not in needed[name]]
    assert refused == []
    assert needed.keys() - PINNED.keys() == {"jupyterlab", "tomli-w"}  # Colab has neither.


@pytest.mark.parametrize("lesson", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_a_solution_runs_to_the_same_results(installed, python, lesson, tmp_path):
    notebook = read_lesson(f"solutions/{lesson}", only="code")
    stored = results_in(notebook)
    assert results_in(run(notebook, python, tmp_path)) == stored
    states = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    assert {each["state"].get("traceback", "") for each in states.values()} == {""}


def test_a_panel_and_a_failed_check_work_in_a_front_end_with_ipywidgets_7(
    installed, python, browser, tmp_path
):
    server = Server(tmp_path, [python, "-m", "nbclassic", "--no-browser"])
    cells = [
        "from labkit import check\nfrom labkit.widgets import BlackJackTable\nBlackJackTable()",
        "def factorial(n):\n    return 0 if n == 0 else n * factorial(n - 1)",
        "check(factorial)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in cells])
    nbformat.write(notebook, server.root / "lab.ipynb")
    try:
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{server.url}/notebooks/lab.ipynb?token={server.token}")
            kernel = "window.Jupyter?.notebook?.kernel"
            page.wait_for_function(f"{kernel}?.widget_manager && {kernel}.info_reply.status")
            page.evaluate("Jupyter.notebook.execute_all_cells()")
            table, _, result = page.locator(".output").all()
            button(table, "Deal").click()
            expect(table).to_contain_text(re.compile(r"Cards left\s*30\d"))  # Of 312.
            expect(cards(table).locator("img").first).to_be_visible()
            button(result, "Step through it").click()
            button(result, "Step forward").click()
            expect(result.locator(".labkit-lines-sentence")).not_to_be_empty()
    finally:
        server.stop()
