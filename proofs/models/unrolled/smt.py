"""Asking z3 about a graph. Roots and quotients become equations; exp and log keep only a few bounds."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import floor
from typing import Any

import z3

from proofs.models.numbers import reals
from proofs.models.numbers.arithmetic import EXACT
from proofs.models.numbers.reals import Number, Rational
from proofs.models.numbers.roots import Root
from proofs.models.numbers.truth import Undecided
from proofs.models.unrolled.graph import Node, schedule

_OUTER_STOP_MS = 4000  # work is budgeted by z3's `rlimit`, which not all of its procedures heed
_MAX_POWER = 24
_MAX_DEGREE = 12
_FORMULAS = ("le", "eq", "not", "and", "all")


def solve(
    formulas: Sequence[Node], is_whole: Sequence[bool], budget: int, *, or_undefined: bool = False
) -> list[Number] | bool:
    """Values that may make the formulas defined and true, or else whether there could still be some."""
    script = _Script(is_whole)
    for node in schedule(formulas):
        script.define(node)
    joiner = "=>" if or_undefined else "and"
    script.lines += [f"(assert ({joiner} {script.defined(f)} {script.truth(f)}))" for f in formulas]
    context = z3.Context()  # a new one, so that no answer depends on earlier questions
    has_integers = script.has_floor or any(is_whole)
    solver = z3.SimpleSolver(context) if has_integers else z3.Tactic("qfnra-nlsat", context).solver()
    solver.set(rlimit=budget, timeout=_OUTER_STOP_MS, ctrl_c=False)
    solver.from_string("\n".join(script.lines))
    answer = solver.check()
    if answer != z3.sat:
        return bool(answer != z3.unsat)
    model = solver.model()
    unknowns = [(z3.Int if whole else z3.Real)(f"x{k}", context) for k, whole in enumerate(is_whole)]
    values = [model.eval(unknown, model_completion=True) for unknown in unknowns]
    return any(len(value.sexpr()) > 2000 for value in values) or [*map(_number, values)]


def _number(value: Any) -> Number:
    if not z3.is_algebraic_value(value):
        return reals.plain(Fraction(value.as_string()))
    estimate = Fraction(value.approx(30).as_string())
    c, *middle, a = coefficients = tuple(Fraction(part.as_string()) for part in value.poly())
    if len(middle) == 1 or not any(middle):
        centre = -middle[0] / (2 * a)
        radius = EXACT.pow(reals.plain(abs(centre**2 - c / a)), Fraction(1, len(middle) + 1))
        return radius * (1 if estimate > centre else -1) + reals.plain(centre)
    for scale in (10**3, 10**20) if len(middle) < _MAX_DEGREE else ():
        with suppress(Undecided):
            low = Fraction(floor(estimate * scale), scale)
            return reals.algebraic(Root(coefficients, low, low + Fraction(1, scale)))
    return reals.plain(estimate)


def _literal(value: Rational) -> str:
    size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return size if value >= 0 else f"(- {size})"


class _Script:
    """SMT-LIB text with generated names. Node k has the value vk, and dk says if it is defined."""

    def __init__(self, is_whole: Sequence[bool]) -> None:
        self.is_whole = is_whole
        self.has_floor = False
        self.lines = [
            f"(declare-const x{k} {'Int' if whole else 'Real'})" for k, whole in enumerate(is_whole)
        ]
        self._formulas: set[Node] = set()

    def truth(self, node: Node) -> str:
        return f"v{node.number}" if node in self._formulas else f"(> v{node.number} 0.0)"

    def number(self, node: Node) -> str:
        return f"(ite v{node.number} 1.0 (- 1.0))" if node in self._formulas else f"v{node.number}"

    def defined(self, node: Node) -> str:
        return f"d{node.number}" if node.is_partial else "true"

    def define(self, node: Node) -> None:
        name, args = f"v{node.number}", [*map(self.number, node.args)]
        if (value := self._value(node, args)) is not None:
            self.lines.append(f"(define-fun {name} () {'Bool' if node.op in _FORMULAS else 'Real'} {value})")
        else:
            self.lines.append(f"(declare-const {name} Real)(assert {_facts(node, name, *args)})")
        if node.op in _FORMULAS:
            self._formulas.add(node)
        if node.is_partial:
            self.lines.append(f"(define-fun d{node.number} () Bool {self._definedness(node, args)})")

    def _value(self, node: Node, args: list[str]) -> str | None:
        match node.op:
            case "const":
                return _literal(node.data)
            case "unknown":
                return f"(to_real x{node.data})" if self.is_whole[node.data] else f"x{node.data}"
            case "add":
                terms = [f"(* {_literal(w)} {arg})" for w, arg in zip(node.data[1], args, strict=True)]
                return f"(+ {_literal(node.data[0])} {' '.join(terms)})"
            case "mul":
                return f"(* {' '.join(args)})"
            case "pow" if type(power := _exponent(node)) is int and power >= 0:
                return _power(args[0], power)
            case "abs":
                return f"(ite (< {args[0]} 0.0) (- {args[0]}) {args[0]})"
            case "sign":
                return f"(ite (< {args[0]} 0.0) (- 1.0) 1.0)"
            case "floor":
                self.has_floor = True
                return f"(to_real (to_int {args[0]}))"
            case "max" | "min":
                return f"(ite ({'>' if node.op == 'max' else '<'} {' '.join(args)}) {' '.join(args)})"
            case "ite":
                return f"(ite {self.truth(node.args[0])} {args[1]} {args[2]})"
            case "le" | "eq":
                return f"({'<=' if node.op == 'le' else '='} {args[0]} 0.0)"
            case "not" | "and" | "all":
                return f"({'not' if node.op == 'not' else 'and'} {' '.join(map(self.truth, node.args))})"
        return None

    def _definedness(self, node: Node, args: list[str]) -> str:
        parts = [*map(self.defined, node.args)]
        match node.op:
            case "undefined":
                return "false"
            case "ite":
                return f"(and {parts[0]} (ite {self.truth(node.args[0])} {parts[1]} {parts[2]}))"
            case "and":
                steps = [f"(and {d} (=> {self.truth(arg)} " for d, arg in zip(parts, node.args, strict=True)]
                return "".join(steps) + "true" + "))" * len(steps)
            case "inv" | "sign":
                parts.append(f"(not (= {args[0]} 0.0))")
            case "log" | "sqrt":
                parts.append(f"({'>' if node.op == 'log' else '>='} {args[0]} 0.0)")
            case "pow" if _exponent(node) is None:
                parts.append(f"(> {args[0]} 0.0)")
            case "pow":
                parts.append(f"(or (not (= {args[0]} 0.0)) (>= {args[1]} 0.0))")
                if type(_exponent(node)) is Fraction:
                    parts.append(f"(>= {args[0]} 0.0)")
        return f"(and true {' '.join(parts)})"


def _exponent(power: Node) -> Rational | None:
    value = power.args[1].data if power.args[1].op == "const" else None
    return None if value is None or max(abs(value.numerator), value.denominator) > _MAX_POWER else value


def _power(base: str, exponent: int) -> str:
    return f"(* 1.0 1.0{f' {base}' * exponent})"


def _facts(node: Node, y: str, x: str = "", _: str = "") -> str:
    """What is known of y, the operation's value at x."""
    match node.op:
        case "pi":
            return f"(and (< 3.14159265358979 {y}) (< {y} 3.1415926535898))"
        case "inv":
            return f"(or (= {x} 0.0) (= (* {x} {y}) 1.0))"
        case "sqrt":
            return f"(or (< {x} 0.0) (and (>= {y} 0.0) (= (* {y} {y}) {x})))"
        case "sin" | "cos":
            return f"(<= (- 1.0) {y} 1.0)"
        case "exp":
            return f"(and (> {y} 0.0) (>= {y} (+ 1.0 {x})) (<= (* {y} (- 1.0 {x})) 1.0))"
        case "log":
            return f"(or (<= {x} 0.0) (and (<= {y} (- {x} 1.0)) (>= (* {x} {y}) (- {x} 1.0))))"
        case "pow" if (exponent := _exponent(node)) is not None:
            top, root = _power(x, abs(exponent.numerator)), _power(y, exponent.denominator)
            law = f"(= {root} {top})" if exponent > 0 else f"(or (= {x} 0.0) (= (* {root} {top}) 1.0))"
            return law if exponent.denominator == 1 else f"(or (< {x} 0.0) (and (>= {y} 0.0) {law}))"
        case "pow":
            return f"(or (<= {x} 0.0) (> {y} 0.0))"
    return "true"
