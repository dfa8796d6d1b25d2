"""Unicode in a formula: the LaTeX that each character stands for."""

import re
import unicodedata
from functools import cache

from proofs.reader.syntax.cursor import Cursor, Stretch
from proofs.reader.syntax.symbols import Kind, Symbol

_SPELLINGS = {
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("·⋅∙•", r"\cdot"),
    **dict.fromkeys("′’", "'"),
    **dict.fromkeys("‖∥", r"\|"),
    **dict.fromkeys("\u200b\u2061\u2062\u2063\ufeff", " "),
    **dict(zip("∣∗。、∶", "|*.,:", strict=True)),
    "×": r"\times",
    "÷": r"\div",
    "√": r"\surd",
    "…": r"\dots",
    "⋯": r"\dots",
    "∆": r"\Delta",
    "≔": r"\coloneqq",
    "≝": r"\coloneqq",
    "ℓ": r"\ell",
    "ϵ": r"\epsilon",
    "ε": r"\epsilon",
    "ϕ": r"\phi",
    "φ": r"\phi",
    "⊤": r"\top",
    "⟹": r"\implies",
    "⟺": r"\iff",
    "±": r"\pm",
    "¬": r"\neg",
    "→": r"\to",
    "←": r"\gets",
    "⟦": r"\llbracket",
    "⟧": r"\rrbracket",
    "†": r"\dagger",
}
_FONTS = {"BOLD": r"\mathbf", "DOUBLE-STRUCK": r"\mathbb", "SCRIPT": r"\mathcal", "FRAKTUR": r"\mathfrak"}
_COMBINING = {
    "\u0302": r"\hat",
    "\u0303": r"\tilde",
    "\u0304": r"\bar",
    "\u0305": r"\bar",
    "\u0307": r"\dot",
    "\u20d7": r"\vec",
}


@cache
def spelling(character: str) -> str:
    """The one token that says the same, or else the character itself."""
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if len(character) != 1 or _script_of(character) or _font_of(character):
        return character
    return _latex(character)


def _latex(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    if len(plain) != 1:
        return character
    if plain.isascii() or plain in _SPELLINGS:
        return _SPELLINGS.get(plain, plain)
    # Importing this table takes longer than reading most documents, and few need it.
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    latex = get_builtin_uni2latex_dict().get(ord(plain), "")
    found = re.fullmatch(r"\\ensuremath\{(\\[A-Za-z]+)\}", latex)
    is_greek_twin = unicodedata.name(plain, "").startswith("GREEK") and len(latex) == 1
    return found[1] if found else latex if is_greek_twin else plain


@cache
def _script_of(text: str) -> str:
    """ "^" for a raised character and "_" for a lowered one."""
    tag = unicodedata.decomposition(text).partition(" ")[0] if len(text) == 1 else ""
    return {"<super>": "^", "<sub>": "_"}.get(tag, "")


def _font_of(character: str) -> str:
    if not unicodedata.decomposition(character).startswith("<font>"):
        return ""
    name = unicodedata.name(character)
    return next((font for word, font in _FONTS.items() if word in name), "")


def _fraction_of(character: str) -> list[str]:
    """The top and the bottom of a character such as ½."""
    parts = unicodedata.normalize("NFKC", character).split("\u2044")
    return parts if len(parts) == 2 and all(parts) else []


def _accent_of(character: str) -> tuple[str, str] | None:
    """The accent and the letter of a character such as ŷ."""
    letter, *marks = list(unicodedata.normalize("NFD", character))
    return (_COMBINING[marks[0]], letter) if len(marks) == 1 and marks[0] in _COMBINING else None


def unusual_character(cursor: Cursor, character: str, start: int) -> None:
    previous = cursor.symbols[-1] if cursor.symbols else None
    if side := _script_of(character):
        while _script_of(cursor.peek()) == side:
            cursor.position += 1
        plain = [_latex(part) for part in cursor.texts[start : cursor.position]]
        cursor.texts[start : cursor.position] = plain
        inner = cursor.inner(Stretch(start, cursor.position), is_script=True)
        cursor.add(Kind.SUP if side == "^" else Kind.SUB, side, start, inner)
    elif style := _font_of(character):
        cursor.texts[start] = _latex(character)
        cursor.extend(cursor.inner(Stretch(start, start + 1), style))
    elif numbers := _fraction_of(character):
        parts = ([Symbol(Kind.NUMBER, digits, start, start + 1)] for digits in numbers)
        cursor.add(Kind.FRACTION, r"\frac", start, *parts)
    elif character in _COMBINING and previous and previous.kind is Kind.NAME:
        previous.text, previous.end = f"{_COMBINING[character]}{{{previous.text}}}", cursor.position
    elif accented := _accent_of(character):
        cursor.add(Kind.NAME, f"{accented[0]}{{{accented[1]}}}", start)
    elif character.isalpha():
        while cursor.peek().isalpha() and not cursor.peek().isascii():
            cursor.position += 1
        cursor.add(Kind.TEXT, f" {cursor.text(Stretch(start, cursor.position))} ", start)
    else:
        cursor.add(Kind.FOREIGN, character, start)
