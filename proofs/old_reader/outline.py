"""A formula's signs, seen from outside its brackets."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from proofs.old_reader.tokens import Place

OPENERS, CLOSERS = ("OPEN", "BEGIN", "GROUP"), ("CLOSE", "END", "ENDGROUP")
SPACING = ("COLUMN", "GAP")
JOINING = ("SIGN", "TIMES", "SLASH")


class Sign(NamedTuple):
    """`kind` is a terminal of the grammar or a piece of layout. An UNKNOWN's text says what is wrong."""

    kind: str
    text: str
    place: Place
    shown: str  # as it was written, with the space before it
    # The size of a bar, what is written over a relation, a tag's doubt, or a relation that an UNKNOWN hides.
    note: str = ""


class Part(NamedTuple):
    """One sign, or a bracket with all that it holds, under the kind and text of its first sign."""

    kind: str
    text: str
    signs: Sequence[Sign]


def shown(signs: Iterable[Sign]) -> str:
    return " ".join("".join(sign.shown for sign in signs).split())


def outline(signs: Sequence[Sign]) -> list[Part]:
    """A bracket without a partner hides nothing, and none hides a relation that is lined up."""
    partners: dict[int, int] = {}
    opened: list[int] = []
    for position, sign in enumerate(signs):
        if sign.kind in OPENERS:
            opened.append(position)
        elif sign.kind in CLOSERS and opened:
            partners[opened.pop()] = position
        elif sign.kind == "RELATION" and position and signs[position - 1].kind in ("COLUMN", "ROW"):
            opened.clear()
    parts, position = [], 0
    while position < len(signs):
        end = partners.get(position, position) + 1
        parts.append(Part(signs[position].kind, signs[position].text, signs[position:end]))
        position = end
    return parts


def flat(parts: Iterable[Part]) -> list[Sign]:
    return [sign for part in parts for sign in part.signs]


def solid(parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if part.kind not in (*SPACING, "ROW")]


def has(parts: Iterable[Part], *kinds: str) -> bool:
    return any(part.kind in kinds for part in parts)


def split(parts: Iterable[Part], kind: str) -> Iterator[list[Part]]:
    run: list[Part] = []
    for part in parts:
        if part.kind == kind:
            yield run
            run = []
        else:
            run.append(part)
    yield run
