"""The buttons that write a student's answers to files."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from labkit.course import blackjack, objects, recursion
from labkit.course.recursion.review import blank_parts
from labkit.errors import BadValue, UserError
from labkit.exercises.current import current_course
from labkit.exercises.stale import stale_warnings
from labkit.text import listed
from labkit.tracing.authorship import callers_namespace
from labkit.widgets.core.panel import Panel
from labkit.widgets.hand_in import contents
from labkit.widgets.hand_in.contents import ANSWER, NOTHING, OUTLINE, HandIn
from labkit.widgets.hand_in.saving import save_files

_PACKAGES = {"yoda": recursion.MODULES, "blackjack": blackjack.MODULES, "casino": objects.MODULES}


class HandInPanel(Panel):
    """Writes the files that `make_files` makes of the notebook, and says what they lack."""

    def __init__(
        self, title: str, target: str, make_files: Callable[[Mapping[str, Any]], list[HandIn]]
    ) -> None:
        super().__init__(title)
        self._notebook = callers_namespace()
        self._make_files = make_files
        self.save = self.button(f"Write {target}", self._save, primary=True, once=True)
        self.lay_out(controls=[self.save])

    def _save(self) -> None:
        self.say("")
        files = self._make_files(self._notebook)
        progress: dict[str, int] = {}
        undefined = []
        for file in files:
            progress |= file.progress
            undefined += file.undefined
        if set(progress.values()) == {NOTHING}:
            raise UserError("There is nothing to write yet. Answer an exercise and run its cell.")
        kept = save_files(files)

        answers = [name for name in progress if progress[name] == ANSWER]
        outlines = [name for name in progress if progress[name] == OUTLINE]
        blanks = [name for name in progress if progress[name] == NOTHING]
        done = f"{len(answers)} of your {len(progress)} answers"
        paths = listed(str(file.path) for file in files)
        news = [f"Wrote {done} to {paths}, in this notebook's folder."]
        gaps = {
            "Written as an outline, with no code yet": outlines,
            "Not answered yet, or not run": blanks,
            "Used by your code, but not found in the cells that you have run": undefined,
        }
        for gap, names in gaps.items():
            if names:
                news.append(f"{gap}: {', '.join(dict.fromkeys(names))}.")
        for name in answers:
            if remark := blank_parts(name, self._notebook[name]):
                news.append(remark)
        for name in progress:
            news += stale_warnings(current_course(), name, self._notebook)
        news += [f"You had edited {old}, so it is kept as {new}." for old, new in kept.items()]
        self.say("\n".join(dict.fromkeys(news)))


class ReviewPanel(HandInPanel):
    """Writes the review exercises, as they were last run, to ReviewExercises.txt."""

    def __init__(self) -> None:
        super().__init__("Your five answers", str(contents.REVIEW_FILE), contents.review_file)


class PackagePanel(HandInPanel):
    """Writes your answers, as they were last run, to the lesson's package."""

    def __init__(self, package: str) -> None:
        if package not in list(_PACKAGES):
            raise BadValue('PackagePanel needs "yoda", "blackjack" or "casino", in quotes.')
        make_files = partial(contents.package_files, package, _PACKAGES[package])
        super().__init__(f"Your {package} package", f"{package}/", make_files)
