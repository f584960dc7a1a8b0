"""Changing the results folder safely: one program at a time, and never over a teacher's work."""

import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from labkit.files import NotWritten, kept_path, write_whole
from labkit.grading.ledger.store import STORE, Store
from labkit.grading.marks import GradingError

LOCK, KEPT = ".lock", "kept"
ENTERED = ("written.csv", "overrides.csv")  # these are read first, so her changes are carried over


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Keep every other labkit out of the folder. The system ends the lock if we are killed."""
    if out.exists() and not out.is_dir():
        raise GradingError(f"{out} is a file. --out needs a folder.")
    is_new, lock = not out.exists(), FileLock(out / LOCK)
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0.3)  # long enough for one mark to be saved
    except Timeout:
        raise GradingError(f"Another labkit is writing to {out}. Wait until it ends.") from None
    except OSError as error:
        raise GradingError(f"{out} cannot be written to: {error.strerror}.") from None
    try:
        yield
    finally:
        if is_new and {path.name for path in out.iterdir()} <= {LOCK}:
            shutil.rmtree(out, ignore_errors=True)
        lock.release()


def refuse_in_the_way(out: Path, names: Iterable[str], ours: Collection[str]) -> None:
    """Raise if one of these files is the teacher's own, or cannot be replaced."""
    for name in names:
        path = out / name
        if path.parent.is_file() or (path.exists() and name not in (*ours, *ENTERED, STORE)):
            raise GradingError(
                f"{path if path.exists() else path.parent} is not one of labkit's results, and "
                "they would replace it. Move or rename it, or choose another --out."
            )
        try:
            with suppress(FileNotFoundError):
                path.open("r+b").close()
        except OSError as error:
            raise NotWritten(path, error) from None


def publish(out: Path, store: Store, files: dict[str, bytes], gone: list[str]) -> list[str]:
    """Put the files and the store in the folder once all are ready, and say what was set aside."""
    refuse_in_the_way(out, files, store.digests)
    ours = [name for name in [*files, *gone] if name in store.digests and (out / name).is_file()]
    changed = {
        n: store.digests[n] for n in ours if _digest((out / n).read_bytes()) != store.digests[n]
    }
    store.digests = {name: digest for name, digest in store.digests.items() if name not in gone}
    store.digests |= {name: _digest(data) for name, data in files.items() if name not in ENTERED}
    contents = {}
    lines = []
    for name, digest in changed.items():
        copy = kept_path(out / name, out / KEPT)
        contents[copy] = (out / name).read_bytes()
        why = "has changed since labkit wrote it" if digest else "is from an earlier labkit"
        lines.append(f"{name} {why}, and is kept as {copy}. To change a mark, use overrides.csv.")
    contents[out / STORE] = store.to_bytes()
    write_whole(contents | {out / name: data for name, data in files.items()})
    for name in set(gone) & set(ours):
        (out / name).unlink()
    return lines


def _digest(contents: bytes) -> str:
    return sha256(contents).hexdigest()
