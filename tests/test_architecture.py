"""The code keeps to what docs/architecture.md, docs/api.md and docs/teachers.md say of it."""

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


def imported_parts(path):
    return [name.split(".")[1] for name in imports_of(path) if name.startswith("labkit.")]


def test_imports_point_only_to_lower_layers():
    rows = re.findall(r"^\| (\d) \| (.*?) \|", page("architecture.md"), re.MULTILINE)
    layers = {part: int(layer) for layer, parts in rows for part in re.findall(r"\w+", parts)}
    upward = []
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if not part.startswith("__"):
            others = set(imported_parts(path)) - {part}
            upward += [(path.name, other) for other in others if layers[other] >= layers[part]]
    assert upward == []


def test_no_modules_import_each_other():
    modules = {
        ".".join(p.relative_to(ROOT).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")
    }
    needs = {
        module: modules.keys() & {n for i in imports_of(path) for n in (i, i.rpartition(".")[0])}
        for module, path in modules.items()
    }
    assert set(TopologicalSorter(needs).static_order()) == set(modules)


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
    stated = re.findall(r"`(\w+)` (\d+)(?:,| \|)", page("teachers.md"))
    assert {name: int(points) for name, points in stated} == {
        exercise.name: exercise.points for exercise in current_course().exercises
    }


def github_anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def test_links_between_the_pages_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), f"{path.name} links to {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [github_anchor(heading) for heading in headings]
