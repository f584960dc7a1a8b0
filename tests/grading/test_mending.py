import pytest

from labkit.cli import main
from labkit.grading.marking.answers import answers_to_mark
from labkit.grading.marking.shares import collect, share_out
from tests.grading.handing_in import FACTORIAL, POWER, RECURSION, Notebook, rows
from tests.grading.term import Term, grade_by_comment, work
from tests.grading.to_mark import give


def mend(term, *arguments):
    return main(["mend", "Ada", *map(str, arguments), "--out", str(term.out)])


def test_a_mended_copy_is_graded_among_the_students_files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    term = Term(tmp_path)
    uses_power = FACTORIAL.replace("return 1", "return power(ONE, 1)")
    notebook = Notebook.of_cells("from tools import ONE", POWER.replace("):", ")"), uses_power)
    term.grade({"ada/lab.ipynb": notebook, "ada/tools.py": b"ONE = 1"})
    assert term.column("total") == {"ada": "0"}

    copy = tmp_path / f"ada-{RECURSION}.ipynb"
    assert mend(term) == 0 and copy.read_bytes() == bytes(notebook)
    assert mend(term, copy, "--deduct", 1) == 1
    assert "Save your changes first" in capsys.readouterr().err
    copy.write_bytes(copy.read_bytes().replace(b"def power(x, n)", b"def power(x, n):"))
    assert mend(term) == 0  # It leaves the copy alone.
    assert mend(term, copy, "--deduct", 1.5, "--reason", "A colon.", "--as", "Ana") == 0
    assert f"ada, {RECURSION}: from 0 to 4.5." in capsys.readouterr().out
    assert "mended a copy, and took 1.5 off. A colon." in term.page("ada")
    assert [(row["who"], row["what"]) for row in rows(term.out / "history.csv")] == [
        ("labkit", "graded ada/lab.ipynb"),
        ("Ana", "mended attempt 1, and took 1.5 off: A colon."),
        ("Ana", "chose attempt 2"),
    ]
    # Her own mistake is still one to teach, and the answer that it spoiled is not.
    mistakes = (term.out / "mistakes.html").read_text("utf-8")
    assert "<code>power</code>: a syntax error" in mistakes and "factorial" not in mistakes


@pytest.fixture
def copy(term, tmp_path, monkeypatch):
    monkeypatch.setattr("labkit.grading.mending.grade_works", grade_by_comment)
    term.grade({"ada_1_11_x.ipynb": work(3, "Words.")})
    (tmp_path / "copy.ipynb").write_bytes(work(9, "Words."))
    return tmp_path / "copy.ipynb"


def test_a_deduction_can_be_changed_and_undone_and_a_mark_by_hand_stays(term, copy):
    term.mark("ada", 2)
    for deduction, total in (1, "10"), (4, "7"), (20, "2"), (1, "10"):
        assert mend(term, copy, "--deduct", deduction) == 0
        assert term.column("total") == {"ada": total}
    term.grade({"ada_1_11_x.ipynb": work(3, "Words.")})
    assert term.column("total") == {"ada": "10"}
    term.open("overrides.csv").delete("ada").save()
    assert term.totals() == {"ada": "5"}


def test_an_earlier_override_is_named_and_a_late_one_does_not_undo_the_mend(term, copy, capsys):
    share_out(term.out, ["Ben"])
    share = term.out / "shares" / "Ben.marks"
    give(share, answers_to_mark(share)["power", "ada"], 1)
    mend(term, copy, "--deduct", 1)
    assert "To decide, for ada" in collect(term.out, [share])
    assert term.column("total") == {"ada": "8"}
    term.open("overrides.csv").add("ada", "factorial", "2").save()
    mend(term, copy, "--deduct", 2)
    assert "The override of factorial was for attempt 2" in capsys.readouterr().out


def test_bad_input_changes_nothing(term, copy, capsys):
    other, damaged = copy.with_name("other.ipynb"), copy.with_name("damaged.ipynb")
    other.write_bytes(work(9, lesson="04_acey_deucy"))
    damaged.write_bytes(b"{")
    for arguments, words in [
        ([copy], "--deduct, which may be 0"),
        ([copy, "--deduct", -1], "from 0 to 25"),
        ([copy, "--deduct", "nan"], "from 0 to 25"),
        ([other, "--deduct", 1], "no notebook for 04_acey_deucy"),
        ([damaged, "--deduct", 1], "damaged.ipynb"),
        ([copy.with_name("lost.ipynb"), "--deduct", 1], "no notebook called"),
    ]:
        assert mend(term, *arguments) == 1
        assert words in capsys.readouterr().err
    assert main(["mend", "adda", "--out", str(term.out)]) == 1
    assert 'Did you mean "ada"?' in capsys.readouterr().err
    assert term.totals() == {"ada": "3"}
