"""Builds the site with JupyterLite, and puts it in a teacher's folder."""

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any

from labkit.exercises.lessons import Course
from labkit.handout.contents import handed_out_files
from labkit.handout.copies import hand_out
from labkit.handout.site.distribution import add_python, kernel_constants
from labkit.handout.site.page_tools import ZIP_NAME
from labkit.handout.site.publishing import earlier_files, publish

PAGE = Path(__file__).with_name("page")
KERNEL = "@jupyterlite/pyodide-kernel-extension"
# Only these, whatever else the teacher has installed for JupyterLab.
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
SETTINGS = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 10}}


def build_site(course: Course, folder: Path, pyodide: Path | None = None) -> str:
    """Write the site, and say what was done. `pyodide` is a copy of Pyodide to put in it."""
    kernel_constants()
    earlier = earlier_files(folder)
    files = handed_out_files(course)
    notebooks = [name for name in files if name.endswith(".ipynb")]
    if not notebooks:
        raise ValueError("The course hands out no notebooks, so there is no site to build.")
    with tempfile.TemporaryDirectory() as scratch:
        source, draft, python = (Path(scratch, name) for name in ("source", "draft", "python"))
        added = add_python(python, pyodide, course, files)
        hand_out(source / "files", files)
        run_jupyterlite(source, draft, added.kernel_settings)
        shutil.move(python, draft / "python")
        _add_bar(draft, {"notebooks": notebooks, "zipName": ZIP_NAME} | added.page_settings)
        (draft / ".nojekyll").touch()  # Or GitHub Pages leaves out names that start with "_".
        publish(draft, folder, earlier)
    done = f"Wrote the site to {folder.resolve()}."
    return "\n".join([f"{done} Put the whole folder on a web host that has https.", *added.notes])


def run_jupyterlite(source: Path, target: Path, kernel: dict[str, Any]) -> None:
    """Make a JupyterLite of `source`/files, whose kernel has these settings."""
    page = {
        "exposeAppInBrowser": True,  # For labkit's bar.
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


def _add_bar(draft: Path, settings: dict[str, Any]) -> None:
    """Put labkit's bar on Jupyter's page. Each version has its own folder, for caches' sake."""
    scripts = sorted([*PAGE.glob("*.js"), *PAGE.glob("*.css")])
    digest = sha256(b"".join(path.read_bytes() for path in scripts)).hexdigest()[:12]
    folder = draft / f"labkit-{digest}"
    folder.mkdir()
    for path in scripts:
        shutil.copyfile(path, folder / path.name)
    bar = Template((PAGE / "bar.html").read_text(encoding="utf-8")).substitute(
        folder=f"../{folder.name}", settings=json.dumps(settings).replace("<", r"\u003c")
    )
    page = draft / "lab" / "index.html"
    text = page.read_text(encoding="utf-8")
    page.write_text(text.replace("</body>", f"{bar}</body>"), encoding="utf-8")
