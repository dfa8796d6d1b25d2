"""What the words around a formula say about it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from proofs.old_reader import wording
from proofs.old_reader.outline import JOINING, Sign, shown
from proofs.old_reader.pieces import Comment, Formula
from proofs.old_reader.sentences import CLAIM_WORDS, Sentence, SentencePart

_REACH = 200  # how many words on either side of a formula can bear on it


@dataclass(frozen=True)
class Claim:
    """A formula whose steps are checked, with why it may be no claim, and the ranges that follow it."""

    formula: Formula
    doubt: str
    ranges: list[list[Sign]]
    has_own_side: bool  # its left side is in the prose, as in "$y + y$ is $$= 2y$$"


def words_of(parts: Sequence[SentencePart]) -> str:
    """The prose, with `$` for each formula but a plain zero."""
    words = [
        p if isinstance(p, str) else "0" if shown(p.signs[:2]) == "0" else "$"
        for p in parts
        if not isinstance(p, Comment)
    ]
    return " ".join(words)


def may_give_context(sentence: Sentence, declared: Collection[str]) -> bool:
    """Whether a sentence such as "Now assume $x > 0$" restricts what follows, in words that are not read."""
    prose, formulas = words_of(sentence.parts), sentence.formulas
    if wording.announces_context(prose):
        in_words = wording.describes_a_name(prose) and _mentions(formulas, declared)
        return not formulas or any(formula.has_relation for formula in formulas) or in_words
    is_inline_relation = bool(formulas) and formulas[0].has_relation and not formulas[0].displayed
    return is_inline_relation and wording.makes_a_choice(prose) and _mentions(formulas[:1], declared)


def _mentions(formulas: Sequence[Formula], names: Collection[str]) -> bool:
    return any(sign.kind == "NAME" and sign.text in names for formula in formulas for sign in formula.signs)


class Lead(NamedTuple):
    """What a sentence leaves to the next: its prose if it had no display, and a doubt on its sequel."""

    prose: str = ""
    doubt: str = ""


def lead_after(sentence: Sentence, before: Lead) -> Lead:
    prose = words_of(sentence.parts)
    if not prose:
        return before
    if not sentence.formulas:
        return Lead(prose)
    supposes = wording.condition_in(sentence.first_word) or wording.equation_in(prose)
    return Lead(
        "" if any(map(_is_display, sentence.parts)) else prose, supposes or _lead_in(sentence, before)
    )


def _lead_in(sentence: Sentence, before: Lead) -> str:
    doubt = wording.equation_in(before.prose) if sentence.first_word else wording.condition_in(before.prose)
    return doubt or before.doubt * wording.draws_a_consequence(words_of(sentence.parts[:2]))


def claims_in(sentence: Sentence, before: Lead, *, inline: bool) -> Iterator[Claim | Comment]:
    parts = _with_displays_joined(sentence.parts)
    inline |= sentence.first_word in CLAIM_WORDS
    denial = wording.denial_in(words_of(parts))
    lead_in, leading = _lead_in(sentence, before), _ranges_before(parts)
    seen = 0
    for position, part in enumerate(parts):
        if isinstance(part, Comment):
            yield part
        elif isinstance(part, Formula) and (part.displayed or (inline and part.has_relation)):
            is_joined = position > 0 and not isinstance(parts[position - 1], Formula)
            if (
                not part.displayed
                and is_joined
                and _follows(parts, position, (*wording.CONDITION_WORDS, "with"))
            ):
                continue
            lead_in, seen = lead_in or _doubt_in(parts, seen, position), position
            ranges, end = _ranges_after(parts, position)
            limit = min(len(parts), end + _REACH)
            stop = next((k for k in range(end, limit) if _is_display(parts[k])), limit)
            doubt = lead_in or _trailing_doubt(parts, end, stop) or denial * (not part.displayed)
            subject = [
                p for p in parts[max(position - 2, 0) : position] if p not in ("is", "equals", "becomes")
            ]
            has_own_side = any(
                isinstance(p, Formula) and not (p.displayed or p.has_relation) for p in subject[-1:]
            )
            yield Claim(part, doubt, leading + ranges, has_own_side)


def _is_display(part: SentencePart) -> bool:
    return isinstance(part, Formula) and part.displayed


def _follows(
    parts: list[SentencePart], position: int, words: Sequence[str], *, loosely: bool = False
) -> bool:
    """Whether one of the words leads up to this formula: past "and" and other formulas, or `loosely`."""
    for part in reversed(parts[max(position - 12, 0) : position]):
        if isinstance(part, str) and part.lower() in words:
            return True
        if _is_display(part) or (isinstance(part, str) and part != "and" and not loosely):
            break
    return False


def _doubt_in(parts: list[SentencePart], start: int, stop: int, *, trailing: bool = False) -> str:
    if doubt := wording.condition_in(words_of(parts[start:stop])):
        return doubt
    for position in range(start, stop):
        part = parts[position]
        if isinstance(part, Formula) and not part.displayed and part.has_relation:
            is_condition = _follows(
                parts, position, (*wording.CONDITION_WORDS, "with", "at", "given", "case")
            )
            is_harmless = trailing or parts[0] in CLAIM_WORDS
            if is_condition or not (
                is_harmless or _follows(parts, position, wording.REASON_WORDS, loosely=True)
            ):
                return f"its sentence may make ${shown(part.signs)}$ a condition"
    return ""


def _trailing_doubt(parts: list[SentencePart], start: int, stop: int) -> str:
    prose = words_of(parts[start:stop]).lstrip(", ")
    if re.match(r"(for|at|with|on)\b(?! (all|every|each|any)\b[^$]*$)", prose):
        return wording.carries(str(Sentence(parts[start : min(stop, start + 8)])).strip(",. "))
    after = [part for part in parts[start : min(stop, start + 3)] if part != ","]
    if after[:1] == ["("] and after[1:] and isinstance(after[1], Formula) and after[1].has_relation:
        return f"${shown(after[1].signs)}$ after it may be a condition"
    return _doubt_in(parts, start, stop, trailing=True)


def _ranges_before(parts: list[SentencePart]) -> list[list[Sign]]:
    """The memberships of a sentence that starts "For all $x \\in \\mathbb{R}$,"."""
    if parts[0] == "For":
        ranges, _ = _ranges_after(["", "for", *parts[1:_REACH]], 0)
    else:
        ranges, _ = _ranges_after(parts, 0) if parts[0] in CLAIM_WORDS else ([], 0)
    return [signs for signs in ranges if any(sign.text == r"\in" for sign in signs)]


def _ranges_after(parts: list[SentencePart], position: int) -> tuple[list[list[Sign]], int]:
    """The formulas of a "for ..." that follows directly, and where it ends."""
    start = position + 1 + (parts[position + 1 : position + 2] == [","])
    ranges, end = [], position + 1
    if parts[start : start + 1] == ["for"]:
        for k, part in enumerate(parts[start + 1 : start + _REACH], start + 1):
            if isinstance(part, Formula) and not part.displayed:
                ranges.append([sign for sign in part.signs if sign.kind != "STOP"])
                end = k + 1
            elif part not in ("all", "each", "every", "any", "and"):
                break
    # In "for $x$ positive" the formula is no range.
    following = parts[end] if end < len(parts) else "."
    is_whole = (
        not isinstance(following, str) or not following.isalpha() or following in ("and", "so", "which")
    )
    return (ranges, end) if is_whole else ([], position + 1)


def _with_displays_joined(parts: list[SentencePart]) -> list[SentencePart]:
    """A long side may go on in the very next display."""
    joined: list[SentencePart] = []
    chained = 0
    for part in parts:
        last = joined[-1] if joined else ""
        if isinstance(part, Formula) and isinstance(last, Formula) and part.displayed and last.displayed:
            first = part.edges[0]
            goes_on = first.kind in JOINING and (first.text != "-" or not part.has_relation)
            if (goes_on or last.edges[1].kind in (*JOINING, "RELATION")) and chained < _REACH:
                joined[-1] = replace(
                    last, signs=[*last.signs, Sign("ROW", r"\\", part.place, " "), *part.signs]
                )
                chained += 1
                continue
        joined.append(part)
        chained = 0
    return joined
