"""The equations between matrices that the facts and the inverses give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from proofs.decide.arithmetic.premises import range_of, use
from proofs.decide.context import Context
from proofs.decide.matrices.letters import COLUMN, ROW, End
from proofs.decide.shapes import mentions, polynomial
from proofs.kernel.binding import Lambda, instantiate, open_matrix, substitute
from proofs.kernel.build import ONE, Between, Entries
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem, axiom
from proofs.library import matrices
from proofs.notation.arrays import COMPONENT
from proofs.notation.patterns import unfolded
from proofs.tactics.equality import flipped, replaced
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at, given, parts


@dataclass(frozen=True)
class Relation:
    """The theorem says that `gap` is 0 at each ROW and COLUMN. It may be read transposed."""

    theorem: Theorem
    gap: Term
    sizes: tuple[Term, ...]
    is_transposed: bool = False

    @property
    def shape(self) -> tuple[End, End]:
        rows, columns, *_ = *self.sizes, None, None
        return rows, columns

    @property
    def transposed(self) -> "Relation":
        return replace(self, is_transposed=True)

    def weighted(self, weight: Callable[[End, End], Term]) -> Theorem:
        """That the entries, each times its weight, add up to 0."""
        index = (ROW, COLUMN)[: len(self.sizes)]
        place = [*index, None, None][:2]
        factor = weight(*place[:: -1 if self.is_transposed else 1])
        if not index:
            right = self.theorem.conclusion.args[1]
            return flipped(replaced(flipped(self.theorem), lambda value: factor * (value - right)))
        law = matrices.weighted_zeros if len(index) == 1 else matrices.weighted_table_of_zeros
        return given(law(*self.sizes, Lambda(index, self.gap), Lambda(index, factor)), self.theorem)


@lru_cache(maxsize=1 << 12)
def equation_in(formula: Term) -> tuple[Term, tuple[Term, ...]] | None:
    """The gap and the sizes of an equation between matrices, or one with a product of matrices in it."""
    sizes: list[Term] = []
    while (formula := unfolded(formula)).op == "forall":
        limits = range_of(formula)
        if len(sizes) == 2 or len(limits) != 2 or limits[0] is not ONE or ROW in limits[1].free:
            return None
        index = (ROW, COLUMN)[len(sizes)]
        guard, formula = instantiate(formula, index)[0].args
        if guard is not Between(1, index, limits[1]):
            return None
        sizes.append(normalise(limits[1]))
    if formula.op != "eq":
        return None
    gap = normalise(formula.args[0] - formula.args[1])
    atoms = [atom for monomial in polynomial(gap) for atom in monomial]
    has_a_product = any(a.op == "sum" and (not sizes or ROW in a.free or COLUMN in a.free) for a in atoms)
    return (gap, tuple(sizes)) if has_a_product or len(sizes) == 2 else None


def is_of_matrices(formula: Term) -> bool:
    """Whether it is an equation that only matrix algebra can use well, or a family of them."""
    core = formula
    while core.op in ("forall", "implies"):
        if core.op == "forall" and core.data[1] is not INT:
            return False
        core = core.args[-1]
    if core.op != "eq" or core is formula:
        return False
    found = equation_in(formula)
    return (
        mentions(core, "sum", "inverse")
        or _has_two_axes(formula)
        or bool(found and len(found[1]) == 2 and not _is_shifted(core))
    )


def _has_two_axes(formula: Term) -> bool:
    return sum(part.op == "forall" and part.data[0] == COMPONENT for part in subterms(formula)) > 1


def _is_shifted(formula: Term) -> bool:
    return any(a.op == "add" for part in subterms(formula) if part.op == "apply" for a in part.args[1:])


def stated(facts: Sequence[Theorem], terms: Sequence[Term], context: Context) -> Iterator[Relation]:
    for fact in facts:
        is_wanted = is_of_matrices(fact.conclusion)
        if (found := equation_in(fact.conclusion)) and (is_wanted or not found[1]):
            yield Relation(fact, *found)
        elif is_wanted:
            for member in members(fact, terms, context):
                yield from [Relation(member, *found)] if (found := equation_in(member.conclusion)) else ()


def members(fact: Theorem, terms: Sequence[Term], context: Context) -> Iterator[Theorem]:
    """The fact or, if it is about a family, what it says of the members in the terms."""
    formula = fact.conclusion
    if formula.op != "forall" or formula.data[1] is not INT or formula.data[0] == COMPONENT:
        yield fact
        return
    for index in _first_indices(formula, terms):
        instance = at(fact, index)
        member = use(instance, context) if instance.conclusion.op == "implies" else instance
        yield from parts(member) if member else ()


def _first_indices(family: Term, terms: Sequence[Term]) -> list[Term]:
    members = (part for term in terms for part in subterms(term) if part.op == "apply")
    indices = (member.args[1] for member in members if member.args[0] in family.free and len(member.args) > 2)
    return [*dict.fromkeys(index for index in indices if index.sort is INT and not index.loose)]


def matrix_in(term: Term) -> tuple[Term, Entries]:
    """The size and the entries of the matrix in a determinant or an inverse."""
    row, column, entry, (size, *_) = open_matrix(term)
    return size, lambda i, j: substitute(entry, {row: i, column: j})


@lru_cache(maxsize=1 << 12)
def inverted(term: Term) -> tuple[Term, ...]:
    """The determinants of the matrices that are inverted in a normal term, inner ones first."""
    found = (make("det", part.data, *part.args[:2]) for part in subterms(term) if part.op == "inverse")
    return tuple(dict.fromkeys(determinant for determinant in found if not determinant.loose))


def of_inverse(determinant: Term, context: Context) -> list[Relation]:
    law = use(at(axiom("matrix-inverse"), *matrix_in(determinant)), context)
    halves = [(half, equation_in(half.conclusion)) for half in (parts(law) if law else ())]
    return [Relation(half, *found) for half, found in halves if found]
