"""The harness notices what it promises to notice."""

from playwright.sync_api import expect

BUTTON = """import ipywidgets as widgets
button = widgets.Button(description="Press")
button.on_click(lambda _: setattr(button, "description", word()))
button"""

FAULTY = """import anywidget
class Faulty(anywidget.AnyWidget):
    _esm = '''export default { render({ el }) {
        el.innerHTML = "<button style='width: 40px; height: 40px'></button>";
        el.firstChild.onclick = () => { throw new Error("broken click"); };
    } }'''
class Unborn(anywidget.AnyWidget):
    _esm = 'export default { render() { throw new Error("broken render"); } }'
Faulty()"""


def test_it_types_clicks_counts_and_finds_faults(lab):
    notebook = lab.open_cells("def word():\n    return 'old'", BUTTON, FAULTY, "").run_all()
    notebook.type(0, "import time\ndef word():\n    time.sleep(1)\n    return 'new'")
    button = notebook.output(1).get_by_role("button")
    expect(button).to_have_text("Press")
    notebook.traffic.reset()
    button.click()
    notebook.settle()
    assert button.inner_text() == "new"
    assert notebook.traffic.sent >= 1 and notebook.traffic.received_bytes > 0

    assert notebook.faults == []
    notebook.output("Faulty()").get_by_role("button").click()
    assert notebook.accessibility_violations(1) == []
    assert [found.split(":")[0] for found in notebook.accessibility_violations()] == ["button-name"]
    with notebook.page.expect_console_message(lambda message: "broken render" in message.text):
        notebook.type(3, "Unborn()")
    faults = "\n".join(notebook.faults)
    notebook.faults.clear()
    assert "broken click" in faults and "broken render" in faults
