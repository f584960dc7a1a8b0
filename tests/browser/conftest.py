import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.browser.harness import OnePageLab, find_chromium, require, start_browser, start_lab

ROOT = Path(__file__).parents[2]


# Playwright holds an event loop while it runs, so it must stop before tests that need their own.
@pytest.fixture(scope="package")
def browser():
    require(find_chromium(), "The browser tests need chromium on PATH, or its path in $CHROMIUM.")
    with start_browser() as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_lab(browser):
    with start_lab(browser) as lab:
        yield lab


@pytest.fixture(scope="package")
def one_page_lab(shared_lab):
    return OnePageLab(shared_lab.server, shared_lab.browser)


@pytest.fixture
def lab(one_page_lab):
    """For a test that opens one notebook, and changes nothing outside it but the theme."""
    yield one_page_lab
    one_page_lab.close_all()


@pytest.fixture
def fresh_lab(shared_lab):
    """For a test that needs a page which has only just loaded, or another app than JupyterLab."""
    yield shared_lab
    shared_lab.close_all()


@pytest.fixture(scope="package")
def pyodide(tmp_path_factory):
    require(find_spec("jupyterlite_pyodide_kernel"), 'The site needs: pip install ".[site]"')
    require(shutil.which("npm"), "The site's tests need npm, to fetch Pyodide.")
    folder = tmp_path_factory.mktemp("pyodide")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    fetch = [sys.executable, ROOT / ".ci" / "fetch-pyodide", folder]
    require(subprocess.call(fetch, env=environment) == 0, "Pyodide could not be fetched.")
    return folder
