"""Builds downloads, and reads them."""

import io
import json
import zipfile

from labkit.exercises.current import current_course
from labkit.exercises.notebook_places import notebooks_folder
from labkit.grading.submissions.reading import read_download

SHUFFLES, ACEY_DEUCY = "02_shuffle_and_sort", "04_acey_deucy"
RECURSION, BLACKJACK = "05_recursion", "06_blackjack"


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    return json.dumps({"cells": cells}).encode()


def handed_out(lesson):
    return (notebooks_folder() / f"{lesson}.ipynb").read_bytes()


LAB = notebook(f'summary("{RECURSION}")')
OTHER_LAB = notebook(f'summary("{ACEY_DEUCY}")')


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def read(tmp_path, path, course=None, **options):
    scratch = tmp_path / "scratch"
    scratch.mkdir(exist_ok=True)
    return read_download(course or current_course(), path, scratch, **options)


def read_zip(tmp_path, files, name="mine.zip", **options):
    return read(tmp_path, lay_out(tmp_path, {name: zipped(files)}) / name, **options)


def attempts(tmp_path, files):
    """The attempts of the one student in a download of these files."""
    [submission] = read_zip(tmp_path, files).submissions
    return submission.attempts


def own_attempts(tmp_path, files):
    """The attempts in one student's folder."""
    [submission] = read_zip(tmp_path, files, layout="one-student").submissions
    return submission.attempts


def contents(attempt):
    return {path: file.read_bytes() for path, file in attempt.work.files.items()}
