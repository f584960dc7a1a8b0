"""The code of some answers, with the helpers, constants and imports that they need."""

import ast
import builtins
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from labkit.errors import UserError
from labkit.exercises.repair.listing import definition_of
from labkit.tracing.authorship import code_of, is_student_function
from labkit.widgets.hand_in.history import TypedStatement, statements_run


class Gatherer:
    """Picks statements out of what she has run. No statement but an import is picked twice."""

    def __init__(self, notebook: Mapping[str, Any], package: str = "") -> None:
        self._notebook = notebook
        # She may have tried her package here, and it cannot get its code from itself.
        own = (f"from {package} ", f"from {package}.")
        history = statements_run(notebook.get("_ih", []))  # IPython's list of the cells run.
        self._history = [each for each in history if not each.text.startswith(own)]
        self._homes: dict[TypedStatement, str] = {}
        self.undefined: list[str] = []  # Names that her code uses, and the notebook lacks.

    def code(self, answers: Iterable[str], module: str = "", leave: Collection[str] = ()) -> str:
        """The answers and all that they need, less `leave`. What a module has got is imported."""
        picked: list[TypedStatement] = []
        imports: set[str] = set()

        def pick(name: str, reader: TypedStatement | None) -> None:
            for statement in self._making(name, reader):
                if statement.is_import:
                    imports.add(statement.text)
                elif statement not in self._homes:
                    self._homes[statement] = module
                    picked.append(statement)
                elif self._homes[statement] != module:
                    imports.add(f"from {self._homes[statement]} import {name}")

        for name in answers:
            self._refuse_if_not_hers(name)
            pick(name, None)
        for statement in picked:  # The list grows as helpers are found.
            for name in statement.reads:
                if name not in leave:
                    pick(name, statement)
        heading = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
        return "\n\n\n".join(filter(None, [heading, *(s.text for s in self._in_order(picked))]))

    def _making(self, name: str, reader: TypedStatement | None) -> list[TypedStatement]:
        """The statement that gave `name` the value that `reader` sees, and those that change it."""
        history = self._history
        setters = [each for each in history if name in each.sets]
        if name not in self._notebook or not setters:
            self._note_unset(name, reader)
            return []
        # A function sees the latest value. Any other statement saw the value of its time.
        runs_at_once = reader is not None and not reader.is_definition
        if reader and runs_at_once and (name in reader.sets or not setters[-1].is_definition):
            history = history[: history.index(reader)]
            setters = [each for each in history if name in each.sets]
        if not setters:
            return []
        if setters[-1].is_import:  # After `import os.path`, an `import os` is not enough.
            return [setters[-1], *(s for s in setters if s.text.startswith(f"import {name}."))]
        if not runs_at_once:
            self._refuse_if_not_in_force(name, setters[-1])
        later = history[history.index(setters[-1]) :]
        return [setters[-1], *(each for each in later if name in each.changes)]

    def _note_unset(self, name: str, reader: TypedStatement | None) -> None:
        if reader is None or is_student_function(self._notebook.get(name)):
            raise _not_found(name)
        if hasattr(builtins, name) or name in self.undefined:
            return
        # A class's own names, and those after `global`, are set where no statement shows it.
        parts = (part for each in self._history for part in ast.walk(each.node))
        is_global = any(isinstance(part, ast.Global) and name in part.names for part in parts)
        is_member = isinstance(reader.node, ast.ClassDef) and hasattr(
            self._notebook.get(reader.node.name), name
        )
        if not (is_global or is_member):
            self.undefined.append(name)

    def _refuse_if_not_hers(self, name: str) -> None:
        answer = self._notebook[name]
        setters = [each for each in self._history if name in each.sets]
        if (code_of(answer) and not is_student_function(answer)) or (
            setters and setters[-1].is_import
        ):
            raise UserError(f"{name} was imported over your own. Run your {name} cell again.")

    def _refuse_if_not_in_force(self, name: str, statement: TypedStatement) -> None:
        """A cell may have failed above its `def`, or defined the name again under `%%time`."""
        value = self._notebook[name]
        methods = vars(value).values() if isinstance(value, type) else [value]
        is_generated = bool(getattr(statement.node, "decorator_list", []))
        if statement.is_definition and not is_generated and any(map(is_student_function, methods)):
            found = definition_of(value)
            if found is None or ast.dump(found[1]) != ast.dump(statement.node):
                raise _not_found(name)

    def _in_order(self, picked: list[TypedStatement]) -> list[TypedStatement]:
        """Constants in the order that she ran them, then definitions, each after what it needs."""
        ordered: list[TypedStatement] = []
        seen: set[TypedStatement] = set()

        def place(statement: TypedStatement, is_called: bool) -> None:
            if statement not in seen:
                seen.add(statement)
                # A function's body needs nothing until it is called.
                needs = statement.reads if is_called else _names_outside_bodies(statement.node)
                for other in picked:
                    if other.sets & set(needs) and (statement.is_definition or other.is_definition):
                        place(other, is_called)
                ordered.append(statement)

        for statement in sorted(picked, key=self._history.index):
            if not statement.is_definition:
                place(statement, is_called=True)
        for statement in picked:
            place(statement, is_called=False)
        return ordered


def _names_outside_bodies(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id]
    body = node.body if isinstance(node, ast.FunctionDef) else []
    parts = (part for part in ast.iter_child_nodes(node) if part not in body)
    return [name for part in parts for name in _names_outside_bodies(part)]


def _not_found(name: str) -> UserError:
    return UserError(f"The code of {name} cannot be found. Run its cell again, and then save.")
