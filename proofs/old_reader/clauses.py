"""The grammar of a context sentence: its clauses, and the "for ..." that each stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from proofs.old_reader.limits import Unread
from proofs.old_reader.notes import is_prose
from proofs.old_reader.outline import JOINING, Sign, outline, solid
from proofs.old_reader.pieces import Formula
from proofs.old_reader.ranges import ORDERS, Quantifier, Run, quantifiers_of, run_of
from proofs.old_reader.sentences import Sentence, SentencePart
from proofs.old_reader.tree import Node, factors_of, items_of, names_in, scripts_of

_RESTRICTING = ("with", "where", "that", "such")
_KEYWORDS = {"let": "Let", "assume": "Assume", "suppose": "Assume", "define": "Define"}
_CONNECTING = {"and", "for", "all", "each", "every", "be", ",", ";", ":", ".", *_RESTRICTING, *_KEYWORDS}
_RANDOM = re.compile(r"\bbe (?:a )?(?:real(?: - valued)? )?random variables?\b")


@dataclass
class Clause:
    """A chain, a function's type (`f : A \\to B`, as a colon node), or a random variable (a bare name)."""

    keyword: str
    node: Node
    restricting: bool = False  # it follows "with", "where" or "that"
    qualifying: bool = False  # the same, but not "and that" or "assume that"
    quantifiers: list[Quantifier] = field(default_factory=list)


Word = str


def clauses_of(sentence: Sentence) -> list[Clause]:
    clauses: list[Clause] = []
    waiting: list[Clause] = []  # those that no "for" has followed yet
    subjects: list[Node] = []
    latest: list[Quantifier] = []
    keyword, restricting, inherits = "", False, False
    qualifying, parts = False, list(_parts(sentence))[::-1]
    part: Word | Run = ""
    while parts:
        previous, part = part, parts.pop()
        nodes: list[tuple[Node, list[Quantifier]]] = []
        if part == "for":
            latest = _for(parts, names_in(*[clause.node for clause in waiting]))
            for clause in waiting:
                clause.quantifiers += latest
            if (
                not latest
                or subjects
                or (waiting and not all(q.name in names_in(*[c.node for c in waiting]) for q in latest))
            ):
                raise Unread('it is not clear what "for" applies to')
            inherits, waiting = not waiting, []
        elif part == "random":
            nodes, subjects = _subjects(subjects), []
        elif isinstance(part, str):
            keyword = _KEYWORDS.get(part, keyword)
            restricting = (part in _RESTRICTING and bool(clauses)) or (restricting and part not in _KEYWORDS)
            is_fresh = part in _KEYWORDS or (part == "that" and previous in ("and", ",", *_KEYWORDS))
            qualifying = restricting and not is_fresh and (qualifying or part in _RESTRICTING)
        else:
            nodes = list(_relations(part, subjects))
        for node, own in nodes:
            clause = Clause(keyword, node, restricting, qualifying, own + latest * (inherits or restricting))
            clauses.append(clause)
            waiting.append(clause)
    if subjects or not clauses:
        raise Unread(f"nothing is said about {subjects[0]}" if subjects else "it states nothing")
    ranged = {quantifier.name for clause in clauses for quantifier in clause.quantifiers}
    for clause in clauses:
        clause.quantifiers = _relevant(clause)
    if ranged - {quantifier.name for clause in clauses for quantifier in clause.quantifiers}:
        raise Unread('it is not clear what "for" applies to')
    return clauses


def _relevant(clause: Clause) -> list[Quantifier]:
    """The quantifiers that a clause needs; of two for one name, the later."""
    kept: list[Quantifier] = []
    needed = names_in(clause.node)
    for quantifier in reversed(clause.quantifiers):
        is_hidden = not quantifier.guard and any(q.name == quantifier.name and q.values for q in kept)
        if quantifier.name in needed and not is_hidden:
            kept.insert(0, quantifier)
            needed |= names_in(*quantifier.values, *filter(None, [quantifier.among, quantifier.guard]))
    return kept


def _parts(sentence: Sentence) -> Iterator[Word | Run]:
    """Connecting words, and the formulas between them."""
    for before, comma, display in zip(sentence.parts, sentence.parts[1:], sentence.parts[2:], strict=False):
        if (
            sentence.first_word == "Let"
            and isinstance(before, Formula)
            and comma == ","
            and _is_a_claim(display)
        ):
            raise Unread('its display may be a step: put a full stop before it, or else "and"')
    flat: list[str | list[Sign]] = []
    for part in sentence.parts:
        flat += _cut(part) if isinstance(part, Formula) else [part] if isinstance(part, str) else []
    prose = _RANDOM.sub("\0", " ".join(p.lower() if isinstance(p, str) else "\1" for p in flat))
    if stray := next((word for word in prose.split() if word not in {*_CONNECTING, "\0", "\1"}), None):
        raise Unread(f'"{stray}" is not a connecting word')
    formulas = (part for part in flat if not isinstance(part, str))
    for word in prose.split():
        if word == "\1":
            yield from _with_for(run_of(next(formulas)))
        else:
            yield "random" if word == "\0" else word


def _is_a_claim(part: SentencePart) -> bool:
    return isinstance(part, Formula) and part.displayed and all(sign.text != r"\in" for sign in part.signs)


def _with_for(run: Run) -> list[Word | Run]:
    """A range such as `i = 1, ..., n` brings its own "for"."""
    for position, node in enumerate(run):
        starts = node.kind == "chain" and node.parts[0].kind == "name" and node.parts[1].text == "="
        values = takewhile(lambda value: value.kind != "chain", run[position + 1 :])
        if starts and any(value.kind == "dots" for value in values):
            while position and run[position - 1].kind == "name":
                position -= 1
            return [run[:position], "for", run[position:]] if position else ["for", run]
    return [run]


def _cut(formula: Formula) -> Iterator[str | list[Sign]]:
    """A formula may hold several, between words, rows and wide gaps."""
    parts = [part for part in outline(formula.signs) if part.kind != "COLUMN"]
    joining = (*JOINING, "RELATION", "COLON")
    run: list[Sign] = []
    for position, (kind, text, signs) in enumerate(parts):
        if signs[0].note and kind in ("GAP", "RELATION") and text != ":=":
            raise Unread(
                f"what is written {'in its tag' if kind == 'GAP' else f'over {text}'} may change its meaning"
            )
        following = next((part.kind for part in solid(parts[position + 1 : position + 9])), "")
        is_joined = following in joining or (bool(run) and run[-1].kind in joining)
        is_word = (
            kind == "TEXT"
            and (" " in text or text in _CONNECTING or is_prose(parts[position]))
            and following not in ("SUB", "SUP")
        )
        if kind in ("FORALL", "STOP", "AND") or ((is_word or kind in ("GAP", "ROW")) and not is_joined):
            yield from _trimmed(run)
            yield from {"FORALL": ["for"], "TEXT": re.findall(r"\w+|\S", text)}.get(kind, [])
            run = []
        elif kind not in ("GAP", "ROW"):
            run += signs
    yield from _trimmed(run)


def _trimmed(run: list[Sign]) -> list[list[Sign]]:
    signs = run[run[:1] != [] and run[0].kind == "COMMA" :]
    signs = signs[:-1] if signs and signs[-1].kind == "COMMA" else signs
    return [signs] if signs else []


def _relations(run: Run, subjects: list[Node]) -> Iterator[tuple[Node, list[Quantifier]]]:
    """Each relation of a formula, once for each subject listed before it. The rest stay in `subjects`."""
    open_bound = has_bound = False
    for node in run:
        if node.kind not in ("chain", "colon"):
            if has_bound and node is run[-1]:
                raise Unread(f"it is not clear what is said about {node}")
            subjects.append(node)
            continue
        first, *others = node.parts
        if open_bound and len(others) == 2 and others[0].text in ORDERS and is_name(first):
            raise Unread(f"it is not clear whether both bounds apply to {first}: give each its own formula")
        if subjects and not all(is_name(subject) or subject.kind == "dots" for subject in (*subjects, first)):
            raise Unread(f"it is not clear what is said about {subjects[0]}")
        for subject, own in _subjects([*subjects, first]) if subjects else [(first, [])]:
            yield node._replace(parts=(subject, *others)), own
        subjects.clear()
        has_bound = node.kind == "chain" and others[0].text != r"\in"
        open_bound = (
            len(others) == 2 and others[0].text in ORDERS and is_name(others[1]) and not is_name(first)
        )


def is_name(node: Node) -> bool:
    """Whether it is one name, with any scripts and arguments."""
    first, *rest = factors_of(node)
    return scripts_of(first)[0].kind == "name" and [part.kind for part in rest] in ([], ["bracket"])


def _subjects(nodes: list[Node]) -> list[tuple[Node, list[Quantifier]]]:
    """`x_1, ..., x_n` is one subject, `x_i`, with a quantifier of its own."""
    subjects: list[tuple[Node, list[Quantifier]]] = []
    rest = nodes[::-1]
    while rest:
        node = rest.pop()
        if node.kind != "dots":
            subjects.append((node, []))
            continue
        if not subjects or not rest or subjects[-1][1]:
            raise Unread("an ellipsis needs a first and a last member")
        last = rest.pop()
        index = Node("name", next(name for name in _index_names() if name not in names_in(*nodes)))
        member, low, high = _varying(subjects.pop()[0], last, index)
        values = [low, node, high]
        while subjects and not subjects[-1][1] and _base(subjects[-1][0]) == _base(last):
            earlier, low, _ = _varying(subjects.pop()[0], last, index)
            values.insert(0, low)
            member = member if earlier == member else index
        if not is_name(member) or member == index or (values[0].kind == "number" and len(values[0].text) > 1):
            raise Unread(f"it is not clear which index runs up to {last}")
        subjects.append((member, [Quantifier(index.text, tuple(values))]))
    if not subjects:
        raise Unread("it is not clear which names are meant")
    return subjects


def _index_names() -> Iterator[str]:
    primes = ""
    while True:
        yield from (letter + primes for letter in "ijl")
        primes += "'"


def _base(node: Node) -> Node:
    return scripts_of(factors_of(node)[0])[0]


def _varying(first: Node, last: Node, index: Node) -> tuple[Node, Node, Node]:
    """The first member with `index` in the one place where the last differs, and what each has there."""
    same_form = first[:2] == last[:2] and len(first.parts) == len(last.parts)
    differing = [k for k, pair in enumerate(zip(first.parts, last.parts, strict=False)) if pair[0] != pair[1]]
    if (
        not same_form
        or first.kind == "sum"
        or len(differing) != 1
        or (_base(first) != _base(last) and first.kind == "scripted")
    ):
        return index, first, last
    (k,) = differing
    part, low, high = _varying(first.parts[k], last.parts[k], index)
    return first._replace(parts=(*first.parts[:k], part, *first.parts[k + 1 :])), low, high


def _for(parts: list[Word | Run], mentioned: set[str]) -> list[Quantifier]:
    """Take the ranges after "for" from `parts`, which is reversed."""
    found: list[Quantifier] = []
    while True:
        skipped = 0
        while skipped < len(parts) and parts[-1 - skipped] in ("all", "each", "every", "and", ",", "for"):
            skipped += 1
        run = parts[-1 - skipped] if skipped < len(parts) else ""
        if isinstance(run, str):
            return found
        try:
            quantifiers = quantifiers_of(run)
        except Unread:
            if found:
                return found
            raise
        known = {quantifier.name for quantifier in found}
        fits = all(
            (q.values and q.name not in known)
            or (q.name in known and q.guard)
            or (not q.guard and q.name in mentioned - known and (q.among is None or _is_listed(q.among)))
            for q in quantifiers
        )
        if found and not fits and "for" not in parts[len(parts) - skipped :]:
            return found
        found += quantifiers
        del parts[-1 - skipped :]


def _is_listed(node: Node) -> bool:
    return node.kind == "bracket" and (
        node.parts[0].kind == "name" or any(i.kind == "dots" for i in items_of(node.parts[0]))
    )
