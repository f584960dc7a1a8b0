"""Mutates each reference answer, and looks for a mutant that passes its check but is wrong.

Run with: python benchmarks/mutants.py [EXERCISE ...]
A survivor is tried on fresh random inputs (second_opinion.py) to see if it really differs.
Where there are none for its exercise, it is printed.
"""

import sys
from collections import Counter

from second_opinion import INPUTS, OBSERVERS, behaves_differently
from solutions import reference_answers

from labkit.exercises.copying.program import Program
from labkit.exercises.repair.slips import slips_in
from labkit.exercises.verdict import Examiner


def main(only: list[str]) -> int:
    """Print the counts, and each wrong survivor. The exit status says whether there was one."""
    total: Counter[str] = Counter()
    for exercise, _, namespace in reference_answers():
        name = exercise.name
        if not exercise.points or (only and name not in only):
            continue
        counts: Counter[str] = Counter()
        examiner, program = Examiner(exercise), Program.of(name, namespace[name], namespace)
        listing = program.listings[name]
        for edit in slips_in(listing, exercise.solution, namespace):
            answer = program.edited(name, edit.made_to(listing)).build(name)
            if answer is None:
                continue
            if examiner.failure(answer):
                counts["caught"] += 1
                continue
            if name not in INPUTS and name not in OBSERVERS:
                counts["survivors to read"] += 1
            elif behaves_differently(name, answer, namespace[name]):
                counts["WRONG SURVIVORS"] += 1
            else:
                counts["still right"] += 1
                continue
            print(f"  {listing[edit.start].text} → {[row.text for row in edit.rows]}")
        print(f"{name:16} {dict(counts)}", flush=True)
        total += counts
    print(f"{total.total()} mutants: {dict(total)}")
    return int(total["WRONG SURVIVORS"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
