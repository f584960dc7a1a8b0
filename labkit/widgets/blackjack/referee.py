"""Notices when a student's function breaks the rules at the BlackJack table."""

from typing import Any

from labkit.blackjack import rules
from labkit.cards.card import Card
from labkit.exercises.student_function import ResultType, StudentFunction
from labkit.exercises.values import fresh, same, show, show_call


class RefereedFunction(StudentFunction):
    """The table plays by whatever it returns, but each wrong result is noted."""

    def __init__(self, handed: Any, role: str, needs: ResultType) -> None:
        super().__init__(handed, role, needs)
        self._rule = getattr(rules, role)
        self.wrong_calls: list[tuple[tuple[Any, ...], str]] = []  # The arguments, and the words.

    def __call__(self, *args: Any) -> Any:
        given = tuple(map(fresh, args))
        value = super().__call__(*args)
        right = self._rule(*given)
        if not same(value, right):
            words = (
                f"Your {self.name} broke the rules: {show_call(self.name, given)} "
                f"returned {show(value)}, but it should return {show(right)}."
            )
            self.wrong_calls.append((given, words))
        return value


def broken_rule(functions: list[RefereedFunction], hidden_hand: list[Card]) -> str:
    """The first wrong result, of the first function with one. A later function may call it."""
    for function in functions:
        for arguments, words in function.wrong_calls:
            if arguments[0] != hidden_hand:  # The words would give the hole card away.
                return words
    return ""
