"""The cost of auditing a class, against that of one submission: `python -m tests.benchmarks.audit_class [N]`.

The N submissions (200 by default) are copies of a right and a wrong one of the manual. Times are
processor seconds of the command with all its processes. The exit code is 1 if the class costs more than 1.25
times its submissions one by one, or keeps less than half of the cores busy.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from proofs.check.pool import cores

EXAMPLES = [Path(__file__).parents[2] / "docs/examples/audit/class" / name for name in ("a.py", "b.py")]


def audited(path):
    before, start = os.times(), time.monotonic()
    command = [sys.executable, "-m", "proofs", "audit", "kmeans", "--json", str(path)]
    rows = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)["submissions"]
    return [row["outcome"] for row in rows], sum(os.times()[2:4]) - sum(before[2:4]), time.monotonic() - start


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    alone = [audited(example) for example in EXAMPLES]
    one = sum(seconds for _, seconds, _ in alone) / len(alone)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            shutil.copy(EXAMPLES[number % 2], Path(folder, f"{number:05}.py"))
        outcomes, seconds, wall = audited(folder)
    assert outcomes == [alone[number % 2][0][0] for number in range(count)]
    print(f"one: {one:.1f} s; {count}: {seconds:.0f} s, or {seconds / one:.0f} times one")
    print(f"{wall:.0f} s by the clock, with {seconds / wall:.1f} of {cores()} cores busy")
    sys.exit(seconds > 1.25 * count * one or seconds / wall < min(cores(), count) / 2)
