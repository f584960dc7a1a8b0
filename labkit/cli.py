"""The `labkit` command's arguments. Each command imports its own code, so that it starts fast."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path

from labkit.course import load_course
from labkit.exercises.lessons import Course

Arguments = argparse.Namespace
OWN_COPY = "my-notebooks"


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    _set_output_errors("replace")  # A "?" stands for a letter that the console or the pipe lacks.
    arguments = _parser().parse_args(argv)
    try:
        return arguments.command(arguments) or 0
    except BrokenPipeError:  # The reader has seen enough, as in `labkit yoda < book.txt | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError) as error:
        print(f"labkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130


def _set_output_errors(errors: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=errors)


def _course(arguments: Arguments) -> Course:
    return load_course(_course_file(arguments), getattr(arguments, "exercises", []))


def _course_file(arguments: Arguments) -> Path | None:
    """The one that is named, or else the one here, or else the one in the command's DIR."""
    from labkit.handout.commands import find_course_file

    folders = [Path.cwd()]
    if "folder" in arguments:
        if Path.cwd().name == OWN_COPY:  # A newer course arrives in the hand-out around the copy.
            folders.insert(0, Path.cwd().parent)
        folders.append(arguments.folder or Path.cwd())
    return find_course_file(arguments.course, *folders)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="labkit", description="Learn Python with playing cards.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(command: Callable[[Arguments], int | None], summary: str) -> argparse.ArgumentParser:
        name = command.__name__.removeprefix("_")
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(command=command)
        if command is not _yoda:
            words = "a course.toml, or its folder (default: the one here, if any)"
            subparser.add_argument("--course", metavar="FILE", type=Path, help=words)
        return subparser

    lab = add(_lab, "Open JupyterLab on your own copy of the notebooks.")
    lab.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default="." if Path.cwd().name == OWN_COPY else OWN_COPY,
        help="where your copy is, or will be made (default: %(default)s)",
    )
    _server_arguments(lab)

    new = add(_new, "Copy the student notebooks to a folder, never over a file that is there.")
    new.add_argument("folder", metavar="DIR", type=Path, help="where to put them")
    new.add_argument("--solutions", action="store_true", help="for teachers: add DIR/solutions")

    update = add(_update, "Move your work into newer notebooks. Save any that are open first.")
    update.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=OWN_COPY if Path(OWN_COPY).is_dir() else ".",
        help="where your copy is (default: %(default)s)",
    )

    yoda = add(_yoda, "Say a sentence backwards.")
    yoda.add_argument("words", metavar="SENTENCE", nargs="*", help="or pipe it in, or be asked")
    yoda.add_argument("--recursive", action="store_true", help="use recursion, not a loop")

    lesson = add(_lesson, "Start a lesson of your own, as a small one that works.")
    lesson.add_argument("name", metavar="NAME", help="such as 09_poker")

    build = add(_build, "Make the student notebooks from the solutions.")
    build.add_argument("names", metavar="NAME", nargs="*", help="such as 04 (default: all)")
    build.add_argument("--run", action="store_true", help="first refresh the solutions' outputs")
    build.add_argument(
        "--folder",
        metavar="DIR",
        type=Path,
        help="read DIR/solutions and write to DIR (default: the course's folder, or notebooks)",
    )
    _exercises_argument(build)

    _grading_arguments(
        add(_grade, "Grade a class's notebooks, or check your own."),
        add(_gradescope, "Write an autograder zip for Gradescope."),
    )

    _marking_arguments(
        add(_mark, "Mark answers by hand, in JupyterLab."),
        add(_share, "Share the marking out, with a file for each marker."),
        add(_collect, "Take in the marks in the files that markers have sent back."),
        add(_mend, "Regrade a student by a copy of the notebook that you have mended."),
        add(_remove, "Leave a student out of the results."),
    )

    site = add(_site, "Build the course as a web site, which needs no install and no server.")
    site.add_argument("out", metavar="DIR", type=Path, help="a new folder, or an earlier site")
    site.add_argument("--pyodide", metavar="PATH", type=Path, help="a copy of Pyodide to put in it")

    colab = add(_colab, "Write notebooks for Google Colab, and what their first cell installs.")
    colab.add_argument("out", metavar="DIR", type=Path, help="a new folder, or an earlier one")
    colab.add_argument("address", metavar="URL", help="where you will publish that folder")
    return parser


def _server_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("--port", type=int, help="the port to serve on")
    command.add_argument("--no-browser", action="store_true", help="only print the address")


def _grading_arguments(grade: argparse.ArgumentParser, gradescope: argparse.ArgumentParser) -> None:
    from labkit.grading.submissions.layout_names import LAYOUTS

    option = grade.add_argument
    option("paths", metavar="PATH", type=Path, nargs="*", help="a zip, a folder or a notebook")
    option("--out", metavar="DIR", type=Path, default="results", help="default: %(default)s")
    option("--gradebook", metavar="FILE", type=Path, help="a Canvas or Moodle CSV to fill in")
    option("--column", metavar="TITLE", help="the gradebook's column for the marks")
    option("--layout", choices=LAYOUTS, help="how the download is laid out, if labkit asks")
    for name, person in [("--same", "the same person"), ("--different", "somebody else")]:
        words = f"a student with no ID and a known name is {person}; may be repeated, or be: all"
        option(name, metavar="NAME", action="append", default=[], help=words)
    option("--jobs", metavar="N", type=positive, help="notebooks at a time (default: every core)")
    option("--timeout", metavar="SECONDS", type=positive, help="for an exercise (default: 20)")
    gradescope.add_argument(
        "--out", metavar="FILE", type=Path, default="autograder.zip", help="default: %(default)s"
    )
    for command in (grade, gradescope):
        command.add_argument(
            "--notebook",
            dest="notebooks",
            metavar="NAME",
            action="append",
            default=[],
            help="grade only this one, such as 05; may be repeated (default: all handed in)",
        )
        _exercises_argument(command)


def _marking_arguments(
    mark: argparse.ArgumentParser,
    share: argparse.ArgumentParser,
    collect: argparse.ArgumentParser,
    mend: argparse.ArgumentParser,
    remove: argparse.ArgumentParser,
) -> None:
    words = "what `labkit grade` wrote, or a share (default: %(default)s)"
    mark.add_argument("out", metavar="RESULTS", type=Path, nargs="?", default="results", help=words)
    _server_arguments(mark)
    share.add_argument("markers", metavar="NAME", nargs="+", help="each marker's name")
    collect.add_argument("shares", metavar="FILE", type=Path, nargs="+", help="a .marks file")
    for command in (mend, remove):
        command.add_argument("student", metavar="STUDENT", help="as in grades.csv")
    option = mend.add_argument
    option("notebook", metavar="FILE", type=Path, nargs="?", help="leave it out to get a copy")
    option("--deduct", metavar="POINTS", type=float, help="what the mend costs the student")
    option("--reason", metavar="TEXT", default="", help="for the student's page")
    for command in (mark, mend):
        words = "the name that your marks carry (default: your user name)"
        command.add_argument("--as", dest="marker", metavar="NAME", default="", help=words)
    for command in (mark, share):
        command.add_argument("--hide-names", action="store_true", help="show students as numbers")
    for command in (share, collect, mend, remove):
        words = "the results folder (default: %(default)s)"
        command.add_argument("--out", metavar="DIR", type=Path, default="results", help=words)


def _exercises_argument(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--exercises",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="a Python file that registers your own exercises; may be repeated",
    )


def positive(text: str) -> int:
    """The whole number above zero in an option."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)


def _lab(arguments: Arguments) -> int:
    from labkit.handout.commands import open_course

    browser = not arguments.no_browser
    return open_course(_course(arguments), arguments.folder, arguments.port, browser)


def _new(arguments: Arguments) -> None:
    from labkit.handout.commands import copy_course

    copy_course(_course(arguments), arguments.folder, arguments.solutions)


def _update(arguments: Arguments) -> None:
    from labkit.handout.commands import update_copy

    update_copy(_course(arguments), arguments.folder)


def _yoda(arguments: Arguments) -> None:
    from labkit.yoda.console import speak

    _set_output_errors("strict")  # It has its own way round, which loses no letter.
    speak(arguments.words, arguments.recursive)


def _lesson(arguments: Arguments) -> None:
    from labkit.handout.lessons.starting import start_lesson

    print(start_lesson(_course(arguments), arguments.name))


def _build(arguments: Arguments) -> None:
    from labkit.handout.build import build_all

    files = _course_file(arguments), arguments.exercises
    build_all(*files, arguments.folder, arguments.names, arguments.run)


def _grade(arguments: Arguments) -> None:
    from labkit.grading.command import Options, grade

    options = Options(**{each.name: getattr(arguments, each.name) for each in fields(Options)})
    print(grade(_course(arguments), arguments.paths, arguments.out, options))


def _gradescope(arguments: Arguments) -> None:
    from labkit.grading.gradescope import write_autograder

    print(write_autograder(_course(arguments), arguments.out, arguments.notebooks))


def _mark(arguments: Arguments) -> int:
    from labkit.grading.marking.opening import open_marking

    marker, browser = arguments.marker, not arguments.no_browser
    return open_marking(arguments.out, marker, arguments.hide_names, arguments.port, browser)


def _share(arguments: Arguments) -> None:
    from labkit.grading.marking.shares import share_out

    print(share_out(arguments.out, arguments.markers, arguments.hide_names))


def _collect(arguments: Arguments) -> None:
    from labkit.grading.marking.shares import collect

    print(collect(arguments.out, arguments.shares))


def _mend(arguments: Arguments) -> None:
    from labkit.grading.mending import grade_mended, write_copies

    out, student, notebook = arguments.out, arguments.student, arguments.notebook
    if (notebook is None) != (arguments.deduct is None):
        raise ValueError("Give both the mended notebook and --deduct, which may be 0.")
    if notebook is None:
        print(write_copies(out, student, Path()))
    else:
        terms = arguments.deduct, arguments.reason, arguments.marker
        print(grade_mended(_course(arguments), out, student, notebook, *terms))


def _remove(arguments: Arguments) -> None:
    from labkit.grading.removing import remove_student

    print(remove_student(arguments.out, arguments.student))


def _site(arguments: Arguments) -> None:
    from labkit.handout.site.building import build_site

    print(build_site(_course(arguments), arguments.out, arguments.pyodide))


def _colab(arguments: Arguments) -> None:
    from labkit.handout.colab import build_for_colab

    print(build_for_colab(_course(arguments), arguments.out, arguments.address))
