"""What `labkit colab` writes and refuses. tests/browser/test_colab.py runs it."""

import zipfile

import nbformat
import pytest

from labkit.cli import main
from tests.grading.handing_in import RECURSION, lay_out

COURSE = {
    "course.toml": '# Zo is struggling.\nnotebooks = ["05"]\nprivate = ["withheld.py"]',
    "withheld.py": "CASES = {'power': [(987654321, 2)]}",
}


def test_a_new_version_is_found_by_the_old_notebook_and_holds_no_secret(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path / "course", COURSE))
    out = tmp_path / "out"
    assert main(["colab", "../out", "https://example.org/~zo/cards/"]) == 0
    notebook = nbformat.read(out / f"{RECURSION}.ipynb", 4)
    nbformat.validate(notebook)
    assert "https://example.org/~zo/cards/labkit.txt\n" in notebook.cells[0].source

    lay_out(tmp_path / "course", {"course.toml": COURSE["course.toml"] + "\n[points]\npower = 9"})
    assert main(["colab", "../out", "https://example.org/~zo/cards"]) == 0
    [wheel] = out.glob("*.whl")
    assert (out / "labkit.txt").read_text() == f"https://example.org/~zo/cards/{wheel.name}\n"
    with zipfile.ZipFile(wheel) as files:
        assert b"power = 9" in files.read("labkit/_data/course/course.toml")
        everything = b"".join(map(files.read, files.namelist()))
    assert b"987654321, 2" not in everything and b"struggling" not in everything


@pytest.mark.parametrize(
    "address",
    ["example.org", "http://example.org", "https://example.org/a b", "https://example.org/?id=1"],
)
def test_an_address_that_pip_could_not_use_safely_is_refused(tmp_path, capsys, address):
    assert main(["colab", str(tmp_path / "out"), address]) == 1
    assert "not the plain address of a folder" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
