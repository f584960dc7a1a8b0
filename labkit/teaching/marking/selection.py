"""Which of a notebook's statements an answer depends on.

Only those are run. So panels and demonstrations cost no time, and a cell that loops or crashes
does no harm to an answer that has no use for it.
"""

import builtins
from collections.abc import Iterator

from labkit.exercises.catalog import CATALOG
from labkit.teaching.marking.statements import Statement


def candidate_programs(
    name: str, definition: Statement, own: list[Statement], fallbacks: list[Statement]
) -> Iterator[list[Statement]]:
    """The lists of statements to run, each for one state in which she may have checked it.

    `own` is her notebook's statements, and `fallbacks` replace any that she deleted.
    """
    # No other definition may take its place, unless it builds on them: `f = cache(f)`.
    builds_on_earlier = definition.kind != "definition" and name in definition.reads
    rivals = own[own.index(definition) + 1 :] if builds_on_earlier else own
    own = [s for s in own if s is definition or name not in s.binds or s not in rivals]
    unshadowed = [s for s in own if s is definition or not _shadows(s, fallbacks)]
    seen = []
    for statements, last_cell in [
        (own, definition.cell),  # as Run All reaches her answer
        (own, own[-1].cell),  # after the whole notebook has run
        (unshadowed, definition.cell),  # without the likes of `list = [1, 2]`
    ]:
        needed = _needed(name, definition, statements, fallbacks, last_cell)
        if needed not in seen:
            seen.append(needed)
            yield needed


def _shadows(statement: Statement, fallbacks: list[Statement]) -> bool:
    """Whether it hides a built-in or one of the lesson's imports, other than with a `def`."""
    imports = [s for s in fallbacks if s.kind == "import"]
    if statement.kind == "definition" or any(s.text == statement.text for s in imports):
        return False
    return any(
        hasattr(builtins, name) or any(name in s.binds for s in imports) for name in statement.binds
    )


def _needed(
    name: str,
    definition: Statement,
    own: list[Statement],
    fallbacks: list[Statement],
    last_cell: int,
) -> list[Statement]:
    chosen = {definition, *(s for s in own if "*" in s.binds and s.cell <= last_cell)}
    wanted, done = {name, *definition.reads}, set[str]()
    while wanted:
        each = wanted.pop()
        done.add(each)
        for statement in _providers(each, own, fallbacks, last_cell):
            chosen.add(statement)
            wanted |= statement.reads - done
            if statement.kind == "other":  # `row = table[0]` is another way to change `table`
                wanted |= statement.binds - done
    return [statement for statement in [*fallbacks, *own] if statement in chosen]


def _providers(
    name: str, own: list[Statement], fallbacks: list[Statement], last_cell: int
) -> list[Statement]:
    """The statements that give this name the value it has after `last_cell`."""
    binders = [s for s in own if name in s.binds and s.code]
    if hasattr(builtins, name) and not any(s.cell <= last_cell for s in binders):
        return []
    if binders:
        last_cell = max(last_cell, binders[0].cell)  # she may have run a later cell first
        providers = []
    else:
        binders = [s for s in fallbacks if name in s.binds][:1]
        providers = binders + [s for s in own if {name, "*"} & s.binds]  # even if unreadable
    # Handing data to anything may change it. Handing a function to a panel or a check does not.
    is_answer = bool(CATALOG.exercises_called(name))
    is_data = not is_answer and (not binders or any(s.kind == "other" for s in binders))
    changers = _functions_that_change(name, own) if is_data else set()
    for s in own:
        may_change = name in s.patches or (is_data and (name in s.reads or s.calls & changers))
        if s.cell <= last_cell and (name in s.binds or (s.kind == "other" and may_change)):
            providers.append(s)
    return providers


def _functions_that_change(name: str, own: list[Statement]) -> set[str]:
    """Her functions that may change this global, by themselves or through one another."""
    definitions = [s for s in own if s.kind == "definition"]
    found: set[str] = set()
    while more := [
        s for s in definitions if not s.binds <= found and (name in s.changes or s.calls & found)
    ]:
        found = found.union(*(s.binds for s in more))
    return found
