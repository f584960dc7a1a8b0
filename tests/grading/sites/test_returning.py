"""Each file in a feedback zip is named so that the site gives it to the right student."""

import io
import zipfile

import nbformat

from tests.grading.handing_in import FACTORIAL, Notebook, grade_class, lay_out, zipped

RIGHT = Notebook(factorial=FACTORIAL)
WORKSHEET = b"""\
Identifier,Full name,Group,Grade,Maximum Grade
Participant 1,Ada King,Team A,,25
Participant 2,Bo Chen,Team A,,25
Participant 3,Cy Diaz,Default group,,25
Participant 4,Di Evans,Team B,,25
"""


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def for_moodle(tmp_path):
    files = files_in((tmp_path / "out" / "feedback-moodle.zip").read_bytes())
    return {name.removesuffix("_assignsubmission_file_/feedback.html") for name in files}


def test_canvas_gets_a_file_of_the_kind_that_she_handed_in(tmp_path):
    download = {
        "team_1_5501_9001_old.ipynb": Notebook(),
        "team_1_LATE_5501_9002_new.ipynb": RIGHT,
        "bo_2_12_all.zip": zipped({"x.ipynb": RIGHT}),
        "cy_3_13_lab.pdf": b"%PDF",
        "di_4_text.html": b"Sorry",
        "anon_5_15_lab.ipynb": RIGHT,
    }
    grade_class(tmp_path, download)
    files = files_in((tmp_path / "out" / "feedback-canvas.zip").read_bytes())
    assert list(files) == [
        "bo_2_12_feedback.zip",
        "cy_3_13_feedback.html",
        "team_5501_9002_feedback.ipynb",
    ]
    page = (tmp_path / "out" / "feedback" / "bo.html").read_bytes()
    assert files_in(files["bo_2_12_feedback.zip"]) == {"feedback.html": page}
    notebook = nbformat.reads(files["team_5501_9002_feedback.ipynb"].decode(), 4)
    nbformat.validate(notebook)
    assert (
        'Passed</span> · <span class="points">3 of 3</span></header>'
        in notebook.cells[0].outputs[0].data["text/html"]
    )


def test_moodle_gets_a_folder_for_each_participant(tmp_path):
    grade_class(tmp_path, {"Ada King_11_assignsubmission_file/x.ipynb": RIGHT})
    grade_class(tmp_path, {"Bo_2_Chen_12_assignsubmission_file_x.ipynb": RIGHT})
    assert for_moodle(tmp_path) == {"Ada King_11", "Bo 2 Chen_12"}


def test_a_groups_page_goes_to_its_members_and_never_to_its_id(tmp_path):
    grade_class(tmp_path, {"Team A_4_assignsubmission_file/x.ipynb": RIGHT})
    default = {"Default group_assignsubmission_file/x.ipynb": RIGHT}
    grade_class(tmp_path, default)
    assert not (tmp_path / "out" / "feedback-moodle.zip").exists()
    grade_class(tmp_path, default, gradebook=lay_out(tmp_path, {"s.csv": WORKSHEET}) / "s.csv")
    grade_class(tmp_path, {"Team B_1_assignsubmission_file/x.ipynb": RIGHT})
    assert for_moodle(tmp_path) == {"Team A_1", "Team A_2", "Default group_3"}
