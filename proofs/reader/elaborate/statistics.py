"""What the names of probability and statistics mean by custom: μ_X, F, Φ, M_X and the noise ε."""

import re
from collections.abc import Iterator
from dataclasses import replace

from proofs.reader.infer.glossary import Glossary
from proofs.reader.prose import circumstances
from proofs.reader.resolve.forms import (
    Add,
    Apply,
    Compare,
    Differential,
    Distributed,
    Form,
    Joined,
    Moment,
    Neg,
    Num,
    Optimum,
    Power,
    Ref,
    number,
    plain,
    times,
)
from proofs.reader.resolve.letters import core_of, is_capital

_OF_MOMENTS = {r"\mu": "mean|expect", r"\sigma": "variance|deviation"}
_PHI = r"\Phi"
_EPSILONS = (r"\epsilon", r"\varepsilon")
_OF_COUNTS, _MAX_COUNT = ("binomial", "poisson"), 6
_IN_SAMPLE = re.compile(
    r"in sample|training (point|error|input|example)|optimism|same |correlated|covariance"
)


def said_of_chance(ref: Ref, step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """Each in words, and as a formula."""
    name = ref.key.base
    if moment := moment_for(ref, step, glossary):
        yield moment
    if glossary.may_be(name, "distribution|cdf"):
        if distribution := _distribution_function(ref, step, glossary):
            yield f"{name} is the distribution function", Compare("=", ref, distribution)
        mirrored = (
            own for own in step.refs if own.key == ref.key and own.arguments == (*map(Neg, ref.arguments),)
        )
        for other in mirrored if name == _PHI and ref.key.arity == 1 and not ref.primes else ():
            if not other.primes and glossary.may_be(name, "normal|gauss"):
                words = f"{name} is the standard normal distribution function"
                yield words, Compare("=", Add((ref, other)), number(1))
    if (generating := _generating_function(ref)) and glossary.may_be(name, "generating|mgf"):
        yield f"{name} is the moment generating function", Compare("=", ref, generating)


def orders_in_events(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """The ends of a < X ≤ b are in order, and a variable with a law on the counts is a count."""
    events = [part for mean in step.walk() if isinstance(mean, Moment) for part in mean.walk()]
    for chain in (part for part in events if isinstance(part, Joined) and part.word == "and"):
        match chain.conditions:
            case (Compare("<" | r"\le", Ref() as low, middle), Compare("<" | r"\le", same, Ref() as high)):
                if middle == same and not any(is_capital(end.key.letter) for end in (low, high)):
                    yield f"{low.key.base} is at most {high.key.base}", Compare(r"\le", low, high)
    said = (fact.formula for fact in (*glossary.view.facts, *glossary.view.offers))
    for law in (own for own in said if isinstance(own, Distributed) and own.law in _OF_COUNTS):
        ends = [
            part.right.value
            for part in events
            if isinstance(part, Compare) and part.left == law.variable and isinstance(part.right, Num)
        ]
        if len(ends) > 1 and max(ends) <= _MAX_COUNT:
            last = int(max(ends))
            cases = [Compare("=", law.variable, number(count)) for count in range(last + 1)]
            beyond = Compare(r"\ge", law.variable, number(last + 1))
            yield f"{law.variable.key.base} is a count, by its law", Joined("or", (*cases, beyond))


def noises_in(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """The noise at a new point has nothing to do with an f̂ that was fitted to others."""
    refs = [part for part in glossary.parts_behind(step) if isinstance(part, Ref)]
    noises = [ref for ref in refs if ref.key.base in _EPSILONS and not ref.parts]
    fits = [ref for ref in refs if ref.key.letter.startswith(r"\hat") and ref.arguments]
    is_of_new_data = not any(_IN_SAMPLE.search(doubt.text) for doubt in glossary.view.doubts)
    is_of_new_data &= not any(
        ref.indices or glossary.any_definition(fit.key) for fit in fits for ref in fit.refs
    )
    if is_of_new_data and any(isinstance(part, Moment) for part in step.walk()):
        for noise, fit in ((noise, fit) for noise in noises for fit in fits):
            apart = times(Moment("E", (noise,)), Moment("E", (fit,)))
            words = f"{noise.key.base} is uncorrelated with {fit.key.base}"
            yield words, Compare("=", Moment("E", (times(noise, fit),)), apart)


def noises_given_inputs(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """What is said of the noise of a regression is meant whatever its inputs are."""
    if glossary.has_words(circumstances.ENDOGENOUS):
        return
    for mean in (part for part in step.walk() if isinstance(part, Moment) and part.given):
        behind = (part for operand in mean.operands for part in glossary.parts_behind(operand))
        noises = [part for part in behind if isinstance(part, Ref) and part.key.base in _EPSILONS]
        are_inputs = all(core_of(given.key.base) in ("x", "X") for given in mean.given)
        known = frozenset[str]().union(*map(glossary.names_behind, mean.given))
        for noise in (
            own for own in noises if are_inputs and own not in mean.operands and not own.names & known
        ):
            for name in dict.fromkeys(("E", mean.name if mean.name == "Var" else "E")):
                alone = Moment(name, (noise,))
                words = f"{noise.key.base} is independent of {mean.given[0].key.base}"
                yield words, Compare("=", replace(alone, given=mean.given, node=mean.node), alone)


def moment_for(ref: Ref, step: Form, glossary: Glossary) -> tuple[str, Form] | None:
    """μ_X and σ_X are the mean and the deviation of X. A bare μ is too often that of something else."""
    moments = [part for part in step.walk() if isinstance(part, Moment)]
    labels = {label.upper() for label in ref.key.labels}
    owners = [
        own for moment in moments for own in moment.refs if own.key.is_plain and {own.key.base} == labels
    ]
    if ref.key.letter not in _OF_MOMENTS or ref.parts or not owners:
        return None
    if any(moment.given or moment.law for moment in moments):
        return None
    name, owner = ref.key.base, owners[0]
    is_free = glossary.declaration(ref.key) or any(isinstance(p, Differential | Optimum) for p in step.walk())
    is_explained = any(
        name in fact.names and not fact.is_a_step for fact in (*glossary.view.facts, *glossary.view.offers)
    )
    if is_free or is_explained or not glossary.may_be(name, _OF_MOMENTS[ref.key.letter]):
        return None
    if ref.key.letter == r"\mu":
        return f"{name} is the mean of {owner.key.base}", Compare("=", Moment("E", (owner,)), ref)
    variance = Compare("=", Moment("Var", (owner,)), Power(ref, number(2)))
    return f"{name} is the standard deviation of {owner.key.base}", variance


def _distribution_function(call: Ref, step: Form, glossary: Glossary) -> Form | None:
    """P(X ≤ t), for F_X(t). A bare F is of the step's one variable, and so is Φ if that is standard."""
    means = (part for part in step.walk() if isinstance(part, Moment))
    capitals = {ref for mean in means for ref in mean.refs if is_capital(ref.key.letter)}
    owners = {plain(label) for label in call.key.labels} or capitals
    if call.key.arity != 1 or call.primes or call.indices or len(owners) != 1:
        return None
    (owner,) = owners
    said = (fact.formula for fact in (*glossary.view.facts, *glossary.view.offers))
    is_standard = Distributed(owner, "normal", (number(0), number(1))) in said
    if call.key.letter != "F" and not (call.key.base == _PHI and is_standard):
        return None
    is_alone = call.key.labels or _has_one_variable(owner, glossary) or is_standard
    event = Apply("indicator", (Compare(r"\le", owner, call.arguments[0]),))
    return Moment("E", (event,), is_a_probability=True) if is_capital(owner.key.letter) and is_alone else None


def _has_one_variable(owner: Ref, glossary: Glossary) -> bool:
    """A bare F may be that of a variable that this one is made of, or of another that the text has."""
    others = {*"XYZTUW"} - {owner.key.base}
    is_shared = any(glossary.is_called(name, "") or glossary.view.meanings.of(name) for name in others)
    return owner.key.is_plain and not glossary.any_definition(owner.key) and not is_shared


def _generating_function(call: Ref) -> Form | None:
    """E[exp(t X)], for M_X(t)."""
    labels = [*call.key.labels]
    if call.key.arity != 1 or call.primes or len(labels) != 1 or call.key.base != f"M_{{{labels[0]}}}":
        return None
    power = Apply("exp", (times(call.arguments[0], plain(labels[0])),))
    return Moment("E", (power,)) if is_capital(labels[0]) else None
