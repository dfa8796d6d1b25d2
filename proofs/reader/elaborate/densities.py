"""The p(...) of one letter are ratios of the marginals of one joint, which are unknown functions.

What ties the marginals together is given only where a sum needs it. That is enough for a proof, but values
that meet it need not come from any joint, so they never refute.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import ONE, ZERO, Between, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, VECTOR, BaseSort
from proofs.kernel.terms import Term
from proofs.notation import Eq
from proofs.reader.elaborate.jets import differentiated, head_of
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import NoArgument, as_argument, everywhere, meaningless
from proofs.reader.elaborate.values import Value, any_entry, is_matrix
from proofs.reader.resolve.densities import PARAMETER_LETTERS, are_all_values
from proofs.reader.resolve.forms import (
    Density,
    Differential,
    Form,
    Optimum,
    Over,
    Ref,
    Span,
    Taking,
    number,
    plain,
)
from proofs.reader.resolve.letters import COUNTS_CLASSES, core_of
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.entries import Definition

_SOME_CASES = r"\b(top|first|largest|best) §|\bor else\b|background|outlier"
NOT_A_JOINT = "values of single probabilities need not come from one joint"


@dataclass(frozen=True)
class _Item:
    """One variable, or the members of one from the first of two `indices` to the second."""

    name: str
    indices: tuple[Term, ...] = ()
    value: Term | None = None
    is_a_run: bool = False

    @property
    def arguments(self) -> tuple[Term, ...]:
        return *self.indices, *([] if self.value is None else [self.value])


@dataclass(frozen=True)
class _Law:
    letter: str
    parameters: tuple[_Item, ...]


class _NotRead(Exception):
    """A name is bound that the density has no place for."""


def varying_in(t: Translator, forms: Iterable[Form]) -> set[str]:
    meanings = t.glossary.view.meanings
    definitions = [m for base in meanings.by_base for m in meanings.of(base) if isinstance(m, Definition)]
    parts = [part for form in (*forms, *(d.value for d in definitions)) for part in form.walk()]
    found = {
        part.variable.key.base
        for part in parts
        if isinstance(part, Over | Optimum | Differential) or (isinstance(part, Taking) and part.value)
    }
    has_densities = (d for d in definitions if any(isinstance(part, Density) for part in d.value.walk()))
    return found.union(*(argument.names for d in has_densities for argument in d.head.arguments))


def solved_for_the_joint(t: Translator, conditional: Term, value: Term) -> Term | None:
    """p(x | z) = f as p(x, z) = f p(z), which serves as a rewrite."""
    if conditional.op != "mul" or conditional.args[0] not in t.marginals or conditional.args[-1].op != "inv":
        return None
    joint, divisor = conditional.args[0], conditional.args[-1].args[0]
    return Eq(joint, value * divisor) if len(conditional.args) == 2 and divisor in t.marginals else None


def density(t: Translator, form: Density, env: Env) -> Value:
    try:
        law = _Law(form.law.key.base, _parameters(t, form, env))
        targets, given = ([_item(t, taking, env) for taking in part] for part in (form.targets, form.given))
    except (NoArgument, _NotRead):
        return meaningless(t, form, form.node, "probabilities", env)
    t.assume(f"each {law.letter}(…) is of one joint law{'' if t.is_about_zeros else ', and positive'}")
    t.doubt(
        NOT_A_JOINT, is_slight=not any(taking.value and not taking.value.names for taking in form.takings)
    )
    t.met.add(Ambiguity.DEPENDENCE)
    if Ambiguity.DEPENDENCE in t.flipped:
        return Mul(*(_if_independent(t, _Law(law.letter, ()), item) for item in targets))
    joint = _marginal(t, law, [*targets, *given])
    return joint / _marginal(t, law, given) if given else joint


def _parameters(t: Translator, form: Density, env: Env) -> tuple[_Item, ...]:
    if form.law in env.values:
        raise _NotRead
    own = _Item("", tuple(t.whole(index, env, "an index") for index in form.law.indices))
    others = (
        _item(t, Taking(part), env)
        if isinstance(part, Ref) and not part.arguments
        else _Item("", (), as_argument(t.value(part, env)))
        for part in form.parameters
    )
    return *([own] if own.indices else []), *others


def _item(t: Translator, taking: Taking, env: Env) -> _Item:
    variable, base = taking.variable, taking.variable.key.base
    indices = tuple(t.whole(index, env, "an index") for index in variable.indices)
    is_bound = any(ref.key.base == base for ref in env.values) or any(
        key.base == base for key in env.families
    )
    if taking.last is not None:
        if is_bound:
            raise _NotRead
        return _Item(base, (*indices, t.whole(taking.last.indices[0], env, "an index")), is_a_run=True)
    if base in t.varying:
        return _Item(base, indices, _coded(t, t.value(taking.value or variable, env)))
    if is_bound or not env.local.isdisjoint(t.glossary.names_behind(variable) - variable.names):
        raise _NotRead
    return _Item(base, indices * 2, is_a_run=True) if len(indices) == 1 else _Item(base, indices)


def _coded(t: Translator, value: Value) -> Term:
    """A function takes no matrix, so an unknown number stands for each one that has a name."""
    if not is_matrix(value) or (entry := any_entry(value)).op != "apply":
        return as_argument(value)
    source, indices = t.symbols.origins.get(entry.args[0]), entry.args[1:-2]
    if source is None or any(index.sort is not INT for index in indices):
        raise NoArgument("a density of a matrix is not read")
    if (code := t.symbols.find(("code", entry.args[0]))) is None:
        origin = t.symbols.add(("code", entry.args[0]), source.declaration.name, [INT] * len(indices), REAL)
        origin.key, origin.is_fixed, code = source.key, source.is_fixed, origin.declaration.symbol
    return code(*indices) if indices else code


def _place(item: _Item) -> tuple[str, bool, str, Fraction]:
    """By name, and then in the order of the indices where they differ by a number."""
    first = normalise(item.indices[-1]) if item.indices else ONE
    parts = first.args if first.op == "add" else (first,)
    offset = sum((part.data for part in parts if part.op == "number"), Fraction(0))
    return item.name, item.is_a_run, "" if first.op == "number" else repr(normalise(first - offset)), offset


def _merged(items: Sequence[_Item]) -> list[_Item]:
    """x_{1:t} and x_{t+1} are x_{1:t+1}."""
    for first in (item for item in items if item.is_a_run):
        for second in (item for item in items if item.is_a_run and item.name == first.name):
            if first is not second and normalise(second.indices[0] - first.indices[1]) is ONE:
                both = _Item(first.name, (first.indices[0], second.indices[1]), is_a_run=True)
                return _merged([both, *(item for item in items if item is not first and item is not second)])
    return sorted(items, key=_place)


def _marginal(t: Translator, law: _Law, items: Sequence[_Item]) -> Term:
    if not items:
        return ONE
    return _of_items(t, law, _merged(items))


def _of_items(t: Translator, law: _Law, items: Sequence[_Item]) -> Term:
    parts = (*items, *law.parameters)
    arguments = [argument for item in parts for argument in item.arguments]
    sorts: list[BaseSort] = [sort for item in parts for sort in _sorts(item)]
    identity: Hashable = (law.letter, len(items), *((i.name, i.is_a_run, *_sorts(i)) for i in parts))
    if (symbol := t.symbols.find(identity)) is None:
        places = iter(range(1, len(sorts) + 1))
        pattern, name = (_written(law, items, numbers) for numbers in (places, iter([""] * len(sorts))))
        origin = t.symbols.add(identity, name, sorts, REAL, pattern=pattern if 0 < len(sorts) < 10 else "")
        origin.mentions = frozenset(item.name for item in parts if item.value is None)
        symbol = origin.declaration.symbol
    term = symbol(*arguments) if arguments else symbol
    if term not in t.marginals:
        t.marginals[term] = law, items
        _note_its_sign(t, term)
        _note_empty_runs(t, term, law, items)
        _note_meeting_runs(t, term, law, items)
    return term


def _note_its_sign(t: Translator, term: Term) -> None:
    """Positive, unless that is the kind of thing that the step claims. The search is quicker at instances."""

    def signed(value: Term) -> Term:
        return value >= 0 if t.is_about_zeros else value > 0

    if t.for_all_indices(signed(term)) is None:
        _imply(t, term, everywhere(t.symbols.origins[head_of(term)], signed))
    else:
        _imply(t, term, signed(term))


def _sorts(item: _Item) -> list[BaseSort]:
    own: list[BaseSort] = [INT] * len(item.indices)
    return own if item.value is None else [*own, VECTOR if item.value.sort is VECTOR else REAL]


def _written(law: _Law, items: Sequence[_Item], places: Iterator[object]) -> str:
    def place() -> str:
        return f"#{number}" if (number := next(places)) else r"\cdot"

    def one(item: _Item) -> str:
        indices = (":" if item.is_a_run else ",").join(place() for _ in item.indices)
        name = f"{{{item.name}}}_{{{indices}}}" if indices else item.name
        return name if item.value is None else f"{name} = {place()}".lstrip(" =")

    lists = (", ".join(map(one, part)) for part in (items, law.parameters) if part)
    return f"{law.letter}({'; '.join(lists)})"


def _note_empty_runs(t: Translator, term: Term, law: _Law, items: Sequence[_Item]) -> None:
    """The first factor of the chain rule is given x_{1:0}, which is nothing."""
    for run in (item for item in items if item.is_a_run and item.indices[0].op == "number"):
        if any(variable.op == "fresh" for variable in run.indices[1].free):
            empty = _Item(run.name, (run.indices[0], normalise(run.indices[0] - 1)), is_a_run=True)
            others = [item for item in items if item is not run]
            _imply(t, term, Eq(_marginal(t, law, [empty, *others]), _marginal(t, law, others)))


def _note_meeting_runs(t: Translator, term: Term, law: _Law, items: Sequence[_Item]) -> None:
    """Under a sum over t, the x_0 and x_t of one density are the run x_{0:1} where t is 1."""
    for first, second in pairwise(items):
        are_runs = first.is_a_run and second.is_a_run and first.name == second.name
        is_one_member = are_runs and second.indices[0] is second.indices[1]
        if (
            is_one_member
            and not first.indices[1].free
            and any(v.op == "fresh" for v in second.indices[0].free)
        ):
            following = _Item(first.name, (normalise(first.indices[1] + 1),) * 2, is_a_run=True)
            there = [following if item is second else item for item in items]
            _imply(t, term, Eq(_of_items(t, law, there), _marginal(t, law, there)))


def _if_independent(t: Translator, law: _Law, item: _Item) -> Term:
    if not item.is_a_run:
        return _marginal(t, law, [item])
    index = fresh(INT)
    return bind("prod", index, _marginal(t, law, [_Item(item.name, (index,))]), *item.indices, name="i")


def factorisations(t: Translator, name: str, *, is_a_chain: bool) -> Iterator[Term]:
    """Of each marginal so far that is of a run of the variable, beside parameters at most."""
    for term, (law, items) in [*t.marginals.items()]:
        runs = [item for item in items if item.name == name and item.is_a_run]
        others = [item for item in items if item not in runs]
        if len(runs) != 1 or not all(core_of(item.name) in PARAMETER_LETTERS for item in others):
            continue
        (first, last), index = runs[0].indices, fresh(INT)
        if normalise(last - first) in {ZERO, ONE if is_a_chain else ZERO}:
            continue

        def of(low: Term, high: Term, law: _Law = law, others: list[_Item] = others) -> Term:
            return _marginal(t, law, [_Item(name, (low, high), is_a_run=True), *others])

        t.guards[index] = Between(first + 1 if is_a_chain else first, index, last)
        if is_a_chain:
            move = of(index - 1, index) / of(index - 1, index - 1)
            yield Eq(term, of(first, first) * bind("prod", index, move, first + 1, last, name="s"))
            yield Eq(term * of(last - 1, last - 1), of(first, last - 1) * of(last - 1, last))
        else:
            rest = _marginal(t, law, others)
            yield Eq(term, rest * bind("prod", index, of(index, index) / rest, first, last, name="i"))


def variables_at(
    t: Translator, marginal: Term, letter: str
) -> Callable[..., dict[tuple[str, int], int]] | None:
    """From the arguments of a marginal of that letter to its members and their values, which are else 0."""
    law, items = t.marginals[marginal]
    if law != _Law(letter, ()) or any(len(item.indices) != 1 + item.is_a_run for item in items):
        return None

    def taken(*arguments: int) -> dict[tuple[str, int], int]:
        remaining, found = iter(arguments), dict[tuple[str, int], int]()
        for item in items:
            ends = [next(remaining) for _ in item.indices]
            value = 0 if item.value is None else next(remaining)
            found |= {(item.name, index): value for index in range(ends[0], ends[-1] + 1)}
        return found

    return taken


def weight(t: Translator, form: Over, index: Term, size: Term) -> Term:
    """An integral is read as a sum with unknown positive weights, so that no density is at most 1."""
    letter = form.variable.key.letter
    t.assume(f"the means and integrals over {letter} behave as finite sums")
    if (symbol := t.symbols.find(("weight", form.over))) is None:
        origin = t.symbols.add(("weight", form.over), rf"\mathrm{{d}}{letter}", [INT], REAL, [(ONE, size)])
        origin.implied.append(everywhere(origin, lambda value: value > 0))
        origin.is_fixed, symbol = True, origin.declaration.symbol
    return symbol(index)


def marginalise(t: Translator, form: Over, index: Term, element: Value, mass: Term) -> None:
    """Note what each marginal in a sum over all values of one of its variables adds up to."""
    if form.name != "sum" or form.condition or not _has_all_values(form.over, t.nearby[0]):
        return
    low, high = t.guards[index].args[0].args[0], t.guards[index].args[1].args[1]
    for term, (law, items) in [(term, of) for term, of in t.marginals.items() if index in term.free]:
        own, *others = [i for i in (*items, *law.parameters) if any(index in a.free for a in i.arguments)]
        is_plain = not others and own in items and not any(index in place.free for place in own.indices)
        is_a_part = any(t.glossary.is_called(name, _SOME_CASES) for name in (own.name, *form.over.names))
        if is_plain and own.value is _coded(t, element) and not (is_a_part and form.over.parts):
            if isinstance(form.over, Span):
                t.assume(f"{form.variable.key.base} runs over all values of {own.name}")
            rest = _marginal(t, law, [item for item in items if item is not own])
            for inside, total in [(term, rest), *_rates(t, term, rest)]:
                body = inside if mass is ONE else mass * inside
                _imply(t, term, Eq(bind("sum", index, body, low, high, name="k"), total))


def _rates(t: Translator, term: Term, rest: Term) -> Iterator[tuple[Term, Term]]:
    """The derivatives of a marginal and of what it adds up to."""
    moving = [head_of(part) for part in (term, rest) if part is not ONE]
    for variable, name in t.movers.items():
        first, second = (differentiated(t.symbols, part, variable, moving, name) for part in (term, rest))
        yield first, second


def _has_all_values(over: Span | Ref, step: Form) -> bool:
    """A k that the step has for more than a limit may end a part of the sum."""
    if isinstance(over, Ref):
        return are_all_values(over)
    counts_classes = isinstance(over.high, Ref) and over.high.key.base in COUNTS_CLASSES
    ends = sum(isinstance(part, Over) and part.over.names == {"k"} for part in step.walk())
    counts_classes &= "k" not in over.names or step.refs.count(plain("k")) == ends
    return over == Span() or (counts_classes and over.low == number(1))


def _imply(t: Translator, marginal: Term, formula: Term) -> None:
    if (closed := t.for_all_indices(formula)) is not None:
        origin = t.symbols.origins[head_of(marginal)]
        origin.implied += [] if closed in origin.implied else [closed]
