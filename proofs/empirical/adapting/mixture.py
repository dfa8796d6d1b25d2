"""Reading EM for a mixture of Gaussians: with a start or with k, and with any kind of covariance."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import Call, Form
from proofs.empirical.adapting.candidates import algorithms_in, is_one_step
from proofs.empirical.adapting.places import Found, Place, array_at, numbers_in, written
from proofs.empirical.adapting.probing import Adapter, Probe, groups
from proofs.empirical.adapting.readings import Adapted, Inputs, Lack, Reading, data_values
from proofs.empirical.adapting.roles import CLUSTERING, FIRST, Names, Role

_NAME = r"gmm|mixture|(^|_)(em|mog)(_|$)|expectation_?maximi[sz]ation"
_LAST = r"(_?(0|k|init\w*|start|list))?"
_PARAMETERS: Names = {
    rf"({FIRST})?(w|ws|weights?|pis?|phis?|priors?|alphas?|mix\w*|proportions|p){_LAST}": (Role.WEIGHTS,),
    rf"({FIRST})?(cov\w*|sig\w*|s){_LAST}": (Role.COVARIANCES, Role.VARIANCES),
    rf"({FIRST})?(var|vars|variances?|stds?){_LAST}": (Role.VARIANCES, Role.COVARIANCES),
    r"reg\w*|\w*_type": (),
}
_WEIGHTS = r"weight|^(pi|phi|w|p|tau)s?(_|$)|prior|alpha|mix|proportion|lambda"
_MEANS, _SPREADS, _DEVIATIONS = r"mean|mu|cent|loc", r"cov|sig|var|std|dev|scale|^sd?$", r"std|dev|scale|^sd$"
_START = {Role.WEIGHTS, Role.CENTERS}
_ENOUGH_ITERATIONS = 100


@dataclass(frozen=True, kw_only=True)
class _Reading(Adapted):
    places: tuple[Place, Place, Place]
    gives_deviations: bool = False
    has_components_last: bool = False
    is_one_step: bool = False

    def notes(self) -> list[str]:
        spreads = "standard deviations" if self.gives_deviations else "covariances"
        parts = ", ".join(map(written, self.places))
        return [f"the weights, means and {spreads} are {parts}", "it is one iteration" * self.is_one_step]

    def result(self, script: Any, inputs: Inputs, seed: int) -> Any:
        """For a whole audit, the fitted parameters. Otherwise those of two runs, one iteration apart."""
        if not self.lacks:
            for _ in range(inputs["n_iter"] if self.is_one_step else 1):
                fitted = self._fitted(script, inputs, inputs["n_iter"], seed)
                inputs = {**inputs, **dict(zip(("weights", "means", "covariances"), fitted, strict=True))}
            return fitted
        if Lack.ITERATIONS in self.lacks:
            return [self._fitted(script, inputs, _ENOUGH_ITERATIONS, seed)] * 2
        return [self._fitted(script, inputs, inputs["n_iter"] + more, seed) for more in (0, 1)]

    def _fitted(self, script: Any, inputs: Inputs, iterations: int, seed: int) -> Any:
        values = _values(inputs, iterations, self.gives_deviations)
        return self.parameters_in(self.call.run(script, values, seed), values[Role.K], inputs["X"].shape[1])

    def parameters_in(self, outcome: Any, k: int, d: int) -> tuple[Any, Any, Any]:
        weights, means, spreads = (array_at(outcome, place) for place in self.places)
        if not all(isinstance(part, np.ndarray) for part in (weights, means, spreads)):
            return weights, means, spreads
        means = means.T if self.call.form is Form.COLUMNS else means
        spreads = np.moveaxis(spreads, -1, 0) if self.has_components_last and spreads.ndim else spreads
        spreads = spreads**2 if self.gives_deviations else spreads
        fits = means.size == k * d and spreads.size == k * d * d
        return (weights, means.reshape(k, d), spreads.reshape(k, d, d)) if fits else (weights, means, spreads)

    def fits(self, result: Any, inputs: Inputs) -> bool:
        _, means, _ = result[0] if self.lacks else result
        return isinstance(means, np.ndarray) and means.shape[1:] == inputs["X"].shape[1:]


def _values(inputs: Inputs, iterations: int, as_deviations: bool = False) -> dict[Role, Any]:
    """Code that takes only a part of a start is given that part of a plain one."""
    X, k = inputs["X"], inputs.get("k") or len(inputs["weights"])
    along = X[X[:, 0].argsort()]
    means = inputs.get("means", along[(2 * np.arange(k) + 1) * len(X) // (2 * k)])
    covariances = inputs.get("covariances", np.tile(np.diag(X.var(axis=0)), (k, 1, 1)))
    spreads = np.sqrt(covariances) if as_deviations else covariances
    return data_values(X) | {
        Role.K: k,
        Role.Y: np.zeros(len(X), dtype=int),
        Role.ITERATIONS: iterations,
        Role.WEIGHTS: inputs.get("weights", np.full(k, 1 / k)),
        Role.CENTERS: means,
        Role.COVARIANCES: spreads,
        Role.VARIANCES: np.diagonal(spreads, axis1=1, axis2=2),
    }


def _sample(features: int) -> Inputs:
    X, middles = groups(features, (15, 20, 26), 2.0)
    start = {
        "weights": np.full(3, 1 / 3),
        "means": middles + 1,
        "covariances": np.tile(9 * np.eye(features), (3, 1, 1)),
    }
    return {"X": X, **start, "n_iter": 3}


def _part(found: list[Found], name: str, shapes: list[tuple[int, ...]], taken: list[Found]) -> Found | None:
    """By its name, or else as the first of its shape that is returned."""
    fitting = [f for shape in shapes for f in found if f.has_shape(*shape) and all(f is not t for t in taken)]
    named = [f for f in found if f.is_called(name) and any(f is other for other in fitting)]
    unnamed = [f for f in fitting if f.place[0] == "returned" or f.has_shape(*shapes[0])]
    return next(iter(named or [f for f in unnamed if not f.is_inner]), None)


def _read(probe: Probe, call: Call) -> tuple[list[Reading], bool]:
    k, d = 3, 1 if call.form is Form.FLAT else 2
    inputs, first = _sample(d), list[Reading]()
    is_told_k = bool(call.roles & {Role.K, *_START})
    for outcome, found in probe.outcomes(call, _values(inputs, 3), seeds=3):
        shares = [f for f in found if f.array is not None and np.isclose(f.array.sum(), 1, atol=1e-3)]
        for count in (k,) if is_told_k else (2, 3, 4):
            weights = _part(shares, _WEIGHTS, [(count,)], []) or _part(found, _WEIGHTS, [(count,)], [])
            shape = (d, count) if call.form is Form.COLUMNS else (count, d)
            means = _part(found, _MEANS, [shape], [weights] if weights else [])
            if weights is None or means is None:
                continue
            shapes = [(count, d, d), (d, d, count), (count, d), (count,)]
            if (spreads := _part(found, _SPREADS, shapes, [weights, means])) is None:
                continue
            is_full = d > 1 and np.ndim(np.squeeze(spreads.array)) == 3  # type: ignore[arg-type]
            reading = _Reading(
                call=call,
                places=(weights.place, means.place, spreads.place),
                features=None if is_full else 1,  # there the narrower models are the full one
                clusters=None if is_told_k else count,
                gives_deviations=not is_full and spreads.is_called(_DEVIATIONS),
                has_components_last=is_full and not spreads.has_shape(count, d, d),
            )
            reading = _with_lacks(reading)
            other = [] if is_full else [replace(reading, gives_deviations=not reading.gives_deviations)]
            if _keeps_the_mean(reading.parameters_in(outcome, count, d), inputs):
                return [reading, *other], True
            first = first or [reading, *other]
    return first, False


def _with_lacks(reading: _Reading) -> _Reading:
    roles = reading.call.roles
    has_a_start = roles >= _START and bool(roles & {Role.COVARIANCES, Role.VARIANCES})
    is_a_step = has_a_start and Role.ITERATIONS not in roles and is_one_step(reading.call.name)
    lacks = {Lack.START: not has_a_start, Lack.ITERATIONS: Role.ITERATIONS not in roles and not is_a_step}
    return replace(
        reading, lacks=frozenset(lack for lack, is_so in lacks.items() if is_so), is_one_step=is_a_step
    )


def _keeps_the_mean(parameters: tuple[Any, Any, Any], inputs: Inputs) -> bool:
    """After any M-step, the mixture has the mean of the data."""
    weights, means, _ = parameters
    return bool(
        np.allclose(
            np.ravel(weights) @ np.reshape(means, (weights.size, -1)), inputs["X"].mean(axis=0), atol=0.01
        )
    )


def _is_formed(result: Any, inputs: Inputs, _: Probe) -> bool:
    expected = [inputs[name].shape for name in ("weights", "means", "covariances")]
    return isinstance(result, tuple | list) and [np.shape(numbers_in(part)) for part in result] == expected  # type: ignore[arg-type]


ADAPTER = Adapter(
    title="EM for a mixture of Gaussians",
    candidates=partial(algorithms_in, pattern=_NAME),
    name=_NAME + "|responsibilit",
    tables=(_PARAMETERS, CLUSTERING),
    standard=(Role.X, Role.WEIGHTS, Role.CENTERS, Role.COVARIANCES, Role.ITERATIONS),
    signature="(X, weights, means, covariances, n_iter) -> (weights, means, covariances)",
    usual=(Role.X, Role.K, Role.ITERATIONS),
    sample=_sample,
    is_formed=_is_formed,
    read=_read,
    with_k=lambda features, k: {"X": _sample(features)["X"], "k": k, "n_iter": 2},
    forms=(Form.ARRAY, Form.FLAT, Form.LISTS, Form.FRAME, Form.MATRIX, Form.COLUMNS),
)
