import os

import pytest

from tests.browser.harness import find_chromium, start_browser, start_lab


# Playwright holds an event loop while it runs, so it must stop before tests that need their own.
@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        reason = "The browser tests need chromium on PATH, or its path in $CHROMIUM."
        if os.environ.get("CI", "").lower() in ("1", "true"):
            pytest.fail(reason)
        pytest.skip(reason)
    with start_browser() as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_lab(browser):
    with start_lab(browser) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    yield shared_lab
    shared_lab.close_all()
