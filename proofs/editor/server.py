"""The protocol's side of the server: which documents are open, and what the editor asks about them."""

import asyncio
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from proofs.check.cache import user_cache
from proofs.check.settings import Settings, settings_for
from proofs.editor import showing
from proofs.editor.messages import Job, Snapshot
from proofs.editor.scheduling import Scheduler
from proofs.editor.showing import Sheet
from proofs.reader.source import SUFFIXES
from proofs.reader.source.files import source_of
from proofs.reader.source.projects import LATEX_SUFFIXES
from proofs.report.excerpts import printable
from proofs.report.finding_words import summary

_SUFFIX_OF_LANGUAGE = {
    **dict.fromkeys(["latex", "tex", "plaintex"], ".tex"),
    **dict.fromkeys(["markdown", "quarto", "rmd", "rmarkdown", "mdx"], ".md"),
}
_LONGEST_WAIT = 10.0  # seconds that a request waits for the first snapshot of an edit
_NOTEBOOKS = types.NotebookDocumentSyncOptions(
    [types.NotebookDocumentFilterWithCells([types.NotebookCellLanguage("markdown")])]
)


@dataclass
class _Open:
    """The latest version of a document, and what is known of it."""

    sheets: list[Sheet]
    snapshot: Snapshot | None = None
    is_answered: asyncio.Event = field(default_factory=asyncio.Event)


class Server(LanguageServer):
    def __init__(self, *, uses_cache: bool) -> None:
        # A whole text is little to send, and leaves no doubt of where its lines end.
        super().__init__(
            "proofs",
            version("ml-proofs"),
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            notebook_document_sync=_NOTEBOOKS,
        )
        self._uses_cache = uses_cache
        self._scheduler = Scheduler(self._hear)
        self._numbers = count(1)
        self._open: dict[str, _Open] = {}
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._complaints: set[str] = set()

    def check(self, uri: str, *, is_urgent: bool = True) -> None:
        path, text, sheets = self._contents(uri)
        settings = self._settings(path) if path else Settings()
        if path is None or settings.excludes(path):
            return self.close(uri)
        if old := self._open.get(uri):
            old.is_answered.set()
            for gone in {sheet.uri for sheet in old.sheets} - {sheet.uri for sheet in sheets}:
                self._clear(gone)
        self._open[uri] = _Open(sheets)
        cache = user_cache(path) if self._uses_cache else None
        job = Job(next(self._numbers), uri, str(path), text, settings.macros, cache)
        return self._scheduler.submit(job, is_urgent=is_urgent)

    def check_others(self, saved: str | None = None) -> None:
        """A file that has changed on disk may hold their macros or their settings."""
        cells = {cell.document for book in self.workspace.notebook_documents.values() for cell in book.cells}
        documents = (*self.workspace.text_documents.values(), *self.workspace.notebook_documents.values())
        for uri in {document.uri for document in documents} - cells - {saved}:
            self.check(str(uri), is_urgent=False)

    def close(self, uri: str) -> None:
        self._scheduler.forget(uri)
        if old := self._open.pop(uri, None):
            old.is_answered.set()
            for sheet in old.sheets:
                self._clear(sheet.uri)

    async def known(self, uri: str) -> tuple[Snapshot, Sheet] | None:
        """Of the text as it is now, never of an earlier one."""
        book = self.workspace.get_notebook_document(cell_uri=uri)
        if document := self._open.get(book.uri if book else uri):
            with suppress(TimeoutError):
                await asyncio.wait_for(document.is_answered.wait(), _LONGEST_WAIT)
            sheet = next((sheet for sheet in document.sheets if sheet.uri == uri), None)
            if sheet and document.snapshot:
                return document.snapshot, sheet
        return None

    def _contents(self, uri: str) -> tuple[Path | None, str, list[Sheet]]:
        """There is no path for a kind of document that is not checked."""
        path = Path(to_fs_path(uri) or "untitled")
        if book := self.workspace.get_notebook_document(notebook_uri=uri):
            path = path.with_suffix(".ipynb")
            markup = [cell for cell in book.cells if cell.kind == types.NotebookCellKind.Markup]
            cells = [self.workspace.get_text_document(cell.document) for cell in markup]
            text = json.dumps({"cells": [{"cell_type": "markdown", "source": cell.source} for cell in cells]})
            return path, text, [self._sheet(cell, path, number) for number, cell in enumerate(cells, 1)]
        document = self.workspace.get_text_document(uri)
        if path.suffix.lower() not in SUFFIXES:
            path = Path(f"{path}{_SUFFIX_OF_LANGUAGE.get(document.language_id or '', '')}")
        is_checked = path.suffix.lower() in {*SUFFIXES} - {".ipynb"}
        return path if is_checked else None, document.source, [self._sheet(document, path)]

    def _sheet(self, document: TextDocument, path: Path, cell: int | None = None) -> Sheet:
        source, is_latex = source_of(document.source, str(path), cell), path.suffix.lower() in LATEX_SUFFIXES
        return Sheet(document.uri, document.version, source, is_latex, self.workspace.position_codec)

    def _settings(self, path: Path) -> Settings:
        try:
            return settings_for(path)
        except (ValueError, OSError) as error:
            if (complaint := printable(f"proofs: {error}")) not in self._complaints:
                self._complaints.add(complaint)
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, complaint))
            return Settings()

    def _hear(self, job: Job, snapshot: Snapshot, is_last: bool) -> None:
        document = self._open[job.uri]
        document.snapshot = snapshot
        document.is_answered.set()
        for sheet in document.sheets:
            found = showing.diagnostics(snapshot, sheet, is_first=sheet is document.sheets[0])
            if is_last or snapshot.is_first_look or found != self._published.get(sheet.uri, []):
                self._published[sheet.uri] = found
                params = types.PublishDiagnosticsParams(sheet.uri, found, sheet.version)
                self.text_document_publish_diagnostics(params)
        if is_last:
            line = printable(f"{job.name}: {summary([snapshot.result])}")
            self.window_log_message(types.LogMessageParams(types.MessageType.Log, line))

    def _clear(self, uri: str) -> None:
        self._published.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def language_server(*, uses_cache: bool) -> Server:
    server = Server(uses_cache=uses_cache)

    @server.feature(types.INITIALIZED)
    def start(_: types.InitializedParams) -> None:
        # As in a terminal, a document may bring in files from below the current folder.
        with suppress(OSError):
            os.chdir(server.workspace.root_path or ".")
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            watchers = [types.FileSystemWatcher(glob) for glob in ("**/pyproject.toml", "**/*.{tex,sty,yml}")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            wish = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([wish]))

    handlers: dict[str, Callable[[Any], None]] = {
        types.TEXT_DOCUMENT_DID_OPEN: lambda params: server.check(params.text_document.uri),
        types.TEXT_DOCUMENT_DID_CHANGE: lambda params: server.check(params.text_document.uri),
        types.TEXT_DOCUMENT_DID_SAVE: lambda params: server.check_others(params.text_document.uri),
        types.TEXT_DOCUMENT_DID_CLOSE: lambda params: server.close(params.text_document.uri),
        types.NOTEBOOK_DOCUMENT_DID_OPEN: lambda params: server.check(params.notebook_document.uri),
        types.NOTEBOOK_DOCUMENT_DID_CHANGE: lambda params: server.check(params.notebook_document.uri),
        types.NOTEBOOK_DOCUMENT_DID_CLOSE: lambda params: server.close(params.notebook_document.uri),
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: lambda _: server.check_others(),
    }
    for method, handler in handlers.items():
        server.feature(method)(handler)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        abilities = server.client_capabilities.text_document
        formats = abilities and abilities.hover and abilities.hover.content_format
        as_markdown = types.MarkupKind.Markdown in (formats or ())
        known = await server.known(params.text_document.uri)
        return showing.hover(*known, params.position, as_markdown=as_markdown) if known else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        # An editor asks for other kinds whenever it saves, and must not be kept waiting.
        if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
            return []
        known = await server.known(params.text_document.uri)
        return showing.code_actions(*known, params.range) if known else []

    return server
