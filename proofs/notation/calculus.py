"""Limits at a point, limits of sequences, and series. Each is a case of the kernel's limit at ∞."""

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import ZERO, Body, Eq, Ite, binder, floor, inv, parameter_name
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Operand, Term, as_term, make
from proofs.notation.patterns import opened, replaced


def Limit(body: Body, point: Operand | None = None, side: int = 0, *, name: str | None = None) -> Term:
    """The limit of `body(x)` at the point, or else at infinity.

    `side` is 1 from above or at ∞, and −1 from below or at −∞.
    Without a side, a limit at a point has no value unless those from both sides agree.
    """
    name = parameter_name(body) if name is None else name
    if point is None:
        return binder("limit", REAL, lambda t: body(-t if side < 0 else t), name=name)
    if side:
        return binder("limit", REAL, lambda t: body(as_term(point) + as_term(side) / t), name=name)
    above, below = (Limit(body, point, each, name=name) for each in (1, -1))
    return Ite(Eq(above, below), above, inv(ZERO))


def SequenceLimit(body: Body, *, name: str | None = None) -> Term:
    """The limit of `body(n)` as the whole number n grows."""
    return Limit(lambda t: body(floor(t)), name=parameter_name(body) if name is None else name)


def Series(body: Body, low: Operand = 1) -> Term:
    """The limit of the sums from `low`."""
    index = fresh(INT)
    return series_of(index, as_term(body(index)), as_term(low), parameter_name(body))


def series_of(index: Term, term: Term, low: Term, name: str) -> Term:
    return SequenceLimit(lambda n: bind("sum", index, term, low, n, name=name), name="")


def as_series(limit: Term) -> tuple[Term, Term, Term] | None:
    """The index, the term and the first index."""
    t, (body, *_) = opened(limit)
    if body.op != "sum":
        return None
    index, (term, low, high) = opened(body)
    return (index, term, low) if high is floor(t) and t not in term.free | low.free else None


def as_two_sided(term: Term) -> Term | None:
    """The limit from above, if the term is a limit from both sides."""
    condition, above, otherwise = term.args
    if otherwise is not inv(ZERO) or above.op != "limit" or (found := as_written(above)[2]) is None:
        return None
    variable, body, _ = as_written(above)
    both = Limit(lambda x: replaced(body, variable, x), found.args[0], name=above.data[0])
    return above if found.op == "add" and both.args[0] is condition else None


def as_written(limit: Term) -> tuple[Term, Term, Term | None]:
    """The author's variable, the body in terms of it, and what it stands for: ⌊t⌋, −t or a ± 1/t."""
    t, (body, *_) = opened(limit)
    part = body
    while part is not t and t in part.free:
        if part in (floor(t), -t) or _is_near_a_point(part, t):
            variable = fresh(part.sort)
            if t not in (written := replaced(body, part, variable)).free:
                return variable, written, part
        part = next(arg for arg in part.args if t in arg.free)
    return t, body, None


def _is_near_a_point(term: Term, t: Term) -> bool:
    steps = [as_term(side) / t for side in (1, -1)]
    is_a_step = term.op == "add" and len(term.args) == 2 and term.args[1] in steps
    return is_a_step and t not in term.args[0].free and not term.loose


def as_eventually(formula: Term) -> tuple[Term, Term] | None:
    """t, and what is said to hold for all t past some start."""
    if formula.op != "exists" or formula.data[1] is not REAL or formula.args[0].op != "forall":
        return None
    start, (rest,) = opened(formula)
    t, (body,) = opened(rest)
    if t.sort is not REAL or body.op != "implies" or body.args[0] is not (start < t):
        return None
    return None if start in body.args[1].free else (t, body.args[1])


def Converges(limit: Term) -> Term:
    """That the limit exists. Unlike the limit itself, this has a value either way."""
    value = fresh(REAL)
    return bind("exists", value, make("tends", limit.data, *limit.args, value), name="c")


def as_convergence(formula: Term) -> Term | None:
    """The limit of which the formula says that it exists."""
    if formula.op != "exists" or formula.args[0].op != "tends" or formula.loose:
        return None
    value, (tending,) = opened(formula)
    body, claimed = tending.args
    return make("limit", tending.data, body) if claimed is value and value not in body.free else None


def is_about_a_limit(formula: Term) -> bool:
    """Whether it is one of the two ways in which limits bring in a "there is"."""
    return as_eventually(formula) is not None or as_convergence(formula) is not None
