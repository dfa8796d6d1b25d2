"""Judging the claims of a document, a chain at a time. Once its chain is done, a judgement is final."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from proofs.check.confirming import TOO_LARGE
from proofs.check.detours import detour
from proofs.check.judgements import Judgement, blank_result
from proofs.check.judging import Judge
from proofs.check.ledger import Outcome, Status
from proofs.decide import ContradictoryHypotheses
from proofs.kernel.errors import TooLarge
from proofs.reader.resolve.forms import Ref
from proofs.reader.scope.outline import Claim, Outline, Role

Chain = list[Claim]

_CONTRADICTION = "the assumptions above it contradict each other"


@dataclass
class Judged:
    """`clashes` are the contradictions that were met. If it `met_trouble`, another try may go otherwise."""

    chain: Chain
    judgements: dict[Claim, Judgement] = field(default_factory=dict)
    clashes: dict[Claim, str] = field(default_factory=dict)
    met_trouble: bool = False


def judged(outline: Outline, *, show: bool) -> Iterator[Judged]:
    judge = Judge(outline, show=show)
    return (judge_chain(judge, chain) for chain in chains_in(outline))


def chains_in(outline: Outline) -> list[Chain]:
    chains: list[Chain] = []
    for claim in filter(_is_worth_trying, outline.claims):
        if chains and claim.before in chains[-1]:
            chains[-1].append(claim)
        else:
            chains.append([claim])
    return chains


def judge_chain(judge: Judge, chain: Chain) -> Judged:
    found, ledger = Judged(chain), judge.ledger
    last: tuple[Claim, Judgement] | None = None

    def enter(claim: Claim, judgement: Judgement) -> None:
        ledger.enter(claim, judgement.outcome)
        found.judgements[claim] = replace(judgement, attempts=None)

    for claim in chain:
        if judgement := _judgement(judge, claim, found):
            if last and last[0] is claim.before and (marked := detour(last[1], claim, judgement, ledger)):
                enter(last[0], marked)
                if judgement.outcome.status is Status.CONFIRMED:  # it leaned on that slip
                    judgement = _judgement(judge, claim, found) or judgement
            enter(claim, judgement)
            last = claim, judgement
        ledger.claims.append(claim)
    return found


def _is_worth_trying(claim: Claim) -> bool:
    """An inline premise with a lone undefined name or a number for a side is no identity."""
    if claim.is_displayed or claim.blunder or claim.role in (Role.STEP, Role.SOLUTION, Role.ROUNDING):
        return True
    if claim.fact is None or claim.role is Role.PREMISE:
        return False
    sides = claim.fact.formula.parts
    is_lone = [isinstance(side, Ref) and not claim.view.meanings.definitions(side.key) for side in sides]
    return not any(is_lone) and (all(side.names for side in sides) or not claim.fact.formula.names)


def _judgement(judge: Judge, claim: Claim, found: Judged) -> Judgement | None:
    try:
        return judge.judge(claim)
    except ContradictoryHypotheses as error:
        found.clashes.setdefault(claim, str(error))
        reason = _CONTRADICTION
    except TooLarge:
        reason = TOO_LARGE
    except Exception as error:  # one step's trouble, even a fault of ours, must not lose the others
        found.met_trouble = True
        reason = f"it could not be checked: {error!r}"
    return Judgement(
        replace(blank_result(claim), verdict="unknown", reason=reason), Outcome(Status.UNSETTLED)
    )
