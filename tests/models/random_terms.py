"""Random terms over a fixed set of symbols, and random values for those symbols."""

from fractions import Fraction
from functools import cache
from random import Random

from proofs.kernel.binding import bind, substitute, symbol
from proofs.kernel.build import TRUE, UNBOUNDED, And, Between, Eq, Iff, Implies, Indicator, Ite, Not, Or, exp
from proofs.kernel.errors import KernelError
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, FunctionSort
from proofs.kernel.terms import as_term, make, node
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.numbers import truth

x, y = symbol("x"), symbol("y")
n, m = symbol("n", INT), symbol("m", INT)
a, b = (symbol(name, FunctionSort((INT,), REAL)) for name in "ab")
A = symbol("A", FunctionSort((INT, INT), REAL))
c = symbol("c", FunctionSort((INT,), INT))
P = symbol("P", FunctionSort((INT,), BOOL))
f = symbol("f", FunctionSort((REAL,), REAL))
X, Y = (symbol(name, FunctionSort((OUTCOME,), REAL)) for name in "XY")
SYMBOLS = (x, y, n, m, a, b, A, c, P, f, X, Y)

# Few names, one of them also free, so that binders often shadow each other.
INDICES = (symbol("i", INT), symbol("j", INT), symbol("k", INT), n)
OUTCOME_NAME = symbol("w", OUTCOME)
REALS = (0, 0, 1, -1, 2, -2, 3, Fraction(1, 2), Fraction(-3, 2), Fraction(2, 3))

ALGEBRA = "add add sub mul mul mul pow inv abs max min ite indicator named"
BINDING = "sum sum sum sum delta delta prod max_over min_over expect expect"
ANALYSIS = "exp log sqrt floor sign f power"
ANGLES_AND_MATRICES = "sin cos det det inverse inverse"


class Terms:
    """`kinds` names the constructions to draw from, each as often as it should come up."""

    def __init__(self, seed, kinds=f"{ALGEBRA} {BINDING} {ANALYSIS}", scalars=(x, y)):
        self.random, self.kinds, self.scalars = Random(seed), kinds.split(), scalars
        self.pick = self.random.choice

    def index(self, scope):
        bound = [variable for variable in scope if variable.sort is INT]
        base = self.pick([*bound, *bound, *bound, n, m, as_term(self.pick([0, 1, 2]))])
        return self.pick([base] * 6 + [base + 1, base - 1, m - base, 2 * base, c(base)])

    def leaf(self, scope):
        options = [*self.scalars, as_term(self.pick(REALS)), self.index(scope)]
        entries = [a(self.index(scope)), b(self.index(scope)), A(self.index(scope), self.index(scope))]
        options += entries * (3 if scope else 1)
        return self.pick(options + [X(OUTCOME_NAME), Y(OUTCOME_NAME)] * 5 * (OUTCOME_NAME in scope))

    def limits(self, scope):
        return as_term(self.pick([1, 1, 1, 0, self.index(scope)])), self.pick([n, n, m, self.index(scope)])

    def number(self, depth, scope=()):
        if depth <= 0:
            return self.leaf(scope)

        def part():
            return self.number(depth - self.pick([1, 1, 2]), scope)

        match kind := self.pick(self.kinds):
            case "add" | "mul" | "max" | "min":
                return node(kind, part(), part())
            case "sub":
                return part() - part()
            case "pow":
                return part() ** self.pick([0, 1, 2, 2, 3, -1, -2])
            case "power":
                return part() ** self.pick([Fraction(1, 2), self.index(scope), *self.scalars])
            case "ite":
                return Ite(self.formula(depth - 2, scope), part(), part())
            case "indicator":
                return Indicator(self.formula(depth - 2, scope)) * part()
            case "named":
                return make("named", "g", part(), self.index(scope))
            case "f":
                return f(part())
            case "expect":
                return bind(kind, OUTCOME_NAME, self.number(depth - 1, (*scope, OUTCOME_NAME)))
            case "sum" | "delta" | "prod" | "max_over" | "min_over":
                return self.over_range(kind, depth, scope)
            case "det" | "inverse":
                return self.of_matrix(kind, depth, scope)
            case "integral" | "limit":
                return self.over_reals(kind, depth, scope)
        return node(kind, part())

    def over_reals(self, kind, depth, scope):
        """Bodies die away, so that each term of the normal form has a value too."""
        u = symbol(f"u{depth}")
        inner = Terms(self.random.random(), "add mul sum arctan", (*self.scalars, u, u, u))
        body = inner.number(min(depth - 1, 2), scope)
        if kind == "limit":
            return bind(kind, u, substitute(body, {u: 1 + 1 / u}))
        ends = [self.pick([UNBOUNDED, as_term(self.pick(REALS)), *self.scalars]) for _ in range(2)]
        return bind(kind, u, body * exp(-(u**2)), *ends)

    def of_matrix(self, kind, depth, scope):
        """The size and the place are at times out of range, and the matrix is at times singular."""
        size = self.pick([as_term(2), as_term(2), as_term(3), n, self.index(scope)])
        place = [self.pick([as_term(1), as_term(2), size, self.index(scope)]) for _ in range(2)]
        wholes = [size, *place] if kind == "inverse" else [size]
        names = [*INDICES, symbol("p", INT), symbol("q", INT), symbol("r", INT)]
        row, column = self.random.sample([v for v in names if all(v not in u.free for u in wholes)], 2)
        entry = self.number(depth - 1, (*scope, row, column))
        entry = self.pick([entry, entry + A(row, column), entry * A(column, row) + a(row)])
        return bind(kind, row, bind("row", column, entry), *wholes)

    def over_range(self, kind, depth, scope):
        index = self.pick(INDICES)
        limits, inner = self.limits(tuple(v for v in scope if v is not index)), (*scope, index)
        if any(index in limit.free for limit in limits):
            index = symbol(f"i{len(scope)}", INT)
            inner = (*scope, index)
        body = self.number(depth - 1, inner)
        if kind == "delta":
            place = self.pick([index, index, index + 1, 2 * index, m - index])
            relation = self.pick([Eq, Eq, Eq, lambda u, v: u <= v, lambda u, v: u >= v])
            other = self.pick([self.index(inner), self.index(scope), self.leaf(scope), *limits])
            kind, body = "sum", Indicator(relation(place, other)) * body
        condition = [self.pick([TRUE, self.formula(0, inner)])] * kind.endswith("over")
        return bind(kind, index, body, *limits, *condition)

    def formula(self, depth, scope=()):
        kind = self.pick(
            ["le", "lt", "eq", "index", "P"] + ["not", "join", "join", "each", "some"] * (depth > 0)
        )
        if kind in ("le", "lt", "eq"):
            return node(kind, self.number(depth, scope), self.number(depth - 1, scope))
        if kind == "index":
            return node(self.pick(["le", "lt", "eq"]), self.index(scope), self.index(scope))
        if kind == "P":
            return P(self.index(scope))
        if kind == "not":
            return Not(self.formula(depth - 1, scope))
        if kind == "join":
            return self.pick([And, Or, Implies, Iff])(*[self.formula(depth - 1, scope) for _ in range(2)])
        index = symbol(f"i{len(scope)}", INT)
        low, high = self.limits(scope)
        inside, body = Between(low, index, high), self.formula(depth - 1, (*scope, index))
        return (
            bind("forall", index, Implies(inside, body))
            if kind == "each"
            else bind("exists", index, And(inside, body))
        )

    def lookalike(self, term):
        """The term with one small change, where one can be made."""
        swaps = {"sum": "prod", "max": "min", "max_over": "min_over", "le": "lt", "exp": "log", "add": "mul"}
        swaps["sin"] = "cos"
        swaps |= {new: old for old, new in swaps.items()}
        leaves = {x: y, y: x, n: m, m: n, a: b, b: a, X: Y, Y: X}
        try:
            if term.op in swaps and self.random.random() < 0.25:
                return make(swaps[term.op], term.data, *term.args)
            if term.args:
                args, place = list(term.args), self.random.randrange(len(term.args))
                args[place] = self.lookalike(args[place])
                return make(term.op, term.data, *args)
        except KernelError:
            return term
        return as_term(term.data + 1) if term.op == "number" else leaves.get(term, term)


def random_value(sort, seed):
    """A function's values depend on its arguments alone, and not on the order in which they are asked for."""
    if isinstance(sort, FunctionSort):
        return cache(lambda *key: random_value(sort.result, f"{seed} {[_plain(part) for part in key]}"))
    choices = {REAL: REALS, INT: (-1, 0, 1, 2, 2, 3, 3), BOOL: (truth.FALSE, truth.TRUE)}[sort]
    return Random(str(seed)).choice(choices)


def _plain(value):
    return [*map(_plain, value)] if isinstance(value, tuple) else f"{float(value):.9g}"


def random_model(seed):
    """An evaluator with a value for each symbol, on three outcomes."""
    evaluator = Evaluator({})
    evaluator.values = {s: random_value(s.sort, f"{seed} {s.data[0]}") for s in SYMBOLS}
    evaluator.weights = (Fraction(1, 2), Fraction(1, 3), Fraction(1, 6))
    evaluator.work_limit = 50_000
    return evaluator
