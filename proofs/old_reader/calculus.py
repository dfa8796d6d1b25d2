"""Derivatives and gradients."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import permutations
from typing import TYPE_CHECKING

from proofs.kernel.binding import fresh, substitute
from proofs.kernel.build import Derivative
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term, make
from proofs.notation.arrays import Array, partial
from proofs.old_reader.context import Doubt, Fact, Key
from proofs.old_reader.guesses import Guess, Reconsider
from proofs.old_reader.limits import Unread
from proofs.old_reader.scope import Scope
from proofs.old_reader.tree import NOTHING, ROUND, SQUARE, Node, factors_of, is_bracket, scripts_of, term_of
from proofs.old_reader.values import Value, any_entry, entrywise, scalar

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Factors, Reader

_DIFFERENTIALS = (r"\partial", "d", r"\mathrm{d}", r"\text{d}", r"\operatorname{d}")


def is_derivative(node: Node) -> bool:
    base, sub, _ = scripts_of(node)
    return sub != NOTHING if base.text == r"\nabla" else _variables(base) is not None


def _order(node: Node) -> int:
    """How many times `d` or `d^2` differentiates; 0 for anything else."""
    base, sub, sup = scripts_of(node)
    if base.text not in _DIFFERENTIALS or sub != NOTHING:
        return 0
    return (
        1 if sup == NOTHING else int(sup.text) if sup.kind == "number" and sup.text in ("2", "3", "4") else 0
    )


def _variables(fraction: Node) -> list[Node] | None:
    """What a fraction differentiates in, outermost first, if it is a derivative."""
    if fraction.kind != "fraction":
        return None
    order = _order(factors_of(fraction.parts[0])[0])
    groups: list[list[Node]] = []
    for factor in factors_of(fraction.parts[1]):
        if _order(factor) == 1:
            groups.append([])
        elif not groups:
            return None
        else:
            groups[-1].append(factor)
    if not order or not all(groups):
        return None
    variables = [term_of(tuple(group)) for group in groups]
    base, sub, sup = scripts_of(variables[0])
    if len(variables) == 1 < order and sup.text == str(order):
        return [base if sub == NOTHING else Node("scripted", "", (base, sub, NOTHING))] * order
    return variables if len(variables) == order else None


def read_derivative(reader: Reader, node: Node, rest: Factors) -> Value:
    base, sub, sup = scripts_of(node)
    variables = _variables(base) or [sub]
    operand = factors_of(base.parts[0])[1:] if base.kind == "fraction" else ()
    if sup != NOTHING or (sub != NOTHING and base.kind == "fraction"):
        raise Unread(f"an index or exponent on the derivative {base} is not read: add brackets")
    body = operand or tuple(rest.take() for _ in rest.left())
    if not body:
        raise Unread("an operator has nothing to work on")
    if operand:
        _take_own_point(reader.scope, operand, rest)
    else:
        _doubt_a_long_reach(reader.scope, body)
    first = factors_of(base.parts[0])[0].text if base.kind == "fraction" else ""
    if (
        (d := reader.scope.entity(Key(first)))
        and not d.guess
        and not d.parameters
        and (d.shape or d.entry().sort is REAL)
    ):
        reader.scope.doubt = Doubt(f"{node} was taken for a derivative, though d is declared", "rename d")
    is_call = len(body) == 2 and scripts_of(body[0])[0].kind == "name" and body[1].kind == "bracket"
    value = reader.value(_with_own_arguments(reader.scope, term_of(body)))
    for written in reversed(variables):
        variable = reader.value(written)
        if base.kind != "fraction" and isinstance(variable, Term) and isinstance(value, Term):
            _prefer_a_vector(reader.scope, variable)
        _require_known_dependence(reader.scope, any_entry(value), any_entry(variable), written, is_call)
        value = _differentiated(value, variable, written)
    return value


def _take_own_point(scope: Scope, operand: tuple[Node, ...], rest: Factors) -> None:
    """After `df/dx`, a bracket may hold a factor or the point. Only `f`'s own arguments are clear."""
    bracket = scripts_of(rest.peek())[0]
    if not is_bracket(bracket, ROUND):
        return
    call = factors_of(_with_own_arguments(scope, term_of(operand)))
    if len(call) > len(operand) and call[1] == rest.peek():
        rest.take()
    elif len(call) > len(operand) or bracket.parts[0].kind not in ("sum", "term"):
        raise Unread(f"{bracket} may be a factor or the derivative's point: use \\cdot for a factor")


def _doubt_a_long_reach(scope: Scope, body: tuple[Node, ...]) -> None:
    """By the rule, `d/dx (x^2) \\cdot x` differentiates the product; its author may mean less."""
    closes = len(body) > 1 and (
        is_bracket(body[0], SQUARE) or (is_bracket(body[0], ROUND) and body[1].kind == "times")
    )
    if closes or (not is_derivative(body[0]) and any(map(is_derivative, body))):
        scope.doubt = Doubt(f"a derivative was taken to reach over {body[-1]}", "add brackets")


def _with_own_arguments(scope: Scope, node: Node) -> Node:
    """The `L` of `dL/dw` is `L(w, b)`, if that is how it was defined."""
    entity = scope.entity(Key(node.text)) if node.kind == "name" else None
    if not entity or not entity.arguments:
        return node
    names = tuple(Node("name", name) for name in entity.arguments)
    return term_of((node, Node("bracket", ROUND, (Node("list", "", names) if names[1:] else names[0],))))


def _prefer_a_vector(scope: Scope, variable: Term) -> None:
    if guessed := [key for key in scope.guessed_in(variable) if key.below >= 0]:
        raise Reconsider("a gradient needs a vector", [{guessed[0]: Guess("array", (None,))}])


def _differentiated(value: Value, variable: Value, written: Node) -> Value:
    if isinstance(variable, Array):
        body = scalar(value, f"what is differentiated in {written}")
        _partial(body, any_entry(variable), written)
        return variable.map(lambda entry: _partial(body, entry, written))
    point = scalar(variable, "the variable of a derivative")
    _partial(any_entry(value), point, written)
    return entrywise(value, lambda entry: _partial(entry, point, written))


def _head(term: Term) -> Term:
    return term.args[0] if term.op == "apply" else term


def _partial(body: Term, variable: Term, written: Node) -> Term:
    if variable.op == "named" and len(variable.args) == 1:
        return _in_a_defined_name(body, variable, written)
    places = variable.args[1:]
    if (
        _head(variable).op not in ("symbol", "fresh")
        or variable.sort is not REAL
        or any(p.sort is not INT for p in places)
    ):
        raise Unread(f"a derivative is taken in a real variable, which {written} is not")
    return partial(body, variable)


def _in_a_defined_name(body: Term, name: Term, written: Node) -> Term:
    """The chain rule's `dL/dz`, for an `L` that reaches the variables of `z` only through `z`."""
    variable = fresh(REAL)

    @cache
    def replaced(term: Term) -> Term:
        return variable if term is name else make(term.op, term.data, *map(replaced, term.args))

    function = replaced(body)
    if variable not in function.free or function.free & name.free:
        raise Unread(f"{written} is defined, and it is not clear what stays fixed as it moves")
    return Derivative(lambda t: substitute(function, {variable: t}), name)


def _require_known_dependence(scope: Scope, body: Term, variable: Term, written: Node, is_call: bool) -> None:
    """Other names count as constants, which is not what `dy/dx` means for a `y` without a definition."""
    moving = _head(variable)
    if variable.op == "named":
        return
    if moving not in body.free and (_head(body).op == "symbol" or is_call):
        unsaid = f"it is not said how {body!r} depends on {written}"
        if is_call or scope.guessed_in(body, kinds=("real", "array")):
            raise Unread(f"{unsaid}: give it with Define")
        scope.doubt = Doubt(unsaid, "say so with Define")
    # An equation that is not solved for a name may be a stationary point's, unless nothing else moves.
    tied = _tied_to(moving, scope.context.facts, solved_only=moving in body.free)
    if names := sorted(map(repr, tied & body.free)):
        raise Unread(f"an assumption ties {names[0]} to {written}: give it with Define to differentiate it")


def _tied_to(moving: Term, facts: Iterable[Fact], *, solved_only: bool) -> set[Term]:
    """The symbols that assumed equations, one after another, make move with this one."""
    links: list[tuple[frozenset[Term], frozenset[Term]]] = []
    for fact in facts:
        equation = fact.formula
        while equation.op in ("forall", "implies"):
            equation = equation.args[-1]
        if equation.op == "eq" and solved_only:
            links += [(right.free, frozenset([_head(left)])) for left, right in permutations(equation.args)]
        elif equation.op == "eq":
            links.append((equation.free, equation.free))
    tied = {moving}
    while (
        more := {
            t
            for cause, effect in links
            if cause & tied
            for t in effect
            if t.op == "symbol" and t.sort is not INT
        }
        - tied
    ):
        tied |= more
    return tied - {moving}
