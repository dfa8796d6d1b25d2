"""Expectations, variances and covariances."""

from __future__ import annotations

from typing import TYPE_CHECKING

from proofs.kernel.binding import bind
from proofs.kernel.terms import Term
from proofs.notation.statement import Declaration
from proofs.old_reader.context import THE_OUTCOME, Key
from proofs.old_reader.guesses import Guess, Reconsider
from proofs.old_reader.limits import Unread
from proofs.old_reader.scope import Scope
from proofs.old_reader.tree import NOTHING, Node, items_of
from proofs.old_reader.values import Value, any_entry, entrywise, scalar, within_limit
from proofs.old_reader.vocabulary import EXPECTATION, VARIANCE

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Reader


def moment(reader: Reader, name: str, sub: Node, arguments: list[Value]) -> Value:
    if sub != NOTHING:
        _require_all_randomness(reader.scope, name, sub, arguments)
    for argument in arguments:
        _guess_what_is_random(reader.scope, argument)
    if name == EXPECTATION:
        return entrywise(arguments[0], _expectation)
    numbers = [scalar(argument, f"an argument of {name}") for argument in arguments]
    centred = [number - _expectation(number) for number in numbers]
    return within_limit(_expectation(centred[0] ** 2 if name == VARIANCE else centred[0] * centred[1]))


def _expectation(term: Term) -> Term:
    return bind("expect", THE_OUTCOME, term)


def _as_random(names: list[Key]) -> Reconsider:
    return Reconsider("a moment needs a random variable", [dict.fromkeys(names, Guess("random"))])


def _guess_what_is_random(scope: Scope, argument: Value) -> None:
    """Undeclared capitals are random; so is the last undeclared name, if nothing else is."""
    guessed = [key for key in scope.guessed_in(argument) if key.below >= 0]
    capitals = [key for key in guessed if key.base[0].isupper()]
    if random := capitals or ([] if THE_OUTCOME in any_entry(argument).free else guessed[:1]):
        raise _as_random(random)


def _require_all_randomness(scope: Scope, name: str, sub: Node, arguments: list[Value]) -> None:
    """`E_X[...]` is the plain expectation if `X` is all that is random in it; else it is conditional."""
    listed = {item.text for item in items_of(sub)}
    if guessed := [key for key in scope.guessed_in(*arguments) if key.base in listed and key.below >= 0]:
        raise _as_random(guessed)
    free = {variable for argument in arguments for variable in any_entry(argument).free}
    random = [
        entity.key.base
        for entity in scope.context.entities.values()
        if isinstance(entity.source, Declaration) and entity.source.symbol in free and entity.is_random
    ]
    if sorted(random) != sorted(listed):
        raise Unread(f"a subscript on {name} is read only if it lists just the random variables inside")
