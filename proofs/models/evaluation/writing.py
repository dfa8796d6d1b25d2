"""Numbers and instances as text, in the author's notation."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Context, Decimal, Inexact, localcontext
from fractions import Fraction
from itertools import product
from typing import Any

from proofs.kernel.sorts import INT, OUTCOME, VECTOR, FunctionSort
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.functions import Bell, Key, Quadratic, Slope, Table
from proofs.models.numbers import intervals, reals
from proofs.models.numbers.reals import Irrational
from proofs.models.numbers.truth import Truth, Undecided
from proofs.notation.statement import Declaration, Statement

_MAX_EXACT_LENGTH = 40
_DIGITS = (6, 12, 24, 48, 140)


def written(value: Any) -> str:
    """A value exactly, however long that is."""
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    if isinstance(value, Truth | bool):
        return "true" if value else "false"
    if isinstance(value, int | Fraction) and (value.denominator >= 100 or abs(value.numerator) >= 10**9):
        with localcontext(Context(prec=30, traps=[Inexact])), suppress(Inexact):
            decimal = (Decimal(value.numerator) / value.denominator).normalize()
            text = format(decimal, "f" if -7 < decimal.adjusted() < 9 else "e").replace("+", "")
            return min(text, str(value), key=len)
    return str(value)


def written_sides(left: Any, right: Any) -> tuple[str, str]:
    """Two numbers, rounded where they are long or irrational, to enough digits to tell them apart."""
    for digits in _DIGITS:
        if left == right or _decimal(left, digits) != _decimal(right, digits):
            return _briefly(left, digits), _briefly(right, digits)
    return _briefly(left, _DIGITS[0]), _briefly(right, _DIGITS[0])


def _briefly(value: Any, digits: int) -> str:
    exact = written(value)
    if len(exact) > _MAX_EXACT_LENGTH + digits:
        return f"{_decimal(value, digits)}…"
    return f"{exact} ≈ {_decimal(value, digits)}" if isinstance(value, Irrational) else exact


def _decimal(value: Any, digits: int) -> str:
    try:
        return (
            repr(value) if type(value) is float else intervals.as_decimal(reals.enclosure(value, 512), digits)
        )
    except Undecided:
        return "a number beyond decimals"


def written_values(statement: Statement, evaluator: Evaluator) -> dict[str, str]:
    declarations = [d for d in statement.declarations if d.symbol in evaluator.values]
    values = dict(line for declaration in declarations for line in _lines(declaration, evaluator))
    if any(OUTCOME in getattr(d.symbol.sort, "parameters", ()) for d in declarations):
        values["probabilities"] = written(tuple(evaluator.weights))
    return values


def _lines(declaration: Declaration, evaluator: Evaluator) -> Iterator[tuple[str, str]]:
    sort, value = declaration.symbol.sort, evaluator.values[declaration.symbol]
    if not isinstance(sort, FunctionSort):
        yield declaration.name, written(value)
        return
    spans = evaluator.argument_ranges(declaration.symbol)
    finite = [span for span in spans if span is not None]
    if len(finite) == len(spans):
        # A random variable is written like a vector, with an entry for each outcome.
        split = len(spans) - declaration.axes - (sort.parameters[-1] is OUTCOME)
        for member in product(*finite[:split]):
            yield _member(declaration, member), written(_nested(value, member, finite[split:]))
    elif isinstance(value, Table):
        for key, entry in value.entries.items():
            yield _member(declaration, key), written(entry)
        yield f"{declaration.name} {'elsewhere' if value.entries else 'everywhere'}", written(value.default)
    elif isinstance(value, Bell):
        arguments, _, factor = _formula(value.factor, sort).partition(" ↦ ")
        yield declaration.name, f"{arguments} ↦ ({factor}) exp(−‖{arguments}‖²)"
    elif not isinstance(value, Slope):
        yield declaration.name, _formula(value, sort) if isinstance(value, Quadratic) else "as given"


def _nested(function: Callable[..., Any], key: Key, spans: Sequence[range]) -> Any:
    return tuple(_nested(function, (*key, i), spans[1:]) for i in spans[0]) if spans else function(*key)


def _member(declaration: Declaration, key: Key) -> str:
    if not key:
        return declaration.name
    texts = [written(part) for part in key]
    if declaration.pattern:
        arguments = {f"#{k}": text for k, text in enumerate(texts, 1)}
        name = re.sub(r"#\d", lambda match: arguments.get(match[0], "·"), declaration.pattern)
    else:
        assert isinstance(declaration.symbol.sort, FunctionSort)
        sorts = list(zip(texts, declaration.symbol.sort.parameters, strict=False))
        indices, others = [t for t, s in sorts if s is INT], [t for t, s in sorts if s is not INT]
        name = declaration.name + f"_{{{','.join(indices)}}}" * bool(indices)
        name += f"({', '.join(others)})" * bool(others)
    return re.sub(r"_\{(\d)\}", r"_\1", name)


def _formula(function: Quadratic, sort: FunctionSort) -> str:
    """Such as u ↦ 2 u² − u + 1."""
    count = len(sort.parameters)
    names = ["u"] if count == 1 else [f"u{k}" for k in range(1, count + 1)]
    is_vector = [parameter is VECTOR for parameter in sort.parameters]
    squares = [f"‖{u}‖²" if vector else f"{u}²" for u, vector in zip(names, is_vector, strict=True)]
    totals = [f"∑ᵢ {u}ᵢ" if vector else u for u, vector in zip(names, is_vector, strict=True)]
    terms = [*((function.curvature, u) for u in squares), *((function.slope, u) for u in totals)]
    terms += [
        (function.kink, f"‖{u}‖₁" if vector else f"|{u}|") for u, vector in zip(names, is_vector, strict=True)
    ]
    parts = [_multiple(factor, part) for factor, part in [*terms, (function.constant, "")] if factor]
    value = " + ".join(parts).replace("+ -", "- ") or "0"
    return f"{names[0] if count == 1 else '(' + ', '.join(names) + ')'} ↦ {value}"


def _multiple(factor: Any, part: str) -> str:
    if part and factor in (1, -1):
        return part if factor == 1 else f"-{part}"
    text = f"({written(factor)})" if isinstance(factor, Irrational) else written(factor)
    return f"{text} {part}".strip()
