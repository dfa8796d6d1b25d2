"""Putting indicators where the normal form can work with them."""

from itertools import permutations, product

from proofs.decide.arithmetic.algebra import values_of
from proofs.decide.context import Context
from proofs.decide.shapes import atoms, sides
from proofs.kernel.build import ONE, TRUE, ZERO, Eq, Ite, Mul, Not
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem, assume, discharge, oracle
from proofs.tactics.equality import replaced, with_leaves

_MAX_LABELS = 2


def interpolated(indicator: Term, context: Context) -> Theorem | None:
    """A test on labels that each take two values is a polynomial in them: 1[y ≠ h] = (1 − y h)/2."""
    labels = [*dict.fromkeys(label for side in sides(indicator.args[0]) for label in atoms(side))]
    choices = [c for label in labels if (c := values_of(label, context)) and len(c.conclusion.args) == 2]
    if not 0 < len(labels) == len(choices) <= _MAX_LABELS:
        return None
    value = ZERO
    for corner in product(*(permutations(case.args[1] for case in c.conclusion.args) for c in choices)):
        here = {label: taken for label, (taken, _) in zip(labels, corner, strict=True)}
        if normalise(with_leaves(indicator.args[0], here)) is TRUE:
            value += Mul(
                *[(x - b) * (1 / (a.data - b.data)) for x, (a, b) in zip(labels, corner, strict=True)]
            )
    return context.ask(choices, Eq(indicator, value), "nonlinear")


def without_delta(atom: Term) -> Theorem | None:
    """f(1[i = j]) is f(1) if i = j and else f(0). The product rule leaves such terms under a log."""
    inner = atoms(atom.args[0]) if atom.op in ("log", "exp", "inv", "sqrt") else []
    delta = next((part for part in inner if _is_delta(part)), None)
    if delta is None:
        return None

    def at(value: Term) -> Term:
        return make(atom.op, atom.data, with_leaves(atom.args[0], {delta: value}))

    (same,) = delta.args
    cases = [
        discharge(replaced(oracle([assume(case)], Eq(delta, value)), at), case)
        for case, value in ((same, ONE), (Not(same), ZERO))
    ]
    return oracle(cases, Eq(atom, Ite(same, at(ONE), at(ZERO))))


def _is_delta(term: Term) -> bool:
    return term.op == "indicator" and term.args[0].op == "eq" and term.args[0].args[0].sort is INT
