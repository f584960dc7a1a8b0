"""Who is to mark which answer. A claim only steers the panels: it never stops a mark."""

import time
from typing import NamedTuple

from labkit.grading.ledger.database import Ledger
from labkit.grading.ledger.entries import Slot

SECONDS_HELD = 120  # An open panel renews its claims, so a closed one's lapse.


class Claim(NamedTuple):
    """A marker's claim, for one open panel. In a share, it has no `panel` and never lapses."""

    marker: str
    panel: str = ""


def read_claims(ledger: Ledger) -> dict[Slot, Claim]:
    """The claims that hold now."""
    rows = ledger.execute("SELECT * FROM claims WHERE panel = '' OR until > ?", [time.time()])
    return {Slot(*slot): Claim(marker, panel) for *slot, marker, panel, _ in rows}


def add_claim(ledger: Ledger, slot: Slot, claim: Claim) -> None:
    """Claim an answer, whoever had it."""
    row = [*slot, *claim, time.time() + SECONDS_HELD]
    ledger.execute("REPLACE INTO claims VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def drop_claims(ledger: Ledger, claim: Claim) -> None:
    """Give up all that is held under this claim."""
    ledger.execute("DELETE FROM claims WHERE marker = ? AND panel = ?", claim)
