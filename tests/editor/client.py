"""An editor's side of `proofs lsp`, through the client of pytest-lsp."""

import asyncio
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.texts, self.version = client, folder, {}, 0

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, text):
        """Open the document with this text, or change it to that."""
        self.version += 1
        if name in self.texts:
            changed = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(changed, [change]))
        else:
            item = types.TextDocumentItem(self.uri(name), "markdown", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    async def notified(self, method):
        return await asyncio.wait_for(self.client.wait_for_notification(method), 300)

    async def published(self):
        return await self.notified(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)

    async def settled(self, name, text=None):
        """The diagnostics once the check is complete, which the server logs."""
        heard = len(self.client.log_messages)
        if text is not None:
            self.type(name, text)
        while not any(f"{name}: " in log.message for log in self.client.log_messages[heard:]):
            await asyncio.wait_for(self._next_log(len(self.client.log_messages)), 300)
        return list(self.client.diagnostics.get(self.uri(name), ()))

    async def _next_log(self, count):
        while len(self.client.log_messages) == count:
            await asyncio.sleep(0.005)

    async def hover(self, name, line, character):
        at = types.HoverParams(types.TextDocumentIdentifier(self.uri(name)), types.Position(line, character))
        found = await self.client.text_document_hover_async(at)
        return found and found.contents.value

    async def fixes(self, name, where):
        """The text after each quick fix, by its title."""
        document, context = types.TextDocumentIdentifier(self.uri(name)), types.CodeActionContext([])
        actions = await self.client.text_document_code_action_async(
            types.CodeActionParams(document, where, context)
        )
        return {a.title: applied(self.texts[name], a.edit.changes[self.uri(name)]) for a in actions}


def applied(text, edits):
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
    units = b"".join(lines)
    for edit in reversed(edits):
        start, end = (
            sum(map(len, lines[: p.line])) + 2 * p.character for p in (edit.range.start, edit.range.end)
        )
        units = units[:start] + edit.new_text.encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


@asynccontextmanager
async def editor_in(folder, *options):
    client = await ClientServerConfig([sys.executable, "-m", "proofs", "lsp", *options]).start()
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
    abilities = client_capabilities("visual-studio-code")
    try:
        await client.initialize_session(types.InitializeParams(abilities, root_uri=folder.as_uri()))
        yield Editor(client, folder)
    finally:
        await client.shutdown_session()
        await client.stop()
