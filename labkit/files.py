"""Replacing files whole."""

import os
import shutil
from pathlib import Path


def write_whole(contents: dict[Path, bytes]) -> None:
    """Give these files their new contents, in order. If the disk fills up, none of them changes."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()  # A link stays a link.
            draft = drafts[target] = target.with_name(f".{target.name}.{os.getpid()}.draft")
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # A network disk may not say that it is full until now.
            if target.exists():
                shutil.copymode(target, draft)
        for target, draft in drafts.items():
            draft.replace(target)
    except OSError as error:
        raise OSError(f"{target} could not be written: {error.strerror or error}.") from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
