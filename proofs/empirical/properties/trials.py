"""Trying a statement on the runs that Hypothesis generates, and shrinking one that disagrees."""

import sys
import threading
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from hypothesis.errors import FlakyFailure, UnsatisfiedAssumption
from hypothesis.strategies import SearchStrategy

from proofs.catalogue import registry
from proofs.catalogue.occam import enough_examples
from proofs.empirical.generating import Stop, search
from proofs.empirical.properties.observation import Discrepancy, Observation, reaches_conclusion
from proofs.notation import Statement
from proofs.tactics import Lemma

TOLERANCE = 1e-12

_RUNS_FOR_EACH_TRIAL, _LEAST_RUNS = 4, 60
_SHRINKING_RUNS = 300

Observer = Callable[[Any], Iterable[Observation | Mapping[str, Any]]]


@dataclass(frozen=True)
class Binding:
    """Ties a claim to running code, in a catalogue's `BINDINGS`. The fields are as in `check_runs`."""

    inputs: SearchStrategy[Any]
    observe: Observer
    tolerance: float | None = TOLERANCE
    unpromised: Collection[str] = ()


@dataclass(frozen=True)
class Tally:
    """`reached` counts the runs that confirmed the conclusion. `problem` is empty if the statement passed."""

    reached: int
    problem: str = ""
    cause: Exception | None = None


class _Quiet:
    """Ignores RuntimeWarning. The filters belong to the process, so the last thread out restores them."""

    def __init__(self) -> None:
        self._lock, self._stack, self._inside = threading.Lock(), ExitStack(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._stack.enter_context(warnings.catch_warnings(action="ignore", category=RuntimeWarning))
            self._inside += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._stack.close()


_QUIET = _Quiet()


def run_trials(
    statement: Statement, binding: Binding, trials: int, seed: int = 0, shrink: bool = True
) -> Tally:
    tried = reached = 0
    failure: tuple[str, Exception] | None = None
    runs_left = _SHRINKING_RUNS if shrink else 0

    def disagrees(given: Any) -> bool:
        nonlocal tried, reached, failure, runs_left
        runs_left -= failure is not None
        if runs_left < 0 or reached == trials:
            raise Stop
        shown = _shown(given)  # before the code can change it
        try:
            confirmed = _confirms(statement, binding, given)
        except UnsatisfiedAssumption:
            confirmed = False
        except Exception as error:
            failure = shown, error
            return True
        if failure is None:
            tried, reached = tried + 1, reached + confirmed
        return False

    # The inputs are degenerate on purpose, so warnings about them are no news. `failure` tells of flakiness.
    with _QUIET, suppress(FlakyFailure):
        search(binding.inputs, disagrees, max(_RUNS_FOR_EACH_TRIAL * trials, _LEAST_RUNS), seed)
    if failure is not None:
        shown, error = failure
        kind = "" if isinstance(error, Discrepancy) else f"{type(error).__name__}: "
        return Tally(reached, f"{kind}{error}; the input is {shown}", error)
    if reached < trials:
        return Tally(reached, f"only {reached} of {tried} runs reached the conclusion, and {trials} must")
    return Tally(reached)


def _confirms(statement: Statement, binding: Binding, given: Any) -> bool:
    observed = binding.observe(given)
    if observed is None or isinstance(observed, Observation | Mapping):
        raise TypeError("observe must yield its observations, or return a list of them")
    observations = (seen if isinstance(seen, Observation) else Observation(seen) for seen in observed)
    return (
        sum(reaches_conclusion(statement, o, binding.tolerance, binding.unpromised) for o in observations) > 0
    )


def _shown(given: Any) -> str:
    with np.printoptions(
        threshold=sys.maxsize, formatter={"all": lambda entry: repr(np.asarray(entry).item())}
    ):
        return " ".join(repr(given).split())


def check_runs(
    statement: Statement | Lemma | str,
    inputs: SearchStrategy[Any],
    observe: Observer,
    *,
    trials: int = 50,
    seed: int = 0,
    tolerance: float | None = TOLERANCE,
    unpromised: Collection[str] = (),
) -> None:
    """Test code against a statement. A failure is an AssertionError that gives the smallest input found.

    Args:
        statement: a `Statement`, a `theorem`, a `claim`, or the id of a claim of the catalogue.
        inputs: a Hypothesis strategy.
        observe: runs the code on one input, and yields dicts of values by symbol name, or Observations.
        trials: how many runs must reach the conclusion.
        tolerance: how far each float may be off, as a share of its size. None is exact arithmetic.
        unpromised: names of symbols or definitions. A false hypothesis that mentions one of them skips
            the observation; any other false hypothesis is a failure.
    """
    __tracebackhide__ = True
    if not isinstance(inputs, SearchStrategy):
        raise TypeError(f"inputs must be a Hypothesis strategy, not {inputs!r}")
    statement = _catalogued(statement, Binding(inputs, observe)) if isinstance(statement, str) else statement
    statement = statement.statement if isinstance(statement, Lemma) else statement
    if not isinstance(statement, Statement):
        raise TypeError(f"expected a Statement, a theorem or a claim's id, not {statement!r}")
    if not isinstance(trials, int) or trials < 1:
        raise ValueError(f"trials must be a whole number of at least 1, not {trials!r}")
    if tolerance is not None and not 0 <= tolerance < 1:
        raise ValueError(f"tolerance must be None, or at least 0 and below 1, not {tolerance!r}")
    unpromised = unpromised.split() if isinstance(unpromised, str) else unpromised
    names = [d.name for d in statement.declarations] + [d.name for d in statement.definitions]
    if strangers := [name for name in unpromised if name not in names]:
        raise ValueError(f"the statement has no {', '.join(strangers)}: its names are {', '.join(names)}")

    tally = run_trials(statement, Binding(inputs, observe, tolerance, unpromised), trials, seed)
    if tally.problem:
        raise Discrepancy(tally.problem) from (None if isinstance(tally.cause, Discrepancy) else tally.cause)


def _catalogued(name: str, binding: Binding) -> Statement:
    """Runs that give Occam's bound no sample test its count of examples."""
    ids = [entry.id for entry in registry.select([name]) if entry.id in registry.claims()]
    if len(ids) != 1:
        raise ValueError(f"{name!r} must name one theorem, but names {', '.join(ids) or 'none'}")
    if ids == ["learning.occam"] and "x" not in _names_given(binding):
        return enough_examples.statement
    return registry.claims()[ids[0]].statement


def _names_given(binding: Binding) -> set[str]:
    """Those of the first observation. An error in the code is left for the trials to report."""
    names: set[str] = set()

    def looks(given: Any) -> bool:
        with suppress(Exception):
            first = next(iter(binding.observe(given)))
            names.update(first.values if isinstance(first, Observation) else first)
        if names:
            raise Stop
        return False

    search(binding.inputs, looks, _LEAST_RUNS, 0)
    return names
