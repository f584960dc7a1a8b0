"""Reading folders and zips, to any depth, into one tree.

Files are written to disk under names of our own choosing, so no zip entry can land anywhere else.
"""

import lzma
import re
import tempfile
import time
import unicodedata
import zlib
from collections.abc import Collection, Iterator
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from labkit.exercises.lessons import Course
from labkit.grading.marks import GradingError
from labkit.grading.submissions.entries import Entry
from labkit.grading.submissions.recognising import Recogniser
from labkit.grading.submissions.zip_members import PIECE, parts_of, pieces_of
from labkit.handout.notebook_file import Unreadable

MB = 1_000_000
FILE_LIMIT = 25 * MB
INNER_ZIP_LIMIT = 500 * MB  # unpacked, with all the zips inside it
DOWNLOAD_LIMIT = 5000 * MB
ENTRY_LIMIT = 100_000
ZIP_DEPTH_LIMIT = 4
FOLDER_DEPTH_LIMIT = 30
SMALLEST_CHARGE = 10_000  # so that countless empty files use up the limit too

# What programs leave behind. Other hidden files may be the student's own.
CLUTTER = re.compile(
    r"""__MACOSX | __pycache__ | Thumbs\.db | desktop\.ini | site-packages | node_modules | \.?venv
    | \.(_.* | DS_Store | Trash.* | git | hg | svn | idea | vscode | (\w+_)?cache | local | conda
         | ipynb_checkpoints | ipython | jupyter | virtual_documents)""",
    re.VERBOSE,
)
NOTEBOOK_KEY = re.compile(rb'"(cell_type|nbformat|worksheets)"')
ZIP_STARTS = (b"PK\3\4", b"PK\5\6")
ZIP_FAULTS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, OverflowError)


class Unpacker:
    """Reads what the teacher gave, keeping its files in `scratch` and never entering `skip`."""

    def __init__(self, course: Course, scratch: Path, skip: Collection[Path] = ()) -> None:
        self._recogniser = Recogniser(course)
        self._scratch = scratch
        self._skip = {path.resolve() for path in [*skip, scratch]}
        self._allowance = 0

    def unpack(self, path: Path) -> Entry:
        """The tree of one folder, zip or notebook."""
        if not path.exists():
            raise GradingError(f"There is no file or folder called {path}.")
        top = Entry(_name_of(path.resolve()), "")
        self._read_path(top, path.resolve(), parents=[])
        if top.problem and (path.is_dir() or path.suffix.lower() == ".zip"):
            raise GradingError(f"{path} {top.problem}.")
        return top

    def _read_path(self, entry: Entry, path: Path, parents: list[Path]) -> None:
        """Fill in `entry` from the disk. `parents` are the folders around it, from the top."""
        try:
            # The teacher may link to each student's work, but a student may link to nothing else.
            if len(parents) > 1 and not path.is_relative_to(parents[1]):
                _refuse(entry, f"is a link that leads out of {_name_of(parents[1])}")
            elif len(parents) > FOLDER_DEPTH_LIMIT:
                _refuse(entry, f"is more than {FOLDER_DEPTH_LIMIT} folders deep")
            elif path.is_dir():
                children = sorted(path.iterdir())
                entry.inside = []
                for child in children:
                    target = child.resolve()
                    is_passed_over = target in self._skip or target in [*parents, path]
                    if not (is_passed_over or CLUTTER.fullmatch(child.name)):
                        self._read_path(entry.child(_name_of(child)), target, [*parents, path])
            elif path.is_file():
                stat = path.stat()
                entry.saved = _as_number(time.localtime(max(stat.st_mtime, 0))[:6])
                self._allowance = INNER_ZIP_LIMIT if parents else DOWNLOAD_LIMIT
                depth = 1 if parents else 0
                self._read(entry, stat.st_size, _pieces_of_file(path), depth, path)
        except (OSError, RuntimeError) as error:  # Links in a circle give the second.
            entry.problem = f"cannot be opened: {getattr(error, 'strerror', error)}"

    def _read(
        self, entry: Entry, size: int, pieces: Iterator[bytes], depth: int, path: Path | None = None
    ) -> None:
        """Fill in `entry` according to what the file really holds."""
        try:
            start = next(pieces, b"")
            if not start.startswith(ZIP_STARTS):
                self._read_file(entry, size, start, pieces)
            elif path:
                with path.open("rb") as file:
                    self._read_zip(entry, size, file, depth)
            else:
                self._charge(size, depth)
                with tempfile.TemporaryFile(dir=self._scratch) as copy:
                    copy.write(start)
                    copy.writelines(pieces)
                    self._read_zip(entry, size, copy, depth)
        except GradingError:
            raise
        except Unreadable as reason:
            entry.problem = str(reason)
        except ZIP_FAULTS:
            _refuse(entry, "is cut short or damaged")
        except RuntimeError:
            _refuse(entry, "has a password, or is packed in a way that Python cannot unpack")
        except OSError as error:
            _refuse(entry, f"cannot be opened: {error.strerror or error}")

    def _read_file(self, entry: Entry, size: int, start: bytes, rest: Iterator[bytes]) -> None:
        has_its_name = entry.name.lower().endswith(".ipynb")
        # Without its zero bytes, UTF-16 looks like any other text.
        is_notebook = has_its_name or _starts_a_notebook(start.replace(b"\0", b""))
        if entry.name.lower().endswith(".zip") and not is_notebook:
            raise Unreadable("is not a zip, whatever its name says")
        if size > FILE_LIMIT:
            if is_notebook:
                raise Unreadable(f"{_too_large(size)} (clearing its outputs makes it smaller)")
            entry.left_out = _too_large(size)
            return
        content = start + b"".join(rest)
        if is_notebook:
            entry.notebook = self._recogniser.recognise(content)
        entry.content = self._keep(content)

    def _read_zip(self, entry: Entry, size: int, file: IO[bytes], depth: int) -> None:
        if depth > ZIP_DEPTH_LIMIT:
            raise Unreadable(f"is inside more than {ZIP_DEPTH_LIMIT} other zips")
        with ZipFile(file) as archive:
            is_office_document = {"[Content_Types].xml", "mimetype"} & set(archive.namelist())
            if not is_office_document:
                self._read_members(entry, archive, depth)
        if depth == 0 or any(each.notebook for each in entry.descendants()):
            return
        if size > FILE_LIMIT:
            entry.left_out = _too_large(size)
        else:
            file.seek(0)
            entry.content = self._keep(file.read())

    def _read_members(self, entry: Entry, archive: ZipFile, depth: int) -> None:
        members = []
        for info in archive.infolist():
            parts = parts_of(info)
            if not parts or any(CLUTTER.fullmatch(part) for part in parts):
                continue
            if len(parts) > FOLDER_DEPTH_LIMIT:
                raise Unreadable(f"has folders more than {FOLDER_DEPTH_LIMIT} deep")
            members.append((parts, info))
        if len(members) > ENTRY_LIMIT:
            raise Unreadable(f"holds more than {ENTRY_LIMIT:,} files, which is the limit")
        # Of a larger file only the start is read, unless it is a zip, which pays for itself.
        sizes = [min(info.file_size, FILE_LIMIT) for _, info in members]
        self._charge(sum(max(size, SMALLEST_CHARGE) for size in sizes), depth)

        entry.inside = []
        entry.is_zip = True
        folders: dict[tuple[str, ...], Entry] = {(): entry}
        for parts, info in members:
            if info.filename.endswith(("/", "\\")):
                _folder(folders, parts)
                continue
            if depth == 0:
                self._allowance = INNER_ZIP_LIMIT  # One student's zip cannot use up another's.
            member = _folder(folders, parts[:-1]).child(parts[-1])
            member.saved = _as_number(info.date_time)
            self._read(member, info.file_size, pieces_of(archive, info), depth + 1)

    def _charge(self, size: int, depth: int) -> None:
        if size > self._allowance:
            limit = INNER_ZIP_LIMIT if depth else DOWNLOAD_LIMIT
            raise Unreadable(f"unpacks to more than {limit // MB:,} MB, which is the limit")
        self._allowance -= size

    def _keep(self, content: bytes) -> Path:
        """A file with this content. Most of what a class hands in is the same for everyone."""
        path = self._scratch / sha256(content).hexdigest()
        if not path.exists():
            try:
                path.write_bytes(content)
            except OSError as error:  # No student is at fault.
                message = f"Cannot unpack into {self._scratch}: {error.strerror}."
                raise GradingError(message) from None
        return path


def _starts_a_notebook(start: bytes) -> bool:
    text = start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # Byte-order marks, and spaces.
    return text.startswith(b"{") and NOTEBOOK_KEY.search(text) is not None


def _refuse(entry: Entry, reason: str) -> None:
    if entry.name.lower().endswith((".ipynb", ".zip")):
        entry.problem = reason
    else:
        entry.left_out = reason


def _too_large(size: int) -> str:
    return f"is {size / MB:,.0f} MB, and the limit is {FILE_LIMIT // MB} MB"


def _name_of(path: Path) -> str:
    return unicodedata.normalize("NFC", path.name.encode(errors="replace").decode())


def _as_number(date_and_time: tuple[int, ...]) -> int:
    return int("".join(f"{part:02}" for part in date_and_time))


def _pieces_of_file(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while piece := file.read(PIECE):
            yield piece


def _folder(folders: dict[tuple[str, ...], Entry], parts: tuple[str, ...]) -> Entry:
    """The folder at this path, which is made if it is new."""
    if parts not in folders:
        folders[parts] = _folder(folders, parts[:-1]).child(parts[-1])
        folders[parts].inside = []
    return folders[parts]
