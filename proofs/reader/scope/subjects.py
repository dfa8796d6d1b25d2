"""The names that a declaration or a description is about, and the type and formulas that it gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from proofs.reader.limits import Unread
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.phrases import Sort
from proofs.reader.resolve.ellipses import split_at_dots
from proofs.reader.resolve.forms import Domain, Form, Key, Ref, Span, letter_of
from proofs.reader.resolve.names import spelling_of
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.sets import domain_of
from proofs.reader.scope.entries import Shape, Type
from proofs.reader.syntax.nodes import DOTS, Call, Listing, Node, Script

SHAPES = {
    **dict.fromkeys([Sort.REAL, Sort.WHOLE, Sort.COUNT], Shape.NUMBER),
    Sort.VECTOR: Shape.VECTOR,
    Sort.ROW: Shape.ROW,
    **dict.fromkeys([Sort.MATRIX, Sort.SQUARE], Shape.MATRIX),
}


@dataclass(frozen=True)
class Subject:
    """One name, or all the members of a family that `ranges` allows."""

    ref: Ref
    ranges: Mapping[str, Span]

    @property
    def is_whole_name(self) -> bool:
        """Whether it stands for the name, and not for one member or value of it."""
        places = (*self.ref.indices, *self.ref.arguments)
        return all(map(letter_of, places)) and len(set(places)) == len(places)

    @property
    def spans(self) -> tuple[Span | None, ...]:
        return tuple(
            self.ranges.get(letter_of(place) or "") for place in (*self.ref.indices, *self.ref.arguments)
        )


def subjects_of(node: Node, resolver: Resolver, ranges: Mapping[str, Span]) -> list[Subject]:
    """Those of `x`, `x, y`, `x_i` or `x_1, ..., x_n`. Nothing if it is anything else."""
    items = node.items if isinstance(node, Listing) else (node,)
    try:
        if DOTS in items:
            before, run, after = split_at_dots([None if i == DOTS else _member(i, resolver) for i in items])
            if run is None or not all(isinstance(form, Ref) for form in (*before, run.term, *after)):
                return []
            span = {run.index.key.base: Span(run.low, run.high)}
            return [
                Subject(form, {**ranges, **span})
                for form in (*before, run.term, *after)
                if isinstance(form, Ref)
            ]
        forms = [_named(item, resolver) for item in items]
    except Unread:
        return []
    refs = [form for form in forms if isinstance(form, Ref)]
    return [Subject(ref, ranges) for ref in refs] if len(refs) == len(forms) else []


def _named(node: Node, resolver: Resolver) -> Form:
    """What is being declared is a function if it has a bracket, whatever its letter was before."""
    if isinstance(node, Call) and (spelling := spelling_of(node.head, resolver)) and not spelling.power:
        inner = node.argument.inner
        items = inner.items if isinstance(inner, Listing) else (inner,)
        if node.argument.brackets == "()" and all(spelling_of(item, resolver) for item in items):
            return spelling.ref(node, tuple(map(resolver.value, items)))
    return resolver.value(node)


def _member(node: Node, resolver: Resolver) -> Form:
    """Beside dots, every subscript is an index."""
    if isinstance(node, Script) and node.below and not isinstance(node.below, Listing):
        spelling = spelling_of(replace(node, below=None), resolver)
        known = spelling_of(node, resolver)
        if spelling and not spelling.power and not (known and known.below):
            return replace(spelling, below=(resolver.value(node.below),)).ref(node)
    return _named(node, resolver)


def type_of_members(domain: Domain) -> Type:
    shape = (Shape.NUMBER, Shape.VECTOR, Shape.MATRIX)[len(domain.sizes)]
    return Type(
        shape, domain.sizes, is_real=not domain.is_whole, is_whole=domain.is_whole, is_count=domain.is_count
    )


def type_described(description: Description, resolver: Resolver) -> Type:
    sorts = description.sorts
    shape = next((SHAPES[sort] for sort in reversed(Sort) if sort in sorts and sort in SHAPES), None)
    is_a_number = "random variable" in description.words or (
        Sort.CONSTANT in sorts and not description.clause.relation
    )
    if shape is None and is_a_number and Sort.FUNCTION not in sorts:
        shape = Shape.NUMBER
    return Type(
        shape,
        tuple(map(resolver.value, description.sizes)),
        is_square=Sort.SQUARE in sorts,
        is_real=Sort.REAL in sorts,
        is_whole=bool(sorts & {Sort.WHOLE, Sort.COUNT}),
        is_count=Sort.COUNT in sorts,
        parameters=(Domain(),) if Sort.ENTRYWISE in sorts else _domains(description, resolver),
        is_differentiable=Sort.DIFFERENTIABLE in sorts,
        kind_of_set=next((sort.value for sort in (Sort.FINITE_SET, Sort.CONVEX_SET) if sort in sorts), ""),
        is_random=False if Sort.CONSTANT in sorts else True if Sort.RANDOM in sorts else None,
    )


def _domains(description: Description, resolver: Resolver) -> tuple[Domain, ...]:
    spaces = (phrase.operands[0] for phrase in description.phrases if phrase.words.startswith("takes#"))
    return tuple(filter(None, (domain_of(space, resolver) for space in spaces)))


def merged(old: Type, new: Type) -> Type:
    """What was known, with what is added."""
    ranges = [mine or theirs for mine, theirs in zip(new.ranges, old.ranges, strict=False)]
    return Type(
        new.shape or old.shape,
        new.sizes or old.sizes,
        old.is_square or new.is_square,
        old.is_real or new.is_real,
        old.is_whole or new.is_whole,
        old.is_count or new.is_count,
        old.is_random if new.is_random is None else new.is_random,
        tuple(ranges) or new.ranges or old.ranges,
        new.parameters or old.parameters,
        old.is_differentiable or new.is_differentiable,
        new.kind_of_set or old.kind_of_set,
    )


def disagree(old: Type, new: Type) -> bool:
    return bool(old.shape and new.shape and old.shape is not new.shape)


def as_function(key: Key) -> Key:
    return replace(key, arity=key.arity or 1)
