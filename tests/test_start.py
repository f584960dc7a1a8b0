"""start.py's decisions. CI runs the real install, by running the tests through it."""

import ast
import os
import stat
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import start


class Machine:
    """Stands in for venv and pip, and notes what they were asked to do."""

    def __init__(self):
        self.done = []
        self.broken = None

    def run_step(self, python, tool, *options, advice):
        if tool == self.broken:
            raise SystemExit(advice)
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        self.done.append(f"pip {options[-1]}" if tool == "pip" else tool)

    def import_pip(self, command, stderr):
        return int(self.broken == "ensurepip")

    def start(self, *arguments):
        self.done = []
        start.main(*arguments)
        return self.done


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine()
    (tmp_path / "pyproject.toml").write_bytes(b"first")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start, "PYTHON", tmp_path / ".venv" / "python")
    monkeypatch.setattr(start, "run", lambda *words: machine.done.append(" ".join(words[1:])))
    monkeypatch.setattr(start, "run_step", machine.run_step)
    monkeypatch.setattr(subprocess, "call", machine.import_pip)
    return machine


def test_only_the_first_start_installs(machine):
    assert machine.start() == ["venv", "ensurepip", "pip .", "labkit lab my-notebooks"]
    assert machine.start("--no-browser") == ["labkit lab my-notebooks --no-browser"]


def test_the_tests_install_their_own_needs_once(machine):
    on_every_core = "pytest --nbval --numprocesses=logical"
    assert machine.start("test") == ["venv", "ensurepip", "pip .[test]", on_every_core]
    assert machine.start("test", "-n", "0") == [f"{on_every_core} -n 0"]
    assert machine.start() == ["labkit lab my-notebooks"]


def test_new_dependencies_or_a_lost_python_install_again(machine):
    machine.start()
    (start.ROOT / "pyproject.toml").write_bytes(b"second")
    assert machine.start()[0] == "pip ."
    start.PYTHON.unlink()
    assert machine.start()[:3] == ["venv", "ensurepip", "pip ."]


@pytest.mark.parametrize(("tool", "advice"), [("venv", "may write"), ("pip", "online")])
def test_a_failure_says_what_to_do_and_is_tried_again(machine, tool, advice):
    machine.broken = tool
    with pytest.raises(SystemExit, match=advice):
        machine.start()
    machine.broken = None
    assert "pip ." in machine.start()


def test_a_venv_without_pip_is_made_again(machine):
    machine.broken = "ensurepip"
    for _ in range(2):
        with pytest.raises(SystemExit, match="could not make the folder"):
            machine.start()
        assert machine.done == ["venv"]


def test_a_mistyped_command_installs_nothing(machine):
    with pytest.raises(SystemExit, match="There is no command tset"):
        machine.start("tset")
    assert not start.VENV.exists()


@pytest.mark.parametrize("minor", [9, 16])
def test_an_untested_python_installs_nothing_but_can_start_an_install(machine, monkeypatch, minor):
    def start_with_it():
        with monkeypatch.context() as patch:
            patch.setattr(sys, "version_info", (3, minor, 0))
            return machine.start()

    with pytest.raises(SystemExit, match=f"from 3.11 to 3.15, and this one is 3.{minor}"):
        start_with_it()
    assert not start.VENV.exists()
    machine.start()
    assert start_with_it() == ["labkit lab my-notebooks"]


def test_debians_missing_package_is_named(machine, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=f"apt install python3.{sys.version_info.minor}-venv"):
        machine.start()
    assert not start.VENV.exists()


def windows_path(length, folder="C:\\Users\\Zoe\\labkit\\.venv\\Lib\\"):
    return folder.ljust(length, "x")


@pytest.mark.parametrize(
    ("error", "path", "is_too_long"),
    [
        ("[Errno 2] No such file or directory", windows_path(260), True),
        ("[Errno 2] No such file or directory", windows_path(270, "D:\\O'Neil\\.venv\\"), True),
        ("[WinError 3] Das System kann den Pfad nicht finden", windows_path(300), True),
        ("[WinError 206] The filename or extension is too long", windows_path(250), True),
        ("[Errno 2] No such file or directory", windows_path(259), False),
        ("[Errno 28] No space left on device", windows_path(300), False),
        ("[WinError 32] The file is in use", windows_path(300), False),
        ("[Errno 2] No such file or directory", windows_path(300, "C:\\Temp\\"), False),
        ("[Errno 2] No such file or directory", windows_path(300, "/home/zoe/.venv/"), False),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_long_path_is_blamed_only_when_it_was_refused(
    tmp_path, monkeypatch, capsys, error, path, is_too_long
):
    complaint = f"ERROR: Could not install packages due to an OSError: {error}: {path!r}"
    (tmp_path / "failing_pip.py").write_text(f"raise SystemExit({complaint!r})", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(SystemExit, match="too long for Windows" if is_too_long else "Try again"):
        start.run_step(sys.executable, "failing_pip", advice="Try again.")
    assert complaint in capsys.readouterr().err


WORKER = """
import multiprocessing
import labkit.part

def where():
    return labkit.part.__file__

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(ascii(pool.apply(where)))
"""


@pytest.mark.parametrize("folder", ["Zoë Müller", "Łukasz O'Neil 李"])
def test_labkit_is_found_though_the_pth_file_is_misread_or_hidden(tmp_path, monkeypatch, folder):
    root = tmp_path / folder
    python = root / start.PYTHON.relative_to(start.ROOT)
    monkeypatch.setattr(start, "ROOT", root)
    monkeypatch.setattr(start, "VENV", root / ".venv")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(start.VENV, symlinks=os.name != "nt")
    [packages] = {path.resolve() for path in start.VENV.rglob("site-packages")}
    # What pip leaves, and a small labkit for it to point at.
    pth_file = packages / "_editable_impl_labkit.pth"
    pth_file.write_text(str(root), encoding="utf-8")
    (packages / "labkit" / "_data").mkdir(parents=True)
    (root / "labkit").mkdir()
    for name, text in {"__init__": "", "part": "", "__main__": "print(ascii(__file__))"}.items():
        (root / "labkit" / f"{name}.py").write_text(text, encoding="utf-8")
    (tmp_path / "grader.py").write_text(WORKER, encoding="utf-8")

    def file_found_by(*arguments):
        said = subprocess.check_output([python, *arguments], cwd=tmp_path, text=True)
        return Path(ast.literal_eval(said))

    start.link_source()
    assert pth_file.read_bytes().isascii()
    assert file_found_by("-m", "labkit") == root / "labkit" / "__main__.py"
    if sys.platform == "darwin":
        os.chflags(pth_file, stat.UF_HIDDEN)
    else:
        pth_file.unlink()
    assert file_found_by("grader.py") == root / "labkit" / "part.py"


def test_it_needs_only_the_standard_library():
    tree = ast.parse(Path(start.__file__).read_bytes(), feature_version=(3, 7))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", node.names[0].name) for node in imports}
    assert {name.split(".")[0] for name in modules} <= sys.stdlib_module_names
