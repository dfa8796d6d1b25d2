"""Names with their scripts: which of those are indices, which are labels, and which are powers."""

from dataclasses import dataclass, replace

from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Form, Key, Ref, number, plain
from proofs.reader.resolve.letters import INDEX_LETTERS, core_of, is_word, spells_a_label
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import letter_under, letters_in
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    Accented,
    Addition,
    Call,
    Group,
    Listing,
    Mark,
    Name,
    Node,
    Number,
    Product,
    Relation,
    Script,
    Words,
)

_LABEL_MARKS = ("*", "+", "-", r"\dagger", r"\perp", r"\infty", r"\cdot")
_WEIGHTS = (r"\beta", r"\hat{\beta}", "w", r"\theta")
_OF_A_POLICY = (*"AGJPQRTVdqv", r"\rho", r"\mu")
_LABELS_ABOVE = ("new", "old", "opt", "max", "min", "next", "true", "test", "train", "MLE", "MAP", "ML", "LS")


@dataclass(frozen=True)
class Spelling:
    """A name taken apart. `power` is what is left above it: an exponent or a transpose."""

    letter: str
    base: str
    labels: frozenset[str] = frozenset()
    above: tuple[Form, ...] = ()
    below: tuple[Form, ...] = ()
    primes: int = 0
    power: Node | None = None

    def ref(self, node: Node, arguments: tuple[Form, ...] = (), separators: str = "") -> Ref:
        """Primes make a derivative of a function, and another name of anything else."""
        base = self.base + "'" * (0 if arguments else self.primes)
        key = Key(
            base, len(self.above), len(self.below), len(arguments), separators, self.letter, self.labels
        )
        return Ref(key, (*self.above, *self.below), arguments, self.primes if arguments else 0, node)

    def labelled(self, mark: str, label: Node) -> "Spelling":
        base = f"{{{self.base}}}" if f"{mark}{{" in self.base else self.base
        return replace(
            self, base=f"{base}{mark}{{{to_latex(label)}}}", labels=self.labels | letters_in(label)
        )


def spelling_of(node: Node, resolver: Resolver) -> Spelling | None:
    """None if the node is not a name with scripts. A label, as in y_{·j}, moves with an index in it."""
    spelling = _as_written(node, resolver)
    if spelling is None or not (bound := sorted(spelling.labels.intersection(resolver.bound))):
        return spelling
    labels = (part.below for part in node.walk() if isinstance(part, Script) and part.below)
    if any(spells_a_label(to_latex(label).replace(" ", "")) for label in labels):
        return spelling
    return replace(spelling, below=(*spelling.below, *map(plain, bound)))


def _as_written(node: Node, resolver: Resolver) -> Spelling | None:
    match node:
        case Name(text):
            return Spelling(text, text)
        case Accented():
            return _accented(node, resolver)
        case Script(base, below, above, primes):
            spelling = _as_written(base, resolver)
            if spelling is None or (spelling.power and above):
                return None
            spelling = replace(spelling, primes=spelling.primes + primes)
            if below:
                spelling = _with_subscript(spelling, below, resolver)
            return _with_superscript(spelling, above, resolver) if above else spelling
    return None


def _accented(node: Accented, resolver: Resolver) -> Spelling:
    r"""`\overline{z_s^2}` is a member of a family, as `\bar{z}_s` is."""
    inner = node.inner
    if isinstance(inner, Script) and inner.below and (found := indices_in(inner.below, "", resolver)):
        text = f"{node.accent}{{{to_latex(replace(inner, below=None))}}}"
        return Spelling(text, text, below=found)
    return Spelling(to_latex(node), to_latex(node), frozenset(letters_in(node)))


def _with_subscript(spelling: Spelling, below: Node, resolver: Resolver) -> Spelling:
    if is_a_size(below) and _is_its_own_size(spelling, below, resolver):
        return spelling
    if isinstance(below, Number) and not spelling.below and not _counts_from(spelling, below, resolver):
        return spelling.labelled("_", below)
    if isinstance(below, Name) and _ends_a_run(spelling.letter, below.text, resolver):
        return replace(spelling, below=(*spelling.below, plain(below.text)))
    if found := indices_in(below, spelling.base, resolver):
        return replace(spelling, below=(*spelling.below, *found))
    if isinstance(below, Listing):  # as in w_{new, i}
        for item in below.items:
            found = indices_in(item, "", resolver)
            spelling = (
                replace(spelling, below=spelling.below + found) if found else spelling.labelled("_", item)
            )
        return spelling
    return spelling.labelled("_", below)


def _ends_a_run(letter: str, end: str, resolver: Resolver) -> bool:
    """After β₁, …, βₚ, the p below a β counts. Elsewhere it may be anything."""
    return (letter, end) in resolver.usage.ends and resolver.known.is_whole(end) is not False


def is_a_size(below: Node | None) -> bool:
    """As the n × p below a matrix is."""
    return isinstance(below, Product) and below.signs == (r"\times",)


def _is_its_own_size(spelling: Spelling, size: Node, resolver: Resolver) -> bool:
    """Beside a whole A, or one of other sizes, it is that of a block. An identity has no other."""
    parts = resolver.parts_nearby
    uses = sum(part == Name(spelling.letter) for part in parts)
    sized = sum(isinstance(p, Script) and (p.base, p.below) == (Name(spelling.letter), size) for p in parts)
    declared = resolver.known.names_in_its_sizes(spelling.base)
    is_alone = uses == sized and (not declared or declared == letters_in(size))
    return is_alone and core_of(spelling.letter) not in "IJ01"


def _counts_from(spelling: Spelling, digits: Number, resolver: Resolver) -> bool:
    """Whether `x_1` is a member or a component of `x`, and not a name of its own."""
    known = resolver.known
    if known.keys(spelling.labelled("_", digits).base):
        return False
    if digits.text == "0" and _has_an_intercept(spelling.letter, resolver):
        return False
    if any(key.below for key in known.keys(spelling.base)):
        return True
    if known.is_array(spelling.base) or spelling.base in resolver.usage.has_components:
        return digits.text != "0"
    below = resolver.usage.subscripts.get(spelling.letter, ())
    return any(
        letter in resolver.usage.ranged
        or resolver.is_index(letter)
        or _ends_a_run(spelling.letter, letter, resolver)
        for letter in below
    )


def _has_an_intercept(letter: str, resolver: Resolver) -> bool:
    """Beside the whole β, and no other of its parts, β₀ is a number of its own."""
    parts = resolver.parts_nearby
    below = [p.below for p in parts if isinstance(p, Script) and p.base == Name(letter) and p.below]
    is_whole_too = parts.count(Name(letter)) > len(below)
    return core_of(letter) in _WEIGHTS and is_whole_too and {*below} == {Number("0")}


def indices_in(below: Node, base: str, resolver: Resolver) -> tuple[Form, ...]:
    """The indices that a subscript lists, or nothing if it is a label."""
    match below:
        case Listing(items):
            parts = items
        case Product(factors, signs) if not any(signs):
            if all(isinstance(f, Name) for f in factors) and spells_a_label(to_latex(below).replace(" ", "")):
                return ()
            if isinstance(factors[0], Number) and not _takes_two(base, resolver):
                raise Unread(f"the subscript {to_latex(below)} may be one index or two: add a comma or a dot")
            parts = factors
        case Number(text) if len(text) == 2 and text.isdecimal() and _takes_two(base, resolver):
            return tuple(number(int(digit)) for digit in text)
        case _:
            parts = (below,)
    if not all(_is_an_index(part, resolver) for part in parts):
        return ()
    return tuple(_index(part, resolver) for part in parts)


def _takes_two(base: str, resolver: Resolver) -> bool:
    keys = resolver.known.keys(base)
    if any(key.below for key in keys):
        return any(key.below > 1 for key in keys)
    return not base or resolver.known.is_array(base) or not keys


def _index(node: Node, resolver: Resolver) -> Form:
    if isinstance(node, Script) and node.primes and not (node.below or node.above):
        return plain(to_latex(node))
    return resolver.value(node)


def _is_an_index(node: Node, resolver: Resolver) -> bool:
    match node:
        case Number(text):
            return text.isdecimal()
        case Name(letter):
            return resolver.is_index(letter)
        case Addition(signs, terms) if {*signs} <= {"+", "-"} and len(terms) > 1:
            return all(isinstance(term, Name | Product) or _is_an_index(term, resolver) for term in terms)
        case Group("()", inner):
            return isinstance(inner, Addition) and _is_an_index(inner, resolver)
        case Product(factors, signs) if all(sign == r"\cdot" for sign in signs):
            return all(_is_an_index(factor, resolver) for factor in factors)
        case Script(Name(letter), None, None):
            return letter in INDEX_LETTERS or to_latex(node) in resolver.bound
        case Script(_, below, above):  # as c_i is in μ_{c_i}
            own = below or (above.inner if isinstance(above, Group) else None)
            is_named = letter_under(node) is not None and not isinstance(above, Number)
            return is_named and own is not None and bool(letters_in(own)) and _is_an_index(own, resolver)
        case Call(Name(), Group("()", inner)):
            return _is_an_index(inner, resolver)
    return False


def _with_superscript(spelling: Spelling, above: Node, resolver: Resolver) -> Spelling:
    if to_latex(above).replace(" ", "") in _LABELS_ABOVE or _is_a_policy(spelling, above):
        return spelling.labelled("^", above)
    if _is_an_index_above(spelling, above, resolver):
        return replace(spelling, above=(*spelling.above, resolver.value(above)))
    parts = list(above.factors) if isinstance(above, Product) and not any(above.signs) else [above]
    match above:
        case Script(Group() as count, None, Mark(r"\top") | Name("T") as transpose, 0):  # x^{(i)^T}
            parts = [count, transpose]
    while parts and (decorated := _decorated(spelling, parts[0], len(parts) == 1, resolver)):
        spelling, parts = decorated, parts[1:]
    if len(parts) > 1:
        return replace(spelling, power=Product(tuple(parts), ("",) * (len(parts) - 1)))
    return replace(spelling, power=parts[0] if parts else None)


def _is_a_policy(spelling: Spelling, above: Node) -> bool:
    """The π of V^π and Q^{π_θ} is no exponent."""
    return letter_under(above) == r"\pi" and core_of(spelling.letter) in _OF_A_POLICY


def _is_an_index_above(spelling: Spelling, above: Node, resolver: Resolver) -> bool:
    """A vector has no powers, so the k of its x^k counts."""
    if spelling.letter in resolver.usage.numbered_above and isinstance(above, Number | Name):
        return above != Name("T")
    is_small_and_bold = r"\mathbf" in spelling.letter and spelling.letter.islower()
    is_a_vector = is_small_and_bold or (resolver.known.is_array(spelling.base) and spelling.letter.islower())
    is_updated = spelling.letter in resolver.usage.indexed_above
    if above == Name("T") or not (is_updated or (is_a_vector and not spelling.below)):
        return False
    if isinstance(above, Number):
        return is_updated and above.text in ("0", "1")
    return isinstance(above, Name | Addition) and _is_an_index(above, resolver)


def _decorated(spelling: Spelling, part: Node, is_last: bool, resolver: Resolver) -> Spelling | None:
    match part:
        case Mark(text) if text in _LABEL_MARKS:
            return spelling.labelled("^", part)
        case Name(text) if is_word(text) and is_last and spelling.base != "e":
            return spelling.labelled("^", part)
        case Words() | Relation():
            return spelling.labelled("^", part)
        case Group("()" | "[]", inner) if spelling.base != "e":
            items = inner.items if isinstance(inner, Listing) else (inner,)
            if all(_is_a_count(item, spelling, resolver) for item in items):
                return replace(spelling, above=(*spelling.above, *map(resolver.value, items)))
            if isinstance(inner, Name | Words) or to_latex(inner).replace(" ", "") in _LABELS_ABOVE:
                return spelling.labelled("^", part)
    return None


def _is_a_count(node: Node, spelling: Spelling, resolver: Resolver) -> bool:
    """The (t + 1) of w^{(t+1)} counts. The (1 - y) of p^{(1-y)} is an exponent."""
    if isinstance(node, Addition):
        keys = resolver.known.keys(spelling.base)
        is_a_number = bool(keys) and all(key.is_plain for key in keys)
        if is_a_number and not resolver.known.is_array(spelling.base):
            return False
        return (
            node.signs[0] == "+" and isinstance(node.terms[0], Name) and _is_an_index(node.terms[0], resolver)
        )
    return isinstance(node, Name | Number) and _is_an_index(node, resolver)
