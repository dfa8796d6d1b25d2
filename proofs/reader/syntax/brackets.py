"""Pairing brackets, and telling absolute values and norms from the bars that condition or evaluate."""

from proofs.reader.limits import MAX_NESTING, Unread
from proofs.reader.syntax.symbols import (
    OPERAND_ENDS,
    OPERAND_STARTS,
    SPACING,
    Kind,
    Symbol,
    Symbols,
    merged,
)
from proofs.reader.syntax.vocabulary import BRACKETS, LEFT, RIGHT

EVALUATED = ".|"
_BARS = ("|", r"\|")
_MOST_BARS_TRIED = 12
_LONGEST_ANGLES = 40
_TOO_DEEP = f"brackets are nested more than {MAX_NESTING} deep"


def nested(symbols: Symbols) -> Symbols:
    """With each pair of brackets as one symbol. A bracket that has no partner stays as it is."""
    if not any(symbol.kind in (Kind.OPEN, Kind.CLOSE) or symbol.text == "<" for symbol in symbols):
        return symbols
    found: Symbols = []
    opened: list[int] = []
    for position, symbol in enumerate(symbols):
        if symbol.kind is Kind.OPEN:
            opened.append(len(found))
            if len(opened) > MAX_NESTING:
                symbol = merged(Kind.ERROR, _TOO_DEEP, symbol, symbol)
                opened.pop()
        elif symbol.kind is Kind.CLOSE:
            following = symbols[position + 1].kind if position + 1 < len(symbols) else None
            _close(found, opened, symbol, following in (Kind.SUB, Kind.SUP))
            continue
        elif symbol.kind is Kind.RELATION and opened and _starts_a_row(symbols, position):
            # A bracket that was left open spoils its own side only.
            opened.clear()
        found.append(symbol)
    return _loosened(found)


def _starts_a_row(symbols: Symbols, position: int) -> bool:
    before = [symbol.kind for symbol in symbols[max(position - 2, 0) : position]]
    return before[-1:] == [Kind.ROW] or before == [Kind.ROW, Kind.COLUMN]


def _close(found: Symbols, opened: list[int], closer: Symbol, has_script: bool) -> None:
    if closer.text == ".":
        # The bar of `\left| y \right.` may condition. Any other bracket stays open for a later row.
        if opened and found[opened[-1]].text in (".", *_BARS):
            opened.pop()
        return
    while opened and _is_passed_over(found[opened[-1]], closer):
        opened.pop()
    opener = found[opened[-1]] if opened else None
    brackets = BRACKETS.get((opener.text, closer.text)) if opener else None
    if opener and opener.text == ".":
        is_open_bar = any(symbol.kind is Kind.OPEN and symbol.text == "|" for symbol in found[-200:])
        brackets = EVALUATED if has_script and not is_open_bar else None
        if not brackets:
            opened.pop()
    if opener and brackets:
        start = opened.pop()
        found[start:] = [merged(Kind.BRACKET, brackets, opener, closer, _loosened(found[start + 1 :]))]
    else:
        found.append(closer)


def _is_passed_over(opener: Symbol, closer: Symbol) -> bool:
    if opener.text == ".":
        return closer.text != "|"
    return opener.text in _BARS and closer.text not in _BARS


def _loosened(symbols: Symbols) -> Symbols:
    """Drop empty delimiters, and let a bar that found no partner look for one among the plain bars."""
    loose = []
    for symbol in symbols:
        if symbol.kind is Kind.OPEN or symbol.kind is Kind.CLOSE:
            if symbol.text == ".":
                continue
            if symbol.text in _BARS:
                symbol = merged(Kind.BAR, symbol.text, symbol, symbol)
        loose.append(symbol)
    return _with_angles(loose) if any(symbol.text == "<" for symbol in loose) else loose


def _with_angles(symbols: Symbols) -> Symbols:
    """An inner product that is typed `<x, y>`: one of the two signs lacks the side that a relation needs."""
    found: Symbols = []
    opener, commas = None, 0
    for position, symbol in enumerate(symbols):
        if (
            symbol.text == ">"
            and opener is not None
            and commas == 1
            and len(found) - opener < _LONGEST_ANGLES
        ):
            after = symbols[position + 1 : position + 2]
            has_left = opener > 0 and found[opener - 1].kind in OPERAND_ENDS | SPACING | {Kind.BAR}
            has_right = bool(after) and (after[0].kind in OPERAND_STARTS | {Kind.BAR} or after[0].text == "-")
            if not (has_left and has_right):
                found[opener:] = [merged(Kind.BRACKET, "⟨⟩", found[opener], symbol, found[opener + 1 :])]
                opener = None
                continue
        if symbol.kind is Kind.RELATION or symbol.kind in SPACING:
            opener, commas = len(found) if symbol.text == "<" else None, 0
        commas += symbol.kind is Kind.COMMA
        found.append(symbol)
    return found


def with_bars_paired(symbols: Symbols) -> Symbols:
    """Each bar becomes half of a bracket, the bar of an evaluation, or the one separator."""
    paired = _paired(symbols, by_size=True) or _paired(symbols, by_size=False)
    bars = [position for position, symbol in enumerate(symbols) if symbol.kind is Kind.BAR]
    if paired:
        return paired
    for width in (1, 2) if len(bars) <= _MOST_BARS_TRIED else ():
        readings = [found for position in bars if (found := _parted(symbols, position, width))]
        if len(readings) == 1:
            return readings[0]
        if readings:
            raise Unread(r"the bars pair in two ways: write \mid, or \left| and \right|")
    raise Unread(r"a bar has no partner: write \left| and \right|")


def _parted(symbols: Symbols, position: int, width: int) -> Symbols | None:
    bars = symbols[position : position + width]
    if width == 2 and [(bar.kind, bar.text) for bar in bars] != [(Kind.BAR, "|")] * 2:
        return None
    before, after = symbols[:position], symbols[position + width :]
    if not before or not after:
        return None
    if len(before) > 1 and before[-1].kind in (Kind.PLUS, Kind.RELATION):
        return None
    left, right = _paired(before, by_size=True), _paired(after, by_size=True)
    if not left or not right:
        return None
    text = "|" if width == 1 and bars[0].text == "|" else "‖"
    return [*left, merged(Kind.SEPARATOR, text, bars[0], bars[-1]), *right]


def _paired(symbols: Symbols, by_size: bool) -> Symbols | None:
    """A bar closes when it follows an operand and its like is the innermost that is open."""
    found: Symbols = []
    opened: list[int] = []
    has_closed = False
    for position, symbol in enumerate(symbols):
        if symbol.kind is not Kind.BAR:
            found.append(symbol)
            continue
        opener = found[opened[-1]] if opened else None
        is_placeholder = bool(opened) and len(found) == opened[-1] + 2 and found[-1].text in (r"\cdot", ".")
        follows_operand = bool(found) and (found[-1].kind in OPERAND_ENDS or is_placeholder)
        following = symbols[position + 1].kind if position + 1 < len(symbols) else None
        if (
            opener
            and follows_operand
            and opener.text == symbol.text
            and not (by_size and _differ(opener, symbol))
        ):
            start = opened.pop()
            found[start:] = [
                merged(Kind.BRACKET, BRACKETS[symbol.text, symbol.text], opener, symbol, found[start + 1 :])
            ]
            has_closed = True
        elif follows_operand and following in (Kind.SUB, Kind.SUP) and symbol.text == "|":
            found.append(merged(Kind.EVALUATION, "|", symbol, symbol))
        else:
            is_doubtful = follows_operand and has_closed and following is Kind.PLUS
            if (
                is_doubtful
                and found[-1].kind is not Kind.BRACKET
                and _has_bar(symbols[position + 1 :], symbol)
            ):
                raise Unread(r"the bars pair in two ways: write \left| and \right|")
            opened.append(len(found))
            found.append(symbol)
            if len(opened) > MAX_NESTING:
                raise Unread(_TOO_DEEP)
    return None if opened else found


def _has_bar(symbols: Symbols, like: Symbol) -> bool:
    return any(symbol.kind is Kind.BAR and symbol.text == like.text for symbol in symbols)


def _differ(first: Symbol, second: Symbol) -> bool:
    plain = ("", "|", r"\|", r"\vert", r"\Vert", LEFT, RIGHT)
    return first.written != second.written and not (first.written in plain and second.written in plain)
