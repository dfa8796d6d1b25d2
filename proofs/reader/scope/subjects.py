"""The names that a declaration or a description is about, and the type and formulas that it gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from proofs.reader.limits import Unread
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.phrases import Sort
from proofs.reader.resolve.ellipses import DOTS, split_at_dots
from proofs.reader.resolve.forms import Domain, Form, Key, Ref, Span, letter_of, plain, replaced
from proofs.reader.resolve.names import spelling_of
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.scope.entries import Shape, Type
from proofs.reader.source import tokenize
from proofs.reader.syntax import parse_formula
from proofs.reader.syntax.nodes import Call, Listing, Node, Script

_SHAPES = {
    **dict.fromkeys([Sort.REAL, Sort.WHOLE, Sort.COUNT], Shape.NUMBER),
    Sort.VECTOR: Shape.VECTOR,
    Sort.ROW: Shape.ROW,
    **dict.fromkeys([Sort.MATRIX, Sort.SQUARE], Shape.MATRIX),
}
_FIRST, _SECOND = r"\check{a}", r"\check{b}"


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
    shape = next((_SHAPES[sort] for sort in reversed(Sort) if sort in sorts and sort in _SHAPES), None)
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
        is_random=False if Sort.CONSTANT in sorts else True if Sort.RANDOM in sorts else None,
    )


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
    )


def disagree(old: Type, new: Type) -> bool:
    return bool(old.shape and new.shape and old.shape is not new.shape)


def formulas_described(
    description: Description, subjects: list[Subject], resolver: Resolver
) -> Iterator[tuple[Form, Subject]]:
    """The formulas of its phrases. Each holds for all values of its names with a breve."""
    for phrase in description.phrases:
        pairs = (
            combinations(subjects, 2) if phrase.is_mutual else [(subject, subject) for subject in subjects]
        )
        for first, second in pairs:
            is_a_function = Sort.FUNCTION in description.sorts or bool(first.ref.arguments)
            if is_a_function and phrase.sort is not Sort.FUNCTION:
                continue
            for text in phrase.formulas:
                yield _filled(resolver.condition(_parsed(text)), first.ref, second.ref), first


@cache
def _parsed(formula: str) -> Node:
    (relation,) = parse_formula(tokenize(formula.replace("@", _FIRST).replace("#", _SECOND)))
    return relation


def _filled(form: Form, first: Ref, second: Ref) -> Form:
    if isinstance(form, Ref) and form.key.base == _FIRST and form.arguments:
        return Ref(as_function(first.key), first.indices, form.arguments)
    if isinstance(form, Ref):
        return replaced(form, {plain(_FIRST): first, plain(_SECOND): second})
    return form.with_parts(lambda part: _filled(part, first, second))


def as_function(key: Key) -> Key:
    return replace(key, arity=key.arity or 1)
