import pytest

from proofs.models import Instance
from proofs.models.evaluation.functions import Quadratic, Table
from proofs.notation import REAL, TRUE, VECTOR, Scope


@pytest.mark.parametrize(
    ("parameters", "function", "expected"),
    [
        ((REAL,), Quadratic(3, -1, 2), {"f": "u ↦ 2 u² - u + 3"}),
        ((REAL,), Quadratic(0, 0, 0), {"f": "u ↦ 0"}),
        ((VECTOR,), Quadratic(-1, 2, 1), {"f": "u ↦ ‖u‖² + 2 ∑ᵢ uᵢ - 1"}),
        ((REAL, REAL), Quadratic(0, 1, 0), {"f": "(u1, u2) ↦ u1 + u2"}),
        ((REAL,), Table({(1,): 5}, 0), {"f(1)": "5", "f elsewhere": "0"}),
    ],
)
def test_an_unknown_function_is_written_as_a_formula_or_a_table(parameters, function, expected):
    s = Scope()
    s.function("f", *parameters)
    assert Instance(f=function).written(s.statement(TRUE)) == expected
