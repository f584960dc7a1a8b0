import pytest

from tests.grading.term import Term, grade_by_comment


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.setattr("labkit.grading.command.grade_works", grade_by_comment)
    # Neither of these bears on a mark, and they would take half of the time.
    monkeypatch.setattr("os.fsync", lambda file: None)
    monkeypatch.setattr("labkit.grading.ledger.courses._code_in", lambda notebook: [])
    return Term(tmp_path)
