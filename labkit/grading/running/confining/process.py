"""Sets up a worker's process, so that an accident in it touches nobody else."""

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
from socket import socket

import labkit
from labkit.grading.running.confining import audit, kernel
from labkit.grading.running.confining.access import Access, library_folders

FILE_LIMIT = 50_000_000  # Bytes in any one file that the student's code writes.
IS_GRADING = "LABKIT_IS_GRADING"
_OBJECTS_BETWEEN_SWEEPS = 20_000  # A worker's life is short.
_SETTINGS_KEPT = ("LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR")


def isolate(home: Path, folder: Path, seconds: float, grader: socket) -> None:
    """Work silently in `folder`, which is inside `home`, with nothing of the teacher's at hand."""
    gc.freeze()  # Or each sweep would go through all that the grader holds.
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    os.chdir(folder)
    _import_from_own_folder()
    _clean_environment(home)
    _let_go_of_files(grader)
    random.seed(52)  # The same notebook gets the same marks.
    faulthandler.disable()
    warnings.simplefilter("ignore")
    if sys.platform != "win32":
        import resource

        os.setsid()
        limits = {
            resource.RLIMIT_FSIZE: FILE_LIMIT,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: int(seconds) + 60,  # In case the grader is not there to end it.
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # It is already lower.
                resource.setrlimit(kind, (limit, limit))


def confine(home: Path, access: Access) -> None:
    """From now on, write only in `home`, read only that and `access`, and use no network."""
    is_enforced = kernel.is_available()
    if is_enforced:
        # Another Python could not find labkit in a checkout, whose folder it may not read.
        (home / "packages").mkdir()
        (home / "packages" / "labkit").symlink_to(Path(labkit.__file__).parent)
        os.environ["PYTHONPATH"] = str(home / "packages")
        kernel.confine(home, access)
    # multiprocessing raises no audit event on some systems, but it lets no daemon start a process.
    multiprocessing.current_process().daemon = not is_enforced
    audit.confine(home, access, may_start_programs=is_enforced)
    threading.Thread(target=_end_with_grader, daemon=True).start()


def _import_from_own_folder() -> None:
    """As in a kernel, it comes after the standard library and before the packages."""
    folders = library_folders()
    packages = [folder for folder in folders if folder.endswith("-packages")]
    standard = [folder for folder in folders if folder not in packages]
    sys.path[:] = [*standard, "", *packages]
    sys.dont_write_bytecode = True


def _clean_environment(home: Path) -> None:
    kept = {name: os.environ[name] for name in _SETTINGS_KEPT if name in os.environ}
    programs = os.path.dirname(sys.executable) + os.pathsep + os.defpath
    if sys.platform == "win32":
        programs = os.environ.get("PATH", "")  # Windows looks for libraries there too.
    os.environ.clear()
    os.environ |= kept
    for name in "HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR":
        os.environ[name] = str(home)
    os.environ["PATH"] = programs
    os.environ["MPLBACKEND"] = "Agg"  # No plot may open a window.
    os.environ["PIP_PYTHON"] = str(home / "no installs")  # Or pip would keep trying the network.
    os.environ[IS_GRADING] = "1"
    tempfile.tempdir = str(home)
    sys.argv = ["ipykernel_launcher.py"]


def _let_go_of_files(grader: socket) -> None:
    """A fork has all that the grader had open, such as the ledger and other workers' sockets."""
    descriptors = {0, 1, 2}
    if sys.platform == "linux":
        descriptors.update(map(int, os.listdir("/proc/self/fd")))
    descriptors.discard(grader.fileno())
    if parent := multiprocessing.parent_process():
        descriptors.discard(parent.sentinel)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)  # If it were closed, another file might get its number.
    sys.stdout = sys.stderr = open(nowhere, "w", encoding="utf-8", errors="ignore")  # noqa: SIM115


def _end_with_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        if sys.platform != "win32":
            os.kill(0, signal.SIGKILL)  # This process, and all that it has started.
        os._exit(1)
