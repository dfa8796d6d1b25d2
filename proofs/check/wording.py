"""A step's evidence as the plain text of its result."""

from proofs.decide import Decision, survey
from proofs.kernel.terms import Term
from proofs.models import Instance
from proofs.notation import Statement, to_latex, to_text
from proofs.reader.elaborate.problems import Problem
from proofs.reader.results import Counterexample, Excerpt, Written
from proofs.reader.source.tokens import Tokens


def written(formula: Term, statement: Statement) -> Written:
    return Written(to_text(formula, statement), to_latex(formula, statement))


def counterexample(problem: Problem, decision: Decision) -> Counterexample:
    """As plain as it can be made, and with only the names that the step itself has."""
    plainer = survey(decision.statement, shrink=True)
    decision = decision if plainer.counterexample is None else plainer
    assert decision.counterexample is not None
    statement, instance, failure = decision.statement, decision.counterexample, decision.failure
    origins = problem.translator.symbols.behind([statement.conclusion])
    names = {origin.declaration.name for origin in origins}
    own = Instance(
        {name: value for name, value in instance.values.items() if name in names}, instance.probabilities
    )
    values = {
        " ".join(name.split()).replace(" _", "_"): value for name, value in own.written(statement).items()
    }
    sides = (failure and failure.sides) or ("", "")
    is_reversed = problem.sides.sign in (r"\ge", ">")
    return Counterexample(values, failure.place if failure else "", *sides[:: -1 if is_reversed else 1])


def excerpt(at: Tokens, whole: Tokens) -> Excerpt | None:
    """The line where the fault starts, and its columns in that line."""
    tokens = [token for token in at or whole if token.text != " "]
    if not tokens:
        return None
    first = tokens[0]
    place, text = first.place, first.source.line(first.place.line)
    ends = [token.end for token in tokens if token.source is first.source and token.place.line == place.line]
    return Excerpt(place.line, text, place.column, min(place.column + max(ends) - first.start, len(text) + 1))
