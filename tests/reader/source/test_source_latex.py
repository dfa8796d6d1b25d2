"""LaTeX: macros, what is left out, and structure."""

import pytest

from proofs.reader.source import parse_document

LOOP = (
    r"\def\ddefloop#1{\ifx\ddefloop#1\else\ddef{#1}\expandafter\ddefloop\fi}"
    r"\def\ddef#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}} \ddefloop ABC\ddefloop "
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand{\f}[2][a]{#1 + #2} $$\f{b} = \f[c]d$$", "a+b=c+d"),
        (r"\newcommand\f{a} $\f$ \renewcommand{\f}{c} $\f$", "a c"),
        (r"\def\f#1#2{#2 - #1} $\f ab$", "b-a"),
        (r"\def\f(#1,#2){#2 - #1} $\f(a,b)$ $\f a$", "b-a fault"),
        (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a = b \ee", "a=b"),
        (r"\newenvironment{eq}{\[}{\]} \begin{eq} a = b \end{eq}", "a=b"),
        (r"\DeclareMathOperator*{\sg}{sign} $\sg(a)$", r"\operatorname{sign}(a)"),
        (r"\DeclarePairedDelimiter\p{(}{)} $\p*{a} \p[\big]{b}$", r"\left(a\right)\left(b\right)"),
        (r"\DeclarePairedDelimiterX\p[2]{(}{)}{#1;#2} $\p{a}{b}$", r"\left(a;b\right)"),
        (r"\let\old\epsilon \def\epsilon{2 \old} $\epsilon$", r"2\epsilon"),
        (r"\def\a{1} \edef\b{\a} \def\a{2} $\a\b$", "21"),
        (r"\DeclareRobustCommand{\f}{a} $\f$", "a"),
        (r"\NewDocumentCommand\f{s O{1} m}{\IfBooleanT{#1}{-}#2#3} $\f{a} \f*[2]{b}$", "1a-2b"),
        (r"\NewDocumentCommand\f{o e{_}}{f\IfValueT{#1}{^#1}\IfValueT{#2}{(#2)}} $\f[2] \f_a$", "f^2f(a)"),
        (r"\def\f{\@ifstar{a}{b}} $\f* \f$", "ab"),
        (r"\newcommand\f[1][]{f\ifthenelse{\equal{#1}{}}{}{_#1}} $\f \f[i]$", "ff_i"),
        (r"\newcommand\f[1][]{f\if\relax\detokenize{#1}\relax\else_#1\fi} $\f \f[i]$", "ff_i"),
        (LOOP + r"$\cB$", r"\mathcal{B}"),
        (r"\def\f{a} {\def\f{b} $\f$} $\f$ \begin{x}\def\f{c} $\f$\end{x} $\f$", "b a c a"),
        (r"{\def\alpha{2}} $\alpha$ {\gdef\beta{3}} $\beta$", r"\alpha 3"),
        (r"\def\x{\ensuremath{a+b}\xspace} \x and $2\x$", "a+b 2a+b"),
        (r"\def\a{x+1} \def\b{y+1} $\frac\a\b$", r"\frac{x+1}{y+1}"),
        (r"\def\v#1{\mbox{\boldmath $#1$}} $\v x$", r"\boldsymbol{x}"),
        (r"\def\indep{\mathpalette\draw\perp} $a \indep b$", r"a\indepb"),
        (r"\def\f{\f} $\f$ $b$", "fault b"),
        (r"$\R \E$ \providecommand{\N}{n} \providecommand{\pi}{3} $\N \pi$", r"\mathbb{R}\mathbb{E} n\pi"),
        (r"\usepackage{physics} $\pdv{f}{\bar{x}} = 1$", r"\frac{\partialf}{\partial\bar{x}}=1"),
        (r"\usepackage{physics} $\dv[2]{x} \qty(a)$", r"\frac{\mathrm{d}^{2}}{\mathrm{d}x^{2}}(a)"),
        ("% \\def\\alpha{2} $$a = b$$\n$\\alpha$", r"\alpha"),
        (r"\begin{verbatim} $a$ \end{verbatim} \verb|$| $c$", "c"),
        (r"\iffalse $a$ \else $b$ \fi $c$ \end{document} $d$", "b c"),
        (r"\newif\ifkey \keytrue \ifkey $a$ \else $b$ \fi \def\n{0} \ifnum\n=1 $c$ \fi", "a"),
        (r"\footnote{$a$} \sout{$b$} \begin{tikzpicture} $c$ \end{tikzpicture} $d$", "d"),
        ("<<setup>>=\nx$a <- y$b\n@\n$c$", "c"),
        (r"\title{$a$} \begin{document} $b$ \end{document}", "b"),
        (r"\[ a = \only<1>{?}\only<2>{b} + \alt<2>{c}{d} \uncover<2->{+ e} \]", "a=b+c+e"),
        (r"\[ a \pause < b \textcolor<2>{red}{> c} \]", r"a<b\textcolor{red}{>c}"),
        ("$a\n\n$b$", "fault b"),
        ("$$a % = c\n$$ $\\text{if $b$}$", r"a \text{if$b$}"),
    ],
)
def test_formulas(maths, text, expected):
    assert maths(text, "notes.tex") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\section{A} a \paragraph{B} b \section*{C} c", "SECTION(A)[a | SECTION(B)[b]] | SECTION(C)[c]"),
        (r"\section{Problem 2} a \subsection{Solution} b", "PROBLEM(Problem 2)[a | PROOF(Solution)[b]]"),
        (
            r"\newtheorem{x}{Lemma} \begin{x}[Name] a \end{x} \begin{proof} b \end{proof}",
            "THEOREM(Name)[a] | PROOF[b]",
        ),
        (r"\newtheorem{lemma}{Assumption} \begin{lemma} a \end{lemma}", "ASSUMPTION[a]"),
        (r"\newenvironment{s}{\textbf{Solution:}}{\hfill} \begin{s} a \end{s} b", "PROOF[a] | b"),
        (r"\begin{exercise} a \end{exercise} \begin{solution} b \end{solution}", "PROBLEM[a | PROOF[b]]"),
        (
            r"\begin{questions} \question[5] a \begin{parts} \part b \begin{solution} c \end{solution}"
            r"\part d \end{parts} \question e \end{questions}",
            "PROBLEM[a | PART[b | PROOF[c]] | PART[d]] | PROBLEM[e]",
        ),
        (r"\begin{enumerate} \item<2-> a \item b \end{enumerate} c", "ITEM[a] | ITEM[b] | c"),
        (r"\begin{problem} \begin{enumerate} \item a \end{enumerate} \end{problem}", "PROBLEM[PART[a]]"),
        (r"\begin{description} \item[$x > 0$] a \end{description}", "CASE($x > 0$)[a]"),
        (
            r"\begin{frame}[t]{A} a \end{frame} \begin{vbframe}{B} b \end{vbframe}",
            "FRAME(A)[a] | FRAME(B)[b]",
        ),
        (r"\begin{tabular}{cc} a & b \\ c \end{tabular}", "ITEM[a] | ITEM[b] | ITEM[c]"),
        (r"{\bf Case 1:} a. \textbf{Case 2} B", "CASE(Case 1:)[a.] | CASE(Case 2)[B]"),
        ("\\noindent{\\it Proof.} a \\qed\n\nb", "PROOF(Proof.)[a] | b"),
        (r"By~\eqref{e} and \cite[p.~2]{k}, \emph{so}\label{l}.", "By @e and [other], so."),
        ("% Let $a$ and\n%  $b$.\nc % skip\n", "<Let $a$ and $b$.> c <skip>"),
        ("% a style\n% Let $a > 0$.\n\\begin{document} b", "<Let $a > 0$.> b"),
    ],
)
def test_structure(sketch, text, expected):
    assert sketch(text, "notes.tex") == expected


def test_a_display_loses_its_environment_and_keeps_its_label(formulas):
    (formula,) = formulas(parse_document(r"\begin{alignat*}{2} a \label{e} \end{alignat*}", "notes.tex"))
    assert formula.environment == "alignat"
    assert "".join(token.text for token in formula.tokens) == r"a \label{e}"


def test_a_comment_inside_a_display_says_so():
    (paragraph,) = parse_document("\\[ a % skip\n \\]", "notes.tex").blocks
    assert paragraph.content[0].is_in_formula


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"\newif\ifkey \ifkey \[ a \] \fi", "leaves out"),
        (r"a\footnote{\[ a \]}", "footnote"),
        (r"\[ a", "closed"),
    ],
)
def test_a_display_that_is_not_read_leaves_a_remark(text, message):
    (remark,) = parse_document(text, "notes.tex").remarks
    assert message in remark.message
