"""A notebook runs among the student's own files, and those that the teacher hands out."""

import pytest

from labkit.course import load_course
from labkit.grading.running.folder import lay_out
from tests.grading.handing_in import RECURSION, Notebook
from tests.grading.handing_in import lay_out as write_files
from tests.grading.running.works import USES_ONE, course_in, grade_one, grade_table, passed


def test_no_name_in_a_zip_leads_out_of_the_students_folder(tmp_path):
    names = ["../a", "C:/b", "c\\..\\..\\d", "e\0", "f" * 300, "/etc/i", "j\ud800", "nul", "g"]
    notebook = Notebook.of_cells().beside(dict.fromkeys([*names, "g/h", "k/" * 3000], b"x"))
    notebook.path = "../../lab.ipynb"
    store = write_files(tmp_path / "store", {"empty": b""})
    home = tmp_path / "home"
    folder = lay_out(notebook.work(store), {}, home)
    assert folder.resolve().is_relative_to(home.resolve() / "work")
    assert {path.name for path in tmp_path.iterdir()} == {"store", "home"}
    assert sum(path.is_file() for path in home.rglob("*")) == len(names) + 1


def test_each_student_has_a_parent_folder_of_their_own(tmp_path):
    uses_tools = ["import sys\nsys.path.append('..')\nfrom tools import ONE", USES_ONE]
    inner = Notebook.of_cells(*uses_tools).beside({"tools.py": b"ONE = 1"})
    inner.path = "week 5/lab.ipynb"
    table = {
        "writes": Notebook.of_cells("%%writefile ../tools.py\nONE = 1", *uses_tools),
        "has none": Notebook.of_cells(*uses_tools),
        "handed it in": inner,
    }
    graded = grade_table(tmp_path, table, workers=1)
    assert [passed(each) for each in graded.values()] == [{"factorial"}, set(), {"factorial"}]


def test_the_teachers_files_are_there_unless_the_student_hands_in_their_own(tmp_path):
    given = {"data/one.txt": "1", "helper.py": "ZERO = 0"}
    course = course_in(tmp_path / "course", 'files = ["data", "helper.py"]', given)
    cells = ["from helper import ZERO\nONE = ZERO + int(open('data/one.txt').read())", USES_ONE]
    own = Notebook.of_cells(*cells).beside({"data/one.txt": b"0"})
    graded = grade_table(tmp_path, {"ada": Notebook.of_cells(*cells), "bob": own}, course)
    assert (passed(graded["ada"]), passed(graded["bob"])) == ({"factorial"}, set())


READS_ITS_FILES = """
from pathlib import Path
from labkit.exercises import Exercise, register

HERE = Path(__file__).parent

def cases():
    return [(int(file.read_text()),) for file in HERE.glob("*.case")]

def twice(n):
    return n * {factor}

register(Exercise(name="twice", notebook="extra", points=1, solution=twice, cases=cases))
"""


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_teachers_exercise_reads_its_own_files(tmp_path, is_listed):
    factor = "int((HERE / 'two').read_text())" if is_listed else 2
    files = {"extra.py": READS_ITS_FILES.format(factor=factor), "a.case": "3", "two": "2"}
    course = course_in(tmp_path, 'exercises = ["extra.py"]\nfiles = ["a.case", "two"]', files)
    if not is_listed:
        course = load_course(None, [tmp_path / "extra.py"])
    right = Notebook.of_cells("import extra", "def twice(n): return n + n", lesson="extra")
    wrong = Notebook.of_cells("def twice(n): return n", lesson="extra")
    graded = grade_table(tmp_path, {"right": right, "wrong": wrong}, course)
    assert (passed(graded["right"]), passed(graded["wrong"])) == ({"twice"}, set())


def test_an_exercise_that_the_student_registers_again_keeps_the_teachers_check(tmp_path):
    easier = "from labkit.exercises import Exercise, register\n"
    easier += f"register(Exercise(name='factorial', notebook={RECURSION!r}, points=9, "
    easier += "solution=lambda n: 1, cases=lambda: [(0,)]))"
    notebook = Notebook.of_cells(easier, "def factorial(n): return 1")
    assert passed(grade_one(tmp_path, notebook)) == set()
