"""Looking for a proof of one reading of a step: from what is stated, and then with what else was said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from proofs.check.ledger import Ledger
from proofs.decide import (
    SHORT_EFFORT,
    ContradictoryHypotheses,
    Decision,
    attempt,
    decide,
    fewest_of,
)
from proofs.kernel.build import TRUE
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.notation import Statement
from proofs.reader.elaborate.problems import Hypothesis, Problem
from proofs.reader.resolve.forms import Compare
from proofs.reader.scope.entries import Basis, Fact

_MIDDLE_EFFORT = 2 * SHORT_EFFORT
_MAX_OFFERS = 6
_MAX_SINGLES = 4
_NEAR = 2  # sentences


@dataclass(frozen=True)
class Proof:
    """A confirmed decision, with the hypotheses that it used."""

    problem: Problem
    decision: Decision
    used: tuple[Hypothesis, ...] = ()
    offers: tuple[Hypothesis, ...] = ()  # those of them that are not stated and firm


@dataclass
class Attempts:
    """`plain` is from what is stated. `failure` is a counterexample under all the `offers` that can be met."""

    problem: Problem
    plain: Decision
    proof: Proof | None = None
    failure: Decision | None = None
    offers: Sequence[Hypothesis] = field(default_factory=list)


def is_declared(problem: Problem) -> bool:
    """Whether nothing in the step itself is inferred. Such a step is worth a long search."""
    origins = problem.translator.symbols.behind([problem.conclusion])
    return not problem.trace.readings and not any(origin.guess for origin in origins)


def try_to_confirm(problem: Problem, ledger: Ledger, *, search: bool = True) -> Attempts:
    """Raises ContradictoryHypotheses if what is stated cannot hold."""
    statement = problem.statement()
    known = ledger.theorems_for(statement)
    offers = offers_for(problem, ledger)
    is_thorough = (is_declared(problem) and not offers) or not search
    plain = decide(statement, known, search=search) if is_thorough else attempt(statement, known)
    attempts = Attempts(problem, plain, offers=offers)
    if plain.theorem is None and offers:
        _try_the_offers(attempts, known)
    elif plain.counterexample is not None:
        attempts.failure = plain
    if attempts.proof is None and plain.theorem is None and plain.counterexample is None and not is_thorough:
        plain = (
            decide(statement, known) if is_declared(problem) else attempt(statement, known, _MIDDLE_EFFORT)
        )
        attempts.plain = plain
        attempts.failure = plain if plain.counterexample is not None and not offers else attempts.failure
    if plain.theorem is not None:
        attempts.proof = proof_of(problem, plain, [], known)
    return attempts


def offers_for(problem: Problem, ledger: Ledger) -> list[Hypothesis]:
    """The premises, lapsed assumptions and unsettled steps that share a symbol with the step, or with each other."""
    facts = [
        fact
        for fact in problem.offered
        if ledger.is_usable(fact, problem.claim.serial) and _is_in_reach(problem, fact)
    ]
    candidates = [*map(problem.hypothesis, facts), *problem.widened()]
    candidates = [
        offer for offer in candidates if any(normalise(formula) is not TRUE for formula in offer.formulas)
    ]
    symbols = _subjects(problem.conclusion).union(*(_subjects(f) for h in problem.stated for f in h.formulas))
    chosen: list[Hypothesis] = []
    for _ in range(2):
        near = [o for o in candidates if o not in chosen and any(_subjects(f) & symbols for f in o.formulas)]
        chosen += near
        symbols = symbols.union(*(_subjects(formula) for offer in near for formula in offer.formulas))
    return chosen[:_MAX_OFFERS]


def _subjects(formula: Term) -> frozenset[Term]:
    return frozenset(symbol for symbol in formula.free if symbol.sort is not INT) or formula.free


def _is_in_reach(problem: Problem, fact: Fact) -> bool:
    """A value from an example is only put in: were it on both sides, a slip could vanish at that value."""
    if not fact.is_special or not isinstance(problem.form, Compare) or is_near(problem, fact):
        return True
    names = [problem.glossary.names_behind(side) for side in (problem.form.left, problem.form.right)]
    return not fact.names or not all(fact.names <= side for side in names)


def is_near(problem: Problem, fact: Fact) -> bool:
    own = problem.claim.fact
    return own is not None and abs(own.sentence - fact.sentence) <= _NEAR - (fact.basis is not Basis.STATED)


def _try_the_offers(attempts: Attempts, known: list[Decision]) -> None:
    problem, offers = attempts.problem, attempts.offers
    joint = _attempt(problem.statement(offers), known)
    if joint is not None and joint.counterexample is not None:
        attempts.failure = joint
        return
    if joint is not None and (proof := _if_not_vacuous(problem, joint, offers, known)):
        attempts.proof = proof
        return
    holds_somewhere = joint is not None and joint.trials > 0
    for chosen in _selections(offers, in_pairs=holds_somewhere):
        statement = problem.statement(chosen)
        decision = _attempt(statement, known)
        if decision is None or decision.counterexample is not None:
            continue
        if decision.theorem is None and decision.trials:
            decision = _attempt(statement, known, _MIDDLE_EFFORT) or decision
        holds_somewhere |= decision.trials > 0
        if proof := _if_not_vacuous(problem, decision, chosen, known):
            attempts.proof = proof
            return
        if decision.trials:
            break
    if not holds_somewhere and attempts.plain.counterexample is not None:
        attempts.failure = attempts.plain


def _selections(offers: Sequence[Hypothesis], *, in_pairs: bool) -> Iterator[Sequence[Hypothesis]]:
    yield from ([offer] for offer in offers[:_MAX_SINGLES])
    yield from combinations(offers[:_MAX_SINGLES], 2) if in_pairs else ()
    yield from [offers] if in_pairs and len(offers) > 2 else ()


def _attempt(statement: Statement, known: list[Decision], *effort: int) -> Decision | None:
    """None if the hypotheses contradict each other, as premises from different cases do."""
    try:
        return attempt(statement, known, *effort)
    except ContradictoryHypotheses:
        return None


def _if_not_vacuous(
    problem: Problem, decision: Decision, offers: Sequence[Hypothesis], known: list[Decision]
) -> Proof | None:
    if decision.theorem is None:
        return None
    proof = proof_of(problem, decision, offers, known)
    if decision.satisfiable or len(offers) == 1:
        return proof
    again = _attempt(problem.statement(proof.offers, decision.statement.conclusion), known)
    is_sound = (
        again is not None and again.theorem is not None and (again.satisfiable or len(proof.offers) < 2)
    )
    return replace(proof, decision=again) if again is not None and is_sound else None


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
    is_worth_it = [*(costly if is_declared(problem) else []), *offers]
    decision = fewest_of(
        decision, [formula for hypothesis in is_worth_it for formula in hypothesis.formulas], known
    )
    needed = set(decision.used)
    stated = [hypothesis for hypothesis in problem.stated if needed & {*hypothesis.formulas}]
    firm = {formula for hypothesis in stated for formula in hypothesis.formulas}
    leaned = tuple(offer for offer in offers if needed & {*offer.formulas} - firm)
    return Proof(problem, decision, (*stated, *leaned), leaned)


def confirms(
    problem: Problem, conclusion: Term, offers: Sequence[Hypothesis], ledger: Ledger
) -> Proof | None:
    """A short attempt at another conclusion in the same setting."""
    for chosen in ([], offers) if offers else ([],):
        statement = problem.statement(chosen, conclusion)
        known = ledger.theorems_for(statement)
        decision = _attempt(statement, known)
        if (
            decision is not None
            and decision.theorem is None
            and decision.trials
            and decision.counterexample is None
        ):
            decision = _attempt(statement, known, _MIDDLE_EFFORT)
        if decision is not None and decision.theorem is not None and (decision.satisfiable or not chosen):
            return proof_of(problem, decision, chosen, known)
    return None
