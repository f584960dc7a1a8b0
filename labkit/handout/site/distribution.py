"""The site's Python: Pyodide, and a lock file that tells it where each package is."""

import json
import re
import shutil
from hashlib import sha256
from http.client import HTTPException
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

from labkit.exercises.lessons import Course
from labkit.handout.contents import Files
from labkit.handout.site.wheels import STARTUP, Package, write_wheels

LOCK = "pyodide-lock.json"
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
AT_START = ["micropip", "ipython", "jedi"]
WHEN_USED = ["numpy", "pillow"]
FOR_THE_PAGE = ["labkit", "lazy-loader", "beautifulsoup4", "soupsieve", "typing-extensions"]


class AddedPython(NamedTuple):
    """Where the site's Python is, as each of its users is told."""

    kernel_settings: dict[str, Any]
    page_settings: dict[str, Any]
    notes: list[str]  # For the teacher.


def kernel_constants() -> Any:
    """What JupyterLite's kernel says of the Pyodide that it was made for."""
    try:
        import_module("jupyterlite_core")
        return import_module("jupyterlite_pyodide_kernel.constants")
    except ImportError:
        raise ValueError(
            'Building a site needs the extra "site". In labkit\'s folder: pip install ".[site]"'
        ) from None


def add_python(target: Path, pyodide: Path | None, course: Course, files: Files) -> AddedPython:
    """Fill the site's folder "python"."""
    target.mkdir()
    notes: list[str] = []
    if pyodide is None:
        home = kernel_constants().PYODIDE_CDN_URL
        lock = _online_lock(home)
    else:
        home = "./python"
        lock, notes = _copy_pyodide(pyodide, target, files)
    own_packages = write_wheels(target, course, files)
    lock["packages"] |= own_packages
    content = json.dumps(lock).encode()
    (target / LOCK).write_bytes(content)
    version = ".".join(lock["info"]["python"].split(".")[:2])
    digest = sha256(content).hexdigest()[:12]
    lock_url = f"./python/{LOCK}?{digest}"  # Never a stale one.
    pyodide_url = f"{home}/pyodide.mjs"
    options = {
        "lockFileURL": lock_url,
        "packages": [*AT_START, *own_packages],
        "env": {"PYTHONSTARTUP": f"/lib/python{version}/site-packages/{STARTUP}"},
    }
    kernel = {
        "pyodideUrl": pyodide_url,
        "disablePyPIFallback": pyodide is not None,
        "loadPyodideOptions": options,
    }
    # A file of each kind from each host, since a filter may go by either.
    samples = [f"{home}/{name}" for name in RUNTIME]
    for name in ("micropip", "lazy-loader"):
        address = lock["packages"][name]["file_name"]
        samples.append(address if "/" in address else f"./python/{address}")
    python = {"pyodideUrl": pyodide_url, "lockFileURL": lock_url, "packages": FOR_THE_PAGE}
    return AddedPython(kernel, {"python": python, "samples": samples}, notes)


def _online_lock(home: str) -> Any:
    """Pyodide's own lock file, with each package left where it is."""
    try:
        with urlopen(f"{home}/{LOCK}", timeout=60) as response:
            lock = _read_lock(response.read())
    except (OSError, HTTPException, ValueError) as error:
        raise ValueError(
            f"Could not read {home}/{LOCK} ({error}). "
            "Connect to the internet, or name a copy of Pyodide with --pyodide."
        ) from None
    for package in lock["packages"].values():
        package["file_name"] = f"{home}/{package['file_name']}"
    return lock


def _read_lock(content: bytes) -> Any:
    wanted = kernel_constants().PYODIDE_PYTHON_VERSION
    lock = json.loads(content)
    match lock:
        case {"info": {"python": str(python)}, "packages": dict()}:
            if not python.startswith(f"{wanted}."):
                raise ValueError(f"it is for Python {python}, not {wanted}")
            return lock
    raise ValueError("it lists no packages")


def _copy_pyodide(source: Path, target: Path, files: Files) -> tuple[Any, list[str]]:
    """Copy what the course can use. All of Pyodide is hundreds of megabytes."""
    if (source / "pyodide" / LOCK).is_file():  # As its archive unpacks.
        source /= "pyodide"
    advice = f"--pyodide needs the full Pyodide {kernel_constants().PYODIDE_VERSION}, unpacked."
    try:
        lock = _read_lock((source / LOCK).read_bytes())
    except (OSError, ValueError) as error:
        raise ValueError(f"Could not read {source / LOCK} ({error}). {advice}") from None
    packages = lock["packages"]
    present = {name for name in packages if (source / packages[name]["file_name"]).is_file()}
    lacking = [name for name in RUNTIME if not (source / name).is_file()]
    lacking += sorted(with_dependencies(AT_START, packages) - present)
    if lacking:
        raise ValueError(f"{source} lacks {', '.join(lacking)}. {advice}")
    wanted = with_dependencies([*AT_START, *WHEN_USED, *_imported_by(files, packages)], packages)
    lock["packages"] = {name: packages[name] for name in sorted(wanted & present)}
    archives = [package["file_name"] for package in lock["packages"].values()]
    for name in RUNTIME + archives:
        shutil.copyfile(source / name, target / name)
    notes = [
        f"{source} lacks {name}, so a notebook that uses it will stop with an error."
        for name in sorted(wanted - present)
    ]
    return lock, notes


def with_dependencies(names: list[str], packages: dict[str, Package]) -> set[str]:
    found = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name in found:
            continue
        found.add(name)
        if name in packages:
            for dependency in packages[name]["depends"]:
                waiting.append(re.sub(r"[-_.]+", "-", dependency).lower())
    return found


def _imported_by(files: Files, packages: dict[str, Package]) -> list[str]:
    code = [content for name, content in files.items() if name.endswith((".py", ".ipynb"))]
    text = b"\n".join(code).decode(errors="replace")
    imported = set(re.findall(r"(?:import|from(?= [\w.]+ import)) (\w+)", text))
    return [name for name, package in packages.items() if imported & set(package["imports"])]
