"""Code that no guard can stop costs only the answer that it is in."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from labkit.grading.running import isolation, pool
from tests.grading.handing_in import (
    FACTORIAL,
    POWER,
    WRONG_FACTORIAL,
    Notebook,
    grade_one,
    lay_out,
    rows,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


def power_that(line):
    return f"import os, subprocess, sys, threading\ndef power(x, n):\n    {line}"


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


@pytest.mark.parametrize(
    ("line", "words", "timeout"),
    [
        ("os._exit(1)", "crashed Python", None),
        ("os.abort()", "crashed Python", None),
        ("sum(range(10**15))", "still running after 2 seconds", 2),
        ("threading.Event().wait()", "still running after 2 seconds", 2),
        ("list(range(10**8))", "MB of memory", None),
    ],
)
def test_an_answer_that_ends_its_process(tmp_path, monkeypatch, line, words, timeout):
    monkeypatch.setattr(pool, "MEMORY_LIMIT", psutil.Process().memory_info().rss + 100_000_000)
    notebook = Notebook(power=power_that(line), factorial=FACTORIAL)
    scores = grade_one(tmp_path, notebook, timeout=timeout)
    assert (scores["power"]["status"], scores["factorial"]["status"]) == ("failed", "passed")
    assert words in scores["power"]["note"]
    assert words in rows(tmp_path / "out" / "grades.csv")[0]["problem"]


def test_time_in_which_the_worker_gets_little_of_the_processor_is_not_held_against_her(tmp_path):
    starved = "for _ in range(15 * ((x, n) == (0, 13))): "
    starved += "threading.Event().wait(0.2); sum(range(10**6))"
    power = power_that(starved) + "\n    return x * power(x, n - 1) if n else 1"
    assert grade_one(tmp_path, Notebook(power=power), timeout=2)["power"]["status"] == "passed"


def test_a_cell_that_mostly_sleeps_does_not_hold_up_the_class(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "SLOWEST_PACE", 2)
    animation = "import time\nfor _ in range(30):\n    time.sleep(0.5)\n    sum(range(10**6))"
    notebook = Notebook(power=POWER, factorial=WRONG_FACTORIAL).add(animation)
    assert grade_one(tmp_path, notebook, timeout=2)["power"]["status"] == "passed"
    assert "was still running" in rows(tmp_path / "out" / "grades.csv")[0]["problem"]


@pytest.mark.parametrize("method", sorted({pool.START_METHOD, "spawn"}))
def test_a_needed_statement_that_ends_the_process_is_left_out(tmp_path, monkeypatch, method):
    monkeypatch.setattr(pool, "START_METHOD", method)
    notebook = Notebook(power=POWER, factorial=FACTORIAL.replace("return 1", "return ONE"))
    notebook.add("import os\nONE = 1\nos._exit(ONE)", before="factorial")
    scores = grade_one(tmp_path, notebook)
    assert (scores["power"]["status"], scores["factorial"]["status"]) == ("passed", "passed")
    assert "line 3 crashed Python" in rows(tmp_path / "out" / "grades.csv")[0]["problem"]


def test_her_code_has_a_folder_of_its_own_and_cannot_print(tmp_path, capfd):
    record = tmp_path / "folder"
    line = f"os.write(1, b'noise'); open({str(record)!r}, 'w').write(os.getcwd()); 1 / 0"
    grade_one(tmp_path, Notebook(power=power_that(line)))
    assert not Path(record.read_text(encoding="utf-8")).exists()
    assert "noise" not in capfd.readouterr().out


@posix_only
def test_a_file_that_grows_for_ever_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "FILE_LIMIT", 2_000_000)
    line = "open('big', 'wb').writelines(iter(lambda: bytes(10**6), None))"
    assert "too large" in grade_one(tmp_path, Notebook(power=power_that(line)))["power"]["note"]


@posix_only
@pytest.mark.parametrize(("detached", "then"), [(True, "1 / 0"), (False, "os._exit(1)")])
def test_no_child_is_left_behind(tmp_path, detached, then):
    record = tmp_path / "pids"
    start = f"subprocess.Popen(['sleep', '60'], start_new_session={detached})"
    line = f"print({start}.pid, file=open({str(record)!r}, 'a'), flush=True); {then}"
    grade_one(tmp_path, Notebook(power=power_that(line)))
    pids = [int(pid) for pid in record.read_text(encoding="utf-8").split()]
    assert pids
    wait_until(lambda: all(map(has_ended, pids)))


@posix_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_the_earlier_results_and_no_worker(tmp_path, how):
    grade_one(tmp_path, Notebook(factorial=FACTORIAL))
    before = {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}
    record = tmp_path / "pid"
    line = f"open({str(record)!r}, 'w').write(str(os.getpid())); threading.Event().wait()"
    lay_out(tmp_path / "new", {"a.ipynb": Notebook(), "b.ipynb": Notebook(power=power_that(line))})
    command = [sys.executable, "-m", "labkit", "grade", "new", "--out", "out"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        wait_until(lambda: record.exists() and record.stat().st_size)
        grader.send_signal(getattr(signal, how))
        assert b"Traceback" not in grader.communicate()[1]
    assert {path: path.read_bytes() for path in before} == before
    assert [path.name for path in (tmp_path / "out" / "feedback").iterdir()] == ["ada.html"]
    wait_until(lambda: has_ended(int(record.read_text(encoding="utf-8"))))
