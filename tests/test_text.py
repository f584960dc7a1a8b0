"""Bytes become the text that was saved."""

import pytest

from labkit.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "café", "Peña, José “1 €”\r\n"])
def test_text_as_editors_save_it(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    ["# coding: cp1252\n力", '<?xml encoding="cp1252"?>é', "Ã©", "a\0é\0", "\x1b$B$3", "+AOk-"],
)
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_a_long_file_with_one_symbol_at_its_end():
    assert decode(b"x" * 20_000_000 + "♠".encode()).endswith("x♠")


@pytest.mark.parametrize("end", ["♠".encode()[:-1], b"\x81\x8d"])
def test_a_cut_or_damaged_end_leaves_the_rest_readable(end):
    assert decode(b'{"cells": "' + end).startswith('{"cells": "')


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_no_fault(data, caplog):
    assert decode(data) == ""
    assert caplog.text == ""
