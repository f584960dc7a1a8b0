"""The zips that give every student their feedback in one upload to Canvas or Moodle."""

import io
import json
import re
import zipfile

from labkit.grading.marks import Student, StudentReport
from labkit.text import shortened

ZIPS = {"Canvas": "feedback-canvas.zip", "Moodle": "feedback-moodle.zip"}
# In a flat download, a file's name follows what would be the folder's.
MOODLE_FOLDER = re.compile(r".*?_\d+_assignsubmission_[a-z]+_?")


def feedback_zips(
    reports: list[StudentReport], pages: dict[Student, str]
) -> tuple[dict[str, bytes], list[str]]:
    """A zip for each site that work came from, by its name, and what to say about them."""
    zips, lines = {}, []
    for site, files_for in [("Canvas", _for_canvas), ("Moodle", _for_moodle)]:
        files: dict[str, bytes] = {}
        left_out = []
        for report in reports:
            own_files = files_for(report, pages[report.student])
            files |= own_files
            if not own_files:
                left_out.append(report.student.label)
        if not files:
            continue
        zips[ZIPS[site]] = _zipped(files)
        lines.append(f"{ZIPS[site]} gives the feedback back in one upload to {site}.")
        if site == "Moodle":
            lines.append("  Import the worksheet first: after this zip, Moodle skips its grades.")
        if left_out:
            names = shortened("; ".join(left_out), 300)
            lines.append(
                f"  Left out, since {site} could not place them. Send their pages: {names}"
            )
    return zips, lines


def _for_canvas(report: StudentReport, page: str) -> dict[str, bytes]:
    """Canvas gives the file the name of the one that was handed in, so it must be of that kind."""
    student = report.student
    after_name = report.reply_to.removeprefix(student.name)  # A name may end in a number.
    attachment = re.search(rf"_{re.escape(student.id)}_(\d+)_(.+)", after_name)
    if student.site not in ("Canvas", "Canvas anonymous") or attachment is None:
        return {}
    name = "anon"
    if student.site == "Canvas":  # The first two numbers must be the student's and the file's.
        name = re.sub(r"[\W\d_]", "", student.name) or "student"
    stem = f"{name}_{student.id}_{attachment[1]}_feedback"
    if attachment[2].lower().endswith(".ipynb"):
        return {f"{stem}.ipynb": _as_notebook(page)}
    if attachment[2].lower().endswith(".zip"):
        return {f"{stem}.zip": _zipped({"feedback.html": page.encode()})}
    return {f"{stem}.html": page.encode()}


def _for_moodle(report: StudentReport, page: str) -> dict[str, bytes]:
    """Moodle reads back the number that it wrote, be it a participant's or a group's."""
    folder = MOODLE_FOLDER.match(report.reply_to)
    if report.student.site != "Moodle" or folder is None:
        return {}
    return {f"{folder[0]}/feedback.html": page.encode()}


def _as_notebook(page: str) -> bytes:
    # Jupyter drops a page's style sheet, which is what keeps the points apart from the status.
    html = page[page.index("<main>") : page.index("</html>")]
    html = re.sub('(?=<span class="points">[^<])', " · ", html)
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
    cell = {"cell_type": "code", "source": "", "execution_count": None, "outputs": [output]}
    cells: list[object] = [{**cell, "metadata": {}}]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):  # With no dates, so the same files make the same zip.
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()
