"""Trying a function on the inputs that Hypothesis generates, and shrinking those that break a claim."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from proofs.empirical.audit.findings import as_data
from proofs.empirical.audit.kind import RETURNS, WELL_FORMED, Family, Fault, Inputs, Kind, Verdicts
from proofs.empirical.audit.program import Program
from proofs.empirical.generating import Stop, search

# The work is fixed by counts. These seconds are only an outer stop, for slow functions.
_SURVEY_SECONDS = 8.5
_SHRINK_SECONDS = 4.0
_REPEAT_SECONDS = 1.0
_LEAST_INPUTS, _MAX_REPEATS = 2, 30
_LEAST_FOR_A_HABIT, _LEAST_FOR_A_PREMISE = 12, 40
# Once a function has looped endlessly, a call for shrinking gets this fraction of the time limit.
_HURRY = 1 / 30


@dataclass(frozen=True)
class Trial:
    inputs: Inputs
    verdicts: Verdicts
    late: bool = False


class Search:
    """`tested` counts the inputs that put each claim to the test."""

    def __init__(self, kind: Kind, program: Program, seed: int, harsh: bool) -> None:
        self.kind, self.program, self.seed, self.harsh = kind, program, seed, harsh
        self.inputs = 0
        self.tested: Counter[str] = Counter()
        self.cut_short = False
        self._broken: Counter[str] = Counter()
        self._first: dict[str, tuple[Family, Trial]] = {}
        # Hypothesis needs the same answer for the same input, which a random function might not give.
        self._trials: dict[str, Trial] = {}
        self._deadline = float("inf")
        self._is_over = False

    def shrink(self, broken: list[str]) -> dict[str, Trial]:
        """The smallest failing trial found for each claim that the survey broke."""
        end = self.program.clock() + _SHRINK_SECONDS
        smallest = {}
        for done, claim in enumerate(broken):
            self._share_time(end, len(broken) - done)
            smallest[claim] = self._shrink(claim, *self._first[claim])
        return smallest

    def run_on(self, inputs: Inputs) -> dict[str, Trial]:
        """The same for one input. It is tried many times, since a function may be random or keep state."""
        end, trials = self.program.clock() + _REPEAT_SECONDS, []
        inconclusive = {*self.kind.habits, *self.kind.premises.values()}
        for repeat in range(_MAX_REPEATS):
            trials.append(trial := self._examine(inputs, repeat=repeat))
            fails = any(trial.verdicts[claim] for claim in trial.verdicts.keys() - inconclusive)
            if fails or (repeat and self.program.clock() > end):
                break
        self.inputs = 1
        self.tested.update({claim for trial in trials for claim in trial.verdicts})
        return {
            claim: trials[-1]
            for claim in self.tested.keys() - self.kind.premises.values()
            if all(
                trial.verdicts.get(claim) for trial in (trials if claim in self.kind.habits else trials[-1:])
            )
        }

    def survey(self, *, until_broken: bool = False) -> list[str]:
        """Try all the inputs, and return the claims that break."""
        families = self.kind.benign + (self.kind.harsh if self.harsh else ())
        end = self.program.clock() + _SURVEY_SECONDS * len(families) / len(self.kind.benign)
        for done, family in enumerate(families):
            if not self._is_over:
                self._share_time(end, len(families) - done)
                self._survey(family, until_broken)
        for claim in self.kind.habits:
            if claim == RETURNS and claim in self._first and self._first[RETURNS][1].late:
                continue
            always = self._broken[claim] >= self.kind.habit_share * self.tested[claim]
            if always and self.tested[claim] < _LEAST_FOR_A_HABIT:
                del self.tested[claim]
            if not always or claim not in self.tested:
                self._first.pop(claim, None)
        for claim, premise in self.kind.premises.items():
            if self._first.pop(premise, None) or self.tested[premise] < _LEAST_FOR_A_PREMISE:
                del self.tested[claim]
                self._first.pop(claim, None)
        return list(self._first)

    def _share_time(self, end: float, shares: int) -> None:
        """The next job may take nearly three times its share of the time that is left."""
        now = self.program.clock()
        self._deadline = now + (end - now) * 3 / (shares + 2)

    def _survey(self, family: Family, until_broken: bool) -> None:
        before, kind = self.inputs, self.kind
        undecided = {*kind.habits, *kind.premises, *kind.premises.values()}

        def record(inputs: Inputs) -> bool:
            if _key(inputs) in self._trials:
                return False
            if self.inputs - before >= _LEAST_INPUTS and self.program.clock() > self._deadline:
                self.cut_short = True
                raise Stop
            trial = self._trials[_key(inputs)] = self._examine(inputs)
            self.inputs += 1
            self.tested.update(trial.verdicts.keys())
            for claim in filter(trial.verdicts.get, trial.verdicts):
                self._broken[claim] += 1
                self._first.setdefault(claim, (family, trial))
            if trial.late:
                self._first[RETURNS] = family, trial
            decided = self._first.keys() - undecided
            self._is_over = trial.late or RETURNS in decided or bool(until_broken and decided)
            if self._is_over:
                raise Stop
            return False

        self._find(family, record)

    def _shrink(self, claim: str, family: Family, first: Trial) -> Trial:
        """With the same seed, Hypothesis comes to `first` again, and goes on from there."""
        smallest = first
        hangs = any(trial.late for _, trial in self._first.values())
        limit = self.program.timeout * _HURRY if hangs else None

        def breaks(inputs: Inputs) -> bool:
            nonlocal smallest
            if (key := _key(inputs)) not in self._trials:
                if self.program.clock() > self._deadline:
                    raise Stop
                self._trials[key] = self._examine(inputs, limit)
            trial = self._trials[key]
            if fails := trial.verdicts.get(claim) is not None and trial.late == first.late:
                smallest = trial
            return fails

        # Hypothesis seldom finds that a whole feature can go, so it leaves some of the time for that.
        end = self._deadline
        self._deadline -= (end - self.program.clock()) / 3
        self._find(family, breaks)
        self._deadline = end
        with suppress(Stop), np.errstate(all="ignore"):
            while any(map(breaks, filter(self.kind.admits, _cuts(self.kind.parameters, smallest.inputs)))):
                pass
        if first.late and smallest is not first:
            # A hurried call may only have been slow, and an interrupted one may have left a mess.
            self.program.stop()
            smallest = self._examine(smallest.inputs, self.program.patience())
        return smallest if smallest.verdicts.get(claim) else first

    def _find(self, family: Family, condition: Callable[[Inputs], bool]) -> None:
        find(family, self.seed, condition)

    def _examine(self, inputs: Inputs, limit: float | None = None, repeat: int = 0) -> Trial:
        seeds, calls = Random(f"{self.seed} {repeat} {zlib.crc32(_key(inputs).encode())}"), 0

        def call(arguments: Inputs, times: int = 1) -> list[Any]:
            nonlocal calls
            results: list[Any] = []
            while len(results) < times and not (calls and self.program.clock() > self._deadline):
                # Batches grow, so that a slow function overruns the deadline by little.
                batch = [seeds.getrandbits(32) for _ in range(min(times - len(results), calls + 1, 250))]
                results += self.program.run(arguments, batch, limit)
                calls += len(batch)
            self.cut_short |= len(results) < times and not self._first
            return results

        verdicts: Verdicts = {RETURNS: None}
        try:
            with np.errstate(all="ignore"):
                verdicts |= {WELL_FORMED: None} | self.kind.examine(inputs, call, self.harsh)
            return Trial(
                inputs, {c: verdict for c, verdict in verdicts.items() if c not in self.kind.untested}
            )
        except Fault as fault:
            return Trial(inputs, verdicts | {fault.claim: fault.breach}, fault.late)


def find(family: Family, seed: int, condition: Callable[[Inputs], bool]) -> None:
    """Generate inputs until one meets the condition, and shrink it."""
    with np.errstate(all="ignore"):
        search(family.inputs, condition, family.count, seed)


def _cuts(parameters: Mapping[str, str], inputs: Inputs) -> Iterator[Inputs]:
    """The input without some of its features, centres or points, or with a smaller count."""
    sizes = {
        axis: size
        for name, axes in parameters.items()
        for axis, size in zip(axes, np.shape(inputs[name]), strict=True)
    }
    for axis, size in sorted(sizes.items()):
        for halvings in range(1, size.bit_length()):
            for start in range(0, size, width := size >> halvings):
                cut = dict(inputs)
                for name, axes in parameters.items():
                    for place in (place for place, letter in enumerate(axes) if letter == axis):
                        cut[name] = np.delete(cut[name], slice(start, start + width), axis=place)
                yield cut
    for name, axes in parameters.items():
        if not axes and name != "runs":
            yield from (inputs | {name: count} for count in range(1, inputs[name]))


def _key(inputs: Inputs) -> str:
    return repr(as_data(inputs))
