"""`labkit lab` as a student runs it."""

import json
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.harness import start_lab


def clutter(home, patch, shell):
    # Another course has left a "python3" kernel in the folder that Jupyter would search first.
    stray = {"argv": ["no-such-python", "{connection_file}"], "display_name": "Stray"}
    kernel = home / "JUPYTER_DATA_DIR" / "kernels" / "python3" / "kernel.json"
    kernel.parent.mkdir(parents=True)
    kernel.write_text(json.dumps(stray), encoding="utf-8")
    patch.setenv("JUPYTER_PREFER_ENV_PATH", "0")

    # Her shell's start-up file puts another Python first, as Anaconda's does.
    files = {
        "other/python": "#!/bin/sh\necho another Python",
        ".bashrc": f"export PATH={home}/other:$PATH",
        ".zshrc": f"export PATH={home}/other:$PATH",
        ".config/fish/config.fish": f"set PATH {home}/other $PATH",
        "root/Zoë's work/yoda/hers.py": "import sys; print('Runs in', sys.prefix)",
        "root/Zoë's work/tornado.py": "raise SystemExit('Jupyter imported her file.')",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    (home / "other/python").chmod(0o755)
    patch.setenv("HOME", str(home))
    patch.setenv("SHELL", shutil.which(shell))
    patch.setenv("PATH", os.defpath)


@pytest.fixture(scope="module", params=["bash", "zsh", "fish"])
def launched(request, browser, tmp_path_factory):
    """The server and her first notebook, on a machine that has been used for other things."""
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed.")
    home = tmp_path_factory.mktemp("home")
    command = [sys.executable, "-m", "labkit", "lab", "Zoë's work", "--no-browser"]
    with pytest.MonkeyPatch.context() as patch:
        clutter(home, patch, request.param)
        with start_lab(browser, command, home=home) as lab:
            (lab.server.root / "Zoë's work" / "tornado.py").unlink()
            yield lab.server, lab.visit("")


def test_it_opens_her_first_notebook_offline_with_the_right_kernel(launched):
    server, notebook = launched
    page = notebook.page
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text("01_string_deck.ipynb")
    assert notebook.evaluate("import sys; print(sys.executable)") == sys.executable
    assert notebook.evaluate("import os; print(os.path.basename(os.getcwd()))") == "Zoë's work"
    assert notebook.evaluate("!labkit yoda here am I") == "I am here"

    # These two are where JupyterLab's server would go to the internet for the page.
    asked = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert not [url for url in asked if "/api/news" in url or "/api/update" in url]
    config = json.loads(page.locator("#jupyter-config-data").text_content())
    assert config["extensionManager"]["can_install"] is False
    said = [line for line in server.log.splitlines() if "nbgrader" not in line.lower()]
    assert "press Ctrl+C twice" in said[1] and not any("App]" in line for line in said), said
    assert len(said) < 10, said
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_the_terminal_opens_in_her_folder_with_our_python(launched):
    _, notebook = launched
    page = notebook.page
    for item in "File", "New", "Terminal":
        page.locator(".lm-MenuBar, .lm-Menu").last.get_by_text(item, exact=True).click()
    page.wait_for_function(
        "jupyterapp.shell.currentWidget.content.session?.connectionStatus === 'connected'"
    )
    page.evaluate(
        """() => jupyterapp.shell.currentWidget.content.session.messageReceived.connect(
            (_, {content}) => { window.shown = (window.shown ?? "") + content.join(""); })"""
    )
    page.locator(".jp-Terminal").click()
    page.keyboard.type("python -m yoda.hers; labkit grade 05_recursion.ipynb; echo DO''NE\n")
    page.wait_for_function("window.shown?.includes('DONE')")
    shown = page.evaluate("shown")
    assert f"Runs in {sys.prefix}" in shown
    assert "yoda_recursive" in shown
