import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest

from proofs.kernel import build
from proofs.kernel.binding import fresh, symbol
from proofs.kernel.build import TRUE, Derivative, Eq, ForAll, Indicator, Ite, Max, MaxOver, Sum, exp, floor
from proofs.kernel.errors import KernelError, TooLarge
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, ROW, VECTOR, FunctionSort, fits
from proofs.kernel.terms import MAX_NUMBER_BITS, MAX_SIZE, Term, as_term, make, node
from tests.kernel.symbols import A, B, M, P, X, a, f, k, n, x, y

ONE = as_term(1)
INDEX = make("bound", (0, INT))
A_ROW = make("row", ("", INT), a(INDEX))


def test_equal_terms_are_one_object():
    assert Sum(n, lambda i: a[i] + x) is Sum(n, lambda i: a[i] + x)
    assert as_term(2) is as_term(Fraction(4, 2)) is as_term(np.int64(2))
    assert symbol("x", INT) is not x


def test_copies_and_pickles_are_the_same_object():
    term = ForAll(a.sort, lambda g: Sum(n, lambda i: g(i) / 3) <= x)
    assert pickle.loads(pickle.dumps(term)) is copy.deepcopy(term) is term


@pytest.mark.parametrize(
    ("term", "op", "args"),
    [
        (x + 1, "add", (x, 1)),
        (1 + x, "add", (1, x)),
        (-x, "mul", (-1, x)),
        (x - y, "add", (x, -y)),
        (1 - x, "add", (1, -x)),
        (x * 0, "mul", (x, 0)),
        (2 * x, "mul", (2, x)),
        (x / x, "mul", (x, node("inv", x))),
        (2 / x, "mul", (2, node("inv", x))),
        (x**2, "pow", (x, 2)),
        (2**x, "pow", (2, x)),
        (abs(x), "abs", (x,)),
        (x <= y, "le", (x, y)),
        (x < y, "lt", (x, y)),
        (x >= y, "le", (y, x)),
        (x > y, "lt", (y, x)),
        (a[k], "apply", (a, k)),
        (M[k, n], "apply", (M, k, n)),
        (build.Ne(x, y), "not", (Eq(x, y),)),
        (build.Between(1, k, n), "and", (k >= ONE, k <= n)),
        (build.Or(A, B), "or", (A, B)),
    ],
)
def test_nothing_is_simplified_on_the_way_in(term, op, args):
    assert (term.op, term.args) == (op, tuple(map(as_term, args)))


def test_joining_one_thing_or_none():
    assert [build.Add(), build.Mul(), build.And(), build.Or()] == [as_term(0), ONE, TRUE, build.FALSE]
    assert build.Add(x) is build.Mul(x) is x


@pytest.mark.parametrize("big", [Sum, build.Product, MaxOver, build.MinOver])
def test_a_range_starts_at_one_unless_told(big):
    assert big(n, a).args[1:3] == (ONE, n)
    assert big(n, a, k).args[1:3] == (k, n)


def test_bounded_quantifiers():
    assert build.Each(n, lambda i: P(i)) is ForAll(INT, lambda i: build.Implies(build.Between(1, i, n), P(i)))
    assert build.Some(n, lambda i: P(i)) is build.Exists(
        INT, lambda i: build.And(build.Between(1, i, n), P(i))
    )


def test_a_binder_keeps_the_name_that_its_author_gave():
    class Model:
        def weight(self, index):
            return a[index]

    bodies = [lambda t: a[t], a, lambda *indices: a[indices], Model().weight]
    assert [Sum(n, body).data[0] for body in bodies] == ["t", "", "", ""]


@pytest.mark.parametrize(
    ("sort", "terms"),
    [
        (INT, [k + 1, k * n, k**2, k**0, abs(k), Max(k, 1), floor(x), Indicator(A), Ite(A, k, 0)]),
        (INT, [Sum(n, lambda i: i), MaxOver(n, lambda i: i), make("named", "c", k, x)]),
        (REAL, [k + x, k / 1, k**n, k**-1, k ** Fraction(1, 2), x**2, Max(k, x), Ite(A, 0, x), exp(k)]),
        (REAL, [Sum(n, a), build.Expect(lambda _: 1), Derivative(lambda _: 1, 0), build.PI]),
        (BOOL, [x < k, P(k), build.FiniteMoments(X), make("named", "c", A)]),
        (VECTOR, [build.binder("vector", INT, a, 1, n)]),
    ],
)
def test_only_what_must_be_whole_is_an_integer(sort, terms):
    assert [term for term in terms if term.sort is not sort] == []


def test_only_integers_and_reals_mix():
    sorts = [INT, REAL, BOOL, OUTCOME, VECTOR, a.sort, FunctionSort((INT,), INT)]
    assert [(s, t) for s in sorts for t in sorts if s != t and fits(s, t)] == [(INT, REAL)]
    assert repr(M.sort) == "integer, integer -> real"


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: a[x],
        lambda: a[k / 2],
        lambda: a[k, k],
        lambda: x[k],
        lambda: a + 1,
        lambda: A + 1,
        lambda: Eq(A, B),
        lambda: build.And(A, x),
        lambda: Sum(x, a),
        lambda: Sum(n, P),
        lambda: node("add"),
        lambda: node("apply"),
        lambda: node("pow", x),
        lambda: node("exp", x, y),
        lambda: node("tan", x),
        lambda: make("exp", "data", x),
        lambda: make("exp", None, 1),
        lambda: make("number", 0.123),
        lambda: make("number", Fraction(1), x),
        lambda: make("symbol", "x"),
        lambda: make("symbol", ("x", REAL, REAL)),
        lambda: make("symbol", ("x", "real")),
        lambda: make("symbol", (1, REAL)),
        lambda: make("symbol", ("x", REAL), y),
        lambda: make("fresh", ("x", REAL)),
        lambda: make("named", "c"),
        lambda: make("named", 3, x),
        lambda: make("named", "c", a),
        lambda: make("named", "c", x, a),
        lambda: make("sum", (3, INT), x, ONE, n),
        lambda: make("sum", ("i", REAL), x, ONE, n),
        lambda: make("sum", ("i", INT), x, INDEX, n),
        lambda: make("sum", ("i", INT), x, ONE, INDEX),
        lambda: make("det", ("", INT), x, n),
        lambda: make("det", ("", INT), symbol("r", ROW), n),
        lambda: make("det", ("", INT), A_ROW, x),
        lambda: make("det", ("", INT), A_ROW, INDEX),
        lambda: make("inverse", ("", INT), A_ROW, n, ONE),
        lambda: make("inverse", ("", INT), A_ROW, INDEX, ONE, ONE),
        lambda: make("inverse", ("", INT), A_ROW, n, INDEX, ONE),
        lambda: make("inverse", ("", INT), A_ROW, n, ONE, INDEX),
        lambda: A_ROW + 1,
        lambda: make("derivative", ("t", REAL)),
        lambda: make("forall", ("t", REAL), P(INDEX)),
        lambda: make("forall", ("t", REAL), make("forall", ("i", INT), P(make("bound", (1, INT))))),
        lambda: make("max_over", ("i", INT), x, ONE, n, make("bound", (0, BOOL))),
        lambda: FunctionSort((), REAL),
        lambda: FunctionSort([INT], REAL),
        lambda: FunctionSort((a.sort,), REAL),
        lambda: FunctionSort((INT,), a.sort),
        Term,
    ],
)
def test_an_ill_formed_term_is_refused(attempt):
    with pytest.raises(KernelError):
        attempt()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: x + 1 / 3, "may be rounded: write a Fraction"),
        (lambda: x + (0.1 + 0.2), "may be rounded"),
        (lambda: x + 0.1234567891, "may be rounded"),
        (lambda: x + float("inf"), "may be rounded"),
        (lambda: x + float("nan"), "may be rounded"),
        (lambda: as_term(x == y), r"write Eq\(a, b\)"),
        (lambda: as_term("x"), "expected a scalar term"),
        (lambda: 0 < x < 1, "split chains"),
        (lambda: max(x, y), "no truth value"),
        (lambda: setattr(x, "sort", INT), "immutable"),
        (lambda: delattr(x, "sort"), "immutable"),
        (lambda: Derivative(f, x), "unknown function"),
        (lambda: Derivative(lambda t: Sum(n, lambda i: i * f(t + i)), x), "unknown function"),
    ],
)
def test_a_slip_in_python_is_explained(attempt, message):
    with pytest.raises(KernelError, match=message):
        attempt()


@pytest.mark.parametrize("written", ["0.1", "-2.5", "3.0", "0.123456789", "1e-9", "1e23", "5e-324"])
def test_a_short_float_is_the_decimal_that_it_prints_as(written):
    assert as_term(float(written)) is as_term(np.float64(written)) is as_term(Fraction(written))


def test_an_unknown_function_may_be_a_constant_of_a_derivative():
    assert Derivative(lambda t: Sum(n, lambda i: t * a[i]), f(x)).sort is REAL


def test_free_variables_and_loose_indices():
    variable = fresh(INT)
    assert Sum(n, lambda i: a[i] * x + variable).free == {n, a, x, variable}
    outer = make("bound", (2, INT))
    assert M(INDEX, outer).loose == 0b101
    assert make("sum", ("", INT), M(INDEX, outer), ONE, n).loose == 0b10


def test_a_shape_ignores_only_which_local_variable_stands_where():
    assert a[fresh(INT)].shape == a[fresh(INT)].shape == a[INDEX].shape
    assert len({term.shape for term in (a[k], a[n], a[INDEX], f(k))}) == 4


@pytest.mark.parametrize("number", [lambda v: v, lambda v: -v, lambda v: Fraction(1, v)])
def test_the_limit_on_numbers(number):
    assert as_term(number(2**MAX_NUMBER_BITS - 1)).op == "number"
    with pytest.raises(TooLarge):
        as_term(number(2**MAX_NUMBER_BITS))


def test_the_limit_on_size_counts_a_shared_part_each_time():
    part = node("add", *[x] * 999)
    count, rest = divmod(MAX_SIZE - 1, 1000)
    largest = node("add", *[part] * count, *[x] * rest)
    assert largest.size == MAX_SIZE
    with pytest.raises(TooLarge):
        exp(largest)
