"""What a worker tells the grader, as lines of JSON.

The student's code runs in the worker, so the grader takes nothing in a message on trust.
"""

import json
import os
import re
from dataclasses import asdict
from socket import socket
from typing import Any, NamedTuple

from labkit.exercises import Exercise
from labkit.exercises.repair.edits import QUESTIONS
from labkit.exercises.screen import screens_from
from labkit.grading.marks import Graded, Mark, Symptoms
from labkit.grading.running.task import Task
from labkit.text import shortened

LONGEST_MESSAGE = 20_000_000  # Bytes.
FEEDBACK_KEPT = 5_000  # Characters.
FEEDBACK_LINES = 25
WRITTEN_KEPT = 30_000  # A spreadsheet's cell holds little more.
NOTE_KEPT = 500
MOST_NOTES = 10
PICTURE = re.compile(r"data:image/\w+;base64,[A-Za-z0-9+/=]+")


class NextStep(NamedTuple):
    """What the worker is about to do. It gets the blame if the worker has to be stopped."""

    name: str
    is_statement: bool


class Reply(NamedTuple):
    """A worker's last message."""

    graded: Graded
    failed_cases: dict[str, int]  # The number of the private case that each answer failed.


class Outbox:
    """The worker's end."""

    def __init__(self, connection: socket, task: Task) -> None:
        self._connection = connection
        self._stopped = task.stopped
        self._process_id = os.getpid()

    def begin(self, step: str, is_statement: bool = False) -> str:
        """Announce a step. If it has ended an earlier worker, give that trouble: leave it out."""
        self._send({"step": step, "is_statement": is_statement})
        return self._stopped.get(step, "")

    def finish(self, reply: Reply) -> None:
        """Send the marks."""
        self._send(asdict(reply.graded) | {"failed_cases": reply.failed_cases})

    def _send(self, message: dict[str, Any]) -> None:
        if os.getpid() != self._process_id:
            os._exit(0)  # The student's code has forked, and this is the copy.
        self._connection.sendall(json.dumps(message).encode() + b"\n")


class Inbox:
    """The grader's end. It never waits, even for the rest of a line."""

    def __init__(self, connection: socket, task: Task) -> None:
        self.is_closed = False  # The worker has ended, or has sent something that is no message.
        self._connection = connection
        self._exercises = task.course.lesson(task.work.lesson).exercises
        self._names = task.private or list(self._exercises)
        self._received = b""
        connection.setblocking(False)

    def latest(self) -> NextStep | Reply | None:
        """The last whole message that has come since this was last asked."""
        self._receive()
        *lines, self._received = self._received.split(b"\n")
        if not lines:
            return None
        try:
            message = json.loads(lines[-1])
            if "step" in message:
                return NextStep(_text(message["step"], NOTE_KEPT), bool(message["is_statement"]))
            return self._reply(message)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            self.is_closed = True
            return None

    def _receive(self) -> None:
        try:
            while len(self._received) < LONGEST_MESSAGE and (data := self._connection.recv(2**18)):
                self._received += data
        except BlockingIOError:
            return
        except ConnectionError:
            pass
        self.is_closed = True

    def _reply(self, message: dict[str, Any]) -> Reply:
        if message["problem"]:
            return Reply(Graded(problem=_text(message["problem"], NOTE_KEPT)), {})
        sent = {each["exercise"]: each for each in message["marks"]}
        marks = []
        failed_cases = {}
        for name in self._names:
            exercise = self._exercises[name]
            mark = _mark(exercise, sent[name])
            # An older copy of the lesson has no cell for a step that carries no points.
            if mark.possible or mark.status != "not started":
                marks.append(mark)
            number = message["failed_cases"].get(name)
            if number in range(1, len(exercise.private_cases) + 1):
                failed_cases[name] = int(number)
        notes = [_text(note, NOTE_KEPT) for note in message["notes"][:MOST_NOTES]]
        return Reply(Graded(marks, notes), failed_cases)


def _mark(exercise: Exercise, sent: dict[str, Any]) -> Mark:
    """The mark, with no more points than the exercise has, and no more text than a sheet takes."""
    status = sent["status"]
    points: float | None = 0
    if status == "to be marked" and exercise.written:
        points = None
    elif status not in ("passed", "failed", "not started"):
        raise ValueError(status)
    elif not exercise.written and sent["points"] > 0:
        points = min(sent["points"], exercise.points)
    top_lines = "\n".join(sent["feedback"].split("\n")[:FEEDBACK_LINES])
    return Mark(
        exercise.notebook,
        exercise.name,
        status,
        points,
        exercise.points,
        feedback=_text(sent["feedback"], min(len(top_lines), FEEDBACK_KEPT)),
        mistake=_text(sent["mistake"], NOTE_KEPT) if sent["mistake"] else None,
        written=None if sent["written"] is None else _text(sent["written"].strip(), WRITTEN_KEPT),
        pictures=tuple(url for url in sent["pictures"] if PICTURE.fullmatch(url)),
        source=_text(sent["source"], WRITTEN_KEPT),
        screens=screens_from(sent["screens"], lambda text: _text(text, NOTE_KEPT)),
        symptoms=_symptoms(Symptoms(*sent["symptoms"])),
    )


def _symptoms(sent: Symptoms) -> Symptoms:
    return Symptoms(
        _text(sent.case, FEEDBACK_KEPT),
        _text(sent.results, NOTE_KEPT),
        tuple(_text(name, NOTE_KEPT) for name in sent.names[:MOST_NOTES]),
        sent.edit if sent.edit in QUESTIONS else "",
        bool(sent.is_knock_on),
    )


def _text(text: str, limit: int) -> str:
    return shortened(text, limit).replace("\0", "").encode(errors="replace").decode()
