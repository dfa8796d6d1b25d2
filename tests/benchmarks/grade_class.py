"""The cost of marking a class, against that of one submission: `python -m tests.benchmarks.grade_class [N]`.

The N submissions (200 by default) are a right and a wrong one in turn. No two are alike, as each has a
number of its own in its steps. Times are processor seconds with all processes, less those of starting up.
One submission's is the mean over a class of 20. The exit code is 1 if the class costs more than 1.25 times
N submissions, or keeps less than half of the cores busy.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from proofs.check.pool import cores

PROBLEM = r"Let $a, b \in \mathbb{R}$. Show that $(a+b)^2 - (a-b)^2 = 4ab$."
ANSWERS = {
    "correct": "$$(a+b)^2 - (a-b)^2 = (a^2 + 2ab + b^2 + {k}) - (a^2 - 2ab + b^2 + {k}) = 4ab$$",
    "wrong": "$$(a+b)^2 - (a-b)^2 = (a^2 + 2ab + b^2 + {k}) - (a^2 + 2ab + b^2 + {k}) = 0$$",
}
FEW = 20


def marked(count):
    outcomes = [[*ANSWERS][number % 2] for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "problem.md").write_text(PROBLEM)
        for number, outcome in enumerate(outcomes):
            Path(folder, f"{number:05}.md").write_text(ANSWERS[outcome].format(k=number + 1))
        before, start = os.times(), time.monotonic()
        command = [sys.executable, "-m", "proofs", "grade", "--json", f"{folder}/problem.md", folder]
        rows = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)["submissions"]
    assert [row["outcome"] for row in rows] == outcomes
    return sum(os.times()[2:4]) - sum(before[2:4]), time.monotonic() - start


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    (start, _), (few, _), (seconds, wall) = marked(2), marked(2 + FEW), marked(2 + count)
    one, whole = (few - start) / FEW, seconds - start
    print(f"starting up: {start:.1f} s; one: {one:.3f} s")
    print(f"{count}: {whole:.1f} s, or {whole / one:.0f} times one")
    print(f"{wall:.0f} s by the clock, with {seconds / wall:.1f} of {cores()} cores busy")
    sys.exit(whole > 1.25 * count * one or seconds / wall < min(cores(), count) / 2)
