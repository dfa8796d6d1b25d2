"""When a term, as written, has a value.

The logic is total: 1/0 and log 0 are unspecified reals. A statement counts as proved only together
with its obligations, which say that it never touches such a value.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import assert_never

from proofs.kernel.binding import bind, instantiate, open_binder, open_matrix, substitute, unused_variable
from proofs.kernel.build import FALSE, TRUE, And, Between, Eq, Implies, Inside, Ne, Not, Or, floor
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, REAL
from proofs.kernel.terms import BINDERS, Term, feeds, make

# The index ranges of function symbols, and of `named` terms by their name.
Ranges = Mapping[Term | str, Sequence[tuple[Term, Term] | None]]
_AVERAGES = (Op.INTEGRAL, Op.LIMIT, Op.EXPECT)
_JUMPS = (Op.SIGN, Op.FLOOR, Op.INDICATOR, Op.ITE)


def obligations(root: Term, ranges: Ranges, *, only_necessary: bool = False) -> tuple[Term, ...]:
    """Formulas that together say that `root` is defined, inner ones first.

    Those for smoothness and finite moments ask for more than a derivative or an expectation needs
    (x|x| has a derivative at 0), so they do not follow from its having a value. `only_necessary` omits them.
    """
    return _Collector(ranges, only_necessary).collect(root, frozenset())


class _Collector:
    """`moving` holds the variables of the derivatives around a term, in which it must be smooth."""

    def __init__(self, ranges: Ranges, only_necessary: bool) -> None:
        self.ranges, self.only_necessary = ranges, only_necessary
        self._found: dict[tuple[Term, frozenset[Term]], tuple[Term, ...]] = {}

    def collect(self, term: Term, moving: frozenset[Term]) -> tuple[Term, ...]:
        moving &= term.free
        if (term, moving) not in self._found:
            inner = [
                Implies(guard, obligation) if guard is not TRUE else obligation
                for position, arg in enumerate(() if term.op in BINDERS else term.args)
                for guard in [_guard(term, position)]
                for obligation in self.collect(arg, moving)
            ]
            self._found[term, moving] = tuple(dict.fromkeys([*inner, *self._own(term, moving)]))
        return self._found[term, moving]

    def _own(self, term: Term, moving: frozenset[Term]) -> list[Term]:
        """What the operation itself needs. A binder answers for its arguments too."""
        args = term.args
        match term.op:
            case Op.ADD | Op.MUL | Op.NUMBER | Op.SYMBOL | Op.FRESH | Op.BOUND | Op.PI:
                return []
            case Op.EXP | Op.SIN | Op.COS | Op.ARCTAN:
                return []
            case Op.GAMMA:
                return [] if self.only_necessary else [args[0] > 0]
            case Op.INTEGRAL:
                return self._of_integral(term, moving)
            case Op.LIMIT:
                converges = make("tends", term.data, *args, term)
                return [*self._of_tail(term, moving), converges, *_exchange(term, moving)]
            case Op.SLOPE | Op.INTEGRABLE | Op.JOINT | Op.TENDS:
                inside = self._of_tail(term, moving) if term.op is Op.TENDS else []
                return (
                    [FALSE] if moving else [*inside, *(f for a in args[1:] for f in self.collect(a, moving))]
                )
            case Op.APPLY:
                return self._in_range(args[0], args[1:])
            case Op.NAMED:
                return self._in_range(term.data, args[1:])
            case Op.MAX | Op.MIN | Op.EQ | Op.LE | Op.LT:
                return [Ne(*args)] if moving else []
            case Op.INDICATOR | Op.ITE | Op.NOT | Op.AND | Op.OR | Op.IMPLIES | Op.IFF:
                return []  # they jump only where a comparison in them does
            case Op.INV:
                return [Ne(args[0], 0)]
            case Op.LOG:
                return [args[0] > 0]
            case Op.SQRT:
                return [args[0] > 0 if moving else args[0] >= 0]
            case Op.POW:
                return _of_power(args[0], args[1], moving)
            case Op.ABS | Op.SIGN:
                return [Ne(args[0], 0)] if moving else []
            case Op.FLOOR:
                return [Ne(args[0], term)] if moving else []
            case Op.SUM | Op.PROD | Op.VECTOR:
                is_fixed = all(moving.isdisjoint(limit.free) for limit in args[1:])
                return self._over_range(term, moving) if is_fixed else [FALSE]
            case Op.MAX_OVER | Op.MIN_OVER:
                return [FALSE] if moving else self._over_range(term, moving)
            case Op.FORALL | Op.EXISTS | Op.MOMENTS:
                variable, (body,) = open_binder(term)
                return [FALSE] if moving else _everywhere(term, variable, TRUE, self.collect(body, moving))
            case Op.DET | Op.INVERSE:
                return self._of_matrix(term, moving)
            case Op.ROW:
                return [FALSE]  # a row means nothing outside its matrix
            case Op.EXPECT:
                return self._of_expectation(term, moving) if _is_polynomial(args[0], moving) else [FALSE]
            case Op.DERIVATIVE:
                variable, (body, point) = open_binder(term)
                smooth = self.collect(body, moving if self.only_necessary else moving | {variable})
                if moving and _has(And(*smooth), Op.SLOPE, Op.TENDS):
                    return [FALSE]  # a slope at one point is too little for a second derivative
                return [*self.collect(point, moving), *[substitute(f, {variable: point}) for f in smooth]]
            case _:
                assert_never(term.op)

    def _in_range(self, owner: Term | str, indices: Sequence[Term]) -> list[Term]:
        limits = self.ranges.get(owner, ())
        return [Between(r[0], index, r[1]) for r, index in zip(limits, indices, strict=False) if r]

    def _of_matrix(self, term: Term, moving: frozenset[Term]) -> list[Term]:
        """A determinant is differentiated by Jacobi's formula, which needs the inverse."""
        row, column, entry, (size, *place) = open_matrix(term)
        if any(not moving.isdisjoint(whole.free) for whole in (size, *place)):
            return [FALSE]
        found = [formula for whole in (size, *place) for formula in self.collect(whole, moving)]
        in_a_row = _everywhere(term, column, Between(1, column, size), self.collect(entry, moving))
        found += _everywhere(term, row, Between(1, row, size), in_a_row)
        found += [size >= 0, *(Between(1, index, size) for index in place)]
        is_regular = Ne(bind("det", row, bind("row", column, entry), size), 0)
        return [*found, is_regular] if place or moving else found

    def _of_expectation(self, term: Term, moving: frozenset[Term]) -> list[Term]:
        outcome, (body,) = open_binder(term)
        defined = _everywhere(term, outcome, TRUE, self.collect(body, moving))
        if self.only_necessary:
            return defined
        integrable = bind("moments", outcome, body, name=term.data[0])
        for parameter in sorted(moving, key=lambda v: v.data[0]):
            integrable = bind("forall", parameter, integrable)
        return [*defined, integrable]

    def _of_integral(self, term: Term, moving: frozenset[Term]) -> list[Term]:
        """Leibniz's rule holds on a bounded range if the integrand is smooth there, in both variables."""
        variable, (body, *ends) = open_binder(term)
        found = [formula for end in ends for formula in self.collect(end, moving)]
        exists, inside = make("integrable", term.data, *term.args), Inside(ends[0], variable, ends[1])
        if self.only_necessary:
            return [*found, exists]
        defined = self.collect(body, frozenset())
        found += _throughout(term, variable, inside, defined)
        is_explicit = not feeds(term.args[0], (Op.APPLY, Op.GAMMA)) and not _has(body, *_AVERAGES)
        smooth = self.collect(body, moving | {variable}) if moving and is_explicit else ()
        if moving.isdisjoint(body.free):
            for end in (end for end in ends if moving & end.free):
                found += (
                    [substitute(f, {variable: end}) for f in smooth]
                    if is_explicit
                    else _continuous(term, end)
                )
        elif is_explicit and BOOL not in (end.sort for end in ends):
            return found + _everywhere(
                term, variable, Or(inside, *(Eq(variable, end) for end in ends)), smooth
            )
        # A reader grants an exchange, but not across a jump. One kink, as in |s − t|, does no harm.
        rough = [f for f in self.collect(body, moving) if f not in defined and not _has(f, Op.SLOPE)]
        apart = inside if _has(body, *_JUMPS) else And(inside, *(Ne(variable, s) for s in moving))
        found += _throughout(term, variable, apart, rough)
        return [*found, exists, *(_exchange(term, moving) if moving & body.free else ())]

    def _of_tail(self, term: Term, moving: frozenset[Term]) -> list[Term]:
        variable, (body, *_) = open_binder(term)
        needed = () if self.only_necessary else self.collect(body, moving)
        start = unused_variable(REAL, variable)
        later = bind("forall", variable, Implies(start < variable, And(*needed)), name="t")
        return [bind("exists", start, later, name="start")] if needed else []

    def _over_range(self, term: Term, moving: frozenset[Term]) -> list[Term]:
        variable, (body, low, high, *condition) = open_binder(term)
        inside = Between(low, variable, high)
        found = [*self.collect(low, moving), *self.collect(high, moving)]
        if condition == [TRUE]:
            found.append(low <= high)
        elif condition:
            found += _everywhere(term, variable, inside, self.collect(condition[0], moving))
            inside = And(inside, condition[0])
            found.append(bind("exists", variable, inside, name=term.data[0]))
        return found + _everywhere(term, variable, inside, self.collect(body, moving))


def _exchange(term: Term, moving: frozenset[Term]) -> list[Term]:
    """That differentiating inside an integral or a limit gives its true slope."""
    if len(moving) != 1:
        return [FALSE] if moving else []
    (variable,) = moving
    t = unused_variable(REAL, term)  # `fresh` could give one that a caller has made already
    slope = bind("derivative", t, substitute(term, {variable: t}), variable, name="t")
    return [make("slope", slope.data, *slope.args, slope)]


def _continuous(integral: Term, end: Term) -> list[Term]:
    """The fundamental theorem needs the integrand to be continuous at an end that moves."""
    t = unused_variable(REAL, integral)
    height, *nearby = (instantiate(integral, point)[0] for point in (end, end + 1 / t, end + -1 / t))
    sides = (bind("tends", t, value, height, name=integral.data[0]) for value in nearby)
    return [make("integrable", integral.data, integral.args[0], end - 1, end + 1), *sides]


def _has(term: Term, *ops: Op) -> bool:
    return term.op in ops or any(_has(arg, *ops) for arg in term.args)


def _everywhere(binder: Term, variable: Term, guard: Term, found: Iterable[Term]) -> list[Term]:
    guarded = [formula if guard is TRUE else Implies(guard, formula) for formula in found]
    return [bind("forall", variable, formula, name=binder.data[0]) for formula in guarded]


def _throughout(binder: Term, variable: Term, guard: Term, found: Iterable[Term]) -> list[Term]:
    return [_everywhere(binder, variable, guard, [f])[0] if variable in f.free else f for f in found]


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


def _of_power(base: Term, exponent: Term, moving: frozenset[Term]) -> list[Term]:
    if not moving.isdisjoint(exponent.free):
        return [base > 0]
    if exponent.op == "number" and exponent.sort is INT:
        return [] if exponent.data >= 0 else [Ne(base, 0)]
    whole = [] if exponent.sort is INT else [Eq(floor(exponent), exponent)]
    at_zero = [] if moving or not whole else [And(Eq(base, 0), exponent > 0)]
    return [Or(base > 0, *at_zero, And(*whole, Or(exponent >= 0, Ne(base, 0))))]


def _is_polynomial(term: Term, moving: frozenset[Term]) -> bool:
    """A derivative passes through the expectation of a polynomial."""
    if moving.isdisjoint(term.free) or term in moving:
        return True
    if term.op == "pow":
        exponent = term.args[1]
        natural = exponent.op == "number" and exponent.sort is INT and exponent.data >= 0
        return natural and _is_polynomial(term.args[0], moving)
    arithmetic = term.op in ("add", "mul", "sum", "named", "expect")
    return arithmetic and all(_is_polynomial(arg, moving) for arg in term.args)
