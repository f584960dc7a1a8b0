"""Install labkit into .venv, and start it.

python3 start.py               opens JupyterLab on your own copy of the notebooks, in my-notebooks
python3 start.py test          runs the tests, on every core
python3 start.py test --all    also runs the slower ones, such as those in a browser

On Windows, type python or py in place of python3.
Further options go to `labkit lab` (--no-browser, --port) or to pytest.
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST, NEWEST = (3, 11), (3, 15)  # labkit reads what Python compiles, so each must be tested.
WINDOWS_PATH_LIMIT = 260

WRONG_PYTHON = """\
labkit needs a Python from {}.{} to {}.{}, and this one is {}.{}.
Get one from https://www.python.org/downloads/ and run this with it, in a new terminal."""
NO_ENSUREPIP = """\
This Python lacks ensurepip, which labkit needs to install itself.
On Debian or Ubuntu, run: sudo apt install python{}.{}-venv
Then run this again."""
NO_VENV = """
Python could not make the folder .venv; the reason is above.
Check that you may write to this folder. Then delete .venv if it is there, and run this again."""
NO_INSTALL = """
The install failed; the reason is above. Your notebooks are untouched.
Check that you are online and have 1 GB of disk free, and run this again.
If it still fails, delete the folder .venv and run this once more."""
PATH_TOO_LONG = """
The install failed because a file's path is too long for Windows. Your notebooks are untouched.
Delete .venv, move this folder to a shorter path such as C:\\labkit, and run this again."""
FORWARDER = """\
# Written by start.py. It loads labkit from the folder where start.py is.
import importlib.util
import sys

spec = importlib.util.spec_from_file_location("labkit", {!a})
sys.modules["labkit"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["labkit"])
"""


def install(target: str) -> None:
    """Have pip install `target`, unless it has already done so for this folder as it is now."""
    stamp = VENV / ("installed" + target.lstrip("."))
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == state:
        return
    import_pip = [str(PYTHON), "-c", "import pip"]
    if not PYTHON.exists() or subprocess.call(import_pip, stderr=subprocess.DEVNULL) != 0:
        make_venv()
    print("Installing labkit. This takes a few minutes, the first time only.", flush=True)
    pip_install = ["pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    run_step(str(PYTHON), *pip_install, advice=NO_INSTALL)
    link_source()
    for done in (stamp, VENV / "installed"):
        done.write_text(state, encoding="utf-8")


def make_venv() -> None:
    """Make .venv from the Python that runs this file."""
    version = sys.version_info[:2]
    if not OLDEST <= version <= NEWEST:
        sys.exit(WRONG_PYTHON.format(*OLDEST, *NEWEST, *version))
    if find_spec("ensurepip") is None:
        sys.exit(NO_ENSUREPIP.format(*version))
    print("Making the folder .venv.", flush=True)
    # pip comes in a step of its own, because venv would hide why that failed.
    run_step(sys.executable, "venv", "--without-pip", str(VENV), advice=NO_VENV)
    run_step(str(PYTHON), "ensurepip", "--default-pip", advice=NO_VENV)


def run_step(python: str, *module_and_options: str, advice: str) -> None:
    """Run one of Python's tools. If it fails, stop and say what to do."""
    command = [python, "-m", *module_and_options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, errors="replace") as step:
        complaints = []
        for line in step.stderr or []:
            print(line, end="", file=sys.stderr)
            complaints.append(line)
    if step.returncode != 0:
        sys.exit(PATH_TOO_LONG if any(map(is_about_a_long_path, complaints)) else advice)


def is_about_a_long_path(complaint: str) -> bool:
    """Whether Windows refused a path in .venv for its length, which it mostly calls "not found"."""
    refused = re.search(r"\[(Errno 2|WinError 3|WinError 206)\].*(\w:\\.*\.venv.*)['\"]", complaint)
    if refused is None:
        return False
    code, path = refused[1], refused[2].replace("\\\\", "\\")
    return code == "WinError 206" or len(path) >= WINDOWS_PATH_LIMIT


def link_source() -> None:
    """Make `import labkit` load this folder's code, in any process that .venv runs.

    pip leaves that to a .pth file, which Python skips once iCloud has marked it hidden. On Windows,
    Python 3.11 misreads a letter such as ë in that file, and cannot even start if there is an Ł.
    """
    for packages in [*VENV.glob("Lib/site-packages"), *VENV.glob("lib/python*/site-packages")]:
        for pth_file in packages.glob("*_labkit.pth"):
            write(pth_file, os.path.relpath(ROOT, packages))  # Only dots and slashes.
        source = str(ROOT / "labkit" / "__init__.py")
        write(packages / "labkit" / "__init__.py", FORWARDER.format(source))


def write(file: Path, text: str) -> None:
    """Write the file only if it differs, so that a synced folder has nothing to upload."""
    if not file.exists() or file.read_bytes() != text.encode():
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(text.encode())


def run(*arguments: str) -> None:
    """Hand over to the Python in .venv."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program that we start.
    sys.exit(subprocess.call([PYTHON, *arguments]))


def main(*arguments: str) -> None:
    os.chdir(ROOT)
    if arguments[:1] == ("test",):
        install(".[test]")
        run("-m", "pytest", "--nbval", "--numprocesses=logical", *arguments[1:])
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
