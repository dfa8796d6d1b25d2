"""A repair as an edit of the source."""

import pytest

from proofs.editor.fixes import fixes_for
from proofs.editor.messages import PlacedStep
from proofs.reader.results import StepResult


def repaired(source, text, repair):
    lines = source.split("\n")
    whole = (1, 1), (len(lines), len(lines[-1]) + 1)
    step = PlacedStep(StepResult("a.tex", 1, None, text, "refuted", repair=repair), (whole,), None, True, ())
    for fix in fixes_for(step, source, is_latex=True):
        for edit in reversed(fix.edits):
            source = source[: edit.start] + edit.text + source[edit.end :]
        return source
    return None


@pytest.mark.parametrize(
    ("source", "text", "repair", "expected"),
    [
        ("a &= b + c", "a = b + c", "a = b - c", "a &= b - c"),
        ("a &= b", "a = b", "a = b^2", "a &= b^2"),
        ("a &= b", "a = b", "-a = b", "-a &= b"),
        ("a &= 2 b", "a = 2 b", "a = b", "a &= b"),
        ("a &= b + c", "a = b + c", r"a = \frac{b}{2} + c", r"a &= \frac{b}{2} + c"),
        ("a &< b", "a < b", "a > b", "a &> b"),
        (r"a = \eta\mu", r"a = \eta\mu", r"a = \eta x", r"a = \eta x"),
        (r"a = \eta 2x", r"a = \eta 2x", r"a = \eta x", r"a = \eta x"),
        ("a = b \\\\\n&+ c", "a = b + c", "a = b", "a = b \\\\\n&"),
        (r"a \label{b} = b", "a = b", "a = c", r"a \label{b} = c"),
        ("a = \\half", r"a = \frac{1}{2}", r"a = \frac{1}{3}", None),
    ],
)
def test_only_what_differs_is_changed(source, text, repair, expected):
    assert repaired(source, text, repair) == expected
