"""Taking the answers and the hidden tests out of a solution notebook."""

import copy
import re
from collections.abc import Iterable

from labkit.handout.notebook_file import Json

BEGIN = "### BEGIN SOLUTION"
END = "### END SOLUTION"
STUB = "raise NotImplementedError()"
_HIDDEN_TESTS = re.compile(
    r"^[ \t]*### BEGIN HIDDEN TESTS[ \t]*$.*?(^[ \t]*### END HIDDEN TESTS[ \t]*$\n?|\Z)",
    re.MULTILINE | re.DOTALL,
)
_MARK_SCHEME = re.compile(
    r"^[^\n]*=+ *BEGIN +MARK +SCHEME.*?(=+ *END +MARK +SCHEME[^\n]*\n?|\Z)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_MARKER = re.compile(r"[#=]+ *(BEGIN|END) +(SOLUTION|HIDDEN +TESTS?|MARK +SCHEME)\b", re.IGNORECASE)


def has_secrets(text: str) -> bool:
    """Whether any part of the text is marked as an answer, a hidden test or a mark scheme."""
    return _MARKER.search(text) is not None


def without_hidden_tests(source: str) -> str:
    """A cell without its hidden tests and mark schemes. One with no end ends with the cell."""
    shown = _HIDDEN_TESTS.sub("", _MARK_SCHEME.sub("", source))
    if stray := re.search(r"(?i:#+ *(BEGIN|END) +HIDDEN +TEST).*", shown):
        raise ValueError(f"'{stray[0]}' is misplaced: start with a line '### BEGIN HIDDEN TESTS'.")
    return shown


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
    for line in without_hidden_tests(source).split("\n"):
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


def without_answers(solution: Json) -> Json:
    """A copy of the notebook with starters in place of answers, and no hidden tests or outputs."""
    notebook = copy.deepcopy(solution)
    kept = []
    for number, cell in enumerate(notebook["cells"], start=1):
        source = cell["source"]
        try:
            cell["source"] = _student_source(cell)
        except ValueError as error:
            raise ValueError(f"Cell {number}: {error}") from None
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        if without_hidden_tests(source).strip() or not source.strip():
            kept.append(cell)
    notebook["cells"] = kept
    return notebook


def note_dropped(notebook: Json, dropped: Iterable[str]) -> None:
    """Say above the cell of each of these exercises that it does not count."""
    cells = notebook["cells"]
    for name in dropped:
        ids = [cell.get("id") for cell in cells]
        if name in ids and f"dropped_{name}" not in ids:
            text = f"**`{name}` is optional in your course, and carries no points.**"
            note = {"cell_type": "markdown", "id": f"dropped_{name}", "metadata": {}}
            cells.insert(ids.index(name), note | {"source": text})


def answered_in(notebook: Json, solution: Json) -> list[str]:
    """The exercises whose `raise` someone has replaced, in a notebook made from `solution`."""
    answers = [cell for cell in solution["cells"] if is_answer(cell)]
    starters = {cell.get("id") for cell in answers if _in_function(cell)}
    cells = [cell for cell in notebook["cells"] if "id" in cell and cell["id"] in starters]
    return [cell["id"] for cell in cells if STUB not in cell["source"]]


def is_answer(cell: Json) -> bool:
    """Whether it is a cell for the student to fill in."""
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def _in_function(cell: Json) -> bool:
    return re.search(rf"[ \t]{BEGIN}", cell["source"]) is not None


def _student_source(cell: Json) -> str:
    if is_answer(cell) and BEGIN not in cell["source"]:
        raise ValueError(f"This answer has no '{BEGIN}', so students would get all of it.")
    return starter(cell["source"])
