"""Opening JupyterLab on a folder of notebooks."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.parse import quote

# These keep JupyterLab off the internet: no news, no update check and no extension manager.
# They also stop its search for language servers, which runs Node and prints what goes wrong.
# And they encrypt what goes to the kernel, which would otherwise print a warning.
SETTINGS = Path(__file__).parent / "jupyter"
# A shell's start-up files often put another Python first, such as Anaconda's. These skip them.
NO_START_UP_FILES = {
    "bash": ["--norc"],
    "zsh": ["--no-rcs"],
    "fish": ["--no-config"],
    "powershell": ["-NoProfile"],
}


def jupyter_environment() -> dict[str, str]:
    """The environment variables that give JupyterLab our settings, and a kernel that has labkit."""
    programs = [sysconfig.get_path("scripts"), str(Path(sys.executable).parent)]
    return {
        **os.environ,
        "JUPYTER_CONFIG_PATH": _put_first(str(SETTINGS), "JUPYTER_CONFIG_PATH"),
        # Otherwise a "python3" kernel that some other course installed could be chosen.
        "JUPYTER_PREFER_ENV_PATH": "1",
        # So that the terminal finds our `labkit` and `python`, though nobody activated them.
        "PATH": _put_first(os.pathsep.join(programs), "PATH"),
    }


def _put_first(folder: str, variable: str) -> str:
    others = os.environ.get(variable)
    return f"{folder}{os.pathsep}{others}" if others else folder


def open_lab(notebook: Path, port: int | None = None, browser: bool = True) -> int:
    """Run JupyterLab in the notebook's folder until it is shut down, and give its exit status."""
    os.chdir(notebook.parent)  # A new terminal opens where JupyterLab was started.
    shell = "powershell.exe" if os.name == "nt" else os.environ.get("SHELL") or "sh"
    terminal = {"shell_command": [shell, *NO_START_UP_FILES.get(Path(shell).stem, [])]}
    command = [
        # With -P, a student's file such as random.py cannot stand in for one that Jupyter imports.
        *(sys.executable, "-P", "-m", "jupyterlab"),
        f"--ServerApp.root_dir={Path.cwd()}",
        f"--ServerApp.terminado_settings={terminal!r}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}",
        # A beginner needs only the address, which Jupyter logs at its highest level.
        "--ServerApp.log_level=ERROR",
        "--LabApp.log_level=ERROR",
        "--ServerApp.log_format=%(message)s",
    ]
    if port is not None:
        command.append(f"--port={port}")
    if not browser:
        command.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    print("Keep this window open while you work. To stop, press Ctrl+C twice.", flush=True)
    if os.name != "nt":
        # Becoming JupyterLab lets Ctrl+C and every other signal reach it directly.
        os.execve(sys.executable, command, jupyter_environment())
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab, not for us.
    return subprocess.call(command, env=jupyter_environment())
