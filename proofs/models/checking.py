"""Setting a statement against one instance, rigorously or in floating point, and finding where it fails."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from proofs.kernel.binding import instantiate, symbol
from proofs.kernel.terms import Term
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.quantifiers import Env, cases, examples
from proofs.models.evaluation.writing import written, written_sides
from proofs.models.instance import Instance, Witness, exported, load
from proofs.models.numbers.arithmetic import EXACT, Arithmetic
from proofs.models.numbers.floats import FloatArithmetic
from proofs.models.numbers.truth import FALSE, LIKELY, TRUE, UNKNOWN, UNLIKELY, NoValue, Truth, Undefined
from proofs.notation.arrays import COMPONENT
from proofs.notation.statement import Statement

Status = Literal["holds", "fails", "unmet", "undefined", "undecided"]


@dataclass(frozen=True)
class Failure:
    """The smallest part of a formula that is false, and its sides' values if it is a comparison.

    `indices` has the name and value of each variable bound around that part, outermost first.
    """

    part: Term
    indices: tuple[tuple[str, Any], ...] = ()
    left: Any = None
    right: Any = None

    @property
    def sides(self) -> tuple[str, str] | None:
        return None if self.left is None else written_sides(self.left, self.right)

    @property
    def place(self) -> str:
        """Such as "i = 2, component 1"."""
        return ", ".join(
            f"{'component' if n == COMPONENT else f'{n} ='} {written(v)}" for n, v in self.indices
        )

    def __str__(self) -> str:
        values = (
            "left = {}, right = {}".format(*sides) if (sides := self.sides) else f"{self.part!r} is false"
        )
        return f"at {self.place}: {values}" if self.indices else values


@dataclass(frozen=True)
class Check:
    """`unmet` means that a hypothesis is false. Unless the status is `holds`, `formula` is the hypothesis
    or conclusion at fault, with `failure` if it is false and `reason` if it has no value."""

    status: Status
    formula: Term | None = None
    failure: Failure | None = None
    reason: str = ""
    meets_hypotheses: bool = False
    is_close_call: bool = False  # it holds only if numbers that floats cannot tell apart do differ
    is_too_close: bool = False  # it is undecided only because its sides may be equal

    def __str__(self) -> str:
        details = [repr(self.formula)] * (self.formula is not None) + [str(self.failure or self.reason)]
        return self.status if self.status == "holds" else f"{self.status}: {', '.join(details)}"


def check(
    statement: Statement,
    instance: Instance,
    *,
    tolerance: float | None = None,
    witnesses: Mapping[str, Witness] | None = None,
) -> Check:
    """Whether the instance meets the hypotheses, and then the conclusion.

    Without a tolerance the answer is rigorous. With one, such as 1e-12, each float in the instance may
    be off by that fraction of its size, and the error is carried through the terms. Numbers within it
    count as equal in a hypothesis, and the conclusion fails only if it is false beyond it.

    `witnesses` gives values for quantifiers, by their variable's name. They are taken as the whole domain.
    """
    try:
        evaluator = load(statement, instance, _arithmetic(tolerance), witnesses)
    except NoValue as error:
        return Check(_status(error), reason=str(error))
    return judge(statement, evaluator)


def _status(error: NoValue) -> Status:
    return "undefined" if isinstance(error, Undefined) else "undecided"


def judge(statement: Statement, evaluator: Evaluator) -> Check:
    rigorous, is_met = evaluator.arithmetic is EXACT, False
    formula = statement.conclusion
    try:
        for formula in statement.hypotheses:
            truth = evaluator.value(formula)
            if truth is FALSE or (truth < UNKNOWN and not rigorous):
                return Check("unmet", formula, locate(evaluator, formula))
            if truth < (TRUE if rigorous else LIKELY):
                return _undecided(formula, truth)
        formula, is_met = statement.conclusion, True
        truth = evaluator.value(formula)
        if truth is FALSE:
            return Check("fails", formula, locate(evaluator, formula), meets_hypotheses=True)
        if truth is TRUE or not (rigorous or truth is UNKNOWN):
            return Check("holds", meets_hypotheses=True, is_close_call=truth is UNLIKELY)
        return replace(_undecided(formula, truth), meets_hypotheses=True)
    except NoValue as error:
        return Check(_status(error), formula, reason=str(error), meets_hypotheses=is_met)


def evaluate(term: Term, statement: Statement, instance: Instance, *, tolerance: float | None = None) -> Any:
    """A term in the statement's symbols: a number, or for a formula True, False or None (cannot tell).

    Raises Undefined or Undecided.
    """
    arithmetic = _arithmetic(tolerance)
    value = load(statement, instance, arithmetic).value(term)
    return {TRUE: True, FALSE: False}.get(value) if isinstance(value, Truth) else arithmetic.export(value)


def _arithmetic(tolerance: float | None) -> Arithmetic:
    return EXACT if tolerance is None else FloatArithmetic(tolerance)


def _undecided(formula: Term, truth: Truth) -> Check:
    reason = "a quantifier needs witnesses" if truth is UNKNOWN else "two numbers are too close to call"
    return Check("undecided", formula, reason=reason, is_too_close=truth is not UNKNOWN)


def locate(evaluator: Evaluator, formula: Term, env: Env = (), shown: Term | None = None) -> Failure:
    """Where a false formula is at its most false. `shown` is the formula with names for its variables."""
    shown = formula if shown is None else shown
    match formula.op:
        case "and" | "implies" | "named":
            truth = evaluator.value(formula, env)
            for position in range(formula.op == "implies", len(formula.args)):
                if evaluator.value(formula.args[position], env) is truth:
                    return locate(evaluator, formula.args[position], env, shown.args[position])
        case "forall" | "exists":
            return _locate_case(evaluator, formula, env, shown)
    comparison = formula.args[0] if formula.op == "not" else formula
    if comparison.op not in ("eq", "le", "lt"):
        return Failure(shown)
    left, right = (evaluator.arithmetic.export(evaluator.value(side, env)) for side in comparison.args)
    return Failure(shown, (), left, right)


def _locate_case(evaluator: Evaluator, quantifier: Term, env: Env, shown: Term) -> Failure:
    (name, sort), (body,) = quantifier.data, quantifier.args
    if quantifier.op == "exists" and name not in evaluator.witnesses:
        return Failure(shown)
    truth, domain = evaluator.value(quantifier, env), cases(evaluator, quantifier, env)
    for value in examples(evaluator, quantifier, env) if domain is None else domain:
        evaluator.enclosing.append((name, value))
        try:
            if evaluator.value(body, (value, *env)) is truth:
                (named_body,) = instantiate(shown, symbol(name or "i", sort))
                inner = locate(evaluator, body, (value, *env), named_body)
                plain = repr(value) if callable(value) else exported(value, evaluator.arithmetic)
                return replace(inner, indices=((name or "i", plain), *inner.indices))
        finally:
            evaluator.enclosing.pop()
    return Failure(shown)
