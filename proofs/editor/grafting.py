"""An edit inside one formula, put into the outline from before. That spares reading the document again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from proofs.reader.resolve.usage import letters_in
from proofs.reader.scope.outline import Claim
from proofs.reader.scope.walking import outline_of
from proofs.reader.source.tree import Block, Document, Formula, Paragraph


def formulas_in(blocks: Iterable[Block]) -> Iterator[Formula]:
    for block in blocks:
        inlines = block.content if isinstance(block, Paragraph) else block.title
        yield from (inline for inline in inlines if isinstance(inline, Formula))
        if not isinstance(block, Paragraph):
            yield from formulas_in(block.blocks)


def grafts(old: Document, new: Document, claims: Sequence[Claim]) -> dict[Claim, Claim]:
    """The claims of the edited formula, each with its new sides.

    There are none if anything else has moved, or if the edit could change a claim's role or what bears on it.
    """
    if not (edited := _edited_formula(old, new)):
        return {}
    before, after = map(_claims_alone, edited)
    places = {claim.place for claim in before}
    real = [claim for claim in claims if claim.place in places]
    lines = {token.place[:3] for token in edited[0].tokens}
    shares_a_line = any(
        token.place[:3] in lines
        for claim in claims
        if claim not in real
        for token in (*claim.left.tokens[:1], *claim.sign.tokens[:1], *claim.right.tokens[-1:])
    )
    if shares_a_line or not len(real) == len(before) == len(after):
        return {}
    found: dict[Claim, Claim] = {}
    for claim, was, now in zip(real, before, after, strict=True):
        if claim.around != was.around or claim.blunder or now.blunder or not _is_read_alike(was, now):
            return {}
        last = claim.before and found.get(claim.before, claim.before)
        found[claim] = replace(
            claim,
            place=now.place,
            text=now.text,
            left=now.left,
            sign=now.sign,
            right=now.right,
            around=now.around,
            before=last,
        )
    return found


def _edited_formula(old: Document, new: Document) -> tuple[Formula, Formula] | None:
    before, after = list(formulas_in(old.blocks)), list(formulas_in(new.blocks))
    changed = [(a, b) for a, b in zip(before, after, strict=False) if _spelling(a) != _spelling(b)]
    if len(before) != len(after) or len(changed) != 1 or not all(formula.tokens for formula in changed[0]):
        return None
    was, now = changed[0]
    if was.place.cell is not None or was.fault or now.fault:
        return None
    old_text, new_text = was.tokens[0].source.text, now.tokens[0].source.text
    start = _in_common(old_text, new_text)
    kept = _in_common(old_text[start:][::-1], new_text[start:][::-1])
    is_inside = was.tokens[0].start <= start and len(old_text) - kept <= was.tokens[-1].end
    return (was, now) if is_inside and old_text.count("\n") == new_text.count("\n") else None


def _in_common(one: str, other: str) -> int:
    differences = (k for k, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _spelling(formula: Formula) -> list[str]:
    return [token.text for token in formula.tokens]


def _claims_alone(formula: Formula) -> list[Claim]:
    return outline_of(Document((Paragraph((formula,)),)), checks_inline=True).claims


def _is_read_alike(was: Claim, now: Claim) -> bool:
    """What bears on a claim was found by its names, so it may gain none."""
    old, new = (letters_in(claim.left) | letters_in(claim.right) for claim in (was, now))
    return new <= old and (was.role, was.cautions, was.frame.forms) == (
        now.role,
        now.cautions,
        now.frame.forms,
    )
