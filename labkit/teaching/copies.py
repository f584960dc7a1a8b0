"""Giving a student her own copy of the notebooks."""

from pathlib import Path


def notebooks_folder() -> Path:
    """The folder that holds the student notebooks, and their solutions in `solutions`."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def first_notebook(folder: Path) -> Path:
    """Where the course begins, in a copy of it."""
    return folder / _notebooks_in(notebooks_folder())[0].name


def hand_out(folder: Path, source: Path | None = None) -> str:
    """Copy the notebooks that `folder` lacks from `source`, and say what was done."""
    originals = _notebooks_in(source or notebooks_folder())
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    copied = sum(_copy_if_missing(path, folder / path.name) for path in originals)
    kept = len(originals) - copied
    report = f"Notebooks in {folder.resolve()}: {copied} new"
    return f"{report}, {kept} already there and left alone." if kept else f"{report}."


def _notebooks_in(folder: Path) -> list[Path]:
    notebooks = sorted(folder.glob("*.ipynb"))
    if not notebooks:
        raise ValueError(f"There are no notebooks in {folder}. Install labkit again.")
    return notebooks


def _copy_if_missing(original: Path, target: Path) -> bool:
    content = original.read_bytes()
    try:
        copy = target.open("xb")  # "x" refuses a file that exists, even one made a moment ago.
    except FileExistsError:
        return False
    try:
        with copy:
            copy.write(content)
    except BaseException:
        target.unlink()  # Half a notebook would later pass for her work, and never be replaced.
        raise
    return True
