"""The formulas and definitions that the phrases of a description give."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations

from proofs.reader.limits import Unread
from proofs.reader.prose.descriptions import Description
from proofs.reader.prose.phrases import (
    MARKOV_CHAIN,
    MOMENTS_OF_LAWS,
    PHRASES,
    ROWS_SUM_TO_ONE,
    SUMS_TO_ONE,
    SUMS_TO_ZERO,
    Phrase,
    Sort,
)
from proofs.reader.prose.relations import AVERAGE_OF, COPY_OF, INDEPENDENT_OF, LIES_IN
from proofs.reader.resolve.densities import variables_in
from proofs.reader.resolve.expressions import Expressions
from proofs.reader.resolve.forms import (
    Add,
    Compare,
    Density,
    Distributed,
    Divide,
    Every,
    Form,
    Independent,
    Joined,
    Line,
    Member,
    Moment,
    Neg,
    Optimum,
    Over,
    Ref,
    Span,
    Taking,
    both,
    free_indices,
    letter_of,
    number,
    plain,
    times,
)
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.matrices import listed
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.sets import domain_of
from proofs.reader.resolve.usage import Usage
from proofs.reader.scope.meanings import Meanings
from proofs.reader.scope.subjects import Subject, as_function, subjects_of
from proofs.reader.source import tokenize
from proofs.reader.syntax import parse_formula
from proofs.reader.syntax.nodes import Listing, Mark, Name, Node, Script

_PLACES = {"@": r"\check{a}", "#": r"\check{b}", "&": r"\check{c}"}
_SHARE = r"\breve{t}"  # of a convex combination
_INDEPENDENT = ("independent", "iid", "pairwise", "mutually independent", "uncorrelated")
_OF_FUNCTIONS = (Sort.FUNCTION, Sort.DIFFERENTIABLE)


def formulas_described(
    description: Description, subjects: list[Subject], resolver: Resolver, *, presumed: bool = False
) -> Iterator[tuple[Form, Subject]]:
    for phrase in description.phrases:
        if phrase.is_mutual and phrase.words.startswith(_INDEPENDENT) and not presumed:
            yield from independent(subjects, phrase.words)
        if phrase.sort is Sort.RANDOM and phrase.words.startswith(("independent", "mutually i")) and presumed:
            yield from factorised(subjects, phrase.operands, resolver)
        if (
            phrase is MARKOV_CHAIN
            and not presumed
            and len(subjects) == 1
            and len(subjects[0].ref.indices) == 1
        ):
            yield Independent((subjects[0].ref,), is_a_chain=True), subjects[0]
        if phrase.words in (INDEPENDENT_OF.words, COPY_OF.words) and not presumed:
            yield from _independent_of(subjects, phrase, resolver)
        if phrase.words == AVERAGE_OF.words and presumed:
            yield from _average_of(subjects, phrase.operands[0], resolver)
        if phrase.words == LIES_IN.words and not presumed:
            yield from _lying_in(subjects, phrase.operands[0], resolver)
        if phrase.words.startswith("orthonormal") and phrase.is_mutual and not presumed:
            yield from _orthonormal(subjects)
        are_added_up = phrase in _TOTALS and len(subjects) > 1 and Sort.VECTOR not in description.sorts
        if are_added_up or (phrase.is_in_turn and len(subjects) != len(phrase.operands)):
            continue
        if phrase.law and not presumed:
            with suppress(Unread):
                parameters = [resolver.value(node) for node in phrase.operands] or [number(0), number(1)]
                yield from of_a_law(subjects, phrase.law, parameters)
        pairs = (
            combinations(subjects, 2) if phrase.is_mutual else [(subject, subject) for subject in subjects]
        )
        for first, second in pairs:
            is_a_function = Sort.FUNCTION in description.sorts or bool(first.ref.arguments)
            texts = phrase.presumed if presumed else phrase.formulas
            if not texts or (is_a_function and phrase.sort not in _OF_FUNCTIONS):
                continue
            with suppress(Unread):
                nodes = [phrase.operands[subjects.index(first)]] if phrase.is_in_turn else phrase.operands
                others = [second.ref] if phrase.is_mutual else [_value(node, resolver) for node in nodes]
                own = _TOTALS[phrase](first) if phrase in _TOTALS else first.ref
                values = dict(zip(_PLACES.values(), (own, *others), strict=False))
                yield from [(_closed(_filled(_template(text), values), phrase), first) for text in texts]


def said_of(value: Form, phrase: Phrase) -> list[Form]:
    return [_filled(_template(text), {_PLACES["@"]: value}) for text in phrase.formulas]


def independent(subjects: list[Subject], words: str) -> Iterator[tuple[Form, Subject]]:
    members = tuple(subject.ref for subject in subjects)
    is_one_family = len(members) == 1 and len(members[0].indices) == 1 and subjects[0].is_whole_name
    if is_one_family or (len(members) > 1 and not any(member.parts for member in members)):
        is_identical = "iid" in words or "identically" in words
        is_weak = words == "uncorrelated"
        yield Independent(members, is_weak or "pairwise" in words, is_identical, is_weak=is_weak), subjects[0]


def _independent_of(
    subjects: list[Subject], phrase: Phrase, resolver: Resolver
) -> Iterator[tuple[Form, Subject]]:
    """A member with an index may be independent of only that member of another family, so it has no law."""
    is_a_copy = phrase.words == COPY_OF.words
    if is_a_copy:
        yield from independent(subjects, "iid")
    for other in subjects_of(phrase.operands[0], resolver, {}) if len(subjects) == 1 or not is_a_copy else ():
        for subject in (own for own in subjects if own.ref.key.base != other.ref.key.base):
            yield from independent([subject, other], "iid" if is_a_copy else "independent")


def _lying_in(subjects: list[Subject], where: Node, resolver: Resolver) -> Iterator[tuple[Form, Subject]]:
    with suppress(Unread):
        if (domain := domain_of(where, resolver)) and domain.has_bounds:
            yield from ((Member(own.ref, domain), own) for own in subjects if not own.ref.arguments)


def _orthonormal(subjects: list[Subject]) -> Iterator[tuple[Form, Subject]]:
    """Of the members of one family."""
    if len(subjects) == 1 and subjects[0].is_whole_name and not subjects[0].ref.arguments:
        ref, spans = subjects[0].ref, subjects[0].spans
        if len(spans) == 1 and spans[0]:
            first, second = (replace(ref, indices=(plain(letter),)) for letter in "kl")
            gap = Add((plain("k"), Neg(plain("l"))))
            values = dict(zip(_PLACES.values(), (first, second, gap), strict=True))
            formula = _filled(_template(r"@^\top # = \mathbb{1}[& = 0]"), values)
            yield formula, Subject(first, dict.fromkeys("kl", spans[0]))


def _average_of(subjects: list[Subject], listing: Node, resolver: Resolver) -> Iterator[tuple[Form, Subject]]:
    """A "mean" of capitals may be their expectation."""
    match subjects, subjects_of(listing, resolver, {}):
        case [mean], [family] if not mean.ref.parts and not is_capital(family.ref.key.letter):
            span = family.spans[0] if len(family.spans) == 1 else None
            if span and span.low == number(1) and span.high:
                yield Compare("=", mean.ref, Divide(_total(family), span.high)), mean


def factorised(
    subjects: list[Subject], given: tuple[Node, ...], resolver: Resolver
) -> Iterator[tuple[Form, Subject]]:
    """p(x, y | z) = p(x | z) p(y | z), where the text has densities of those variables."""
    usage, law = resolver.usage, plain(min(resolver.usage.conditioned & {"p", "P"} or {"p"}))
    takings = tuple(Taking(subject.ref) for subject in subjects)
    if len(takings) > 1 and all(s.ref.key.letter in usage.variables and not s.ref.parts for s in subjects):
        with suppress(Unread):
            known = tuple(Taking(ref) for node in given for ref in variables_in(node, resolver))
            factors = (Density(law, (taking,), known) for taking in takings)
            if not usage.has_events:
                yield Compare("=", Density(law, takings, known), times(*factors)), subjects[0]


def of_a_law(subjects: list[Subject], name: str, parameters: Sequence[Form]) -> list[tuple[Form, Subject]]:
    """That they have the law, and what that says of their values, means and variances."""
    found: list[tuple[Form, Subject]] = []
    for subject in subjects:
        values = dict(zip(_PLACES.values(), (subject.ref, *parameters), strict=False))
        found += [(_filled(_template(text), values), subject) for text in MOMENTS_OF_LAWS.get(name, ())]
        has_a_matrix = name == "normal" and any(is_capital(ref.key.letter) for ref in parameters[1].refs)
        if has_a_matrix and parameters[0] in (number(0), plain(r"\mathbf{0}")):
            found.append((_filled(_template(r"\mathbb{E}[@ @^\top] = &"), values), subject))
        if all(free_indices(parameter) <= free_indices(subject.ref) for parameter in parameters):
            found.append((Distributed(subject.ref, name, tuple(parameters)), subject))
    return found


def _total(subject: Subject) -> Form:
    """The sum of a family's members, or of a vector's entries."""
    ref = subject.ref
    if len(ref.indices) == 1 and (letter := letter_of(ref.indices[0])):
        return Over("sum", plain(letter), subject.ranges.get(letter, Span()), ref)
    if ref.indices:
        raise Unread("it is not clear over which index the sum runs")
    return Over("sum", plain("i"), Span(), Ref(replace(ref.key, below=1), (plain("i"),)))


def _total_of_a_row(subject: Subject) -> Form:
    entry = Ref(replace(subject.ref.key, below=2), (plain("l"), plain("k")))
    return Over("sum", plain("k"), Span(), entry)


_TOTALS = {SUMS_TO_ONE: _total, SUMS_TO_ZERO: _total, ROWS_SUM_TO_ONE: _total_of_a_row}


def _value(operand: Node, resolver: Resolver) -> Form:
    return (listed(operand.items, resolver) if isinstance(operand, Listing) else None) or resolver.value(
        operand
    )


@cache
def _template(formula: str) -> Form:
    for place, name in _PLACES.items():
        formula = formula.replace(place, f"{name} ")
    (relation,) = parse_formula(tokenize(formula))
    calls = {name for name in _PLACES.values() if f"{name} (" in formula}
    return Expressions(Usage(called=calls), Meanings({}), ()).condition(relation)


def _filled(form: Form, values: Mapping[str, Form]) -> Form:
    form = form.with_parts(lambda part: _filled(part, values))
    if isinstance(form, Optimum | Moment):
        return replace(form, node=None)
    if not isinstance(form, Ref) or (value := values.get(form.key.base)) is None:
        return form
    if not form.arguments:
        return value
    if not isinstance(value, Ref):
        raise Unread("a function is needed")
    return replace(form, key=as_function(value.key), indices=value.indices)


def _closed(formula: Form, phrase: Phrase) -> Form:
    """The variables of each function's laws have names of their own, since their shapes may differ."""
    calls = [ref for ref in formula.refs if ref.arguments]
    if not calls:
        return formula
    function = calls[0].key.base

    def renamed(form: Form) -> Form:
        if isinstance(form, Ref) and form.key.base.startswith(r"\breve"):
            return Ref(replace(form.key, base=f"{form.key.base}_{{{function}}}"))
        return form.with_parts(renamed)

    if _SHARE in formula.names:
        share = plain(_SHARE)
        formula = Joined(
            "implies", (both(Compare(r"\le", number(0), share), Compare(r"\le", share, number(1))), formula)
        )
    formula = renamed(formula)
    variables = {
        ref for ref in formula.refs if ref.key.base.startswith(r"\breve") and ref.key.base in formula.names
    }
    has_a_gradient = any(call.primes for call in calls) and phrase.sort is not Sort.DIFFERENTIABLE
    ordered = sorted(variables, key=lambda ref: (ref.key.letter == _SHARE, ref.key.base))
    return Every(tuple(ordered), formula, function if has_a_gradient else "")


def lines_described(
    description: Description, subjects: list[Subject], resolver: Resolver
) -> Iterator[tuple[Subject, Form]]:
    """x_i and its value, from "the rows of X are x_1, ..., x_n" or "x_i is the i-th row of X"."""
    for phrase in (
        phrase
        for phrase in description.phrases
        if phrase.words.startswith(("row", "column")) and phrase.operands
    ):
        others = subjects_of(_untransposed(phrase.operands[0]), resolver, {})
        lines, matrices = (subjects, others) if "of#" in phrase.words else (others, subjects)
        if len(lines) == len(matrices) == 1 and len(lines[0].ref.indices) == 1 and lines[0].is_whole_name:
            head = lines[0].ref
            yield (
                lines[0],
                Line(matrices[0].ref, int(phrase.words.startswith("column")), head.indices[0], head.key),
            )


def _untransposed(node: Node) -> Node:
    if isinstance(node, Listing):
        return replace(node, items=tuple(map(_untransposed, node.items)))
    return (
        replace(node, above=None)
        if isinstance(node, Script) and node.above in (Mark(r"\top"), Name("T"))
        else node
    )


def subgradients(
    subjects: list[Subject], function: Node, point: Node, resolver: Resolver
) -> list[tuple[Subject, Form]] | None:
    """What g ∈ ∂f(x) says."""
    phrase = next(phrase for phrase in PHRASES if phrase.words.startswith("subgradient"))
    with suppress(Unread):
        others, template = (resolver.value(function), resolver.value(point)), _template(*phrase.formulas)
        values = [dict(zip(_PLACES.values(), (subject.ref, *others), strict=True)) for subject in subjects]
        return [(s, _closed(_filled(template, own), phrase)) for s, own in zip(subjects, values, strict=True)]
    return None
