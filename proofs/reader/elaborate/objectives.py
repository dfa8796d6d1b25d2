"""An equation between two optima over one set, as a claim about their objectives that implies it.

Two argmins are equal if their objectives rank any two points alike, and two minima if their objectives are
equal. Neither is necessary, so values that break such a claim refute nothing.
"""

from proofs.kernel.build import ONE, And, Between, Eq, Iff, Implies
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.reader.elaborate.optima import is_a_point
from proofs.reader.elaborate.ranges import member_at, places_of
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import shaped
from proofs.reader.elaborate.values import scalar
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Compare, Form, Optimum, Over

_Extremum = Optimum | Over
_NAMES = ("min", "max", "argmin", "argmax")


def has_two_optima(form: Form) -> bool:
    return isinstance(form, Compare) and form.sign == "=" and _are_alike(form.left, form.right)


def _are_alike(left: Form, right: Form) -> bool:
    if not (isinstance(left, _Extremum) and isinstance(right, _Extremum) and left.name in _NAMES):
        return False
    are_points = left.name.startswith("arg") and right.name.startswith("arg")
    return _heading(left) == _heading(right) and (are_points or left.name == right.name)


def _heading(side: _Extremum) -> tuple[object, ...]:
    return side.variable, side.condition, side.over if isinstance(side, Over) else side.is_joint


def by_objectives(t: Translator, form: Compare, env: Env) -> Term:
    if not has_two_optima(form):
        raise Unread("its sides are not optima over one set")
    left, right = form.parts
    assert isinstance(left, _Extremum) and isinstance(right, _Extremum)
    t.doubt("optima may agree where their objectives do not")
    if not left.name.startswith("arg"):
        guards, first = _objectives(t, left, right, env, "", through_optima=True)
        return Implies(And(*guards), Eq(*first)) if guards else Eq(*first)
    (guards, first), (more, second) = (_objectives(t, left, right, env, mark) for mark in ("", "'"))
    if any(here is there for here, there in zip(first, second, strict=True)):
        raise Unread("an objective does not have its variable")
    is_no_worse = (
        here <= there if side.name == "argmin" else there <= here
        for side, here, there in zip((left, right), first, second, strict=True)
    )
    same = Iff(*is_no_worse)
    return Implies(And(*guards, *more), same) if guards else same


def _objectives(
    t: Translator, left: _Extremum, right: _Extremum, env: Env, mark: str, *, through_optima: bool = False
) -> tuple[list[Term], list[Term]]:
    """That a point with the mark is in the set, and both objectives there."""
    guards, inner = _at_a_point(t, left, env, mark)
    is_nested = through_optima and _are_alike(left.body, right.body) and not is_a_point(left.body)
    if not is_nested and not getattr(left, "is_joint", False):
        return guards, [scalar(t.value(side.body, inner), "an objective") for side in (left, right)]
    if not (isinstance(left.body, _Extremum) and isinstance(right.body, _Extremum)) or (
        _heading(left.body) != _heading(right.body)
    ):
        raise Unread("its optima are over different variables")
    more, values = _objectives(t, left.body, right.body, inner, mark, through_optima=through_optima)
    return [*guards, *more], values


def _at_a_point(t: Translator, left: _Extremum, env: Env, mark: str) -> tuple[list[Term], Env]:
    variable, key = left.variable, left.variable.key
    if isinstance(left, Optimum):
        sizes = getattr(getattr(left.condition, "domain", None), "sizes", None)
        shape = t.shape(key, key.base) if sizes is None else tuple(t.whole(s, env, "a size") for s in sizes)
        point = _point(t, key.base + mark, shape, is_whole=False)
        guards, value = [], shaped(t.typing.kind(key), shape, lambda *at: point(*at) if at else point)
    else:
        point, (low, high) = _point(t, key.base + mark, (), is_whole=True), places_of(t, left, env)
        guards, value = [Between(low, point, high)], member_at(t, left, point, env)
    inner = env.binding({variable: value})
    return [*guards, *([t.formula(left.condition, inner)] if left.condition else [])], inner


def _point(t: Translator, name: str, shape: tuple[Term, ...], *, is_whole: bool) -> Term:
    """A symbol of its own: what the text says of the letter elsewhere is not about this point."""
    identity = ("a point", name, shape, is_whole)
    if (found := t.symbols.find(identity)) is not None:
        return found
    ranges = [(ONE, size) for size in shape]
    origin = t.symbols.add(
        identity, f"{{{name}}}", [INT] * len(shape), INT if is_whole else REAL, ranges, len(shape)
    )
    return origin.declaration.symbol
