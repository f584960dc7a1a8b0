"""Reads the model-written, model-labelled answers in answers/.

A section's header is `# %% exercise: label`. The label is "passes", "not started", the name of the
mistake that the check must give, or "unnamed" for a wrong answer that it must not guess at.
What comes before a file's first header is run before each of its answers.
"""

import linecache
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

IMPORTS = "import functools, math, random\nimport ipywidgets as widgets\nfrom labkit import *\n"

_cells = count()


class Sample(NamedTuple):
    exercise: str
    label: str
    source: str
    prelude: str
    place: str

    def namespace(self):
        return run_cells(self.prelude, self.source)


def run_cells(*cells, namespace=None):
    """The variables after running these cells, whose source can be found as in a notebook."""
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    for source in (IMPORTS, *cells):
        filename = f"<sample cell {next(_cells)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        exec(compile(source, filename, "exec"), namespace)
    return namespace


def read_samples():
    for path in sorted(Path(__file__).with_name("answers").glob("*.txt")):
        prelude, *parts = re.split(r"^# %% (\w+): (.*)\n", path.read_text("utf-8"), flags=re.M)
        for n in range(0, len(parts), 3):
            yield Sample(*parts[n : n + 3], prelude, f"{path.stem}-{n // 3 + 1}")
