"""Instances of the hypotheses. A subgoal that fails at one of them is not worth trying to prove."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Self

from proofs.kernel.terms import Term
from proofs.models import Instance
from proofs.models.evaluator import Evaluator
from proofs.models.floats import FloatArithmetic
from proofs.models.instance import load
from proofs.models.truth import FALSE, UNLIKELY, NoValue
from proofs.notation.statement import Statement


class _Sample:
    def __init__(self, statement: Statement, instance: Instance) -> None:
        self.statement, self.instance = statement, instance
        self.rough = load(statement, instance, FloatArithmetic(1e-12))

    @cached_property
    def exact(self) -> Evaluator:
        return load(self.statement, self.instance)

    def refutes(self, formula: Term) -> bool:
        try:
            truth = self.rough.value(formula)
            return (self.exact.value(formula) if truth is UNLIKELY else truth) is FALSE
        except (NoValue, ValueError):  # the latter for a symbol that only an earlier step mentions
            return False


class Samples:
    def __init__(self, statement: Statement, instances: Iterable[Instance]) -> None:
        self.samples = [_Sample(statement, instance) for instance in instances]

    def __len__(self) -> int:
        return len(self.samples)

    def refute(self, formula: Term) -> bool:
        return any(sample.refutes(formula) for sample in self.samples)

    def where(self, formula: Term) -> Self:
        fewer = copy(self)
        fewer.samples = [sample for sample in self.samples if not sample.refutes(formula)]
        return fewer
