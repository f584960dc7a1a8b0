"""The Yoda exercises."""

from typing import Any

from labkit.course.recursion.review import NO_CLOSER, NO_RESULT
from labkit.exercises.exercise import Case, CustomCheck, Exercise, Failure, Mistake
from labkit.exercises.technique import not_recursive, recurses
from labkit.yoda import yoda_iterative, yoda_recursive

_SENTENCES = (
    "",
    "Go",
    "Go now",
    "Go  now",
    " Go now ",
    "Do or not",
    "no no yes no",
    "Try not. Do, or do not!",
    "The force is strong with you",
)
_LONG_SENTENCE = "Much to learn you still have my young friend of the cards"

_EITHER_WAY = (
    Mistake(
        "a space is left at the start or end",
        'Spaces go only between words. " ".join(words) does that, and strip() trims the ends.',
        when=lambda call: call.value.strip() == call.expected,
    ),
    Mistake(
        "extra spaces are kept",
        'split(" ") finds an empty word between two spaces. split(), with nothing in it, does not.',
        when=lambda call: call.value.split() == call.expected.split(),
    ),
    Mistake(
        "no spaces between the words",
        "The order is right. Put a space between each word and the next.",
        when=lambda call: call.value == call.expected.replace(" ", ""),
    ),
    Mistake(
        "reverses the letters",
        "Each word stays as it is. Split the sentence into words, and reverse those.",
        when=lambda call: call.value.split() == call.args[0][::-1].split(),
    ),
    Mistake(
        "the order does not change",
        "Each word has to go in front of those that came before it, not after them.",
        when=lambda call: call.value.split() == call.args[0].split(),
    ),
    Mistake(
        "returns a list",
        'The order is right. " ".join(words) makes one string of them.',
        when=lambda call: call.value == call.expected.split(),
    ),
    Mistake(
        "off by one: the first word is lost",
        "The first word is at place 0, and has to be used too.",
        when=lambda call: call.value.split() == call.expected.split()[:-1],
    ),
    Mistake(
        "off by one: the last word is lost",
        "The last word has to be used too. Look at where your code stops.",
        when=lambda call: call.value.split() == call.expected.split()[1:],
    ),
)


def _not_iterative(exercise: Exercise, answer: Any) -> Failure | None:
    if not recurses(answer, [(_LONG_SENTENCE,)]):
        return None
    advice = "Use a loop for this one. The next exercise is the recursive one."
    return Failure(
        "Your results are right, but they come from recursion.", Mistake("not iterative", advice)
    )


def _cases() -> list[Case]:
    return [(sentence,) for sentence in _SENTENCES]


YODA_ITERATIVE = Exercise(
    name="yoda_iterative",
    points=5,
    solution=yoda_iterative,
    cases=_cases,
    custom=CustomCheck(
        forbidden_calls=[yoda_iterative, yoda_recursive], extra_check=_not_iterative
    ),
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
    custom=CustomCheck(
        forbidden_calls=[yoda_iterative, yoda_recursive],
        extra_check=lambda exercise, answer: not_recursive(exercise, answer, [(_LONG_SENTENCE,)]),
    ),
    mistakes=[
        *NO_RESULT,
        Mistake(
            "the base case is at 1",
            "A sentence with no words never reaches your base case. Stop at one word or fewer.",
            when=lambda call: call.problem is not None and call.args[0] == "",
        ),
        NO_CLOSER,
        *_EITHER_WAY,
        Mistake(
            "the recursive result is thrown away",
            "The call for the other words returns them reversed. Keep that, and join it on.",
            when=lambda call: call.value.strip() in call.args[0].split(),
        ),
    ],
    hints=[
        "A sentence of one word, or none, is its own reverse.",
        "Set the first word aside. If the rest were reversed already, where would that word go?",
        "Split the sentence. With one word or none, return the words joined. Otherwise join all "
        "but the first into a shorter sentence, reverse it with a call, and add a space and the "
        "first word.",
    ],
)
