"""Derivatives and gradients: what moves with the variable, and what stays fixed."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial, reduce

from proofs.kernel.binding import Lambda, fresh, instantiate, substitute
from proofs.kernel.sorts import INT, REAL, VECTOR, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation import Between
from proofs.notation.arrays import Array
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.jets import differentiated, head_of, slope
from proofs.reader.elaborate.motion import (
    NotKnown,
    moving_symbols,
)
from proofs.reader.elaborate.paths import gates_of
from proofs.reader.elaborate.references import applies_to_entries, call, member, owns_its_array
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import NoArgument, meaningless, shaped
from proofs.reader.elaborate.values import (
    Row,
    Value,
    added,
    any_entry,
    array_of,
    entrywise,
    linear,
    scalar,
    settled,
    transposed,
)
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import (
    Compare,
    Differential,
    Form,
    Inner,
    Key,
    Over,
    Ref,
    Span,
    Transpose,
    plain,
    times,
)
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.entries import Worry
from proofs.reader.syntax.nodes import Call, Derivative, Name, Script

_HELD = plain("?")


def derivative(t: Translator, form: Differential, env: Env) -> Value:
    if _has_a_guessed_variable(form):
        t.assume(f"∇ is taken in {form.variable.key.base}")
        t.doubt("its ∇ may be in another variable")
    try:
        if isinstance(form.node, Script):
            _take_a_prime(t, form)
        if (at_a_point := _at_a_point(t, form)) is not None:
            return _laid_out(t, form, function_slope(t, at_a_point, env))
        if (gates := gates_of(t, form)) and isinstance(t.value(form.body, env), Term):
            return _laid_out(t, form, _by_the_chain_rule(t, form, gates, env))
        point = t.value(form.variable, env)
        entry = any_entry(point)
        if head_of(entry).op in ("symbol", "fresh") and all(index.sort is INT for index in entry.args[1:]):
            if entry.sort is INT:
                raise Unread(f"a derivative is taken in a real variable, which {entry!r} is not")
            body = t.value(form.body, env)
            return _laid_out(t, form, _in_a_symbol(t, form, body, point))
        return _laid_out(t, form, _in_a_defined_name(t, form, env))
    except NotKnown as error:
        return meaningless(t, form, form.node, str(error), env)
    except NoArgument:
        return meaningless(t, form, form.node, "unknown functions of a matrix", env)


def _take_a_prime(t: Translator, form: Differential) -> None:
    """A prime on an expression does not say what it is in, so its letter must depend on no other."""
    name = form.variable.key.base
    is_given = any(
        isinstance(said, Compare) and said.left == form.variable and said.right.names
        for said, _ in t.equations
    )
    if is_given or t.glossary.worry(name) is Worry.DEPENDENT or t.glossary.any_definition(form.variable.key):
        raise NotKnown("primes on an expression")
    t.assume(f"a prime on an expression is a derivative in {name}")
    t.doubt("its prime may be in another variable")


def _has_a_guessed_variable(form: Differential) -> bool:
    node = form.node
    is_bare = isinstance(node, Derivative) and form.style == "nabla" and not node.variables
    return is_bare and not isinstance(getattr(node, "body", None), Call | Name)


def _by_the_chain_rule(t: Translator, form: Differential, gates: Sequence[Ref], env: Env) -> Value:
    names = " and ".join(gate.key.base for gate in gates)
    body = form.body.refs[0].key.base
    t.assume(f"{body} depends on {form.variable.key.base} only through {names}")
    t.doubt(f"{body} may depend on {form.variable.key.base} in other ways")
    return reduce(added, (_through(t, form, gate, env) for gate in gates))


def _through(t: Translator, form: Differential, gate: Ref, env: Env) -> Value:
    """The share of one gate, which is summed over all its members or entries."""
    outer = partial(Differential, form.body, style=form.style, node=form.node)
    inner = partial(Differential, variable=form.variable, style=form.style, node=form.node)
    # Without a formula for the z of ∂L/∂zⱼ ∂zⱼ/∂w, only its member j is known to move.
    is_one_member = not t.glossary.definition(gate.key) and gate.names <= t.nearby[0].names
    if gate.key.below and not is_one_member:
        taken = {ref.key.base for ref in (*t.nearby[0].refs, *env.values)}
        letters = [plain(letter) for letter in "klmrsuv" if letter not in taken][: gate.key.below]
        if len(letters) < gate.key.below:
            raise NotKnown("derivatives through a family with many indices")
        member = replace(gate, indices=(*gate.indices[: gate.key.above], *letters))
        if not isinstance(t.value(member, env.binding({k: fresh(INT) for k in letters})), Term):
            raise NotKnown("derivatives through a family of arrays")
        share = times(outer(member), inner(member))
        return t.value(reduce(lambda body, k: Over("sum", k, Span(), body), letters, share), env)
    array = array_of(value := t.value(gate, env))
    if array is None:
        return t.value(times(outer(gate), inner(gate)), env)
    # The outer derivative is held fixed while the inner one is taken.
    held, at = fresh(FunctionSort((INT,) * len(array.shape), REAL)), tuple(fresh(INT) for _ in array.shape)
    weights = shaped(Kind.ROW if isinstance(value, Row) else Kind.VECTOR, array.shape, held)
    slope = array_of(t.value(outer(gate), env))
    assert slope is not None
    rate = t.value(inner(Inner(_HELD, gate)), env.binding({_HELD: weights}, is_local=False))
    return linear(rate, lambda term: substitute(term, {held: Lambda(at, slope[at])}))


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
    moving = moving_symbols(t, form, any_entry(body), any_entry(point))
    is_a_gradient = isinstance(form.body, Differential) or bool(getattr(form.body, "primes", 0))
    name = form.variable.key.base
    if any(
        fact.formula == Compare("=", form.variable, Transpose(form.variable))
        for fact in (*t.glossary.view.facts, *t.glossary.view.offers)
    ):
        t.doubt("a derivative in a symmetric matrix has two conventions")
    _note_an_exchange(t, any_entry(body), head_of(any_entry(point)), moving)
    if any(not moving.isdisjoint(marginal.free) for marginal in t.marginals):
        entry = any_entry(point)
        axes = zip(entry.args[:0:-1], getattr(array_of(point), "shape", ())[::-1], strict=False)
        t.guards |= {index: Between(1, index, size) for index, size in axes}
        t.movers[entry] = name
    result = _each(body, point, lambda term, at: differentiated(t.symbols, term, at, moving, name))
    if is_a_gradient or isinstance(body, Term) or isinstance(point, Term):
        return result
    t.met.add(Ambiguity.LAYOUT)
    return transposed(result) if form.is_transposed else result


def _note_an_exchange(t: Translator, body: Term, variable: Term, moving: Collection[Term]) -> None:
    """An unknown function is replaced by its tangent, so the kernel cannot ask if that may be done there."""
    for part in (part for part in subterms(body) if part.op in ("integral", "limit")):
        calls = (call for call in subterms(part) if call.op in ("apply", "gamma"))
        if not part.free.isdisjoint(moving) or any(variable in call.free for call in calls):
            t.assume("a derivative may be taken under the sign of an integral or a limit")
        is_unknown = any(call.op in ("apply", "gamma") for call in subterms(part))
        if is_unknown and variable in part.free and any(inner.op == "derivative" for inner in subterms(body)):
            raise NotKnown("second derivatives of integrals and limits")


def _each(body: Value, point: Value, rate: Callable[[Term, Term], Term]) -> Value:
    if isinstance(point, Term):
        return linear(body, lambda entry: rate(entry, point))
    if isinstance(body, Term):
        return entrywise(point, lambda entry: rate(body, entry))
    gradient, vector = array_of(body), array_of(point)
    if not gradient or not vector or len(gradient.shape + vector.shape) != 2:
        raise NotKnown("derivatives with three indices")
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
    if free not in entry.free and not moving_symbols(t, form, entry, any_entry(point)):
        raise NotKnown("derivatives in a defined name")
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
    if array_of(point) and applies_to_entries(t, ref.key) and not isinstance(ref.node, Derivative):
        t.assume(f"{ref.key.base} applies to each entry")
        return entrywise(point, lambda entry: scalar(_slope_at(t, ref, indices, entry, env), "a slope"))
    return _laid_out(t, ref, _slope_at(t, ref, indices, point, env))


def _slope_at(t: Translator, ref: Ref, indices: Sequence[Term], point: Value, env: Env) -> Value:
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
            raise NotKnown("Jacobians")
        for _ in range(ref.primes):
            moving = [symbol for symbol in any_entry(value).free if _is_opaque(t, symbol)]
            _note_an_exchange(t, any_entry(value), free, moving)
            value = _each(value, variable, partial(_rate, t, moving=moving))
    except NotKnown as error:
        return meaningless(t, ref, ref.node, str(error), env)
    except NoArgument:
        return meaningless(t, ref, ref.node, "unknown functions of a matrix", env)
    return linear(value, lambda term: substitute(term, {free: again}))


def _is_opaque(t: Translator, symbol: Term) -> bool:
    origin = t.symbols.origins.get(symbol)
    return origin is not None and origin.key is None and bool(origin.notation)


def _rate(t: Translator, term: Term, variable: Term, moving: Sequence[Term]) -> Term:
    """An unknown function of the variable itself has its slope as it stands."""
    head = head_of(variable)
    places = [position for position, argument in enumerate(term.args[1:]) if head in argument.free]
    if term.op == "apply" and len(places) == 1 and term.args[0] in t.symbols.origins and not moving:
        argument = term.args[1 + places[0]]
        is_a_vector = argument.sort is VECTOR and len(variable.args) == 2
        is_the_vector = is_a_vector and instantiate(argument, variable.args[1])[0] is variable
        if argument is variable or is_the_vector:
            return slope(t.symbols, term.args[0], places[0])(*term.args[1:], *variable.args[1:])
    return differentiated(t.symbols, term, variable, moving, "its argument")
