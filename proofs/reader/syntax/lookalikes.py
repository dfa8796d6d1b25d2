r"""Symbols that their neighbours make something else: `\Sigma_{i=1}^n`, `1[x > 0]`, `D_{KL}`, `dy/dx`."""

from proofs.reader.syntax import calculus, words
from proofs.reader.syntax.symbols import Kind, Symbol, Symbols, after_scripts, merged
from proofs.reader.syntax.vocabulary import ARGUMENT_BRACKETS

_BIG_LETTERS = {r"\Sigma": "sum", r"\Pi": "prod", r"\cup": "union", r"\cap": "intersection"}
_BOLD_FUNCTIONS = {r"\mathbf{E}": "E"}
_DIVERGENCES = ("D", r"\mathcal{D}", r"\mathbb{D}", r"\text{D}")
_DS = ("d", calculus.UPRIGHT_D, r"\partial")
_WATCHED = frozenset([*_BIG_LETTERS, *_BOLD_FUNCTIONS, *_DIVERGENCES, *_DS, *words.INDICATORS])


def disambiguated(symbols: Symbols) -> Symbols:
    if len(symbols) == 1 or not any(
        symbol.text in _WATCHED or symbol.kind is Kind.TEXT for symbol in symbols
    ):
        return symbols
    found: Symbols = []
    position = 0
    while position < len(symbols):
        symbol, position = _read_at(symbols, position)
        found.append(symbol)
    return found


def _read_at(symbols: Symbols, position: int) -> tuple[Symbol, int]:
    symbol, text = symbols[position], symbols[position].text
    end = after_scripts(symbols, position + 1)
    below = next((script.parts[0] for script in symbols[position + 1 : end] if script.kind is Kind.SUB), [])
    bracket = symbols[end] if end < len(symbols) and symbols[end].text in ARGUMENT_BRACKETS else None
    if symbol.kind is Kind.TEXT:
        if _is_prose_among_factors(symbols, position):
            symbol = merged(Kind.PROSE, text, symbol, symbol)
    elif (
        text in _BIG_LETTERS
        and end < len(symbols)
        and (_states(below) or (below and symbol.kind is Kind.TIMES))
    ):
        symbol = merged(Kind.BIG, _BIG_LETTERS[text], symbol, symbol)
    elif text in _BOLD_FUNCTIONS and bracket and bracket.text == "[]":
        symbol = merged(Kind.FUNCTION, _BOLD_FUNCTIONS[text], symbol, symbol)
    elif text in words.INDICATORS and _is_indicator(symbol, below, bracket if end == position + 1 else None):
        symbol = merged(Kind.FUNCTION, "indicator", symbol, symbol)
    elif (
        text in _DIVERGENCES
        and bracket
        and end == position + 2
        and "".join(part.text for part in below) == "KL"
    ):
        return merged(Kind.FUNCTION, "KL", symbol, symbols[position + 1]), end
    elif text in _DS and (slashed := calculus.slashed(symbols, position)):
        slash, end = slashed
        top, bottom = symbols[position:slash], symbols[slash + 1 : end]
        return merged(Kind.FRACTION, "/", symbol, symbols[end - 1], top, bottom), end
    return symbol, position + 1


def _is_prose_among_factors(symbols: Symbols, position: int) -> bool:
    r"""As in `P(X \text{ is odd})`, prose has a space towards the factor beside it."""
    text = symbols[position].text
    follows = position > 0 and symbols[position - 1].kind not in (Kind.PLUS, Kind.TIMES)
    leads = position + 1 < len(symbols) and symbols[position + 1].kind in (Kind.NAME, Kind.NUMBER)
    if words.is_linking(text):
        return follows or leads
    return (follows and text.startswith(" ")) or (leads and text.endswith(" "))


def _states(symbols: Symbols) -> bool:

    return any(
        symbol.kind is Kind.RELATION or (symbol.kind is Kind.BRACES and _states(symbol.parts[0]))
        for symbol in symbols
    )


def _is_indicator(symbol: Symbol, below: Symbols, bracket: Symbol | None) -> bool:
    """A bold 1 is also a vector, so `\\mathbf{1}(a + b)` is a product."""
    if _states(below):
        return True
    if bracket is None:
        return False
    inner = bracket.parts[0]
    is_worded = any(part.kind in (Kind.TEXT, Kind.PROSE) for part in inner) and symbol.kind is Kind.NAME
    return _states(inner) or is_worded or symbol.text in (r"\mathbb{1}", r"\mathbb{I}")
