"""The IPython that is inside a kernel, with nobody watching."""

import ast
import builtins
import sys
from collections.abc import Awaitable, Callable
from functools import cache
from subprocess import CalledProcessError
from typing import Any, NoReturn

# A shell imports these as it starts, which every forked worker would have to do again.
from IPython.core import application, logger, magics, oinspect  # noqa: F401
from IPython.core.displayhook import DisplayHook
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

RECURSION_LIMIT = 3100  # A kernel allows 3,000, and starts fewer calls down than we do.

RunStatements = Callable[[list[ast.stmt], str], Awaitable[None]]


@cache  # Most cells are the lesson's own, which the grader does before it forks.
def without_magics(source: str) -> str:
    """The cell with its magics turned into calls on `get_ipython()`."""
    return str(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]


class _QuietHook(DisplayHook):
    def compute_format_data(self, result: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """A cell's value is kept in `_` and `Out`, but is not drawn."""
        return {}, {}


class Shell(InteractiveShell):
    """It reads a cell as a kernel does, and leaves the running of its statements to the caller."""

    system = InteractiveShell.system_raw
    error: BaseException | None = None  # The latest that a kernel would have shown.
    _run_statements: RunStatements | None = None

    @classmethod
    def start(cls) -> "Shell":
        """The one shell of this process."""
        vars(builtins).pop("_", None)  # Left by a Python prompt, it stops IPython from setting it.
        vars(builtins)["input"] = _no_input
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        InteractiveShell.clear_instance()
        config = Config(HistoryManager={"enabled": False})
        shell = cls.instance(config=config, displayhook_class=_QuietHook)
        vars(shell.input_transformer_manager)["transform_cell"] = without_magics
        return shell

    async def read_cell(self, source: str, run: RunStatements) -> BaseException | None:
        """Hand `run` the cell's statements and its file's name, or give why they cannot be read."""
        self._run_statements = run
        try:
            python = self.transform_cell(source)  # type: ignore[no-untyped-call]
            result = await self.run_cell_async(source, True, transformed_cell=python)
        except Exception as error:
            return error
        return result.error_before_exec

    async def run_statement(self, node: ast.stmt, file: str, is_last: bool) -> BaseException | None:
        """Run one statement of a cell, and give its error."""
        self.error = None
        shown = "last_expr" if is_last else "none"
        with self.builtin_trap, self.display_trap:
            await super().run_ast_nodes([node], file, shown, self.compile)
        match node:  # A `!` command raises nothing when it fails.
            case ast.Expr(ast.Call(ast.Attribute(ast.Call(), "system"), [ast.Constant(command)])):
                if code := self.user_ns.get("_exit_code"):
                    return self.error or CalledProcessError(code, str(command))
        return self.error

    async def run_ast_nodes(self, nodes: Any, file: str, *args: Any, **options: Any) -> Any:  # type: ignore[override]
        run = self._run_statements
        self._run_statements = None
        if run is None:  # A magic, such as %%capture, is running a cell inside the cell.
            return await super().run_ast_nodes(nodes, file, *args, **options)
        return await run(nodes, file)

    def showtraceback(self, *args: object, **options: object) -> None:
        """Keep the error. Drawing it is slow."""
        self.error = sys.exception()

    showsyntaxerror = showindentationerror = showtraceback

    def init_completer(self) -> None:
        """Nobody presses Tab."""

    def enable_gui(self, gui: object = None) -> None:
        """There is no window, whatever `%matplotlib` asks for."""

    def ask_exit(self) -> NoReturn:
        """This is what `exit()` calls."""
        raise SystemExit


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("it waits for typed input, but nobody is there to type")
