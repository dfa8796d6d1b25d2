"""Symbols for the names that have no definition, and for terms that have no meaning."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields, replace
from typing import Any

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import ONE, Between, Implies
from proofs.kernel.sorts import INT, OUTCOME, REAL, VECTOR, BaseSort
from proofs.kernel.terms import Term
from proofs.notation import matrices
from proofs.notation.arrays import Array, pack
from proofs.notation.statement import Range
from proofs.reader.elaborate.symbols import THE_OUTCOME, Guess, Origin
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.values import Row, Value, array_of
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Form, Key, Opaque, Span, plain
from proofs.reader.resolve.functions import CONDITIONAL
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.scope.entries import Declaration, Topic, Worry
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import Name, Node

_NOUNS = {Kind.NUMBER: "real number", Kind.VECTOR: "vector", Kind.ROW: "row vector", Kind.MATRIX: "matrix"}


class NoArgument(Unread):
    """A matrix cannot be handed to an unknown function."""


_MAY_BE_NONE = re.compile(
    r"(possibly|perhaps|maybe|(may|might|can|could) be) (none|zero|empty)|if any\b(?! \w)|zero or more"
)


def as_argument(value: Value) -> Term:
    if isinstance(value, Term):
        return value
    if (array := array_of(value)) is None or len(array.shape) != 1:
        raise NoArgument("an unknown function of a matrix is not read")
    return pack(array)


def shaped(kind: Kind, shape: tuple[Term, ...], entry: Callable[..., Term]) -> Value:
    if not shape:
        return entry()
    array = Array(shape, entry, matrices.Entries(shape, entry))
    return Row(array) if kind is Kind.ROW else array


def unknown(
    t: Translator, key: Key, variable: Hashable, indices: Sequence[Term], arguments: Sequence[Value]
) -> Value:
    """A member or a value of a name that stands for itself. `variable` is the one that has its kind."""
    if t.glossary.worry(key.base) is Worry.UNREAL or _is_unreal(t, key):
        raise Unread(f"{key.base} may not be made of real numbers")
    declared = t.glossary.type_of(key)
    given = [*indices, *map(as_argument, arguments)]
    spans = [*declared.ranges, *[None] * len(given)][: len(given)]
    sorts: list[BaseSort] = [INT] * len(indices)
    for argument, span in zip(given[len(indices) :], spans[len(indices) :], strict=True):
        sorts.append(VECTOR if argument.sort is VECTOR else INT if span else REAL)
    if any(sort is INT and term.sort is not INT for sort, term in zip(sorts, given, strict=True)):
        raise Unread(f"an argument of {key.base} must be a whole number")
    kind, shape = t.typing.kind(variable), t.shape(variable, key.base)
    is_random = bool(declared.is_random) or key in t.typing.random or _has_random_entries(t, key)
    is_random &= not t.is_of_values
    identity = (key, tuple(sorts), len(shape))
    if (function := t.symbols.find(identity)) is None:
        origin = _declare(t, key, identity, sorts, spans, shape, is_random)
        origin.guess = _guess(t, key, kind, is_random, origin)
        is_forced = key in t.typing.limits - t.typing.perhaps_real or key in t.typing.forced - t.typing.wholes
        if origin.guess and is_forced and not is_random:
            origin.guess, origin.is_forced = None, True
        origin.is_differentiable = declared.is_differentiable and t.glossary.is_stated(key)
        function = origin.declaration.symbol
    outcome = [THE_OUTCOME] * is_random
    return shaped(
        kind, shape, lambda *at: function(*given, *at, *outcome) if given or at or outcome else function
    )


def _is_unreal(t: Translator, key: Key) -> bool:
    everything = (doubt.worry is Worry.UNREAL and not doubt.names for doubt in t.glossary.view.doubts)
    return not t.glossary.is_stated(key) and key not in t.typing.wholes and any(everything)


def _has_random_entries(t: Translator, key: Key) -> bool:
    return any(parent == key and child in t.typing.random for child, parent in t.typing.parents.items())


def range_of(t: Translator, span: Span | None) -> Range | None:
    if span is None or span.low is None or span.high is None:
        return None
    return t.whole(span.low, Env(), "a limit"), t.whole(span.high, Env(), "a limit")


def _declare(
    t: Translator,
    key: Key,
    identity: Hashable,
    sorts: list[BaseSort],
    spans: Sequence[Span | None],
    shape: tuple[Term, ...],
    is_random: bool,
) -> Origin:
    declared = t.glossary.type_of(key)
    is_whole = declared.is_whole or (
        key in t.typing.wholes and not (declared.is_real and t.glossary.is_stated(key))
    )
    ranges = [*(range_of(t, span) for span in spans), *((ONE, size) for size in shape)]
    count = key.above + key.below
    places = [f"#{position + 1}" for position in range(len(sorts))]
    pattern = key.written(places[:count], places[count:]) if sorts else ""
    parameters = [*sorts, *[INT] * len(shape), *[OUTCOME] * is_random]
    axes = 0 if is_random else len(shape)
    origin = t.symbols.add(identity, key.base, parameters, INT if is_whole else REAL, ranges, axes, pattern)
    origin.key = key
    if declared.is_count or (key in t.typing.limits and is_whole and not declared.is_whole):
        convention = t.glossary.view.conventions.get(Topic.NATURALS)
        is_told = any(
            _MAY_BE_NONE.search(d.text) for d in t.glossary.view.doubts if key.base in d.names or not d.names
        )
        least = 0 if (declared.is_count and convention) or is_told or key in t.typing.from_zero else 1
        origin.implied.append(everywhere(origin, lambda term: term >= least))
    if is_random:
        origin.implied.append(everywhere(origin, lambda term: bind("moments", THE_OUTCOME, term)))
    return origin


def everywhere(origin: Origin, test: Callable[[Term], Term]) -> Term:
    function = origin.declaration.symbol
    sorts = getattr(function.sort, "parameters", ())
    variables = [THE_OUTCOME if sort is OUTCOME else fresh(sort) for sort in sorts]
    formula = test(function(*variables) if variables else function)
    for variable, span in zip(variables[::-1], origin.declaration.ranges[::-1], strict=True):
        if variable in formula.free:
            guarded = Implies(Between(span[0], variable, span[1]), formula) if span else formula
            formula = bind("forall", variable, guarded, name="i")
    return formula


def _guess(t: Translator, key: Key, kind: Kind, is_random: bool, origin: Origin) -> Guess | None:
    """None if the text states the type."""
    glossary, declared = t.glossary, t.glossary.type_of(key)
    count = key.above + key.below
    name = key.written(list("ijkl"[:count].ljust(count, "m")), [])
    is_whole = getattr(origin.declaration.symbol.sort, "result", origin.declaration.symbol.sort) is INT
    has_its_shape = declared.shape is not None and key not in t.typing.overruled
    has_its_arguments = not key.arity or bool(declared.parameters) or all(declared.ranges[count:] or [None])
    if (
        glossary.is_stated(key)
        and has_its_shape
        and has_its_arguments
        and is_random == bool(declared.is_random)
    ):
        return None
    if is_whole and not declared.shape and is_a_stated_size(t, key):
        return None
    if is_whole:
        return Guess(name, "size" if key in t.typing.limits else "whole number")
    if key.arity:
        return Guess(name, "random function" if is_random else "function")
    return Guess(
        name, f"random {'variable' if kind is Kind.NUMBER else _NOUNS[kind]}" if is_random else _NOUNS[kind]
    )


def is_a_stated_size(t: Translator, key: Key) -> bool:
    """As the d of a declared ℝᵈ is."""
    meanings = t.glossary.view.meanings
    found = (meaning for base in meanings.by_base if base != key.base for meaning in meanings.of(base))
    stated = (m for m in found if isinstance(m, Declaration) and t.glossary.is_stated(m.key))
    return key in t.typing.limits and any(key.base in d.names for d in stated)


def meaningless(t: Translator, form: Form, node: Node | None, notation: str, env: Env) -> Value:
    """A symbol for what is written, as a function of the bound names that it may depend on."""
    if node is None:
        raise Unread(f"{notation} are not read here")
    is_foreign = isinstance(form, Opaque) and form.is_foreign
    mentions = t.glossary.names_behind(form)
    written = [part.text for part in node.walk() if isinstance(part, Name)]
    letters = {ref.key.base: ref for ref in env.values}
    # Indices are numbered as they come, so that the term is the same whatever they are called.
    indices = [letter for letter in dict.fromkeys(written) if _is_an_index(t, letter, env)]
    others = sorted(
        base for base in (env.local & letters.keys()) - {*indices} if is_foreign or base in mentions
    )
    quantified = sorted(base for base in letters.keys() - env.local - {*indices} if base in mentions)
    given = [t.whole(plain(letter), env, "an index") for letter in indices]
    given += [as_argument(env.values[letters[base]]) for base in (*others, *quantified)]
    text = to_latex(_renamed(node, {letter: f"#{k}" for k, letter in enumerate(indices, 1)}))
    kind, shape = t.typing.kind(form), t.shape(form, "…")
    is_random = bool(mentions) and (env.is_in_a_moment or (notation == CONDITIONAL and bool(t.typing.random)))
    sorts = [INT] * len(indices) + [VECTOR if term.sort is VECTOR else REAL for term in given[len(indices) :]]
    identity = (text, getattr(form, "serial", 0), (*others, *quantified), tuple(sorts), len(shape), is_random)
    if (function := t.symbols.find(identity)) is None:
        ranges = [*[None] * len(sorts), *((ONE, size) for size in shape)]
        parameters = [*sorts, *[INT] * len(shape), *[OUTCOME] * is_random]
        name, axes = f"{{{to_latex(node)}}}", 0 if is_random else len(shape)
        origin = t.symbols.add(
            identity, name, parameters, REAL, ranges, axes, f"{{{text}}}" if indices else ""
        )
        origin.notation, origin.mentions = notation, mentions
        origin.guess = Guess(to_latex(node), _NOUNS[kind])
        if is_random:
            origin.implied.append(everywhere(origin, lambda term: bind("moments", THE_OUTCOME, term)))
        function = origin.declaration.symbol
    outcome = [THE_OUTCOME] * is_random
    return shaped(
        kind, shape, lambda *at: function(*given, *at, *outcome) if given or at or outcome else function
    )


def _is_an_index(t: Translator, letter: str, env: Env) -> bool:
    value = env.values.get(plain(letter))
    return letter in INDEX_LETTERS and isinstance(value, Term) and value.sort is INT


def _renamed(node: Any, names: dict[str, str]) -> Any:
    if isinstance(node, tuple):
        return tuple(_renamed(item, names) for item in node)
    if isinstance(node, Name):
        return Name(names.get(node.text, node.text))
    if not isinstance(node, Node) or not names:
        return node
    return replace(
        node, **{part.name: _renamed(getattr(node, part.name), names) for part in fields(node)[1:]}
    )
