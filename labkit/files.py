"""Writing files so that nothing is half written, and nothing that was there is lost."""

import os
import shutil
from pathlib import Path


class NotWritten(OSError):
    """A file that could not be written, and what the person can do about it."""

    def __init__(self, path: Path, error: OSError) -> None:
        message = f"{path} could not be written: {error.strerror or error}."
        if isinstance(error, PermissionError) and path.is_file():
            message += " If it is open in a spreadsheet or an editor, close it and try again."
        super().__init__(message)


def write_whole(contents: dict[Path, bytes]) -> None:
    """Give these files their new contents, in order. If the disk fills up, none of them changes."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()  # A link stays a link.
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
            drafts[target] = draft
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # A network disk may not say that it is full until now.
            if target.exists():
                shutil.copymode(target, draft)
        try:
            for target, draft in drafts.items():
                draft.replace(target)
        except KeyboardInterrupt:  # Some new and some old is worse than either.
            for target, draft in drafts.items():
                if draft.exists():
                    draft.replace(target)
            raise
    except OSError as error:
        raise NotWritten(target, error) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def kept_path(path: Path, folder: Path | None = None) -> Path:
    """A free name for an old copy: lab-kept-1.ipynb beside the file, or lab-1.ipynb in `folder`."""
    start = folder / path.stem if folder else path.with_name(f"{path.stem}-kept")
    number = 1
    while Path(f"{start}-{number}{path.suffix}").exists():
        number += 1
    return Path(f"{start}-{number}{path.suffix}")


def remove_drafts(folder: Path) -> None:
    """Remove what a killed `write_whole` has left. No other may be writing in the folder."""
    for draft in folder.glob(".*.[0-9]*.draft"):
        draft.unlink()
