import pytest

from tests.browser.harness import OnePageLab, find_chromium, require, start_browser, start_lab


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
