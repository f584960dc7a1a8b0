"""Puts a student's files where they were when the student ran the notebook."""

import errno
import re
import shutil
from pathlib import Path

from labkit.grading.marks import Work

LONGEST_NAME = 255  # Bytes.
# A zip can hold a file and a folder of one name, or a path that is too long for this system.
CLASHES = (errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG)
_NOT_ALLOWED = re.compile(
    r'[\0-\x1f\\/:*?"<>|]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)$)', re.IGNORECASE
)


def lay_out(work: Work, given: dict[str, Path], home: Path) -> Path:
    """Copy the files into an empty folder, and give the notebook's folder there."""
    top = home / "work"  # So even the `..` of a notebook at the top is the student's own.
    folder = _place(top, work.notebook).parent
    folder.mkdir(parents=True)
    for path, file in sorted(work.files.items()):
        _copy(file, _place(top, path))
    for path, file in given.items():
        _copy(file, _place(folder, path))
    return folder


def _copy(file: Path, target: Path) -> None:
    """Copy the file, unless something is in its place already."""
    try:
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
    except OSError as error:
        if error.errno not in CLASHES:
            raise


def _place(folder: Path, path: str) -> Path:
    for name in path.split("/"):
        folder /= _safe(name)
    return folder


def _safe(name: str) -> str:
    """A name that every system allows, and that leads to no other folder or drive."""
    name = name.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore")
    return _NOT_ALLOWED.sub("_", name) or "_"
