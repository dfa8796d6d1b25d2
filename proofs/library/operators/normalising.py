"""softmax, and logsumexp, the logarithm of its denominator."""

from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import exp_positive, log_against_exp
from proofs.library.operators.record import Kind, Operator, Signature
from proofs.library.reals import inverse
from proofs.library.sums import term_below_sum
from proofs.notation import And, Array, Eq, Sum, Term, exp, log
from proofs.tactics import Proof, lemma


def _total(z: Array) -> Term:
    return Sum(z.shape[0], lambda k: exp(z[k]))


@lemma
def exp_below_total(p: Proof) -> Theorem:
    d = p.size("d")
    z = p.vector("z", d)
    with p.each("k", d) as k:
        p.have(exp(z[k]) >= 0, "an exponential is positive", exp_positive(z[k]))
    signs = p.last
    with p.each("i", d) as i:
        below = p.use(term_below_sum(lambda k: exp(z[k]), 1, d, i), signs)
        p.have(And(exp(z[i]) > 0, exp(z[i]) <= _total(z)), "no term is negative", below, exp_positive(z[i]))
    return p.last


@lemma
def softmax_bounds(p: Proof) -> Theorem:
    d = p.size("d")
    z = p.vector("z", d)
    with p.each("i", d) as i:
        below = p.use(p.at(p.use(exp_below_total(d, z)), i))
        p.have(And(softmax(z)[i] > 0, softmax(z)[i] <= 1), "a share of a total", below, inverse(_total(z)))
    return p.last


@lemma
def softmax_sums_to_one(p: Proof) -> Theorem:
    d = p.size("d")
    z = p.vector("z", d)
    first = p.use(p.at(p.use(exp_below_total(d, z)), 1))
    return p.prove(Eq(Sum(d, lambda i: softmax(z)[i]), 1), first, inverse(_total(z)))


@lemma
def logsumexp_above_entries(p: Proof) -> Theorem:
    d = p.size("d")
    z = p.vector("z", d)
    with p.each("i", d) as i:
        below = p.use(p.at(p.use(exp_below_total(d, z)), i))
        p.have(z[i] <= logsumexp(z), "take logarithms", below, log_against_exp(_total(z), z[i]))
    return p.last


softmax: Operator = Operator(
    name="softmax",
    spellings=("softmax", "Softmax", "SoftMax"),
    signature=Signature((Kind.VECTOR,), Kind.VECTOR),
    body=lambda z: z.map(exp) / _total(z),
    template=r"\operatorname{softmax}\left(#1\right)",
    lemmas=(softmax_bounds, softmax_sums_to_one),
)

logsumexp: Operator = Operator(
    name="logsumexp",
    spellings=("logsumexp", "LogSumExp", "LSE", "lse"),
    signature=Signature((Kind.VECTOR,), Kind.NUMBER),
    body=lambda z: log(_total(z)),
    template=r"\operatorname{logsumexp}\left(#1\right)",
    lemmas=(logsumexp_above_entries,),
)
