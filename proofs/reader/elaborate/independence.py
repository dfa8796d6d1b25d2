"""Independence, as the products of means that one step needs."""

from collections.abc import Iterator, Sequence

from proofs.kernel.binding import bind, fresh, instantiate, substitute
from proofs.kernel.build import Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, OUTCOME
from proofs.kernel.terms import Term
from proofs.notation import Between, Eq, Implies, Indicator
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.densities import factorisations
from proofs.reader.elaborate.symbols import THE_OUTCOME
from proofs.reader.elaborate.translator import Translator
from proofs.reader.resolve.forms import Independent

_MAX_LAWS = 12


def independence(t: Translator, form: Independent, goal: Term) -> list[Term]:
    """These are enough for a proof. Values that meet them need not be independent."""
    found, (first, *others) = _Products(t, form), form.members
    blocks = () if form.is_a_chain else goal.args if goal.op == "and" else (goal,)
    formulas = [law for block in blocks for law in found.laws(found.entries(block))]
    if first.indices and not others and not form.is_pairwise:
        for name in dict.fromkeys([first.key.base, first.key.base.lower()]):  # X takes the values x
            formulas += factorisations(t, name, is_a_chain=form.is_a_chain)
    laws = [law for formula in formulas if (law := t.for_all_indices(formula)) is not None]
    t.doubt(
        "the values need not be independent",
        is_slight=not (form.is_a_chain or found.is_mixed or t.conditionals or t.marginals),
    )
    return [*dict.fromkeys(laws)][:_MAX_LAWS]


def _mean(body: Term) -> Term:
    return bind("expect", THE_OUTCOME, body)


def _factors(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "mul" else (term,)


class _Products:
    def __init__(self, t: Translator, form: Independent) -> None:
        self.t, self.form = t, form
        self.counts = {member.key.base: len(member.indices) for member in form.members}
        self.is_mixed = False  # some factor has several of the variables, or others

    def entries(self, goal: Term) -> Term:
        """The normal form of a goal about arrays, at one entry."""
        while goal.op == "forall" and goal.data[1] is INT and goal.args[0].op == "implies":
            index = fresh(INT)
            self.t.guards[index], goal = instantiate(goal, index)[0].args
        return normalise(goal)

    def laws(self, term: Term) -> Iterator[Term]:
        if term.op == "expect":
            yield from self._split(instantiate(term, THE_OUTCOME)[0])
        elif term.op in ("sum", "prod", "forall") and term.data[1] is INT:
            index = fresh(INT)
            body, *limits = instantiate(term, index)
            self.t.guards[index] = Between(limits[0], index, limits[1]) if limits else Eq(index, index)
            yield from self._over_a_family(index, body, limits) if term.op == "prod" else ()
            yield from self.laws(body) if limits else ()
        elif not term.loose:
            means = [instantiate(part, THE_OUTCOME)[0] for part in _factors(term) if part.op == "expect"]
            yield from self._split(Mul(*means)) if len(means) > 1 and self._are_apart(means) else ()
            for part in term.args:
                yield from self.laws(part) if not part.loose else ()

    def _source(self, factor: Term) -> tuple[Term, ...] | None:
        """The one variable that a factor is a function of, with its indices."""
        found = set()
        for part in subterms(factor):
            if part.op == "apply" and OUTCOME in part.args[0].sort.parameters:  # type: ignore[union-attr]
                origin = self.t.symbols.origins.get(part.args[0])
                count = self.counts.get(origin.key.base) if origin and origin.key else None
                source = part.args[: 1 + (count or 0)]
                is_known = count is not None and not any(index.loose for index in source)
                found.add(source if is_known else None)
        self.is_mixed |= len(found) > 1
        return found.pop() if len(found) == 1 else None

    def _are_apart(self, bodies: Sequence[Term]) -> bool:
        sources = [*map(self._source, bodies)]
        return len({source[0] for source in sources if source}) == len(sources)

    def _split(self, body: Term) -> Iterator[Term]:
        groups: dict[tuple[Term, ...] | None, list[Term]] = {}
        for factor in _factors(normalise(body)):
            groups.setdefault(self._source(factor), []).append(factor)
        sources = [source for source in groups if source]
        if len(sources) < len(groups) or (self.form.is_pairwise and len(sources) > 2):
            return
        bodies = [Mul(*factors) for factors in groups.values()]
        if self.form.is_weak and any(body.op != "apply" or self._is_nested(body) for body in bodies):
            return
        product = Mul(*map(_mean, bodies))
        clashes = [(a, b) for k, a in enumerate(sources) for b in sources[:k] if a[0] is b[0]]
        if len(sources) > 1 and not clashes:
            yield Eq(_mean(body), product)
        elif len(sources) == 2 and len(sources[0]) == 2:
            yield from self._of_two_members(body, product, sources[0][1], sources[1][1])
        if self.form.is_identical:
            yield from (
                law for source, part in zip(sources, bodies, strict=True) for law in self._alike(source, part)
            )

    def _is_nested(self, call: Term) -> bool:
        """As f(X) is."""
        origin = self.t.symbols.origins.get(call.args[0])
        return not (origin and origin.key and origin.key.base in self.counts)

    def _of_two_members(self, body: Term, product: Term, first: Term, second: Term) -> Iterator[Term]:
        """With a delta for the case in which they are one, which a double sum then removes."""
        if second.op == "fresh":
            gap = substitute(_mean(body) - product, {second: first})
            yield Eq(_mean(body), product + Indicator(Eq(first, second)) * gap)
            yield from self._split(substitute(body, {second: first}))
        elif first.op == "fresh":
            yield from self._of_two_members(body, product, second, first)
        else:
            yield Implies(Indicator(Eq(first, second)) <= 0, Eq(_mean(body), product))

    def _alike(self, source: tuple[Term, ...], body: Term) -> Iterator[Term]:
        """A mean is the same for each member, if nothing else in it has the index."""
        origins = self.t.symbols.origins
        if len(source) == 1:
            first = self.form.members[0].key
            for twin in (symbol for symbol, origin in origins.items() if origin.key == first):
                if twin is not source[0] and twin.sort == source[0].sort:
                    yield Eq(_mean(body), _mean(substitute(body, {source[0]: twin})))
        elif len(source) == 2 and source[1].op in ("fresh", "symbol"):
            span = origins[source[0]].declaration.ranges[0]
            uses = (part for part in subterms(body) if source[1] in part.args)
            if span and all(part.args[:2] == source for part in uses):
                yield Eq(_mean(body), _mean(substitute(body, {source[1]: span[0]})))

    def _over_a_family(self, index: Term, body: Term, limits: Sequence[Term]) -> Iterator[Term]:
        if body.op == "expect" and not self.form.is_pairwise:
            inner = instantiate(body, THE_OUTCOME)[0]
            if (source := self._source(inner)) and source[1:] == (index,):
                yield Eq(bind("prod", index, body, *limits), _mean(bind("prod", index, inner, *limits)))
