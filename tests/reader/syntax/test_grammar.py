"""Each form of notation against a tree that is built by hand, or against a plainer spelling."""

import pytest

from proofs.library.operators import OPERATORS
from proofs.reader.source import tokenize
from proofs.reader.syntax import nodes as n
from proofs.reader.syntax import parse_formula, parse_side, to_latex

a, b, c, f, i, p, q, x, y, X, Y, T = map(n.Name, "abcfipqxyXYT")
ZERO, ONE, TWO = map(n.Number, "012")
DOTS = n.Mark(r"\dots")


def side(latex):
    return parse_side(tokenize(latex))


def times(*factors):
    return n.Product(factors, ("",) * (len(factors) - 1))


def plus(*terms):
    return n.Addition(("+",) * len(terms), terms)


def minus(term):
    return n.Addition(("-",), (term,))


def round_(inner):
    return n.Group("()", inner)


def holds(left, sign, right):
    return n.Relation((left, right), (n.Sign(sign),))


TREES = [
    ("a - b + c", n.Addition(("+", "-", "+"), (a, b, c))),
    ("-a^2", minus(n.Script(a, None, TWO))),
    (r"a \cdot -b", n.Product((a, minus(b)), (r"\cdot",))),
    ("1/2x", n.Product((ONE, TWO, x), ("/", ""))),
    (r"\log 2x", n.Function("log", times(TWO, x))),
    (r"\log(x)^2", n.Script(n.Function("log", round_(x)), None, TWO)),
    (r"\log|x|^2", n.Function("log", n.Script(n.Group("||", x), None, TWO))),
    (r"\log{x y}", n.Function("log", n.Group("", times(x, y)))),
    (r"\log_2 a \ln b", times(n.Function("log", a, TWO), n.Function("ln", b))),
    (r"\exp -x", n.Function("exp", minus(x))),
    ("{a+b}c", times(n.Group("", plus(a, b)), c)),
    (r"c - \underbrace{a + b}_{= 1}", n.Addition(("+", "-"), (c, n.Group("", plus(a, b))))),
    ("f(x)^2", n.Script(n.Call(f, round_(x)), None, TWO)),
    ("f'(x)", n.Call(n.Script(f, primes=1), round_(x))),
    ("x^{(i)T}", n.Script(x, None, times(round_(i), T))),
    ("{x^{(i)}}^T", n.Script(n.Script(x, None, round_(i)), None, T)),
    ("x^{*2}", n.Script(n.Script(x, None, n.Mark("*")), None, TWO)),
    ("X^{-T}", n.Script(X, None, minus(T))),
    ("X_{:,i}", n.Script(X, n.Listing((n.Mark(":"), i)))),
    ("x_{<i}", n.Script(x, holds(n.Missing(), "<", i))),
    (r"\bm{\hat\mu}", n.Name(r"\hat{\mathbf{\mu}}")),
    (r"\overline{x y}", n.Accented(r"\bar", times(x, y))),
    (r"\overline{x^2}", n.Accented(r"\bar", n.Script(x, None, TWO))),
    (r"\sum_i a b + c", plus(n.Big("sum", times(a, b), i), c)),
    (r"\sum_{i=1}^a -x", n.Big("sum", minus(x), holds(i, "=", ONE), a)),
    (r"\max(a, b)", n.Function("max", round_(n.Listing((a, b))))),
    (r"\arg\min_x f", n.Big("argmin", f, x)),
    (r"\lim_{x \to 0} f", n.Big("lim", f, holds(x, r"\to", ZERO))),
    (r"\int_0^1 a + x \, dx + c", plus(n.Big("int", plus(a, x), ZERO, ONE, x), c)),
    (r"\int\int f dx dy", n.Big("int", n.Big("int", f, differential=x), differential=y)),
    (r"\iint f dx dy", n.Big("int", f, differential=n.Listing((x, y)))),
    (r"\int f d\mu(x)", n.Big("int", f, differential=n.Call(n.Name(r"\mu"), round_(x)))),
    (r"\int \frac{dy}{dx} dx", n.Big("int", n.Derivative("d", y, (x,)), differential=x)),
    (r"\frac{\partial^2 f}{\partial x \partial y}", n.Derivative("partial", f, (x, y), 2)),
    (r"\frac{d^2 f}{dx^2}", n.Derivative("d", f, (x, x), 2)),
    (r"\frac{\partial f}{\partial x^2}", n.Derivative("partial", f, (n.Script(x, None, TWO),))),
    (r"\frac{d}{dx} a x + c", plus(n.Derivative("d", times(a, x), (x,), 1, True), c)),
    (r"\nabla^2 f", n.Derivative("nabla", f, (), 2, True)),
    (r"\frac{d}{d + 1}", n.Quotient(n.Name("d"), plus(n.Name("d"), ONE))),
    (r"\mathrm{d} x", times(n.Foreign(r"\mathrm{d}"), x)),
    (r"\left. f \right|_a^b", n.Evaluated(f, a, b)),
    ("p(x|y)", n.Call(p, round_(n.Given(x, "|", y)))),
    ("p(y | x; a)", n.Call(p, round_(n.Given(y, "|", n.Given(x, ";", a))))),
    ("p(|X| > a)", n.Call(p, round_(holds(n.Group("||", X), ">", a)))),
    ("p(x, y = 1)", n.Call(p, round_(n.Listing((x, holds(y, "=", ONE)))))),
    (r"\mathbb{E}[|X| | Y]", n.Function("E", n.Group("[]", n.Given(n.Group("||", X), "|", Y)))),
    (r"KL(p \| q)", n.Function("KL", round_(n.Given(p, "‖", q)))),
    (r"\{x : x > 0\}", n.Group("{}", n.Given(x, ":", holds(x, ">", ZERO)))),
    (r"\mathbf{1}_{x > 0}", n.Function("indicator", holds(x, ">", ZERO))),
    (r"\mathbf{1}(a + b)", n.Call(n.Name(r"\mathbf{1}"), round_(plus(a, b)))),
    (r"[x > 0 \text{ or } y > 0]", n.Group("[]", n.Logic("or", (holds(x, ">", ZERO), holds(y, ">", ZERO))))),
    (r"\binom{a}{b} c!", times(n.Function("binom", n.Listing((a, b))), n.Function("factorial", c))),
    (r"\sqrt[2]{x}", n.Function("sqrt", x, None, TWO)),
    (r"a + \cdots + b ... c", plus(a, DOTS, times(b, DOTS, c))),
    (r"50\%", n.Quotient(n.Number("50"), n.Number("100"))),
    ("(1,100]", n.Group("(]", n.Listing((ONE, n.Number("100"))))),
    (r"\begin{pmatrix} a & b \\ c & 0 \end{pmatrix}", n.Matrix(((a, b), (c, ZERO)))),
    (r"\begin{vmatrix} a \end{vmatrix}", n.Function("det", n.Matrix(((a,),)))),
    (
        r"\begin{cases} 1, & \text{if } x > 0, \\ 0 & \text{otherwise}. \end{cases}",
        n.Cases((ONE, ZERO), (holds(x, ">", ZERO), None)),
    ),
    (r"a \foo{x} b", times(a, n.Foreign(r"\foo", (x,)), b)),
]


@pytest.mark.parametrize(("latex", "tree"), TREES)
def test_a_side_has_the_tree_that_shows_how_it_is_written(latex, tree):
    assert side(latex) == tree
    assert side(to_latex(tree)) == tree


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"\frac12 + \dfrac a b + {a \over b}", r"\frac{1}{2} + \frac{a}{b} + \frac{a}{b}"),
        (r"a^\frac12 + x_\text{max} + x_\max", r"a^{\frac{1}{2}} + x_{\max} + x_{max}"),
        (r"\Bigl( a \Bigr) \! \left\{ c \right\}", r"(a) \{c\}"),
        (r"||u||\,||v|| + \lVert w \rVert", r"\|u\| \|v\| + \|w\|"),
        ("||a| - |b||", r"\left| \left|a\right| - \left|b\right| \right|"),
        ("|a||b| - 2|c|", r"\lvert a \rvert \lvert b \rvert - 2 \big|c\big|"),
        ("|| |x| ||", r"\| |x| \|"),
        ("2 <a, b> + c", r"2 \langle a, b \rangle + c"),
        (
            r"p\left(x \middle| y\right) p(x \left| y \right.) p(\left. x \right| y)",
            r"p(x \mid y) p(x|y) p(x|y)",
        ),
        (r"D_{KL}(p || q) + D_\text{KL}(p \parallel q)", r"\mathrm{KL}(p \| q) + KL(p \| q)"),
        (r"f \big|_{x=0}", r"\left. f \right|_{x=0}"),
        (r"\int dx\, f + \int \frac{dx}{x}", r"\int f \mathrm{d}x + \int \frac{1}{x} {\rm d}x"),
        (r"dy/dx + \partial f / \partial x", r"\frac{dy}{dx} + \frac{\partial f}{\partial x}"),
        (r"\partial_x f", r"\frac{\partial}{\partial x} f"),
        (r"\underset{x}{\operatorname{arg\,max}} f + argmax_x f", r"\arg\max_x f + \argmax_x f"),
        (r"\sum\limits^n_{\substack{i=1 \\ i \ne j}} x", r"\sum_{i = 1, i \neq j}^{n} x"),
        (r"\Sigma_{i=1}^n x", r"\sum_{i=1}^n x"),
        ("x² + √y − α·𝐱₁ + ½ŷ", r"x^2 + \sqrt{y} - \alpha \cdot \mathbf{x}_1 + \frac12 \hat y"),
        (r"1,000 + 1{,}000 + 12\,345.5", "1000 + 1000 + 12345.5"),
        ("log(x) exp(x) n log n + plnp", r"\log(x) \exp(x) n \log n + p \ln p"),
        ("Var(X) tr(A) sgn(x)", r"\mathbb{V}(X) \operatorname{Tr}(A) \text{sign}(x)"),
        ("MSE + Loss + variance", r"\text{MSE} + \mathrm{Loss} + \operatorname{variance}"),
        (
            "ABC + AXB + XWV + abcd + ax + by + A_{ln}",
            "A B C + A X B + X W V + a b c d + a x + b y + A_{l n}",
        ),
        (r"\mathrm{E}[X] \mathbf{E}[X] \operatorname{E}[X]", r"\mathbb{E}[X] \mathbb E[X] \mathbb{E}{[X]}"),
        (r"1[x > 0] \mathbb{I}[x > 0]", r"\mathbb{1}[x > 0] \mathbf{1}[x > 0]"),
        (r"\mathrm{e}^x X^\mathsf{T} X^\intercal X^{\mathrm T}", r"e^x X^\top X^\top X^\top"),
        (r"\widehat a + a^\prime + a^\star + {\bf a} + \bf{b} c", r"\hat{a} + a' + a^* + \bm a + \pmb{b} c"),
        (r"\bar{x_i} + {x_i}^2 + \mathbf{XX}^T", r"\bar{x}_i + x_i^2 + \mathbf{X} \mathbf{X}^T"),
        (r"\boxed{a} {\color{red} + b} + \cancel{c d} + \cancelto{0}{x} \phantom{y}", "a + b + c d + x"),
        (r"\left[\begin{array}{cc} a & b \end{array}\right]", r"\begin{bmatrix} a & b \end{bmatrix}"),
        (
            r"\left\{ \begin{array}{ll} 1 & x > 0 \\ 0 & \text{else} \end{array} \right.",
            r"\begin{cases} 1 \text{ if $x > 0$} \\ 0, \quad \text{otherwise} \end{cases}",
        ),
    ],
)
def test_two_spellings_are_one_tree(written, plain):
    assert not isinstance(side(plain), n.Unparsed)
    assert side(written) == side(plain)


@pytest.mark.parametrize("name", OPERATORS)
def test_a_defined_operator_is_known_by_each_of_its_words(name):
    for word in filter(str.isalpha, OPERATORS[name].spellings):
        assert side(rf"\operatorname{{{word}}}(x)") == n.Function(name, round_(x))


@pytest.mark.parametrize("head", ["E", "P", "I", r"\Gamma", r"\mathcal{N}", "O", r"\sigma"])
def test_a_plain_letter_before_a_bracket_is_left_to_the_context(head):
    assert side(head + "(x)") == n.Call(n.Name(head), round_(x))


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        ("a^10", "braces"),
        (r"\sqrt 16", "braces"),
        (r"2\frac{1}{2}", "mixed number"),
        ("1e-3", "power of ten"),
        ("2 3", "side by side"),
        ("|2|a|-b|", "two ways"),
        ("E[a|X|b|Y]", "two ways"),
        ("|x", "no partner"),
        ("(a + b", "not closed"),
        ("a + b)", "closes nothing"),
        ("x^a^b", "two superscripts"),
        ("{}^t A", "stands on nothing"),
        ("a +", "missing"),
        ("√2x", "how far"),
        ("n!!", "double factorial"),
        (r"\frac{d^n f}{dx^n}", "order"),
        pytest.param("{" * 200 + "x" + "}" * 200, "nested more than 50", id="braces"),
        pytest.param("(" * 200 + "x" + ")" * 200, "nested more than 50", id="brackets"),
        pytest.param("9" * 301, "300 digits", id="digits"),
        pytest.param("x + " * 1500 + "x", "2,000 signs", id="formula"),
        pytest.param(r"\log " * 900 + "x", "nested too deeply", id="functions"),
        pytest.param("-" * 900 + "x", "nested too deeply", id="minuses"),
    ],
)
def test_a_side_with_no_single_reading_says_why_and_spares_its_neighbours(latex, reason):
    (chain,) = parse_formula(tokenize(f"a = b = {latex}"))
    assert chain.sides[:2] == (a, b)
    assert reason in chain.sides[2].reason
    assert side(latex) == chain.sides[2]


@pytest.mark.parametrize(
    ("latex", "reason"),
    [("x+" * 2500, "4,000 signs"), ("x" * 30_001, "30,000 characters")],
    ids=["row", "display"],
)
def test_a_formula_past_a_limit_is_one_unparsed_piece(latex, reason):
    (piece,) = parse_formula(tokenize(latex + "x = 0"))
    assert reason in piece.reason


def test_a_script_is_read_once_however_deep_it_stands():
    nest = side(r"\max^{" * 24 + "x" + "}" * 24)
    assert sum(isinstance(node, n.Script) for node in nest.walk()) == 24


def test_each_node_has_its_own_tokens():
    tree = side(r"\left( \mathbf{A x} + \hat{y}_i \right)^2")
    written = ["".join(token.text for token in node.tokens).replace(" ", "") for node in tree.walk()]
    inner = r"\mathbf{Ax}+\hat{y}_i"
    bracket = rf"\left({inner}\right)"
    assert written == [
        f"{bracket}^2",
        bracket,
        inner,
        r"\mathbf{Ax}",
        "A",
        "x",
        r"\hat{y}_i",
        r"\hat{y}",
        "i",
        "2",
    ]
