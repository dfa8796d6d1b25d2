"""A mixture model at one setting of its parameters, as EM and CEM see it on a sample."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from proofs.kernel.theorem import Theorem
from proofs.library.assignments import Labels, agree, is_assignment
from proofs.library.exponentials import log_of_inverse, log_of_product
from proofs.library.reals import inverse_sign, product_positive, product_sign
from proofs.library.sums import term_below_sum
from proofs.notation import INT, And, Each, Eq, Ite, Scope, Sum, Term, log
from proofs.notation.statement import Notion
from proofs.tactics import Proof, lemma


def weighted_log(weight: Term, value: Term) -> Term:
    """With 0 log 0 = 0."""
    return Ite(weight > 0, weight * log(value), 0)


@dataclass(frozen=True)
class Model:
    """Class k has probability `weight(k)`, and gives example i the density `density(i, k)`."""

    n: Term
    K: Term
    weight: Callable[[Term], Term]
    density: Callable[[Term, Term], Term]
    named_posterior: Callable[[Term, Term], Term] | None = None
    named_evidence: Callable[[Term], Term] | None = None

    def joint(self, i: Term, k: Term) -> Term:
        return self.weight(k) * self.density(i, k)

    def evidence(self, i: Term) -> Term:
        return self.named_evidence(i) if self.named_evidence else Sum(self.K, lambda j: self.joint(i, j))

    def posterior(self, i: Term, k: Term) -> Term:
        """The E-step."""
        return self.named_posterior(i, k) if self.named_posterior else self.joint(i, k) / self.evidence(i)

    def with_named_evidence(self, p: Scope, prime: str = "") -> "Model":
        evidence = p.define_family(f"p{prime}", self.evidence, self.n, pattern=f"p{prime}(x_{{#1}})")
        return replace(self, named_evidence=evidence)

    def with_named_posterior(self, p: Scope, prime: str = "") -> "Model":
        return replace(self, named_posterior=p.define_family(f"r{prime}", self.posterior, self.n, self.K))

    def is_nonnegative(self) -> Term:
        densities = Each(self.n, lambda i: Each(self.K, lambda k: self.density(i, k) >= 0))
        return And(Each(self.K, lambda k: self.weight(k) >= 0), densities)

    def allows(self, labels: Labels) -> Term:
        """The complete log-likelihood of these labels is finite."""
        return Each(self.n, lambda i: self.joint(i, labels(i)) > 0)

    def complete_likelihood(self, labels: Labels) -> Term:
        """Its logarithm, to be exact."""
        return Sum(self.n, lambda i: log(self.joint(i, labels(i))))

    def expected_likelihood(self, r: Callable[[Term, Term], Term]) -> Term:
        """Q, the mean of the complete log-likelihood if example i is in class k with probability r(i, k)."""
        return Sum(self.n, lambda i: Sum(self.K, lambda k: weighted_log(r(i, k), self.joint(i, k))))

    def is_c_step(self, labels: Labels) -> Term:
        """Each example is in a class of greatest posterior. Ties may be broken in any way."""
        likeliest = Each(
            self.n, lambda i: Each(self.K, lambda k: self.posterior(i, k) <= self.posterior(i, labels(i)))
        )
        return And(is_assignment(labels, self.n, self.K), likeliest)

    def is_best_partition(self, labels: Labels) -> Term:
        """No example would add more to the complete log-likelihood in another class."""
        return Each(self.n, lambda i: Each(self.K, lambda k: self.joint(i, k) <= self.joint(i, labels(i))))


def declare_model(p: Scope, n: Term, K: Term, prime: str = "") -> Model:
    weight = p.family(rf"\pi{prime}", K)
    return Model(n, K, weight, p.family(f"P{prime}", n, K, pattern=rf"P{prime}(x_{{#1}} \mid #2)"))


def declare_labels(p: Scope, name: str, n: Term) -> Term:
    return p.family(name, n, sort=INT, pattern=f"{name}(#1)")


def add_words(p: Scope) -> None:
    """Have the steps of CEM print in the textbook's words."""
    p.notions += _notions()


@cache
def _notions() -> tuple[Notion, ...]:
    s = Scope()
    n, K = s.integers("n K")
    pi, P = s.family(r"\pi", K), s.family("P", n, K, pattern=r"P(x_{#1} \mid #2)")
    model, G, H = Model(n, K, pi, P), declare_labels(s, "G", n), declare_labels(s, "H", n)
    s.notion(r"#1 \text{ is a partition}", is_assignment(G, n, K), G)
    s.notion(r"#1 \text{ and } #2 \text{ are the same partition}", agree(G, H, n), G, H)
    s.notion(r"#1 \text{ and } #2 \text{ are never negative}", model.is_nonnegative(), pi, P)
    s.notion(r"#3 \text{ is possible under } (#1, #2)", model.allows(G), pi, P, G)
    s.notion(r"#3 \text{ gives each example a likeliest class under } (#1, #2)", model.is_c_step(G), pi, P, G)
    return tuple(s.notions)


@lemma
def joint_below_evidence(p: Proof) -> Theorem:
    """No class gives an example more than its whole density, or less than 0."""
    n, K = p.sizes("n K")
    model = declare_model(p, n, K)
    p.given(model.is_nonnegative())
    with p.each("i", n) as i:
        with p.each("k", K) as k:
            p.apply(product_sign(model.weight(k), model.density(i, k)), "neither factor is negative")
        signs = p.last
        with p.each("k", K) as k:
            below = p.use(term_below_sum(lambda j: model.joint(i, j), 1, K, k), signs, only=True)
            bounds = And(model.joint(i, k) >= 0, model.joint(i, k) <= model.evidence(i))
            p.have(bounds, "it is one term of the sum", below, p.at(signs, k), only=True)
    return p.last


@lemma
def log_of_share(p: Proof) -> Theorem:
    part, whole = p.reals("part whole")
    p.given(And(part > 0, whole > 0))
    facts = (
        inverse_sign(whole),
        log_of_inverse(whole),
        product_positive(part, 1 / whole),
        log_of_product(part, 1 / whole),
    )
    return p.prove(And(part / whole > 0, Eq(log(part / whole), log(part) - log(whole))), *facts)
