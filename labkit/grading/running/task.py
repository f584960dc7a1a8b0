"""What a worker is asked to do."""

from dataclasses import dataclass, field

from labkit.exercises.lessons import Course
from labkit.grading.marks import Work


@dataclass
class Task:
    """One run of one notebook."""

    course: Course
    work: Work
    seconds: float  # For each step: a statement, a check, the search for a line, or a game's round.
    # If there are any, this run is only for these exercises' private cases.
    private: list[str] = field(default_factory=list)
    # The steps that have ended a worker, each with its trouble, such as "crashed Python".
    stopped: dict[str, str] = field(default_factory=dict)
