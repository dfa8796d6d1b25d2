"""The audit of AdaBoost: `f(X, y, rounds) -> [(alpha, h), ...]`, with any weak learner."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from proofs.empirical import strategies
from proofs.empirical.adapting.readings import Lack
from proofs.empirical.audit import theorems
from proofs.empirical.audit.kind import Breach, Caller, Family, Inputs, Kind, Verdicts
from proofs.empirical.audit.outputs import described, malformed, numbers, parts, shaped
from proofs.empirical.strategies import Floats

HALF_ERROR, BOUNDS = "adaboost.half-error", "adaboost.training-error"
PERFECT, KEEPS = "adaboost.perfect-hypothesis", "adaboost.keeps-perfect"
ROUNDS, LEARNS = "adaboost.all-rounds", "adaboost.uses-weights"
GOES_ON, AS_GOOD = "adaboost.goes-on", "no stump beats a hypothesis"

# An alpha passes if it is right for an error this close to the true one: room for a regulariser or float32.
_ERROR_LEEWAY = 1e-3
# After an error this near to 0 or 1, the next weights depend on the regulariser, so checking stops.
_LEAST_ERROR = 5e-3
# Errors that leave a clear edge, and some edge.
_CLEAR_EDGE, _SOME_EDGE = 0.35, 0.45


@dataclass(frozen=True)
class _Round:
    """What was returned for a round, with the weights and the error that follow from the earlier ones."""

    alpha: float
    h: Floats
    weights: Floats
    error: float
    normaliser: float
    next_weights: Floats


def _ensemble(returned: Any, size: int, rounds: int) -> list[tuple[float, Floats]]:
    if not isinstance(returned, list):
        raise malformed("it did not return a list", described(returned), "[(alpha, h), ...]")
    if len(returned) > rounds:
        raise malformed("there are more hypotheses than rounds", len(returned), f"at most {rounds}")
    ensemble = []
    for t, pair in enumerate(returned, start=1):
        alpha, h = parts(pair, "alpha", "h")
        if not isinstance(h, dict):
            raise malformed(f"h of round {t} cannot be called", described(h), "a function")
        signs = shaped(h["h(X)"], f"h(X) of round {t}", size)
        if (np.abs(signs) != 1).any():
            raise malformed(f"h(X) of round {t} holds other values than +1 and -1", signs, "+1 or -1")
        # Infinity is a positive alpha too, and is judged with the others.
        array = numbers(alpha, f"alpha of round {t}")
        is_infinite = array.size == 1 and np.isinf(array).all()
        ensemble.append(((array if is_infinite else shaped(array, f"alpha of round {t}")).item(), signs))
    return ensemble


def _replay(ensemble: list[tuple[float, Floats]], y: Floats) -> list[_Round]:
    weights, rounds = np.full(len(y), 1 / len(y)), []
    for t, (alpha, h) in enumerate(ensemble, start=1):
        error, scaled = float(weights[h != y].sum()), weights * np.exp(-alpha * y * h)
        if not np.isfinite(scaled).all() and 0 < (h != y).sum() < len(y):
            raise malformed(
                f"alpha of round {t} overflows, though ε = {error:.6g}", alpha, "a moderate number"
            )
        rounds.append(_Round(alpha, h, weights, error, scaled.sum(), weights := scaled / scaled.sum()))
        if not _LEAST_ERROR < error < 1 - _LEAST_ERROR or not weights.all():
            break
    return rounds


def _half_error(rounds: list[_Round], y: Floats) -> Verdicts:
    verdicts: Verdicts = {}
    for t, now in enumerate(rounds, start=1):
        values = {"m": len(y), "y": y, "h": now.h, "D": now.weights, "alpha": now.alpha, "Z": now.normaliser}
        due = round(math.log((1 - now.error) / now.error) / 2, 12) + 0.0
        message = f"round {t} has ε = {now.error:.6g}, which calls for α = {due:.6g}, but α = {now.alpha:.6g}"
        if abs(now.alpha - 2 * due) < _ERROR_LEEWAY:
            message += " (twice as much, as in scikit-learn)"
        slack = _ERROR_LEEWAY / (4 * now.error * (1 - now.error))
        verdicts |= theorems.verdict(HALF_ERROR, values | {"epsilon": now.error}, message, slack)
        if verdicts.get(HALF_ERROR):
            break
    return verdicts


def _bounds(rounds: list[_Round], y: Floats) -> Verdicts:
    values = {
        "m": len(y),
        "T": len(rounds),
        "y": y,
        "h": [now.h for now in rounds],
        "alpha": [now.alpha for now in rounds],
        "Z": [now.normaliser for now in rounds],
        "D": [rounds[0].weights, *(now.next_weights for now in rounds)],
        "epsilon": [now.error for now in rounds],
        "varepsilon": 1 / (2 * len(y)),
    }
    message = f"the alphas do not give the promised fall by round {len(rounds)}"
    return theorems.verdict(BOUNDS, values, message, slack=_ERROR_LEEWAY)


def _perfect(last: _Round, y: Floats) -> Verdicts:
    """A hypothesis that is always wrong is perfect too, with a negative alpha."""
    if abs(side := (last.h * y).mean()) < 1:
        return {}
    sides = {"alpha": last.alpha, "expected": "positive" if side > 0 else "negative"}
    breach = Breach(f"a hypothesis has ε = {last.error:.0f}, but its alpha has the wrong sign", sides)
    return {PERFECT: None if last.alpha * side > 0 else breach}


def _stump_error(X: Floats, y: Floats, weights: Floats) -> float:
    """The least error of a stump that splits the points. Many learners have no constant hypothesis."""
    order = X.argsort(axis=0)
    below = np.cumsum((weights * y)[order], axis=0)[:-1][np.diff(np.sort(X, axis=0), axis=0) > 0]
    return max(0.0, float(1 - np.abs(weights @ y - 2 * below).max(initial=0)) / 2)


def _goes_on(X: Floats, y: Floats, asked: int, rounds: list[_Round]) -> Verdicts:
    """A learner that no stump ever beats cannot have run out of edge where a stump has one."""
    if any(now.error > _stump_error(X, y, now.weights) + _ERROR_LEEWAY for now in rounds):
        return {AS_GOOD: Breach("a stump does better")}
    margins = y * sum(now.alpha * now.h for now in rounds)
    possible = _stump_error(X, y, rounds[-1].next_weights if rounds else np.full(len(y), 1 / len(y)))
    unfinished = not rounds or margins.min() < -_ERROR_LEEWAY
    breach = Breach(
        f"it stops though the vote is not yet right and a stump has ε = {possible:.6g}",
        {"hypotheses returned": len(rounds), "rounds": asked},
    )
    early = len(rounds) < asked and unfinished and _LEAST_ERROR < possible < _SOME_EDGE
    return {AS_GOOD: None, GOES_ON: breach if early else None}


def _habits(X: Floats, y: Floats, asked: int, returned: int, rounds: list[_Round]) -> Verdicts:
    if _stump_error(X, y, np.full(len(y), 1 / len(y))) < 1 / (2 * len(y)):
        sides = {"hypotheses returned": returned, "expected": "at least 1"}
        return {KEEPS: None if returned else Breach("whenever one stump is perfect, none is returned", sides)}
    if any(not _LEAST_ERROR < now.error < 1 - _LEAST_ERROR for now in rounds) or len(rounds) < returned:
        return {}

    sides = {"hypotheses returned": returned, "rounds": asked}
    verdicts = {ROUNDS: None if returned == asked else Breach("no run ever makes all its rounds", sides)}
    if asked == 1 and returned:
        del verdicts[ROUNDS]
    verdicts |= _goes_on(X, y, asked, rounds)
    if asked > 1 and rounds and (possible := _stump_error(X, y, rounds[0].next_weights)) < _CLEAR_EDGE:
        errors = [now.error for now in rounds]
        learns = any(abs(error - 0.5) > _ERROR_LEEWAY for error in errors[1:2])
        message = (
            "the second hypothesis never has an edge, as if the weak learner were not given the new weights"
        )
        found = {"ε of each round": errors, "ε of the best stump in round 2": possible}
        verdicts[LEARNS] = None if learns else Breach(message, found)
    return verdicts


def _examine(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    X, y, asked = inputs.values()
    ensemble = _ensemble(call(inputs)[0], len(y), asked)
    rounds = _replay(ensemble, y)
    verdicts = _perfect(rounds[-1], y) if rounds else {}
    ordinary = rounds[:-1] if verdicts else rounds
    if ordinary and 0 < ordinary[-1].error < 1:
        verdicts |= _half_error(ordinary, y) | _bounds(ordinary, y)
    return verdicts | _habits(X, y, asked, len(ensemble), rounds)


def _has_edge(inputs: Inputs) -> bool:
    """Some stump has an edge under any weights if the label depends on one feature alone."""
    X, y, _ = inputs.values()
    return len(set(y)) == 2 and not set(X[y > 0, 0]) & set(X[y < 0, 0])


@st.composite
def _inputs(draw: DrawFn, points: SearchStrategy[Floats], rounds: range, changes: range) -> Inputs:
    """The label depends on the first feature alone, and `changes` is how often it changes along it."""
    X = draw(points)
    values, positions = np.unique(X[:, 0], return_inverse=True)
    assume(len(values) > changes[0])
    places = st.sets(st.integers(1, len(values) - 1), min_size=changes[0], max_size=changes[-1])
    y = (-1) ** np.searchsorted(sorted(draw(places)), positions, side="right") * draw(
        st.sampled_from([-1, 1])
    )
    return {"X": X, "y": y, "rounds": draw(st.sampled_from(rounds))}


def _line(size: int) -> Floats:
    return np.arange(size, dtype=float)[:, None]


def _adapted(lacks: frozenset[Lack]) -> Kind:
    """The first rounds of however many it makes are examined."""
    return replace(KIND, untested=dict.fromkeys([ROUNDS, GOES_ON], "its number of rounds cannot be set"))


KIND = Kind(
    parameters={"X": "nd", "y": "n", "rounds": ""},
    claims={
        **theorems.titles(HALF_ERROR, BOUNDS),
        PERFECT: "A hypothesis without mistakes gets a positive alpha.",
        KEEPS: "A hypothesis without mistakes is kept.",
        ROUNDS: "The run makes the rounds that it is asked for.",
        GOES_ON: "The run does not stop while its vote errs and its weak learner has an edge.",
        LEARNS: "Later hypotheses are fitted to the new weights.",
    },
    examine=_examine,
    benign=(
        Family(_inputs(strategies.few_points(range(3, 10)), range(1, 6), range(2, 6)), 100),
        Family(_inputs(strategies.few_points(range(2, 7)), range(1, 4), range(1, 2)), 25),
        Family(_inputs(strategies.blobs(range(12, 30), columns=3), range(2, 16), range(1, 7)), 30),
        # Labels that change often leave small edges, and need more rounds than there are points.
        Family(_inputs(st.integers(9, 16).map(_line), range(16, 31), range(7, 14)), 8),
    ),
    harsh=(
        Family(
            _inputs(strategies.extreme(strategies.few_points(range(4, 10))), range(1, 6), range(1, 5)), 100
        ),
    ),
    admits=_has_edge,
    habits=(KEEPS, ROUNDS, LEARNS),
    premises={GOES_ON: AS_GOOD},
    adapted=_adapted,
)
