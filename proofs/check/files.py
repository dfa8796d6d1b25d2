"""Checking many files on all cores. Nothing heavy is loaded for a file whose result is in the cache."""

import os
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from proofs.check.cache import Store, user_cache
from proofs.check.pool import Failure, Tell, run_all
from proofs.reader.limits import DocumentError
from proofs.reader.results import FileResult, StepResult
from proofs.reader.source import document_text, documents_in, parse_document
from proofs.reader.source.tree import Document


@dataclass(frozen=True)
class Request:
    """A file and how to check it. With a `text`, the file is not opened."""

    path: Path
    inline: bool = False
    macros: tuple[str | Path, ...] = ()
    show: bool = False
    cache: Store | None = None
    text: str | None = None


@dataclass(frozen=True)
class Progress:
    """The share of a file's claims that is done, and the refuted and suspect steps among the latest."""

    share: float
    slips: tuple[StepResult, ...]


def check_files(
    paths: Iterable[str | os.PathLike[str]],
    *,
    inline: bool = False,
    macros: Sequence[str | Path] = (),
    show: bool = False,
    jobs: int | None = None,
    on_result: Callable[[FileResult], object] = lambda _: None,
    cache: bool = False,
) -> list[FileResult]:
    """Files, and the documents in folders, in order. `on_result` hears of each as it is finished."""
    requests = [
        Request(path, inline, tuple(macros), show, user_cache(path) if cache else None)
        for path in documents_in(map(Path, paths))
    ]
    return check_requests(requests, jobs=jobs, on_result=lambda _, result: on_result(result))


def check_requests(
    requests: Sequence[Request],
    *,
    jobs: int | None = None,
    isolated: bool = False,
    on_result: Callable[[Request, FileResult], object] = lambda *_: None,
    on_progress: Callable[[Request, Progress], object] = lambda *_: None,
) -> list[FileResult]:
    def explained(request: Request, result: FileResult | Failure) -> FileResult:
        if isinstance(result, Failure):
            return FileResult(str(request.path), error=f"it could not be checked: {result.reason}")
        return result

    results = run_all(
        check_request,
        requests,
        jobs=jobs,
        isolated=isolated,
        on_result=lambda request, result: on_result(request, explained(request, result)),
        on_news=on_progress,
    )
    return list(map(explained, requests, results))


def check_request(request: Request, tell: Tell) -> FileResult:
    name, cache = str(request.path), request.cache
    try:
        text = document_text(request.path) if request.text is None else request.text
        document = parse_document(text, name, macros=request.macros)
        key = _key(request, document) if cache else ""
        if cache and (known := cache.get(key, FileResult)):
            return known
        result, met_trouble = _checked(request, document, tell)
    except DocumentError as error:
        return FileResult(name, error=str(error))
    if cache and not met_trouble:
        cache.put(key, result)
    return result


def _key(request: Request, document: Document) -> str:
    """The tree holds all that was read for it, from whatever file. Pickle only spells it out."""
    spelled = pickle.dumps((str(request.path), request.inline, request.show, document))
    return f"file {sha256(spelled).hexdigest()}"


def _checked(request: Request, document: Document, tell: Tell) -> tuple[FileResult, bool]:
    from proofs.check.chains import Judged, chains_in, judged
    from proofs.check.documents import result_of, seldom_collecting
    from proofs.check.recalling import Recaller
    from proofs.reader.scope.walking import outline_of

    done: list[Judged] = []
    with seldom_collecting():
        outline, show = outline_of(document, checks_inline=request.inline), request.show
        total = len(chains_in(outline))
        for chain in (
            Recaller(outline, request.cache, show=show) if request.cache else judged(outline, show=show)
        ):
            done.append(chain)
            slips = (found.result for found in chain.judgements.values() if found.result.is_flagged)
            tell(Progress(len(done) / total, tuple(slips)))
        return result_of(str(request.path), outline, done), any(chain.met_trouble for chain in done)
