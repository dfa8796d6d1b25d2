"""What LaTeX's commands and signs are to the grammar."""

from proofs.reader.syntax.symbols import Kind


def commands(names: str) -> list[str]:
    return ["\\" + name for name in names.split()]


def _alone(names: str) -> dict[str, str]:
    return dict.fromkeys(commands(names), "")


LETTERS = frozenset(
    commands(
        "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi "
        "varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi "
        "Pi Sigma Upsilon Phi Psi Omega ell varkappa omicron hbar imath jmath aleph digamma varGamma "
        "varDelta varTheta varLambda varXi varPi varSigma varPhi varPsi varOmega"
    )
)
BOLD = r"\mathbf"
FONTS = {
    **{font: font for font in commands("mathcal mathbb mathsf mathscr mathfrak mathtt")},
    **dict.fromkeys(commands("mathbf boldsymbol bm pmb bold mathbold symbf mathbfit"), BOLD),
    **dict.fromkeys(commands("mathbbm mathds Bbb"), r"\mathbb"),
}
FONT_SWITCHES = {
    r"\bf": BOLD,
    r"\cal": r"\mathcal",
    r"\rm": r"\mathrm",
    r"\sf": r"\mathsf",
    r"\tt": r"\mathtt",
}
UPRIGHT = frozenset(commands("mathrm mathit mathnormal operatorname operatornamewithlimits"))
TEXTS = frozenset(
    commands("text textrm textit textbf textnormal textup textsf texttt textsc textsl mbox hbox fbox emph")
)
REFERENCES = frozenset(commands("ref eqref cref Cref autoref cite citep citet"))
ACCENTS = {
    **{accent: accent for accent in commands("bar hat tilde vec check breve dot ddot underline mathring")},
    r"\overline": r"\bar",
    r"\widebar": r"\bar",
    r"\widehat": r"\hat",
    r"\widetilde": r"\tilde",
    r"\widecheck": r"\check",
    r"\overrightarrow": r"\vec",
    r"\overleftarrow": r"\overleftarrow",
}
FRACTIONS = {
    **dict.fromkeys(commands("frac tfrac dfrac cfrac nicefrac sfrac"), Kind.FRACTION),
    **dict.fromkeys(commands("binom tbinom dbinom"), Kind.BINOMIAL),
}
LEFT, RIGHT, MIDDLE = r"\left", r"\right", r"\middle"
SIZES = {
    **{size: size for size in commands("big Big bigg Bigg")},
    **{size + side: size for size in commands("big Big bigg Bigg") for side in "lr"},
    **{size + "m": MIDDLE for size in commands("big Big bigg Bigg")},
    LEFT: LEFT,
    r"\mleft": LEFT,
    RIGHT: RIGHT,
    r"\mright": RIGHT,
    MIDDLE: MIDDLE,
}
SPACES = frozenset([r"\ ", "~", "\\\n", *commands("; : > enspace enskip space thickspace medspace")])
WIDE, NARROW = r"\quad", r"\;\;"  # the two kinds of gap
# Commands that change nothing in a formula, with the number of arguments that go with each.
IGNORED = {
    **dict.fromkeys(commands(", ! / - thinspace negthinspace negmedspace negthickspace hline"), 0),
    **dict.fromkeys(commands("nonumber notag displaystyle textstyle scriptstyle scriptscriptstyle"), 0),
    **dict.fromkeys(
        commands("limits nolimits displaylimits qed qedhere square blacksquare Box checkmark"), 0
    ),
    **dict.fromkeys(commands("allowbreak displaybreak nobreak relax xspace strut mathstrut protect"), 0),
    **dict.fromkeys(commands("tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"), 0),
    **dict.fromkeys(commands("it boldmath unboldmath pause centering noindent hdashline MoveEqLeft"), 0),
    **dict.fromkeys(commands("smallskip medskip bigskip numberthis begingroup endgroup"), 0),
    **dict.fromkeys(commands("color phantom hphantom vphantom vspace noalign require cline index"), 1),
    **dict.fromkeys(commands("footnote stepcounter"), 1),
    **dict.fromkeys(commands("rule setlength addtocounter"), 2),
}
# Commands whose last argument is the formula, with the number of arguments before it.
WRAPPERS = {
    **dict.fromkeys(commands("boxed Aboxed ensuremath mathop mathrel mathbin mathord mathinner smash"), 0),
    **dict.fromkeys(commands("mathopen mathclose mathpunct mathclap mathllap mathrlap bbox vcenter"), 0),
    **dict.fromkeys(commands("lefteqn shoveleft shoveright cancel bcancel xcancel alert"), 0),
    **dict.fromkeys(commands("textcolor mathcolor colorbox cancelto class cssId style href"), 1),
}
BRACED = frozenset(commands("underbrace overbrace underbracket overbracket"))
STACKED = {r"\overset": Kind.SUP, r"\stackrel": Kind.SUP, r"\underset": Kind.SUB}
EXTENSIBLE = {
    r"\xrightarrow": r"\to",
    r"\xleftarrow": r"\leftarrow",
    r"\xlongequal": "=",
    r"\xRightarrow": r"\implies",
}

_SPELLINGS = {
    Kind.RELATION: {
        "=": "",
        r"\le": r"\leq \leqslant \leqq",
        r"\ge": r"\geq \geqslant \geqq",
        "<": r"\lt \textless",
        ">": r"\gt \textgreater",
        r"\ne": r"\neq",
        ":=": r"\coloneqq \coloneq \colonequals \triangleq \doteq \defeq \eqdef",
        "=:": r"\eqqcolon \eqcolon",
        r"\to": r"\rightarrow \longrightarrow \rarr",
        r"\leftarrow": r"\gets \longleftarrow \larr",
        r"\mapsto": r"\longmapsto",
        r"\approx": r"\thickapprox \approxeq \simeq",
        r"\sim": r"\thicksim \backsim",
        r"\propto": r"\varpropto",
        r"\in": r"\isin",
        r"\perp": r"\bot \Perp \indep",
        r"\preceq": r"\preccurlyeq",
        r"\succeq": r"\succcurlyeq",
        **_alone("notin ni equiv ll gg lesssim gtrsim lessapprox gtrapprox cong asymp nsim"),
        **_alone("nleq ngeq nless ngtr nleqslant ngeqslant lneq gneq lessgtr gtrless prec succ"),
        **_alone("subset subseteq subsetneq supset supseteq supsetneq nsubseteq models vdash nmid"),
        **_alone("uparrow downarrow nearrow searrow leadsto rightsquigarrow hookrightarrow"),
    },
    Kind.PROSE: {
        "implies": r"\implies \Rightarrow \Longrightarrow \rArr \Downarrow",
        "is implied by": r"\impliedby \Leftarrow \Longleftarrow",
        "iff": r"\iff \Leftrightarrow \Longleftrightarrow \leftrightarrow \longleftrightarrow",
        "for all": r"\forall",
        "there exists": r"\exists \exist",
        "there exists no": r"\nexists",
        "therefore": r"\therefore",
        "because": r"\because",
        "?": "",
    },
    Kind.LOGIC: {r"\land": r"\wedge \&", r"\lor": r"\vee"},
    Kind.PLUS: {"+": "", "-": r"\textminus", **_alone("pm mp")},
    Kind.TIMES: {
        r"\cdot": r"* \ast \cdotp \bullet \centerdot \sdot",
        "/": r"\div \slash",
        r"\setminus": r"\backslash \smallsetminus",
        r"\bmod": r"\mod",
        **_alone("times odot otimes circ oplus ominus oslash cup cap sqcup star diamond circledast"),
    },
    Kind.OPEN: {
        "(": r"\lparen",
        "[": r"\lbrack",
        r"\{": r"\lbrace",
        r"\langle": r"\lang",
        "|": r"\lvert",
        r"\|": r"\lVert",
        **_alone("lfloor lceil llbracket"),
    },
    Kind.CLOSE: {
        ")": r"\rparen",
        "]": r"\rbrack",
        r"\}": r"\rbrace",
        r"\rangle": r"\rang",
        "|": r"\rvert",
        r"\|": r"\rVert",
        **_alone("rfloor rceil rrbracket"),
    },
    Kind.BAR: {"|": r"\vert \mid \textbar", r"\|": r"\Vert \parallel"},
    Kind.MARK: {
        r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotsi \dotso \hdots \vdots \ddots",
        r"\top": r"\intercal",
        r"\infty": r"\infin",
        r"\emptyset": r"\varnothing \empty",
        r"\dagger": r"\dag",
        **_alone("ddagger complement sharp"),
    },
    Kind.BIG: {
        "int": r"\int \iint \iiint \intop",
        "union": r"\bigcup",
        "intersection": r"\bigcap",
    },
    Kind.FUNCTION: {"not": r"\neg \lnot", "sqrt": r"\surd"},
    Kind.PARTIAL: {r"\partial": ""},
    Kind.NABLA: {r"\nabla": r"\triangledown \bigtriangledown"},
    Kind.OVER: _alone("over choose"),
    Kind.COMMA: {",": ""},
    Kind.SEPARATOR: {":": r"\colon \vcentcolon", ";": ""},
    Kind.STOP: {".": ""},
    Kind.PRIME: {"'": r"\prime"},
    Kind.FACTORIAL: {"!": ""},
    Kind.PERCENT: {r"\%": ""},
    Kind.COLUMN: {"&": ""},
    Kind.GAP: {WIDE: r"\qquad \hfill"},
    Kind.NAME: {r"\mathbb{R}": r"\Re \reals \Reals", r"\Delta": r"\triangle"},
}
SIGNS = {
    spelling: (kind, meaning)
    for kind, meanings in _SPELLINGS.items()
    for meaning, others in meanings.items()
    for spelling in (meaning, *others.split())
    if len(spelling) == 1 or spelling.startswith("\\")
}
# Signs that are typed as several. The longest comes first.
COMPOUNDS = {
    ("<", "=", ">"): (Kind.PROSE, "iff"),
    ("=", "=", ">"): (Kind.PROSE, "implies"),
    ("=", ">"): (Kind.PROSE, "implies"),
    (":", "="): (Kind.RELATION, ":="),
    ("=", ":"): (Kind.RELATION, "=:"),
    ("=", "="): (Kind.RELATION, "="),
    ("<", "="): (Kind.RELATION, r"\le"),
    (">", "="): (Kind.RELATION, r"\ge"),
    ("<", "<"): (Kind.RELATION, r"\ll"),
    (">", ">"): (Kind.RELATION, r"\gg"),
    ("-", ">"): (Kind.RELATION, r"\to"),
    ("+", "="): (Kind.RELATION, "+="),
    ("-", "="): (Kind.RELATION, "-="),
}
NEGATED = {"=": r"\ne", r"\in": r"\notin", r"\le": r"\nleq", r"\ge": r"\ngeq", "<": r"\nless", ">": r"\ngtr"}
BRACKETS = {
    ("(", ")"): "()",
    ("[", "]"): "[]",
    ("(", "]"): "(]",
    ("[", ")"): "[)",
    (r"\{", r"\}"): "{}",
    ("|", "|"): "||",
    (r"\|", r"\|"): "‖‖",
    (r"\langle", r"\rangle"): "⟨⟩",
    (r"\lfloor", r"\rfloor"): "⌊⌋",
    (r"\lceil", r"\rceil"): "⌈⌉",
    (r"\llbracket", r"\rrbracket"): "⟦⟧",
}
ARGUMENT_BRACKETS = ("()", "[]", "{}")

_LAYOUTS = (
    "equation align flalign eqnarray gather multline displaymath dmath aligned split gathered multlined"
)
# Environments that only lay rows out, with the number of arguments that each takes.
LAYOUTS = {
    **dict.fromkeys([*_LAYOUTS.split(), "subequations", "math", "lgathered"], 0),
    **dict.fromkeys(["alignat", "xalignat", "alignedat", "IEEEeqnarray", "empheq"], 1),
}
ARRAYS = ("array", "subarray", "tabular")
MATRICES = (
    "matrix",
    "pmatrix",
    "bmatrix",
    "Bmatrix",
    "vmatrix",
    "smallmatrix",
    "psmallmatrix",
    "bsmallmatrix",
)
CASES = ("cases", "dcases", "rcases")
BARE_MATRICES = ("array", "matrix", "smallmatrix")  # the brackets around these are their own
