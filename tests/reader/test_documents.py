"""The derivations in `documents/`, whose steps are model-labelled true, false or unprovable."""

import json
from pathlib import Path

import pytest

from proofs.models import find_counterexample
from proofs.reader import check_file, read_file

FOLDER = Path(__file__).parent / "documents"
LABELS = json.loads((FOLDER / "labels.json").read_text())
# Proving them all is a benchmark's work, so one document of each kind is checked in full here.
IN_FULL = [
    "calculus-score-difference.md",
    "errata-spread.md",
    "scalar-two-means.md",
    "sums-discounting.md",
    "trap-index-ranges.md",
    "vectors-residual-expansion.tex",
]


@pytest.mark.parametrize("name", LABELS)
def test_every_step_is_read_and_no_true_one_is_broken(name):
    reading = read_file(FOLDER / name)
    assert not reading.unread_context
    assert [str(step.line) for step in reading.steps] == list(LABELS[name])
    for step, label in zip(reading.steps, LABELS[name].values(), strict=True):
        assert step.statement, step
        assert label == "unprovable" or not step.doubt, step
        assert label != "true" or find_counterexample(step.statement).instance is None, step


@pytest.mark.parametrize("name", IN_FULL)
def test_verdicts_match_the_labels(name):
    wanted = [{"true": "proved", "false": "refuted"}[label] for label in LABELS[name].values()]
    assert [step.verdict for step in check_file(FOLDER / name).steps] == wanted
