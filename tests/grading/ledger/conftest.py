import pytest

from tests.grading.term import Term, grade_by_comment


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.setattr("labkit.grading.command.grade_works", grade_by_comment)
    monkeypatch.setattr("os.fsync", lambda file: None)
    return Term(tmp_path)
