"""Minima, maxima and the points that attain them; membership of named sets."""

from collections.abc import Iterator

from proofs.kernel.binding import Lambda, bind, fresh, substitute
from proofs.kernel.build import TRUE, And, Between, Eq, Iff, Implies
from proofs.kernel.definedness import obligations
from proofs.kernel.sorts import INT, REAL, VECTOR, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.patterns import subterms
from proofs.reader.elaborate import values
from proofs.reader.elaborate.chosen import CannotChoose, chosen
from proofs.reader.elaborate.jets import differentiated
from proofs.reader.elaborate.ranges import Ends, element_of, member_at, places_of, size_of_set
from proofs.reader.elaborate.symbols import Guess
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import as_argument, meaningless, shaped
from proofs.reader.elaborate.values import Value, array_of, scalar
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Compare, Form, Member, Optimum, Over, Ref, Within
from proofs.reader.resolve.letters import core_of

_KINKS = ("abs", "max", "min", "ite", "indicator", "sign", "floor", "sqrt", "max_over", "min_over")


class _Problem:
    """The objective and the constraint at a variable. The constraint also asks that there is a value."""

    def __init__(self, t: Translator, form: Optimum, env: Env) -> None:
        self.t, self.form, key = t, form, form.variable.key
        domain = getattr(form.condition, "domain", None) if isinstance(form.condition, Member) else None
        self.shape = (
            tuple(t.whole(s, env, "a size") for s in domain.sizes) if domain else t.shape(key, key.base)
        )
        self.variable = fresh(FunctionSort((INT,) * len(self.shape), REAL) if self.shape else REAL)
        self.point = shaped(
            t.typing.kind(key), self.shape, lambda *at: self.variable(*at) if at else self.variable
        )
        inner = env.binding({form.variable: self.point})
        self.objective = scalar(t.value(form.body, inner), "an objective")
        self.is_free = form.condition is None or (domain is not None and not domain.has_bounds)
        tests = [] if form.condition is None or self.is_free else [t.formula(form.condition, inner)]
        tests += [needed for needed in obligations(self.objective, {}) if self.variable in needed.free]
        self.constraint = And(*tests)
        if form.condition is None and any(key.base in fact.names for fact in t.glossary.view.facts):
            t.assume(f"{key.base} is free in the {form.name}")
        elif form.condition is None and form.node and not t.glossary.is_stated(key):
            t.doubt(f"the set that {key.base} runs over is not given", is_slight=True)

    def at(self, term: Term, point: Value) -> Term:
        if (array := array_of(point)) is None:
            return substitute(term, {self.variable: scalar(point, "a point")})
        index = tuple(fresh(INT) for _ in array.shape)
        return substitute(term, {self.variable: Lambda(index, array[index])})

    def for_all(self, formula: Term) -> Term:
        guarded = formula if self.constraint is TRUE else Implies(self.constraint, formula)
        return bind("forall", self.variable, guarded, name=core_of(self.form.variable.key.letter))

    def is_best(self, point: Value) -> list[Term]:
        values.combined(point, self.point, Term.__add__, "compare")
        best = self.at(self.objective, point)
        is_no_worse = best <= self.objective if self.form.name.endswith("min") else best >= self.objective
        return [
            formula
            for formula in (self.at(self.constraint, point), self.for_all(is_no_worse))
            if formula is not TRUE
        ]

    def first_order(self, point: Value) -> Iterator[Term]:
        """Fermat's rule, or over a convex set that no direction into the set does better."""
        parts = [part for part in subterms(self.objective) if self.variable in part.free]
        functions = [p.args[0] for p in parts if p.op == "apply" and p.args[0] is not self.variable]
        origins = [self.t.symbols.origins.get(function) for function in functions]
        if any(part.op in _KINKS for part in parts) or not all(
            o and o.key and o.key.base in self.t.differentiated for o in origins
        ):
            return
        name = self.form.variable.key.base
        slopes = values.entrywise(
            self.point,
            lambda entry: self.at(differentiated(self.t.symbols, self.objective, entry, (), name), point),
        )
        if self.is_free:
            yield values.for_each_entry(slopes, lambda slope: Eq(slope, 0))
        elif self._is_convex():
            direction = values.combined(self.point, point, Term.__sub__, "compare")
            rate = values.total(values.combined(slopes, direction, Term.__mul__, "pair"))
            yield self.for_all(rate >= 0 if self.form.name.endswith("min") else rate <= 0)

    def _is_convex(self) -> bool:
        match self.form.condition:
            case Within(_, where):
                return self.t.glossary.type_of(where.key).kind_of_set == "convex"
            case Member(_, domain):
                return not domain.members
            case Compare(sign, left, right) if sign != r"\ne":
                return left == self.form.variable and self.form.variable.key.base not in right.names
        return False


def optimum(t: Translator, form: Optimum, env: Env) -> Value:
    if form.is_joint:
        return meaningless(t, form, form.node, "argmin and argmax in several variables", env)
    problem, word = _Problem(t, form, env), "minimum" if form.name.endswith("min") else "maximum"
    letter = core_of(form.variable.key.letter)
    source = problem.for_all(problem.objective >= 0)
    try:
        point = chosen(
            t,
            rf"{letter}_{{\mathrm{{{form.name[-3:]}}}}}",
            source,
            problem.shape,
            lambda point: [*problem.is_best(point), *problem.first_order(point)],
            proviso=f"the {word} over {letter} is attained",
            identity=word,
        )
    except CannotChoose:
        return meaningless(t, form, form.node, "extrema under a binder", env)
    if not form.name.startswith("arg"):
        return problem.at(problem.objective, point)
    t.doubt(f"the point of the {word} may not be unique")
    return point


def is_a_point(form: Form) -> bool:
    return isinstance(form, Optimum | Over) and form.name.startswith("arg")


def attains(t: Translator, form: Compare, env: Env) -> Term | None:
    """What `argmin f = m` claims: that m is a minimiser. Two argmins are equal if they have the same ones."""
    points = [side for side in form.parts if is_a_point(side)]
    if form.sign != "=" or not points or any(getattr(point, "is_joint", False) for point in points):
        return None
    if len(points) == 1:
        other = form.right if points[0] is form.left else form.left
        is_defined_so = any(
            is_a_point(d.value) for ref in other.refs if (d := t.glossary.definition(ref.key))
        )
        if not isinstance(points[0], Optimum) or is_defined_so:
            return None
        return And(*_Problem(t, points[0], env).is_best(t.value(other, env)))
    left, right = points
    if isinstance(left, Optimum) and isinstance(right, Optimum):
        first, second = _Problem(t, left, env), _Problem(t, right, env)
        variable = fresh(first.variable.sort)
        point = values.entrywise(first.point, lambda entry: substitute(entry, {first.variable: variable}))
        same = Iff(And(*first.is_best(point)), And(*second.is_best(point)))
        return bind("forall", variable, same, name=left.variable.key.base)
    if isinstance(left, Over) and isinstance(right, Over) and left.over == right.over:
        index, ends = fresh(INT), places_of(t, left, env)
        same = Iff(*(_is_best_member(t, side, index, ends, env) for side in (left, right)))
        return bind("forall", index, Implies(Between(ends[0], index, ends[1]), same), name="k")
    return None


def _is_best_member(t: Translator, form: Over, index: Term, ends: Ends, env: Env) -> Term:
    other = fresh(INT)
    mine, theirs = (
        scalar(t.value(form.body, env.binding({form.variable: member_at(t, form, k, env)})), "an objective")
        for k in (index, other)
    )
    is_no_worse = mine <= theirs if form.name == "argmin" else mine >= theirs
    return bind("forall", other, Implies(Between(ends[0], other, ends[1]), is_no_worse), name="j")


def best_member(t: Translator, form: Over, env: Env) -> Value:
    ends, probe = places_of(t, form, env), fresh(INT)
    source = bind("forall", probe, _is_best_member(t, form, probe, ends, env))

    def says(index: Value) -> list[Term]:
        whole = scalar(index, "an index")
        return [Between(ends[0], whole, ends[1]), _is_best_member(t, form, whole, ends, env)]

    t.doubt("the best member of a set may not be unique")
    try:
        place = chosen(t, rf"\mathrm{{{form.name}}}", source, (), says, sort=INT)
    except CannotChoose:
        raise Unread(f"an {form.name} under a mean or a bound vector is not read") from None
    return member_at(t, form, scalar(place, "an index"), env)


def within(t: Translator, form: Within, env: Env) -> Term:
    """A finite set is a list. Any other is where some unknown function is positive."""
    element, key = t.value(form.element, env), form.set.key
    if t.glossary.type_of(key).kind_of_set == "finite" and isinstance(form.element, Ref):
        index, members = fresh(INT), Over("sum", form.element, form.set, form.element)
        is_it = values.compared("=", element, element_of(t, members, index, env))
        return bind("exists", index, And(Between(1, index, size_of_set(t, form.set, env)), is_it), name="k")
    argument = as_argument(element)
    sort = VECTOR if argument.sort is VECTOR else REAL
    if (test := t.symbols.find(("set", key, sort))) is None:
        origin = t.symbols.add(("set", key, sort), rf"\chi_{{{key.base}}}", [sort], REAL)
        origin.key, origin.guess, test = key, Guess(key.base, "set"), origin.declaration.symbol
    return test(argument) > 0
