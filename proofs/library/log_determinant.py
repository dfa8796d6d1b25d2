"""log det A ≤ tr A − n for a positive definite A, by induction over its leading blocks."""

from proofs.kernel.build import Definite, Det, Entries, QuadraticForm
from proofs.kernel.theorem import Theorem, axiom
from proofs.library.exponentials import log_bounds, log_of_multiple, log_of_product
from proofs.library.matrices import (
    det_of_identity,
    image,
    image_nonzero,
    inverse_of,
    inverse_semidefinite,
    squared_length,
    times,
    transposed,
    unit,
    weighted_table_of_zeros,
    weighted_zeros,
)
from proofs.library.sums import empty, last_term
from proofs.library.termwise import added_up
from proofs.notation import (
    INT,
    REAL,
    And,
    Each,
    Eq,
    FunctionSort,
    Implies,
    Indicator,
    Ite,
    Ne,
    Product,
    Sum,
    Term,
    log,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import at, parts


def is_symmetric(size: Term, matrix: Entries) -> Term:
    return Each(size, lambda i: Each(size, lambda j: Eq(matrix(i, j), matrix(j, i))))


def is_definite(size: Term, matrix: Entries) -> Term:
    return And(Definite(size, matrix, strictly=False), Definite(size, matrix, strictly=True))


@lemma
def _padded_sum(p: Proof) -> Theorem:
    n, f = p.size("n", minimum=0), p.family("f", None)
    padded = Sum(n + 1, lambda i: Indicator(i <= n) * f(i))
    return p.prove(Eq(padded, Sum(n, f)), last_term(padded))


@lemma
def leading_block(p: Proof) -> Theorem:
    """Its form at v is that of the whole matrix at v with a 0 appended."""
    n, a = p.size("n", minimum=0), p.family("A", None, None)
    weak, strict = parts(p.fact(p.given(is_definite(n + 1, a))))
    with p.fix("v", FunctionSort((INT,), REAL)) as v:

        def padded(i: Term) -> Term:
            return Indicator(i <= n) * v(i)

        with p.each("i", n + 1) as i:
            row = p.use(_padded_sum(n, lambda j: padded(i) * a(i, j) * v(j)), only=True)
            p.have(row.conclusion, "the last column adds nothing", row, only=True)
        rows = p.use(_padded_sum(n, lambda i: v(i) * Sum(n, lambda j: a(i, j) * v(j))), only=True)
        form = QuadraticForm(n, a, v)
        same = p.prove(Eq(QuadraticForm(n + 1, a, padded), form), added_up(p.last), rows, only=True)
        length = last_term(squared_length(n + 1, padded))
        signs = And(form >= 0, Implies(squared_length(n, v) > 0, form > 0))
        p.have(signs, "nor does the last row", same, length, at(weak, padded), at(strict, padded), only=True)
    both = p.last
    halves = []
    for half in range(2):
        with p.fix("v", FunctionSort((INT,), REAL)) as v:
            p.have(parts(at(both, v))[half].conclusion, "one half", at(both, v), only=True)
        halves.append(p.last)
    return p.prove(is_definite(n, a), *halves, only=True)


@lemma
def det_by_last_pivot(p: Proof) -> Theorem:
    """det A = det B · (a − cᵀB⁻¹c), for the leading block B, the last column c and the corner a."""
    n, a = p.size("n", minimum=0), p.family("A", None, None)
    symmetric = p.given(is_symmetric(n + 1, a))
    p.given(Det(n, a) > 0)
    pivot = a(n + 1, n + 1) - QuadraticForm(n, inverse_of(n, a), lambda i: a(i, n + 1))

    # The last row is written as the column that it equals.
    def column(i: Term, _: Term) -> Term:
        return a(i, n + 1)

    def row(_: Term, j: Term) -> Term:
        return a(j, n + 1)

    def blocks(i: Term, j: Term) -> Term:
        return Ite(i <= n, Ite(j <= n, a(i, j), column(i, j)), Ite(j <= n, row(i, j), a(n + 1, n + 1)))

    split = p.use(
        at(axiom("det-by-first-block"), n, 1, a, column, row, lambda *_: a(n + 1, n + 1)), only=True
    )
    with p.each("i", n + 1) as i, p.each("j", n + 1) as j:
        p.have(Eq(a(i, j), blocks(i, j)), "by cases", p.at(symmetric, i, j), only=True)
    same = p.use(at(axiom("det-of-equals"), n + 1, a, blocks), p.last, only=True)
    single = p.use(_det_of_number(pivot), only=True)
    return p.prove(Eq(Det(n + 1, a), Det(n, a) * pivot), split, same, single, only=True)


@lemma
def _det_of_number(p: Proof) -> Theorem:
    c = p.real("c")
    same = p.use(at(axiom("det-of-equals"), 1, lambda *_: c, lambda i, j: c * Indicator(Eq(i, j))))
    product = last_term(Product(1, lambda _: c)), empty(Product(0, lambda _: c))
    return p.prove(Eq(Det(1, lambda *_: c), c), same, at(axiom("det-of-diagonal"), 1, lambda _: c), *product)


@lemma
def log_det_below_trace(p: Proof) -> Theorem:
    """Each new row multiplies the determinant by a pivot, which is at most its diagonal entry."""
    n, a = p.size("n", minimum=0), p.family("A", None, None)
    symmetric = p.given(is_symmetric(n, a))
    definite = p.given(is_definite(n, a))

    def trace(k: Term) -> Term:
        return Sum(k, lambda i: a(i, i))

    def bound(k: Term) -> Term:
        return log(Det(k, a)) <= trace(k) - k

    def claim(k: Term) -> Term:
        return Implies(is_definite(k, a), bound(k))

    nothing = p.use(at(axiom("det-of-equals"), 0, a, lambda i, j: Indicator(Eq(i, j))), only=True)
    base = p.prove(
        bound(0 * n), nothing, det_of_identity(0), p.use(log_bounds(1)), empty(trace(0 * n)), only=True
    )
    with p.induction("k", claim, 0, base, stop=n) as k:
        shorter = p.last
        with p.assume(is_definite(k + 1, a)) as whole:
            block = p.use(leading_block(k, a), whole, only=True)
            signs = [
                p.use(at(axiom("det-positive"), size, a), block, whole, only=True) for size in (k, k + 1)
            ]
            split = p.use(det_by_last_pivot(k, a), symmetric, *signs, only=True)
            pivot = split.conclusion.args[1].args[-1]
            correction = at(
                p.use(inverse_semidefinite(k, a), block, *signs, only=True), lambda i: a(i, k + 1)
            )
            logs = p.use(log_of_multiple(Det(k, a), pivot), split, *signs, only=True), log_bounds(pivot)
            earlier = p.use(shorter, block, only=True)
            facts = split, correction, *logs, earlier, last_term(trace(k + 1))
            p.have(bound(k + 1), "log u ≤ u − 1 at the pivot", *facts, only=True)
    return p.use(at(p.last, n), definite, only=True)


def _sandwich(size: Term, outer: Entries, inner: Entries) -> Entries:
    """CᵀAC."""
    return times(size, transposed(outer), times(size, inner, outer))


@lemma
def _sandwich_symmetric(p: Proof) -> Theorem:
    n, c, a = p.integer("n"), p.family("C", None, None), p.family("A", None, None)
    symmetric, whole = p.given(is_symmetric(n, a)), _sandwich(n, c, a)
    with p.each("i", n) as i, p.each("j", n) as j:
        law = weighted_table_of_zeros(n, n, lambda k, m: a(k, m) - a(m, k), lambda k, m: c(k, i) * c(m, j))
        p.have(Eq(whole(i, j), whole(j, i)), "swap the indices", p.use(law, symmetric), only=True)
    return p.last


@lemma
def det_of_gram(p: Proof) -> Theorem:
    n, c = p.integer("n"), p.family("C", None, None)
    turned = replaced(at(axiom("det-of-transpose"), n, c), lambda value: Det(n, c) * value)
    product = at(axiom("det-of-product"), n, c, transposed(c))
    return p.prove(Eq(Det(n, times(n, c, transposed(c))), Det(n, c) ** 2), product, turned)


@lemma
def _det_of_sandwich(p: Proof) -> Theorem:
    n, c, a = p.integer("n"), p.family("C", None, None), p.family("A", None, None)
    outer = at(axiom("det-of-product"), n, transposed(c), times(n, a, c))
    inner = replaced(at(axiom("det-of-product"), n, a, c), lambda value: Det(n, transposed(c)) * value)
    turned = replaced(at(axiom("det-of-transpose"), n, c), lambda value: value * Det(n, a) * Det(n, c))
    return p.prove(Eq(Det(n, _sandwich(n, c, a)), Det(n, a) * Det(n, c) ** 2), outer, inner, turned)


@lemma
def inverse_symmetric(p: Proof) -> Theorem:
    """For B = A⁻¹, BᵀAB is both symmetric and Bᵀ."""
    n, a = p.integer("n"), p.family("A", None, None)
    p.given(is_symmetric(n, a))
    p.given(Ne(Det(n, a), 0))
    b, (undoes, _) = inverse_of(n, a), parts(p.use(at(axiom("matrix-inverse"), n, a)))
    whole = p.use(_sandwich_symmetric(n, b, a))

    def is_transpose(i: Term, j: Term) -> Theorem:
        law = weighted_zeros(n, lambda k: times(n, a, b)(k, j) - unit(k, j), lambda k: b(k, i))
        with p.each("k", n) as k:
            p.apply(at(undoes, k, j), "AB = I", only=True)
        return p.use(law, p.last, only=True)

    with p.each("i", n) as i, p.each("j", n) as j:
        facts = is_transpose(i, j), is_transpose(j, i), at(whole, i, j)
        p.have(Eq(b(i, j), b(j, i)), "both are entries of BᵀAB", *facts, only=True)
    return p.last


@lemma
def log_dets_below_trace(p: Proof) -> Theorem:
    """log det A + log det S ≤ tr(AS) − n: write S as CCᵀ, and bound the determinant of CᵀAC."""
    n, a, s = p.size("n", minimum=0), p.family("A", None, None), p.family("S", None, None)
    symmetric, definite = p.given(is_symmetric(n, a)), p.given(is_definite(n, a))
    p.given(And(is_symmetric(n, s), Definite(n, s, strictly=False)))
    p.given(Det(n, s) > 0)
    (c,), factored = p.obtain(p.use(at(axiom("semidefinite-factor"), n, s)), "C")
    gram, whole = times(n, c, transposed(c)), _sandwich(n, c, a)
    same = p.use(at(axiom("det-of-equals"), n, s, gram), factored, only=True)
    square = p.prove(Eq(Det(n, s), Det(n, c) ** 2), same, det_of_gram(n, c), only=True)
    scaled = replaced(square, lambda value: Det(n, a) * value), _det_of_sandwich(n, c, a)
    dets = p.prove(
        And(Ne(Det(n, c), 0), Eq(Det(n, whole), Det(n, a) * Det(n, s))), square, *scaled, only=True
    )
    weak, strict = parts(p.fact(definite))
    with p.fix("v", FunctionSort((INT,), REAL)) as v:
        p.have(QuadraticForm(n, whole, v) >= 0, "it is A's form at Cv", at(weak, image(n, c, v)), only=True)
    never_negative = p.last
    with p.fix("v", FunctionSort((INT,), REAL)) as v, p.assume(squared_length(n, v) > 0):
        moved = p.use(image_nonzero(n, c, v), dets, only=True)
        p.have(QuadraticForm(n, whole, v) > 0, "Cv is not 0", at(strict, image(n, c, v)), moved, only=True)
    known = never_negative, p.last, p.use(_sandwich_symmetric(n, c, a), symmetric, only=True)
    bound = p.use(log_det_below_trace(n, whole), *known, only=True)
    traces = weighted_table_of_zeros(n, n, lambda i, j: s(i, j) - gram(i, j), transposed(a))
    positive = p.use(at(axiom("det-positive"), n, a), strict, only=True)
    logs = p.use(log_of_product(Det(n, a), Det(n, s)), positive, only=True)
    goal = log(Det(n, a)) + log(Det(n, s)) <= Sum(n, lambda i: times(n, a, s)(i, i)) - n
    return p.prove(goal, bound, dets, logs, p.use(traces, factored, only=True), only=True)
