"""Steps that a method may lack. They are made from what the student's other methods do."""

import ast
import re
from collections.abc import Iterator

from labkit.exercises.copying.listing import INDENT, Listing, source_of
from labkit.exercises.repair.edits import CodeEdit
from labkit.exercises.repair.gaps import Gap, inserted
from labkit.exercises.repair.scope import Scope
from labkit.tracing.uses.definitions import last_line

_CALL_ON_SELF = re.compile(r"self\.[\w.]+\(.*\)")


def members_of(definition: ast.stmt) -> dict[str, str]:
    """A class's methods and attributes, each with its sort: those of one sort get mixed up."""
    members: dict[str, str] = {}
    for handler in re.findall(r"on_click\(self\.(\w+)\)", ast.unparse(definition)):
        members[handler] = "def for a button"
    for node in ast.walk(definition):
        match node:
            case ast.FunctionDef(name, args) if node is not definition and name != "__init__":
                members.setdefault(name, f"def {len(args.args)}")
            case ast.Assign([ast.Attribute(ast.Name("self"), name)], value):
                members.setdefault(name, _sort_of(value))
    return members


def _sort_of(value: ast.expr) -> str:
    match value:
        case ast.Constant(constant):
            return type(constant).__name__
        case ast.ListComp() | ast.Call(ast.Name("list")):
            return "List"
        case ast.Call(function):
            return ast.unparse(function)
    return type(value).__name__


def missing_steps(
    method: ast.FunctionDef, gaps: list[Gap], listing: Listing, scope: Scope
) -> Iterator[CodeEdit]:
    """Each step, at the method's start and at its end. Only the method itself is pointed at."""
    outer = [gap for gap in gaps if gap.body is method.body]
    start = outer[0]
    for statement, after in zip(method.body, outer[1:], strict=True):
        is_guard = isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Return)
        if not is_guard and not isinstance(statement, ast.Pass):
            break
        start = after
    head = method.lineno - 1
    own_lines = source_of(listing[head : last_line(method)])
    for step in _steps(listing, scope):
        attribute, is_assignment, _ = step.partition(" = ")
        if is_assignment and re.search(rf"{attribute} [-+]?= ", own_lines):
            continue  # It would only undo the student's line.
        for gap in (start, outer[-1]):
            edit = inserted("missing step", step, gap, listing, head)
            yield edit._replace(extra_doubt=int(step.endswith(")")))
    for name, sort in scope.members.items():
        if sort == "bool":
            for test in (f"self.{name}", f"not self.{name}"):
                guard = f"if {test}:\n{INDENT}return"
                yield inserted("missing test", guard, outer[0], listing, head)


def _steps(listing: Listing, scope: Scope) -> list[str]:
    steps = []
    for name, sort in scope.members.items():
        if sort == "bool":
            steps += [f"self.{name} = True", f"self.{name} = False"]
        elif sort == "List":
            steps.append(f"self.{name} = []")
        elif sort == "int":
            steps.append(f"self.{name} = 0")
        elif sort == "def 1":
            steps.append(f"self.{name}()")
    for name in re.findall(r"self\.(\w+)", source_of(listing)):
        if name not in scope.members:  # It is never set.
            steps += [f"self.{name} = {value}" for value in ("[]", "0", "False")]
    for row in listing:
        if _CALL_ON_SELF.fullmatch(row.text) and ".on_click(" not in row.text:
            steps.append(row.text)
    return list(dict.fromkeys(steps))
