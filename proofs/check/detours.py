"""A side of a chain that differs from both its neighbours, where those agree."""

from contextlib import suppress
from dataclasses import replace

from proofs.check.confirming import try_to_confirm
from proofs.check.gates import sides_of
from proofs.check.judgements import Judgement, with_suspicion
from proofs.check.ledger import Ledger, Outcome, Status
from proofs.check.suspects import Suspicion
from proofs.decide import Decision
from proofs.reader.elaborate.problems import Problem, Sides
from proofs.reader.limits import Unread
from proofs.reader.scope.outline import Caution, Claim, Role


def detour(before: Judgement, claim: Claim, after: Judgement, ledger: Ledger) -> Judgement | None:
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
    if not _is_comparable(first.problem, second.problem, first.failure) or earlier.left == claim.right:
        return None
    with suppress(Unread):
        direct = Problem(
            earlier, first.problem.outline, first.problem.options, Sides(earlier.left, "=", claim.right)
        )
        if try_to_confirm(direct, ledger).proof:
            slip = Suspicion(
                "its right side differs from the sides before and after it, which agree",
                "",
                earlier.right.tokens,
            )
            return replace(
                before, result=with_suspicion(before.result, earlier, slip), outcome=Outcome(Status.SLIP)
            )
    return None


def _is_comparable(before: Problem, after: Problem, failure: Decision) -> bool:
    """In a = b = c, whether b has only names of the other two, and so can be compared with them."""
    (first, middle), last = sides_of(before.conclusion), sides_of(after.conclusion)[1]
    names = {symbol.data[0] for symbol in first.free | last.free}
    return (
        all(symbol.op == "fresh" or symbol.data[0] in names for symbol in middle.free)
        and failure.counterexample is not None
    )
