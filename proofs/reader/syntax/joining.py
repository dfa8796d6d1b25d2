"""Which runs go on with an earlier one, across a gap or the end of a row."""

from dataclasses import dataclass, field
from enum import Enum, auto

from proofs.reader.syntax import words
from proofs.reader.syntax.runs import Item, Row, items_of
from proofs.reader.syntax.symbols import (
    INFIXES,
    SCRIPTS,
    SPACING,
    Kind,
    Symbol,
    Symbols,
    has,
    is_dots,
    merged,
    wants_operand,
)
from proofs.reader.syntax.vocabulary import NARROW

_UNCLEAR_ROW = "it is not clear whether the next row goes on with this one: start it with an operator"
_UNCLEAR_REST = (
    "it is not clear whether what follows belongs to the formula: put a comma or an operator before it"
)
_OPERATORS = SCRIPTS | {Kind.PLUS, Kind.TIMES, Kind.CLOSE}


@dataclass(eq=False)
class Chain:
    """Runs that were joined into one."""

    symbols: Symbols
    is_quantified: bool = False
    is_indented: bool = False  # it began with `& left side` on a row of its own
    is_aligned: bool = False  # an & stands beside a relation of it
    states: bool = field(init=False)

    def __post_init__(self) -> None:
        self.states = has(self.symbols, Kind.RELATION)


class Link(Enum):
    APART = auto()
    JOINED = auto()
    UNCLEAR = auto()


def joined(rows: list[Symbols], is_one_formula: bool) -> list[Chain | Symbol]:
    """Chains, and the symbols between them. What interrupts a chain comes after it."""
    joiner = _Joiner(is_one_formula)
    for row in rows:
        goes_on = joiner.open is not None and wants_operand(joiner.open.symbols)
        joiner.add_row(_without_idle_gaps(items_of(row, goes_on)))
        joiner.found.append(Symbol(Kind.ROW, "", 0, 0))
    joiner.settle_stray(False)
    return joiner.found


def _without_idle_gaps(row: Row) -> Row:
    """Join the runs on either side of a gap that stands beside a relation or after an operator."""
    items: Row = []
    run: Symbols | None = None
    for item in row:
        if isinstance(item, Symbol):
            items.append(item)
            run = run if item.kind in SPACING else None
        elif run and (item[0].kind is Kind.RELATION or wants_operand(run) or run[-1].kind is Kind.COMMA):
            while (gap := items[-1]) is not run:
                if isinstance(gap, Symbol) and gap.kind is Kind.COLUMN:
                    run.append(gap)
                items.pop()
            run += item
        else:
            items.append(run := list(item))
    return items


def _is_aligned(run: Symbols) -> bool:
    return has(run, Kind.COLUMN)


class _Joiner:
    def __init__(self, is_one_formula: bool) -> None:
        self.is_one_formula = is_one_formula  # rows are mere line breaks
        self.found: list[Chain | Symbol] = []
        self.open: Chain | None = None  # the one that a later row may go on with
        self.is_closed = False  # by punctuation or words
        self.stray: tuple[Chain, Chain] | None = None  # a chain, and a row after it that has no relation

    def add_row(self, row: Row) -> None:
        last: Chain | None = None
        between: Symbols = []
        is_remark = False
        for position, item in enumerate(row):
            if isinstance(item, Symbol):
                between.append(item)
                self.found.append(item)
                is_remark |= last is not None and last.states and starts_remark(item)
                self.is_closed |= item.kind in (Kind.PROSE, Kind.TAG, Kind.LABEL)
                continue
            following = row[position + 1] if position + 1 < len(row) else None
            if last is None:
                is_remark = self._is_row_of_remark(item, between, following)
                last = self._new_chain(item, between) if is_remark else self._start_row(item, between)
            elif last.states and _leads_into_words(item, following) and item[0].kind not in _OPERATORS:
                last, is_remark = self._new_chain(item, between), True
            else:
                last = self._go_on_in_row(last, item, between)
            if not is_remark:
                self.open, self.is_closed = last, False
            between = []

    def _is_row_of_remark(self, run: Symbols, before: Symbols, following: Item | None) -> bool:
        """Whether a row only comments on the chain above, which later rows go on with."""
        above = self.open
        if above is None or not above.states or wants_operand(above.symbols) or run[0].kind in INFIXES:
            return False
        reasons = [
            symbol for symbol in before if symbol.kind is Kind.PROSE and words.gives_reason(symbol.text)
        ]
        if not has(run, Kind.RELATION):
            return bool(reasons) or _leads_into_words(run, following)
        return bool(reasons) and before[0].kind is Kind.COLUMN and not _is_aligned(run)

    def _new_chain(self, run: Symbols, between: Symbols) -> Chain:
        worded = [symbol.text for symbol in between if symbol.kind is Kind.PROSE]
        chain = Chain(run, is_quantified=bool(worded) and worded[-1] in words.QUANTIFIERS)
        follows_column = bool(between) and has(between, Kind.COLUMN)
        chain.is_aligned = _is_aligned(run) or (follows_column and run[0].kind is Kind.RELATION)
        chain.is_indented = follows_column and not chain.states
        self.found.append(chain)
        return chain

    def _extend(self, chain: Chain, run: Symbols) -> Chain:
        while isinstance(last := self.found[-1], Symbol) and last.kind in SPACING:
            self.found.pop()
        chain.symbols += run
        chain.states |= has(run, Kind.RELATION)
        chain.is_aligned |= _is_aligned(run)
        return chain

    def _start_row(self, run: Symbols, before: Symbols) -> Chain:
        above, first = self.open, run[0]
        is_led_by_words = has(before, Kind.PROSE)
        self.settle_stray(first.kind is Kind.RELATION, first.kind in _OPERATORS)
        if above is None:
            return self._new_chain(run, before)
        row = [Symbol(Kind.ROW, "", first.start, first.start), *run]
        if first.kind is Kind.RELATION:
            if above.symbols[-1].kind is Kind.RELATION and above.symbols[-1].text in (first.text, "="):
                above.symbols.pop()
                above.states = has(above.symbols, Kind.RELATION)
            if not above.symbols:
                self.found.remove(above)
            elif not above.states and not above.is_quantified:
                above.is_aligned = has(before, Kind.COLUMN)
                return self._extend(above, run)
        elif not is_led_by_words and self._goes_on(above, run, before):
            return self._extend(above, run if above.symbols[-1].kind is Kind.RELATION else row)
        chain = self._new_chain(run, before)
        is_only_dots = len(run) == 1 and is_dots(first)
        if above.states and not (chain.states or self.is_closed or is_only_dots):
            self.stray = above, chain
        return chain

    def _goes_on(self, above: Chain, run: Symbols, before: Symbols) -> bool:
        if wants_operand(above.symbols) or (self.is_one_formula and not self.is_closed):
            return True
        is_indented = has(before, Kind.COLUMN)
        is_pushed_in = is_indented and before[-1].kind is Kind.GAP and not self.is_closed
        if is_pushed_in and above.states and not has(run, Kind.RELATION) and not is_dots(run[0]):
            return True  # `& \quad` is how the next factor of a long product is set
        if run[0].text != "-" or not has(run, Kind.RELATION) or not above.states:
            return run[0].kind in _OPERATORS
        return is_indented and above.is_aligned and not _is_aligned(run) and not self.is_closed

    def settle_stray(self, is_relation_next: bool, goes_on: bool = False) -> None:
        """A row without a relation may be the left side of the next one, or the rest of the side above."""
        if self.stray is None:
            return
        above, stray = self.stray
        if goes_on and not stray.states:
            return
        self.stray = None
        is_left_side = is_relation_next or stray.states
        if is_left_side and (above.is_indented or not stray.is_indented):
            return
        _spoil(above, _UNCLEAR_ROW)
        stray.symbols.insert(0, merged(Kind.ERROR, _UNCLEAR_ROW, stray.symbols[0], stray.symbols[0]))

    def _go_on_in_row(self, last: Chain, run: Symbols, between: Symbols) -> Chain:
        link = _link(last, run, between)
        if link is Link.JOINED:
            return self._extend(last, run)
        if link is Link.UNCLEAR:
            _spoil(last, _UNCLEAR_REST)
        return self._new_chain(run, between)


def _leads_into_words(run: Symbols, following: Item | None) -> bool:
    r"""Whether a run is the subject of a remark, as in `f \text{ is convex}`."""
    is_worded = isinstance(following, Symbol) and following.kind is Kind.PROSE and starts_remark(following)
    return is_worded and not has(run, Kind.RELATION)


def _spoil(chain: Chain, reason: str) -> None:
    chain.symbols.append(merged(Kind.ERROR, reason, chain.symbols[-1], chain.symbols[-1]))


def starts_remark(symbol: Symbol) -> bool:
    if symbol.kind is not Kind.PROSE:
        return symbol.kind is Kind.BRACKET
    text = symbol.text.strip(" ,.;:").lower()
    return bool(text) and text not in words.CONNECTIVES


def _link(last: Chain, run: Symbols, between: Symbols) -> Link:
    states = has(run, Kind.RELATION)
    is_operator = run[0].kind in _OPERATORS and not (run[0].text == "-" and states and last.states)
    worded = [symbol for symbol in between if symbol.kind not in SPACING]
    if worded:
        return _link_over_words(last, run, between) if last.states and not states else Link.APART
    if last.is_quantified:
        return Link.APART
    is_narrow = all(NARROW in (symbol.text, symbol.written) for symbol in between)
    if is_operator:
        is_in_another_column = not is_narrow and has(between, Kind.COLUMN) and last.states
        return Link.UNCLEAR if is_in_another_column else Link.JOINED
    if is_narrow and not (states and last.states):
        return Link.JOINED
    return Link.UNCLEAR if last.states and not states else Link.APART


def _link_over_words(last: Chain, run: Symbols, between: Symbols) -> Link:
    r"""Maths without a relation may be the rest of the side, as in `a = 3 \text{ times } b`."""
    if run[0].kind in _OPERATORS and run[0].text != "-":
        return Link.APART if between[-1].text.strip().endswith((",", ";")) else Link.UNCLEAR
    if len(between) > 1 or between[0].kind is not Kind.PROSE:
        return Link.APART
    text = between[0].text.strip().lower()
    if text == ".":
        return Link.APART if run[0].kind is Kind.FOREIGN else Link.UNCLEAR
    is_lone_word = text.isalpha() and text.isascii() and not words.is_linking(text)
    return Link.UNCLEAR if is_lone_word or text.split()[0] in words.ARITHMETIC else Link.APART
