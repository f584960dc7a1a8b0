"""Filling a teacher's own sheet changes the marks and nothing else."""

import pytest

from labkit.teaching.marks import GradingError, Student
from labkit.teaching.reports.gradebook import Gradebook
from labkit.teaching.reports.matching import fill

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Lab 5 (77),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,,25.00,(read only)
"Peña, José",101,s1,jpena,,A,<1>,
"Kim, Alex",102,s2,akim1,,A,<2>,
"Kim, Alex",103,s3,akim2,,A,<3>,
"Chen, Bo",104,s4,bchen,,A,EX,
"""
MOODLE = """\
Identifier,Full name,Email,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,José Peña,jp@example.org,Submitted,<1>,25.00,-,
Participant 12,Alex Kim,ak@example.org,Submitted,<2>,25.00,-,"Well, done"
"""
GERMAN_MOODLE = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in11;José Peña;jp@example.org;Abgegeben;<1>;25,00;-
Teilnehmer/in12;Alex Kim;ak@example.org;Abgegeben;<2>;25,00;-
"""
RUSSIAN_MOODLE = """\
Идентификатор;Полное имя;Статус;Оценка;Максимальная оценка;Последнее изменение (оценка)
Участник 11;Хосе;Сдано;<1>;25;-
Участник 12;Алекс;Сдано;<2>;25;-
"""
GERMAN_CANVAS = """\
Studierende;Kennung;SIS-Benutzer-ID;Abschnitt;Übung 5 (77)
    Mögliche Punkte;;;;25,00
Peña, José;101;s1;A;<1>
Kim, Alex;102;s2;A;<2>
"""
CANVAS_CLASS = {Student("peñajosé", "Canvas", "101"): 12.5, Student("kimalex", "Canvas", "102"): 0}
MOODLE_CLASS = {Student("José Peña", "Moodle", "11"): 12.5, Student("Alex Kim", "Moodle", "12"): 0}


def with_marks(sheet, *marks):
    for number, mark in enumerate([*marks, "", "", ""], 1):
        sheet = sheet.replace(f"<{number}>", mark)
    return sheet


def filled(tmp_path, sheet, totals, column=None, encoding="utf-8"):
    path = tmp_path / "sheet.csv"
    path.write_bytes(with_marks(sheet).encode(encoding))
    gradebook = Gradebook(path, column)
    report = "\n".join(fill(gradebook, totals, possible=25))
    return gradebook.sheet.to_bytes().decode(encoding), report


@pytest.mark.parametrize(
    ("sheet", "totals", "encoding", "half"),
    [
        (CANVAS, CANVAS_CLASS, "utf-8", "12.5"),
        (CANVAS.replace("\n", "\r\n"), CANVAS_CLASS, "utf-8-sig", "12.5"),
        (CANVAS, CANVAS_CLASS, "mac-roman", "12.5"),
        ("sep=;\n" + GERMAN_CANVAS, CANVAS_CLASS, "cp1252", "12,5"),
        ("Kurs 1, Herbst;;;;\n;;;;\n" + GERMAN_CANVAS, CANVAS_CLASS, "cp1252", "12,5"),
        (MOODLE, MOODLE_CLASS, "utf-8-sig", "12.5"),
        (MOODLE.replace("25.00", '"25,00"'), MOODLE_CLASS, "utf-8", '"12,5"'),
        (GERMAN_MOODLE, MOODLE_CLASS, "cp1252", "12,5"),
        (GERMAN_MOODLE.replace(";", "\t"), MOODLE_CLASS, "utf-16", "12,5"),
        (RUSSIAN_MOODLE, MOODLE_CLASS, "cp1251", "12,5"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_only_the_marks_change(tmp_path, sheet, totals, encoding, half):
    assert filled(tmp_path, sheet, totals, encoding=encoding)[0] == with_marks(sheet, half, "0")


def test_columns_may_have_been_moved(tmp_path):
    sheet = "Maximum Grade,Grade,Full name,Identifier\n2.5E+01,<1>,José Peña,Participant 11\n"
    result, report = filled(tmp_path, sheet, {Student("jose pena"): 3})
    assert result == with_marks(sheet, "3")
    assert "out of" not in report


def test_excused_unreadable_and_unmatched_students_are_listed(tmp_path):
    totals = {
        Student("peñajosé", "Canvas", "101"): None,
        Student("kimalex", "Canvas", "103"): 7,
        Student("chenbo", "Canvas", "104"): 9,
        Student("diazcy", "Canvas", "999"): 9,
    }
    sheet, report = filled(tmp_path, CANVAS, totals)
    assert sheet == with_marks(CANVAS, "", "", "7")
    for words in ["graded: peñajosé", "excused: chenbo", "theirs: diazcy", "submission: Kim, Alex"]:
        assert words in report


def test_folders_match_by_name_or_login_only_where_there_is_no_doubt(tmp_path):
    totals = {Student("jose_pena"): 1, Student("Alex Kim"): 2}
    assert filled(tmp_path, CANVAS, totals)[0] == with_marks(CANVAS, "1")
    assert filled(tmp_path, CANVAS, {Student("akim2"): 3})[0] == with_marks(CANVAS, "", "", "3")
    assert filled(tmp_path, MOODLE, {Student("ak"): 3})[0] == with_marks(MOODLE, "", "3")


def test_one_sites_id_is_not_taken_for_the_others(tmp_path):
    assert filled(tmp_path, CANVAS, {Student("Cy Diaz", "Moodle", "101"): 1})[0] == with_marks(
        CANVAS
    )


def test_marks_that_do_not_fit_the_column_are_pointed_out(tmp_path):
    _, report = filled(tmp_path, with_marks(MOODLE, "4").replace("25.00", "10.00"), MOODLE_CLASS)
    for words in ["out of 10", "skip them: José Peña", "replaced: José Peña"]:
        assert words in report


@pytest.mark.parametrize("column", ["lab 5", "Lab 5 (77)"])
def test_the_column_is_named_when_there_are_several(tmp_path, column):
    sheet = CANVAS.replace("Current Score", "Quiz (78)")
    assert filled(tmp_path, sheet, CANVAS_CLASS, column)[0] == with_marks(sheet, "12.5", "0")


@pytest.mark.parametrize("column", [None, "Lab 6", "Section"])
def test_otherwise_the_columns_are_listed(tmp_path, column):
    with pytest.raises(GradingError, match=r"--column.*\n  Lab 5 \(77\)\n  Quiz \(78\)$"):
        filled(tmp_path, CANVAS.replace("Current Score", "Quiz (78)"), CANVAS_CLASS, column)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [("", "not a Canvas"), ("a,b,c\nx,y,z\n", "not a Canvas"), ("PK\3\4", "save it as CSV")],
)
def test_another_kind_of_file_is_refused(tmp_path, sheet, words):
    with pytest.raises(GradingError, match=words):
        filled(tmp_path, sheet, CANVAS_CLASS)
