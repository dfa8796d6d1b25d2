"""How many labelled submissions get their outcome: `python -m tests.benchmarks.grade_outcomes [CLASS...]`.

The exit code is 1 if one is called correct or wrong against its label.
"""

import sys
import tempfile
from pathlib import Path

from proofs.grade import grade
from tests.grade.writing import CLASSES, write_class

if __name__ == "__main__":
    pairs = []
    for name in sys.argv[1:] or sorted(path.stem for path in CLASSES.glob("*.txt")):
        with tempfile.TemporaryDirectory() as temporary:
            problem, folder, outcomes = write_class(name, Path(temporary))
            for mark in grade(problem, [folder]).submissions:
                pairs.append((mark.outcome, label := outcomes[mark.student]))
                if mark.outcome != label:
                    reasons = "; ".join(f"{fault.message} {fault.text}" for fault in mark.faults[:2])
                    print(f"{name}/{mark.student} is {mark.outcome}, not {label}. {reasons}")
    unfair = sum(given != label and given in ("correct", "wrong") for given, label in pairs)
    print(f"{sum(given == label for given, label in pairs)} of {len(pairs)} get their outcome")
    print(f"{unfair} are called correct or wrong against their label")
    sys.exit(unfair > 0)
