"""Giving each step that was read its verdict."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from proofs.decide import ContradictoryHypotheses, Decision, decide, needed_hypotheses
from proofs.kernel.errors import KernelError
from proofs.kernel.terms import Term
from proofs.notation import Statement, to_latex, to_text
from proofs.notation.patterns import subterms
from proofs.old_reader.reading import Reading
from proofs.old_reader.results import Counterexample, FileResult, Notice, StepResult, Written
from proofs.old_reader.steps import Step

_RECENT, _PER_SIDE = 12, 4
_CONTRADICTION = "the assumptions above it contradict each other"


def judge(file: str, reading: Reading, *, show: bool) -> FileResult:
    """With `show`, each proof is cut down to the assumptions that it needs, which takes longer."""
    clashes: dict[str, Notice] = {}
    steps = tuple(step_results(reading.steps, show=show, clashes=clashes))
    return FileResult(file, steps, (*_notices(reading), *clashes.values()))


def step_results(
    steps: Iterable[Step], *, show: bool, clashes: dict[str, Notice] | None = None
) -> Iterator[StepResult]:
    """`clashes` gathers each contradiction among the assumptions, at the first step under it."""
    known = _Proved()
    for step in steps:
        result = StepResult(*step.place, step.text, "unread", reason=step.unread, guesses=step.guesses)
        if statement := step.statement:
            result = replace(result, verdict="unknown")
            try:
                result = replace(result, reading=_written(statement.conclusion, statement))
                decision = decide(statement, known=known.useful_for(statement), refute=not step.doubt)
                result = _with_decision(result, step, decision, show)
                if result.verdict == "proved":
                    known.add(decision)
            except ContradictoryHypotheses as error:
                result = replace(result, reason=_CONTRADICTION)
                if clashes is not None:
                    clashes.setdefault(str(error), Notice(*step.place, "contradiction", reason=str(error)))
            except (KernelError, RecursionError, ArithmeticError) as error:
                result = replace(result, reason=f"it is too large to check: {error}")
        yield result


class _Proved:
    """The steps proved so far. Each new one is offered only a few, so a long document takes linear time."""

    def __init__(self) -> None:
        self._recent: deque[Decision] = deque(maxlen=_RECENT)
        self._by_side: defaultdict[Term, deque[Decision]] = defaultdict(lambda: deque(maxlen=_PER_SIDE))

    def add(self, decision: Decision) -> None:
        self._recent.append(decision)
        relation = decision.statement.conclusion
        while relation.op in ("forall", "implies", "not"):
            relation = relation.args[-1]
        for side in relation.args:
            if side.op != "number":
                self._by_side[side].append(decision)

    def useful_for(self, statement: Statement) -> list[Decision]:
        """The latest, and the earlier ones about a part of the statement."""
        parts = dict.fromkeys(subterms(statement.conclusion))
        earlier = [decision for part in parts for decision in self._by_side.get(part, ())]
        return list({id(decision): decision for decision in (*earlier[:_RECENT], *self._recent)}.values())


def _notices(reading: Reading) -> Iterator[Notice]:
    yield from (Notice(*c.place, "unread context", c.text, c.reason) for c in reading.unread_context)
    yield from (Notice(*place, "skipped") for place in reading.skipped)
    yield from (Notice(*remark.place, "remark", reason=remark.message) for remark in reading.remarks)


def _written(formula: Term, statement: Statement) -> Written:
    return Written(to_text(formula, statement), to_latex(formula, statement))


def _with_decision(result: StepResult, step: Step, decision: Decision, show: bool) -> StepResult:
    statement = decision.statement
    used = needed_hypotheses(decision) if show and decision.theorem else decision.used
    result = replace(
        result,
        verdict="conditional" if decision and step.guesses else decision.verdict,
        reason=decision.note,
        conditions=tuple(_written(condition, statement) for condition in decision.conditions),
        assumptions=tuple(_written(hypothesis, statement) for hypothesis in used),
        trials=decision.trials,
    )
    if decision.counterexample is None:
        return result
    failure = decision.failure
    sides = (failure and failure.sides) or ("", "")
    values = {name.strip(): value for name, value in decision.counterexample.written(statement).items()}
    example = Counterexample(
        values, failure.place if failure else "", *sides[:: -1 if step.is_reversed else 1]
    )
    result = replace(result, counterexample=example)
    if decision.verdict == "refuted":
        is_rounded = not values and re.search(r"= -?\d*\.\d+$", step.text)
        return (
            replace(result, reason=r"decimals are exact: if it is rounded, write \approx")
            if is_rounded
            else result
        )
    return replace(result, reason=f"not refuted, because {step.doubt}", advice=step.advice)
