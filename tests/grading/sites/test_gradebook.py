"""Filling a teacher's own sheet changes the marks and nothing else."""

import csv
import html
import io
import json
import re

import pytest

from labkit.grading.marks import GradingError, Mark, Student, StudentReport
from labkit.grading.sites.filling import fill, lessons_for
from labkit.grading.sites.gradebook import Gradebook

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Lab 5 (77)
,,,,,,Manual Posting
    Points Possible,,,,,,25.00
"Peña, José",101,s1,jpena,,A,<1>
"Kim, Alex",102,s2,akim1,,A,<2>
"Kim, Alex",103,s3,akim2,,A,<3>
"Chen, Bo",104,s4,bchen,,A,EX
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
RUSSIAN_CLASS = {Student("Хосе", "Moodle", "11"): 12.5, Student("Алекс", "Moodle", "12"): 0}


def with_marks(sheet, *marks):
    for number, mark in enumerate([*marks, "", "", ""], 1):
        sheet = sheet.replace(f"<{number}>", mark)
    return sheet


def with_column(sheet, *cells):
    return "".join(f"{line},{cell}\n" for line, cell in zip(sheet.splitlines(), cells, strict=True))


def opened(tmp_path, sheet, column=None, encoding="utf-8"):
    path = tmp_path / "sheet.csv"
    path.write_bytes(with_marks(sheet).encode(encoding))
    return Gradebook(path, column)


def report_of(student, total, **rest):
    if total is None:
        return StudentReport(student, unreadable=["x.ipynb is empty."])
    return StudentReport(student, [Mark("lab", "f", "passed", total, 25)], **rest)


def filled(tmp_path, sheet, totals, column=None, encoding="utf-8", comments=(), memory=None):
    gradebook = opened(tmp_path, sheet, column, encoding)
    reports = [report_of(each, total, comments=dict(comments)) for each, total in totals.items()]
    data, lines = fill(gradebook, reports, ["lab"], 25, {} if memory is None else memory)
    return data.decode(encoding), "\n".join(lines) + "\n"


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
        ("\ufeff" + MOODLE, MOODLE_CLASS, "utf-16-be", "12.5"),
        (RUSSIAN_MOODLE, RUSSIAN_CLASS, "cp1251", "12,5"),
        (CANVAS.replace("Peña, José", "表、ー纊"), CANVAS_CLASS, "cp932", "12.5"),
        (CANVAS.replace("Peña, José", "Šťastný"), CANVAS_CLASS, "cp1250", "12.5"),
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
    sheet = with_marks(MOODLE, "", "4").replace("25.00", "10.00")
    _, report = filled(tmp_path, sheet, MOODLE_CLASS)
    for words in ["for 1 of 2", "out of 10", "maximum: José Peña", "replaced: Alex Kim"]:
        assert words in report


@pytest.mark.parametrize(
    ("titles", "cells", "why"),
    [
        ("Grade,Maximum Grade,Grade can be changed", "25.00,No", "locked"),
        ("Bewertung,Bestwertung,Workflow,Änderbar", "25.00,Fertig,Nein", "locked"),
        ("Grade,Scale,Grade can be changed", '"Poor\nGood",Yes', "scale"),
        ("Bewertung,Skala,Änderbar", '"1\n2\n3",Ja', "scale"),
        ("Bewertung,Skala,Änderbar", "1   2   3,Ja", "scale"),
    ],
)
def test_a_row_that_moodle_would_skip_is_not_filled(tmp_path, titles, cells, why):
    sheet = f"Identifier,Full name,{titles}\nParticipant 11,José Peña,,{cells}\n"
    result, report = filled(tmp_path, sheet, MOODLE_CLASS, titles.split(",")[0])
    assert result == sheet
    assert "for 0 of 1" in report
    assert why in report


GROUPS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Ада,Submitted,Группа: А_1,<1>,25
Participant 2,Bo Chen,Submitted,Группа: А_1,<1>,25
Participant 3,Cy Diaz,Submitted,Default group,<2>,25
Participant 4,Di Team,Submitted,Team C,<3>,25
"""


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
@pytest.mark.parametrize("title", ["Group", "Gruppe"])
def test_each_member_gets_the_groups_mark(tmp_path, title, encoding):
    sheet = GROUPS.replace("Group", title)
    totals = {
        Student("Группа А 1", "Moodle", "3"): 9,
        Student("Default group", "Moodle", "0"): 5,
        Student("Team B", "Moodle", "4"): 1,
    }
    result, report = filled(tmp_path, sheet, totals, encoding=encoding)
    if encoding == "utf-8":
        assert result == with_marks(sheet, "9", "5")
    else:
        assert result == with_marks(sheet, "", "5")
        assert "save it as CSV UTF-8" in report
    assert "Team B\n" in report


def test_a_groups_id_is_no_participants_in_a_sheet_without_groups(tmp_path):
    assert filled(tmp_path, MOODLE, {Student("Team 11", "Moodle", "11"): 9})[0] == with_marks(
        MOODLE
    )


def test_an_older_moodle_names_each_member(tmp_path):
    totals = {Student("Default group-Cy Diaz", "Moodle", "3"): 5}
    assert filled(tmp_path, GROUPS, totals)[0] == with_marks(GROUPS, "", "5")


def test_a_canvas_group_needs_a_column_that_names_it(tmp_path):
    totals = {Student("team_1", "Canvas", "101"): 9, Student("kimalex", "Canvas", "103"): 2}
    result, report = filled(tmp_path, CANVAS, totals)
    assert result == with_marks(CANVAS, "9", "", "2")
    assert "each student's group to your gradebook: team_1\n" in report
    sheet = with_column(CANVAS, "Team", "", "", "Team 1", "Team 1", "Team 1", "")
    result, report = filled(tmp_path, sheet, totals)
    assert result == with_marks(CANVAS, "9", "9", "2")
    assert "group" not in report


@pytest.mark.parametrize("titles", ["Grade,", "Note,"])
def test_comments_join_those_written_in_moodle(tmp_path, titles):
    sheet = MOODLE.replace(",Grade,", f",{titles}")
    comments = {"lab/f": "x <= 1\n→ é", "other/g": "Not this lab."}
    result, _ = filled(tmp_path, sheet, MOODLE_CLASS, encoding="cp1252", comments=comments)
    assert result.endswith('"<p>Well, done</p><p>f: x &lt;<wbr>= 1 &#8594; &#233;</p>"\n')


def downloaded(comment):
    """Moodle's worksheet has no tags, and three spaces for the end of a paragraph."""
    return re.sub("<[^<>]*>", "", comment.replace("</p>", "   "))


@pytest.mark.parametrize(
    "comes_back_as",
    [lambda comment: html.unescape(downloaded(comment)), downloaded, lambda comment: comment],
    ids=["from Moodle", "from an older Moodle", "in our own gradebook.csv"],
)
def test_a_later_import_replaces_our_comments_and_keeps_the_teachers(tmp_path, comes_back_as):
    def imported(in_moodle, comments):
        sheet = MOODLE.replace("Well, done", comes_back_as(in_moodle))
        result, _ = filled(tmp_path, sheet, MOODLE_CLASS, comments=comments, memory=memory)
        return list(csv.reader(io.StringIO(result)))[-1][-1]

    memory = {}
    comments = {"lab/f": "Use x <= 1 & stop", "lab": "Good"}
    first = imported("", comments)
    assert imported(first, comments) == first
    own = "<p>f: See me</p><p>lab: Good enough</p>"
    memory = json.loads(json.dumps(memory))
    assert memory["comments_sent"]["Alex Kim"] == ["f: Use x <= 1 & stop", "lab: Good"]
    assert imported(first + own, {"lab/f": "Better"}) == f"{own}<p>f: Better</p>"
    assert imported(first, {}) == ""


def test_the_teachers_comment_is_left_as_it_is_even_if_it_starts_like_ours(tmp_path):
    sheet = MOODLE.replace("Well, done", "f: Well, done   See me")
    assert filled(tmp_path, sheet, MOODLE_CLASS)[0] == with_marks(sheet, "12.5", "0")


def test_a_students_text_in_the_sheet_stays_quoted(tmp_path):
    sheet = MOODLE.replace("Submitted", '"a;=1+1"')
    assert filled(tmp_path, sheet, MOODLE_CLASS)[0] == with_marks(sheet, "12.5", "0")


WITH_QUIZ = with_column(CANVAS, "Quiz (78)", "", "10", "1", "", "3", "4")


@pytest.mark.parametrize("column", ["lab 5", "Lab 5 (77)", "77"])
def test_the_column_is_named_when_there_are_several(tmp_path, column):
    assert filled(tmp_path, WITH_QUIZ, CANVAS_CLASS, column)[0] == with_marks(CANVAS, "12.5", "0")


@pytest.mark.parametrize("column", [None, "Lab 6", "Section"])
def test_otherwise_the_columns_are_listed(tmp_path, column):
    with pytest.raises(GradingError, match=r"--column.*\n  Lab 5 \(77\)\n  Quiz \(78\)$"):
        filled(tmp_path, WITH_QUIZ, CANVAS_CLASS, column)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [("", "not a Canvas"), ("a,b,c\nx,y,z\n", "not a Canvas"), ("PK\3\4", "save it as CSV")],
)
def test_another_kind_of_file_is_refused(tmp_path, sheet, words):
    with pytest.raises(GradingError, match=words):
        filled(tmp_path, sheet, CANVAS_CLASS)


def test_canvas_gets_no_column_that_could_undo_a_newer_change(tmp_path):
    sheet = """\
LastName,FirstName,ID,Root Account,Section,Notes,Lab 4 (76),Lab 5 (77),Current Score
Points Possible,,,,,,10,25,(read only)
Kim,Alex,102,uni,A,Ill,7,,70
"""
    assert filled(tmp_path, sheet, CANVAS_CLASS, "Lab 5")[0].splitlines() == [
        "LastName,FirstName,ID,Root Account,Section,Lab 5 (77)",
        "Points Possible,,,,,25",
        "Kim,Alex,102,uni,A,0",
    ]


def test_a_section_or_a_letter_grade_is_no_canvas_group(tmp_path):
    sheet = with_column(CANVAS, "Current Grade", "", "(read only)", "A", "A", "A", "A")
    assert filled(tmp_path, sheet, {Student("a", "Canvas", "101"): 9})[0] == with_marks(CANVAS, "9")


def test_a_columns_maximum_never_chooses_its_lessons(tmp_path):
    gradebook = opened(tmp_path, CANVAS.replace("25.00", "100.00"))
    memory = {}
    with pytest.raises(GradingError, match=r'--notebook .*"Lab 5 \(77\)".* 05, 06'):
        lessons_for(gradebook, ["05", "06"], [], memory)
    assert lessons_for(gradebook, ["05"], [], memory) == ["05"]
    assert lessons_for(gradebook, ["05", "06"], ["06"], memory) == ["06"]
    assert memory == {}


@pytest.mark.parametrize(
    ("sheet", "same", "other"),
    [
        (CANVAS, CANVAS.replace("Lab 5", "Übung"), CANVAS.replace("77", "78")),
        (MOODLE, GERMAN_MOODLE, MOODLE.replace("ant 1", "ant 2")),
    ],
    ids=["Canvas", "Moodle"],
)
def test_a_column_remembers_its_own_lessons(tmp_path, sheet, same, other):
    memory = {}
    filled(tmp_path, sheet, {}, memory=memory)
    assert lessons_for(opened(tmp_path, same), ["lab", "next"], [], memory) == ["lab"]
    assert lessons_for(opened(tmp_path, same), ["lab", "next"], ["next"], memory) == ["next"]
    with pytest.raises(GradingError, match="--notebook"):
        lessons_for(opened(tmp_path, other), ["lab", "next"], [], memory)


def test_an_undecided_student_is_left_and_an_unfinished_total_is_pointed_out(tmp_path):
    jose, alex = MOODLE_CLASS
    reports = [
        report_of(jose, 5, undecided={"lab": ["Two marks."]}, comments={"lab": "Good"}),
        report_of(alex, 6, undecided={"other": ["Two marks."]}),
    ]
    reports[1].marks.append(Mark("lab", "why", "not graded", None, 3))
    data, lines = fill(opened(tmp_path, MOODLE), reports, ["lab", "next"], 25, {})
    assert data.decode() == with_marks(MOODLE, "", "6")
    assert "  Left as they were, until you decide which mark counts: José Peña" in lines
    assert "  A mark by hand is still missing from 1 total." in lines
    assert "  Nothing for next, so it adds 0: Alex Kim" in lines


def test_work_with_an_id_is_matched_by_it_alone(tmp_path):
    totals = {Student("peñajosé", "Canvas", "999"): 1, Student("chenbo", "Canvas", "102"): 2}
    assert filled(tmp_path, CANVAS, totals)[0] == with_marks(CANVAS, "", "2")
    totals = {Student("José Peña", "Moodle", "11"): 1, Student("Renamed", "Moodle", "12"): 2}
    assert filled(tmp_path, MOODLE, totals)[0] == with_marks(MOODLE, "1", "2")


def test_a_match_by_name_is_listed_and_never_takes_a_row_in_doubt(tmp_path):
    totals = {
        Student("José Peña", "Brightspace", "102"): 1,
        Student("kimalex", "Canvas", "102"): 2,
        Student("Alex Kim"): 3,
        Student("akim1"): 4,
        Student("anon x7Y", "Canvas anonymous", "x7Y"): 5,
    }
    result, report = filled(tmp_path, CANVAS, totals)
    assert result == with_marks(CANVAS, "1", "2")
    assert "check them: José Peña as Peña, José (101)\n" in report
    assert "theirs: Alex Kim; akim1\n" in report
    assert "SpeedGrader: anon x7Y\n" in report


@pytest.mark.parametrize("ids", [["11"], ["11", "12"]])
@pytest.mark.parametrize(
    ("identifier", "name", "encoding"),
    [
        ("Teilnehmer/in", "Teilnehmerin", "utf-8"),
        ("Teilnehmer/in", "Teilnehmerin {}", "cp1252"),
        ("参加者", "参加者", "utf-8"),
        ("Участник ", "Участник", "cp1251"),
    ],
)
def test_blind_marking_in_any_language(tmp_path, identifier, name, encoding, ids):
    sheet = f"ID;Status;Note;Maximum\n{identifier}11;OK;<1>;25\n{identifier}12;OK;<2>;25\n"
    totals = {Student(name.format(id), "Moodle", id): int(id) for id in ids}
    assert filled(tmp_path, sheet, totals, encoding=encoding)[0] == with_marks(sheet, *ids)


@pytest.mark.parametrize("group", ["Волки", "?????"])
def test_misread_groups_are_not_taken_for_participants(tmp_path, group):
    sheet = f"Ид;Имя;Статус;Группа;Оценка;Макс\nУчастник 1;Ада;Да;{group};;25\n"
    result, report = filled(tmp_path, sheet, {Student("Волки", "Moodle", "1"): 9}, None, "cp1251")
    assert result == sheet
    assert "save it as CSV UTF-8" in report


def test_a_group_named_after_a_student_is_still_a_group(tmp_path):
    sheet = GROUPS.replace("Group", "Gruppe").replace("Team C", "Team Bo Chen")
    result, _ = filled(tmp_path, sheet, {Student("Team Bo Chen", "Moodle", "2"): 9})
    assert result == with_marks(sheet, "", "", "9")


@pytest.mark.parametrize(("title", "cell"), [("", ""), ("Full name,", ",")])
def test_a_worksheet_needs_no_names(tmp_path, title, cell):
    sheet = f"Identifier,{title}Grade,Maximum Grade\nParticipant 11,{cell}<1>,25\n"
    assert filled(tmp_path, sheet, MOODLE_CLASS)[0] == with_marks(sheet, "12.5")
