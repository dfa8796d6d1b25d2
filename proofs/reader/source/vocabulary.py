"""The LaTeX commands that shape a document, as opposed to those that mean something in a formula."""


def commands(names: str) -> list[str]:
    return ["\\" + name for name in names.split()]


def environment_of(text: str) -> str:
    r"""The name in `\begin{name}` or `\end{name}`, without a star."""
    return text.partition("{")[2].rstrip("*}")


SECTIONS = commands("part chapter section subsection subsubsection paragraph subparagraph")

# Environments that display maths, with the number of arguments that each takes.
DISPLAYS = {
    **dict.fromkeys(["equation", "align", "flalign", "eqnarray", "gather", "multline", "displaymath"], 0),
    **dict.fromkeys(["dmath", "math"], 0),
    **dict.fromkeys(["alignat", "xalignat", "IEEEeqnarray", "empheq"], 1),
}
# Those, and the ones that only lay out rows within a display.
LAYOUTS = {**DISPLAYS, **dict.fromkeys(["aligned", "split", "gathered", "multlined"], 0), "alignedat": 1}

GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi "
    "rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma "
    "Upsilon Phi Psi Omega ell"
)
# Commands of formulas that take arguments, with their number.
ARITIES = {
    **dict.fromkeys(commands("frac tfrac dfrac cfrac nicefrac binom overset underset stackrel"), 2),
    **dict.fromkeys(commands("sqrt bar hat tilde vec check breve dot ddot overline underline widehat"), 1),
    **dict.fromkeys(commands("widetilde mathbf boldsymbol mathcal mathbb mathsf mathrm mathit boxed"), 1),
}
# What LaTeX defines itself, so that `\providecommand` leaves it alone.
STANDARD = {
    *GREEK,
    *ARITIES,
    *commands("le leq ge geq ne neq lt gt in to cdot times top infty mid vert Vert lvert rvert lVert rVert"),
    *commands("log ln exp sum prod int max min sup inf lim det sin cos tan tanh partial nabla Pr approx"),
}
# A style file may redraw these, but they keep their meaning.
STRUCTURE = {
    *SECTIONS,
    *commands(r"item par label tag ref eqref \ [ ] ( ) { } left right input include text begin end"),
    *commands("footnote caption maketitle title author date cite emph textbf frametitle qed relax"),
    *commands("tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"),
    *commands("def let newcommand renewcommand usepackage else fi"),
    *(
        rf"\{end}{{{name}{star}}}"
        for name in (*DISPLAYS, "document", "itemize", "enumerate", "description", "frame", "abstract")
        for end in ("begin", "end")
        for star in ("", "*")
    ),
}
