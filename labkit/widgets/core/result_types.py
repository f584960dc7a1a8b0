"""The kinds of result that more than one panel needs."""

from labkit.exercises.student_function import ResultType
from labkit.exercises.values import is_number, is_yes_or_no

TEXT = ResultType("a string", lambda call: isinstance(call.value, str))
NUMBER = ResultType("a number", lambda call: is_number(call.value) and abs(call.value) < 1e15)
YES_OR_NO = ResultType("True or False", lambda call: is_yes_or_no(call.value))
