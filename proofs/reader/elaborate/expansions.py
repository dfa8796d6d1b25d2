"""Equations that are not between two numbers: with an indefinite integral, or with O or o."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from proofs.kernel.binding import fresh, substitute
from proofs.kernel.build import ZERO, And, Eq
from proofs.kernel.polynomial import order
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term, make
from proofs.notation import calculus
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.calculus import only_side
from proofs.reader.elaborate.jets import differentiated, slope
from proofs.reader.elaborate.motion import may_hide
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.values import scalar
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Unread
from proofs.reader.prose import circumstances
from proofs.reader.resolve.forms import (
    Add,
    Compare,
    Divide,
    Form,
    Integral,
    Neg,
    Opaque,
    Order,
    Power,
    Ref,
    Times,
    number,
    plain,
    replaced,
    times,
)
from proofs.reader.resolve.letters import CONSTANT_WORDS

_SMALL = frozenset(["h", r"\epsilon", r"\varepsilon", r"\delta", r"\eta", r"\Delta t", r"\Delta x"])
_LARGE = frozenset("kmnNT")
_SMOOTHNESS = 5  # derivatives


def _terms(form: Form) -> Iterator[Form]:
    if isinstance(form, Add | Neg):
        yield from (term for part in form.parts for term in _terms(part))
    else:
        yield form


def by_slopes(t: Translator, form: Compare, env: Env) -> Term | None:
    """With an indefinite integral, the sides are equal up to a constant: their derivatives are equal.

    Each integral is replaced by its tangent. Its variable may be defined in terms of another, as in u = x².
    """
    integrals = [part for part in form.walk() if isinstance(part, Integral)]
    constants = [term for side in form.parts for term in _terms(side) if _is_a_constant(term)]
    if not integrals or form.sign != "=" or not _is_indefinite(t, form, integrals, constants):
        return None
    values = {own.variable: scalar(t.value(own.variable, env), "a variable") for own in integrals}
    symbols = frozenset.intersection(*(v.free for v in values.values()))
    if len(symbols) != 1 or (x := min(symbols, key=order)).sort is not REAL or x.op != "symbol":
        return None
    here = fresh(REAL)
    tangents: dict[Form, Form] = dict.fromkeys(constants, number(0))
    for own in integrals:
        if may_hide(t, own.body, own.variable, env.binding({own.variable: x})):
            return None
        start = plain(f"{own.variable.key.base} here")
        env = env.binding({start: substitute(values[own.variable], {x: here})}, is_local=False)
        tangents[own] = times(own.body, Add((own.variable, Neg(start))))
    sides = (scalar(t.value(replaced(side, tangents), env), "a side") for side in form.parts)
    t.assume("sides with an indefinite integral are equal up to a constant")
    return Eq(*(substitute(differentiated(t.symbols, side, x, (), x.data[0]), {here: x}) for side in sides))


def _is_indefinite(t: Translator, form: Compare, integrals: list[Integral], constants: list[Form]) -> bool:
    """With no limits, an unknown function is more likely integrated over the line, unless by parts."""
    variables = {own.variable for own in integrals}
    calls = [ref for ref in form.refs if ref.arguments]
    has_no_limits = all(own.is_unsaid and not getattr(own.node, "below", None) for own in integrals)
    is_read = not any(isinstance(part, Opaque) and part not in constants for part in form.walk())
    if not has_no_limits or not is_read or (calls and not any(call.primes for call in calls)):
        return False
    is_outside = any(v.key.base in form.names or t.glossary.definition(v.key) for v in variables)
    return bool(constants or is_outside) and all(_is_linear(form, variable) for variable in variables)


def _is_a_constant(term: Form) -> bool:
    words = getattr(getattr(term, "node", None), "text", "")
    return term in (plain("C"), plain("c")) or (
        isinstance(term, Opaque) and bool(CONSTANT_WORDS.fullmatch(words))
    )


def _is_linear(form: Form, variable: Ref) -> bool:
    """Whether each integral stands with a factor that does not move."""
    holding = [part for part in form.parts if any(isinstance(p, Integral) for p in part.walk())]
    if isinstance(form, Integral) or not holding:
        return not holding
    if isinstance(form, Times) or (isinstance(form, Divide) and holding == [form.top]):
        others = (part for part in form.parts if part not in holding)
        if len(holding) > 1 or any(variable.key.base in part.names for part in others):
            return False
    elif not isinstance(form, Compare | Add | Neg):
        return False
    return all(_is_linear(part, variable) for part in holding)


def by_orders(t: Translator, form: Compare, env: Env) -> Term | None:
    """A = B + o(g) says that (A − B)/g tends to 0. For O it is enough that it has a limit.

    An O(g) on the left is any fixed multiple of g.
    """
    last = [term for term in _terms(form.right) if isinstance(term, Order)]
    earlier = [part for part in form.left.walk() if isinstance(part, Order)]
    everywhere = [part for part in form.walk() if isinstance(part, Order)]
    if (
        form.sign != "="
        or len(last) != 1
        or len(everywhere) > 1 + len(earlier)
        or any(o.is_small for o in earlier)
    ):
        return None
    if (found := _passage(t, form, last[0].rate, is_alone=form.right == last[0])) is None:
        return None
    variable, grows = found
    if last[0].notation == "ellipses" and _is_away_from_zero(t, variable):
        return None
    x = fresh(INT if grows and variable.key.base in _LARGE else REAL)
    inner, orders = env.binding({variable: x}), dict[Form, Form]({last[0]: number(0)})
    for position, own in enumerate(earlier):
        name = plain(f"the factor {position}")
        orders[own], inner = times(name, own.rate), inner.binding({name: _factor(t, position)})
    gap = replaced(Add((form.left, Neg(form.right))), orders)
    with suppress(Unread):
        if not may_hide(t, gap, variable, inner) and not any(isinstance(part, Opaque) for part in gap.walk()):
            ratio = scalar(t.value(gap, inner), "a side") / scalar(t.value(last[0].rate, inner), "a rate")
            _grant_derivatives(t, ratio, x)
            t.assume(f"the orders are as {variable.key.base} tends to {'∞' if grows else 0}")
            return _settles(
                t, lambda value: substitute(ratio, {x: value}), x, variable, grows, last[0].is_small
            )
    return None


def _is_away_from_zero(t: Translator, variable: Ref) -> bool:
    """As after "about x = 1" and "for x > 1"."""
    said = (part for form, _ in t.equations for part in form.walk() if isinstance(part, Compare))
    return t.glossary.has_words(circumstances.FAR_FROM_ZERO) or any(
        part.sign in ("=", ">", r"\ge", r"\approx")
        and part.right != number(0)
        and part.left.names == variable.names
        for part in said
    )


def _factor(t: Translator, position: int) -> Term:
    identity = ("factor of an order", position)
    known = t.symbols.find(identity)
    return (
        t.symbols.add(identity, f"C_{position + 1}", (), REAL).declaration.symbol if known is None else known
    )


def _passage(t: Translator, form: Compare, rate: Form, *, is_alone: bool) -> tuple[Ref, bool] | None:
    """The variable, and whether it grows. Outside an expansion, other names may depend on a size."""
    names = [ref for ref in dict.fromkeys(rate.refs) if ref.key.is_plain]
    small = [ref for ref in names if ref.key.base in _SMALL]
    if len(small or names) != 1 or t.typing.kind((variable := (small or names)[0]).key) is not Kind.NUMBER:
        return None
    if variable.key.base in _LARGE:
        return (variable, True) if not is_alone or t.glossary.names_behind(form) <= variable.names else None
    is_falling = isinstance(rate, Divide) and variable.key.base in rate.bottom.names
    is_falling |= isinstance(rate, Power) and isinstance(rate.exponent, Neg)
    return (variable, is_falling) if (small and not is_falling) or not is_alone else None


def _grant_derivatives(t: Translator, ratio: Term, x: Term) -> None:
    """An expansion rests on derivatives that it does not write."""
    for call in (
        part for part in subterms(ratio) if part.op == "apply" and part.args[0] in t.symbols.origins
    ):
        places = [k for k, argument in enumerate(call.args[1:]) if x in argument.free]
        function, origin = call.args[0], t.symbols.origins[call.args[0]]
        if x.sort is REAL and len(call.args) == 2 and places and call.args[1].sort is REAL:
            for _ in range(_SMOOTHNESS):
                function = slope(t.symbols, function, 0)
            origin.implied += [] if (mention := Eq(function(0), function(0))) in origin.implied else [mention]
            t.assume(f"{origin.key.base if origin.key else 'each function'} is smooth")


def _settles(
    t: Translator, ratio: Callable[[Term], Term], x: Term, variable: Ref, grows: bool, to_zero: bool
) -> Term:
    name = variable.key.base
    if grows:
        limits = [(calculus.SequenceLimit if x.sort is INT else calculus.Limit)(ratio, name=name)]
    else:
        side = only_side(t, ratio, ZERO, name)
        limits = [calculus.Limit(ratio, 0, each, name=name) for each in ((side,) if side else (1, -1))]
    return And(
        *(make("tends", own.data, *own.args, ZERO) if to_zero else calculus.Converges(own) for own in limits)
    )
