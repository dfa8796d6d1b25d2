"""A judged chain as plain data, and back again at the place where the chain stands now."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from proofs.check.chains import Chain, Judged
from proofs.check.judgements import Judgement
from proofs.check.ledger import Outcome, Status
from proofs.reader.elaborate.symbols import Guess
from proofs.reader.results import StepResult, Written
from proofs.reader.scope.entries import Entry
from proofs.reader.scope.outline import Claim

LINE_IN_WORDS = re.compile(r"(?<=\bline )\d+")


@dataclass(frozen=True)
class Lemma:
    """A theorem that later steps may be offered, by its digests. Only the kernel can make the theorem."""

    digest: str
    sides: tuple[str, ...]
    symbols: tuple[str, ...]


@dataclass(frozen=True)
class Questions:
    """What the judge asked of the outline and the ledger, besides what its claims lead to."""

    evidence: tuple[tuple[int, tuple[str, ...]], ...]  # a claim, counted within the chain, and names
    parts: tuple[str, ...]  # the terms that it wanted theorems about
    symbols: tuple[str, ...]
    explained: bool


@dataclass(frozen=True)
class Link:
    """A judgement. Its claim is counted within the chain, and `rests_on` within the surroundings."""

    claim: int
    result: StepResult
    status: Status
    rests_on: tuple[int, ...]
    conditions: tuple[Written, ...]
    guesses: tuple[Guess, ...]


@dataclass(frozen=True)
class Record:
    """`lines` are those of the chain's surroundings, when it was judged."""

    lines: tuple[int, ...]
    links: tuple[Link, ...]
    clashes: tuple[tuple[int, str], ...]
    layouts: tuple[tuple[int, bool, int], ...]
    lemmas: tuple[Lemma, ...]


def links_of(judged: Judged, entries: Sequence[Entry]) -> tuple[Link, ...]:
    """Raises KeyError if a step rests on something that is not among the entries."""
    numbers = {entry: number for number, entry in enumerate(entries)}
    return tuple(
        Link(
            judged.chain.index(claim),
            found.result,
            found.outcome.status,
            tuple(sorted(numbers[entry] for entry in found.outcome.rests_on)),
            found.outcome.conditions,
            found.guesses,
        )
        for claim, found in judged.judgements.items()
    )


def line_mover(old: Sequence[int], new: Sequence[int]) -> Callable[[int], int]:
    """It raises KeyError for a line that is not known, or whose parts have gone different ways."""
    pairs = {*zip(old, new, strict=True)}
    moves = dict(pairs)
    for line, target in pairs:
        if moves.get(line) != target:
            moves.pop(line, None)
    return moves.__getitem__


def restored(record: Record, chain: Chain, entries: Sequence[Entry], move: Callable[[int], int]) -> Judged:
    judgements = {
        chain[link.claim]: Judgement(
            moved(link.result, chain[link.claim], move),
            Outcome(link.status, frozenset(entries[number] for number in link.rests_on), link.conditions),
            link.guesses,
        )
        for link in record.links
    }
    return Judged(chain, judgements, {chain[number]: reason for number, reason in record.clashes})


def moved(result: StepResult, claim: Claim, move: Callable[[int], int]) -> StepResult:
    def reworded(text: str) -> str:
        return LINE_IN_WORDS.sub(lambda line: str(move(int(line[0]))), text)

    return replace(
        result,
        **claim.place._asdict(),
        reason=reworded(result.reason),
        advice=reworded(result.advice),
        guesses=tuple(map(reworded, result.guesses)),
        rests_on=tuple(sorted({*map(move, result.rests_on)})),
        suspect=result.suspect and replace(result.suspect, reason=reworded(result.suspect.reason)),
        excerpt=result.excerpt and replace(result.excerpt, line=move(result.excerpt.line)),
    )
