"""What a problem grants stays in force, whatever an answer says.

In notes, "in general" or "for each k" may take an assumption back, and "does not depend on i" may be misread.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import inf

from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.scope.entries import Doubt, Fact, Worry
from proofs.reader.scope.outline import Claim


def restore(claim: Claim, goals: Sequence[tuple[Claim, Sequence[Fact]]]) -> None:
    """Give a claim what is granted for the goals that it may be about: firmly, if that is so for all."""
    view = claim.view
    anew = {variable.key.base for variable in claim.frame.variables} - claim.frame.indices
    firm, offered, meanings = [*view.facts], [*view.offers], dict(view.meanings.by_base)
    for goal, facts in goals:
        for fact in facts:
            if fact in firm or fact.names.isdisjoint(view.meanings.by_base) or fact.names & anew:
                continue
            meanings = {**goal.view.meanings.by_base, **meanings}
            fact.faded_at = inf
            if all(fact in others for _, others in goals):
                firm.append(fact)
            elif fact not in offered:
                offered.insert(0, fact)
    claim.view = replace(
        view,
        meanings=replace(view.meanings, by_base=meanings),
        facts=tuple(firm),
        offers=tuple(fact for fact in offered if fact not in firm),
        hearsay=tuple(fact for fact in view.hearsay if fact not in (*firm, *offered)),
    )


def may_vary(doubt: Doubt, names: Collection[str]) -> bool:
    """Whether it only says that some of these names may depend on others."""
    return doubt.worry >= Worry.TIED and doubt.names <= {*names, *INDEX_LETTERS}
