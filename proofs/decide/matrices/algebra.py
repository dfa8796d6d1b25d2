"""A context in which simplifying goes by matrix algebra, and side conditions know definite matrices."""

from collections.abc import Iterator
from functools import partial

from proofs.decide.arithmetic.ratios import UNIT
from proofs.decide.burden import nested_sums
from proofs.decide.conditions.signs import side_condition
from proofs.decide.context import Context, remembered
from proofs.decide.matrices import relations
from proofs.decide.matrices.definite import sign_of_product
from proofs.decide.matrices.determinants import determinant_law, positive_determinant
from proofs.decide.matrices.reducing import System, monomials
from proofs.decide.matrices.relations import is_of_matrices
from proofs.decide.matrices.words import Words
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import atoms, comparison, mentions, polynomial, subjects
from proofs.kernel.build import Det, Eq, Ne, Or
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, axiom, oracle
from proofs.library import matrices
from proofs.notation.definiteness import definiteness
from proofs.tactics.equality import flipped, right_side, substituted
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at, given

FEW_PAIRS, MANY_PAIRS = 40, 400
_SHALLOW = 3  # nested sums, past which the general search for a sign is too slow


def calls_for_matrices(goal: Term, context: Context) -> bool:
    if mentions(goal, "det", "inverse"):
        return True
    compared = comparison(goal)
    if compared and compared.relation != "=" and nested_sums(normalise(goal)) > 1:
        return True
    facts = (fact.conclusion for fact in context.theorems if subjects(fact.conclusion) & goal.free)
    return any(
        is_of_matrices(f) or mentions(f, "inverse") or any(map(definiteness, subterms(f))) for f in facts
    )


def with_matrices(goal: Term, context: Context, effort: int, max_pairs: int) -> Context:
    """The same facts, with an allowance of their own."""
    inner = context.apart(effort)
    inner.matrices, inner.side_prover = Algebra(goal, max_pairs), _side_condition
    return inner


def is_unfinished(context: Context) -> bool:
    """Whether completion stopped at its limit."""
    return System in context.memo and context.memo[System].completion.has_work(MANY_PAIRS)


class Algebra:
    def __init__(self, goal: Term, max_pairs: int) -> None:
        self.goal, self.max_pairs, self.words = normalise(goal), max_pairs, Words()

    def takes(self, equation: Term) -> bool:
        return is_of_matrices(equation)

    def rewritten(self, term: Term, context: Context) -> Theorem | None:
        return _rewritten(term, context) if mentions(term, "sum", "apply", "inverse") else None

    def law(self, determinant: Term, context: Context) -> Theorem | None:
        return determinant_law(determinant, self.system(determinant, context), context)

    def system(self, term: Term, context: Context) -> System:
        """The rules for a term. Those of an outer context serve, unless this one has more to say."""
        owner = context
        while System not in owner.memo and owner.parent and owner.parent.matrices is self:
            owner = owner.parent
        if System not in owner.memo:
            owner.memo[System] = System(self.words, self.max_pairs)
            owner.memo[System] = self._extended(owner.memo[System], self.goal, owner, is_own=True)
        found = self._extended(owner.memo[System], term, context, is_own=owner is context)
        found.complete(context)
        return found

    def _extended(self, system: System, term: Term, context: Context, *, is_own: bool) -> System:
        new = [r for r in relations.stated(context.theorems, [term], context) if r.gap not in system.seen]
        determinants = [d for part in (*(r.gap for r in new), term) for d in relations.inverted(part)]
        if (
            not new
            and system.seen.issuperset(determinants)
            and not self._has_new_diagonals(term, system, context)
        ):
            return system
        if not is_own:
            context.memo[System] = system = system.copy()
        for relation in new:
            system.add(relation, context)
        determinants += [d for relation in new for d in self._units(relation, context)]
        for determinant in determinants:
            if determinant not in system.seen:
                system.seen.add(determinant)
                for relation in relations.of_inverse(determinant, context):
                    system.add(relation, context)
        if system.seen:
            system.add_diagonals(self._letters(term, context), context)
        return system

    def _letters(self, term: Term, context: Context) -> str:
        return "".join(
            closed.word for monomial in monomials(term, self.words, context) for closed in monomial
        )

    def _has_new_diagonals(self, term: Term, system: System, context: Context) -> bool:
        letters = map(
            self.words.alphabet.letters.__getitem__, self._letters(term, context) if system.seen else ""
        )
        return any(letter.is_diagonal and letter not in system.seen for letter in letters)

    def _units(self, relation: relations.Relation, context: Context) -> Iterator[Term]:
        """If AB = I and both are square, each has an inverse. For B = Aᵀ the determinant is ±1."""
        alphabet, (size, columns) = self.words.alphabet, relation.shape
        terms = self.words.polynomial(relation.gap, size, columns, context) or {}
        word = max(terms, key=len, default="")
        if size is None or len(word) != 2 or terms.keys() != {word, ""} or terms[word] + terms[""]:
            return
        if not alphabet.is_square(word) or (terms[word] - UNIT and terms[word] + UNIT):
            return
        first, second = (partial(alphabet.entry, code) for code in word)
        same = given(
            at(axiom("det-of-equals"), size, matrices.times(size, first, second), matrices.unit),
            relation.theorem,
        )
        laws = [same, at(axiom("det-of-product"), size, first, second), matrices.det_of_identity(size)]
        laws += [at(axiom("det-of-transpose"), size, matrix) for matrix in (first, second)]
        for determinant in (normalise(Det(size, matrix)) for matrix in (first, second)):
            context.learn(oracle(laws, Ne(determinant, 0), "real"))
            if word == alphabet.transposed(word):
                context.theorems += (oracle(laws, Or(Eq(determinant, 1), Eq(determinant, -1)), "real"),)
        yield normalise(Det(size, second))


def algebra_of(context: Context) -> Algebra:
    assert isinstance(context.matrices, Algebra)
    return context.matrices


@remembered
def _rewritten(term: Term, context: Context) -> Theorem | None:
    system = algebra_of(context).system(term, context)
    return system.rewritten(term, context) if system.completion.rules else None


@remembered
def _side_condition(formula: Term, context: Context) -> Theorem | None:
    compared = comparison(formula)
    if compared is None or compared.relation == "=" or not mentions(formula, "sum", "inverse", "det"):
        return side_condition(formula, context)
    if not context.plausible(formula):
        return None
    gap, terms = normalise(compared.gap), polynomial(compared.gap)
    atom, *others = atoms(gap) or [gap]
    is_one_atom = not others and [*terms] == [(atom,)] and (terms[(atom,)] > 0 or not compared.is_order)
    shown = None
    if is_one_atom and atom.op == "det":
        shown = _of_determinant(atom, formula, context)
    elif is_one_atom:
        shown = sign_of_product(atom, compared.relation != ">=", algebra_of(context).words, context)
    if shown:
        return context.learn(oracle([shown], formula))
    if is_one_atom and nested_sums(atom) > _SHALLOW:
        return None
    return side_condition(formula, context)


def _of_determinant(atom: Term, formula: Term, context: Context) -> Theorem | None:
    algebra_of(context).system(atom, context)
    if shown := context.lookup(formula):
        return shown
    equation, compared = simplified(atom, context, False), comparison(formula)
    assert compared is not None
    if equation and (shown := context.holds(compared.of(right_side(equation)))):
        return substituted(flipped(equation), compared.of, shown)
    return positive_determinant(atom, context)
