"""What was found of a claim, as its result and as its outcome for later steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofs.check import wording
from proofs.check.confirming import Attempts, Proof
from proofs.check.ledger import Ledger, Outcome, Status
from proofs.check.suspects import Suspicion
from proofs.decide import needed_hypotheses
from proofs.decide.shapes import mentions
from proofs.kernel.sorts import REAL
from proofs.models.evaluation.structure import has_analysis
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.problems import Problem
from proofs.reader.elaborate.symbols import Guess, in_words
from proofs.reader.resolve.calculus import infinity
from proofs.reader.resolve.forms import Ref
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.results import StepResult, Suspect
from proofs.reader.scope.entries import Basis, Definition, Entry, Fact
from proofs.reader.scope.outline import Caution, Claim, Role

# The usual reading of these is the documented one, so a proof of it needs no remark.
_BY_THE_RULE = (Ambiguity.REACH, Ambiguity.BASE, Ambiguity.LAYOUT, Ambiguity.DEPENDENCE, Ambiguity.RATE)


@dataclass(frozen=True)
class Judgement:
    result: StepResult
    outcome: Outcome
    guesses: tuple[Guess, ...] = ()
    attempts: Attempts | None = None


def blank_result(claim: Claim) -> StepResult:
    file, line, cell, column = claim.place
    return StepResult(file, line, cell, claim.text, "unread", column=column)


def as_read(problem: Problem) -> StepResult:
    origins = problem.translator.symbols.behind([problem.conclusion])
    return replace(
        blank_result(problem.claim),
        verdict="unknown",
        reading=wording.written(
            problem.conclusion, problem.translator.symbols.statement([], problem.conclusion)
        ),
        guesses=tuple(in_words(guesses_in(problem))),
        notation=tuple(dict.fromkeys(origin.notation for origin in origins if origin.notation)),
    )


def guesses_in(problem: Problem) -> tuple[Guess, ...]:
    origins = problem.translator.symbols.behind([problem.conclusion])
    return tuple(origin.guess for origin in origins if origin.guess and not origin.notation)


def with_suspicion(result: StepResult, claim: Claim, slip: Suspicion) -> StepResult:
    excerpt = wording.excerpt(slip.at, claim.sign.tokens)
    return replace(result, suspect=Suspect(slip.reason, slip.repair), excerpt=excerpt, advice="")


def _source_of(entry: Entry, problem: Problem) -> Entry:
    """The step or the premise that a definition was taken from."""
    if isinstance(entry, Definition) and entry.step:
        return entry.step
    return next((fact for fact in problem.claim.view.offers if fact.solved is entry), entry)


def _restoring_comment(proof: Proof) -> str:
    """Assumptions that may have ended, or may be about one index, are firm again after one comment."""
    stated = [
        offer for offer in proof.offers if offer.fact.basis is Basis.STATED and isinstance(offer.fact, Fact)
    ]
    if not stated or len(stated) < len(proof.offers):
        return ""
    parts = [
        f"${offer.fact.text}$"
        + "".join(f" for all ${letter}$" for letter in sorted(offer.fact.singled) if offer.is_widened)
        for offer in stated
    ]
    return f'if that still holds here, say so in a comment: "Assume {" and ".join(dict.fromkeys(parts))}."'


def confirmed(proof: Proof, ledger: Ledger, *, show: bool, readings: Sequence[str] = ()) -> Judgement:
    problem, decision = proof.problem, proof.decision
    statement, traces = (
        decision.statement,
        [problem.trace, *(hypothesis.trace for hypothesis in proof.used)],
    )
    formulas = [
        problem.conclusion,
        *(f for hypothesis in proof.used for f in hypothesis.formulas if f in decision.used),
    ]
    origins = problem.translator.symbols.behind(formulas)
    guesses = tuple(origin.guess for origin in origins if origin.guess and not origin.notation)
    flipped = problem.options.flipped
    readings = [
        *readings,
        *(
            f"{origin.guess.name} is a {origin.guess.kind}"
            for origin in origins
            if origin.guess and origin.notation
        ),
        *dict.fromkeys(origin.proviso for origin in origins if origin.proviso),
        *dict.fromkeys(reading for trace in traces for reading in trace.readings),
        *(
            a.value[a in flipped]
            for a in Ambiguity
            if a in flipped or a in problem.ambiguities - {*_BY_THE_RULE}
        ),
    ]
    rests_on: set[Entry] = {entry for offer in proof.offers for entry in ledger.rests_on(offer.fact)}
    rests_on.update(_source_of(entry, problem) for trace in traces for entry in trace.leans)
    rests_on.update(offer.fact for offer in proof.offers if offer.fact in problem.claim.view.lapsed)
    conditions = [wording.written(condition, statement) for condition in decision.conditions]
    conditions += [condition for offer in proof.offers for condition in ledger.conditions(offer.fact)]
    used = needed_hypotheses(decision) if show and not proof.offers else decision.used
    if not proof.offers and not any(hypothesis.is_a_custom for hypothesis in proof.used):
        ledger.remember(decision)
    result = replace(
        as_read(problem),
        verdict="conditional" if guesses or readings or rests_on or conditions else "proved",
        reason=decision.note,
        conditions=tuple(dict.fromkeys(conditions)),
        guesses=(*in_words(guesses), *readings),
        assumptions=tuple(wording.written(hypothesis, statement) for hypothesis in used),
        trials=decision.trials,
        rests_on=tuple(sorted({entry.place.line for entry in rests_on})),
        advice=_restoring_comment(proof),
    )
    if problem.claim.fact and _spells_out_a_custom(proof):
        rests_on.add(problem.claim.fact)
    return Judgement(result, Outcome(Status.CONFIRMED, frozenset(rests_on), result.conditions), guesses)


def _spells_out_a_custom(proof: Proof) -> bool:
    """As x̄ = (1/n) ∑ xᵢ does. Later steps have no other source for that, so it stays their definition."""
    problem = proof.problem
    is_of_a_name = isinstance(problem.form.parts[0], Ref) and problem.claim.before is None
    customs = (hypothesis.fact.formula for hypothesis in proof.used if hypothesis.is_a_custom)
    return is_of_a_name and any(custom.parts[0] == problem.form.parts[0] for custom in customs)


def _is_written_out(problem: Problem) -> bool:
    """An integral or a series with its limits diverges whatever the types of its names."""
    is_explicit = not mentions(problem.conclusion, "apply")
    is_said_to_diverge = any(map(infinity, problem.claim.around))
    return (
        has_analysis(problem.conclusion)
        and is_explicit
        and not (is_said_to_diverge or (problem.trace.readings and not problem.translator.laws))
    )


def _is_surely_real(problem: Problem) -> bool:
    """In the middle of a chain, plain letters under a log or a root are real numbers."""
    are_plain = all(symbol.sort is REAL for symbol in problem.conclusion.free)
    return problem.is_declared or (are_plain and problem.claim.before is not None and not problem.stated)


def _may_have_a_convention(problem: Problem) -> bool:
    """Γ has values below 0, and a binomial coefficient is 0 outside its range."""
    return any(part.op == "gamma" for part in subterms(problem.conclusion))


def unsettled(attempts: Attempts) -> Judgement:
    problem, plain = attempts.problem, attempts.plain
    reason = plain.note
    if plain.counterexample is not None:
        reason = "it fails by itself, but may hold in another reading or by what was said before"
    result = replace(as_read(problem), reason=reason, trials=0 if plain.counterexample else plain.trials)
    if (
        plain.is_nowhere_defined
        and (_is_written_out(problem) or (problem.form.names and _is_surely_real(problem)))
        and not _may_have_a_convention(problem)
        and {*problem.claim.cautions} <= ({Caution.PREMISE} if _is_written_out(problem) else set())
        and problem.claim.role is Role.STEP
    ):
        result = with_suspicion(
            result, problem.claim, Suspicion("a side has no value wherever its names are allowed")
        )
        return Judgement(result, Outcome(Status.SLIP), guesses_in(problem), attempts)
    return Judgement(result, Outcome(Status.UNSETTLED), guesses_in(problem), attempts)
