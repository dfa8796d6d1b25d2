"""Finding the d's of a derivative."""

from typing import NamedTuple

from proofs.reader.limits import Unread
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax.brackets import nested
from proofs.reader.syntax.nodes import Name, Node, Number, Product, Script
from proofs.reader.syntax.reading import Reading
from proofs.reader.syntax.symbols import Kind, Symbol, Symbols, after_scripts, solid

UPRIGHT_D = r"\text{d}"
VARIABLES = (Kind.NAME, Kind.BRACES, Kind.BRACKET, Kind.ACCENT, Kind.TEXT, Kind.FOREIGN)
_LONGEST_SLASHED = 12


class Leibniz(NamedTuple):
    """A fraction of d's. `body` is what stands after the upper one."""

    style: str
    body: Symbols
    variables: tuple[Node, ...]


def is_d(symbol: Symbol) -> bool:
    return symbol.kind is Kind.PARTIAL or (symbol.kind is Kind.NAME and symbol.text in ("d", UPRIGHT_D))


def _opened(symbols: Symbols) -> Symbols:
    r"""Without the braces of `{\partial x}`."""
    opened: Symbols = []
    for symbol in solid(symbols):
        is_braced_d = symbol.kind is Kind.BRACES and symbol.parts[0] and is_d(symbol.parts[0][0])
        opened += symbol.parts[0] if is_braced_d else [symbol]
    return opened


def leibniz(reading: Reading, top: Symbols, bottom: Symbols) -> Leibniz | None:
    top, bottom = _opened(top), _opened(bottom)
    if not (top and len(bottom) > 1 and is_d(top[0]) and is_d(bottom[0])):
        return None
    top, bottom = nested(top), nested(bottom)
    is_partial = Kind.PARTIAL in (top[0].kind, bottom[0].kind)
    order, body = _power_of_d(top)
    starts = [position for position, symbol in enumerate(bottom[:-1]) if symbol.text == bottom[0].text]
    parts = [
        _power_of_d(bottom[start:end]) for start, end in zip(starts, [*starts[1:], len(bottom)], strict=True)
    ]
    if any(not part or part[0].kind not in (*VARIABLES, Kind.FUNCTION) for _, part in parts):
        return None
    if body and body[0].kind in (Kind.SUB, Kind.PRIME, Kind.PLUS, Kind.TIMES, Kind.FACTORIAL):
        return None
    if not is_partial and not all(_is_one_variable(part) for _, part in parts):
        return None
    written = [(power, reading.expression(part)) for power, part in parts]
    variables = _repeated(written, order)
    if variables is None:
        raise Unread("the order of a derivative must be a number, and the same above and below")
    return Leibniz("partial" if is_partial else "d", body, variables)


def _is_one_variable(symbols: Symbols) -> bool:
    """Whether they may follow a d, which is otherwise a factor, as in `d/(d(d + 1))`."""
    first, rest = symbols[0], symbols[after_scripts(symbols, 1) :]
    if first.kind is Kind.BRACKET:
        return not rest and not any(symbol.text == "d" for symbol in first.parts[0])
    return (
        first.kind is Kind.FUNCTION
        or not rest
        or (rest[0].text == "()" and after_scripts(rest, 1) == len(rest))
    )


def _power_of_d(symbols: Symbols) -> tuple[int, Symbols]:
    """The power is 0 if it is not a small number."""
    if len(symbols) < 2 or symbols[1].kind is not Kind.SUP:
        return 1, symbols[1:]
    written = "".join(symbol.text for symbol in symbols[1].parts[0])
    return int(written) if len(written) == 1 and "1" <= written <= "9" else 0, symbols[2:]


def _repeated(written: list[tuple[int, Node]], order: int) -> tuple[Node, ...] | None:
    r"""The 2 of `\partial \sigma^2` is part of the variable, unless the order needs it."""
    if not order:
        return None
    if sum(power for power, _ in written) == order:
        return tuple(variable for power, variable in written for _ in range(power))
    variables: list[Node] = []
    for _, variable in written:
        if isinstance(variable, Script) and (power := order_of(variable.above)):
            plain = Script(variable.base, variable.below, None, variable.primes, tokens=variable.tokens)
            variables += [plain if plain.below or plain.primes else plain.base] * power
        else:
            variables.append(variable)
    return tuple(variables) if len(variables) == order else None


def order_of(power: Node | None) -> int:
    return int(power.text) if isinstance(power, Number) and len(power.text) == 1 else 0


def variables_below(below: Node | None) -> tuple[Node, ...]:
    r"""Those of `\partial_{xy}`."""
    if isinstance(below, Product) and all(isinstance(factor, Name | Script) for factor in below.factors):
        return below.factors
    return () if below is None else (below,)


def slashed(symbols: Symbols, start: int) -> tuple[int, int] | None:
    """The positions of the slash and of the end of a `dy/dx` that starts here."""
    for slash in range(start + 1, min(start + _LONGEST_SLASHED, len(symbols) - 2)):
        if symbols[slash].kind in (Kind.PLUS, Kind.TIMES) or is_d(symbols[slash]):
            break
    else:
        return None
    end = slash + 1
    while end + 1 < len(symbols) and symbols[end].text == symbols[start].text:
        if symbols[end + 1].kind not in VARIABLES or (
            end > slash + 1 and symbols[start + 1].kind is not Kind.SUP
        ):
            break
        end = after_scripts(symbols, end + 2)
    return (slash, end) if symbols[slash].text == "/" and end > slash + 1 else None


def with_partials(tokens: Tokens) -> Tokens:
    """A δ is typed for ∂ if each one opens a half of a fraction. That of δF/δq(x) is left as it is."""
    texts = [token.text for token in tokens if token.text.strip()]
    places = [place for place, text in enumerate(texts) if text == r"\delta"]
    tops = [
        place for place in places if texts[max(place - 2, 0) : place] in ([r"\frac", "{"], [r"\dfrac", "{"])
    ]
    bottoms = [place for place in places if texts[max(place - 2, 0) : place] == ["}", "{"]]
    is_a_name = any(texts[place + 1 : place + 2] in (["_"], ["+"], ["-"]) for place in places)
    is_a_name |= any(
        texts[place + 1 : place + 2] == ["}"] or "(" in texts[place : place + 3] for place in bottoms
    )
    if not 0 < len(tops) == len(bottoms) == len(places) / 2 or is_a_name or {r"\partial", r"\int"} & {*texts}:
        return tokens
    return tuple(token._replace(text=r"\partial") if token.text == r"\delta" else token for token in tokens)
