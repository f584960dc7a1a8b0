"""Each file in a feedback zip is named so that the site gives it to the right student."""

import io
import zipfile

import nbformat

from labkit.grading.marks import Student, StudentReport
from labkit.grading.sites.returning import feedback_zips

PAGE = '<html><main>{}<span class="points">3 of 3</span></main></html>'


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def returned(downloads):
    reports = [StudentReport(student, reply_to=name) for name, student in downloads.items()]
    pages = {student: PAGE.format(student.name) for student in downloads.values()}
    zips, lines = feedback_zips(reports, pages)
    return zips, "\n".join(lines)


CANVAS = {
    "team_1_LATE_5501_9002_new.ipynb": Student("team_1", "Canvas", "5501"),
    "team_7_7_9003_new.ipynb": Student("team_7", "Canvas", "7"),
    "bo_2_12_all.zip": Student("bo", "Canvas", "2"),
    "cy_3_13_3_14_lab.pdf": Student("cy", "Canvas", "3"),
    "di_4_text.html": Student("di", "Canvas", "4"),
    "LATE_anon_x7Y_15_lab.ipynb": Student("anon x7Y", "Canvas anonymous", "x7Y"),
}


def test_canvas_gets_a_file_of_the_kind_that_was_handed_in():
    zips, said = returned(CANVAS)
    files = files_in(zips.pop("feedback-canvas.zip"))
    assert zips == {}
    assert list(files) == [
        "anon_x7Y_15_feedback.ipynb",
        "bo_2_12_feedback.zip",
        "cy_3_13_feedback.html",
        "team_5501_9002_feedback.ipynb",
        "team_7_9003_feedback.ipynb",
    ]
    assert said.endswith("Send their pages: di")
    assert files_in(files["bo_2_12_feedback.zip"]) == {"feedback.html": PAGE.format("bo").encode()}
    notebook = nbformat.reads(files["team_5501_9002_feedback.ipynb"].decode(), 4)
    nbformat.validate(notebook)
    assert 'team_1 · <span class="points">' in notebook.cells[0].outputs[0].data["text/html"]


def test_moodle_gets_the_downloads_own_folders():
    zips, said = returned(
        {
            "Ada O'Neil_11_assignsubmission_file_": Student("Ada O'Neil", "Moodle", "11"),
            "Bo_12_assignsubmission_file_lab.ipynb": Student("Bo", "Moodle", "12"),
            "Team A_4_assignsubmission_file": Student("Team A", "Moodle", "4"),
            "Teilnehmerin_13_assignsubmission_file": Student("Teilnehmerin", "Moodle", "13"),
            "Default group_assignsubmission_file": Student("Default group", "Moodle", "0"),
        }
    )
    files = files_in(zips["feedback-moodle.zip"])
    assert list(files) == [
        "Ada O'Neil_11_assignsubmission_file_/feedback.html",
        "Bo_12_assignsubmission_file_/feedback.html",
        "Team A_4_assignsubmission_file/feedback.html",
        "Teilnehmerin_13_assignsubmission_file/feedback.html",
    ]
    assert b"Team A" in files["Team A_4_assignsubmission_file/feedback.html"]
    assert "Import the worksheet first" in said
    assert said.endswith("Send their pages: Default group")


def test_work_from_elsewhere_gets_no_zip():
    assert returned({"lab_5_20231_smith.ipynb": Student("smith", "Blackboard", "5")}) == ({}, "")


def test_the_same_pages_make_the_same_zip_at_any_time_and_in_any_order(monkeypatch):
    first, _ = returned(CANVAS)
    monkeypatch.setattr("time.time", lambda: 2e9)
    assert returned(dict(reversed(CANVAS.items())))[0] == first
