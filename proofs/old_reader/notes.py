"""Telling a row's formula from what stands beside it: a reason, a condition, a range or a label."""

import re
from dataclasses import dataclass, field

from proofs.old_reader.outline import JOINING, SPACING, Part, Sign, flat, has, shown, solid, split
from proofs.old_reader.wording import condition_in_note, is_reason

_SMALL_WORDS = ("for", "if", "and", "or", "where", "when", "since", "so", "then", "with", "by")


@dataclass(frozen=True)
class Note:
    """`doubt` says why its step may be no claim, `fault` why that cannot be read, and `span` is a range."""

    doubt: str = ""
    fault: str = ""
    span: list[Sign] = field(default_factory=list)


def is_prose(part: Part) -> bool:
    """Whether text is more than the one word that may be a name."""
    return part.kind == "TEXT" and (part.text in _SMALL_WORDS or not re.fullmatch(r"[\w-]+", part.text))


def end_of_formula(row: list[Part]) -> int:
    """Where the formula that starts a row gives way to punctuation, a note, or another formula."""
    previous, related = "", False
    for position, part in enumerate(row):
        kind = part.kind
        if kind in ("ARROW", "FORALL"):
            return position
        if previous and previous not in (*JOINING, "RELATION"):
            ahead = next(
                (row[k].kind for k in range(position + 1, len(row)) if row[k].kind not in SPACING), ""
            )
            punctuates = kind in ("COMMA", "STOP", "AND", "OR") and (related or ahead in ("", "TEXT"))
            sets_apart = (
                kind in SPACING and ahead not in (*JOINING, "RELATION") and (related or ahead == "TEXT")
            )
            in_brackets = kind == "OPEN" and _is_a_bracketed_note(part, row[position - 1])
            sets_apart |= related and kind in SPACING and ahead in JOINING and _starts_anew(row[position:])
            if punctuates or sets_apart or in_brackets or is_prose(part):
                return position
        related |= kind == "RELATION"
        previous = previous if kind in SPACING else kind
    return len(row)


def _starts_anew(rest: list[Part]) -> bool:
    """Whether an operator after a gap begins a formula (`\\qquad -y = x`) or a remark (`&& /2`)."""
    is_a_remark = [part.kind for part in rest[:2]] == ["COLUMN"] * 2
    return is_a_remark or (solid(rest)[0].text == "-" and has(rest, "RELATION"))


def is_label(part: Part) -> bool:
    return part.kind == "OPEN" and bool(re.fullmatch(r"\((\d+(\.\d+)?|\*+|[ivx]+)\)", shown(part.signs[:9])))


def _is_a_bracketed_note(bracket: Part, before: Part) -> bool:
    """Right after a name, words in brackets may be its argument, as in `P(\\text{first ball is black})`."""
    words = next((s.text for s in bracket.signs[1:2] if s.kind == "TEXT" and " " in s.text), "")
    is_argument = before.kind == "NAME" and not bracket.signs[0].shown.startswith(" ")
    return bool(words) and (not is_argument or is_reason(words))


def is_bound(parts: list[Part]) -> bool:
    """Whether a formula is as short as `x > 0`, and so may be a condition on its neighbour."""
    decoration = ("SIGN", "BAR", "SUB", "BEGIN")
    sides = list(split(solid(parts), "RELATION"))
    short = [sum(part.kind not in decoration for part in side) <= 1 for side in sides]
    ordered = any(part.kind == "RELATION" and part.text != "=" for part in parts)
    return len(sides) > 1 and (all(short) or (ordered and any(short)))


def is_note(tail: list[Part]) -> bool:
    """Whether what follows a formula comments on it, rather than being a formula itself."""
    first, *others = tail
    if first.kind == "TEXT":
        return is_prose(first) or not has(others[:1], "RELATION", "COLUMN", "SUB", "OPEN", *JOINING)
    if first.kind == "OPEN" and not solid(part for part in others if part.kind not in ("STOP", "COMMA")):
        return is_label(first) or any(sign.kind in ("TEXT", "RELATION") for sign in first.signs)
    is_range = has(tail, "DOTS") and re.match(r"[^=]{1,12}=[^,=]{1,9}(,|\\.?dots)", shown(flat(tail[:30])))
    head = tail[: end_of_formula(tail)]
    return first.kind == "FORALL" or bool(is_range) or any(part.text == r"\in" for part in head)


def leads_to_a_formula(tail: list[Part]) -> bool:
    """Whether words such as "which gives" bring in a further claim, and no reason or condition."""
    first, *rest = tail
    if first.kind != "TEXT" or is_reason(first.text) or condition_in_note(first.text, before_maths=True):
        return False
    formula = solid(rest)
    return has(formula[: end_of_formula(formula)], "RELATION") and not is_note(formula)


def note_of(tail: list[Part], *, set_apart: bool) -> Note:
    """`set_apart` says that a gap or punctuation comes before it."""
    signs = flat(tail)
    words = " ".join(sign.text for sign in signs if sign.kind == "TEXT")
    maths = [sign for sign in signs if sign.kind not in ("TEXT", "FORALL", "STOP", "COMMA", *SPACING)]
    written = shown(signs)
    if maths and re.fullmatch(r"[\s(]*+(\b(for|all|each|every|and)\b\s*+)*[\s)]*", words):
        states_something = words or has(tail, "FORALL") or any(sign.kind == "RELATION" for sign in maths)
        return Note(span=_as_one_list(tail)) if states_something else Note()
    if doubt := condition_in_note(words, before_maths=bool(maths)):
        return Note(doubt)
    if is_reason(words) or tail[0].kind == "OPEN":
        return Note()
    if not set_apart:
        return Note(fault=f'the words "{words.strip()}" stand inside a formula')
    return Note(f'the note "{written}" may be a condition' * bool(maths))


def _as_one_list(tail: list[Part]) -> list[Sign]:
    """The ranges of a "for ... and ...", with commas between them."""
    signs: list[Sign] = []
    for part in solid(tail):
        if part.kind not in ("TEXT", "COMMA", "FORALL", "STOP"):
            signs += part.signs
        elif signs and signs[-1].kind != "COMMA":
            signs.append(part.signs[0]._replace(kind="COMMA", text=",", shown=","))
    return signs[:-1] if signs[-1].kind == "COMMA" else signs
