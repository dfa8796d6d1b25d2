"""Whether a quantified letter counts, as in "x_t for all t", or is real, as in "t² ≤ t for 0 ≤ t ≤ 1"."""

from collections.abc import Sequence

from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import letters_in
from proofs.reader.syntax.nodes import (
    Addition,
    Big,
    Call,
    Function,
    Group,
    Name,
    Node,
    Number,
    Relation,
    Script,
)

ALWAYS_WHOLE = frozenset([*"ijnN", "i'", "j'"])
_ONE = Number("1")
OFTEN_REAL = frozenset([*"stLMT", r"\tau", "t'"])


def counts(letter: str, condition: Node, formulas: Sequence[Node], resolver: Resolver) -> bool:
    """The usual index letters also name real numbers, so the formulas must use one as a counter."""
    if resolver.known.is_whole(letter):
        return True
    if not resolver.is_index(letter) or is_a_unit_interval(condition):
        return False
    if letter in ALWAYS_WHOLE or not any(letter in letters_in(formula) for formula in formulas):
        return True
    is_likely = letter not in OFTEN_REAL or letter in resolver.usage.ranged
    return any(_counts_in(node, letter, is_likely) for formula in formulas for node in formula.walk())


def _counts_in(node: Node, letter: str, is_likely: bool) -> bool:
    match node:
        case Script(base, below, above):
            is_a_label = (
                isinstance(above, Group) and above.brackets == "()" and _is_stepped(above.inner, letter)
            )
            is_a_power = is_likely and base != Name("e") and _is_stepped(above, letter)
            return letter in letters_in(below) or is_a_label or is_a_power
        case Big(name, _, below, above) if name in ("sum", "prod"):
            return letter in letters_in(below) | letters_in(above)
        case Function("binom" | "factorial", operand):
            return letter in letters_in(operand)
        case Call(_, Group(_, argument)):
            return _is_stepped(argument, letter) and (is_likely or argument != Name(letter))
    return False


def _is_stepped(node: Node | None, letter: str) -> bool:
    """Whether it is the letter, perhaps plus or minus a number."""
    terms = node.terms if isinstance(node, Addition) else (node,)
    return terms[0] == Name(letter) and all(isinstance(term, Number) for term in terms[1:])


def is_a_unit_interval(condition: Node | None) -> bool:
    """Nobody writes 0 ≤ t ≤ 1 or −1 ≤ t ≤ 1 for two or three whole numbers."""
    sides = condition.sides if isinstance(condition, Relation) else ()
    return len(sides) > 2 and sides[-1] == _ONE and sides[0] in (Number("0"), Addition(("-",), (_ONE,)))
