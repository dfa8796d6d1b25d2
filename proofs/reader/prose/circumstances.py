"""Words near a step that rule a custom in or out, as patterns for `Glossary.has_words`."""

NO_SYMMETRIC_HESSIAN = r"mixed partial|asymmetric|not symmetric"
NO_SEGMENT = r"affine (combination|set|hull)|extrapolat|(whole|entire) line|line through"
FAR_FROM_ZERO = r"\b(large|(near|about|around|close to) (one|1|§))\b"
DRAWS_ITS_OWN = r"policy|generat|its own|\bself\b|reparam|score function"
ALTERNATIVES = r"bayes|posterior|hypothes[ei]s|\bmodels\b|classes"
FORKS = r"\b(two|both|several|multiple) (\S+ )?(heads|paths|branches|routes)\b|\b(skip|residual) connection"
ENDOGENOUS = r"\bcorrelated|\bdepend|endogen|hetero|omitted|confound|scatter|spread|funnel"
GIVES_A_MOMENT = r"§ ha(s|ve) (mean|variance) §"
OTHER_ARITHMETIC = (
    r"\b(base|binary|octal|hex\S*|mod|modul\S+|field|gf|ring|parity|clock|boolean|xor|overflow\S*|floating|"
    r"integer division|u?int\d*|convention|notation|shapes?|stride|discard\S*|reject\S*|wrong)\b|\?|"
    r"§ (thousand|[mb]illion|[kmgt]i?b?|db|seconds|minutes|hours|days|degrees)\b"
)
