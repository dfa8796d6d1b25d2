"""Reading AdaBoost: where its alphas are, and how to ask each hypothesis."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import Call
from proofs.empirical.adapting.candidates import algorithms_in, routine_of
from proofs.empirical.adapting.classifying import FORMS, PREDICTS, predictions, predictor_of
from proofs.empirical.adapting.places import Floats, Found, Place, at, items_of, replaced, written
from proofs.empirical.adapting.probing import Adapter, Probe
from proofs.empirical.adapting.readings import Adapted, Inputs, Lack, Reading, data_values
from proofs.empirical.adapting.roles import COUNT, Names, Role, roles_of
from proofs.empirical.adapting.scripts import Script

_NAME = r"ada_?boost|(?<!gradient_)(?<!xg)boost|samme"
_PARAMETERS: Names = {
    rf"({COUNT}|max_?)?(weak_?|base_?)?(estimators|clfs?|classifiers|learners|stumps|trees|models|hypotheses)"
    rf"|{COUNT}(weak|base|est|learner|classifier|boost|stump|tree)\w*|m|k|b": (Role.ITERATIONS,),
    r"\w*(lr|rate|eta|shrinkage)": (Role.RATE,),
    r"eps\w*|\w*(tol|thresh)\w*|\w*steps": (),
}
_ALPHAS, _VOTES = r"alph|alfa|say", r"weight|coef|beta|vote|importance|influence|^a$"
_ROUNDS = 4

_Ensemble = list[tuple[Any, Callable[[Any], Any]]]


@dataclass(frozen=True)
class _Members:
    """Each hypothesis is a function, or has a method that predicts."""

    place: Place

    def ask(self, script: Script, outcome: Any, alphas: Place, t: int) -> Callable[[Any], Any]:
        member = items_of(at(outcome, self.place))[t]
        return getattr(member, name) if (name := predictor_of(member)) else member  # type: ignore[no-any-return]

    def __str__(self) -> str:
        return f"the hypotheses are {written(self.place)}"


@dataclass(frozen=True)
class _Vote:
    """The ensemble's own prediction, with one alpha set to 1 and the rest to 0, is that of one hypothesis.

    `name` is a method of the model or, with `arguments`, a function. None among those stands for the data.
    """

    name: str
    arguments: tuple[Place | None, ...] = ()

    def ask(self, script: Script, outcome: Any, alphas: Place, t: int) -> Callable[[Any], Any]:
        alone = replaced(outcome, alphas, np.eye(len(at(outcome, alphas)))[t].tolist())
        if not self.arguments:
            return getattr(alone["model"], self.name)  # type: ignore[no-any-return]
        function = script.namespace[self.name]
        return lambda X: function(*(X if place is None else at(alone, place) for place in self.arguments))

    def __str__(self) -> str:
        return f"each hypothesis is {'model.' * (not self.arguments)}{self.name} with only its own alpha"


@dataclass(frozen=True, kw_only=True)
class _Reading(Adapted):
    alphas: Place
    hypotheses: _Members | _Vote
    is_doubled: bool = False

    def notes(self) -> list[str]:
        return [f"the alphas are {'half of ' * self.is_doubled}{written(self.alphas)}", str(self.hypotheses)]

    def result(self, script: Script, inputs: Inputs, seed: int) -> Any:
        values = _values(inputs, self.labels(inputs["y"]), self.call)
        ensemble = self.ensemble_in(script, self.call.run(script, values, seed), inputs["X"])
        return ensemble[: inputs["rounds"]] if Lack.ITERATIONS in self.lacks else ensemble

    def ensemble_in(self, script: Script, outcome: Any, X: Floats) -> _Ensemble:
        alphas, ensemble = items_of(at(outcome, self.alphas)), _Ensemble()
        if isinstance(self.hypotheses, _Members):  # room may have been made for rounds that were not run
            alphas = alphas[: sum(h is not None for h in items_of(at(outcome, self.hypotheses.place)))]
        for t, alpha in enumerate(alphas):
            answers = predictions(self.hypotheses.ask(script, outcome, self.alphas, t), X, self.call.form)
            signs = np.where(answers == 0, -1, answers) if self.has_labels_0_and_1 else answers
            ensemble.append((np.asarray(alpha, float) / (1 + self.is_doubled), partial(_constant, signs)))
        return ensemble


def _constant(signs: Floats, X: Floats) -> Floats:
    return signs


def _values(inputs: Inputs, y: Any, call: Call) -> dict[Role, Any]:
    X = inputs["X"]
    data = X if Role.Y in call.roles else np.column_stack([X, y])
    return data_values(X) | {Role.X: data, Role.Y: y, Role.ITERATIONS: inputs["rounds"]}


def _sample(features: int) -> Inputs:
    first = np.arange(13.0)
    X = np.column_stack([first, 5 * first % 7, 3 * first % 5])[:, :features]
    return {"X": X, "y": np.array([1, 1, 1, 1, -1, -1, -1, -1, -1, 1, 1, -1, -1]), "rounds": _ROUNDS}


def _alphas_in(found: list[Found], points: int) -> list[Found]:
    lists = [
        f
        for f in found
        if f.array is not None
        and f.array.squeeze().ndim == 1
        and f.array.size != points
        and -1 not in f.place
        if f.place[0] != "arguments"
    ]
    unnamed = [f for f in lists if f.place[0] == "returned" and f.array is not None and (f.array % 1).all()]
    offered = [f for f in lists if not f.is_inner]
    named = [f for f in offered if f.is_called(_ALPHAS)] or [f for f in offered if f.is_called(_VOTES)]
    likely = [f for f in unnamed if not f.is_called("err|loss|acc|thr")][:3]
    return named[:1] or [*likely, *[f for f in lists if f.is_inner and f.is_called(_ALPHAS)][:1]]


def _hypotheses_in(script: Script, outcome: Any, found: list[Found]) -> Iterator[_Members | _Vote]:
    for f in (f for f in found if f.place[0] != "arguments"):
        members = items_of(f.value) if isinstance(f.value, list | tuple | dict | np.ndarray) else []
        if members and f.array is None and (callable(members[0]) or predictor_of(members[0])):
            yield _Members(f.place)
    if outcome["model"] is not None:
        yield from (_Vote(name) for name in [predictor_of(outcome["model"])] if name)
        return
    parts: list[Place] = [f.place for f in found if f.place[0] == "returned" and len(f.place) <= 2]
    for name, function in script.namespace.items():
        if re.search(f"{PREDICTS}|pred", name.lower()) and hasattr(function, "__code__"):
            required = [p for p in routine_of("", function).parameters if p.default is p.empty]
            named = [position for position, p in enumerate(required) if roles_of(p.name) == (Role.X,)]
            for position in named[:1] or range(len(required)):
                for others in permutations(parts[:5], len(required) - 1):
                    yield _Vote(name, (*others[:position], None, *others[position:]))


def _read(probe: Probe, call: Call) -> tuple[list[Reading], bool]:
    inputs, first = _sample(2), list[Reading]()
    X, y = inputs["X"], inputs["y"]
    lacks = frozenset(() if Role.ITERATIONS in call.roles else [Lack.ITERATIONS])
    for has_labels_0_and_1 in False, True:
        labels = (y + 1) // 2 if has_labels_0_and_1 else y
        for outcome, found in probe.outcomes(call, _values(inputs, labels, call)):
            for alphas in _alphas_in(found, len(X)):
                for hypotheses in _hypotheses_in(probe.script, outcome, found):
                    reading = _Reading(
                        call=call,
                        lacks=lacks,
                        alphas=alphas.place,
                        hypotheses=hypotheses,
                        has_labels_0_and_1=has_labels_0_and_1,
                    )
                    for ensemble in probe.tried(call, partial(reading.ensemble_in, probe.script, outcome, X)):
                        if _is_formed(ensemble, inputs, probe) and all(
                            (abs(h(X)) == 1).all() for _, h in ensemble
                        ):
                            readings: list[Reading] = [reading, replace(reading, is_doubled=True)]
                            if _boosts(ensemble, X, y):
                                return readings, True
                            first = first or readings
    return first, False


def _boosts(ensemble: _Ensemble, X: Floats, y: Floats) -> bool:
    """Whether the first two alphas are those of their hypotheses, or twice those."""
    weights, ratios = np.full(len(y), 1 / len(y)), []
    for alpha, h in ensemble[:2]:
        error = weights[h(X) != y].sum() / weights.sum()
        due = np.log((1 - error) / error) / 2
        weights = weights * np.exp(-due * y * h(X))
        ratios.append(alpha.item() / due)
    return any(np.allclose(ratios, scale, atol=0.02) for scale in (1, 2))


def _is_formed(result: Any, inputs: Inputs, _: Probe) -> bool:
    are_pairs = isinstance(result, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in result
    )
    return are_pairs and bool(result) and all(callable(h) and not callable(alpha) for alpha, h in result)


ADAPTER = Adapter(
    title="AdaBoost",
    candidates=partial(algorithms_in, pattern=_NAME),
    name=_NAME,
    tables=(_PARAMETERS,),
    standard=(Role.X, Role.Y, Role.ITERATIONS),
    signature="(X, y, rounds) -> [(alpha, h), ...]",
    usual=(Role.X, Role.Y, Role.ITERATIONS),
    sample=_sample,
    is_formed=_is_formed,
    read=_read,
    forms=FORMS,
)
