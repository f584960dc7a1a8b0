"""How long `import labkit` takes in a new process, beside `import numpy`.

Run with: python benchmarks/imports.py
"""

import subprocess
import sys
from statistics import median

PROGRAM = """
import sys, time
started = time.perf_counter()
import {0}
print(time.perf_counter() - started, sum(name.split(".")[0] == "{0}" for name in sys.modules))
"""


def import_once(package: str) -> tuple[float, int]:
    """The seconds that it took, and how many of the package's modules it loaded."""
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM.format(package)], text=True)
    seconds, modules = printed.split()
    return float(seconds), int(modules)


def main() -> None:
    """Print the medians of 15 interleaved turns."""
    turns = [(import_once("labkit"), import_once("numpy")) for _ in range(15)]
    ours, numpy = (median(seconds for seconds, _ in runs) for runs in zip(*turns, strict=True))
    print(f"labkit: {ours:.3f} s, {turns[0][0][1]} modules, {ours / numpy:.2f} times NumPy's time")


if __name__ == "__main__":
    main()
