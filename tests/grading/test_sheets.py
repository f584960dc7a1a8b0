"""A sheet is saved as it came."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit.grading.sheets import our_sheet, plain_text, read_sheet

CELLS = st.sampled_from([b"", b'""', b"a", b'"a"', b'"a,""b""\r\nc"', b"\x81\x85", b"\xc3\xa9"])
ROWS = st.lists(st.lists(CELLS, max_size=4), max_size=4)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(rows=ROWS)
def test_every_cell_keeps_its_bytes_and_its_quotes(tmp_path_factory, rows):
    data = b"x,y,z\r\n" + b"".join(b",".join(row) + b"\r\n" for row in rows)
    path = tmp_path_factory.getbasetemp() / "sheet.csv"
    path.write_bytes(data)
    assert read_sheet(path).to_bytes() == data


@pytest.mark.parametrize("text", ["=1+1", "a;@b", "-2.5", 'Zoë "Z"'])
def test_our_own_cells_come_back_as_text(tmp_path, text):
    (tmp_path / "sheet.csv").write_bytes(our_sheet([["a", "b", text]]))
    [[_, _, cell]] = read_sheet(tmp_path / "sheet.csv").rows
    assert not cell.startswith("=")
    assert plain_text(cell) == text
