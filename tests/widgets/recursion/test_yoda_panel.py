from xml.etree import ElementTree

from labkit.widgets import YodaPanel


def answers(panel):
    rows = ElementTree.fromstring(panel.view.html)
    return ["".join(row.itertext()) for row in rows[1::2]]


def test_the_button_runs_both_ways():
    panel = YodaPanel()
    panel.speak.click()
    assert list(panel.answers.values()) == ["you with strong is force The"] * 2
    assert panel.footer.status == "The two answers agree."


def test_a_stray_space_makes_the_answers_differ():
    panel = YodaPanel(iterative=lambda sentence: " ".join(sentence.split()[::-1]) + " ")
    panel.sentence.value = "a b"
    assert list(panel.answers.values()) == ["b a ", "b a"]
    assert panel.footer.status == "The two answers differ."


def test_a_broken_function_loses_its_last_answer_and_the_other_goes_on():
    panel = YodaPanel(iterative=lambda sentence: sentence.split()[1])
    panel.sentence.value = "a b"
    panel.sentence.value = "one"
    assert "IndexError" in panel.footer.problem
    assert answers(panel) == ["No answer yet.", '"one"']
    assert panel.view.spoken == "With recursion: one"


def test_a_blank_sentence_and_a_very_long_one():
    panel = YodaPanel()
    panel.speak.click()
    panel.sentence.value = "  "
    assert (panel.answers, panel.footer.status) == ({}, "")
    assert panel.footer.problem == "Type a sentence first."
    panel.sentence.value = "ab " * 100_000
    assert panel.footer.problem == ""
    assert answers(panel)[1].endswith("… and 298,999 more letters")


def test_her_text_stays_text():
    panel = YodaPanel()
    panel.sentence.value = "<b>bold</b> & more"
    assert answers(panel) == ['"more & <b>bold</b>"'] * 2
