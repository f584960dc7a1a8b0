"""From opening the site to the first answered click, beside a bare JupyterLite with one button.

    python benchmarks/first_click.py [ROUNDS]

It needs the extras "test" and "site", and chromium and npm on PATH. The two sites take turns, each
time in a new browser profile, so nothing is cached. Each opens its notebook, runs the cells down to
the first button at once, and clicks. Both have the same Pyodide, served from this machine.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1]))

import nbformat

from labkit.exercises.current import current_course
from labkit.handout.site.building import build_site, run_jupyterlite
from labkit.handout.site.distribution import AT_START, LOCK
from tests.browser.harness import start_browser
from tests.browser.notebook_page import CELLS, PANEL
from tests.browser.site_host import hosting

FETCH_PYODIDE = Path(__file__).parents[1] / ".ci" / "fetch-pyodide"
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
ROUNDS = 5
TARGET_RATIO = 1.2
NOTEBOOKS = {"bare": "button.ipynb", "labkit": "01_string_deck.ipynb"}

BARE_BUTTON = """
import ipywidgets as widgets
label, button = widgets.Label(), widgets.Button(description="Shuffle")
button.on_click(lambda _: setattr(label, "value", "Shuffled."))
widgets.VBox([button, label])
"""

RUN_FIRST_CELLS = f"""() => {{
    const code = {CELLS}.filter(cell => cell.model.type === "code").slice(0, 2);
    {PANEL}.content.activeCellIndex = {CELLS}.indexOf(code[0]);
    code.forEach(cell => {PANEL}.content.select(cell));
    jupyterapp.commands.execute("notebook:run-cell");
}}"""


def build_bare(folder: Path, python: Path) -> None:
    """A JupyterLite that loads its packages in the same way, but only those that a button needs."""
    source = folder.with_name("bare source")
    (source / "files").mkdir(parents=True)
    cells = [nbformat.v4.new_code_cell(BARE_BUTTON)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, source / "files" / NOTEBOOKS["bare"])
    options = {"lockFileURL": f"./python/{LOCK}", "packages": [*AT_START, "comm", "ipywidgets"]}
    kernel = {"pyodideUrl": "./python/pyodide.mjs", "loadPyodideOptions": options}
    run_jupyterlite(source, folder, kernel | {"disablePyPIFallback": True})
    shutil.copytree(python, folder / "python")


def first_click(browser, url: str) -> float:
    """The seconds from asking for the page until it shows the click's result."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        started = time.perf_counter()
        page.goto(url)
        page.wait_for_function(f"window.jupyterapp && {PANEL}?.sessionContext?.isReady")
        page.evaluate(RUN_FIRST_CELLS)
        button = page.wait_for_function(
            "[...document.querySelectorAll('button')].find(b => b.textContent === 'Shuffle')"
        )
        button.as_element().click()
        page.wait_for_function(
            "[...document.querySelectorAll('.jp-OutputArea')]"
            ".some(output => output.textContent.includes('Shuffled.'))"
        )
        return time.perf_counter() - started


def megabytes(www: Path, asked: list[str]) -> float:
    """The size of the files that were asked for, uncompressed."""
    files = {www / urlsplit(path).path.lstrip("/") for path in asked}
    return sum(file.stat().st_size for file in files if file.is_file()) / 1e6


def main(rounds: int) -> None:
    """Print each site's median, and the median of the rounds' ratios."""
    with tempfile.TemporaryDirectory() as scratch:
        www = Path(scratch)
        subprocess.run([sys.executable, FETCH_PYODIDE, www / "pyodide"], check=True)
        build_site(current_course(), www / "labkit", www / "pyodide")
        build_bare(www / "bare", www / "labkit" / "python")
        seconds, sizes = {name: [] for name in NOTEBOOKS}, {}
        with hosting(www) as host, start_browser() as browser:
            for turn in range(rounds):
                for name in sorted(NOTEBOOKS, reverse=turn % 2 == 1):
                    host.asked.clear()
                    url = f"{host.url}/{name}/lab/index.html?path={NOTEBOOKS[name]}"
                    seconds[name].append(first_click(browser, url))
                    sizes[name] = megabytes(www, host.asked)
    for name, times in seconds.items():
        spread = f"{min(times):.1f} to {max(times):.1f}"
        print(f"{name}: {statistics.median(times):.1f} s ({spread}), {sizes[name]:.1f} MB")
    ratios = [ours / bare for bare, ours in zip(*seconds.values(), strict=True)]
    print(f"ratio: {statistics.median(ratios):.2f}, target {TARGET_RATIO}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
