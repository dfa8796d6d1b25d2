"""From the draft to the tree: how far each run-in division reaches, and where a proof belongs."""

import re
from collections.abc import Iterator, Sequence

from proofs.reader.limits import MAX_DIVISION_DEPTH
from proofs.reader.source.draft import Node, Passage, Words, inlines, outline
from proofs.reader.source.run_ins import EndOfProof, RunIn, split
from proofs.reader.source.tree import Block, Comment, Division, Form, Formula, Kind, Paragraph, Setting

_STATEMENTS = (Kind.THEOREM, Kind.DEFINITION, Kind.ASSUMPTION, Kind.ASIDE)  # they end with their paragraph
_QUESTIONS = (Kind.PROBLEM, Kind.PART)
_LONGEST_THEOREM = 12  # paragraphs between a run-in theorem and a proof that is still its own
_GOES_ON = re.compile(r"[a-z]|Then\b")

_Event = Node | Passage | RunIn | EndOfProof


def blocks_of(root: Node) -> tuple[Block, ...]:
    _arrange(root)
    return _frozen(root)


def _frozen(node: Node) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for child in node.children:
        if not isinstance(child, Node):
            blocks.append(Paragraph(inlines(child)))
            continue
        if child.kind is Kind.ITEM and not child.children and not child.title:
            continue
        if child.is_numbered and child.kind is Kind.ITEM and node.kind in _QUESTIONS:
            child.kind = Kind.PART
        blocks.append(
            Division(
                child.kind, inlines(child.title), _frozen(child), child.place, child.is_marked, child.setting
            )
        )
    return tuple(blocks)


def _arrange(node: Node) -> None:
    events: list[_Event] = []
    for child in node.children:
        if isinstance(child, Node):
            _arrange(child)
            events += _with_proof_outside(child)
        else:
            events += split(child)
    if events and isinstance(first := events[0], RunIn) and _only_names(first, node, events):
        node.kind, node.title = first.kind, [*node.title, *first.title]
        del events[0]
    elif node.kind is Kind.ASIDE and len(events) == 1 and isinstance(only := events[0], Node) and only.level:
        # A callout takes its title from a heading.
        node.kind, node.title = (node.kind if only.kind is Kind.SECTION else only.kind), only.title
        node.children = only.children
        return
    node.children = []
    arrangement = _Arrangement(node)
    for position, event in enumerate(events):
        arrangement.add(event, events[position + 1 : position + 2 + _LONGEST_THEOREM])


def _only_names(first: RunIn, node: Node, events: list[_Event]) -> bool:
    """Whether a run-in at the start of a division is that division's own title."""
    if any(isinstance(event, RunIn) and event.kind is first.kind for event in events[1:]):
        return False
    is_container = node.kind is Kind.ASIDE or (node.kind is Kind.ITEM and first.kind is Kind.CASE)
    return node.kind is first.kind or is_container


def _with_proof_outside(node: Node) -> Iterator[Node | Passage]:
    yield node
    if node.kind is Kind.THEOREM:
        proofs = [n for n, child in enumerate(node.children) if _is(child, Kind.PROOF)]
        if proofs:
            rest, node.children = node.children[proofs[0] :], node.children[: proofs[0]]
            yield from rest


def _is(event: _Event | None, *kinds: Kind) -> bool:
    return isinstance(event, Node | RunIn) and event.kind in kinds


class _Arrangement:
    """Puts a division's content, in order, into the run-in divisions that are open."""

    def __init__(self, parent: Node) -> None:
        self._open = [parent]
        self._awaits_proof = False

    def add(self, event: _Event, following: Sequence[_Event]) -> None:
        if isinstance(event, EndOfProof):
            self._close_last(Kind.PROOF)
            return
        self._end_statement_before(event)
        if isinstance(event, list):
            self._open[-1].children.append(event)
            return
        is_run_in = isinstance(event, RunIn)
        if isinstance(event, RunIn):
            event = Node(event.kind, event.place, event.title, is_marked=False, name=event.series)
            event.setting = Setting(Form.RUN_IN)
        if event.level is not None or event.kind in (Kind.FRAME, Kind.PROBLEM):
            del self._open[1:]
        else:
            self._make_room(event, is_run_in)
        self._home_of(event).children.append(event)
        if is_run_in and len(self._open) < MAX_DIVISION_DEPTH:
            self._open.append(event)
            if event.kind in _STATEMENTS:
                after = next(
                    (e for e in following if not isinstance(e, list) and not _is(e, Kind.ITEM)), None
                )
                self._awaits_proof = event.kind is Kind.THEOREM and _is(after, Kind.PROOF)

    def _end_statement_before(self, event: Node | Passage | RunIn) -> None:
        index = self._last(*_STATEMENTS)
        if index is None:
            return
        content = self._open[-1].children
        if isinstance(event, list):
            goes_on = self._awaits_proof or not content or _continues(content[-1], event)
        else:
            goes_on = event.kind is Kind.ITEM or (
                event.kind is Kind.PART and self._last(*_QUESTIONS, below=index) is None
            )
        if not goes_on:
            del self._open[index:]

    def _make_room(self, node: Node, is_run_in: bool) -> None:
        if node.kind is Kind.PART and is_run_in:
            node.name = self._series_of_part(node.name)
        if node.kind in (Kind.PART, Kind.CASE):
            peers = [
                n for n, o in enumerate(self._open) if n and o.kind is node.kind and _same_series(o, node)
            ]
            if peers:
                del self._open[peers[-1] :]
        elif node.kind is Kind.PROOF:
            self._make_room_for_proof()
        elif node.kind in (Kind.THEOREM, Kind.DEFINITION, Kind.ASSUMPTION, Kind.EXAMPLE):
            if node.name != "claim":
                self._close_last(Kind.EXAMPLE)
            while (index := self._last(Kind.PROOF)) and (theorem := self._theorem_of(index)):
                if node.name == "claim" and theorem.name != "claim":
                    break
                del self._open[index:]

    def _series_of_part(self, label: str) -> str:
        """ "(i)" is a roman numeral unless it follows "(h)"."""
        follows = any(node.kind is Kind.PART and node.name == chr(ord(label[0]) - 1) for node in self._open)
        return "roman" if re.fullmatch("[ivx]+", label) and not (follows and len(label) == 1) else label

    def _make_room_for_proof(self) -> None:
        content = self._open[-1].children
        if content and _is(content[-1], Kind.THEOREM):
            return
        question = self._last(*_QUESTIONS) or 0
        if (proof := self._last(Kind.PROOF)) and proof > question:
            del self._open[proof:]
        if question and self._open[question].kind is Kind.PART:
            # After parts that have no solutions of their own, it is the solution of them all.
            before = self._open[question - 1].children[-2:-1]
            if any(_is_unsolved(sibling, Kind.PART) for sibling in before):
                del self._open[question:]

    def _home_of(self, node: Node) -> Node:
        """A solution that follows a problem's own end goes inside it."""
        home = self._open[-1]
        last = next((child for child in reversed(home.children[-5:]) if not _is_silent(child)), None)
        if node.kind is Kind.PROOF and isinstance(last, Node) and _is_unsolved(last, Kind.PROBLEM):
            return last
        return home

    def _theorem_of(self, index: int) -> Node | None:
        before = self._open[index - 1].children[-2:-1]
        return (
            before[0] if before and isinstance(before[0], Node) and before[0].kind is Kind.THEOREM else None
        )

    def _last(self, *kinds: Kind, below: int | None = None) -> int | None:
        """The position of the innermost open run-in of such a kind."""
        return next(
            (n for n in range((below or len(self._open)) - 1, 0, -1) if self._open[n].kind in kinds), None
        )

    def _close_last(self, kind: Kind) -> None:
        if index := self._last(kind):
            del self._open[index:]


def _is_unsolved(child: Node | Passage, kind: Kind) -> bool:
    if not isinstance(child, Node) or child.kind is not kind:
        return False
    return not any(_is(inner, Kind.PROOF) for inner in child.children)


def _same_series(first: Node, second: Node) -> bool:
    if first.kind is Kind.PART:
        return (first.name == "roman") == (second.name == "roman")
    return first.name == second.name


def _is_silent(child: Node | Passage) -> bool:
    return isinstance(child, list) and not outline(child)


def _continues(previous: Node | Passage, passage: Passage) -> bool:
    """A display does, and so does the rest of a sentence that a display or a list interrupted."""
    solid = [p for p in passage if not isinstance(p, Comment) and (not isinstance(p, Words) or outline([p]))]
    if not solid or (isinstance(solid[0], Formula) and solid[0].is_displayed):
        return True
    is_interrupted = isinstance(previous, Node) or outline(previous)[-2:].rstrip(".,").endswith("\ufffc")
    return is_interrupted and bool(_GOES_ON.match(outline(solid[:20])))
