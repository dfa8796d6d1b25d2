"""CEM for any family of densities: it never lowers the complete log-likelihood, and it comes to rest."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from proofs.catalogue.cem.model import Model, add_words, declare_labels, declare_model, joint_below_evidence
from proofs.catalogue.claim import ClaimProof, Values, claim, helper_lemma
from proofs.kernel.theorem import Theorem
from proofs.library.assignments import Labels, an_assignment_repeats, is_assignment, rises_throughout
from proofs.library.exponentials import log_monotone
from proofs.library.reals import inverse_sign
from proofs.library.sums import zero_sum_has_zero_terms
from proofs.library.termwise import added_up
from proofs.models.numbers import reals
from proofs.notation import FALSE, INT, And, Each, Eq, Iff, Implies, Ite, Some, Term, log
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
    add_words(p)
    nonnegative, valid = p.given(model.is_nonnegative()), p.given(is_assignment(old, n, K))
    finite = p.given(model.allows(old))
    _, likeliest = parts(p.fact(p.given(model.is_c_step(new))))
    bounds = p.use(joint_below_evidence(n, K, model.weight, model.density), nonnegative, only=True)

    def gain(i: Term) -> Term:
        return log(model.joint(i, new(i))) - log(model.joint(i, old(i)))

    with p.routine(), p.each("i", n) as i:
        facts = at(bounds, i, old(i)), p.at(valid, i), p.at(finite, i)
        p.have(model.evidence(i) > 0, "its own class gives it a positive density", *facts, only=True)
    evidence = p.last
    with p.each("i", n) as i, p.each("k", K) as k:
        order = _same_divisor(model.joint(i, k), model.joint(i, new(i)), model.evidence(i))
        facts = order, at(evidence, i), at(likeliest, i, k)
        p.have(
            model.joint(i, k) <= model.joint(i, new(i)),
            "G′(i) has the largest posterior; their common divisor is positive, as G is possible",
            *facts,
            only=True,
        )
    best = p.last
    with p.routine(), p.each("i", n) as i:
        facts = at(best, i, old(i)), p.at(valid, i), p.at(finite, i)
        p.have(model.joint(i, new(i)) > 0, "it is no less than in the old class", *facts, only=True)
    still_finite = p.last

    def logs_keep_order(i: Term) -> list[Theorem]:
        order = log_monotone(model.joint(i, old(i)), model.joint(i, new(i)))
        return [p.use(order, p.at(finite, i), at(still_finite, i), only=True), p.at(valid, i)]

    with p.each("i", n) as i:
        p.have(
            gain(i) >= 0,
            "take k = G(i); the logarithm is increasing",
            *logs_keep_order(i),
            at(best, i, old(i)),
            only=True,
        )
    gains = p.last
    before = p.define(r"\mathcal{L}(\Theta, G)", model.complete_likelihood(old))
    after = p.define(r"\mathcal{L}(\Theta, G')", model.complete_likelihood(new))
    ascent = p.have(before <= after, "add over the examples", added_up(gains), only=True)
    with p.assume(after <= before):
        nothing = p.use(zero_sum_has_zero_terms(gain, 1, n), gains, only=True)
        with p.each("i", n) as i, p.each("k", K) as k:
            idle = *logs_keep_order(i), at(nothing, i), at(best, i, k)
            p.have(
                model.joint(i, k) <= model.joint(i, old(i)),
                "no gain is negative and their sum is 0, so G(i) is as good as G′(i)",
                *idle,
                only=True,
            )
    shown = evidence, still_finite, ascent, p.last
    return p.prove(And(*[theorem.conclusion for theorem in shown]), *shown, only=True)


@claim("cem.ascent", sources=["exam-4.2"])
def ascent(p: ClaimProof) -> Theorem:
    """An iteration of CEM never lowers the complete log-likelihood.

    Idea: ℒ has one term for each example, the logarithm of its class's weight times its density there. The
    posterior is that product over a divisor common to all classes. So the C-step makes each term as large as
    it can be, and the M-step then does no worse than keeping the parameters.

    The parameters Θ give class k the weight πₖ, and example i the density P(xᵢ ∣ k) in it. The C-step takes
    the partition G to G′. The M-step gives the parameters Θ′, of which the last assumption is all that we
    need.
    """
    n, K = p.sizes("n K")
    old, G = declare_model(p, n, K).with_named_posterior(p), declare_labels(p, "G", n)
    new, G_new = declare_model(p, n, K, "'"), declare_labels(p, "G'", n)
    before = p.define(r"\mathcal{L}(\Theta, G)", old.complete_likelihood(G))
    between = p.define(r"\mathcal{L}(\Theta, G')", old.complete_likelihood(G_new))
    after = p.define(r"\mathcal{L}(\Theta', G')", new.complete_likelihood(G_new))
    add_words(p)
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
    p.twin("it always rises", conclusion=before < after, counterexample=rest)
    p.departure(
        "Of the M-step only this is used: the new parameters are no worse for G′ than the old ones. "
        "For Gaussians, cem.gaussian-ascent proves that from the update formulas. "
        "The exam sums over all classes with an indicator of each example's own. Only that term is written "
        "here, so another class may have the weight 0."
    )
    p.goal(before <= after)

    evidence, finite, gain, _ = parts(p.use(c_step_is_best(n, K, old.weight, old.density, G, G_new)))
    p.defined(evidence, finite)
    return (
        p.calc(before)
        .le(between, "the C-step gives each example the class with the largest term", gain, only=True)
        .le(after, "the M-step could have kept Θ, so its choice is no worse", only=True)
        .qed()
    )


def _stuck_run() -> Values:
    """Unit Gaussians on the points 0, 4 and 7. The run stays at the means 2 and 7; 0 and 5.5 are a rival."""
    means: list[tuple[int, int | Fraction]] = [(2, 7), (2, 7), (0, Fraction(11, 2))]
    densities = [[[reals.exp(-Fraction((x - m) ** 2, 2)) for m in pair] for x in (0, 4, 7)] for pair in means]
    return {"n": 3, "K": 2, "T": 2, "M": 3, "pi": [["1/2"] * 2] * 3, "P": densities, "G": [[1, 1, 2]] * 2}


@claim("cem.convergence", sources=["exam-4.3"])
def convergence(p: ClaimProof) -> Theorem:
    """One of CEM's first Kⁿ + 1 iterations gains nothing, and it starts from a point that neither step can
    improve.

    Idea: After an M-step, ℒ depends on the partition alone. While ℒ rises no partition can come back, and
    there are only Kⁿ of them, so some iteration gains nothing. Since neither of its steps can lose, neither
    has gained.

    Iteration t ends with the partition G⁽ᵗ⁾ and the parameters Θ⁽ᵗ⁾ = (π⁽ᵗ⁾, P⁽ᵗ⁾), for t up to T. The
    parameters numbered from T + 1 to M are any others that one cares to compare with; this is how the
    statement says that an M-step is best among all.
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

    L = p.define_family(
        "L",
        lambda s, t: model(s).complete_likelihood(G(t)),
        M,
        T,
        pattern=r"\mathcal{L}(\Theta^{(#1)}, G^{(#2)})",
    )
    add_words(p)

    def is_unbeaten(t: Term, labels: Labels, value: Callable[[Term], Term]) -> Term:
        return Each(M, lambda s: Implies(model(s).allows(labels), value(s) <= L(t, t)))

    best_parameters = p.define_family(
        "BestParameters",
        lambda t: is_unbeaten(t, G(t), lambda s: L(s, t)),
        T,
        pattern=r"\Theta^{(#1)} \text{ is best for } G^{(#1)}",
    )
    best_partition = p.define_family(
        "BestPartition",
        lambda t: model(t).is_best_partition(G(t)),
        T,
        pattern=r"G^{(#1)} \text{ is best for } \Theta^{(#1)}",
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
        "The exam speaks of a local maximum, which here means that neither step gains. Moving one example "
        "and refitting may still gain: with unit Gaussians, neither step changes the classes {0, 4} and {7}, "
        "whose squared distances sum to 8, but those of {0} and {4, 7} sum to 4.5.",
        conclusion=Each(
            T - 1,
            lambda t: Implies(no_gain(t), Each(n, lambda j: Each(K, lambda k: moving_is_no_better(t, j, k)))),
        ),
        counterexample=_stuck_run(),
    )
    p.departure(
        "The exam's loop stops once an iteration gains at most ε. That is no later than the iteration which "
        "gains nothing, but it may be earlier, at a point that a step could still improve."
    )
    goal = p.goal(And(stops, rests))

    def c_step_facts(t: Term) -> list[Theorem]:
        known = [p.use(p.at(fact, t), only=True) for fact in (nonnegative, valid, finite, c_step)]
        law = c_step_is_best(n, K, model(t).weight, model(t).density, G(t), G(t + 1))
        return parts(p.use(law, *known, only=True))

    with p.routine(), p.each("t", T - 1) as t:
        p.have(_has_evidence(model(t)), "so the E-step is defined", c_step_facts(t)[0], only=True)
    p.defined(p.last)

    with (
        p.assume(K**n < T),
        p.assume(Each(T - 1, lambda t: L(t, t) < L(t + 1, t + 1)), "for a contradiction") as rising,
    ):
        reason = "the pigeonhole principle: K choices for each of n examples make only Kⁿ partitions"
        twice = p.use(an_assignment_repeats(n, K, T, partitions), valid, only=True)
        (s, t), repeated = p.obtain(twice, "s t", reason)
        *in_order, same = parts(repeated)
        with p.routine(), p.each("i", n) as i:
            old, new = (model(t).joint(i, G(u)(i)) for u in (s, t))
            p.have(
                And(old > 0, Eq(log(new), log(old))),
                "one class",
                at(same, i),
                p.at(finite, t, i),
                *in_order,
                only=True,
            )
        both = p.last
        allowed = p.prove(model(t).allows(G(s)), both, only=True)
        logs = Each(n, lambda i: Eq(*[log(model(t).joint(i, G(u)(i))) for u in (t, s)]))
        risen = p.use(rises_throughout(lambda u: L(u, u), T, s, t), rising, *in_order, only=True)
        absurd = (
            p.calc(L(s, s))
            .lt(L(t, t), "it rises at each iteration from s to t", risen, only=True)
            .eq(L(t, s), "the partitions are the same", added_up(p.prove(logs, both, only=True)), only=True)
            .le(
                L(s, s),
                "M-step s chose the best parameters for its partition",
                p.at(m_step, s, t),
                *in_order,
                allowed,
                only=True,
            )
            .qed()
        )
        p.have(FALSE, "no number is below itself", absurd, only=True)
    stopping = p.have(stops, "so it cannot rise every time: this is the first claim", p.last, only=True)

    with p.each("t", T - 1) as t, p.assume(no_gain(t)):
        _, allowed, _, was_best = c_step_facts(t)
        idle = (
            p.calc(L(t, t + 1))
            .le(
                L(t + 1, t + 1),
                "the M-step could have kept the parameters",
                p.at(m_step, t + 1, t),
                allowed,
                only=True,
            )
            .le(L(t, t), "as supposed", only=True)
            .qed()
        )
        reason = "the C-step finds a best partition, and that was no better"
        best = p.have(best_partition(t), reason, was_best, idle, only=True)
        fitted = p.have(best_parameters(t), "it comes from an M-step", p.at(m_step, t), only=True)
        with p.routine():
            p.have(And(best.conclusion, best_parameters(t)), "both", best, fitted, only=True)
    return p.prove(goal, stopping, p.have(rests, "this is the second claim", p.last, only=True), only=True)
