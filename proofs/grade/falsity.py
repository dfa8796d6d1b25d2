"""Whether a step that the checker would not refute in a stranger's notes is false in an answer.

In notes, words that were not understood may restrict a name, and an inferred type may be mistaken.
In an answer, the problem has fixed the names, and its goals show how they are meant.
"""

from collections.abc import Sequence

from proofs.check.confirming import try_to_confirm
from proofs.check.decimals import may_be_rounded
from proofs.check.refuting import doubts_on, failure_under, origins_under, tied_facts
from proofs.check.wording import counterexample
from proofs.grade.passages import MATHS
from proofs.grade.working import Working
from proofs.kernel.sorts import REAL
from proofs.reader.elaborate.problems import Problem
from proofs.reader.elaborate.symbols import Origin
from proofs.reader.limits import Unread
from proofs.reader.prose import cues
from proofs.reader.resolve.forms import Form
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.results import StepResult
from proofs.reader.scope.entries import Fact, Worry
from proofs.reader.scope.outline import Caution, Claim, Role

_HYPOTHETICAL = cues.any_of(
    r"""if | when | whenever | provided | assum\S+ | suppos\S+ | cases? | wlog | without loss | otherwise |
    contradiction | induction | example | instance | special | normali[sz]ed | cent(e|re)\S*d"""
)
_OF_AN_OPTIMUM = cues.any_of(r"m(in|ax)im\S+ | optim\S+ | stationary | critical | solv\S+ | to zero")
_POSITS = cues.any_of(
    rf"(let|defin\S+|tak\S+|choos\S+|pick\S*|set\S*|put\S*|fix\S*|consider|with|where|for|at|such that)"
    rf" {MATHS}"
)
_SLIGHT = {Caution.PREMISE, Caution.DEFINITION}
_OPEN_ENDED = {Ambiguity.ESCAPE, Ambiguity.BRACES, Ambiguity.PAIRS}
_OFTEN_WHOLE = frozenset("dijkmnKMNT")


def is_false(working: Working, claim: Claim, result: StepResult) -> bool:
    if (
        not result.counterexample
        or {*claim.cautions} - _SLIGHT
        or not _is_plainly_meant(working, claim, result)
    ):
        return False
    if claim.role is Role.SOLUTION and not result.offered_repair:
        return False  # it may be one solution of several
    step = working.step(claim)
    if not step or any(side.in_full.names - working.names - INDEX_LETTERS for side in step.sides):
        return False  # words may say what the student's own names are
    try:
        problem = Problem(claim, working.outline, working.judge.options)
    except Unread:
        return False
    ledger = working.judge.ledger
    attempts = try_to_confirm(problem, ledger)
    failure = attempts.failure
    if failure is None or may_be_rounded(problem, failure) or problem.ambiguities & _OPEN_ENDED:
        return False
    facts, names = tied_facts(problem, ledger)
    # Later lines may well carry the slip on, and so leave no values that break it.
    facts = [
        fact for fact in facts if fact.serial < claim.serial or not (fact.is_a_step or fact is claim.fact)
    ]
    hypotheses = [problem.hypothesis(fact, at_every_index=True) for fact in facts]
    found = failure_under(problem, hypotheses, failure)
    if found is None or claim.view.is_partial:
        return False
    values = counterexample(problem, found).values
    whole = {name for name, value in values.items() if value.isdecimal() and claim.sign.text == "="}
    traces = [problem.trace, *(hypothesis.trace for hypothesis in hypotheses)]
    # With one outcome, all random values are independent.
    is_constant = values.get("probabilities") == "(1)"
    doubts = {doubt for t in traces for doubt, is_mild in t.doubts.items() if not (is_mild and is_constant)}
    readings = {reading for trace in traces for reading in trace.readings}
    is_ranged = not any(hypothesis.trace.unranged for hypothesis in hypotheses)
    return (
        all(_is_settled(working, origin, whole) for origin in origins_under(problem, hypotheses))
        and all(hypothesis.is_read for hypothesis in hypotheses)
        and (is_ranged or _is_about_one_round(working, problem, facts))
        and readings <= working.guesses
        and doubts <= (working.guesses if result.suspect else set())
        and all(
            doubt.worry <= Worry.RESTRICTED and (working.is_own(doubt.place) or working.problem.is_read)
            for doubt in doubts_on(problem, names)
        )
    )


def _is_about_one_round(working: Working, problem: Problem, facts: Sequence[Fact]) -> bool:
    """Whether all is at the goals' own indices, as t and t + 1 are. Then other rounds add nothing."""
    posed = {index for goal in working.goals.values() if goal.fact for index in _indices(goal.fact.formula)}
    used = {index for form in (problem.form, *(fact.formula for fact in facts)) for index in _indices(form)}
    return used <= posed and all(index.names for index in used)


def _indices(form: Form) -> list[Form]:
    return [index for ref in form.refs for index in ref.indices]


def _is_settled(working: Working, origin: Origin, whole: set[str]) -> bool:
    """Whether a symbol is one of the problem's, with its type there. The names `whole` have such values."""
    if origin.notation or (origin.guess and origin.guess not in working.guesses):
        return False
    if origin.key is None or not (origin.guess or origin.is_forced):
        return True
    is_real = origin.declaration.symbol.sort is REAL
    return not (is_real and origin.key.base in _OFTEN_WHOLE - whole) and (
        origin.key.base in working.names or not is_real
    )


def _is_plainly_meant(working: Working, claim: Claim, result: StepResult) -> bool:
    """Whether no words up to it, within its part, may put it under a condition or deny it."""
    wording = working.wording(claim.place)
    is_a_slip_of_the_pen = bool(result.offered_repair) and Caution.PREMISE not in claim.cautions
    for own in working.answer.own:
        words = own.passage.words.replace(",", " ,").replace(".", " ").replace(":", " :")
        if own.part == wording.part and (_HYPOTHETICAL.search(words) or not cues.is_english(words)):
            return False
        if own.part == wording.part and _OF_AN_OPTIMUM.search(words) and not is_a_slip_of_the_pen:
            return False
        if own.passage is wording.passage:
            return claim.role is not Role.PREMISE or (claim.is_displayed and not _POSITS.search(words))
    return False
