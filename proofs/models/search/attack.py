"""The ways to look for a counterexample at one choice of sizes. Floats and z3 propose; `check` decides."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from itertools import compress, islice, takewhile, zip_longest

import numpy as np

from proofs.models.checking import judge
from proofs.models.evaluation.structure import has_analysis
from proofs.models.instance import Instance, load
from proofs.models.numbers.truth import NoValue
from proofs.models.search.optimising import optimise
from proofs.models.search.probing import probes
from proofs.models.search.problem import Point, Problem
from proofs.models.search.sampling import Sampler
from proofs.models.search.shrinking import as_floats, as_rational, shrink, ugliness
from proofs.models.search.sizes import landmarks
from proofs.models.unrolled.graph import NO, Node
from proofs.models.unrolled.running import Floats, Program

_COSTLY = 1500  # a program that costs more gets no z3, and few exact checks
_MEASURED, _MAX_MEASURED = 7, 8  # points with a value, and points of one kind
_SOLVER_BUDGET = 20_000  # values come within a tenth of it; past it z3 works on without counting
_SOLVER_COST = 10_000
_DESCENT_WORK = 20_000


class Attack:
    """Each method returns a confirmed counterexample or None. `work` counts array operations and the like."""

    def __init__(self, problem: Problem) -> None:
        self.unsolved = problem
        self.problem = problem.with_equations_solved()
        self._trials: set[Hashable] = set()
        self._is_small = len(problem.values) <= 20 and self.problem.program.cost < _COSTLY
        self.witness: Instance | None = None
        self._found: tuple[Problem, Point] = problem, ()
        self._other_work = 0
        self._met: tuple[Floats, Floats] = np.empty((0, 0)), np.empty((0, 0))
        self._points: Floats = np.empty((0, 0))
        self._statuses: dict[tuple[bool, Point], str] = {}
        self._samplers: list[Sampler] = []

    @property
    def trials(self) -> int:
        return len(self._trials)

    @property
    def work(self) -> int:
        return (
            3 * self.problem.graph.steps + self._other_work + sum(sampler.work for sampler in self._samplers)
        )

    def glance(self, *, exact_trials: int = 0) -> Instance | None:
        """Plain values."""
        sampler = Sampler(self.problem, None)
        self._samplers.append(sampler)
        return self._judge(self.problem, sampler.repair(sampler.draw(100), 6_000), 2, exact_trials)

    def examples(self, count: int) -> list[Instance]:
        """Some of the latest points that met the constraints in floats, those with fewest ties first."""
        points, values = self._met
        ties = (np.diff(np.sort(np.abs(values), axis=0), axis=0, prepend=0) == 0).sum(axis=0)
        examples = []
        for column in np.argsort(ties, kind="stable")[:count]:
            with suppress(NoValue):
                examples.append(self.problem.instance(_as_point(points[:, column])))
        return examples

    def sample(self) -> Instance | None:
        """Extreme values too, then the same points moved to where the goal turns."""
        sampler, problem = self._thorough, self.problem
        self._points = sampler.repair(sampler.draw(max(60, 600 // (1 + len(problem.values) // 20))), 20_000)
        if found := self._judge(self.problem, self._points, 4, 2 * self._is_small):
            return found
        pushed = sampler.repair(self._points, sampler.work + 5_000, [problem.graph.negate(problem.goal)])
        return None if np.array_equal(pushed, self._points) else self._judge(self.problem, pushed, 4, 0)

    def probe(self) -> Instance | None:
        """Exact special values, and very plain ones that meet the equations by chance."""
        problem, points = self.problem, self._met[0]
        if points.size and (candidates := [*probes(problem, _as_point(points[:, -1]))]):
            slack, margin, _ = problem.measure(as_floats(candidates))
            # Floats cannot rule out what is too close to call, or what they cannot hold.
            is_open = ~((slack < -1e-9) | (margin > 1e-9))
            if found := self._confirm(problem, islice(compress(candidates, is_open), 12)):
                return found
        if problem.values == self.unsolved.values or not self._is_small:
            return None
        self._other_work += 10 * self.unsolved.program.cost
        return self._judge(self.unsolved, Sampler(self.unsolved, None).draw(3000, (2, 3, 4)), 2, 0)

    def descend(self) -> Instance | None:
        """Numeric optimisation, from the points of `sample`."""
        if not self._points.size and ((found := self.sample()) or not self._points.size):
            return found
        return self._judge(
            self.problem,
            optimise(self._thorough, self._points, self._thorough.work + _DESCENT_WORK),
            4,
            self._is_small,
        )

    def solve(self) -> Instance | None:
        from proofs.models.unrolled.smt import solve  # z3 is slow to load, and seldom needed

        problem = self.unsolved
        formulas = [*map(problem.graph.lift, [*problem.constraints, problem.graph.negate(problem.goal)])]
        if not problem.values or problem.program.cost > _COSTLY:
            return None
        point = solve(formulas, [domain.is_whole for domain in problem.domains], _SOLVER_BUDGET)
        self._other_work += _SOLVER_COST
        if isinstance(point, bool):
            return None
        return self._confirm(self.problem, [point]) or self._confirm(problem, [point])

    @property
    def found(self) -> Instance:
        """The latest counterexample."""
        problem, point = self._found
        return problem.instance(point)

    @cached_property
    def plainest(self) -> Instance:
        """The counterexample that was found, made as plain as it can be."""
        problem, point = self._found
        with suppress(NoValue):
            point = shrink(problem, point, partial(self._fails, problem))
            if problem.values != self.unsolved.values:
                # A solved equation can put the plainest points out of reach, by dividing by zero there.
                point, problem = Program(problem.values).exact(point), self.unsolved
                point = shrink(problem, point, partial(self._fails, problem))
        return problem.instance(point)

    @cached_property
    def _thorough(self) -> Sampler:
        self._samplers.append(Sampler(self.problem, landmarks(self.problem.statement)))
        return self._samplers[-1]

    def _judge(self, problem: Problem, points: Floats, suspects: int, exact_trials: int) -> Instance | None:
        """Check exactly the points that look false, and a few that do not, since floats miss fine gaps."""
        if NO in problem.constraints or not points.shape[1]:
            return None
        slack, margin, values = problem.measure(points)
        is_met = (slack > 0) & np.isfinite(points).all(axis=0)
        if problem is self.problem and is_met.any():
            self._met = points[:, is_met][:, ::-1], values[:, is_met][:, ::-1]
        is_trial = is_met & np.isfinite(margin)
        if problem.knows_goal:
            self._trials.update(column.tobytes() for column in values.T[is_trial])
        if has_analysis(problem.statement.conclusion):
            return self._measure(problem, points[:, is_met], values[:, is_met])
        suspects = suspects if problem.program.cost < _COSTLY else 2
        false = np.flatnonzero(is_trial & (margin < 0))[:200]
        columns = []
        if len(false):
            plainest = false[np.argsort(ugliness(values[:, false]), kind="stable")]
            clearest = false[np.argsort(np.maximum(margin[false], -slack[false]), kind="stable")]
            columns += [*plainest[: suspects - 1], *clearest[: suspects // 2]]
            if not isinstance(problem.goal, Node):
                columns += [*false[:: -1 - len(false) // suspects]]
        if exact_trials:
            # Closest calls first and, among equals, the later and less special points.
            closeness = np.where(is_trial, np.maximum(np.abs(margin), 1e-9), np.inf)
            closeness[(values == 0).any(axis=0)] *= 2
            ranked = np.flatnonzero(is_met)[::-1]
            ranked = ranked[np.argsort(closeness[ranked], kind="stable")]
            columns += [*ranked[: 8 * exact_trials : 8]]
            if self.witness is None:
                columns += [*np.flatnonzero(is_met)[:1]]
        return self._confirm(problem, (_as_point(points[:, k]) for k in columns))

    def _measure(self, problem: Problem, points: Floats, values: Floats) -> Instance | None:
        """Floats know nothing of an integral. Positive values come first: it often diverges at others."""
        _, distinct = np.unique(values, axis=1, return_index=True)
        distinct.sort()
        is_special = np.isin(values[:, distinct], (0, 1)).any(axis=0)
        is_positive = (values[:, distinct] > 0).all(axis=0)
        groups = [
            distinct[is_positive & is_special][:1],
            distinct[is_positive & ~is_special],
            distinct[~is_positive],
        ]
        spread = [group[:: 1 + len(group) // _MAX_MEASURED] for group in groups]
        columns = [column for turn in zip_longest(*spread) for column in turn if column is not None]
        enough = self.trials + _MEASURED
        wanted = takewhile(lambda _: self.trials < enough, columns)
        return self._confirm(problem, (_as_point(points[:, k]) for k in wanted))

    def _confirm(self, problem: Problem, points: Iterable[Point]) -> Instance | None:
        for point in points:
            if self._fails(problem, point):
                self._found = problem, point
                return problem.instance(point)
        return None

    def _fails(self, problem: Problem, point: Point) -> bool:
        key = (problem is self.problem, tuple(point))
        if key not in self._statuses:
            try:
                instance = problem.instance(point)
                evaluator = load(problem.statement, instance)
            except NoValue:
                self._other_work += 4 * problem.program.cost
                return False
            evaluator.work_limit = 4 * problem.graph.limit
            result = judge(problem.statement, evaluator)
            self._other_work += 4 * problem.program.cost + 4 * evaluator.work
            self._statuses[key] = result.status
            has_a_value = result.status in ("holds", "fails") or (
                result.is_too_close and result.meets_hypotheses
            )
            if not problem.knows_goal and has_a_value:
                self._trials.add(key)
            if self.witness is None and result.meets_hypotheses:
                self.witness = instance
        return self._statuses[key] == "fails"


def _as_point(column: Floats) -> Point:
    return [*map(as_rational, column.tolist())]
