"""The steps of a submission that are false, or that could not be confirmed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from proofs.check.confirming import confirms, try_to_confirm
from proofs.check.judgements import Judgement
from proofs.check.wording import written
from proofs.decide import ContradictoryHypotheses
from proofs.grade.falsity import is_false
from proofs.grade.likeness import Freedom
from proofs.grade.marks import Fault, Kind
from proofs.grade.problems import gist, latex_of
from proofs.grade.working import Working, is_confirmed
from proofs.reader.elaborate.problems import Problem, Sides
from proofs.reader.limits import Misfit, Unread
from proofs.reader.prose.cues import Mood, last_cue
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.results import StepResult
from proofs.reader.scope.entries import Basis, Definition, Fact
from proofs.reader.scope.outline import Caution, Claim, Role
from proofs.reader.syntax.nodes import Call, Node


def faults_of_steps(working: Working, excused: set[Claim]) -> Iterator[tuple[Claim, Fault]]:
    """An `excused` claim need not be confirmed by itself, as other steps prove it."""
    for claim, judgement in working.judgements.items():
        if is_confirmed(judgement):
            fault = _of_a_condition(working, claim, judgement.result)
        else:
            fault = _of_a_failure(working, claim, judgement)
        # A premise that does not follow is reported as an assumption.
        is_optional = claim in excused or claim.role is Role.PREMISE
        if fault and not (is_optional and fault.kind in ("unsettled", "unread")):
            yield claim, fault


def _of_a_condition(working: Working, claim: Claim, result: StepResult) -> Fault | None:
    needed = sorted({*map(gist, result.conditions)} - working.problem.conditions)
    step = working.step(claim)
    is_a_general_rule = step and all(side.in_full.names.isdisjoint(working.names) for side in step.sides)
    if not needed or is_a_general_rule or _holds_in_full(working, claim):
        return None
    message = f"This step needs {' and '.join(needed)}, which the problem does not grant."
    return replace(_fault(working, "condition", message, claim), likeness=repr(needed))


def _holds_in_full(working: Working, claim: Claim) -> bool:
    """A step in u may have been proved for any u ≠ 0, though the definition of u rules 0 out."""
    with suppress(Unread, ContradictoryHypotheses):
        problem = Problem(claim, working.outline, working.judge.options)
        proof = try_to_confirm(problem, working.judge.ledger).proof if problem.trace.unfolded else None
        if proof and not proof.offers:
            needed = (written(condition, proof.decision.statement) for condition in proof.decision.conditions)
            return working.problem.conditions.issuperset(map(gist, needed))
    return False


def _of_a_failure(working: Working, claim: Claim, judgement: Judgement) -> Fault | None:
    result = judgement.result
    step = working.step(claim)
    names = frozenset[str]().union(*(side.in_full.names for side in step.sides)) if step else frozenset[str]()
    # Without its part's label, a step may be read with the names of another part.
    is_placed = bool(working.wording(claim.place).part) or working.problem.reused.isdisjoint(
        names | (claim.fact.names if claim.fact else set())
    )
    misfit = (
        _misfit(working, claim)
        if is_placed and claim.role is Role.STEP and result.verdict == "unread"
        else None
    )
    is_of_the_problem = (
        names <= working.names | INDEX_LETTERS
        and working.problem.is_read
        and not {*claim.cautions} - {Caution.PREMISE}
    )
    if misfit and (misfit.is_certain or is_of_the_problem):
        return _fault(working, "shapes", f"The shapes in this step do not fit: {misfit}.", claim, result)
    if (
        is_placed
        and not _may_be_supposed(working, claim)
        and (result.verdict == "refuted" or is_false(working, claim, result))
    ):
        if result.verdict != "refuted":
            result = replace(
                result, verdict="refuted", repair=result.offered_repair, suspect=None, reason="", advice=""
            )
        working.judgements[claim] = replace(judgement, result=result)
        return _fault(working, "false step", "This step is false.", claim, result)
    if result.is_flagged:
        return _fault(working, "suspect", "This step looks like a slip.", claim, result)
    if result.verdict == "unread":
        return _fault(working, "unread", f"This step could not be read: {result.reason}.", claim)
    # Values that break it as it was read would tell a student that a true step fails.
    return _fault(working, "unsettled", "This step could be neither confirmed nor refuted.", claim)


def _may_be_supposed(working: Working, claim: Claim) -> bool:
    """Whether it is a demand, as after "let t satisfy", or is under an assumption that the reader loses."""
    if (
        not claim.is_displayed
        and not claim.before
        and last_cue(working.wording(claim.place).before) is Mood.DEMANDED
    ):
        return True
    # After "let r = a − b", it takes "assume r = 0" for a new value of r, and forgets that a = b.
    earlier = [entry for entry in working.entries if entry.serial < claim.serial]
    defined = {entry.head.key.base for entry in earlier if isinstance(entry, Definition)}
    return any(
        isinstance(e, Fact) and e.basis is Basis.STATED and e.is_special and e.names & defined
        for e in earlier
    )


def _misfit(working: Working, claim: Claim) -> Misfit | None:
    try:
        Problem(claim, working.outline, working.judge.options)
    except Unread as error:
        return error if isinstance(error, Misfit) else None
    return None


def _fault(
    working: Working, kind: Kind, message: str, claim: Claim, result: StepResult | None = None
) -> Fault:
    details = []
    if result and result.counterexample:
        details.append(
            f"It fails {result.counterexample}"
            if result.counterexample.values
            else f"Here {result.counterexample}"
        )
    if result and result.offered_repair:
        details.append(f"This would hold: {result.offered_repair}")
    elif result and result.verdict == "refuted" and result.advice:
        details.append(f"{result.advice[0].upper()}{result.advice[1:]}.")
    # Students come to the same mistake from different lines, so it is known by what it arrives at.
    step = working.step(claim)
    likeness = ""
    if step:
        is_its_end = step.sign == "=" and step.right.in_full.names
        likeness = repr(step.right.terms(Freedom.ALGEBRA) if is_its_end else step.gap(Freedom.ALGEBRA))
    part = working.wording(claim.place).part
    return Fault(kind, message, claim.place, claim.text, latex_of(claim), tuple(details), likeness, part)


def follows_from(working: Working, slip: Claim, later: Claim) -> bool:
    """Whether a step would be confirmed if the slip were true."""
    ledger = working.judge.ledger
    with suppress(Unread, ContradictoryHypotheses):
        problem = Problem(later, working.outline, working.judge.options)
        position = next((k for k, side in enumerate(slip.around) if side is slip.right), 1)
        for old in slip.around[:position] if slip.sign.text == "=" else ():
            sides = Sides(
                _put(later.left, old, slip.right), later.sign.text, _put(later.right, old, slip.right)
            )
            reread = problem.reread(sides) if sides != problem.sides else None
            if reread and confirms(problem, reread[1], [], ledger):
                return True
        for fact in filter(None, (slip.fact, slip.summary)):
            if confirms(problem, problem.conclusion, [problem.hypothesis(fact)], ledger):
                return True
    return False


def _put(node: Any, old: Node, new: Node) -> Any:
    if (
        node == old
        or (isinstance(old, Call) and node == old.head)
        or (isinstance(node, Call) and node.head == old)
    ):
        return new
    if isinstance(node, tuple):
        return tuple(_put(item, old, new) for item in node)
    if not isinstance(node, Node):
        return node
    return replace(node, **{part.name: _put(getattr(node, part.name), old, new) for part in fields(node)[1:]})
