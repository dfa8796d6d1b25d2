"""sinh, cosh and tanh."""

from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import exp_monotone, exp_of_sum, exp_positive, exp_zero
from proofs.library.operators.record import OF_A_NUMBER, Operator
from proofs.library.reals import inverse
from proofs.notation import And, Eq, Iff, Term, exp
from proofs.tactics import Proof, lemma


def _has_the_sign_of(value: Term, x: Term) -> Term:
    return And(Iff(x >= 0, value >= 0), Iff(x <= 0, value <= 0))


@lemma
def sinh_sign(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(_has_the_sign_of(sinh(x), x), exp_monotone(x, -x))


@lemma
def cosh_at_least_one(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(cosh(x) >= 1, exp_of_sum(x, -x), exp_zero(), exp_positive(x))


@lemma
def cosh_squared_minus_sinh_squared(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(Eq(cosh(x) ** 2 - sinh(x) ** 2, 1), exp_of_sum(x, -x), exp_zero())


@lemma
def tanh_bounds(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(abs(tanh(x)) < 1, exp_positive(x), exp_positive(-x), inverse(exp(x) + exp(-x)))


@lemma
def tanh_sign(p: Proof) -> Theorem:
    x = p.real("x")
    facts = sinh_sign(x), exp_positive(x), exp_positive(-x), inverse(exp(x) + exp(-x))
    return p.prove(_has_the_sign_of(tanh(x), x), *facts)


sinh: Operator = Operator(
    name="sinh",
    spellings=(r"\sinh", "sinh"),
    signature=OF_A_NUMBER,
    body=lambda x: (exp(x) - exp(-x)) / 2,
    template=r"\sinh\left(#1\right)",
    lemmas=(sinh_sign,),
)

cosh: Operator = Operator(
    name="cosh",
    spellings=(r"\cosh", "cosh"),
    signature=OF_A_NUMBER,
    body=lambda x: (exp(x) + exp(-x)) / 2,
    template=r"\cosh\left(#1\right)",
    lemmas=(cosh_at_least_one, cosh_squared_minus_sinh_squared),
)

tanh: Operator = Operator(
    name="tanh",
    spellings=(r"\tanh", "tanh"),
    signature=OF_A_NUMBER,
    body=lambda x: (exp(x) - exp(-x)) / (exp(x) + exp(-x)),
    template=r"\tanh\left(#1\right)",
    lemmas=(tanh_bounds, tanh_sign),
)
