"""The autograder zip, run as Gradescope runs it, under a temporary root."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from labkit.cli import main
from tests.grading.handing_in import FACTORIAL, OWN_ANSWER, OWN_EXERCISE, POWER, Notebook, lay_out

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Linux")


def autograde(root, files, *options):
    assert main(["gradescope", "--out", str(root / "autograder.zip"), *options]) == 0
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        for info in archive.infolist():
            Path(archive.extract(info, root / "source")).chmod(info.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    lay_out(root / "submission", files)
    # This Python stands in for the one that setup.sh installs, which needs the network.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run([root / "run_autograder"], env=os.environ | {"PATH": path}, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


def test_it_marks_with_the_labkit_that_it_carries(tmp_path):
    tell = "import labkit\ndef power(x, n):\n    raise ValueError(labkit.__file__)"
    notebook = Notebook(factorial=FACTORIAL, power=tell, definitions="definitions = 'My words.'")
    results = autograde(tmp_path, {"renamed.ipynb": notebook})
    tests = {test["name"].split()[-1]: test for test in results["tests"]}
    assert results["score"] == sum(test["score"] for test in tests.values()) == 3
    assert (tests["factorial"]["status"], tests["power"]["status"]) == ("passed", "failed")
    assert str(Path("source", "labkit", "__init__.py")) in tests["power"]["output"]
    assert "My words." in tests["definitions"]["output"]
    assert sum(test["max_score"] for test in tests.values()) == 22

    source = tmp_path / "source"
    assert len(list((source / "labkit" / "_data" / "cards").iterdir())) == 53
    assert not list(source.rglob("solutions"))
    assert "psutil" in (source / "requirements.txt").read_text(encoding="utf-8")
    subprocess.run(["bash", "-n", source / "setup.sh"], check=True)


def test_it_carries_a_teachers_own_exercises(tmp_path):
    mine = lay_out(tmp_path, {"mine.py": OWN_EXERCISE}) / "mine.py"
    results = autograde(tmp_path, {"x.ipynb": OWN_ANSWER}, "--exercises", str(mine))
    assert results["score"] == 1.5


@pytest.mark.parametrize(
    ("content", "words"), [(b"{", "this 0 is not a mark"), (Notebook(), "No notebook to grade")]
)
def test_it_says_why_there_are_no_points(tmp_path, content, words):
    results = autograde(tmp_path, {"lab.ipynb": content}, "--notebook", "04")
    assert (results["score"], results["tests"]) == (0, [])
    assert words in results["output"]


def test_it_carries_her_course_with_its_private_cases(tmp_path):
    toml = b'private = ["p/cases.py"]\n[points]\npower = 7\n'
    toml += b'[by_hand.style]\nabout = "power"\npoints = 4'
    cases = b"CASES = {'factorial': [(53,)]}"
    course = lay_out(tmp_path / "mine", {"fall.toml": toml, "p/cases.py": cases}) / "fall.toml"
    short = FACTORIAL.replace("\n", "\n    assert n < 50\n")
    notebook = Notebook(factorial=short, power=POWER)
    results = autograde(tmp_path, {"a.ipynb": notebook}, "--course", str(course))
    tests = {test["name"].split()[-1]: test for test in results["tests"]}
    assert results["score"] == 7
    assert "further case number 1" in tests["factorial"]["output"]
    assert (tests["style"]["max_score"], tests["definitions"]["max_score"]) == (0, 0)
    assert tests["style"]["output"] == "Your teacher will mark your power, out of 4."
