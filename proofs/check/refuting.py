"""Whether values that break a step as it was read also break it as it was meant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from proofs.check.confirming import confirms
from proofs.check.ledger import Ledger
from proofs.decide import ContradictoryHypotheses, Decision, survey
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import Term
from proofs.notation import Eq, to_latex
from proofs.notation.arrays import Array
from proofs.notation.patterns import subterms
from proofs.reader.elaborate.problems import Hypothesis, Problem
from proofs.reader.elaborate.symbols import Origin
from proofs.reader.resolve.letters import INDEX_LETTERS, ONES
from proofs.reader.scope.entries import Basis, Definition, Doubt, Fact, Worry

_MAX_REMEDIES = 4
_NOT_MET = "no values were found that also meet the premises and the unsettled steps around it"


def tied_facts(problem: Problem, ledger: Ledger) -> tuple[list[Fact], frozenset[str]]:
    """All that was said, firmly or not, of the names that are tied to the step's, and those names."""
    glossary = problem.glossary
    names = glossary.names_behind(problem.form).union(*map(glossary.names_behind, problem.claim.frame.guards))
    names = _with_those_made_of(problem, names)
    pending = [*problem.claim.view.facts, *filter(ledger.is_news, problem.everything_said())]
    pending += [
        said for said in problem.claim.afterthoughts if isinstance(said, Fact) and ledger.status(said) is None
    ]
    found: dict[Fact, None] = {}

    def behind(fact: Fact) -> frozenset[str]:
        return fact.names | glossary.names_behind(fact.formula)

    while near := [fact for fact in pending if fact not in found and behind(fact) & names]:
        found |= dict.fromkeys(near)
        names = names.union(*map(behind, near))
    declarations = (m for name in names for m in problem.claim.view.meanings.of(name))
    return [*found], names.union(*(declaration.names for declaration in declarations))


def _with_those_made_of(problem: Problem, names: frozenset[str]) -> frozenset[str]:
    """After "let t = b", words that restrict t restrict b."""
    view = problem.claim.view
    restricted = (d.names for d in view.doubts if d.worry is Worry.RESTRICTED and not d.is_faint)
    others = frozenset[str]().union(*restricted) - names
    made = (m for name in others for m in view.meanings.of(name) if isinstance(m, Definition))
    return names.union(m.head.key.base for m in made if problem.glossary.names_behind(m.value) & names)


def doubts_on(problem: Problem, names: frozenset[str]) -> list[Doubt]:
    return [d for d in problem.doubts() if d.worry > Worry.TALK and (not d.names or d.names & names)]


def refutation(problem: Problem, ledger: Ledger, failure: Decision) -> Decision | str:
    """A counterexample that meets all that the text says, or why there is none that counts."""
    if problem.claim.cautions:
        return problem.claim.cautions[0].value
    facts, names = tied_facts(problem, ledger)
    hypotheses = [problem.hypothesis(fact, at_every_index=True) for fact in facts]
    if reason := next(_reasons(problem, hypotheses, names), None):
        return reason
    found = failure_under(problem, hypotheses, failure)
    return found if found is not None else _NOT_MET


def failure_under(problem: Problem, hypotheses: Sequence[Hypothesis], failure: Decision) -> Decision | None:
    statement = problem.statement(hypotheses)
    if set(statement.hypotheses) <= set(failure.statement.hypotheses):
        return failure
    with suppress(ContradictoryHypotheses):
        if (decision := survey(statement, shrink=True)).counterexample is not None:
            return decision
        if (decision := survey(statement, shrink=True, thorough=True)).counterexample is not None:
            return decision
    return None


def origins_under(problem: Problem, hypotheses: Sequence[Hypothesis]) -> list[Origin]:
    formulas = (formula for hypothesis in hypotheses for formula in hypothesis.formulas)
    return problem.translator.symbols.behind([problem.conclusion, *problem.guards, *formulas])


def _reasons(problem: Problem, hypotheses: Sequence[Hypothesis], names: frozenset[str]) -> Iterator[str]:
    origins, known = origins_under(problem, hypotheses), spoken_of(problem)
    yield from (f"no meaning is known for {origin.notation}" for origin in origins if origin.notation)
    forced = (origin for origin in origins if origin.is_forced and origin.key)
    if any(o.guess for o in origins) or any(
        o.key.base not in known or _may_be_whole(o) for o in forced if o.key
    ):
        yield "the types of its names are inferred"
    unsure = problem.translator.typing.perhaps_whole
    yield from (f"{o.key.base} may be a whole number" for o in origins if o.key and o.key in unsure)
    for trace in (problem.trace, *(hypothesis.trace for hypothesis in hypotheses)):
        yield from trace.doubts
        yield from (f"it was taken that {reading}" for reading in trace.readings)
    for hypothesis in (h for h in hypotheses if h.trace.unranged):
        yield f"the range of {hypothesis.trace.unranged} on line {hypothesis.fact.place.line} is not given"
    yield from (f"line {h.fact.place.line} was not read" for h in hypotheses if not h.is_read)
    for doubt in doubts_on(problem, names - {*ONES}):
        about = min(doubt.names & names, default="its names")
        may = "restrict" if doubt.worry <= Worry.RESTRICTED else "change the meaning of"
        yield f"the words on line {doubt.place.line} may {may} {about}"
    if problem.claim.view.is_partial:
        yield "more was said of its names than was read"


def _may_be_whole(origin: Origin) -> bool:
    """A bound makes n a number, but does not say that it may be a fraction."""
    is_real = origin.declaration.symbol.sort is REAL
    return is_real and origin.key is not None and origin.key.base in INDEX_LETTERS - {"L", "s", "t"}


def spoken_of(problem: Problem) -> set[str]:
    """A name that comes out of nowhere has a meaning that the reader is expected to know."""
    view = problem.claim.view
    meanings = (meaning for base in view.meanings.by_base for meaning in view.meanings.of(base))
    premises = (offer for offer in view.offers if offer.basis is not Basis.STEP)
    return {name for entry in (*view.facts, *premises, *meanings) for name in entry.names}


def remedy(problem: Problem, ledger: Ledger) -> str:
    """A simple assumption under which a false step holds."""
    statement = problem.statement()
    for words, assumption in [*_simple_assumptions(problem)][:_MAX_REMEDIES]:
        fact = problem.claim.fact
        assert fact is not None
        offer = Hypothesis(fact, (assumption,), problem.trace)
        if (
            proof := confirms(problem, problem.conclusion, [offer], ledger)
        ) and not proof.decision.conditions:
            return f"it holds if {words or f'${to_latex(assumption, statement)}$'}"
    return ""


def _simple_assumptions(problem: Problem) -> Iterator[tuple[str, Term]]:
    is_about_signs = any(
        part.op in ("abs", "sqrt", "max", "min", "le", "lt") for part in subterms(problem.conclusion)
    )
    for origin in problem.translator.symbols.behind([problem.conclusion]):
        declaration = origin.declaration
        spans = [span for span in declaration.ranges if span]
        if declaration.axes == len(declaration.ranges) == len(spans) == 2 and spans[0] == spans[1]:
            matrix = Array((spans[0][1],) * 2, declaration.symbol)
            yield f"${declaration.name.strip()}$ is symmetric", Eq(matrix, matrix.T)
        elif declaration.symbol.sort is REAL and is_about_signs:
            yield "", declaration.symbol >= 0


def talk_around(problem: Problem, *, is_a_plain_slip: bool) -> Doubt | None:
    """Prose that was not understood, if the step could be a consequence of what it says.

    A later link of a chain is algebra. So, unless the words are next to it, is an equation of one number.
    """
    claim, conclusion = problem.claim, problem.conclusion
    since = _introduced_at(problem)
    talk = [doubt for doubt in problem.doubts() if doubt.worry is Worry.TALK and doubt.sentence >= since]
    if not talk or (claim.before and not claim.has_a_note):
        return None
    has_kinks = any(part.op in ("abs", "sqrt", "max", "min", "log", "floor") for part in subterms(conclusion))
    is_of_one_number = [symbol.sort for symbol in conclusion.free] in ([], [REAL])
    is_an_identity = is_of_one_number and conclusion.op == "eq" and not has_kinks
    if beside := [doubt for doubt in talk if 0 <= claim.sentence - doubt.sentence <= 1]:
        return None if is_a_plain_slip and conclusion.free and not has_matrices(problem) else beside[0]
    return None if is_a_plain_slip or is_an_identity else talk[0]


def has_matrices(problem: Problem) -> bool:
    """Words can say much of a matrix that would make one power of it as good as another."""
    return any(
        origin.declaration.axes > 1 for origin in problem.translator.symbols.behind([problem.conclusion])
    )


def _introduced_at(problem: Problem) -> int:
    """Talk from before any of the step's names was declared is not about them."""
    declarations = [problem.glossary.declaration(ref.key) for ref in problem.form.refs]
    return min((declaration.sentence if declaration else -1 for declaration in declarations), default=-1)
