"""From a formula's tokens to its symbols."""

import re
from collections.abc import Callable

from proofs.reader.limits import MAX_NESTING
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import characters, lettering, numerals, structures, vocabulary, words
from proofs.reader.syntax.cursor import Cursor, partners
from proofs.reader.syntax.symbols import OPERAND_ENDS, Kind, Space, Symbol, Symbols, merged

_COMPOUND_STARTS = frozenset(parts[0] for parts in vocabulary.COMPOUNDS)
_NOT_A_FACTOR = frozenset(["", " ", "}", "&", ")", "]", ",", "$", r"\\", r"\quad", r"\qquad", r"\,"])


def scan(tokens: Tokens) -> Symbols:
    texts = [token.text if token.text.isascii() else characters.spelling(token.text) for token in tokens]
    return _scan(Cursor(texts, partners(texts), _scan, 0, len(texts)))


def _scan(cursor: Cursor) -> Symbols:
    if cursor.depth > MAX_NESTING:
        return [
            Symbol(Kind.ERROR, f"braces are nested more than {MAX_NESTING} deep", cursor.position, cursor.end)
        ]
    texts = cursor.texts
    while (start := cursor.position) < cursor.end:
        text = texts[start]
        cursor.position += 1
        if text == " ":
            if cursor.space is Space.NONE:
                cursor.space = Space.BLANK
        elif text in lettering.ALPHABET:
            lettering.letters(cursor, start)
        else:
            _READERS.get(text, _other)(cursor, text, start)
    return _tidied(cursor.symbols) if len(cursor.symbols) > 1 else cursor.symbols


def _tidied(symbols: Symbols) -> Symbols:
    r"""Join `\arg` to its `\max` and `\perp` to its twin, and put the two parts of an `\over` together."""
    tidy = symbols[:1]
    over = 0
    for symbol in symbols[1:]:
        last = tidy[-1]
        if symbol.kind is Kind.BIG and last.text == "arg" and symbol.text in ("max", "min"):
            tidy[-1] = merged(Kind.BIG, "arg" + symbol.text, last, symbol)
        elif symbol.text == last.text == r"\perp":
            tidy[-1] = merged(Kind.RELATION, symbol.text, last, symbol)
        else:
            over = len(tidy) if symbol.kind is Kind.OVER else over
            tidy.append(symbol)
    if not over:
        return tidy
    kind = Kind.FRACTION if tidy[over].text == r"\over" else Kind.BINOMIAL
    return [merged(kind, tidy[over].text, tidy[0], tidy[-1], tidy[:over], tidy[over + 1 :])]


def _sign(cursor: Cursor, text: str, start: int) -> None:
    kind, meaning = vocabulary.SIGNS[text]
    if text in _COMPOUND_STARTS and cursor.peek() in ("=", ">", "<", ":"):
        for parts, compound in vocabulary.COMPOUNDS.items():
            if text + cursor.ahead(len(parts) - 1) == "".join(parts):
                cursor.position = start + len(parts)
                kind, meaning = compound
                break
    elif (meaning == ":" and cursor.accept("=")) or (text == "!" and _is_typed_unequal(cursor)):
        kind, meaning = Kind.RELATION, ":=" if meaning == ":" else r"\ne"
    cursor.add(kind, meaning, start, written=text)
    _count_bracket(cursor, kind)
    if kind is Kind.RELATION and len(cursor.symbols) > 1:
        # As in `\to_p` and `=^{def}`, a script on a relation is a note.
        while cursor.accept("^") or cursor.accept("_"):
            structures.annotate(cursor, cursor.symbols[-1], cursor.argument())


def _is_typed_unequal(cursor: Cursor) -> bool:
    """`a != b` has a space that `n!=` has not."""
    return cursor.space is not Space.NONE and cursor.peek() == "=" and cursor.accept("=")


def _count_bracket(cursor: Cursor, kind: Kind) -> None:
    if kind is Kind.OPEN:
        cursor.open_brackets += 1
    elif kind is Kind.CLOSE and cursor.open_brackets:
        cursor.open_brackets -= 1


def _point(cursor: Cursor, text: str, start: int) -> None:
    follows_operand = bool(cursor.symbols) and cursor.symbols[-1].kind in OPERAND_ENDS
    if cursor.next_text() == ".":
        while cursor.accept("."):
            pass
        cursor.add(Kind.MARK, r"\dots", start)
    elif cursor.peek() in numerals.DIGITS and not (follows_operand and cursor.space is Space.NONE):
        numerals.number(cursor, start)
    elif follows_operand and _is_factor_next(cursor):
        cursor.add(Kind.TIMES, r"\cdot", start)
    else:
        cursor.add(Kind.STOP, text, start)


def _is_factor_next(cursor: Cursor) -> bool:
    """Whether a full stop multiplies, as in `w.x` and `a . b`. One that ends a sentence has space after."""
    text = cursor.peek() if cursor.space is Space.NONE else cursor.next_text()
    if text in _NOT_A_FACTOR:
        return False
    tables = (vocabulary.LETTERS, vocabulary.FONTS, vocabulary.FRACTIONS, vocabulary.ACCENTS)
    is_operator = text[1:] in words.operators() or text in ("(", "[", vocabulary.LEFT, r"\sqrt")
    return text.isalnum() or is_operator or any(text in table for table in tables)


def _sized(cursor: Cursor, command: str, start: int) -> None:
    size = vocabulary.SIZES[command]
    stretch = cursor.argument()
    delimiter = cursor.text(stretch).strip()
    delimiter = {"<": r"\langle", ">": r"\rangle"}.get(delimiter, delimiter)
    kind, meaning = vocabulary.SIGNS.get(delimiter, (Kind.ERROR, ""))
    if kind not in (Kind.OPEN, Kind.CLOSE, Kind.BAR, Kind.STOP):
        cursor.extend(cursor.inner(stretch))
        return
    if kind in (Kind.BAR, Kind.STOP) or size in (vocabulary.LEFT, vocabulary.RIGHT):
        side = command.removeprefix(size) or command
        if size == vocabulary.LEFT or side == "l":
            kind = Kind.OPEN
        elif size == vocabulary.RIGHT or side == "r":
            kind = Kind.CLOSE
    if kind is not Kind.STOP:
        cursor.add(kind, meaning, start, written=size)
        _count_bracket(cursor, kind)


def _negated(cursor: Cursor, command: str, start: int) -> None:
    inner = cursor.inner(cursor.argument())
    if len(inner) == 1 and inner[0].kind is Kind.RELATION:
        cursor.add(Kind.RELATION, vocabulary.NEGATED.get(inner[0].text, command + inner[0].text), start)
    elif len(inner) == 1 and inner[0].kind is Kind.PROSE:
        cursor.add(Kind.PROSE, "not " + inner[0].text, start)
    else:
        cursor.add(Kind.FOREIGN, command, start, inner)


def _space(cursor: Cursor, command: str, start: int) -> None:
    if cursor.space is Space.SHOWN:
        cursor.add(Kind.GAP, vocabulary.NARROW, start)
    cursor.space = Space.SHOWN


def _measured_space(cursor: Cursor, command: str, start: int) -> None:
    if command in (r"\hspace", r"\mspace"):
        cursor.accept("*")
        length = cursor.text(cursor.argument())
    else:
        found = re.match(r" ?-?[\d.]+ ?[a-z]{2}", cursor.ahead(12))
        length = found[0] if found else ""
        cursor.position += len(length)
    if re.fullmatch(r" ?([0-5](\.\d*)? ?(pt|mu|px)|[01] ?mm|0?\.[0-4]\d* ?e[mx]|0?\.[01]\d* ?cm) ?", length):
        cursor.space = Space.SHOWN
    elif "-" not in length:
        cursor.add(Kind.GAP, vocabulary.WIDE, start)


def _ignored(cursor: Cursor, command: str, start: int) -> None:
    if count := vocabulary.IGNORED.get(command, 0):
        cursor.accept("*")
        cursor.option()
    for _ in range(count):
        cursor.argument()


def _other(cursor: Cursor, text: str, start: int) -> None:
    if text.startswith(r"\begin{"):
        structures.environment(cursor, text, start)
    elif text.startswith(r"\end{") or not text.strip():
        pass
    elif text[1:] in words.operators() and text[0] == "\\":
        lettering.upright(cursor, text[1:], start)
    elif len(text) == 1 and not text.isascii():
        characters.unusual_character(cursor, text, start)
    elif cursor.peek() != "{" and (spelled := _by_its_name(text)):
        lettering.letter(cursor, spelled[1], start, spelled[0])
    else:
        arguments = []
        while text[0] == "\\" and cursor.peek() == "{":
            arguments.append(cursor.inner(cursor.argument()))
        cursor.add(Kind.FOREIGN, text, start, *arguments)


def _by_its_name(command: str) -> tuple[str, str] | None:
    r"""The font and the letter of a macro such as \bx, \bftheta or \calX, whose definition is not at hand."""
    if match := re.fullmatch(r"\\(?:cal|mc|c)([A-Z])", command):
        return r"\mathcal", match[1]
    for prefix in (r"\bf", r"\b"):
        rest = command.removeprefix(prefix)
        if re.fullmatch(
            "[A-Zacdghk-ln-rt-z]", rest
        ):  # \bb, \be, \bi, \bm, \bs and the like are mostly other things
            return vocabulary.BOLD, rest
        if _READERS.get("\\" + rest) is _greek:
            return vocabulary.BOLD, "\\" + rest
    return None


def _greek(cursor: Cursor, text: str, start: int) -> None:
    lettering.letter(cursor, text, start, cursor.font)


def _digit(cursor: Cursor, text: str, start: int) -> None:
    numerals.number(cursor, start)


_READERS: dict[str, Callable[[Cursor, str, int], None]] = {
    **dict.fromkeys(vocabulary.SIGNS, _sign),
    **dict.fromkeys(vocabulary.LETTERS, _greek),
    **dict.fromkeys(numerals.DIGITS, _digit),
    **dict.fromkeys(vocabulary.SIZES, _sized),
    **dict.fromkeys(vocabulary.SPACES, _space),
    **dict.fromkeys(vocabulary.commands("hspace mspace hskip kern mkern mskip"), _measured_space),
    **dict.fromkeys([*vocabulary.IGNORED, "}", "$"], _ignored),
    **dict.fromkeys(vocabulary.FONTS, lettering.font),
    **dict.fromkeys(vocabulary.FONT_SWITCHES, lettering.font_switch),
    **dict.fromkeys(vocabulary.UPRIGHT, lettering.upright_font),
    **dict.fromkeys(vocabulary.TEXTS, lettering.text),
    **dict.fromkeys(vocabulary.ACCENTS, lettering.accent),
    **dict.fromkeys(vocabulary.FRACTIONS, structures.fraction),
    **dict.fromkeys(vocabulary.WRAPPERS, structures.wrapper),
    **dict.fromkeys(vocabulary.BRACED, structures.labelled_brace),
    **dict.fromkeys(vocabulary.STACKED, structures.stacked),
    **dict.fromkeys(vocabulary.EXTENSIBLE, structures.extensible),
    **dict.fromkeys(vocabulary.REFERENCES, structures.reference),
    **dict.fromkeys([r"\\", r"\cr", r"\newline"], structures.row),
    **dict.fromkeys([r"\label", r"\tag"], structures.label),
    **dict.fromkeys([r"\intertext", r"\shortintertext"], structures.intertext),
    **dict.fromkeys("^_", structures.script),
    "{": structures.braces,
    ".": _point,
    r"\sqrt": structures.root,
    r"\substack": structures.substack,
    r"\not": _negated,
}
