"""a ∝ b and a = b + const, as equations with a number that is free of some variables."""

from collections.abc import Sequence
from contextlib import suppress

from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Add, Compare, Density, Form, Opaque, Ref, Unnamed, times
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.usage import letter_under
from proofs.reader.syntax.nodes import Addition, Call, Function, Node

PROPORTIONAL = r"\propto"


def with_constants(relation: Compare, said: Sequence[Node], serial: int, resolver: Resolver) -> Compare:
    """The variables are those that the sentence has `said`, or else those of the chain's first side.

    Where that is not clear the relation stays as it is.
    """
    has_a_constant = relation.sign == "=" and any(map(_is_a_constant, relation.walk()))
    if not (has_a_constant or relation.sign == PROPORTIONAL) or not (names := _variables(said, resolver)):
        return relation
    if (
        relation.sign == PROPORTIONAL
        and is_of_logs(resolver.around)
        and resolver.is_usual(Ambiguity.PROPORTION)
    ):
        return Compare("=", relation.left, Add((relation.right, Unnamed(names, serial))))
    if relation.sign == PROPORTIONAL:
        return Compare("=", relation.left, times(Unnamed(names, serial, is_a_factor=True), relation.right))

    def named(form: Form) -> Form:
        is_one = isinstance(form, Opaque) and _is_a_constant(form)
        return Unnamed(names, getattr(form, "serial", 0)) if is_one else form.with_parts(named)

    return relation.with_parts(named)


def is_of_logs(chain: Sequence[Node]) -> bool:
    """After the log of a density or a likelihood, authors write ∝ for "up to a term"."""
    first = chain[0] if chain else None
    if isinstance(first, Addition) and len(first.terms) == 1:
        first = first.terms[0]
    if isinstance(first, Function) and first.name in ("log", "ln"):
        return any(isinstance(part, Call) or getattr(part, "name", "") == "P" for part in first.walk())
    return isinstance(first, Call) and letter_under(first.head) in (r"\ell", "l")


def _is_a_constant(form: Form) -> bool:
    return isinstance(form, Opaque) and form.notation == "unnamed constants"


def _variables(said: Sequence[Node], resolver: Resolver) -> frozenset[str]:
    with suppress(Unread):
        if said:
            return frozenset[str]().union(*(resolver.value(node).names for node in said))
        for part in resolver.value(resolver.around[0]).walk() if resolver.around else ():
            if isinstance(part, Density):
                return _of_a_density(part, resolver.value(resolver.around[-1]))
            if isinstance(part, Ref) and part.arguments:
                return _of_a_call(part)
    return frozenset()


def _of_a_density(density: Density, last: Form) -> frozenset[str]:
    """p(x | θ) may be meant as a function of either. It is a likelihood if the chain ends without x."""
    values = [taking.value for taking in density.targets]
    if len(values) == 1 and isinstance(values[0], Ref):  # as in p(y = k | x)
        return values[0].names if _is_turned(density, last) else frozenset()
    if all(last.names.isdisjoint([taking.variable.key.base]) for taking in density.targets):
        conditions = [*(taking.variable for taking in density.given), *density.parameters]
        return frozenset[str]().union(*(part.names for part in conditions)) & last.names
    first, others = (
        any(core_of(ref.key.letter).startswith("\\") for part in parts for ref in part.refs[:1])
        for parts in (density.targets, (*density.given, *density.parameters))
    )
    if (others and not first and not _is_turned(density, last)) or any(
        taking.value for taking in density.targets
    ):
        return frozenset()
    return frozenset(taking.variable.key.base for taking in density.targets)


def _is_turned(density: Density, last: Form) -> bool:
    """Whether the chain ends in a density that is given its variables, as Bayes' rule does."""
    return any(isinstance(part, Density) and {*density.targets} <= {*part.given} for part in last.walk())


def _of_a_call(call: Ref) -> frozenset[str]:
    """Without those after a semicolon or a bar, and without the θ' of Q(θ, θ')."""
    count = 1 + len(call.key.separators) - len(call.key.separators.lstrip(","))
    arguments = call.arguments[: count if call.key.separators else None]
    by_letter = {ref.key.letter: ref for ref in arguments[::-1] if isinstance(ref, Ref) and not ref.arguments}
    are_names = all(isinstance(argument, Ref) and argument.key.is_plain for argument in arguments)
    return frozenset(ref.key.base for ref in by_letter.values() if are_names)
