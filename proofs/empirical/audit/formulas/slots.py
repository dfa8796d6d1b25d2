"""The numbers and arrays that a formula needs, and which parameter of a function takes each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product

from proofs.empirical.audit.formulas.names import comparable, plain, spellings
from proofs.empirical.audit.formulas.uses import Named
from proofs.kernel.binding import substitute
from proofs.kernel.build import ONE, ZERO
from proofs.kernel.terms import Term
from proofs.models import Instance, evaluate
from proofs.notation import Statement, to_text
from proofs.notation.statement import Range

# A name, with the letters and the offset of each index that picks it from its family.
Identity = tuple[str, tuple[tuple[tuple[str, ...], int], ...]]


@dataclass(frozen=True)
class Axis:
    """It is the argument at `position`, and covers all its `spans`."""

    position: int
    spans: tuple[Range, ...]


@dataclass(frozen=True)
class Slot:
    """A number or an array to draw: all of a symbol, or the member of its family at the `fixed` arguments.

    An unknown function has `points`, which are the positions of its arguments that are no indices. A name
    that the notes define has a `use`, in which each axis has a variable of its own.
    """

    source: Named
    name: str
    axes: tuple[Axis, ...] = ()
    fixed: tuple[tuple[int, Term], ...] = ()
    points: tuple[int, ...] = ()
    is_whole: bool = False
    is_needed: bool = field(default=True, compare=False)
    use: Term | None = field(default=None, compare=False)

    @property
    def marks(self) -> list[str]:
        return [plain(to_text(index)) for _, index in self.fixed]

    @property
    def offset(self) -> int:
        """The 1 of t + 1."""
        return sum(offset_of(index) for _, index in self.fixed if index.free)

    @cached_property
    def identity(self) -> Identity:
        """The same in each equation of a display."""
        return identity_of(self.name, [index for _, index in self.fixed])

    def __str__(self) -> str:
        indices = ", ".join(to_text(index).strip() for _, index in self.fixed)
        return self.name + (f"[{indices}]" if indices else "")


def identity_of(name: str, indices: Iterable[Term]) -> Identity:
    return name, tuple((tuple(sorted(map(name_of, index.free))), offset_of(index)) for index in indices)


@lru_cache(maxsize=1 << 8)
def offset_of(index: Term) -> int:
    return int(
        evaluate(
            substitute(index, dict.fromkeys(index.free, ZERO)), Statement((), (), ZERO <= ONE), Instance()
        )
    )


def name_of(source: Named) -> str:
    return plain(source if isinstance(source, str) else source.data[0])


def in_any_case(name: str) -> str:
    return comparable(name).lower()


def matched(slots: Sequence[Slot], parameters: Sequence[str]) -> dict[str, Slot]:
    """Closer spellings choose first, and each with its own case before any with another."""
    found: dict[str, Slot] = {}
    # Of w_{t-1} and w_t, a plain w is the later.
    by_age = sorted(slots, key=lambda slot: (not slot.is_needed, -slot.offset))
    groups = {slot: list(spellings(slot.name, slot.marks, slot.offset))[::-1] for slot in by_age}
    for has_any_case, closeness in (*product((False, True), (2, 1)), (False, 0), (True, 0)):
        fold = in_any_case if has_any_case else comparable
        for slot, parameter in product(by_age, parameters):
            names = groups[slot][closeness] if closeness < len(groups[slot]) else []
            is_free = parameter not in found and slot not in found.values()
            if is_free and fold(parameter) in map(fold, names):
                found[parameter] = slot
    return found
