"""LaTeX as Unicode. It stands outside `notation`, so that cached results are shown without loading sympy."""

import re
import unicodedata
from collections import deque
from contextlib import suppress

from latex2mathml.symbols_parser import convert_symbol

_SCRIPTS = {
    "_": dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
    "^": dict(zip("0123456789+−()dijkmnpstKNT⊤*′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵈⁱʲᵏᵐⁿᵖˢᵗᴷᴺᵀᵀ*′", strict=True)),
}
_ACCENTS = {
    **dict.fromkeys([r"\bar", r"\overline"], "\u0304"),
    **dict.fromkeys([r"\hat", r"\widehat"], "\u0302"),
    **dict.fromkeys([r"\tilde", r"\widetilde"], "\u0303"),
    r"\dot": "\u0307",
    r"\vec": "\u20d7",
}
_WORDS = (r"\text", r"\mathrm", r"\operatorname")
_FONTS = {
    r"\mathbb": r"\mathbb",
    r"\mathcal": r"\mathcal",
    r"\mathbf": r"\mathbf",
    r"\boldsymbol": r"\mathbf",
}
_SIGNS = {
    **dict.fromkeys([r"\left", r"\right", r"\quad", r"\,"], ""),
    **{
        rf"\{word}": word
        for word in (
            "exp",
            "log",
            "ln",
            "sin",
            "cos",
            "det",
            "Pr",
            "max",
            "min",
            "sinh",
            "cosh",
            "tanh",
            "lim",
            "arctan",
            "arcsin",
            "arccos",
        )
    },
    "-": "−",
    "'": "′",
    r"\{": "{",
    r"\}": "}",
    r"\|": "‖",
    r"\ ": " ",
    r"\_": "_",
    r"\dots": "…",
    r"\cdot": "·",
    r"\implies": "⟹",
    r"\iff": "⟺",
    r"\epsilon": "ε",
    r"\varepsilon": "ɛ",
}
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)


def character_of(command: str) -> str | None:
    code = convert_symbol(command)
    return chr(int(code, 16)) if code else None


def as_unicode(latex: str) -> str:
    """One line of plain text. A command that has no character stays as it is."""
    tokens = deque(_TOKEN.findall(latex))
    text = ""
    while tokens:
        text += _next_item(tokens)
    # A fraction arrives in ⦅ ⦆, and needs brackets only beside a factor or a function.
    text = re.sub(r"((?:^|[=≤≥<>≈+−,({]) *)⦅([^⦅⦆]*)⦆(?= *(?:$|[=≤≥<>≈+−,.)}]))", r"\1\2", text)
    text = text.replace("⦅", "(").replace("⦆", ")")
    return re.sub(r"(?<=[⟨⌊⌈¬∂]) | (?=[⟩⌋⌉])|(?<= ) +", "", text)


def _next_item(tokens: deque[str]) -> str:
    token = tokens.popleft() if tokens else ""
    if token == "{":
        group = ""
        while tokens and tokens[0] != "}":
            group += _next_item(tokens)
        if tokens:
            tokens.popleft()
        return group
    if token in _SCRIPTS:
        return _script(token, _argument(tokens))
    if token in _ACCENTS:
        return "".join(letter + _ACCENTS[token] for letter in _argument(tokens))
    if token in (r"\frac", r"\tfrac"):
        top, bottom = _argument(tokens), _argument(tokens)
        quotient = "/".join(f"({part})" if re.search(r"[ +−/]", part) else part for part in (top, bottom))
        return f"⦅{quotient}⦆"
    if token == r"\sqrt" and tokens and tokens[0] == "{":
        square = _argument(tokens)
        return f"√({square})" if re.search(r"[ +−/]", square) else f"√{square}"
    if token == r"\binom":
        return f"C({_argument(tokens)}, {_argument(tokens)})"
    if token in _WORDS:
        return _argument(tokens)
    if token in _FONTS:
        letters = _argument(tokens)
        styled = [
            character_of(f"{_FONTS[token]}{{{letter}}}") or _bold_greek(token, letter) for letter in letters
        ]
        return "".join(filter(None, styled)) if all(styled) else f"{token}{{{letters}}}"
    if token in _SIGNS:
        return _SIGNS[token]
    if token.startswith("\\"):
        if tokens and tokens[0] == "{" and not character_of(token):
            return f"{token}{{{_argument(tokens)}}}"
        return character_of(token) or token
    return token


def _bold_greek(font: str, letter: str) -> str | None:
    name = unicodedata.name(letter, "")
    if _FONTS[font] != r"\mathbf" or not name.startswith("GREEK "):
        return None
    with suppress(KeyError):
        return unicodedata.lookup("MATHEMATICAL BOLD " + re.sub("GREEK |LETTER |LUNATE ", "", name))
    return None


def _argument(tokens: deque[str]) -> str:
    while tokens and tokens[0] == " ":
        tokens.popleft()
    return _next_item(tokens)


def _script(mark: str, text: str) -> str:
    small = _SCRIPTS[mark]
    # A space would make a product of indices look like a list of them.
    tight = re.sub(r" ?([+−=]) ?", r"\1", text)
    if mark == "_" and re.fullmatch(r"[a-z](,[a-z])+", tight):
        tight = tight.replace(",", "")
    if all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    return f"{mark}{text}" if len(text) == 1 else f"{mark}{{{text}}}"
