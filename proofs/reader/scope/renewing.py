"""What becomes of earlier words about a name when the text takes it up anew."""

from fractions import Fraction
from math import inf

from proofs.reader.prose.clauses import opening_mood
from proofs.reader.prose.cues import Mood
from proofs.reader.resolve.expressions import DEFINITE
from proofs.reader.resolve.forms import (
    Compare,
    Distributed,
    Form,
    Joined,
    Key,
    Member,
    Moment,
    Ref,
    letter_of,
    with_offset,
)
from proofs.reader.resolve.letters import are_two_indices
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Definition, Fact, Grip
from proofs.reader.scope.meanings import key_of

_TURNED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le", "=": "=", r"\ne": r"\ne"}
_DENIALS = {"=": r"\ne", r"\ne": "="}
_RECENT = 30
_End = Fraction | float


def renew(desk: Desk, key: Key, grip: Grip = Grip.ENDED) -> None:
    """Set aside the facts about a name and the definitions made of it, from before this sentence."""
    context = desk.context
    for fact in [*context.facts_about(key.base), *context.steps_about(key.base)]:
        if fact.sentence != desk.number and _speaks_of(fact.formula, key):
            others = fact.names - {key.base}
            if grip is Grip.ENDED and others and fact.basis is not Basis.STEP and fact.grip < Grip.ENDED:
                desk.doubt(others)
            context.loosen(fact, grip)
    for definition in [*context.definitions_with(key.base)]:
        if definition.sentence != desk.number and _speaks_of(definition.value, key):
            context.loosen(definition, grip if definition.is_stated else min(grip, Grip.LAPSED))


def end_its_law(desk: Desk, variable: Ref) -> None:
    """With a new law, all that was said or found of a variable under its old one ends."""
    facts = desk.context.facts_about(variable.key.base)
    if any(getattr(f.formula, "variable", None) == variable and f.sentence != desk.number for f in facts):
        renew(desk, variable.key)


def _speaks_of(form: Form, key: Key) -> bool:
    """Whether it has the name, or a part or the whole of it. A function is apart from a number."""
    keys = [ref.key for ref in form.refs if ref.key.base == key.base]
    return key.base in form.names and (not keys or any(bool(k.arity) == bool(key.arity) for k in keys))


def retire_definitions(desk: Desk, key: Key) -> bool:
    """End the name's definitions, but not that of a comment since its last use. True if any ended."""
    last_use = desk.context.last_use.get(key.base, -1)
    ending = [
        meaning
        for meaning in desk.context.meanings.of(key.base)
        if isinstance(meaning, Definition) and key_of(meaning) == key
        if desk.sentence.is_comment or not (meaning.is_comment and meaning.serial > last_use)
    ]
    for definition in ending:
        desk.context.loosen(definition, Grip.ENDED)
        if opening_mood(desk.sentence) is Mood.ASSUME:  # it may be said of the value, and not replace it
            desk.doubt(definition.names - {key.base})
    return bool(ending)


def is_used_since(desk: Desk, fact: Fact) -> bool:
    return any(desk.context.last_use.get(name, -1) > fact.serial for name in fact.names)


def rivals(desk: Desk, formula: Form) -> list[Fact]:
    """The earlier facts that leave the new one no room, or only one value: it starts another case."""
    new = _bounds(formula)
    earlier = {fact: None for name in formula.names for fact in desk.context.facts_about(name)}
    return [
        fact
        for fact in earlier
        if fact.sentence != desk.number and not fact.frame.forms
        if any(_clash(mine, theirs) for mine in new for theirs in _bounds(fact.formula))
    ]


def contraries_of(formula: Form) -> list[Compare]:
    """a ≠ b and b ≠ a for a = b, and the other way round."""
    if not isinstance(formula, Compare) or formula.sign not in _DENIALS:
        return []
    return [Compare(_DENIALS[formula.sign], *sides) for sides in (formula.parts, formula.parts[::-1])]


def denied_by(desk: Desk, formula: Form) -> list[Fact]:
    """The facts of an earlier case that say the contrary."""
    contraries = contraries_of(formula)
    earlier = {fact: None for name in formula.names for fact in desk.context.facts_about(name)}
    return [fact for fact in earlier if fact.sentence != desk.number and fact.formula in contraries]


def end_equal_indices(desk: Desk, denial: Form | None = None) -> None:
    """After "let i = k", which defines i, the other case ends that. A `denial` says of which indices."""
    for definition in desk.context.settings[-_RECENT:]:
        if isinstance(definition, Definition) and definition.grip < Grip.ENDED:
            equation = Compare("=", definition.head, definition.value)
            is_meant = denial is None or equation in contraries_of(denial)
            if is_meant and are_two_indices(*map(letter_of, equation.parts)):
                desk.context.loosen(definition, Grip.ENDED)
                renew(desk, definition.head.key)
                if denial is None:
                    desk.add(_the_contrary(desk, equation))


def _the_contrary(desk: Desk, equation: Compare) -> Fact:
    """What "otherwise" says."""
    place, text, formula = desk.sentence.place, desk.sentence.text, contraries_of(equation)[0]
    return Fact(
        place=place,
        text=text,
        names=formula.names,
        sentence=desk.number,
        formula=formula,
        basis=Basis.PREMISE,
    )


def narrower_than(desk: Desk, condition: Form) -> list[Fact]:
    """The earlier facts about the condition's one name, if they leave it less room than that does."""
    if len(condition.names) != 1 or any(ref.parts for ref in condition.refs):
        return []
    facts = [
        fact
        for fact in desk.context.facts_about(min(condition.names))
        if fact.names == condition.names and not fact.is_comment and not fact.frame.forms
    ]
    name = condition.refs[0] if condition.refs else None
    old, new = range_in(name, [fact.formula for fact in facts]), range_in(name, [condition])
    is_a_set = any(isinstance(fact.formula, Member) and fact.formula.domain.members for fact in facts)
    is_wider = new[0] <= old[0] and old[1] <= new[1] and (new != old or is_a_set)
    is_a_range = new != (-inf, inf) or isinstance(condition, Member)
    return facts if is_wider and is_a_range else []


def range_in(name: Form | None, formulas: list[Form]) -> tuple[_End, _End]:
    """The numbers between which the formulas keep the name."""
    bounds = [bound for formula in formulas for bound in _bounds(formula) if bound[0] == (name, None)]
    return max((low for _, low, _ in bounds), default=-inf), min((high for *_, high in bounds), default=inf)


def _bounds(formula: Form) -> list[tuple[tuple[Form | None, Form | None], _End, _End]]:
    """For each comparison, the two things whose difference it bounds, with the least and greatest value."""
    match formula:
        case Joined("and", conditions):
            return [bound for condition in conditions for bound in _bounds(condition)]
        case Member(element, domain) if domain.members and not domain.names:
            values = [offset for rest, offset in map(with_offset, domain.members) if rest is None]
            return [((element, None), min(values), max(values))] if len(values) == len(domain.members) else []
        case Member(element, domain):
            lower = _bounds(Compare(r"\ge", element, domain.low)) if domain.low else []
            return lower + (_bounds(Compare(r"\le", element, domain.high)) if domain.high else [])
        case Compare(sign, left, right) if sign in DEFINITE:
            return _bounds(Compare(r"\ge" if "succ" in sign else r"\le", left, right))
        case Compare(sign, left, right) if sign in _TURNED:
            (first, a), (second, b) = with_offset(left), with_offset(right)
            return [_bound(first, second, sign, b - a), _bound(second, first, _TURNED[sign], a - b)]
    return []


def _bound(
    first: Form | None, second: Form | None, sign: str, gap: Fraction
) -> tuple[tuple[Form | None, Form | None], _End, _End]:
    return (first, second), -inf if sign in ("<", r"\le") else gap, inf if sign in (">", r"\ge") else gap


def _clash(mine: tuple[object, _End, _End], theirs: tuple[object, _End, _End]) -> bool:
    if mine[0] != theirs[0]:
        return False
    low, high = max(mine[1], theirs[1]), min(mine[2], theirs[2])
    is_a_point = mine[1] == mine[2] or theirs[1] == theirs[2]
    return low > high or (low == high and not is_a_point)


def end_all_laws(desk: Desk) -> None:
    """Once the means are taken under another law, what was said of the old ones ends."""
    context = desk.context
    for fact in {fact for key in context.seen for fact in context.facts_about(key.base)}:
        is_of_a_law = any(isinstance(part, Distributed | Moment) for part in fact.formula.walk())
        if is_of_a_law and fact.is_a_setting and fact.sentence != desk.number:
            context.loosen(fact, Grip.ENDED)
