"""The labelled classes, each kept as one text, as the files that a marker would have."""

import re
from pathlib import Path

CLASSES = Path(__file__).parent / "classes"


def write_class(name, folder):
    """The problem's file, the class's folder, and each student's outcome."""
    pieces = re.split(r"(?m)^=== (\S+) ?(.*)\n", (CLASSES / f"{name}.txt").read_text(encoding="utf-8"))[1:]
    outcomes = {}
    for file, outcome, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        path = folder / file if file.startswith("problem.") else folder / "class" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        if outcome:
            outcomes[re.split("[./]", file)[0]] = outcome
    return next(folder.glob("problem.*")), folder / "class", outcomes
