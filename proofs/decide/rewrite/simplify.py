"""Rewriting a term to a standard form, with a proof, by what the context says of signs and ranges."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from proofs.decide.arithmetic.aggregates import Inside, arrangements, domain_of
from proofs.decide.arithmetic.algebra import reduced
from proofs.decide.arithmetic.premises import instances, use
from proofs.decide.context import Context, remembered
from proofs.decide.recurrences import unrolls_too_far
from proofs.decide.rewrite.indicators import without_delta
from proofs.decide.rewrite.laws import DOMAINS, apply_law
from proofs.decide.rewrite.ranges import product_law, standard_range
from proofs.decide.rewrite.two_values import as_a_line
from proofs.decide.shapes import atoms, comparison, factors, mentions, polynomial, sides, subjects
from proofs.kernel.binding import Lambda, fresh
from proofs.kernel.build import ONE, And, Eq, Mul, inv
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, VECTOR, fits
from proofs.kernel.terms import BINDERS, Term, make
from proofs.kernel.theorem import Theorem, axiom, oracle
from proofs.library import exponentials, reals
from proofs.tactics.equality import (
    chained,
    flipped,
    identical,
    is_connective,
    replaced,
    rewritten,
    right_side,
    substituted,
    with_leaves,
)
from proofs.tactics.facts import Facts, subterms
from proofs.tactics.rules import at, given, restate

_MAX_PASSES = 10

Template = Callable[[Mapping[Term, Term]], Term]


@remembered
def simplified(term: Term, context: Context, by_equations: bool) -> Theorem | None:
    """term = its standard form, or None if it is in that form. Known equations may be used as rewrites."""
    equation, current = identical(term, term), normalise(term)
    for _ in range(_MAX_PASSES):
        if step := _by_matrices(current, context):
            equation, current = chained(equation, step), normalise(right_side(step))
        steps = [step for atom in atoms(current) if (step := _step(atom, context, by_equations))]
        step = _in_template(partial(with_leaves, current), steps)
        if step is None or normalise(right_side(step)) is current:
            step = reduced(current, context)
        if step is None or normalise(right_side(step)) is current:
            break
        equation, current = chained(equation, step), normalise(right_side(step))
    return None if current is normalise(term) else restate(equation, Eq(term, current))


def _by_matrices(term: Term, context: Context) -> Theorem | None:
    """A certificate leaves ranges and quotients that cancel. They go first, since their sums are deep."""
    equation = context.matrices and context.matrices.rewritten(term, context)
    if not equation:
        return None
    rest = normalise(right_side(equation))
    ranges = [
        step for atom in atoms(rest) if atom.op == "indicator" and (step := _step(atom, context, False))
    ]
    if step := _in_template(partial(with_leaves, rest), ranges):
        equation = chained(equation, step)
    step = reduced(normalise(right_side(equation)), context)
    return chained(equation, step) if step else equation


def simple(term: Term, context: Context, by_equations: bool = True) -> Term:
    equation = simplified(term, context, by_equations)
    return right_side(equation) if equation else normalise(term)


def simplified_fact(fact: Theorem, context: Context, by_equations: bool) -> Theorem:
    formula = normalise(fact.conclusion)
    equations = [e for side in sides(formula) if (e := simplified(side, context, by_equations))]
    if not equations:
        return fact
    return rewritten(restate(fact, formula), lambda v: with_leaves(formula, v, is_connective), equations)


def _in_template(template: Template, equations: Sequence[Theorem]) -> Theorem | None:
    before = template({})
    if not equations:
        return None
    return rewritten(identical(before, before), lambda values: Eq(before, template(values)), equations)


@remembered
def _step(atom: Term, context: Context, by_equations: bool) -> Theorem | None:
    if by_equations and (rule := _rule_for(atom, context)):
        return rule
    if _is_inert(atom, context, by_equations):
        return None
    if atom.op == "det" and context.matrices:
        step = context.matrices.law(atom, context)
    elif atom.op in ("sum", "prod", "expect"):
        step = _in_limits(atom, context, by_equations) or _in_body(atom, context, by_equations)
        if step is None and atom.op != "expect":
            # A recurrence and a shift of the index could undo each other for ever.
            step = standard_range(atom, context, may_shift=not by_equations)
        if step is None and atom.op == "prod":
            step = product_law(atom, context)
    elif atom.op in BINDERS:
        return None
    else:
        step = without_delta(atom) or _in_arguments(atom, context, by_equations) or apply_law(atom, context)
    if step is None:
        return None
    comes_back = atom in atoms(normalise(right_side(step)))
    with context.effort.rewriting() as may_go_on:
        further = (
            simplified(right_side(step), context, by_equations) if may_go_on and not comes_back else None
        )
    step = chained(step, further) if further else step
    return restate(step, Eq(atom, normalise(right_side(step))))


def _is_inert(total: Term, context: Context, by_equations: bool) -> bool:
    """Whether it is a product of arrays that no equation is about. Looking inside a deep one is slow."""
    body, sizes = total, set()
    while body.op == "sum" and body.args[1] is ONE and body.args[2].op == "symbol":
        sizes.add(body.args[2])
        body = body.args[0]
    entries = factors(body)
    if not sizes or not all(map(_is_an_entry, entries)):
        return False
    if not all(context.holds(size >= 1) for size in sizes):
        return False
    equations = _rewrites(context) if by_equations else ()
    return all(
        fact.conclusion.free.isdisjoint(total.free - sizes) and _sets_no_size(fact, sizes)
        for fact in equations
    )


def _sets_no_size(fact: Theorem, sizes: set[Term]) -> bool:
    return subjects(fact.conclusion).isdisjoint(sizes)


def _is_an_entry(term: Term) -> bool:
    places = term.args[2:] if term.op == "inverse" else term.args[1:]
    is_fixed = term.op == "apply" or (term.op == "inverse" and not term.args[0].loose >> 1)
    return is_fixed and all(place.op in ("bound", "fresh", "symbol") for place in places)


def _rewrites(context: Context) -> list[Theorem]:
    """The facts that may give a rewrite. Matrix algebra keeps its own equations to itself."""
    facts = (fact for fact in context.theorems if mentions(fact.conclusion, "eq"))
    return [fact for fact in facts if not (context.matrices and context.matrices.takes(fact.conclusion))]


def _in_arguments(atom: Term, context: Context, by_equations: bool) -> Theorem | None:
    arguments = dict.fromkeys(side for arg in atom.args for side in sides(arg))
    equations = [e for side in arguments if (e := simplified(side, context, by_equations))]
    if atom.op == "apply":
        equations = [e for e in equations if fits(right_side(e).sort, e.conclusion.args[0].sort)]
        for position, argument in enumerate(atom.args if not equations and atom.sort is REAL else ()):
            if argument.op == "vector" and (found := _in_vector(atom, position, context, by_equations)):
                return found
    if equations and atom.op in DOMAINS and (defined := context.holds(DOMAINS[atom.op](atom.args[0]))):
        context.learn(substituted(equations[0], DOMAINS[atom.op], defined))

    def template(values: Mapping[Term, Term]) -> Term:
        return make(atom.op, atom.data, *[with_leaves(arg, values, is_connective) for arg in atom.args])

    return _in_template(template, equations)


def _in_vector(atom: Term, position: int, context: Context, by_equations: bool) -> Theorem | None:
    vector, hole = atom.args[position], fresh(VECTOR)
    function = Lambda((hole,), make(atom.op, None, *atom.args[:position], hole, *atom.args[position + 1 :]))
    inside = Inside(domain_of(vector), context)
    equation = simplified(inside.body(vector), inside.context, by_equations)
    if equation is None:
        return None
    law = at(
        axiom("vector-equality"), function, *map(inside.function, equation.conclusion.args), *inside.domain
    )
    return given(law, inside.context.close(equation))


def _in_limits(big: Term, context: Context, by_equations: bool) -> Theorem | None:
    body, *limits = big.args
    found = (simplified(limit, context, by_equations) for limit in dict.fromkeys(limits))
    equations = [equation for equation in found if equation and right_side(equation).sort is INT]
    return _in_template(lambda v: make(big.op, big.data, body, *[v.get(x, x) for x in limits]), equations)


def _in_body(big: Term, context: Context, by_equations: bool) -> Theorem | None:
    for arranged in arrangements(big) if by_equations or mentions(big, "inv", "sqrt") else [big]:
        inside = Inside(domain_of(arranged), context)
        body = normalise(inside.body(arranged))
        equation = simplified(body, inside.context, by_equations) or _under_filter(body, inside.context)
        if equation is None and big.op == "expect" and by_equations:
            equation = as_a_line(body, inside.variable, inside.context)
        found = equation and inside.equal_totals(equation, big.op)
        if found and normalise(right_side(found)) is not big:
            return found
    return None


def _under_filter(body: Term, context: Context) -> Theorem | None:
    """An indicator among the factors may be taken for granted in the others."""
    found = factors(body)
    filters = [factor for factor in found if factor.op == "indicator"]
    rest = Mul(*[factor for factor in found if factor.op != "indicator"])
    if not filters or not mentions(rest, *DOMAINS, "abs", "max", "min", "sign", "exp"):
        return None
    inner = context.assuming(And(*[factor.args[0] for factor in filters]))
    equation = simplified(rest, inner, False)
    return equation and oracle([inner.close(equation)], Eq(body, Mul(*filters, right_side(equation))))


def has_equations(context: Context) -> bool:
    return any(fact.conclusion.op != "or" for fact in _rewrites(context))


def _rule_for(atom: Term, context: Context) -> Theorem | None:
    laws = Facts(_rewrites(context)) if context.matrices else None
    for fact in (*context.ground, *(instances([atom], context, laws) if mentions(atom, "apply") else ())):
        if fact.conclusion.op == "eq" and atom.free & fact.conclusion.free:
            key = (_rules, fact.conclusion)
            if key not in context.memo:
                context.memo[key] = []
                context.memo[key] = _rules(fact, context)
            for rule in context.memo[key]:
                if rule.conclusion.args[0] is atom and not unrolls_too_far(
                    atom, right_side(rule), context.floors
                ):
                    return rule  # type: ignore[no-any-return]
    return None


def _rules(equation: Theorem, context: Context) -> list[Theorem]:
    """An equation solved for one atom: that on its left if there is one, and else the largest."""
    left, right = equation.conclusion.args
    if differ_only_in_order(normalise(left), normalise(right)):
        return [restate(equation, Eq(normalise(left), (left + right) / 2))]
    plain = simplified_fact(equation, context, False)
    compared = comparison(normalise(plain.conclusion))
    if compared is None:
        return []
    terms = polynomial(compared.gap)
    preferred = atoms(simple(right if context.rewrites_backwards else left, context, False))
    solvable = [
        monomial[0]
        for monomial in terms
        if len(monomial) == 1 and monomial[0].op not in ("indicator", "pi") and monomial[0].free
        if not any(monomial[0] in subterms(atom) for other in terms if other != monomial for atom in other)
    ]
    if not solvable:
        return []
    atom = max(solvable, key=lambda atom: (atom in preferred, len(subterms(atom))))
    value = normalise(atom - compared.gap * (1 / terms[(atom,)]))
    rule = restate(plain, Eq(atom, value))
    if atom.op == "sqrt" and (root := use(reals.square_root(atom.args[0]), context)):
        squared = substituted(
            rule, lambda x: Eq(atom.args[0], x**2), oracle([root], Eq(atom.args[0], atom**2))
        )
        return [rule, *_rules(squared, context)]
    if atom.op == "exp" and atom.args[0].op == "symbol" and atom.args[0] not in value.free:
        return [rule, flipped(given(exponentials.log_unique(value, atom.args[0]), rule))]
    if atom.op == "inv" and atom.args[0].op == "symbol" and atom.args[0] not in value.free:
        law = use(reals.inverse_of_inverse(atom.args[0]), context)
        return [rule, *([chained(flipped(law), replaced(rule, inv))] if law else [])]
    return [rule]


def differ_only_in_order(left: Term, right: Term) -> bool:
    """As in A_ij = A_ji. Neither side is simpler, so both are replaced by their mean."""
    return left.op == right.op == "apply" and left is not right and set(left.args) == set(right.args)
