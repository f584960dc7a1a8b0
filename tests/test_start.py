"""start.py's decisions. CI runs the real install, by running the tests through it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import start


class Machine:
    """Stands in for venv and pip, and notes what they were asked to do."""

    def __init__(self):
        self.done = []
        self.broken = None

    def call(self, command):
        if command[1] == "-c":
            return 0
        if command[2] == self.broken:
            return 1
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        self.done.append("venv" if command[2] == "venv" else f"pip {command[-1]}")
        return 0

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
    monkeypatch.setattr(subprocess, "call", machine.call)
    return machine


def test_only_the_first_start_installs(machine):
    assert machine.start() == ["venv", "pip .", "labkit lab my-notebooks"]
    assert machine.start("--no-browser") == ["labkit lab my-notebooks --no-browser"]


def test_the_tests_install_their_own_needs_once(machine):
    assert machine.start("test") == ["venv", "pip .[test]", "pytest --nbval"]
    assert machine.start("test", "-x") == ["pytest --nbval -x"]
    assert machine.start() == ["labkit lab my-notebooks"]


def test_new_dependencies_or_a_lost_python_install_again(machine):
    machine.start()
    (start.ROOT / "pyproject.toml").write_bytes(b"second")
    assert machine.start()[0] == "pip ."
    start.PYTHON.unlink()
    assert machine.start()[:2] == ["venv", "pip ."]


@pytest.mark.parametrize(("tool", "advice"), [("venv", "python3-venv"), ("pip", "online")])
def test_a_failure_says_what_to_do_and_is_tried_again(machine, tool, advice):
    machine.broken = tool
    with pytest.raises(SystemExit, match=advice):
        machine.start()
    machine.broken = None
    assert "pip ." in machine.start()


def test_an_old_python_or_a_mistyped_command_installs_nothing(machine, monkeypatch):
    with pytest.raises(SystemExit, match="There is no command tset"):
        machine.start("tset")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 or newer"):
        patch.setattr(sys, "version_info", (3, 9))
        machine.start()
    assert not start.VENV.exists()


def test_it_needs_only_the_standard_library():
    tree = ast.parse(Path(start.__file__).read_bytes(), feature_version=(3, 7))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", node.names[0].name) for node in imports}
    assert modules <= sys.stdlib_module_names
