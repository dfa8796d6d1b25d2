"""What is in force as the walk goes on, and what becomes of it when a division ends."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from math import inf

from proofs.reader.prose.small_talk import nouns_in
from proofs.reader.resolve.forms import Form, Key, Ref
from proofs.reader.scope.entries import (
    Basis,
    Convention,
    Declaration,
    Definition,
    Doubt,
    Entry,
    Fact,
    Grip,
    Topic,
    Worry,
)
from proofs.reader.scope.meanings import Meaning, Meanings, key_of
from proofs.reader.source.tree import Kind

STEPS_KEPT = 16  # for each name, so that a long document takes linear time

_SELF_CONTAINED = (Kind.THEOREM, Kind.PROOF, Kind.EXAMPLE, Kind.CASE)
_TRANSPARENT = (Kind.DEFINITION, Kind.ASSUMPTION)


@dataclass
class _Level:
    """One open division. `hidden` has what was said outside it and set aside in it, with its grip before."""

    kind: Kind | None
    born: list[Entry] = field(default_factory=list)
    inherited: list[Entry] = field(default_factory=list)
    hidden: list[tuple[Entry, Grip]] = field(default_factory=list)
    first_seen: list[Key] = field(default_factory=list)
    singled: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Slope:
    """The value that a chain has found for a derivative."""

    source: Fact  # the last link
    whole: Fact  # the chain up to there
    value: Form
    variable: str  # as it is written
    is_zero: bool = False


@dataclass(frozen=True)
class Objective:
    """A function as the latest display left it. It may be optimised in its `variables`."""

    source: Entry
    name: Ref | None
    value: Form
    variables: tuple[Ref, ...]
    is_differentiated: bool = False  # words since have said so
    meant: tuple[Ref, ...] = ()  # the variables that they named
    is_announced: bool = False  # they have set that derivative to 0, and the result is still to come


class Context:
    def __init__(self) -> None:
        self._meanings: defaultdict[str, list[Meaning]] = defaultdict(list)
        self.meanings = Meanings(self._meanings)
        self._facts: defaultdict[str, list[Fact]] = defaultdict(list)
        self._steps: defaultdict[str, deque[Fact]] = defaultdict(lambda: deque(maxlen=STEPS_KEPT))
        self._doubts: defaultdict[str, dict[tuple[Worry, bool], list[Doubt]]] = defaultdict(dict)
        self._made_of: defaultdict[str, list[Definition]] = defaultdict(list)
        self._conventions: list[Convention] = []
        self._nouns: dict[str, frozenset[str]] = {}
        self._levels = [_Level(None)]
        self._home: dict[Entry, _Level] = {}
        self.assumptions: list[Fact] = []
        self.settings: list[Fact | Definition] = []  # what is stated, and the values of examples
        self.nouns_by_sentence: dict[int, set[str]] = {}
        self.last_heading = 0  # the number of its sentence
        self.singled_at: dict[str, int] = {}  # the latest sentence that singled out each index
        self.seen: set[Key] = set()
        self.last_use: dict[str, int] = {}  # the serial of the latest step with each name
        self.slopes: dict[str, Slope] = {}  # the latest, by the letter of its variable
        self.objective: Objective | None = None
        self.flat: dict[str, tuple[Entry, Fact]] = {}  # by its variable: what is stationary, and that premise
        self.labelled: dict[str, list[Fact]] = {}

    @property
    def kinds(self) -> list[Kind | None]:
        """Those of the open divisions, outermost first."""
        return [level.kind for level in self._levels]

    @property
    def singled(self) -> frozenset[str]:
        return frozenset[str]().union(*(level.singled for level in self._levels))

    def single_out(self, letter: str, sentence: int) -> None:
        self.singled_at[letter] = sentence
        self._levels[-1].singled.add(letter)

    def see(self, keys: Iterable[Key]) -> None:
        new = [key for key in keys if key not in self.seen]
        self.seen.update(new)
        problems = [level for level in self._levels if level.kind is Kind.PROBLEM]
        (problems or self._levels[:1])[-1].first_seen += new

    def add(self, entry: Entry) -> None:
        level = self._levels[-1]
        if entry.is_comment:
            level = next(
                open for open in self._levels[::-1] if open.kind in (None, Kind.SECTION, Kind.PROBLEM)
            )
        level.born.append(entry)
        self._home[entry] = level
        is_stated = isinstance(entry, Fact) and (
            entry.basis is Basis.STATED or entry.is_special or not (entry.is_a_step or entry.is_displayed)
        )
        if (is_stated or isinstance(entry, Definition)) and isinstance(entry, Fact | Definition):
            self.settings.append(entry)
        self._index(entry)

    def _index(self, entry: Entry) -> None:
        match entry:
            case Declaration() | Definition():
                self._meanings[key_of(entry).base].append(entry)
                for name in entry.names - {key_of(entry).base} if isinstance(entry, Definition) else ():
                    assert isinstance(entry, Definition)
                    self._made_of[name].append(entry)
            case Fact():
                for name in entry.names:
                    (self._steps if entry.basis is Basis.STEP else self._facts)[name].append(entry)
                for label in entry.labels:
                    self.labelled.setdefault(label, []).append(entry)
                if (
                    (entry.basis is Basis.STATED or entry.is_an_assumption)
                    and not entry.links
                    and not entry.is_a_step
                ):
                    self.assumptions.append(entry)
            case Doubt():
                for name in entry.names or [""]:
                    self._doubts[name].setdefault((entry.worry, entry.is_faint), []).append(entry)
            case Convention():
                self._conventions.append(entry)

    def said_since(self, sentence: int) -> list[Fact | Definition]:
        """In the division that is open."""
        recent = takewhile(lambda e: not 0 < e.sentence < sentence, reversed(self._levels[-1].born))
        return [entry for entry in recent if isinstance(entry, Fact | Definition)]

    def facts_about(self, name: str) -> list[Fact]:
        """Assumptions and premises, oldest first."""
        facts = self._facts[name]
        facts[:] = [fact for fact in facts if fact.grip < Grip.ENDED]
        return facts

    def steps_about(self, name: str) -> list[Fact]:
        return [fact for fact in self._steps[name] if fact.grip < Grip.ENDED]

    def definitions_with(self, name: str) -> list[Definition]:
        found = self._made_of[name]
        found[:] = [definition for definition in found if definition.grip < Grip.ENDED]
        return found

    def doubts_about(self, name: str) -> list[Doubt]:
        """The latest of each worry. The empty name has those about all names."""
        for doubts in self._doubts[name].values():
            while doubts and doubts[-1].grip is Grip.ENDED:
                doubts.pop()
        return [doubts[-1] for doubts in self._doubts[name].values() if doubts]

    def call(self, names: frozenset[str], words: str) -> None:
        """Remember the nouns that the text has for these names."""
        self._nouns |= dict.fromkeys(nouns_in(words), names)

    def names_called(self, words: str) -> frozenset[str]:
        return frozenset[str]().union(*(self._nouns.get(noun, ()) for noun in nouns_in(words)))

    def conventions(self) -> dict[Topic, Convention]:
        return {entry.topic: entry for entry in self._conventions if entry.grip < Grip.ENDED}

    def loosen(self, entry: Entry, grip: Grip) -> None:
        """What was stated outside the current division holds again after it."""
        if grip <= entry.grip:
            return
        level = self._levels[-1]
        is_outside = self._home.get(entry) is not level and any(
            self._home.get(entry) is up for up in self._levels
        )
        if is_outside and getattr(entry, "is_stated", True):
            level.hidden.append((entry, entry.grip))
        entry.loosen(grip)
        if isinstance(entry, Declaration | Definition) and grip >= Grip.FADED:
            meanings = self._meanings[key_of(entry).base]
            meanings[:] = [meaning for meaning in meanings if meaning is not entry]

    def open(self, kind: Kind) -> None:
        self._levels.append(_Level(kind))

    def close(self, *, is_certain: bool) -> None:
        """`is_certain` if nobody could doubt that the division's assumptions end here."""
        level = self._levels.pop()
        outer = self._levels[-1]
        if level.kind in _TRANSPARENT:
            self._hand_on(level)
            return
        self.seen.difference_update(level.first_seen)
        restored = frozenset[str]().union(*(entry.names for entry, _ in level.hidden if _is_a_meaning(entry)))
        # What was inherited has been through this once, and only the end of a problem does more to it.
        for entry in [*level.born, *(level.inherited if level.kind is Kind.PROBLEM or restored else ())]:
            is_replaced = _is_a_meaning(entry) and key_of(entry).base in restored  # type: ignore[arg-type]
            grip = Grip.ENDED if is_replaced else _after(entry, level.kind, is_certain)
            self._home.pop(entry, None)
            entry.loosen(grip)
        if level.kind is not Kind.PROBLEM:
            outer.inherited += [entry for entry in (*level.born, *level.inherited) if entry.grip < Grip.ENDED]
        for entry, grip in reversed(level.hidden):
            self._restore(entry, grip)

    def _hand_on(self, level: _Level) -> None:
        """What a definition or assumption environment says lasts to the end of its section."""
        lasting = (None, Kind.SECTION, Kind.PROBLEM, *_SELF_CONTAINED, Kind.PART)
        home = next(open for open in self._levels[::-1] if open.kind in lasting)
        home.born += level.born
        home.inherited += level.inherited
        self._levels[-1].hidden += [
            (entry, grip) for entry, grip in level.hidden if self._home.get(entry) is not home
        ]
        self._home |= dict.fromkeys(level.born, home)

    def _restore(self, entry: Entry, grip: Grip) -> None:
        was_dropped, entry.grip, entry.faded_at = entry.grip >= Grip.FADED, grip, inf
        if isinstance(entry, Fact):
            for name in entry.names:
                known = (self._steps if entry.basis is Basis.STEP else self._facts)[name]
                known.extend([] if entry in known else [entry])
        elif was_dropped:
            self._index(entry)


def _is_a_meaning(entry: Entry) -> bool:
    return isinstance(entry, Declaration | Definition)


def _after(entry: Entry, kind: Kind | None, is_certain: bool) -> Grip:
    """The grip that an entry has once its division has ended."""
    if kind is Kind.PROBLEM:
        return Grip.ENDED
    is_a_case = kind is Kind.CASE
    match entry:
        case Fact(basis=Basis.STATED):
            return Grip.ENDED if is_a_case and is_certain else Grip.LAPSED
        case Fact() if is_a_case:
            return Grip.ENDED if is_certain else Grip.FADED
        case Fact():
            return Grip.FADED if kind is Kind.EXAMPLE or entry.is_special else Grip.FIRM
        case Definition() if is_a_case or (kind is Kind.EXAMPLE and not entry.value.names):
            return Grip.ENDED
        case Declaration() | Definition():
            return Grip.LAPSED if kind in _SELF_CONTAINED else Grip.FIRM
        case Doubt() if not entry.names and kind is Kind.SECTION and entry.worry < Worry.UNREAL:
            return Grip.ENDED
    return Grip.FIRM
