"""Packs labkit, and the libraries that Pyodide lacks, as wheels for the browser and for Colab."""

import io
import re
import zipfile
from collections.abc import Iterable
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any

from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import notebooks_folder
from labkit.exercises.puzzle.solutions import cut_down
from labkit.handout.contents import Files
from labkit.handout.package import package_files

Package = dict[str, Any]  # An entry in Pyodide's lock file.

# Packed as they are installed here, so that each matches its half in the page.
LIBRARIES = ["anywidget", "comm", "ipywidgets", "lazy_loader", "psygnal", "typing_extensions"]
LIBRARIES += ["beautifulsoup4", "soupsieve"]  # To read course.toml.
STARTUP = "labkit_startup.py"
# The browser gets none of the teacher's tools or notebooks, but it runs a few parts of handout/.
_LEFT_OUT = re.compile(r"labkit/(handout|grading|_data/notebooks)/")
_RUN_IN_THE_BROWSER = re.compile(
    r"""labkit/handout/(editions | merging | notebook_file | pairing | starters | written_code
        | site/kernel | site/output_limit | site/page_tools)\.""",
    re.VERBOSE,
)


def write_wheels(folder: Path, course: Course, handed_out: Files) -> dict[str, Package]:
    """Write the site's wheels, and give their entries for the lock file."""
    packages = [_write(folder, name, _library_files(name)) for name in LIBRARIES]
    files = puzzle_files(course, handed_out)
    for name, path in package_files().items():
        if _RUN_IN_THE_BROWSER.match(name) or not _LEFT_OUT.match(name):
            files[name] = path.read_bytes()
    # This runs among the student's variables, so it must set none.
    files[STARTUP] = b'__import__("labkit.handout.site.kernel", fromlist=["start"]).start()\n'
    packages.append(labkit_wheel(folder, files))
    return {package["name"]: package for package in packages}


def labkit_wheel(folder: Path, files: Files, requirements: Iterable[str] = ()) -> Package:
    """Write a wheel of labkit that holds these files."""
    version = metadata.version("labkit")
    about = f"Metadata-Version: 2.1\nName: labkit\nVersion: {version}\n"
    for requirement in requirements:
        about += f"Requires-Dist: {requirement}\n"
    texts = {
        "METADATA": about,
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "[console_scripts]\nlabkit = labkit.cli:main\n",
        "RECORD": "".join(f'"{name}",,\n' for name in sorted(files)),  # What pip may uninstall.
    }
    described = {
        f"labkit-{version}.dist-info/{name}": text.encode() for name, text in texts.items()
    }
    return _write(folder, "labkit", files | described)


def _library_files(name: str) -> dict[str, bytes]:
    """Its Python and its licence, without any code that was compiled for this machine."""
    return {
        file.as_posix(): file.read_binary()
        for file in metadata.files(name) or []
        if ".." not in file.parts
        and (file.suffix == ".py" or file.name == "METADATA" or file.name.startswith("LICENSE"))
    }


def puzzle_files(course: Course, handed_out: Files) -> Files:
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
