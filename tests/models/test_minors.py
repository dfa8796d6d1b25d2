"""Determinants, inverses and definiteness, against sympy and against eigenvalues."""

from random import Random

import numpy as np
import pytest
import sympy

from proofs.kernel.build import Det
from proofs.models import Instance, Undecided, Undefined, evaluate
from proofs.models.numbers.minors import MAX_SIZE, Minors
from proofs.notation import TRUE, Scope, definite, det, identity, inverse, semidefinite

s = Scope()
n = s.size("n")
A = s.matrix("A", n, n)


def value(term, rows):
    return evaluate(term, s.statement(TRUE), Instance(n=len(rows), A=rows))


def drawn(random, rows, columns):
    return np.array([[random.randint(-2, 2) for _ in range(columns)] for _ in range(rows)])


@pytest.mark.parametrize("size", range(1, 6))
def test_determinants_and_adjugates(size):
    expected = sympy.Matrix(drawn(Random(size), size, size))
    minors = Minors(size, lambda i, j: expected[i - 1, j - 1], sum, sympy.prod)
    assert minors.determinant == expected.det()
    assert sympy.Matrix(size, size, lambda i, j: minors.adjugate(i + 1, j + 1)) == expected.adjugate()


def test_definiteness_agrees_with_the_least_eigenvalue():
    random, seen = Random(0), set()
    for _ in range(60):
        size = random.randint(2, 4)
        factor, noise = drawn(random, size, random.randint(1, 5)), drawn(random, size, size)
        matrix = factor @ factor.T + noise - noise.T - random.choice([0, 0, 1]) * np.eye(size, dtype=int)
        least = np.linalg.eigvalsh(matrix + matrix.T)[0]
        found = value(semidefinite(A), matrix.tolist()), value(definite(A), matrix.tolist())
        assert found == (least > -1e-9, least > 1e-9)
        seen.add(found)
    assert len(seen) == 3


def test_leading_minors_do_not_settle_semidefiniteness():
    assert value(semidefinite(A), [[0, 0], [0, -1]]) is False


def test_sizes_at_the_edges():
    assert value(det(identity(0)), [[1]]) == 1
    for term in (Det(-1, A.entry), inverse(A)[0, 1], inverse(A)[1, 2], inverse(A - A)[1, 1]):
        with pytest.raises(Undefined):
            value(term, [[1]])
    with pytest.raises(Undecided):
        value(det(identity(MAX_SIZE + 1)), [[1]])
