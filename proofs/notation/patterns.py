"""Recognising, in the kernel's plain terms, the forms that an author wrote."""

from collections.abc import Callable

from proofs.kernel.binding import fresh, instantiate
from proofs.kernel.build import ONE, ZERO
from proofs.kernel.terms import BINDERS, Term, make
from proofs.notation.arrays import COMPONENT, partial

# The variable that runs over an array's components, and how many there are.
Axis = tuple[Term, Term]
Axes = tuple[Axis, ...]


def subterms(*roots: Term, inner_first: bool = False) -> tuple[Term, ...]:
    """Each distinct part once, from left to right. Those under a binder may have loose indices."""
    entered: dict[Term, None] = {}
    finished: list[Term] = []
    pending = [(root, False) for root in reversed(roots)]
    while pending:
        term, is_finished = pending.pop()
        if is_finished:
            finished.append(term)
        elif term not in entered:
            entered[term] = None
            pending.append((term, True))
            pending += [(arg, False) for arg in reversed(term.args)]
    return tuple(finished if inner_first else entered)


def unfolded(term: Term) -> Term:
    """The term without the names around it."""
    while term.op == "named":
        term = term.args[0]
    return term


def opened(binder: Term) -> tuple[Term, tuple[Term, ...]]:
    variable = fresh(binder.data[1])
    return variable, instantiate(binder, variable)


def _rewritten(term: Term, change: Callable[[Term], Term | None]) -> Term:
    result = change(term)
    return make(term.op, term.data, *[_rewritten(a, change) for a in term.args]) if result is None else result


def replaced(term: Term, old: Term, new: Term) -> Term:
    """`old` and `new` have no loose indices."""
    return _rewritten(term, lambda part: new if part is old else None if old.free <= part.free else part)


def closed(root: Term) -> Term:
    """The term with new variables for those whose binders are missing, as in the kernel's own errors."""
    variables: dict[int, Term] = {}

    def visit(term: Term, depth: int) -> Term:
        if not term.loose >> depth:
            return term
        if term.op == "bound":
            return variables.setdefault(term.data[0] - depth, fresh(term.sort))
        return make(term.op, term.data, *[visit(arg, depth + (term.op in BINDERS)) for arg in term.args])

    return visit(root, 0)


def operands(term: Term) -> list[Term]:
    """a, b and c for (a + b) + c, and likewise for products."""
    op, later = term.op, list[Term]()
    while term.op == op:
        later[:0] = term.args[1:]
        term = term.args[0]
    return [term, *later]


def is_negative(term: Term) -> bool:
    first = operands(term)[0] if term.op == "mul" else term
    return first.op == "number" and first.data < 0


def factors(product: Term) -> list[Term]:
    """The factors. An inner product stays whole if it has a sign or a divisor of its own."""
    found = []
    for factor in operands(product):
        inner = factors(factor) if factor.op == "mul" and not is_negative(factor) else [factor]
        found += [factor] if any(part.op == "inv" for part in inner) else inner
    return found


def is_no_shift(term: Term) -> bool:
    """0 w_i 1[j = i], which a derivative in w_i leaves beside each w_j in its conditions."""
    parts = operands(term) if term.op == "mul" else []
    return [part.op for part in parts] == ["number", "apply", "indicator"] and parts[0] is ZERO


def bounded(variable: Term, formula: Term, connective: str) -> tuple[Term, Term, Term] | None:
    """Low, high and the rest, if the formula is 'low ≤ variable ≤ high' joined to something."""
    if formula.op != connective or len(formula.args) != 2 or variable.sort is not ONE.sort:
        return None
    limits = between(variable, formula.args[0])
    return None if limits is None else (*limits, formula.args[1])


def between(variable: Term, formula: Term) -> tuple[Term, Term] | None:
    if formula.op == "and" and [part.op for part in formula.args] == ["le", "le"]:
        (low, first), (second, high) = (part.args for part in formula.args)
        if first is variable is second and variable not in low.free | high.free:
            return low, high
    return None


def upper_limit(term: Term) -> Term | None:
    """Where the index of a sum, a product or a bounded 'for all' ends."""
    if term.op in ("sum", "prod"):
        return term.args[2]
    parts = bounded(make("bound", (0, ONE.sort)), term.args[0], "implies") if term.op == "forall" else None
    return parts[1] if parts else None


def array_equation(formula: Term) -> tuple[Term, Axes]:
    """What is left inside the quantifiers over components, and their axes."""
    axes: Axes = ()
    while formula.op == "forall" and formula.data[0] == COMPONENT and len(axes) < 2:
        variable, (body,) = opened(formula)
        parts = bounded(variable, body, "implies")
        if parts is None or parts[0] is not ONE or any(v in parts[1].free for v, _ in axes):
            break
        formula, axes = parts[2], (*axes, (variable, parts[1]))
    return formula, axes


def as_partial(derivative: Term) -> tuple[Term, Term] | None:
    """The expression and the variable of which this is `partial(expression, variable)`."""
    step, (body, point) = opened(derivative)
    if point.op in ("symbol", "fresh") and point.sort is step.sort and point not in body.free:
        return instantiate(derivative, point)[0], point
    places = []

    def without_step(term: Term) -> Term | None:
        if step not in term.free:
            return term
        if term.op == "add" and len(term.args) == 2 and term.args[0].op == "apply":
            entry, shift = term.args
            if shift.op == "mul" and shift.args[0] is step and shift.args[-1].op == "indicator":
                (here,) = shift.args[-1].args
                equations = here.args if here.op == "and" else (here,)
                if all(e.op == "eq" for e in equations) and len(equations) == len(entry.args) - 1:
                    places.append((entry.args[0], [equation.args[1] for equation in equations]))
                    return entry
        return None

    expression = _rewritten(body, without_step)
    if not places:
        return None
    family, place = places[0]
    if family.loose or any(index.loose or index.sort is not ONE.sort for index in place):
        return None
    variable = family(*place)
    return (expression, variable) if partial(expression, variable).args == derivative.args else None
