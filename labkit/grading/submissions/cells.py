"""Reading a notebook's code and text."""

from typing import NamedTuple

from labkit.handout.notebook_file import Json, parse_notebook


class Cells(NamedTuple):
    """The source of each code cell, and of each Markdown or Raw cell."""

    code: list[str]
    text: list[str]


def read_cells(data: bytes) -> Cells:
    """The cells in a notebook's file."""
    return cells_of(parse_notebook(data))


def cells_of(notebook: Json) -> Cells:
    """A notebook's cells. Ids, tags, outputs and all other metadata are ignored."""
    found = Cells([], [])
    for cell in notebook["cells"]:
        # Python cannot read half an emoji, or a byte-order mark.
        source = cell["source"].encode("utf-8", errors="replace").decode("utf-8-sig")
        if cell["cell_type"] in ("markdown", "raw", "heading"):
            found.text.append(source)
        else:
            found.code.append(source)
    return found
