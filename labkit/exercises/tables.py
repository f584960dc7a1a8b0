"""A function's results, written down, so that a check can do without its code."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from labkit.errors import BadValue


class Raises(NamedTuple):
    """Stands for the result of a call that raises an error of the kind with this name."""

    kind: str

    def fits(self, error: BaseException | None) -> bool:
        """Whether the error is of this kind. A kind that the student defines counts by its name."""
        return any(each.__name__ == self.kind for each in type(error).__mro__)


class Observed(NamedTuple):
    """What a call gave and printed, and its arguments afterwards if it changed any."""

    value: Any
    printed: str = ""
    after: tuple[Any, ...] | None = None
    error: str = ""  # In full, since two errors of one kind can have different causes.


class NotInTable(BadValue):
    """The result for this case was not written down."""


class ResultTable:
    """Stands in for a function on the cases, and the scripts, that were run when it was built."""

    def __init__(
        self,
        cases: Iterable[tuple[tuple[Any, ...], Observed]] = (),
        scripts: Mapping[str, Sequence[Observed]] = {},
    ) -> None:
        self._by_case = {_key(case): observed for case, observed in cases}
        self.scripts = scripts

    @classmethod
    def of_dictionary(cls, results: Mapping[Any, Any]) -> "ResultTable":
        """From a teacher's own table. A key is the one argument, or a tuple of several."""
        cases = []
        for key, value in results.items():
            cases.append(((key,), Observed(value)))
            if isinstance(key, tuple):
                cases.insert(0, (key, Observed(value)))
        table = cls()
        table._by_case = {_key(case, loosely=True): observed for case, observed in cases}
        return table

    def on(self, case: tuple[Any, ...]) -> Observed:
        """What the function did with this case."""
        for key in (_key(case), _key(case, loosely=True)):
            if key in self._by_case:
                return self._by_case[key]
        raise NotInTable(f"The table of results has nothing for the case {case!r}.")

    def __call__(self, *args: Any) -> Any:
        return self.on(args).value


def instance(kind: str, attributes: Mapping[str, Any]) -> Any:
    """An object with these attributes, of a class with this name."""
    made = type(kind, (), {"__module__": "__main__"})()
    vars(made).update(attributes)
    return made


def _key(value: Any, loosely: bool = False) -> Any:
    """Something that can be looked up. `loosely`, a list is the tuple that a dictionary needs."""
    if isinstance(value, list | tuple):
        items = tuple(_key(item, loosely) for item in value)
        return items if loosely else (type(value), items)
    if isinstance(value, dict):
        return frozenset((key, _key(item, loosely)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    return value if loosely else (type(value), value)
