"""The small edits that may repair a step."""

import pytest

from proofs.check.edits import EditKind, edits
from proofs.reader.source import as_written, tokenize
from proofs.reader.syntax import nodes, parse_formula, parse_side


def edits_of(step, names=()):
    (relation,) = parse_formula(tokenize(step))
    left, right = relation.sides
    return list(edits(left, relation.signs[0], right, [parse_side(tokenize(name)) for name in names]))


def written(edit):
    return f"{as_written(edit.left)} {edit.sign} {as_written(edit.right)}"


def right_sides(step, names=()):
    return {as_written(edit.right): edit for edit in reversed(edits_of(step, names))}


REPAIRS = {
    EditKind.SIGN: [
        ("y = a + b", "a - b"),
        ("y = a - b", "a + b"),
        ("y = -a + b", "a + b"),
        ("y = a + b", "-a + b"),
        ("y = a + b + c", "-(a + b + c)"),
        ("y = e^x", "e^{-x}"),
        ("y = e^{-x}", "e^{x}"),
        ("y = x^{a-b}", "x^{b-a}"),
        (r"y = c + \frac{a}{b}", r"c + \frac{-a}{b}"),
    ],
    EditKind.OPTIMUM: [(r"c = \min_w f(w)", r"\arg\min_w f(w)")],
    EditKind.FACTOR: [
        (r"y = \frac{a + b}{c}", r"\frac{c}{a + b}"),
        ("y = a^2 + a b", "a^2 + 2 a b"),
        ("y = a + 2 b", "a + b"),
        ("y = a + b", r"\frac{1}{2} (a + b)"),
        (r"y = \frac{1}{2} a b", "a b"),
        (r"y = \frac{a + b}{2} c", "(a + b) c"),
        (r"y = \frac{a}{b}", r"\frac{a}{2 b}"),
        ("y = a/2", "a"),
        ("y = 2 L", "4 L"),
        (r"y = \frac12 x", r"\frac1{4} x"),
        (r"y = {\color{red} a + b} + c", r"{\color{red} a + 2 b} + c"),
    ],
    EditKind.NUMBER: [
        ("y = 5 x", "6 x"),
        ("7 y = 3 x", "7 x"),
        ("y = 6.75", "0.675"),
        ("y = n x", "(n - 1) x"),
        ("y = (n-1) x", "n x"),
        ("y = f(n-1)", "f(n)"),
        ("y = a - n", "a - (n + 1)"),
        (r"y = \frac{s}{n}", r"\frac{s}{n - 1}"),
        (r"y = \log n x", r"\log ((n - 1) x)"),
        (r"y = \binom n k", r"\binom {n - 1} k"),
    ],
    EditKind.POWER: [
        ("y = a x_i", "a x_i^2"),
        ("y = (a + b)^3", "(a + b)"),
        ("y = x^n", "x^{n-1}"),
        ("y = x^{n-1}", "x^{n}"),
        ("y = x^{(i)}", "(x^{(i)})^2"),
        ("y = x'", "(x')^2"),
        (r"y = \log x", r"(\log x)^2"),
        (r"y = \bar{x_i}", r"\bar{x_i}^2"),
        ("y = V(x - m)", "V^{-1}(x - m)"),
        ("y = n s", r"\frac{1}{n} s"),
        ("a^p = b c", "b^p c"),
        ("y = (1-a) x", r"\sqrt{1-a} x"),
        (r"y = \sqrt{1-a} x", "(1-a) x"),
    ],
    EditKind.INDEX: [
        ("y = x_t", "x_{t+1}"),
        ("y = x_{t-1}", "x_{t}"),
        ("y = w^{(t)}", "w^{(t-1)}"),
        ("y = a_1", "a_2"),
        ("y_j = x_i", "x_j"),
        ("y = a_{ij}", "a_{ji}"),
        ("y = a_{ij}", "a_{i+1,j}"),
    ],
    EditKind.LIMIT: [
        (r"y = \sum_{k=1}^n k", r"\sum_{k=0}^n k"),
        (r"y = \sum_{k=1}^n k", r"\sum_{k=1}^{n-1} k"),
        (r"m = \sum_{k=1}^n k", r"\sum_{k=1}^m k"),
    ],
    EditKind.TRANSPOSE: [("y = X w", r"X^\top w"), ("y = X^{T} w", "X w"), ("a^T b = b a", "b^T a")],
    EditKind.NAME: [
        ("a = b x", "a x"),
        ("y_i = x_j^2", "y_j^2"),
        ("m = x_j^2", "m^2"),
        ("x_j^2 = m^3", "x_j^3"),
        (r"y = \hat{\theta}", r"\theta"),
        (r"\bar{x} = n x", r"n \bar{x}"),
        ("y = w^*", "w"),
        ("w^* = 3 w", "3 w^*"),
    ],
    EditKind.ORDER: [
        ("C = A B^{-1}", "B^{-1} A"),
        ("y = f(a, b)", "f(b, a)"),
        (r"y = p(x \mid z)", r"p(z \mid x)"),
    ],
    EditKind.MISSING_NAME: [
        ("n y = a + 2 b", "a + 2 n b"),
        ("n y = a + b", r"\frac{1}{n} (a + b)"),
        (r"A = \frac{1}{2} X^T Y", r"\frac{1}{2} X^T A Y"),
    ],
    EditKind.EXTRA_NAME: [
        ("y = n a b", "a b"),
        (r"y = a \cdot b \cdot c", r"a \cdot c"),
        (r"y = \frac{a}{n}", "a"),
    ],
    EditKind.MISSING_TERM: [("a - b^2 = c", "c - b^2")],
    EditKind.EXTRA_TERM: [("y = a - b + c", "a + c"), ("y = a + b + c", "b + c"), ("y = a - b c", "- b c")],
    EditKind.FUNCTION: [
        ("y = p(x)", r"\log p(x)"),
        (r"y = c \log(a + b)", "c (a + b)"),
        (r"y = \max(a, b)", r"\min(a, b)"),
        (r"y = \arg\min_x f(x)", r"\arg\max_x f(x)"),
    ],
}


@pytest.mark.parametrize(
    ("kind", "step", "repair"), [(kind, *case) for kind, cases in REPAIRS.items() for case in cases]
)
def test_a_slip_has_its_repair(kind, step, repair):
    assert right_sides(step)[repair].kind is kind


@pytest.mark.parametrize("step", sorted({step for cases in REPAIRS.values() for step, _ in cases}))
def test_every_edit_is_new_changes_one_side_and_can_be_read(step):
    found = edits_of(step)
    original = parse_formula(tokenize(step))[0].sides
    assert len({written(edit) for edit in found}) == len(found)
    for edit in found:
        sides = parse_side(edit.left), parse_side(edit.right)
        assert (sides[0] == original[0]) != (sides[1] == original[1]), written(edit)
        assert not any(isinstance(node, nodes.Unparsed) for side in sides for node in side.walk()), written(
            edit
        )
        assert parse_formula(tokenize(written(edit)))[0].sides == sides
        assert edit.at
        assert all(token.source.text == step for token in edit.at)


def test_an_inequality_is_reversed_first():
    first = edits_of(r"a \leq b")[0]
    assert (first.kind, written(first), as_written(first.at)) == (EditKind.REVERSAL, r"a \ge b", r"\leq")


def test_signs_come_first_and_the_right_side_before_the_left():
    assert [written(edit) for edit in edits_of("-a = -b")[:2]] == ["-a = b", "a = -b"]


def test_an_edit_knows_its_place_and_what_encloses_it():
    edit = right_sides(r"y = c \int (a + b) dx")[r"c \int (a - b) dx"]
    assert [(token.text, token.place.column) for token in edit.at] == [("+", 15)]
    assert [type(node) for node in edit.within] == [nodes.Product, nodes.Big, nodes.Group, nodes.Addition]


def test_names_from_elsewhere_are_offered():
    assert r"r + \gamma v" not in right_sides("y = r + v")
    assert r"r + \gamma v" in right_sides("y = r + v", [r"\gamma"])
    left, right = parse_side(tokenize("y")), parse_side(tokenize("v"))
    assert "y = u" in map(written, edits(left, nodes.Sign("="), right, [nodes.Name("u")]))


def test_no_index_is_taken_out_of_its_sum():
    offered = right_sides(r"\sum_i y_i = c \sum_i x_i")
    assert r"c \sum_i y_i x_i" in offered
    assert r"y_i c \sum_i x_i" not in offered


def test_a_long_step_has_few_edits_but_of_every_kind():
    terms = " + ".join(rf"{k} \log(A_{{i{letter}}} {letter}^{k})" for k, letter in enumerate("abcuvwxz", 2))
    found = edits_of(rf"\sum_{{i=1}}^n ({terms}) + \min_s s \le \sum_{{i=1}}^n y_i ({terms}) - p(s \mid t)")
    assert len(found) == 400
    assert {edit.kind for edit in found} == set(EditKind)
