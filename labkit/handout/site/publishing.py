"""Putting what labkit has built in a teacher's folder, for a web host to serve."""

import shutil
from pathlib import Path

MANIFEST = "labkit-site.txt"  # Lists the files that labkit may replace.


def earlier_files(folder: Path) -> set[str]:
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


def publish(draft: Path, folder: Path, earlier: set[str]) -> None:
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
