"""The `labkit` command. Each command imports what it needs, so that the small ones start fast."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path

Arguments = argparse.Namespace
OWN_COPY = "my-notebooks"


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    _set_output_errors("replace")  # A "?" stands for a letter that the console or the pipe lacks.
    arguments = _parser().parse_args(argv)
    try:
        if "course" in arguments:
            _load_course(arguments)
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


def _load_course(arguments: Arguments) -> None:
    """Load the course that is named, or else the one here, or else the one in the command's DIR."""
    from labkit.exercises.course_file import COURSE_NAME
    from labkit.handout.contents import load_course

    if arguments.course is None:
        # Her own folder has a copy, but a newer one arrives in the hand-out around it.
        folders = [Path.cwd().parent] * (Path.cwd().name == OWN_COPY and "folder" in arguments)
        folders += [Path.cwd(), getattr(arguments, "folder", None) or Path.cwd()]
        files = (folder / COURSE_NAME for folder in folders)
        arguments.course = next((file for file in files if file.is_file()), None)
    elif arguments.course.is_dir():
        arguments.course /= COURSE_NAME
    arguments.course = arguments.course and arguments.course.absolute()
    load_course(None)  # An earlier command in this process may have read an earlier version.
    load_course(arguments.course, getattr(arguments, "exercises", []))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="labkit", description="Learn Python with playing cards.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(command: Callable[[Arguments], int | None], summary: str) -> argparse.ArgumentParser:
        name = command.__name__.removeprefix("_")
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(command=command)
        if command is not _yoda:  # It is loaded before the command runs.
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

    mark = add(_mark, "Mark written answers and games by hand, in JupyterLab.")
    words = "what `labkit grade` wrote (default: %(default)s)"
    mark.add_argument("out", metavar="RESULTS", type=Path, nargs="?", default="results", help=words)
    _server_arguments(mark)

    site = add(_site, "Build the course as a web site, which needs no install and no server.")
    site.add_argument("out", metavar="DIR", type=Path, help="a new folder, or an earlier site")
    site.add_argument("--pyodide", metavar="PATH", type=Path, help="a copy of Pyodide to put in it")
    return parser


def _server_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("--port", type=int, help="the port to serve on")
    command.add_argument("--no-browser", action="store_true", help="only print the address")


def _grading_arguments(grade: argparse.ArgumentParser, gradescope: argparse.ArgumentParser) -> None:
    option = grade.add_argument
    option("paths", metavar="PATH", type=Path, nargs="+", help="a zip, a folder or a notebook")
    option("--out", metavar="DIR", type=Path, default="results", help="default: %(default)s")
    option("--gradebook", metavar="FILE", type=Path, help="a Canvas or Moodle CSV to fill in")
    option("--column", metavar="TITLE", help="the gradebook's column for the marks")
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
    from labkit.handout.contents import load_course
    from labkit.handout.launch import open_lab

    first = _hand_out(arguments)[0]
    load_course(None)  # This removes its temporary files, as JupyterLab will take over the process.
    return open_lab(arguments.folder / first, arguments.port, not arguments.no_browser)


def _new(arguments: Arguments) -> None:
    from labkit.handout.contents import solution_of
    from labkit.handout.copies import hand_out

    names = _hand_out(arguments)
    if arguments.solutions:
        solutions = {name: solution_of(name) for name in names if solution_of(name).is_file()}
        print(hand_out(arguments.folder / "solutions", solutions))


def _hand_out(arguments: Arguments) -> list[str]:
    """Give her folder what it lacks, and say if anything is newer. Gives the files' names."""
    from labkit.handout.contents import handed_out_files
    from labkit.handout.copies import hand_out
    from labkit.handout.updating import outdated

    files = handed_out_files()
    if not any(name.endswith(".ipynb") for name in files):
        raise ValueError(f"There are no notebooks to hand out in {arguments.course or 'labkit'}.")
    print(hand_out(arguments.folder, files))
    if newer := outdated(arguments.folder, files):
        course = f' --course "{arguments.course}"' if arguments.course else ""
        print(f"There is a newer version of {', '.join(newer)}. To move your work into it, run:")
        print(f'  labkit update "{arguments.folder.resolve()}"{course}')
    return list(files)


def _update(arguments: Arguments) -> None:
    from labkit.handout.contents import handed_out_files
    from labkit.handout.copies import hand_out
    from labkit.handout.updating import update

    if arguments.course and arguments.course.parent.resolve() == arguments.folder.resolve():
        raise ValueError(
            f"{arguments.folder.resolve()} cannot be updated from itself. Add --course, and the "
            "folder of the newer hand-out."
        )
    files = handed_out_files()
    print(update(arguments.folder, files))
    if missing := {n: file for n, file in files.items() if not (arguments.folder / n).exists()}:
        print(hand_out(arguments.folder, missing))


def _yoda(arguments: Arguments) -> None:
    from labkit.yoda.console import speak

    _set_output_errors("strict")  # It has its own way round, which loses no letter.
    speak(arguments.words, arguments.recursive)


def _build(arguments: Arguments) -> None:
    from labkit.exercises.catalog import CATALOG
    from labkit.handout.build import build, find_solutions
    from labkit.handout.contents import own_notebooks_folder

    usual = own_notebooks_folder(CATALOG.course) if CATALOG.course else Path("notebooks")
    for solution in find_solutions(arguments.folder or usual, arguments.names):
        print(f"Wrote {build(solution, arguments.run)}")


def _grade(arguments: Arguments) -> None:
    from labkit.grading.command import Options, grade

    options = Options(**{each.name: getattr(arguments, each.name) for each in fields(Options)})
    print(grade(arguments.paths, arguments.out, options))
    _note_untried_cases(arguments)


def _gradescope(arguments: Arguments) -> None:
    from labkit.grading.sites.gradescope import write_autograder

    write_autograder(arguments.out, arguments.notebooks, arguments.exercises, arguments.course)
    print(f"Wrote {arguments.out}. Upload it under Configure Autograder.")
    _note_untried_cases(arguments)


def _mark(arguments: Arguments) -> int:
    from labkit.grading.marking.opening import open_marking

    return open_marking(arguments.out, arguments.port, not arguments.no_browser)


def _site(arguments: Arguments) -> None:
    from labkit.handout.site.building import build_site

    print(build_site(arguments.out, arguments.pyodide))


def _note_untried_cases(arguments: Arguments) -> None:
    from labkit.exercises.catalog import CATALOG

    if any(each.has_private_cases and not each.private_cases for each in CATALOG.exercises):
        print(f"{arguments.course} is the students' copy, so it lacks the teacher's further cases.")
