"""When a step that cannot be refuted still looks like a slip."""

from dataclasses import dataclass

from proofs.check import gates
from proofs.check.confirming import Attempts, Proof, confirms
from proofs.check.edits import EditKind
from proofs.check.ledger import Ledger
from proofs.check.offers import is_near
from proofs.check.refuting import talk_around
from proofs.check.repairs import Repair, find_repair
from proofs.decide import Decision
from proofs.kernel.normal_form import normalise
from proofs.notation import Eq, to_latex
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.problems import Problem
from proofs.reader.resolve.forms import Add, Compare, Power
from proofs.reader.scope.entries import Fact
from proofs.reader.scope.outline import Role
from proofs.reader.source.tokens import Tokens

_WORDS = {
    EditKind.SIGN: "a sign",
    EditKind.FACTOR: "a factor",
    EditKind.NUMBER: "a number",
    EditKind.POWER: "a power",
    EditKind.INDEX: "an index",
    EditKind.LIMIT: "a limit",
    EditKind.TRANSPOSE: "a transpose",
    EditKind.NAME: "a name",
    EditKind.ORDER: "an order",
    EditKind.REVERSAL: "the direction of the inequality",
    EditKind.MISSING_NAME: "a factor",
    EditKind.EXTRA_NAME: "a factor",
    EditKind.MISSING_TERM: "a term",
    EditKind.EXTRA_TERM: "a term",
    EditKind.FUNCTION: "a function",
    EditKind.CONDITION: "a condition",
    EditKind.OPTIMUM: "the kind of optimum",
}


@dataclass(frozen=True)
class Suspicion:
    reason: str
    repair: str = ""
    at: Tokens = ()


def from_repair(repair: Repair, finding: str = "it fails") -> Suspicion:
    holds = "holds" if repair.is_proved else "holds at all the values that were tried"
    return Suspicion(f"{finding}, and {holds} once {_WORDS[repair.kind]} is changed", repair.text, repair.at)


def suspicion(attempts: Attempts, ledger: Ledger) -> Suspicion | None:
    """For a step that fails at values which meet its premises, or as many of them as leave room for that."""
    problem = attempts.problem
    failure = attempts.partial if attempts.failure is None else attempts.failure
    if failure is None:
        return None
    if not gates.could_be_a_slip(problem, attempts.offers):
        return _after_cancelling(problem, failure, ledger) if gates.may_have_cancelled(problem) else None
    kinds = gates.plausible_edits(problem, is_partial=attempts.failure is None)
    repair = (
        find_repair(problem, failure, attempts.offers, kinds, ledger, needs_a_proof=False) if kinds else None
    )
    if repair:
        return from_repair(repair) if gates.is_convincing(problem, repair) else None
    if problem.claim.role is Role.PREMISE or talk_around(problem, is_a_plain_slip=False):
        return None
    return _lost_cross_term(problem, ledger)


def _after_cancelling(problem: Problem, failure: Decision, ledger: Ledger) -> Suspicion | None:
    repair = find_repair(problem, failure, [], gates.PLAIN_SLIPS | {EditKind.INDEX, EditKind.POWER}, ledger)
    return from_repair(repair) if repair and gates.is_convincing(problem, repair) else None


def slip_behind(attempts: Attempts, proof: Proof, ledger: Ledger) -> Suspicion | None:
    """A step is a slip if it needs a premise from far off, but holds outright once a sign is changed."""
    problem = attempts.problem
    if attempts.plain.counterexample is None or any(is_near(problem, offer.fact) for offer in proof.offers):
        return None
    if (
        not gates.could_be_a_slip(problem, [])
        or not problem.sides.are_equated
        or gates.has_a_lone_side(problem.form)
    ):
        return None
    kinds = [EditKind.SIGN, EditKind.FACTOR]
    leaned = (entry for offer in proof.offers for entry in ledger.rests_on(offer.fact))
    if any(isinstance(entry, Fact) and entry.is_a_step for entry in leaned):  # it may be a slip itself
        kinds += [EditKind.POWER, EditKind.MISSING_NAME, EditKind.EXTRA_NAME]
    repair = find_repair(problem, attempts.plain, [], kinds, ledger)
    return from_repair(repair, f"it holds only by line {proof.offers[0].fact.place.line}") if repair else None


def _lost_cross_term(problem: Problem, ledger: Ledger) -> Suspicion | None:
    """As in (a + b)² = a² + b²."""
    form, conclusion = problem.form, problem.conclusion
    if conclusion.op != "eq" or not isinstance(form, Compare) or not isinstance(form.right, Add):
        return None
    is_plain = all(part.op not in ("apply", "sum", "expect") for part in subterms(conclusion))
    if not is_plain or not isinstance(form.left, Power) or not isinstance(form.left.base, Add):
        return None
    left, right = conclusion.args
    gap = normalise(left - right)
    if gap.op == "add" or left.free != right.free or not confirms(problem, Eq(left, right + gap), [], ledger):
        return None
    written = to_latex(gap, problem.statement())
    repair = f"{problem.claim.text} {'' if written.startswith('-') else '+ '}{written}"
    return Suspicion("it fails, and holds once a term is added", repair, problem.claim.right.tokens)
