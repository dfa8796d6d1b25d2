"""A side of a chain that differs from both its neighbours, where those agree."""

from contextlib import suppress
from dataclasses import replace

from proofs.check.confirming import try_to_confirm
from proofs.check.gates import sides_of
from proofs.check.judgements import Judgement, with_suspicion
from proofs.check.ledger import Ledger, Outcome, Status
from proofs.check.suspects import Suspicion
from proofs.reader.elaborate.problems import Problem, Sides
from proofs.reader.limits import Unread
from proofs.reader.scope.outline import Caution, Claim, Role


def detour(before: Judgement, claim: Claim, after: Judgement, ledger: Ledger) -> Judgement | None:
    """In a = b = c, b is a slip if it differs from both and a = c is confirmed. This marks a = b."""
    first, earlier = before.attempts, claim.before
    if not first or not earlier or (first.failure is None and first.partial is None):
        return None
    differs = after.attempts is not None and after.attempts.failure is not None
    if not (differs and first.failure is not None) and earlier.fact not in after.outcome.rests_on:
        return None
    is_open = (
        before.outcome.status in (Status.DIFFERS, Status.DOUBTED, Status.UNSETTLED)
        and {*earlier.cautions} <= {Caution.CONDITION, Caution.ELLIPSIS}
        and earlier.role is Role.STEP
    )
    if not is_open or {earlier.sign.text, claim.sign.text} != {"="} or earlier.left == claim.right:
        return None
    with suppress(Unread):
        direct = Problem(
            earlier, first.problem.outline, first.problem.options, Sides(earlier.left, "=", claim.right)
        )
        if _is_comparable(first.problem, direct) and try_to_confirm(direct, ledger).proof:
            slip = Suspicion(
                "its right side differs from the sides before and after it, which agree",
                "",
                earlier.right.tokens,
            )
            return replace(
                before, result=with_suspicion(before.result, earlier, slip), outcome=Outcome(Status.SLIP)
            )
    return None


def _is_comparable(before: Problem, direct: Problem) -> bool:
    """In a = b = c, whether b has only names of the other two, and so can be compared with them."""
    names = {symbol.data[0] for symbol in direct.conclusion.free}
    middle = sides_of(before.conclusion)[1]
    return all(symbol.op == "fresh" or symbol.data[0] in names for symbol in middle.free)
