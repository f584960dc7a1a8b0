"""What the site's page asks of Python. It runs in the student's browser, outside any notebook."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from labkit.exercises.course_file import CHECKS_FOLDER, COURSE_NAME
from labkit.handout.merging import Merge
from labkit.handout.notebook_file import Json, Unreadable, as_bytes, parse_notebook

# The site's zip of a student's work starts with this name, and holds a .txt file of this name.
ZIP_NAME = "labkit-work"
UNPACKED_LIMIT_MB = 100
# A stored copy of the course's own files would hide the teacher's later ones.
_NOT_RESTORED = {f"{ZIP_NAME}.txt", COURSE_NAME, CHECKS_FOLDER.name, ".."}
_NOT_RESTORED |= {"__MACOSX", "__pycache__", ".DS_Store", ".ipynb_checkpoints"}


def update_of(name: str, own: bytes, lesson: bytes) -> Json | None:
    """What `labkit update` would make of the student's notebook, or None if it is up to date."""
    merge = Merge(parse_notebook(bytes(own)), parse_notebook(bytes(lesson)), name)
    if not merge.is_due(unsure_too=True):
        return None
    notebook, remark = merge.result()
    return {"content": as_bytes(notebook), "remark": remark, "is_begun": merge.is_begun()}


def files_in_download(name: str, content: bytes) -> list[tuple[str, bytes]]:
    """The paths and contents that a zip or a notebook restores."""
    content = bytes(content)
    try:
        if content.startswith(b"PK"):
            return _unzipped(content)
        notebook = parse_notebook(content)
    except Unreadable as reason:
        raise ValueError(f"{name} {reason}. Nothing has changed.") from None
    stem = re.sub(r"( ?\(\d+\))?(\.ipynb)?$", "", name)  # Browsers number a second download.
    return [(f"{stem}.ipynb", as_bytes(notebook))]


def _unzipped(content: bytes) -> list[tuple[str, bytes]]:
    files = []
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > UNPACKED_LIMIT_MB * 10**6:
            raise Unreadable(f"unpacks to more than {UNPACKED_LIMIT_MB} MB, which is the limit")
        for member in archive.infolist():
            parts = PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts
            if not member.is_dir() and "__MACOSX" not in parts:
                files.append((parts, archive.read(member)))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Unreadable("is cut short or damaged, or has a password") from None
    # Safari unpacks a download, and zipping it again puts a folder around it.
    while files and all(len(parts) > 1 and parts[0] == files[0][0][0] for parts, _ in files):
        files = [(parts[1:], data) for parts, data in files]
    wanted = [("/".join(parts), data) for parts, data in files if _NOT_RESTORED.isdisjoint(parts)]
    if not wanted:
        raise Unreadable("holds no work")
    return wanted
