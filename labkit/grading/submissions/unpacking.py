"""Folders and zips, to any depth, as one tree.

Files are written to disk under names of our own choosing, so no zip entry can land anywhere else.
"""

import json
import lzma
import re
import shutil
import tempfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO

from labkit.exercises.lessons import Course
from labkit.grading.marks import GradingError
from labkit.grading.submissions.cells import (
    lessons_in,
    may_be_notebook,
    read_cells,
)
from labkit.handout.notebook_file import Unreadable

MB = 1_000_000
NOTEBOOK_LIMIT = 25 * MB
INNER_ZIP_LIMIT = 500 * MB  # unpacked, with all the zips inside it
DOWNLOAD_LIMIT = 5000 * MB
ENTRY_LIMIT = 100_000
DEPTH_LIMIT = 4
SMALLEST_CHARGE = 10_000  # so that countless empty files use up the limit too

CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages", "node_modules"}
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError)


@dataclass
class Entry:
    """A folder or zip, a notebook, a file with a problem, or some other file."""

    name: str
    inside: list["Entry"] | None = None
    code: Path | None = None  # a notebook's Cells, as JSON
    content: Path | None = None  # the file itself, unless it is too large or is a zip of work
    is_too_large: bool = False
    lessons: list[str] = field(default_factory=list)
    problem: str = ""
    saved: tuple[int, ...] = ()  # year, month, day, hour, minute, second

    def files(self, folder: str = "") -> Iterator[tuple[str, "Entry"]]:
        """Every file at or below this entry, with its path."""
        if self.inside is None or self.content:
            yield folder + self.name, self
        for entry in self.inside or []:
            yield from entry.files(f"{folder}{self.name}/")


class Unpacker:
    """Reads what the teacher gave, keeping its files in `scratch` and never entering `skip`."""

    def __init__(self, course: Course, scratch: Path, skip: Collection[Path] = ()) -> None:
        self._course = course
        self._scratch = scratch
        self._skip = {path.resolve() for path in skip}
        self._allowance = 0

    def unpack(self, path: Path) -> Entry:
        """The tree of one folder, zip or notebook."""
        if not path.exists():
            raise GradingError(f"There is no file or folder called {path}.")
        entry = self._on_disk(path.resolve(), depth=0, parents=())
        if entry.problem and (path.is_dir() or path.suffix.lower() == ".zip"):
            raise GradingError(f"{path} {entry.problem}.")
        return entry

    def _on_disk(self, path: Path, depth: int, parents: tuple[Path, ...]) -> Entry:
        name = unicodedata.normalize("NFC", path.name.encode(errors="replace").decode())
        try:
            if path.is_dir():
                parents = (*parents, path.resolve())  # a link may lead back to one of them
                children = [
                    self._on_disk(child, 1, parents)
                    for child in sorted(path.iterdir())
                    if not _is_clutter(child.name)
                    and child.resolve() not in {*self._skip, *parents}
                ]
                return Entry(name, children)
            if not path.is_file():
                return Entry(name)
            stat = path.stat()
        except OSError as error:
            return Entry(name, problem=f"cannot be opened: {error.strerror}")
        self._allowance = INNER_ZIP_LIMIT if depth else DOWNLOAD_LIMIT
        entry = Entry(name, saved=time.localtime(max(stat.st_mtime, 0))[:6])
        return self._read(entry, stat.st_size, lambda: path.open("rb"), depth)

    def _read(self, entry: Entry, size: int, opener: Callable[[], IO[bytes]], depth: int) -> Entry:
        """Fill in `entry` according to what the file really holds."""
        try:
            with opener() as file:
                start = file.read(65536)
                file.seek(0)
                if start.startswith(b"PK") and start[2:4] in (b"\3\4", b"\5\6"):
                    entry.inside = self._unzip(file, size, depth)
                elif entry.name.lower().endswith(".ipynb") or may_be_notebook(start):
                    self._keep_code(entry, file, size)
                elif entry.name.lower().endswith(".zip"):
                    raise Unreadable("is not a zip, whatever its name says")
                wraps_work = entry.inside is not None and any(e.code for _, e in entry.files())
                entry.is_too_large = size > NOTEBOOK_LIMIT
                if depth and not (wraps_work or entry.is_too_large):
                    file.seek(0)
                    entry.content = self._keep(file.read(size))
        except GradingError:
            raise
        except Unreadable as reason:
            entry.problem = str(reason)
        except ZIP_FAULTS:
            entry.problem = "is cut short or damaged"
        except RuntimeError:
            entry.problem = "has a password, or is packed in a way that Python cannot unpack"
        except OSError as error:
            entry.problem = f"cannot be opened: {error.strerror or error}"
        return entry

    def _keep_code(self, entry: Entry, file: IO[bytes], size: int) -> None:
        if size > NOTEBOOK_LIMIT:
            raise Unreadable(
                f"is {size / MB:,.0f} MB, and the limit is {NOTEBOOK_LIMIT // MB} MB "
                "(clearing its outputs makes it smaller)"
            )
        cells = read_cells(file.read(size))
        entry.lessons = lessons_in(self._course, cells.code)
        entry.code = self._keep(json.dumps(cells).encode())

    def _keep(self, content: bytes) -> Path:
        """A file with this content. Most of what a class hands in is the same for everyone."""
        path = self._scratch / sha256(content).hexdigest()
        if not path.exists():
            try:
                path.write_bytes(content)
            except OSError as error:  # No student is at fault.
                raise GradingError(
                    f"Cannot unpack into {self._scratch}: {error.strerror}."
                ) from None
        return path

    def _unzip(self, file: IO[bytes], size: int, depth: int) -> list[Entry] | None:
        if depth > DEPTH_LIMIT:
            raise Unreadable(f"is inside more than {DEPTH_LIMIT} other zips")
        if not isinstance(file, zipfile.ZipExtFile):
            return self._members(file, depth)
        self._charge(size, depth)
        with tempfile.TemporaryFile(dir=self._scratch) as copy:  # seeking in a zip entry is slow
            shutil.copyfileobj(file, copy)
            return self._members(copy, depth)

    def _members(self, file: IO[bytes], depth: int) -> list[Entry] | None:
        with zipfile.ZipFile(file) as archive:
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                return None  # an office document
            members = [(_parts(info), info) for info in archive.infolist()]
            members = [m for m in members if m[0] and not any(map(_is_clutter, m[0]))]
            if len(members) > ENTRY_LIMIT:
                raise Unreadable(f"holds more than {ENTRY_LIMIT:,} files, which is the limit")
            # Of a larger file only the start is read, unless it is a zip, which pays for itself.
            sizes = (min(info.file_size, NOTEBOOK_LIMIT) for _, info in members)
            self._charge(sum(max(size, SMALLEST_CHARGE) for size in sizes), depth)
            top: list[Entry] = []
            folders: dict[tuple[str, ...], list[Entry]] = {(): top}
            for parts, info in members:
                if info.filename.endswith(("/", "\\")):
                    _folder(folders, parts)
                    continue
                if depth == 0:
                    self._allowance = INNER_ZIP_LIMIT  # one student's zip cannot use up another's
                entry = Entry(parts[-1], saved=info.date_time)
                self._read(entry, info.file_size, partial(archive.open, info), depth + 1)
                _folder(folders, parts[:-1]).append(entry)
            return top

    def _charge(self, size: int, depth: int) -> None:
        if size > self._allowance:
            limit = INNER_ZIP_LIMIT if depth else DOWNLOAD_LIMIT
            raise Unreadable(f"unpacks to more than {limit // MB:,} MB, which is the limit")
        self._allowance -= size


def _is_clutter(name: str) -> bool:
    """Whether a program made this, as with .ipynb_checkpoints and .venv."""
    return name.startswith(".") or name in CLUTTER


def _parts(info: zipfile.ZipInfo) -> tuple[str, ...]:
    name = info.filename
    if not info.flag_bits & 0x800:  # many programs write UTF-8 names without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name), maxsplit=30)
    return tuple(part for part in parts if part.strip("."))


def _folder(folders: dict[tuple[str, ...], list[Entry]], parts: tuple[str, ...]) -> list[Entry]:
    """The contents of the folder at this path, which is made if it is new."""
    if parts not in folders:
        folders[parts] = []
        _folder(folders, parts[:-1]).append(Entry(parts[-1], folders[parts]))
    return folders[parts]
