"""Instances of the hypotheses. A subgoal that fails at one of them is not worth trying to prove."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import Self

from proofs.decide.shapes import is_endless
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.models import Instance
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.instance import load
from proofs.models.numbers.floats import FloatArithmetic
from proofs.models.numbers.truth import FALSE, LIKELY, TRUE, UNLIKELY, NoValue
from proofs.notation.statement import Statement

_MAX_WORK = 2_000  # on one formula; deep sums at the larger samples cost more than they save


class _Sample:
    def __init__(self, statement: Statement, instance: Instance) -> None:
        self.statement, self.instance = statement, instance
        self.rough = load(statement, instance, FloatArithmetic(1e-12))

    @cached_property
    def exact(self) -> Evaluator:
        return load(self.statement, self.instance)

    @cached_property
    def unsure(self) -> frozenset[Term]:
        """The functions of which a hypothesis says more than the search could make sure of."""
        endless = [h for h in self.statement.hypotheses if is_endless(h)]
        symbols = (symbol for h in endless if not self._meets(h) for symbol in h.free)
        return frozenset(symbol for symbol in symbols if symbol.sort is not INT)

    def _meets(self, formula: Term) -> bool:
        self.rough.work_limit = self.rough.work + 100 * _MAX_WORK
        with suppress(NoValue, ValueError):
            return self.rough.value(formula) in (TRUE, LIKELY)
        return False

    def refutes(self, formula: Term) -> bool:
        if not self.unsure.isdisjoint(formula.free):
            return False
        self.rough.work_limit = self.rough.work + _MAX_WORK
        try:
            truth = self.rough.value(formula)
            return (self.exact.value(formula) if truth is UNLIKELY else truth) is FALSE
        except (NoValue, ValueError):  # the latter for a symbol that only an earlier step mentions
            return False


class Samples:
    def __init__(self, statement: Statement, instances: Iterable[Instance]) -> None:
        self.samples = [_Sample(statement, instance) for instance in instances]
        # One that breaks the conclusion was not confirmed as a counterexample, so it is no guide either.
        self.samples = [sample for sample in self.samples if not sample.refutes(statement.conclusion)]

    def bear_on(self, formula: Term) -> bool:
        return any(sample.unsure.isdisjoint(formula.free) for sample in self.samples)

    def refute(self, formula: Term) -> bool:
        return any(sample.refutes(formula) for sample in self.samples)

    def where(self, formula: Term) -> Self:
        fewer = copy(self)
        fewer.samples = [sample for sample in self.samples if not sample.refutes(formula)]
        return fewer
