"""The gradient of a function at a point, `\\nabla f(x)`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from proofs.kernel.binding import fresh, substitute
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array, pack, partial
from proofs.notation.statement import Declaration
from proofs.old_reader.context import Entity, Guessed, Key
from proofs.old_reader.entities import declared, unpacked
from proofs.old_reader.limits import Unread
from proofs.old_reader.names import read_member, undeclared_before_a_bracket
from proofs.old_reader.scope import Scope
from proofs.old_reader.spelling import Match, match, spelling_of
from proofs.old_reader.tree import NOTHING, Node, scripts_of
from proofs.old_reader.values import Value

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Factors, Reader


def is_gradient_at_a_point(scope: Scope, node: Node, rest: Factors) -> bool:
    """`\\nabla f(x)`, and `\\nabla_x f(x)` for an unknown `f`, which cannot be differentiated."""
    base, sub, sup = scripts_of(node)
    call = scripts_of(rest.peek(1))[0]
    if (base.text, sup, scripts_of(rest.peek())[0].kind, call.kind) != (
        r"\nabla",
        NOTHING,
        "name",
        "bracket",
    ):
        return False
    if sub == NOTHING:
        return True
    found = _function(scope, rest.peek())
    return call.parts[0] == sub and found is not None and isinstance(found.entity.source, Declaration)


def _function(scope: Scope, name: Node) -> Match | None:
    found = match(scope.context, spelling_of(name), scope.locals)
    return found if found and found.entity.arity else None


def read_gradient(reader: Reader, rest: Factors) -> Value:
    scope, name = reader.scope, rest.take()
    found = _function(scope, name)
    if found is None:
        raise undeclared_before_a_bracket(str(name), rest.peek())
    function = found.entity
    length = function.parameters[-1].length
    if function.arity > 1 or function.shape or length is None:
        raise Unread(rf"\nabla {name} is read only for a function from one vector to a number")
    is_transposed = reader.is_transpose(scripts_of(rest.peek())[2], declared_too=True)
    following = rest.peek(1)
    if not (is_transposed or following.kind in ("nothing", "times", "slash") or following.text == r"\nabla"):
        raise Unread(rf"it is not clear whether \nabla takes in {following} too: add brackets")
    scope.used.add(function.key)
    if isinstance(function.source, Declaration):
        gradient = _of_an_unknown(scope, function, length)
    else:
        gradient = _of_a_definition(function, length)
    return read_member(reader, found._replace(entity=gradient), spelling_of(name), rest)


def _of_a_definition(function: Entity, length: Term) -> Entity:
    def entry(*arguments: Term) -> Term:
        *indices, point, component = arguments
        variable = fresh(FunctionSort((INT,), REAL))
        body = function.entry(*indices, pack(Array((length,), variable)))
        return substitute(partial(body, variable(component)), {variable: unpacked(point)})

    return replace(function, shape=(length,), entry=entry)


def _of_an_unknown(scope: Scope, function: Entity, length: Term) -> Entity:
    """A second unknown function.

    What holds for any function holds for the gradient, if there is one, but values that break a step
    need not be a gradient's. A guess has just those two effects.
    """
    key = Key(rf"\nabla {function.key.base}", *function.key[1:])
    if known := scope.entity(key):
        return known
    gradient = replace(
        declared(key, REAL, scope.context.entities.values(), function.parameters, (length,)),
        needs=frozenset([function.key]),
        guess=Guessed(function.key.base, "differentiable function", ""),
    )
    scope.context = scope.context.extended([gradient])
    return gradient
