"""Writes a declared exercise as a file that registers it, with results in place of solutions."""

import ast
import linecache
import re
from collections.abc import Collection, Sequence
from typing import Any

from labkit.exercises.declaring import Declaration
from labkit.exercises.exercise import Case, Mistake
from labkit.exercises.expecting import observe
from labkit.exercises.scripts.running import results_of
from labkit.exercises.verdict import repeatable_random
from labkit.handout.lessons.literals import IMPORTS, literal
from labkit.handout.lessons.running import needed_for
from labkit.tracing.authorship import code_of, global_names
from labkit.tracing.uses.statements import TypedStatement

_HEADING = "# `labkit build` makes this file from the notebook in solutions/, and replaces it.\n"
_ANSWER_MARKER = re.compile(r"\n *### (BEGIN|END) SOLUTION *")
_PLAIN_FIELDS = ("name", "notebook", "points", "hints", "in_place", "written", "starter")
_FLAGS = ("must_recurse", "must_loop", "optional")
_FIELDS_WITH_CODE = ("explain", "accept", "test", "most_comparisons")


class CheckFile:
    """One exercise's file. `secret` has the statements that no student may see."""

    def __init__(
        self,
        declaration: Declaration,
        variables: dict[str, Any],
        statements: list[TypedStatement],
        secret: Collection[TypedStatement],
    ) -> None:
        self._exercise, self._shares_solution = declaration
        self._variables = variables
        self._statements = statements
        self._secret = secret
        self._names_used: list[str] = []

    def text(self, private_cases: Sequence[Case] = ()) -> str:
        """The file. With private cases, it is the teacher's own."""
        exercise = self._exercise
        cases = list(exercise.cases())
        named = [] if isinstance(exercise.must_recurse, bool) else list(exercise.must_recurse)
        tried = [*cases, *named, *private_cases]
        fields = {}
        for name in (*_PLAIN_FIELDS, *_FLAGS):
            if value := getattr(exercise, name):
                fields[name] = literal(value)
        fields["points"] = literal(exercise.points)
        fields["cases"] = f"lambda: {literal(cases)}"
        fields["solution"] = self._solution(tried)
        if exercise.parts:
            arguments = [(part.title, part.points, *part.scripts) for part in exercise.parts]
            fields["parts"] = _listed([f"Part{each}" for each in arguments])
        if exercise.mistakes:
            fields["mistakes"] = _listed([self._mistake(each, tried) for each in exercise.mistakes])
        if exercise.must_not_call:
            names = [getattr(each, "__name__", each) for each in exercise.must_not_call]
            fields["must_not_call"] = literal(names)
        for name in _FIELDS_WITH_CODE:
            if (value := getattr(exercise, name)) is not None:
                fields[name] = self._code(value, name) if callable(value) else literal(value)

        needed = needed_for(self._names_used, self._statements)
        code = [_ANSWER_MARKER.sub("", statement.text) for statement in needed]
        lines = [f"    {name}={value}," for name, value in fields.items()]
        parts = [_HEADING, *code, IMPORTS, "register(Exercise(", *lines, "))"]
        if private_cases:
            parts.append(f"CASES = {literal({exercise.full_name: list(private_cases)})}")
        return "\n".join(parts) + "\n"

    def _solution(self, cases: list[Case]) -> str:
        exercise = self._exercise
        if exercise.written:
            return "None"
        if self._shares_solution:
            self._names_used.append(exercise.name)
            return exercise.name
        return self._table(exercise.solution, cases)

    def _mistake(self, mistake: Mistake, cases: list[Case]) -> str:
        fields = [repr(mistake.name), repr(mistake.advice)]
        if mistake.acts_like and self._shares_solution:
            fields.append(f"acts_like={self._code(mistake.acts_like, 'wrong version')}")
        elif mistake.acts_like:  # A wrong version gives most of the solution away.
            fields.append(f"acts_like={self._table(mistake.acts_like, cases)}")
        for name in ("when", "symptom"):
            if function := getattr(mistake, name):
                fields.append(f"{name}={self._code(function, name)}")
        return f"Mistake({', '.join(fields)})"

    def _table(self, function: Any, cases: list[Case]) -> str:
        with repeatable_random():
            rows = list(zip(cases, observe(function, cases), strict=True))
        scripts = {}
        with repeatable_random():
            for script in self._exercise.scripts:
                scripts[script] = results_of(script, self._exercise.name, function)
        return f"ResultTable({literal(rows)}, {literal(scripts)})"

    def _code(self, function: Any, option: str) -> str:
        """The text that stands for a function of the teacher's, which students' checks must run."""
        text = self._text_of(function)
        if not text:
            raise ValueError(f"its {option} must be a lambda, or a function with a name.")
        names = list(global_names(compile(text, "<option>", "eval")))
        for statement in needed_for(names, self._statements):
            if statement in self._secret and not self._shares_solution:
                raise ValueError(
                    f"its {option} uses {min(statement.sets | statement.changes)}, which is part "
                    "of an answer. Use call.expected in accept, or add share_solution=True."
                )
        self._names_used += names
        return text

    def _text_of(self, function: Any) -> str:
        for name, value in self._variables.items():
            if value is function:
                return name
        code = code_of(function)
        if code is None:
            return ""
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            if not isinstance(node, ast.Lambda):
                continue
            if code in compile(ast.Expression(node), "<option>", "eval").co_consts:
                return ast.unparse(node)
        return ""


def _listed(items: list[str]) -> str:
    return "[\n" + "".join(f"        {item},\n" for item in items) + "    ]"
