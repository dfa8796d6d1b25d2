"""Drawing points from the domains, and moving them until they meet the other constraints."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from proofs.models.numbers.reals import Rational
from proofs.models.numbers.truth import Undecided
from proofs.models.search.domains import pool
from proofs.models.search.isolating import Solution, isolate
from proofs.models.search.problem import Problem
from proofs.models.unrolled.graph import Node, Value, comparisons, positions, support_of
from proofs.models.unrolled.running import Floats, Program

_Mask = NDArray[np.bool_]  # an entry for each point

_POOL_LENGTHS = (2, 3, 4, 5, 7, 12, 24, 1 << 20, 1 << 20, 1 << 20)
_DEPTHS = np.array([0, 0, 0.5, 0.5, 0.5, 0.25, 0.75, 0.1])  # how far past a boundary a point is moved
_TIGHT_SHARE = 0.3
_MAX_MOVES = 6


class Sampler:
    """`work` counts array operations. Landmarks, if given, ask for extreme values as well as plain ones."""

    def __init__(self, problem: Problem, landmarks: tuple[Rational, ...] | None) -> None:
        self.problem, self.landmarks = problem, landmarks
        self.random = np.random.RandomState(0)  # its stream is the same in every release of numpy
        self.work = 0
        self._programs: dict[tuple[Value, ...], Program] = {}
        self._solutions: dict[tuple[Node, tuple[Node, ...]], Solution | None] = {}

    def draw(self, count: int, pool_lengths: Sequence[int] = _POOL_LENGTHS) -> Floats:
        """Points in the domains. Short pools make ties likely, and so do families that repeat a value."""
        random, problem = self.random, self.problem
        points = np.empty((len(problem.domains), count))
        lengths = np.array(pool_lengths)[np.arange(count) * len(pool_lengths) // count]
        for rows in problem.families:
            values = pool(problem.domains[rows[0]], self.landmarks)
            if not len(values):
                return points[:, :0]
            picks = (random.random_sample((len(rows), count)) * np.minimum(lengths, len(values))).astype(int)
            drawn = values[picks]
            if len(rows) > 1:
                pattern = random.randint(8, size=count)
                drawn[1:] = np.where(pattern == 0, drawn[0], np.where(pattern == 1, drawn[1], drawn[1:]))
                if self.landmarks is not None:
                    drawn = self._shaped(drawn, pattern >= 6, rows[0])
            points[rows] = drawn
        return points

    def _shaped(self, drawn: Floats, is_shaped: _Mask, position: int) -> Floats:
        """Some families become ramps, geometric sequences, alternating or two-valued."""
        index = np.arange(1.0, len(drawn) + 1)[:, None]
        first, second = drawn[:2]
        halves = np.where(index * 2 <= len(drawn), first, second)
        shapes = [
            first * index,
            first / index,
            first * 0.5**index,
            first * 2.0**index,
            np.where(index % 2, first, second),
            halves,
        ]
        shaped = np.choose(self.random.randint(len(shapes), size=len(is_shaped)), shapes)
        snapped = self.problem.domains[position].snap(shaped)
        return np.where(is_shaped & np.isfinite(snapped), snapped, drawn)

    def run(self, roots: Sequence[Value], points: Floats) -> Floats:
        program = self._programs.get(key := tuple(roots)) or self._programs.setdefault(key, Program(roots))
        self.work += program.cost
        return program.floats(points)

    def repair(self, points: Floats, work_limit: int, also: Sequence[Value] = ()) -> Floats:
        """Take the constraints in turn, and mend each without breaking those before it.

        Worst cases tend to meet their constraints with nothing to spare, so some points are made to.
        """
        constraints = [c for c in (*self.problem.open_constraints, *also) if isinstance(c, Node)]
        share = 0 if self.landmarks is None or also else _TIGHT_SHARE
        is_tight = np.less(self.random.rand(points.shape[1]), share)
        with suppress(Undecided):
            for turn, constraint in enumerate(constraints):
                if self.work > work_limit:
                    break
                is_inside = self.run([constraint], points)[0] > 0
                is_broken = ~is_inside | is_tight
                moves = (
                    self._moves(constraint, constraints[:turn], constraints) if is_broken.any() else iter(())
                )
                for move, is_equation in islice(moves, _MAX_MOVES):
                    depth = self._depths(is_tight, constraint, is_equation)
                    moved = self._moved(points, move, depth, is_inside)
                    support = support_of(move.unknowns)
                    affected = [c for c in constraints[: turn + 1] if c.support & support]
                    is_mended = is_broken & (self.run(affected, moved).min(axis=0) > 0)
                    points = np.where(is_mended, moved, points)
                    is_broken &= ~is_mended
                    if is_broken.sum() * 16 <= len(is_broken):
                        break
        return points

    def _moves(
        self, constraint: Node, earlier: list[Node], constraints: list[Node]
    ) -> Iterator[tuple[Solution, bool]]:
        """Ways to the boundary of a comparison in the constraint, those that disturb least first."""
        problem = self.problem
        options = []
        for atom, is_wanted in islice(comparisons(constraint), _MAX_MOVES):
            (side,) = atom.args
            singles = [(problem.grounder.unknowns[k].node,) for k in positions(side.support)[::-1]]
            for unknowns in [*problem.scalable(side), *singles[:: 1 + len(singles) // 12]]:
                support = support_of(unknowns)
                disturbed = [sum(1 for c in some if c.support & support) for some in (earlier, constraints)]
                is_continuous = problem.domains[unknowns[0].data].is_continuous
                options.append((not is_continuous, disturbed, atom, is_wanted, unknowns))
        self.work += len(options) * (1 + len(constraints) // 16)
        if self.landmarks is not None:
            options = [options[k] for k in self.random.permutation(len(options))]
        for _, _, atom, is_wanted, unknowns in sorted(options, key=lambda option: option[:2]):
            if (key := (atom, unknowns)) not in self._solutions:
                steps = problem.graph.steps
                self._solutions[key] = isolate(problem.graph, atom.args[0], unknowns)
                self.work += 2 * (problem.graph.steps - steps)
            if solution := self._solutions[key]:
                yield solution, is_wanted and atom.op == "eq"

    def _depths(self, is_tight: _Mask, constraint: Node, is_equation: bool) -> Floats:
        count = len(is_tight)
        depth: Floats = _DEPTHS[self.random.randint(1 if is_equation else len(_DEPTHS), size=count)]
        if self.landmarks is not None:
            depth = depth * 10.0 ** np.minimum(0, self.random.randint(-12, 24, size=count))
        return np.where(is_tight, 0 if is_equation or constraint.op == "le" else 1e-3, depth)

    def _moved(self, points: Floats, move: Solution, depth: Floats, is_inside: _Mask) -> Floats:
        rows, count = [unknown.data for unknown in move.unknowns], points.shape[1]
        domain, boundary = self.problem.domains[rows[0]], self.run([move.value], points)[0]
        if len(rows) > 1:
            values = points[rows] * np.where(
                (boundary < 1) != is_inside, boundary * (1 - depth), boundary / (1 - depth)
            )
        else:
            # From inside, the way back in is towards the point; from outside, it is onwards.
            side = np.sign(boundary - points[rows[0]]) * np.where(is_inside, -1, 1)
            side = np.where(side == 0, self.random.choice([-1, 1], count), side)
            room = np.abs(np.where(side > 0, domain.ends[1], domain.ends[0]) - boundary)
            values = boundary + side * depth * np.minimum(room, 2 * np.maximum(1, np.abs(boundary)))
            if not domain.is_continuous:
                values = side * np.ceil(side * values - 1e-9)
        moved = points.copy()
        moved[rows] = domain.snap(values)
        self.work += 40
        return moved
