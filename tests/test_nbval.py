"""What `pytest --nbval` promises: it looks in the right places, and it notices a broken rule."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path):
    """A copy of the package, the pictures and the notebooks."""
    for folder in ("labkit", "assets", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns(".*"))
    (tmp_path / "tests").mkdir()
    for file in ("pyproject.toml", "tests/selection.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    return tmp_path


def nbval(project, monkeypatch, *arguments):
    monkeypatch.setenv("PYTHONPATH", str(project))  # The kernel must import the copy.
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--nbval", "--quiet", *arguments]
    return subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")


def test_breaking_a_rule_fails_a_solution_notebook(project, monkeypatch):
    card = project / "labkit" / "cards" / "card.py"
    source = card.read_text(encoding="utf-8")
    assert "b.value < self.value < a.value" in source
    broken = source.replace("self.value < a.value", "self.value <= a.value")
    card.write_text(broken, encoding="utf-8")

    result = nbval(project, monkeypatch, "-x", "notebooks/solutions/04_acey_deucy.ipynb")
    assert result.returncode == pytest.ExitCode.TESTS_FAILED
    assert "Cell outputs differ" in result.stdout and "is_between: not yet" in result.stdout


def test_a_students_own_notebooks_are_not_collected(project, monkeypatch):
    for folder in ("my-notebooks", ".venv", "notebooks/.ipynb_checkpoints"):
        (project / folder).mkdir()
        shutil.copy(ROOT / "notebooks" / "01_string_deck.ipynb", project / folder)
    listed = nbval(project, monkeypatch, "--collect-only", ".").stdout.splitlines()
    collected = {line.split("::")[0] for line in listed if ".ipynb::" in line}
    ours = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/solutions/*.ipynb")]
    assert collected == {path.relative_to(ROOT).as_posix() for path in ours}
