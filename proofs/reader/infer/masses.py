"""The law of a discrete variable, from a formula for P(X = k)."""

from dataclasses import replace

from proofs.reader.resolve.forms import (
    ENDLESS,
    Apply,
    Compare,
    Density,
    Distributed,
    Divide,
    Form,
    Infinity,
    Limit,
    Moment,
    Num,
    Over,
    Ref,
    Span,
    Taking,
    letter_of,
    number,
)
from proofs.reader.resolve.letters import is_capital
from proofs.reader.scope.entries import Fact, Frame
from proofs.reader.syntax.nodes import Missing


def as_a_law(fact: Fact) -> Fact | None:
    """Its one parameter is the sum of the probabilities."""
    if not isinstance(fact.formula, Compare) or fact.formula.sign != "=" or fact.frame.guards:
        return None
    mass = fact.formula.right
    if any(isinstance(part, Density | Moment) for part in mass.walk()):
        return None
    match fact.formula.left:
        case Density(_, (Taking(variable, Ref() as value),), ()):
            pass
        case Moment("E", (Apply("indicator", (Compare("=", Ref() as variable, Ref() as value),)),), ""):
            pass
        case _:
            return None
    letter = letter_of(value)
    if not letter or letter not in mass.names or variable.parts or not is_capital(variable.key.letter):
        return None
    if (span := fact.frame.ranges.get(letter) or _usual_values(mass, value)) is None:
        return None
    total: Form = Over("sum", value, Span(span.low, span.high or ENDLESS), mass)
    total = total if span.high else Limit(ENDLESS, total, Missing(), Infinity(1))
    return replace(fact, formula=Distributed(variable, "", (total,)), frame=Frame(), links=())


def _usual_values(mass: Form, value: Ref) -> Span | None:
    """C(n, k) has values from 0 to n, and 1/k! from 0 on."""
    counting = [part for part in mass.walk() if getattr(part, "name", "") in ("binom", "factorial")]
    if len(counting) != 1 or counting[0].parts[-1] != value or _is_truncated(mass):
        return None
    if len(counting[0].parts) == 2:
        return None if counting[0].parts[0].names & value.names else Span(number(0), counting[0].parts[0])
    return Span(number(0))


def _is_truncated(mass: Form) -> bool:
    """A divisor such as 7 or 1 − exp(−λ) makes up for values that are left out."""
    divisors = [part.bottom for part in mass.walk() if isinstance(part, Divide)]
    scales = [factor for factor in (mass, *getattr(mass, "factors", ())) if isinstance(factor, Divide)]
    return any(isinstance(scale.bottom, Num) for scale in scales) or any(
        hasattr(part, "terms") for divisor in divisors for part in divisor.walk()
    )
