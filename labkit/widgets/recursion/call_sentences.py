"""Puts a recording of calls into words, a sentence for each step."""

from typing import Any

from labkit.text import counted
from labkit.tracing.calls import CALLS_RUN, CallEvent, CallRecording
from labkit.tracing.problems import brief


def for_page(recording: CallRecording, quote_code: bool) -> dict[str, Any]:
    """All that the page needs to play the recording by itself."""
    steps = [step._asdict() | {"sentence": _sentence(recording, step)} for step in recording.steps]
    if not quote_code:
        steps = [step | {"line": ""} for step in steps]
    if recording.problem or recording.cut_short:
        event = "cut" if recording.cut_short else "stop"
        steps.append({"event": event, "call": None, "line": "", "sentence": _ending(recording)})
    fields = ("text", "parent", "depth", "result", "base_case")
    calls = []
    for call in recording.calls:
        calls.append({field: getattr(call, field) for field in fields})
    # When something went wrong, that is what the student wants to see first.
    start = len(steps) - 1 if recording.problem else 0
    return {"calls": calls, "steps": steps, "start": start}


def overview(recording: CallRecording) -> str:
    """What the run came to."""
    if recording.problem:
        return ""
    value = recording.outcome.value
    # A number as long as 52! deserves to be seen whole.
    result = str(value) if type(value) is int and abs(value) < 10**100 else brief(value)
    if not recording.calls:
        return f"The result is {result}, but it came with no calls that can be shown."
    first = recording.calls[0].text
    shown = f"The tree is cut short after the first {len(recording.calls)}."
    if recording.outcome.problem:
        return f"{first} makes more than {CALLS_RUN:,} calls, so labkit stopped it. {shown}"
    if not recording.recursive:
        return f"{first} returns {result} with no recursion: no function called itself."
    advice = shown if recording.cut_short else "Press Play, or go a step at a time."
    return f"{first} returns {result} after {counted(recording.count, 'call')}. {advice}"


def _sentence(recording: CallRecording, step: CallEvent) -> str:
    call = recording.calls[step.call]
    caller = None if call.parent is None else recording.calls[call.parent].text
    if step.event == "open":
        return f"{caller} calls {call.text}, and waits." if caller else f"{call.text} is called."
    if step.event == "raise":
        return f"{call.text} raises an error, so it returns nothing."
    returns = f"returns {call.result} to {caller}." if caller else f"returns {call.result}."
    if call.result == "None":
        returns += " None is what you get when no return gives a value."
    if call.base_case:
        return f"{call.text} is a base case: it {returns}"
    return f"{call.text} {returns}"


def _ending(recording: CallRecording) -> str:
    problem = recording.outcome.problem
    if problem and problem.kind == "recursion":
        return "… and so on. These are only the first calls: the stack grew until it was stopped."
    if recording.cut_short:
        return f"The tree is cut short here, after {len(recording.calls)} calls."
    return "This is where it went wrong."
