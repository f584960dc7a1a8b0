"""What an exercise is made of."""

import ast
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any, NamedTuple

from labkit.cards.card import CARDS, Card, parse_cards
from labkit.cards.pictures import Picture
from labkit.exercises.tables import ResultTable
from labkit.tracing.problems import SLOW_TO_STOP, Problem

Case = tuple[Any, ...]


class Call(NamedTuple):
    """One call of a student's function."""

    args: Case  # As they were before the call.
    after: Case  # As the call left them.
    value: Any
    printed: str = ""
    problem: Problem | None = None
    expected: Any = None
    should_print: str | None = None  # None if printing does not matter.
    may_change: Collection[int] = ()  # The places of the arguments that the solution changes too.
    is_click: bool = False
    steps: int = 0
    function: Any = None


@dataclass(frozen=True)
class Mistake:
    """A known way to be wrong.

    It is named when the student's function does just what `acts_like` does on every case, when
    `when` is true of every call, or when `symptom` is plain to see in the call that the student is
    shown. If its advice blames a part of the student's code, `mended_by` lists the kinds of edit
    that agree with it.
    """

    name: str
    advice: str
    acts_like: Callable[..., Any] | None = None
    when: Callable[[Call], bool] | None = None
    symptom: Callable[[Call], bool] | None = None
    mended_by: Sequence[str] = ()

    def shows_in(self, shown: Call, others: Sequence[Call] = ()) -> bool:
        """Whether `when` or `symptom` is true of these calls."""
        try:
            if self.when is not None:
                return all(map(self.when, [shown, *others]))
            return self.symptom is not None and self.symptom(shown)
        except (TypeError, AttributeError, LookupError, ValueError):
            return False  # The student's result is not even of the kind that this mistake gives.


class Offer(NamedTuple):
    """Help behind a button. `make` gives its widget, and runs only when the button is clicked."""

    label: str
    make: Callable[[], Any]


@dataclass(frozen=True)
class Failure:
    """Why an answer did not pass.

    `retry` puts another answer to just the test that it failed, as quickly as it can. `replay`
    does so once, with words, while the student steps through it. It is needed only where `retry`
    gives no words, or makes other calls after the one that fails.
    """

    what_happened: str
    mistake: Mistake | None = None
    case: Case | None = None
    printed: str = ""
    points: float = 0  # For the parts of it that work.
    problem: Problem | None = None
    retry: "Test | None" = None
    replay: "Test | None" = None
    offer: Offer | None = None  # In place of the step-through, as a game has its replay.
    is_private: bool = False  # Nothing of the run may be shown.
    compared: Mapping[str, Any] = field(default_factory=dict)  # Results, under their captions.
    pictures: tuple[Picture, ...] = ()  # The student's and the right one, if they differ.
    wrong_calls: Sequence[Call] = ()  # The grader groups answers that go wrong in the same way.

    @property
    def ran_away(self) -> bool:
        """Whether the student's code had to be stopped, which is too slow to do twice."""
        return self.problem is not None and self.problem.kind in SLOW_TO_STOP


Test = Callable[[Any], Failure | None]


class Remark(NamedTuple):
    """Something to tell the student about an answer that has passed."""

    text: str
    is_unfinished: bool = False


Finding = Failure | Remark | None


Move = str | float  # A button to click, or a number to type.


class Script(NamedTuple):
    """A game to play: the front of its shoe, and the moves. If `is_short`, that is all the shoe."""

    cards: str
    moves: tuple[Move, ...]
    is_short: bool = False

    def shoe(self) -> list[Card]:
        """A full-sized shoe, in case the game has a cut card, unless it is meant to run out."""
        cards = parse_cards(self.cards)
        if self.is_short:
            return cards
        return cards + list(CARDS) * 6


class Part:
    """One part of an exercise. Its points need each script to go as it does with the solution."""

    def __init__(self, title: str, points: float, *scripts: str) -> None:
        self.title = title
        self.points = points
        self.scripts = [dedent(script).strip() for script in scripts]


class Criterion(NamedTuple):
    """One line of a rubric. A marker's tick goes by its `name`, so the rest may change."""

    name: str
    text: str
    points: float


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """An exercise, passed by an answer that does what `solution` does in its cases and parts.

    docs/lessons.md describes the fields. `notebook` is filled in by a `Lesson`, and must be
    given for `register`.
    """

    name: str
    notebook: str = ""
    points: float
    solution: Any
    cases: Callable[[], Iterable[Case]] = tuple
    parts: Sequence[Part] = ()
    hints: Sequence[str] = ()
    explain: Callable[..., str] | None = None
    mistakes: Sequence[Mistake] = ()
    in_place: bool = False
    written: bool = False
    accept: Callable[[Call], bool] | None = None
    must_recurse: bool | Sequence[Case] = False
    must_loop: bool = False
    must_not_call: Sequence[Any] = ()
    most_comparisons: int | Callable[..., float] | None = None
    test: Callable[[Any], Finding | str] | None = None
    private_cases: Sequence[Case] = ()
    optional: bool = False
    # labkit fills in the rest.
    about: str = ""  # A written item with this is a mark by hand for that answer's code.
    rubric: Sequence[Criterion] = ()  # A written item's points are shared out in these proportions.
    neighbours: Collection[str] = ()  # The other exercises of its lesson.
    starter: str = ""  # The code that was handed out.
    sample_round: Script | None = None  # Whoever marks a game by hand sees it play this.
    slow_setup: int = 0  # Steps that a call costs outside the student's code. It bounds the search.
    dropped: bool = False
    scale: float = 1  # What one point that the check gives for a part is worth in this course.
    has_private_cases: bool = False  # A student's copy knows this, but not the cases.

    @property
    def scripts(self) -> list[str]:
        """The scripts of all its parts, in order."""
        return [script for part in self.parts for script in part.scripts]

    @property
    def script_names(self) -> list[str]:
        """The names that its scripts use, some of which the notebook must have."""
        names = []
        for script in self.scripts:
            names += [node.id for node in ast.walk(ast.parse(script)) if isinstance(node, ast.Name)]
        return list(dict.fromkeys(names))

    @property
    def has_solution(self) -> bool:
        """False if only the solution's results are known, so that it cannot stand in."""
        return self.solution is not None and not isinstance(self.solution, ResultTable)

    @property
    def author(self) -> str:
        """Whose solution it is, for a sentence."""
        is_labkits = str(getattr(self.solution, "__module__", "")).startswith("labkit.")
        return "labkit's" if is_labkits and self.has_solution else "your teacher's"

    @property
    def full_name(self) -> str:
        """A name that no exercise in another lesson has, such as "05_recursion/power"."""
        return f"{self.notebook}/{self.name}"
