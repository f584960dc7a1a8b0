"""Finds the objects that some objects hold, and what there is to say of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from labkit.exercises.values import is_own_object
from labkit.text import shortened
from labkit.tracing.authorship import code_of
from labkit.tracing.drawing import in_words, is_data

MOST_BOXES = 16
_LONGEST_ROW = 34


class Attribute(NamedTuple):
    """One attribute. It `holds` another box, or else its value is in its `text`."""

    text: str
    holds: "Box | None" = None


@dataclass(eq=False)
class Box:
    """One object. `column` counts the arrows on the shortest way to it."""

    title: str
    column: int
    rows: list[Attribute] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)


def boxes_for(objects: Sequence[Any]) -> dict[int, Box]:
    """A box for each object and for each that it holds, by the object's id.

    A list is written in its holder's box, unless it has two holders.
    """
    reached = list({id(each): each for each in objects}.values())
    holders = Counter(map(id, objects))
    for each in reached:  # It grows, until all have been found.
        for _, part in _parts(each):
            holders[id(part)] += 1
            if is_own_object(part) and holders[id(part)] == 1 and len(reached) < MOST_BOXES:
                reached.append(part)

    boxes = {id(each): _box(each, 0) for each in objects}
    for each in reached:
        box = boxes[id(each)]
        for name, part in _parts(each):
            is_shared_list = isinstance(part, list | dict | set) and holders[id(part)] > 1
            if is_shared_list or any(part is other for other in reached):
                held = boxes.setdefault(id(part), _box(part, box.column + 1))
                box.rows.append(Attribute(name, held))
            else:
                box.rows.append(Attribute(shortened(f"{name} = {in_words(part)}", _LONGEST_ROW)))
    return boxes


def _box(value: Any, column: int) -> Box:
    kind = type(value)
    if not is_own_object(value):
        return Box(kind.__name__, column, [Attribute(shortened(in_words(value), _LONGEST_ROW))])
    *classes, _ = kind.__mro__
    methods = [name for each in classes for name, part in vars(each).items() if code_of(part)]
    title = ", a kind of ".join(each.__name__ for each in classes[:2])
    methods = [f"{name}()" for name in dict.fromkeys(methods) if name != "__init__"]
    return Box(title, column, methods=methods)


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    """Its attributes, with those of its class. Each object in a list counts as one."""
    if not is_own_object(value):
        return
    attributes = dict(vars(value))
    for name, part in vars(type(value)).items():
        if name not in attributes and not name.startswith("_") and is_data(part):
            attributes[f"{name} (the class's)"] = part
    for name, part in attributes.items():
        if isinstance(part, list | tuple) and part and all(map(is_own_object, part)):
            for place, item in enumerate(part[:MOST_BOXES]):
                yield f"{name}[{place}]", item
        else:
            yield name, part
