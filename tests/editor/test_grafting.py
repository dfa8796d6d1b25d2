"""Which edits are put into the outline from before."""

from proofs.editor.grafting import grafts
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import parse_document


def grafted(before, after):
    old, new = (parse_document(f"Then $${step}$$\n", "notes.md") for step in (before, after))
    return grafts(old, new, outline_of(old).claims)


def test_an_edit_that_makes_or_mends_a_slip_of_the_pen_is_read_afresh():
    right, wrong = (rf"\sum_{{i=1}}^n y_{index} = \sum_{{k=1}}^n z_k" for index in "ik")
    assert grafted(right, right.replace("y_i", "2 y_i"))
    assert not grafted(wrong, right)
    assert not grafted(right, wrong)
