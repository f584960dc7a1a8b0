"""labkit's own files and requirements, for packing it to run on another machine."""

import re
import tomllib
from importlib import metadata
from pathlib import Path

import labkit
from labkit.cards.pictures import original_pictures
from labkit.exercises.notebook_places import notebooks_folder


def requirements() -> list[str]:
    """The packages that labkit needs where it does not have to open JupyterLab."""
    project = notebooks_folder().parent / "pyproject.toml"
    if project.is_file():  # a checkout, which may have moved on since it was installed
        needed = tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"]
    else:
        needed = metadata.requires("labkit") or []
    return [line for line in needed if not re.search("extra ==|^jupyterlab", line)]


def package_files() -> dict[str, Path]:
    """labkit as its wheel lays it out, less the solutions, whether from a wheel or a checkout."""
    package = Path(labkit.__file__).parent
    files = {
        file.relative_to(package.parent).as_posix(): file
        for file in sorted(package.rglob("*"))
        if file.is_file() and not {"__pycache__", "_data"} & set(file.relative_to(package).parts)
    }
    files |= {f"labkit/_data/cards/{f.name}": f for f in original_pictures().glob("*.png")}
    files |= {f"labkit/_data/notebooks/{f.name}": f for f in notebooks_folder().glob("*.ipynb")}
    return files
