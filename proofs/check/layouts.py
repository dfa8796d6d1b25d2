"""A derivative is right in either layout, until the text or an earlier step has chosen one."""

from dataclasses import replace

from proofs.check.ledger import Ledger
from proofs.decide import survey
from proofs.reader.elaborate.problems import Problem
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Differential
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.entries import Topic

# By what the text calls its layout, and by whether the variable is a matrix.
_IS_FLIPPED = {
    ("numerator", False): False,
    ("numerator", True): True,
    ("denominator", False): True,
    ("denominator", True): False,
    ("shape", True): False,
    ("outputs", False): False,
}


def chosen_otherwise(problem: Problem, ledger: Ledger) -> int | None:
    """The line that chose the other layout than the one that a step holds in. Notes this step's choice."""
    is_flipped = Ambiguity.LAYOUT in problem.options.flipped
    if not is_flipped and Ambiguity.LAYOUT not in problem.ambiguities:
        return None
    variables = [part.variable for part in problem.form.walk() if isinstance(part, Differential)]
    is_in_a_matrix = any(is_capital(variable.key.letter) for variable in variables)
    convention = problem.claim.view.conventions.get(Topic.LAYOUT)
    said = _IS_FLIPPED.get((convention.value or "", is_in_a_matrix)) if convention else None
    if convention and said is not None:
        return convention.place.line if said != is_flipped and _needs_its_layout(problem) else None
    place = problem.claim.problem, is_in_a_matrix
    if not is_flipped and place not in ledger.layouts and _needs_its_layout(problem):
        ledger.layouts[place] = problem.claim.place.line
    return ledger.layouts.get(place) if is_flipped else None


def _needs_its_layout(problem: Problem) -> bool:
    flipped = problem.options.flipped ^ {Ambiguity.LAYOUT}
    try:
        other = Problem(problem.claim, problem.outline, replace(problem.options, flipped=flipped))
    except Unread:
        return True
    return survey(other.statement()).counterexample is not None
