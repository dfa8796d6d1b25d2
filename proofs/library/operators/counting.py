"""Factorials, binomial coefficients and the beta function. Γ is a primitive."""

from proofs.kernel.theorem import Theorem, axiom
from proofs.library.operators.record import OF_A_NUMBER, OF_TWO_NUMBERS, Operator
from proofs.library.reals import inverse, inverse_sign, product_positive
from proofs.library.special import gamma_positive
from proofs.notation import And, Between, Eq, gamma
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


@lemma
def factorial_recurrence(p: Proof) -> Theorem:
    n = p.real("n")
    p.given(n >= 0)
    facts = at(axiom("gamma-recurrence"), n + 1)
    return p.prove(And(factorial(n) > 0, Eq(factorial(n + 1), (n + 1) * factorial(n))), facts)


@lemma
def binomial_positive(p: Proof) -> Theorem:
    n, k = p.reals("n k")
    p.given(Between(0, k, n))
    top, *bottom = (p.use(gamma_positive(x + 1)) for x in (n, k, n - k))
    divisor = factorial(k) * factorial(n - k)
    signs = p.use(product_positive(factorial(k), factorial(n - k)), *bottom), inverse_sign(divisor)
    return p.prove(binomial(n, k) > 0, p.use(product_positive(factorial(n), 1 / divisor), top, *signs))


@lemma
def beta_recurrence(p: Proof) -> Theorem:
    a, b = p.reals("a b")
    p.given(And(a > 0, b > 0))
    laws = [p.use(at(axiom("gamma-recurrence"), x)) for x in (a, a + b)]
    inverses = [p.use(inverse(x), gamma_positive(x.args[0])) for x in (gamma(a + b), gamma(a + b + 1))]
    return p.prove(Eq((a + b) * beta(a + 1, b), a * beta(a, b)), *laws, *inverses)


factorial: Operator = Operator(
    name="factorial",
    spellings=(),
    signature=OF_A_NUMBER,
    body=lambda n: gamma(n + 1),
    template="#1!",
    lemmas=(factorial_recurrence,),
)

binomial: Operator = Operator(
    name="binom",
    spellings=(),
    signature=OF_TWO_NUMBERS,
    body=lambda n, k: gamma(n + 1) / (gamma(k + 1) * gamma(n - k + 1)),
    template=r"\binom{#1}{#2}",
    lemmas=(binomial_positive,),
)

beta: Operator = Operator(
    name="beta",
    spellings=(),
    signature=OF_TWO_NUMBERS,
    body=lambda a, b: gamma(a) * gamma(b) / gamma(a + b),
    template=r"\mathrm{B}\left(#1, #2\right)",
    lemmas=(beta_recurrence,),
)
