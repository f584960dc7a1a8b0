import os
import subprocess
import sys

import pytest

from labkit.cli import main
from labkit.exercises.notebook_places import notebooks_folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def test_a_student_gets_the_notebooks_and_no_solutions(tmp_path):
    folder = tmp_path / "Zoë's work" / "cs 1"
    assert main(["new", str(folder)]) == 0
    assert contents(folder) == contents(notebooks_folder()) != {}
    assert not (folder / "solutions").exists()


def test_a_teacher_can_ask_for_the_solutions(tmp_path):
    assert main(["new", str(tmp_path), "--solutions"]) == 0
    assert contents(tmp_path / "solutions") == contents(notebooks_folder() / "solutions") != {}


def test_her_work_is_kept_and_a_deleted_notebook_comes_back(tmp_path, capsys):
    main(["new", str(tmp_path)])
    edited, deleted, *_ = sorted(tmp_path.iterdir())
    edited.write_bytes(b"her work")
    deleted.unlink()
    main(["new", str(tmp_path)])
    assert ": 1 new, " in capsys.readouterr().out
    assert contents(tmp_path) == contents(notebooks_folder()) | {edited.name: b"her work"}


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "essay").write_bytes(b"mine")
    assert main(["new", str(tmp_path / "essay")]) == 1
    assert "essay is a file" in capsys.readouterr().err
    assert (tmp_path / "essay").read_bytes() == b"mine"


def test_a_failed_copy_leaves_no_half_notebook(tmp_path, monkeypatch):
    monkeypatch.setattr("labkit.handout.copies.with_record", lambda _: "text, and not bytes")
    with pytest.raises(TypeError):
        main(["new", str(tmp_path)])
    assert list(tmp_path.iterdir()) == []


def test_a_name_that_a_pipe_cannot_carry_is_no_failure(tmp_path):
    command = [sys.executable, "-m", "labkit", "new", str(tmp_path / "Łukasz 李")]
    said = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"?ukasz ?: 8 new." in said
