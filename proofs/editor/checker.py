"""The worker's side of the server: what it keeps from one job to the next."""

from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from proofs.check.cache import Cache
from proofs.check.documents import seldom_collecting
from proofs.check.pool import Tell
from proofs.editor.messages import Job, Snapshot
from proofs.editor.versions import History, Version
from proofs.reader.limits import DocumentError
from proofs.reader.results import FileResult
from proofs.reader.source import parse_document

Value = TypeVar("Value")

_MOST_RECORDS = 5000


class _Memory:
    """The latest records, in front of the cache if there is one."""

    def __init__(self) -> None:
        self.cache: Cache | None = None
        self._records: OrderedDict[str, object] = OrderedDict()

    def get(self, key: str, kind: type[Value]) -> Value | None:
        if isinstance(known := self._records.get(key), kind):
            self._records.move_to_end(key)
            return known
        return self.cache.get(key, kind) if self.cache else None

    def put(self, key: str, value: object) -> None:
        self._records[key] = value
        if len(self._records) > _MOST_RECORDS:
            self._records.popitem(last=False)
        if self.cache:
            self.cache.put(key, value)


class Checker:
    def __init__(self) -> None:
        self._memory = _Memory()
        self._histories: dict[str, History] = {}

    def check(self, job: Job, tell: Tell, is_stale: Callable[[], bool]) -> Snapshot | None:
        """None if it was given up for a newer job."""
        self._histories = {uri: self._histories.get(uri) or History() for uri in job.open_uris}
        history, self._memory.cache = self._histories[job.uri], job.cache
        with seldom_collecting():
            try:
                document = parse_document(job.text, job.name, macros=job.macros)
                if first_look := history.last and history.last.with_edit(document):
                    tell(first_look)
                if is_stale():
                    return None
                version = Version(job.name, document, history)
            except DocumentError as error:
                return Snapshot(FileResult(job.name, error=str(error)))
            return version.check(self._memory, tell, is_stale, is_answered=bool(first_look))
