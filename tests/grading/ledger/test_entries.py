"""Marks that people enter are never lost, stale or misplaced."""

import csv
import io

import pytest

from labkit.grading.marks import GradingError
from labkit.grading.results import Results
from tests.grading.handing_in import RECURSION, lay_out
from tests.grading.term import Term, work
from tests.grading.to_mark import give

WORDS = '=Recursion → "calls itself" 🙂, naïvely;\nIteration: a loop.'
CLASS = {"ada_1_11_x.ipynb": work(3, "One."), "bo_2_12_x.ipynb": work(3, "Two.")}
NOTE = "labkit says"


@pytest.mark.parametrize(
    ("encoding", "delimiter"),
    [("utf-8", ","), ("cp1252", ";"), ("utf-16", "\t"), ("cp1251", ";"), ("cp932", ",")],
)
def test_no_mark_depends_on_what_a_spreadsheet_makes_of_the_names(term, encoding, delimiter):
    names = ["José", "李明", "王芳", "Иван", "Олег", "007", "7", "=cy"]
    term.grade({f"{name}/x.ipynb": work(3, WORDS) for name in names})
    term.mark("Иван", None, "Bien sûr")
    term.grade()
    sheet = term.open()
    for number, name in enumerate(names):
        sheet.type(name, points=f"{number / 4:.2f}".replace(".", ","))
    sheet.save(encoding, delimiter)
    totals = {name.lstrip("'"): float(total) for name, total in term.totals().items()}
    assert totals == {name: 3 + number / 4 for number, name in enumerate(names)}
    assert "Bien sûr" in term.page("Иван")


def test_a_sheet_that_was_opened_long_ago_erases_nothing(term):
    term.grade(CLASS)
    old = term.open()
    for points in (1, 2):
        term.mark("ada", points)
        term.grade()
    old.type("bo", points="3").type("ada", comment="Good <b>").save()
    assert term.totals() == {"ada": "5", "bo": "6"}
    assert "Good &lt;b&gt;" in term.page("ada")
    term.mark("bo", 0)
    old.save()
    assert term.totals() == {"ada": "5", "bo": "3"}


def test_two_marks_for_one_answer_are_a_conflict_until_one_is_entered_again(term, tmp_path):
    gradebook = (
        lay_out(tmp_path, {"s.csv": b"Student,ID,Section,L (7)\nAda,1,A,\nBo,2,A,"}) / "s.csv"
    )
    term.grade(CLASS)
    old = term.open()
    term.mark("ada", 1)
    old.type("ada", points="2").save()
    said = term.grade(gradebook=gradebook)
    assert "To decide, for ada: definitions: It was given different marks: 1 by Ana and 2" in said
    assert term.open("gradebook.csv").rows[0]["L (7)"] == ""
    assert "2 by written.csv" in term.panel("ada").shown.note and "not final" in term.page("ada")
    term.open().type("ada", points="2").save()
    assert term.totals()["ada"] == "5" and "not final" not in term.page("ada")


def test_a_mark_belongs_to_the_words_that_it_marked(term):
    term.grade(CLASS)
    stale_sheet, stale_panel = term.open(), term.panel("ada")
    term.mark("ada", 1, "Too short.")
    term.mark("bo", 2)
    term.grade({"ada_1_21_x.ipynb": work(3, "Better."), "bo_2_22_x.ipynb": work(6, "Two.")})
    assert term.column("total") == {"ada": "3", "bo": "8"}
    assert "Before, it was given 1 of 3. Too short." in term.open().row("ada")[NOTE]
    assert "Too short" not in term.page("ada")
    stale_sheet.type("ada", points="3").save()
    give(term.out, stale_panel, 2, "")
    assert term.totals()["ada"] == "3"
    assert "still to be marked" in term.column("problem")["ada"]


def test_a_mark_out_of_another_maximum_is_not_counted_as_it_stands(term, tmp_path):
    term.grade(CLASS)
    term.mark("ada", 3)
    course = lay_out(tmp_path, {"course.toml": b"[points]\ndefinitions = 9"}) / "course.toml"
    assert "given 3 of 3, but is now out of 9" in term.grade(course=course)
    term.open().type("ada", points="9").save()
    assert term.totals()["ada"] == "12"


def test_an_override_of_a_damaged_file_does_not_hide_the_good_one(term):
    term.grade({"ada_1_11_x.ipynb": b"{", "bo_2_12_x.ipynb": work(3)})
    before = term.open("overrides.csv").add("ada", RECURSION, "0")
    before.save()
    assert term.totals()["ada"] == "0"
    assert "To decide, for ada" in term.grade({"ada_1_21_x.ipynb": work(9)})
    before.save()
    assert "To decide, for ada" in term.grade()
    assert term.column("total")["ada"] == "9"
    term.open("overrides.csv").type("ada", attempt="1").save()
    assert "To decide" not in term.grade()
    assert term.column("total")["ada"] == "9"


def test_a_penalty_does_not_bring_back_an_earlier_attempt(term):
    term.grade({"ada_1_11_x.ipynb": work(6), "ada_1_12_x.ipynb": work(9)})
    term.open("overrides.csv").add("ada", RECURSION, "1").save()
    assert term.totals() == {"ada": "1"}


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        (["ada,smallest,1,Why<", "ADA ,Power,2.5,"], ["3.5", ""]),
        (["ada,smallest,,Why<", "bo,05_recursion,,Send it again"], ["3", ""]),
        (["ada,05_recursion,1,Why<", "ada,power,3,", "bo,05_recursion.ipynb,20,"], ["1", "20"]),
        (["ada,definitions,2,Why<", "bo,power,2,", "bo,power,2,"], ["5", "2"]),
    ],
)
def test_overrides_need_only_the_results_folder(term, lines, totals):
    term.grade(CLASS | {"bo_2_12_x.ipynb": b"{"})
    (term.folder / "download.zip").unlink()
    (term.out / "overrides.csv").write_text("\n".join(["student,exercise,points,comment", *lines]))
    for _ in range(2):
        assert list(term.totals().values()) == totals
    assert "Why&lt;" in term.page("ada") and f"{totals[0]} of 25 points" in term.page("ada")
    scores = [row["points"] for row in term.open("scores.csv").rows if row["student"] == "ada"]
    assert sum(float(points or 0) for points in scores) == float(totals[0])


def test_only_a_row_that_the_copy_had_can_be_deleted_from_it(term):
    term.grade(CLASS)
    term.open("overrides.csv").add("ada", "power", "1").save()
    term.grade()
    old = term.open("overrides.csv")
    term.open("overrides.csv").add("bo", "power", "2").save()
    assert term.totals() == {"ada": "4", "bo": "5"}
    old.delete("ada").save()
    assert term.totals() == {"ada": "3", "bo": "5"}


def test_a_copied_row_goes_by_its_name_and_not_by_its_key(term):
    term.grade(CLASS)
    term.open("overrides.csv").add("ada", "power", "1").save()
    term.grade()
    sheet = term.open("overrides.csv")
    sheet.rows += [sheet.row("ada") | {"student": name, "points": "2"} for name in ("bo", "boo")]
    sheet.save()
    assert 'No student is called "boo". Did you mean "bo"?' in term.grade()
    assert term.column("total") == {"ada": "4", "bo": "5"}


def test_a_row_that_matches_nothing_is_kept_and_named(term):
    term.grade(CLASS)
    sheet = term.open("overrides.csv").add("bo", "settle", "3")  # Nobody has handed that lesson in.
    sheet.add("ada", "powr", "1").add("???", "power", "2").save()
    for _ in range(2):
        said = term.grade()
        assert 'mean "power"?' in said and "row 2 (???): kept but not counted" in said
    assert term.column("points", "overrides.csv") == {"???": "2", "ada": "1", "bo": "3"}
    assert term.column("total") == {"ada": "3", "bo": "3"}


@pytest.mark.parametrize("points", ["good", "4", "-1", "02. Mai", "nan"])
def test_points_that_make_no_sense_stop_the_run(term, points):
    term.grade(CLASS)
    term.open().type("ada", points=points).save()
    before = (term.out / "written.csv").read_bytes()
    with pytest.raises(GradingError, match=r"row 3 \(ada\).*from 0 to 3"):
        term.grade()
    assert (term.out / "written.csv").read_bytes() == before


def test_the_teachers_own_columns_and_title_are_kept_from_the_students(term):
    term.grade(CLASS)
    old = term.open()
    term.open().type("ada", Private="Ask about this.").save()
    path = term.out / "written.csv"
    path.write_bytes(b"Lab 5\r\n" + path.read_bytes()[3:])
    term.grade()
    assert path.read_text("utf-8-sig").startswith("Lab 5")
    old.save()
    term.grade()
    assert term.column("Private", "written.csv") == {"ada": "Ask about this.", "bo": ""}
    assert "Ask about" not in term.page("ada")


def test_a_sheet_that_is_saved_at_the_last_moment_is_not_replaced(term):
    term.grade(CLASS)
    results = Results(term.out)
    term.open().type("ada", points="2").save()
    with pytest.raises(GradingError, match="saved just now"):
        results.publish()
    assert term.totals()["ada"] == "5"


def test_sheets_can_be_carried_to_a_new_folder(term, tmp_path):
    term.grade(CLASS)
    term.mark("ada", 2)
    term.open("overrides.csv").add("bo", "power", "1").save()
    term.grade()
    afresh = Term(tmp_path / "afresh")
    lay_out(afresh.out, {n: (term.out / n).read_bytes() for n in ("written.csv", "overrides.csv")})
    afresh.grade({"al_7_10_x.ipynb": work(0, "One.")} | CLASS)
    assert afresh.totals() == {"ada": "5", "al": "0", "bo": "4"}


def test_no_delimiter_makes_a_formula_of_an_answer(term):
    answers = ["a;=1+1", "a\t@b", "a\n -1+1", 'a;"=1', "a;'=1", "+1", "a,=1"]
    term.grade({f"s{n}/x.ipynb": work(0, words) for n, words in enumerate(answers)})
    text = (term.out / "written.csv").read_text("utf-8")
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(text), delimiter=delimiter):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


def test_a_comment_that_cannot_be_read_surely_is_not_sent_garbled(term):
    term.grade(CLASS)
    sheet = term.open().type("ada", points="2", comment="Хорошо!").type("bo", comment="Très bien")
    sheet.save("cp1251")
    with pytest.raises(GradingError, match=r"row 3 \(ada\).*CSV UTF-8"):
        term.grade()
    sheet.save()
    assert term.totals()["ada"] == "5" and "Хорошо!" in term.page("ada")
    term.open().type("bo", comment="Très, très bien").save("cp1252")
    term.grade()
    assert "Très, très bien" in term.page("bo") and "Хорошо!" in term.page("ada")
