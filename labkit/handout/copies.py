"""Giving a student her own copy of the notebooks."""

from pathlib import Path

from labkit.handout.merging import with_record


def notebooks_folder() -> Path:
    """The folder that holds the student notebooks, and their solutions in `solutions`."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def hand_out(folder: Path, files: dict[str, Path]) -> str:
    """Copy the files that `folder` lacks to their paths in it, and say what was done."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    copied = sum(_copy_if_missing(path, folder / name) for name, path in files.items())
    kept = len(files) - copied
    things = "Notebooks" if all(name.endswith(".ipynb") for name in files) else "Files"
    report = f"{things} in {folder.resolve()}: {copied} new"
    return f"{report}, {kept} already there and left alone." if kept else f"{report}."


def _copy_if_missing(original: Path, target: Path) -> bool:
    if target.exists():
        return False
    is_lesson = target.suffix == ".ipynb" and target.parent.name != "solutions"
    content = with_record(original) if is_lesson else original.read_bytes()
    target.parent.mkdir(parents=True, exist_ok=True)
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
