"""The one decision procedure: normal forms, handed to z3 without quantifiers.

Binders and all functions beyond + and × are uninterpreted, so z3 never sees a division or a power.
Each mode forgets something more, which can lose a proof but never make one.
"""

import threading
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Literal, assert_never

import z3

from proofs.kernel.build import FALSE, TRUE, ZERO, And, Not
from proofs.kernel.errors import KernelError, NotEstablished
from proofs.kernel.normal_form import conjuncts, normalise
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, ROW, VECTOR, Sort
from proofs.kernel.terms import Term

# linear: products are uninterpreted too. real: integers are reals, and each atom is a variable of its own.
Mode = Literal["linear", "nonlinear", "real"]

_OUTER_STOP_MS = 4000  # work is budgeted by z3's `rlimit`, which not all of its procedures heed
_SORT_NAMES: dict[Sort, str] = {INT: "Int", REAL: "Real", BOOL: "Bool", OUTCOME: "W", VECTOR: "V", ROW: "R"}


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.context = z3.Context()


_kept = _PerThread()


def require_entailment(premises: Sequence[Term], goal: Term, mode: Mode, budget: int) -> None:
    if mode not in ("linear", "nonlinear", "real") or type(budget) is not int or budget < 1:
        raise KernelError(f"no oracle has mode {mode!r} and budget {budget!r}")
    wanted, known = normalise(goal), [part for p in premises for part in conjuncts(normalise(p))]
    if set(conjuncts(wanted)) <= set(known):
        return
    if solve(_Script(mode).text(And(*known, Not(wanted))), mode, budget) != "unsat":
        raise NotEstablished("the oracle does not confirm this step")


@lru_cache(maxsize=1 << 12)
def solve(script: str, mode: Mode, budget: int) -> str:
    """Earlier questions sway z3's search, so all but very easy ones get a new context, though it is slow."""
    if mode == "linear" and (answer := _check(script, mode, budget // 20 + 1, _kept.context)) != "unknown":
        return answer
    return _check(script, mode, budget, z3.Context())


def _check(script: str, mode: Mode, budget: int, context: z3.Context) -> str:
    solver = z3.Tactic("qfnra-nlsat", context).solver() if mode == "real" else z3.SimpleSolver(context)
    solver.set(rlimit=budget, timeout=_OUTER_STOP_MS, ctrl_c=False)
    solver.from_string(script)
    return str(solver.check())


class _Script:
    """SMT-LIB text for a normal formula. All names in it are generated."""

    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.lines = ["(declare-sort W 0)(declare-sort V 0)(declare-sort R 0)"]
        self.names: dict[Term, str] = {}
        self.functions: dict[Hashable, str] = {}

    def text(self, formula: Term) -> str:
        name = self.name(formula)
        return "\n".join([*self.lines, f"(assert {name})"])

    def sort(self, term: Term) -> str:
        return "Real" if self.mode == "real" and term.sort is INT else _SORT_NAMES[term.sort]

    def name(self, term: Term, sort: str = "") -> str:
        if term not in self.names:
            value = self.value(term)
            self.names[term] = f"t{len(self.names)}"
            self.lines.append(f"(define-fun {self.names[term]} () {self.sort(term)} {value})")
        widen = sort == "Real" and self.sort(term) == "Int"
        return f"(to_real {self.names[term]})" if widen else self.names[term]

    def value(self, term: Term) -> str:
        op, args, sort = term.op, term.args, self.sort(term)
        if term is TRUE or term is FALSE:
            return "true" if term is TRUE else "false"
        match op:
            case Op.NUMBER:
                top, bottom = abs(term.data.numerator), term.data.denominator
                size = f"{top}" if sort == "Int" else f"(/ {top}.0 {bottom}.0)"
                return size if term.data >= 0 else f"(- {size})"
            case Op.MUL | Op.INDICATOR:
                return self.product(args if op is Op.MUL else [term], sort)
            case Op.ADD | Op.AND | Op.NOT:
                return f"({'+' if op is Op.ADD else op} {' '.join(self.name(a, sort) for a in args)})"
            case Op.EQ | Op.LE:
                sides = " ".join(self.name(side, self.sort(args[0])) for side in args)
                return f"({'=' if op is Op.EQ else '<='} {sides})"
            case Op.APPLY:
                return self.opaque(args[0], args[1:], sort)
            case Op.SYMBOL | Op.FRESH | Op.PI:
                return self.opaque(term, (), sort)
            case Op.INV | Op.POW | Op.EXP | Op.LOG | Op.SQRT | Op.SIN | Op.COS | Op.SIGN | Op.FLOOR:
                return self.opaque(op, args, sort)
            case Op.ARCTAN | Op.GAMMA:
                return self.opaque(op, args, sort)
            case Op.ABS:
                x = self.name(args[0])
                return f"(ite (<= {x} {self.name(ZERO, sort)}) (- {x}) {x})"
            case Op.MAX | Op.MIN:
                x, y = (self.name(arg, sort) for arg in args)
                return f"(ite ({'>=' if op is Op.MAX else '<='} {x} {y}) {x} {y})"
            case Op.SUM | Op.PROD | Op.VECTOR | Op.MAX_OVER | Op.MIN_OVER | Op.ROW | Op.DET | Op.INVERSE:
                return self.binder(term, sort)
            case Op.EXPECT | Op.MOMENTS | Op.FORALL:
                return self.binder(term, sort)
            case Op.SLOPE | Op.INTEGRAL | Op.INTEGRABLE | Op.JOINT | Op.LIMIT | Op.TENDS:
                return self.binder(term, sort)
            case (
                Op.BOUND | Op.NAMED | Op.ITE | Op.LT | Op.OR | Op.IMPLIES | Op.IFF | Op.DERIVATIVE | Op.EXISTS
            ):
                raise KernelError(f"{term!r} is not in normal form")
            case _:
                assert_never(op)

    def binder(self, term: Term, sort: str) -> str:
        closed: list[Term] = []
        return self.opaque(_skeleton(term, closed), closed, sort)

    def product(self, factors: Sequence[Term], sort: str) -> str:
        conditions = [self.name(f.args[0]) for f in factors if f.op == "indicator"]
        parts = [self.name(f, sort) for f in factors if f.op == "number"]
        atoms = [f for f in factors if f.op not in ("indicator", "number")]
        if self.mode == "linear" and len(atoms) > 1:
            parts.append(self.opaque("product", atoms, sort))
        else:
            parts += [self.name(atom, sort) for atom in atoms]
        zero, one = ("0", "1") if sort == "Int" else ("0.0", "1.0")
        product = f"(* {' '.join(parts)})" if len(parts) > 1 else parts[0] if parts else one
        return f"(ite (and true {' '.join(conditions)}) {product} {zero})" if conditions else product

    def opaque(self, function: Hashable, args: Sequence[Term], sort: str) -> str:
        if self.mode == "real":
            function, args = (function, *args), []
        sorts = tuple("Real" if arg.sort is INT else self.sort(arg) for arg in args)
        values = [self.name(arg, "Real") for arg in args]
        key = (function, sorts, sort)
        if key not in self.functions:
            self.functions[key] = f"f{len(self.functions)}"
            self.lines.append(f"(declare-fun {self.functions[key]} ({' '.join(sorts)}) {sort})")
        return f"({self.functions[key]} {' '.join(values)})" if args else self.functions[key]


def _skeleton(term: Term, closed: list[Term], top: bool = True) -> Hashable:
    """A binder as a function of the numbers in it that do not depend on its variable."""
    if not top and not term.loose:
        if term.sort not in (INT, REAL):
            return term
        closed.append(term)
        return None
    return (term.op, term.data, *[_skeleton(arg, closed, top=False) for arg in term.args])
