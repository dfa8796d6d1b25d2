"""Inverses, determinants and definite matrices, by their entries. Each matrix here is n × n."""

from collections.abc import Callable

from proofs.kernel.build import (
    FALSE,
    And,
    Definite,
    Det,
    Each,
    Entries,
    Eq,
    Indicator,
    InverseEntry,
    Ne,
    Product,
    QuadraticForm,
    Sum,
)
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Operand, Term, as_term
from proofs.kernel.theorem import Theorem, axiom
from proofs.library import reals, sums
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, parts

Components = Callable[[Term], Operand]


def unit(i: Term, j: Term) -> Term:
    return Indicator(Eq(i, j))


def inverse_of(size: Term, matrix: Entries) -> Entries:
    return lambda i, j: InverseEntry(size, matrix, i, j)


def transposed(matrix: Entries) -> Entries:
    return lambda i, j: matrix(j, i)


def times(size: Term, left: Entries, right: Entries) -> Entries:
    return lambda i, j: Sum(size, lambda k: as_term(left(i, k)) * right(k, j))


def image(size: Term, matrix: Entries, vector: Components) -> Callable[[Term], Term]:
    return lambda i: Sum(size, lambda k: as_term(matrix(i, k)) * vector(k))


def squared_length(size: Term, vector: Components) -> Term:
    return Sum(size, lambda i: as_term(vector(i)) ** 2)


def _square(p: Proof) -> tuple[Term, Term]:
    return p.integer("n"), p.family("A", None, None)


@lemma
def weighted_zeros(p: Proof) -> Theorem:
    n, zero, weight = p.integer("n"), p.family("r", None), p.family("w", None)
    p.given(Each(n, lambda i: Eq(zero(i), 0)))
    with p.each("i", n) as i:
        p.have(Eq(weight(i) * zero(i), 0), "a factor is 0")
    same = p.use(sums.sum_congruent(lambda i: weight(i) * zero(i), lambda _: 0, 1, n), p.last)
    return p.prove(Eq(Sum(n, lambda i: weight(i) * zero(i)), 0), same)


@lemma
def weighted_table_of_zeros(p: Proof) -> Theorem:
    (n, m), zero, weight = p.integers("n m"), p.family("r", None, None), p.family("w", None, None)
    zeros = p.given(Each(n, lambda i: Each(m, lambda j: Eq(zero(i, j), 0))))

    def row(i: Term) -> Term:
        return Sum(m, lambda j: weight(i, j) * zero(i, j))

    with p.each("i", n) as i:
        law = weighted_zeros(m, lambda j: zero(i, j), lambda j: weight(i, j))
        p.apply(law, "each term is 0", p.use(p.at(zeros, i)))
    return p.prove(Eq(Sum(n, row), 0), p.use(weighted_zeros(n, row, lambda _: 1), p.last))


@lemma
def undone(p: Proof) -> Theorem:
    """If AB = I, then A(Bv) = v."""
    (n, a), b, v = _square(p), p.family("B", None, None), p.family("v", None)
    undoes = p.given(Each(n, lambda i: Each(n, lambda j: Eq(times(n, a, b)(i, j), unit(i, j)))))
    with p.each("i", n) as i:
        law = weighted_zeros(n, lambda j: times(n, a, b)(i, j) - unit(i, j), v)
        total = p.use(law, p.use(p.at(undoes, i)), only=True)
        p.have(Eq(image(n, a, image(n, b, v))(i), v(i)), "sum over the columns", total, only=True)
    return p.last


@lemma
def only_zero_vanishes(p: Proof) -> Theorem:
    (n, a), v = _square(p), p.family("v", None)
    p.given(Ne(Det(n, a), 0))
    vanishes = p.given(Each(n, lambda i: Eq(image(n, a, v)(i), 0)))
    inverse, (_, from_the_left) = inverse_of(n, a), parts(p.use(at(axiom("matrix-inverse"), n, a)))
    restored = p.use(undone(n, inverse, a, v), from_the_left)
    with p.each("i", n) as i:
        zero = p.use(weighted_zeros(n, image(n, a, v), lambda k: inverse(i, k)), vanishes)
        p.have(Eq(v(i), 0), "multiply by the inverse", zero, p.use(at(restored, i)), only=True)
    return p.last


@lemma
def image_nonzero(p: Proof) -> Theorem:
    (n, a), v = _square(p), p.family("v", None)
    p.given(Ne(Det(n, a), 0))
    p.given(squared_length(n, v) > 0)
    moved = image(n, a, v)
    with p.each("i", n) as i:
        p.apply(reals.square_nonnegative(moved(i)), "it is a square")
    signs = p.last
    with p.assume(squared_length(n, moved) <= 0):
        squares = p.use(sums.zero_sum_has_zero_terms(lambda i: moved(i) ** 2, 1, n), signs)
        with p.each("i", n) as i:
            facts = p.use(at(squares, i)), reals.square_positive(moved(i))
            p.have(Eq(moved(i), 0), "its square is 0", *facts)
        zeros = p.use(only_zero_vanishes(n, a, v), p.last)
        p.have(FALSE, "v is 0", p.use(weighted_zeros(n, v, v), zeros))
    return p.prove(squared_length(n, moved) > 0, p.last)


@lemma
def weighted_squares_positive(p: Proof) -> Theorem:
    n, weight, v = p.integer("n"), p.family("w", None), p.family("v", None)
    p.given(Each(n, lambda i: weight(i) > 0))
    p.given(squared_length(n, v) > 0)
    with p.each("i", n) as i:
        p.have(And(v(i) ** 2 >= 0, weight(i) > 0), "it is a square", reals.square_nonnegative(v(i)))
    return p.use(sums.weighted_sum_of_positives(lambda i: v(i) ** 2, weight, 1, n), p.last)


@lemma
def det_of_identity(p: Proof) -> Theorem:
    n = p.integer("n")
    law = at(axiom("det-rank-one"), n, lambda _: 0, lambda _: 0)
    return p.prove(Eq(Det(n, unit), 1), law)


@lemma
def det_of_multiple(p: Proof) -> Theorem:
    (n, a), c = _square(p), p.real("c")

    def scaling(i: Term, j: Term) -> Term:
        return c * unit(i, j)

    same = p.use(at(axiom("det-of-equals"), n, times(n, scaling, a), lambda i, j: c * a(i, j)))
    laws = at(axiom("det-of-product"), n, scaling, a), at(axiom("det-of-diagonal"), n, lambda _: c)
    return p.prove(Eq(Det(n, lambda i, j: c * a(i, j)), Product(n, lambda _: c) * Det(n, a)), same, *laws)


@lemma
def det_of_inverse(p: Proof) -> Theorem:
    n, a = _square(p)
    p.given(Ne(Det(n, a), 0))
    inverse, (undoes, _) = inverse_of(n, a), parts(p.use(at(axiom("matrix-inverse"), n, a)))
    same = p.use(at(axiom("det-of-equals"), n, times(n, a, inverse), unit), undoes)
    laws = at(axiom("det-of-product"), n, a, inverse), det_of_identity(n), reals.inverse(Det(n, a))
    return p.prove(And(Eq(Det(n, inverse), 1 / Det(n, a)), Ne(Det(n, inverse), 0)), same, *laws)


@lemma
def form_of_inverse(p: Proof) -> Theorem:
    """vᵀA⁻¹v = uᵀAu, for u = A⁻¹v."""
    (n, a), v = _square(p), p.family("v", None)
    p.given(Ne(Det(n, a), 0))
    inverse, (undoes, _) = inverse_of(n, a), parts(p.use(at(axiom("matrix-inverse"), n, a)))
    u, restored = image(n, inverse, v), p.use(undone(n, a, inverse, v), undoes)
    total = p.use(weighted_zeros(n, lambda i: image(n, a, u)(i) - v(i), u), restored)
    return p.prove(Eq(QuadraticForm(n, inverse, v), QuadraticForm(n, a, u)), total)


@lemma
def inverse_semidefinite(p: Proof) -> Theorem:
    n, a = _square(p)
    p.given(Ne(Det(n, a), 0))
    signed, inverse = p.given(Definite(n, a, strictly=False)), inverse_of(n, a)
    with p.fix("v", FunctionSort((INT,), REAL)) as v:
        facts = p.use(form_of_inverse(n, a, v)), p.at(signed, image(n, inverse, v))
        p.have(QuadraticForm(n, inverse, v) >= 0, "it is a value of A's form", *facts, only=True)
    return p.last


@lemma
def inverse_definite(p: Proof) -> Theorem:
    n, a = _square(p)
    signed, inverse = p.given(Definite(n, a, strictly=True)), inverse_of(n, a)
    positive = p.use(at(axiom("det-positive"), n, a))
    regular = p.use(det_of_inverse(n, a), positive)
    with p.fix("v", FunctionSort((INT,), REAL)) as v, p.assume(squared_length(n, v) > 0):
        facts = p.use(form_of_inverse(n, a, v), positive), p.at(signed, image(n, inverse, v))
        moved = p.use(image_nonzero(n, inverse, v), regular)
        p.have(QuadraticForm(n, inverse, v) > 0, "it is a value of A's form", *facts, moved, only=True)
    return p.last


@lemma
def trace_of_semidefinites(p: Proof) -> Theorem:
    """tr(AB) = ∑ cᵀBc, over the columns c of a factor of A."""
    (n, a), b = _square(p), p.family("B", None, None)
    p.given(Each(n, lambda i: Each(n, lambda j: Eq(a(i, j), a(j, i)))))
    p.given(Definite(n, a, strictly=False))
    signed = p.given(Definite(n, b, strictly=False))
    (c,), factored = p.obtain(p.use(at(axiom("semidefinite-factor"), n, a)), "C")

    def form(k: Term) -> Term:
        return QuadraticForm(n, b, lambda i: c(i, k))

    with p.each("k", n) as k:
        p.apply(p.at(signed, lambda i: c(i, k)), "B is semidefinite")
    total = p.use(sums.sum_nonnegative(form, 1, n), p.last)
    law = weighted_table_of_zeros(
        n, n, lambda i, j: a(i, j) - times(n, c, transposed(c))(i, j), transposed(b)
    )
    trace = Sum(n, lambda i: times(n, a, b)(i, i))
    return p.have(trace >= 0, "write A as C Cᵀ", total, p.use(law, factored), only=True)
