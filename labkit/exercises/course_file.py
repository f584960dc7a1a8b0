"""Reading a teacher's course.toml, and saying what is wrong with it."""

import math
from pathlib import Path, PureWindowsPath
from typing import Any

from labkit.errors import BadValue
from labkit.text import decode, near_miss

COURSE_NAME = "course.toml"
# `labkit build` writes a file in these for each exercise that a notebook declares.
CHECKS_FOLDER = Path("labkit_checks")
PRIVATE_CHECKS_FOLDER = "solutions" / CHECKS_FOLDER
_BUILT = {"exercises": CHECKS_FOLDER, "private": PRIVATE_CHECKS_FOLDER}
_ANY_NAME = "*"
_SHAPE: dict[str, Any] = {
    **dict.fromkeys(["drop", "notebooks", "exercises", "files", "private"], list),
    "puzzles": bool,
    "points": {_ANY_NAME: float},
    "by_hand": {_ANY_NAME: {"about": str, "points": float}},
    "rubric": {_ANY_NAME: {_ANY_NAME: {"text": str, "points": float}}},
    "credit": {"right_with_helpers": bool, "one_edit_share": float},
    # Only the students' copy has this table.
    "handed_out": {"further_cases": list, "changed": float, "fingerprints": {_ANY_NAME: str}},
}
_A_CRITERION = 'written as { text = "The names are clear.", points = 1 }'
_IN_WORDS = {
    list: 'a list of names in quotes, such as ["one", "two"]',
    float: "a number, 0 or more, with no quotes",
    bool: "true or false, with no quotes",
    str: "text in quotes",
    dict: "a table, under a heading in square brackets",
}


class CourseFile:
    """The settings in a course.toml. Each has the right type, but names are checked later."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        import tomllib  # Most students have no course file, and need not wait for this.

        self.path = path
        self.folder = path.parent
        try:
            if content is None:
                content = path.read_bytes()
        except OSError as error:
            raise BadValue(f"The course file {path} cannot be read: {error.strerror}.") from None
        text = decode(content)
        try:  # Text that is pasted from a web page may have no-break spaces.
            self.settings: dict[str, Any] = tomllib.loads(text.replace("\xa0", " "))
        except tomllib.TOMLDecodeError as error:
            message = f"This is not TOML: {error}."
            if set(text) & set("“”‘’"):
                message += ' Use straight quotes, as in "power".'
            raise self.error(message) from None
        except RecursionError:
            raise self.error("Its brackets are nested too deeply.") from None
        self._check(self.settings, _SHAPE, [])
        self.is_students_copy = "handed_out" in self.settings
        self.has_puzzles: bool = self.settings.get("puzzles", True)
        self.right_with_helpers: bool = self.table("credit").get("right_with_helpers", False)
        self.one_edit_share: float = self.table("credit").get("one_edit_share", 0)
        if self.one_edit_share >= 1:
            raise self.error("credit.one_edit_share must be below 1, such as 0.5 for half.")

    def table(self, key: str) -> dict[str, Any]:
        """One of its tables, which is empty if it was left out."""
        return dict(self.settings.get(key, {}))

    def marking_settings(self) -> dict[str, Any]:
        """The settings that could change what a check gives."""
        return {key: value for key, value in self.without_rubrics().items() if key != "puzzles"}

    def without_rubrics(self) -> dict[str, Any]:
        """The settings, with just its total in place of each rubric, which gives answers away."""
        settings = dict(self.settings)
        if rubrics := settings.pop("rubric", None):
            totals = {name: rubric_total(rubric) for name, rubric in rubrics.items()}
            settings["points"] = self.table("points") | totals
        return settings

    def paths(self, key: str) -> list[Path]:
        """The files and folders that a key lists, and those of that kind that were built."""
        paths = []
        for name in self.settings.get(key, []):
            path = self.folder / name.replace("\\", "/")
            leaves = PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts
            if leaves or not path.resolve().is_relative_to(self.folder.resolve()):
                raise self.error(f'{key} has "{name}", which leaves this folder. Copy it in.')
            # A student who has deleted a data file still needs the checks.
            if not path.exists() and not (self.is_students_copy and key == "files"):
                near = near_miss(path.name, (each.name for each in path.parent.glob("*")))
                raise self.error(f'{key} has "{name}", but there is no such file.{near}')
            paths.append(path)
        if key in _BUILT and not self.is_students_copy:  # That one lists them.
            paths += sorted((self.folder / _BUILT[key]).glob("*/[0-9]*.py"))
        return paths

    def error(self, message: str) -> BadValue:
        """An error that names this file."""
        return BadValue(f"{self.path}: {message}")

    def _check(self, value: Any, shape: Any, keys: list[str]) -> None:
        kind = dict if isinstance(shape, dict) else shape
        if not _fits(value, kind):
            wanted = _A_CRITERION if kind is dict and len(keys) == 3 else _IN_WORDS[kind]
            raise self.error(f"{'.'.join(keys)} must be {wanted}, not {value!r}.")
        if kind is not dict:
            return
        for key, inner in value.items():
            if keys and key not in shape and _SHAPE.get(key) is type(inner):
                raise self.error(f"{key} is under [{'.'.join(keys)}]. Move it above every heading.")
            if key not in shape and _ANY_NAME not in shape:
                raise self.error(_unknown_key(key, shape, keys))
            self._check(inner, shape.get(key) or shape[_ANY_NAME], [*keys, key])


def rubric_total(rubric: dict[str, Any]) -> float:
    """What the criteria in a `[rubric.NAME]` add up to."""
    return float(round(sum(criterion.get("points", 0) for criterion in rubric.values()), 4))


def _fits(value: Any, kind: type) -> bool:
    if kind is float:
        return type(value) in (int, float) and 0 <= value < math.inf
    if kind is list:
        return type(value) is list and all(type(each) is str and each for each in value)
    return type(value) is kind


def _unknown_key(key: str, shape: dict[str, Any], keys: list[str]) -> str:
    """What to say of a key that the table at `keys` cannot have."""
    if not keys and key in _SHAPE["credit"]:
        return f"{key} goes under the heading [credit]."
    known = [each for each in shape if each != "handed_out"]
    if not keys and near_miss(key, _SHAPE["credit"]):
        advice = f"{near_miss(key, _SHAPE['credit'])} It goes under [credit]."
    else:
        advice = near_miss(key, known) or f" The keys there are {', '.join(known)}."
    return f"There is no key {'.'.join([*keys, key])}.{advice}"


def course_file_for(folder: Path) -> Path | None:
    """The course file for the notebooks in a folder. A teacher's may be a folder or two up."""
    while not (folder / COURSE_NAME).is_file():
        if folder.name not in ("solutions", "notebooks"):
            return None
        folder = folder.parent
    return folder / COURSE_NAME
