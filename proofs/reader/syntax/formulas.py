"""A whole formula as the pieces of a sentence, and one side of a relation."""

from proofs.reader.limits import MAX_DISPLAY_TOKENS, MAX_FORMULA_SIGNS, MAX_NESTING, MAX_ROW_SIGNS, Unread
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import words
from proofs.reader.syntax.brackets import nested
from proofs.reader.syntax.calculus import with_partials
from proofs.reader.syntax.commas import parting_commas
from proofs.reader.syntax.expressions import cut_at, expression, sign
from proofs.reader.syntax.factors import with_tokens
from proofs.reader.syntax.joining import Chain, joined, starts_remark
from proofs.reader.syntax.nodes import Break, Label, Missing, Node, Relation, Unparsed, Words
from proofs.reader.syntax.reading import Reading
from proofs.reader.syntax.rows import rows_of
from proofs.reader.syntax.runs import items_of
from proofs.reader.syntax.scanner import scan
from proofs.reader.syntax.structures import INTERTEXT
from proofs.reader.syntax.symbols import (
    LAYOUT,
    Kind,
    Symbol,
    Symbols,
    count,
    has,
    solid,
    split,
    wants_operand,
)

_TOO_LONG = f"a display has more than {MAX_DISPLAY_TOKENS:,} characters"


def parse_formula(tokens: Tokens, environment: str = "") -> tuple[Node, ...]:
    """Relations, other expressions, words, breaks and labels, in reading order."""
    tokens = tuple(tokens)
    if len(tokens) > MAX_DISPLAY_TOKENS:
        return (Unparsed(_TOO_LONG, tokens=tokens),)
    openers = (environment, *(token.text.removeprefix(r"\begin{") for token in tokens[:2]))
    is_one_formula = any(name.startswith("multline") for name in openers)
    return _pieces(Reading(tokens, expression, _note), scan(with_partials(tokens)), is_one_formula)


def parse_side(tokens: Tokens) -> Node:
    """One expression, which may span rows."""
    tokens = tuple(tokens)
    if len(tokens) > MAX_DISPLAY_TOKENS:
        return Unparsed(_TOO_LONG, tokens=tokens)
    symbols = nested(scan(with_partials(tokens)))
    if symbols and symbols[0].kind is Kind.COMMA and not symbols[0].end:
        symbols = symbols[1:]  # it stands inside the \text of the first name
    if has(symbols, Kind.ROW):
        symbols = _without_remarks(split(symbols, Kind.ROW))
    return _side(Reading(tokens, expression, _note), symbols)


def goes_on(tokens: Tokens) -> bool:
    """Whether a display starts with an operator. One such as `-x = y` states something of its own."""
    rows = [row for row in map(solid, rows_of(scan(tuple(tokens)[:MAX_DISPLAY_TOKENS]))) if row]
    if not rows or rows[0][0].kind not in (Kind.PLUS, Kind.TIMES):
        return False
    return rows[0][0].text == "+" or rows[0][0].kind is Kind.TIMES or not has(rows[0], Kind.RELATION)


def _without_remarks(rows: list[Symbols]) -> Symbols:
    """A side that spans rows may have words and punctuation at the end of each but the last."""
    kept: Symbols = []
    for row in rows[:-1]:
        for item in items_of(row, not kept or wants_operand(solid(kept[-8:]))):
            if isinstance(item, list):
                kept += item
            elif starts_remark(item):
                break
        kept += [Symbol(Kind.ROW, "", row[-1].end, row[-1].end)] if row else []
    return kept + rows[-1]


def _note(reading: Reading, symbols: Symbols) -> tuple[Node, ...]:
    """What stands over a relation, in a tag or in an aside. A word alone is prose there."""
    if len(symbols) == 1 and symbols[0].kind in (Kind.TEXT, Kind.FACTORIAL):
        return (Words(words.plain(symbols[0].text), tokens=reading.under(symbols)),)
    reading.depth += 1
    pieces = _pieces(reading, symbols)
    reading.depth -= 1
    return pieces


def _pieces(reading: Reading, symbols: Symbols, is_one_formula: bool = False) -> tuple[Node, ...]:
    rows = rows_of(symbols)
    if any(len(row) > MAX_ROW_SIGNS for row in rows):
        return (Unparsed(f"a row has more than {MAX_ROW_SIGNS:,} signs", tokens=reading.under(symbols)),)
    if reading.depth > MAX_NESTING:
        return (Unparsed(f"brackets are nested more than {MAX_NESTING} deep", tokens=reading.under(symbols)),)
    pieces: list[Node] = []
    for item in joined(rows, is_one_formula):
        if isinstance(item, Chain):
            pieces += _statements(reading, item)
        elif item.kind in (Kind.ROW, Kind.COLUMN, Kind.GAP):
            _add_break(pieces, Break("row" if item.kind is Kind.ROW else "gap", tokens=reading.under([item])))
        else:
            pieces += _between_chains(reading, item)
    return tuple(pieces[:-1] if pieces and isinstance(pieces[-1], Break) else pieces)


def _add_break(pieces: list[Node], new: Break) -> None:
    if pieces and not isinstance(pieces[-1], Break):
        pieces.append(new)
    elif pieces and new.kind == "row":
        pieces[-1] = new


def _between_chains(reading: Reading, symbol: Symbol) -> tuple[Node, ...]:
    tokens = reading.under([symbol])
    if symbol.kind is Kind.LABEL:
        return (Label(symbol.text, tokens=tokens),)
    if symbol.kind is Kind.PROSE:
        return (Words(words.plain(symbol.text), tokens=tokens),)
    pieces = _note(reading, symbol.parts[0])
    is_prose = symbol.text == INTERTEXT or all(isinstance(piece, Words) for piece in pieces)
    if symbol.kind is Kind.TAG and is_prose:
        return pieces
    return (Words("(", tokens=tokens[:1]), *pieces, Words(")", tokens=tokens[-1:]))


def _statements(reading: Reading, chain: Chain) -> list[Node]:
    cuts = parting_commas(chain.symbols, chain.is_quantified)
    pieces: list[Node] = []
    for index, statement in enumerate(cut_at(chain.symbols, cuts)):
        if index:
            pieces.append(Words(",", tokens=reading.under([chain.symbols[cuts[index - 1]]])))
        signs = tuple(sign(reading, symbol) for symbol in statement if symbol.kind is Kind.RELATION)
        sides = tuple(_side(reading, side) for side in split(statement, Kind.RELATION))
        pieces.append(Relation(sides, signs, tokens=reading.under(solid(statement))) if signs else sides[0])
    return pieces


def _side(reading: Reading, symbols: Symbols) -> Node:
    shown = [symbol for symbol in symbols if symbol.kind not in LAYOUT]
    if not shown:
        return Missing()
    tokens, depth = reading.under(shown), reading.depth
    try:
        if len(tokens) > MAX_FORMULA_SIGNS and count(shown) > MAX_FORMULA_SIGNS:
            raise Unread(f"a formula has more than {MAX_FORMULA_SIGNS:,} signs")
        return with_tokens(reading.expression(symbols), tokens)
    except Unread as error:
        return Unparsed(str(error), tokens=tokens)
    except RecursionError:
        return Unparsed("the formula is nested too deeply", tokens=tokens)
    finally:
        reading.depth = depth
