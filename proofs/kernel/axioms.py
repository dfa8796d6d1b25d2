"""The axioms: textbook facts about the reals, and the definitions of powers, sign, max and min."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from types import MappingProxyType

from proofs.kernel.analysis import analysis
from proofs.kernel.binding import bind, symbol
from proofs.kernel.build import (
    PI,
    Add,
    And,
    Between,
    Definite,
    Det,
    Each,
    Entries,
    Eq,
    Expect,
    FiniteMoments,
    ForAll,
    Implies,
    Indicator,
    InverseEntry,
    Ite,
    MaxOver,
    MinOver,
    Mul,
    Ne,
    Product,
    Some,
    Sum,
    binder,
    cos,
    exp,
    floor,
    for_all,
    inv,
    log,
    sign,
    sin,
    sqrt,
)
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, VECTOR, FunctionSort
from proofs.kernel.terms import Term, as_term

x, y = symbol("x"), symbol("y")
n, m, low, high = (symbol(name, INT) for name in "nmab")
f, g = (symbol(name, FunctionSort((INT,), REAL)) for name in "fg")
X, Y = (symbol(name, FunctionSort((OUTCOME,), REAL)) for name in "XY")
P = symbol("P", FunctionSort((INT,), BOOL))
A, B, C, D = (symbol(name, FunctionSort((INT, INT), REAL)) for name in "ABCD")
F = symbol("F", FunctionSort((VECTOR,), REAL))

_PI_ROUNDED_DOWN = Fraction("3.1415926535897932384626433832795028841971")
_Axioms = Iterator[tuple[str, Term]]


def _numbers() -> _Axioms:
    yield "inverse", for_all(x, Implies(Ne(x, 0), Eq(x * inv(x), 1)))
    yield "square-root", for_all(x, Implies(x >= 0, And(sqrt(x) >= 0, Eq(sqrt(x) ** 2, x))))
    yield "exp-of-sum", for_all(x, y, Eq(exp(x + y), exp(x) * exp(y)))
    yield "exp-tangent", for_all(x, exp(x) >= 1 + x)
    yield "exp-of-log", for_all(x, Implies(x > 0, Eq(exp(log(x)), x)))
    yield "floor", for_all(x, And(floor(x) <= x, x < floor(x) + 1))
    yield "pi-bounds", Between(_PI_ROUNDED_DOWN, PI, _PI_ROUNDED_DOWN + Fraction(1, 10**40))
    step = ForAll(INT, lambda k: Implies(low <= k, Implies(P(k), P(k + 1))))
    conclusion = ForAll(INT, lambda k: Implies(low <= k, P(k)))
    yield "induction", for_all(P, low, Implies(P(low), Implies(step, conclusion)))


def _sums_and_products() -> _Axioms:
    for name, big, join in (("sum", Sum, Add), ("product", Product, Mul)):
        whole, all_but_last = big(high, f, low), big(high - 1, f, low)
        yield f"{name}-empty", for_all(f, low, high, Implies(high < low, Eq(whole, join())))
        yield (
            f"{name}-last",
            for_all(f, low, high, Implies(low <= high, Eq(whole, join(all_but_last, f(high))))),
        )


def _definitions() -> _Axioms:
    yield "power-whole", for_all(x, n, Implies(n >= 0, Eq(x**n, Product(n, lambda _: x))))
    yield "power-negative", for_all(x, n, Implies(n > 0, Eq(x**-n, inv(x) ** n)))
    yield "power-real", for_all(x, y, Implies(x > 0, Eq(x**y, exp(y * log(x)))))
    yield "power-of-zero", for_all(y, Implies(y > 0, Eq(0**y, 0)))
    yield "sign", for_all(x, And(Implies(x > 0, Eq(sign(x), 1)), Implies(x < 0, Eq(sign(x), -1))))
    yield "maximum", _extremum(MaxOver(high, f, low, P), Term.__le__)
    yield "minimum", _extremum(MinOver(high, f, low, P), Term.__ge__)
    u, v = (binder("vector", INT, entries, low, high) for entries in (f, g))
    same_entries = Each(high, lambda j: Eq(f(j), g(j)), low)
    yield "vector-equality", for_all(F, f, g, low, high, Implies(same_entries, Eq(F(u), F(v))))


def _extremum(best: Term, is_no_better: Callable[[Term, Term], Term]) -> Term:
    attained = Some(high, lambda i: And(P(i), Eq(f(i), best)), low)
    allowed = And(Between(low, n, high), P(n))
    return for_all(f, low, high, P, n, Implies(allowed, And(is_no_better(f(n), best), attained)))


def _expectations() -> _Axioms:
    """Linearity and E[1] = 1 are in the normal form; off integrable terms, E is any linear extension."""
    built = (lambda w: X(w) + Y(w), lambda w: X(w) * Y(w), lambda w: Indicator(X(w) <= Y(w)))
    both = And(FiniteMoments(X), FiniteMoments(Y))
    equal = ForAll(OUTCOME, lambda w: Eq(X(w), Y(w)))
    nonnegative = ForAll(OUTCOME, lambda w: X(w) >= 0)
    yield "moments-of-constant", for_all(x, FiniteMoments(lambda _: x))
    yield "moments-of-equals", for_all(X, Y, Implies(And(FiniteMoments(X), equal), FiniteMoments(Y)))
    yield "moments-closed", for_all(X, Y, Implies(both, And(*map(FiniteMoments, built))))
    yield "expectation-positive", for_all(X, Implies(And(FiniteMoments(X), nonnegative), Expect(X) >= 0))


def _angles() -> _Axioms:
    yield (
        "sine-and-cosine",
        for_all(x, And(Eq(sin(x) ** 2 + cos(x) ** 2, 1), Eq(sin(-x), -sin(x)), Eq(cos(-x), cos(x)))),
    )
    yield "sine-of-sum", for_all(x, y, Eq(sin(x + y), sin(x) * cos(y) + cos(x) * sin(y)))
    yield "cosine-of-sum", for_all(x, y, Eq(cos(x + y), cos(x) * cos(y) - sin(x) * sin(y)))
    yield "right-angle", Eq(sin(PI / 2), 1)


def _unit(i: Term, j: Term) -> Term:
    return Indicator(Eq(i, j))


def _times(left: Entries, right: Entries, size: Term = n) -> Entries:
    return lambda i, j: Sum(size, lambda k: as_term(left(i, k)) * right(k, j))


def _transposed(matrix: Entries) -> Entries:
    return lambda i, j: matrix(j, i)


def _inverse(matrix: Entries, size: Term = n) -> Entries:
    return lambda i, j: InverseEntry(size, matrix, i, j)


def _equal(left: Entries, right: Entries) -> Term:
    return Each(n, lambda i: Each(n, lambda j: Eq(left(i, j), right(i, j))))


def _matrices() -> _Axioms:
    undoes = And(_equal(_times(A, _inverse(A)), _unit), _equal(_times(_inverse(A), A), _unit))
    yield "matrix-inverse", for_all(n, A, Implies(Ne(Det(n, A), 0), undoes))
    is_semidefinite = And(_equal(A, _transposed(A)), Definite(n, A, strictly=False))
    has_a_factor = bind("exists", B, _equal(A, _times(B, _transposed(B))), name="B")
    yield "semidefinite-factor", for_all(n, A, Implies(is_semidefinite, has_a_factor))


def _determinants() -> _Axioms:
    """A matrix of size 0 or less has the determinant 1."""
    yield "det-of-equals", for_all(n, A, B, Implies(_equal(A, B), Eq(Det(n, A), Det(n, B))))
    yield "det-of-product", for_all(n, A, B, Eq(Det(n, _times(A, B)), Det(n, A) * Det(n, B)))
    yield "det-of-transpose", for_all(n, A, Eq(Det(n, _transposed(A)), Det(n, A)))
    yield "det-of-diagonal", for_all(n, f, Eq(Det(n, lambda i, j: f(i) * _unit(i, j)), Product(n, f)))
    yield "det-positive", for_all(n, A, Implies(Definite(n, A, strictly=True), Det(n, A) > 0))
    updated = Det(n, lambda i, j: _unit(i, j) + f(i) * g(j))
    yield "det-rank-one", for_all(n, f, g, Eq(updated, 1 + Sum(n, lambda k: f(k) * g(k))))
    wide = Det(n, lambda i, j: _unit(i, j) + _times(A, B, m)(i, j))
    narrow = Det(m, lambda i, j: _unit(i, j) + _times(B, A, n)(i, j))
    yield "det-sylvester", for_all(n, m, A, B, Eq(wide, narrow))
    yield from _schur_complements()


def _schur_complements() -> _Axioms:
    def blocks(i: Term, j: Term) -> Term:
        return Ite(i <= n, Ite(j <= n, A(i, j), B(i, j - n)), Ite(j <= n, C(i - n, j), D(i - n, j - n)))

    def by(pivot: Term, size: Term, other: Term, rest: Term, left: Term, right: Term) -> Term:
        correction = _times(_times(left, _inverse(pivot, size), size), right, size)
        value = Det(size, pivot) * Det(rest, lambda i, j: other(i, j) - correction(i, j))
        is_allowed = And(n >= 0, m >= 0, Ne(Det(size, pivot), 0))
        return for_all(n, m, A, B, C, D, Implies(is_allowed, Eq(Det(n + m, blocks), value)))

    yield "det-by-first-block", by(A, n, D, m, C, B)
    yield "det-by-last-block", by(D, m, A, n, B, C)


AXIOMS: Mapping[str, Term] = MappingProxyType(
    dict(
        [
            *_numbers(),
            *_sums_and_products(),
            *_definitions(),
            *_expectations(),
            *_angles(),
            *_matrices(),
            *_determinants(),
            *analysis(),
        ]
    )
)
