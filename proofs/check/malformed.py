"""Steps that are amiss as they are written, whatever their names stand for."""

from contextlib import suppress

from proofs.check.computations import is_hardly_ever_true
from proofs.check.confirming import Attempts
from proofs.check.suspects import Suspicion
from proofs.reader.elaborate.problems import Problem
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Key, Over, Transpose, free_indices
from proofs.reader.resolve.letters import is_capital
from proofs.reader.scope.outline import Claim, Role
from proofs.reader.syntax.nodes import Unparsed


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
    letters &= (
        {*"ijkl"} - claim.view.singled - claim.frame.indices - claim.frame.names - {*claim.frame.ranges}
    )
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


def misshapen(attempts: Attempts) -> Suspicion | None:
    """Its bold names and transposes have no shapes that fit, and it fails with others."""
    problem = attempts.problem
    is_of_arrays = any(isinstance(part, Transpose) for part in problem.form.walk())
    is_of_arrays &= any(ref.key.is_bold for ref in problem.form.refs)
    is_plain = problem.claim.before is not None and not problem.claim.cautions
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
