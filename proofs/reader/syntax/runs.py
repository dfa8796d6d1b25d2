"""Cutting a row into runs of maths, with the words and gaps between them."""

import re
from dataclasses import replace

from proofs.reader.syntax import words
from proofs.reader.syntax.remarks import is_aside, label_in, may_be_called, reads_as_prose
from proofs.reader.syntax.structures import is_label
from proofs.reader.syntax.symbols import (
    INFIXES,
    OPERAND_ENDS,
    OPERAND_STARTS,
    SCRIPTS,
    SPACING,
    Kind,
    Space,
    Symbol,
    Symbols,
    has,
    is_dots,
    merged,
    solid,
    wants_operand,
)
from proofs.reader.syntax.vocabulary import NARROW, WIDE

# A run of maths, or one symbol between runs: PROSE, GAP, COLUMN, LABEL, TAG, or an aside as a BRACKET.
Item = Symbols | Symbol
Row = list[Item]

_PLAIN = OPERAND_STARTS - {Kind.TEXT, Kind.BRACKET, Kind.MARK} | SCRIPTS | INFIXES
_PUNCTUATION = (Kind.COMMA, Kind.STOP, Kind.SEPARATOR)
_NEARBY = 60  # how far a symbol looks for the relation that settles what it is
_TAKES_A_CONDITION = re.compile(r"(\\\w+\{)*[PpqIE1]\}*")


def items_of(row: Symbols, goes_on: bool = False) -> Row:
    """A row `goes_on` if the one above ended in an operator. Labels and tags move to the end."""
    tags = [symbol for symbol in row if symbol.kind in (Kind.LABEL, Kind.TAG)]
    row = [symbol for symbol in row if symbol.kind not in (Kind.LABEL, Kind.TAG)] if tags else row
    cutter = _Cutter(row, goes_on)
    for position, symbol in enumerate(row):
        cutter.add(position, symbol)
    return [*cutter.items, *tags]


class _Cutter:
    def __init__(self, row: Symbols, goes_on: bool) -> None:
        self.row = row
        self.items: Row = []
        self.run: Symbols = []  # the last one, unless words came after it
        self.goes_on = goes_on
        self.is_quantified = False
        self.columns = 0

    def add(self, position: int, symbol: Symbol) -> None:
        if self.is_quantified and symbol.space is Space.SHOWN and self._starts_another_operand(symbol):
            self.items.append(merged(Kind.GAP, WIDE, symbol, symbol))
            self.is_quantified = False
        between = None if symbol.kind in _PLAIN else self._between_runs(position, symbol)
        if between is not None:
            self.items.append(between)
            if between.kind not in SPACING:
                self.run, self.goes_on = [], False
                self.is_quantified = between.text in words.QUANTIFIERS
        elif self.items and self.items[-1] is self.run:
            self.run.append(symbol)
        else:
            self.run = [symbol]
            self.items.append(self.run)

    def _starts_another_operand(self, symbol: Symbol) -> bool:
        return (
            symbol.kind in OPERAND_STARTS and not self._is_set_apart() and self.run[-1].kind in OPERAND_ENDS
        )

    def _between_runs(self, position: int, symbol: Symbol) -> Symbol | None:
        """What a symbol is, unless it is part of a run."""
        prose = merged(Kind.PROSE, symbol.text, symbol, symbol)
        match symbol.kind:
            case Kind.GAP | Kind.PROSE:
                return symbol
            case Kind.COLUMN:
                # A row's first & only aligns, and leaves no gap.
                self.columns += 1
                return replace(symbol, written=NARROW if self.columns == 1 else WIDE)
            case Kind.STOP:
                return prose
            case Kind.COMMA:
                return prose if self._is_punctuation(position) else None
            case Kind.SEPARATOR:
                return None if symbol.text == ":" and self._is_in_formula(position) else prose
            case Kind.LOGIC if self._joins_statements(position):
                return replace(prose, text="and" if symbol.text == r"\land" else "or")
            case Kind.TEXT if not self._is_name(position):
                label = re.fullmatch(r"\((.*\d.*)\)", symbol.text.strip())
                return (
                    replace(prose, kind=Kind.LABEL, text=label[1]) if label and is_label(label[1]) else prose
                )
            case Kind.BRACKET if symbol.text in ("()", "[]") and not self._wants_operand():
                return self._remark(position, symbol)
            case Kind.MARK if (
                is_dots(symbol) and not self._wants_operand() and self._leads_to_label(position)
            ):
                return merged(Kind.GAP, WIDE, symbol, symbol)
            case Kind.MARK if is_dots(symbol) and self._leads_to_a_note(position):
                is_first = is_dots(self.row[position + 1])
                return replace(prose, text="where") if is_first else merged(Kind.GAP, WIDE, symbol, symbol)
            case _:
                return None

    def _wants_operand(self) -> bool:
        return wants_operand(self.run) if self.run else self.goes_on

    def _has_relation(self) -> bool:
        return has(self.run[-_NEARBY:], Kind.RELATION)

    def _is_set_apart(self) -> bool:
        return not self.items or self.items[-1] is not self.run

    def _ahead(self, position: int) -> Symbols:
        return self.row[position + 1 : position + _NEARBY]

    def _clause_ahead(self, position: int) -> Symbols:
        ahead = self._ahead(position)
        ends = (Kind.PROSE, Kind.LOGIC, *_PUNCTUATION)
        return ahead[: next((index for index, symbol in enumerate(ahead) if symbol.kind in ends), None)]

    def _is_punctuation(self, position: int) -> bool:
        ahead = self._ahead(position)
        following = solid(ahead)[:1]
        if not self.run or not following:
            return True
        if is_dots(following[0]) or (is_dots(self.run[-1]) and ahead[0].text == NARROW):
            return False
        first = following[0]
        is_prose = first.kind is Kind.PROSE or (first.kind is Kind.TEXT and reads_as_prose(first.text))
        return ahead[0].kind in SPACING or is_prose or (first.text == "()" and is_aside(first))

    def _is_in_formula(self, position: int) -> bool:
        r"""Whether a colon is that of `f : A \to B` or of `i = 1:n`."""
        relations = [symbol.text for symbol in self._clause_ahead(position) if symbol.kind is Kind.RELATION]
        if not self.run or self.is_quantified:
            return False
        if relations[:1] in ([r"\to"], [r"\mapsto"]) and not self._has_relation():
            self.row[position].kind = Kind.RELATION
            return True
        following = self._ahead(position)[:1]
        return (
            not relations
            and bool(following)
            and following[0].kind in (Kind.NAME, Kind.NUMBER)
            and self._has_relation()
        )

    def _joins_statements(self, position: int) -> bool:
        r"""In `a \wedge b = c` the sign is an operator."""
        ahead = self._clause_ahead(position)
        is_stated = not self.run or self._has_relation()
        return is_stated and (has(ahead, Kind.RELATION) or not solid(ahead))

    def _is_name(self, position: int) -> bool:
        symbol, ahead = self.row[position], self._ahead(position)
        text, following = symbol.text, next((part for part in ahead if part.text != "&"), None)
        if self._wants_operand() and not (words.is_linking(text) and self._is_set_apart()):
            return True
        if following and following.kind in SCRIPTS:
            return True
        if not words.is_name(text) or words.is_linking(text) or words.abbreviation(text.strip()):
            return False
        follows_operand = not self._is_set_apart() and self.run[-1].kind is not Kind.COMMA
        if ahead and ahead[0].text in ("()", "[]") and may_be_called(text) and not is_aside(ahead[0]):
            return True
        if follows_operand and text.startswith(" "):
            return False
        if following and following.kind is Kind.GAP and not self.run:
            following = next((part for part in solid(ahead)[:1] if part.kind is Kind.RELATION), following)
        if following and following.kind in INFIXES:
            return not (following.text == "-" and text.endswith(" "))
        leads = bool(ahead) and ahead[0].kind in OPERAND_STARTS | {Kind.BAR}
        if leads and ahead[0].text in ("()", "[]") and ahead[0].space is not Space.SHOWN and text[-1] != " ":
            return True
        if " " in text:
            return False
        if leads:
            return ahead[0].space is not Space.SHOWN and (
                ahead[0].kind is not Kind.TEXT or self._wants_operand()
            )
        is_listed = bool(self.run) and not self._is_set_apart()
        return (is_listed and symbol.space is not Space.SHOWN) or len(self.row) == 1

    def _remark(self, position: int, bracket: Symbol) -> Symbol | None:
        """A label such as (3), or an aside such as (x > 0)."""
        ahead = self._ahead(position)
        following = solid(ahead)[:1]
        is_last = not following or following[0].kind in (*_PUNCTUATION, Kind.PROSE, Kind.TEXT)
        is_apart_after = bool(ahead) and ahead[0].kind in SPACING
        is_operand = bool(following) and following[0].kind in INFIXES | SCRIPTS
        is_apart = self._is_set_apart()
        if label := label_in(bracket):
            has_run = any(isinstance(item, list) for item in self.items[-_NEARBY:])
            is_far = is_apart or (bracket.space is Space.SHOWN and label[0].isdigit())
            if (has_run and is_far and is_last) or (
                not has_run and is_apart_after and following and not is_operand
            ):
                return merged(Kind.LABEL, label, bracket, bracket)
        if not is_aside(bracket) or not (is_last or is_apart_after):
            return None
        if is_apart:
            return bracket if self.run or not is_operand else None
        first = solid(bracket.parts[0])[0]
        is_worded = first.kind is Kind.PROSE or (first.kind is Kind.TEXT and words.is_linking(first.text))
        is_spaced = bracket.space is Space.SHOWN or (is_worded and self._has_relation())
        base = next((symbol for symbol in self.run[:-5:-1] if symbol.kind not in SCRIPTS), self.run[-1])
        return bracket if is_spaced and not _TAKES_A_CONDITION.fullmatch(base.text) else None

    def _leads_to_label(self, position: int) -> bool:
        r"""As in `a = b \quad \cdots (1)`."""
        rest = [symbol for symbol in solid(self._ahead(position)) if not is_dots(symbol)]
        is_label_next = len(rest) == 1 and rest[0].text == "()" and label_in(rest[0])[:1].isdigit()
        return is_label_next and (self._is_set_apart() or self.run[-1].text != "()")

    def _leads_to_a_note(self, position: int) -> bool:
        r"""As in `a = b \cdots\cdots t = x`."""
        before, ahead = self.row[position - 1 : position], self._ahead(position)
        is_doubled = any(map(is_dots, (*before, *ahead[:1])))
        rest = [symbol for symbol in solid(ahead) if not is_dots(symbol)]
        is_a_naming = [symbol.kind for symbol in rest[:2]] == [Kind.NAME, Kind.RELATION]
        return is_doubled and is_a_naming and not self._wants_operand()
