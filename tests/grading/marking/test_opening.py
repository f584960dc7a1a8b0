import nbformat
import pytest

from labkit.grading.marking.opening import CELL, marking_notebook, open_marking
from labkit.grading.marks import GradingError


def test_a_folder_without_results_is_refused_and_left_alone(tmp_path):
    for out in tmp_path, tmp_path / "missing":
        with pytest.raises(GradingError, match="There are no results in"):
            open_marking(out)
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_is_no_share_is_refused_and_left_alone(tmp_path):
    for content in b"", b"student,points":
        (tmp_path / "a.marks").write_bytes(content)
        with pytest.raises(GradingError, match=r"a\.marks"):
            open_marking(tmp_path / "a.marks")
        assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


def test_the_notebook_is_made_afresh_only_while_she_has_not_written_in_it(tmp_path):
    path = marking_notebook(tmp_path, "Ana", False)
    notebook = nbformat.read(path, 4)
    notebook.cells[0].execution_count = 1
    notebook.cells.append(nbformat.v4.new_code_cell())  # Shift+Enter adds this.
    nbformat.write(notebook, path)
    [cell] = nbformat.read(marking_notebook(tmp_path, "Ana", False), 4).cells
    assert (cell.source, cell.execution_count) == (CELL.format("..", "Ana", False), None)

    notebook.cells[1].source = "# Ask Ada about her dealer."
    for hers in nbformat.writes(notebook).encode(), b"{ damaged", b"\xff\xfe", b"[]":
        path.write_bytes(hers)
        assert marking_notebook(tmp_path, "Ana", False).read_bytes() == hers


def test_each_marker_has_a_notebook_of_their_own(tmp_path):
    names = "Ana", "O'Brien/2"
    paths = [marking_notebook(tmp_path, name, True) for name in names]
    for name, path in zip(names, paths, strict=True):
        assert path.parents[1] == tmp_path
        assert f"marker={name!r}, hide_names=True" in nbformat.read(path, 4).cells[0].source
