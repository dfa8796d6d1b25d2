"""The formulas that a statement's hypotheses let a proof assume, and which hypothesis each comes from."""

from collections.abc import Iterable
from functools import lru_cache

from proofs.decide.arithmetic.indices import by_ranges
from proofs.decide.automation import SHORT_EFFORT, prove
from proofs.decide.declared_slopes import slopes_in
from proofs.decide.presuppositions import presupposed
from proofs.decide.shapes import mentions
from proofs.kernel.definedness import obligations
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume
from proofs.models.evaluation.structure import has_analysis
from proofs.notation import Statement, to_text
from proofs.notation.statement import Range
from proofs.tactics.facts import subterms


class Given:
    """`formulas` has each usable hypothesis, after what it presupposes.

    A derivative may exist at a kink, where the kernel's value for it means nothing. So a hypothesis
    neither implies that it keeps off the kinks, nor may it help to show that. `perhaps_at_a_kink` has
    the hypotheses that are left out for that reason, each with what was not shown.
    """

    def __init__(self, statement: Statement) -> None:
        self.statement, self._ranges = statement, statement.ranges
        self.perhaps_at_a_kink: dict[Term, Term] = {}
        self._slopes: list[Term] = []
        self._smoothness: dict[Term, list[Theorem]] = {}
        self._sources: dict[Term, list[Term]] = {}
        if any(mentions(hypothesis, "derivative") for hypothesis in statement.hypotheses):
            self._find_kinks()
        for hypothesis in statement.hypotheses:
            if hypothesis not in self.perhaps_at_a_kink:
                for formula in self._says(hypothesis):
                    self._sources.setdefault(formula, []).append(hypothesis)
        self._slopes = [*slopes_in(statement)] if has_analysis(statement.conclusion) else []
        self.formulas = dict.fromkeys([*self._sources, *self._slopes]).keys()

    def facts(self, hypotheses: Iterable[Term]) -> list[Theorem]:
        """What some of the hypotheses say, as assumptions of the kernel."""
        usable = (hypothesis for hypothesis in hypotheses if hypothesis not in self.perhaps_at_a_kink)
        return [*map(assume, dict.fromkeys([*(f for h in usable for f in self._says(h)), *self._slopes]))]

    def behind(self, theorems: Iterable[Theorem]) -> tuple[Term, ...]:
        """The hypotheses that the theorems rest on, directly or through what those presuppose."""
        pending = [f for theorem in theorems for f in theorem.hypotheses if f in self._sources]
        found = {formula for formula in pending if formula in self._sources[formula]}
        seen = set(pending)
        for formula in pending:
            sources = self._sources[formula]
            source = formula if formula in sources else next((s for s in sources if s in found), sources[0])
            found.add(source)
            smooth = [f for theorem in self._smoothness.get(source, ()) for f in theorem.hypotheses]
            pending += [f for f in smooth if f in self._sources and f not in seen]
            seen.update(smooth)
        return tuple(hypothesis for hypothesis in self.statement.hypotheses if hypothesis in found)

    def _says(self, hypothesis: Term) -> tuple[Term, ...]:
        ranges = tuple((owner, self._ranges[owner]) for owner in _owners(hypothesis) if owner in self._ranges)
        return _says(hypothesis, ranges)

    def _find_kinks(self) -> None:
        doubtful = [h for h in self.statement.hypotheses if mentions(h, "derivative")]
        facts = self.facts(h for h in self.statement.hypotheses if h not in doubtful)
        for hypothesis in doubtful:
            necessary = obligations(hypothesis, self._ranges, only_necessary=True)
            defined = [f for f in self.facts([hypothesis]) if not mentions(f.conclusion, "derivative")]
            shown: list[Theorem] = []
            for obligation in obligations(hypothesis, self._ranges):
                if obligation in necessary:
                    continue
                # What a hypothesis presupposes of its values may help, since it says nothing of kinks.
                theorem = _smooth(obligation, tuple(fact.conclusion for fact in (*facts, *defined)))
                if theorem is None:
                    self.perhaps_at_a_kink[hypothesis] = obligation
                    break
                shown.append(theorem)
            else:
                self._smoothness[hypothesis] = shown
                facts += self.facts([hypothesis])


@lru_cache(maxsize=1 << 10)
def _smooth(obligation: Term, formulas: tuple[Term, ...]) -> Theorem | None:
    return prove(obligation, [*map(assume, formulas)], effort=SHORT_EFFORT)


@lru_cache(maxsize=1 << 14)
def _owners(formula: Term) -> tuple[Term | str, ...]:
    """The symbols and definitions in a formula that may have index ranges."""
    members = (part for part in subterms(formula) if part.op in ("apply", "named"))
    return tuple(dict.fromkeys(part.args[0] if part.op == "apply" else part.data for part in members))


@lru_cache(maxsize=1 << 14)
def _says(
    hypothesis: Term, ranges: tuple[tuple[Term | str, tuple[Range | None, ...]], ...]
) -> tuple[Term, ...]:
    needed = dict.fromkeys(presupposed(hypothesis, dict(ranges)))
    return (*(formula for formula in needed if not by_ranges(formula, [])), hypothesis)


@lru_cache(maxsize=16)
def given_by(statement: Statement) -> Given:
    return Given(statement)


def listed(formulas: Iterable[Term], statement: Statement) -> str:
    return "; ".join(to_text(formula, statement) for formula in formulas)
