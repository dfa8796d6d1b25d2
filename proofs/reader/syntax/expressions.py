"""The loosest rules of the grammar: bars that condition, logic, commas and relations."""

from itertools import pairwise

from proofs.reader.limits import Unread
from proofs.reader.syntax.atoms import atom
from proofs.reader.syntax.brackets import nested, with_bars_paired
from proofs.reader.syntax.commas import parting_commas
from proofs.reader.syntax.lookalikes import disambiguated
from proofs.reader.syntax.nodes import Given, Listing, Logic, Mark, Missing, Node, Relation, Sign
from proofs.reader.syntax.reading import Reading
from proofs.reader.syntax.scripts import mark_of
from proofs.reader.syntax.symbols import LAYOUT, Kind, Symbol, Symbols, has, split
from proofs.reader.syntax.terms import Terms

_LOGIC = {r"\land": "and", r"\lor": "or"}
_MARKS = frozenset({Kind.PLUS, Kind.TIMES, Kind.RELATION, Kind.SEPARATOR, Kind.STOP, Kind.PRIME})
_LOOSE = LAYOUT | _MARKS - {Kind.PLUS, Kind.TIMES, Kind.PRIME} | {Kind.BAR, Kind.COMMA, Kind.LOGIC}
_LOOSE |= {Kind.TEXT, Kind.PROSE, Kind.ERROR}


def expression(reading: Reading, symbols: Symbols, are_arguments: bool) -> Node:
    """Among arguments, as in `p(x, y = 1)`, an equation has no list for a side."""
    if len(symbols) == 1 and symbols[0].kind in (Kind.NAME, Kind.NUMBER):
        return atom(reading, symbols[0])
    symbols = nested(symbols)
    kinds = {symbol.kind for symbol in symbols}
    if kinds.isdisjoint(_LOOSE):
        return _operand(reading, symbols)
    if Kind.ERROR in kinds:
        raise Unread(next(symbol.text for symbol in symbols if symbol.kind is Kind.ERROR))
    symbols = _without_layout(symbols)
    if (
        len(symbols) > 1
        and symbols[-1].kind in (Kind.STOP, Kind.COMMA)
        and symbols[-2].kind not in _BEFORE_DOT
    ):
        symbols.pop()
    if Kind.BAR in kinds:
        symbols = with_bars_paired(symbols)
    return _given(reading, symbols, are_arguments)


_BEFORE_DOT = (Kind.COMMA, Kind.BAR, Kind.SEPARATOR)  # a full stop after these stands for an argument


def _without_layout(symbols: Symbols) -> Symbols:
    """An operator that ends one row and is repeated to start the next counts once."""
    kept: Symbols = []
    is_new_row = False
    for symbol in symbols:
        if symbol.kind in LAYOUT:
            is_new_row |= symbol.kind is Kind.ROW
            continue
        is_repeated = (
            is_new_row and kept and symbol.kind in (Kind.PLUS, Kind.TIMES) and kept[-1].text == symbol.text
        )
        if is_repeated and symbol.text == "-":
            raise Unread("a minus ends one row and starts the next, which may mean one or two: write it once")
        if not is_repeated:
            kept.append(symbol)
        is_new_row = False
    return kept


def _given(reading: Reading, symbols: Symbols, are_arguments: bool) -> Node:
    for position in range(1, len(symbols) - 1):
        symbol = symbols[position]
        is_slice = (
            Kind.COMMA in (symbols[position - 1].kind, symbols[position + 1].kind) and symbol.text == ":"
        )
        if symbol.kind is Kind.SEPARATOR and not is_slice:
            left = _logic(reading, symbols[:position], are_arguments)
            right = reading.expression(symbols[position + 1 :], are_arguments)
            return Given(left, symbol.text, right, tokens=reading.under(symbols))
    return _logic(reading, symbols, are_arguments)


def _logic_word(symbol: Symbol, has_relation: bool) -> str:
    if symbol.kind is Kind.LOGIC:
        return _LOGIC[symbol.text] if has_relation else ""
    return symbol.text.strip(" ,") if symbol.kind in (Kind.TEXT, Kind.PROSE) else ""


def _logic(reading: Reading, symbols: Symbols, are_arguments: bool) -> Node:
    has_relation = has(symbols, Kind.RELATION)
    written = [_logic_word(symbol, has_relation) for symbol in symbols]
    for word in ("or", "and"):
        if word in written[1:-1]:
            cuts = [position for position in range(1, len(symbols) - 1) if written[position] == word]
            parts = tuple(reading.expression(part, are_arguments) for part in cut_at(symbols, cuts))
            return Logic(word, parts, tokens=reading.under(symbols))
    if not has_relation:
        return _listing(reading, symbols)
    cuts = parting_commas(symbols)
    if are_arguments and all(symbol.text == "=" for symbol in symbols if symbol.kind is Kind.RELATION):
        cuts = [position for position, symbol in enumerate(symbols) if symbol.kind is Kind.COMMA]
    items = tuple(_relation(reading, item) for item in cut_at(symbols, cuts))
    return Listing(items, tokens=reading.under(symbols)) if cuts else items[0]


def cut_at(symbols: Symbols, cuts: list[int]) -> list[Symbols]:
    return [symbols[start + 1 : end] for start, end in pairwise([-1, *cuts, len(symbols)])]


def _relation(reading: Reading, symbols: Symbols) -> Node:
    signs = tuple(sign(reading, symbol) for symbol in symbols if symbol.kind is Kind.RELATION)
    if not signs or len(symbols) == 1:
        return _listing(reading, symbols)
    sides = tuple(_listing(reading, side) if side else Missing() for side in split(symbols, Kind.RELATION))
    return Relation(sides, signs, tokens=reading.under(symbols))


def sign(reading: Reading, symbol: Symbol) -> Sign:
    note = tuple(piece for part in symbol.parts for piece in reading.read_note(reading, part))
    return Sign(symbol.text, note, tokens=reading.tokens[symbol.start : symbol.end])


def _listing(reading: Reading, symbols: Symbols) -> Node:
    if not has(symbols, Kind.COMMA):
        return _operand(reading, symbols)
    items = [part for item in split(symbols, Kind.COMMA) for part in _apart_from_dots(item)]
    return Listing(tuple(_operand(reading, item) for item in items), tokens=reading.under(symbols))


def _apart_from_dots(item: Symbols) -> list[Symbols]:
    r"""The commas around the dots are often left out, as in `1, \dots n` and `1, 2 \dots, n`."""
    if len(item) > 1 and item[0].text == r"\dots" and item[1].kind not in (Kind.PLUS, Kind.TIMES):
        return [item[:1], item[1:]]
    if len(item) > 1 and item[-1].text == r"\dots" and item[-2].kind not in (Kind.PLUS, Kind.TIMES):
        return [item[:-1], item[-1:]]
    return [item]


def _operand(reading: Reading, symbols: Symbols) -> Node:
    if not symbols:
        raise Unread("a part of the formula is missing")
    if len(symbols) <= 2 and symbols[0].kind in _MARKS and symbols[-1].text == symbols[0].text:
        return Mark("".join(map(mark_of, symbols)), tokens=reading.under(symbols))
    return Terms(reading, disambiguated(symbols)).whole()
