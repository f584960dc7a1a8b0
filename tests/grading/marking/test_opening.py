import nbformat
import pytest

from labkit.grading.marking.opening import CELL, marking_notebook, open_marking
from labkit.grading.marks import GradingError
from tests.grading.handing_in import FACTORIAL, Notebook, grade_class


def test_a_folder_without_results_is_refused_and_left_alone(tmp_path):
    for out in tmp_path, tmp_path / "missing":
        with pytest.raises(GradingError, match="There are no results in"):
            open_marking(out)
    assert list(tmp_path.iterdir()) == []


def test_results_with_nothing_to_mark_are_refused(tmp_path):
    grade_class(tmp_path, {"ada/lab.ipynb": Notebook("01_string_deck").add(FACTORIAL)})
    with pytest.raises(GradingError, match="nothing to mark by hand"):
        open_marking(tmp_path / "out")


def test_the_notebook_is_made_afresh_only_while_she_has_not_written_in_it(tmp_path):
    path = marking_notebook(tmp_path)
    notebook = nbformat.read(path, 4)
    notebook.cells[0].execution_count = 1
    notebook.cells.append(nbformat.v4.new_code_cell())  # Shift+Enter adds this.
    nbformat.write(notebook, path)
    [cell] = nbformat.read(marking_notebook(tmp_path), 4).cells
    assert (cell.source, cell.execution_count) == (CELL, None)

    notebook.cells[1].source = "# Ask Ada about her dealer."
    for hers in nbformat.writes(notebook).encode(), b"{ damaged", b"\xff\xfe", b"[]":
        path.write_bytes(hers)
        assert marking_notebook(tmp_path).read_bytes() == hers


def test_a_released_notebook_with_the_teachers_notes_still_finds_the_panel(tmp_path):
    path = marking_notebook(tmp_path)
    released = CELL.replace("grading.marking", "teaching.by_hand")
    cells = [nbformat.v4.new_code_cell(source) for source in (released, "# Ask Ada.")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    notebook = nbformat.read(marking_notebook(tmp_path), 4)
    assert [cell.source for cell in notebook.cells] == [CELL, "# Ask Ada."]
