"""Mistakes that can be made in any exercise."""

import dis
from collections.abc import Mapping

from labkit.cards.card import Card
from labkit.exercises.exercise import Call, Mistake
from labkit.exercises.values import is_number, is_picture
from labkit.tracing.authorship import code_of, namespace_of


def returned_none(call: Call) -> bool:
    """Whether the call ended well, but with nothing to show for it."""
    return call.problem is None and call.value is None


def raised(call: Call, kind: type[BaseException], words: str = "") -> bool:
    """Whether the call raised this kind of error, with these words in its message."""
    error = call.problem and call.problem.error
    return isinstance(error, kind) and words in str(error)


def _printed_the_answer(call: Call) -> bool:
    if raised(call, TypeError, "NoneType"):  # An inner call printed, and gave this one None.
        return bool(call.printed)
    last_line = call.printed.lower().rstrip().rpartition("\n")[2]
    return returned_none(call) and str(call.expected).lower()[:200] in last_line


def outside_variables(answer: object) -> list[str]:
    """The notebook's own lists, cards and pictures that a function reads, by name."""
    code, namespace = code_of(answer), namespace_of(answer)
    operations = dis.get_instructions(code) if code else ()
    names = dict.fromkeys(op.argval for op in operations if op.opname == "LOAD_GLOBAL")
    values = {name: namespace.get(name) for name in names if name.islower()}
    return [n for n, v in values.items() if isinstance(v, list | Mapping | Card) or is_picture(v)]


RETURN_IN_LOOP = "A return inside the loop ends the function at once. Check its indentation."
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

PRINTS = Mistake(
    "prints instead of returning",
    "print shows the answer to you, but the caller gets None. Use return to hand it back.",
    when=_printed_the_answer,
)

COMMON_MISTAKES = (
    PRINTS,
    Mistake(
        "returns nothing",
        "A function that ends without reaching a return gives None. Does every path have one?",
        when=returned_none,
    ),
    Mistake(
        "a function is named, but not called",
        "A function's name alone is the function itself. Call it, with its arguments in brackets.",
        when=lambda call: callable(call.value),
    ),
    Mistake(
        "returns text",
        "The quotes show that your result is a string. Return the value itself.",
        when=lambda call: (
            (is_number(call.expected) or isinstance(call.expected, bool))
            and call.value == str(call.expected)
        ),
    ),
)

_RUNAWAYS = {
    "loop": "an endless loop",
    "slow": "far too many calls",
    "memory": "a value that grows for ever",
    "recursion": "endless recursion",
    "input": "waits for typed input",
    "exit": "calls exit()",
}


def problem_mistake(call: Call) -> Mistake | None:
    """The name for a call that did not return. The problem's own message is the advice."""
    if call.problem is None:
        return None
    if raised(call, NotImplementedError):
        return Mistake("a starter's raise line is still there", "")
    if call.problem.line is None and raised(call, TypeError, "argument"):
        return NO_PARAMETER if call.is_click else WRONG_PARAMETERS
    name = _RUNAWAYS.get(call.problem.kind)
    return Mistake(name, "") if name else None
