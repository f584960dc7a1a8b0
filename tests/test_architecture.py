"""The code keeps to what docs/contributing.md, docs/api.md and docs/teaching.md say of it."""

import ast
import importlib
import re
import sys
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from labkit.exercises.current import current_course

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "labkit"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def imports_of(path):
    """Every name that a file imports, in full, also inside its functions."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def uses_within(folder):
    """For each module and subfolder of a folder, the others there that it imports."""
    prefix = f"{module_name(folder)}."
    uses = {}
    for path in folder.rglob("*.py"):
        part = path.relative_to(folder).parts[0].removesuffix(".py")
        if not part.startswith("__"):
            inside = [name for name in imports_of(path) if name.startswith(prefix)]
            others = {name.removeprefix(prefix).split(".")[0] for name in inside} - {part}
            uses[part] = uses.get(part, set()) | others
    return uses


def layers_under(heading):
    section = page("contributing.md").split(f"# {heading}\n")[1].split("\n#")[0]
    layers = {}
    for layer, parts in re.findall(r"^\| (\d) \| (.*?) \|", section, re.MULTILINE):
        layers |= dict.fromkeys(re.findall(r"`(\w+)", parts), int(layer))
    return layers


@pytest.mark.parametrize(
    ("heading", "folder"), [("Layers", PACKAGE), ("Inside grading", PACKAGE / "grading")]
)
def test_imports_point_only_to_lower_layers(heading, folder):
    layers, uses = layers_under(heading), uses_within(folder)
    assert layers.keys() == uses.keys()
    for part, others in uses.items():
        assert [other for other in others if layers[other] >= layers[part]] == [], part


def test_in_no_folder_do_two_parts_import_each_other():
    for package_file in PACKAGE.rglob("__init__.py"):
        uses = uses_within(package_file.parent)
        assert set(TopologicalSorter(uses).static_order()) >= set(uses)


def test_the_framework_knows_no_lesson():
    """It may give a name as an example inside a message, but never acts on one."""
    course = current_course()
    names = {*course.lessons, *(exercise.name for exercise in course.exercises)}
    for part in ("tracing", "views", "exercises", "measuring", "handout", "grading"):
        for path in (PACKAGE / part).rglob("*.py"):
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
            assert texts & names == set(), path
            of_the_course = {name for name in imports_of(path) if name.startswith("labkit.course")}
            assert of_the_course <= {"labkit.course.load_course"}, path


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    def plain(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    def undeclared(folder, requirements):
        tops = {name.split(".")[0] for path in folder.rglob("*.py") for name in imports_of(path)}
        outside = tops - sys.stdlib_module_names - {"labkit", "start", "tests"}
        homes = packages_distributions()
        return {plain(homes.get(top, [top])[0]) for top in outside} - set(map(plain, requirements))

    assert undeclared(PACKAGE, project["dependencies"]) == set()
    for_tests = project["dependencies"] + project["optional-dependencies"]["test"]
    assert undeclared(ROOT / "tests", for_tests) == set()


def test_a_class_name_means_one_thing():
    source = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    names = Counter(re.findall(r"^class _?(\w+)", source, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("module", ["", ".widgets", ".blackjack", ".yoda", ".exercises"])
def test_every_public_name_is_documented(module):
    section = page("api.md").split(f"## `labkit{module}`\n")[1].split("\n## ")[0]
    public = importlib.import_module(f"labkit{module}").__all__
    assert [name for name in public if not re.search(rf"`{name}\b", section)] == []


def test_the_teachers_page_has_the_real_points():
    stated = re.findall(r"`(\w+)` (\d+)(?:,| \|)", page("teaching.md"))
    assert {name: int(points) for name, points in stated} == {
        exercise.name: exercise.points for exercise in current_course().exercises
    }


def github_anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_between_the_pages_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), f"{path.name} links to {file}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [github_anchor(heading) for heading in headings]
