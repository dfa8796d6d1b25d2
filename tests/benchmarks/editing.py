"""The wait after an edit, and for a second check: `python -m tests.benchmarks.editing`.

Times are by the clock, in floors: what a new process takes to import sympy and z3, measured in turns with
them. The exit code is 1 if a target is missed.
"""

import asyncio
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import proofs
from tests.benchmarks.reader import CONTEXT, PROSE, STRETCH
from tests.editor.client import editor_in

MOST_FLOORS = 1
# Each has 100 steps that all share their names, so an edit changes the surroundings of many.
# The constants of the stretches to edit come last.
DOCUMENTS = {
    "declared": (CONTEXT, STRETCH, range(2, 22), (r"- 2 \cdot @ \sum", r"+ 2 \cdot @ \sum"), (3, 12, 21)),
    "in prose": ("", PROSE, range(2, 27), ("= @ (2 x + @) = 2", "= @ (2 x + @) = 3"), (3, 14, 26)),
}


def seconds(*arguments):
    start = time.perf_counter()
    run = subprocess.run([sys.executable, *arguments], capture_output=True, check=False)
    assert run.returncode in (0, 1) and not run.stderr, run.stderr
    return time.perf_counter() - start


def floor():
    return seconds("-c", "import sympy, z3")


async def edits(folder, text, changes):
    """The floors until a change within a formula is answered, and until all is checked again.

    Each is undone along with a new line above it, so that the whole outline must be read first.
    """
    answered, moved, settled = [], [], []
    async with editor_in(folder) as editor:
        before = await editor.settled("notes.md", text)
        assert ": 100 steps" in editor.client.log_messages[-1].message
        for old, new in changes:
            changed, text = text.replace(old, new), "\n" + text
            for version, ratios in ((changed, answered), (text, moved)):
                unit, start = floor(), time.perf_counter()
                editor.type("notes.md", version)
                first = list((await editor.published()).diagnostics)
                ratios.append((time.perf_counter() - start) / unit)
                last = await editor.settled("notes.md")
                settled.append((time.perf_counter() - start) / unit)
                assert first == last != before, "the first diagnostics must be the right ones"
                before = last
    return answered, moved, settled


def described(ratios):
    return f"{statistics.median(ratios):.2f} floors (at most {max(ratios):.2f})"


def main():
    compileall.compile_dir(Path(proofs.__file__).parent, quiet=1)  # as an installation does
    medians = []
    for kind, (context, stretch, constants, edit, edited) in DOCUMENTS.items():
        text = context + "".join(stretch.replace("@", str(k)) for k in constants)
        changes = [[part.replace("@", str(k)) for part in edit] for k in edited]
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
            os.environ["PROOFS_CACHE_DIR"] = cache
            answered, moved, settled = asyncio.run(edits(Path(folder), text, changes))
            (path := Path(folder, "notes.md")).write_text(text)
            seconds("-m", "proofs", "check", path)
            again = [seconds("-m", "proofs", "check", path) / floor() for _ in range(5)]
        print(f"{kind}: an edit of a formula is answered in {described(answered)}")
        print(f"{kind}: one that also moves lines in {described(moved)}")
        print(f"{kind}: the steps around it are checked again in {described(settled)}")
        print(f"{kind}: a second check takes {described(again)}")
        medians += map(statistics.median, (answered, again))
    return int(max(medians) > MOST_FLOORS)


if __name__ == "__main__":
    sys.exit(main())
