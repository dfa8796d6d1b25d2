"""What a proof may lean on besides what is stated: premises, lapsed assumptions, earlier steps, customs."""

from collections.abc import Sequence
from dataclasses import replace

from proofs.check.ledger import Ledger, Status
from proofs.kernel.build import TRUE
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.reader.elaborate.problems import Hypothesis, Problem
from proofs.reader.elaborate.translator import Trace
from proofs.reader.resolve.forms import Compare, is_a_symmetry
from proofs.reader.scope.entries import Basis, Fact

_MAX_OFFERS = 6
_NEAR = 2  # sentences


def offers_for(problem: Problem, ledger: Ledger) -> list[Hypothesis]:
    """The premises, lapsed assumptions and unsettled steps that shared symbols link to the step."""
    facts = [
        fact
        for fact in (*problem.offered, *problem.held_back)
        if ledger.is_usable(fact, problem.claim.serial) and _is_in_reach(problem, fact)
        if not _is_a_broken_link(problem, fact, ledger)
    ]
    candidates = [*map(problem.iterated, facts), *problem.widened()]
    candidates = [
        offer for offer in candidates if any(normalise(formula) is not TRUE for formula in offer.formulas)
    ]
    symbols = _subjects(problem.conclusion).union(*(_subjects(f) for h in problem.stated for f in h.formulas))
    chosen: list[Hypothesis] = []
    for _ in range(2):
        near = [o for o in candidates if o not in chosen and any(_subjects(f) & symbols for f in o.formulas)]
        chosen += near
        symbols = symbols.union(*(_subjects(formula) for offer in near for formula in offer.formulas))
    displayed, inline = (
        [o for o in chosen if o.fact.is_displayed is wanted][:_MAX_OFFERS] for wanted in (True, False)
    )
    return [
        *(offer for offer in chosen if offer in displayed or offer in inline),
        *as_one(problem.customs()),
    ]


def properties_among(offers: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Symmetries and customs, of which a step often needs several and each alone settles nothing."""
    return [offer for offer in offers if offer.is_a_custom or is_a_symmetry(offer.fact.formula)]


def as_one(customs: list[Hypothesis]) -> list[Hypothesis]:
    if not customs:
        return []
    readings = {reading: None for custom in customs for reading in custom.trace.readings}
    formulas = tuple(formula for custom in customs for formula in custom.formulas)
    return [replace(customs[0], formulas=formulas, trace=Trace(readings=readings))]


def _subjects(formula: Term) -> frozenset[Term]:
    return frozenset(symbol for symbol in formula.free if symbol.sort is not INT) or formula.free


def _is_a_broken_link(problem: Problem, fact: Fact, ledger: Ledger) -> bool:
    """A link that only rearranges its names needs none before it. One that fails could force them to be 0."""
    claim, (left, right) = problem.claim, problem.form.parts
    is_of_its_chain = claim.before is not None and fact in (claim.before.fact, claim.before.summary)
    return is_of_its_chain and ledger.status(fact) is Status.DIFFERS and left.names == right.names


def _is_in_reach(problem: Problem, fact: Fact) -> bool:
    """A value from an example is only put in: were it on both sides, a slip could vanish at that value."""
    if not fact.is_special or not isinstance(problem.form, Compare):
        return True
    if is_near(problem, fact) and fact.talk_since < 5:
        return True
    if problem.form.sign != "=" and not fact.is_a_step:
        return False
    names = [problem.glossary.names_behind(side) for side in (problem.form.left, problem.form.right)]
    return not fact.names or not all(fact.names <= side for side in names)


def is_near(problem: Problem, fact: Fact) -> bool:
    own = problem.claim.fact
    return own is not None and abs(own.sentence - fact.sentence) <= _NEAR - (fact.basis is not Basis.STATED)


def is_the_row_above(problem: Problem, fact: Fact) -> bool:
    """Whether it is an earlier relation of the same display, as when an equation is being solved."""
    claim = problem.claim
    return (
        claim.is_displayed and claim.before is None and fact.is_displayed and fact.sentence == claim.sentence
    )


def row_above(problem: Problem, ledger: Ledger) -> list[Hypothesis]:
    """That one offer, if the step has it."""
    return [offer for offer in offers_for(problem, ledger)[:1] if is_the_row_above(problem, offer.fact)]
