"""Taking the answers out of a solution notebook."""

import copy

from nbformat import NotebookNode

BEGIN = "### BEGIN SOLUTION"
END = "### END SOLUTION"
STUB = "raise NotImplementedError()"


def starter(source: str) -> str:
    r"""The code of a cell as a student first sees it.

    An answer inside a function gives way to a `raise`. One at the left margin, such as a helper
    or a written answer, is only left out, so that the cell still runs.

    >>> print(starter(f"def one():\n    {BEGIN}\n    return 1\n    {END}"))
    def one():
        raise NotImplementedError()
    """
    kept: list[str] = []
    in_answer = False
    for line in source.split("\n"):
        marker = line.strip()
        if marker == BEGIN and not in_answer:
            in_answer = True
            if indent := line[: line.index(BEGIN)]:
                kept.append(f"{indent}{STUB}")
        elif marker == END and in_answer:
            in_answer = False
        elif "BEGIN SOLUTION" in marker or "END SOLUTION" in marker:
            raise ValueError(f"'{marker}' is misplaced: an answer goes from '{BEGIN}' to '{END}'.")
        elif not in_answer:
            kept.append(line)
    if in_answer:
        raise ValueError(f"A '{BEGIN}' has no '{END}' after it.")
    return "\n".join(kept).strip("\n")


def without_answers(solution: NotebookNode) -> NotebookNode:
    """A copy of the notebook with starters in place of answers, and no outputs."""
    notebook = copy.deepcopy(solution)
    for number, cell in enumerate(notebook.cells, start=1):
        try:
            cell.source = _student_source(cell)
        except ValueError as error:
            raise ValueError(f"Cell {number}: {error}") from None
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
    return notebook


def answered_in(notebook: NotebookNode, blank: NotebookNode) -> list[str]:
    """The exercises whose `raise` someone has replaced, in a notebook that began like `blank`."""
    starters = {cell.id for cell in blank.cells if _is_answer(cell) and STUB in cell.source}
    return [cell.id for cell in notebook.cells if cell.id in starters and STUB not in cell.source]


def _is_answer(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("solution"))


def _student_source(cell: NotebookNode) -> str:
    if _is_answer(cell) and BEGIN not in cell.source:
        raise ValueError(f"This answer has no '{BEGIN}', so students would get all of it.")
    return starter(cell.source)
