"""A step that fails, where only a noun or words that restrict nothing keep it from being refuted."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofs.check import gates
from proofs.check.computations import is_hardly_ever_true
from proofs.check.confirming import Attempts
from proofs.check.ledger import Ledger, Status
from proofs.check.refuting import doubts_on, failure_under, origins_under, spoken_of, tied_facts
from proofs.kernel.sorts import INT, REAL
from proofs.reader.elaborate.problems import Problem
from proofs.reader.elaborate.symbols import Origin
from proofs.reader.infer.glossary import has_hidden_dependence
from proofs.reader.prose.cues import any_of
from proofs.reader.prose.phrases import ASSERTED_RESTRICTION, ASSUMES, RESTRICTING, TYING
from proofs.reader.resolve.forms import Moment
from proofs.reader.resolve.letters import ONES
from proofs.reader.scope.entries import Definition, Doubt, Worry
from proofs.reader.scope.outline import Caution

_SLIGHT = (Caution.ELLIPSIS, Caution.HEDGED)
_OF_CHANCE = any_of(
    r"""(strictly )?positive (joint )?(distributions?|probabilit\S+|model|everywhere) | same finite set |
    (probabilities|both)( below)? are (strictly )?positive |
    (a|any|joint|another) distributions?(?= on| over| §) |
    no independence"""
)
_NEAR = 12  # sentences


@dataclass(frozen=True)
class _Bound:
    """What may bound a name, but is unlikely to tie it to others."""

    source: object


def is_unexplained(attempts: Attempts, ledger: Ledger) -> bool:
    """Most words bound a name at most. That explains nothing of an equation which is hardly ever true."""
    is_only_bounded = False
    for explanation in explanations(attempts, ledger):
        if not isinstance(explanation, _Bound):
            return False
        is_only_bounded = True
    return not is_only_bounded or is_hardly_ever_true(attempts)


def explanations(attempts: Attempts, ledger: Ledger) -> Iterator[object]:
    """What may make the step true after all."""
    problem, failure = attempts.problem, attempts.failure
    assert failure is not None
    for caution in (caution for caution in problem.claim.cautions if caution not in _SLIGHT):
        yield _Bound(caution) if caution is Caution.CONDITION else caution
    has_a_number = any(not side.names for side in problem.form.parts)
    if (
        has_a_number
        and any(isinstance(part, Moment) for part in problem.form.walk())
        and not problem.is_declared
    ):
        yield "a story may give its variables their laws"
    if has_a_number and not problem.sides.are_equated and not problem.is_declared:
        yield "the signs of its names may go without saying"
    if problem.translator.marginals and not problem.sides.are_equated:
        yield "the marginals of one joint bound each other"
    if not gates.could_be_a_slip(problem, attempts.offers) or gates.may_follow_from_a_noun(problem):
        yield "its form"
    if not any(0 <= problem.claim.sentence - sentence <= _NEAR for sentence in ledger.explained):
        reason = "nothing shows that the text around it was read well"
        yield _Bound(reason) if problem.is_declared else reason
    if problem.claim.view.is_partial:
        yield "facts past the limit"
    facts, names = tied_facts(problem, ledger)
    facts = [fact for fact in facts if ledger.status(fact) is not Status.CONFIRMED]
    hypotheses = [problem.hypothesis(fact, at_every_index=True) for fact in facts]
    yield from (h.fact.text for h in hypotheses if not h.is_read or (h.trace.unranged and not h.formulas))
    yield from (origin.notation for origin in origins_under(problem, hypotheses) if origin.notation)
    drawn = (part.under for part in problem.form.walk() if isinstance(part, Moment) and r"\sim" in part.law)
    heard = (fact.names for fact in problem.claim.view.hearsay if not fact.is_a_step)
    known = spoken_of(problem).union(problem.translator.varying, *drawn, *heard)
    for origin in (o for o in origins_under(problem, []) if _is_a_stranger(problem, o, known)):
        yield _Bound(origin.key) if origin.declaration.symbol.sort is REAL and origin.key else origin
    for trace in (problem.trace, *(hypothesis.trace for hypothesis in hypotheses)):
        yield from (doubt for doubt, is_slight in trace.doubts.items() if not is_slight)
    for doubt in doubts_on(problem, names - {*ONES}):
        if _says_much(problem, doubt, names) and not _is_about_its_formula(problem, doubt, ledger):
            may_tie = doubt.is_foreign or doubt.worry > Worry.RESTRICTED or TYING.search(doubt.text)
            yield doubt.text if may_tie or not doubt.text else _Bound(doubt.text)
    if Caution.CONDITION in problem.claim.cautions:
        own = (doubt.text for doubt in problem.doubts() if doubt.sentence == problem.claim.sentence)
        yield from filter(TYING.search, own)
    if failure_under(problem, hypotheses, failure) is None:
        yield "the premises"


def _is_a_stranger(problem: Problem, origin: Origin, known: set[str]) -> bool:
    """An index is none, nor is a name that the text has introduced, though without a set."""
    if origin.is_fixed or not (origin.guess or origin.is_forced):
        return False
    if origin.key is None or origin.key in problem.translator.typing.doubtful:
        return True
    if origin.key.arity:
        return not any(key.arity for key in problem.claim.view.meanings.keys(origin.key.base))
    return origin.key.base not in known and origin.declaration.symbol.sort is not INT


def _is_only_of_chance(problem: Problem, doubt: Doubt) -> bool:
    """ "A positive distribution" says nothing that values for probabilities do not meet."""
    has_chances = problem.translator.marginals or any(isinstance(p, Moment) for p in problem.form.walk())
    rest, count = _OF_CHANCE.subn("", doubt.text)
    is_all_said = count > 0 and not RESTRICTING.search(rest)
    return bool(has_chances) and is_all_said and doubt.worry <= Worry.RESTRICTED and not doubt.is_foreign


def _says_much(problem: Problem, doubt: Doubt, names: frozenset[str]) -> bool:
    has_nothing_to_restrict = not names and not problem.conclusion.free and problem.claim.before is not None
    if (
        has_nothing_to_restrict
        and doubt.worry is Worry.RESTRICTED
        and doubt.sentence != problem.claim.sentence
    ):
        return doubt.is_foreign
    if _is_only_of_chance(problem, doubt):
        return False
    if not doubt.names and doubt.worry is Worry.RESTRICTED and not doubt.is_faint:
        is_about_others = bool(doubt.beside) and doubt.beside.isdisjoint(names)
        return doubt.is_foreign or (not is_about_others and bool(ASSERTED_RESTRICTION.search(doubt.text)))
    if doubt.worry is Worry.DEPENDENT:
        return has_hidden_dependence(problem.form)
    return doubt.worry > Worry.NAMED and not doubt.is_faint


def _is_about_its_formula(problem: Problem, doubt: Doubt, ledger: Ledger) -> bool:
    """Whether the words stand beside a step that holds without them, or describe what they define."""
    claim = problem.claim
    if doubt.worry > Worry.TIED or doubt.is_foreign:
        return False
    if doubt.sentence == claim.sentence:  # a note beside another row
        return (
            not doubt.names and claim.before is not None and claim.before.has_a_note and not claim.has_a_note
        )
    if not doubt.names and gates.has_its_model(problem) and "independen" in doubt.text:
        return True
    if doubt.sentence in ledger.explained and not ASSUMES.search(doubt.text):
        return True
    meanings = problem.claim.view.meanings
    defined = {
        base
        for base in doubt.names or doubt.beside
        if any(isinstance(m, Definition) and m.sentence == doubt.sentence for m in meanings.of(base))
    }
    return bool(defined) and (defined == doubt.names or (not doubt.names and len(doubt.beside) <= 5))
