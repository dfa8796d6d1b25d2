"""What LaTeX's commands mean to the reader."""


def commands(names: str) -> list[str]:
    return ["\\" + name for name in names.split()]


def _spellings(**kinds: dict[str, str]) -> dict[str, tuple[str, str]]:
    return {
        spelling: (kind, meaning)
        for kind, meanings in kinds.items()
        for meaning, others in meanings.items()
        for spelling in (meaning, *others.split())
    }


SECTIONS = commands("part chapter section subsection subsubsection paragraph subparagraph")
_DISPLAYS = (
    "equation align alignat xalignat flalign eqnarray gather multline displaymath dmath IEEEeqnarray empheq"
)
DISPLAYS = [name + star for name in _DISPLAYS.split() for star in ("", "*")]
# Environments that only lay rows out, with the number of arguments that each takes.
LAYOUTS = {
    **{name: int(name.startswith(("alignat", "xalignat", "IEEE", "empheq"))) for name in DISPLAYS},
    **dict.fromkeys(["aligned", "split", "gathered", "multlined"], 0),
    **dict.fromkeys(["alignedat", "array"], 1),
}

LETTERS = set(
    commands(
        "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi "
        "varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi "
        "Pi Sigma Upsilon Phi Psi Omega ell varkappa"
    )
)
FONTS = {
    **{font: font for font in commands("mathbf boldsymbol mathcal mathbb mathsf mathscr mathfrak mathtt")},
    **dict.fromkeys(commands("bm pmb"), r"\boldsymbol"),
    **dict.fromkeys(commands("mathbbm mathds Bbb"), r"\mathbb"),
    **dict.fromkeys(commands("textbf bold"), r"\mathbf"),
}
FONT_SWITCHES = {r"\bf": r"\mathbf", r"\cal": r"\mathcal", r"\rm": r"\mathrm", r"\sf": r"\mathsf"}
ACCENTS = {
    **{accent: accent for accent in commands("bar hat tilde vec check breve dot ddot")},
    r"\overline": r"\bar",
    r"\widehat": r"\hat",
    r"\widetilde": r"\tilde",
}
TEXTS = set(commands("text textrm textit textnormal textup textsf texttt textsc mbox hbox fbox emph"))
WORDS = set(commands("mathrm mathit operatorname"))
INTERTEXTS = set(commands("intertext shortintertext"))
GAPS = set(commands("quad qquad hfill hspace"))
SMALL_GAPS = (r"\ ", "~", r"\;", r"\:")  # two in a row make a gap
SIZES = {size + side: side for size in commands("big Big bigg Bigg") for side in ("", "l", "r", "m")} | {
    r"\left": "l",
    r"\right": "r",
    r"\middle": "m",
    r"\mleft": "l",
    r"\mright": "r",
}
FRACTIONS = set(commands("frac tfrac dfrac cfrac nicefrac"))
# Commands that change nothing in a formula, with the number of arguments that go with each.
IGNORED = {
    **dict.fromkeys([r"\ ", "~", *commands(", ; : ! > / enspace thinspace medspace thickspace")], 0),
    **dict.fromkeys(commands("nonumber notag displaystyle textstyle scriptstyle limits nolimits"), 0),
    **dict.fromkeys(commands("qed qedhere square blacksquare Box checkmark allowbreak displaybreak"), 0),
    **dict.fromkeys(commands("relax xspace strut mathstrut protect small footnotesize large Large it"), 0),
    **dict.fromkeys(commands("label color phantom hphantom vphantom vspace"), 1),
}
# Commands whose last argument is the formula, with the number of arguments before it.
WRAPPERS = {
    **dict.fromkeys(commands("boxed ensuremath mathop mathrel mathbin mathord mathclap smash"), 0),
    **dict.fromkeys(commands("underbrace overbrace lefteqn shoveleft shoveright substack"), 0),
    **dict.fromkeys(commands("textcolor overset underset stackrel"), 1),
}

ENTRYWISE = r"\odot"
INDEX_LETTERS = tuple("ijklmn")  # whole numbers by custom
STEP_RELATIONS = ("=", r"\le", "<", r"\ge", ">", r"\ne")
SYMBOLS = _spellings(
    RELATION={
        "=": "",
        r"\le": r"\leq \leqslant \leqq",
        r"\ge": r"\geq \geqslant \geqq",
        "<": r"\lt",
        ">": r"\gt",
        r"\ne": r"\neq",
        ":=": r"\coloneqq \coloneq \triangleq \doteq",
        r"\to": r"\rightarrow \longrightarrow",
        r"\leftarrow": r"\gets",
        **dict.fromkeys(
            commands("in notin approx propto sim simeq equiv ll gg lesssim gtrsim cong asymp"), ""
        ),
        **dict.fromkeys(commands("nleq ngeq nless ngtr nleqslant ngeqslant lneq gneq lessgtr"), ""),
        **dict.fromkeys(commands("subset subseteq preceq succeq prec succ mapsto"), ""),
    },
    ARROW={
        r"\implies": r"\Rightarrow \Longrightarrow \Leftarrow \impliedby",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow \leftrightarrow",
    },
    SIGN={"+": "", "-": "− – \\textminus", r"\pm": ""},
    TIMES={r"\cdot": r"* \ast · \cdotp", r"\times": "×", ENTRYWISE: ""},
    SLASH={"/": r"\div"},
    OPEN={
        "(": "",
        "[": r"\lbrack",
        r"\{": r"\lbrace",
        r"\langle": "",
    },
    CLOSE={
        ")": "",
        "]": r"\rbrack",
        r"\}": r"\rbrace",
        r"\rangle": "",
    },
    BAR={"|": r"\vert \lvert \rvert", r"\|": r"\Vert \lVert \rVert ‖"},
    COMMA={",": ";"},
    COLON={":": r"\colon \mid"},
    AND={r"\land": r"\wedge"},
    OR={r"\lor": r"\vee"},
    DOTS={r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \hdots \vdots …"},
    FORALL={r"\forall": ""},
    COLUMN={"&": ""},
    ROW={r"\\": r"\cr \newline"},
    STOP={".": ""},
    PRIME={"'": "′"},
    NAME={r"\top": r"\intercal", r"\infty": ""},
    OPERATOR={
        r"\log": r"\ln",
        **dict.fromkeys(commands("exp sum prod max min partial nabla"), ""),
    },
)

EXPECTATION, INDICATOR = r"\mathbb{E}", r"\mathbb{1}"
VARIANCE, COVARIANCE = r"\operatorname{Var}", r"\operatorname{Cov}"
TRACE, SIGN = r"\operatorname{tr}", r"\operatorname{sign}"
BIG_OPERATORS = {r"\sum": "sum", r"\prod": "prod", r"\max": "max_over", r"\min": "min_over"}
OPERATOR_WORDS = {
    **{word: "\\" + word for word in ("exp", "log", "max", "min")},
    "ln": r"\log",
    **dict.fromkeys(["Var", "var"], VARIANCE),
    **dict.fromkeys(["Cov", "cov"], COVARIANCE),
    **dict.fromkeys(["tr", "Tr", "trace"], TRACE),
    **dict.fromkeys(["sign", "sgn"], SIGN),
}
OPERATOR_LETTERS = {
    **dict.fromkeys([EXPECTATION, r"\operatorname{E}"], EXPECTATION),
    **dict.fromkeys([INDICATOR, r"\mathbf{1}", r"\boldsymbol{1}", r"\mathbb{I}"], INDICATOR),
}

# Notation that is known, and left unread by name.
UNSUPPORTED = {
    spelling: name
    for name, spellings in {
        "integrals": r"\int \iint \iiint \oint",
        "limits": r"\lim \limsup \liminf",
        "determinants": r"\det det vmatrix",
        "argmin and argmax": r"\arg \argmin \argmax arg argmin argmax",
        "suprema and infima": r"\sup \inf",
        "probabilities": r"\Pr \mathbb{P} Pr",
        "factorials and binomial coefficients": r"! \binom \choose",
        "matrices written out": "matrix pmatrix bmatrix Bmatrix smallmatrix array",
        "sets": r"\cap \cup \bigcap \bigcup \emptyset \setminus",
        "tensor products": r"\otimes",
        r"compositions and products with \circ": r"\circ",
        "definitions by cases": "cases dcases",
        "trigonometric and hyperbolic functions": r"\sin \cos \tan \sinh \cosh \tanh",
    }.items()
    for spelling in spellings.split()
}

# What KaTeX knows without a definition, and what well-known packages define.
PREDEFINED = r"\def\R{\mathbb{R}} \def\N{\mathbb{N}} \def\Z{\mathbb{Z}}"
PACKAGES = {
    "physics": r"""
        \DeclareMathOperator{\tr}{tr} \DeclareMathOperator{\Tr}{tr}
        \DeclarePairedDelimiter{\abs}{|}{|} \DeclarePairedDelimiter{\norm}{\|}{\|}
    """,
}
