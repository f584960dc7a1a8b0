"""Reading a folder by a layout that is given: which of its entries are whose."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from labkit.grading.marks import Student
from labkit.grading.submissions.entries import Entry
from labkit.grading.submissions.site_names import GRADESCOPE_NAMES, SITES, Upload

# Among loose notebooks, these are what a student hands in by mistake.
DOCUMENTS = (".pdf", ".html", ".doc", ".docx", ".odt", ".pages")
CLASS_FOLDER = re.compile(r"submissions?|submitted|students|class|downloads?", re.IGNORECASE)
DRIVE_ZIP = re.compile(r".+-\d{8}T\d{6}Z(-\d+)+( ?\(\d+\))?")
SITE_FILES = ("index.html", GRADESCOPE_NAMES)


@dataclass
class Reading:
    """One way to read a folder."""

    layouts: set[str]  # Several, if it holds the downloads of several sites.
    uploads: list[Upload] = field(default_factory=list)
    strays: list[Entry] = field(default_factory=list)  # These are nobody's.

    def add(self, entries: list[Entry], documents: tuple[str, ...] = ()) -> None:
        """Take each entry that can be somebody's work for that of a student of its name."""
        for entry in entries:
            is_work = entry.may_be_work or entry.name.lower().endswith(documents)
            if is_work and entry.name != "solutions":
                self.uploads.append(_named_after(entry))
            else:
                self.strays.append(entry)


def read_as(layout: str, folder: Entry) -> Reading:
    """The folder as this layout has it, however unlikely that is."""
    if layout in SITES:
        return read_by_sites([layout], folder.visible)
    reading = Reading({layout})
    if layout == "one-student":
        reading.uploads.append(_named_after(folder))
    elif layout == "folders":
        reading.add(folder.visible)
    elif layout == "classroom":
        reading.add(folder.visible, DOCUMENTS)
        for upload in reading.uploads:  # Classroom names a copy "Ada King - 05_recursion.ipynb".
            upload.student = Student(upload.entry.stem.removesuffix(f" - {upload.entry.lesson}"))
    else:
        for entry in folder.visible:
            if entry.inside is None or entry.name == "solutions":
                reading.add([entry], DOCUMENTS)
            elif layout == "sections":
                section, outside = unwrapped(entry)
                reading.add(section.visible, DOCUMENTS)
                reading.strays += outside
            else:
                inner = read_as(layout, entry)
                reading.uploads += inner.uploads
                reading.strays += inner.strays
    return reading


def read_by_sites(sites: Collection[str], entries: list[Entry]) -> Reading:
    """What these sites have named, here or further down. Other work goes by its own name."""
    reading = Reading(set())
    while entries:
        named = {site: SITES[site](entries) for site in sites}
        site = max(named, key=lambda each: len(named[each]))
        if not named[site]:
            break
        reading.layouts.add(site)
        reading.uploads += named[site]
        taken = {upload.entry.path for upload in named[site]}
        entries = [each for each in entries if each.path not in taken]
        entries = [each for each in entries if each.name not in SITE_FILES]
    for entry in entries:
        inner = read_by_sites(sites, entry.visible)
        if inner.layouts:
            reading.layouts |= inner.layouts
            reading.uploads += inner.uploads
            reading.strays += inner.strays
        else:
            reading.add([entry])
    return reading


def _named_after(entry: Entry) -> Upload:
    name = entry.name if entry.inside is None else ""
    return Upload(Student(entry.stem), entry, name)


def unwrapped(top: Entry) -> tuple[Entry, list[Entry]]:
    """The folder that holds the students, and the files that lie outside it."""
    folder = top
    outside = []
    while len(work := work_in(folder)) == 1 and _is_wrapper(work[0], folder):
        outside += [entry for entry in folder.visible if entry is not work[0]]
        folder = work[0]
    return folder, outside


def _is_wrapper(entry: Entry, parent: Entry) -> bool:
    """Whether the only folder or zip is just wrapped around the work, and is not a student's."""
    if not entry.inside:
        return False
    if entry.stem == parent.stem or CLASS_FOLDER.fullmatch(entry.stem):
        return True
    if DRIVE_ZIP.fullmatch(entry.stem) or DRIVE_ZIP.fullmatch(parent.stem):
        return True
    work = work_in(entry)
    return len(work) > 1 and all(each.inside is not None for each in work)


def work_in(folder: Entry) -> list[Entry]:
    """The folders, zips and notebooks directly in a folder, apart from its solutions."""
    return [each for each in folder.visible if each.may_be_work and each.name != "solutions"]
