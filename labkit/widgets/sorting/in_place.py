"""Which of the student's sorts and shuffles must change the list that they are given."""

from labkit.exercises.student_function import StudentFunction


def must_work_in_place(function: StudentFunction) -> bool:
    """Whether its check asks that. Any other function, such as `sorted`, may return a new list."""
    return function.exercise is not None and function.exercise.in_place
