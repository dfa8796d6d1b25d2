"""When a term, as written, has a value.

The logic is total: 1/0 and log 0 are unspecified reals. A statement counts as proved only together
with its obligations, which say that it never touches such a value.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from proofs.kernel.binding import bind, open_binder, substitute
from proofs.kernel.build import FALSE, TRUE, And, Between, Eq, Implies, Ne, Not, Or, floor
from proofs.kernel.sorts import INT
from proofs.kernel.terms import BINDERS, Term

# The index ranges of function symbols, and of `named` terms by their name.
Ranges = Mapping[Term | str, Sequence[tuple[Term, Term] | None]]


def obligations(root: Term, ranges: Ranges, *, only_necessary: bool = False) -> tuple[Term, ...]:
    """Formulas that together say that `root` is defined, inner ones first.

    Those for smoothness and finite moments ask for more than a derivative or an expectation needs
    (x|x| has a derivative at 0), so they do not follow from its having a value. `only_necessary` omits them.
    """

    @cache
    def collect(term: Term, moving: frozenset[Term]) -> tuple[Term, ...]:
        """`moving` holds the variables of the derivatives around `term`, in which it must be smooth."""
        moving &= term.free
        if term.op in BINDERS:
            return tuple(dict.fromkeys(of_binder(term, moving)))
        found = [
            Implies(guard, obligation) if guard is not TRUE else obligation
            for position, arg in enumerate(term.args)
            for guard in [_guard(term, position)]
            for obligation in collect(arg, moving)
        ]
        return tuple(dict.fromkeys([*found, *_in_range(term, ranges), *_domain(term, moving)]))

    def of_binder(term: Term, moving: frozenset[Term]) -> Iterable[Term]:
        variable, (body, *rest) = open_binder(term)

        def everywhere(guard: Term, found: Iterable[Term]) -> list[Term]:
            guarded = [formula if guard is TRUE else Implies(guard, formula) for formula in found]
            return [bind("forall", variable, formula, name=term.data[0]) for formula in guarded]

        if term.op == "derivative":
            smooth = collect(body, moving if only_necessary else moving | {variable})
            return [*collect(rest[0], moving), *[substitute(f, {variable: rest[0]}) for f in smooth]]
        if moving and not (term.op in ("sum", "prod", "vector", "expect") and _can_move(term, moving)):
            return [FALSE]
        if term.op == "expect" and not only_necessary:
            integrable = bind("moments", variable, body, name=term.data[0])
            for parameter in sorted(moving, key=lambda v: v.data[0]):
                integrable = bind("forall", parameter, integrable)
            return [*everywhere(TRUE, collect(body, moving)), integrable]
        if not rest:
            return everywhere(TRUE, collect(body, moving))
        low, high, *condition = rest
        inside = Between(low, variable, high)
        found = [*collect(low, moving), *collect(high, moving)]
        if condition == [TRUE]:
            found.append(low <= high)
        elif condition:
            found += everywhere(inside, collect(condition[0], moving))
            inside = And(inside, condition[0])
            found.append(bind("exists", variable, inside, name=term.data[0]))
        return found + everywhere(inside, collect(body, moving))

    return collect(root, frozenset())


def _guard(term: Term, position: int) -> Term:
    """What may be taken for granted in one argument. Formulas are read from left to right."""
    earlier = term.args[:position]
    if term.op in ("and", "implies"):
        return And(*earlier)
    if term.op == "or":
        return And(*map(Not, earlier))
    if term.op == "ite" and earlier:
        return earlier[0] if position == 1 else Not(earlier[0])
    return TRUE


def _in_range(term: Term, ranges: Ranges) -> list[Term]:
    if term.op not in ("apply", "named"):
        return []
    limits = ranges.get(term.args[0] if term.op == "apply" else term.data, ())
    return [Between(r[0], index, r[1]) for r, index in zip(limits, term.args[1:], strict=False) if r]


def _domain(term: Term, moving: frozenset[Term]) -> list[Term]:
    match term.op, term.args:
        case "inv", (u,):
            return [Ne(u, 0)]
        case "log", (u,):
            return [u > 0]
        case "sqrt", (u,):
            return [u > 0 if moving else u >= 0]
        case "pow", (base, exponent):
            if not moving.isdisjoint(exponent.free):
                return [base > 0]
            if exponent.op == "number" and exponent.sort is INT:
                return [] if exponent.data >= 0 else [Ne(base, 0)]
            whole = [] if exponent.sort is INT else [Eq(floor(exponent), exponent)]
            at_zero = [] if moving or not whole else [And(Eq(base, 0), exponent > 0)]
            return [Or(base > 0, *at_zero, And(*whole, Or(exponent >= 0, Ne(base, 0))))]
        case "abs" | "sign", (u,) if moving:
            return [Ne(u, 0)]
        case "floor", (u,) if moving:
            return [Ne(u, term)]
        case "max" | "min" | "eq" | "le" | "lt", (u, v) if moving:
            return [Ne(u, v)]
    return []


def _can_move(binder: Term, moving: frozenset[Term]) -> bool:
    """A derivative passes through a fixed range, and through the expectation of a polynomial."""
    if binder.op == "expect":
        return _is_polynomial(binder.args[0], moving)
    return all(moving.isdisjoint(limit.free) for limit in binder.args[1:])


def _is_polynomial(term: Term, moving: frozenset[Term]) -> bool:
    if moving.isdisjoint(term.free) or term in moving:
        return True
    if term.op == "pow":
        exponent = term.args[1]
        natural = exponent.op == "number" and exponent.sort is INT and exponent.data >= 0
        return natural and _is_polynomial(term.args[0], moving)
    arithmetic = term.op in ("add", "mul", "sum", "named", "expect")
    return arithmetic and all(_is_polynomial(arg, moving) for arg in term.args)
