"""When a step that cannot be refuted still looks like a slip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from proofs.check.confirming import Attempts, Proof, confirms, is_near
from proofs.check.edits import EditKind
from proofs.check.ledger import Ledger
from proofs.check.refuting import doubts_on, has_matrices, talk_around
from proofs.check.repairs import Repair, find_repair
from proofs.kernel.build import ZERO
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.notation import Eq, to_latex
from proofs.notation.patterns import opened, subterms
from proofs.reader.elaborate.problems import Hypothesis, Problem
from proofs.reader.prose import turns
from proofs.reader.resolve.forms import Add, Compare, Power, Ref
from proofs.reader.scope.entries import Definition, Worry
from proofs.reader.scope.outline import Caution, Role
from proofs.reader.source.tokens import Tokens

_MAX_DIFFERING_NAMES = 2
_SHORT = 10  # parts; another name in so short a step makes it another statement
# These change no name, so a fact that was not read is an unlikely reason for the difference.
SLIPS_OF_THE_PEN = frozenset(
    [EditKind.SIGN, EditKind.FACTOR, EditKind.NUMBER, EditKind.POWER, EditKind.INDEX, EditKind.LIMIT]
)
PLAIN_SLIPS = frozenset([EditKind.SIGN, EditKind.FACTOR, EditKind.NUMBER, EditKind.LIMIT, EditKind.REVERSAL])
_OF_ARRAYS = frozenset([EditKind.TRANSPOSE, EditKind.ORDER])
_OF_NAMES = frozenset([EditKind.NAME, EditKind.MISSING_NAME, EditKind.EXTRA_NAME, EditKind.FUNCTION])
_NOT_ASSERTED = {Caution.DENIED, Caution.UPDATE, Caution.NOT_IN_GENERAL}
_WORDS = {
    EditKind.SIGN: "a sign",
    EditKind.FACTOR: "a factor",
    EditKind.NUMBER: "a number",
    EditKind.POWER: "a power",
    EditKind.INDEX: "an index",
    EditKind.LIMIT: "a limit",
    EditKind.TRANSPOSE: "a transpose",
    EditKind.NAME: "a name",
    EditKind.ORDER: "an order",
    EditKind.REVERSAL: "the direction of the inequality",
    EditKind.MISSING_NAME: "a factor",
    EditKind.EXTRA_NAME: "a factor",
    EditKind.MISSING_TERM: "a term",
    EditKind.EXTRA_TERM: "a term",
    EditKind.FUNCTION: "a function",
}


@dataclass(frozen=True)
class Suspicion:
    reason: str
    repair: str = ""
    at: Tokens = ()


def from_repair(repair: Repair, finding: str = "it fails") -> Suspicion:
    return Suspicion(f"{finding}, and holds once {_WORDS[repair.kind]} is changed", repair.text, repair.at)


def sides_of(relation: Term) -> tuple[Term, ...]:
    while relation.op in ("forall", "implies", "not"):
        relation = opened(relation)[1][0] if relation.op == "forall" else relation.args[-1]
    return relation.args


def suspicion(attempts: Attempts, ledger: Ledger) -> Suspicion | None:
    """For a step that fails at values which meet its premises."""
    problem = attempts.problem
    failure = attempts.partial if attempts.failure is None else attempts.failure
    if failure is None:
        return None
    if any(
        isinstance(e, Definition) and e in problem.claim.view.lapsed and _is_retold(problem, e)
        for e in problem.trace.leans
    ):
        return None
    if _NOT_ASSERTED & {*problem.claim.cautions} or not _are_alike(problem, attempts.offers):
        return None
    kinds = _plausible_edits(problem)
    if problem.claim.role is Role.PREMISE:
        kinds &= {EditKind.SIGN}
    elif attempts.failure is None:
        kinds -= _OF_NAMES | _OF_ARRAYS
    repair = find_repair(problem, failure, attempts.offers, kinds, ledger) if kinds else None
    if problem.claim.role is Role.PREMISE and not (
        repair and any(is_near(problem, o.fact) for o in repair.proof.offers)
    ):
        return None
    if repair is None:
        return None if talk_around(problem, is_a_plain_slip=False) else _lost_cross_term(problem, ledger)
    return None if _may_be_meant(problem, repair) or _is_degenerate(problem, repair) else from_repair(repair)


def _is_retold(problem: Problem, definition: Definition) -> bool:
    """Whether words since the definition may have given the name another meaning."""
    doubts = (doubt for doubt in problem.doubts() if definition.head.key.base in doubt.names)
    return any(doubt.serial > definition.serial and turns.MAY_REPLACE.search(doubt.text) for doubt in doubts)


def slip_behind(attempts: Attempts, proof: Proof, ledger: Ledger) -> Suspicion | None:
    """A step is a slip if it needs a premise from far off, but holds outright once a sign is changed."""
    problem = attempts.problem
    if attempts.plain.counterexample is None or any(is_near(problem, offer.fact) for offer in proof.offers):
        return None
    if not _are_alike(problem, []) or problem.sides.sign != "=" or _has_a_lone_side(problem):
        return None
    repair = find_repair(problem, attempts.plain, [], (EditKind.SIGN, EditKind.FACTOR), ledger)
    return from_repair(repair, f"it holds only by line {proof.offers[0].fact.place.line}") if repair else None


def _are_alike(problem: Problem, offers: Sequence[Hypothesis]) -> bool:
    """Sides that differ in many names, or in a term without a meaning, are related by something unknown."""
    left, right = sides_of(problem.conclusion)
    explained = frozenset[Term]().union(*(f.free for h in (*offers, *problem.stated) for f in h.formulas))
    origins = problem.translator.symbols.origins
    differing = [
        symbol
        for symbol in (left.free ^ right.free) - explained
        if symbol.op == "symbol" and symbol.sort is not INT
    ]
    has_a_derivative = any(part.op == "derivative" for part in subterms(problem.conclusion))
    if any(origins[symbol].notation for symbol in differing if symbol in origins) and not has_a_derivative:
        return False
    return len(differing) <= _MAX_DIFFERING_NAMES + 2 * has_a_derivative


def _plausible_edits(problem: Problem) -> frozenset[EditKind]:
    if problem.sides.sign != "=":
        return frozenset([EditKind.REVERSAL])
    names = problem.glossary.names_behind(problem.form)
    is_restricted = any(doubt.worry > Worry.NAMED and doubt.names for doubt in doubts_on(problem, names))
    kinds = SLIPS_OF_THE_PEN
    if not is_restricted and not _has_foreign_words(problem) and not problem.translator.typing.doubtful:
        kinds |= _OF_ARRAYS
    elif not has_matrices(problem):
        kinds |= {EditKind.ORDER}
    is_explained = problem.is_declared and problem.claim.before is None
    is_short = len([*problem.form.walk()]) < _SHORT or _has_a_lone_side(problem)
    return kinds if is_explained or (is_short and problem.claim.before is None) else kinds | _OF_NAMES


def _has_foreign_words(problem: Problem) -> bool:
    """They may say that a matrix is symmetric, say."""
    names = problem.glossary.names_behind(problem.form)
    return any(doubt.is_foreign and doubt.names & names for doubt in problem.doubts())


def _is_degenerate(problem: Problem, repair: Repair) -> bool:
    """Whether the edit only does away with what the step was about."""
    sides = sides_of(repair.proof.decision.statement.conclusion)
    if all(side.names for side in repair.form.parts) and any(normalise(side) is ZERO for side in sides):
        return True
    is_a_mirror = Counter(r.key for r in problem.form.refs) == Counter(r.key for r in repair.form.refs)
    if repair.kind is EditKind.INDEX and is_a_mirror and _has_foreign_words(problem):
        return True
    return (
        repair.kind in _OF_NAMES
        and any(isinstance(side, Ref) for side in repair.form.parts)
        and len([*repair.form.walk()]) < _SHORT
    )


def _has_a_lone_side(problem: Problem) -> bool:
    return any(isinstance(side, Ref) or not side.names for side in problem.form.parts)


def _may_be_meant(problem: Problem, repair: Repair) -> bool:
    """Whether the step as it stands is as likely to be a definition, a choice or an equation to solve."""
    claim, form = problem.claim, problem.form
    assert isinstance(form, Compare)
    if repair.proof.offers:
        restated = {offer.fact.formula for offer in repair.proof.offers}
        starts_a_chain = len(claim.around) > 2 and claim.role is Role.STEP
        return repair.form in restated and claim.role is not Role.RECALLED and not starts_a_chain
    if not form.names:
        return False
    for side in (side for side in form.parts if isinstance(side, Ref) and not side.primes):
        definition = problem.glossary.definition(side.key)
        if definition is None and claim.before is None and not problem.stated:
            return True
        if definition and Caution.DEFINITION in claim.cautions and side is form.left:
            return definition.value == repair.form.right or claim.role is not Role.STEP
    if form.sign != "=" or all(side.names for side in form.parts):
        return False
    return claim.before is None or Caution.PREMISE in claim.cautions


def _lost_cross_term(problem: Problem, ledger: Ledger) -> Suspicion | None:
    """As in (a + b)² = a² + b²."""
    form, conclusion = problem.form, problem.conclusion
    if conclusion.op != "eq" or not isinstance(form, Compare) or not isinstance(form.right, Add):
        return None
    is_plain = all(part.op not in ("apply", "sum", "expect") for part in subterms(conclusion))
    if not is_plain or not isinstance(form.left, Power) or not isinstance(form.left.base, Add):
        return None
    left, right = conclusion.args
    gap = normalise(left - right)
    if gap.op == "add" or left.free != right.free or not confirms(problem, Eq(left, right + gap), [], ledger):
        return None
    written = to_latex(gap, problem.statement())
    repair = f"{problem.claim.text} {'' if written.startswith('-') else '+ '}{written}"
    return Suspicion("it fails, and holds once a term is added", repair, problem.claim.right.tokens)
