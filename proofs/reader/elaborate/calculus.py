"""Integrals, limits and evaluation bars. One whose body may hide its variable stands for itself."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import assert_never

from proofs.kernel.binding import bind, fresh, substitute
from proofs.kernel.build import FALSE, UNBOUNDED
from proofs.kernel.definedness import obligations
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.notation import calculus
from proofs.reader.elaborate.motion import may_hide
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import meaningless
from proofs.reader.elaborate.values import Value, any_entry, linear, scalar, within_limits
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import PastALimit, Unread
from proofs.reader.resolve.densities import POINTS
from proofs.reader.resolve.forms import (
    ENDLESS,
    Bracket,
    Choice,
    Compare,
    Differential,
    Form,
    Infinity,
    Integral,
    Limit,
    Num,
    Over,
    Ref,
    plain,
)
from proofs.reader.resolve.marks import SUPPORTS

_COUNTERS = frozenset("ijklmnKMNT")
_BELOW = {"<": 1, r"\le": 1, ">": -1, r"\ge": -1}
_POSITIVE = frozenset([r"\tau", r"\sigma", r"\lambda", r"\eta", r"\beta", "T"])
_ROUGH = r"almost everywhere|\bno[nt] ?(smooth|differentiable)|discontinu|\bjumps?\b|step function|piecewise"
WHOLE_LINE = "an integral without limits is over the whole line"


class _NoMeaning(Unread):
    pass


def analytic(t: Translator, form: Integral | Limit | Bracket, env: Env) -> Value:
    try:
        match form:
            case Integral():
                return _integral(t, form, env)
            case Limit():
                return _limit(t, form, env)
            case Bracket():
                return _bracket(t, form, env)
            case _:
                assert_never(form)
    except PastALimit:
        raise
    except Unread:
        series = "series and other sums" if form.variable == ENDLESS else "limits"
        notation = {Integral: "integrals", Limit: series, Bracket: "values at a point"}[type(form)]
        return meaningless(t, form, form.node, notation, env)


def body_at(t: Translator, form: Integral | Limit | Bracket, variable: Term, env: Env) -> Value:
    inner = env.binding({form.variable: variable})
    if t.typing.kind(form.variable.key) is not Kind.NUMBER or may_hide(t, form.body, form.variable, inner):
        raise _NoMeaning("its variable is no number, or may stand behind another name")
    return t.value(form.body, inner)


def _name(form: Integral | Limit | Bracket) -> str:
    return form.variable.key.base if form.variable.key.is_plain and form.variable != ENDLESS else ""


def _number(t: Translator, end: Form, env: Env) -> Term:
    return UNBOUNDED if isinstance(end, Infinity) else scalar(t.value(end, env), "a limit")


def _integral(t: Translator, form: Integral, env: Env) -> Value:
    is_of_vectors = t.typing.kind(form.variable.key) is Kind.VECTOR and form.low == Infinity(-1)
    is_whole = form.is_unsaid or ((form.low, form.high) == (Infinity(-1), Infinity(1)) and not form.region)
    if is_whole and (total := _sum_over_its_values(t, form.variable)):
        return t.value(replace(total, body=form.body), env)
    if form.region or (is_of_vectors and form.high == Infinity(1)):
        return _as_a_weighted_sum(t, form, env)
    x = fresh(REAL)
    body, ends = body_at(t, form, x, env), [_number(t, end, env) for end in (form.low, form.high)]
    if any(_holds_on_a_support(t, ref) for ref in form.body.refs if ref.arguments):
        raise _NoMeaning("a formula in it may hold on a part of its range only")
    if _has_a_rough_slope(t, form.body):
        raise _NoMeaning("a function whose derivative is in it may jump")
    if form.is_unsaid and x not in any_entry(body).free:
        raise _NoMeaning("it is an integral in a measure")
    if form.is_unsaid:
        t.assume(WHOLE_LINE)
    return linear(body, lambda entry: within_limits(bind("integral", x, entry, *ends, name=_name(form))))


def _sum_over_its_values(t: Translator, variable: Ref) -> Over | None:
    """Beside densities the step's integrals are weighted sums, and so must those of its definitions be."""
    sums = (part for step in t.nearby[:1] for part in step.walk() if isinstance(part, Over))
    return next((s for s in sums if s.is_weighted and s.variable == variable and not s.condition), None)


def _as_a_weighted_sum(t: Translator, form: Integral, env: Env) -> Value:
    """That gives linearity and order, and no change of variables."""
    if form.variable.key.base not in t.glossary.names_behind(form.body) or may_hide(
        t, form.body, form.variable, env.binding({form.variable: fresh(REAL)})
    ):
        raise _NoMeaning("its variable may stand behind another name")
    points = plain(f"{POINTS}{{{form.region or form.variable.key.base}}}")
    return t.value(Over("sum", form.variable, points, form.body, None, is_weighted=True), env)


def _has_a_rough_slope(t: Translator, body: Form) -> bool:
    """Other words on a function may say where it is differentiable, so the step lists what it needs."""
    parts = t.glossary.parts_behind(body)
    slopes = (
        part for part in parts if isinstance(part, Differential) or (isinstance(part, Ref) and part.primes)
    )
    functions = sorted({ref.key.base for slope in slopes for ref in slope.refs if ref.arguments})
    for name in functions:
        if t.glossary.worry(name) is not None and not t.glossary.view.meanings.head_of(name):
            t.assume(f"{name} is differentiable at every point that the integral passes")
    return any(t.glossary.is_called(name, _ROUGH) for name in functions)


def _holds_on_a_support(t: Translator, call: Ref) -> bool:
    """Whether words next to a function's formula speak of where it is 0."""
    said = {mark.sentence for mark in t.glossary.view.meanings.of(SUPPORTS)}
    definition = t.glossary.any_definition(call.key)
    if definition is None or isinstance(definition.value, Choice):
        return False
    return not said.isdisjoint([definition.sentence - 1, definition.sentence, definition.sentence + 1])


def _limit(t: Translator, form: Limit, env: Env) -> Value:
    key = form.variable.key
    is_counted = key.base in _COUNTERS or key in t.typing.wholes or t.glossary.type_of(key).is_whole
    x = fresh(INT if form.point == Infinity(1) and is_counted else REAL)
    body = body_at(t, form, x, env)
    if x not in any_entry(body).free:
        raise _NoMeaning("nothing in it is known to move")
    return linear(
        body, lambda entry: _approached(t, _function(entry, x), x, form.point, form.side, _name(form), env)
    )


def _function(entry: Term, x: Term) -> Callable[[Term], Term]:
    return lambda value: substitute(entry, {x: value})


def _approached(
    t: Translator, function: Callable[[Term], Term], x: Term, point: Form, side: int, name: str, env: Env
) -> Term:
    if isinstance(point, Infinity):
        return (
            calculus.SequenceLimit(function, name=name)
            if x.sort is INT
            else calculus.Limit(function, None, point.sign, name=name)
        )
    target = scalar(t.value(point, env), "the point of a limit")
    return calculus.Limit(function, target, side or only_side(t, function, target, name), name=name)


def only_side(t: Translator, function: Callable[[Term], Term], point: Term, name: str) -> int:
    """x log x has values on one side of 0, and a temperature is positive. 0 if both sides count."""
    step = fresh(REAL)
    for side in (1, -1):
        if normalise(-step > 0) in map(normalise, obligations(function(point - side * step), {})):
            return side
    if normalise(point).op == "number" and (side := _usual_side(t, name, normalise(point).data)):
        t.assume(f"{name} stays {'above' if side > 0 else 'below'} {normalise(point).data}")
        return side
    return 0


def _usual_side(t: Translator, name: str, point: Fraction) -> int:
    for form, _ in t.equations:
        for part in (part for part in form.walk() if isinstance(part, Compare) and part.sign in _BELOW):
            for variable, bound, side in ((part.left, part.right, -1), (part.right, part.left, 1)):
                if variable == plain(name) and bound == Num(point):
                    return side * _BELOW[part.sign]
    return int(point == 0 and name in _POSITIVE)


def _bracket(t: Translator, form: Bracket, env: Env) -> Value:
    x = fresh(REAL)
    body = body_at(t, form, x, env)
    origins = t.symbols.behind([any_entry(body)])
    if x not in any_entry(body).free or any(origin.notation and origin.key is None for origin in origins):
        raise _NoMeaning("it may depend on its variable in a way that is not written")

    def at(entry: Term, end: Form, side: int) -> Term:
        """At an end where it has no value, it stands for its limit from inside."""
        function = _function(entry, x)
        if not isinstance(end, Infinity):
            value = function(_number(t, end, env))
            if FALSE not in map(normalise, obligations(value, {})):
                return value
        return _approached(t, function, x, end, side, _name(form), env)

    if (low := form.low) is None:
        return linear(body, lambda entry: at(entry, form.high, 0))
    return linear(body, lambda entry: at(entry, form.high, -1) - at(entry, low, 1))
