"""What an edit knows about the function that it changes."""

import ast
import re
from dataclasses import dataclass


@dataclass
class Scope:
    """What may be named where an expression stands."""

    source: list[bytes]  # The listing's lines. A node's columns count bytes.
    parameters: list[str]
    variables: list[str]
    settable: list[str]  # The variables that an assignment sets.
    unread: set[str]
    outer_names: list[str]
    attributes: list[str]
    values: list[str]
    members: dict[str, str]  # In a class: its methods and attributes, each with its sort.
    has_error: bool  # Whether the failing run raised one. Some edits can mend nothing else.

    def text(self, node: ast.expr) -> str:
        """The expression as it is written, in a form that is safe inside another."""
        text = self.source[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        is_whole = isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
        return text if is_whole or isinstance(node, ast.Slice | ast.Starred) else f"({text})"

    def sort_of(self, node: ast.expr) -> str:
        """The sort of a `self.something` that the class defines, or else ""."""
        match node:
            case ast.Attribute(ast.Name("self"), name):
                return self.members.get(name, "")
        return ""

    def may_be_a_number(self, node: ast.expr) -> bool:
        """False for a list, a new object, or what a dot or an index follows anywhere."""
        if isinstance(node, ast.List | ast.JoinedStr):
            return False
        text = self.text(node)
        if self.sort_of(node) not in ("", "int", "float"):
            return False
        if re.match(r"[\w.]*\b[A-Z]\w*\(", text):
            return False
        used_as_owner = rb"(?<![\w.])%b[.[]" % re.escape(text.encode())
        return not re.search(used_as_owner, b" ".join(self.source))
