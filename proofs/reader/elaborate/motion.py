"""Which symbols may move with the variable of a derivative, although nothing writes them in it."""

from proofs.kernel.binding import fresh
from proofs.kernel.sorts import INT, OUTCOME, REAL
from proofs.kernel.terms import Term
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.jets import head_of
from proofs.reader.elaborate.symbols import Origin
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.values import any_entry
from proofs.reader.infer.glossary import has_hidden_dependence
from proofs.reader.limits import Unread
from proofs.reader.prose import circumstances
from proofs.reader.resolve.forms import ENDLESS, Compare, Differential, Form, Key, Moment, Ref
from proofs.reader.resolve.letters import core_of
from proofs.reader.scope.entries import Worry
from proofs.reader.scope.views import partner

# These depend on nothing but the names that are written in them.
_SELF_CONTAINED = (
    "unknown functions of a matrix",
    "norms of a matrix",
    "powers of a matrix",
)
_FUNCTIONS = frozenset([*"fgFG", r"\psi"])
_CLASSES = "ayc"
_DATA = ("x", "y")
_VALUES = frozenset([*"hpquvwyz", r"\phi", r"\varphi", r"\rho"])


class NotKnown(Exception):
    """The derivative has no meaning here. It carries the kind of notation."""


def moving_symbols(t: Translator, form: Differential, body: Term, variable: Term) -> set[Term]:
    """The symbols in the body that may depend on the variable in a way that is not written."""
    head, key = head_of(variable), form.variable.key
    if _has_a_recurrence(t, key) and any(
        p.op == "apply" and p.args[0] is head and not _is_own(p, variable, key) for p in subterms(body)
    ):
        raise NotKnown("derivatives through a recurrence")
    for mean in (part for part in form.body.walk() if isinstance(part, Moment) and t.law):
        if not _only_lists_its_variables(mean, key) or t.glossary.has_words(circumstances.DRAWS_ITS_OWN):
            raise NotKnown("derivatives of an expectation under a named law")
        t.assume(f"the law of {mean.law} stays fixed as {key.base} moves")
    origins = {
        s: t.symbols.origins[s] for s in body.free - {head} if s in t.symbols.origins and s.sort is not INT
    }
    origins = {s: origin for s, origin in origins.items() if getattr(s.sort, "result", s.sort) is REAL}
    solved, unsolved = _tied_to(t, key)
    is_alone = (
        isinstance(form.body, Ref) and head not in body.free and not t.glossary.definition(form.body.key)
    )
    is_averaged = any(part.op == "expect" for part in subterms(body))
    moving = set()
    for symbol, origin in origins.items():
        base = origin.key.base if origin.key else ""
        is_the_body = is_alone and symbol is head_of(body) and not _is_a_sibling(origin, key)
        is_the_body &= not any(name in solved for own in _arguments(form.body) for name in own.names)
        is_implicit = base in unsolved and unsolved[base] and form.style == "d" and symbol.sort is REAL
        is_implicit |= symbol.sort is REAL and t.is_told_of_dependence
        if origin.key and _is_left_as_a_name(t, origin.key):
            moving.update([symbol] if _hides_a_motion(t, form, origin.key, variable) else [])
        elif (
            is_the_body or is_implicit or base in solved or _may_move(t, origin, key, is_averaged=is_averaged)
        ):
            moving.add(symbol)
        elif base in unsolved or any(
            d.worry is Worry.DEPENDENT and not d.names for d in t.glossary.view.doubts
        ):
            t.assume(f"{base} stays fixed as {key.base} moves")
    return moving


def _arguments(body: Form) -> tuple[Form, ...]:
    """A function of something that moves need not move itself."""
    return body.arguments if isinstance(body, Ref) else ()


def _only_lists_its_variables(mean: Moment, variable: Key) -> bool:
    """As E_{x,y} does. A law with a name, or a variable such as an action, may have the parameter in it."""
    inside = frozenset[str]().union(*(operand.names for operand in mean.operands))
    are_data = all(core_of(name).lower() in _DATA for name in mean.under) and r"\sim" not in mean.law
    return are_data and variable.base in inside - mean.under and bool(mean.under) and mean.under <= inside


def _is_left_as_a_name(t: Translator, key: Key) -> bool:
    glossary = t.glossary
    return (
        bool(glossary.any_definition(key)) and not glossary.definition(key) and not glossary.is_a_tuple(key)
    )


def _hides_a_motion(t: Translator, form: Differential, key: Key, variable: Term) -> bool:
    """Whether the definition of a name that is not written out has anything that moves."""
    definition = t.glossary.any_definition(key)
    assert definition is not None
    if has_hidden_dependence(definition.value) or key.base in t.glossary.names_behind(definition.value):
        return True
    indices = {index: fresh(INT) for index in definition.head.indices if isinstance(index, Ref)}
    try:
        entry = any_entry(
            t.value(t.glossary.in_full(definition.value, is_whole=False), Env().binding(indices))
        )
    except Unread:
        return True
    return head_of(variable) in entry.free or bool(moving_symbols(t, form, entry, variable))


def may_hide(t: Translator, body: Form, variable: Ref, env: Env) -> bool:
    """Whether a name in an integral or a limit may depend on its variable, as the f of ∫ f dx does."""
    if variable == ENDLESS:
        return False
    key, bound = variable.key, {ref.key.base for ref in env.values}
    solved, is_absent = _tied_to(t, key)[0], key.base not in t.glossary.names_behind(body)
    called = {ref.key.base for form in t.nearby for ref in form.refs if ref.arguments}
    for ref in body.refs:
        own = ref.key
        if own.arity or own.base in bound or own.base not in body.names or t.glossary.definition(own):
            continue
        is_told = t.glossary.worry(own.base) is Worry.DEPENDENT or t.glossary.any_definition(own)
        if own.base in solved or is_told or key.base in own.labels or t.glossary.type_of(own).parameters:
            return True
        is_a_usual_function = own.base in called or own.base in (
            _FUNCTIONS | _VALUES if is_absent else _FUNCTIONS
        )
        if is_a_usual_function and not t.glossary.is_stated(own):
            return True
    return False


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


def _may_move(t: Translator, origin: Origin, variable: Key, *, is_averaged: bool) -> bool:
    key = origin.key
    letters = {variable.base, variable.letter, partner(variable.base)}
    if origin.is_fixed:
        return False
    if key is None:
        is_mentioned = any(name.lstrip("{").startswith(tuple(letters)) for name in origin.mentions)
        return is_mentioned or origin.notation not in _SELF_CONTAINED
    if variable.below and key.base in (f"{variable.base}_{{{label}}}" for label in _CLASSES):
        return True  # z_y is one of the zᵢ
    is_numbered = "_" in variable.base or "_" in key.base
    is_a_relative = key.base in letters or (
        is_numbered and key.letter in letters and not _is_a_sibling(origin, variable)
    )
    are_families = bool(key.above + key.below and variable.above + variable.below)
    is_a_relative &= not are_families
    is_another_family = are_families and key.base == variable.base  # words on α are about the variable
    if is_a_relative and not key.arity and not (t.glossary.is_stated(key) and t.glossary.is_stated(variable)):
        return "_" not in key.base
    if (
        key.labels & letters
        or (t.glossary.any_definition(key) and not _is_a_list_of_others(t, key, variable))
        or (t.glossary.worry(key.base) is Worry.DEPENDENT and not is_another_family)
    ):
        return True
    if any(key.base in doubt.names and doubt.on & letters for doubt in t.glossary.view.doubts):
        return True
    is_random = OUTCOME in getattr(origin.declaration.symbol.sort, "parameters", ())
    if (
        is_random
        and is_averaged
        and any({key.base, variable.base} <= doubt.names for doubt in t.glossary.view.doubts)
    ):
        return True  # its law may have the variable in it
    if is_random and is_averaged and _has_it_in_a_moment(t, key, variable):
        return True
    if {key.base, variable.base} == {"p", "q"} and not key.arity + variable.arity + key.below:
        return True  # q is often 1 − p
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


def _has_it_in_a_moment(t: Translator, random: Key, variable: Key) -> bool:
    """As after "x has mean θ". If such words were not read, they may be about any name."""
    return t.glossary.has_words(circumstances.GIVES_A_MOMENT) or any(
        isinstance(e.left, Moment) and e.left.names == {random.base} and variable.base in e.right.names
        for e, _ in _equations(t)
    )


def _is_a_list_of_others(t: Translator, key: Key, variable: Key) -> bool:
    """As the data are, in a derivative in θ."""
    definition = t.glossary.any_definition(key)
    if definition is None or not t.glossary.is_a_tuple(key):
        return False
    names = t.glossary.names_behind(definition.value)
    return core_of(variable.letter) not in "".join(names) and not t.glossary.any_definition(variable)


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
    """The names that equations give in terms of the variable; and those only tied to it, firmly or not."""
    solved, unsolved = {variable.base}, dict[str, bool]()
    equations = _equations(t)
    for _ in equations:
        before = len(solved) + len(unsolved)
        for equation, is_stated in equations:
            names = t.glossary.names_behind(equation)
            sides = [
                (a, b)
                for a, b in ((equation.left, equation.right), (equation.right, equation.left))[
                    : 1 + is_stated
                ]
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
