"""Closing a formula over its free indices and quantified names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from math import inf

from proofs.kernel.binding import bind, fresh, substitute
from proofs.kernel.build import ONE, TRUE, And, Between, Implies
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, VECTOR, FunctionSort
from proofs.kernel.terms import BINDERS, Term, as_term
from proofs.notation.calculus import as_series
from proofs.notation.patterns import bounded, opened, subterms
from proofs.reader.elaborate.independence import independence
from proofs.reader.elaborate.laws import allowed_parameters
from proofs.reader.elaborate.ranges import declared_ranges, extent_of
from proofs.reader.elaborate.symbols import THE_OUTCOME, Guess
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import is_a_stated_size, shaped
from proofs.reader.elaborate.values import Value
from proofs.reader.infer.constraints import slots_of
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import (
    Compare,
    Distributed,
    Form,
    Independent,
    Integral,
    Key,
    Member,
    Moment,
    Num,
    Opaque,
    Ref,
    both,
    free_indices,
    letter_of,
    plain,
    with_offset,
)
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.scope.entries import Fact, Frame

_MAX_INSTANCES = 4
_MAX_PER_LETTER = 3


@dataclass(frozen=True)
class Binding:
    """A variable, under the guard that says which values it takes."""

    variable: Term
    name: str
    guard: Term | None = None


def closed(formula: Term, bindings: Sequence[Binding]) -> Term:
    if THE_OUTCOME in formula.free:
        formula = bind("forall", THE_OUTCOME, formula, name=r"\omega")
    for binding in reversed(bindings):
        guarded = formula if binding.guard is None else Implies(binding.guard, formula)
        formula = bind("forall", binding.variable, guarded, name=binding.name)
    return formula


def free_letters(t: Translator, form: Form, frame: Frame, serial: float = inf) -> list[str]:
    """The indices that nothing binds, declares or defines, in the order in which they come.

    A declaration from after `serial` is of another use of the letter.
    """
    whole = both(form, *frame.guards)
    in_opaque_terms = {name for part in whole.walk() if isinstance(part, Opaque) for name in part.mentions}
    arguments = {name for ref in whole.refs for argument in ref.arguments for name in argument.names}
    letters = free_indices(whole) | frame.indices | (in_opaque_terms & {*"ijkt"} & whole.names)
    letters |= {letter for letter in arguments & whole.names if any(t.glossary.declared_spans(letter, whole))}
    own = {variable.key.base for variable in frame.variables}
    written = dict.fromkeys([*(ref.key.base for ref in whole.refs), *sorted(letters)])
    return [
        letter
        for letter in written
        if letter in letters and letter not in (*frame.ranges, *own) and not _is_fixed(t, Key(letter), serial)
    ]


def _is_fixed(t: Translator, key: Key, serial: float) -> bool:
    declaration = t.glossary.declaration(key)
    if declaration and declaration.serial > serial and key.base in "ijkt":
        return False
    is_a_size = key in t.typing.limits and (key.base not in INDEX_LETTERS or key.base in "mnKLMNT")
    return (
        is_a_size
        or (is_a_stated_size(t, key) and key.base not in "ijt")
        or t.glossary.is_stated(key)
        or t.glossary.any_definition(key) is not None
    )


def ranged(t: Translator, frame: Frame, env: Env) -> tuple[list[Binding], Env]:
    """The indices that the frame gives ranges, each after those that its range needs."""
    letters = sorted(frame.ranges, key=lambda letter: bool(frame.ranges[letter].names & frame.ranges.keys()))
    variables = {letter: fresh(INT) for letter in letters}
    env = env.binding({plain(letter): variable for letter, variable in variables.items()}, is_local=False)
    bindings = []
    for letter, variable in variables.items():
        low, *high = (t.whole(end, env, "an end of a range") for end in frame.ranges[letter].parts)
        t.guards[variable] = Between(low, variable, high[0]) if high else low <= variable
        bindings.append(Binding(variable, letter, t.guards[variable]))
    return bindings, env


def in_declared_ranges(t: Translator, letter: str, form: Form, variable: Term) -> Term | None:
    found = declared_ranges(t, letter, form)
    if found:
        t.guards[variable] = And(*(Between(low, variable, high) for low, high in found))
    return t.guards[variable] if found else None


def index_symbol(t: Translator, letter: str, form: Form, others: Sequence[str]) -> Term:
    """The one value of an index that is not quantified, in the range that its families seem to have."""
    identity = (Key(letter), (), 0)
    if (known := t.symbols.find(identity)) is not None:
        return known
    origin = t.symbols.add(identity, letter, (), INT)
    origin.key, symbol = Key(letter), origin.declaration.symbol
    if (declared := in_declared_ranges(t, letter, form, symbol)) is not None:
        origin.implied.append(declared)
        return symbol
    origin.guess = Guess(letter, "whole number in its range")
    spans = {slot: span for slot in slots_of(letter, form) if (span := t.typing.extents.span(slot))}
    extent = min(spans, key=lambda slot: letter in spans[slot].names, default=extent_of(letter, form))
    span = t.typing.extents.span(extent)
    if span is None or not span.names & {letter, *others}:
        is_summed = span is not None or t.typing.extents.is_joined(extent)
        low, high = t.span(extent, Env(), rf"\mathrm{{count}}({letter})") if is_summed else (ONE, None)
        origin.implied.append(low <= symbol if high is None else Between(low, symbol, high))
    else:
        origin.implied.append(symbol >= 1)
    return symbol


def fact_formulas(t: Translator, fact: Fact, goal: Term, *, at_every_index: bool = False) -> list[Term]:
    """The fact for all values of its indices, as far as their ranges are known, or else at those in the goal.

    An index that may have been singled out has its one value, unless `at_every_index`.
    """
    if isinstance(fact.formula, Independent):
        return independence(t, fact.formula, goal)
    if isinstance(fact.formula, Distributed):
        return allowed_parameters(t, fact.formula)
    form, frame = t.glossary.in_full(fact.formula), fact.frame
    whole = both(form, *frame.guards)
    bindings, env = ranged(t, frame, Env())
    for variable in frame.variables:
        term, value = _quantified(t, fact, variable.key, is_whole=variable.type.is_whole)
        bindings.append(Binding(term, variable.key.base, term >= 1 if variable.type.is_count else None))
        env = env.binding({Ref(variable.key): value}, is_local=False)
    for dummy in _dummies(t, form, frame):
        bindings.append(Binding(point := fresh(REAL), dummy.key.base))
        env = env.binding({dummy: point}, is_local=False)
        t.assume(f"{fact.text} for every {dummy.key.base}")
    unranged: dict[Term, str] = {}
    letters = free_letters(t, form, frame, inf if fact.singled else fact.serial)
    for letter in (*letters, *(own for own in _counted_on(t, form) if own not in (*letters, *frame.ranges))):
        index = fresh(INT)
        if letter in fact.singled and not at_every_index:
            index = index_symbol(t, letter, whole, letters)
        elif (guard := in_declared_ranges(t, letter, whole, index)) is not None:
            bindings.insert(0, Binding(index, letter, guard))
        else:
            unranged[index] = letter
        env = env.binding({plain(letter): index}, is_local=False)
    guards = [t.formula(guard, env) for guard in frame.guards]
    body = t.formula(form, env)
    gives_a_moment = fact.is_a_setting and isinstance(form, Compare) and isinstance(form.left, Moment)
    if gives_a_moment and THE_OUTCOME in body.free:
        raise Unread("a law with a random parameter gives only conditional moments")
    formula = closed(Implies(And(*guards), body) if guards else body, bindings)
    if not unranged:
        return [formula]
    t.trace.unranged = next(iter(unranged.values()))
    distinct: dict[Term, Term] = {TRUE: TRUE}
    for instance in islice(_instances(t, formula, unranged, goal), _MAX_INSTANCES**2):
        distinct.setdefault(normalise(instance), instance)
    return [*distinct.values()][1 : 1 + _MAX_INSTANCES]


def _counted_on(t: Translator, form: Form) -> list[str]:
    """The n of Q_{n+1} = (1/n) ∑ R_i. It is the limit of a sum, and yet the formula is one for every n."""
    head = form.left if isinstance(form, Compare) and form.sign == "=" else None
    if not isinstance(head, Ref) or len(head.indices) != 1 or head.key.base in form.parts[1].names:
        return []
    rest, offset = with_offset(head.indices[0])
    letter = letter_of(rest)
    is_open = letter is not None and not t.glossary.is_stated(Key(letter)) and letter in form.parts[1].names
    return (
        [letter] if letter and is_open and offset == 1 and not t.glossary.any_definition(Key(letter)) else []
    )


def _dummies(t: Translator, form: Form, frame: Frame) -> list[Ref]:
    """The x of f(x) ≥ 0, if the step integrates over x and has no other x."""
    if not t.nearby or not isinstance(form, Compare) or form.sign in ("=", r"\ne"):
        return []
    step, own = t.nearby[0], {variable.key for variable in frame.variables}
    integrated = (part.variable for part in step.walk() if isinstance(part, Integral))
    arguments = {argument for ref in form.refs for argument in ref.arguments}
    return [
        x
        for x in dict.fromkeys(integrated)
        if x in arguments and x.key not in own and x.key.base in form.names - step.names
        if not t.glossary.is_stated(x.key) and t.typing.kind(x.key) is Kind.NUMBER
    ]


def _quantified(t: Translator, fact: Fact, key: Key, *, is_whole: bool) -> tuple[Term, Value]:
    shape = t.shape((fact, key), key.base)
    if (
        len(shape) == 1
        and isinstance(fact.formula, Member)
        and Ref(key) in getattr(fact.formula.element, "arguments", ())
    ):
        argument = fresh(VECTOR)  # the search can meet what is said of all of these, and not of all families
        return argument, argument
    sort = INT if is_whole or key in t.typing.wholes else REAL
    variable = fresh(FunctionSort((INT,) * len(shape), sort) if shape else sort)
    return variable, shaped(t.typing.kind((fact, key)), shape, lambda *at: variable(*at) if at else variable)


def _instances(t: Translator, formula: Term, unranged: Mapping[Term, str], goal: Term) -> Iterator[Term]:
    choices = [_values_for(t, index, letter, formula, goal) for index, letter in unranged.items()]
    for chosen in product(*choices):
        values = {index: value for index, (value, _) in zip(unranged, chosen, strict=True)}
        ranges = {binding.variable: binding for _, binding in chosen if binding}
        yield closed(substitute(formula, values), [*ranges.values()])


def _values_for(
    t: Translator, index: Term, letter: str, formula: Term, goal: Term
) -> list[tuple[Term, Binding | None]]:
    """Values of the index at which a family in the formula is one that the goal has."""
    same = t.symbols.find((Key(letter), (), 0))
    found: dict[object, tuple[Term, Binding | None]] = {}
    if same is not None and same in goal.free:
        found[same] = same, None
    triggers = [
        (part.args[0], position, offset)
        for part in subterms(formula)
        if part.op == "apply"
        for position, argument in enumerate(part.args[1:])
        if index in argument.free
        and argument.sort is INT
        and not argument.loose
        and (offset := normalise(argument - index)).op == "number"
    ]
    if whole := _from_the_start(letter, triggers, goal, _starts(t, triggers)):
        return [(whole.variable, whole)]
    for function, position, offset in triggers[:6]:
        for argument, binding in _arguments(goal, function, position, {}):
            value = argument if not offset.data else normalise(argument - offset)
            identity = closed(value <= index, [replace(binding, name="")]) if binding else normalise(value)
            found.setdefault(identity, (value, binding))
    return [*found.values()][:_MAX_PER_LETTER]


def _starts(t: Translator, triggers: Sequence[tuple[Term, int, Term]]) -> list[Term]:
    """The indices of the members that are given a value, as m_0 is."""
    keys = {origin.key for function, _, _ in triggers if (origin := t.symbols.origins.get(function))}
    heads = (fact.formula.parts[0] for fact in (*t.glossary.view.facts, *t.glossary.view.offers))
    indices = (
        head.indices[0] for head in heads if isinstance(head, Ref) and head.key in keys and head.indices
    )
    return [as_term(index.value) for index in indices if isinstance(index, Num)]


def _from_the_start(
    letter: str, triggers: Sequence[tuple[Term, int, Term]], goal: Term, starts: Sequence[Term]
) -> Binding | None:
    """A goal about x_0 and x_k, or about a sum of members, needs a recurrence between its ends."""
    offsets = [offset.data for _, _, offset in triggers]
    places = [
        found for function, position, _ in triggers for found in _arguments(goal, function, position, {})
    ]
    lows, highs = list[Term](), list[Term]()
    for argument, binding in places:
        if binding is None:
            (lows if normalise(argument).op == "number" else highs).append(normalise(argument))
        elif binding.guard is not None and binding.guard.op == "and" and argument is binding.variable:
            lows.append(normalise(binding.guard.args[0].args[0]))
            highs.append(normalise(binding.guard.args[1].args[1] + 1))
    if len({*offsets}) < 2 or not lows or any(low.op != "number" for low in lows):
        return None
    highs, lows = highs or list(lows), [*lows, *starts]
    if any(normalise(high - highs[0]).op != "number" for high in highs):
        return None
    first, last = min(low.data for low in lows), max(highs, key=lambda high: normalise(high - highs[0]).data)
    index = fresh(INT)
    return Binding(index, letter, Between(first - min(offsets), index, normalise(last - max(offsets))))


def _arguments(
    term: Term, function: Term, position: int, open: Mapping[Term, Binding]
) -> Iterator[tuple[Term, Binding | None]]:
    """What the function is given at one position, with the range of the variable in that, if it has one."""
    if function not in term.free:
        return
    if term.op == "limit" and (series := as_series(term)):
        variable, body, low = series
        binding = Binding(variable, term.args[0].data[0], low <= variable)
        yield from _arguments(body, function, position, {**open, variable: binding})
        return
    if term.op in BINDERS:
        variable, (body, *rest) = opened(term)
        has_limits = term.op in ("sum", "prod", "vector", "max_over", "min_over")
        limits = bounded(variable, body, "implies") if term.op == "forall" else rest if has_limits else None
        guard = Between(limits[0], variable, limits[1]) if limits else None
        yield from _arguments(
            body, function, position, {**open, variable: Binding(variable, term.data[0], guard)}
        )
        return
    if term.op == "apply" and term.args[0] is function:
        argument = term.args[1 + position]
        inside = [binding for variable, binding in open.items() if variable in argument.free]
        if not inside:
            yield argument, None
        elif (
            len(inside) == 1 and (guard := inside[0].guard) is not None and len(guard.free & open.keys()) == 1
        ):
            yield argument, inside[0]
    for part in term.args:
        yield from _arguments(part, function, position, open)
