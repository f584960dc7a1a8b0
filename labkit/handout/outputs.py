"""The outputs that a solution notebook stores, for nbval to compare."""

from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SECONDS_PER_CELL = 300


def run_cells(notebook: NotebookNode, folder: Path, course: Path | None = None) -> None:
    """Run the notebook from the top in a new kernel, and keep its outputs."""
    # With no folder to search, the only kernel is this very Python, which has labkit.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, km=kernel, timeout=SECONDS_PER_CELL, startup_timeout=SECONDS_PER_CELL
    )
    client.coalesce_streams = True
    if course:  # A kernel would find only a file that is called course.toml.
        start = (
            "from pathlib import Path; from labkit.course import load_course; "
            "from labkit.exercises.current import use_course; "
            f"use_course(load_course(Path({str(course)!r})))"
        )
        client.extra_arguments = [f"--IPKernelApp.exec_lines=exec({start!r}, {{}})"]
    try:
        client.execute(cwd=str(folder), cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise ValueError(str(error)) from None


def tidy(notebook: NotebookNode) -> None:
    """Drop whatever belongs to one run or one machine."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.kernelspec = {
        "name": "python3",
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
    }
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            # A stored widget reopens as "model not found". Without it, its plain text shows.
            output.get("data", {}).pop(WIDGET_VIEW, None)
