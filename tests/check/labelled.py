"""The model-labelled notes that the tests and benchmarks share, and what counts as a wrong verdict.

A line is true, false, a definition (any relation that is no claim) or unprovable (it does not follow).
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from proofs import check_text

NOTES = Path(__file__).parent / "notes"
CONFIRMED = ("proved", "conditional")


@dataclass(frozen=True)
class Note:
    name: str
    text: str
    labels: dict[str, str]

    def lines(self):
        """Each labelled line with its label and its steps' results."""
        steps = defaultdict(list)
        for step in check_text(self.text, self.name).steps:
            assert "could not be checked" not in step.reason, step
            steps[step.line].append(step)
        return [(int(line), label, steps[int(line)]) for line, label in self.labels.items()]


def last_step(words, formula):
    return check_text(f"{words}\n$${formula}$$").steps[-1]


def last(text, name="notes.md"):
    return check_text(text, name).steps[-1]


def assert_confirmed_unlike_its_twin(context, step, old, new):
    assert old in step
    assert last(f"{context} $${step}$$").verdict in CONFIRMED
    assert last(f"{context} $${step.replace(old, new)}$$").verdict not in CONFIRMED


def notes_in(folder):
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    return [Note(name, (folder / name).read_text("utf-8"), lines) for name, lines in labels.items()]


def traps():
    return [
        Note(name, **trap) for name, trap in json.loads((NOTES / "traps.json").read_text("utf-8")).items()
    ]


def is_confirmed(steps, slips=frozenset()):
    """A step that says that it rests on a slip has vouched for nothing."""
    return bool(steps) and all(
        step.verdict in CONFIRMED and slips.isdisjoint(step.rests_on) for step in steps
    )


def wrong_lines(lines):
    slips = {line for line, label, _ in lines if label == "false"}

    def is_wrong(line, label, steps):
        if label == "false":
            return is_confirmed(steps, slips - {line})
        if label == "unprovable":
            return bool(steps) and all(step.verdict == "proved" for step in steps)
        return any(step.verdict == "refuted" for step in steps)

    return [line for line, label, steps in lines if is_wrong(line, label, steps)]
