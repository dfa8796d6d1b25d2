"""The formula for a density, from what the text has said of its variable, or of one like it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

from proofs.reader.infer.glossary import Glossary
from proofs.reader.resolve.densities import PARAMETER_LETTERS
from proofs.reader.resolve.forms import (
    Add,
    Analytic,
    Apply,
    Compare,
    Density,
    Distributed,
    Divide,
    Form,
    Independent,
    Infinity,
    Integral,
    Over,
    Ref,
    Span,
    Taking,
    Unnamed,
    free_indices,
    letter_of,
    number,
    plain,
    replaced,
    times,
)
from proofs.reader.resolve.functions import deviation_of
from proofs.reader.resolve.letters import NOISES, core_of, is_capital
from proofs.reader.resolve.marks import INDEPENDENT_DATA
from proofs.reader.scope.entries import Definition, Fact, Shape

_DATA = ("D", r"\mathcal{D}", "S", r"\mathcal{S}", r"\text{data}")
_COUNTS = (*"mnMN",)


@dataclass(frozen=True)
class Formula:
    """`value` stands for a density. It rests on the `facts`, and on the `readings`."""

    value: Form
    facts: tuple[Fact, ...] = ()
    readings: tuple[str, ...] = ()


def formulas_for(parts: Sequence[Form], facts: Sequence[Fact], glossary: Glossary) -> dict[Form, Formula]:
    """`parts` are those of a step and of its definitions. Of the `facts`, the latest that fits is taken."""
    known = _Known(parts, sorted(facts, key=lambda fact: -fact.serial), glossary)
    found = {part: known.formula(own) for part in parts if (own := _as_a_density(part, glossary))}
    match parts[0]:
        case Compare("=", Ref(key, (), (Ref() as point,), 0) as call) if key.base == "f":
            if not glossary.any_definition(key):  # as in "its density is f(x) = ..."
                found[call] = known.formula(Density(plain("p"), (Taking(point),)))
    return {density: formula for density, formula in found.items() if formula}


def _as_a_density(form: Form, glossary: Glossary) -> Density | None:
    """An f(x | θ) or an f(x; θ) that has no definition is one too."""
    if not isinstance(form, Ref):
        return form if isinstance(form, Density) else None
    is_usual = form.key.base == "f" and form.key.separators[:1] in ("|", ";") and not form.primes
    names = [
        part for part in map(deviation_of, form.arguments) if isinstance(part, Ref) and not part.arguments
    ]
    if not is_usual or len(names) < len(form.parts) or glossary.any_definition(form.key):
        return None
    return Density(plain("p"), (Taking(names[0]),), tuple(map(Taking, names[1:])))


class _Known:
    def __init__(self, parts: Sequence[Form], facts: Sequence[Fact], glossary: Glossary) -> None:
        self.parts, self.facts, self.glossary = parts, facts, glossary

    def formula(self, density: Density) -> Formula | None:
        found = self._of_a_marginal(density) or self._direct(density)
        return found or self._of_a_joint(density) or self._of_a_posterior(density)

    def _of_a_marginal(self, density: Density) -> Formula | None:
        """p(x) = ∫ p(x, y) dy, where the step integrates over all of y and the joint has a formula."""
        for area in (part for part in self.parts if isinstance(part, Integral) and not part.region):
            if (area.low, area.high) == (Infinity(-1), Infinity(1)) and area.variable not in density.refs:
                for targets in permutations((*density.targets, Taking(area.variable))):
                    if joint := self._of_one(replace(density, targets=targets)):
                        return replace(joint, value=replace(area, body=joint.value))
        return None

    def _direct(self, density: Density) -> Formula | None:
        return self._of_one(density) or self._of_a_sample(density)

    def _of_a_joint(self, density: Density) -> Formula | None:
        """p(y, θ) = p(y | θ) p(θ), in whichever order the first has a formula."""
        for first, second in permutations(density.targets) if len(density.targets) == 2 else ():
            prior = replace(density, targets=(second,))
            if own := self._direct(replace(density, targets=(first,), given=(second, *density.given))):
                other = self._of_one(prior) or self._without_the_inputs(prior) or Formula(prior)
                value = times(own.value, other.value)
                return Formula(value, (*own.facts, *other.facts), (*own.readings, *other.readings))
        return None

    def _without_the_inputs(self, prior: Density) -> Formula | None:
        others = tuple(taking for taking in prior.given if _letter(taking) != "x")
        is_of_a_parameter = core_of(prior.targets[0].variable.key.letter) in PARAMETER_LETTERS
        found = self._of_one(replace(prior, given=others)) if is_of_a_parameter else None
        return found and replace(found, readings=(*found.readings, "the prior does not depend on the inputs"))

    def _of_a_posterior(self, density: Density) -> Formula | None:
        """By Bayes' rule."""
        for data in density.given if len(density.targets) == 1 else ():
            others = tuple(taking for taking in density.given if taking != data)
            if joint := self._of_a_joint(replace(density, targets=(data, *density.targets), given=others)):
                evidence = replace(density, targets=(data,), given=others)
                own = self._of_one(evidence) or Formula(evidence)
                return replace(joint, value=Divide(joint.value, own.value), facts=(*joint.facts, *own.facts))
        return None

    def _of_one(self, density: Density) -> Formula | None:
        for fact in (fact for fact in self.facts if not fact.frame.guards):
            match fact.formula:
                case Compare("=", Density() as model, value) if _is_closed(value, model):
                    places = self._places(model, density)
                    places = None if places and any(isinstance(p, Unnamed) for p in value.walk()) else places
                case Distributed() as said if said.law:
                    law = self._of_a_response(said, density) or said
                    value = Apply(f"{law.law} density", (law.variable, *law.parameters))
                    is_its_law = self._is_all_given(law, density)
                    places = self._paired(Taking(law.variable), density.targets[0]) if is_its_law else None
                case _:
                    continue
            if places is not None and self._can_be_put_in(places, value):
                readings = ["what is said of a density holds at other values"] * bool(places)
                return Formula(replaced(value, places), (fact,), tuple(readings))
        return None

    def _of_a_response(self, noise: Distributed, density: Density) -> Distributed | None:
        """The law of y = f + ε, for a normal ε that the definition of y has once."""
        base = density.targets[0].variable.key.base
        models = (m for m in self.glossary.view.meanings.settled(base) if isinstance(m, Definition))
        for model in models if noise.law == "normal" and noise.variable.key.letter in NOISES else ():
            terms = getattr(model.value, "terms", ())
            own = [t for t in terms if isinstance(t, Ref) and t.key.base == noise.variable.key.base]
            signal = tuple(term for term in terms if term not in own)
            is_apart = noise.variable.key.base not in self.glossary.names_behind(Add(signal))
            if (
                len(own) == 1
                and is_apart
                and own[0].key == noise.variable.key
                and noise.parameters[0] == number(0)
            ):
                places = dict(zip(noise.variable.indices, own[0].indices, strict=True))
                mean = Add(signal) if signal[1:] else signal[0]
                return Distributed(model.head, "normal", (mean, replaced(noise.parameters[1], places)))
        return None

    def _is_all_given(self, law: Distributed, density: Density) -> bool:
        """With another condition it is a posterior, and without a random parameter it is a marginal."""
        if len(density.targets) != 1 or density.law.key.letter not in ("p", "P") or density.law.key.labels:
            return False
        own = frozenset[str]().union(*map(self.glossary.names_behind, law.parameters))
        given = frozenset[str]().union(*(part.names for part in (*density.given, *density.parameters)))
        return given - free_indices(density) <= own and own & self._random <= given

    @cached_property
    def _random(self) -> set[str]:
        """The names that have a law or a density."""
        forms = (*self.parts, *(part for fact in self.facts for part in fact.formula.walk()))
        found = {form.variable.key.base for form in forms if isinstance(form, Distributed)}
        return found.union(t.variable.key.base for f in forms if isinstance(f, Density) for t in f.targets)

    def _is_given_its_parameters(self, member: Density) -> bool:
        """Observations are independent given their parameters and inputs, and neither more nor less."""
        given = frozenset[str]().union(*(part.names for part in (*member.given, *member.parameters)))
        others = (taking for taking in member.given if not taking.variable.indices)
        left_out = self._random - given - member.names
        return all(_is_a_parameter(t.variable.key.letter) for t in others) and not any(
            map(_is_a_parameter, left_out)
        )

    def _places(self, model: Density, density: Density) -> dict[Form, Form] | None:
        """What the density has where the model has a name."""
        first, second = (
            sorted((*d.given, *(Taking(p) for p in d.parameters if isinstance(p, Ref))), key=_letter)
            for d in (model, density)
        )
        counts = [len(d.given) + len(d.parameters) for d in (model, density)]
        if model.law != density.law or counts != [len(first)] * 2 or len(first) != len(second):
            return None
        if len(model.targets) != len(density.targets):
            return None
        places: dict[Form, Form] = {}
        for pair in zip((*model.targets, *first), (*density.targets, *second), strict=True):
            own = self._paired(*pair)
            if own is None or any(places.setdefault(old, new) != new for old, new in own.items()):
                return None
        return places

    def _paired(self, model: Taking, taking: Taking) -> dict[Form, Form] | None:
        old, new = model.variable, taking.variable
        if model == taking:
            return {}
        if model.last or taking.last or _letter(model) != _letter(taking) or old.key.labels != new.key.labels:
            return None
        if model.value:
            is_a_name = letter_of(model.value) and old == new
            return {model.value: taking.value} if is_a_name and taking.value else None
        if old.indices:
            is_alike = new.key.base in (old.key.base, old.key.base.lower())
            is_alike &= len(old.indices) == len(new.indices) and all(map(letter_of, old.indices))
            indices = dict(zip(old.indices, new.indices, strict=False))
            return {old: taking.value or new, **indices} if is_alike else None
        is_an_entry = new.key.below and self._is_an_array(old) and not self._is_an_array(new)
        is_renamed = new.key.base not in (old.key.base, old.key.base.lower())
        return None if is_an_entry or is_renamed or len(new.indices) > 1 else {old: taking.value or new}

    def _is_an_array(self, ref: Ref) -> bool:
        return ref.key.is_bold or self.glossary.type_of(ref.key).shape not in (None, Shape.NUMBER)

    def _can_be_put_in(self, places: dict[Form, Form], value: Form) -> bool:
        """Each name that changes must stand in the formula by itself, and no new one be bound there."""
        changed = {old for old, new in places.items() if old != new}
        names = {old.key.base for old in changed if isinstance(old, Ref)}
        others = (ref for ref in value.refs if ref not in places)
        bound = {part.variable.key.base for part in value.walk() if isinstance(part, Over | Analytic)}
        is_hidden = any(
            ref.key.base in names or (self.glossary.names_behind(ref) - ref.names) & names for ref in others
        )
        is_opaque = any(getattr(part, "mentions", frozenset()) & names for part in value.walk())
        return not (is_hidden or is_opaque or any(places[old].names & bound for old in changed))

    def _of_a_sample(self, density: Density) -> Formula | None:
        """The product of the densities of its members, which the step has under a sum or a product."""
        said = next((fact for fact in self.facts if _is_of_a_family(fact.formula)), None)
        if not said and not self.glossary.view.meanings.of(INDEPENDENT_DATA):
            return None
        for total in (part for part in self.parts if isinstance(part, Over) and _is_over_all(part)):
            members = [ref for ref in dict.fromkeys(total.body.refs) if ref.indices == (total.variable,)]
            one = _of_one_member(density, members, total)
            if one and self._is_given_its_parameters(one) and total.variable.key.base not in density.names:
                own = self._of_one(one) or Formula(one)
                if not (own.facts or one.given or one.parameters):
                    return None
                product = Over("prod", total.variable, total.over, own.value)
                reading = (
                    f"the members of {_letter(one.targets[0])} are the observations that are independent"
                )
                return Formula(product, (*own.facts, *filter(None, [said])), (*own.readings, reading))
        return None


def _letter(taking: Taking) -> str:
    return core_of(taking.variable.key.letter).lower()


def _is_a_parameter(letter: str) -> bool:
    core = core_of(letter)
    return (core.startswith("\\") and core not in NOISES[:2] and "{" not in core) or core in (*"wWpb",)


def _is_closed(value: Form, model: Density) -> bool:
    """A formula without its variable, as 1/θ is, leaves out the support that matters."""
    has_a_support = value.names and value.names.isdisjoint(name for t in model.targets for name in t.names)
    return not has_a_support and not any(isinstance(part, Density) for part in value.walk())


def _is_of_a_family(formula: Form) -> bool:
    is_mutual = isinstance(formula, Independent) and not (formula.is_pairwise or formula.is_a_chain)
    return is_mutual and len(formula.parts) == 1


def _is_over_all(total: Over) -> bool:
    over = total.over
    is_whole = isinstance(over, Span) and over.low == number(1) and letter_of(over.high) in _COUNTS
    return total.name in ("sum", "prod") and not total.condition and (is_whole or over == Span())


def _of_one_member(density: Density, members: Sequence[Ref], total: Over) -> Density | None:
    """p(yᵢ | xᵢ, w) for p(y | X, w)."""

    def member(taking: Taking) -> Iterator[Taking]:
        variable, span = taking.variable, total.over
        ends = (*variable.indices, *taking.last.indices) if taking.last else ()
        is_all = isinstance(span, Span) and ends == (span.low, span.high)
        if not taking.value and (is_all or not variable.indices) and not variable.key.labels:
            yield from (Taking(own) for own in members if _letter(Taking(own)) == _letter(taking))

    if len(density.targets) == 1 and density.targets[0].variable.key.base in _DATA:
        return _of_one_observation(density, members, total)
    targets = [[*member(taking)] for taking in density.targets]
    inputs = [[*member(t)] if _letter(t) == "x" else [] for t in density.given]
    given = [own or [taking] for own, taking in zip(inputs, density.given, strict=True)]
    has_a_run = any(taking.last or _is_a_sample(taking) for own in given for taking in own)
    if has_a_run or any(len(own) != 1 for own in (*targets, *given)):
        return None
    return replace(density, targets=_firsts(targets), given=_firsts(given))


def _is_a_sample(taking: Taking) -> bool:
    key = taking.variable.key
    return key.base in _DATA or (core_of(key.letter) in ("X", "Y", "Z") and not taking.variable.indices)


def _firsts(lists: Iterable[Sequence[Taking]]) -> tuple[Taking, ...]:
    return tuple(own[0] for own in lists)


def _of_one_observation(density: Density, members: Sequence[Ref], total: Over) -> Density | None:
    """The data are the one family of small letters that the step has."""
    if len(members) != 1 or density.targets[0].value or is_capital(members[0].key.letter):
        return None
    return replace(density, targets=(Taking(members[0]),))
