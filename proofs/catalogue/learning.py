"""A sample that nothing fits."""

from proofs.catalogue.claim import ClaimProof, claim
from proofs.kernel.theorem import Theorem, axiom
from proofs.library.reals import inverse_sign
from proofs.library.sums import term_below_sum
from proofs.notation import VECTOR, And, Between, Eq, Indicator, Ne, Or, Sum, Term, pack
from proofs.tactics.rules import at


@claim("learning.no-perfect-fit", sources=["exam-1.3"])
def no_perfect_fit(p: ClaimProof) -> Theorem:
    """No function at all has zero error on a sample that gives one point two labels.

    Idea: A function has one value at that point, so it is wrong about one of the two labels. A universal
    approximator is a function too.

    Examples a and b are the two that clash.
    """
    m, d = p.sizes("m d")
    x, y = p.vectors("x", count=m, dim=d), p.family("y", m)
    h = p.function("h", VECTOR)
    a, b = p.integers("a b")
    p.given(And(Between(1, a, m), Between(1, b, m)))
    same_point = p.given(Eq(x[a], x[b]))
    p.given(Ne(y[a], y[b]))

    def is_wrong(i: Term) -> Term:
        return Ne(h(pack(x[i])), y[i])

    mistakes = Sum(m, lambda i: Indicator(is_wrong(i)))
    error = p.define(r"\mathrm{err}_S(h)", mistakes / m)
    pair = {"m": 2, "d": 1, "y": [1, -1], "a": 1, "b": 2, "h": lambda point: point[0]}
    p.example(pair, x=[[1], [1]])
    p.twin("the two points may differ", drop=same_point, counterexample={**pair, "x": [[1], [-1]]})
    p.twin(
        "both examples are always missed", conclusion=error >= 2 / m, counterexample={**pair, "x": [[1], [1]]}
    )
    p.goal(And(error >= 1 / m, error > 0))

    congruence = p.use(at(axiom("vector-equality"), h, x[a], x[b], 1, d))
    one_value = p.have(Eq(h(pack(x[a])), h(pack(x[b]))), "a function has one value at one point", congruence)
    missed = p.have(Or(is_wrong(a), is_wrong(b)), "that value cannot be both labels", one_value, only=True)
    terms = [p.use(term_below_sum(lambda i: Indicator(is_wrong(i)), 1, m, k), only=True) for k in (a, b)]
    counted = p.have(mistakes >= 1, "the other terms are not negative", missed, *terms, only=True)
    return p.have(And(error >= 1 / m, error > 0), "divide by m", counted, inverse_sign(m), only=True)
