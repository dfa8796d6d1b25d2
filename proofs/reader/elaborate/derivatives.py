"""Derivatives and gradients: what moves with the variable, and what stays fixed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from proofs.kernel.binding import Lambda, fresh, substitute
from proofs.kernel.sorts import INT, OUTCOME, REAL, VECTOR, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.jets import differentiated, head_of, slope
from proofs.reader.elaborate.references import call, member, owns_its_array
from proofs.reader.elaborate.symbols import Origin
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import NoArgument, meaningless, shaped
from proofs.reader.elaborate.values import Row, Value, any_entry, array_of, entrywise, linear, settled
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Compare, Differential, Form, Key, Moment, Ref
from proofs.reader.scope.entries import Worry
from proofs.reader.scope.views import partner

# These depend on nothing but the names that are written in them.
_SELF_CONTAINED = (
    "inverses",
    "determinants",
    "unknown functions of a matrix",
    "norms of a matrix",
    "powers of a matrix",
)


class _NotKnown(Exception):
    """The derivative has no meaning here. It carries the kind of notation."""


def derivative(t: Translator, form: Differential, env: Env) -> Value:
    try:
        if (at_a_point := _at_a_point(t, form)) is not None:
            return _laid_out(t, form, function_slope(t, at_a_point, env))
        point = t.value(form.variable, env)
        entry = any_entry(point)
        if head_of(entry).op in ("symbol", "fresh") and all(index.sort is INT for index in entry.args[1:]):
            if entry.sort is INT:
                raise Unread(f"a derivative is taken in a real variable, which {entry!r} is not")
            body = t.value(form.body, env)
            return _laid_out(t, form, _in_a_symbol(t, form, body, point))
        return _laid_out(t, form, _in_a_defined_name(t, form, env))
    except _NotKnown as error:
        return meaningless(t, form, form.node, str(error), env)
    except NoArgument:
        return meaningless(t, form, form.node, "unknown functions of a matrix", env)


def _at_a_point(t: Translator, form: Differential) -> Ref | None:
    """The variable of ∇_w f(w_t) is not in the bracket, so it names the argument."""
    body, base = form.body, form.variable.key.base
    if not isinstance(body, Ref) or len(body.arguments) != 1 or body.primes or form.variable.indices:
        return None
    argument, definition = body.arguments[0], t.glossary.any_definition(body.key)
    is_its_parameter = definition is not None and definition.head.arguments == (form.variable,)
    is_a_relative = (
        isinstance(argument, Ref) and argument.key.letter == form.variable.key.letter and not definition
    )
    is_absent = (
        form.variable not in argument.walk()
        and base not in t.glossary.names_behind(argument) - argument.names
    )
    return replace(body, primes=1) if is_absent and (is_its_parameter or is_a_relative) else None


def _laid_out(t: Translator, form: Form, value: Value) -> Value:
    """A gradient is a row or a column, as its place needs."""
    array = array_of(value)
    if array is None or len(array.shape) != 1 or form not in t.typing.kinds:
        return value
    return Row(array) if t.typing.kind(form) is Kind.ROW else array


def _in_a_symbol(t: Translator, form: Differential, body: Value, point: Value) -> Value:
    moving = _moving(t, form, any_entry(body), any_entry(point))
    is_a_gradient = isinstance(form.body, Differential) or bool(getattr(form.body, "primes", 0))
    name = form.variable.key.base
    return _each(
        body, point, is_a_gradient, lambda term, at: differentiated(t.symbols, term, at, moving, name)
    )


def _each(body: Value, point: Value, is_a_gradient: bool, rate: Callable[[Term, Term], Term]) -> Value:
    if isinstance(point, Term):
        return linear(body, lambda entry: rate(entry, point))
    if isinstance(body, Term):
        return entrywise(point, lambda entry: rate(body, entry))
    gradient, vector = array_of(body), array_of(point)
    if not is_a_gradient or not gradient or not vector or len(gradient.shape + vector.shape) != 2:
        raise _NotKnown("Jacobians")
    return settled(Array(gradient.shape + vector.shape, lambda i, j: rate(gradient[i], vector[j])))


def _in_a_defined_name(t: Translator, form: Differential, env: Env) -> Value:
    """The chain rule's dL/dz: z is set free, and then given its value again."""
    ref = form.variable
    parent = t.typing.parents.get(ref.key)
    key = parent if parent and not owns_its_array(t, ref.key, parent, env) else ref.key
    count = key.above + key.below

    def actual(indices: Sequence[Term]) -> Value:
        return env.values[ref] if ref in env.values else member(t, key, indices, env)

    indices = [fresh(INT) for _ in range(count)]
    sample = actual(indices)
    array = array_of(sample)
    shape = array.shape if array else ()
    free = fresh(FunctionSort((INT,) * (count + len(shape)), REAL) if count or shape else REAL)

    def stand_in(at: Sequence[Term]) -> Value:
        kind = Kind.ROW if isinstance(sample, Row) else Kind.VECTOR
        return shaped(kind, shape, lambda *component: free(*at, *component) if at or component else free)

    values = {name: value for name, value in env.values.items() if name != ref}
    inner = replace(env, values=values, families={**env.families, key: stand_in})
    body, point = t.value(form.body, inner), t.value(ref, inner)
    entry = any_entry(body)
    if free not in entry.free and not _moving(t, form, entry, any_entry(point)):
        raise _NotKnown("derivatives in a defined name")
    if any(symbol.sort is not INT for symbol in entry.free & any_entry(sample).free):
        t.assume(f"the other names stay fixed as {key.base} moves")
    components = tuple(fresh(INT) for _ in shape)
    value = array[components] if array else any_entry(sample)
    again = Lambda((*indices, *components), value) if count or shape else value
    return linear(_in_a_symbol(t, form, body, point), lambda term: substitute(term, {free: again}))


def function_slope(t: Translator, ref: Ref, env: Env) -> Value:
    """f′(x), ∇f(x) and their like."""
    if len(ref.arguments) != 1:
        return meaningless(t, ref, ref.node, "primes on a function of several arguments", env)
    indices = [t.whole(index, env, "an index") for index in ref.indices]
    point = t.value(ref.arguments[0], env)
    array = array_of(point)
    free = fresh(FunctionSort((INT,) * len(array.shape), REAL) if array else REAL)
    variable = (
        shaped(Kind.ROW if isinstance(point, Row) else Kind.VECTOR, array.shape, free) if array else free
    )
    components = tuple(fresh(INT) for _ in array.shape) if array else ()
    again = Lambda(components, array[components]) if array else any_entry(point)
    try:
        value = call(t, replace(ref, arguments=(Ref(Key("?")),), primes=0), indices, [variable], env)
        if array and array_of(value):
            raise _NotKnown("Jacobians")
        for order in range(ref.primes):
            moving = [symbol for symbol in any_entry(value).free if _is_opaque(t, symbol)]
            value = _each(
                value, variable, order > 0, lambda term, at, moving=moving: _rate(t, term, at, moving)
            )  # type: ignore[misc]
    except _NotKnown as error:
        return meaningless(t, ref, ref.node, str(error), env)
    except NoArgument:
        return meaningless(t, ref, ref.node, "unknown functions of a matrix", env)
    return _laid_out(t, ref, linear(value, lambda term: substitute(term, {free: again})))


def _is_opaque(t: Translator, symbol: Term) -> bool:
    origin = t.symbols.origins.get(symbol)
    return origin is not None and origin.key is None and bool(origin.notation)


def _rate(t: Translator, term: Term, variable: Term, moving: Sequence[Term]) -> Term:
    """An unknown function of the variable itself has its slope as it stands."""
    head = head_of(variable)
    places = [position for position, argument in enumerate(term.args[1:]) if head in argument.free]
    if term.op == "apply" and len(places) == 1 and term.args[0] in t.symbols.origins and not moving:
        argument = term.args[1 + places[0]]
        if argument is variable or argument.sort is VECTOR:
            return slope(t.symbols, term.args[0], places[0])(*term.args[1:], *variable.args[1:])
    return differentiated(t.symbols, term, variable, moving, "its argument")


def _moving(t: Translator, form: Differential, body: Term, variable: Term) -> set[Term]:
    """The symbols in the body that may depend on the variable in a way that is not written."""
    head, key = head_of(variable), form.variable.key
    if _has_a_recurrence(t, key) and any(
        p.op == "apply" and p.args[0] is head and not _is_own(p, variable, key) for p in subterms(body)
    ):
        raise _NotKnown("derivatives through a recurrence")
    if t.law and any(isinstance(part, Moment) for part in form.body.walk()):
        raise _NotKnown("derivatives of an expectation under a named law")
    origins = {
        s: t.symbols.origins[s] for s in body.free - {head} if s in t.symbols.origins and s.sort is not INT
    }
    origins = {s: origin for s, origin in origins.items() if getattr(s.sort, "result", s.sort) is REAL}
    solved, unsolved = _tied_to(t, key)
    is_alone = (
        isinstance(form.body, Ref) and head not in body.free and not t.glossary.definition(form.body.key)
    )
    moving = set()
    for symbol, origin in origins.items():
        base = origin.key.base if origin.key else ""
        is_the_body = is_alone and symbol is head_of(body) and not _is_a_sibling(origin, key)
        is_implicit = base in unsolved and unsolved[base] and form.style == "d" and symbol.sort is REAL
        is_implicit |= symbol.sort is REAL and t.is_told_of_dependence
        if is_the_body or is_implicit or base in solved or _may_move(t, origin, key):
            moving.add(symbol)
        elif base in unsolved or any(
            d.worry is Worry.DEPENDENT and not d.names for d in t.glossary.view.doubts
        ):
            t.assume(f"{base} stays fixed as {key.base} moves")
    return moving


def _is_own(member: Term, variable: Term, key: Key) -> bool:
    count = key.above + key.below
    return member.args[1 : 1 + count] == variable.args[1 : 1 + count]


def _is_a_sibling(origin: Origin, key: Key) -> bool:
    """As θ₀ is of θ₁."""
    return (
        origin.key is not None
        and origin.key.letter == key.letter
        and "_" in origin.key.base
        and "_" in key.base
    )


def _may_move(t: Translator, origin: Origin, variable: Key) -> bool:
    key = origin.key
    letters = {variable.base, variable.letter, partner(variable.base)}
    if key is None:
        is_mentioned = any(name.lstrip("{").startswith(tuple(letters)) for name in origin.mentions)
        return is_mentioned or origin.notation not in _SELF_CONTAINED
    is_numbered = "_" in variable.base or "_" in key.base
    is_a_relative = key.base in letters or (
        is_numbered and key.letter in letters and not _is_a_sibling(origin, variable)
    )
    is_a_relative &= not (key.above + key.below and variable.above + variable.below)
    if is_a_relative and not key.arity and not (t.glossary.is_stated(key) and t.glossary.is_stated(variable)):
        return "_" not in key.base
    if (
        key.labels & letters
        or t.glossary.any_definition(key)
        or t.glossary.worry(key.base) is Worry.DEPENDENT
    ):
        return True
    if any(key.base in doubt.names and doubt.on & letters for doubt in t.glossary.view.doubts):
        return True
    is_random = OUTCOME in getattr(origin.declaration.symbol.sort, "parameters", ())
    if is_random and any({key.base, variable.base} <= doubt.names for doubt in t.glossary.view.doubts):
        return True  # its law may have the variable in it
    has_a_rate = any(rf"\dot{{{key.base}}}" in form.names for form in t.nearby)
    if has_a_rate or (key.base in [*"fgFG"] and not key.arity and not t.glossary.declaration(key)):
        return True
    return any(
        isinstance(part, Differential)
        and isinstance(part.body, Ref)
        and not key.arity
        and (part.body.key.base, part.variable.key.base) == (key.base, variable.base)
        for form in t.nearby
        for part in form.walk()
    )


def _equations(t: Translator) -> list[tuple[Compare, bool]]:
    found = [
        (part, is_stated)
        for form, is_stated in t.equations
        for part in form.walk()
        if isinstance(part, Compare)
    ]
    plain = [pair for pair in found if not any(isinstance(part, Differential) for part in pair[0].walk())]
    return [(equation, is_stated) for equation, is_stated in plain if equation.sign == "="]


def _has_a_recurrence(t: Translator, key: Key) -> bool:
    return any(
        isinstance(e.left, Ref)
        and e.left.key.base == key.base
        and e.left.indices
        and any(ref.key == e.left.key and ref != e.left for ref in e.right.refs)
        for e, _ in _equations(t)
    )


def _tied_to(t: Translator, variable: Key) -> tuple[set[str], dict[str, bool]]:
    """The names that equations give in terms of the variable, and those only tied to it, with whether that is stated."""
    solved, unsolved = {variable.base}, dict[str, bool]()
    equations = _equations(t)
    for _ in equations:
        before = len(solved) + len(unsolved)
        for equation, is_stated in equations:
            names = t.glossary.names_behind(equation)
            sides = [
                (a, b)
                for a, b in ((equation.left, equation.right), (equation.right, equation.left))
                if isinstance(a, Ref)
            ]
            if sides and t.glossary.names_behind(sides[0][1]) & solved and not sides[0][0].arguments:
                solved.add(sides[0][0].key.base)
            elif names & (solved | unsolved.keys()) and not (
                sides and sides[0][0].key.base == variable.base and not is_stated
            ):
                unsolved |= {name: is_stated or unsolved.get(name, False) for name in names}
        if len(solved) + len(unsolved) == before:
            break
    return solved - {variable.base}, unsolved
