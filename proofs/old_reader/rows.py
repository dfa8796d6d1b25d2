"""Cutting a display into chains: sides, and the relations between them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from proofs.old_reader.limits import MAX_ROW_SIGNS
from proofs.old_reader.notes import (
    end_of_formula,
    is_bound,
    is_label,
    is_note,
    is_prose,
    leads_to_a_formula,
    note_of,
)
from proofs.old_reader.outline import JOINING, SPACING, Part, Sign, flat, has, outline, shown, solid, split
from proofs.old_reader.pieces import Formula
from proofs.old_reader.signs import unreadable
from proofs.old_reader.wording import condition_in_note, condition_over, is_reason

_UNCLEAR_ROW = "it is not clear whether the next row goes on with this one: start it with an operator"
_LINKING_WORDS = re.compile(r"(and|so|then|hence|thus|therefore|\W)*", re.IGNORECASE)


@dataclass
class Chain:
    """`doubt` says why it may not be a claim. `ranges` are the formulas of a "for ..." beside it."""

    sides: list[list[Sign]] = field(default_factory=lambda: [[]])
    relations: list[Sign] = field(default_factory=list)
    doubt: str = ""
    ranges: list[list[Sign]] = field(default_factory=list)
    indented: bool = False  # it began with `& left side` on a row of its own

    def extend(self, parts: list[Part]) -> None:
        for part in solid(parts):
            if part.kind == "RELATION":
                self.relations += part.signs
                self.sides.append([])
                self.doubt = self.doubt or condition_over(part.signs[0].note)
            else:
                self.sides[-1] += part.signs

    def spoil(self, reason: str, where: Part) -> None:
        """Make the open side unread."""
        self.sides[-1].append(Sign("UNKNOWN", reason, where.signs[0].place, ""))


def chains_of(formula: Formula, above: list[Sign] | None) -> list[Chain]:
    """`above` is the side that a display goes on from, if it starts with a relation."""
    parts = outline(formula.signs)
    layout = _Layout(formula.environment == "multline", above)
    if any(part.text == r"\{" and len(part.signs) == 1 for part in parts):
        layout.doubt = "it stands in a system of equations"
    for row in split(parts, "ROW"):
        layout.add_row(row)
    layout.finish()
    chains = [chain for chain in layout.chains if chain.relations] or layout.chains[-1:]
    if formula.displayed and not has(parts, "RELATION") and (reason := _hidden_relation(parts)):
        side = Sign("UNKNOWN", reason, formula.place, "")
        return [Chain([[side, *formula.signs], []], [Sign("RELATION", "=", formula.place, "")])]
    for chain in chains:
        shares_a_range = not chain.ranges and bool(chains[-1].ranges)
        chain.doubt = chain.doubt or layout.doubt or layout.trailing_doubt
        chain.doubt = chain.doubt or "the range at the end of its display may apply to it" * shares_a_range
    return chains


def _lines_up(parts: list[Part]) -> bool:
    """Whether a relation has an `&` before it, as that of a step has and that of a reason has not."""
    return any((first.kind, second.kind) == ("COLUMN", "RELATION") for first, second in pairwise(parts))


def _hidden_relation(parts: list[Part]) -> str:
    """Why a display that seems to state something has no step. `P(X > 0)` states nothing."""
    previous = Part("", "", [])
    for part in parts:
        if part.kind == "UNKNOWN" and part.signs[0].note:
            return part.text
        is_unknown_argument = part.kind == "BEGIN" and previous.kind == "UNKNOWN"
        is_factor = part.text in ("(", "[") and previous.kind in ("", "NUMBER", *JOINING, *SPACING)
        if (is_unknown_argument or is_factor) and has(outline(part.signs[1:-1]), "RELATION"):
            return previous.text if is_unknown_argument else "its relation stands inside brackets"
        previous = previous if is_unknown_argument else part
    return ""


class _Layout:
    def __init__(self, one_formula: bool, above: list[Sign] | None) -> None:
        self.one_formula = one_formula  # rows are mere line breaks
        self.chains = [Chain([list(above)])] if above else []
        self.borrowed = bool(above)  # the open side belongs to an earlier display
        self.crowded = False  # the row above held several chains
        self.punctuated = False
        self.doubt = self.trailing_doubt = ""
        self.strays: list[tuple[Chain, Chain, Part]] = []  # rows that may go on with the chain above

    def add_row(self, row: list[Part]) -> None:
        if len(row) > MAX_ROW_SIGNS:
            row = outline(unreadable(f"a row has more than {MAX_ROW_SIGNS:,} signs", row[0].signs[0].place))
        tags = [part for part in row if part.text == r"\tag"]
        row = self._after_lead_in([part for part in row if part.text != r"\tag"])
        end = end_of_formula(row)
        if solid(row[:end]):
            self._place(row[:end])
            self.borrowed = self.crowded = self.punctuated = False
            self.trailing_doubt = ""
        tail = row[end:]
        while tail and self.chains:
            tail = self._take_from_tail(tail)
        for part in tags if self.chains else ():
            self.chains[-1].doubt = part.signs[0].note

    def finish(self) -> None:
        for above, stray, first in self.strays:
            if not stray.relations:
                above.spoil(_UNCLEAR_ROW, first)

    def _after_lead_in(self, row: list[Part]) -> list[Part]:
        """Drop the words and arrows before a row's formula."""
        while start := next((k + 1 for k, part in enumerate(row) if part.kind not in SPACING), 0):
            first, rest = row[start - 1], row[start:]
            following = solid(rest)[:1]
            is_name = has(following, *JOINING, "RELATION", "SUB", "SUP", "OPEN") and first.text[0] != "("
            is_operand = has(following, *JOINING, "RELATION") or not following
            set_apart = not following or has(rest[:1], "GAP")
            if first.kind in ("ARROW", "FORALL"):
                self.doubt = f"it stands beside {first.text}"
                self.chains.append(Chain())
            elif is_label(first) and has(rest[:1], *SPACING) and not is_operand:
                pass
            elif first.kind != "TEXT" or not (set_apart or (is_prose(first) and not is_name)):
                break
            elif doubt := condition_in_note(first.text, before_maths=bool(following)):
                self.doubt = doubt
            elif is_reason(first.text):
                if not (has(rest[:1], *SPACING) or first.text.rstrip().endswith(")") or _lines_up(rest)):
                    return []
            elif following and not _LINKING_WORDS.fullmatch(first.text):
                self.doubt = f'the words "{first.text.strip()}" stand before a formula in its display'
            row = rest
        return row

    def _place(self, parts: list[Part]) -> None:
        """Join a row's first formula to the chain above, or start a chain with it."""
        first = solid(parts)[0]
        chain = self.chains[-1] if self.chains else None
        if chain is None or (self.borrowed and first.kind != "RELATION") or not self._goes_on(chain, parts):
            indented = not has(parts, "RELATION") and parts[0].kind == "COLUMN"
            self.chains.append(Chain(indented=indented))
            if chain and chain.relations and not self.punctuated and first.kind != "DOTS":
                self.strays.append((chain, self.chains[-1], first))
        elif self.crowded:
            self.chains.append(Chain())
            self.chains[-1].spoil("it is not clear which formula of the row above goes on here", first)
        elif not chain.sides[-1] and chain.relations and chain.relations[-1].text == first.text:
            parts = parts[parts.index(first) + 1 :]  # the relation is repeated after the break
        self.chains[-1].extend(parts)

    def _goes_on(self, chain: Chain, parts: list[Part]) -> bool:
        """Whether a row goes on with the chain above. Where that is not clear it does, and is unread."""
        first, side, related = solid(parts)[0], chain.sides[-1], has(parts, "RELATION")
        columns = [*map(solid, split(parts, "COLUMN"))]
        lined_up = len(columns) > 1
        if first.kind in ("RELATION", "DOTS") or not side:
            return first.kind != "DOTS" or len(solid(parts)) > 1 or not side
        if side[-1].kind in JOINING:
            if side[-1].text == first.text == "-":
                chain.spoil("a minus sign both ends a row and starts the next", first)
            return True
        if first.kind in JOINING:
            if related and lined_up and columns[0]:
                if chain.relations and first.kind == "SIGN":
                    return False
                chain.spoil("it is not clear whether this row has a left side of its own", first)
            elif related and chain.relations and first.text == "-" and not (lined_up or self.one_formula):
                chain.doubt = "a row that starts with a minus sign was read as part of the row above"
            return True
        if self.punctuated or (related and chain.relations):
            return False
        if not self.one_formula:
            if not lined_up or columns[0] or (chain.relations and chain.indented):
                return False
            chain.spoil(_UNCLEAR_ROW, first)
        return True

    def _take_from_tail(self, tail: list[Part]) -> list[Part]:
        """Take in the next thing after a row's first formula, and return what is left."""
        chain, separators = self.chains[-1], (*SPACING, "COMMA", "STOP", "AND")
        start = next((k for k, part in enumerate(tail) if part.kind not in separators), len(tail))
        self.punctuated |= has(tail[:start], "COMMA", "STOP")
        if not (tail := tail[start:]):
            return []
        first, after = tail[0], solid(tail[1:4])
        if first.kind in ("ARROW", "OR") or (first.kind == "TEXT" and first.text.strip() == "or"):
            self.doubt = f"it stands beside {first.text.strip()}"
            return self._take_formula(tail[1:], optional=True)
        if first.kind == "TEXT" and after and "(" not in first.text and _LINKING_WORDS.fullmatch(first.text):
            return self._take_formula(tail[1:], optional=True)
        if not is_note(tail):
            return self._take_formula(tail, optional=False)
        closed = first.text.rstrip().endswith(")")
        if first.kind == "TEXT" and (has(after[:1], "RELATION") or (closed and has(after[:1], *JOINING))):
            end = 1 + end_of_formula(tail[1:])
            chain.doubt = chain.doubt or condition_in_note(first.text, before_maths=False)
            chain.extend(tail[1:end])
            return tail[end:]
        end = next(
            (k for k, part in enumerate(tail) if part.kind == "COLUMN" and _lines_up(tail[k + 1 :])),
            len(tail),
        )
        tail, next_column = tail[:end], tail[end:]
        note = note_of(tail, set_apart=start > 0)
        chain.ranges += [note.span] * bool(note.span)
        if note.doubt:
            chain.doubt = self.trailing_doubt = note.doubt
        if note.fault:
            chain.spoil(note.fault, first)
        elif first.kind == "TEXT" and has(tail[1:2], "GAP") and has(after[:1], *JOINING):
            chain.spoil(f"it is not clear whether {shown(flat(tail[1:]))} belongs to the formula", first)
        elif leads_to_a_formula(tail):
            rest = self._take_formula(tail[1:] + next_column, optional=True)
            self.chains[-1].doubt = f'the words "{first.text.strip()}" stand before it'
            return rest
        return next_column

    def _take_formula(self, tail: list[Part], *, optional: bool) -> list[Part]:
        """A second formula on a row. Unless it is `optional`, one without a relation spoils the first."""
        chain = self.chains[-1]
        tail = tail[next((k for k, part in enumerate(tail) if part.kind not in SPACING), len(tail)) :]
        if not tail or (optional and is_note(tail)):
            return tail
        end = max(end_of_formula(tail), 1)
        other = Chain()
        other.extend(tail[:end])
        if other.relations:
            own = [*chain.sides[0], *chain.relations, *chain.sides[-1]] if len(chain.relations) == 1 else []
            if is_bound(tail[:end]) or is_bound(outline(own)):
                chain.doubt = other.doubt = "the formula beside it may be a condition"
            self.crowded, self.punctuated = not optional, False
        elif not optional:
            chain.spoil(f"it is not clear whether {shown(flat(tail[:end]))} belongs to the formula", tail[0])
        if other.relations or optional:
            self.chains.append(other)
        return tail[end:]
