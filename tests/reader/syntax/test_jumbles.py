"""Properties over generated formulas, well-formed and not."""

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.reader.source import tokenize
from proofs.reader.syntax import goes_on, parse_formula, parse_side, to_latex
from proofs.reader.syntax import nodes as n

LEAVES = ["x", "y_i", r"\alpha", r"\hat{\mathbf{w}}", r"\text{err}", "x'", "x^*", r"\infty", "(2)", "f(0.5)"]
FORMS = r"""
    A + B ; A - B ; -A ; A B ; A \cdot B ; A / B ; (A) ; [A, B) ; {A} ; (A)^{B} ; z_{A}^{B} ; \frac{A}{B}
    ; \sqrt{A} ; \left|A\right| ; \left\|A\right\|_2 ; \log A ; \exp(A) ; \log{A} ; \sum_{i=1}^{n} A ;
    \max_j A ; \max\{A, B\} ; p(A \mid B) ; \mathbb{E}[A] ; \mathbf{1}[A > B] ; \int_0^1 A \, dt ;
    \frac{d}{dt} A ; \nabla_w A ; (A)! ; \frac{\partial (A)}{\partial t} ; \binom{A}{B} ;
    \langle A, B \rangle ; \overline{A} ; \underbrace{A}_{B} ; \begin{pmatrix} A \\ B \end{pmatrix} ;
    \left(\begin{cases} A & t > B \\ 0 & \text{else} \end{cases}\right)
"""
SCRAPS = r"""
    x d e 1 0.5 + - = < > , . : ; | \| ( ) [ ] \{ \} { } ^ _ ' ! & \\ / * $ ~ \quad \; \left \right
    \middle \big \frac \sqrt \sum \int \log \max \arg \partial \nabla \mathbb{E} \mathbf \mathrm \hat
    \text \text{if} \text{a} \bf \forall \land \dots \to \not \over \tag \label \overset \underbrace
    \substack \intertext \foo \% ² √ 𝐱 ŷ 数 for \begin{cases} \end{cases} \begin{array} \end{array}
    \begin{aligned} \end{aligned} \begin{pmatrix} \end{pmatrix}
"""


def filled(form, first, second):
    return form.translate({ord("A"): first, ord("B"): second})


formulas = st.recursive(
    st.sampled_from(LEAVES),
    lambda part: st.builds(filled, st.sampled_from(FORMS.split(";")), part, part),
    max_leaves=8,
)
jumbles = st.lists(st.sampled_from([*SCRAPS.split(), " "]), max_size=14).map(" ".join)


def assert_slices(nodes, tokens):
    for node in (inner for outer in nodes for inner in outer.walk()):
        start = tokens.index(node.tokens[0]) if node.tokens else 0
        assert tokens[start : start + len(node.tokens)] == node.tokens


@settings(max_examples=200, deadline=None, derandomize=True)
@given(formulas)
def test_a_tree_is_printed_and_parsed_back(latex):
    tokens = tokenize(latex)
    tree = parse_side(tokens)
    assert not isinstance(tree, n.Unparsed)
    assert parse_side(tokenize(to_latex(tree))) == tree
    assert parse_side(tree.tokens) == tree
    assert_slices([tree], tokens)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(jumbles)
def test_a_jumble_is_cut_into_pieces_of_itself(latex):
    tokens = tokenize(latex)
    nodes = [*parse_formula(tokens), parse_side(tokens)]
    assert_slices(nodes, tokens)
    assert all(isinstance(to_latex(node), str) for node in nodes)
    assert goes_on(tokens) in (True, False)
