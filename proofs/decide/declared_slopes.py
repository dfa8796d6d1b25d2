"""What it means that one function is declared to be another's derivative."""

from collections.abc import Iterator
from functools import reduce

from proofs.kernel.binding import bind, fresh, instantiate, substitute
from proofs.kernel.build import ONE, ZERO
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, VECTOR, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation import Statement
from proofs.tactics.facts import subterms


def slopes_in(statement: Statement) -> Iterator[Term]:
    for declaration in statement.declarations:
        if declaration.slope_of is None:
            continue
        function, position = declaration.slope_of
        assert isinstance(function.sort, FunctionSort)
        if function.sort == declaration.symbol.sort:
            arguments, t = [*map(fresh, function.sort.parameters)], fresh(REAL)
            value = function(*arguments[:position], t, *arguments[position + 1 :])
            formula = bind("slope", t, value, arguments[position], declaration.symbol(*arguments))
            yield reduce(lambda body, variable: bind("forall", variable, body), arguments[::-1], formula)
        elif function.sort.parameters[position] is VECTOR:
            yield from _along_lines(function, position, declaration.symbol, statement.conclusion)


def _along_lines(function: Term, position: int, gradient: Term, conclusion: Term) -> Iterator[Term]:
    """f(x + t v) has the slope ⟨∇f(x + t v), v⟩, for each line along which the gradient is integrated."""
    t, s, component = fresh(REAL), fresh(REAL), fresh(INT)
    integrals = (part for part in subterms(conclusion) if part.op == "integral" and not part.loose)
    parts = (part for integral in integrals for part in subterms(instantiate(integral, t)[0]))
    points = (part.args[1:-1] for part in parts if part.op == "apply" and part.args[0] is gradient)
    for arguments in dict.fromkeys(points):
        moving = [place for place, argument in enumerate(arguments) if t in argument.free]
        if moving != [position] or any(argument.loose for argument in arguments):
            continue
        entry, low, high = instantiate(arguments[position], component)
        start, end = (substitute(entry, {t: value}) for value in (ZERO, ONE))
        direction = normalise(end - start)
        if t in (low + high).free or normalise(entry - start - t * direction) is not ZERO:
            continue
        rate = bind("sum", component, gradient(*arguments, component) * direction, low, high)
        yield bind("forall", s, bind("slope", t, function(*arguments), s, substitute(rate, {t: s})))
