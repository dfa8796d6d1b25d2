"""The symbols for letters, digits and words: bare, under a font or an accent, or in text."""

import re
from string import ascii_letters

from proofs.reader.limits import MAX_DIGITS
from proofs.reader.syntax import characters, vocabulary, words
from proofs.reader.syntax.cursor import Cursor, Stretch
from proofs.reader.syntax.symbols import SCRIPTS, Kind, Space, Symbol, Symbols, wrap

DIGITS = frozenset("0123456789")
ALPHABET = frozenset(ascii_letters)
_BRACKETS_AHEAD = frozenset(["(", "[", r"\{", "{", *vocabulary.SIZES])
_SHOWN_SPACES = vocabulary.SPACES | {r"\quad", r"\qquad", r"\,", "&"}
_MATHS_DELIMITERS = ("$", r"\(", r"\)")


def letter(cursor: Cursor, text: str, start: int, font: str) -> None:
    if font == r"\mathrm" and text in ALPHABET:
        upright(cursor, text, start)
        return
    name = f"{font}{{{text}}}" if font and font != r"\mathrm" else text
    if name in words.LETTER_FUNCTIONS:
        cursor.add(Kind.FUNCTION, words.LETTER_FUNCTIONS[name], start, written=name)
    else:
        cursor.add(Kind.NAME, name, start)


def upright(cursor: Cursor, word: str, start: int) -> None:
    name = rf"\text{{{word}}}"
    if word in words.operators():
        cursor.add(*words.operators()[word], start, written=name)
    elif len(word) == 1:
        cursor.add(Kind.NAME, "e" if word == "e" else name, start)
    else:
        cursor.add(Kind.TEXT, word, start)


def letters(cursor: Cursor, start: int) -> None:
    """A run of bare letters, which is a product unless it spells something."""
    if cursor.peek() == "." and (short := words.abbreviation(cursor.texts[start] + cursor.ahead(7))):
        cursor.position = start + len(short)
        cursor.add(Kind.PROSE, short, start)
        return
    while cursor.peek() in ALPHABET:
        cursor.position += 1
    end = cursor.position
    run = cursor.text(Stretch(start, end))
    if len(run) == 1:
        letter(cursor, run, start, cursor.font)
    elif _is_bare_prose(cursor, run, start):
        cursor.add(Kind.PROSE, run, start)
    elif within := words.function_within(run, cursor.next_text() in _BRACKETS_AHEAD or bool(cursor.font)):
        first, last = start + within[0], start + within[1]
        _each_letter(cursor, start, first)
        cursor.position = last
        upright(cursor, cursor.text(Stretch(first, last)), first)
        _each_letter(cursor, last, end)
    elif cursor.font == r"\mathrm" or words.is_english(run) or _is_styled_word(cursor.font, run):
        cursor.add(Kind.TEXT, run, start)
    else:
        _each_letter(cursor, start, end)


def _is_styled_word(font: str, run: str) -> bool:
    return font in (r"\mathsf", r"\mathtt") and len(run) > 2


def _each_letter(cursor: Cursor, start: int, end: int) -> None:
    for position in range(start, end):
        cursor.position = position + 1
        letter(cursor, cursor.texts[position], position, cursor.font)


def _is_bare_prose(cursor: Cursor, run: str, start: int) -> bool:
    if run.lower() not in words.LINKING or not run[1:].islower() or cursor.next_text() in ("^", "_"):
        return False
    before = cursor.texts[start - 1] if start else " "
    if cursor.open_brackets and before == "{":
        return False
    if len(run) > 2 or run in ("if", "or"):
        return len(run) > 3 or ((before == " " or before in _SHOWN_SPACES) and cursor.peek() != "")
    # The likes of "by" and "at" are products, unless they are set apart on both sides.
    is_apart = cursor.space is Space.SHOWN or (bool(cursor.symbols) and cursor.symbols[-1].kind is Kind.GAP)
    return is_apart and cursor.next_text() in _SHOWN_SPACES


def number(cursor: Cursor, start: int) -> None:
    cursor.position = start
    digits = _digits(cursor)
    if 0 < len(digits) <= 3 and digits[0] != "0":
        while separator := _thousands_separator(cursor):
            cursor.position += separator
            digits += _digits(cursor)
    point = 1 if cursor.peek() == "." else 3 if cursor.ahead(3) == "{,}" else 0
    if point and cursor.peek(point) in DIGITS:
        cursor.position += point
        digits += "." + _digits(cursor)
    if len(digits) > MAX_DIGITS:
        cursor.add(Kind.ERROR, f"a number has more than {MAX_DIGITS} digits", start)
    elif cursor.peek() in ("e", "E") and (power := re.match(r"[eE][-+]?\d+", cursor.ahead(6))):
        cursor.position += len(power[0])
        advice = r"write \cdot 10^{...}, or put in spaces"
        cursor.add(Kind.ERROR, f"{digits}{power[0]} may be a power of ten: {advice}", start)
    elif digits == "1" and cursor.font in (vocabulary.BOLD, r"\mathbb"):
        letter(cursor, digits, start, cursor.font)
    else:
        cursor.add(Kind.NUMBER, digits, start)


def _digits(cursor: Cursor) -> str:
    start = cursor.position
    while cursor.peek() in DIGITS:
        cursor.position += 1
    return cursor.text(Stretch(start, cursor.position))


def _thousands_separator(cursor: Cursor) -> int:
    """Its length in tokens. In brackets, as in `(1,100)`, a bare comma is likelier to part two numbers."""
    if cursor.peek() not in (",", "{", r"\,"):
        return 0
    found = re.match(r"(,|\{,\}|\\,|,\\!)(\d)\d\d(?!\d)", cursor.ahead(8))
    if not found or (found[1] == "," and cursor.open_brackets and found[2] != "0"):
        return 0
    return len(found[1].replace("\\", ""))


def font(cursor: Cursor, command: str, start: int) -> None:
    inner = cursor.inner(cursor.argument(), vocabulary.FONTS[command])
    cursor.extend(wrap(inner, start, cursor.position))


def font_switch(cursor: Cursor, command: str, start: int) -> None:
    cursor.font = vocabulary.FONT_SWITCHES[command]


def upright_font(cursor: Cursor, command: str, start: int) -> None:
    cursor.accept("*")
    stretch = cursor.argument()
    written = re.sub(r"\\(?:text|math)(?:up|rm|normal)?\b|\\rm\b|[{}]", "", cursor.text(stretch))
    word = re.sub(r"\\[,;! ]|[ ~]", "", written).replace(r"\_", "_")
    is_italic = command in (r"\mathit", r"\mathnormal")
    is_spaced = re.search(r"\\[; ]|~", written) is not None and word not in words.operators()
    if (is_spaced and re.fullmatch(r"[A-Za-z.,()]{2,}", word)) or words.abbreviation(word):
        cursor.add(Kind.TEXT, _prose_of(cursor, stretch), start)
    elif re.fullmatch(r"[A-Za-z][A-Za-z\d-]*", word) and not (is_italic and len(word) == 1):
        upright(cursor, word, start)
    else:
        inner = cursor.inner(stretch, "" if is_italic else cursor.font or r"\mathrm")
        cursor.extend(wrap(inner, start, cursor.position))


def text(cursor: Cursor, command: str, start: int) -> None:
    stretch = cursor.argument()
    if any(part in _MATHS_DELIMITERS for part in cursor.texts[stretch.start : stretch.end]):
        cursor.extend(wrap(prose(cursor, stretch), start, cursor.position))
        return
    written = _prose_of(cursor, stretch)
    word = written.strip()
    is_bold = command == r"\textbf"
    if not word:
        cursor.space = Space.SHOWN
    elif word.replace(" ", "") in words.operators() and not (is_bold and len(word) == 1):
        upright(cursor, word.replace(" ", ""), start)
    elif re.fullmatch(r"[-+=<>,.;:/|]|[\d.]*\d|\\[A-Za-z]+", word) or (is_bold and len(word) == 1):
        inner = cursor.inner(stretch, vocabulary.BOLD if is_bold else cursor.font)
        cursor.extend(wrap(inner, start, cursor.position))
    elif written in ALPHABET:
        letter(cursor, word, start, cursor.font or ("" if command in (r"\textit", r"\emph") else r"\mathrm"))
    else:
        cursor.add(Kind.TEXT, written, start)


def prose(cursor: Cursor, stretch: Stretch) -> Symbols:
    """Words, and the maths between dollars among them."""
    marks = [place for place in range(*stretch) if cursor.texts[place] in _MATHS_DELIMITERS]
    found: Symbols = []
    starts = [stretch.start, *(mark + 1 for mark in marks)]
    for index, part in enumerate(map(Stretch, starts, [*marks, stretch.end])):
        if index % 2:
            found += cursor.inner(part)
        elif (written := _prose_of(cursor, part)).strip():
            found.append(Symbol(Kind.PROSE, written, *part))
    return found


def _prose_of(cursor: Cursor, stretch: Stretch) -> str:
    written = "".join(
        " " if part in _SHOWN_SPACES else part
        for part in cursor.texts[stretch.start : stretch.end]
        if part not in vocabulary.TEXTS and part not in vocabulary.FONT_SWITCHES
    )
    if "\\" in written:
        written = re.sub(r"\(?\\(?:eq|c|C|auto)?ref\{([^{}]*)\}\)?", r"(\1)", written)
        written = re.sub(
            r"\\(?:text)?color\{[^{}]*\}|\\(?:small|tiny|footnotesize|it|em)\b ?|\\!", "", written
        )
        written = re.sub(r"\\([_#%&])", r"\1", written)
    return written.replace("{", "").replace("}", "")


def accent(cursor: Cursor, command: str, start: int) -> None:
    mark, inner = vocabulary.ACCENTS[command], cursor.inner(cursor.argument())
    while len(inner) == 1 and inner[0].kind is Kind.BRACES:
        inner = inner[0].parts[0]
    name = _name_of(inner[0]) if inner else ""
    if name and all(symbol.kind in SCRIPTS and not _is_power(symbol) for symbol in inner[1:]):
        inner[0] = Symbol(Kind.NAME, f"{mark}{{{name}}}", inner[0].start, inner[0].end)
        if len(inner) == 1:
            cursor.extend(wrap(inner, start, cursor.position))
        else:
            cursor.add(Kind.BRACES, "", start, inner)
    elif mark == r"\vec" and [symbol.text for symbol in inner] in (["0"], ["1"]):
        cursor.add(*((Kind.NUMBER, "0") if inner[0].text == "0" else (Kind.NAME, r"\mathbf{1}")), start)
    else:
        cursor.add(Kind.ACCENT, mark, start, inner)


def _name_of(symbol: Symbol) -> str:
    if symbol.kind is Kind.TEXT and words.is_name(symbol.text):
        return rf"\text{{{symbol.text.strip()}}}"
    return symbol.text if symbol.kind is Kind.NAME else symbol.written if symbol.kind is Kind.FUNCTION else ""


def _is_power(script: Symbol) -> bool:
    r"""The mean of the squares, `\overline{x^2}`, is not the square of the mean."""
    return script.kind is Kind.SUP and [symbol.text for symbol in script.parts[0][:1]] != ["("]


def unusual_character(cursor: Cursor, character: str, start: int) -> None:
    previous = cursor.symbols[-1] if cursor.symbols else None
    if side := characters.script_of(character):
        while characters.script_of(cursor.peek()) == side:
            cursor.position += 1
        plain = [characters.unstyled(part) for part in cursor.texts[start : cursor.position]]
        cursor.texts[start : cursor.position] = plain
        inner = cursor.inner(Stretch(start, cursor.position), is_script=True)
        cursor.add(Kind.SUP if side == "^" else Kind.SUB, side, start, inner)
    elif style := characters.font_of(character):
        cursor.texts[start] = characters.unstyled(character)
        cursor.extend(cursor.inner(Stretch(start, start + 1), style))
    elif numbers := characters.fraction_of(character):
        parts = ([Symbol(Kind.NUMBER, digits, start, start + 1)] for digits in numbers)
        cursor.add(Kind.FRACTION, r"\frac", start, *parts)
    elif character in characters.COMBINING and previous and previous.kind is Kind.NAME:
        previous.text, previous.end = f"{characters.COMBINING[character]}{{{previous.text}}}", cursor.position
    elif accented := characters.accent_of(character):
        cursor.add(Kind.NAME, f"{accented[0]}{{{accented[1]}}}", start)
    elif character.isalpha():
        while cursor.peek().isalpha() and not cursor.peek().isascii():
            cursor.position += 1
        cursor.add(Kind.TEXT, f" {cursor.text(Stretch(start, cursor.position))} ", start)
    else:
        cursor.add(Kind.FOREIGN, character, start)
