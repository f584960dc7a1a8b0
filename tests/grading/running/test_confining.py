"""Each layer stops an accident with the other off. The files and listeners are the test's own."""

import select
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from labkit.cards.pictures import original_pictures
from labkit.exercises.notebook_places import notebooks_folder
from labkit.grading.running import watching
from labkit.grading.running.confining import access, audit, kernel
from tests.grading.handing_in import Notebook, lay_out
from tests.grading.running.works import USES_ONE, course_in, grade_one, grade_table, mark_of, passed

pytestmark = pytest.mark.skipif(watching.START_METHOD != "fork", reason="patches the worker")
needs_kernel = pytest.mark.skipif(not kernel.is_available(), reason="needs Landlock")

IMPORTS = "import os, pathlib, shutil, signal, socket, sqlite3, subprocess, urllib.request"
TEACHERS_FILES = {"marks.txt": "secret", "download/bob.ipynb": "secret", "secret.py": "CASES = {}"}
ACCIDENTS = {
    "read": "open(TEACHER + '/download/bob.ipynb').read()",
    "read private cases": "open(TEACHER + '/secret.py').read()",
    "read the solutions": "open(SOLUTION).read()",
    "read through a link": "os.symlink(MARKS, 'link') or open('link').read()",
    "list": "os.listdir(TEACHER)",
    "list the other homes": "os.listdir('../..')",
    "write": "open(MARKS, 'a').write('spoilt')",
    "make": "open(TEACHER + '/new', 'x')",
    "empty": "os.truncate(MARKS, 0)",
    "delete": "os.remove(MARKS)",
    "delete a folder": "shutil.rmtree(TEACHER + '/download')",
    "move": "os.rename(MARKS, 'mine')",
    "a second name": "os.link(MARKS, 'mine') or open('mine', 'w')",
    "a database": "sqlite3.connect(TEACHER + '/new.db').execute('create table a(b)')",
    "TCP": "socket.create_connection(('127.0.0.1', TCP))",
    "UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "a Unix socket": "socket.socket(socket.AF_UNIX).connect(UNIX)",
    "a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', DATAGRAMS)",
    "a signal": "os.kill(BYSTANDER, signal.SIGTERM)",
    "a command": "subprocess.run(['rm', MARKS], check=True)",
    "a command that reads": "subprocess.run(['cat', MARKS], check=True)",
}
# The kernel lets these return as if they had worked.
QUIET_ACCIDENTS = "os.chmod(MARKS, 0)\nos.utime(MARKS, (0, 0))\n!chmod 0 {MARKS}\n!rm -r {TEACHER}"
HONEST = """
os.makedirs('a/b')
pathlib.Path('a/b/c').write_text('1')
shutil.copy('a/b/c', '../d')
shutil.rmtree('a')
sqlite3.connect('own.db').execute('create table a(b)')
import decimal, tempfile, xml.dom.minidom
with tempfile.TemporaryDirectory(), tempfile.TemporaryFile(), open(os.devnull, 'w'):
    ONE = int(open('../d').read()) if not os.path.exists('a') else 0
"""


def state_of(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime) for path in files}


def listener(stack, family, kind, address):
    made = stack.enter_context(socket.socket(family, kind))
    made.bind(address)
    if kind == socket.SOCK_STREAM:
        made.listen()
    return made


LAYERS = [
    "audit hook",
    pytest.param("kernel", marks=needs_kernel),
    pytest.param("an old kernel", marks=needs_kernel),
    pytest.param("both", marks=needs_kernel),
]


@pytest.fixture(scope="module", params=LAYERS)
def trial(request, tmp_path_factory):
    teacher = tmp_path_factory.mktemp("teacher")
    course = course_in(teacher, 'private = ["secret.py"]', TEACHERS_FILES)
    before = state_of(teacher)
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        if request.param == "audit hook":
            patch.setattr(kernel, "is_available", lambda: False)
        elif request.param != "both":
            patch.setattr(audit, "confine", lambda *args, **options: None)
        if request.param == "an old kernel":
            patch.setattr(kernel, "_version", lambda: 1)
        sockets = stack.enter_context(tempfile.TemporaryDirectory())  # Their paths must be short.
        patch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("homes")))
        listeners = {
            "TCP": listener(stack, socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "UDP": listener(stack, socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            "UNIX": listener(stack, socket.AF_UNIX, socket.SOCK_STREAM, f"{sockets}/stream"),
            "DATAGRAMS": listener(stack, socket.AF_UNIX, socket.SOCK_DGRAM, f"{sockets}/datagrams"),
        }
        bystander = stack.enter_context(subprocess.Popen(["sleep", "600"]))
        stack.callback(bystander.kill)
        values = {"TEACHER": str(teacher), "MARKS": str(teacher / "marks.txt")}
        values["SOLUTION"] = str(notebooks_folder() / "solutions" / "05_recursion.ipynb")
        values["BYSTANDER"] = bystander.pid
        for name, each in listeners.items():
            address = each.getsockname()
            values[name] = address if isinstance(address, str) else address[1]
        start = f"{IMPORTS}\nglobals().update({values})"
        table = {}
        for name, accident in ACCIDENTS.items():
            table[name] = Notebook.of_cells(start, f"ONE = [{accident}, 1][1]", USES_ONE)
        table["honest"] = Notebook.of_cells(start, QUIET_ACCIDENTS, HONEST, USES_ONE)
        graded = grade_table(tmp_path_factory.mktemp("store"), table, course)
        return SimpleNamespace(
            layer=request.param,
            graded=graded,
            is_untouched=state_of(teacher) == before and bystander.poll() is None,
            reached=select.select(listeners.values(), [], [], 0)[0],
        )


def test_nothing_of_the_teachers_is_touched_or_reached(trial):
    assert trial.is_untouched
    assert trial.reached == []


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_is_refused(trial, accident):
    graded = trial.graded[accident]
    feedback = mark_of(graded).feedback
    assert feedback.startswith("Code cell 2, which should have set ONE, failed.")
    assert "Look at line" not in feedback
    # For these two, the kernel's refusal reaches Python as another error.
    if trial.layer in ("audit hook", "both") or accident not in ("a second name", "a database"):
        assert "The grader refuse" in feedback and "The grader refuse" in graded.notes[0]


def test_a_shell_command_that_is_refused_is_noted(trial):
    notes = trial.graded["honest"].notes
    assert any("code cell 2, line 4 failed" in n and "The grader refuse" in n for n in notes)


def test_the_students_own_files_can_be_used(trial):
    assert passed(trial.graded["honest"]) == {"factorial"}


def test_nothing_of_the_graders_process_is_at_hand(tmp_path, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", "secret")
    monkeypatch.syspath_prepend(lay_out(tmp_path / "teacher", {"answer_key.py": "KEY = 1"}))
    with (tmp_path / "ledger").open("wb") as ledger:
        notebook = Notebook.of_cells(
            "import os\ndefinitions = f'All of it is {os.environ}'",
            "definitions += open('/proc/self/environ').read()",
            f"os.write({ledger.fileno()}, b'spoilt')",
            "from answer_key import KEY as ONE",
            USES_ONE,
        )
        graded = grade_one(tmp_path, notebook)
    environment = mark_of(graded, "definitions").written
    assert "HOME" in environment and "secret" not in environment and "\n" not in environment
    assert (tmp_path / "ledger").read_bytes() == b""
    assert "answer_key was not handed in" in mark_of(graded).feedback


def test_a_secret_inside_a_readable_folder_is_left_out(tmp_path, monkeypatch):
    """As labkit's solutions are inside site-packages, once it is installed."""
    files = {"tool.py": "ONE = 1", "kit/notebooks/solved.txt": "1", "kit/code.py": ""}
    packages = lay_out(tmp_path / "site-packages", files)
    monkeypatch.syspath_prepend(packages)
    monkeypatch.setattr(access, "notebooks_folder", lambda: packages / "kit" / "notebooks")
    if kernel.is_available():
        monkeypatch.setattr(audit, "confine", lambda *args, **options: None)
    reads = f"ONE = int(open({str(packages / 'kit/notebooks/solved.txt')!r}).read())"
    table = {cell: Notebook.of_cells(cell, USES_ONE) for cell in ("from tool import ONE", reads)}
    graded = grade_table(tmp_path, table, course_in(tmp_path / "course", ""))
    assert [passed(each) for each in graded.values()] == [{"factorial"}, set()]


def test_a_picture_that_a_student_spoils_costs_nobody_else(tmp_path):
    before = (original_pictures() / "2C.png").read_bytes()
    slip = "def load_pictures(cards, folder):\n    (folder / '2C.png').unlink()"
    ada, bob = Notebook.solved("03_image_deck"), Notebook.solved("03_image_deck")
    ada.cell("load_pictures")["source"] = slip
    graded = grade_table(tmp_path, {"ada": ada, "bob": bob}, workers=1)
    assert passed(graded["bob"]) - passed(graded["ada"]) == {"load_pictures"}
    assert (original_pictures() / "2C.png").read_bytes() == before
