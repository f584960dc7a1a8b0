"""Packs labkit, and the libraries that Pyodide lacks, as wheels for the browser."""

import io
import zipfile
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any

import labkit
from labkit.cards.pictures import original_pictures
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import notebooks_folder
from labkit.exercises.puzzle.solutions import cut_down
from labkit.handout.contents import Files

Package = dict[str, Any]  # An entry in Pyodide's lock file.

# Packed as they are installed here, so that each matches its half in the page.
LIBRARIES = ["anywidget", "comm", "ipywidgets", "lazy_loader", "psygnal", "typing_extensions"]
LIBRARIES += ["beautifulsoup4", "soupsieve"]  # To read course.toml.
STARTUP = "labkit_startup.py"
_KERNEL = "labkit/handout/site/kernel.py"


def write_wheels(folder: Path, course: Course, handed_out: Files) -> dict[str, Package]:
    """Write the wheels, and give their entries for the lock file."""
    contents = {name: _library_files(name) for name in LIBRARIES}
    contents["labkit"] = _labkit_files() | _puzzle_files(course, handed_out)
    return {name.replace("_", "-"): _write(folder, name, contents[name]) for name in contents}


def _library_files(name: str) -> dict[str, bytes]:
    """Its Python and its licence, without any code that was compiled for this machine."""
    return {
        file.as_posix(): file.read_binary()
        for file in metadata.files(name) or []
        if ".." not in file.parts
        and (file.suffix == ".py" or file.name == "METADATA" or file.name.startswith("LICENSE"))
    }


def _labkit_files() -> dict[str, bytes]:
    """What runs in a notebook. That leaves out the teacher's tools, and every notebook."""
    package = Path(labkit.__file__).parent
    files = {
        file.relative_to(package.parent).as_posix(): file
        for file in package.rglob("*.*")
        if file.suffix in (".py", ".pyi", ".js", ".css")
        and file.relative_to(package).parts[0] not in ("handout", "grading", "_data")
    }
    files[_KERNEL] = package.parent / _KERNEL
    files |= {f"labkit/_data/cards/{file.name}": file for file in original_pictures().glob("*.png")}
    version = metadata.version("labkit")
    about = f"Metadata-Version: 2.1\nName: labkit\nVersion: {version}\n"
    return {name: file.read_bytes() for name, file in files.items()} | {
        f"labkit-{version}.dist-info/METADATA": about.encode(),
        # This runs among the student's variables, so it must set none.
        STARTUP: b'__import__("labkit.handout.site.kernel", fromlist=["start"]).start()\n',
    }


def _puzzle_files(course: Course, handed_out: Files) -> Files:
    """The lines for the puzzles of these lessons. They are labkit's, and never the teacher's."""
    files = {}
    for path in notebooks_folder().glob("solutions/*.ipynb"):
        if course.has_puzzles and path.name in handed_out:
            lesson = course.lesson(path.stem)
            files[f"labkit/_data/notebooks/solutions/{path.name}"] = cut_down(path, lesson)
    return files


def _write(folder: Path, name: str, files: dict[str, bytes]) -> Package:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as wheel:
        for path in sorted(files):  # With no dates, so the same files make the same wheel.
            wheel.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED)
    digest, version = sha256(content.getvalue()).hexdigest(), metadata.version(name)
    file_name = f"{name}-{version}-0{digest[:12]}-py3-none-any.whl"  # No browser has an older one.
    (folder / file_name).write_bytes(content.getvalue())
    return {
        "name": name.replace("_", "-"),
        "version": version,
        "file_name": file_name,
        "sha256": digest,
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
