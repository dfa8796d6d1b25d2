"""Reading k-means++: a function or a method, which gives the centres or their rows' numbers."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from proofs.empirical.adapting import kmeans
from proofs.empirical.adapting.calls import Call, Form
from proofs.empirical.adapting.candidates import parts_in
from proofs.empirical.adapting.places import Floats, Place, array_at, at, numbers_in, written
from proofs.empirical.adapting.probing import Adapter, Probe
from proofs.empirical.adapting.readings import Adapted, Inputs, Reading, data_values
from proofs.empirical.adapting.roles import CLUSTERING, Names, Role

_NAME = r"plus|means?_?pp|(^|_)k?pp(_|$)|seeding|d2|d_squared"
_PLAINER_NAME = r"init|seed|select|choose|pick|start"
_NO_START: Names = {r"init|initial": (Role.METHOD,), r"cent(er|re|roid)s": (Role.K,)}


@dataclass(frozen=True, kw_only=True)
class _Reading(Adapted):
    place: Place
    gives_rows: bool

    def notes(self) -> list[str]:
        return [f"the centres are {'the rows numbered in ' * self.gives_rows}{written(self.place)}"]

    def result(self, script: Any, inputs: Inputs, seed: int) -> Any:
        return self.centers_in(self.call.run(script, _values(inputs), seed), inputs["X"])

    def centers_in(self, outcome: Any, X: Floats) -> Any:
        if self.gives_rows:
            rows = array_at(outcome, self.place)
            return X[rows.astype(int).ravel()] if np.isin(rows, range(len(X))).all() else rows
        return kmeans.rows_in(at(outcome, self.place), X.shape[1], self.call.form)

    def fits(self, result: Any, inputs: Inputs) -> bool:
        return isinstance(result, np.ndarray) and result.shape[1:] == inputs["X"].shape[1:]


def _values(inputs: Inputs) -> dict[Role, Any]:
    """With no iterations, a whole K-means gives its start."""
    return data_values(inputs["X"]) | {
        Role.K: inputs["k"],
        Role.ITERATIONS: 0,
        Role.Y: np.zeros(len(inputs["X"]), dtype=int),
    }


def _sample(features: int) -> Inputs:
    return {"X": kmeans.sample(features)["X"], "k": 3, "rng": None}


def _read(probe: Probe, call: Call) -> tuple[list[Reading], bool]:
    inputs = _sample(2)
    X, k = inputs["X"], inputs["k"]
    shape = (X.shape[1], k) if call.form is Form.COLUMNS else (k, X.shape[1])
    for outcome, found in probe.outcomes(call, _values(inputs)) if Role.K in call.roles else ():
        matrices = [f for f in found if f.has_shape(*shape)]
        rows = [f for f in found if f.has_shape(k) and f.place[0] == "returned"]
        for value in (*matrices, *rows)[:1]:
            reading = _Reading(call=call, place=value.place, gives_rows=not matrices)
            centers = reading.centers_in(outcome, X)
            if np.shape(centers) == (k, X.shape[1]) and not kmeans.has_converged(X, centers):
                return [reading], bool(np.abs(centers[:, None] - X).max(axis=2).min(axis=1).max() < 1e-4)
    return [], False


def _is_formed(result: Any, inputs: Inputs, _: Probe) -> bool:
    array = None if isinstance(result, dict) else numbers_in(result)
    return array is not None and array.shape == (inputs["k"], inputs["X"].shape[1])


ADAPTER = Adapter(
    title="k-means++ seeding",
    candidates=partial(parts_in, pattern=_NAME, fallback=_PLAINER_NAME),
    name=_NAME + "|k_?means|centroid",
    tables=(_NO_START, CLUSTERING),
    standard=(Role.X, Role.K, Role.GENERATOR),
    signature="(X, k, rng) -> centers",
    usual=(Role.X, Role.K, Role.GENERATOR),
    sample=_sample,
    is_formed=_is_formed,
    read=_read,
)
