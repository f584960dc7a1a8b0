"""`labkit lab` as a student runs it."""

import json
import os
import sys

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
        assert "Extension Manager is 'readonly'" in lab.server.log
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
