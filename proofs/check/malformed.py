"""Steps that are amiss as they are written, whatever their names stand for."""

from contextlib import suppress

from proofs.check.computations import is_hardly_ever_true
from proofs.check.confirming import Attempts
from proofs.check.suspects import Suspicion
from proofs.reader.elaborate.problems import Problem
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import (
    Add,
    Density,
    Divide,
    Form,
    Key,
    Moment,
    Neg,
    Over,
    Times,
    Transpose,
    free_indices,
)
from proofs.reader.resolve.letters import is_capital
from proofs.reader.scope.outline import Caution, Claim, Role
from proofs.reader.syntax.nodes import Unparsed

_INDICES = frozenset("ijkl")
_SLIGHT = {Caution.CONDITION, Caution.ELLIPSIS}


def _is_in_the_middle(claim: Claim) -> bool:
    """Whether its right side has another after it, in a display that asserts them."""
    is_followed = any(side is claim.right for side in claim.around[:-1])
    return is_followed and claim.role is Role.STEP and claim.is_displayed and claim.sign.text == "="


def cut_short(claim: Claim) -> Suspicion | None:
    """As in `= a + \\\\ = b`."""
    last = [token for token in claim.right.tokens if token.text != " "][-1:]
    is_open = isinstance(claim.right, Unparsed) and [token.text for token in last] in (["+"], ["-"])
    if not is_open or not _is_in_the_middle(claim) or len(claim.right.tokens) < 2:
        return None
    return Suspicion("its right side stops at a sign, so a term is missing", "", tuple(last))


def stray_index(problem: Problem) -> Suspicion | None:
    """An index under a sum that nothing binds, and that no other side of its chain has."""
    claim, right = problem.claim, problem.form.parts[1]
    summed = (part for part in right.walk() if isinstance(part, Over) and part.name in ("sum", "prod"))
    letters = {letter for total in summed for letter in free_indices(total.body)} & free_indices(right)
    bound = {part.variable.key.base for part in problem.form.walk() if isinstance(part, Over)}
    letters &= _INDICES - (claim.view.singled - bound) - claim.frame.letters
    if not letters or not _is_in_the_middle(claim):
        return None
    with suppress(Unread):
        others = [problem.value_of(side) for side in claim.around if side is not claim.right]
        for letter in sorted(letters.difference(*map(problem.glossary.names_behind, others))):
            if not problem.glossary.declaration(Key(letter)) and not problem.glossary.any_definition(
                Key(letter)
            ):
                reason = f"the index {letter} of its right side is bound by nothing, and no other side has it"
                return Suspicion(reason, "", claim.right.tokens)
    return None


def repeated_term(attempts: Attempts) -> Suspicion | None:
    """A chain that ends in T + T, T − T or T/T, and fails there, most likely has an unedited copy."""
    problem, claim = attempts.problem, attempts.problem.claim
    is_the_end = claim.around[-1] is claim.right and claim.role is Role.STEP and claim.is_displayed
    if not is_the_end or problem.sides.sign != "=" or not attempts.plain.counterexample:
        return None
    left, right = problem.form.parts
    factors = right.factors if isinstance(right, Times) else ()
    pairs = [part.parts for part in (right, *factors) if isinstance(part, Divide)]
    pairs += [tuple(map(_unsigned, right.terms))] if isinstance(right, Add) and len(right.terms) == 2 else []
    if any(one == other and _has_a_chance(one) for one, other in pairs) and {*claim.cautions} <= _SLIGHT:
        is_alike = isinstance(right, Add | Divide) and isinstance(left, type(right))
        is_worked_out = is_alike and len(left.parts) == 2  # part by part
        reason = "it fails, and its right side has the same term twice"
        return None if is_worked_out else Suspicion(reason, "", claim.right.tokens)
    return None


def _unsigned(term: Form) -> Form:
    return term.operand if isinstance(term, Neg) else term


def _has_a_chance(term: Form) -> bool:
    """A mean or a probability. A number that comes out twice is no copy."""
    return any(isinstance(part, Moment | Density) for part in term.walk())


def misshapen(attempts: Attempts) -> Suspicion | None:
    """Its bold names and transposes have no shapes that fit, and it fails with others."""
    problem = attempts.problem
    is_of_arrays = any(isinstance(part, Transpose) for part in problem.form.walk())
    is_of_arrays &= any(ref.key.is_bold for ref in problem.form.refs)
    is_plain = problem.claim.is_a_later_link and not problem.claim.cautions
    if _keeps_its_fonts(problem) or not is_of_arrays or not is_plain:
        return None
    has_a_meaning = not any(o.notation for o in problem.translator.symbols.behind([problem.conclusion]))
    is_a_slip = has_a_meaning and is_hardly_ever_true(attempts)
    return (
        Suspicion("no shapes fit its bold names, and it fails under other shapes too") if is_a_slip else None
    )


def _keeps_its_fonts(problem: Problem) -> bool:
    """Whether its bold names are arrays, and the small ones among them vectors."""
    typing, glossary = problem.translator.typing, problem.glossary
    small = (ref.key for ref in problem.form.refs if ref.key.is_bold and not is_capital(ref.key.letter))
    return typing.trusts_fonts and all(
        typing.kind(key) is not Kind.MATRIX or glossary.declaration(key) for key in small
    )
