"""What is known to be harmless. A trial may get hold of nothing else."""

import builtins
from functools import cache
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType

_ERRORS = [name for name in vars(builtins) if name.endswith(("Error", "Exception"))]
_FUNCTIONS = """
    abs all any bin bool bytes callable chr classmethod complex dict display divmod enumerate filter
    float format frozenset hasattr hash hex id input int isinstance issubclass iter len list map max
    min next NotImplemented object oct ord pow print property range repr reversed round set slice
    sorted staticmethod StopIteration str sum super tuple type zip
"""
BUILTINS = (*_FUNCTIONS.split(), *_ERRORS)

# Every class and function that is defined in these modules, or below them, is harmless.
_WHOLE_MODULES = """
    __main__ bisect collections copy dataclasses datetime decimal enum fractions functools heapq
    itertools math numbers random re secrets statistics typing genericpath ntpath posixpath
    IPython.core.display IPython.core.display_functions PIL.ImageOps
    labkit.acey_deucy labkit.blackjack labkit.cards.card labkit.cards.deck labkit.cards.ordering
    labkit.course labkit.recursion labkit.tracing.redirect_io labkit.views.surface labkit.yoda
"""
# Of these packages, only the functions and methods that are named here.
_FUNCTIONS_BY_PACKAGE = {
    "builtins": _FUNCTIONS,
    "copyreg": "__newobj__ _reconstructor",
    "ipywidgets": """__init__ add_class append_display_data append_stdout capture clear_output click
        close hold_sync on_click remove_class""",
    "labkit": "load_images pictures_folder",
    "nt": "listdir",
    "operator": "add mul sub",
    "pathlib": "exists glob is_dir is_file iterdir joinpath resolve with_name with_suffix",
    "PIL": """alpha_composite close convert copy crop getbbox getpixel load new open paste putalpha
        putpixel resize rotate split thumbnail tobytes transpose""",
    "posix": "listdir",
    "time": "perf_counter sleep time",
    "traitlets": "observe unobserve",
}
# The classes of these do nothing until a method is called.
_MODULES_OF_CLASSES = """
    builtins ipywidgets.widgets pathlib PIL.Image PIL.PngImagePlugin PIL.JpegImagePlugin types
"""
_MODULES_WITH_HARMLESS_PARTS = "IPython.display ipywidgets labkit operator os PIL string time"


def is_harmless(value: object) -> bool:
    """Whether holding or calling it can change nothing outside a trial.

    That says nothing of its attributes, each of which must be harmless in its turn.
    """
    if isinstance(value, ModuleType):
        return _is_in(value.__name__, _WHOLE_MODULES + _MODULES_WITH_HARMLESS_PARTS)
    if isinstance(value, MethodType):
        return is_harmless(value.__func__)
    if isinstance(value, BuiltinFunctionType) and value.__module__ is None:
        return is_harmless(value.__self__)  # A method such as a list's append.
    if isinstance(value, FunctionType | BuiltinFunctionType):
        module = str(value.__module__)
        names = _FUNCTIONS_BY_PACKAGE.get(module.partition(".")[0].lstrip("_"), "")
        return _is_in(module, _WHOLE_MODULES) or value.__name__ in names.split()
    kind = value if isinstance(value, type) else type(value)
    return kind is not FrameType and _is_in(kind.__module__, _WHOLE_MODULES + _MODULES_OF_CLASSES)


@cache
def _is_in(module: str, modules: str) -> bool:
    """Whether it is one of these modules, lies below one, or is one's part in C, as `_heapq` is."""
    for known in modules.split():
        if module in (known, f"_{known}") or module.startswith(f"{known}."):
            return True
    return False
