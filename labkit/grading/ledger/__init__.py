"""The ledger: every attempt and every entered mark, in one SQLite file. Nothing is erased."""
