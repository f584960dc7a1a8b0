"""Mistakes that can be made in any exercise."""

import math
import re
from dataclasses import replace
from types import GeneratorType

from labkit.exercises.exercise import Call, Mistake
from labkit.exercises.values import is_number
from labkit.tracing.endless import NO_BASE_CASE


def returned_none(call: Call) -> bool:
    """Whether the call ended well, but with nothing to show for it."""
    return call.problem is None and call.value is None


def raised(call: Call, kind: type[BaseException], words: str = "") -> bool:
    """Whether the call raised this kind of error, with these words in its message."""
    if call.problem is None:
        return False
    error = call.problem.error
    return isinstance(error, kind) and words in str(error)


def _printed_the_answer(call: Call) -> bool:
    if not returned_none(call):
        return False
    answer = str(call.expected).lower().strip()
    if not answer:  # Every text contains an empty one.
        return call.printed.isspace()
    last_line = call.printed.lower().rstrip().rpartition("\n")[2]
    if len(answer) > 200:  # Its end may have been cut off.
        return answer[:200] in last_line
    return re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", last_line) is not None


IN_A_HELPER = "the fault is in a helper"  # Only a name, since the advice says which helper.
NOT_CARDS = Mistake("numbers or names in place of cards", "Card(rank) makes a card.")
WRONG_PARAMETERS = Mistake("the wrong parameters", "Keep the def line as the starter has it.")
NO_PARAMETER = Mistake(
    "the handler has no parameter for the button",
    "A button passes itself to what it calls. Write def flip(button): for a function, "
    "and def deal(self, button): for a method.",
)
CHANGED_ARGUMENT = Mistake(
    "changes the caller's list",
    "What you are given belongs to the caller, who still needs it. "
    "Work on a copy, or only read from it.",
)
CHANGED_OBJECT = replace(CHANGED_ARGUMENT, name="changes what the caller passed")

PRINTS = Mistake(
    "prints instead of returning",
    "print shows the answer to you, but the caller gets None. Use return to hand it back.",
    symptom=_printed_the_answer,
    mended_by=["print"],
)

RETURNS_NOTHING = Mistake(
    "returns nothing",
    "A function gives None if it reaches no return, or if what it returns is None.",
    symptom=returned_none,
)

COMMON_MISTAKES = (
    PRINTS,
    RETURNS_NOTHING,
    Mistake(
        "a function is named, but not called",
        "A function's name alone is the function itself. Call it, with its arguments in brackets.",
        symptom=lambda call: callable(call.value),
    ),
    Mistake(
        "a generator in place of a list",
        "yield, or a loop inside round brackets, makes a generator. Build a list, and return it.",
        symptom=lambda call: isinstance(call.value, GeneratorType) and type(call.expected) is list,
    ),
    Mistake(
        "a float in place of a whole number",
        "A float keeps only about 16 digits. 1.0 and / make floats; 1 and // keep numbers exact.",
        symptom=lambda call: (
            type(call.value) is float
            and type(call.expected) is int
            and math.isclose(call.value, call.expected)
        ),
    ),
    Mistake(
        "returns text",
        "The quotes show that your result is a string. Return the value itself.",
        symptom=lambda call: (
            (is_number(call.expected) or isinstance(call.expected, bool))
            and call.value == str(call.expected)
        ),
    ),
)

_AGREEING_EDITS = {NO_BASE_CASE: ["base case", "comparison", "condition", "order"]}


def problem_mistake(call: Call) -> Mistake | None:
    """The name for a call that did not return. The problem's own message is the advice."""
    if call.problem is None:
        return None
    if call.problem.line is None and raised(call, TypeError, "argument"):
        return NO_PARAMETER if call.is_click else WRONG_PARAMETERS
    cause = call.problem.cause
    if not cause:
        return None
    return Mistake(cause, "", mended_by=_AGREEING_EDITS.get(cause, ()))
