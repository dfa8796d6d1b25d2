"""The statements about Gaussians and i.i.d. samples apply where they should, and nowhere else."""

import pytest

from proofs import models
from proofs.catalogue.registry import claims

# Every point goes to the first class.
EMPTIED = {
    "n": 2,
    "d": 1,
    "K": 2,
    "x": [[-1], [1]],
    "pi": [1, 0],
    "mu": [[3], [9]],
    "Sigma": [[[2]], [[1]]],
    r"\pi'": [1, 0],
    r"\mu'": [[0], [7]],
    r"\Sigma'": [[[1]], [[5]]],
}
LABELS = {"em.gaussian-ascent": {}, "cem.gaussian-ascent": {"G": [1, 1], "G'": [1, 1]}}


def status(id, values):
    return models.check(claims()[id].statement, models.Instance(values)).status


@pytest.mark.parametrize("id", LABELS)
def test_an_empty_class_is_covered(id):
    assert status(id, EMPTIED | LABELS[id]) == "holds"


@pytest.mark.parametrize("id", LABELS)
@pytest.mark.parametrize(
    "slip", [{r"\pi'": ["1/2", "1/2"]}, {r"\mu'": [["1/9"], [7]]}, {r"\Sigma'": [[["9/8"]], [[5]]]}]
)
def test_parameters_that_climb_by_other_formulas_are_not_covered(id, slip):
    assert status(id, EMPTIED | LABELS[id] | slip) == "unmet"


@pytest.mark.parametrize(
    "x",
    [[[[1, 1, 2, 2]], [[1, 1, 2, 2]]], [[[1, 1, 2, 2]], [[1, 3, 1, 3]]]],
    ids=["dependent", "distributed differently"],
)
def test_occams_bound_asks_for_an_iid_sample(x):
    example = claims()["learning.occam"].outline.example
    assert (status("learning.occam", example), status("learning.occam", example | {"x": x})) == (
        "holds",
        "unmet",
    )
