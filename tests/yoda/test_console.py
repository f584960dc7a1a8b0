import io
import os
import subprocess
import sys

import pytest

from labkit.cli import main

COMMAND = [sys.executable, "-m", "labkit", "yoda"]
either_way = pytest.mark.parametrize("flags", [[], ["--recursive"]])


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@either_way
@pytest.mark.parametrize("words", [["The force  is strong"], ["The", "force", "is", "strong"]])
def test_an_argument_with_or_without_quotes(flags, words, capsys):
    assert main(["yoda", *flags, *words]) == 0
    assert capsys.readouterr().out == "strong is force The\n"


def test_the_flag_chooses_the_recursive_function(monkeypatch, capsys):
    monkeypatch.setattr("labkit.yoda.console.yoda_recursive", str.upper)
    main(["yoda", "--recursive", "do not"])
    main(["yoda", "do not"])
    assert capsys.readouterr().out == "DO NOT\nnot do\n"


@pytest.mark.parametrize(("typed", "answer"), [("do or do not\n", "not do or do"), ("", "")])
def test_a_prompt(typed, answer, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", Keyboard(typed))
    assert main(["yoda"]) == 0
    assert capsys.readouterr().out == f"Type a sentence: {answer}\n"


@either_way
def test_a_pipe_of_100_000_words_on_many_lines(flags):
    words = [f"w{number}" for number in range(100_000)]
    said = subprocess.check_output([*COMMAND, *flags], input="\r\n".join(words).encode())
    assert said.decode().rstrip() == " ".join(reversed(words))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_pipe_in_any_usual_encoding(encoding, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("café noir".encode(encoding))))
    assert main(["yoda"]) == 0
    assert capsys.readouterr().out == "noir café\n"


def test_words_outside_the_outputs_alphabet_are_not_lost():
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    said = subprocess.check_output(COMMAND, input="力 ♠".encode(), env=narrow)
    assert said.decode().rstrip() == "♠ 力"


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe differently.")
def test_a_reader_that_stops_early_gets_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(COMMAND, **pipes) as yoda:
        yoda.stdout.close()
        assert yoda.communicate(b"one two")[1] == b""
