"""`proofs lsp`: the language server."""

from __future__ import annotations

import argparse
import os
import signal


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "lsp",
        help="check while you type: a language server for your editor",
        description="Speak the Language Server Protocol on standard input and output. An editor starts this.",
    )
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache of results")
    parser.add_argument("--stdio", action="store_true", help="has no effect; some editors pass it")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from proofs.editor.server import language_server

    # The worker inherits the standard streams, and must not touch the protocol's.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # Unwinding would wait for the thread that reads requests. The worker ends with its parent.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    language_server(uses_cache=not arguments.no_cache).start_io(requests, replies)
    return 0
