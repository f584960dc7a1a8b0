"""What `labkit site` puts in a folder, and what it refuses. None of this needs a browser."""

import json
import shutil
import zipfile

import pytest

from labkit.cli import main
from labkit.course import load_course
from labkit.exercises.notebook_places import notebooks_folder
from labkit.handout.contents import handed_out_files
from labkit.handout.site.distribution import AT_START, LOCK, RUNTIME
from labkit.handout.site.publishing import MANIFEST
from labkit.handout.site.wheels import write_wheels
from tests.grading.handing_in import OWN_EXERCISE, RECURSION, Notebook, lay_out

constants = pytest.importorskip(
    "jupyterlite_pyodide_kernel.constants", reason='The site needs: pip install ".[site]"'
)

COURSE = {
    "course.toml": b"""# Zo is struggling.
notebooks = ["05"]
exercises = ["extra.py"]
files = ["lib"]
private = ["withheld.py"]
""",
    "extra.py": OWN_EXERCISE,
    "lib/plots.py": b"import matplotlib",
    "withheld.py": b"CASES = {'power': [(987654321, 2)]}",
    f"{RECURSION}.ipynb": Notebook(),
    f"solutions/{RECURSION}.ipynb": Notebook(f"solutions/{RECURSION}").add("'her own solution'"),
}


def lock_file(python=constants.PYODIDE_PYTHON_VERSION):
    packages = {
        name: {"file_name": f"{name}.zip", "imports": [name], "depends": []}
        for name in [*AT_START, "numpy", "pillow", "matplotlib", "kiwisolver", "scipy"]
    }
    packages["matplotlib"]["depends"] = ["kiwisolver"]
    return json.dumps({"info": {"python": f"{python}.0"}, "packages": packages}).encode()


@pytest.fixture
def pyodide(tmp_path):
    """It has Pyodide's shape, and cannot run."""
    archives = [each["file_name"] for each in json.loads(lock_file())["packages"].values()]
    files = dict.fromkeys([*RUNTIME, *archives], b"") | {LOCK: lock_file()}
    return lay_out(tmp_path / "pyodide", files)


@pytest.fixture
def build(tmp_path, pyodide, monkeypatch):
    """Runs the command in her course's folder, to write tmp_path/site."""
    monkeypatch.chdir(lay_out(tmp_path / "course", COURSE))
    return lambda source=pyodide: main(["site", "../site", "--pyodide", str(source)])


@pytest.fixture
def quickly(monkeypatch):
    """For tests of what labkit does before and after JupyterLite, which takes seconds."""

    def stand_in(source, target, kernel):
        shutil.copytree(source / "files", target / "files")
        lay_out(target, {"index.html": b"", "lab/index.html": b"<body></body>"})

    monkeypatch.setattr("labkit.handout.site.building.run_jupyterlite", stand_in)


def contents(folder):
    """Every file by its path, with those inside wheels."""
    files = {}
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        files[name] = path.read_bytes()
        if path.suffix == ".whl":
            with zipfile.ZipFile(path) as wheel:
                files |= {f"{name}/{inner}": wheel.read(inner) for inner in wheel.namelist()}
    return files


def test_the_site_has_her_hand_out_and_no_solution_of_hers_or_private_case(build, tmp_path):
    assert build() == 0
    files = contents(tmp_path / "site")
    given = {name.removeprefix("files/") for name in files if name.startswith("files/")}
    assert given == {f"{RECURSION}.ipynb", "course.toml", "extra.py", "lib/plots.py"}
    lesson = json.loads((notebooks_folder() / f"{RECURSION}.ipynb").read_bytes())
    lesson["metadata"]["labkit_course"] = True
    assert json.loads(files[f"files/{RECURSION}.ipynb"]) == lesson
    assert any(name.endswith(".whl/labkit/exercises/checking.py") for name in files)
    notebooks = [name for name in files if name.endswith(".ipynb")]
    assert {name.split(".whl/")[-1] for name in notebooks if "jupyter-lite" not in name} == {
        f"files/{RECURSION}.ipynb",
        f"labkit/_data/notebooks/solutions/{RECURSION}.ipynb",  # Only the lines for its puzzles.
    }
    secrets = [b"### BEGIN SOLUTION", b"her own solution", b"987654321, 2", b"Zo is struggling"]
    # starters.py, which the site's updates need, spells out the marker of a solution.
    for secret in [*secrets, b"A loop repeats the same steps"]:
        holders = [name for name in files if secret in files[name]]
        assert [name for name in holders if not name.endswith("labkit/handout/starters.py")] == []


def test_with_puzzles_off_the_wheel_has_no_lines_for_them(tmp_path):
    course = load_course(lay_out(tmp_path, {"course.toml": b"puzzles = false"}) / "course.toml")
    write_wheels(tmp_path, course, handed_out_files(course))
    assert [name for name in contents(tmp_path) if name.endswith(".ipynb")] == []


def test_a_new_version_replaces_only_our_files_and_bundles_only_what_is_used(
    build, quickly, tmp_path, pyodide, capsys
):
    def bundled():
        return {path.stem for path in site.glob("python/*.zip")} - {*AT_START, "python_stdlib"}

    site = lay_out(tmp_path / "site", {".git/HEAD": b"hers"})
    assert build(tmp_path) == 0  # The folder that Pyodide's archive was unpacked in.
    assert bundled() == {"numpy", "pillow", "matplotlib", "kiwisolver"}
    assert "lacks" not in capsys.readouterr().out
    lay_out(site, {"CNAME": b"hers"})
    lay_out(tmp_path / "course", {"course.toml": b'notebooks = ["04"]'})
    (pyodide / "pillow.zip").unlink()
    assert build() == 0
    assert bundled() == {"numpy"} and "lacks pillow" in capsys.readouterr().out
    assert {path.name for path in site.glob("files/**/*.*")} == {
        "04_acey_deucy.ipynb",
        "course.toml",
    }
    assert (site / "CNAME").read_bytes() == (site / ".git/HEAD").read_bytes() == b"hers"


@pytest.mark.parametrize(
    ("hers", "words"),
    [
        ({"site/index.html": b"hers"}, "holds files, and is not a labkit site"),
        ({"site": b"hers"}, "is a file"),
        ({f"site/{MANIFEST}": b"", "site/index.html": b"hers"}, "index.html is not labkit's"),
        ({"course/lib/copy.py": COURSE["withheld.py"]}, "holds private cases"),
        ({"course/course.toml": b"notebooks = []"}, "hands out no notebooks"),
        ({f"pyodide/{LOCK}": b"<html>"}, "--pyodide needs the full Pyodide"),
        ({f"pyodide/{LOCK}": b"[]"}, "it lists no packages"),
        ({f"pyodide/{LOCK}": lock_file("3.9")}, "it is for Python 3.9.0"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(
    build, quickly, tmp_path, capsys, hers, words
):
    before = contents(lay_out(tmp_path, hers))
    assert build() == 1
    assert words in capsys.readouterr().err and contents(tmp_path) == before


@pytest.mark.parametrize("path", ["nowhere", "course", "pyodide/pyodide.mjs"])
def test_a_path_that_is_not_pyodide_is_refused(build, tmp_path, capsys, path):
    assert build(tmp_path / path) == 1
    assert f"Could not read {tmp_path / path / LOCK}" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_pyodide_with_no_packages_is_refused(build, pyodide, capsys):
    for name in AT_START:
        (pyodide / f"{name}.zip").unlink()
    assert build() == 1
    assert "lacks ipython, jedi, micropip. --pyodide needs the full" in capsys.readouterr().err
