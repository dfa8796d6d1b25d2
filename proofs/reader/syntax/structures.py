"""The symbols for commands that hold formulas: scripts, fractions, braces, environments and tags."""

import re

from proofs.reader.syntax import lettering, numerals, vocabulary
from proofs.reader.syntax.cursor import Cursor, Stretch
from proofs.reader.syntax.symbols import (
    LAYOUT,
    OPERAND_ENDS,
    PREFIXES,
    Kind,
    Symbol,
    Symbols,
    base_before,
    has,
    wants_operand,
    wrap,
)

INTERTEXT = r"\intertext"
_DEFINING = re.compile(
    r"(\W|\\(text|math|script|tiny|rm)[a-z]*)*(def[a-z]*|\\Delta|\\triangle)\W*", re.IGNORECASE
)
_LENGTH = re.compile(r" ?\[[-\d. ]*(pt|em|ex|mm|cm|in|px|\\[a-z]+) ?\]")
_LABEL = re.compile(
    r"[A-Za-z]{0,3}[-.: ]{0,2}\d[\w.:'-]*|[A-Za-z]'*|[ivx]+|(\W|\\(star|ast|dagger|theequation))+"
)
_OF_THE_SENTENCE = LAYOUT - {Kind.GAP} | {Kind.RELATION, Kind.PROSE}


def is_label(text: str) -> bool:
    return len(text) < 40 and _LABEL.fullmatch(text) is not None


def script(cursor: Cursor, mark: str, start: int) -> None:
    stretch = _last_argument(cursor, mark, start)
    # Bold spreads to the index in `\mathbf{x_i}`, but it is the same index.
    inner = cursor.inner(stretch, "", is_script=True)
    cursor.add(Kind.SUP if mark == "^" else Kind.SUB, mark, start, inner)


def _last_argument(cursor: Cursor, command: str, start: int) -> Stretch:
    stretch = cursor.argument()
    is_unbraced_digit = stretch.end == cursor.position and cursor.text(stretch) in numerals.DIGITS
    if is_unbraced_digit and re.match(r"\.?\d", cursor.ahead(2)):
        cursor.add(Kind.ERROR, f"only one digit follows {command}: put the whole number in braces", start)
    return stretch


def fraction(cursor: Cursor, command: str, start: int) -> None:
    top = cursor.inner(cursor.argument())
    bottom = cursor.inner(_last_argument(cursor, command, start))
    cursor.add(vocabulary.FRACTIONS[command], command, start, top, bottom)


def root(cursor: Cursor, command: str, start: int) -> None:
    degree = cursor.option()
    inner = cursor.inner(_last_argument(cursor, command, start))
    cursor.add(Kind.ROOT, command, start, inner, cursor.inner(degree) if degree else [])


def braces(cursor: Cursor, brace: str, start: int) -> None:
    if start in cursor.partners:
        _group(cursor, cursor.inner(cursor.body(start)), start)


def _group(cursor: Cursor, inner: Symbols, start: int) -> None:
    """Braces that do not show. They are dropped unless they hold an operand of several symbols."""
    if len(inner) == 1 and inner[0].kind is Kind.BRACES and inner[0].parts[0]:
        inner = inner[0].parts[0]  # only here is it known what stands before them
    if not inner:
        if cursor.next_text() in ("^", "_"):
            cursor.add(Kind.BRACES, "", start, inner)
    elif _is_operand(inner, base_before(cursor.symbols, len(cursor.symbols))):
        cursor.add(Kind.BRACES, "", start, inner)
    else:
        cursor.extend(wrap(inner, start, cursor.position))


def _is_operand(inner: Symbols, before: Symbol | None) -> bool:
    first, last = inner[0], inner[-1]
    if len(inner) == 1 or wants_operand(inner) or first.kind in (Kind.TIMES, Kind.SUB, Kind.SUP):
        return False
    if first.kind is Kind.PLUS and before and before.kind in OPERAND_ENDS:
        return False
    return last.kind not in (Kind.COMMA, Kind.STOP) and _outside_brackets(inner).isdisjoint(
        _OF_THE_SENTENCE | {Kind.OPEN, Kind.CLOSE}
    )


def _outside_brackets(symbols: Symbols) -> set[Kind]:
    """The kinds that stand outside all brackets, with those of brackets that have no partner."""
    kinds: set[Kind] = set()
    depth = 0
    for symbol in symbols:
        if symbol.kind is Kind.OPEN:
            depth += 1
        elif symbol.kind is Kind.CLOSE and depth:
            depth -= 1
        elif not depth:
            kinds.add(symbol.kind)
    return kinds | {Kind.OPEN} if depth else kinds


def wrapper(cursor: Cursor, command: str, start: int) -> None:
    cursor.option()
    for _ in range(vocabulary.WRAPPERS[command]):
        cursor.argument()
    _group(cursor, cursor.inner(cursor.argument()), start)


def labelled_brace(cursor: Cursor, command: str, start: int) -> None:
    cursor.option()
    inner = cursor.inner(cursor.argument())
    cursor.accept(r"\limits")
    if cursor.accept("_" if command.startswith(r"\under") else "^"):
        cursor.argument()
    _group(cursor, inner, start)


def stacked(cursor: Cursor, command: str, start: int) -> None:
    note = cursor.argument()
    inner = cursor.inner(cursor.argument())
    base = base_before(inner, len(inner))
    if len(inner) == 1 and inner[0].kind is Kind.RELATION:
        annotate(cursor, inner[0], note)
    elif base and (base.kind in PREFIXES or (base.kind is Kind.TEXT and len(inner) == 1)):
        inner.append(Symbol(vocabulary.STACKED[command], "", start, cursor.position, (cursor.inner(note),)))
        inner[0].start = start
    elif len(inner) == 1 and inner[0].kind is Kind.NAME and not _is_remark(cursor.text(note), command):
        cursor.add(Kind.FOREIGN, command, start, cursor.inner(note), inner)
        return
    _group(cursor, inner, start)


def _is_remark(note: str, command: str) -> bool:
    """Words or a size such as `n \\times d` say something about a name. Anything else may be an accent."""
    return re.search(r"\\(text|times|mbox|uparrow|downarrow)", note) is not None


def annotate(cursor: Cursor, relation: Symbol, note: Stretch) -> None:
    if relation.text == "=" and _DEFINING.fullmatch(cursor.text(note)[:40]):
        relation.text = ":="
    else:
        relation.parts += (cursor.inner(note, ""),)


def extensible(cursor: Cursor, command: str, start: int) -> None:
    kind, meaning = vocabulary.SIGNS[vocabulary.EXTENSIBLE[command]]
    below, above = cursor.option(), cursor.argument()
    cursor.add(kind, meaning, start)
    for note in filter(None, (above, below)):
        annotate(cursor, cursor.symbols[-1], note)


def substack(cursor: Cursor, command: str, start: int) -> None:
    cursor.extend(wrap(_rows_as_items(cursor.inner(cursor.argument())), start, cursor.position))


def _rows_as_items(symbols: Symbols) -> Symbols:
    for symbol in symbols:
        if symbol.kind is Kind.ROW:
            symbol.kind, symbol.text, symbol.written = Kind.COMMA, ",", r"\\"
    return symbols


def row(cursor: Cursor, command: str, start: int) -> None:
    if cursor.peek() == "*":
        cursor.position += 1
    if _LENGTH.match(cursor.ahead(14)):
        cursor.option()
    cursor.add(Kind.ROW, r"\\", start)


def label(cursor: Cursor, command: str, start: int) -> None:
    cursor.accept("*")
    stretch = cursor.argument()
    text = cursor.text(stretch).strip()
    bare = text.strip("$() ")
    if command == r"\label" or is_label(bare):
        cursor.add(Kind.LABEL, text if command == r"\label" else bare, start)
    else:
        cursor.add(Kind.TAG, "", start, lettering.prose(cursor, stretch))


def intertext(cursor: Cursor, command: str, start: int) -> None:
    cursor.add(Kind.ROW, r"\\", start)
    cursor.add(Kind.TAG, INTERTEXT, start, lettering.prose(cursor, cursor.argument()))
    cursor.add(Kind.ROW, r"\\", cursor.position)


def reference(cursor: Cursor, command: str, start: int) -> None:
    cursor.add(Kind.PROSE, f"({cursor.text(cursor.argument())})", start)


def environment(cursor: Cursor, command: str, start: int) -> None:
    name = command[len(r"\begin{") : -1].rstrip("*")
    if re.match(r" ?\[[tbclr]\]", cursor.ahead(4)) or vocabulary.LAYOUTS.get(name):
        cursor.option()
    for _ in range(1 if name in vocabulary.ARRAYS else vocabulary.LAYOUTS.get(name, 0)):
        cursor.argument()
    first = cursor.position
    stretch = Stretch(first, max(first, cursor.body(start).end))
    cursor.position = max(first, cursor.position)
    inner = cursor.inner(stretch)
    before = cursor.symbols[-1] if cursor.symbols and cursor.symbols[-1].kind is Kind.OPEN else None
    closer = re.match(r" ?\\right ?(\.|\\\}|\\rbrace)", cursor.ahead(4))
    if before and closer and (before.text, closer[1] == ".") in ((r"\{", True), (".", False)):
        cursor.accept(vocabulary.RIGHT)
        cursor.argument()
        cursor.space = cursor.symbols.pop().space
        cursor.open_brackets = max(cursor.open_brackets - 1, 0)
        cursor.add(Kind.CASES, "cases", before.start, inner)
    elif name in vocabulary.CASES:
        cursor.add(Kind.CASES, "cases", start, inner)
    elif name == "subarray":
        cursor.extend(wrap(_rows_as_items(inner), start, cursor.position))
    elif name in vocabulary.LAYOUTS or (name in (*vocabulary.ARRAYS, "matrix") and _lays_out(inner, before)):
        cursor.extend(wrap(inner, start, cursor.position))
    elif name in vocabulary.ARRAYS or name in vocabulary.MATRICES:
        cursor.add(Kind.MATRIX, name, start, inner)
    else:
        cursor.add(Kind.ERROR, f"the environment {name} is not read inside a formula", start)


def _lays_out(inner: Symbols, bracket: Symbol | None) -> bool:
    """Whether an array holds the rows of a display, and not the entries of a matrix."""
    if bracket and bracket.text != ".":
        return False
    return Kind.RELATION in _outside_brackets(inner) or not has(inner, Kind.ROW)
