"""Has Linux confine this process and all that it starts, with Landlock. It needs no root.

See https://docs.kernel.org/userspace-api/landlock.html for the numbers.
"""

import ctypes
import os
import platform
import struct
import sys
from functools import cache
from pathlib import Path

from labkit.grading.running.confining.access import Access
from labkit.grading.running.confining.call_filter import PROCESSORS, call_filter

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # System calls.
_ASK_VERSION = 1
_PATH_BENEATH = 1
_SET_SECCOMP, _SET_NO_NEW_PRIVILEGES = 22, 38
_FILTER_MODE = 2

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8
_MAKE_DEVICES = 1 << 6 | 1 << 11
_FIRST_RIGHTS = (1 << 13) - 1  # Those, and making and removing each kind of file.
_MOVE = 1 << 13  # From version 2.
_TRUNCATE = 1 << 14  # From version 3.
_SIGNALS = 2  # From version 6.


def is_available() -> bool:
    """Whether this system can do it."""
    is_known = platform.machine() in PROCESSORS and struct.calcsize("P") == 8
    return sys.platform == "linux" and is_known and _version() > 0


def confine(home: Path, access: Access) -> None:
    """It holds for this thread and those that it starts, and cannot be undone."""
    version = _version()
    rights = _FIRST_RIGHTS
    if version >= 2:
        rights |= _MOVE
    if version >= 3:
        rights |= _TRUNCATE
    scopes = _SIGNALS if version >= 6 else 0
    settings = struct.pack("QQQ", rights, 0, scopes)
    ruleset = _call("syscall", _CREATE_RULESET, settings, len(settings), 0)
    _allow(ruleset, home, rights & ~_MAKE_DEVICES)
    _allow(ruleset, Path(os.devnull), _READ_FILE | _WRITE_FILE)
    for path in access.readable:
        _allow(ruleset, path, _EXECUTE | _READ_FILE | _READ_FOLDER)
    for path in access.listable:
        _allow(ruleset, path, _READ_FOLDER)
    _call("prctl", _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)

    instructions = call_filter(platform.machine(), version)
    program = ctypes.create_string_buffer(b"".join(instructions))
    header = struct.pack("HP", len(instructions), ctypes.addressof(program))
    _call("prctl", _SET_SECCOMP, _FILTER_MODE, header, 0, 0)


def _version() -> int:
    try:
        return _call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION)
    except OSError:
        return 0


def _allow(ruleset: int, path: Path, rights: int) -> None:
    if not path.is_dir():
        rights &= ~_READ_FOLDER
    if rights and path.exists():
        descriptor = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", rights, descriptor)
        _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
        os.close(descriptor)


def _call(function: str, *arguments: int | bytes) -> int:
    """Call a function of the C library."""
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = _c_library()[function](*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
