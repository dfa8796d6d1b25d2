"""Making the entities that names stand for: declared symbols and definitions."""

from collections.abc import Iterable, Sequence

from proofs.kernel.binding import Lambda, fresh, instantiate, substitute, symbol
from proofs.kernel.build import ONE
from proofs.kernel.sorts import INT, OUTCOME, VECTOR, BaseSort, FunctionSort
from proofs.kernel.terms import Term, make
from proofs.notation.arrays import COMPONENT, Array
from proofs.notation.patterns import subterms
from proofs.notation.statement import Declaration, Definition
from proofs.old_reader.context import THE_OUTCOME, Entity, Key, Parameter
from proofs.old_reader.limits import Unread
from proofs.old_reader.values import within_limit


def declared(
    key: Key,
    sort: BaseSort,
    others: Iterable[Entity],
    parameters: Sequence[Parameter] = (),
    shape: tuple[Term, ...] = (),
    *,
    random: bool = False,
) -> Entity:
    outcome = (THE_OUTCOME,) * random
    sorts = (*(parameter.sort for parameter in parameters), *[INT] * len(shape), *[OUTCOME] * random)
    variable = symbol(_unused_name(key, others), FunctionSort(sorts, sort) if sorts else sort)
    ranges = (*(p.span for p in parameters), *((ONE, size) for size in shape), *[None] * random)
    declaration = Declaration(variable, ranges, len(shape), _pattern(key, len(parameters)))
    return Entity(
        key, tuple(parameters), shape, lambda *at: variable(*at, *outcome) if sorts else variable, declaration
    )


def defined(
    key: Key,
    value: Term | Array,
    others: Iterable[Entity],
    variables: Sequence[tuple[str, Term]],
    parameters: Sequence[Parameter],
) -> Entity:
    """`variables` stand for the parameters in `value`, each with the name that the author gave it."""
    shape = value.shape if isinstance(value, Array) else ()
    components = tuple(fresh(INT) for _ in shape)
    body = within_limit(value[components] if shape else value)  # type: ignore[arg-type]
    outcome = [THE_OUTCOME] * (THE_OUTCOME in body.free)
    labelled = [*variables, *((f"{COMPONENT}{axis}", c) for axis, c in enumerate(components))]
    labelled += [(r"\omega", variable) for variable in outcome]
    name = _unused_name(key, others)
    takes_a_vector = any(parameter.sort is VECTOR for parameter in parameters)

    in_a_moment = {v for part in subterms(body) if part.op == "expect" for v in part.free}

    def entry(*arguments: Term) -> Term:
        if any(
            v in in_a_moment and THE_OUTCOME in a.free
            for (_, v), a in zip(variables, arguments, strict=False)
        ):
            raise Unread(f"{key.base} takes a number into a moment, so its argument cannot be random")
        given = (*arguments, *outcome)
        values = {variable: unpacked(term) for (_, variable), term in zip(labelled, given, strict=True)}
        meaning = within_limit(substitute(body, values))
        return meaning if takes_a_vector else make("named", name, meaning, *given)

    shown = {variable: symbol(f"{label} ", variable.sort) for label, variable in labelled}
    ranges = (*(p.span for p in parameters), *((ONE, size) for size in shape), *[None] * len(outcome))
    pattern = _pattern(key, len(parameters))
    definition = Definition(name, (*shown.values(),), substitute(body, shown), ranges, len(shape), pattern)
    return Entity(key, tuple(parameters), shape, entry, None if takes_a_vector else definition)


def unpacked(argument: Term) -> Term | Lambda:
    """A function's argument, ready to be put in the place of its parameter."""
    if argument.sort is not VECTOR:
        return argument
    index = fresh(INT)
    return Lambda((index,), instantiate(argument, index)[0])


def _unused_name(key: Key, others: Iterable[Entity]) -> str:
    """Spaces, which do not print, tell `n` from the `n` of `n_k`."""
    taken = {other.source.name for other in others if other.source and other.key != key}
    name = key.base
    while name in taken:
        name += "  "
    return name


def _pattern(key: Key, count: int) -> str:
    if not count:
        return ""
    slots = [f"#{k}" for k in range(1, count + 1)]
    split = key.below + key.above
    groups = (slots[: key.below], slots[key.below : split], slots[split:])
    forms = ("_{{{}}}", "^{{({})}}", "({})")
    return key.base + "".join(form.format(",".join(g)) for form, g in zip(forms, groups, strict=True) if g)
