"""Powers with an exponent that is not a fixed whole number."""

from fractions import Fraction

from proofs.kernel.sorts import INT
from proofs.kernel.theorem import Theorem, axiom
from proofs.library.exponentials import exp_of_half, exp_of_log, exp_positive, exp_zero, log_bounds
from proofs.library.reals import inverse_sign, product_sign, root_sign
from proofs.library.sums import empty, last_term, product_monotone, product_of_nonzeros, product_of_products
from proofs.notation import And, Between, Each, Eq, Implies, Ne, Product, Term, exp, log, sqrt
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import Argument, at


def real_power(x: Argument, y: Argument) -> Theorem:
    """x > 0 → x^y = exp(y log x)."""
    return at(axiom("power-real"), x, y)


def whole_power(x: Argument, n: Argument) -> Theorem:
    """n ≥ 0 → x^n is a product of n factors x."""
    return at(axiom("power-whole"), x, n)


def power_of_zero(y: Argument) -> Theorem:
    """y > 0 → 0^y = 0."""
    return at(axiom("power-of-zero"), y)


@lemma
def power_sign(p: Proof) -> Theorem:
    x, y = p.reals("x y")
    signs = And(Implies(x > 0, x**y > 0), Implies(And(Eq(x, 0), y > 0), Eq(x**y, 0)))
    return p.prove(signs, real_power(x, y), power_of_zero(y), exp_positive(y * log(x)))


@lemma
def half_power(p: Proof) -> Theorem:
    x, half = p.real("x"), Fraction(1, 2)
    p.given(x >= 0)
    facts = real_power(x, half), power_of_zero(half), exp_of_half(log(x)), exp_of_log(x), root_sign(x)
    return p.prove(Eq(x**half, sqrt(x)), *facts)


@lemma
def whole_power_monotone(p: Proof) -> Theorem:
    x, y = p.reals("x y")
    n = p.size("n", minimum=0)
    p.given(Between(0, x, y))
    factorwise = p.use(product_monotone(lambda _: x, lambda _: y, 1, n))
    return p.prove(Between(0, x**n, y**n), factorwise, whole_power(x, n), whole_power(y, n))


@lemma
def whole_power_nonnegative(p: Proof) -> Theorem:
    x, n = p.real("x"), p.size("n", minimum=0)
    p.given(x >= 0)
    return p.prove(x**n >= 0, whole_power_monotone(x, x, n))


@lemma
def whole_power_nonzero(p: Proof) -> Theorem:
    x, n = p.real("x"), p.integer("n")
    p.given(Ne(x, 0))
    upwards = p.use(product_of_nonzeros(lambda _: x, 1, n)), whole_power(x, n)
    downwards = p.use(product_of_nonzeros(lambda _: 1 / x, 1, -n), inverse_sign(x)), whole_power(1 / x, -n)
    return p.prove(Ne(x**n, 0), *upwards, *downwards, at(axiom("power-negative"), x, -n))


@lemma
def power_of_product(p: Proof) -> Theorem:
    x, y = p.reals("x y")
    n = p.size("n", minimum=0)
    as_products = [p.use(whole_power(base, n)) for base in (x, y, x * y)]
    split = product_of_products(lambda _: x, lambda _: y, 1, n)
    return p.prove(Eq((x * y) ** n, x**n * y**n), split, *as_products)


@lemma
def alternating_square(p: Proof) -> Theorem:
    n = p.size("n", minimum=0)
    one = real_power(1, n), p.use(log_bounds(1)), exp_zero()
    is_zero = replaced(p.prove(Eq(log(1), 0), one[1]), lambda value: exp(n * value))
    return p.prove(Eq(((-1) ** n) ** 2, 1), p.use(power_of_product(-1, -1, n)), is_zero, *one)


@lemma
def power_of_sum(p: Proof) -> Theorem:
    x, m, n = p.real("x"), p.size("m", minimum=0), p.size("n", minimum=0)

    def repeated(k: Term) -> Term:
        return Product(k, lambda _: x)

    def claim(k: Term) -> Term:
        return Eq(repeated(m + k), repeated(m) * repeated(k))

    with p.induction("k", claim, 0, empty(repeated(0 * m))) as k:
        peeled = p.use(last_term(repeated(m + k + 1))), p.use(last_term(repeated(k + 1)))
        p.have(claim(k + 1), "split off the last factor", *peeled)
    as_products = [p.use(whole_power(x, k)) for k in (m, n, m + n)]
    return p.prove(Eq(x ** (m + n), x**m * x**n), p.use(p.at(p.last, n)), *as_products, only=True)


@lemma
def contraction(p: Proof) -> Theorem:
    """A sequence that shrinks by a factor at each of n steps has shrunk by its n-th power."""
    a, factor, n = p.function("a", INT), p.real("r"), p.size("n", minimum=0)
    p.given(factor >= 0)
    shrinks = p.given(Each(n - 1, lambda k: a(k + 1) <= factor * a(k), 0))

    def repeated(k: Term) -> Term:
        return Product(k, lambda _: factor)

    def claim(k: Term) -> Term:
        return Implies(k <= n, a(k) <= repeated(k) * a(0))

    with p.induction("k", claim, 0, empty(repeated(0 * n))) as k:
        scaled = product_sign(factor, repeated(k) * a(0) - a(k))
        peeled = p.use(last_term(repeated(k + 1)))
        p.have(claim(k + 1), "scale the bound by the factor", p.at(shrinks, k), scaled, peeled)
    return p.prove(a(n) <= factor**n * a(0), p.use(p.at(p.last, n)), p.use(whole_power(factor, n)))
