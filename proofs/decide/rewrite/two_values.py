"""A function of a random variable that takes two values is a line through two points."""

from proofs.decide.arithmetic.premises import instances
from proofs.decide.context import Context
from proofs.decide.shapes import closed
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem, assume, discharge, oracle
from proofs.notation import Eq
from proofs.notation.patterns import unfolded
from proofs.tactics.equality import flipped, substituted


def as_a_line(body: Term, outcome: Term, context: Context) -> Theorem | None:
    variables = [part for part in closed([body], "apply") if outcome in part.args]
    if len(variables) != 1 or body is (variable := variables[0]):
        return None
    for fact in instances([variable], context):
        cases = unfolded(fact.conclusion)
        if cases.op == "or" and len(cases.args) == 2 and all(_is_a_value(c, variable) for c in cases.args):
            return _through(body, variable, fact, cases.args)
    return None


def _is_a_value(case: Term, variable: Term) -> bool:
    return case.op == "eq" and case.args[0] is variable and case.args[1].op == "number"


def _through(body: Term, variable: Term, fact: Theorem, cases: tuple[Term, ...]) -> Theorem | None:
    def at(value: Term, term: Term = body) -> Term:
        if term is variable or variable.args[0] not in term.free or not term.args:
            return value if term is variable else term
        return make(term.op, term.data, *(at(value, part) for part in term.args))

    first, second = (case.args[1] for case in cases)
    if first is second:
        return None

    def claim(value: Term) -> Term:
        return Eq(
            at(value),
            at(first) + (value - first) * (at(second) - at(first)) * (1 / (second.data - first.data)),
        )

    shown = [
        discharge(substituted(flipped(assume(case)), claim, oracle([], claim(case.args[1]))), case)
        for case in cases
    ]
    line = oracle([fact, *shown], claim(variable))
    return None if normalise(line.conclusion.args[1]) is body else line
