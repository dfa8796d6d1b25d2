"""The symbols for letters and words: bare, under a font or an accent, or in text."""

import re
from string import ascii_letters

from proofs.reader.syntax import vocabulary, words
from proofs.reader.syntax.cursor import Cursor, Stretch
from proofs.reader.syntax.symbols import SCRIPTS, Kind, Space, Symbol, Symbols, wrap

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
    elif within := _function_within(cursor, run):
        first, last = start + within[0], start + within[1]
        _each_letter(cursor, start, first)
        cursor.position = last
        upright(cursor, cursor.text(Stretch(first, last)), first)
        _each_letter(cursor, last, end)
    elif cursor.font == r"\mathrm" or words.is_english(run) or _is_styled_word(cursor.font, run):
        cursor.add(Kind.TEXT, run, start)
    else:
        _each_letter(cursor, start, end)


def _function_within(cursor: Cursor, run: str) -> tuple[int, int] | None:
    following = cursor.next_text()
    is_last = following in ("", "+", "-", "=", ",", ")")
    return words.function_within(run, following in _BRACKETS_AHEAD or bool(cursor.font), is_last)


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


def font(cursor: Cursor, command: str, start: int) -> None:
    inner = cursor.inner(cursor.argument(), vocabulary.FONTS[command])
    cursor.extend(wrap(inner, start, cursor.position))


def font_switch(cursor: Cursor, command: str, start: int) -> None:
    r"""Whoever writes `\bf{x}` means the font for x alone."""
    style = vocabulary.FONT_SWITCHES[command]
    if cursor.peek() != "{":
        cursor.font = style
    else:
        (font if style in vocabulary.FONTS else upright_font)(cursor, style, start)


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
    elif re.match(r" ?, ?\w", written) and not words.is_linking(written.lstrip(" ,")):
        # In `a = b \text{, mode} = c` the word names a side. The comma has no tokens of its own.
        cursor.extend([Symbol(Kind.COMMA, ",", start, start)])
        cursor.add(Kind.TEXT, " " + written.lstrip(" ,"), start)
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
