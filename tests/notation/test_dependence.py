"""A symbol that an equation ties to the variable is not held fixed under a derivative."""

import pytest
import sympy
from sympy import Derivative as D
from sympy import Eq as E
from sympy import stats

from proofs import theorem, verify
from proofs.notation import Derivative, Each, Eq, Scope, Sum, TiedSymbol, gradient, norm2, partial, zeros
from proofs.tactics import ProofError

x, y, z, a = sympy.symbols("x y z a")
v = sympy.IndexedBase("v")


@pytest.mark.parametrize(
    ("derivative", "assumptions", "right", "held_fixed"),
    [
        (D(x * y, x), [E(y, x**2)], 3 * x**2, y),
        (D(x * y, x), [E(x**2, y)], 3 * y, y),
        (D(x * y, x), [E(y, z + 1), E(z, x**2)], 3 * x**2 + 1, y),
        (D(x * y, x), [sympy.And(E(y, a * x), x > 0)], 2 * a * x, y),
        (D(x * y, x), [E(y, x**2), E(x, 2)], 12, 4),
        (D(x * y, x, 2), [E(y, x**2)], 6 * x, 0),
        (D(z, x), [E(z, D(x * y, x)), E(y, x**2)], 6 * x, 0),
        (D(y, v[1]), [E(y, v[1] * v[2])], v[2], 0),
    ],
)
def test_a_solved_symbol_moves_with_the_variable(derivative, assumptions, right, held_fixed):
    assert verify(E(derivative, right, evaluate=False), assumptions).verdict == "proved"
    assert verify(E(derivative, held_fixed, evaluate=False), assumptions).verdict == "refuted"


@pytest.mark.parametrize(
    "assumptions",
    [
        [E(x**2 + y**2, 1)],
        [E(x, 2 * y)],
        [E(x + z, 1), E(y * z, 1)],
        [E(z, x**2), E(z, y)],
        [E(z, x * y), E(z, 1)],
        [E(y, x**2), E(y, x**3)],
        [E(y, x * y**2)],
        [E(y, z + x), E(z, x * y)],
        [E(y, D(x * z, x)), E(z, D(x * y, x))],
        [sympy.Or(E(y, x), E(y, -x))],
        [sympy.Implies(x > 0, E(y, x**2))],
    ],
)
def test_a_tie_that_is_not_solved_is_refused(assumptions):
    with pytest.raises(TiedSymbol, match=r"[yz] cannot be held fixed"):
        verify(E(D(x * y, x), y), assumptions)


@pytest.mark.parametrize("tie", [E(v[2], v[1] ** 2), E(v[1] + v[2], 1)])
def test_entries_of_one_family_can_be_tied(tie):
    with pytest.raises(TiedSymbol):
        verify(E(D(v[1] * v[2], v[1]), v[2]), tie)


def test_a_premise_of_the_conclusion_ties_too():
    assert verify(sympy.Implies(E(y, x**2), E(D(x * y, x), y))).verdict == "refuted"
    with pytest.raises(TiedSymbol):
        verify(sympy.Or(sympy.Ne(y, x**2), E(D(x * y, x), y)))


@pytest.mark.parametrize("assumptions", [[], [E(x, 2)], [E(y, a**2)], [E(z, x * y)], [y > x]])
def test_a_symbol_that_is_not_tied_is_held_fixed(assumptions):
    assert verify(E(D(x * y, x), y), assumptions).verdict == "proved"


def test_a_stationary_point_ties_nothing():
    assert verify(E(x, a), E(D((x - a) ** 2, x), 0)).verdict == "proved"


def test_a_sympy_expectation_is_refused():
    X = stats.Normal("X", 0, 1)
    with pytest.raises(ValueError):
        verify(E(stats.Expectation(X * y), y * stats.Expectation(X)), E(y, X))


def test_a_scope_follows_a_given_term_but_not_at_a_point():
    s = Scope()
    x, y = s.reals("x y")
    s.given(Eq(y, x**2))
    assert verify(s.statement(Eq(partial(x * y, x), y))).verdict == "refuted"
    assert verify(s.statement(Eq(partial(s.define("L", x * y), x), 3 * y)))
    assert verify(s.statement(Eq(Derivative(lambda t: t * y, x), y)))


def test_a_scope_follows_a_given_vector():
    s = Scope()
    d = s.size("d")
    w, r, b = (s.vector(name, d) for name in "wrb")
    s.given(Eq(r, w - b))
    assert verify(s.statement(Eq(gradient(norm2(r), w), 2 * (w - b))))
    assert verify(s.statement(Eq(gradient(norm2(r), w), zeros(d)))).verdict == "refuted"


def test_solving_for_the_variable_says_where_a_partial_derivative_is_taken():
    s = Scope()
    n, mu = s.size("n"), s.real("mu")
    data = s.family("x", n)
    s.given(Eq(mu, Sum(n, data) / n))
    assert verify(s.statement(Eq(partial(Sum(n, lambda i: (data[i] - mu) ** 2), mu), 0)))


def test_a_recurrence_is_refused():
    s = Scope()
    n, rate, h = s.size("n"), s.real("a"), s.family("h", None)
    s.given(Each(n, lambda t: Eq(h[t + 1], rate * h[t])))
    for variable in (rate, h[1]):
        with pytest.raises(TiedSymbol):
            s.statement(Eq(partial(h[2], variable), 0))
    assert verify(s.statement(Eq(partial(h[1] ** 2, h[1]), 2 * h[1])))


def test_a_written_proof_cannot_hold_a_tied_symbol_fixed():
    @theorem
    def held_fixed(p):
        x, y = p.reals("x y")
        p.given(Eq(y, x**2))
        return Eq(partial(x * y, x), y)

    with pytest.raises(ProofError):
        verify(held_fixed)
