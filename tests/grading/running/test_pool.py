"""Code that nothing inside its process can stop costs only the step that it is in."""

import json
import os
import sys
import tempfile
import time
from contextlib import closing
from socket import socketpair

import psutil
import pytest

from labkit.exercises.current import current_course
from labkit.grading.marks import GradingError
from labkit.grading.running import job, watching
from labkit.grading.running.confining import kernel, process
from labkit.grading.running.messages import Inbox
from labkit.grading.running.pool import grade_works
from labkit.grading.running.task import Task
from tests.grading.handing_in import FACTORIAL, POWER, Notebook
from tests.grading.running.works import USES_ONE, course_in, grade_one, grade_table, mark_of, passed

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
forked = pytest.mark.skipif(watching.START_METHOD != "fork", reason="patches the worker")
IMPORTS = "import os, subprocess, threading, time"


def power_that(line):
    return Notebook.of_cells(IMPORTS, f"def power(x, n):\n    {line}", FACTORIAL)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


ENDINGS = {
    "os._exit(1)": "crashed Python",
    "os.abort()": "crashed Python",
    "sum(range(10**15))": "still running after 1 seconds",
    "threading.Event().wait()": "still running after 1 seconds",
    "list(range(10**8))": "MB of memory",
}
STARVED = "for _ in range(8 * ((x, n) == (0, 13))): threading.Event().wait(0.2); sum(range(10**6))"
SLOW_ONE = "ONE = time.sleep(0.4) or 1"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    table = {line: power_that(line) for line in ENDINGS}
    table["starved"] = power_that(f"{STARVED}\n    return x * power(x, n - 1) if n else 1")
    table["endless"] = Notebook.of_cells(f"{POWER}\nwhile True: pass\n{FACTORIAL}")
    table["slow"] = Notebook.of_cells(IMPORTS, SLOW_ONE, USES_ONE)
    table["endless summary"] = Notebook.of_cells(
        "from labkit import summary", FACTORIAL, "while True: summary('05_recursion')"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(watching, "MEMORY_LIMIT", psutil.Process().memory_info().rss + 100_000_000)
        return grade_table(tmp_path_factory.mktemp("store"), table, seconds=1)


@pytest.mark.parametrize("line", ENDINGS)
def test_an_answer_that_ends_its_process(graded, line):
    assert passed(graded[line]) == {"factorial"}
    assert ENDINGS[line] in mark_of(graded[line], "power").feedback
    assert ENDINGS[line] in graded[line].notes[0]


def test_time_in_which_the_worker_gets_little_of_the_processor_is_not_counted(graded):
    assert passed(graded["starved"]) == {"power", "factorial"}


def test_an_endless_statement_is_left_out(graded):
    assert passed(graded["endless"]) == {"power", "factorial"}
    assert graded["endless"].notes == [
        "In 05_recursion, code cell 1, line 3 was still running after 1 seconds, and was left out."
    ]
    assert passed(graded["endless summary"]) == {"factorial"}


def test_a_slow_statement_that_an_answer_needs_gets_all_its_time(graded):
    assert (passed(graded["slow"]), graded["slow"].notes) == ({"factorial"}, [])


def test_an_endless_statement_that_no_answer_needs_is_not_waited_for(tmp_path):
    notebook = Notebook.solved("05_recursion").add("import time\ntime.sleep(600)")
    assert "after 0.5 seconds" in grade_one(tmp_path, notebook, seconds=5).notes[0]


def test_a_cell_that_mostly_sleeps_does_not_hold_up_the_class(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "SLOWEST_PACE", 1)
    animation = "import time\nwhile True:\n    time.sleep(0.3)\n    sum(range(10**6))"
    graded = grade_one(tmp_path, Notebook.of_cells(animation, POWER), seconds=1)
    assert passed(graded) == {"power"} and "was still running" in graded.notes[0]


def test_a_notebook_that_keeps_crashing_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(job, "MOST_STOPS", 1)
    graded = grade_one(tmp_path, Notebook.of_cells(IMPORTS, "os._exit(1)", "os._exit(1)"))
    assert graded.marks == [] and graded.problem.endswith("crashed Python, time after time")


def test_a_worker_that_is_not_a_fork_has_the_same_course(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "START_METHOD", "spawn")
    settings = 'private = ["secret.py"]\n[points]\nfactorial = 7'
    course = course_in(tmp_path, settings, {"secret.py": "CASES = {'power': [(7919, 1)]}"})
    power = POWER.replace("return 1", "return 0 if x > 7000 else 1")
    graded = grade_one(tmp_path, Notebook.of_cells(power, FACTORIAL), course=course)
    assert mark_of(graded).points == 7
    assert "further case number 1" in mark_of(graded, "power").feedback


def test_work_is_taken_only_as_it_is_needed_and_closing_leaves_nothing(tmp_path, monkeypatch):
    (tmp_path / "homes").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "homes"))
    works = iter([Notebook.of_cells(FACTORIAL).work(tmp_path)] * 5)
    with closing(grade_works(current_course(), works, 1, 20)) as results:
        assert passed(next(results)) == {"factorial"}
    assert len(list(works)) == 3
    assert list((tmp_path / "homes").iterdir()) == []


def test_a_notebook_cannot_start_the_grader(monkeypatch):
    monkeypatch.setenv(process.IS_GRADING, "1")
    with pytest.raises(GradingError, match="again"):
        next(grade_works(current_course(), [], 1, 20))


def test_a_notebook_cannot_print(tmp_path, capfd):
    grade_one(tmp_path, Notebook.of_cells(IMPORTS, "os.write(1, b'noise')\nprint('noise')"))
    assert "noise" not in capfd.readouterr().out


@forked
def test_a_file_that_grows_for_ever_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "FILE_LIMIT", 2_000_000)
    line = "ONE = open('big', 'wb').writelines(iter(lambda: bytes(10**6), None))"
    assert "too large" in mark_of(grade_one(tmp_path, Notebook.of_cells(line, USES_ONE))).feedback


@pytest.mark.skipif(not kernel.is_available(), reason="no process can be started")
@pytest.mark.parametrize("is_detached", [True, False])
def test_no_child_is_left_behind(tmp_path, is_detached):
    start = f"subprocess.Popen(['sleep', '60'], start_new_session={is_detached})"
    notebook = Notebook.of_cells(IMPORTS, f"definitions = 'Process ' + str({start}.pid)")
    pid = int(mark_of(grade_one(tmp_path, notebook), "definitions").written.split()[1])
    wait_until(lambda: has_ended(pid))


GRADES_FOR_EVER = """
import sys, pathlib
from tests.grading.handing_in import *
from tests.grading.running.works import *
cell = "import time; open('../started', 'w').close(); time.sleep(600)"
grade_one(pathlib.Path(sys.argv[1]), Notebook.of_cells(cell), seconds=600)
"""


@posix_only
def test_a_grader_that_is_killed_leaves_no_worker(tmp_path):
    command = [sys.executable, "-c", GRADES_FOR_EVER, tmp_path]
    with psutil.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as grader:
        wait_until(lambda: list(tmp_path.glob("*/started")))
        workers = grader.children()
        grader.kill()
    assert workers
    wait_until(lambda: all(has_ended(worker.pid) for worker in workers))


def received(tmp_path, data):
    """What the grader makes of these bytes from a worker, and whether it stops listening."""
    task = Task(current_course(), Notebook().work(tmp_path), 20)
    graders_end, workers_end = socketpair()
    with graders_end, workers_end:
        inbox = Inbox(graders_end, task)
        workers_end.sendall(data)
        return inbox.latest(), inbox.is_closed


@pytest.mark.parametrize(("claimed", "given"), [(1e9, 3), (-5, 0), (float("nan"), 0)])
def test_a_worker_cannot_claim_more_than_an_exercise_has(tmp_path, claimed, given):
    mark = {"status": "passed", "points": claimed, "possible": 1e9, "feedback": "", "source": ""}
    mark |= {"mistake": None, "written": None, "pictures": ["https://example.invalid/a.png"]}
    mark |= {"symptoms": ["", "", [], "an invented edit", False]}
    screens = [["x" * 600, [[["row", "", "", "", 1]] * 61, ""]]] * 5
    names = [*current_course().lesson("05_recursion").exercises, "invented"]
    marks = [mark | {"exercise": name, "screens": []} for name in names]
    marks[names.index("power")]["screens"] = screens
    message = {"marks": marks, "notes": [], "problem": "", "failed_cases": {"power": 7919}}
    reply, _ = received(tmp_path, json.dumps(message).encode() + b"\n")
    power = mark_of(reply.graded, "power")
    assert (power.points, power.possible, power.pictures) == (given, 3, ())
    assert power.symptoms.edit == ""
    caption, screen = power.screens[0]
    assert (len(power.screens), len(caption), len(screen.parts)) == (4, 501, 60)
    assert mark_of(reply.graded, "definitions").points == 0
    assert "invented" not in repr(reply) and reply.failed_cases == {}


@pytest.mark.parametrize("data", [b"\x80\x04N.\n", b"7\n", b'{"marks": 1}\n', b"[" * 5000 + b"\n"])
def test_what_is_no_message_counts_as_a_crash(tmp_path, data):
    assert received(tmp_path, data) == (None, True)


def test_half_a_message_is_not_waited_for(tmp_path):
    assert received(tmp_path, b'{"step": ') == (None, False)
