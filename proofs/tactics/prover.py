"""A plain prover: take the goal apart, instantiate universal facts, and ask the oracle."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from proofs.kernel.binding import fresh
from proofs.kernel.build import FALSE, TRUE, Implies
from proofs.kernel.errors import NotEstablished
from proofs.kernel.normal_form import conjuncts, normalise
from proofs.kernel.oracle import Mode
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, discharge, generalise, oracle
from proofs.notation.calculus import is_about_a_limit
from proofs.tactics.facts import Facts, is_universal, subterms
from proofs.tactics.rules import body_at, negation, restate, unfolded

Prover = Callable[[Term, Sequence[Theorem]], Theorem | None]
Known = TypeVar("Known", bound=Facts)


def attempt(
    premises: Sequence[Theorem], goal: Term, mode: Mode = "linear", budget: int = 200_000
) -> Theorem | None:
    try:
        return oracle(premises, goal, mode, budget)
    except NotEstablished:
        return None


def immediate(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    """The goal, if each of its conjuncts is one of the facts up to the normal form."""
    if (wanted := normalise(goal)) is TRUE:
        return oracle([], goal)
    known = {part: fact for fact in facts for part in conjuncts(normalise(fact.conclusion))}
    if all(part in known for part in conjuncts(wanted)):
        return oracle([known[part] for part in conjuncts(wanted)], goal)
    return None


def decompose(goal: Term, facts: Known, finish: Callable[[Term, Known], Theorem | None]) -> Theorem | None:
    """Prove a goal by its outer connectives, leaving what has none to `finish`."""
    if found := immediate(goal, facts.theorems):
        return found
    match (plain := unfolded(goal)).op, plain.args:
        case "forall", _:
            variable = fresh(plain.data[1])
            found = decompose(body_at(plain, variable), facts, finish)
            return found and restate(generalise(found, variable, plain.data[0]), goal)
        case "implies", (premise, conclusion):
            found = decompose(conclusion, facts.add(assume(premise)), finish)
            return found and restate(discharge(found, premise), goal)
        case "iff", (left, right) if _has_quantifier(plain):
            return _each(goal, [Implies(left, right), Implies(right, left)], facts, finish)
        case "and", goals:
            return _each(goal, goals, facts, finish)
        case "exists" | "not" | "or", _ if _has_quantifier(plain) and not is_about_a_limit(plain):
            opposite = negation(plain)
            found = finish(FALSE, facts.add(assume(opposite)))
            return found and oracle([discharge(found, opposite)], goal)
    found = finish(plain, facts)
    return found and restate(found, goal)


def _has_quantifier(formula: Term) -> bool:
    return any(part.op in ("forall", "exists") for part in subterms(formula))


def _each(
    goal: Term, goals: Sequence[Term], facts: Known, finish: Callable[[Term, Known], Theorem | None]
) -> Theorem | None:
    proved = []
    for part in goals:
        if not (found := decompose(part, facts, finish)):
            return None
        proved.append(found)
    return oracle(proved, goal)


def _by_oracle(goal: Term, facts: Facts) -> Theorem | None:
    ground = [fact.conclusion for fact in facts.theorems if not is_universal(fact.conclusion)]
    premises = [*facts.theorems, *facts.instances([goal, *ground])]
    return (
        attempt(premises, goal)
        or attempt(premises, goal, "real", 100_000)
        or attempt(premises, goal, "nonlinear")
    )


def plain_prover(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    return decompose(goal, Facts(facts), _by_oracle)
