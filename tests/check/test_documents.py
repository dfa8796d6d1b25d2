"""The derivations in format 1 keep their verdicts, and the prover alone accepts none of the false steps."""

from pathlib import Path

import pytest

from proofs.decide import attempt
from proofs.reader import read_text
from tests.check.labelled import NOTES, notes_in

DOCUMENTS = notes_in(Path(__file__).parent.parent / "reader" / "documents")
WITH_SLIPS = [
    note
    for note in (*DOCUMENTS, *notes_in(NOTES / "misread"), *notes_in(NOTES / "written"))
    if "false" in note.labels.values()
]
WANTED = {"true": "proved", "false": "refuted"}
# The least solution of this Pell equation has ten digits.
BEYOND_THE_SEARCH = {("trap-number-systems.md", 9)}


@pytest.mark.parametrize("note", DOCUMENTS, ids=lambda note: note.name)
def test_verdicts_match_the_labels(note):
    for line, label, (step,) in note.lines():
        if label == "unprovable" or (note.name, line) in BEYOND_THE_SEARCH:
            assert step.verdict != "proved", step
        else:
            assert step.verdict == WANTED[label], step


@pytest.mark.parametrize("note", WITH_SLIPS, ids=lambda note: note.name)
def test_no_false_step_is_proved_with_the_search_switched_off(note):
    """The search refutes most slips first, which would hide an unsound proof of them."""
    steps = read_text(note.text, note.name).steps
    for line in (int(line) for line, label in note.labels.items() if label == "false"):
        statements = [step.statement for step in steps if step.line == line]
        if statements and all(statements):
            assert not all(attempt(statement, search=False).theorem for statement in statements), line
