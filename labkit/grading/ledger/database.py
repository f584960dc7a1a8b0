"""Opening the ledger, and the few things that every part of it does."""

import json
import sqlite3
import uuid
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from labkit.grading.marks import GradingError

LEDGER = "ledger.sqlite"
FORMAT = 3
SHARED_AT = "shared at"  # Only a share has this setting: the last event before it was made.
SECONDS_TO_WAIT = 30.0


class Ledger(sqlite3.Connection):
    """A connection to a results folder's ledger."""

    def tick(self, what: str, time: str | None = None) -> int:
        """Note that something has happened, and give its place in the order of events."""
        query = "INSERT INTO events (what, time) VALUES (?, coalesce(?, CURRENT_TIMESTAMP))"
        self.execute(query, [what, time])
        return self.now()

    def now(self) -> int:
        """The number of the latest event."""
        return int(self.value("SELECT max(at) FROM events") or 0)

    def value(self, query: str, *arguments: object) -> Any:
        """The first cell that a query gives, or None."""
        row = self.execute(query, arguments).fetchone()
        return row[0] if row else None

    def add(self, table: str, *row: object) -> None:
        """Add a row, unless the table has one with its key."""
        places = ", ".join("?" for _ in row)
        self.execute(f"INSERT OR IGNORE INTO {table} VALUES ({places})", row)

    def setting(self, name: str, default: Any = None) -> Any:
        """What `remember` was last given under this name."""
        text = self.value("SELECT json FROM settings WHERE name = ?", name)
        return default if text is None else json.loads(text)

    def remember(self, name: str, value: object) -> None:
        """Keep a value that JSON can hold."""
        self.execute("REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])

    def keep_file(self, content: bytes) -> str:
        """Keep a file, once however many hand it in. Gives its digest."""
        digest = sha256(content).hexdigest()
        if not self.value("SELECT 1 FROM files WHERE digest = ?", digest):
            self.add("files", digest, zlib.compress(content, 1))
        return digest

    def restore_file(self, digest: str, path: Path) -> Path:
        """Write a kept file to `path`, unless it is there."""
        if not path.exists():
            packed = self.value("SELECT zlib FROM files WHERE digest = ?", digest)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.decompress(packed))
        return path


@contextmanager
def open_ledger(out: Path) -> Iterator[Ledger]:
    """The ledger of a folder or a share. All that the block does is saved, or none of it."""
    path = out if out.is_file() else out / LEDGER
    try:
        connection = sqlite3.connect(path, SECONDS_TO_WAIT, isolation_level=None, factory=Ledger)
        with closing(connection) as ledger:
            ledger.execute("BEGIN IMMEDIATE")
            _prepare(ledger, out)
            yield ledger
            ledger.commit()
    except sqlite3.DatabaseError as error:
        advice = "Nothing was changed."
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            advice = "Another program is using it. Try again when that has finished."
        raise GradingError(f"{path} cannot be used: {error}. {advice}") from None


def _prepare(ledger: Ledger, out: Path) -> None:
    version = ledger.value("PRAGMA user_version")
    if version > FORMAT:
        raise GradingError(f"{out} was written by a newer labkit. Use that, or another --out.")
    if out.is_file() and (version < FORMAT or ledger.setting(SHARED_AT) is None):
        raise GradingError(f"{out} is neither a results folder nor a file from labkit share.")
    if version == 0:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        for statement in schema.split(";\n"):  # `executescript` would end the transaction.
            ledger.execute(statement)
        ledger.execute(f"PRAGMA user_version = {FORMAT}")
        ledger.remember("id", uuid.uuid4().hex)
