"""The code keeps to what docs/architecture.md, docs/api.md and docs/teachers.md say of it."""

import ast
import importlib
import re
from pathlib import Path

import pytest

from labkit.exercises.catalog import CATALOG

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "labkit"


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("labkit."))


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


@pytest.mark.parametrize("module", ["", ".widgets", ".blackjack", ".yoda", ".exercises"])
def test_every_public_name_is_documented(module):
    section = page("api.md").split(f"## `labkit{module}`\n")[1].split("\n## ")[0]
    public = importlib.import_module(f"labkit{module}").__all__
    assert [name for name in public if not re.search(rf"`{name}\b", section)] == []


def test_the_teachers_page_has_the_real_points():
    stated = re.findall(r"`(\w+)` (\d+)(?:,| \|)", page("teachers.md"))
    assert {name: int(points) for name, points in stated} == {
        exercise.name: exercise.points for exercise in CATALOG.exercises
    }


def test_links_between_the_pages_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), f"{path.name} links to {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
