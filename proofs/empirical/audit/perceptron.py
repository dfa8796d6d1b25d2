"""The audit of the perceptron: `f(X, y) -> (w, b, n_updates)`, from zero, on separable data."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from algorithms import novikoff_bound, perceptron
from proofs.empirical import strategies
from proofs.empirical.adapting.readings import Lack
from proofs.empirical.audit import theorems
from proofs.empirical.audit.kind import Breach, Caller, Family, Inputs, Kind, Verdicts
from proofs.empirical.audit.outputs import malformed, parts, shaped
from proofs.empirical.strategies import Floats

SEPARATES, UPDATES, NOVIKOFF = "perceptron.separates", "perceptron.update-rule", "perceptron.novikoff"

# The data is easy enough that a usual limit on the epochs is not reached.
_MAX_BOUND, _MAX_EPOCHS = 900, 30
# So it is for a limit that cannot be set, on most inputs.
_SMALL_BOUND, _FEW_EPOCHS, _SHARE_UNFINISHED = 100, 5, 0.2
_MAX_STATES = 8000
# Relative to the size of the terms: room for float32.
_LEEWAY = 1e-4


def _separates(signed: Floats, separator: Floats) -> Breach | None:
    """`signed` has the rows y (x, 1). One class may lie on the boundary, as under `+1 if score >= 0`."""
    margins, y = signed @ separator, signed[:, -1]
    wrong = margins < -_LEEWAY * (np.abs(signed) @ np.abs(separator))
    # With a rate such as 0.1, whether a score is 0 depends on the order of the additions.
    is_exact = not (np.frexp(separator)[0] * 2**12 % 1).any()
    if is_exact and len(set(y[margins == 0])) == 2:
        wrong |= margins == 0
    if not wrong.any():
        return None
    row = int(wrong.argmax())
    message = f"w = {separator[:-1].tolist()} and b = {separator[-1]} do not classify row {row} rightly"
    return Breach(message, {"y (w·x + b)": margins[row], "expected": "more than 0"})


class _Rule(NamedTuple):
    """Some textbooks move the bias by y max‖x‖². Others step by y − sign(score): half, at a score of 0."""

    bias_rate: float = 1
    halves: bool = False


def _reachable(signed: Floats, rule: _Rule, updates: int) -> Floats | None:
    """Every (w, b) that this many updates at rate 1 can give, in any order; None if they are too many."""
    steps = signed * [*[1] * (signed.shape[1] - 1), rule.bias_rate]
    states, explored = np.zeros((1, signed.shape[1])), 0
    for _ in range(updates):
        if not len(states):
            break
        if (explored := explored + len(states) + 10) > _MAX_STATES:
            return None
        margins, rounding = states @ signed.T, 1e-12 * np.abs(states) @ np.abs(signed).T
        state, row = np.nonzero(margins <= rounding)
        moved = states[state] + steps[row]
        if rule.halves:
            state, row = np.nonzero(np.abs(margins) <= rounding)
            moved = np.vstack([moved, states[state] + steps[row] / 2])
        states = moved[np.unique(moved.view(f"V{8 * moved.shape[1]}"), return_index=True)[1]]
    return states


def _explains(signed: Floats, rule: _Rule, updates: int, separator: Floats) -> bool | None:
    """Whether some order and some rate lead to the separator; None if the orders are too many to tell."""
    if (states := _reachable(signed, rule, updates)) is None:
        return None
    lengths, length = np.linalg.norm(states, axis=1, keepdims=True), np.linalg.norm(separator)
    directions = states / np.where(lengths > 0, lengths, 1)
    return bool((np.abs(directions - separator / (length or 1)).max(axis=1) <= _LEEWAY).any())


def _novikoff(X: Floats, y: Floats, rule: _Rule, updates: int) -> Verdicts:
    """Another bias rate is the usual rule on scaled points. Half steps cost a factor of 9/8 at most."""
    best = novikoff_bound(X / rule.bias_rate**0.5, y)
    values = {"m": len(X), "d": X.shape[1], "K": updates, "R": best.radius, "rho": best.margin}
    message = f"it reports K = {updates} updates where R = {best.radius:.6g} and ρ = {best.margin:.6g}"
    return theorems.verdict(NOVIKOFF, values, message, slack=best.bound / 8 if rule.halves else 1e-6)


def _examine(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    X, y = inputs.values()
    w, b, count = parts(call(inputs)[0], "w", "b", "n_updates")
    separator = np.append(shaped(w, "w", X.shape[1]), shaped(b, "b"))
    if (number := shaped(count, "n_updates").item()) < 0 or number % 1:
        raise malformed("n_updates is not a count", number, "a whole number, at least 0")
    updates, signed = int(number), y[:, None] * np.column_stack([X, np.ones(len(X))])

    verdicts = {SEPARATES: _separates(signed, separator)} | _novikoff(X, y, _Rule(), updates)
    ruled_out = True
    for rule in _Rule(), _Rule(halves=True), _Rule(bias_rate=(X**2).sum(axis=1).max() or 1):
        if (explained := _explains(signed, rule, updates, separator)) is False:
            continue
        ruled_out = False
        if verdicts.get(NOVIKOFF) and not _novikoff(X, y, rule, updates).get(NOVIKOFF):
            verdicts[NOVIKOFF] = None
        if explained:
            return verdicts | {UPDATES: None}
    if not ruled_out:
        return verdicts
    usual = perceptron(X, y)
    sides = {
        "returned (w, b, n_updates)": [separator[:-1], separator[-1], updates],
        "in cyclic order at rate 1": [usual.weights, usual.bias, usual.n_updates],
    }
    message = f"no order of visits and no rate lead from zero to this w and b with n_updates = {updates}"
    return verdicts | {UPDATES: Breach(message, sides)}


def _examine_separator(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    X, y = inputs.values()
    w, b, _ = parts(call(inputs)[0], "w", "b", "n_updates")
    signed = y[:, None] * np.column_stack([X, np.ones(len(X))])
    return {SEPARATES: _separates(signed, np.append(shaped(w, "w", X.shape[1]), shaped(b, "b")))}


def _examine_predictions(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    predicted, y = shaped(call(inputs)[0], "the prediction", len(inputs["y"])), inputs["y"]
    breach = Breach("it does not predict the labels that it was trained on", {"predicted": predicted, "y": y})
    return {SEPARATES: breach if (predicted != y).any() else None}


def _is_easy(inputs: Inputs, epochs: int = _MAX_EPOCHS, bound: int = _MAX_BOUND) -> bool:
    X, y = inputs.values()
    return (
        len(set(y)) == 2
        and perceptron(X, y, max_epochs=epochs).converged
        and novikoff_bound(X, y).bound <= bound
    )


def _is_very_easy(inputs: Inputs) -> bool:
    return _is_easy(inputs, _FEW_EPOCHS, _SMALL_BOUND)


@st.composite
def _inputs(draw: DrawFn, points: SearchStrategy[Floats], gap: float = 0, huge: bool = False) -> Inputs:
    """Labels from a hyperplane, which mostly misses the origin. `gap` is kept free on each side of it."""
    X = draw(points)
    normal = draw(strategies.grid(1, X.shape[1], 2).filter(np.any))[0]
    heights = X @ normal / np.linalg.norm(normal)
    levels = np.unique(heights.round(9))
    assume(len(levels) > 1)
    heights -= 0 if huge else draw(st.sampled_from(((levels[1:] + levels[:-1]) / 2).tolist()))
    kept = np.abs(heights) > gap
    X, y = X[kept], np.where(heights[kept] > 0, 1, -1)
    X = X * draw(st.sampled_from([2.0**20, 2.0**60])) if huge else X
    assume(_is_easy(inputs := {"X": X, "y": y}))
    return inputs


_SMALL = strategies.few_points(range(2, 8), reach=3)


def _adapted(lacks: frozenset[Lack]) -> Kind:
    reasons = {
        Lack.WEIGHTS: "its weights were not found",
        Lack.COUNT: "it gives no count of its updates",
        Lack.START: "it does not start from zero",
    }
    kind = KIND
    if reason := next((words for lack, words in reasons.items() if lack in lacks), ""):
        examine = _examine_predictions if Lack.WEIGHTS in lacks else _examine_separator
        kind = replace(kind, examine=examine, untested=dict.fromkeys([UPDATES, NOVIKOFF], reason))
    if Lack.ITERATIONS not in lacks:
        return kind
    benign = tuple(
        Family(family.inputs.filter(_is_very_easy), family.count // 2) for family in kind.benign[:2]
    )
    return replace(
        kind, benign=benign, admits=_is_very_easy, habits=(SEPARATES,), habit_share=_SHARE_UNFINISHED
    )


KIND = Kind(
    parameters={"X": "nd", "y": "n"},
    claims={
        SEPARATES: "The result separates the two classes.",
        UPDATES: "The result comes from n_updates mistakes, each of which adds a fixed multiple of y (x, 1).",
        **theorems.titles(NOVIKOFF),
    },
    examine=_examine,
    benign=(
        Family(_inputs(_SMALL), 120),
        Family(_inputs(strategies.few_points(range(2, 6), reach=4).map(np.abs)), 50),
        Family(_inputs(strategies.blobs(range(15, 60)), gap=0.75), 20),
    ),
    harsh=(Family(_inputs(_SMALL, gap=0.1, huge=True), 60),),
    admits=_is_easy,
    adapted=_adapted,
)
