"""Checking entries of the catalogue. Whatever goes wrong is a problem in that entry's result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from string import ascii_uppercase

from proofs import models
from proofs.catalogue.answers import Answer
from proofs.catalogue.claim import Citable, Claim, Values, Variant
from proofs.catalogue.course import Entry
from proofs.catalogue.disproof import denial
from proofs.catalogue.errors import described
from proofs.catalogue.results import AnswerResult, ClaimResult, Numeric, Rejection, Result, WrittenProof
from proofs.catalogue.second_opinion import second_opinion
from proofs.decide import certify
from proofs.decide.decision import PERHAPS_VACUOUS
from proofs.decide.satisfiability import is_satisfiable
from proofs.kernel import oracle
from proofs.kernel import theorem as kernel
from proofs.notation import Statement
from proofs.notation.printing import to_text
from proofs.tactics import ProofError

# Tests a claim on running code. None means that the claim is about no algorithm.
NumericCheck = Callable[[Claim], Numeric | None]


def check_entries(
    entries: Sequence[Entry],
    *,
    replay: bool = False,
    compute: bool = True,
    numeric: NumericCheck | None = None,
) -> Iterator[Result]:
    """Without `compute`, the answers that run an algorithm are skipped."""
    if replay:
        for entry in entries:
            if isinstance(entry, Claim):
                with suppress(Exception):  # its own check reports it
                    entry.theorem  # noqa: B018
        # A replay asks z3 again, rather than reading back what it said while proving.
        oracle.solve.cache_clear()
    for entry in entries:
        yield _check_claim(entry, replay, numeric) if isinstance(entry, Claim) else _work_out(entry, compute)


def check_entry(entry: Entry, *, replay: bool = False) -> Result:
    """Check a `claim`: its proof, its example, its false variants and sympy's opinion.

    The result has a `verdict`, which is "proved" or "failed", and the `problems`. With `replay`, every
    rule of the proof is applied again.
    """
    if not isinstance(entry, Entry):
        raise TypeError(f"expected a claim, but got {entry!r}; `verify` checks a theorem or a statement")
    return next(check_entries([entry], replay=replay))


@contextmanager
def _noting(problems: list[str], what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        problems.append(f"{what}: {described(error)}")


def _work_out(answer: Answer, compute: bool) -> AnswerResult:
    result = AnswerResult(answer.id, answer.sources, answer.title, answer.kind)
    if answer.kind == "computed" and not compute:
        return replace(result, verdict="skipped")
    problems: list[str] = []
    with _noting(problems, "it could not be worked out"):
        result = replace(result, working=(working := answer.work()))
        problems += [f"not confirmed: {c.name}" for c in working.confirmations if not c.held]
    return replace(result, verdict="failed", problems=tuple(problems)) if problems else result


def _check_claim(claim: Claim, replay: bool, numeric: NumericCheck | None) -> ClaimResult:
    result = ClaimResult(claim.id, claim.sources, claim.title)
    problems: list[str] = []
    with _noting(problems, "it could not be stated"):
        outline, statement = claim.outline, claim.statement
    if problems:
        return replace(result, problems=tuple(problems))

    unproved = WrittenProof(claim.id, claim.title, claim.description, statement, idea=claim.idea)
    result = replace(result, proof=unproved, departures=outline.departures)
    with _noting(problems, "the proof fails"):
        result = _with_proof(result, claim, replay)
    with _noting(problems, "the example fails"):
        if outline.example is not None:
            result = replace(result, example=_example(statement, outline.example))
        elif not is_satisfiable(statement):
            result = replace(result, note=PERHAPS_VACUOUS)

    twins, loose = (tuple(_reject(v, statement, replay) for v in vs) for vs in (outline.twins, outline.loose))
    result = replace(result, twins=twins, loose=loose)
    problems += [f"not refuted: {r.description}: {r.detail}" for r in (*twins, *loose) if r.by is None]

    if outline.small_cases:
        with _noting(problems, "sympy fails"):
            result = replace(result, sympy=(opinion := second_opinion(statement, outline.small_cases)))
            if opinion.verdict != "agrees":
                finding = "disagrees" if opinion.verdict == "disagrees" else "cannot derive it"
                problems.append(f"sympy {finding}: {opinion.detail}")
    if numeric:
        with _noting(problems, "the numeric trials fail"):
            result = replace(result, numeric=numeric(claim))
            if result.numeric and not result.numeric.passed:
                problems.append(f"the numeric trials fail: {result.numeric.detail}")
    return replace(result, problems=tuple(problems))


def _with_proof(result: ClaimResult, claim: Claim, replay: bool) -> ClaimResult:
    certify(claim.statement, claim.theorem, claim.definedness, replay=replay)
    used = list(dict.fromkeys(_used_by(claim)))
    lemmas = [lemma for lemma in used if not isinstance(lemma, Claim)]
    names = {lemma: f"Lemma {_letters(number)}" for number, lemma in enumerate(lemmas)}
    names |= {other: other.id for other in (claim, *used) if isinstance(other, Claim)}
    return replace(
        result,
        proof=_written(claim, names),
        certified=True,
        replayed=replay,
        axioms=kernel.axioms_used(claim.theorem),
        lemmas=tuple(_written(lemma, names) for lemma in lemmas),
        cites=tuple(other.id for other in used if isinstance(other, Claim)),
    )


def _letters(number: int) -> str:
    """Courses number their own lemmas."""
    rounds, letter = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[letter] * (rounds + 1)


def _written(lemma: Citable, names: Mapping[Citable, str]) -> WrittenProof:
    steps = tuple(
        replace(step, cites=tuple(dict.fromkeys(names[other] for other in cited)))
        for step, cited in zip(lemma.steps, lemma.cited_by_step, strict=False)
    )
    return WrittenProof(names[lemma], lemma.title, lemma.description, lemma.written, steps, lemma.idea)


def _used_by(lemma: Citable) -> Iterator[Citable]:
    """A lemma comes before those that it needs. Another claim is cited, and not opened."""
    for cited in lemma.citations():
        yield cited
        if not isinstance(cited, Claim):
            yield from _used_by(cited)


def _instance(statement: Statement, values: Values | models.Instance) -> models.Instance:
    return models.complete(
        statement, values if isinstance(values, models.Instance) else models.Instance(values)
    )


def _example(statement: Statement, values: Values) -> dict[str, str]:
    instance = _instance(statement, values)
    outcome = models.check(statement, instance)
    # A conclusion about infinitely many things may be past evaluating, but the hypotheses must not be.
    hypotheses_hold = outcome.status == "undecided" and outcome.formula is statement.conclusion
    if outcome.status != "holds" and not hypotheses_hold:
        raise ValueError(str(outcome))
    return instance.written(statement)


def _reject(variant: Variant, original: Statement, replay: bool) -> Rejection:
    statement = original
    try:
        statement = variant.of(original)
        if variant.disproof is not None:
            _require_disproof(statement, variant.disproof.theorem(statement), replay)
            values = {name: str(value) for name, value in variant.disproof.values.items()}
            return Rejection(variant.description, statement, "disproof", values, "the kernel proves it false")
        if variant.counterexample is not None:
            instance = _instance(statement, variant.counterexample)
        elif (found := models.find_counterexample(statement, thorough=True).instance) is not None:
            instance = found
        else:
            raise ValueError("no counterexample was found")
        outcome = models.check(statement, instance)
        if outcome.status != "fails" or outcome.failure is None:
            raise ValueError(f"at its counterexample, the check gives {outcome}")
        values, detail = instance.written(statement), _described(outcome.failure, statement)
        return Rejection(variant.description, statement, "counterexample", values, detail)
    except Exception as error:
        return Rejection(variant.description, statement, None, detail=described(error))


def _described(failure: models.Failure, statement: Statement) -> str:
    """In the statement's own notation."""
    return str(failure).replace(repr(failure.part), to_text(failure.part, statement))


def _require_disproof(statement: Statement, theorem: kernel.Theorem, replay: bool) -> None:
    if (
        type(theorem) is not kernel.Theorem
        or theorem.hypotheses
        or theorem.conclusion is not denial(statement)
    ):
        raise ProofError(f"its disproof shows something else: {theorem!r}")
    if replay:
        kernel.replay(theorem)
