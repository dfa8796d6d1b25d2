"""CEM for any family of densities: it never lowers the complete log-likelihood, and it comes to rest."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from proofs.catalogue.cem.model import Model, declare_labels, declare_model, joint_below_evidence
from proofs.catalogue.claim import ClaimProof, Values, claim, helper_lemma
from proofs.kernel.theorem import Theorem
from proofs.library.assignments import Labels, agree, is_assignment, rising_scores_are_few
from proofs.library.exponentials import log_monotone
from proofs.library.reals import inverse_sign
from proofs.library.sums import zero_sum_has_zero_terms
from proofs.library.termwise import added_up
from proofs.models.numbers import reals
from proofs.notation import INT, And, Each, Eq, Iff, Implies, Ite, Some, Term, log
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, parts


@lemma
def _same_divisor(p: Proof) -> Theorem:
    a, b, divisor = p.reals("a b divisor")
    p.given(divisor > 0)
    return p.prove(Iff(a / divisor <= b / divisor, a <= b), inverse_sign(divisor))


def _has_evidence(model: Model) -> Term:
    return Each(model.n, lambda i: model.evidence(i) > 0)


@helper_lemma
def c_step_is_best(p: Proof) -> Theorem:
    """The C-step gives the best partition for the present parameters.

    If it gains nothing, then the partition before it was a best one too.
    """
    n, K = p.sizes("n K")
    model, old, new = declare_model(p, n, K), declare_labels(p, "G", n), declare_labels(p, "G'", n)
    nonnegative, valid = p.given(model.is_nonnegative()), p.given(is_assignment(old, n, K))
    finite = p.given(model.allows(old))
    _, likeliest = parts(p.fact(p.given(model.is_c_step(new))))
    bounds = p.use(joint_below_evidence(n, K, model.weight, model.density), nonnegative, only=True)

    def gain(i: Term) -> Term:
        return log(model.joint(i, new(i))) - log(model.joint(i, old(i)))

    with p.each("i", n) as i:
        facts = at(bounds, i, old(i)), p.at(valid, i), p.at(finite, i)
        p.have(model.evidence(i) > 0, "its own class gives it a positive density", *facts, only=True)
    evidence = p.last
    with p.each("i", n) as i, p.each("k", K) as k:
        order = _same_divisor(model.joint(i, k), model.joint(i, new(i)), model.evidence(i))
        facts = order, at(evidence, i), at(likeliest, i, k)
        p.have(
            model.joint(i, k) <= model.joint(i, new(i)), "the posteriors share a divisor", *facts, only=True
        )
    best = p.last
    with p.each("i", n) as i:
        facts = at(best, i, old(i)), p.at(valid, i), p.at(finite, i)
        p.have(model.joint(i, new(i)) > 0, "it is no less than in the old class", *facts, only=True)
    still_finite = p.last

    def logs_keep_order(i: Term) -> list[Theorem]:
        order = log_monotone(model.joint(i, old(i)), model.joint(i, new(i)))
        return [p.use(order, p.at(finite, i), at(still_finite, i), only=True), p.at(valid, i)]

    with p.each("i", n) as i:
        p.have(
            gain(i) >= 0, "the logarithm is increasing", *logs_keep_order(i), at(best, i, old(i)), only=True
        )
    gains = p.last
    before, after = model.complete_likelihood(old), model.complete_likelihood(new)
    ascent = p.have(before <= after, "add over the examples", added_up(gains), only=True)
    with p.assume(after <= before):
        nothing = p.use(zero_sum_has_zero_terms(gain, 1, n), gains, only=True)
        with p.each("i", n) as i, p.each("k", K) as k:
            idle = *logs_keep_order(i), at(nothing, i), at(best, i, k)
            p.have(model.joint(i, k) <= model.joint(i, old(i)), "no example has gained", *idle, only=True)
    shown = evidence, still_finite, ascent, p.last
    return p.prove(And(*[theorem.conclusion for theorem in shown]), *shown, only=True)


@claim("cem.ascent", sources=["exam-4.2"])
def ascent(p: ClaimProof) -> Theorem:
    """An iteration of CEM never lowers the complete log-likelihood.

    The parameters give class k the probability π and example i the density P in it; r is the posterior.
    The C-step takes the partition G to G', and the M-step gives new parameters π' and P'.
    """
    n, K = p.sizes("n K")
    old, G = declare_model(p, n, K).with_named_posterior(p), declare_labels(p, "G", n)
    new, G_new = declare_model(p, n, K, "'"), declare_labels(p, "G'", n)
    before = p.define(r"\mathcal{L}(\Theta, G)", old.complete_likelihood(G))
    between = p.define(r"\mathcal{L}(\Theta, G')", old.complete_likelihood(G_new))
    after = p.define(r"\mathcal{L}(\Theta', G')", new.complete_likelihood(G_new))
    p.given(old.is_nonnegative())
    p.given(is_assignment(G, n, K))
    p.given(old.allows(G))
    c_step = p.given(old.is_c_step(G_new))
    p.given(new.allows(G_new))
    m_step = p.given(between <= after)
    halves, densities = ["1/2", "1/2"], [[3, 1], [1, 2]]
    rest = {"n": 2, "K": 2, r"\pi": halves, r"\pi'": halves, "P": densities, "P'": densities}
    rest |= {"G": [1, 2], "G'": [1, 2]}
    p.example(rest | {"G": [1, 1], "P'": [[4, 0], [1, 3]]})
    p.twin(
        "with any new partition",
        replace={c_step: is_assignment(G_new, n, K)},
        counterexample=rest | {"G'": [2, 1]},
    )
    p.twin("with any new parameters", drop=m_step, counterexample=rest | {"P'": [[1, 1], [1, 1]]})
    p.loose(
        "The exam says that it increases. It may stay as it is.",
        conclusion=before < after,
        counterexample=rest,
    )
    p.departure(
        "Of the M-step only this is used: the new parameters are no worse for G' than the old ones. "
        "For Gaussians, cem.gaussian-ascent proves that from the update formulas. "
        "The sum over classes is written as its one term with $t_{ik} = 1$, so a weight may be 0."
    )
    p.goal(before <= after)

    evidence, finite, gain, _ = parts(p.use(c_step_is_best(n, K, old.weight, old.density, G, G_new)))
    p.defined(evidence, finite)
    return (
        p.calc(before)
        .le(between, "the C-step gives each example its likeliest class", gain, only=True)
        .le(after, "the M-step", only=True)
        .qed()
    )


def _stuck_run() -> Values:
    """Unit Gaussians on the points 0, 4 and 7. The run stays at the means 2 and 7; 0 and 5.5 are a rival."""
    means: list[tuple[int, int | Fraction]] = [(2, 7), (2, 7), (0, Fraction(11, 2))]
    densities = [[[reals.exp(-Fraction((x - m) ** 2, 2)) for m in pair] for x in (0, 4, 7)] for pair in means]
    return {"n": 3, "K": 2, "T": 2, "M": 3, "pi": [["1/2"] * 2] * 3, "P": densities, "G": [[1, 1, 2]] * 2}


@claim("cem.convergence", sources=["exam-4.3"])
def convergence(p: ClaimProof) -> Theorem:
    """Within Kⁿ iterations CEM gains nothing more, and then it is at a point that neither step improves.

    Iteration t has partition t and parameter setting t. The settings from T + 1 to M are any others that
    one cares to compare: the M-step's choice is at least as good as each, and the set of parameters may be
    infinite. L(s, t) is the complete log-likelihood of setting s with partition t.
    """
    n, K, T = p.sizes("n K T")
    M = p.integer("M")
    p.given(T <= M)
    weights = p.family("pi", M, K, pattern=r"\pi^{(#1)}_{#2}")
    densities = p.family("P", M, n, K, pattern=r"P^{(#1)}(x_{#2} \mid #3)")
    partitions = p.family("G", T, n, sort=INT, pattern="G^{(#1)}(#2)")

    def unnamed(s: Term) -> Model:
        return Model(n, K, partial(weights, s), partial(densities, s))

    r = p.define_family("r", lambda t, i, k: unnamed(t).posterior(i, k), T, n, K, pattern="r^{(#1)}_{#2,#3}")

    def model(s: Term) -> Model:
        return Model(n, K, partial(weights, s), partial(densities, s), partial(r, s))

    def G(t: Term) -> Labels:
        return partial(partitions, t)

    L = p.define_family("L", lambda s, t: model(s).complete_likelihood(G(t)), M, T, pattern="L(#1, #2)")

    def is_unbeaten(t: Term, labels: Labels, value: Callable[[Term], Term]) -> Term:
        return Each(M, lambda s: Implies(model(s).allows(labels), value(s) <= L(t, t)))

    best_parameters = p.define_family(
        "BestParameters",
        lambda t: is_unbeaten(t, G(t), lambda s: L(s, t)),
        T,
        pattern=r"\mathrm{BestParameters}(#1)",
    )
    best_partition = p.define_family(
        "BestPartition", lambda t: model(t).is_best_partition(G(t)), T, pattern=r"\mathrm{BestPartition}(#1)"
    )

    def no_gain(t: Term) -> Term:
        return L(t + 1, t + 1) <= L(t, t)

    def moving_is_no_better(t: Term, j: Term, k: Term) -> Term:
        def moved(i: Term) -> Term:
            return Ite(Eq(i, j), k, partitions(t, i))

        return is_unbeaten(t, moved, lambda s: model(s).complete_likelihood(moved))

    nonnegative = p.given(Each(T, lambda t: model(t).is_nonnegative()))
    valid = p.given(Each(T, lambda t: is_assignment(G(t), n, K)))
    finite = p.given(Each(T, lambda t: model(t).allows(G(t))))
    c_step = p.given(Each(T - 1, lambda t: model(t).is_c_step(G(t + 1))))
    m_step = p.given(Each(T, lambda t: best_parameters(t)))
    stops = Implies(K**n < T, Some(T - 1, lambda t: no_gain(t)))
    rests = Each(T - 1, lambda t: Implies(no_gain(t), And(best_partition(t), best_parameters(t))))
    p.example(_stuck_run())
    p.twin(
        "without the M-step",
        drop=m_step,
        conclusion=stops,
        counterexample={
            "n": 1,
            "K": 1,
            "T": 2,
            "M": 2,
            "pi": [[1], [1]],
            "P": [[[1]], [[2]]],
            "G": [[1], [1]],
        },
    )
    p.loose(
        "The point need not be a local maximum under moving one example. With unit Gaussians, neither step "
        "changes the classes {0, 4} and {7}, where ω = 8, but {0} and {4, 7} have ω = 4.5.",
        conclusion=Each(
            T - 1,
            lambda t: Implies(no_gain(t), Each(n, lambda j: Each(K, lambda k: moving_is_no_better(t, j, k)))),
        ),
        counterexample=_stuck_run(),
    )
    p.departure(
        "The exam's loop stops at a gain of at most ε: no later than here, but perhaps before it rests."
    )
    goal = p.goal(And(stops, rests))

    def c_step_facts(t: Term) -> list[Theorem]:
        known = [p.use(p.at(fact, t), only=True) for fact in (nonnegative, valid, finite, c_step)]
        law = c_step_is_best(n, K, model(t).weight, model(t).density, G(t), G(t + 1))
        return parts(p.use(law, *known, only=True))

    with p.each("t", T - 1) as t:
        p.have(_has_evidence(model(t)), "so the E-step is defined", c_step_facts(t)[0], only=True)
    p.defined(p.last)
    with p.each("t", T - 1) as t, p.assume(no_gain(t)):
        _, allowed, _, was_best = c_step_facts(t)
        refitted = p.at(m_step, t + 1, t)
        idle = p.have(L(t, t + 1) <= L(t, t), "the M-step loses nothing", refitted, allowed, only=True)
        best = p.have(best_partition(t), "the C-step gained nothing", was_best, idle, only=True)
        settled = And(best.conclusion, best_parameters(t))
        p.have(settled, "and the parameters come from an M-step", best, p.at(m_step, t), only=True)
    resting = p.last

    with p.each("s", T) as s, p.each("t", T) as t, p.assume(agree(G(s), G(t), n)) as same:
        with p.each("i", n) as i:
            old, new = (model(t).joint(i, G(u)(i)) for u in (s, t))
            p.have(
                And(old > 0, Eq(log(new), log(old))), "same class", at(same, i), p.at(finite, t, i), only=True
            )
        both = p.last
        allowed = p.prove(model(t).allows(G(s)), both, only=True)
        logs = Each(n, lambda i: Eq(*[log(model(t).joint(i, G(u)(i))) for u in (t, s)]))
        (
            p.calc(L(t, t))
            .eq(L(t, s), "the partitions are the same", added_up(p.prove(logs, both, only=True)), only=True)
            .le(L(s, s), "the M-step", p.at(m_step, s, t), allowed, only=True)
            .qed()
        )
    few = rising_scores_are_few(n, K, T, partitions, lambda t: L(t, t))
    no_second_gain = p.last
    with p.assume(Each(T - 1, lambda t: L(t, t) < L(t + 1, t + 1))) as rising:
        bound = p.use(few, valid, rising, no_second_gain, only=True)
        p.have(K**n >= T, "no partition comes twice, and there are only Kⁿ of them", bound, only=True)
    return p.have(goal, "so a longer run has an iteration without gain", p.last, resting, only=True)
