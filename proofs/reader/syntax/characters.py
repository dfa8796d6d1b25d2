"""Unicode in a formula: the LaTeX that each character stands for."""

import re
import unicodedata
from functools import cache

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
COMBINING = {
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
    if len(character) != 1 or script_of(character) or font_of(character):
        return character
    return _latex(character)


def unstyled(character: str) -> str:
    """The token for a raised, lowered or styled character, without that style."""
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
def script_of(text: str) -> str:
    """ "^" for a raised character and "_" for a lowered one."""
    tag = unicodedata.decomposition(text).partition(" ")[0] if len(text) == 1 else ""
    return {"<super>": "^", "<sub>": "_"}.get(tag, "")


def font_of(character: str) -> str:
    if not unicodedata.decomposition(character).startswith("<font>"):
        return ""
    name = unicodedata.name(character)
    return next((font for word, font in _FONTS.items() if word in name), "")


def fraction_of(character: str) -> list[str]:
    """The top and the bottom of a character such as ½."""
    parts = unicodedata.normalize("NFKC", character).split("\u2044")
    return parts if len(parts) == 2 and all(parts) else []


def accent_of(character: str) -> tuple[str, str] | None:
    """The accent and the letter of a character such as ŷ."""
    letter, *marks = unicodedata.normalize("NFD", character)
    return (COMBINING[marks[0]], letter) if len(marks) == 1 and marks[0] in COMBINING else None
