"""Sentences that say what a log, a norm, ℕ or a piece of notation means."""

import re

from proofs.reader.prose import cues, phrases, turns
from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.recasting import recast_marks
from proofs.reader.resolve.forms import Key
from proofs.reader.resolve.marks import INDEPENDENT_DATA
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Convention, Declaration, Grip, Topic, Type
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import Group, Mark, Node, Number, Script

_NORMS = {"1": "1", "2": "2", r"\infty": "inf", "F": "F"}
_NORM_WORDS = {
    "euclidean": "2",
    "frobenius": "F",
    "manhattan": "1",
    "max": "inf",
    "sup": "inf",
    "infinity": "inf",
}


_OTHER_NORMS = cues.any_of("manhattan | taxicab | mahalanobis | chebyshev | drop the subscripts?")
_ANY_NORM = re.compile(
    r"^(?!.*\b(not|quasi|pseudo)).*\b(any|an?|arbitrary|general|some|every|all) (vector )?norms?\b"
)
_OBSERVATIONS = r"(observations|samples|examples|data( ?points| ?set)?|points|trials|flips|tosses|draws)"
_INDEPENDENT_DATA = cues.any_of(
    rf"""iid | independent(ly)?( ,)? (and )?identically | independent {_OBSERVATIONS} |
    {_OBSERVATIONS}( §)? (are|is|were|to be|being)( assumed( to be)?| all| drawn| sampled| generated)*
    (conditionally )?independent(ly)?(?! of (?!each|one))"""
)
_DEPENDENT_DATA = cues.any_of(
    r"""previous (one|value|observation|state|word)s? | (time|the) series | sequential | markov |
    innovations | autoregress\S+ | (bi|tri|n ?)grams? | without replacement | dealt | exchangeable |
    (auto)?correlated |
    non ?iid | (not|longer|\S+n't) (iid|independent) | dependent (data|observations|samples)"""
)
_OTHERWISE = cues.any_of(
    r"not | no | \S+n't | non ?iid | without | relax\S* | drop\S* | violat\S+ | instead | but | would"
)
_LAYOUTS = {
    "numerator": cues.any_of("numerator (layout|convention)"),
    "denominator": cues.any_of("denominator (layout|convention)"),
    "shape": re.compile(r"\b(derivative|gradient)s? .*\b(same (layout|shape|size) as|shape of)\b"),
    "outputs": re.compile(r"(?=.*\bjacobian)(?!.*\b(transpos|input)).*\brows? (\S+ ){0,9}outputs?\b"),
}
_ALL_NORMS = cues.any_of(
    r"""(all|every|any|arbitrary|unadorned|unsubscripted|default|our) norms? |
    norms .*are(?! (\S+ )?(non ?negative|positive|convex|homogeneous|equal|equivalent)) |
    norm (is always|means) | double bars"""
)


def note_conventions(desk: Desk, clauses: list[Clause]) -> bool:
    """True if the sentence sets one."""
    words, nodes = (
        desk.sentence.words,
        [clause.maths.node for clause in clauses if not clause.maths.is_displayed],
    )
    written = " ".join(map(to_latex, nodes))
    found: dict[Topic, str | None] = {}
    is_about_logs = phrases.LOGARITHM.search(words) or r"\log" in "".join(
        t.text for n in nodes for t in n.tokens
    )
    if (is_about_logs or "bits" in words.split()) and (base := phrases.base_in(words)):
        named = [clause.maths.node for clause in clauses if re.search(r"base( is)?$", clause.before)]
        base = to_latex(named[0]) if base == "§" and named else base
        is_plain = (
            (base == "e" or base.isdecimal()) and not cues.DENIALS.search(words) and " or " not in words
        )
        found[Topic.LOGARITHM] = base if is_plain else None
    elif any(map(_is_a_bare_log, nodes)) and re.search(
        r"\b(means?|denotes?|stands|write|refers|short|abbreviates)\b", words
    ):
        found[Topic.LOGARITHM] = None
    is_about_naturals = r"\mathbb{N}" in written or "natural numbers" in words
    has_zero = (
        re.search(r"\b(zero|0)\b", words)
        or re.search(r"(\{ ?0 ?,|^0 ?\\in)", written)
        or Number("0") in nodes
    )
    if is_about_naturals and has_zero and not cues.DENIALS.search(words) and "exclud" not in words:
        found[Topic.NATURALS] = "0"
    is_named = _OTHER_NORMS.search(words) and not re.search(r"\\\|_|\\rVert_", written)
    if is_named or _ALL_NORMS.search(words) or any(map(_is_a_bare_norm, nodes)):
        found[Topic.NORM] = _norm_named(words, nodes) or ("any" if _ANY_NORM.search(words) else None)
    if layout := next((name for name, pattern in _LAYOUTS.items() if pattern.search(words)), None):
        place, value = desk.sentence.place, None if cues.DENIALS.search(words) else layout
        desk.add(Convention(place=place, text="", names=frozenset(), topic=Topic.LAYOUT, value=value))
    is_of_data = _INDEPENDENT_DATA.search(words) and not _OTHERWISE.search(words)
    if _DEPENDENT_DATA.search(words) or turns.MOVES_ON.search(words):
        is_of_data = None
        for old in desk.context.meanings.of(INDEPENDENT_DATA):
            desk.context.loosen(old, Grip.ENDED)
    for mark in (*recast_marks(desk.sentence, clauses), *([INDEPENDENT_DATA] if is_of_data else [])):
        note_a_mark(desk, mark)
    for topic, value in found.items():
        desk.add(Convention(place=desk.sentence.place, text="", names=frozenset(), topic=topic, value=value))
    return bool(found) and (bool(is_about_logs) or Topic.LOGARITHM not in found)


def note_a_mark(desk: Desk, mark: str) -> None:
    place, key = desk.sentence.place, Key(mark)
    desk.outline.marks.add(mark)
    desk.add(Declaration(place=place, text="", names=frozenset(), sentence=desk.number, key=key, type=Type()))


def _is_a_bare_log(node: Node) -> bool:
    """The word itself, or a log with a base."""
    texts = [token.text for token in node.tokens]
    return texts == [r"\log"] or (r"\log" in texts and "_" in texts[:3])


def _is_a_bare_norm(node: Node) -> bool:
    return any(part == Group("‖‖", Mark(r"\cdot")) for part in (node, *getattr(node, "sides", ())))


def _norm_named(words: str, nodes: list[Node]) -> str | None:
    orders = {order for word, order in _NORM_WORDS.items() if word in words.split()}
    orders |= {match[1] for match in re.finditer(r"\bl ?([12])\b|§ ([12]) norm", words) if match[1]}
    for part in (part for node in nodes for part in node.walk()):
        if isinstance(part, Script) and (script := part.below or part.above):
            orders.add(_NORMS.get(to_latex(script), ""))
    return (orders.pop() or None) if len(orders) == 1 else None
