"""The `proofs` command: arguments and exit codes, with one module for each subcommand."""

import argparse
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version

from proofs.cli import audit, check, cluster, grade, list, lsp, report, show
from proofs.report.terminal import spell_out_missing_signs

__all__ = ["main"]

_SUBCOMMANDS = (check, lsp, show, list, report, grade, audit, cluster)
_BAD_INPUT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit code."""
    parser = argparse.ArgumentParser(
        prog="proofs", description="A symbolic and numeric proof verifier for machine-learning theory."
    )
    parser.add_argument("--version", action="version", version=f"ml-proofs {version('ml-proofs')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for subcommand in _SUBCOMMANDS:
        subcommand.register(subparsers)

    spell_out_missing_signs()
    arguments = parser.parse_args(argv)
    try:
        with _unwinding_on_sigterm():
            code = int(arguments.run(arguments))
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        # Python flushes again as it exits, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except SystemExit as stop:
        # On a closed pipe rich exits with 1, which here means that a check failed.
        if isinstance(stop.__context__, BrokenPipeError):
            return _BROKEN_PIPE
        raise
    except (ValueError, OSError) as error:
        print(f"proofs: error: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """As on Ctrl-C, workers are stopped, drafts removed and the cursor shown again."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
