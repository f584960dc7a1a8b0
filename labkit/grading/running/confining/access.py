"""What a student's code may read outside its own folder."""

import os
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import labkit
from labkit.cards.pictures import original_pictures
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import notebooks_folder
from labkit.grading.running.courses import private_files

REFUSED = "The grader refused"
RULE = "The grader refuses the network, and any change or file outside the notebook's own folders."

# Programs, their libraries, fonts and settings. The rest of /usr and /etc may be anybody's.
_SYSTEM = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/share /nix/store
    /usr/local/bin /usr/local/lib /usr/local/share/fonts /System/Library /Library/Fonts
    /etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types /etc/apache2/mime.types
    /etc/os-release /etc/nsswitch.conf /etc/passwd /etc/group /etc/ssl/certs /etc/ssl/openssl.cnf
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu
"""
# Not all of the folder that Python is in: a teacher may have made the course's folder a venv.
_PARTS_OF_PYTHON = ["bin", "lib", "lib64", "pyvenv.cfg", "share/zoneinfo", "DLLs", "Library"]


class Access(NamedTuple):
    """Each path has no link in it, and stands for all that is below it too."""

    readable: list[Path]
    listable: list[Path]  # Folders in which only the names can be seen.


def access_for(course: Course, given: dict[str, Path]) -> Access:
    """Python, its packages, labkit, and the files that the teacher hands out."""
    paths = [Path(path) for path in [*_SYSTEM.split(), *library_folders(), sys.executable]]
    for folder in library_folders():  # Some installers put only a link to a package there.
        paths += filter(Path.is_symlink, Path(folder).glob("*"))
    for prefix in sys.prefix, sys.base_prefix:
        paths += [Path(prefix, part) for part in _PARTS_OF_PYTHON]
    if windows := os.environ.get("SYSTEMROOT"):
        paths.append(Path(windows, "Fonts"))
    paths += [Path(labkit.__file__).parent, original_pictures(), *given.values()]
    access = Access([], [])
    withheld = [notebooks_folder().resolve(), *private_files(course)]
    _allow({path.resolve() for path in paths if path.exists()}, withheld, access)
    if course.file:
        access.listable.extend(path.resolve() for path in course.file.paths("files"))
    return access


def library_folders() -> list[str]:
    """The part of `sys.path` that is Python's own. The rest may be the teacher's folders."""
    standard = sysconfig.get_path("stdlib")
    folders = []
    for path in sys.path:
        if path.startswith(standard) or path.endswith(("-packages", "lib-dynload", "DLLs")):
            folders.append(path)
    return folders


def _allow(paths: Iterable[Path], withheld: list[Path], access: Access) -> None:
    """The kernel knows no exceptions, so a folder that holds a secret is allowed piece by piece."""
    for path in paths:
        if path in withheld or path.is_symlink():
            continue
        if any(secret.is_relative_to(path) for secret in withheld):
            access.listable.append(path)
            _allow(path.iterdir(), withheld, access)
        else:
            access.readable.append(path)
