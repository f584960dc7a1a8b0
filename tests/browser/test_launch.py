"""`labkit lab` as a student runs it."""

import json
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.harness import start_lab


def test_it_opens_her_first_notebook_offline_with_the_right_kernel(browser, tmp_path, monkeypatch):
    # Another course has left a "python3" kernel in the folder that Jupyter would search first.
    stray = {"argv": ["no-such-python", "{connection_file}"], "display_name": "Stray"}
    kernel = tmp_path / "JUPYTER_DATA_DIR" / "kernels" / "python3" / "kernel.json"
    kernel.parent.mkdir(parents=True)
    kernel.write_text(json.dumps(stray), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    monkeypatch.setenv("PATH", os.defpath)

    command = [sys.executable, "-m", "labkit", "lab", "Zoë's work", "--no-browser"]
    with start_lab(browser, command, home=tmp_path) as lab:
        notebook = lab.visit("")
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
        said = [line for line in lab.server.log.splitlines() if "nbgrader" not in line.lower()]
        assert "press Ctrl+C twice" in said[1] and not any("App]" in line for line in said), said
        assert len(said) < 10, said
        expect(page.get_by_text("Jupyter news")).to_have_count(0)


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_the_terminal_opens_in_her_folder_with_our_python(browser, tmp_path, monkeypatch, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed.")
    # Her shell's start-up file puts another Python first, as Anaconda's does.
    files = {
        "other/python": "#!/bin/sh\necho another Python",
        ".bashrc": f"export PATH={tmp_path}/other:$PATH",
        ".zshrc": f"export PATH={tmp_path}/other:$PATH",
        ".config/fish/config.fish": f"set PATH {tmp_path}/other $PATH",
        "root/my-notebooks/yoda/hers.py": "import sys; print('Runs in', sys.prefix)",
        "root/my-notebooks/tornado.py": "raise SystemExit('Jupyter imported her file.')",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "other/python").chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SHELL", shutil.which(shell))
    monkeypatch.setenv("PATH", os.defpath)

    command = [sys.executable, "-m", "labkit", "lab", "--no-browser"]
    with start_lab(browser, command, home=tmp_path) as lab:
        folder = lab.server.root / "my-notebooks"
        (folder / "tornado.py").unlink()
        page = lab.visit("").page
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
