"""Reading K-means: with a start or with k, and giving centres, labels or lists of members."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import Call, Form
from proofs.empirical.adapting.candidates import Tier, algorithms_in, is_one_step
from proofs.empirical.adapting.places import Floats, Found, Place, at, items_of, numbers_in, written
from proofs.empirical.adapting.probing import Adapter, Probe, groups
from proofs.empirical.adapting.readings import Adapted, Inputs, Lack, Reading, data_values
from proofs.empirical.adapting.roles import CLUSTERING, Role

_NAME = r"k_?means?|lloyd|k_?medias|k_?moyennes"
CENTERS = r"cent|mean|^mus?$|proto|^c$|seed"
_ENOUGH_ITERATIONS, _MOST_CLUSTERS = 40, 8


class _Gives(Enum):
    CENTERS = "the centres are"
    LABELS = "the centres are the means of the clusters, whose labels are"
    MEMBERS = "the centres are the means of the clusters, whose members are"


@dataclass(frozen=True, kw_only=True)
class _Reading(Adapted):
    place: Place
    gives: _Gives
    is_one_step: bool = False

    def notes(self) -> list[str]:
        return [f"{self.gives.value} {written(self.place)}", "it is one iteration" * self.is_one_step]

    def result(self, script: Any, inputs: Inputs, seed: int) -> Any:
        centers = inputs.get("centers")
        for _ in range(inputs["n_iter"] if self.is_one_step else 1):
            outcome = self.call.run(script, _values({**inputs, "centers": centers}), seed)
            centers = self.centers_in(at(outcome, self.place), inputs["X"])
        return centers

    def centers_in(self, value: Any, X: Floats) -> Any:
        if self.gives is _Gives.CENTERS:
            return rows_in(value, X.shape[1], self.call.form)
        with suppress(TypeError, ValueError, IndexError):
            return np.array([members.mean(axis=0) for members in _clusters(value, X, self.gives)])
        return value

    def fits(self, result: Any, inputs: Inputs) -> bool:
        has_width = isinstance(result, np.ndarray) and result.shape[1:] == inputs["X"].shape[1:]
        return has_width and len(result) <= inputs.get("k", len(result))


def rows_in(value: Any, features: int, form: Form) -> Any:
    """What is no matrix is left as it is, for the audit to say so."""
    if (array := numbers_in(value)) is None:
        return value
    array = array.T if form is Form.COLUMNS else array
    return array.reshape(-1, features) if array.ndim < 2 and not array.size % features else array


def _clusters(value: Any, X: Floats, gives: _Gives) -> list[Floats]:
    if gives is _Gives.LABELS:
        labels = np.ravel(items_of(value))
        return [X[labels == label] for label in np.unique(labels)]
    members = [np.array(list(m) if isinstance(m, set) else m) for m in items_of(value) if len(m)]
    are_indices = all(m.ndim == 1 and m.dtype.kind == "i" for m in members)
    return [X[m] if are_indices else m.reshape(len(m), X.shape[1]).astype(float) for m in members]


def _values(inputs: Inputs) -> dict[Role, Any]:
    start = inputs.get("centers")
    return data_values(inputs["X"]) | {
        Role.K: inputs["k"] if start is None else len(start),
        Role.CENTERS: start,
        Role.Y: np.zeros(len(inputs["X"]), dtype=int),
        Role.ITERATIONS: inputs.get("n_iter", _ENOUGH_ITERATIONS),
    }


def sample(features: int) -> Inputs:
    X, middles = groups(features, (6, 7, 10), 0.8)
    return {"X": X, "centers": middles + 1, "n_iter": _ENOUGH_ITERATIONS}


def has_converged(X: Floats, centers: Any) -> bool:
    if not isinstance(centers, np.ndarray) or centers.shape[1:] != X.shape[1:]:
        return False
    labels = ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
    used = set(labels)
    return len(used) > 1 and all(
        np.allclose(X[labels == k].mean(axis=0), centers[k], atol=0.05) for k in used
    )


def _kinds_of_result(found: list[Found], call: Call, inputs: Inputs) -> Iterator[tuple[Found, _Gives]]:
    X, start = inputs["X"], inputs["centers"]
    is_told_k = bool(call.roles & {Role.K, Role.CENTERS})
    counts = (len(start),) if is_told_k else range(2, _MOST_CLUSTERS + 1)
    shapes = [(k, X.shape[1])[:: -1 if call.form is Form.COLUMNS else 1] for k in counts]
    matrices = [f for f in found if any(f.has_shape(*shape) for shape in shapes)]
    # The first member of each cluster has the shape of the centres too.
    matrices = [
        f for f in matrices if f.is_called(CENTERS) or not (f.is_called("sum|total") or None in f.place)
    ]
    matrices.sort(key=lambda f: not f.is_called(CENTERS))
    is_unmoved = [np.array_equal(rows_in(f.value, X.shape[1], call.form), start) for f in matrices]
    moved = [f for f, is_so in zip(matrices, is_unmoved, strict=True) if not is_so]
    yield from ((f, _Gives.CENTERS) for f in sorted(moved, key=_rank) if f.place[0] != "variables")
    for f in (f for f in found if not f.is_inner):
        if f.has_shape(len(X)) and f.array is not None and not (f.array % 1).any():
            yield from [(f, _Gives.LABELS)] * (len(np.unique(f.array)) <= counts[-1])
        elif f.array is None:
            with suppress(Exception):
                members = _clusters(f.value, X, _Gives.MEMBERS)
                yield from [(f, _Gives.MEMBERS)] * (sum(map(len, members)) == len(X) > len(members))
    yield from ((f, _Gives.CENTERS) for f in matrices if not f.is_inner)
    yield from ((f, _Gives.CENTERS) for f in moved if f.is_called(CENTERS))


def _rank(found: Found) -> int:
    return ("returned", "model", "arguments", "variables").index(str(found.place[0]))


def _read(probe: Probe, call: Call) -> tuple[list[Reading], bool]:
    inputs, first = sample(2), list[Reading]()
    for _, found in probe.outcomes(call, _values(inputs), seeds=4):
        for value, gives in _kinds_of_result(found, call, inputs):
            reading = _Reading(call=call, place=value.place, gives=gives)
            centers = reading.centers_in(value.value, inputs["X"])
            reading = _with_lacks(reading, len(centers))
            if (
                Lack.START not in reading.lacks
                and _is_optional(probe, call)
                and _ignores_start(probe, reading)
            ):
                return [], False
            if gives is not _Gives.CENTERS and _only_assigns(probe, reading):
                return [], False
            if has_converged(inputs["X"], centers):
                return [reading], True
            is_telling = gives is _Gives.CENTERS or probe.candidate.tier is Tier.NAMED
            first = first or [reading] * is_telling
            break
    return first, False


def _with_lacks(reading: _Reading, count: int) -> _Reading:
    roles = reading.call.roles
    has_centers = reading.gives is _Gives.CENTERS and reading.place[0] != "variables"
    is_a_step = Role.CENTERS in roles and Role.ITERATIONS not in roles and is_one_step(reading.call.name)
    lacks = {
        Lack.START: Role.CENTERS not in roles,
        Lack.ITERATIONS: Role.ITERATIONS not in roles and not (is_a_step and has_centers),
        Lack.CENTERS: not has_centers,
    }
    return replace(
        reading,
        lacks=frozenset(lack for lack, is_so in lacks.items() if is_so),
        clusters=None if roles & {Role.K, Role.CENTERS} else count,
        is_one_step=is_a_step and has_centers,
    )


def _only_assigns(probe: Probe, reading: _Reading) -> bool:
    """As a helper does, whose labels are those of the nearest of the centres that it is given."""
    if Lack.START in reading.lacks or Lack.ITERATIONS not in reading.lacks:
        return False
    X = sample(2)["X"]
    start = X[X[:, 0].argsort()[-3:]]
    nearest = _clusters(((X[:, None] - start) ** 2).sum(axis=2).argmin(axis=1), X, _Gives.LABELS)
    means = [members.mean(axis=0) for members in nearest]
    return any(np.array_equal(result, means) for result in probe.results(reading, {"X": X, "centers": start}))


def _is_optional(probe: Probe, call: Call) -> bool:
    names = {a.name for step in call.steps for a in step.arguments if a.role is Role.CENTERS}
    parameters = (p for routine in probe.candidate.routines for p in routine.parameters)
    return all(p.default is not p.empty for p in parameters if p.name in names)


def _ignores_start(probe: Probe, reading: _Reading) -> bool:
    """As where `init` is one of a few words, and anything else means the last of them."""
    inputs = {**sample(2), "n_iter": 2}
    X = inputs["X"]
    starts = inputs["centers"], X[X[:, 0].argsort()[-3:]]
    results = [result for start in starts for result in probe.results(reading, inputs | {"centers": start})]
    return len(results) == 2 and np.array_equal(results[0], results[1])


def _is_formed(result: Any, inputs: Inputs, _: Probe) -> bool:
    array = None if isinstance(result, dict) else numbers_in(result)
    return array is not None and array.shape == inputs["centers"].shape


ADAPTER = Adapter(
    title="K-means",
    candidates=partial(algorithms_in, pattern=_NAME),
    name=_NAME + "|centroid",
    tables=(CLUSTERING,),
    standard=(Role.X, Role.CENTERS, Role.ITERATIONS),
    signature="(X, centers, n_iter) -> centers",
    usual=(Role.X, Role.K, Role.CENTERS, Role.ITERATIONS),
    sample=sample,
    is_formed=_is_formed,
    read=_read,
    with_k=lambda features, k: {"X": sample(features)["X"], "k": k},
)
