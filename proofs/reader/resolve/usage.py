"""How a whole document uses its letters: which it sums over, calls, indexes and transposes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from proofs.reader.resolve.letters import MEAN_LETTERS, PROBABILITY_LETTERS, core_of, is_capital
from proofs.reader.syntax.nodes import (
    DOTS,
    Addition,
    Big,
    Call,
    Derivative,
    Foreign,
    Function,
    Given,
    Group,
    Listing,
    Logic,
    Mark,
    Name,
    Node,
    Number,
    Product,
    Relation,
    Script,
)

_BARRED_EVENTS = {rf"\{bar}{{{letter}}}" for bar in ("bar", "overline") for letter in "ABCDEH"}
COMPLEMENTS = (Name("c"), Name("C"), Name(r"\text{c}"), Name(r"\text{C}"), Mark(r"\complement"))
TRANSPOSES = (Mark(r"\top"), Name("T"))
_TIME_STEPS = ((Name("d"), Name("t")), (Foreign(r"\mathrm{d}"), Name("t")))
_OF_EVENTS = ("not", "union", "intersection")
_INDEXED_OPERATORS = ("sum", "prod")


@dataclass
class Usage:
    """Each set holds letters, as `Name.text` spells them."""

    ranged: set[str] = field(default_factory=set)  # by a sum, or as in i = 1, ..., n
    limits: set[str] = field(default_factory=set)  # of a sum or a range, or sizes of ℝ
    subscripts: dict[str, set[str]] = field(default_factory=dict)  # the letters below each letter
    called: set[str] = field(default_factory=set)  # on a lone name, or on several arguments
    bare: set[str] = field(default_factory=set)  # somewhere before no bracket
    indexed_above: set[str] = field(default_factory=set)  # as the x of x^{k+1} = x^k - g
    numbered_above: set[str] = field(default_factory=set)  # as the h of h^1, h^2 ∈ ℝ
    ends: set[tuple[str, str]] = field(default_factory=set)  # as β and p are in β₁x₁ + … + βₚxₚ
    has_components: set[str] = field(default_factory=set)  # as the x of f(x) = x₁² + x₂
    spoken: set[Node] = field(default_factory=set)  # an x₁, a d or an X̄ that is a formula by itself
    complemented: set[str] = field(default_factory=set)  # as in 1 - π
    differentiated_in: set[str] = field(default_factory=set)  # after "with respect to"
    primes_transpose: bool = False
    has_time_steps: bool = False  # a dt outside integrals and derivatives
    has_events: bool = False  # as P(A ∩ B) and P(X > a) are
    has_information: bool = False  # a log of a probability, or a mutual information
    conditioned: set[str] = field(default_factory=set)  # as the p of p(x | z)
    variables: set[str] = field(default_factory=set)  # in the brackets of a probability
    integrated: set[str] = field(default_factory=set)
    valued: set[str] = field(default_factory=set)  # an E that somewhere has nothing to be the mean of
    averaging: set[str] = field(default_factory=set)  # an E that stands before X, Y, Z or a square bracket
    has_density_functions: bool = False  # as p_X is in p_X(log y)
    has_moments: bool = False  # a variance, a covariance or a probability


def usage_in(formulas: Iterable[Node]) -> Usage:
    usage = Usage()
    for formula in formulas:
        usage.bare |= bare_letters(formula) if not isinstance(formula, Name) else set()
        is_numbered = isinstance(formula, Script) and isinstance(formula.below, Number)
        is_barred = (letter := letter_under(formula)) and letter.startswith((r"\bar", r"\overline"))
        usage.spoken.update([formula] if is_numbered or formula == Name("d") else [])
        usage.spoken.update([Name(letter)] if letter and is_barred else [])
        for node in formula.walk():
            _note(node, usage)
        if not isinstance(formula, Name):
            _note_means(formula, usage)
    return usage


def mean_letter(node: Node) -> str | None:
    """That of E, or of E with a subscript."""
    is_raised = isinstance(node, Script) and (node.above or node.primes)
    return letter if (letter := letter_under(node)) in MEAN_LETTERS and not is_raised else None


def _note_means(node: Node, usage: Usage) -> None:
    parts = [*node.children()]
    if isinstance(node, Call) and (letter := mean_letter(node.head)):
        usage.averaging.update([letter] if node.argument.brackets == "[]" else [])
        parts = [node.argument]
    elif isinstance(node, Product):
        parts = [node.factors[-1]]
        for (factor, following), sign in zip(pairwise(node.factors), node.signs, strict=True):
            if (letter := mean_letter(factor)) and not sign:
                usage.averaging.update([letter] if letters_in(following) & {*"XYZ"} else [])
            else:
                parts.append(factor)
    elif isinstance(node, Name) and node.text in MEAN_LETTERS:
        usage.valued.add(node.text)
    usage.has_moments |= isinstance(node, Function) and node.name in ("Var", "Cov", "P")
    for part in parts:
        _note_means(part, usage)


def letter_under(node: Node) -> str | None:
    """The letter that carries the scripts."""
    while isinstance(node, Script):
        node = node.base
    return node.text if isinstance(node, Name) else None


def is_transposed(node: Node) -> bool:
    return isinstance(node, Script) and node.above in TRANSPOSES and not node.below


def letters_in(node: Node | None) -> set[str]:
    return {part.text for part in node.walk() if isinstance(part, Name)} if node else set()


def bare_letters(formula: Node) -> set[str]:
    """The letters that stand somewhere without a bracket after them, and outside subscripts."""
    found, pending = set(), [formula]
    while pending:
        match pending.pop():
            case Name(text):
                found.add(text)
            case Call(_, argument):
                pending.append(argument)
            case Script(base, _, above):
                pending += [base, above] if above and above != Name("T") else [base]
            case other:
                pending += other.children()
    return found


def is_lone(argument: Node) -> bool:
    """Whether nobody would put it in brackets as a factor."""
    above = getattr(argument, "above", None) if isinstance(argument, Script) else None
    if isinstance(above, Number) or above == Addition(("-",), (Number("1"),)):
        return False
    return isinstance(argument, Listing | Given | Relation | Mark) or letter_under(argument) is not None


def has_dots(node: Node) -> bool:
    return isinstance(node, Listing) and DOTS in node.items


def is_an_event(node: Node) -> bool:
    """Whether it is more than a variable, or a variable at a value."""
    match node:
        case Relation(sides, signs):
            return len(signs) > 1 or signs[0].text != "=" or letter_under(sides[0]) is None
        case Product(_, signs):
            return not {r"\cap", r"\cup", r"\setminus"}.isdisjoint(signs)
    is_a_complement = isinstance(node, Script) and node.above in COMPLEMENTS
    is_a_complement |= isinstance(node, Name) and node.text in _BARRED_EVENTS
    return is_a_complement or isinstance(node, Logic) or getattr(node, "name", "") in _OF_EVENTS


def probability_in(node: Node) -> Node | None:
    r"""What stands in the brackets of a p, q or P. There a `\|` is a bar that was kept from Markdown."""
    inner = _inside_a_probability(node)
    inner = inner and _without_braces(inner)
    if isinstance(inner, Given) and any(isinstance(half, Group) for half in inner.children()):
        inner = replace(inner, left=_without_braces(inner.left), right=_without_braces(inner.right))
    return replace(inner, separator="|") if isinstance(inner, Given) and inner.separator == "‖" else inner


def _without_braces(node: Node) -> Node:
    is_braced = isinstance(node, Group) and node.brackets == "{}"
    return (
        node.inner if isinstance(node, Group) and is_braced and _is_an_event_in_braces(node.inner) else node
    )


def _is_an_event_in_braces(inner: Node) -> bool:
    """As {X = x, Y = y} is. Neither {1, 2} nor {ω | X(ω) > 0} lists what happens."""
    halves = [inner.left, inner.right] if isinstance(inner, Given) and inner.separator == "|" else [inner]
    items = [item for half in halves for item in getattr(half, "items", [half])]
    relations = [item for item in items if isinstance(item, Relation)]
    return relations == items and (len(halves) == 1 or relations[0].signs[0].text != r"\in")


def _inside_a_probability(node: Node) -> Node | None:
    if isinstance(node, Function) and node.name == "P" and isinstance(node.operand, Group):
        return node.operand.inner
    if not isinstance(node, Call):
        return None
    letter, inner = letter_under(node.head), node.argument.inner
    # Q is mostly a value or an objective, but of a latent z it is a law.
    is_of_a_latent = letter == "Q" and core_of(letter_under(getattr(inner, "left", inner)) or "") == "z"
    return inner if letter in PROBABILITY_LETTERS or is_of_a_latent else None


def owner_of_a_density(node: Node) -> str | None:
    """The X of a p_X with one argument."""
    match node:
        case Call(Script(Name("p"), Name(owner), None, 0), Group("()", inner)) if is_capital(owner):
            return None if isinstance(inner, Listing | Given | Relation) else owner
    return None


def _note_chance(node: Node, usage: Usage) -> None:
    if isinstance(node, Call) and (owner := owner_of_a_density(node)):
        usage.has_density_functions |= node.argument.inner != Name(owner.lower())
    if (inner := probability_in(node)) is not None:
        parts = [inner.left, inner.right] if isinstance(inner, Given) else [inner]
        usage.variables |= letters_in(inner)
        if isinstance(inner, Given) and inner.separator == "|":
            usage.conditioned.add(letter_under(getattr(node, "head", node)) or "P")
        usage.has_events |= any(is_an_event(item) for p in parts for item in getattr(p, "items", [p]))
    elif isinstance(node, Function) and node.name in ("log", "ln"):
        usage.has_information |= any(probability_in(part) for part in node.walk())
    elif isinstance(node, Call) and node.head in (Name("I"), Name("H")):
        names = letters_in(node.argument)
        usage.has_information |= isinstance(node.argument.inner, Given) and all(map(is_capital, names))
    elif isinstance(node, Big) and node.name == "int":
        usage.integrated |= letters_in(node.differential)


def _note(node: Node, usage: Usage) -> None:
    _note_chance(node, usage)
    if isinstance(node, Addition | Product | Listing):
        usage.ends.update(_ends_after_dots([*node.children()]))
    match node:
        case Big(name, _, below, above) if name in _INDEXED_OPERATORS:
            usage.ranged.update(_bound_by(below))
            usage.limits |= letters_in(above)
        case Call(head, argument) if is_lone(argument.inner) and (letter := letter_under(head)):
            usage.called.add(letter)
        case Script():
            _note_script(node, usage)
        case Relation((left, right), _):
            _note_relation(left, right, usage)
        case Derivative(variables=variables):
            raised = [name for name in variables if isinstance(name, Script) and isinstance(name.above, Name)]
            usage.indexed_above.update(
                filter(None, (letter_under(name) for name in raised if name.above != Name("T")))
            )
        case Addition(("+", "-"), (Number("1"), Name(letter))):
            usage.complemented.add(letter)
        case Product(factors):
            usage.primes_transpose |= any(map(_is_a_gram_matrix, pairwise(factors)))
            usage.has_time_steps |= any(pair in _TIME_STEPS for pair in pairwise(factors))


def _ends_after_dots(items: list[Node]) -> Iterator[tuple[str, str]]:
    for before, dots, after in zip(items, items[1:], items[2:], strict=False):
        if dots == DOTS:
            counted = {p.base for p in before.walk() if isinstance(p, Script) and isinstance(p.below, Number)}
            for last in (p for p in after.walk() if isinstance(p, Script) and p.base in counted):
                if isinstance(last.base, Name) and isinstance(last.below, Name):
                    yield last.base.text, last.below.text


def _bound_by(below: Node | None) -> Iterator[str]:
    match below:
        case Name(letter):
            yield letter
        case Listing(items):
            yield from (letter for item in items for letter in _bound_by(item))
        case Given(left):
            yield from _bound_by(left)
        case Relation(sides):
            for side in sides[:1] if len(sides) == 2 else sides[1:-1]:
                yield from _bound_by(side)


def _note_script(node: Script, usage: Usage) -> None:
    letter = letter_under(node)
    if letter == r"\mathbb{R}":
        usage.limits |= letters_in(node.above)
    elif letter:
        usage.subscripts.setdefault(letter, set()).update(letters_in(node.below))
    elif isinstance(node.base, Group):
        usage.primes_transpose |= node.primes == 1 and _looks_like_matrices(node.base.inner)
        inner = node.base.inner
        if node.above in TRANSPOSES and isinstance(inner, Script) and isinstance(inner.above, Name):
            usage.indexed_above.update(filter(None, [letter_under(inner)]))


def _looks_like_matrices(node: Node) -> bool:
    """A prime after a bracket is a derivative in calculus, where no capitals are multiplied."""
    products = [part.factors for part in node.walk() if isinstance(part, Product)]
    letters = [letter_under(factor) or "" for factors in products for factor in factors]
    return any(letter.isupper() or r"\mathbf" in letter for letter in letters)


def _note_relation(left: Node, right: Node, usage: Usage) -> None:
    if (
        isinstance(left, Listing)
        and isinstance(first := left.items[0], Script)
        and first.above == Number("1")
    ):
        usage.numbered_above.update(filter(None, [letter_under(first)]))
    if isinstance(left, Call) and isinstance(whole := left.argument.inner, Name):
        uses = [part.below for part in right.walk() if isinstance(part, Script) and part.base == whole]
        is_never_whole = sum(part == whole for part in right.walk()) == len(uses) and None not in uses
        if is_never_whole and {Number("1"), Number("2")} <= {*uses} and Number("0") not in uses:
            usage.has_components.add(whole.text)
    listed = right.inner if isinstance(right, Group) else right
    if isinstance(listed, Listing) and has_dots(listed) and isinstance(listed.items[0], Number):
        usage.ranged.update(_bound_by(left))
        usage.limits |= letters_in(listed.items[-1])
    if isinstance(left, Script) and isinstance(left.above, Addition) and isinstance(right, Addition):
        old = right.terms[0]
        is_update = isinstance(old, Script) and old.base == left.base and isinstance(old.above, Name)
        if is_update and (letter := letter_under(left)):
            usage.indexed_above.add(letter)


def _is_a_gram_matrix(pair: tuple[Node, Node]) -> bool:
    """As X'X is. A small x'x may be a product of two numbers."""
    first, second = pair
    letter = letter_under(first) or ""
    is_primed = isinstance(first, Script) and first.primes == 1
    return is_primed and second == Name(letter) and (letter.isupper() or r"\mathbf" in letter)
