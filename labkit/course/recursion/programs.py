"""The main functions of the student's two Yoda console programs."""

from dataclasses import replace
from functools import partial
from types import CodeType, FrameType
from typing import Any

from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.exercises.comparing import call_once, problem_failure
from labkit.exercises.exercise import Call, Exercise, Failure, Finding, Mistake, Remark
from labkit.exercises.values import show
from labkit.tracing.authorship import code_of, global_names, namespace_of
from labkit.tracing.guard import Guard
from labkit.tracing.problems import arguments_of
from labkit.tracing.redirect_io import Console, redirected_to
from labkit.tracing.starters import is_starter
from labkit.yoda import yoda_iterative

_SENTENCES = ("Do or do not", "The force is strong with you")

_NEVER_ASKS = Mistake("it never asks", "input(…) waits for a line to be typed, and returns it.")
_NO_PROMPT = Mistake("there is no prompt", "Put your question between the brackets of input.")
_ASKS_TWICE = Mistake(
    "it asks twice", "Each input waits for a new line. Call it once, and keep what it returns."
)
_RETURNS = Mistake(
    "returns instead of printing", "A terminal shows only what is printed, not what is returned."
)
_NOT_PRINTED = Mistake("the answer is not printed", "Keep what the call returns, and print that.")
_HAS_PARAMETER = Mistake(
    "it has a parameter", "Leave the brackets after its name empty. The sentence comes from input."
)


class Typist(Console):
    """A console at which one sentence is typed. What follows a second question is not kept."""

    def __init__(self, sentence: str) -> None:
        self.sentence = sentence
        self.printed = ""
        self.prompts: list[str] = []

    def write(self, text: str) -> int:
        """Keep what is printed in answer to the sentence."""
        if len(self.prompts) < 2:
            return super().write(text)
        return len(text)

    def input(self, *prompt: object) -> Any:
        """Type the sentence. After that, the input has ended."""
        self.prompts.append(self.printed + "".join(map(str, prompt)))
        if len(self.prompts) > 1:
            raise EOFError
        self.printed = ""
        return self.sentence

    read = readline = input


def _check_main(kind: str, main: Any) -> Finding:
    yoda = f"yoda_{kind}"
    ran = f"{kind}_main()"
    code = code_of(main)
    if code and _needs_arguments(main, code):
        return Failure(f"Your program will call {ran}, with no arguments.", _HAS_PARAMETER)
    if code and yoda in global_names(code) and is_starter(namespace_of(main).get(yoda)):
        return Failure(f"{ran} needs your {yoda}. Write that first, and run its cell.")
    for sentence in _SENTENCES:
        typist = Typist(sentence)
        if failure := _typing_failure(yoda, ran, typist, main):
            return replace(failure, replay=partial(_replay, yoda, ran, sentence))
    return Remark(
        f"The check typed {show(sentence)}, and it printed {show(typist.printed.strip())}."
    )


def _typing_failure(yoda: str, ran: str, typist: Typist, main: Any) -> Failure | None:
    reverser: Any = namespace_of(main).get(yoda)
    if hasattr(reverser, "cache_clear"):  # A cache would answer without running the function.
        reverser.cache_clear()
    call, results = _run(main, typist, reverser)
    return _conversation_failure(ran, call, typist) or _answer_failure(yoda, call, typist, results)


def _replay(yoda: str, ran: str, sentence: str, main: Any) -> Failure | None:
    return _typing_failure(yoda, ran, Typist(sentence), main)


def _needs_arguments(main: Any, code: CodeType) -> bool:
    defaults = getattr(main, "__defaults__", None)
    if defaults is None:
        return code.co_argcount > 0
    return code.co_argcount > len(defaults)


def _run(main: Any, typist: Typist, reverser: Any) -> tuple[Call, list[tuple[Any, Any]]]:
    """The call of main, and the argument and result of each call that it made to the reverser."""
    given: list[object] = []
    results: list[tuple[Any, Any]] = []
    code = code_of(reverser)

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if frame.f_code is code and event == "call":
            arguments = arguments_of(frame)
            argument = arguments[0] if arguments else None
            given.append(argument)
        elif frame.f_code is code and event == "return":
            argument = given.pop() if given else None
            if not given:
                results.append((argument, value))

    with Guard(main, watch=watch) as guard, redirected_to(typist):
        return call_once(guard, ()), results


def _conversation_failure(ran: str, call: Call, typist: Typist) -> Failure | None:
    # A program may go on to ask for another sentence. The check stops it there.
    if call.problem and len(typist.prompts) < 2:
        return problem_failure(ran, call._replace(printed=typist.printed))
    if not typist.prompts:
        return Failure(f"{ran} did not ask for a sentence.", _NEVER_ASKS, printed=typist.printed)
    if not typist.prompts[0].strip():
        return Failure(f"{ran} waits for a sentence, but does not say so.", _NO_PROMPT)
    return None


def _answer_failure(
    yoda: str, call: Call, typist: Typist, results: list[tuple[Any, Any]]
) -> Failure | None:
    expected = yoda_iterative(typist.sentence)
    if expected in typist.printed:
        if results:
            return None
        text = f"The answer is right, but your {yoda} did not run."
        advice = f"Hand the sentence to your {yoda}."
        return Failure(text, Mistake("it does not call your function", advice))
    returned = [result for argument, result in results if argument == typist.sentence]
    typed = f"The check typed {show(typist.sentence)}"
    text = f"{typed}, but {show(expected)} was not printed."
    mistake = None
    if returned and returned[0] != expected:
        advice = f"Your {yoda} returned {show(returned[0])}. Run check({yoda})."
        mistake = Mistake(IN_A_HELPER, advice)
    elif len(typist.prompts) > 1 and not returned:
        text = f"{typed}, and was then asked for another line."
        mistake = _ASKS_TWICE
    elif call.value == expected:
        mistake = _RETURNS
    elif results and not returned:
        advice = f"Your {yoda} was given {show(results[0][0])}, and not what was typed."
        mistake = Mistake("it reverses something else", advice)
    elif not results:
        mistake = Mistake("it does not call your function", f"Hand the sentence to your {yoda}.")
    elif typist.printed.strip() in ("", typist.sentence):
        mistake = _NOT_PRINTED
    return Failure(text, mistake, printed=typist.printed)


def _main_exercise(kind: str) -> Exercise:
    yoda = f"yoda_{kind}"
    return Exercise(
        name=f"{kind}_main",
        points=0,
        solution=None,
        test=partial(_check_main, kind),
        hints=[
            "There are three steps: ask for a sentence, reverse it, and print the answer.",
            f"input(…) returns what was typed. Keep that in a variable, and hand it to {yoda}.",
            f"Set sentence to input, with a question in its brackets. Set answer to what {yoda} "
            "returns for that sentence. Print the answer. There is nothing to return.",
        ],
    )


ITERATIVE_MAIN = _main_exercise("iterative")
RECURSIVE_MAIN = _main_exercise("recursive")
