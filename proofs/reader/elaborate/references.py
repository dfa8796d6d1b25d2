"""What a name stands for: a bound value, an entry, a definition, a constant or a symbol."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from proofs.kernel.binding import fresh
from proofs.kernel.build import ONE, PI, ZERO, Eq, Indicator, exp, gamma
from proofs.kernel.errors import KernelError
from proofs.kernel.sorts import INT, REAL, VECTOR
from proofs.kernel.terms import Term, make
from proofs.library.operators import OPERATORS
from proofs.notation import arrays, statement
from proofs.notation.arrays import Array
from proofs.notation.blocks import Blocks
from proofs.reader.elaborate.laws import of_its_density, own_density
from proofs.reader.elaborate.translator import Env, Trace, Translator
from proofs.reader.elaborate.unknowns import NoArgument, meaningless, range_of, shaped, unknown
from proofs.reader.elaborate.values import (
    Identity,
    Row,
    Value,
    any_entry,
    array_of,
    entrywise,
    scalar,
    settled,
    within_limits,
)
from proofs.reader.infer.constraints import IDENTITIES, is_entrywise
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Misfit, PastALimit, Unread
from proofs.reader.resolve.forms import Apply, Form, Integral, Key, Ref, letter_of, plain
from proofs.reader.resolve.letters import ONES
from proofs.reader.scope.entries import Definition

# A prime makes a name of these.
_PRIMED = {
    spelling: name for name in ("tanh", "sinh", "cosh") for spelling in (rf"\{name}", rf"\text{{{name}}}")
}
_IS_DESCRIBED = re.compile(
    r"§ (is (the|an?)|denotes?|counts?|be|gives?|stands?|means?|measures?)\b|\b(write|call) §"
)


def reference(t: Translator, ref: Ref, env: Env) -> Value:
    if ref in env.values:
        return env.values[ref]
    key = ref.key
    if key.letter in (*IDENTITIES, *ONES) and not key.arity and key.below < 2:
        indices = []
    else:
        indices = [t.whole(index, env, "an index") for index in ref.indices]
    whole = (
        env.values.get(Ref(replace(key, below=0), ref.indices[: key.above]))
        if key.below and not key.arity
        else None
    )
    if whole is not None and (array := array_of(whole)) and len(array.shape) == key.below:
        return array[tuple(indices[key.above :])]
    if (constant := _constant(t, ref, indices)) is not None:
        return constant
    indices = indices or [t.whole(index, env, "an index") for index in ref.indices]
    if not key.arity:
        return member(t, key, indices, env)
    try:
        return call(t, ref, indices, [t.value(argument, env) for argument in ref.arguments], env)
    except NoArgument:
        return meaningless(t, ref, ref.node, "unknown functions of a matrix", env)


def _constant(t: Translator, ref: Ref, indices: Sequence[Term]) -> Value | None:
    key = ref.key
    if key.arity or not t.glossary.is_unspoken(key) or key in t.typing.parents:
        return None
    if key.is_plain and key.base == "e" and t.typing.kind(key) is Kind.NUMBER:
        return exp(1)
    if (
        key.is_plain
        and key.base == r"\pi"
        and key.base not in t.complemented
        and t.typing.kind(key) is Kind.NUMBER
    ):
        return PI
    if key.base == r"\mathbf{0}":
        return ZERO
    if key.base == r"\delta" and key.below == 2 and not key.above:
        t.assume(r"\delta is Kronecker's")
        return Indicator(Eq(*indices))
    if key.letter in ("e", r"\mathbf{e}") and key.below == 1 and t.typing.kind(key) is Kind.VECTOR:
        t.assume(f"{key.base} with an index is a standard basis vector")
        return Array(t.shape(key, key.base), lambda k: Indicator(Eq(k, *indices)))
    if key.letter in IDENTITIES and t.typing.trusts_fonts and not key.above:
        if key.below == 2:
            return Indicator(Eq(*indices))
        size = ref.indices[0] if ref.indices else plain(min(key.labels)) if len(key.labels) == 1 else None
        is_a_size = isinstance(size, Ref) and (
            size.key in t.typing.limits or t.glossary.type_of(size.key).is_whole
        )
        return arrays.identity(t.whole(size, Env(), "a size")) if size and is_a_size else Identity()
    if key.letter in ONES and (shape := t.shape(key, key.base)):
        return shaped(t.typing.kind(key), shape, lambda *_: ONE)
    return None


def _has_a_meaning(t: Translator, key: Key, env: Env) -> bool:
    return key in env.families or bool(t.glossary.definition(key))


def member(t: Translator, key: Key, indices: Sequence[Term], env: Env) -> Value:
    """Of an array and its entries, the one that is defined, or else declared, gives the other."""
    if key in env.families:
        return env.families[key](indices)
    parent = t.typing.parents.get(key)
    if parent and not owns_its_array(t, key, parent, env):
        count = parent.above + parent.below
        array = array_of(member(t, parent, indices[:count], env))
        if array is None or len(array.shape) != len(indices) - count:
            raise Misfit(f"{parent.base} has no such entry")
        _note_a_link(t, key, parent)
        return array[tuple(indices[count:])]
    child = next((child for child, whole in t.typing.parents.items() if whole == key), None)
    if child and owns_its_array(t, child, key, env):
        entries = child.written(list("ijkl"[: child.above + child.below]), [])
        if not t.glossary.is_stated(key) or child.base != key.base:
            t.assume(f"{key.base} has the entries {entries}")

        def entry(*at: Term) -> Term:
            return scalar(member(t, child, [*indices, *at], env), "an entry")

        return entrywise(shaped(t.typing.kind(key), t.shape(key, key.base), entry), lambda term: term)
    if t.glossary.is_a_tuple(key):
        t.doubt(f"{key.base} is a list or a set")
    definition = t.glossary.definition(key)
    if definition and (value := unfolded(t, definition, indices, [], env)) is not None:
        if key not in t.typing.wholes or not isinstance(value, Term) or value.sort is INT:
            return value
        t.doubt(f"the definition of {key.base} could not be used")
    return unknown(t, key, key, indices, [])


def owns_its_array(t: Translator, child: Key, parent: Key, env: Env) -> bool:
    if parent in env.families or child in env.families:
        return child in env.families
    if _has_a_meaning(t, child, env) or _has_a_meaning(t, parent, env):
        return _has_a_meaning(t, child, env)
    return bool(t.glossary.declaration(child))


def _note_a_link(t: Translator, key: Key, parent: Key) -> None:
    if key.base != parent.base:
        t.assume(f"{key.base} with an index is an entry of {parent.base}")


def call(t: Translator, ref: Ref, indices: Sequence[Term], arguments: Sequence[Value], env: Env) -> Value:
    """A function's value, without the primes of the reference."""
    key, definition = ref.key, t.glossary.definition(ref.key)
    if array_of(arguments[0]) and applies_to_entries(t, key):
        t.assume(f"{key.base} applies to each entry")
        at_a_number = replace(ref, arguments=(plain("?"),))
        return entrywise(
            arguments[0], lambda entry: scalar(call(t, at_a_number, indices, [entry], env), "its value")
        )
    if definition and (functional := of_its_density(t, ref, definition, env)) is not None:
        return functional
    if definition:
        parameters = definition.head.arguments
        given = [
            None if mine == theirs else _as_wanted(t, mine, value)
            for mine, theirs, value in zip(parameters, ref.arguments, arguments, strict=True)
        ]
        if (value := unfolded(t, definition, indices, given, env, shown=arguments)) is not None:
            return value
    if not definition and (special := _special_function(t, key, arguments)) is not None:
        return special
    if not definition and len(arguments) == 1 and (own := own_density(t, key, arguments[0])) is not None:
        return own
    _check_arguments(t, key, arguments)
    return unknown(t, key, replace(ref, primes=0), indices, arguments)


def _special_function(t: Translator, key: Key, arguments: Sequence[Value]) -> Term | None:
    """Γ(x) is Euler's. B(a, b) has other meanings, so it is his only near Γ or an integral."""
    numbers = [
        argument for argument in arguments if isinstance(argument, Term) and argument.sort in (INT, REAL)
    ]
    if (
        key.above
        or key.below
        or key.separators
        or len(numbers) < len(arguments)
        or t.glossary.any_definition(key)
    ):
        return None
    said = [
        doubt.text
        for doubt in t.glossary.view.doubts
        if key.base in doubt.names and _IS_DESCRIBED.search(doubt.text)
    ]
    if key.base in _PRIMED and len(numbers) == 1:
        hyperbolic: Term = OPERATORS[_PRIMED[key.base]](*numbers)
        return hyperbolic
    if key.base == r"\Gamma" and len(numbers) == 1 and not t.glossary.type_of(key).parameters:
        is_eulers = not said or any(word in text for text in said for word in ("gamma", "euler", "factorial"))
        return gamma(*numbers) if is_eulers else None
    if key.base not in ("B", r"\text{B}") or len(numbers) != 2:
        return None
    parts = [part for form in t.nearby for part in form.walk()]
    has_its_law = any(isinstance(part, Apply) and part.name == "beta density" for part in parts)
    has_an_integral = any(isinstance(part, Integral) for part in parts)
    if not (has_its_law or has_an_integral or any(r"\Gamma" in form.names for form in t.nearby)):
        return None
    t.assume(f"{key.base} is the beta function")
    value: Term = OPERATORS["beta"](*numbers)
    return value


def _as_wanted(t: Translator, parameter: Form, argument: Value) -> Value:
    """The 0 of f(0) has the shape of f's parameter."""
    if argument is not ZERO or not isinstance(parameter, Ref):
        return argument
    return shaped(t.typing.kind(parameter.key), t.shape(parameter.key, parameter.key.base), lambda *_: ZERO)


def applies_to_entries(t: Translator, key: Key) -> bool:
    definition = t.glossary.definition(key)
    takes_a_number = [len(domain.sizes) for domain in t.glossary.type_of(key).parameters] == [0]
    return takes_a_number or (is_entrywise(definition) if definition else key in t.glossary.activations)


def _check_arguments(t: Translator, key: Key, arguments: Sequence[Value]) -> None:
    for domain, argument in zip(t.glossary.type_of(key).parameters, arguments, strict=False):
        wanted = tuple(t.whole(size, Env(), "a size") for size in domain.sizes)
        array = array_of(argument)
        is_packed = isinstance(argument, Term) and argument.sort is VECTOR
        if (array.shape if array else ()) != wanted and not is_packed and t.glossary.is_stated(key):
            raise Misfit(f"an argument of {key.base} does not have the shape that it takes")


def unfolded(
    t: Translator,
    definition: Definition,
    indices: Sequence[Term],
    arguments: Sequence[Value | None],
    env: Env,
    shown: Sequence[Value] = (),
) -> Value | None:
    """None if it cannot be written out. An argument of None is the parameter's own name."""
    head = definition.head
    given = {
        place: value
        for place, value in zip(head.parts, (*indices, *arguments), strict=True)
        if value is not None
    }
    values = {place: value for place, value in given.items() if isinstance(place, Ref)}
    if head.key in env.unfolding or not _follows_its_parameters(t, definition, values):
        t.doubt(f"the definition of {head.key.base} could not be used")
        return None
    outer, t.trace = t.trace, Trace()
    try:
        inner = replace(env.binding(values), unfolding=env.unfolding | {head.key})
        written = t.glossary.in_full(definition.value, is_whole=False)
        value = _named(t, definition, t.value(written, inner), indices, shown, inner)
    except PastALimit:
        raise
    except Unread:
        outer.doubts[f"the definition of {head.key.base} was not read"] = False
        return None
    finally:
        inside, t.trace = t.trace, outer
    for mine, theirs in ((outer.leans, inside.leans), (outer.unfolded, inside.unfolded)):
        mine |= theirs
    outer.readings |= inside.readings
    outer.doubts |= inside.doubts
    outer.is_captured |= inside.is_captured
    _note_its_use(t, definition, env)
    return value


def _follows_its_parameters(t: Translator, definition: Definition, values: dict[Ref, Value]) -> bool:
    """J(θ) = θ₀ + θ₁ x says nothing that we can use of J at another θ."""
    behind = t.glossary.names_behind(definition.value)
    for parameter in (place for place in values if place in definition.head.arguments):
        base = parameter.key.base
        has_relatives = any(name != base and name.lstrip("{").startswith(f"{base}_") for name in behind)
        has_relatives |= isinstance(values[parameter], Term) and _has_a_hidden_family(
            t, definition, parameter
        )
        if has_relatives or (
            base not in behind and behind - {place.key.base for place in values} and len(values) == 1
        ):
            return False
    return True


def _has_a_hidden_family(t: Translator, definition: Definition, parameter: Ref) -> bool:
    """Whether another definition behind it has the xᵢ of its parameter x."""
    others = t.glossary.definitions_behind(definition.value)
    refs = (ref for other in others if parameter not in other.head.arguments for ref in other.value.refs)
    return not parameter.indices and any(ref.key.base == parameter.key.base and ref.key.below for ref in refs)


def _note_its_use(t: Translator, definition: Definition, env: Env) -> None:
    head = definition.head
    t.trace.unfolded[definition] = None
    if not t.glossary.is_firm(definition):
        t.trace.leans[definition] = None
    own = frozenset[str]().union(*(place.names for place in head.parts))
    if captured := sorted((definition.value.names - own) & env.local):
        t.trace.is_captured = True
        t.assume(f"{head.key.base} follows {captured[0]}")


def _named(
    t: Translator,
    definition: Definition,
    value: Value,
    indices: Sequence[Term],
    shown: Sequence[Value],
    env: Env,
) -> Value:
    """The value, printing as its name and defined only where its indices are in range."""
    given = [*indices, *(argument for argument in shown if isinstance(argument, Term))]
    if (
        isinstance(value, Identity)
        or isinstance(array_of(value), Blocks)
        or len(given) < len(definition.head.parts)
    ):
        return value
    array = array_of(value)
    shape = array.shape if array else ()
    name = t.symbols.abbreviation((definition, shape), lambda: _record(t, definition, value, env))
    if array is None:
        return make("named", name, within_limits(scalar(value, "its value")), *given)
    result = settled(Array(shape, lambda *at: make("named", name, array[at], *given, *at)))
    return Row(result) if isinstance(value, Row) else result


def _record(t: Translator, definition: Definition, value: Value, env: Env) -> statement.Definition:
    """The definition at parameters of its own, as printers and obligations need it."""
    head, key = definition.head, definition.head.key
    spans = [definition.ranges.get(letter_of(place) or "") for place in head.parts]
    count = len(head.indices)
    parameters = [fresh(INT if position < count or span else REAL) for position, span in enumerate(spans)]
    if parameters:
        own = dict(zip((place for place in head.parts if isinstance(place, Ref)), parameters, strict=True))
        with suppress(Unread, KernelError):
            value = t.value(definition.value, env.binding(own))
    array = array_of(value)
    components = tuple(fresh(INT) for _ in array.shape) if array else ()
    ranges = [
        *(range_of(t, span) for span in spans),
        *((ONE, size) for size in (array.shape if array else ())),
    ]
    places = [f"#{position + 1}" for position in range(len(parameters))]
    return statement.Definition(
        key.base,
        (*parameters, *components),
        array[components] if array else any_entry(value),
        tuple(ranges),
        len(components),
        key.written(places[:count], places[count:]) if places else "",
    )
