"""What every kind of document is reduced to: prose, formulas, comments, headings and breaks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from proofs.old_reader.limits import MAX_FORMULAS, DocumentError
from proofs.old_reader.outline import SPACING, Sign, has, outline
from proofs.old_reader.tokens import Place
from proofs.old_reader.wording import names_a_case


@dataclass(frozen=True)
class Formula:
    signs: list[Sign]
    place: Place
    environment: str = ""  # empty for inline maths

    @property
    def displayed(self) -> bool:
        return bool(self.environment)

    @cached_property
    def has_relation(self) -> bool:
        return has(outline(self.signs), "RELATION")

    @cached_property
    def edges(self) -> list[Sign]:
        """Its first and last sign, layout aside; nothing if it is empty."""
        signs = [sign for sign in self.signs if sign.kind not in (*SPACING, "ROW")]
        return signs[:1] + signs[-1:]

    @property
    def has_full_stop(self) -> bool:
        last = self.edges[1]
        return last.kind in ("STOP", "TEXT") and last.text.rstrip().endswith(".")


@dataclass(frozen=True)
class Comment:
    pieces: list[Piece]
    place: Place
    misplaced: bool = False  # it stands inside a formula


@dataclass(frozen=True)
class Heading:
    level: int


@dataclass(frozen=True)
class Break:
    """The end of a paragraph. A hard one, such as a new item, always ends a sentence."""

    hard: bool = False


@dataclass(frozen=True)
class Remark:
    """Something about the document that its author should know."""

    place: Place
    message: str


def require_few_formulas(count: int) -> None:
    if count > MAX_FORMULAS:
        raise DocumentError(f"it has more than {MAX_FORMULAS:,} formulas and comments")


Piece = str | Formula | Comment | Heading | Break | Remark


def case_in(title: Iterable[Piece], *, is_label: bool = False) -> list[Piece]:
    """The sentence "Case $x > 0$.", for a title or an item's label that names such a case."""
    pieces = list(title)
    if not (is_label or names_a_case("".join(piece for piece in pieces if isinstance(piece, str)))):
        return []
    relations = [piece for piece in pieces if isinstance(piece, Formula) and piece.has_relation]
    return ["Case ", relations[0], "."] if relations else []
