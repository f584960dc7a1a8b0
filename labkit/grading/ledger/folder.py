"""Changing the results folder safely: one program at a time, and never over a teacher's work."""

import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from labkit.files import kept_path, remove_drafts, write_whole
from labkit.grading.ledger.database import LEDGER, open_ledger
from labkit.grading.marks import GradingError

LOCK, KEPT, SHARES = ".lock", "kept", "shares"


@contextmanager
def locked(out: Path, seconds_to_wait: float = 0.3) -> Iterator[None]:
    """Keep every other labkit out of the folder. The system ends the lock if we are killed."""
    if out.exists() and not out.is_dir():
        raise GradingError(f"{out} is a file. --out needs a folder.")
    is_new = not out.exists()
    lock = FileLock(out / LOCK)
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=seconds_to_wait)
    except Timeout:
        raise GradingError(f"Another labkit is writing to {out}. Wait until it ends.") from None
    except OSError as error:
        raise GradingError(f"{out} cannot be written to: {error.strerror}.") from None
    try:
        yield
    except ValueError:  # A command that is refused leaves no new folder behind.
        if is_new and {path.name for path in out.iterdir()} <= {LOCK, LEDGER}:
            lock.release()
            shutil.rmtree(out, ignore_errors=True)
        raise
    finally:
        lock.release()


def refuse_in_the_way(out: Path, names: Iterable[str], written: Collection[str]) -> None:
    """Raise if one of these files is there, and labkit has never written one of that name."""
    for name in names:
        path = out / name
        if path.parent.is_file():
            path = path.parent
        elif not path.exists() or name in written:
            continue
        raise GradingError(
            f"{path} is not one of labkit's results, and they would replace it. "
            "Move or rename it, or choose another --out."
        )


def publish(out: Path, files: dict[str, bytes]) -> list[str]:
    """Write the files that have changed. Keep any that was edited, and say so."""
    digests = {name: sha256(content).hexdigest() for name, content in files.items()}
    # The ledger hears of them first. After a kill, the old and the new are then both known.
    with open_ledger(out) as ledger:
        written: dict[str, list[str]] = ledger.setting("written", {})
        refuse_in_the_way(out, files, written)
        for name, digest in digests.items():
            written.setdefault(name, []).append(digest)
        ledger.remember("written", written)

    contents = {}
    lines = []
    for name, content in files.items():
        path = out / name
        present = path.read_bytes() if path.is_file() else None
        if present == content:
            continue
        if present and sha256(present).hexdigest() not in written[name]:
            copy = kept_path(path, out / KEPT)
            contents[copy] = present
            lines.append(
                f"{name} may have been edited, so it is kept as {copy}. "
                "To change a mark, use overrides.csv."
            )
        contents[path] = content
    for folder in {out, out / KEPT, *(path.parent for path in contents)}:
        remove_drafts(folder)
    write_whole(contents)
    for name in written.keys() - files.keys():  # A student who was removed needs no page.
        path = out / name
        is_page = name.startswith("feedback/") and path.is_file()
        if is_page and sha256(path.read_bytes()).hexdigest() in written[name]:
            path.unlink()

    with open_ledger(out) as ledger:
        ledger.remember("written", written | {name: [digests[name]] for name in files})
    return lines
