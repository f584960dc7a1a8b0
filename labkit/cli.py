"""The `labkit` command. Each command imports what it needs, so that the small ones start fast."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

Arguments = argparse.Namespace


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    arguments = _parser().parse_args(argv)
    try:
        return arguments.command(arguments) or 0
    except (ValueError, OSError) as error:
        print(f"labkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="labkit", description="Learn Python with playing cards.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(command: Callable[[Arguments], int | None], summary: str) -> argparse.ArgumentParser:
        name = command.__name__.removeprefix("_")
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(command=command)
        return subparser

    lab = add(_lab, "Open JupyterLab on your own copy of the notebooks.")
    lab.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default="my-notebooks",
        help="where your copy is, or will be made (default: %(default)s)",
    )
    lab.add_argument("--port", type=int, help="the port to serve on")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")

    new = add(_new, "Copy the student notebooks to a folder, never over a file that is there.")
    new.add_argument("folder", metavar="DIR", type=Path, help="where to put them")

    yoda = add(_yoda, "Say a sentence backwards.")
    yoda.add_argument("words", metavar="SENTENCE", nargs="*", help="or pipe it in, or be asked")
    yoda.add_argument("--recursive", action="store_true", help="use recursion, not a loop")

    build = add(_build, "Make the student notebooks from the solutions.")
    build.add_argument("names", metavar="NAME", nargs="*", help="such as 04 (default: all)")
    build.add_argument("--run", action="store_true", help="first refresh the solutions' outputs")
    build.add_argument(
        "--folder",
        metavar="DIR",
        type=Path,
        default="notebooks",
        help="read DIR/solutions and write to DIR (default: %(default)s)",
    )

    return parser


def _lab(arguments: Arguments) -> int:
    from labkit.teaching.copies import first_notebook
    from labkit.teaching.launch import open_lab

    _new(arguments)
    return open_lab(first_notebook(arguments.folder), arguments.port, not arguments.no_browser)


def _new(arguments: Arguments) -> None:
    from labkit.teaching.copies import hand_out

    print(hand_out(arguments.folder))


def _yoda(arguments: Arguments) -> None:
    from labkit.yoda.console import speak

    speak(arguments.words, arguments.recursive)


def _build(arguments: Arguments) -> None:
    from labkit.teaching.build import build, find_solutions

    for solution in find_solutions(arguments.folder, arguments.names):
        print(f"Wrote {build(solution, arguments.run)}")
