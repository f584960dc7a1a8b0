"""The memory that one student needs: her JupyterLab server, and a kernel for each notebook.

    python benchmarks/memory.py

Each solution notebook is run from the top in a real browser, and each of its buttons is pressed
once. The peer is a kernel that shows one bare button.
"""

import sys
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.browser.harness import NOTEBOOKS, start_lab

MEGABYTE = 1_000_000
BARE_BUTTON = "import ipywidgets\nipywidgets.Button()"


def resident(pid):
    return psutil.Process(pid).memory_info().rss / MEGABYTE


def kernel_memory(notebook):
    """The megabytes that the notebook's kernel holds after use."""
    notebook.run_all()
    for button in notebook.page.locator(".jp-OutputArea button").element_handles():
        button.evaluate("button => button.click()")
        notebook.settle()
    return resident(int(notebook.evaluate("import os; print(os.getpid())")))


def main():
    with start_lab() as lab:
        bare = kernel_memory(lab.open_cells(BARE_BUTTON))
        print(f"{'a bare button':24}{bare:5.0f} MB")
        total = 0
        for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb")):
            lab.close_all()
            used = kernel_memory(lab.open_solution(path.stem))
            total += used
            print(f"{path.stem:24}{used:5.0f} MB  {used / bare:.1f} × bare", flush=True)
        server = resident(lab.server.process.pid)
        print(f"{'the server':24}{server:5.0f} MB")
        print(f"{'everything at once':24}{server + total:5.0f} MB")


if __name__ == "__main__":
    main()
