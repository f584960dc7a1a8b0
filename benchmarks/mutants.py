"""Mutates each reference answer, and looks for a mutant that passes its check but is wrong.

Run with: python benchmarks/mutants.py [EXERCISE ...]
A survivor is tried on fresh random inputs (second_opinion.py) to see if it really differs.
"""

import ast
import copy
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from second_opinion import behaves_differently
from solutions import reference_answers

from labkit.exercises.checking import judge

OPERATORS: list[tuple[type, ...]] = [
    (ast.Add, ast.Sub, ast.Mult),
    (ast.Div, ast.FloorDiv, ast.Mod),
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.And, ast.Or),
    (ast.USub, ast.UAdd),
]
NAMES = {"min": "max", "max": "min", "rank": "value", "value": "rank", "randrange": "randint"}


def variants(node: ast.AST) -> Iterator[ast.AST]:
    """What one node can be turned into."""
    for family in OPERATORS:
        if type(node) in family:
            yield from (other() for other in family if other is not type(node))
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(text)) if text:
            yield ast.Constant(text[1:])
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Name(id=name) if name in NAMES:
            yield ast.Name(NAMES[name], node.ctx)
        case ast.Attribute(value=owner, attr=name) if name in NAMES:
            yield ast.Attribute(owner, NAMES[name], node.ctx)
        case ast.Call(func=ast.Name(id="len")):
            yield from (ast.BinOp(node, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub()))
        case ast.stmt() if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield ast.Pass()


def places(node: ast.AST) -> Iterator[tuple[ast.AST, str, int | None, ast.AST]]:
    """Every node below this one, but for docstrings, with where its parent keeps it."""
    for field, value in ast.iter_fields(node):
        for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            is_docstring = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
            if isinstance(child, ast.AST) and not is_docstring:
                yield node, field, index, child
                yield from places(child)


def mutants(source: str) -> Iterator[str]:
    """The source with one change, in every way."""
    tree = ast.parse(source)
    for number, (*_, node) in enumerate(places(tree)):
        for variant in variants(node):
            mutant = copy.deepcopy(tree)
            parent, field, index, _ = list(places(mutant))[number]
            if index is None:
                setattr(parent, field, variant)
            else:
                getattr(parent, field)[index] = variant
            yield ast.unparse(ast.fix_missing_locations(mutant))


def defined(name: str, source: str, namespace: dict[str, Any]) -> Any:
    """What the source defines, among a copy of the notebook's variables."""
    namespace = dict(namespace)
    exec(compile(source, "<mutant>", "exec"), namespace)
    return namespace[name]


def main(only: list[str]) -> int:
    """Print the counts, and each wrong survivor. The exit status says whether there was one."""
    total: Counter[str] = Counter()
    for exercise, source, namespace in reference_answers():
        if only and exercise.name not in only:
            continue
        counts: Counter[str] = Counter()
        original = ast.unparse(ast.parse(source)).splitlines()
        for mutant in mutants(source):
            answer = defined(exercise.name, mutant, namespace)
            if judge(exercise, answer).status != "passed":
                counts["caught"] += 1
            elif behaves_differently(exercise.name, answer, namespace[exercise.name]):
                counts["WRONG SURVIVORS"] += 1
                pairs = zip(original, mutant.splitlines(), strict=False)
                print("  {} → {}".format(*next((a.strip(), b.strip()) for a, b in pairs if a != b)))
            else:
                counts["still right"] += 1
        print(f"{exercise.name:16} {dict(counts)}", flush=True)
        total += counts
    print(f"{total.total()} mutants: {dict(total)}")
    return int(total["WRONG SURVIVORS"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
