"""Side conditions: that a term is positive, not negative or not zero, mostly from how it is built."""

from collections.abc import Iterator

from proofs.decide.arithmetic.aggregates import Inside, arrangements, domain_of
from proofs.decide.arithmetic.algebra import factor_list, factored
from proofs.decide.arithmetic.nonlinear import by_real_arithmetic
from proofs.decide.arithmetic.premises import bounding, function_atoms, is_about_indices, laws_of, nearby, use
from proofs.decide.conditions.moments import finite_moments
from proofs.decide.context import Context, remembered
from proofs.decide.shapes import Comparison, cancelled, comparison, factors, mentions, polynomial, summands
from proofs.kernel.build import FALSE, And, Mul, Ne, Not
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import exponentials, powers, reals, special, sums
from proofs.tactics.equality import flipped, right_side, substituted
from proofs.tactics.rules import given, restate, unfolded

_MAX_NESTING = 2


@remembered
def side_condition(formula: Term, context: Context) -> Theorem | None:
    if normalise(formula) is FALSE or not context.plausible(formula):
        return None
    found = _by_form(formula, context) or _by_facts(formula, context)
    return found and context.learn(restate(found, formula))


def _by_form(formula: Term, context: Context) -> Theorem | None:
    plain, compared = unfolded(formula), comparison(formula)
    if plain.op == "moments":
        return finite_moments(plain, context)
    if is_about_indices(formula) and not mentions(normalise(formula), "pow") and _is_linear(compared):
        return None
    if plain.op == "and":
        shown = []
        for part in plain.args:
            if not (found := context.holds(part)):
                return None
            shown.append(found)
        return oracle(shown, formula)
    if compared is None or compared.relation == "=":
        return None
    if compared.relation == ">=" and (strict := context.lookup(compared.gap > 0)):
        return strict
    if compared.relation == "!=":
        return _nonzero(compared.gap, context)
    return _signed(cancelled(compared.gap), 1, compared.relation == ">", context)


def _is_linear(compared: Comparison | None) -> bool:
    return compared is None or all(len(monomial) < 2 for monomial in polynomial(compared.gap))


def _by_facts(formula: Term, context: Context) -> Theorem | None:
    plain = unfolded(formula)
    tried = context.memo.setdefault(_by_facts, set())
    if (
        plain.op == "moments"
        or (plain.op == "and" and not is_about_indices(plain))
        or normalise(plain) in tried
    ):
        return None
    tried.add(normalise(plain))
    facts, compared = nearby([formula], context), comparison(formula)
    if found := context.lookup(formula):
        return found
    if is_about_indices(formula) and _is_linear(compared):
        return context.ask(facts, formula)
    for atom in function_atoms(fact.conclusion for fact in facts):
        facts += (bounding(atom, context) or ()) if atom.op == "sqrt" else ()
    if compared and compared.relation != "=":
        facts += _signs_of_summands(compared, context)
    found = context.ask([*facts, *laws_of([formula], context)], formula)
    if found or compared is None:
        return found
    if _is_linear(compared) and not mentions(normalise(formula), "inv", "sqrt"):
        is_nonlinear = any(not _is_linear(comparison(fact.conclusion)) for fact in facts)
        return _by_polynomials(formula, facts, context) if is_nonlinear else None
    return _by_factors(compared, context) or _by_polynomials(formula, facts, context)


def _by_polynomials(formula: Term, facts: list[Theorem], context: Context) -> Theorem | None:
    """This asks for the signs of the atoms in the facts, which could lead from sum to sum without end."""
    if context.effort.nesting >= _MAX_NESTING:
        return None
    context.effort.nesting += 1
    try:
        return by_real_arithmetic(formula, facts, context, reach=2)
    finally:
        context.effort.nesting -= 1


def _signs_of_summands(compared: Comparison, context: Context) -> Iterator[Theorem]:
    terms = summands(cancelled(compared.gap))
    if len(terms) == 1:
        weak = compared.relation != ">=" and context.holds(terms[0] >= 0)
        yield from [weak] if weak else []
        return
    for term in terms:
        if not _is_linear(Comparison(term, "=")) or mentions(term, "sum", "expect"):
            weak = context.holds(term >= 0)
            strict = weak and compared.relation != ">=" and context.holds(term > 0)
            yield from filter(None, [strict or weak])


def _by_factors(compared: Comparison, context: Context) -> Theorem | None:
    equation = factored(compared.gap, context)
    if equation is None or compared.relation == "=" or len(factor_list(equation)[1]) < 2:
        return None
    product = right_side(equation)
    if compared.is_order:
        shown = _signed(product, 1, compared.relation == ">", context)
    else:
        shown = _nonzero(product, context)
    return shown and substituted(flipped(equation), compared.of, shown)


def _claim(term: Term, sign: int, strict: bool) -> Term:
    signed = term if sign > 0 else -term
    return signed > 0 if strict else signed >= 0


def any_sign(term: Term, strict: bool, context: Context) -> tuple[int, Theorem] | None:
    """1 or -1, with the theorem that this multiple of the term is positive, or not negative."""
    return next(((s, shown) for s in (1, -1) if (shown := context.holds(_claim(term, s, strict)))), None)


def _signed(term: Term, sign: int, strict: bool, context: Context) -> Theorem | None:
    """A theorem from which the sign follows by linear arithmetic."""
    term = unfolded(term)
    if (parts := factors(term)) != [term]:
        return _of_product(parts, sign, strict, context)
    match term.op, term.args:
        case "inv", (x,):
            shown = context.holds(_claim(x, sign, strict=True))
            return shown and oracle([shown, reals.inverse_sign(x)], _claim(term, sign, strict))
        case "ite", (condition, then, otherwise):
            branches = []
            for case, value in ((condition, then), (Not(condition), otherwise)):
                if not (shown := context.assuming(case).holds(_claim(value, sign, strict))):
                    return None
                branches.append(context.assuming(case).close(shown))
            return oracle(branches, _claim(term, sign, strict))
        case "sum" | "expect", _:
            totals = arrangements(term) if term is normalise(term) else [term]
            return next(filter(None, (_of_total(total, sign, strict, context) for total in totals)), None)
        case "derivative", _:
            return context.holds(_claim(normalise(term), sign, strict))
    return _of_function(term, strict, context) if sign > 0 else None


def _of_function(term: Term, strict: bool, context: Context) -> Theorem | None:
    goal = _claim(term, 1, strict)
    match term.op, term.args:
        case "exp", (x,):
            return exponentials.exp_positive(x)
        case "gamma", (x,):
            return use(special.gamma_positive(x), context)
        case "sqrt", (x,):
            shown = context.holds(_claim(x, 1, strict))
            return shown and oracle([shown, reals.root_sign(x)], goal)
        case "abs", (x,):
            shown = context.holds(Ne(x, 0)) if strict else oracle([], goal)
            return shown and restate(shown, goal)
        case "log", (x,):
            shown = context.holds(_claim(x - 1, 1, strict))
            return shown and oracle([shown, exponentials.log_bounds(x)], goal)
        case "pow", (x, y):
            if shown := context.holds(x > 0) or (None if strict else context.holds(And(x >= 0, y > 0))):
                return oracle([shown, powers.power_sign(x, y)], goal)
            return (
                use(powers.whole_power_nonnegative(x, y), context) if y.sort is INT and not strict else None
            )
        case "prod", _:
            inside = Inside(domain_of(term), context)
            body = inside.body(term)
            each = inside.everywhere(_claim(body, 1, strict))
            law = sums.product_of_positives if strict else sums.product_of_nonnegatives
            return each and given(law(inside.function(body), *inside.domain), each)
    return None


def _of_product(parts: list[Term], sign: int, strict: bool, context: Context) -> Theorem | None:
    scale = normalise(Mul(*[part for part in parts if normalise(part).op == "number"])).data
    parts = [part for part in parts if normalise(part).op != "number"]
    sign *= -1 if scale < 0 else 1
    if not scale or not parts:
        return None
    if len(parts) == 1:
        return _signed(parts[0], sign, strict, context) or context.holds(_claim(parts[0], sign, strict))
    shown: list[tuple[Term, Theorem]] = []
    for factor in dict.fromkeys(parts):
        pairs, odd = divmod(parts.count(factor), 2)
        if pairs:
            root = factor**pairs
            square = use(reals.square_positive(root), context) if strict else reals.square_nonnegative(root)
            if square is None:
                return None
            shown.append((root**2, square))
        if odd:
            if not (found := any_sign(factor, strict, context)):
                return None
            sign *= found[0]
            shown.append((found[0] * factor, found[1]))
    if sign < 0:
        return None
    law = reals.product_positive if strict else reals.product_sign
    product, theorem = shown[0]
    for factor, its_sign in shown[1:]:
        product, theorem = product * factor, given(law(product, factor), theorem, its_sign)
    return theorem


def _as_normal(body: Term, strict: bool, context: Context) -> Theorem | None:
    """The normal form splits an inner sum over several indices into factors, which may be a square."""
    return context.holds(_claim(normalise(body), 1, strict)) if body.op == "sum" else None


def _of_total(total: Term, sign: int, strict: bool, context: Context) -> Theorem | None:
    inside = Inside(domain_of(total), context)
    body = inside.body(total) if sign > 0 else -inside.body(total)
    if shown := inside.context.holds(_claim(body, 1, strict)) or _as_normal(body, strict, inside.context):
        return inside.positive_total(body, shown) if strict else inside.nonnegative_total(body, shown)
    parts = factors(body)
    for weight in parts if strict and inside.domain and len(parts) > 1 else ():
        rest = Mul(*parts[: parts.index(weight)], *parts[parts.index(weight) + 1 :])
        each = inside.everywhere(And(weight >= 0, rest > 0))
        if each and (mass := context.holds(inside.total(weight) > 0)):
            law = sums.weighted_sum_of_positives(
                inside.function(weight), inside.function(rest), *inside.domain
            )
            return given(law, each, mass)
    return None


def _nonzero(term: Term, context: Context) -> Theorem | None:
    term = unfolded(term)
    if found := any_sign(term, True, context):
        return found[1]
    parts = [part for part in factors(term) if part.op != "number"]
    match term.op, term.args:
        case "mul" | "pow", _ if parts and parts != [term]:
            product, shown = parts[0], context.holds(Ne(parts[0], 0))
            for factor in parts[1:]:
                if not shown or not (other := context.holds(Ne(factor, 0))):
                    return None
                product, shown = product * factor, given(reals.product_nonzero(product, factor), shown, other)
            return shown
        case "inv", (x,):
            shown = context.holds(Ne(x, 0))
            return shown and oracle([shown, reals.inverse_sign(x)], Ne(term, 0))
        case "pow", (x, y) if y.sort is INT:
            return use(powers.whole_power_nonzero(x, y), context)
        case "prod", _:
            inside = Inside(domain_of(term), context)
            body = inside.body(term)
            each = inside.everywhere(abs(body) > 0)
            return each and given(sums.product_of_nonzeros(inside.function(body), *inside.domain), each)
    return None
