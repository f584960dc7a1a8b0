"""Keeps an accident in her code away from the teacher, and from every other student's mark."""

import faulthandler
import gc
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import threading
import warnings
from contextlib import suppress
from pathlib import Path

FILE_LIMIT = 50_000_000  # bytes in any one file that her code writes
IS_GRADING = "LABKIT_IS_GRADING"


def isolate_process(home: Path, folder: Path, seconds: float) -> None:
    """Work in `folder`, which is inside `home`. Be silent, and never outlive the grader."""
    gc.freeze()  # Or each sweep would go through all that the grader has imported.
    _import_from_her_folder()
    os.chdir(folder)
    tempfile.tempdir = str(home)
    os.environ |= dict.fromkeys(["TMPDIR", "HOME", "USERPROFILE", "IPYTHONDIR"], str(home))
    os.environ |= {"MPLBACKEND": "Agg", IS_GRADING: "1"}  # no plot may open a window
    # Nothing may be installed or removed. pip and uv give up when they cannot find this Python.
    os.environ |= dict.fromkeys(["PIP_PYTHON", "UV_PYTHON"], str(home / "no installs"))
    os.environ |= dict.fromkeys(["CONDA_DRY_RUN", "MAMBA_DRY_RUN"], "true")
    os.environ.pop("NBGRADER_EXECUTION", None)
    random.seed(52)  # The same notebook gets the same marks.
    multiprocessing.current_process().daemon = False  # Or she could start no process.
    _silence()
    if sys.platform != "win32":
        import resource

        os.setsid()
        limits = {
            resource.RLIMIT_FSIZE: FILE_LIMIT,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: int(seconds) + 60,  # in case the grader is not there to end it
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # it is already lower
                resource.setrlimit(kind, (limit, limit))
    threading.Thread(target=_end_with_grader, daemon=True).start()


def _import_from_her_folder() -> None:
    """As in a kernel, it comes after the standard library. The teacher's folder is not hers."""
    paths = [path for path in sys.path if path not in ("", os.getcwd())]
    installed = (n for n, path in enumerate(paths) if path.endswith("-packages"))
    paths.insert(next(installed, len(paths)), "")
    sys.path[:] = paths


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = open(nowhere, "w", encoding="utf-8", errors="ignore")  # noqa: SIM115
    faulthandler.disable()
    warnings.simplefilter("ignore")


def _end_with_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)
