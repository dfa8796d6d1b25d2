"""The audit of EM for a mixture of Gaussians with full covariances:
`f(X, weights, means, covariances, n_iter) -> (weights, means, covariances)`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from typing import Any, NamedTuple

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from proofs.empirical import strategies
from proofs.empirical.adapting.readings import Lack
from proofs.empirical.audit import theorems
from proofs.empirical.audit.kind import RETURNS, WELL_FORMED, Breach, Caller, Family, Inputs, Kind, Verdicts
from proofs.empirical.audit.outputs import malformed, parts, shaped
from proofs.empirical.strategies import Floats

STEP, ITERATIONS, ASCENT = "em.step-definition", "em.iteration-count", "em.ascent"
FIXED_POINT = "em.fixed-point"

# A result may be as far from the exact one as these regularisers would take it, three times over.
# The ridge is relative to the least variance, and the other is added to each point's density.
_RIDGE, _DENSITY_FLOOR = 7e-3, 1e-6
_LEEWAY = 1e-3
# A run may stop at a step that gains this much log-likelihood for each point.
_SMALL_GAIN = 1e-2
# Benign data stays clear of these at every iteration.
_LEAST_VARIANCE, _LEAST_SIZE, _LEAST_DENSITY = 0.5, 1.2, 1e-5
# From a start of the code's own a component may collapse, so a claim must fail on this share of the inputs.
_MOST = 0.7
_GROUP_SIZES = 36, 14


class _Model(NamedTuple):
    weights: Floats
    means: Floats
    covariances: Floats

    def log_densities(self, X: Floats) -> Floats:
        """Shape (points, components)."""
        offsets = X - self.means[:, None]
        squares = (offsets * np.linalg.solve(self.covariances, offsets.mT).mT).sum(axis=2)
        return np.asarray(-(squares.T + np.linalg.slogdet(2 * np.pi * self.covariances)[1]) / 2)

    def log_evidence(self, X: Floats) -> Floats:
        return np.asarray(np.logaddexp.reduce(self.log_densities(X) + np.log(self.weights), axis=1))

    def least_variance(self) -> float:
        return float(np.linalg.eigvalsh(self.covariances).min())


def _em(X: Floats, model: _Model, ridge: float = 0, log_floor: float = -np.inf) -> Iterator[_Model]:
    """The start and each iterate. `algorithms` has no such regularisers, whose effect is the tolerance."""
    while True:
        yield model
        evidence = np.logaddexp(model.log_evidence(X), log_floor)
        posteriors = (model.weights * np.exp(model.log_densities(X) - evidence[:, None])).T
        sizes = posteriors.sum(axis=1)
        shares = posteriors / sizes[:, None]
        means = X[0] + shares @ (X - X[0])
        offsets = X - means[:, None]
        spreads = (shares[:, :, None] * offsets).mT @ offsets
        model = _Model(sizes / len(X), means, spreads + ridge * np.eye(X.shape[1]))


def _result(returned: Any, start: _Model) -> _Model:
    values = parts(returned, *_Model._fields)
    model = _Model(
        *(shaped(v, name, *old.shape) for v, name, old in zip(values, _Model._fields, start, strict=True))
    )
    weights, _, covariances = model
    if weights.min() < 0 or abs(weights.sum() - 1) > _DENSITY_FLOOR / _LEAST_DENSITY:
        raise malformed("the weights are no distribution", weights, "at least 0, with a sum of 1")
    if (
        np.abs(covariances - covariances.mT).max() > _LEEWAY * covariances.max()
        or model.least_variance() <= 1e-12 * covariances.max()
    ):
        raise malformed("a matrix is no covariance", covariances, "symmetric and positive definite")
    return model._replace(covariances=np.tril(covariances) + np.tril(covariances, -1).mT)


def _excess(result: _Model, exact: _Model, regularised: list[_Model]) -> list[float]:
    """The error of each part as a multiple of its tolerance, with the components in their best order."""
    variance = exact.covariances.max()
    scales = 1.0, variance**0.5 + 1e-11 * np.abs(exact.means).max(), variance
    tolerances = [
        _LEEWAY * scale + 3 * sum(np.abs(other[part] - exact[part]).max() for other in regularised)
        for part, scale in enumerate(scales)
    ]
    errors = (
        [
            np.abs(mine[list(order)] - due).max() / room
            for mine, due, room in zip(result, exact, tolerances, strict=True)
        ]
        for order in permutations(range(len(exact.weights)))
    )
    return min(errors, key=max)


def _definition(X: Floats, start: _Model, n_iter: int, result: _Model) -> Verdicts:
    exact = list(islice(_em(X, start), n_iter + 1))
    evidence = np.array([model.log_evidence(X) for model in exact])
    ridge = _RIDGE * min(model.least_variance() for model in exact)
    floor = min(np.log(_DENSITY_FLOOR), evidence[:-1].min() + np.log(_DENSITY_FLOOR / _LEAST_DENSITY))
    others = [list(islice(run, n_iter + 1)) for run in (_em(X, start, ridge), _em(X, start, 0, floor))]

    small = np.diff(evidence.mean(axis=1)) <= _SMALL_GAIN
    earliest = int(small.argmax()) if small.any() else n_iter
    excesses = [_excess(result, exact[t], [run[t] for run in others]) for t in range(earliest, n_iter + 1)]
    claim = STEP if n_iter == 1 else ITERATIONS
    if min(map(max, excesses)) <= 1:
        return {claim: None}
    # The covariances are built on the means, and those on the posteriors: the first wrong part says most.
    part = next(part for part, excess in enumerate(excesses[-1]) if not excess <= 1)
    message = f"the {_Model._fields[part]} are not those of {n_iter} iteration{'s' * (n_iter > 1)} of EM"
    return {claim: Breach(message, {"returned": result[part], "expected": exact[-1][part]})}


def _ascent(X: Floats, start: _Model, result: _Model) -> Verdicts:
    values: dict[str, Any] = {"n": len(X), "K": len(start.weights)}
    for model, prime in (start, ""), (result, "'"):
        values |= {
            rf"\pi{prime}": model.weights / model.weights.sum(),
            f"P{prime}": np.exp(model.log_densities(X)),
        }
    return theorems.verdict(ASCENT, values, "the log-likelihood has fallen", slack=_SMALL_GAIN * len(X))


def _examine(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    X, weights, means, covariances, n_iter = inputs.values()
    start = _Model(weights, means, covariances)
    result = _result(call(inputs)[0], start)
    return _definition(X, start, n_iter, result) | _ascent(X, start, result)


def _two_runs(inputs: Inputs, call: Caller) -> list[_Model]:
    k, d = inputs["k"], inputs["X"].shape[1]
    shapes = _Model(np.empty(k), np.empty((k, d)), np.empty((k, d, d)))
    return [_result(run, shapes) for run in call(inputs)[0]]


def _examine_a_step(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    """With one seed, a run of one more iteration is a step from where the shorter one ends."""
    X, (before, after) = inputs["X"], _two_runs(inputs, call)
    if not _is_benign(X, before):
        return {}
    verdicts = _definition(X, before, 1, after) | _ascent(X, before, after)
    if breach := verdicts.get(STEP):
        verdicts[STEP] = replace(breach, message=f"from n_iter to n_iter + 1, {breach.message}")
    return verdicts


def _examine_the_end(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    X, (end, _) = inputs["X"], _two_runs(inputs, call)
    if not _is_benign(X, end):
        return {}
    before, after = (model.log_evidence(X).mean() for model in islice(_em(X, end), 2))
    sides = {"mean log-likelihood": before, "after one more iteration": after}
    breach = Breach("the run has ended, but another iteration of EM would gain much", sides)
    return {FIXED_POINT: breach if after - before > _SMALL_GAIN else None}


def _is_benign(X: Floats, model: _Model) -> bool:
    return bool(
        model.weights.min() * len(X) >= _LEAST_SIZE
        and model.least_variance() >= _LEAST_VARIANCE
        and model.log_evidence(X).min() >= np.log(_LEAST_DENSITY)
    )


def _stays_benign(inputs: Inputs) -> bool:
    X, weights, means, covariances, n_iter = inputs.values()
    run = islice(_em(X, _Model(weights, means, covariances)), n_iter + 1)
    return bool(np.isclose(weights.sum(), 1)) and all(_is_benign(X, model) for model in run)


@st.composite
def _inputs(draw: DrawFn, points: SearchStrategy[Floats], iterations: SearchStrategy[int]) -> Inputs:
    """The run is cut off before any component collapses."""
    X = draw(points)
    (n, d), k = X.shape, draw(st.integers(1, min(3, max(2, len(X) // 3))))
    shares = np.array([draw(st.integers(2, 4)) for _ in range(k)])
    means = X[[draw(st.integers(0, n - 1)) for _ in range(k)]]
    roots = draw(strategies.grid(k * d, d, 1)).reshape(k, d, d)
    covariances = (roots @ roots.mT + 2 * np.eye(d)) * max(1, np.ceil(X.var(axis=0).max() / 2))
    start = _Model(shares / shares.sum(), means, covariances)

    skipped, n_iter = draw(st.sampled_from([0, 0, 0, 5])), draw(iterations)
    benign = []
    for model in islice(_em(X, start), skipped + n_iter + 1):
        if not _is_benign(X, model):
            break
        benign.append(model)
    assume(len(benign) > 1)
    n_iter = min(n_iter, len(benign) - 1)
    start = benign[-1 - n_iter]
    symmetric = (start.covariances + start.covariances.mT) / 2
    return {"X": X, **start._replace(covariances=symmetric)._asdict(), "n_iter": n_iter}


@st.composite
def _extreme(draw: DrawFn, benign: SearchStrategy[Inputs]) -> Inputs:
    """EM commutes with a shift and a change of scale, so these runs are as well posed as the benign ones."""
    inputs = dict(draw(benign))
    offset, scale = (draw(strategies.OFFSETS), 1.0) if draw(st.booleans()) else (0.0, draw(strategies.SCALES))
    inputs |= {name: inputs[name] * scale + offset for name in ("X", "means")}
    return inputs | {"covariances": inputs["covariances"] * scale**2}


@st.composite
def _two_groups(draw: DrawFn, iterations: SearchStrategy[int] | None) -> Inputs:
    """They overlap, and differ in size and in spread, so that each factor of a posterior matters."""
    d, rng = draw(st.integers(1, 2)), draw(strategies.GENERATORS)
    large, small = (
        rng.normal(0, 2, (_GROUP_SIZES[0], d)),
        rng.normal(0, 1.2, (_GROUP_SIZES[1], d)) + 5 / d**0.5,
    )
    X = np.round(8 * rng.permutation(np.vstack([large + large[:, :1] / 2, small]))) / 8
    return {"X": X, "k": 2} | ({} if iterations is None else {"n_iter": draw(iterations)})


def _is_large(inputs: Inputs) -> bool:
    return bool(len(inputs["X"]) >= sum(_GROUP_SIZES) and inputs["k"] > 1)


def _adapted(lacks: frozenset[Lack]) -> Kind:
    """The inputs keep their size, since on fewer points right code collapses too."""
    kind = replace(KIND, harsh=(), admits=_is_large, habit_share=_MOST)
    if Lack.ITERATIONS in lacks:
        return replace(
            kind,
            parameters={"X": "nd", "k": ""},
            claims={**KIND.claims, FIXED_POINT: "At the end, another iteration of EM would gain little."},
            examine=_examine_the_end,
            benign=(Family(_two_groups(None), 30),),
            habits=(RETURNS, WELL_FORMED, FIXED_POINT),
            untested=dict.fromkeys(KIND.claims, "its number of iterations cannot be set"),
        )
    return replace(
        kind,
        parameters={"X": "nd", "k": "", "n_iter": ""},
        examine=_examine_a_step,
        benign=(Family(_two_groups(st.integers(2, 3)), 40),),
        habits=(RETURNS, WELL_FORMED, STEP, ASCENT),
        untested={ITERATIONS: "it picks its own start"},
    )


_FEW = st.integers(1, 3).flatmap(lambda d: strategies.grid(range(2 * d + 1, 2 * d + 8), d, 5))

KIND = Kind(
    parameters={"X": "nd", "weights": "k", "means": "kd", "covariances": "kdd", "n_iter": ""},
    claims={
        STEP: "An iteration gives the weights, means and covariances of the points, weighted by posterior.",
        ITERATIONS: "The run makes n_iter iterations, or stops once it has converged.",
        **theorems.titles(ASCENT),
    },
    examine=_examine,
    benign=(
        Family(_inputs(_FEW, st.just(1)), 80),
        Family(_inputs(_FEW, st.integers(2, 4)), 50),
        Family(_inputs(strategies.blobs(range(20, 60), columns=3), st.sampled_from([2, 1, 3, 6, 15])), 30),
    ),
    harsh=(Family(_extreme(_inputs(_FEW, st.integers(1, 2))), 80),),
    admits=_stays_benign,
    adapted=_adapted,
)
