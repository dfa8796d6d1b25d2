"""Filling in the values that an instance leaves out."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from proofs.kernel.build import FALSE
from proofs.models.instance import Instance, load
from proofs.models.numbers.truth import NoValue
from proofs.models.search.attack import Attack
from proofs.models.search.problem import Problem
from proofs.notation.statement import Statement

_MAX_STEPS = 2_000_000


def complete(statement: Statement, instance: Instance) -> Instance:
    """The instance, with values for its missing symbols that meet the hypotheses about them.

    What equations determine is worked out, and the rest is searched for. Sizes must be given.
    Raises ValueError if no values are found.
    """
    missing = {d.symbol for d in statement.declarations if d.name not in instance.values}
    if not missing:
        return instance
    outcomes = len(load(statement, instance).weights)
    hypotheses = tuple(h for h in statement.hypotheses if h.free & missing)
    demands = replace(statement, hypotheses=hypotheses, conclusion=FALSE)
    with suppress(NoValue), np.errstate(all="ignore"):
        attack = Attack(Problem(demands, instance, outcomes, _MAX_STEPS))
        if attack.glance() or attack.sample() or attack.solve():
            return attack.plainest
    names = ", ".join(d.name for d in statement.declarations if d.symbol in missing)
    raise ValueError(f"no values of {names} were found that meet the hypotheses with the given ones")
