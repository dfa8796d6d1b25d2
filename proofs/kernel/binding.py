"""Variables: binding them, opening binders, and substitution that cannot capture."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from proofs.kernel.errors import KernelError
from proofs.kernel.sorts import REAL, FunctionSort, Sort, fits
from proofs.kernel.terms import BINDERS, Term, make

_numbers = count(1000, 1000)  # the gaps are for `unused_variable`


@dataclass(frozen=True)
class Lambda:
    """A value for a function variable."""

    parameters: tuple[Term, ...]
    body: Term


Value = Term | Lambda


def symbol(name: str, sort: Sort = REAL) -> Term:
    return make("symbol", (name, sort))


def fresh(sort: Sort) -> Term:
    return make("fresh", (next(_numbers), sort))


def unused_variable(sort: Sort, *terms: Term) -> Term:
    """A variable newer than all in `terms`. It is the same on each call, so results can be cached."""
    newest = max((v.data[0] for term in terms for v in term.free if v.op == "fresh"), default=0)
    return make("fresh", (newest + 1, sort))


def is_variable(term: object) -> bool:
    return type(term) is Term and term.op in ("symbol", "fresh")


def bind(op: str, variable: Term, *args: Term, name: str = "") -> Term:
    if op not in BINDERS or not is_variable(variable) or any(arg.loose for arg in args):
        raise KernelError(f"{op} cannot bind {variable!r}")
    index = {variable: make("bound", (0, variable.sort))}
    return make(op, (name, variable.sort), *[_substitute(arg, index) for arg in args])


def open_binder(binder: Term) -> tuple[Term, tuple[Term, ...]]:
    """A variable that is not in the binder, and the binder's arguments at that variable."""
    variable = unused_variable(binder.data[1], binder)
    return variable, instantiate(binder, variable)


def open_matrix(term: Term) -> tuple[Term, Term, Term, list[Term]]:
    """Of a determinant or an inverse: a new row and column, the entry there, and the other arguments."""
    row, (entries, *rest) = open_binder(term)
    column = unused_variable(row.sort, term, row)
    return row, column, instantiate(entries, column)[0], rest


@lru_cache(maxsize=1 << 14)
def instantiate(binder: Term, value: Value) -> tuple[Term, ...]:
    """The binder's arguments with `value` for its variable."""
    if binder.op not in BINDERS or binder.loose:
        raise KernelError(f"not a binder: {binder!r}")
    if isinstance(value, Lambda):
        variable, args = open_binder(binder)
        return tuple(substitute(arg, {variable: value}) for arg in args)
    _check_value(value, binder.data[1])

    def visit(term: Term, depth: int) -> Term | None:
        return term if not term.loose >> depth else value if term.op == "bound" else None

    return tuple(_rewrite(arg, visit, 0, {}) for arg in binder.args)


def substitute(term: Term, values: Mapping[Term, Value]) -> Term:
    """Replace variables, all at once."""
    for variable, value in values.items():
        if not is_variable(variable):
            raise KernelError(f"only a variable can be replaced, not {variable!r}")
        _check_value(value, variable.sort)
    return _substitute(term, values)


def _check_value(value: Value, sort: Sort) -> None:
    if type(value) is Lambda and isinstance(sort, FunctionSort):
        parameters = value.parameters
        distinct = type(parameters) is tuple and len(set(filter(is_variable, parameters))) == len(parameters)
        if distinct and tuple(parameter.sort for parameter in parameters) == sort.parameters:
            return _check_value(value.body, sort.result)
    if type(value) is not Term or value.loose or not fits(value.sort, sort):
        raise KernelError(f"expected {sort!r}, but got {value!r}")
    return None


def _substitute(root: Term, values: Mapping[Term, Value]) -> Term:
    done: dict[tuple[Term, int], Term] = {}

    def visit(term: Term, depth: int) -> Term | None:
        if term.free.isdisjoint(values):
            return term
        value = values.get(term.args[0] if term.op == "apply" else term)
        if isinstance(value, Lambda):
            arguments = [_rewrite(arg, visit, depth, done) for arg in term.args[1:]]
            return _substitute(value.body, dict(zip(value.parameters, arguments, strict=True)))
        return None if value is None or term.args else _shift(value, depth)

    return _rewrite(root, visit, 0, done)


def _shift(root: Term, by: int) -> Term:
    """Keep loose indices pointing at the same binders when `root` moves under `by` more."""

    def visit(term: Term, depth: int) -> Term | None:
        if not by or not term.loose >> depth:
            return term
        return make("bound", (term.data[0] + by, term.sort)) if term.op == "bound" else None

    return _rewrite(root, visit, 0, {})


def _rewrite(
    term: Term, visit: Callable[[Term, int], Term | None], depth: int, done: dict[tuple[Term, int], Term]
) -> Term:
    """Take `visit`'s answer for a term under `depth` binders or, if it has none, rebuild the term."""
    if (term, depth) not in done:
        result = visit(term, depth)
        if result is None:
            inner = depth + (term.op in BINDERS)
            result = make(term.op, term.data, *[_rewrite(arg, visit, inner, done) for arg in term.args])
        done[term, depth] = result
    return done[term, depth]
