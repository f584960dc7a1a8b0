"""Lays out the code of some answers as a file, and refuses code that is not what last ran."""

import ast
import builtins
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from labkit.errors import UserError
from labkit.tracing.authorship import code_of, is_student_function
from labkit.tracing.uses.cell_text import definitions_in
from labkit.tracing.uses.cells import cells_run
from labkit.tracing.uses.definitions import definition_of
from labkit.tracing.uses.needs import Need, needs_of
from labkit.tracing.uses.statements import TypedStatement, statements_run


class Gatherer:
    """Shares out a notebook's statements among files. Only an import goes into more than one."""

    def __init__(self, notebook: Mapping[str, Any], package: str = "") -> None:
        self._notebook = notebook
        # The student may have tried the package here, and it cannot get its code from itself.
        own = (f"from {package} ", f"from {package}.")
        self._history = [each for each in _history(notebook) if not each.text.startswith(own)]
        self._ever_set: set[str] = set()
        for statement in self._history:
            self._ever_set |= statement.sets
        self._homes: dict[TypedStatement, str] = {}
        self.undefined: list[str] = []  # Names that the code uses, and the notebook lacks.

    def code(self, answers: Sequence[str], module: str = "", leave: Collection[str] = ()) -> str:
        """The answers and all that they need, less `leave`. What a module has got is imported."""
        for name in answers:
            self._refuse_if_imported(name)
        gone = self._ever_set - self._notebook.keys()
        needs = needs_of(answers, self._history, {*leave, *gone})
        needs.sort(key=lambda need: need.reader is not None)  # The answers come first.
        picked = self._claim(needs, module)
        imports: set[str] = set()
        helpers: dict[str, str] = {}
        for need in needs:
            if need.reader is None or need.reader in picked:
                self._refuse_if_not_in_force(need)
                _refuse_namesakes(need, helpers)
                imports |= self._imports_for(need, module)
        for statement in picked:
            for name in statement.reads:
                if name not in leave and (name in gone or name not in self._ever_set):
                    self._note_unset(name, statement)

        parts = [statement.text for statement in self._in_order(picked)]
        if imports:
            lines = sorted(imports, key=lambda line: (line.startswith("from"), line))
            parts.insert(0, "\n".join(lines))
        return "\n\n\n".join(parts)

    def _claim(self, needs: list[Need], module: str) -> list[TypedStatement]:
        """Give this module the statements that no other has."""
        picked = []
        for need in needs:
            for statement in need.makers:
                if not statement.is_import and statement not in self._homes:
                    self._homes[statement] = module
                    picked.append(statement)
        return picked

    def _imports_for(self, need: Need, module: str) -> set[str]:
        imports = set()
        for statement in need.makers:
            if statement.is_import:
                imports.add(statement.text)
            elif self._homes[statement] != module:
                imports.add(f"from {self._homes[statement]} import {need.name}")
        return imports

    def _note_unset(self, name: str, reader: TypedStatement) -> None:
        if is_student_function(self._notebook.get(name)):
            raise _not_found(name)
        if hasattr(builtins, name) or name in self.undefined:
            return
        # A class's own names, and those after `global`, are set where no statement shows it.
        node = reader.node
        if isinstance(node, ast.ClassDef) and hasattr(self._notebook.get(node.name), name):
            return
        if not any(_declares_global(each, name) for each in self._history):
            self.undefined.append(name)

    def _refuse_if_imported(self, name: str) -> None:
        answer = self._notebook[name]
        setters = [each for each in self._history if name in each.sets]
        is_from_library = code_of(answer) and not is_student_function(answer)
        if is_from_library or (setters and setters[-1].is_import):
            raise UserError(f"{name} was imported over your own. Run your {name} cell again.")
        if not setters:
            raise _not_found(name)

    def _refuse_if_not_in_force(self, need: Need) -> None:
        """A cell may have failed above its `def`, or defined the name again under `%%time`."""
        if not (need.is_for_later and need.makers and need.makers[0].is_definition):
            return
        setters = [each for each in self._history if need.name in each.sets]
        if need.makers[0] is not setters[-1]:
            return  # Another answer's helper has taken its name.
        node = need.makers[0].node
        value = self._notebook[need.name]
        methods = vars(value).values() if isinstance(value, type) else [value]
        is_generated = bool(getattr(node, "decorator_list", []))
        if not is_generated and any(map(is_student_function, methods)):
            found = definition_of(value)
            if found is None or ast.dump(found[1]) != ast.dump(node):
                raise _not_found(need.name)

    def _in_order(self, picked: list[TypedStatement]) -> list[TypedStatement]:
        """Constants in the order that they were run, then definitions, each after what it needs."""
        ordered: list[TypedStatement] = []
        seen: set[TypedStatement] = set()

        def place(statement: TypedStatement, is_called: bool) -> None:
            if statement not in seen:
                seen.add(statement)
                needs = statement.reads if is_called else statement.reads_at_once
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


def _history(notebook: Mapping[str, Any]) -> list[TypedStatement]:
    """Each statement that has run, with its cell, so that an answer can keep its own helper."""
    runs = cells_run(notebook)
    sources_now = {run.cell_id: run.source for run in runs if run.is_in_notebook}
    history = []
    for number, run in enumerate(runs):
        defined_now = definitions_in(sources_now.get(run.cell_id, ""))
        for statement in statements_run([run.source]):
            is_still_there = bool(statement.sets & defined_now.keys())
            history.append(replace(statement, cell=run.cell_id if is_still_there else number))
    return history


def _refuse_namesakes(need: Need, helpers: dict[str, str]) -> None:
    """One module cannot hold two helpers of one name. `helpers` has the text of each so far."""
    if need.is_for_later and need.makers and need.makers[0].is_definition:
        text = need.makers[0].text
        if helpers.setdefault(need.name, text) != text:
            raise UserError(
                f"Two of your helpers are called {need.name}, and one file cannot hold both. "
                "Give one of them another name, and run its cell again."
            )


def _declares_global(statement: TypedStatement, name: str) -> bool:
    parts = ast.walk(statement.node)
    return any(isinstance(part, ast.Global) and name in part.names for part in parts)


def _not_found(name: str) -> UserError:
    return UserError(f"The code of {name} cannot be found. Run its cell again, and then save.")
