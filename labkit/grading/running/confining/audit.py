"""Refuses what Python itself is asked to do, on any system, and says why.

It stops accidents, but not a program that is written to get round it.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from socket import AF_INET, AF_INET6
from typing import Any, NoReturn

from labkit.grading.running.confining.access import REFUSED, Access

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CHANGES = """
    os.chflags os.chmod os.chown os.mkdir os.remove os.removexattr os.rmdir os.setxattr
    os.truncate os.utime shutil.rmtree
"""
_NETWORK = """
    socket.bind socket.connect socket.getaddrinfo socket.gethostbyaddr socket.gethostbyname
    socket.getnameinfo socket.sendmsg socket.sendto
"""
_PROGRAMS = """
    os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile os.system subprocess.Popen
    _winapi.CreateProcess
"""


def confine(home: Path, access: Access, may_start_programs: bool) -> None:
    """Install the hook. It cannot be removed, so this is only for a process that will end."""
    files = _FileRules(home, access)
    rules: dict[str, Callable[..., None]] = {
        "open": files.open,
        "os.listdir": files.list,
        "os.scandir": files.list,
        "os.rename": files.change_both,
        "os.link": files.change_both,
        "os.symlink": files.link,
        "sqlite3.connect": files.open_database,
        "socket.__new__": _refuse_new_socket,
    }
    rules |= dict.fromkeys(_CHANGES.split(), files.change)
    rules |= dict.fromkeys([*_NETWORK.split(), "webbrowser.open"], _refuse_network)
    if not may_start_programs:
        rules |= dict.fromkeys(_PROGRAMS.split(), _refuse_program)
        rules |= dict.fromkeys(["os.kill", "os.killpg"], _refuse_signal)

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        # The guard raises an event at each call that it traces, so nothing else is done here.
        if event in rules:
            rules[event](*arguments)

    sys.addaudithook(hook)


class _FileRules:
    def __init__(self, home: Path, access: Access) -> None:
        self._writable = (_as_prefix(home),)
        self._readable = (*self._writable, *map(_as_prefix, access.readable))
        self._listable = (*self._readable, *map(_as_prefix, access.listable))

    def open(self, path: Any, mode: object, flags: int) -> None:
        if path == os.devnull:
            return
        if flags & _WRITING:
            self.change(path)
        elif not _is_inside(path, self._readable) and os.path.exists(path):
            _refuse(f"to read {os.fsdecode(path)}, which was not handed in with the notebook")

    def list(self, path: Any) -> None:
        path = path or os.curdir
        if not _is_inside(path, self._listable) and os.path.exists(path):
            _refuse(f"to look in {os.fsdecode(path)}, which was not handed in with the notebook")

    def change(self, path: Any, *details: object) -> None:
        if not _is_inside(path, self._writable):
            _refuse(f"to change {os.fsdecode(path)}, which is outside the notebook's own folders")

    def change_both(self, source: Any, target: Any, *details: object) -> None:
        self.change(source)
        self.change(target)

    def link(self, source: Any, link: Any, *details: object) -> None:
        self.change(link)

    def open_database(self, name: Any) -> None:
        self.change(os.fsdecode(name).removeprefix("file:"))


def _is_inside(path: Any, prefixes: tuple[str, ...]) -> bool:
    if isinstance(path, int):
        return True  # It is open already.
    return _as_prefix(os.path.realpath(os.fsdecode(path))).startswith(prefixes)


def _as_prefix(path: Path | str) -> str:
    return os.path.join(os.path.normcase(path), "")


def _refuse_network(*details: object) -> NoReturn:
    _refuse("to use the network")


def _refuse_new_socket(socket: object, family: int, *details: object) -> None:
    """The kernel would refuse it before `connect` is reached, and would give no reason."""
    if family in (AF_INET, AF_INET6):
        _refuse_network()


def _refuse_program(*details: object) -> NoReturn:
    _refuse("to run a shell command or another program")


def _refuse_signal(process: int, signal: int) -> None:
    if process not in (0, os.getpid()):
        _refuse("to send a signal to another program")


def _refuse(action: str) -> NoReturn:
    raise PermissionError(f"{REFUSED} {action}.")
