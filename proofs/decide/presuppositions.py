"""What a hypothesis says beside its words: that the terms which it cannot do without have a value.

One true branch makes an "or" true, whether or not the others are defined. And authors take 0 log 0 to be 0.
"""

from collections.abc import Iterable
from functools import lru_cache

from proofs.decide.arithmetic.premises import is_limit
from proofs.decide.shapes import factors, mentions
from proofs.kernel.binding import bind, open_binder
from proofs.kernel.build import TRUE, And, Between, Implies, Ne, Not
from proofs.kernel.definedness import Ranges, obligations
from proofs.kernel.terms import BINDERS, Term, make
from proofs.tactics.facts import subterms


def presupposed(formula: Term, ranges: Ranges, is_true: bool = True) -> list[Term]:
    """What must hold if the formula is true or, without `is_true`, if it is false."""
    match formula.op, formula.args:
        case "named", (value, *_):
            return presupposed(value, ranges, is_true)
        case "not", (inner,):
            return presupposed(inner, ranges, not is_true)
        case "implies", (premise, conclusion) if is_true:
            return _guarded(premise, presupposed(conclusion, ranges))
        case "implies", (premise, conclusion):
            return [*presupposed(premise, ranges), *presupposed(conclusion, ranges, False)]
        case "and" | "or", parts if (formula.op == "and") == is_true:
            return [needed for part in parts for needed in presupposed(part, ranges, is_true)]
        case "and" | "or", parts:
            return _of_alternatives([part if is_true else Not(part) for part in parts], ranges)
        case "forall", _ if is_true:
            variable, (body,) = open_binder(formula)
            return _everywhere(formula, variable, presupposed(body, ranges))
        case "forall" | "exists" | "iff", _:
            return []
    return _of_term(formula, ranges)


def _of_alternatives(branches: list[Term], ranges: Ranges) -> list[Term]:
    """A branch is known to be defined only where all the others fail."""
    needs = [presupposed(branch, ranges) for branch in branches]
    found = []
    for position, needed in enumerate(needs):
        others_fail = And(*map(Not, [*branches[:position], *branches[position + 1 :]]))
        for formula in needed:
            is_shared = all(formula in theirs for theirs in needs)
            found.append(formula if is_shared else Implies(others_fail, formula))
    return found


def _of_term(term: Term, ranges: Ranges) -> list[Term]:
    needed = obligations(term, ranges, only_necessary=True)
    if not needed or not mentions(term, "log", "ite", "indicator", "max_over", "min_over"):
        return [*needed]
    match term.op, term.args:
        case "indicator", _:
            return []
        case "ite", (condition, then, otherwise):
            decided = [o for o in obligations(condition, {}, only_necessary=True) if not is_limit(o)]
            return [
                *_guarded(And(*decided, condition), _of_term(then, ranges)),
                *_guarded(And(*decided, Not(condition)), _of_term(otherwise, ranges)),
            ]
        case "mul", _:
            return _of_product(factors(term), ranges)
        case "sum" | "prod" | "expect" | "vector" | "max_over" | "min_over", _:
            variable, (body, *limits) = open_binder(term)
            if limits[2:] not in ([], [TRUE]) and obligations(limits[2], {}):
                return []
            inside = And(Between(limits[0], variable, limits[1]), *limits[2:]) if limits else TRUE
            each = _everywhere(term, variable, _guarded(inside, _of_term(body, ranges)))
            return [*each, *(formula for formula in needed if formula.op != "forall")]
    if term.op in BINDERS:
        return [] if _has_convention(term) else [*needed]
    of_arguments = {o for arg in term.args for o in obligations(arg, ranges, only_necessary=True)}
    own = [formula for formula in needed if formula not in of_arguments]
    return [*(formula for arg in term.args for formula in _of_term(arg, ranges)), *own]


def _of_product(parts: list[Term], ranges: Ranges) -> list[Term]:
    """A log needs no value where its weight is 0, and no factor does where an indicator is."""
    filters = [part.args[0] for part in parts if part.op == "indicator"]
    weights = [part for part in parts if _is_weight(part)]
    found = []
    for part in parts:
        guards = [*filters, *(Ne(weight, 0) for weight in weights if mentions(part, "log"))]
        found += _guarded(And(*dict.fromkeys(guards)), _of_term(part, ranges))
    return found


def _is_weight(factor: Term) -> bool:
    return bool(factor.free) and factor.op not in ("inv", "exp", "indicator") and not mentions(factor, "log")


def _has_convention(term: Term) -> bool:
    """Whether a product in the term has a log, and a weight that may be 0."""
    products = (factors(part) for part in subterms(term) if part.op == "mul" and mentions(part, "log"))
    return any(_is_weight(factor) for parts in products for factor in parts)


def _guarded(guard: Term, formulas: Iterable[Term]) -> list[Term]:
    return [formula if guard is TRUE else Implies(guard, formula) for formula in formulas]


def _everywhere(binder: Term, variable: Term, formulas: Iterable[Term]) -> list[Term]:
    return [bind("forall", variable, formula, name=binder.data[0]) for formula in formulas]


@lru_cache(maxsize=1 << 12)
def waived(hypothesis: Term) -> tuple[Term, ...]:
    """What a hypothesis would presuppose but for 0 log 0 = 0. A proof may borrow these as conditions."""
    if not _has_convention(hypothesis) or mentions(hypothesis, "or", "iff", "exists"):
        return ()
    implied = presupposed(hypothesis, {})
    return tuple(o for o in obligations(hypothesis, {}, only_necessary=True) if o not in implied)


@lru_cache(maxsize=1 << 12)
def searchable(formula: Term, is_true: bool = True, is_branch: bool = False) -> Term:
    """The hypothesis for an evaluator that stops at the first undefined term: such a branch just fails."""
    if not mentions(formula, "inv", "log", "sqrt", "pow"):
        return formula
    match formula.op, formula.args:
        case "not", (inner,):
            return Not(searchable(inner, not is_true, is_branch))
        case "implies", (premise, conclusion):
            is_branch = is_branch or (is_true and bool(obligations(premise, {})))
            return Implies(
                searchable(premise, not is_true, is_branch), searchable(conclusion, is_true, is_branch)
            )
        case "and" | "or", parts:
            is_branch = is_branch or (formula.op == "or") == is_true
            return make(formula.op, None, *(searchable(part, is_true, is_branch) for part in parts))
        case "forall" | "exists", _:
            variable, (body,) = open_binder(formula)
            is_branch = is_branch or (formula.op == "exists") == is_true
            return bind(formula.op, variable, searchable(body, is_true, is_branch), name=formula.data[0])
    defined = obligations(formula, {}, only_necessary=True) if is_branch else ()
    if not defined:
        return formula
    return And(*defined, formula) if is_true else Implies(And(*defined), formula)
