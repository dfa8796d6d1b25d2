"""The pieces of notation that a text may give a meaning of its own."""

from proofs.reader.syntax.nodes import (
    Addition,
    Call,
    Function,
    Group,
    Mark,
    Name,
    Node,
    Number,
    Product,
    Quotient,
    Script,
)

_BRACKETS = ("[]", "{}", "⟨⟩", "||")
_SIGNS = {"+": "+", r"\cdot": "·", r"\times": "×", "*": "*", "/": "/"}
HADAMARD, ENTRYWISE_ORDER = "∘", "⪰"  # these signs work entry by entry only once the text has said so
KERNELS, UNNORMALISED = "q(|)", "p()"  # the text has said that a p or q is no law's conditional, or no law
# The text has said that a law has a scale or a precision; that integrals have a range; that a support ends.
SCALES, RANGES, SUPPORTS = "~", "∫", "supp"
INDEPENDENT_DATA = "iid"  # it has said that the observations are independent
# It has said that N takes a precision; that KL is a wider divergence, or whose mass p is; that two policies
# or models are about; that some variable is discrete or has several coordinates.
PRECISIONS, DIVERGENCES, TWO_PROCESSES, OFF_THE_LINE = "N⁻¹", "KL", "π, b", "ℝⁿ"
TWO_CLASSES, MANY_CLASSES = "2 classes", "classes"  # it has spoken of two, or of more
DIFFERENCES, INTERVENTIONS = "δ/δ", "p(‖)"  # these are not typed for a ∂ or for a bar
STOCHASTIC = "dW"  # it has spoken of a calculus whose differentials have other rules
# It has said that several names vary together; that something other than the parameters moves.
ALL_MOVING, MOVING_INPUTS = "dA", "∇x"
MARKS = (
    ALL_MOVING,
    MOVING_INPUTS,
    STOCHASTIC,
    DIFFERENCES,
    INTERVENTIONS,
    TWO_CLASSES,
    MANY_CLASSES,
    INDEPENDENT_DATA,
    PRECISIONS,
    DIVERGENCES,
    TWO_PROCESSES,
    OFF_THE_LINE,
    SCALES,
    RANGES,
    SUPPORTS,
    KERNELS,
    UNNORMALISED,
    *_BRACKETS,
    *_SIGNS.values(),
    "'",
    "f^",
    "^T",
    "^½",
    "†",
    "°",
    "SD",
    HADAMARD,
    ENTRYWISE_ORDER,
)


def mark_of(node: Node) -> str:
    """Its outermost piece of notation, or nothing if that has one meaning everywhere."""
    match node:
        case Group(brackets) if brackets in _BRACKETS:
            return brackets
        case Mark(text):
            return _SIGNS.get(text, "")
        case Addition(signs, terms) if len(terms) > 1 and "+" in signs[1:]:
            return "+"
        case Function("sin" | "cos" | "tan"):
            return "°"
        case Function("SD"):
            return "SD"
        case Quotient():
            return "/"
        case Product() if _has_a_star(node):
            return "*"
        case Product(_, signs):
            return next((_SIGNS[sign] for sign in signs if sign in _SIGNS), "" if any(signs) else "·")
        case Call(Script() as head):
            return mark_of(head)
        case Script(primes=primes) if primes:
            return "'"
        case Script(above=Mark(r"\top") | Name("T")):
            return "^T"
        case Script(above=Mark(r"\dagger")):
            return "†"
        case Script(above=Quotient() | Product(signs=("/",))):
            return "^½"
        case Script(Name("f" | "g" | "h"), _, Number()):
            return "f^"
    return ""


def _has_a_star(product: Product) -> bool:
    """The tree has a dot for it, so only its tokens tell."""
    inside = {token for factor in product.factors for token in factor.tokens}
    return any(token.text in ("*", r"\ast") and token not in inside for token in product.tokens)
