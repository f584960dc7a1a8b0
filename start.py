"""Install labkit into .venv, and start it.

python start.py         opens JupyterLab on your own copy of the notebooks, in my-notebooks
python start.py test    runs the tests

Further options go to `labkit lab` (--no-browser, --port) or to pytest.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

TOO_OLD = "labkit needs Python 3.11 or newer. Get it from https://www.python.org/downloads/"
NO_VENV = """
Python could not make the folder .venv; the reason is above.
On Debian or Ubuntu, run: sudo apt install python3-venv
Then delete .venv if it is there, and run this again."""
NO_INSTALL = """
The install failed; the reason is above. Your notebooks are untouched.
Check that you are online and have 1 GB of disk free, and run this again.
If it still fails, delete the folder .venv and run this once more."""


def install(target: str) -> None:
    """Have pip install `target`, unless it has already done so for this folder as it is now."""
    stamp = VENV / ("installed" + target.lstrip("."))
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == state:
        return
    print("Installing labkit. This takes a few minutes, the first time only.", flush=True)
    has_pip = PYTHON.exists() and subprocess.call([PYTHON, "-c", "import pip"]) == 0
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", VENV]) != 0:
        sys.exit(NO_VENV)
    pip_install = ["-m", "pip", "install", "--disable-pip-version-check", "--editable", target]
    if subprocess.call([PYTHON, *pip_install]) != 0:
        sys.exit(NO_INSTALL)
    for done in (stamp, VENV / "installed"):
        done.write_text(state, encoding="utf-8")


def run(*arguments: str) -> None:
    """Hand over to the Python in .venv."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program that we start.
    sys.exit(subprocess.call([PYTHON, *arguments]))


def main(*arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be asked to run this file)
        sys.exit(TOO_OLD)
    os.chdir(ROOT)
    if arguments[:1] == ("test",):
        install(".[test]")
        run("-m", "pytest", "--nbval", *arguments[1:])
    elif arguments[:1] in (("-h",), ("--help",)):
        print(__doc__)
    elif arguments and not arguments[0].startswith("-"):
        sys.exit("There is no command " + arguments[0] + ".\n\n" + __doc__)
    else:
        install(".")
        run("-m", "labkit", "lab", "my-notebooks", *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to carry on.")
