"""Builds the site with JupyterLite, and puts it in a teacher's folder."""

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path
from typing import Any

from labkit.exercises.lessons import Course
from labkit.handout.contents import handed_out_files
from labkit.handout.site.distribution import add_python, kernel_constants

MANIFEST = "labkit-site.txt"  # Lists the files that labkit may replace.
KERNEL = "@jupyterlite/pyodide-kernel-extension"
# Only these, whatever else the teacher has installed for JupyterLab.
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
SETTINGS = {
    # File > Download gives the notebook as it was last saved, and a closed tab saves nothing.
    # No shorter: on a slow machine, a save that overlaps another says that the file has changed.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 10},
}


def build_site(course: Course, folder: Path, pyodide: Path | None = None) -> str:
    """Write the site, and say what was done. `pyodide` is a copy of Pyodide to put in it."""
    kernel_constants()
    earlier = _earlier_files(folder)
    files = handed_out_files(course)
    notebooks = [name for name in files if name.endswith(".ipynb")]
    if not notebooks:
        raise ValueError("The course hands out no notebooks, so there is no site to build.")
    with tempfile.TemporaryDirectory() as scratch:
        source, draft, python = (Path(scratch, name) for name in ("source", "draft", "python"))
        kernel, notes = add_python(python, pyodide, course, files)
        for name, content in files.items():
            (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            (source / "files" / name).write_bytes(content)
        run_jupyterlite(source, draft, kernel)
        shutil.move(python, draft / "python")
        _add_notice(draft / "lab" / "index.html", notebooks[0])
        (draft / ".nojekyll").touch()  # Or GitHub Pages leaves out names that start with "_".
        _publish(draft, folder, earlier)
    done = f"Wrote the site to {folder.resolve()}."
    return "\n".join([f"{done} Put the whole folder on a web host that has https.", *notes])


def run_jupyterlite(source: Path, target: Path, kernel: dict[str, Any]) -> None:
    """Make a JupyterLite of `source`/files, whose kernel has these settings."""
    page = {
        "exposeAppInBrowser": True,  # For the notice's Download button.
        "showLoadingIndicator": True,
        "settingsOverrides": SETTINGS,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }
    build = {
        "output_dir": str(target),
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,
        "ignore_contents": [],  # Or it leaves out a teacher's folders called lib or build.
        "federated_extensions": [str(_find_extension(name)) for name in EXTENSIONS],
    }
    (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": page}))
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith("JUPYTERLITE_")
    }
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    ran = subprocess.run(command, cwd=source, env=variables, capture_output=True)
    if ran.returncode:
        said = (ran.stdout + ran.stderr).decode(errors="replace")
        raise ValueError(f"JupyterLite could not build the site. It ended with:\n{said[-2000:]}")


def _find_extension(name: str) -> Path:
    for prefix in (sys.prefix, site.getuserbase()):
        folder = Path(prefix, "share", "jupyter", "labextensions", name)
        if folder.is_dir():
            return folder
    raise ValueError(f"The Jupyter extension {name} is not in {sys.prefix}. Install labkit again.")


def _add_notice(page: Path, first_notebook: str) -> None:
    notice = Path(__file__).with_name("notice.html").read_text(encoding="utf-8")
    notice = notice.replace("FIRST_NOTEBOOK", escape(first_notebook))
    text = page.read_text(encoding="utf-8")
    page.write_text(text.replace("</body>", f"{notice}</body>"), encoding="utf-8")


def _earlier_files(folder: Path) -> set[str]:
    """The files of the site that is in the folder. Any other folder must be new or empty."""
    if (folder / MANIFEST).is_file():
        return set((folder / MANIFEST).read_text(encoding="utf-8").splitlines())
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the site.")
    if any(folder.glob("[!.]*")):
        raise ValueError(f"{folder} holds files, and is not a labkit site. Name a new folder.")
    return set()


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _publish(draft: Path, folder: Path, earlier: set[str]) -> None:
    """Replace labkit's files. What the teacher has added, such as .git or CNAME, stays."""
    new, present = _files_in(draft), _files_in(folder)
    if in_the_way := sorted((new & present) - earlier - {".nojekyll"}):
        raise ValueError(
            f"{folder / in_the_way[0]} is not labkit's, and would be replaced. Move it."
        )
    folder.mkdir(parents=True, exist_ok=True)
    # Both lists at first, so that a build which is cut short can be run again.
    (folder / MANIFEST).write_text("\n".join(sorted(earlier | new)), encoding="utf-8")
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / name, folder / name)  # With today's date, which caches go by.
    for name in (earlier & present) - new:
        (folder / name).unlink()
    (folder / MANIFEST).write_text("\n".join(sorted(new)), encoding="utf-8")
