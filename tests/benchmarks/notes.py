"""Rates and speed on notes in ordinary prose: `python -m tests.benchmarks.notes [GROUP...]`.

A group is the first word of a file's name in tests/check/notes/written, or `traps`. Times are processor time.
The exit code is 1 if a verdict is wrong or a step is too slow.
"""

import statistics
import sys
import time
from collections import Counter, defaultdict

from proofs.check.chains import judged
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import parse_document
from tests.check.labelled import NOTES, is_confirmed, notes_in, traps, wrong_lines

MOST_MEDIAN, MOST_SLOWEST = 0.2, 10


def timed_lines(note, times):
    """As `note.lines()`, adding each displayed relation's seconds to `times`."""
    steps = defaultdict(dict)
    start = time.process_time()
    for chain in judged(outline_of(parse_document(note.text, note.name)), show=False):
        spent = time.process_time() - start
        for claim, judgement in chain.judgements.items():
            if claim.is_displayed:
                times.append(spent / len(chain.judgements))
            steps[claim.place.line][claim] = judgement.result
        start = time.process_time()
    return [(int(line), label, [*steps[int(line)].values()]) for line, label in note.labels.items()]


def measure(group, notes):
    counts, times = Counter(), []
    for note in notes:
        lines = timed_lines(note, times)
        counts["wrong"] += len(wrong_lines(lines))
        for _, label, steps in lines:
            is_flagged = any(step.is_flagged for step in steps)
            counts[label] += 1
            counts["confirmed"] += label == "true" and is_confirmed(steps)
            counts["caught" if label == "false" else "alarms"] += is_flagged
    median, slowest = statistics.median(times), max(times)
    print(
        f"{group}: {counts['wrong']} wrong, {counts['confirmed']} of {counts['true']} confirmed, "
        f"{counts['caught']} of {counts['false']} caught, {counts['alarms']} false alarms; "
        f"median {median:.2f} s a step, slowest {slowest:.1f} s"
    )
    return not counts["wrong"] and median <= MOST_MEDIAN and slowest <= MOST_SLOWEST


def main():
    groups = defaultdict(list, traps=traps())
    for note in notes_in(NOTES / "written"):
        groups[note.name.partition("-")[0]].append(note)
    are_met = [measure(group, groups[group]) for group in sys.argv[1:] or groups]
    return int(not all(are_met))


if __name__ == "__main__":
    sys.exit(main())
