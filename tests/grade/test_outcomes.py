"""A selection of the labelled classes. tests/benchmarks/grade_outcomes.py runs them all."""

import pytest

SELECTION = {
    "ridge": "s1 s2 s3 s4 s5 s6 s7 s8",
    "algebra": "chain reversed third lhs difference lemmas skip circular assumed vacuous "
    "divides restated copied short beside",
    "sums": "notebook folder redefined words comment short named empty",
    "gradient": "labelled early borrowed defined second",
    "probability": "claim cross backwards",
    "inequality": "square equivalent implied fractions backwards equal weaker",
    "estimator": "checked answer",
    "norms": "bold scalar",
    "young": "good square",
    "disguises": "fresh through smuggled update",
    "weighted": "lines unrelated again",
}


@pytest.mark.parametrize(
    ("name", "student"), [(name, s) for name, students in SELECTION.items() for s in students.split()]
)
def test_a_submission_gets_its_outcome(marked, name, student):
    mark, outcome = marked(name, student)
    assert (mark.outcome, mark.error) == (outcome, "")


@pytest.mark.parametrize(
    ("name", "student", "kind", "line"),
    [
        ("ridge", "s2", "false step", 2),
        ("ridge", "s6", "assumption", 1),
        ("ridge", "s8", "shapes", 3),
        ("algebra", "circular", "circular", 2),
        ("algebra", "assumed", "circular", 1),
        ("algebra", "divides", "condition", 1),
        ("algebra", "restated", "restated", 2),
        ("sums", "redefined", "redefinition", 1),
    ],
)
def test_the_first_fault_has_its_kind_and_line(marked, name, student, kind, line):
    mark, _ = marked(name, student)
    assert (mark.faults[0].kind, mark.place.line) == (kind, line)


def test_a_slip_that_is_carried_on_counts_once(marked):
    (fault,) = marked("ridge", "s2")[0].faults
    assert fault.rest_follows is True
    assert "- 2 y^T X w" in fault.details[1]


@pytest.mark.parametrize(
    ("student", "outcomes"),
    [
        ("early", ["review", "correct"]),
        ("second", ["correct", "incomplete"]),
        ("borrowed", ["review", "correct"]),
    ],
)
def test_each_part_has_its_own_outcome(marked, student, outcomes):
    assert [goal.outcome for goal in marked("gradient", student)[0].goals] == outcomes
