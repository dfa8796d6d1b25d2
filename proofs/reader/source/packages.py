"""What well-known packages define, and the commands whose meaning is plain without a definition."""

_SIGNS_OF_CALCULUS = r"""
    \NewDocumentCommand{\@power}{m}{\IfValueT{#1}{^{#1}}}
    \NewDocumentCommand{\dd}{o g}{\mathrm{d}\@power{#1}\IfValueT{#2}{ #2}}
    \NewDocumentCommand{\pdv}{s o m g g}{\IfValueTF{#5}
        {\frac{\partial^2 #3}{\partial #4 \partial #5}}
        {\IfValueTF{#4}
            {\frac{\partial\@power{#2} #3}{\partial #4\@power{#2}}}
            {\frac{\partial\@power{#2}}{\partial #3\@power{#2}}}}}
"""

_COMMON = r"""
    \def\R{\mathbb{R}} \def\N{\mathbb{N}} \def\Z{\mathbb{Z}} \def\E{\mathbb{E}}
    \def\RR{\mathbb{R}} \def\NN{\mathbb{N}} \def\ZZ{\mathbb{Z}} \def\EE{\mathbb{E}}
    \def\Reals{\mathbb{R}} \def\reals{\mathbb{R}} \def\bbR{\mathbb{R}} \def\bbE{\mathbb{E}}
    \def\bm{\boldsymbol} \def\mathbbm{\mathbb} \def\mathds{\mathbb} \def\symbf{\boldsymbol}
    \DeclareMathOperator{\Var}{Var} \DeclareMathOperator{\Cov}{Cov} \DeclareMathOperator{\diag}{diag}
    \DeclareMathOperator{\tr}{tr} \DeclareMathOperator{\Tr}{tr}
    \DeclareMathOperator{\sign}{sign} \DeclareMathOperator{\sgn}{sgn}
    \DeclareMathOperator{\argmin}{argmin} \DeclareMathOperator{\argmax}{argmax}
    \DeclarePairedDelimiter{\abs}{|}{|} \DeclarePairedDelimiter{\norm}{\|}{\|}
    \def\non{\nonumber} \def\nn{\nonumber}
    \def\given{\mid} \def\xspace{} \def\protect{} \def\makeatletter{} \def\makeatother{} \def\ignorespaces{}
    \def\AtBeginDocument#1{#1} \def\texorpdfstring#1#2{#1} \def\mathchoice#1#2#3#4{#1}
    \def\@firstoftwo#1#2{#1} \def\@secondoftwo#1#2{#2} \def\@gobble#1{}
"""

_PHYSICS = r"""
    \DeclareMathOperator{\tr}{tr} \DeclareMathOperator{\Tr}{tr} \DeclareMathOperator{\rank}{rank}
    \DeclarePairedDelimiter{\abs}{|}{|} \DeclarePairedDelimiter{\norm}{\|}{\|}
    \DeclarePairedDelimiter{\pqty}{(}{)} \DeclarePairedDelimiter{\bqty}{[}{]}
    \DeclarePairedDelimiter{\vqty}{|}{|} \DeclarePairedDelimiter{\Bqty}{\{}{\}}
    \NewDocumentCommand{\qty}{g}{\IfValueTF{#1}{\left\{#1\right\}}{}}
    \NewDocumentCommand{\dv}{s o m g}{\IfValueTF{#4}
        {\frac{\mathrm{d}\@power{#2} #3}{\mathrm{d} #4\@power{#2}}}
        {\frac{\mathrm{d}\@power{#2}}{\mathrm{d} #3\@power{#2}}}}
    \NewDocumentCommand{\vb}{s m}{\mathbf{#2}} \def\grad{\nabla} \def\vdot{\cdot}
    \NewDocumentCommand{\qq}{s m}{\quad\text{#2}\quad}
    \let\quantity\qty \let\derivative\dv \let\partialderivative\pdv
"""

FALLBACKS = _COMMON + _SIGNS_OF_CALCULUS
PACKAGES = {"physics": _SIGNS_OF_CALCULUS + _PHYSICS}
