"""Points that no float can stand for: where the goal turns, worked out exactly, and irrational constants."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from proofs.models.numbers.arithmetic import EXACT
from proofs.models.numbers.reals import Irrational, Number
from proofs.models.numbers.truth import NoValue
from proofs.models.search.isolating import isolate
from proofs.models.search.problem import Point, Problem
from proofs.models.unrolled.graph import Node, comparisons, positions, schedule
from proofs.models.unrolled.running import Program

_MAX_UNKNOWNS = 3
_MAX_CONSTANTS = 4


def probes(problem: Problem, base: Point) -> Iterator[Point]:
    """The base point, with one coordinate changed."""
    goal = problem.graph.lift(problem.goal)
    constants = _constants(goal)
    for position in positions(goal.support)[:_MAX_UNKNOWNS]:
        if problem.domains[position].is_continuous:
            for value in (*_turning_values(problem, goal, base, position), *constants):
                yield [*base[:position], value, *base[position + 1 :]]


def _turning_values(problem: Problem, goal: Node, base: Point, position: int) -> Iterator[Number]:
    """Each comparison's boundary, and a value on either side of it."""
    domain, unknown = problem.domains[position], problem.grounder.unknowns[position].node
    for comparison, _ in islice(comparisons(goal), 2):
        with suppress(NoValue):
            if solution := isolate(problem.graph, comparison.args[0], (unknown,)):
                (boundary,) = Program([solution.value]).exact(base)
                yield boundary
                for end, side in ((domain.low, -1), (domain.high, 1)):
                    yield boundary + side if end is None else (boundary + end) * Fraction(1, 2)


def _constants(goal: Node) -> list[Number]:
    nodes = [node for node in schedule([goal]) if node.op in ("pi", "exp", "log", "sqrt", "pow")]
    constants: list[Number] = [EXACT.exp(1)] if any(node.op in ("exp", "log") for node in nodes) else []
    for node in [node for node in nodes if not node.support][:_MAX_CONSTANTS]:
        with suppress(NoValue):
            constants += Program([node]).exact([])
    variants = []
    for constant, power, side in product(dict.fromkeys(constants), (1, -1), (1, -1)):
        with suppress(NoValue):
            variants.append(side * EXACT.pow(constant, power))
    return [variant for variant in variants if isinstance(variant, Irrational)]
