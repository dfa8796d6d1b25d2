"""A step with defined names left as they are written. It is lighter so, and most steps need no more."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from proofs.check import suspects
from proofs.check.confirming import Attempts, Proof, confirms, try_to_confirm
from proofs.check.ledger import Ledger
from proofs.check.offers import offers_for, properties_among, row_above
from proofs.decide import Decision
from proofs.decide.pipeline import survey
from proofs.reader.elaborate.options import Options
from proofs.reader.elaborate.problems import Problem
from proofs.reader.infer.glossary import Unfolding, has_only_slopes
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Over
from proofs.reader.scope.outline import Claim, Outline

_NEAREST_OFFERS = 2


def _with_less(problem: Problem, unfolding: Unfolding) -> Problem | None:
    """With some defined names as unknowns, where a proof of that is sound."""
    if not problem.trace.is_captured and has_only_slopes(problem.form):
        with suppress(Unread):
            return Problem(problem.claim, problem.outline, replace(problem.options, unfolding=unfolding))
    return None


def by_what_is_stated(problem: Problem, ledger: Ledger) -> Proof | None:
    """A proof that leans on no definition which was only guessed to be one."""
    lighter = _with_less(problem, Unfolding.STATED) if problem.trace.leans else None
    return confirms(lighter, lighter.conclusion, [], ledger) if lighter else None


def too_deep_in_full(claim: Claim, outline: Outline, options: Options, ledger: Ledger) -> Proof | None:
    """For a step that is past a limit once its definitions are written out."""
    with suppress(Unread):
        problem = Problem(claim, outline, replace(options, unfolding=Unfolding.NONE))
        sums = (part for part in problem.glossary.parts_behind(problem.form) if isinstance(part, Over))
        if has_only_slopes(problem.form) and not any(sums):  # no sum can then bind a name of a definition
            return try_to_confirm(problem, ledger).proof
    return None


class AsWritten:
    """With no definition written out. Nothing is tried for a step that has none."""

    def __init__(self, problem: Problem, ledger: Ledger) -> None:
        self.full, self.ledger = problem, ledger

    @cached_property
    def problem(self) -> Problem | None:
        return _with_less(self.full, Unfolding.NONE) if self.full.trace.unfolded else None

    @cached_property
    def _search(self) -> Decision | None:
        return survey(self.problem.statement()) if self.problem else None

    def as_an_identity(self) -> Attempts | None:
        """For an equation that the search cannot break, whose definitions would only add to the work."""
        if self.problem is None or self._search is None or not self.problem.sides.are_equated:
            return None
        survives = self._search.trials and self._search.counterexample is None
        return try_to_confirm(self.problem, self.ledger) if survives else None

    def from_the_row_above(self) -> Proof | None:
        if self.problem is None or not (above := row_above(self.problem, self.ledger)):
            return None
        return confirms(self.problem, self.problem.conclusion, above, self.ledger)

    def from_the_nearest_offers(self) -> Proof | None:
        if self.problem is None:
            return None
        offers = offers_for(self.problem, self.ledger)
        for chosen in filter(None, [offers[:_NEAREST_OFFERS], properties_among(offers)]) if offers else [[]]:
            if proof := confirms(self.problem, self.problem.conclusion, chosen, self.ledger):
                return proof
        return None

    def slip(self) -> tuple[Attempts, suspects.Suspicion] | None:
        """Definitions that the search cannot meet need not hide a slip that has nothing to do with them."""
        if self.problem is None:
            return None
        above = row_above(self.problem, self.ledger)
        found = survey(self.problem.statement(above))
        tried = Attempts(self.problem, found, partial=found, offers=above)
        slip = suspects.suspicion(tried, self.ledger) if found.counterexample else None
        return (replace(tried, failure=found), slip) if slip else None
