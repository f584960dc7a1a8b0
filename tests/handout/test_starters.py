import pytest
from nbformat import v4

from labkit.handout.starters import BEGIN, END, starter, without_answers


def test_each_method_keeps_its_signature_and_docstring():
    source = f'''class Pile:
    def __init__(self):
        """An empty pile."""
        {BEGIN}
        self.cards = []
        {END}

    def size(self):
        {BEGIN}
        return len(self.cards)
        {END}'''
    assert starter(source).split("\n") == [
        "class Pile:",
        "    def __init__(self):",
        '        """An empty pile."""',
        "        raise NotImplementedError()",
        "",
        "    def size(self):",
        "        raise NotImplementedError()",
    ]


def test_an_answer_at_the_margin_leaves_a_cell_that_runs():
    assert starter(f'why = ""\n{BEGIN}\nwhy = "Because."\n{END}') == 'why = ""'


@pytest.mark.parametrize(
    "source",
    [
        f"{BEGIN}\nsecret",
        f"secret\n{END}",
        f"{BEGIN}\n{BEGIN}\nsecret\n{END}",
        "## BEGIN SOLUTION\nsecret\n## END SOLUTION",
    ],
)
def test_wrong_markers_are_refused_with_the_cell_number(source):
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell("Hi"), v4.new_code_cell(source)])
    with pytest.raises(ValueError, match=r"Cell 2: .*SOLUTION"):
        without_answers(notebook)


def test_an_answer_cell_without_markers_is_refused():
    cell = v4.new_code_cell("secret", metadata={"nbgrader": {"solution": True}})
    with pytest.raises(ValueError, match="students would get all of it"):
        without_answers(v4.new_notebook(cells=[cell]))
