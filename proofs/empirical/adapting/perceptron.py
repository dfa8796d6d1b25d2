"""Reading a perceptron: where its weights, bias and count are, and which labels it takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import PAIRED, Call
from proofs.empirical.adapting.candidates import algorithms_in, is_called_by_another
from proofs.empirical.adapting.classifying import FORMS, label_codings, predictions, predictor_of
from proofs.empirical.adapting.places import Floats, Found, Place, array_at, numbers_in, written
from proofs.empirical.adapting.probing import Adapter, Probe
from proofs.empirical.adapting.readings import Adapted, Inputs, Lack, Reading, data_values
from proofs.empirical.adapting.roles import FIRST, Names, Role
from proofs.empirical.adapting.top_level import LOOP

_NAME = r"percept|(^|_)pla(_|$)|rosenblatt"
_PARAMETERS: Names = {
    r"\w*(lr|rate|eta|alpha)0?|step(_size)?|r|l|c|mu|gamma": (Role.RATE,),
    rf"({FIRST})?(w|weights?|theta|params|coefs?)(_?(0|init\w*|vec\w*))?": (Role.ZEROS, Role.ZEROS_WITH_BIAS),
    rf"({FIRST})?(b|bias)(_?(0|init\w*))?|lam\w*|reg\w*|l2\w*": (Role.ZERO,),
    r"t|d": (Role.Y, Role.ITERATIONS, Role.COLUMNS),
    r"threshold|limit": (Role.ITERATIONS, Role.ZERO),
}
_WEIGHTS, _BIAS = r"^w|weight|theta|coef|beta|param", r"^(b|w_?0|theta_?0)$|bias|intercept|offset|^b_|thresh"
_UPDATES, _NO_UPDATES = (
    r"update|mistake|correction",
    r"epoch|iter|pass|loss|cost|acc|err|hist|rate|conver|step",
)
# Most code has no early stop, so the many epochs are only asked for where the few do not do.
_EPOCHS = 40, 2000


class _Bias(Enum):
    APART = "w is {weights} and b is {bias}"
    THRESHOLD = "w is {weights} and −b is {bias}"
    FIRST = "(b, w) is {weights}"
    LAST = "(w, b) is {weights}"
    FED = "X gets a first column of ones, and (b, w) is {weights}"
    UNSEEN = "only the predictions of model.{predictor} are seen"


@dataclass(frozen=True, kw_only=True)
class _Reading(Adapted):
    layout: _Bias
    weights: Place = ("returned",)
    bias: Place = ("returned",)
    count: Place | None = None
    predictor: str = ""

    def notes(self) -> list[str]:
        where = {"weights": written(self.weights), "bias": written(self.bias), "predictor": self.predictor}
        return [
            "the label is the last column of X"
            * (Role.Y not in self.call.roles and self.call.form not in PAIRED),
            self.layout.value.format(**where),
            f"n_updates is {written(self.count)}" if self.count else "",
        ]

    def values(self, inputs: Inputs, epochs: int) -> dict[Role, Any]:
        X, y = inputs["X"], self.labels(inputs["y"])
        X = np.column_stack([np.ones(len(X)), X]) if self.layout is _Bias.FED else X
        zeros = {Role.ZEROS: np.zeros(X.shape[1]), Role.ZEROS_WITH_BIAS: np.zeros(X.shape[1] + 1)}
        data = X if Role.Y in self.call.roles else np.column_stack([X, y])
        return data_values(X) | zeros | {Role.X: data, Role.Y: y, Role.ITERATIONS: epochs}

    def result(self, script: Any, inputs: Inputs, seed: int) -> Any:
        """(w, b, n_updates), or else the predictions."""
        for epochs in _EPOCHS[: 2 if Role.ITERATIONS in self.call.roles else 1]:
            result = self.result_in(self.call.run(script, self.values(inputs, epochs), seed), inputs["X"])
            if self.separates(result, inputs, strictly=True):
                break
        return result

    def result_in(self, outcome: Any, X: Floats) -> Any:
        if self.layout is _Bias.UNSEEN:
            predict = getattr(outcome["model"], self.predictor)
            return np.where(predictions(predict, X, self.call.form) > 0, 1, -1)
        w, count = array_at(outcome, self.weights), array_at(outcome, self.count) if self.count else None
        if not isinstance(w, np.ndarray) or not w.size:
            return w, 0, count
        w = w.ravel()
        match self.layout:
            case _Bias.FIRST | _Bias.FED:
                return w[1:], w[0], count
            case _Bias.LAST:
                return w[:-1], w[-1], count
        b = array_at(outcome, self.bias)
        return w, -b if self.layout is _Bias.THRESHOLD and isinstance(b, np.ndarray) else b, count

    def separates(self, result: Any, inputs: Inputs, *, strictly: bool = False) -> bool:
        X, y = inputs["X"], inputs["y"]
        if self.layout is _Bias.UNSEEN:
            return bool((result == y).all())
        if not self.fits(result, inputs) or (b := numbers_in(result[1])) is None or b.size != 1:
            return False
        margins = y * (X @ result[0] + b.item())
        return bool(
            (margins > 0).all() or (not strictly and (margins >= 0).all() and len(set(y[margins == 0])) < 2)
        )

    def fits(self, result: Any, inputs: Inputs) -> bool:
        return self.layout is _Bias.UNSEEN or np.shape(result[0]) == inputs["X"].shape[1:]


def _sample(features: int) -> Inputs:
    """A plane through the origin separates it, so that code without a bias ends."""
    X = np.array([[2, 1, 1], [-2, -1, 0], [3, -1, 0], [-3, 1, 1], [1, 2, -1], [-1, -2, 2], [4, 0, 1]], float)
    return {"X": X[:, :features], "y": np.sign(X[:, 0]).astype(int)}


def _needing_a_bias() -> Inputs:
    X = np.array([[0.5, 0], [3, 0], [1, 0], [4, 0], [-1, 0], [0, 0], [3.5, 0]])
    return {"X": X, "y": np.where(X[:, 0] > 2, 1, -1)}


def _layouts(base: _Reading, outcome: Any, found: list[Found]) -> Iterator[_Reading]:
    vectors = [f for f in found if f.has_shape(2) or f.has_shape(3)]
    named = [f for f in vectors if f.is_called(_WEIGHTS)]
    returned = [f for f in vectors if f.place[0] == "returned" and -1 not in f.place]
    returned = [f for f in returned if not f.is_called(_NO_UPDATES)]
    vectors = [f for f in named if not f.is_inner] or returned or named
    is_inner = bool(vectors) and vectors[0].is_inner
    numbers = [f for f in found if f.has_shape() and -1 not in f.place and (is_inner or not f.is_inner)]
    numbers = [f for f in numbers if f.place[0] != "arguments"]
    biases = [f for f in numbers if f.is_called(_BIAS)]
    unnamed = [
        f for f in numbers if f.place[0] == "returned" and not f.is_called(f"{_UPDATES}|{_NO_UPDATES}")
    ]
    offered = [f for f in numbers if not f.is_inner and not base.call.name.startswith(LOOP)]
    counts = [f.place for f in offered if f.is_called(_UPDATES) and not f.is_called("max|epoch|last|this")]
    for weights in vectors[:1]:
        reading = replace(base, weights=weights.place, count=next(iter(counts), None))
        if weights.has_shape(3):
            yield from (replace(reading, layout=layout) for layout in (_Bias.FIRST, _Bias.LAST))
            continue
        for bias in (biases or unnamed)[:1]:
            yield replace(reading, layout=_Bias.APART, bias=bias.place)
            yield from [replace(reading, layout=_Bias.THRESHOLD, bias=bias.place)] * bias.is_called("thresh")
        if all(bias.is_called("thresh") for bias in biases):
            yield replace(reading, layout=_Bias.FED)
    if outcome["model"] is not None and (predictor := predictor_of(outcome["model"])):
        yield replace(base, predictor=predictor)


def _read(probe: Probe, call: Call) -> tuple[list[Reading], bool]:
    """A method that the class itself calls may be just one epoch."""
    readings, does_the_job = _read_as_it_is(probe, call)
    *first, last = call.steps
    if (
        readings
        and not does_the_job
        and is_called_by_another(probe.script.definitions[call.name], last.method)
    ):
        repeated = _read_as_it_is(probe, replace(call, steps=tuple(first), repeated=(last,)))
        return repeated if repeated[1] else (readings, False)
    return readings, does_the_job


def _read_as_it_is(probe: Probe, call: Call) -> tuple[list[Reading], bool]:
    """Code may never end on the wrong labels, so the less likely ones are only tried if they must be."""
    easy, biased = _sample(2), _needing_a_bias()
    first: list[_Reading] = []
    for has_labels_0_and_1 in label_codings(probe.candidate):
        base = _Reading(call=call, layout=_Bias.UNSEEN, has_labels_0_and_1=has_labels_0_and_1)
        for outcome, found in probe.outcomes(call, base.values(easy, _EPOCHS[0])):
            readings, right = [], []
            for reading in _layouts(base, outcome, found):
                results = probe.results(reading, biased)
                # Code that cannot take a column of ones was not written for one.
                readings += [reading] if results or reading.layout is not _Bias.FED or probe.late else []
                right += [
                    _with_lacks(reading, result) for result in results if reading.separates(result, biased)
                ]
            if right:
                return _with_other_labels(right), True
            first = first or [_with_lacks(reading, None) for reading in readings]
    return _with_other_labels(first), False


def _with_lacks(reading: _Reading, result: Any) -> _Reading:
    """The second feature of the trial is 0 throughout, so its weight stays where it started."""
    is_unseen = reading.layout is _Bias.UNSEEN
    starts_at_zero = not is_unseen and (result is None or result[0][1] == 0)
    lacks = {
        Lack.WEIGHTS: is_unseen,
        Lack.COUNT: reading.count is None,
        Lack.START: not is_unseen and not starts_at_zero,
        Lack.ITERATIONS: Role.ITERATIONS not in reading.call.roles,
    }
    return replace(reading, lacks=frozenset(lack for lack, is_so in lacks.items() if is_so))


def _with_other_labels(readings: list[_Reading]) -> list[Reading]:
    """No rival may test less than the first."""
    rivals = [reading for reading in readings if reading.lacks <= readings[0].lacks][:2]
    return [*rivals, *(replace(r, has_labels_0_and_1=not r.has_labels_0_and_1) for r in rivals)]


def _is_formed(result: Any, inputs: Inputs, probe: Probe) -> bool:
    names = [Found((), name.lower(), None, None) for name in probe.candidate.returned_names]
    if len(names) == 3 and names[2].is_called(_NO_UPDATES) and not names[2].is_called(_UPDATES):
        return False
    sizes = [None if (array := numbers_in(part)) is None else array.size for part in result]
    return isinstance(result, tuple | list) and sizes == [inputs["X"].shape[1], 1, 1]


ADAPTER = Adapter(
    title="the perceptron",
    candidates=partial(algorithms_in, pattern=_NAME),
    name=_NAME,
    tables=(_PARAMETERS,),
    standard=(Role.X, Role.Y),
    signature="(X, y) -> (w, b, n_updates)",
    usual=(Role.X, Role.Y, Role.COLUMNS, Role.ITERATIONS),
    sample=_sample,
    is_formed=_is_formed,
    read=_read,
    forms=FORMS,
)
