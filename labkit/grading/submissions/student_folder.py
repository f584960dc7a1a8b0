"""The files that lay around a notebook when she ran it, as far as she handed them in."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from labkit.grading.submissions.students import Submission, name_as_uploaded

LONGEST_NAME = 100  # bytes

Parts = tuple[str, ...]


class HerFolder(NamedTuple):
    """The notebook's folder, and the file that goes at each path. Both start at her home."""

    current: Parts
    files: dict[Parts, Path]

    def lay_out(self, home: Path) -> Path:
        """Copy the files into an empty folder, and give the notebook's folder there."""
        folder = home.joinpath(*map(_safe, self.current))
        folder.mkdir(parents=True, exist_ok=True)
        for parts, file in self.files.items():
            target = home.joinpath(*map(_safe, parts))
            # A zip can hold a file and a folder of one name.
            with suppress(FileExistsError, IsADirectoryError, NotADirectoryError, PermissionError):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        return folder


def folder_around(notebook: str, submission: Submission, handed_out: dict[str, Path]) -> HerFolder:
    """Her files where she had them. What she sent separately, or was given, goes beside it too."""

    def parts_of(path: str) -> Parts:
        first, *rest = path.split("/")
        return name_as_uploaded(first) if submission.student.site == "Canvas" else first, *rest

    current = parts_of(notebook)[:-1]
    own = {parts_of(path): entry.content for path, entry in submission.files if entry.content}
    files = dict(own)
    for parts, file in own.items():
        shared = max(n for n in range(len(parts)) if parts[:n] == current[:n])
        for place in _places_beside(parts[shared:]):
            files.setdefault(current + place, file)
    for name, file in handed_out.items():
        files.setdefault(current + tuple(name.split("/")), file)
    return HerFolder(current, files)


def _places_beside(parts: Parts) -> Iterator[Parts]:
    """Where a file may have been before she zipped it, or uploaded it a second time."""
    first, rest = parts[0], parts[1:]
    stem = re.sub(r"(-\d+)?\.zip$", "", first, flags=re.IGNORECASE)
    yield parts if stem == first else rest or parts
    if stem != first and rest and rest[0] != stem:
        yield stem, *rest
    if not rest:
        yield (re.sub(r"-\d+(?=\.\w+$)", "", first),)  # Canvas renames helper.py to helper-2.py.


def _safe(name: str) -> str:
    """A name that every system allows, and that leads to no other folder or drive."""
    name = name.encode()[:LONGEST_NAME].decode(errors="ignore")
    return re.sub(r'[\0-\x1f\\/:*?"<>|]|[. ]$', "_", name)
