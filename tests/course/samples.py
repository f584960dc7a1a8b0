"""Reads the model-written, model-labelled answers in the .txt files of this folder and below.

A section's header is `# %% exercise: label`. The label is "passes", "not started", the name of the
mistake that the check must give, or "unnamed" for a wrong answer that it must not guess at.
A line that ends in `# <-` is the one that the check must point at.
What comes before a file's first header is run before each of its answers.
"""

import re
from pathlib import Path
from typing import NamedTuple

from tests.fake_notebook import FakeNotebook

IMPORTS = "import functools, math, random\nimport ipywidgets as widgets\nfrom labkit import *\n"


class Sample(NamedTuple):
    exercise: str
    label: str
    source: str
    prelude: str
    place: str

    @property
    def marked_line(self):
        lines = enumerate(self.source.split("\n"), 1)
        return next((number for number, line in lines if line.endswith("# <-")), None)

    def notebook(self):
        return FakeNotebook(IMPORTS, self.prelude, self.source)


def read_samples():
    for path in sorted(Path(__file__).parent.rglob("*.txt")):
        prelude, *parts = re.split(r"^# %% (\w+): (.*)\n", path.read_text("utf-8"), flags=re.M)
        for n in range(0, len(parts), 3):
            yield Sample(*parts[n : n + 3], prelude, f"{path.stem}-{n // 3 + 1}")


def lines_of_stage(source, stage):
    """A game at one stage. A line that ends in a comment such as `# 34` is only in those stages."""
    lines = [line.partition("  # ") for line in source.split("\n")]
    return "\n".join(code for code, _, stages in lines if not stages or str(stage) in stages)
