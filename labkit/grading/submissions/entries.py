"""The tree that a download unpacks to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from labkit.grading.submissions.recognising import Recognised


@dataclass(eq=False)
class Entry:
    """A folder, a zip, a notebook or some other file."""

    name: str
    path: str  # In the download.
    inside: list["Entry"] | None = None  # Only a folder or a zip has this.
    is_zip: bool = False
    notebook: Recognised | None = None
    content: Path | None = None  # The stored file. A zip of notebooks is not stored.
    problem: str = ""  # Why a notebook, zip or folder cannot be read. It follows the name.
    left_out: str = ""  # The same for any other file.
    saved: int = 0  # Such as 20260301100000.

    @property
    def stem(self) -> str:
        """The name without its ending. A folder such as `ada.king` has none."""
        ending = r"(\.ipynb)?\.\w+$" if self.inside is None else r"\.zip$"
        return re.sub(ending, "", self.name, flags=re.IGNORECASE)

    @property
    def lesson(self) -> str:
        """The lesson that this file is, if it is one."""
        return self.notebook.lesson if self.notebook else ""

    @property
    def is_hidden(self) -> bool:
        """Whether it, or a folder around it, is hidden. Code may read it, but it is not graded."""
        return "/." in f"/{self.path}"

    @property
    def visible(self) -> list["Entry"]:
        """What a folder or zip holds, apart from what is hidden."""
        return [entry for entry in self.inside or [] if not entry.is_hidden]

    @property
    def may_be_work(self) -> bool:
        """Whether it is a folder, a zip or a notebook, even a damaged one."""
        return self.inside is not None or self.notebook is not None or bool(self.problem)

    def descendants(self) -> Iterator["Entry"]:
        """This entry and all that is visible below it, also in zips."""
        yield self
        for entry in self.visible:
            yield from entry.descendants()

    def lessons(self) -> set[str]:
        """The lessons of the notebooks at or below this entry."""
        return {entry.lesson for entry in self.descendants() if entry.lesson}

    def child(self, name: str) -> "Entry":
        """A new entry, at the end of this folder or zip."""
        entry = Entry(name, f"{self.path}/{name}".removeprefix("/"))
        if self.inside is None:
            self.inside = []
        self.inside.append(entry)
        return entry


def some_of(paths: list[str], shown: int = 5) -> str:
    """The first few paths, for a message."""
    text = ", ".join(paths[:shown])
    return f"{text} and {len(paths) - shown:,} more" if len(paths) > shown else text
