"""The Yoda exercises."""

from labkit.exercises.exercise import Case, Exercise, Mistake
from labkit.yoda import yoda_iterative, yoda_recursive

_SENTENCES = (
    "",
    "Go",
    "Go now",
    "Go  now",
    " Go now ",
    " Go ",
    "  ",
    "Do or not",
    "no no yes no",
    "go on go go",
    "try or try not to try it",
    "Try not. Do, or do not!",
    "The force is strong with you",
)
_LONG_SENTENCE = "Much to learn you still have my young friend of the cards"

_EITHER_WAY = (
    Mistake(
        "a space is left at the start or end",
        'Spaces go only between words. " ".join(words) does that, and strip() trims the ends.',
        symptom=lambda call: call.value.strip(" ") == call.expected,
    ),
    Mistake(
        "extra spaces between the words",
        "One space goes between two words, however many the sentence had.",
        symptom=lambda call: "  " in call.value and call.value.split() == call.expected.split(),
    ),
    Mistake(
        "reverses the letters",
        "Each word stays as it is. Split the sentence into words, and reverse those.",
        when=lambda call: call.value.split() == call.args[0][::-1].split(),
    ),
    Mistake(
        "the order does not change",
        "The words come back in the order in which they went in. The last one must come first.",
        when=lambda call: call.value.split() == call.args[0].split(),
    ),
    Mistake(
        "returns a list",
        'The answer is one string. " ".join(words) makes one from a list.',
        symptom=lambda call: call.value == call.expected.split(),
    ),
)


def _cases() -> list[Case]:
    return [(sentence,) for sentence in _SENTENCES]


YODA_ITERATIVE = Exercise(
    name="yoda_iterative",
    points=5,
    solution=yoda_iterative,
    cases=_cases,
    must_not_call=[yoda_iterative, yoda_recursive],
    must_loop=True,
    mistakes=_EITHER_WAY,
    hints=[
        "sentence.split() gives a list of the words.",
        "Build a new list. If each word goes in at the front, the last word ends up first.",
        'Start with an empty list. Insert each word at place 0. Return " ".join of the list.',
    ],
)

YODA_RECURSIVE = Exercise(
    name="yoda_recursive",
    points=5,
    solution=yoda_recursive,
    cases=_cases,
    must_not_call=[yoda_iterative, yoda_recursive],
    must_recurse=[(_LONG_SENTENCE,)],
    mistakes=_EITHER_WAY,
    hints=[
        "A sentence of one word, or none, is its own reverse.",
        "Set the first word aside. If the rest were reversed already, where would that word go?",
        "Split the sentence. With one word or none, return the words joined. Otherwise join all "
        "but the first into a shorter sentence, reverse it with a call, and add a space and the "
        "first word.",
    ],
)
