"""A seccomp filter for the system calls that Landlock lets through.

See https://docs.kernel.org/userspace-api/seccomp_filter.html for the instructions.
"""

import errno
import socket
import struct
from typing import NamedTuple


class CallNumbers(NamedTuple):
    """What one kind of processor calls itself and its system calls."""

    processor: int
    socket: int
    socketpair: int
    truncate: int
    kill: int
    other_signals: list[int]
    attributes: list[int]  # They set a file's permissions, owner, times or extended attributes.


PROCESSORS = {
    "x86_64": CallNumbers(
        processor=0xC000003E,
        socket=41,
        socketpair=53,
        truncate=76,
        kill=62,
        other_signals=[129, 200, 234, 297],
        attributes=[90, 91, 92, 93, 94, 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280],
    ),
    "aarch64": CallNumbers(
        processor=0xC00000B7,
        socket=198,
        socketpair=199,
        truncate=45,
        kill=129,
        other_signals=[130, 131, 138, 240],
        attributes=[5, 6, 7, 14, 15, 16, 52, 53, 54, 55, 88],
    ),
}
# Newer calls have the same number on every processor.
_SIGNAL_BY_DESCRIPTOR = 424
_IO_URING = 425  # It can make sockets too.
_NEWER_ATTRIBUTES = [452, 463, 466, 469]
_FIRST_32_BIT_CALL = 0x40000000

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _PROCESSOR, _FIRST_ARGUMENT, _SECOND_ARGUMENT = 0, 4, 16, 24
_ALLOW = 0x7FFF0000
_DO_NOTHING = 0x00050000
_REFUSE = _DO_NOTHING | errno.EACCES


def call_filter(processor: str, landlock_version: int) -> list[bytes]:
    """The filter's instructions."""
    calls = PROCESSORS[processor]
    program = [
        _instruction(_LOAD, _PROCESSOR),
        _instruction(_IF_EQUAL, calls.processor, skip_if_true=1),
        _instruction(_RETURN, _REFUSE),
        _instruction(_LOAD, _NUMBER),
        _instruction(_IF_AT_LEAST, _FIRST_32_BIT_CALL, skip_if_false=1),
        _instruction(_RETURN, _REFUSE),
    ]
    program += _answer([calls.socket, _IO_URING], _REFUSE)
    # asyncio needs a pair of streams. A pair for datagrams could send to any address.
    program += _allow_only(calls.socketpair, _SECOND_ARGUMENT, socket.SOCK_STREAM, bits=0xF)
    # A filter cannot tell whose file it is, and to refuse would break `shutil.copy`.
    program += _answer([*calls.attributes, *_NEWER_ATTRIBUTES], _DO_NOTHING)
    if landlock_version < 3:
        program += _answer([calls.truncate], _REFUSE)
    if landlock_version < 6:
        program += _answer([*calls.other_signals, _SIGNAL_BY_DESCRIPTOR], _REFUSE)
        program += _allow_only(calls.kill, _FIRST_ARGUMENT, 0)  # That is the worker's own group.
    return [*program, _instruction(_RETURN, _ALLOW)]


def _answer(calls: list[int], answer: int) -> list[bytes]:
    program = []
    for call in calls:
        program.append(_instruction(_IF_EQUAL, call, skip_if_false=1))
        program.append(_instruction(_RETURN, answer))
    return program


def _allow_only(call: int, argument: int, value: int, bits: int = 0xFFFFFFFF) -> list[bytes]:
    test = [
        _instruction(_LOAD, argument),
        _instruction(_AND, bits),
        _instruction(_IF_EQUAL, value, skip_if_false=1),
        _instruction(_RETURN, _ALLOW),
        _instruction(_RETURN, _REFUSE),
    ]
    return [_instruction(_IF_EQUAL, call, skip_if_false=len(test)), *test]


def _instruction(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, value)
