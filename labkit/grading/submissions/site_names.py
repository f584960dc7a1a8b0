"""What each site's names say: whose file it is, and what the student called it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import yaml

from labkit.grading.marks import GradingError, Student
from labkit.grading.submissions.entries import Entry
from labkit.text import decode

CANVAS_FILE = r"((?P<number>[1-9]\d{0,17})_(?P<file>.+)|(?P<page>text\.html|link\.html))"
CANVAS_ID = rf"_(?P<late>LATE_)?(?P<id>[1-9]\d*)_{CANVAS_FILE}"
CANVAS_NAMES = [
    re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_{CANVAS_FILE}"),
    # In team_1_5501_9001_lab.ipynb, a short number before two long ones is part of the name.
    re.compile(rf"(?P<name>((?!_\d+_\d+_)[^A-Z])*?(_\d\d?)+)(?=_\d{{3,}}_\d{{3}}){CANVAS_ID}"),
    re.compile(rf"(?P<name>[^A-Z]*?){CANVAS_ID}"),
]
MOODLE = re.compile(
    r"(?P<folder>(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+)(_(?P<file>.*))?"
)
BLACKBOARD = re.compile(
    r"(?P<start>.+?_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)
BLACKBOARD_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.+) \((?P<login>[^()\n]+)\)")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4}.*?)( - (?P<file>.+))?"
)
GRADESCOPE = re.compile(r"submission_\d{1,18}")
GRADESCOPE_NAMES = "submission_metadata.yml"


@dataclass
class Upload:
    """A file or folder in a download, and whose it is."""

    student: Student
    entry: Entry
    name: str = ""  # What the student called it. A folder that only holds the work has none.
    numbered_name: str = ""  # Canvas calls a second helper.py helper-2.py.
    number: int = 0  # The site's, which grows with each upload.
    time: int = 0  # When the attempt was made, if the site says so.
    attempt: str = ""  # The same for the files of one attempt, where a site gives several.
    is_late: bool = False
    is_receipt: bool = False  # The site wrote it, and not the student.
    reply_to: str = ""


def from_canvas(entries: list[Entry]) -> list[Upload]:
    """Those of the entries that are named like kingada_101_9001_lab.ipynb."""
    uploads = []
    for entry in entries:
        matches = [pattern.fullmatch(entry.name) for pattern in CANVAS_NAMES]
        match = next(filter(None, matches), None)
        if match is None:
            continue
        student = Student(match["name"] or match["id"], "Canvas", match["id"])
        if match["name"] == "anon":
            student = Student(f"anon {match['id']}", "Canvas anonymous", match["id"])
        name = match["file"] or match["page"]
        upload = Upload(student, entry, re.sub(r"(?<=.)-\d+(?=\.\w+$)", "", name))
        if upload.name != name:
            upload.numbered_name = name
        upload.number = int(match["number"] or 0)
        upload.is_late = bool(match["late"])
        upload.reply_to = entry.name
        uploads.append(upload)
    return uploads


def from_moodle(entries: list[Entry]) -> list[Upload]:
    """Those named like Ada King_11_assignsubmission_file, with or without a file's name after."""
    uploads = []
    for entry in entries:
        if match := MOODLE.fullmatch(entry.name):
            student = Student(match["name"], "Moodle", match["id"] or "0")
            folder = match["folder"] if match["file"] else entry.name
            uploads.append(Upload(student, entry, match["file"] or "", reply_to=folder))
    return uploads


def from_blackboard(entries: list[Entry]) -> list[Upload]:
    """Those named like Lab 5_aking_attempt_2026-03-01-10-00-00_lab.ipynb, and their receipts."""
    named = []
    students = {}
    for entry in entries:
        if match := BLACKBOARD.fullmatch(entry.name):
            named.append((entry, match))
            if not match["file"] and (receipt := BLACKBOARD_RECEIPT.match(_text_of(entry))):
                students[match["start"]] = Student(receipt["name"], "Blackboard", receipt["login"])
    title = _shared_title([match["start"] for _, match in named])
    uploads = []
    for entry, match in named:
        login = match["start"].removeprefix(f"{title}_")
        student = students.get(match["start"], Student(login, "Blackboard", login))
        upload = Upload(student, entry, match["file"] or "", time=_digits_of(match["time"]))
        upload.attempt = match["time"]
        upload.is_receipt = not match["file"]
        uploads.append(upload)
    return uploads


def _shared_title(starts: list[str]) -> str:
    """A title and a login may both hold "_". With no receipt, the title is what all names share."""
    title = starts[0].rpartition("_")[0] if starts else ""
    while title and not all(start.startswith(f"{title}_") for start in starts):
        title = title.rpartition("_")[0]
    return title


def from_brightspace(entries: list[Entry]) -> list[Upload]:
    """Those named like 101-77 - Ada King - Mar 1, 2026 1000 AM, with or without a file's name."""
    uploads = []
    for entry in entries:
        if match := BRIGHTSPACE.fullmatch(entry.name):
            student = Student(match["name"], "Brightspace", match["id"])
            upload = Upload(student, entry, match["file"] or "", attempt=match["time"])
            upload.time = _brightspace_time(match["time"])
            uploads.append(upload)
    return uploads


def _brightspace_time(text: str) -> int:
    """The time as a number, or 0 if it is in another language."""
    with_colon = re.sub(r" (\d\d?)[:_]?(\d\d) (?=[AP]M)", r" \1:\2 ", text)  # 120 AM is 1:20 AM.
    try:
        return _digits_of(str(datetime.strptime(with_colon, "%b %d, %Y %I:%M %p")))
    except ValueError:
        return 0


def from_gradescope(entries: list[Entry]) -> list[Upload]:
    """The folders named like submission_9001, once for each student whom the export names."""
    files = [entry for entry in entries if entry.name == GRADESCOPE_NAMES]
    folders = [entry for entry in entries if GRADESCOPE.fullmatch(entry.name)]
    if not (files and folders):
        return []
    reason = files[0].left_out or "is not as Gradescope writes it"
    uploads = []
    try:
        # This loader makes only text, lists and tables, so an ID such as 007 stays as it is.
        records = yaml.load(_text_of(files[0]), yaml.BaseLoader)
        for entry in folders:
            record = records.get(entry.name, {})
            number = int(entry.name.removeprefix("submission_"))
            time = _digits_of(record.get(":created_at", ""))
            for person in record.get(":submitters", []):
                key = person.get(":email", "").lower() or person.get(":sid", "")
                student = Student(person.get(":name") or key, "Gradescope", key)
                if key:
                    upload = Upload(student, entry, number=number, time=time, attempt=entry.name)
                    uploads.append(upload)
    except (yaml.YAMLError, RecursionError, AttributeError, KeyError, TypeError):
        raise GradingError(
            f"{files[0].path} {reason}, so the students' names cannot be read. Export the "
            "submissions again, or add --layout folders to go by the folders' numbers."
        ) from None
    return uploads


def _text_of(entry: Entry) -> str:
    return decode(entry.content.read_bytes()) if entry.content else ""


def _digits_of(time: str) -> int:
    """A time such as 2026-03-01 10:00:00.5 as 20260301100000."""
    return int(re.sub(r"\D", "", time)[:14] or 0)


# Canvas comes last, since some of the others' names fit its pattern too.
SITES: dict[str, Callable[[list[Entry]], list[Upload]]] = {
    "gradescope": from_gradescope,
    "moodle": from_moodle,
    "blackboard": from_blackboard,
    "brightspace": from_brightspace,
    "canvas": from_canvas,
}
