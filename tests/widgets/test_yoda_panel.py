from labkit.widgets import YodaPanel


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


def test_a_broken_function_keeps_its_last_answer_and_the_other_goes_on():
    panel = YodaPanel(iterative=lambda sentence: sentence.split()[1])
    panel.sentence.value = "a b"
    panel.sentence.value = "one"
    assert "IndexError" in panel.footer.problem
    assert [row[1] for row in panel.view.rows] == ["b", "one"]
    assert "last answer" in panel.view.rows[0][2]


def test_a_blank_sentence_and_a_very_long_one():
    panel = YodaPanel()
    panel.sentence.value = "  "
    assert panel.footer.problem == "Type a sentence first."
    panel.sentence.value = "ab " * 100_000
    assert (panel.footer.problem, panel.view.rows[1][2]) == ("", "… and 298,999 more letters")
