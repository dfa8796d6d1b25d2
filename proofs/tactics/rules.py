"""Derived rules of logic: instances, existentials, cases and induction."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from proofs.kernel.binding import Lambda, Value, bind, fresh, instantiate, open_binder
from proofs.kernel.build import And, Not
from proofs.kernel.sorts import FunctionSort, Sort
from proofs.kernel.terms import Operand, Term, as_term
from proofs.kernel.theorem import (
    Theorem,
    assume,
    axiom,
    discharge,
    generalise,
    modus_ponens,
    oracle,
    specialise,
)
from proofs.notation.arrays import Array, Arrays
from proofs.notation.patterns import unfolded as unfolded

# What may stand for a variable: a number or, for a function variable, a Python function or an array.
Argument = Operand | Lambda | Array | Arrays | Callable[..., Operand]


def as_value(argument: Argument, sort: Sort) -> Value:
    if isinstance(argument, Lambda):
        return argument
    if isinstance(argument, Term | int | Fraction | float):
        return as_term(argument)
    if not isinstance(sort, FunctionSort):
        raise ValueError(f"expected a value of sort {sort!r}, but got an array or a function")
    parameters = tuple(map(fresh, sort.parameters))
    function = argument.entry if isinstance(argument, Array | Arrays) else argument
    return Lambda(parameters, as_term(function(*parameters)))


def restate(theorem: Theorem, formula: Term) -> Theorem:
    """The same fact in other words."""
    return theorem if theorem.conclusion is formula else oracle([theorem], formula)


def negation(formula: Term) -> Term:
    """The opposite of a formula, with `not` moved past its first quantifier or connective."""
    match (plain := unfolded(formula)).op, plain.args:
        case "not", (inner,):
            return inner
        case "forall" | "exists", _:
            variable, (body,) = open_binder(plain)
            return bind(
                "exists" if plain.op == "forall" else "forall", variable, negation(body), name=plain.data[0]
            )
        case "implies", (premise, conclusion):
            return And(premise, negation(conclusion))
        case "or", alternatives:
            return And(*map(negation, alternatives))
    return Not(formula)


def exposed(theorem: Theorem) -> Theorem:
    """The theorem with its outermost connective in view."""
    formula = unfolded(theorem.conclusion)
    while formula.op == "not" and (plain := unfolded(negation(formula.args[0]))) is not formula:
        formula = plain
    return restate(theorem, formula)


def parts(theorem: Theorem) -> list[Theorem]:
    """The conjuncts of a theorem, at any depth."""
    theorem = exposed(theorem)
    if theorem.conclusion.op != "and":
        return [theorem]
    return [part for conjunct in theorem.conclusion.args for part in parts(oracle([theorem], conjunct))]


def at(theorem: Theorem, *arguments: Argument) -> Theorem:
    """An instance of a universal fact. Conditions on the way, such as ranges, stay as its premises."""
    guards = []
    for argument in arguments:
        while (theorem := exposed(theorem)).conclusion.op == "implies":
            guards.append(theorem.conclusion.args[0])
            theorem = modus_ponens(theorem, assume(guards[-1]))
        if theorem.conclusion.op != "forall":
            raise ValueError(f"{theorem.conclusion!r} does not start with 'for all'")
        theorem = specialise(theorem, as_value(argument, theorem.conclusion.data[1]))
    return under(guards, theorem)


def under(guards: Sequence[Term], theorem: Theorem) -> Theorem:
    for guard in reversed(guards):
        theorem = discharge(theorem, guard)
    return theorem


def given(implication: Theorem, *premises: Theorem) -> Theorem:
    """The conclusion of an implication whose premise follows at once from `premises`."""
    wanted = implication.conclusion.args[0]
    return modus_ponens(
        implication, restate(premises[0], wanted) if len(premises) == 1 else oracle(premises, wanted)
    )


def body_at(quantified: Term, argument: Argument) -> Term:
    quantified = unfolded(quantified)
    return instantiate(quantified, as_value(argument, quantified.data[1]))[0]


def exhibit(existential: Term, witness: Argument, evidence: Theorem) -> Theorem:
    """∃x P(x), from P(witness)."""
    nothing = negation(existential)
    return oracle([discharge(at(assume(nothing), witness), nothing), evidence], existential)


def eliminate(existential: Theorem, witness: Term, consequence: Theorem) -> Theorem:
    """Free a consequence from the assumption that `witness` is what `existential` says exists."""
    property_ = body_at(existential.conclusion, witness)
    if property_ not in consequence.hypotheses:
        return consequence
    otherwise = Not(consequence.conclusion)
    nothing = generalise(
        oracle([discharge(consequence, property_), assume(otherwise)], Not(property_)), witness
    )
    return oracle([existential, discharge(nothing, otherwise)], consequence.conclusion)


def induction(claim: Callable[[Term], Term], start: Operand, base: Theorem, step: Theorem) -> Theorem:
    """∀k (start ≤ k → claim(k)), from claim(start) and ∀k (start ≤ k → claim(k) → claim(k + 1))."""
    return given(given(at(axiom("induction"), claim, start), base), step)
