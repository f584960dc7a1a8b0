"""Model-written games, and ways to disguise a copy of one."""

import ast
import re
from itertools import groupby
from pathlib import Path

# No one of them was written as a copy of another.
GAMES = [
    game.replace("  # !", "")
    for path in sorted(Path(__file__).parents[2].glob("benchmarks/answers/*/course.txt"))
    for game in re.findall(
        r"(?ms)^# %% MyBlackJack:.*?\n(.*?)(?=^# %%|\Z)", path.read_text("utf-8")
    )
]


def disguised(source, chance):
    """With other names, messages and layout, and its methods and assignments in another order."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    variables = {n.arg for n in nodes if isinstance(n, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
            node.attr = f"my_{node.attr}"
        elif isinstance(node, ast.Name) and node.id in variables:
            node.id = f"the_{node.id}"
        elif isinstance(node, ast.arg):
            node.arg = f"the_{node.arg}"
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = f"Message {chance.randrange(100)}, isn't it?"
        elif isinstance(node, ast.FunctionDef):
            node.name = node.name if "__" in node.name else f"my_{node.name}"
            node.body = [ast.Expr(ast.Constant("All my own work.")), *_reordered(node.body, chance)]
        elif isinstance(node, ast.ClassDef):
            chance.shuffle(node.body)
    return "import random  # Mine.\n" + ast.unparse(tree)


def _reordered(statements, chance):
    for is_assignment, alike in groupby(statements, lambda each: isinstance(each, ast.Assign)):
        alike = list(alike)
        if is_assignment:
            chance.shuffle(alike)
        yield from alike
