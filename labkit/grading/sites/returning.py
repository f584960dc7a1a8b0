"""The zips that give every student her feedback in one upload to Canvas or Moodle."""

import io
import json
import re
import zipfile

from labkit.grading.ledger.store import Store
from labkit.grading.marks import Student, StudentReport
from labkit.text import shortened

ZIPS = {"Canvas": "feedback-canvas.zip", "Moodle": "feedback-moodle.zip"}


def feedback_zips(store: Store, pages: dict[Student, str]) -> tuple[dict[str, bytes], list[str]]:
    """A zip for each site that work came from, by its name, and what to say about them."""
    zips, lines = {}, []
    for site, name in ZIPS.items():
        files: dict[str, bytes] = {}
        left_out = []
        for report in store.reports:
            student, page = report.student, pages[report.student]
            if site == "Canvas":
                hers = _for_canvas(report, page)
            else:
                hers = {_moodle_path(student, id): page.encode() for id in _ids(student, store)}
            files |= hers
            if not hers:
                left_out.append(student.label)
        if not files:
            continue
        zips[name] = _zipped(files)
        lines.append(f"{name} gives the feedback back in one upload to {site}.")
        if left_out:
            names = shortened("; ".join(left_out), 300)
            lines.append(f"  Left out, since {site} could not place them: {names}")
        if site == "Moodle" and not store.participants:
            lines.append(
                "  If this is group work, do not upload it until you have used --gradebook."
            )
    return zips, lines


def _for_canvas(report: StudentReport, page: str) -> dict[str, bytes]:
    """Canvas gives the file the name of the one that she handed in, so it must be of that kind."""
    if not report.attachment:
        return {}
    number, _, name = report.attachment.partition("_")
    # The first two numbers in the name must be hers and her file's.
    letters = re.sub(r"[\W\d_]", "", report.student.name) or "student"
    stem = f"{letters}_{report.student.id}_{number}_feedback"
    if name.lower().endswith(".ipynb"):
        return {f"{stem}.ipynb": _as_notebook(page)}
    if name.lower().endswith(".zip"):
        return {f"{stem}.zip": _zipped({"feedback.html": page.encode()})}
    return {f"{stem}.html": page.encode()}


def _as_notebook(page: str) -> bytes:
    # Jupyter drops a page's style sheet, which is what keeps the points apart from the status.
    html = page[page.index("<main>") : page.index("</html>")]
    html = re.sub('(?=<span class="points">[^<])', " · ", html)
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
    cell = {"cell_type": "code", "source": "", "execution_count": None, "outputs": [output]}
    cells: list[object] = [{**cell, "metadata": {}}]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()


def _ids(student: Student, store: Store) -> list[str]:
    """Who gets this page. Moodle would take a group's ID for some participant's."""
    if student.label in store.participants:
        return store.participants[student.label]
    others = (report.student for report in store.reports if report.student.site == "Moodle")
    is_group_work = any(
        not each.id or store.participants.get(each.label, []) not in ([], [each.id])
        for each in others
    )
    return [student.id] if student.site == "Moodle" and not is_group_work else []


def _moodle_path(student: Student, id: str) -> str:
    name = re.sub(r"[\W_]+", " ", student.name).strip() or "Participant"
    return f"{name}_{id}_assignsubmission_file_/feedback.html"


def _zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()
