"""Looking for a proof of one reading of a step: from what is stated, and then with what else was said."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from proofs.check.ledger import Ledger, Status
from proofs.check.offers import as_one, is_near, offers_for, properties_among
from proofs.decide import (
    FULL_EFFORT,
    SHORT_EFFORT,
    ContradictoryHypotheses,
    Decision,
    attempt,
    burden,
    decide,
    fewest_of,
    survey,
)
from proofs.decide.shapes import is_endless, mentions
from proofs.kernel.build import And, Not
from proofs.kernel.terms import Term
from proofs.models.evaluation.structure import has_analysis
from proofs.notation import Statement
from proofs.reader.elaborate.problems import Hypothesis, Problem
from proofs.reader.prose.phrases import BOUNDING
from proofs.reader.resolve.forms import Every, Optimum
from proofs.reader.scope.entries import Basis
from proofs.reader.scope.outline import Role

_QUICK_EFFORT, _LONG_EFFORT = SHORT_EFFORT // 3, 3 * SHORT_EFFORT
_MAX_UNGUIDED = 2
_MAX_TRIES = 2
_EASY = 40  # parts of a hypothesis
_HEAVY, _TOO_HEAVY = 12, 100  # burdens past which a long attempt, and any attempt, takes many seconds
_NOT_ATTAINED = "no values were found at which its extrema are attained and its roots exist"
TOO_LARGE = "it is too large once its definitions are written out"


@dataclass(frozen=True)
class Proof:
    """A confirmed decision, with the hypotheses that it used."""

    problem: Problem
    decision: Decision
    used: tuple[Hypothesis, ...] = ()
    offers: tuple[Hypothesis, ...] = ()  # those of them that are not stated and firm


@dataclass
class Attempts:
    """`plain` is from what is stated. `failure` is a counterexample under all the `offers` that can be met.

    Where there is neither that nor a proof, `partial` is one under as many `offers` as leave room for one.
    """

    problem: Problem
    plain: Decision
    proof: Proof | None = None
    failure: Decision | None = None
    partial: Decision | None = None
    offers: Sequence[Hypothesis] = field(default_factory=list)


def try_to_confirm(problem: Problem, ledger: Ledger) -> Attempts:
    """Raises ContradictoryHypotheses if what is stated cannot hold."""
    statement = problem.statement()
    known = ledger.theorems_for(statement)
    offers = offers_for(problem, ledger)
    signs = [] if problem.is_declared else as_one(problem.customs(for_logs=True))
    effort = SHORT_EFFORT if signs else _LONG_EFFORT  # without signs, a long search in powers is in vain
    plain = decide(statement, known) if problem.is_declared else _prove(statement, known, effort)
    attempts = Attempts(problem, plain, offers=offers)
    if plain.theorem is None and is_too_heavy(statement):
        return attempts
    if signs and plain.trials and plain.theorem is None and plain.counterexample is None:
        if survey(statement, thorough=True).counterexample is None:
            attempts.proof = _from(problem, signs, known, effort=2 * SHORT_EFFORT)
        if attempts.proof:
            return attempts
    if plain.theorem is not None and (objection := _objection(problem, plain)):
        attempts.plain = replace(plain, verdict="unknown", theorem=None, note=objection)
    elif plain.theorem is not None:
        attempts.proof = proof_of(problem, plain, [], known)
    elif offers and _has_laws(problem, offers):
        _try_all_premises(attempts, known, ledger)
    elif offers:
        _try_the_offers(attempts, known)
        _look_past_consequences(attempts, offers, ledger)
    elif plain.counterexample is not None:
        attempts.failure = plain
    if offers and has_analysis(problem.conclusion) and not attempts.proof and attempts.failure is None:
        _try_unguided(attempts, offers, known, ledger)
    is_blind = not plain.trials or any(isinstance(part, Optimum) for part in problem.form.walk())
    if not attempts.proof and plain.counterexample is None and is_blind:
        _look_past_what_is_stated(attempts)
    return attempts


def is_too_heavy(statement: Statement) -> bool:
    return burden(statement) > _TOO_HEAVY


def _look_past_what_is_stated(attempts: Attempts) -> None:
    """The search cannot meet every hypothesis. A repair that is proved from all of them still counts."""
    statement = attempts.plain.statement
    easy = tuple(h for h in statement.hypotheses if h.size < _EASY and not is_endless(h))
    if easy != statement.hypotheses and (found := survey(replace(statement, hypotheses=easy))).counterexample:
        attempts.partial = found


def _try_unguided(
    attempts: Attempts, offers: Sequence[Hypothesis], known: list[Decision], ledger: Ledger
) -> None:
    """The search cannot meet an equation between integrals, so it cannot tell which offers are needed."""
    premises = [offer for offer in offers if ledger.status(offer.fact) is not Status.CONFIRMED]
    given = [offer for offer in premises if offer.fact.basis is not Basis.STEP]
    for chosen in filter(None, dict.fromkeys(map(tuple, (given, premises[:1], offers[:1])))):
        attempts.proof = attempts.proof or _from(attempts.problem, chosen, known, effort=_QUICK_EFFORT)


def _has_laws(problem: Problem, offers: Sequence[Hypothesis]) -> bool:
    """The search knows few functions, so it cannot tell which offers a step about any function needs."""
    return any(isinstance(h.fact.formula, Every) and h.formulas for h in (*problem.stated, *offers))


def _look_past_consequences(attempts: Attempts, offers: Sequence[Hypothesis], ledger: Ledger) -> None:
    """Values that meet the premises also meet the steps confirmed from them, which may be hard to search."""
    premises = [offer for offer in offers if ledger.status(offer.fact) is not Status.CONFIRMED]
    is_open = not attempts.proof and attempts.failure is None and attempts.plain.counterexample is not None
    if is_open and len(premises) < len(offers) and not any(offer.trace.unranged for offer in premises):
        found = survey(attempts.problem.statement(premises))
        if found.counterexample is not None:
            attempts.failure, attempts.offers = found, premises


def _try_all_premises(attempts: Attempts, known: list[Decision], ledger: Ledger) -> None:
    """A confirmed step adds nothing to what it rests on, except as a short cut for the prover."""
    problem, offers = attempts.problem, attempts.offers
    premises = [offer for offer in offers if ledger.status(offer.fact) is not Status.CONFIRMED]
    for thorough, chosen in ((False, premises), (True, offers)):
        joint = survey(problem.statement(premises), thorough=thorough)
        if joint.counterexample is not None:
            attempts.failure, attempts.offers = joint, premises
            return
        if not thorough or len(chosen) > len(premises):
            attempts.proof = _from(problem, chosen, known, effort=FULL_EFFORT // 2)
        if attempts.proof:
            return


def _objection(problem: Problem, decision: Decision) -> str:
    """Why a proof does not count. Words that bound a name may deny what its integral needs."""
    if _is_empty(problem, decision):
        return _NOT_ATTAINED
    bounds = [c for c in decision.conditions if has_analysis(problem.conclusion) and not has_analysis(c)]
    names = {origin.key.base for origin in problem.translator.symbols.behind(bounds) if origin.key}
    for doubt in problem.doubts():
        if doubt.names & names and BOUNDING.search(doubt.text):
            return f"the words on line {doubt.place.line} may deny what it needs to converge"
    for fact in problem.offered:
        is_a_bound = bool(fact.names) and fact.names <= names and getattr(fact.formula, "sign", "=") != "="
        if fact.is_a_step or not is_a_bound or not is_near(problem, fact):
            continue
        found = survey(problem.statement([problem.hypothesis(fact)], Not(And(*bounds))))
        if found.trials and found.counterexample is None:
            return f"line {fact.place.line} denies what it needs to converge"
    return ""


def _is_empty(problem: Problem, decision: Decision) -> bool:
    """Anything follows from a minimiser that cannot exist, so a proof from one needs an example."""
    origins = problem.translator.symbols.behind([problem.conclusion, *decision.used])
    return any(origin.proviso for origin in origins) and not (decision.satisfiable or decision.trials)


def _prove(statement: Statement, known: list[Decision], effort: int) -> Decision:
    """A quick attempt, and one with that effort for a step that survives the search."""
    if is_too_heavy(statement):
        return Decision(statement, "unknown", note=TOO_LARGE)
    decision = attempt(statement, known, _QUICK_EFFORT)
    is_left = decision.theorem is None and decision.counterexample is None
    if is_left and any(mentions(hypothesis, "expect") for hypothesis in statement.hypotheses):
        decision = survey(statement, thorough=True)  # equations between means take designed values
    is_open = (
        decision.theorem is None
        and decision.counterexample is None
        and (decision.trials or effort > 2 * SHORT_EFFORT)
    )
    if is_open and burden(statement) > _HEAVY:  # simplifying settles a heavy identity, and costs little
        is_an_identity = decision.trials and not mentions(statement.conclusion, "lt", "integral", "limit")
        return attempt(statement, known, 2 * _LONG_EFFORT) if is_an_identity else decision
    return attempt(statement, known, effort) if is_open else decision


def _try_the_offers(attempts: Attempts, known: list[Decision]) -> None:
    """The search picks the offers: a proof is tried from a few that leave no counterexample."""
    problem, offers, plain = attempts.problem, attempts.offers, attempts.plain
    joint = survey(problem.statement(offers))
    if joint.counterexample is not None:
        attempts.failure = joint
        return
    if plain.counterexample is None:
        attempts.proof = _from(problem, offers[:_MAX_UNGUIDED], known) if joint.trials else None
        if not attempts.proof and plain.trials and offers[-1].is_a_custom and len(offers) > _MAX_UNGUIDED:
            attempts.proof = _from(problem, offers[-1:], known, effort=_LONG_EFFORT)
        return
    if len(properties := properties_among(offers)) > 1:
        together = survey(problem.statement(properties))
        if together.counterexample is None and together.trials:
            attempts.proof = _from(problem, properties, known)
        if attempts.proof:
            return
    too_weak: list[Hypothesis] = []
    is_enough, tries = False, 0
    for offer in sorted(offers, key=lambda offer: offer is not offers[0] and not offer.is_a_custom):
        alone = joint if len(offers) == 1 else survey(problem.statement([offer]))
        is_the_line_above = offer is offers[0] and offer.fact.is_displayed and is_near(problem, offer.fact)
        if is_the_line_above and alone.counterexample is None and not alone.trials:
            alone = survey(problem.statement([offer]), thorough=True)
        if alone.counterexample is not None:
            too_weak.append(offer)
        # The search cannot meet a hypothesis about all vectors, so it cannot vouch for one either.
        elif alone.trials or _is_universal(offer) or _is_a_total_mass(offer) or is_the_line_above:
            is_enough, tries = is_enough or bool(alone.trials), tries + 1
            effort = _LONG_EFFORT if offer.is_a_custom else SHORT_EFFORT
            attempts.proof = _from(problem, [offer], known, effort=effort)
            if not attempts.proof and tries == 1 and offers[-1].is_a_custom and not offer.is_a_custom:
                attempts.proof = _from(problem, [offer, offers[-1]], known)  # the proof may need a sign
            if not attempts.proof and offer.is_a_custom and (signs := as_one(problem.customs(for_logs=True))):
                attempts.proof = _from(problem, [offer, *signs], known)
            if attempts.proof or tries == _MAX_TRIES:
                break
    if attempts.proof:
        return
    if is_enough:
        # A premise from far off often leaves only values at which anything holds.
        nearest = too_weak[:1] if too_weak[:1] == [offers[0]] else []
        attempts.offers, attempts.partial, _ = _gathered(problem, nearest, plain, problem.conclusion)
        return
    attempts.offers, found, last = _gathered(problem, too_weak, plain, problem.conclusion)
    if last is None:
        attempts.failure = found
        unmet = [offer for offer in too_weak[:_MAX_UNGUIDED] if offer not in attempts.offers]
        if unmet and problem.claim.role is Role.SOLUTION:  # the search seldom hits the one root of a system
            attempts.proof = _from(problem, too_weak[:_MAX_UNGUIDED], known, effort=_QUICK_EFFORT)
    else:
        attempts.proof = _from(problem, _fewest(problem, attempts.offers, last, problem.conclusion), known)
        attempts.partial = found


def _is_universal(offer: Hypothesis) -> bool:
    return bool(offer.fact.frame.variables) or any(formula.op == "forall" for formula in offer.formulas)


def _is_a_total_mass(offer: Hypothesis) -> bool:
    return offer.is_a_custom and any(map(has_analysis, offer.formulas))


def _gathered(
    problem: Problem, offers: Sequence[Hypothesis], found: Decision, conclusion: Term
) -> tuple[list[Hypothesis], Decision, Hypothesis | None]:
    """Offers that can be met at once, a counterexample under them, and the next if that leaves none."""
    chosen: list[Hypothesis] = []
    for offer in offers:
        more = survey(problem.statement([*chosen, offer], conclusion))
        if more.counterexample is not None:
            chosen, found = [*chosen, offer], more
        elif more.trials:
            return chosen, found, offer
    return chosen, found, None


def _fewest(
    problem: Problem, offers: Sequence[Hypothesis], last: Hypothesis, conclusion: Term
) -> list[Hypothesis]:
    chosen = [*offers, last]
    for offer in reversed(offers):
        fewer = [other for other in chosen if other is not offer]
        if survey(problem.statement(fewer, conclusion)).counterexample is None:
            chosen = fewer
    return chosen


def _from(
    problem: Problem,
    offers: Sequence[Hypothesis],
    known: list[Decision],
    conclusion: Term | None = None,
    effort: int = SHORT_EFFORT,
) -> Proof | None:
    """Premises from different cases may contradict each other, and then prove nothing."""
    try:
        decision = _prove(problem.statement(offers, conclusion), known, effort)
    except ContradictoryHypotheses:
        return None
    if decision.theorem is None or not (decision.satisfiable or decision.trials or len(offers) < 2):
        return None
    if _objection(problem, decision):
        return None
    return proof_of(problem, decision, offers, known)


def proof_of(
    problem: Problem, decision: Decision, offers: Sequence[Hypothesis], known: list[Decision]
) -> Proof:
    """The proof, cut down to as little as it can of what would make it conditional."""
    symbols = problem.translator.symbols
    costly = [
        hypothesis
        for hypothesis in problem.stated
        if hypothesis.trace.leans
        or hypothesis.trace.readings
        or any(o.guess for o in symbols.behind(hypothesis.formulas))
    ]
    is_worth_it = [*(costly if problem.is_declared else []), *offers]
    decision = fewest_of(
        decision, [formula for hypothesis in is_worth_it for formula in hypothesis.formulas], known
    )
    needed = set(decision.used)
    stated = [hypothesis for hypothesis in problem.stated if needed & {*hypothesis.formulas}]
    firm = {formula for hypothesis in stated for formula in hypothesis.formulas}
    leaned = tuple(offer for offer in offers if needed & {*offer.formulas} - firm)
    return Proof(problem, decision, (*stated, *leaned), tuple(o for o in leaned if not o.is_a_custom))


def confirms(
    problem: Problem, conclusion: Term, offers: Sequence[Hypothesis], ledger: Ledger, *, is_long: bool = False
) -> Proof | None:
    """A short attempt at another conclusion in the same setting, from as few of the offers as will do."""
    statement = problem.statement([], conclusion)
    known, found = ledger.theorems_for(statement), survey(statement)
    if found.counterexample is None:
        return _from(problem, [], known, conclusion, _LONG_EFFORT if is_long else SHORT_EFFORT)
    chosen, _, last = _gathered(problem, offers, found, conclusion)
    return _from(problem, _fewest(problem, chosen, last, conclusion), known, conclusion) if last else None
