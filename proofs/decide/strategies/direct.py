"""Closing a goal without a search: by algebra, by signs, or by arithmetic on the facts at hand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from proofs.decide.arithmetic.algebra import factor_list, factored
from proofs.decide.arithmetic.nonlinear import by_real_arithmetic, unknowns
from proofs.decide.arithmetic.premises import everything, known_sign, laws_of, related
from proofs.decide.conditions.signs import any_sign
from proofs.decide.context import Context, Prove, remembered
from proofs.decide.rewrite.simplify import has_equations, simplified, simplified_fact
from proofs.decide.shapes import Comparison, closed, comparison, mentions, polynomial, sides
from proofs.kernel.build import FALSE, TRUE, Mul, Ne
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import reals
from proofs.tactics.equality import flipped, is_connective, right_side, substituted, with_leaves
from proofs.tactics.rules import given, restate


@dataclass(frozen=True)
class Form:
    """Another way to put a goal. `by_equations` says how it was simplified, if it was."""

    goal: Term
    back: Callable[[Theorem], Theorem]
    by_equations: bool | None = None


def forms(goal: Term, context: Context) -> Iterator[Form]:
    """The goal as written, simplified, and then without its denominators and its factors of known sign."""
    yield Form(goal, lambda theorem: theorem)
    seen = {goal}
    for by_equations in (False, True)[: 1 + has_equations(context)]:
        for build in (_simplified_form, _stripped_form):
            form = build(goal, context, by_equations)
            if form and form.goal not in seen:
                seen.add(form.goal)
                yield form


@remembered
def _simplified_form(goal: Term, context: Context, by_equations: bool) -> Form:
    formula = normalise(goal)
    equations = [e for side in sides(formula) if (e := simplified(side, context, by_equations))]
    simpler = with_leaves(formula, {e.conclusion.args[0]: right_side(e) for e in equations}, is_connective)

    def back(theorem: Theorem) -> Theorem:
        values = {e.conclusion.args[0]: right_side(e) for e in equations}
        theorem = restate(theorem, simpler)
        for equation in equations:
            old = equation.conclusion.args[0]

            def template(hole: Term, old: Term = old) -> Term:
                return with_leaves(formula, {**values, old: hole}, is_connective)

            theorem = substituted(flipped(equation), template, theorem)
            del values[old]
        return restate(theorem, goal)

    return Form(normalise(simpler), back, by_equations)


@remembered
def _stripped_form(goal: Term, context: Context, by_equations: bool) -> Form | None:
    form = _simplified_form(goal, context, by_equations)
    compared = comparison(form.goal) if form else None
    equation = factored(compared.gap, context) if compared else None
    if form is None or compared is None or equation is None:
        return None
    scale, found = factor_list(equation)
    kept, dropped = list[Term](), list[tuple[Term, Theorem | None]]()
    for factor in found:
        if compared.relation == "=":
            dropped += [(factor, None)] if factor.op == "inv" else []
            kept += [] if factor.op == "inv" else [factor]
        elif len(found) > 1 and (signed := any_sign(factor, compared.relation != ">=", context)):
            dropped.append((signed[0] * factor, signed[1]))
            scale *= signed[0]
        else:
            kept.append(factor)
    if scale and not dropped:
        return None
    rest = Mul(scale, *kept)

    def back(theorem: Theorem) -> Theorem:
        product = rest
        for factor, its_sign in dropped:
            theorem, product = _multiplied(theorem, product, factor, its_sign, compared), product * factor
        return form.back(substituted(flipped(equation), compared.of, theorem))

    return Form(normalise(compared.of(rest)), back, by_equations)


def _multiplied(theorem: Theorem, x: Term, factor: Term, sign: Theorem | None, how: Comparison) -> Theorem:
    theorem = restate(theorem, how.of(x))
    if sign is None:
        return substituted(
            flipped(theorem), lambda value: how.of(value * factor), oracle([], how.of(0 * factor))
        )
    if how.relation == "!=":
        return given(reals.product_nonzero(x, factor), theorem, oracle([sign], Ne(factor, 0)))
    return given(
        (reals.product_positive if how.relation == ">" else reals.product_sign)(x, factor), theorem, sign
    )


@remembered
def directly(goal: Term, context: Context, hints: tuple[Theorem, ...] = ()) -> Theorem | None:
    compared = comparison(goal)
    is_equation = compared is not None and compared.relation == "="
    if not hints:
        if found := context.lookup(goal):
            return found
        for form in forms(goal, context) if is_equation else ():
            if found := context.lookup(form.goal):
                return form.back(found)
        if not is_equation and goal is not FALSE and (found := context.holds(goal)):
            return found

    cases: list[tuple[Form, list[Theorem], list[Theorem]]] = []
    for form in forms(goal, context):
        facts, hinted = _facts_for(form, cases[0][1] if cases else [], hints, context)
        earlier = [fact for _, theirs, _ in cases[:1] for fact in theirs]
        found = context.lookup(form.goal) or context.ask([*earlier, *facts, *hinted], form.goal)
        if not found and cases and not is_equation and not hints:
            found = context.holds(form.goal)
        if found:
            return form.back(found)
        cases.append((form, facts, hinted))
    return _nonlinearly(cases, context)


def with_equations_reversed(goal: Term, context: Context, _: Prove) -> Theorem | None:
    """Au = v may have to put Au for v, before another equation applies."""
    equations = [
        f for f in context.universal if mentions(f.conclusion, "eq") and mentions(f.conclusion, "sum")
    ]
    if context.rewrites_backwards or not related([goal], equations):
        return None
    backwards = context.memo.setdefault(with_equations_reversed, context.backwards())
    form = _simplified_form(goal, backwards, True)
    found = context.lookup(form.goal) if form else None
    return form.back(found) if form and found else None


def _facts_for(
    form: Form, as_written: Sequence[Theorem], hints: Sequence[Theorem], context: Context
) -> tuple[list[Theorem], list[Theorem]]:
    """The facts and the hints, simplified in the same way as the goal."""
    how = form.by_equations
    hinted = [hint if how is None else simplified_fact(hint, context, how) for hint in hints]
    terms = [form.goal, *(hint.conclusion for hint in hinted)]
    facts = everything(terms, context)
    if form.goal is not FALSE:
        facts = related(terms, facts)
    if how is None:
        totals = closed([*terms, *(fact.conclusion for fact in facts)], "sum", "expect")
        signs = [known_sign(total, context) for total in totals if normalise(total).op != total.op]
        facts += filter(None, signs)
    else:
        simpler = (simplified_fact(fact, context, how) for fact in (*facts, *as_written))
        facts = [fact for fact in simpler if normalise(fact.conclusion) is not TRUE]
    given_atoms = (fact.conclusion for fact in facts if comparison(fact.conclusion))
    return [*facts, *laws_of([*terms, *given_atoms], context)], hinted


def _nonlinearly(
    cases: Sequence[tuple[Form, list[Theorem], list[Theorem]]], context: Context
) -> Theorem | None:
    """The last form is the simplest, and the first is closest to the facts."""
    chosen = [cases[-1], *cases[: len(cases) > 1]]
    chosen += [case for case in cases[1:-1] if case[0].by_equations is False][-1:]
    for form, facts, hinted in chosen:
        if found := by_real_arithmetic(form.goal, facts, context, hinted):
            return form.back(found)
    form, facts, hinted = cases[0]
    compared = comparison(form.goal)
    terms = polynomial(compared.gap) if compared else {}
    if any(len(monomial) > 1 and all(atom.sort is INT for atom in monomial) for monomial in terms):
        near = [fact for fact in facts if unknowns(fact.conclusion) <= unknowns(form.goal)]
        return context.ask([*near, *hinted], form.goal, "nonlinear")
    return None
