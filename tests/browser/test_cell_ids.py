from playwright.sync_api import expect

POWER = "def power(x, n):\n    return {} if n else 1"


def test_jupyterlab_tells_a_second_cell_from_an_edit_and_says_when_it_is_deleted(lab):
    first, second = POWER.format("x * power(x, n - 1)"), POWER.format("x")
    notebook = lab.open_cells("from labkit import check", first, "check(power)", second).run_all()
    notebook.run(2)
    expect(notebook.output(2)).to_contain_text("Two cells define power")
    notebook.run(3)
    notebook.cell(3).click()
    notebook.command("notebook:delete-cell")
    notebook.type(1, POWER.format("power(x, n - 1) * x"))
    notebook.run(1)
    notebook.run(2)
    expect(notebook.output(2)).to_contain_text("passed")
    expect(notebook.output(2)).not_to_contain_text("Two cells")
