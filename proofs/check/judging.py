"""From one claim to its result."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from proofs.check import decimals, gates, malformed, sidelines, suspects, wording
from proofs.check.computations import (
    is_miscalculated,
    is_miscomputed,
    is_multiplied_out_wrongly,
    is_provably_false,
)
from proofs.check.confirming import Attempts, Proof, confirms, try_to_confirm
from proofs.check.edits import EditKind
from proofs.check.joints import fails_in_its_model
from proofs.check.judgements import (
    Judgement,
    as_read,
    blank_result,
    confirmed,
    guesses_in,
    unsettled,
    with_suspicion,
)
from proofs.check.layouts import chosen_otherwise
from proofs.check.ledger import Ledger, Outcome, Status
from proofs.check.lightening import AsWritten, by_what_is_stated, too_deep_in_full
from proofs.check.refuting import refutation, remedy, talk_around
from proofs.check.repairs import Repair, find_repair, repair_of_shapes
from proofs.check.strays import without_a_stray_bracket
from proofs.check.suspects import Suspicion
from proofs.check.unexplained import is_unexplained
from proofs.decide import Decision
from proofs.decide.pipeline import survey
from proofs.reader.elaborate.options import Means, Options
from proofs.reader.elaborate.problems import Problem
from proofs.reader.infer.constraints import sizes_of_identities
from proofs.reader.limits import Misfit, PastALimit, Unread
from proofs.reader.reading import HOW_TO_SETTLE
from proofs.reader.resolve.forms import Apply
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.results import StepResult
from proofs.reader.scope.entries import Topic
from proofs.reader.scope.outline import Caution, Claim, Outline, Role
from proofs.reader.syntax.nodes import Derivative

# These have more readings than the two that are tried.
_OPEN_ENDED = (Ambiguity.ESCAPE, Ambiguity.BRACES, Ambiguity.PAIRS)
# A step that holds in these is not confirmed, but is no slip either.
_ONLY_EXCUSE = (
    Ambiguity.BASE,
    Ambiguity.DEPENDENCE,
    Ambiguity.RATE,
    Ambiguity.GRADIENT,
    Ambiguity.EITHER_SIGN,
)
_MAX_READINGS = 3
_FEW_TRIALS = 2
_SLIGHT = {Caution.PREMISE, Caution.ELLIPSIS, Caution.HEDGED}


def _is_broken(attempts: Attempts) -> bool:
    found = (attempts.failure, attempts.partial)
    return bool(attempts.plain.counterexample) or any(decision is not None for decision in found)


class Judge:
    """With `show`, a proof is cut down to the assumptions that it needs."""

    def __init__(self, outline: Outline, *, show: bool, ledger: Ledger | None = None) -> None:
        self.outline, self.show = outline, show
        self.ledger = ledger or Ledger()
        self.options = Options(defines=self.ledger.defines)

    def judge(self, claim: Claim) -> Judgement | None:
        """None for a ≈ that is no claim. Raises ContradictoryHypotheses."""
        judgement = None if claim.role is Role.DEFINITION else self._by_its_meaning(claim)
        result = judgement.result if judgement else replace(blank_result(claim), verdict="unknown")
        holds_by_itself = result.verdict in ("proved", "conditional") and not result.rests_on
        if claim.blunder is None or holds_by_itself or result.is_flagged:
            return judgement
        if result.verdict == "conditional":
            result = replace(blank_result(claim), verdict="unknown", reading=result.reading)
        slip = Suspicion(claim.blunder.reason, "", claim.blunder.at.tokens)
        return Judgement(with_suspicion(result, claim, slip), Outcome(Status.SLIP))

    def _by_its_meaning(self, claim: Claim) -> Judgement | None:
        try:
            problem = self._problem(claim)
        except Unread as error:
            return None if claim.role is Role.ROUNDING else self._unread(claim, error)
        if claim.role is Role.ROUNDING and not decimals.is_of_numbers(problem):
            return None
        if (rounding := decimals.rounding(problem)) and rounding.holds:
            return self._rounded(problem, rounding)
        aside = sidelines.by_its_objectives(problem, self.ledger)
        if not aside and not problem.is_declared:
            aside = sidelines.where_it_differs(problem, self.ledger)
        if aside and aside[0].proof:
            return self._confirmed(aside[0].proof)
        judgement = self._as_it_is(problem)
        if judgement.result.is_flagged and decimals.may_be_in_another_base(problem):
            result = replace(as_read(problem), reason="it holds only if its logarithms have another base")
            return Judgement(result, Outcome(Status.DIFFERS))
        if judgement.outcome.status is Status.CONFIRMED or judgement.result.verdict == "refuted":
            return judgement
        if not aside and problem.is_declared:
            aside = sidelines.where_it_differs(problem, self.ledger)
        for attempts in chain(aside, sidelines.last_resorts(problem, self.ledger)):
            if attempts.proof:
                return self._confirmed(attempts.proof)
            is_open = judgement.outcome.status is not Status.SLIP and _is_broken(attempts)
            if is_open and (slip := suspects.suspicion(attempts, self.ledger)):
                failure = attempts.failure or attempts.partial or attempts.plain
                return self._failed(replace(attempts, failure=failure), slip)
        if judgement.outcome.status is Status.SLIP:
            return judgement
        slip = malformed.stray_index(problem)
        if slip is None and judgement.attempts:
            slip = malformed.repeated_term(judgement.attempts)
        if slip:
            return Judgement(with_suspicion(judgement.result, claim, slip), Outcome(Status.SLIP))
        return judgement

    def _as_it_is(self, problem: Problem) -> Judgement:
        written = AsWritten(problem, self.ledger)
        # A declared step is tried in full first, since its definitions may settle its conditions.
        if not problem.is_declared and (identity := written.as_an_identity()):
            proof = identity.proof or by_what_is_stated(problem, self.ledger)
            if proof or (not _is_broken(identity) and identity.plain.trials > _FEW_TRIALS):
                return self._confirmed(proof) if proof else unsettled(identity)
        if proof := by_what_is_stated(problem, self.ledger):
            return self._confirmed(proof)
        if proof := None if problem.is_declared else written.from_the_row_above():
            return self._confirmed(proof)
        return self._in_full(problem, written)

    def _in_full(self, problem: Problem, written: AsWritten) -> Judgement:
        attempts = try_to_confirm(problem, self.ledger)
        proof = attempts.proof or written.from_the_nearest_offers()
        if proof and proof.offers and (slip := suspects.slip_behind(attempts, proof, self.ledger)):
            return self._failed(replace(attempts, failure=attempts.plain), slip)
        if proof:
            return self._confirmed(proof)
        if (worked_out := self._under_its_law(problem)) and worked_out.proof:
            return self._confirmed(worked_out.proof)
        if worked_out and (worked_out.failure is not None or attempts.failure is not None):
            problem, attempts = worked_out.problem, worked_out
        others = [*self._other_readings(problem, is_broken=_is_broken(attempts))]
        for other in others:
            if other.proof and other.problem.options.flipped.isdisjoint(_ONLY_EXCUSE):
                return self._confirmed(other.proof)
        if attempts.failure is None or any(other.failure is None for other in others):
            is_broken = all(map(_is_broken, (attempts, *others)))
            slip = suspects.suspicion(attempts, self.ledger) if is_broken else None
            slip = slip or (self._against_its_last_value(attempts) if is_broken else None)
            may_be_hidden = is_broken or not attempts.plain.counterexample
            if slip is None and may_be_hidden and (lighter := written.slip()):
                return self._failed(*lighter)
            if slip is None and is_provably_false(attempts, self.ledger):
                slip = Suspicion("its sides were worked out, and differ")
                return Judgement(with_suspicion(as_read(problem), problem.claim, slip), Outcome(Status.SLIP))
            if slip is None or decimals.may_be_rounded(problem, attempts.plain):
                return unsettled(attempts)
            failure = attempts.plain if attempts.plain.counterexample else attempts.partial
            return self._failed(replace(attempts, failure=failure), slip)
        return self._failed(attempts)

    def _problem(self, claim: Claim) -> Problem:
        """A step that does not fit what was declared long ago most likely uses those letters anew."""
        try:
            return Problem(claim, self.outline, self.options)
        except PastALimit:
            raise
        except Unread:
            with suppress(Unread):
                return Problem(claim, self.outline, replace(self.options, forgets_old_types=True))
            if any(
                isinstance(part, Derivative) for side in (claim.left, claim.right) for part in side.walk()
            ):
                with suppress(Unread):
                    return Problem(
                        claim, self.outline, replace(self.options, flipped=frozenset([Ambiguity.LAYOUT]))
                    )
            raise

    def _against_its_last_value(self, attempts: Attempts) -> Suspicion | None:
        """After a = b, the step a = c is as good as b = c, which the search can break without a premise."""
        problem, claim = attempts.problem, attempts.problem.claim
        if (
            claim.before
            or claim.role is not Role.STEP
            or claim.sign.text != "="
            or {*claim.cautions} - _SLIGHT
        ):
            return None
        earlier = self.ledger.last_about(claim.left)
        said = earlier and (earlier.summary or earlier.fact)
        if not earlier or not said or said not in problem.offered or getattr(said.formula, "sign", "") != "=":
            return None
        if not self.ledger.is_usable(said, claim.serial) and self.ledger.status(said) is not Status.CONFIRMED:
            return None
        if gates.is_in_another_case(problem, earlier):
            return None
        link = replace(claim, left=earlier.right, before=earlier, around=(earlier.right, claim.right))
        with suppress(Unread):
            joined = Problem(link, self.outline, problem.options)
            found = survey(joined.statement())
            slip = (
                suspects.suspicion(Attempts(joined, found, partial=found), self.ledger)
                if found.counterexample
                else None
            )
            return slip and replace(slip, reason=f"put equal to line {earlier.place.line}, {slip.reason}")
        return None

    def _under_its_law(self, problem: Problem) -> Attempts | None:
        found = None
        applies = {
            Means.WRITTEN_OUT: problem.with_means_as_sums(problem.form) != problem.form,
            Means.BY_LAW: bool(problem.laws()),
        }
        for means in filter(applies.get, applies):
            with suppress(Unread):
                other = Problem(problem.claim, self.outline, replace(problem.options, means=means))
                if other.conclusion is not problem.conclusion and not (found and found.proof):
                    found = try_to_confirm(other, self.ledger)
        return found

    def _other_readings(self, problem: Problem, *, is_broken: bool) -> Iterator[Attempts]:
        ambiguities = sorted(problem.ambiguities, key=lambda ambiguity: ambiguity.name)[:_MAX_READINGS]
        names = {part.name for part in problem.form.walk() if isinstance(part, Apply)}
        has_no_base = "log" in names and Topic.LOGARITHM not in problem.claim.view.conventions
        if has_no_base and (not problem.form.names or "ln" in names):
            ambiguities.append(Ambiguity.BASE)
        is_tacit = not gates.has_its_model(problem) and not gates.lacks_its_condition(problem)
        if Ambiguity.DEPENDENCE in ambiguities and (not is_tacit or fails_in_its_model(problem)):
            ambiguities.remove(Ambiguity.DEPENDENCE)
        for ambiguity in (own for own in ambiguities if is_broken or own not in _ONLY_EXCUSE):
            with suppress(Unread):
                other = Problem(
                    problem.claim, self.outline, replace(problem.options, flipped=frozenset([ambiguity]))
                )
                if other.conclusion is not problem.conclusion:
                    yield try_to_confirm(other, self.ledger)

    def _unread(self, claim: Claim, error: Unread) -> Judgement:
        another_reading = too_deep_in_full if isinstance(error, PastALimit) else without_a_stray_bracket
        if proof := another_reading(claim, self.outline, self.options, self.ledger):
            return self._confirmed(proof)
        result = replace(blank_result(claim), reason=str(error))
        if short := malformed.cut_short(claim):
            return Judgement(with_suspicion(result, claim, short), Outcome(Status.SLIP))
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
        return Judgement(with_suspicion(result, claim, slip), Outcome(Status.SLIP))

    def _confirmed(self, proof: Proof, readings: Sequence[str] = ()) -> Judgement:
        problem = proof.problem
        if (line := chosen_otherwise(problem, self.ledger)) is not None:
            slip = Suspicion(f"it holds only in the other layout than that of line {line}")
            return Judgement(with_suspicion(as_read(problem), problem.claim, slip), Outcome(Status.SLIP))
        return confirmed(proof, self.ledger, show=self.show, readings=readings)

    def _rounded(self, problem: Problem, rounding: decimals.Rounding) -> Judgement:
        note = f"the decimal is correctly rounded to {rounding.places} place{'s' * (rounding.places != 1)}"
        proof = confirms(problem, rounding.claim, [], self.ledger)
        if proof is None:
            result = replace(
                as_read(problem), reason=f"{note}, by interval arithmetic; the kernel has no proof of that"
            )
            return Judgement(result, Outcome(Status.CONFIRMED))
        judgement = self._confirmed(
            proof, [] if problem.claim.role is Role.ROUNDING else ["the decimal is rounded"]
        )
        return replace(judgement, result=replace(judgement.result, reason=note))

    def _failed(self, attempts: Attempts, slip: Suspicion | None = None) -> Judgement:
        problem, failure, claim = attempts.problem, attempts.failure, attempts.problem.claim
        assert failure is not None
        is_rounded = decimals.may_be_rounded(problem, failure)
        found = (
            self._refutation(problem, failure, is_rounded) if slip is None else "it may follow from a premise"
        )
        if isinstance(found, Decision):
            repair = self._repair(problem, found)
            talk = talk_around(problem, is_a_plain_slip=bool(repair and repair.kind in gates.PLAIN_SLIPS))
            if talk is None:
                return Judgement(self._refuted(problem, found, repair), Outcome(Status.SLIP), (), attempts)
            found = f"the words on line {talk.place.line} may say why it holds"
        result = replace(as_read(problem), reason=f"not refuted, because {found}", advice=HOW_TO_SETTLE)
        if any(notation.startswith("the command") for notation in result.notation):
            result = replace(result, advice="define its commands, or name the file that does with --macros")
        if not result.notation:
            result = replace(result, counterexample=wording.counterexample(problem, failure))
        if slip is None and not is_rounded:
            slip = suspects.suspicion(attempts, self.ledger) or self._unexplained(attempts)
            if slip is None and (lighter := AsWritten(problem, self.ledger).slip()):
                slip = lighter[1]
        if slip is None:
            status = Status.DOUBTED if problem.is_declared else Status.DIFFERS
            return Judgement(result, Outcome(status), guesses_in(problem), attempts)
        return Judgement(
            with_suspicion(result, claim, slip), Outcome(Status.SLIP), guesses_in(problem), attempts
        )

    def _unexplained(self, attempts: Attempts) -> Suspicion | None:
        problem = attempts.problem
        is_a_step = problem.claim.role is Role.STEP or (
            problem.claim.is_displayed and problem.claim.role is not Role.PREMISE
        )
        if not all(map(problem.glossary.is_stated, sizes_of_identities(problem.form))):
            return None  # the p of Iₚ is a size of something
        if (
            is_a_step
            and problem.ambiguities.isdisjoint(_OPEN_ENDED)
            and is_unexplained(attempts, self.ledger)
        ):
            return Suspicion("it fails at values that meet all that was read of its names")
        if is_a_step and (is_miscomputed(attempts) or is_multiplied_out_wrongly(attempts)):
            return Suspicion("its sides differ at all the values that were tried")
        if is_miscalculated(attempts):
            return Suspicion("its sides were worked out, and differ")
        return malformed.misshapen(attempts) if is_a_step else None

    def _refutation(self, problem: Problem, failure: Decision, is_rounded: bool) -> Decision | str:
        if is_rounded:
            return "its decimals may be rounded"
        if problem.claim.role is Role.SOLUTION:
            return "it may be one solution of several"
        if problem.claim.role not in (Role.STEP, Role.ROUNDING):
            return "it is a premise"
        if open_ended := [ambiguity for ambiguity in _OPEN_ENDED if ambiguity in problem.ambiguities]:
            return f"it was taken that {open_ended[0].value[0]}"
        return refutation(problem, self.ledger, failure)

    def _repair(self, problem: Problem, decision: Decision) -> Repair | None:
        kinds = set(EditKind) if problem.sides.are_equated else {EditKind.REVERSAL}
        return find_repair(problem, decision, [], kinds, self.ledger) if problem.claim.fact else None

    def _refuted(self, problem: Problem, decision: Decision, repair: Repair | None) -> StepResult:
        claim = problem.claim
        return replace(
            as_read(problem),
            verdict="refuted",
            counterexample=wording.counterexample(problem, decision),
            trials=decision.trials,
            repair=repair.text if repair else "",
            excerpt=wording.excerpt(repair.at if repair else claim.sign.tokens, claim.sign.tokens),
            advice=remedy(problem, self.ledger) if claim.fact else "",
        )
