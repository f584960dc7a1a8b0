"""Which attempt counts, and whose it is."""

import sys
from itertools import permutations

import pytest

from labkit.cli import main
from labkit.grading.marks import Graded, GradingError
from tests.grading.handing_in import ACEY_DEUCY, RECURSION, grade_into, lay_out
from tests.grading.term import Term, work

CLASS = {"ada_1_11_x.ipynb": work(3), "bo_2_12_x.ipynb": work(6)}
SHEET = b"Student,ID,Section,Lab 4 (6),Lab 5 (7)\nAda,1,A,,\nBo,2,A,,\nCy,3,A,,\n"


@pytest.fixture
def sheet(tmp_path):
    return lay_out(tmp_path, {"sheet.csv": SHEET}) / "sheet.csv"


def test_the_same_work_gives_the_same_results_in_any_order_and_split(term, tmp_path):
    downloads = [
        CLASS,
        {"ada_LATE_1_21_x-2.ipynb": work(9), "bo_2_22_x.ipynb": work(0)},
        {"ada_1_31_x.ipynb": work(9, draft=2), "bo_2_32_x.ipynb": b"{"},
    ]
    term.grade(downloads[0] | downloads[1] | downloads[2])
    assert term.column("total") == {"ada": "9", "bo": "6"}
    assert term.column("problem")["ada"].endswith("ada_1_31_x.ipynb counts.")
    for number, order in enumerate(permutations(downloads)):
        other = Term(tmp_path / str(number))
        for download in [*order, order[0]]:
            other.grade(download)
        for name in ("grades.csv", "scores.csv", "summary.html", "feedback/ada.html"):
            assert (other.out / name).read_bytes() == (term.out / name).read_bytes(), name


@pytest.mark.parametrize(("mark", "total"), [(2, "8"), (0.5, "6.5")])
def test_a_written_answer_is_marked_although_a_copy_without_it_does_as_well(term, mark, total):
    term.grade({"ada_1_11_x.ipynb": work(6, "Words."), "ada_1_12_x.ipynb": work(6)})
    term.mark("ada", mark)
    assert term.totals() == {"ada": total}


@pytest.mark.parametrize(("mark", "total"), [(5, "8"), (1, "6")])
def test_a_written_answer_can_make_up_for_a_check_if_its_mark_is_high_enough(
    term, tmp_path, mark, total
):
    course = lay_out(tmp_path, {"course.toml": b"[points]\ndefinitions = 5"}) / "course.toml"
    files = {"ada_1_11_x.ipynb": work(3, "Words."), "ada_1_12_x.ipynb": work(6)}
    term.grade(files, course=course)
    term.mark("ada", mark)
    assert term.totals() == {"ada": total}


def test_a_new_file_beside_the_same_notebook_leaves_an_override_standing(term):
    files = {"ada/x.ipynb": work(3), "bo/x.ipynb": work(6)}
    term.grade(files)
    term.open("overrides.csv").add("bo", RECURSION, "1").save()
    term.grade(files | {"bo/notes.txt": b"Later."})
    assert term.column("total") == {"ada": "3", "bo": "1"}
    assert "Newer work" not in term.column("problem")["bo"]


def test_a_student_who_is_removed_comes_back_with_her_marks(term):
    files = CLASS | {"cy_3_13_x.ipynb": work(3, "Words.")}
    term.grade(files)
    term.mark("cy", 2)
    term.grade()
    old_sheet = term.open()
    assert main(["remove", "cy", "--out", str(term.out)]) == 0
    assert list(term.column("total")) == ["ada", "bo"]
    assert not (term.out / "feedback" / "cy.html").exists()
    old_sheet.save()
    assert term.totals() == {"ada": "3", "bo": "6"}
    term.grade(files)
    assert term.column("total")["cy"] == "5"


def test_a_file_that_became_a_student_by_mistake_is_given_to_its_writer(term, tmp_path):
    term.grade({"ada/x.ipynb": work(3), "bo/x.ipynb": work(6)})
    emailed = lay_out(tmp_path, {"emailed.ipynb": work(9)}) / "emailed.ipynb"
    grade_into(term.out, emailed)
    with pytest.raises(GradingError, match='first run labkit remove "emailed"'):
        grade_into(term.out, emailed, same=["ada"])
    assert main(["remove", "emailed", "--out", str(term.out)]) == 0
    for options in {"same": ["ada"]}, {}:
        grade_into(term.out, emailed, **options)
        assert term.column("total") == {"ada": "9", "bo": "6"}


def test_the_teacher_chooses_another_attempt_until_a_newer_one_comes(term):
    term.grade(CLASS | {"bo_2_21_x.ipynb": work(3)})
    term.open("overrides.csv").add("bo", RECURSION, attempt="2").save()
    assert term.totals()["bo"] == "3"
    assert term.open("attempts.csv").rows[-1]["counts"] == "yes"
    assert "To decide, for bo" in term.grade({"bo_2_31_x.ipynb": work(0)})
    term.open("overrides.csv").type("bo", attempt="2").save()
    assert "To decide" not in term.grade()
    term.open("overrides.csv").delete("bo").save()
    assert term.totals()["bo"] == "6"
    term.open("overrides.csv").add("bo", RECURSION, attempt="7").save()
    with pytest.raises(GradingError, match='the attempt is "7"'):
        term.grade()


def test_a_written_answer_is_not_lost_to_a_later_blank_one(term):
    term.grade({"ada_1_11_x.ipynb": work(3, "Words."), "ada_1_12_x.ipynb": work(3)})
    assert term.column("answer", "written.csv") == {"ada": "Words."}


def test_only_the_work_that_counts_is_called_late(term):
    late = {"ada_LATE_1_13_x.ipynb": work(0), "bo_LATE_2_14_y.ipynb": work(0, lesson=ACEY_DEUCY)}
    term.grade(CLASS | late | {"cy_LATE_3_15_x.ipynb": b"{"})
    ada, bo, cy = term.column("problem").values()
    assert "Handed in late" not in ada
    assert bo == f"Handed in late: {ACEY_DEUCY}."
    assert cy.endswith("Handed in late.")


def test_unreadable_work_wipes_no_mark_and_is_forgotten_once_it_is_mended(term):
    term.grade(CLASS)
    assert "bo_2_21_x.ipynb is cut short" in term.grade({"bo_2_21_x.ipynb": b"{"})
    assert term.column("total") == {"ada": "3", "bo": "6"}
    term.grade({"bo_2_22_x.ipynb": work(6)})
    assert "cut short" not in term.column("problem")["bo"]


def test_a_column_keeps_its_lessons_and_a_new_one_is_asked_about(term, sheet):
    term.grade(CLASS, gradebook=sheet, column="Lab 5")
    lab_4 = {"ada_1_9_y.ipynb": work(3, lesson=ACEY_DEUCY)}
    with pytest.raises(GradingError, match="--notebook"):
        term.grade(lab_4, gradebook=sheet, column="Lab 4")
    term.grade(lab_4, gradebook=sheet, column="Lab 5")
    assert [row["Lab 5 (7)"] for row in term.open("gradebook.csv").rows][:2] == ["3", "6"]
    assert float(term.column("total")["ada"]) > 3


def test_a_name_with_no_id_is_asked_about_once(term):
    term.grade({"kim.ipynb": work(3), "lee.ipynb": work(3)}, "section A.zip")
    second = {"kim.ipynb": work(6), "lee.ipynb": work(6)}
    with pytest.raises(GradingError, match=r"kim in .*section B.*\n.*--same NAME"):
        term.grade(second, "section B.zip")
    assert term.totals() == {"kim": "3", "lee": "3"}
    term.grade(second, "section B.zip", same=["all"], different=["kim"])
    term.grade(second, "section B.zip")
    assert term.totals() == {"kim": "3", "kim (section B.zip)": "6", "lee": "6"}


def test_an_emailed_file_joins_the_student_whom_the_teacher_names(term):
    term.grade(CLASS | {"bo_3_13_x.ipynb": work(0)})
    mail = {"Ada.ipynb": work(9), "bo.ipynb": work(9)}
    with pytest.raises(GradingError, match=r'may be "bo \(2\)" or "bo \(3\)"'):
        term.grade(mail, "mail.zip", same=["all"])
    term.grade(mail, "mail.zip", same=["ada", "bo (3)"])
    assert term.totals() == {"ada": "9", "bo (2)": "6", "bo (3)": "9"}


def test_an_id_tells_a_namesake_apart_and_the_first_keeps_the_name(term):
    term.grade(CLASS)
    term.grade({"bo_7_21_x.ipynb": work(0)})
    assert term.totals() == {"ada": "3", "bo": "6", "bo (7)": "0"}


def test_two_emailed_files_with_the_lessons_name_are_two_students(term, tmp_path):
    for name, points in [("first", 3), ("second", 6)]:
        folder = lay_out(tmp_path / name, {f"{RECURSION}.ipynb": work(points)})
        grade_into(term.out, folder / f"{RECURSION}.ipynb")
    assert sorted(term.totals().values()) == ["3", "6"]


def test_somebody_who_checks_a_worse_draft_hears_about_that_one(term):
    term.grade({"ada.ipynb": work(6)})
    said = term.grade({"ada.ipynb": work(3)})
    assert "ada: 3 of 25 points" in said and "An earlier attempt counts" in said


def test_everybody_is_graded_again_when_the_course_changes(term, tmp_path):
    course = lay_out(tmp_path / "mine", {"course.toml": b""}) / "course.toml"
    assert f"Course: {course}." in term.grade(CLASS, course=course)
    (tmp_path / "download.zip").unlink()
    course.write_text("[points]\nsmallest = 10")
    said = term.grade({"cy_3_13_x.ipynb": work(3)}, "late.zip", course=course)
    assert "graded again" in said and f"ada, {RECURSION}, from 3 to 10" in said
    assert term.column("total") == {"ada": "10", "bo": "13", "cy": "10"}


def test_away_from_its_folder_the_kept_course_is_used(term, tmp_path, monkeypatch):
    files = {"course.toml": b'exercises = ["mine.py"]\n[points]\nsmallest = 10'}
    files |= {"mine.py": b"import its_neighbour", "its_neighbour.py": b""}
    course = lay_out(tmp_path / "mine", files) / "course.toml"
    term.grade(CLASS, course=course)
    course.parent.rename(tmp_path / "gone")
    monkeypatch.delitem(sys.modules, "its_neighbour")
    said = term.grade({"cy_3_13_x.ipynb": work(3)})
    assert f"Course: {course}." in said and "graded again" not in said
    assert term.column("total")["cy"] == "10"


def test_work_that_could_not_be_graded_is_tried_again_with_its_download(term, monkeypatch):
    with monkeypatch.context() as patch:
        failing = (Graded(problem="could not be graded") for _ in CLASS)
        patch.setattr("labkit.grading.command.grade_works", lambda *_: failing)
        assert "ada_1_11_x.ipynb could not be graded." in term.grade(CLASS)
    term.grade(CLASS)
    assert term.column("total") == {"ada": "3", "bo": "6"}


@pytest.mark.parametrize("name", ["Bo Chen.ipynb", f"{RECURSION}.ipynb"])
def test_a_file_with_no_id_does_not_slip_into_a_class_that_has_ids(term, tmp_path, name):
    term.grade(CLASS)
    file = lay_out(tmp_path / "mail", {name: work(9)}) / name
    with pytest.raises(GradingError, match="--same NAME"):
        grade_into(term.out, file)
    with pytest.raises(GradingError, match='Did you mean "bo"'):
        grade_into(term.out, file, same=["boo"])
    grade_into(term.out, file, same=["bo"])
    with pytest.raises(GradingError, match="already the student bo"):
        grade_into(term.out, file, same=["ada"])
    assert term.totals() == {"ada": "3", "bo": "9"}


def test_the_students_copy_of_the_course_never_replaces_the_teachers(term, tmp_path):
    files = {"mine/course.toml": "[points]\nsmallest = 10", "week1/course.toml": "[handed_out]"}
    lay_out(tmp_path, files)
    term.grade(CLASS, course=tmp_path / "mine/course.toml")
    assert str(tmp_path / "mine") in term.grade(course=tmp_path / "week1/course.toml")
    assert term.column("total")["ada"] == "10"
