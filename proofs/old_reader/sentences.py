"""Cutting pieces into sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from proofs.old_reader.outline import shown
from proofs.old_reader.pieces import Break, Comment, Formula, Heading, Piece, Remark

CONTEXT_WORDS = ("Let", "Assume", "Suppose", "Define")
CLAIM_WORDS = ("Then", "Hence", "Thus", "Therefore", "Claim")
_WORD = re.compile(r"(?:[A-Za-z]\.){2,}|(?i:cf|eqn?|vs|resp)\.|\d{1,9}\.\d+|[^\W_]+(?:['’]\w+)?|[^\s*_`]")
_LABEL = re.compile(r"Claim( [\w.]+?)?( \([^$]*\))?\.")

SentencePart = str | Formula | Comment


@dataclass(frozen=True)
class Sentence:
    """Words and punctuation, formulas, and the comments that stand among them."""

    parts: list[SentencePart]

    @property
    def formulas(self) -> list[Formula]:
        return [part for part in self.parts if isinstance(part, Formula)]

    @property
    def first_word(self) -> str:
        return self.parts[0] if isinstance(self.parts[0], str) else ""

    @property
    def gives_context(self) -> bool:
        return _starts_context(self.parts) and bool(self.formulas)

    def __str__(self) -> str:
        parts = (part for part in self.parts if not isinstance(part, Comment))
        text = " ".join(part if isinstance(part, str) else f"${shown(part.signs)}$" for part in parts)
        return re.sub(r" ([,.:;?!)])", r"\1", text)


def _starts_context(parts: list[SentencePart]) -> bool:
    return parts[0] in CONTEXT_WORDS and parts[:2] != ["Let", "us"]


def directive(comment: Comment) -> str:
    """`skip` or `forget`, if that is what the comment says."""
    prose = "".join(piece if isinstance(piece, str) else "$" for piece in comment.pieces)
    match = re.fullmatch(r"(skip|forget) *(\.|[:(].*)?", prose.strip(), re.IGNORECASE | re.DOTALL)
    return match[1].lower() if match else ""


def context_in(comment: Comment) -> list[Sentence]:
    return [s for s in sentences(comment.pieces) if isinstance(s, Sentence) and s.gives_context]


def sentences(pieces: Iterable[Piece]) -> Iterator[Sentence | Heading | Remark]:
    parts: list[SentencePart] = []
    recent: list[str | Formula] = []  # the last two parts that are not comments
    broken = False
    for piece in _words(pieces):
        if isinstance(piece, Remark):
            yield piece
            continue
        if isinstance(piece, Break) and not piece.hard:
            broken = True
            continue
        if parts and (isinstance(piece, Break | Heading) or _is_over(parts, recent, piece, broken)):
            yield Sentence(parts)
            parts, recent = [], []
        if isinstance(piece, Heading):
            yield piece
        elif isinstance(piece, Comment) and not parts:
            yield Sentence([piece])
        elif isinstance(piece, Comment):
            parts.append(piece)
        elif not isinstance(piece, Break):
            parts.append(piece)
            recent, broken = [*recent[-1:], piece], False
    if parts:
        yield Sentence(parts)


def _words(pieces: Iterable[Piece]) -> Iterator[Piece]:
    def matters(piece: Piece) -> bool:
        if isinstance(piece, Comment):
            return bool(directive(piece) or context_in(piece))
        return not isinstance(piece, Formula) or bool(piece.edges)

    for is_prose, group in groupby(filter(matters, pieces), lambda piece: isinstance(piece, str)):
        run = list(group)
        yield from _WORD.findall("".join(map(str, run))) if is_prose else run


def _is_over(
    parts: list[SentencePart], recent: list[str | Formula], piece: SentencePart, broken: bool
) -> bool:
    """Whether a sentence ends before this piece. `broken` says that a paragraph has ended."""
    last, gives_context = recent[-1], _starts_context(parts)
    if piece in CONTEXT_WORDS or piece in CLAIM_WORDS:
        return True
    if isinstance(last, Formula) and last.has_full_stop:
        return gives_context or piece not in ("where", "if", "when", "for", "provided")
    if last in (".", "?", "!"):
        # The label of a claim belongs to the sentence after it.
        return not (len(parts) < 20 and _LABEL.fullmatch(str(Sentence(parts))))
    if isinstance(piece, Comment):
        return gives_context and not piece.misplaced
    if isinstance(piece, str):
        return piece[0].isupper() if isinstance(last, Formula) and last.displayed else broken
    if not piece.displayed:
        return broken
    # A display that no word joins to a finished formula is a step, not more context.
    if last == ":":
        return gives_context and isinstance(recent[0], Formula)
    return gives_context and isinstance(last, Formula) and last.edges[1].kind != "COMMA"
