"""Cutting a formula into relations, words, breaks and labels."""

import pytest

from proofs.reader.source import tokenize
from proofs.reader.syntax import goes_on, parse_formula, parse_side, to_latex
from proofs.reader.syntax import nodes as n


def shown(node):
    match node:
        case n.Relation(sides, signs):
            steps = (sign.text + shown(side) for sign, side in zip(signs, sides[1:], strict=True))
            return shown(sides[0]) + "".join(steps)
        case n.Words(text):
            return f"'{text}'"
        case n.Label(text):
            return f"#{text}"
        case n.Break(kind):
            return kind
        case n.Missing():
            return "_"
        case n.Unparsed():
            return "?"
    return to_latex(node).replace(" ", "")


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"a = b \le c", r"a=b\lec"),
        (r"a &= b \\ &< c.", "a=b row _<c '.'"),
        (r"a =& b \\ >& c,", "a=b row _>c ','"),
        (r"a &=& b \\[2pt] &\ne& c \nonumber \\", r"a=b row _\nec"),
        (r"a &= b \\ &\quad + c \\ &= d", "a=b+c row _=d"),
        (r"a &= b + \\ &\quad c", "a=b+c"),
        (r"a &= b + \\ &+ c", "a=b+c"),
        (r"a &= b \\ &\quad (c + d)", "a=b(c+d)"),
        (r"a &= \\ & b", "a=b"),
        (r"a &= b = \\ &= c", "a=b row _=c"),
        (r"a &= b \\ -c &= d", "a=b row -c=d"),
        (r"a &= b \\ &- c = d", "a=b-c=d"),
        (r"a &= b \\ c &= d", "a=b row c=d"),
        (r"& a \\ &= b \\ & c \\ &= d", "a=b row c=d"),
        (r"& a \\ & + b \\ &= c", "a+b=c"),
        (r"a &= 2 \left( b \right. \\ & \left. + c \right)", "a=2(b+c)"),
        (r"a &= b & c &= d", "a=b gap c=d"),
        (r"\begin{array}{rcl} a &=& b \\ &=& c \end{array}", "a=b row _=c"),
        (r"a = b \qquad \text{and} \qquad c = d", "a=b gap 'and' gap c=d"),
        (r"a &= b && \text{Jensen} \\ &= c \label{e}", "a=b gap 'Jensen' row _=c #e"),
        (r"a &= b && \text{as } x > 0 \\ &+ c", "a=b+c gap 'as' x>0"),
        (r"a &= b && \text{$f$ is convex}", "a=b gap f 'is convex'"),
        (r"a &= b \\ \intertext{and so} &= c", "a=b row 'and so' row _=c"),
        (r"a &= b \\ \text{using } x \\ &= c", "a=b row 'using' x row _=c"),
        (r"a &= b \\ & f \text{ is convex} \\ &= c", "a=b row f 'is convex' row _=c"),
        (r"a = b \quad \text{(why)} \quad = c", "a=b gap '(why)' gap _=c"),
        (r"a = b \quad (1)", "a=b gap #1"),
        (r"(3) \quad a = b \tag{2.1}", "#3 gap a=b #2.1"),
        (r"a = b \tag{by Jensen}", "a=b 'by Jensen'"),
        (r"a = b \tag{$x > 0$}", "a=b '(' x>0 ')'"),
        (r"a = b \quad (x > 0)", "a=b gap '(' x>0 ')'"),
        (r"a = P\,(x > 0)", "a=P(x>0)"),
        (r"a = b \quad + c", "a=b+c"),
        (r"a = b \qquad -y = x", "a=b gap -y=x"),
        (r"a = b \ \ \ c = d", "a=b gap c=d"),
        (r"\boxed{a = b}", "a=b"),
        (r"a {\color{red} = b}", "a=b"),
        (r"a \not= b ≤ c ＝ d", r"a\neb\lec=d"),
        (r"a \triangleq b \overset{\text{def}}{=} c", "a:=b:=c"),
        (r"\text{err} = 2 \text{loss}", r"\text{err}=2\text{loss}"),
        (r"\text{Hence } a = b", "'Hence' a=b"),
        ("a = b where c = d and x = y", "a=b 'where' c=d 'and' x=y"),
        (r"\min_x \quad f \quad s.t. \quad x > 0", r"\min_{x}f gap 'such that' gap x>0"),
        (r"a = b \implies c = d \iff x = y", "a=b 'implies' c=d 'iff' x=y"),
        (r"a \wedge b = c \land x = y", r"a\landb=c 'and' x=y"),
        (r"\forall i, x_i > 0", "'for all' i ',' x_{i}>0"),
        (r"\forall x\; f(x) = 0", "'for all' x gap f(x)=0"),
        (r"\exists x, y > 0 : x = y", "'there exists' x,y>0 ':' x=y"),
        ("k = 1,10,100", "k=1,10,100"),
        ("k = 10,100,1000", "k=10,100,1000"),
        ("k = 1,234,567", "k=1234567"),
        (r"a = b \text{, mode} = c", r"a=b ',' \text{mode}=c"),
        ("a = b, c = d", "a=b ',' c=d"),
        (r"x > 0, y > 0", "x>0 ',' y>0"),
        (r"i = 1, \dots, n, x, y > 0", r"i=1,\dots,n ',' x,y>0"),
        (r"0 < x, y < 1", "0<x,y<1"),
        (r"0 < x, \quad y < 1", "0<x ',' gap y<1"),
        (r"f : A \to B", r"f:A\toB"),
        (r"\begin{cases} x = 1 \\ y = 2 \end{cases}", "'such that' x=1 row y=2"),
        (r"\left\{ \begin{aligned} x &= 1 \\ y &= 2 \end{aligned} \right.", "'such that' x=1 row y=2"),
        ("= a", "_=a"),
        (r"a &= (b \\ &= c \\ c &= d)", "a=? row _=c row c=?"),
        (r"a &= b \\ & c", "a=? row ?"),
        (r"a &= b \\ & c \\ &= d", "a=? row ?=d"),
        (r"a = b \\ c", "a=? row ?"),
        (r"a &= b - \\ & - c", "a=?"),
        (r"a = b \quad c", "a=? gap c"),
        (r"a = 3 \text{ times } b", "a=? 'times' b"),
        (r"a = b \quad \text{by algebra} \quad + 1", "a=? gap 'by algebra' gap +1"),
        (r"a &= b && /2", "a=? gap ?"),
    ],
)
def test_rows(display, expected):
    pieces = parse_formula(tokenize(display))
    assert " ".join(map(shown, pieces)) == expected
    for piece in pieces:
        for side in piece.sides if isinstance(piece, n.Relation) else ():
            assert isinstance(side, n.Unparsed) or parse_side(side.tokens) == side


def test_the_rows_of_a_multline_are_one_formula():
    (chain,) = parse_formula(tokenize(r"a \\ b = c \\ + d"), "multline")
    assert shown(chain) == "ab=c+d"
    assert tuple(parse_side(side.tokens) for side in chain.sides) == chain.sides


@pytest.mark.parametrize(
    ("latex", "sign", "note"),
    [
        (r"\stackrel{(a)}{=}", "=", "(a)"),
        (r"\overset{!}{=}", "=", "'!'"),
        (r"\overset{\text{set}}{=}", "=", "'set'"),
        (r"\stackrel{iid}{\sim}", r"\sim", "'iid'"),
        (r"\overset{x > 0}{\leq}", r"\le", "x>0"),
    ],
)
def test_a_sign_keeps_its_note_and_its_own_place(latex, sign, note):
    (chain,) = parse_formula(tokenize(f"a {latex} b"))
    (found,) = chain.signs
    assert (found.text, *map(shown, found.note)) == (sign, note)
    assert [token.place.column for token in found.tokens] == [latex.rindex("{") + 4]


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        ("+ c", True),
        (r"& \quad \times c = d", True),
        ("- c", True),
        ("-c = d", False),
        ("= c", False),
        ("", False),
    ],
)
def test_a_display_goes_on_if_it_starts_with_an_operator(display, expected):
    assert goes_on(tokenize(display)) is expected
