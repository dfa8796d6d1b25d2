"""That the axioms are the ones in the manual. `test_differential` and `test_analysis` test their truth."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from proofs.kernel import normal_form, polynomial, terms, theorem
from proofs.kernel.analysis import analysis
from proofs.kernel.axioms import AXIOMS
from proofs.kernel.binding import Lambda, symbol
from proofs.kernel.build import (
    PI,
    And,
    Det,
    Each,
    Eq,
    Exists,
    Expect,
    FiniteMoments,
    ForAll,
    Implies,
    Indicator,
    Ite,
    MaxOver,
    MinOver,
    Ne,
    Product,
    Some,
    Sum,
    binder,
    cos,
    exp,
    floor,
    log,
    sign,
    sin,
    sqrt,
)
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, OUTCOME
from proofs.kernel.terms import as_term
from proofs.models.numbers import minors
from proofs.notation import arrays
from proofs.notation.arrays import Array, Vector, dot, identity, norm2, outer
from proofs.notation.linear_algebra import det, diag, inverse
from tests.kernel.symbols import F, M, P, X, Y, a, b, k, m, n, x, y

MANUAL = (Path(__file__).parents[2] / "docs" / "trust.md").read_text(encoding="utf-8")
DIGITS = Fraction("3.1415926535897932384626433832795028841971")


def listed(heading):
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| `(\S+)` \|", section, flags=re.MULTILINE)


def test_the_manual_lists_every_axiom_rule_and_limit():
    assert listed("Axioms") == list(AXIOMS)
    assert listed("Rules") == list(theorem._RULES)
    sizes = terms.MAX_NUMBER_BITS, terms.MAX_SIZE, polynomial.MAX_MONOMIALS, polynomial.MAX_DEGREE
    for limit in (*sizes, normal_form._MAX_NESTED_SUMS, minors.MAX_SIZE):
        assert f" {limit:,} " in MANUAL.partition("## Limits")[2]


def test_the_axioms_are_closed_and_cannot_be_added_to():
    assert [name for name, formula in AXIOMS.items() if formula.free] == []
    with pytest.raises(TypeError):
        AXIOMS["mine"] = x < x


def extremum(best, bound):
    attained = Some(n, lambda i: And(P(i), Eq(a[i], best)), m)
    return [a, m, n, P, k], Implies(And(m <= k, k <= n, P(k)), And(bound(best), attained))


def at_vector(entries):
    return F(binder("vector", INT, entries, m, n))


N, U, V = (symbol(name, M.sort) for name in "NUV")
SQUARE, OTHER = Array((n, n), M), Array((n, n), N)
WIDE, TALL, LAST = Array((n, m), U), Array((m, n), V), Array((m, m), N)


def for_each_vector(claim):
    return ForAll(a.sort, lambda v: claim(Vector(n, v), dot(Vector(n, v), SQUARE @ Vector(n, v))))


def by_blocks(pivot, complement):
    whole = Det(
        n + m,
        lambda i, j: Ite(i > n, Ite(j > n, N(i - n, j - n), V(i - n, j)), Ite(j > n, U(i, j - n), M(i, j))),
    )
    is_allowed = And(n >= 0, m >= 0, Ne(det(pivot), 0))
    return [n, m, M, U, V, N], Implies(is_allowed, Eq(whole, det(pivot) * det(complement)))


# Each axiom as the manual words it, with the values for its variables.
INSTANCES = {
    "inverse": ([x], Implies(Ne(x, 0), Eq(x / x, 1))),
    "square-root": ([x], Implies(x >= 0, And(sqrt(x) >= 0, Eq(sqrt(x) * sqrt(x), x)))),
    "exp-of-sum": ([x, y], Eq(exp(x) * exp(y), exp(x + y))),
    "exp-tangent": ([x], x + 1 <= exp(x)),
    "exp-of-log": ([x], Implies(x > 0, Eq(x, exp(log(x))))),
    "floor": ([x], And(x - 1 < floor(x), floor(x) <= x)),
    "pi-bounds": ([], And(PI >= DIGITS, 10**40 * (PI - DIGITS) <= 1)),
    "induction": (
        [P, m],
        Implies(
            And(P(m), ForAll(INT, lambda i: Implies(And(m <= i, P(i)), P(i + 1)))),
            ForAll(INT, lambda i: Implies(m <= i, P(i))),
        ),
    ),
    "sum-empty": ([a, m, n], Implies(n < m, Eq(Sum(n, a, m), 0))),
    "sum-last": ([a, m, n], Implies(m <= n, Eq(Sum(n, a, m), Sum(n - 1, a, m) + a[n]))),
    "product-empty": ([a, m, n], Implies(n < m, Eq(Product(n, a, m), 1))),
    "product-last": ([a, m, n], Implies(m <= n, Eq(Product(n, a, m), Product(n - 1, a, m) * a[n]))),
    "power-whole": ([x, n], Implies(n >= 0, Eq(x**n, Product(n, lambda _: x)))),
    "power-negative": ([x, n], Implies(n > 0, Eq(x**-n, (1 / x) ** n))),
    "power-real": ([x, y], Implies(x > 0, Eq(x**y, exp(log(x) * y)))),
    "power-of-zero": ([y], Implies(y > 0, Eq(as_term(0) ** y, 0))),
    "sign": ([x], And(Implies(x < 0, Eq(sign(x), -1)), Implies(x > 0, Eq(sign(x), 1)))),
    "maximum": extremum(MaxOver(n, a, m, P), lambda best: a[k] <= best),
    "minimum": extremum(MinOver(n, a, m, P), lambda best: best <= a[k]),
    "vector-equality": (
        [F, a, Lambda((k,), 2 * b[k]), m, n],
        Implies(Each(n, lambda i: Eq(a[i], 2 * b[i]), m), Eq(at_vector(a), at_vector(lambda i: 2 * b[i]))),
    ),
    "moments-of-constant": ([x], FiniteMoments(lambda _: x)),
    "moments-of-equals": (
        [X, Y],
        Implies(And(ForAll(OUTCOME, lambda w: Eq(Y(w), X(w))), FiniteMoments(X)), FiniteMoments(Y)),
    ),
    "moments-closed": (
        [X, Y],
        Implies(
            And(FiniteMoments(X), FiniteMoments(Y)),
            And(
                FiniteMoments(lambda w: X(w) + Y(w)),
                FiniteMoments(lambda w: X(w) * Y(w)),
                FiniteMoments(lambda w: Indicator(X(w) <= Y(w))),
            ),
        ),
    ),
    "expectation-positive": (
        [X],
        Implies(And(FiniteMoments(X), ForAll(OUTCOME, lambda w: X(w) >= 0)), Expect(X) >= 0),
    ),
    "sine-and-cosine": (
        [x],
        And(Eq(sin(x) ** 2, 1 - cos(x) ** 2), Eq(sin(-x) + sin(x), 0), Eq(cos(x), cos(-x))),
    ),
    "sine-of-sum": ([x, y], Eq(sin(x + y), sin(x) * cos(y) + sin(y) * cos(x))),
    "cosine-of-sum": ([x, y], Eq(cos(x + y) + sin(x) * sin(y), cos(x) * cos(y))),
    "right-angle": ([], Eq(1, sin(PI / 2))),
    "matrix-inverse": (
        [n, M],
        Implies(
            Ne(det(SQUARE), 0),
            And(*(arrays.Eq(p, identity(n)) for p in (SQUARE @ inverse(SQUARE), inverse(SQUARE) @ SQUARE))),
        ),
    ),
    "semidefinite-factor": (
        [n, M],
        Implies(
            And(arrays.Eq(SQUARE.T, SQUARE), for_each_vector(lambda _, form: form >= 0)),
            Exists(M.sort, lambda root: arrays.Eq(SQUARE, Array((n, n), root) @ Array((n, n), root).T)),
        ),
    ),
    "det-of-equals": ([n, M, N], Implies(arrays.Eq(SQUARE, OTHER), Eq(det(SQUARE), det(OTHER)))),
    "det-of-product": ([n, M, N], Eq(det(SQUARE @ OTHER), det(SQUARE) * det(OTHER))),
    "det-of-transpose": ([n, M], Eq(det(SQUARE.T), det(SQUARE))),
    "det-of-diagonal": ([n, a], Eq(det(diag(Vector(n, a))), Product(n, a))),
    "det-positive": (
        [n, M],
        Implies(for_each_vector(lambda v, form: Implies(norm2(v) > 0, form > 0)), det(SQUARE) > 0),
    ),
    "det-rank-one": (
        [n, a, b],
        Eq(det(identity(n) + outer(Vector(n, a), Vector(n, b))), 1 + dot(Vector(n, a), Vector(n, b))),
    ),
    "det-sylvester": ([n, m, U, V], Eq(det(identity(n) + WIDE @ TALL), det(identity(m) + TALL @ WIDE))),
    "det-by-first-block": by_blocks(SQUARE, LAST - TALL @ inverse(SQUARE) @ WIDE),
    "det-by-last-block": by_blocks(LAST, SQUARE - WIDE @ inverse(LAST) @ TALL),
}


@pytest.mark.parametrize("name", [name for name in AXIOMS if name not in dict(analysis())])
def test_an_axiom_says_what_the_manual_says(name):
    values, expected = INSTANCES[name]
    instance = theorem.axiom(name)
    for value in values:
        instance = theorem.specialise(instance, value)
    assert normalise(instance.conclusion) is normalise(expected)
