"""Finding the one small edit that makes a failing step provable."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from proofs.check.confirming import confirms, try_to_confirm
from proofs.check.edits import Edit, EditKind, edits
from proofs.check.ledger import Ledger
from proofs.decide import ContradictoryHypotheses, Decision, survey
from proofs.kernel.build import Implies
from proofs.kernel.terms import Term
from proofs.models import find_counterexample
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.structure import has_analysis
from proofs.models.instance import load
from proofs.models.numbers.floats import FloatArithmetic
from proofs.models.numbers.truth import UNKNOWN, NoValue
from proofs.reader.elaborate.options import Options
from proofs.reader.elaborate.problems import Hypothesis, Problem, Sides
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Apply, Compare, Density, Form, Moment, Neg, Opaque, Order, Over, Ref
from proofs.reader.resolve.functions import UNEXPLAINED
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.source import as_written
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import parse_side
from proofs.reader.syntax.nodes import Big, Node

_MAX_EDITS = 300
_MAX_WORK = 40_000  # edits times the parts of the step
_MAX_PROOFS = 5
_MAX_RETYPINGS = 90
_ENOUGH_TRIALS = 7  # as many as a step with an integral gets


@dataclass(frozen=True)
class Repair:
    """`text` is the step as its author might have meant it, and `at` is what differs.

    It follows from the `offers`. One that is not proved has only held at all the values that were tried.
    """

    text: str
    at: Tokens
    kind: EditKind
    form: Compare
    conclusion: Term
    offers: Sequence[Hypothesis] = ()
    is_proved: bool = True


def _edited(claim: Claim, edit: Edit) -> Sides:
    left = claim.left if edit.left is claim.left.tokens else parse_side(edit.left)
    right = claim.right if edit.right is claim.right.tokens else parse_side(edit.right)
    return Sides(left, edit.sign, right)


def _text(claim: Claim, edit: Edit) -> str:
    sign = as_written(claim.sign.tokens) if edit.sign == claim.sign.text else edit.sign
    return f"{as_written(edit.left)} {sign} {as_written(edit.right)}"


class _Screen:
    """A few instances of the hypotheses, at which an edit must hold before it is worth a proof."""

    def __init__(self, problem: Problem, failure: Decision) -> None:
        conclusion = problem.conclusion
        statement = failure.statement
        always = replace(statement, conclusion=Implies(conclusion, conclusion))
        instances = [failure.counterexample, *find_counterexample(always).samples[::-1]]
        self.symbols = conclusion.free.union(*(hypothesis.free for hypothesis in statement.hypotheses))
        self.evaluators = [
            load(statement, instance, FloatArithmetic(1e-10)) for instance in instances if instance
        ]
        self.is_broken = [True, *(_holds(other, conclusion) is False for other in self.evaluators[1:])]

    def passes(self, conclusion: Term) -> bool:
        """It must hold somewhere that the step fails, and so cannot owe its truth to having no value."""
        truths = []
        for evaluator in self.evaluators:
            truths.append(_holds(evaluator, conclusion))
            if truths[-1] is False:
                return False
        return any(truth and fails for truth, fails in zip(truths, self.is_broken, strict=True))

    def has_a_value(self, conclusion: Term) -> bool:
        """At the counterexample, which is exact. Elsewhere a divisor may be 0 but for rounding."""
        return _holds(self.evaluators[0], conclusion) is not None


def _holds(evaluator: Evaluator, formula: Term) -> bool | None:
    try:
        return not evaluator.value(formula) < UNKNOWN
    except (NoValue, ValueError, ArithmeticError):
        return None


def find_repair(
    problem: Problem,
    failure: Decision,
    offers: Sequence[Hypothesis],
    kinds: Collection[EditKind],
    ledger: Ledger,
    *,
    needs_a_proof: bool = True,
) -> Repair | None:
    """An edit after which the two sides are written alike is none: nobody meant to write a = a."""
    screen, claim = _Screen(problem, failure), problem.claim
    seen: set[Term] = {problem.conclusion}
    proofs = 0
    for edit in islice(
        _candidates(problem, kinds), min(_MAX_EDITS, _MAX_WORK // problem.conclusion.size + 20)
    ):
        if (found := problem.reread(_edited(claim, edit))) is None or found[1] in seen:
            continue
        form, conclusion = found
        seen.add(conclusion)
        is_idle = form.left == form.right and not _is_spelled_out(claim.left, form.left)
        if is_idle or not conclusion.free <= screen.symbols or not screen.passes(conclusion):
            continue
        repair = Repair(_text(claim, edit), edit.at, edit.kind, form, conclusion)
        if proof := confirms(problem, conclusion, offers, ledger, is_long=edit.kind is EditKind.REVERSAL):
            return replace(repair, offers=proof.offers)
        if not needs_a_proof and screen.has_a_value(conclusion) and _is_an_identity(problem, conclusion):
            return replace(repair, is_proved=False)
        if (proofs := proofs + 1) == _MAX_PROOFS:
            break
    return None


def _is_spelled_out(written: Node, read: Form) -> bool:
    """A divergence or an entropy is read as its sum, so a side that has that sum says something."""
    return (
        isinstance(read, Over | Neg)
        and not any(isinstance(part, Big) for part in written.walk())
        and any(isinstance(part, Density) for part in read.walk())
    )


def _is_an_identity(problem: Problem, conclusion: Term) -> bool:
    """An equation that a long search cannot break is hardly ever false, unlike an inequality."""
    if not problem.sides.are_equated:
        return False
    found = survey(problem.statement([], conclusion), thorough=True)
    return found.counterexample is None and found.trials >= _ENOUGH_TRIALS


def _candidates(problem: Problem, kinds: Collection[EditKind]) -> Iterator[Edit]:
    """What has no meaning here may hold by a law that is not known, so it is never edited."""
    claim = problem.claim
    closed: set[Node] = set()
    for part in problem.form.walk():
        is_expanded = isinstance(part, Order) and has_analysis(problem.conclusion)
        if (isinstance(part, Opaque) and not is_expanded) or (
            isinstance(part, Apply) and part.name in UNEXPLAINED and part.node
        ):
            closed.update(filter(None, [part.node]))
    found = edits(claim.left, claim.sign, claim.right, _names_behind(problem))
    return (edit for edit in found if edit.kind in kinds and closed.isdisjoint(edit.within))


def _names_behind(problem: Problem) -> list[Node]:
    """The value that is stated for a mean or a covariance which the step has only through a definition."""
    hidden = problem.glossary.names_behind(problem.form) - problem.form.names
    equations = (h.fact.formula for h in problem.stated if getattr(h.fact.formula, "sign", "") == "=")
    values = (
        right
        for left, right in (e.parts for e in equations)
        if isinstance(left, Moment) and left.names <= hidden
    )
    return [value.node for value in values if isinstance(value, Ref) and value.node]


def repair_of_shapes(claim: Claim, outline: Outline, options: Options, ledger: Ledger) -> Repair | None:
    """An edit after which shapes fit, and the step is confirmed."""
    kinds = (EditKind.TRANSPOSE, EditKind.ORDER, EditKind.POWER, EditKind.MISSING_NAME, EditKind.EXTRA_NAME)
    allowed = (edit for edit in edits(claim.left, claim.sign, claim.right) if edit.kind in kinds)
    attempts = 0
    for edit in islice(allowed, _MAX_RETYPINGS):
        try:
            problem = Problem(claim, outline, options, _edited(claim, edit))
            form = problem.form
            if not isinstance(form, Compare) or form.left == form.right:
                continue
            if (proof := try_to_confirm(problem, ledger).proof) and not proof.offers:
                return Repair(_text(claim, edit), edit.at, edit.kind, form, problem.conclusion)
        except (Unread, ContradictoryHypotheses):
            continue
        if (attempts := attempts + 1) == _MAX_PROOFS:
            break
    return None
