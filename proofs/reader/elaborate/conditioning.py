"""E[Y | X] is a random variable G that is a function of X, with E[HG] = E[HY] for all such functions H."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofs.kernel.binding import bind, fresh, instantiate, substitute
from proofs.kernel.build import Add, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import expand
from proofs.kernel.sorts import INT, OUTCOME, REAL
from proofs.kernel.terms import Term
from proofs.notation import Between, Eq, to_latex
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.symbols import THE_OUTCOME
from proofs.reader.elaborate.translator import Translator
from proofs.reader.elaborate.unknowns import everywhere

Source = tuple[Term, ...]  # a random symbol, with the indices that pick one member of it
Known = frozenset[Source]


@dataclass(frozen=True)
class _Conditional:
    """The mean of `body`, at the `indices`, given what is `known`."""

    known: Known
    indices: tuple[Term, ...]
    body: Term


def conditional_mean(t: Translator, term: Term, known: Known) -> Term:
    """Linear, and what is known stays outside."""
    terms = []
    for monomial, scale in expand(normalise(term)).items():
        outside = [atom for atom in monomial if _is_known(t, atom, known)]
        inside = [atom for atom in monomial if atom not in outside]
        factors = [*outside, *([_of_a_product(t, inside, known)] if inside else [])]
        terms.append(Mul(*factors) if scale == 1 else Mul(scale, *factors))
    return Add(*terms)


def _of_a_product(t: Translator, atoms: Sequence[Term], known: Known) -> Term:
    for position, atom in enumerate(atoms):
        if atom.op == "sum" and all(THE_OUTCOME not in limit.free for limit in atom.args[1:]):
            index = fresh(INT)
            body, low, high = instantiate(atom, index)
            t.guards[index] = Between(low, index, high)
            rest = Mul(body, *atoms[:position], *atoms[position + 1 :])
            return bind("sum", index, conditional_mean(t, rest, known), low, high, name="k")
    for inner, coarser in _without_an_inner_mean(t, atoms):
        if known <= inner:
            return conditional_mean(t, coarser, known)
    return _symbol(t, Mul(*atoms), known)


def _symbol(t: Translator, body: Term, known: Known) -> Term:
    parts = subterms(body, *(index for source in sorted(known, key=repr) for index in source[1:]))
    indices = tuple(part for part in parts if part.op == "fresh" and part is not THE_OUTCOME)
    places = {index: fresh(index.sort) for index in indices}
    identity = bind("expect", THE_OUTCOME, body) >= Add(
        *(Mul(*source[1:], k) for k, source in enumerate(sorted(known, key=repr), 1))
    )
    for index in indices:
        identity = bind("forall", index, identity)
    key = "conditional", identity, frozenset(source[0] for source in known)
    if (symbol := t.symbols.find(key)) is None:
        given = ", ".join(sorted(t.symbols.origins[source[0]].declaration.name.strip() for source in known))
        written = r"\cdot" if indices else _written(t, body)
        sorts = [*(INT if index.sort is INT else REAL for index in indices), OUTCOME]
        origin = t.symbols.add(key, rf"\mathbb{{E}}[{written} \mid {given}]", sorts, REAL)
        origin.implied.append(everywhere(origin, lambda value: bind("moments", THE_OUTCOME, value)))
        symbol = origin.declaration.symbol
        general = frozenset(tuple(substitute(part, places) for part in source) for source in known)
        t.conditionals[symbol] = _Conditional(general, (*places.values(),), substitute(body, places))
    return symbol(*indices, THE_OUTCOME)


def _written(t: Translator, body: Term) -> str:
    statement = t.symbols.statement([], bind("expect", THE_OUTCOME, body) >= 0)
    return to_latex(body, statement).replace(r"(\omega)", "")


def _opened(t: Translator, mean: Term) -> tuple[Known, Term]:
    record = t.conditionals[mean.args[0]]
    values = dict(zip(record.indices, mean.args[1:], strict=False))
    known = frozenset(tuple(substitute(part, values) for part in source) for source in record.known)
    return known, substitute(record.body, values)


def _is_known(t: Translator, atom: Term, known: Known) -> bool:
    for part in (part for part in subterms(atom) if part.op == "apply" and THE_OUTCOME in part.args):
        if part.args[0] in t.conditionals:
            if part.loose or not _opened(t, part)[0] <= known:
                return False
        elif not any(part.args[: len(source)] == source for source in known):
            return False
    return True


def _without_an_inner_mean(t: Translator, atoms: Sequence[Term]) -> Iterator[tuple[Known, Term]]:
    """HY for HG, with what G is given."""
    for position, atom in enumerate(atoms):
        if atom.op == "apply" and atom.args[0] in t.conditionals:
            known, body = _opened(t, atom)
            others = [*atoms[:position], *atoms[position + 1 :]]
            if all(_is_known(t, other, known) for other in others):
                yield known, Mul(*others, body)


def note_towers(t: Translator, body: Term) -> None:
    """Give the tower rule for each term of a mean that has a conditional one in it."""
    for monomial in expand(normalise(body)) if not body.free.isdisjoint(t.conditionals) else ():
        atoms = [atom for atom in monomial if THE_OUTCOME in atom.free]
        for _, coarser in _without_an_inner_mean(t, atoms):
            law = t.for_all_indices(Eq(*(bind("expect", THE_OUTCOME, x) for x in (Mul(*atoms), coarser))))
            origin = t.symbols.origins[min(Mul(*atoms).free & t.conditionals.keys(), key=repr)]
            if law is not None and law not in origin.implied:
                origin.implied.append(law)
                note_towers(t, coarser)
