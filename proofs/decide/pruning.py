"""Doing without assumptions. The oracle takes on those of all its premises, needed or not."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache

from proofs.kernel.errors import NotEstablished, TooLarge
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, discharge, generalise, modus_ponens, oracle, specialise

_RULES: dict[str, Callable[..., Theorem]] = {
    rule.__name__: rule for rule in (discharge, generalise, modus_ponens, specialise)
}


def without(theorem: Theorem, banned: Collection[Term]) -> Theorem | None:
    """The same derivation with no premise that rests on a banned formula, if it still goes through."""

    @cache
    def redone(step: Theorem) -> Theorem | None:
        if not any(hypothesis in banned for hypothesis in step.hypotheses):
            return step
        if step.rule == "assume":
            return None
        premises = [premise for premise in map(redone, step.premises) if premise]
        with suppress(NotEstablished):
            if step.rule == "oracle":
                return oracle(premises, *step.options)
        is_whole = step.rule in _RULES and len(premises) == len(step.premises)
        return _RULES[step.rule](*premises, *step.options) if is_whole else None

    with suppress(TooLarge, RecursionError):
        return redone(theorem)
    return None


def fewest(hypotheses: Sequence[Term], attempt: Callable[[list[Term]], Theorem | None]) -> tuple[Term, ...]:
    """Drop each hypothesis in turn, if the attempt succeeds without it."""
    kept = list(hypotheses)
    for hypothesis in reversed(hypotheses):
        fewer = [other for other in kept if other is not hypothesis]
        with suppress(TooLarge):
            if attempt(fewer):
                kept = fewer
    return tuple(kept)
