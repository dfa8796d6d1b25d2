"""Sums, products and extrema, and the values that an index without a range takes."""

import re
from collections.abc import Hashable, Sequence

from proofs.kernel.binding import bind, fresh, substitute
from proofs.kernel.build import ONE, TRUE, ZERO, Ite
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.notation import Between, Implies
from proofs.notation.arrays import Array
from proofs.reader.elaborate.densities import marginalise, weight
from proofs.reader.elaborate.symbols import Guess
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import shaped
from proofs.reader.elaborate.values import (
    Row,
    Value,
    array_of,
    is_matrix,
    linear,
    scalar,
    settled,
    within_limits,
)
from proofs.reader.infer.constraints import slots_of
from proofs.reader.limits import Unread
from proofs.reader.resolve.densities import POINTS, are_all_values, are_points
from proofs.reader.resolve.forms import Form, Over, Ref, Span, both, free_indices
from proofs.reader.resolve.letters import INDEX_LETTERS, PROBABILITY_LETTERS
from proofs.reader.scope.entries import Worry

Ends = tuple[Term, Term]

_BY_TERM = re.compile(r"\b(index|across|from (\S+) to \2)\b")


def over(t: Translator, form: Over, env: Env) -> Value:
    letter, index = form.variable.key.base, fresh(INT)
    inside = both(form.body, form.condition) if form.condition else form.body
    _refuse_a_hidden_index(t, letter, inside)
    (low, high), element = places_of(t, form, env), member_at(t, form, index, env)
    inner, t.guards[index] = env.binding({form.variable: element}), Between(low, index, high)
    if form.name == "all":
        return bind("forall", index, Implies(t.guards[index], t.formula(form.body, inner)), name="k")
    body = t.value(form.body, inner)
    mass = weight(t, form, index, high) if form.is_weighted else ONE
    marginalise(t, form, index, element, mass)
    body = body if mass is ONE else linear(body, lambda term: mass * term)
    condition = t.formula(form.condition, inner) if form.condition else TRUE
    name = letter if element is index else ""
    if form.name == "list":
        return _listed(body, index, low, high)
    if isinstance(form.over, Ref) and form.name in ("sum", "prod"):
        is_of_a_law = are_all_values(form.over) and bool(t.marginals)
        t.doubt(f"a member of {form.over.key.base} may have been counted twice", is_slight=is_of_a_law)
    if form.name in ("max", "min"):
        term = scalar(body, f"what a {form.name} is taken of")
        return within_limits(bind(f"{form.name}_over", index, term, low, high, condition, name=name))
    if form.name == "prod" and not isinstance(body, Term):
        raise Unread(
            "a product of many matrices is not read" if is_matrix(body) else "vectors cannot be multiplied"
        )
    if (array := array_of(body)) and any(index in size.free for size in array.shape):
        raise Unread("the terms of a sum do not all have one shape")
    unit = ZERO if form.name == "sum" else ONE

    def bound(term: Term) -> Term:
        guarded = term if condition is TRUE else Ite(condition, term, unit)
        return within_limits(bind(form.name, index, guarded, low, high, name=name))

    return linear(body, bound)


def _listed(body: Value, index: Term, low: Term, high: Term) -> Value:
    """Numbers make a vector, and rows a matrix."""
    count = high if low is ONE else high - low + 1

    def at(entry: Term, place: Term) -> Term:
        return substitute(entry, {index: place if low is ONE else place + low - 1})

    row = array_of(body) if isinstance(body, Row) else None
    if row is None:
        entry = scalar(body, "an entry")
        return Array((count,), lambda k: at(entry, k))
    if index in row.shape[0].free:
        raise Unread("the rows of a matrix do not all have one length")
    return settled(Array((count, *row.shape), lambda k, j: at(row[j], k)))


def places_of(t: Translator, form: Over, env: Env) -> Ends:
    """The limits of its index, or the first and last places in the list of its set."""
    if isinstance(form.over, Ref):
        return ONE, size_of_set(t, form.over, env)
    inside = both(form.body, form.condition) if form.condition else form.body
    return _limits(t, form.over, form.variable.key.base, inside, env)


def member_at(t: Translator, form: Over, place: Term, env: Env) -> Value:
    return element_of(t, form, place, env) if isinstance(form.over, Ref) else place


def _refuse_a_hidden_index(t: Translator, letter: str, inside: Form) -> None:
    """A bare name that is said to vary with the index is not the same in each term."""
    for doubt in (doubt for doubt in t.glossary.view.doubts if doubt.worry is Worry.DEPENDENT):
        bare = {ref.key.base for ref in inside.refs if not ref.parts} - {letter, *PROBABILITY_LETTERS}
        bare -= free_indices(inside)
        is_of_terms = letter in doubt.names & INDEX_LETTERS or _BY_TERM.search(doubt.text)
        if is_of_terms and (hiding := bare & doubt.names):
            raise Unread(f"{min(hiding)} may change with {letter}")


def _limits(t: Translator, span: Span, letter: str, inside: Form, env: Env) -> Ends:
    low = t.whole(span.low, env, "a limit of a sum") if span.low else None
    if low is not None and span.high:
        return low, t.whole(span.high, env, "a limit of a sum")
    declared = declared_range(t, letter, inside)
    if declared is None:
        t.assume(f"{letter} runs over one finite range")
    first, last = declared or t.span(extent_of(letter, inside), env, rf"\mathrm{{count}}({letter})")
    return first if low is None else low, t.whole(span.high, env, "a limit of a sum") if span.high else last


def extent_of(letter: str, form: Form) -> Hashable:
    slots = slots_of(letter, form)
    return slots[0] if slots else ("letter", letter)


def declared_ranges(t: Translator, letter: str, form: Form) -> list[Ends]:
    declared = (span for span in t.glossary.declared_spans(letter, form) if letter not in span.names)
    spans = dict.fromkeys(span for span in declared if span.low and span.high)
    found = [[t.whole(end, Env(), "a limit") for end in span.parts] for span in spans]
    return [(low, high) for low, high in found]


def declared_range(t: Translator, letter: str, form: Form) -> Ends | None:
    """Where all the families that an index stands in are declared."""
    if not (found := declared_ranges(t, letter, form)):
        return None
    low, high = _extreme([ends[0] for ends in found], 1), _extreme([ends[1] for ends in found], -1)
    if low is None or high is None:
        raise Unread(f"the range of {letter} is not clear: its families are declared on different ones")
    if len({*found}) > 1:
        t.doubt(f"the range of {letter} was taken to be where all its families are declared")
    return low, high


def _extreme(ends: Sequence[Term], sign: int) -> Term | None:
    """The greatest or the least, if they differ by numbers."""
    best = ends[0]
    for end in ends[1:]:
        gap = normalise(end - best)
        if gap.op != "number":
            return None
        best = end if gap.data * sign > 0 else best
    return best


def size_of_set(t: Translator, named: Ref, env: Env) -> Term:
    """A set is read as a list of its members. Those of a family of sets may be empty."""
    indices = [t.whole(index, env, "an index") for index in named.indices]
    given = [
        *indices,
        *(scalar(t.value(argument, env), "an argument of a set") for argument in named.arguments),
    ]
    identity = ("size of", named.key)
    if (size := t.symbols.find(identity)) is None:
        places = [f"#{position + 1}" for position in range(len(given))]
        pattern = f"|{named.key.written(places[: len(indices)], places[len(indices) :])}|" if given else ""
        sorts = [INT] * len(indices) + [REAL] * len(named.arguments)
        origin = t.symbols.add(identity, f"|{named.key.base}|", sorts, INT, pattern=pattern)
        origin.key, origin.guess = named.key, _as_a_finite_set(t, named)
        origin.is_fixed = are_points(named)
        size = origin.declaration.symbol
        variables = [*map(fresh, sorts)]
        is_inhabited = are_all_values(named) or not (origin.guess or origin.is_fixed)
        least = (size(*variables) if variables else size) >= int(is_inhabited and not variables)
        for variable in variables[::-1]:
            least = bind("forall", variable, least, name="k")
        origin.implied.append(least)
    return size(*given) if given else size


def _as_a_finite_set(t: Translator, named: Ref) -> Guess | None:
    is_stated = t.glossary.is_stated(named.key) and t.glossary.type_of(named.key).kind_of_set == "finite"
    return None if is_stated or named.key.base.startswith(POINTS) else Guess(named.key.base, "finite set")


def element_of(t: Translator, form: Over, position: Term, env: Env) -> Value:
    assert isinstance(form.over, Ref)
    size, key = size_of_set(t, form.over, env), form.variable.key
    given = size.args[1:]
    inside = both(form.body, form.condition) if form.condition else form.body
    is_whole = (key.base in INDEX_LETTERS and not form.is_weighted) or key.base in free_indices(inside)
    shape = () if is_whole else t.shape(key, key.base)
    identity = ("member of", form.over.key, is_whole, shape)
    if (members := t.symbols.find(identity)) is None:
        sorts = [*getattr(size.args[0].sort if given else None, "parameters", ()), INT, *[INT] * len(shape)]
        ranges = [] if given else [(ONE, size), *((ONE, length) for length in shape)]
        origin = t.symbols.add(identity, form.over.key.base, sorts, INT if is_whole else REAL, ranges)
        origin.key, origin.guess = form.over.key, _as_a_finite_set(t, form.over)
        origin.is_fixed, members = are_points(form.over), origin.declaration.symbol
    return shaped(t.typing.kind(key), shape, lambda *at: members(*given, position, *at))
