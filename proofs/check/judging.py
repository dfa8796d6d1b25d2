"""From one claim to its result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from proofs.check import decimals, suspects, wording
from proofs.check.confirming import Attempts, Proof, confirms, try_to_confirm
from proofs.check.edits import EditKind
from proofs.check.ledger import Ledger, Outcome, Status
from proofs.check.refuting import refutation, remedy, talk_around
from proofs.check.repairs import Repair, find_repair, repair_of_shapes
from proofs.check.suspects import Suspicion
from proofs.decide import Decision, needed_hypotheses
from proofs.reader.elaborate.problems import Options, Problem, Sides
from proofs.reader.elaborate.symbols import Guess, in_words
from proofs.reader.infer.glossary import Unfolding, has_hidden_dependence
from proofs.reader.limits import Misfit, Unread
from proofs.reader.reading import HOW_TO_SETTLE
from proofs.reader.resolve.forms import Apply
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.results import StepResult, Suspect
from proofs.reader.scope.entries import Basis, Definition, Entry, Fact, Topic
from proofs.reader.scope.outline import Caution, Claim, Outline, Role

# The usual reading of these is the documented one, so a proof of it needs no remark.
_BY_THE_RULE = (Ambiguity.REACH, Ambiguity.BASE, Ambiguity.LAYOUT)
# These have more readings than the two that are tried.
_OPEN_ENDED = (Ambiguity.ESCAPE, Ambiguity.BRACES, Ambiguity.PAIRS)
_MAX_READINGS = 3


@dataclass(frozen=True)
class Judgement:
    result: StepResult
    outcome: Outcome
    guesses: tuple[Guess, ...] = ()
    attempts: Attempts | None = None


class Judge:
    """With `show`, a proof is cut down to the assumptions that it needs. Without `search`, it is on its own."""

    def __init__(self, outline: Outline, *, show: bool, search: bool = True) -> None:
        self.outline, self.show, self.search = outline, show, search
        self.ledger = Ledger()
        self.options = Options(defines=self.ledger.defines)

    def judge(self, claim: Claim) -> Judgement | None:
        """None for a ≈ that is no claim. Raises ContradictoryHypotheses."""
        try:
            problem = Problem(claim, self.outline, self.options)
        except Unread as error:
            return None if claim.role is Role.ROUNDING else self._unread(claim, error)
        if claim.role is Role.ROUNDING and not decimals.is_of_numbers(problem):
            return None
        if (rounding := decimals.rounding(problem)) and rounding.holds:
            return self._rounded(problem, rounding)
        if proof := self._by_less(problem, Unfolding.STATED) if problem.trace.leans else None:
            return self._confirmed(proof)
        attempts = try_to_confirm(problem, self.ledger, search=self.search)
        if (
            attempts.proof
            and attempts.proof.offers
            and (slip := suspects.slip_behind(attempts, attempts.proof, self.ledger))
        ):
            return self._failed(replace(attempts, failure=attempts.plain), slip)
        if attempts.proof:
            return self._confirmed(attempts.proof)
        if (
            attempts.plain.counterexample is None
            and problem.trace.unfolded
            and (proof := self._by_less(problem, Unfolding.NONE))
        ):
            return self._confirmed(proof)
        others = [*self._other_readings(problem)]
        for other in others:
            if other.proof and Ambiguity.BASE not in other.problem.options.flipped:
                return self._confirmed(other.proof)
        if attempts.failure is None or any(other.failure is None for other in others):
            is_broken = all(tried.plain.counterexample is not None for tried in (attempts, *others))
            slip = suspects.suspicion(attempts, self.ledger) if is_broken else None
            if slip is None or decimals.may_be_rounded(problem, attempts.plain):
                return self._unsettled(attempts)
            return self._failed(replace(attempts, failure=attempts.plain), slip)
        return self._failed(attempts)

    def _by_less(self, problem: Problem, unfolding: Unfolding) -> Proof | None:
        """A proof that treats some defined names as unknowns, where that is sound."""
        if problem.trace.is_captured or has_hidden_dependence(problem.form):
            return None
        with suppress(Unread):
            lighter = Problem(problem.claim, self.outline, replace(self.options, unfolding=unfolding))
            return confirms(lighter, lighter.conclusion, [], self.ledger)
        return None

    def _other_readings(self, problem: Problem) -> Iterator[Attempts]:
        ambiguities = sorted(problem.ambiguities, key=lambda ambiguity: ambiguity.name)[:_MAX_READINGS]
        names = {part.name for part in problem.form.walk() if isinstance(part, Apply)}
        has_no_base = "log" in names and Topic.LOGARITHM not in problem.claim.view.conventions
        if has_no_base and (not problem.form.names or "ln" in names):
            ambiguities.append(Ambiguity.BASE)
        for ambiguity in ambiguities:
            with suppress(Unread):
                other = Problem(
                    problem.claim, self.outline, replace(self.options, flipped=frozenset([ambiguity]))
                )
                if other.conclusion is not problem.conclusion:
                    yield try_to_confirm(other, self.ledger, search=self.search)

    def _unread(self, claim: Claim, error: Unread) -> Judgement:
        result = replace(blank_result(claim), reason=str(error))
        if not isinstance(error, Misfit) or claim.role is Role.PREMISE or claim.cautions:
            return Judgement(result, Outcome(Status.DIFFERS))
        repair = repair_of_shapes(claim, self.outline, self.options, self.ledger)
        if repair is None and not error.is_certain:
            return Judgement(result, Outcome(Status.DIFFERS))
        slip = (
            suspects.from_repair(repair, "no shapes fit it")
            if repair
            else Suspicion(f"no shapes fit it: {error}")
        )
        return Judgement(_with_suspicion(result, claim, slip), Outcome(Status.SLIP))

    def _rounded(self, problem: Problem, rounding: decimals.Rounding) -> Judgement:
        note = f"the decimal is correctly rounded to {rounding.places} place{'s' * (rounding.places != 1)}"
        proof = confirms(problem, rounding.claim, [], self.ledger)
        if proof is None:
            result = replace(
                _read(problem), reason=f"{note}, by interval arithmetic; the kernel has no proof of that"
            )
            return Judgement(result, Outcome(Status.CONFIRMED))
        judgement = self._confirmed(
            proof, [] if problem.claim.role is Role.ROUNDING else ["the decimal is rounded"]
        )
        return replace(judgement, result=replace(judgement.result, reason=note))

    def _confirmed(self, proof: Proof, readings: list[str] | None = None) -> Judgement:
        problem, decision, ledger = proof.problem, proof.decision, self.ledger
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
            *(readings or []),
            *(
                f"{origin.guess.name} is a {origin.guess.kind}"
                for origin in origins
                if origin.guess and origin.notation
            ),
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
        used = needed_hypotheses(decision) if self.show and not proof.offers else decision.used
        if not proof.offers and not any(hypothesis.is_a_custom for hypothesis in proof.used):
            ledger.remember(decision)
        result = replace(
            _read(problem),
            verdict="conditional" if guesses or readings or rests_on or conditions else "proved",
            reason=decision.note,
            conditions=tuple(dict.fromkeys(conditions)),
            guesses=(*in_words(guesses), *readings),
            assumptions=tuple(wording.written(hypothesis, statement) for hypothesis in used),
            trials=decision.trials,
            rests_on=tuple(sorted({entry.place.line for entry in rests_on})),
            advice=_restoring_comment(proof),
        )
        return Judgement(result, Outcome(Status.CONFIRMED, frozenset(rests_on), result.conditions), guesses)

    def _unsettled(self, attempts: Attempts) -> Judgement:
        problem, plain = attempts.problem, attempts.plain
        reason = plain.note
        if plain.counterexample is not None:
            reason = "it fails by itself, but no values were found that break it in every reading and meet all that was said"
        result = replace(_read(problem), reason=reason, trials=0 if plain.counterexample else plain.trials)
        if (
            plain.is_nowhere_defined
            and problem.is_declared
            and not problem.claim.cautions
            and problem.claim.role is Role.STEP
        ):
            result = _with_suspicion(
                result, problem.claim, Suspicion("a side has no value wherever its names are allowed")
            )
            return Judgement(result, Outcome(Status.SLIP), _guesses(problem), attempts)
        return Judgement(result, Outcome(Status.UNSETTLED), _guesses(problem), attempts)

    def _failed(self, attempts: Attempts, slip: Suspicion | None = None) -> Judgement:
        problem, failure, claim = attempts.problem, attempts.failure, attempts.problem.claim
        assert failure is not None
        is_rounded = decimals.may_be_rounded(problem, failure)
        found = (
            self._refutation(problem, failure, is_rounded) if slip is None else "it may follow from a premise"
        )
        if isinstance(found, Decision):
            repair = self._repair(problem, found)
            talk = talk_around(problem, is_a_plain_slip=bool(repair and repair.kind in suspects.PLAIN_SLIPS))
            if talk is None:
                return Judgement(self._refuted(problem, found, repair), Outcome(Status.SLIP), (), attempts)
            found = f"the words on line {talk.place.line} may say why it holds"
        result = replace(_read(problem), reason=f"not refuted, because {found}", advice=HOW_TO_SETTLE)
        if not result.notation:
            result = replace(result, counterexample=wording.counterexample(problem, failure))
        if slip is None and not is_rounded:
            slip = suspects.suspicion(attempts, self.ledger)
        if slip is None:
            status = Status.DOUBTED if problem.is_declared else Status.DIFFERS
            return Judgement(result, Outcome(status), _guesses(problem), attempts)
        return Judgement(
            _with_suspicion(result, claim, slip), Outcome(Status.SLIP), _guesses(problem), attempts
        )

    def _refutation(self, problem: Problem, failure: Decision, is_rounded: bool) -> Decision | str:
        if is_rounded:
            return "its decimals may be rounded"
        if problem.claim.role not in (Role.STEP, Role.ROUNDING):
            return "it is a premise"
        if open_ended := [ambiguity for ambiguity in _OPEN_ENDED if ambiguity in problem.ambiguities]:
            return f"it was taken that {open_ended[0].value[0]}"
        return refutation(problem, self.ledger, failure)

    def _repair(self, problem: Problem, decision: Decision) -> Repair | None:
        kinds = set(EditKind) if problem.sides.sign == "=" else {EditKind.REVERSAL}
        return find_repair(problem, decision, [], kinds, self.ledger) if problem.claim.fact else None

    def _refuted(self, problem: Problem, decision: Decision, repair: Repair | None) -> StepResult:
        claim = problem.claim
        return replace(
            _read(problem),
            verdict="refuted",
            counterexample=wording.counterexample(problem, decision),
            trials=decision.trials,
            repair=repair.text if repair else "",
            excerpt=wording.excerpt(repair.at if repair else claim.sign.tokens, claim.sign.tokens),
            advice=remedy(problem, self.ledger) if claim.fact else "",
        )

    def detour(self, before: Judgement, claim: Claim, after: Judgement) -> Judgement | None:
        """In a = b = c, b is a slip if it differs from both and a = c is confirmed. This marks a = b."""
        first, second, earlier = before.attempts, after.attempts, claim.before
        if not first or not second or not earlier or first.failure is None or second.failure is None:
            return None
        is_open = (
            before.outcome.status in (Status.DIFFERS, Status.DOUBTED)
            and {*earlier.cautions} <= {Caution.CONDITION, Caution.ELLIPSIS}
            and earlier.role is Role.STEP
        )
        if not is_open or {earlier.sign.text, claim.sign.text} != {"="}:
            return None
        if (
            not suspects.is_a_detour(first.problem, second.problem, first.failure)
            or earlier.left == claim.right
        ):
            return None
        with suppress(Unread):
            direct = Problem(earlier, self.outline, self.options, Sides(earlier.left, "=", claim.right))
            if try_to_confirm(direct, self.ledger).proof:
                slip = Suspicion(
                    "its right side differs from the sides before and after it, which agree",
                    "",
                    earlier.right.tokens,
                )
                return replace(
                    before, result=_with_suspicion(before.result, earlier, slip), outcome=Outcome(Status.SLIP)
                )
        return None


def blank_result(claim: Claim) -> StepResult:
    file, line, cell, column = claim.place
    return StepResult(file, line, cell, claim.text, "unread", column=column)


def _read(problem: Problem) -> StepResult:
    origins = problem.translator.symbols.behind([problem.conclusion])
    return replace(
        blank_result(problem.claim),
        verdict="unknown",
        reading=wording.written(
            problem.conclusion, problem.translator.symbols.statement([], problem.conclusion)
        ),
        guesses=tuple(in_words(_guesses(problem))),
        notation=tuple(dict.fromkeys(origin.notation for origin in origins if origin.notation)),
    )


def _guesses(problem: Problem) -> tuple[Guess, ...]:
    origins = problem.translator.symbols.behind([problem.conclusion])
    return tuple(origin.guess for origin in origins if origin.guess and not origin.notation)


def _with_suspicion(result: StepResult, claim: Claim, slip: Suspicion) -> StepResult:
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
