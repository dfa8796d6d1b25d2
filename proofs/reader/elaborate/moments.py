"""Expectations, variances and covariances."""

from collections.abc import Callable
from dataclasses import replace

from proofs.kernel.binding import bind
from proofs.kernel.sorts import INT, OUTCOME
from proofs.kernel.terms import Term
from proofs.reader.elaborate.conditioning import conditional_mean, note_towers
from proofs.reader.elaborate.laws import mean_by_law
from proofs.reader.elaborate.symbols import THE_OUTCOME
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import meaningless
from proofs.reader.elaborate.values import (
    Value,
    added,
    any_entry,
    is_matrix,
    linear,
    multiplied,
    transposed,
    within_limits,
)
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Compare, Moment, Ref
from proofs.reader.resolve.functions import CONDITIONAL
from proofs.reader.resolve.letters import is_set_letter
from proofs.reader.scope.entries import Worry


def moment(t: Translator, form: Moment, env: Env) -> Value:
    if t.is_of_values:
        raise Unread("a mean is not read beside densities")
    operands = [t.value(operand, replace(env, is_in_a_moment=True)) for operand in form.operands]
    origins = t.symbols.behind(map(any_entry, operands))
    random = [
        origin for origin in origins if OUTCOME in getattr(origin.declaration.symbol.sort, "parameters", ())
    ]
    stated = {origin.key.base for origin in random if origin.key and not origin.guess}
    is_the_plain_one = form.under == stated and len(stated) == len(random)
    if form.node is None and t.law:  # it comes from words, which name no law
        t.assume(f"what is said of a variable holds under {t.law}")
    elif form.law != t.law and not (form.law and is_the_plain_one):
        return meaningless(t, form, form.node, "expectations under a named law", env)
    if form.law and not is_the_plain_one:
        if form.under & env.local or (stated and form.under & stated):
            return meaningless(t, form, form.node, "expectations under a named law", env)
        t.assume(f"each expectation under {form.law} is over all that is random")
    for origin in origins:
        if origin not in random and origin.key and origin.declaration.symbol.sort is not INT:
            if _may_be_random(t, origin.key.base, {other.key.base for other in random if other.key}):
                return meaningless(t, form, form.node, "expectations of names that may be random", env)
            if t.glossary.type_of(origin.key).is_random is None and (
                origin.guess or not random or t.glossary.worry(origin.key.base) is not None
            ):
                t.assume(f"{origin.key.base} is not random")
    if form.is_a_probability and not t.laws:
        t.doubt("its events may be tied in ways that are not written", is_slight=True)
    mean = _mean_given(t, form, env)
    if mean is None:
        return meaningless(t, form, form.node, CONDITIONAL, env)
    if form.name == "E":
        return linear(operands[0], mean)
    if any(map(is_matrix, operands)):
        raise Unread(f"{form.name} of a matrix is not read")
    centred = [added(operand, linear(operand, lambda entry: -mean(entry))) for operand in operands]
    if isinstance(centred[0], Term) and form.name == "Var":
        return mean(centred[0] ** 2)
    return linear(multiplied([centred[0], transposed(centred[-1])], [False]), mean)


def _mean_given(t: Translator, form: Moment, env: Env) -> Callable[[Term], Term] | None:
    """None if what is given is not made of random names."""

    def plain(term: Term) -> Term:
        if (worked_out := mean_by_law(t, term)) is not None:
            return within_limits(worked_out)
        note_towers(t, term)
        return within_limits(bind("expect", THE_OUTCOME, term))

    if not form.given:
        return plain
    known = set()
    for variable in form.given:
        entry = any_entry(t.value(variable, replace(env, is_in_a_moment=True)))
        if entry.op != "apply" or THE_OUTCOME not in entry.args or entry.args[0] not in t.symbols.origins:
            return None
        known.add(entry.args[: 1 + len(variable.indices)])
    is_a_field = any(is_set_letter(variable.key.letter) for variable in form.given)
    t.doubt("the values need not be conditional means", is_slight=not is_a_field)
    return lambda term: within_limits(conditional_mean(t, term, frozenset(known)))


def _may_be_random(t: Translator, base: str, random: set[str]) -> bool:
    """Whether words, or an equation outside any moment, tie the name to a random one."""
    if random and t.glossary.worry(base) is Worry.DEPENDENT:
        return True
    equations = [form for form, _ in t.equations if isinstance(form, Compare) and form.sign == "="]
    return any(
        isinstance(side, Ref) and side.key.base == base
        for form in equations
        if form.names & random and not any(isinstance(part, Moment) for part in form.walk())
        for side in form.parts
    )
