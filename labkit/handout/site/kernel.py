"""Runs in the student's browser when a kernel starts, and makes up for what is missing there."""

import ctypes
import io
import sys
import sysconfig
import zipfile
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from IPython.core.getipython import get_ipython

from labkit.handout.site.output_limit import OutputLimit
from labkit.tracing.guard import Guard
from labkit.yoda.console import speak

# Calls made through C, as by functools.cache or map, use up the browser's own stack, and Pyodide
# dies with it. This much of C's stack allows about 250 of them. Plain calls use none.
C_STACK_BYTES = 128_000
# The guard stops sooner, since Python frees garbage recursively when it nears that limit.
SPARE_BYTES = 50_000


def start() -> None:
    """Get the kernel ready, before the student's first cell."""
    _limit_the_stack()
    OutputLimit().install()
    sys.meta_path.append(PackageFetcher)
    shell: Any = get_ipython()
    # So that a console takes the two commands that the lessons give a terminal.
    shell.register_magic_function(_python, magic_name="python")
    shell.register_magic_function(_python, magic_name="python3")
    shell.register_magic_function(_labkit, magic_name="labkit")


def _limit_the_stack() -> None:
    """Have Python raise RecursionError while the browser still has room."""
    c_api = ctypes.pythonapi
    lowest = c_api.emscripten_stack_get_base() - C_STACK_BYTES
    thread = c_api.PyThreadState_Get()
    c_api.PyUnstable_ThreadState_SetStackProtection(thread, lowest, C_STACK_BYTES)

    def stack_is_low() -> bool:
        return bool(c_api.emscripten_stack_get_current() < lowest + SPARE_BYTES)

    Guard.stack_is_low = staticmethod(stack_is_low)  # type: ignore[method-assign]


class PackageFetcher:
    """Fetches NumPy or Pillow at its first import. The kernel sees only the imports in a cell."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in ("numpy", "PIL"):
            return None
        pyodide = import_module("pyodide_js")
        for package in pyodide.lockfile.packages.to_py().values():
            if name in package["imports"]:
                _install(urljoin(pyodide.lockfileBaseUrl, package["file_name"]), package["sha256"])
                setattr(pyodide.loadedPackages, package["name"], "default channel")
        return PathFinder.find_spec(name)


def _install(url: str, digest: str) -> None:
    request = import_module("js").XMLHttpRequest.new()
    request.open("GET", url, False)  # An import cannot await.
    request.responseType = "arraybuffer"
    try:
        request.send()
        wheel = request.response.to_bytes()
    except import_module("pyodide.ffi").JsException:
        wheel = b""
    if sha256(wheel).hexdigest() != digest:
        raise ImportError(f"Could not download {url}. Check your connection, and try again.")
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(sysconfig.get_path("purelib"))
    invalidate_caches()


def _python(line: str) -> None:
    if "pytest" in line.split():
        print("This site has no pytest. Call your test function in a cell of the notebook instead.")
        return
    # The student's package may be newer than this console, or than its last run here.
    invalidate_caches()
    folder = Path.cwd()
    for name, module in sys.modules.copy().items():
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and Path(file).is_relative_to(folder) and name != "__main__":
            del sys.modules[name]
    shell: Any = get_ipython()
    shell.run_line_magic("run", line)


def _labkit(line: str) -> None:
    words = line.split()
    if not words or words[0] != "yoda":
        print("On this site, the only labkit command is: labkit yoda")
        return
    sentence = [word for word in words[1:] if word != "--recursive"]
    if not sentence:
        sentence = [input("Type a sentence: ")]
    speak(sentence, recursive="--recursive" in words)
