"""Evaluating the catalogue's proved statements on an audited run."""

import pickle
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from proofs.catalogue.registry import claims
from proofs.empirical.audit.kind import Breach, Verdicts
from proofs.models import Check, Instance, check
from proofs.notation import Statement, to_text

_ROUNDING = 1e-15


def titles(*ids: str) -> dict[str, str]:
    return {claim: claims()[claim].title for claim in ids}


@cache
def _promise(claim: str) -> Statement:
    """The hypotheses describe the right algorithm, so a run owes the conclusion, met or not."""
    return replace(claims()[claim].statement, hypotheses=())


@lru_cache(maxsize=1 << 12)
def _checked(claim: str, values: bytes) -> Check:
    """This is most of an audit's work, and the right programs of a class give much the same values."""
    return check(_promise(claim), Instance(pickle.loads(values)), tolerance=_ROUNDING)


def verdict(claim: str, values: Mapping[str, Any], message: str, slack: float = 0) -> Verdicts:
    """The claim's verdict at these values of its symbols, or none where its sides have no value.

    The sides may be wrong by `slack`, which leaves room for a regulariser.
    """
    statement = _promise(claim)
    outcome = _checked(claim, pickle.dumps(values))
    if (failure := outcome.failure) is None:
        return {claim: None} if outcome.status == "holds" else {}
    left, right = failure.left, failure.right
    if abs(left - right) <= slack:
        return {claim: None}
    sides = {"left": float(left), "right": float(right)}
    return {claim: Breach(f"{message}, so {to_text(failure.part, statement)} is false", sides)}
