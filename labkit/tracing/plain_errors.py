"""Python's own error messages, in a beginner's words. Each says only what the error proves."""

import ast
import re
from dataclasses import FrozenInstanceError
from types import FrameType, TracebackType

from labkit.tracing.drawing import in_words, is_data
from labkit.tracing.peeking import UNKNOWN, peek
from labkit.tracing.source import expression_at

_TYPES = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text",
    "bool": "True or False",
    "list": "a list",
    "tuple": "a tuple",
    "dict": "a dictionary",
    "range": "a range",
    "NoneType": "None",
    "function": "a function",
    "method": "a method",
    "builtin_function_or_method": "a function",
    "type": "a class",
    "PosixPath": "a path",
    "WindowsPath": "a path",
}
_NONE = (
    "Something on that line is None. A function with no return gives None, and so does one "
    "that changes a list in place."
)

# A pattern for the error's message, and its meaning, with {0} for the first type that it names.
# The first that fits is taken.
_MEANINGS = [
    (r"NoneType", _NONE),
    (r"^(?:list|tuple) (?:assignment )?index out", "A list of n things has the places 0 to n - 1."),
    (r"^string index out", "A string of n letters has the places 0 to n - 1."),
    (r"^pop from empty", "The list is empty, so there is nothing to take out."),
    (r"^pop index out", "pop takes a place, and a list of n things has the places 0 to n - 1."),
    (r"remove\(x\)", "remove takes a thing that is in the list, and this one is not."),
    (r"^m(?:in|ax)\(\).* empty", "An empty list has no smallest or largest item."),
    (r"^empty range", "There is no number between those two ends to choose from."),
    (r"(?:division|modulo) by zero", "The number that it divides by is 0."),
    (r"must derive from BaseException", "To hand back an answer, write return."),
    (r"Path' and 'str'", "Python does / before +. Join the file's name first, and add it with /."),
    (
        r"'(?:\w*function\w*|method)' object is not subscriptable",
        "A function or a method is called with round brackets, not square ones.",
    ),
    (r"'(\w+)' object is not subscriptable", "Square brackets pick an item, but {0} has none."),
    (r"'(\w+)' object is not callable", "Round brackets call a function, but this is {0}."),
    (r"'(\w+)' object is not iterable", "It needs a list or the like to go through, not {0}."),
    (r"object of type '(\w+)' has no len", "len counts items, but {0} has none."),
    (r"indices must be integers.*not '?(\w+)", "A place must be a whole number, not {0}."),
    (r"'(\w+)' object cannot be interpreted as an int", "It needs a whole number here, not {0}."),
    (r"'(\w+)' object does not support item assign", "The items of {0} cannot be changed."),
    (r"can only concatenate (\w+) \(not .(\w+)", "+ cannot join {0} and {1}."),
    (r"unsupported operand.*'(\w+)' and '(\w+)'", "That sign does not work on {0} and {1}."),
    (r"not supported between.*'(\w+)' and '(\w+)'", "Python cannot compare {0} with {1}."),
    (r"expected str instance, (\w+) found", "join needs every item to be text, but one is {0}."),
    (r"'(\w+)' object has no attribute", "What stands before the dot is {0}."),
    (r"values to unpack", "There must be one name on the left for each value on the right."),
    (r"missing \d+ required", "That call gives fewer arguments than the function needs."),
    (r"takes .*(?:was|were) given|takes no arg", "That call gives more arguments than it takes."),
]


def in_plain_words(error: BaseException) -> str:
    """What the error means, or "" if labkit has no words for it."""
    if isinstance(error, FrozenInstanceError):
        return "A card never changes. Move whole cards."
    if isinstance(error, KeyError):
        return "The dictionary has nothing under that key."
    for pattern, meaning in _MEANINGS:
        if found := re.search(pattern, str(error)):
            types = [type_in_words(name) for name in found.groups()]
            return meaning.format(*types)
    return ""


def type_in_words(name: str) -> str:
    """The type of this name, for a sentence: "text", "a list"."""
    article = "an" if name[0] in "AEIOaeio" else "a"
    return _TYPES.get(name, f"{article} {name}")


def values_involved(error: BaseException, frame: FrameType) -> str:
    """What the parts of the expression that failed held: "Here cards is [2♣], and i + 1 is 1."."""
    entry = _entry_of(frame, error.__traceback__)
    failed = entry and expression_at(frame.f_code, entry.tb_lasti)
    if not failed or isinstance(error, NameError):
        return ""
    parts = [part for part in ast.iter_child_nodes(failed) if isinstance(part, ast.expr)]
    if isinstance(failed, ast.Call) and isinstance(failed.func, ast.Attribute):
        parts[0] = failed.func.value
    clauses = []
    for part in parts:
        value = peek(part, frame)
        has_a_name = any(isinstance(node, ast.Name) for node in ast.walk(part))
        if has_a_name and value is not UNKNOWN and is_data(value) and in_words(value)[0] != "<":
            clauses.append(f"{ast.unparse(part)} is {in_words(value)}")
    return f"Here {', and '.join(clauses)}." if clauses else ""


def _entry_of(frame: FrameType, entry: TracebackType | None) -> TracebackType | None:
    while entry is not None and entry.tb_frame is not frame:
        entry = entry.tb_next
    return entry
