"""What bears on one step: the part of the context that its names lead to."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from proofs.reader.resolve.forms import (
    Analytic,
    Compare,
    Density,
    Differential,
    Form,
    Moment,
    Opaque,
    Over,
    Ref,
    is_a_symmetry,
)
from proofs.reader.scope.context import Context
from proofs.reader.scope.entries import (
    Basis,
    Convention,
    Declaration,
    Doubt,
    Entry,
    Fact,
    Frame,
    Grip,
    Topic,
    Worry,
)
from proofs.reader.scope.meanings import Meanings

_MAX_FACTS = 60  # of each basis; past that a step is not refuted
_MAX_OFFERS = 14
_MAX_NAMES = 500


@dataclass(frozen=True)
class View:
    """`facts` are stated and firm. A proof may also lean on `offers`, the likeliest first.

    A counterexample must meet those and the `hearsay`, unless the view `is_partial`: then there is more.
    """

    meanings: Meanings
    facts: tuple[Fact, ...]
    offers: tuple[Fact, ...]
    hearsay: tuple[Fact, ...]
    doubts: tuple[Doubt, ...]
    conventions: Mapping[Topic, Convention]
    lapsed: frozenset[Entry]
    singled: frozenset[str]
    is_partial: bool


def partner(base: str) -> str:
    """The other of x and bold x, since the first has the components of the second."""
    return (
        base[len(r"\mathbf{") : -1]
        if base.startswith(r"\mathbf{") and base.endswith("}")
        else rf"\mathbf{{{base}}}"
    )


def view_of(
    context: Context,
    formula: Form | None,
    names: Iterable[str],
    letters: set[str],
    frame: Frame,
    cites: Sequence[str],
    general: Grip,
    sentence: int,
) -> View:
    """Assumptions grip no more firmly than `general`, and those that had lapsed then count for less still.

    `letters` are those that are written in it, whose meanings reading it again will need.
    """
    walk = _Walk(context, frame)
    walk.reach(names)
    own = set(walk.names)
    walk.follow_facts()
    grips = {fact: _grip(fact, frame, general, sentence) for fact in walk.facts}
    steps = [*{step: None for name in own for step in context.steps_about(name)}]
    cited = [fact for label in cites for fact in context.labelled.get(label, ())[-4:]]
    grips |= {fact: _grip(fact, frame, general, sentence) for fact in (*steps, *cited)}
    firm = [fact for fact, grip in grips.items() if grip is Grip.FIRM and fact.basis is Basis.STATED]
    usable = [fact for fact, grip in grips.items() if grip < Grip.FADED and fact not in firm]
    offers = ranked(usable, formula, own, cited)
    offers += [fact for fact in usable if is_a_symmetry(fact.formula) and fact not in offers]
    hearsay = [fact for fact, grip in grips.items() if grip < Grip.ENDED and fact not in (*firm, *offers)]
    walk.reach(name for fact in (*offers, *hearsay) for name in fact.names)
    meanings = context.meanings.snapshot({*walk.names, *letters, "T", "E"}, frame.variables)
    entries = [meaning for base in meanings.by_base for meaning in meanings.of(base)]
    lapsed: set[Entry] = {entry for entry in entries if entry.grip is Grip.LAPSED}
    lapsed |= {fact for fact in offers if grips[fact] is Grip.LAPSED}
    # What tied a renewed name to others may still say something of those.
    is_cut = any(
        grip is Grip.ENDED and fact.basis is not Basis.STEP and len(fact.names) > 1
        for fact, grip in grips.items()
    )
    return View(
        meanings,
        tuple(sorted(firm, key=lambda fact: fact.serial)),
        tuple(offers),
        tuple(hearsay),
        tuple(_doubts(context, meanings, walk.names)),
        context.conventions(),
        frozenset(lapsed),
        context.singled,
        walk.is_partial or is_cut,
    )


class _Walk:
    """Outwards from a step's names, through their meanings and then through facts, the nearest first."""

    def __init__(self, context: Context, frame: Frame) -> None:
        self.context = context
        self.local = {variable.key.base: variable for variable in frame.variables}
        self.names: dict[str, None] = {}
        self.facts: dict[Fact, None] = {}
        self.is_partial = False

    def reach(self, names: Iterable[str]) -> list[str]:
        new, pending = [], deque(sorted(names))
        while pending:
            if (name := pending.popleft()) in self.names:
                continue
            if len(self.names) >= _MAX_NAMES:
                self.is_partial = True
                break
            self.names[name] = None
            new.append(name)
            meanings = [self.local[name]] if name in self.local else self.context.meanings.of(name)
            pending += sorted(other for meaning in meanings for other in meaning.names)
            pending += [partner(name)] if self.context.meanings.of(partner(name)) else []
        return new

    def _restricted_through(self, name: str) -> list[str]:
        """The restricted names that are defined from this one, as t is in "Let t = b. Assume t > 0"."""
        made = [name]
        for source in made:
            heads = (definition.head.key.base for definition in self.context.definitions_with(source))
            made += [head for head in dict.fromkeys(heads) if head not in made][: _MAX_FACTS - len(made)]
        return [head for head in made[1:] if head not in self.names and self._is_restricted(head)]

    def _is_restricted(self, name: str) -> bool:
        doubts = self.context.doubts_about(name)
        is_doubted = any(doubt.worry is Worry.RESTRICTED and not doubt.is_faint for doubt in doubts)
        return is_doubted or bool(self.context.facts_about(name))

    def follow_facts(self) -> None:
        pending, counts = deque(self.names), dict.fromkeys(Basis, 0)
        while pending:
            name = pending.popleft()
            pending += self.reach(self._restricted_through(name))
            about = self.context.facts_about(name)
            self.is_partial |= len(about) > 2 * _MAX_FACTS
            for fact in about[: -2 * _MAX_FACTS - 1 : -1]:
                if fact in self.facts:
                    continue
                if counts[fact.basis] >= _MAX_FACTS:
                    self.is_partial = True
                    continue
                counts[fact.basis] += 1
                self.facts[fact] = None
                pending += self.reach(fact.names)


def _grip(fact: Fact, frame: Frame, general: Grip, sentence: int) -> Grip:
    grip = fact.grip
    if any(assumption.grip >= Grip.FADED for assumption in fact.under):
        return Grip.ENDED
    if any(assumption.grip is Grip.LAPSED for assumption in fact.under):
        grip = max(grip, Grip.LAPSED)
    if general > Grip.FIRM and not fact.is_comment and fact.sentence != sentence:
        is_loose = (
            grip is Grip.LAPSED
            or fact.is_special
            or (fact.basis is Basis.PREMISE and (fact.solved is not None or not fact.is_displayed))
        )
        grip = max(grip, general, Grip.FADED if is_loose else grip)
    about = fact.names.union(
        *(assumption.names for assumption in fact.under if assumption.names & fact.names)
    )
    made_anew = {variable.key.base for variable in frame.variables}
    if about & frame.renewed:
        return Grip.ENDED
    if about & made_anew - frame.narrowed or (about and about <= frame.narrowed):
        return max(grip, Grip.FADED)
    return grip


def _doubts(context: Context, meanings: Meanings, names: Iterable[str]) -> list[Doubt]:
    """A comment that declares a name settles what a noun for it may have meant, and all that came before."""
    found = dict.fromkeys(context.doubts_about(""))
    for name in names:
        comments = [m.serial for m in meanings.of(name) if isinstance(m, Declaration) and m.is_comment]
        for doubt in context.doubts_about(name):
            if not comments or (doubt.worry > Worry.NAMED and doubt.serial > comments[0]):
                found[doubt] = None
    return [*found]


@lru_cache(maxsize=1 << 12)
def _landmarks(form: Form) -> frozenset[object]:
    parts = [*form.walk()]
    indices = {part.key for ref in form.refs for index in ref.indices for part in index.refs}
    keys = {part.key for part in parts if isinstance(part, Ref)} - indices
    return frozenset(
        [
            *keys,
            *(
                part
                for part in parts
                if isinstance(part, Analytic | Density | Differential | Moment | Opaque | Over)
            ),
        ]
    )


@lru_cache(maxsize=1 << 10)
def _landmarks_of(fact: Fact) -> frozenset[object]:
    """A fact is found without hashing its whole formula."""
    return _landmarks(fact.formula)


def ranked(facts: Sequence[Fact], formula: Form | None, names: set[str], cited: Sequence[Fact]) -> list[Fact]:
    """Those that bring in least that is new, and speak of what differs between the step's sides."""
    if formula is None:
        return []
    sides = (formula.left, formula.right) if isinstance(formula, Compare) else (formula, formula)
    present, changing = _landmarks(formula), _landmarks(sides[0]) ^ _landmarks(sides[1])
    one_sided = {*sides[0].refs} ^ {*sides[1].refs}
    by_age = sorted(facts, key=lambda fact: -fact.serial)
    age = {fact: position for position, fact in enumerate(by_age)}

    def score(fact: Fact) -> float:
        own = _landmarks_of(fact)
        overlap = (len(own & present) + 2 * len(own & changing)) / (len(own) + 1)
        tied = len(fact.names & names) / (len(fact.names) + 1)
        shared_sides = sum(side in sides and bool(side.names) for side in fact.formula.parts)
        gives_a_change = getattr(fact.formula, "sign", "") == "=" and fact.formula.parts[0] in one_sided
        return overlap + tied + shared_sides + gives_a_change + 2 * (fact in cited) + 1.5 / (1 + age[fact])

    return sorted(by_age, key=score, reverse=True)[:_MAX_OFFERS]
